import type { Suite } from '../harness/suite.js';
import { battle } from './battle.js';
import { horde } from './horde.js';
import { orders } from './orders.js';
import { traffic } from './traffic.js';

export const CROWD_SUITES: Readonly<Record<string, Suite>> = { battle, orders, traffic, horde };
