// Allies with goals of their own, on the maps of the multi-agent benchmark (Stern and others, 2019), with 4 moves.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { readMovingAi, readScenario } from 'sectorpath/maps';
import { blankMap, fillRectangle, GROUND, type Point, pointAt, type TileMap, WALL } from '../../scenes/tile-map.js';
import { PUBLIC_MAPS } from '../harness/maps.js';
import { timeOnce } from '../harness/race.js';
import type { Library } from '../harness/suite.js';

export interface Errands {
  readonly map: string;
  readonly units: number;
  /** Whether a unit gets a new goal on each arrival. */
  readonly lifelong: boolean;
  /** The score of native PIBT with its swap, as in Okumura's lacam0, on the same starts and goals. */
  readonly pibt: number;
}

export interface Outcome {
  /** With fixed goals, the sum of arrival times over that of the distances. Else goals reached in a unit of time. */
  readonly score: number;
  /** Units that end off their goals, or that reach none in the second half of the time. */
  readonly short: number;
  /** Microseconds. */
  readonly ticks: readonly number[];
}

export const LIFETIME = 1000;
const MOST_TIME = 5000;
const GOALS_EACH = 200;
const EMPTY = 'empty-32-32';
const ROOMS = 'room-64-64-8';
const DOORS: Readonly<Record<string, number>> = { 'a door, from loose ranks': 2, 'a door, from packed ranks': 1 };

/** By map and count of units. */
const FIXED = {
  'random-32-32-20': { 50: 1.33, 200: 1.69, 409: 2.98 },
  [EMPTY]: { 512: 2.03 },
  [ROOMS]: { 100: 1.28, 500: 2.85, 1000: 5.97 },
  den312d: { 100: 1.23, 500: 2.35, 1000: 4.76 },
  'warehouse-10-20-10-2-1': { 100: 1.24, 500: 1.87, 1000: 3.08 },
  'a door, from loose ranks': { 400: 5.02 },
  'a door, from packed ranks': { 400: 12.1 },
};
const LIFELONG = {
  'random-32-32-20': { 50: 1.75, 200: 5.04, 409: 6.14 },
  [EMPTY]: { 512: 15.24 },
  [ROOMS]: { 100: 1.41, 500: 2.09 },
  den312d: { 100: 1.63, 500: 2.96 },
  'warehouse-10-20-10-2-1': { 100: 1.07, 500: 3.67, 1000: 5.24 },
};

/** Without the public maps, only those that need no file. */
export const ERRANDS: readonly Errands[] = [FIXED, LIFELONG]
  .flatMap((scores) =>
    Object.entries(scores).flatMap(([map, byCount]) =>
      Object.entries(byCount).map(([units, pibt]) => ({ map, units: +units, lifelong: scores === LIFELONG, pibt })),
    ),
  )
  .filter(({ map }) => PUBLIC_MAPS || map === EMPTY || map in DOORS);

/** Draws a whole number below a count. It is Ettinger's Mulberry32, which drew the goals that PIBT was scored on. */
function diceOf(state: number): (count: number) => number {
  return (count) => {
    state = (state + 0x6d2b79f5) | 0;
    const first = Math.imul(state ^ (state >>> 15), state | 1);
    const second = first ^ (first + Math.imul(first ^ (first >>> 7), first | 61));
    return Math.floor((((second ^ (second >>> 14)) >>> 0) / 2 ** 32) * count);
  };
}

function readPublic(file: string): string {
  return readFileSync(join(PUBLIC_MAPS as string, 'mapf', file), 'utf8');
}

function mapOf(name: string): TileMap {
  if (name === EMPTY) return blankMap(32, 32);
  if (name in DOORS) {
    const map = blankMap(61, 42);
    for (const top of [0, 22]) fillRectangle(map, 30, top, 1, 20, WALL);
    return map;
  }
  const grid = readMovingAi(readPublic(`${name}.map`));
  const map = blankMap(grid.width, grid.height);
  return {
    ...map,
    tiles: map.tiles.map((_, i) => Number(grid.get(i % map.width, Math.floor(i / map.width)) !== GROUND)),
  };
}

