// Scenes for swarms, as plain data. Lengths are in cells, and speeds in cells a tick.
import { Random } from './random.js';
import { blankMap, fillRectangle, GROUND, type Point, type TileMap, WALL } from './tile-map.js';

export const RADIUS = 0.4;
export const SPEED = 0.1;

export interface Walker extends Point {
  readonly goal: Point;
}

export interface SwarmScene {
  readonly map: TileMap;
  readonly walkers: readonly Walker[];
}

/** A walker in each cell of a block, a little off its middle so that no two meet exactly head on. */
function block(left: number, top: number, columns: number, count: number, goalOf: (start: Point) => Point): Walker[] {
  const random = new Random(left);
  return Array.from({ length: count }, (_, i) => {
    const start = { x: left + (i % columns) + 0.5, y: top + Math.floor(i / columns) + 0.5 };
    return { x: start.x + (random.next() - 0.5) / 50, y: start.y + (random.next() - 0.5) / 50, goal: goalOf(start) };
  });
}

/** Two blocks, with a cell between neighbours, that swap sides on open ground. Each walker has a goal of its own. */
export function swapScene(count: number): SwarmScene {
  const columns = 20;
  const rows = Math.ceil(count / 2 / columns);
  const pitch = 1.5;
  const way = 2 * columns * pitch;
  const walkers = block(0, 0, columns, count / 2, (start) => start).flatMap(({ x, y, goal }) => {
    const [left, top] = [5 + goal.x * pitch, 5 + goal.y * pitch];
    return [
      { x: 5 + x * pitch, y: 5 + y * pitch, goal: { x: left + way, y: top } },
      { x: left + way, y: top, goal: { x: left, y: top } },
    ];
  });
  return { map: blankMap(10 + way + columns * pitch, 10 + Math.ceil(rows * pitch)), walkers };
}

/** All go to one point on open ground. */
export function pileScene(count: number): SwarmScene {
  const columns = Math.ceil(Math.sqrt(1.25 * count));
  const goal = { x: 1.2 * columns + 0.5, y: 1.2 * columns + 0.5 };
  return { map: blankMap(2 * columns + 4, 2 * columns + 4), walkers: block(2, 2, columns, count, () => goal) };
}

/** A wall two cells thick, with one door. 500 go through it, or 200 each way. */
export function doorScene(door: number, bothWays: boolean): SwarmScene {
  const map = blankMap(70, 30);
  fillRectangle(map, 34, 0, 2, 30, WALL);
  fillRectangle(map, 34, 14, 2, door, GROUND);
  const [east, west] = [68.5, 1.5].map((x) => () => ({ x, y: 15.5 }));
  return {
    map,
    walkers: bothWays ? [...block(10, 5, 10, 200, east), ...block(50, 5, 10, 200, west)] : block(5, 3, 20, 500, east),
  };
}

/** 200 each way, in a hall that either crowd fills from wall to wall. */
export function hallScene(): SwarmScene {
  const [east, west] = [99.5, 0.5].map((x) => () => ({ x, y: 5.5 }));
  return { map: blankMap(100, 10), walkers: [...block(8, 0, 20, 200, east), ...block(72, 0, 20, 200, west)] };
}

/** 250 on a circle, each bound for the far side. */
export function circleScene(): SwarmScene {
  const walkers = Array.from({ length: 250 }, (_, i) => {
    const [x, y] = [40 * Math.cos((i * Math.PI) / 125), 40 * Math.sin((i * Math.PI) / 125)];
    return { x: 50.5 + x, y: 50.5 + y, goal: { x: 50.5 - x, y: 50.5 - y } };
  });
  return { map: blankMap(100, 100), walkers };
}

/** Open ground with a rock of up to 4×4 cells for each 80 cells. */
export function rocksMap(side: number, seed: number): TileMap {
  const random = new Random(seed);
  const map = blankMap(side, side);
  for (let i = 0; i < (side * side) / 80; i++) {
    fillRectangle(map, random.below(side), random.below(side), random.between(1, 4), random.between(1, 4), WALL);
  }
  return map;
}
