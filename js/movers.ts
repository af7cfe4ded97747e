// What the units of a crowd and the agents of a swarm have in common.
import { checkInteger } from './checks.js';
import { MAX_TILE, MIN_TILE } from './limits.js';

/** In the order of the kernels' `State`. */
export const STATES = ['idle', 'moving', 'arrived', 'settled', 'no-route'] as const;

export function checkTeam(name: string, team: number): number {
  return checkInteger(name, team, MIN_TILE, MAX_TILE);
}