/** The starts, and the fixed goals. */
function tripsOf({ map, units }: Errands, open: readonly Point[]): Point[][] {
  if (map in DOORS) {
    const gap = DOORS[map];
    const [west, east] = [24 - 9 * gap, 36].map((left) =>
      Array.from({ length: units / 2 }, (_, i) => ({
        x: left + gap * Math.floor(i / 20),
        y: 21 + gap * ((i % 20) - 10),
      })),
    );
    return [west.concat(east), east.concat(west)];
  }
  if (map !== EMPTY && map !== ROOMS) {
    const trips = readScenario(readPublic(`${map}-random-1.scen`)).slice(0, units);
    return [trips.map(({ from }) => from), trips.map(({ to }) => to)];
  }
  const roll = diceOf(1);
  return [[...open], [...open]].map((cells) => {
    for (let last = cells.length - 1; last > 0; last--) {
      const other = roll(last + 1);
      [cells[last], cells[other]] = [cells[other], cells[last]];
    }
    return cells.slice(0, units);
  });
}

const isAt = (a: Point, b: Point): boolean => a.x === b.x && a.y === b.y;

function drawGoals(starts: readonly Point[], open: readonly Point[]): Point[][] {
  const roll = diceOf(7);
  return starts.map((start) => {
    const goals = [start];
    while (goals.length <= GOALS_EACH) {
      const goal = open[roll(open.length)];
      if (!isAt(goal, goals[goals.length - 1])) goals.push(goal);
    }
    return goals.slice(1);
  });
}

/** Throws if two units share a cell, or an edge that they have just crossed. */
function checkApart(before: Int32Array, after: Int32Array): void {
  const [cells, edges] = [new Set<number>(), new Set<number>()];
  for (let i = 0; i < after.length; i += 2) {
    cells.add(after[i] + (after[i + 1] << 16));
    edges.add(before[i] + after[i] + ((before[i + 1] + after[i + 1]) << 16));
  }
  if (cells.size + edges.size < after.length) throw new Error('two units have collided');
}

/** `speedOf` takes a unit's place in the list. */
export function runErrands(
  library: Library,
  errands: Errands,
  dt: number = 1,
  speedOf: (i: number) => number = () => 1,
): Outcome {
  const { lifelong } = errands;
  const map = mapOf(errands.map);
  const open = [...map.tiles.keys()].filter((i) => map.tiles[i] === GROUND).map((i) => pointAt(map, i));
  const [starts, ends] = tripsOf(errands, open);
  const goals = lifelong ? drawGoals(starts, open) : ends.map((end) => [end]);
  const finder = new library.Pathfinder(library.Grid.fromArray(map.width, map.height, map.tiles));
  const crowd = new library.Crowd(finder);
  const runners = starts.map((start, i) => ({
    unit: crowd.add(start, { speed: speedOf(i) }),
    goals: goals[i],
    reached: 0,
    at: 0,
  }));
  for (const { unit, goals } of runners) unit.moveTo(goals[0]);
  const ticks: number[] = [];
  const goesOn = (): boolean => lifelong || runners.some(({ unit }) => unit.state === 'moving');
  while (ticks.length * dt < (lifelong ? LIFETIME : MOST_TIME) && goesOn()) {
    const before = crowd.positions();
    const time = dt * ticks.push(timeOnce(() => crowd.tick(dt)));
    checkApart(before, crowd.positions());
    for (const runner of runners) {
      const { unit, goals } = runner;
      if (unit.arrived === lifelong) runner.at = lifelong ? time : time + dt;
      if (unit.arrived && lifelong) unit.moveTo(goals[++runner.reached]);
    }
  }
  const sum = (measure: (runner: (typeof runners)[number], i: number) => number): number =>
    runners.reduce((total, runner, i) => total + measure(runner, i), 0);
  const score = lifelong
    ? sum(({ reached }) => reached) / LIFETIME
    : sum(({ at }) => at) / sum((_, i) => finder.findPath(starts[i], ends[i], { exact: true })?.cost ?? NaN);
  const short = sum(({ unit, at }) => Number(lifelong ? at <= LIFETIME / 2 : !unit.arrived));
  for (const held of [crowd, finder]) held.dispose();
  return { score, short, ticks };
}
