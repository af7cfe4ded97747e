import { battle } from './armies-battle.js';
import { crowds } from './armies-crowds.js';
import { horde } from './armies-horde.js';
import { orders } from './armies-orders.js';
import type { Suite } from './harness/suite.js';

export const CROWD_SUITES: Readonly<Record<string, Suite>> = { battle, orders, crowds, horde };
