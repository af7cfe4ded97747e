// The battle: two armies start in the outer quarters of a map with scattered walls and swamps, and all engage.
import { Crowd, type CrowdOptions, Grid, Pathfinder } from 'sectorpath';
import { Random } from './random.js';
import { blankMap, fillRectangle, largestArea, pointAt, type TileMap, WALL } from './tile-map.js';

export const BATTLE_SWAMP = 2;
export const BATTLE_COSTS: Readonly<Record<number, number>> = { 0: 1, [BATTLE_SWAMP]: 3 };
export const BATTLE_SPEED = 1 / 3;
export const BATTLE_TICKS = 600;
/** `battleHash` of the default battle after `BATTLE_TICKS` ticks. */
export const BATTLE_HASH = 2198524610;

const LEAST_SIDE = 256;
/** The map grows so that no more than one cell in this many of an army's quarter starts occupied. */
const CELLS_PER_UNIT = 5;
const CELLS_PER_WALL = 160;
const CELLS_PER_SWAMP = 1100;

export interface BattleOptions extends CrowdOptions {
  /** Default 500. */
  unitsPerSide?: number;
  /** Of the map. Default 256, or more if the armies need it. */
  side?: number;
  seed?: number;
}

export interface Battle {
  /** The tiles as they were at the start. */
  readonly map: TileMap;
  readonly grid: Grid;
  readonly finder: Pathfinder;
  /** Teams 0 and 1 take turns in its order of iteration. */
  readonly crowd: Crowd;
}

/** About 11% swamp, and 8% wall in blocks up to six cells a side. */
export function battleMap(side: number = LEAST_SIDE, seed: number = 1): TileMap {
  const random = new Random(seed);
  const map = blankMap(side, side);
  const scatter = (cellsEach: number, least: number, most: number, tile: number): void => {
    for (let left = (side * side) / cellsEach; left > 0; left--) {
      const [x, y] = [random.below(side), random.below(side)];
      fillRectangle(map, x, y, random.between(least, most), random.between(least, most), tile);
    }
  };
  scatter(CELLS_PER_SWAMP, 6, 18, BATTLE_SWAMP);
  scatter(CELLS_PER_WALL, 1, 6, WALL);
  return map;
}

export function createBattle({ unitsPerSide = 500, side, seed = 1, ...crowdOptions }: BattleOptions = {}): Battle {
  const roomy = 64 * Math.ceil(Math.sqrt(4 * CELLS_PER_UNIT * unitsPerSide) / 64);
  const map = battleMap(side ?? Math.max(LEAST_SIDE, roomy), seed);
  const grid = Grid.fromArray(map.width, map.height, map.tiles);
  const finder = new Pathfinder(grid, { costs: BATTLE_COSTS });
  const crowd = new Crowd(finder, crowdOptions);
  const cells = new Random(seed).shuffle(Array.from(largestArea(map)));
  const camps = [0, 3].map((quarter) => cells.filter((i) => Math.floor((4 * (i % map.width)) / map.width) === quarter));
  for (let i = 0; i < unitsPerSide; i++) {
    for (const [team, camp] of camps.entries())
      crowd.add(pointAt(map, camp[i]), { team, speed: BATTLE_SPEED }).engage();
  }
  return { map, grid, finder, crowd };
}

/** FNV-1a, 32 bits, over the coordinates of every unit. */
export function battleHash(crowd: Crowd): number {
  return crowd.positions().reduce((hash, coordinate) => Math.imul(hash ^ coordinate, 0x01000193), 0x811c9dc5) >>> 0;
}
