// What each rule of the map, and each richer question, costs beside a plain path.
import type { Cell, FindPathOptions, Grid, Pathfinder, PathfinderOptions } from 'sectorpath';
import { cityMap } from '../scenes/generated.js';
import { patchesMap } from '../scenes/mixed.js';
import { Random } from '../scenes/random.js';
import { TERRAIN_COSTS } from '../scenes/terrain.js';
import { randomTrips, type TileMap, type Trip } from '../scenes/tile-map.js';
import { CURRENT } from './harness/library.js';
import { courseOf, race, type Side } from './harness/race.js';
import { mean } from './harness/statistics.js';
import type { Report, Settings } from './harness/suite.js';
import { finderSide } from './sides.js';

const SIDE = 256;
const TRIPS = 600;

const EDGE_SHARE = 0.05;
/** Kinds of edge. A fence has no cost, so it blocks. */
const FENCE = 1;
const DOOR = 2;

const ZONES = 10;
const ZONES_ON_THE_WAY = 3;
const ZONE_SIDE = 11;
const ZONE_COST = 5;

/** Draws open cells at random. */
type Draw = (count: number) => Cell[];

/** How a side differs from a plain path with 4 moves. */
interface Variant {
  readonly agent?: PathfinderOptions;
  edit?(grid: Grid, draw: Draw): void;
  /** Makes the question, which is then timed. */
  pose?(trip: Trip, draw: Draw): (finder: Pathfinder) => unknown;
}

function scatterEdges(grid: Grid): void {
  const random = new Random(1);
  for (let y = 0; y + 1 < SIDE; y++) {
    for (let x = 0; x + 1 < SIDE; x++) {
      const beside = (x + y) % 2 === 0 ? { x, y: y + 1 } : { x: x + 1, y };
      if (random.chance(EDGE_SHARE)) grid.setEdge({ x, y }, beside, random.pick([FENCE, DOOR]));
    }
  }
}

function scatterLinks(grid: Grid, draw: Draw): void {
  const ends = draw(100);
  for (let i = 0; i < ends.length; i += 2) grid.link(ends[i], ends[i + 1]);
}

function dangerZones({ from, to }: Trip): FindPathOptions {
  const random = new Random(from.y * SIDE + to.x);
  const edgeOf = (middle: number): number =>
    Math.max(0, Math.min(SIDE - ZONE_SIDE, Math.round(middle - ZONE_SIDE / 2)));
  const zones = Array.from({ length: ZONES }, (_, zone) => {
    const share = (zone + 1) / (ZONES_ON_THE_WAY + 1);
    const [left, top] = (['x', 'y'] as const).map((axis) =>
      edgeOf(share < 1 ? from[axis] + share * (to[axis] - from[axis]) : random.below(SIDE)),
    );
    return Array.from({ length: ZONE_SIDE ** 2 }, (_, i) => ({
      x: left + (i % ZONE_SIDE),
      y: top + Math.floor(i / ZONE_SIDE),
      cost: ZONE_COST,
    }));
  });
  return { extraCost: zones.flat() };
}

function path(from: Cell, to: Cell | Cell[], options?: FindPathOptions): (finder: Pathfinder) => unknown {
  return (finder) => finder.findPath(from, to, options);
}

function question(method: 'nextStep' | 'estimateCost' | 'isReachable'): Variant {
  return { pose: (trip) => (finder) => finder[method](trip.from, trip.to) };
}

const VARIANTS: Readonly<Record<string, Variant>> = {
  'a path with 4 moves': {},
  '8 moves': { agent: { moves: 8 } },
  hexes: { agent: { moves: 6, layout: 'odd-r' } },
  'a thin wall or a door on 5% of cells': { agent: { edgeCosts: { [DOOR]: 3 } }, edit: scatterEdges },
  '50 links': { edit: scatterLinks },
  'the best of 100 goals': { pose: ({ from }, draw) => path(from, draw(100)) },
  '`range: 6`': { pose: ({ from, to }) => path(from, to, { range: 6 }) },
  '`range: 6` and `sight`': { pose: ({ from, to }) => path(from, to, { range: 6, sight: true }) },
  '`avoid`, 200 cells': { pose: ({ from, to }, draw) => path(from, to, { avoid: draw(200) }) },
  '`extraCost`, ten zones of 11×11': { pose: (trip) => path(trip.from, trip.to, dangerZones(trip)) },
  '`nextStep`': question('nextStep'),
  '`estimateCost`': question('estimateCost'),
  '`isReachable`': question('isReachable'),
};

/** Each variant's mean microseconds. */
function raceVariants(map: TileMap, count: number): number[] {
  const random = new Random(1);
  const trips = randomTrips(map, count, random);
  const cells = randomTrips(map, 5000, random).map(({ from }) => from);
  const draw: Draw = (length) => Array.from({ length }, () => random.pick(cells));
  const sideOf = ({ agent, edit, pose = ({ from, to }) => path(from, to) }: Variant): Side<number> => {
    const ground = { map, agent: { costs: TERRAIN_COSTS, ...agent }, edit: (grid: Grid) => edit?.(grid, draw) };
    const questions = trips.map((trip) => pose(trip, draw));
    return finderSide<number>(CURRENT, ground, (finder, i) => questions[i](finder));
  };
  const sides = Object.fromEntries(Object.entries(VARIANTS).map(([name, variant]) => [name, sideOf(variant)]));
  return Object.values(race(courseOf([...trips.keys()]), sides)).map(({ times }) => mean(times));
}

export function features({ quick }: Settings): Report {
  const byMap = [cityMap(SIDE, SIDE, 1), patchesMap(SIDE, 1)].map((map) =>
    raceVariants(map, quick ? TRIPS / 5 : TRIPS),
  );
  return {
    tables: [
      {
        title: `What each feature costs, on ${SIDE}²`,
        note: 'Random trips across a generated city, and across patches of terrain. Each row differs from the first as it says.',
        columns: ['query', 'city, mean µs', 'terrain, mean µs'],
        rows: Object.keys(VARIANTS).map((name, i) => [name, ...byMap.map((times) => times[i])]),
      },
    ],
    figures: [],
  };
}
