// The kinds of enemy.
import type { Random } from '../../scenes/random.js';

export interface Monster {
  /** In cells. */
  readonly radius: number;
  /** Cells a second, on plain ground. */
  readonly speed: number;
  readonly health: number;
  /** Health that it takes in a second, while it touches the hero. */
  readonly bite: number;
  /** Of the whole horde. */
  readonly share: number;
  readonly colour: string;
}

export const MONSTERS: readonly Monster[] = [
  { radius: 0.3, speed: 4.2, health: 1, bite: 2, share: 0.6, colour: '#ff6f7d' },
  { radius: 0.45, speed: 3.4, health: 2, bite: 4, share: 0.35, colour: '#ff9d5c' },
  { radius: 0.9, speed: 3, health: 10, bite: 8, share: 0.044, colour: '#ffd166' },
  { radius: 1.8, speed: 2.6, health: 40, bite: 20, share: 0.006, colour: '#b69cff' },
];

export function randomMonster(random: Random): Monster {
  let lot = random.next();
  for (const monster of MONSTERS) {
    lot -= monster.share;
    if (lot < 0) return monster;
  }
  return MONSTERS[0];
}
