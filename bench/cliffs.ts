// The slowest single queries that we know of, on a prepared 1024².
import type { Cell, FindPathOptions, Grid, Pathfinder } from 'sectorpath';
import { patchesMap } from '../scenes/mixed.js';
import { TERRAIN_COSTS } from '../scenes/terrain.js';
import { blankMap, fillRectangle, GROUND, type TileMap, WALL } from '../scenes/tile-map.js';
import { CURRENT } from './harness/library.js';
import { chosenNames } from './harness/maps.js';
import { timeOnce } from './harness/race.js';
import { median } from './harness/statistics.js';
import type { Report, Settings } from './harness/suite.js';
import { type Ground, load } from './sides.js';

const SIDE = 1024;
/** A wall down the middle leaves a gap at the bottom. */
const WALL_X = 500;
const WALL_LENGTH = 900;
/** A query that takes longer is not asked again. */
const PATIENCE_MILLISECONDS = 250;

const STARTS: readonly Cell[] = [5, 14, 23].map((x) => ({ x, y: 5 }));
const GOAL: Cell = { x: SIDE - 40, y: SIDE - 40 };

/** Clears the two corners in which the trips begin and end, and raises the walls. */
function divided(map: TileMap): TileMap {
  fillRectangle(map, 0, 0, 32, 16, GROUND);
  fillRectangle(map, SIDE - 64, SIDE - 64, 64, 64, GROUND);
  fillRectangle(map, WALL_X, 0, 1, WALL_LENGTH, WALL);
  // This one spoils the way that has a single bend, which would need no search.
  fillRectangle(map, 0, SIDE / 2, 64, 1, WALL);
  return map;
}

/** It helps no trip. */
function addLink(grid: Grid): void {
  grid.link({ x: 1, y: 1 }, { x: 1, y: 9 });
}

const openGround = (): TileMap => divided(blankMap(SIDE, SIDE));
const terrain = (): TileMap => divided(patchesMap(SIDE, 1));

const GROUNDS: Readonly<Record<string, () => Ground>> = {
  open: () => ({ map: openGround(), agent: { moves: 8 } }),
  'open, one link': () => ({ map: openGround(), agent: { moves: 8 }, edit: addLink }),
  terrain: () => ({ map: terrain(), agent: { moves: 8, costs: TERRAIN_COSTS } }),
  'terrain, turns': () => ({ map: terrain(), agent: { moves: 8, costs: TERRAIN_COSTS, turnCost: 2 } }),
};

function fenceRoundGoal(radius: number): Cell[] {
  const along = Array.from({ length: 2 * radius + 1 }, (_, i) => i - radius);
  const square = along.flatMap((x) => along.map((y) => ({ x, y })));
  const rim = square.filter(({ x, y }) => Math.max(Math.abs(x), Math.abs(y)) === radius);
  return rim.map(({ x, y }) => ({ x: GOAL.x + x, y: GOAL.y + y }));
}

type Question = (finder: Pathfinder, from: Cell) => unknown;

function path(options: FindPathOptions, to: Cell | Cell[] = GOAL): Question {
  return (finder, from) => finder.findPath(from, to, options);
}

const GAP = Array.from({ length: SIDE - WALL_LENGTH }, (_, i) => ({ x: WALL_X, y: WALL_LENGTH + i }));
const FAR_EDGE = Array.from({ length: 100 }, (_, i) => ({ x: SIDE - 2, y: 10 * i }));
const DANGER = new Float32Array(SIDE * SIDE).map((_, i) => (Math.floor(i / 40) + Math.floor(i / SIDE / 40)) % 4);

const QUESTIONS: Readonly<Record<string, Question>> = {
  'a path': path({}),
  '`exact: false`': path({ exact: false }),
  '100 goals': path({}, FAR_EDGE),
  '`range: 900` and `sight`': path({ range: 900, sight: true }),
  '`nearest`, the goal fenced by `avoid`': path({ avoid: fenceRoundGoal(20), nearest: true }),
  '`nearest`, the map halved by `avoid`': path({ avoid: GAP, nearest: true }),
  '`isReachable`, the map halved by `avoid`': (finder, from) => finder.isReachable(from, GOAL, { avoid: GAP }),
  'the map halved by `extraCost`': path({ extraCost: GAP.map((cell) => ({ ...cell, cost: 1000 })) }),
  '`extraCost` for every cell': path({ extraCost: DANGER }),
};

/** Milliseconds for each question: the median over the starts. */
async function timeQuestions(ground: Ground, questions: readonly Question[]): Promise<number[]> {
  const { finder, dispose } = load(CURRENT, ground);
  await finder.prepare();
  const times = questions.map((ask) => {
    const timeFrom = (from: Cell): number => timeOnce(() => ask(finder, from)) / 1000;
    const first = timeFrom(STARTS[0]);
    return first > PATIENCE_MILLISECONDS ? first : median([first, ...STARTS.slice(1).map(timeFrom)]);
  });
  dispose();
  return times;
}

export async function cliffs({ maps }: Settings): Promise<Report> {
  const names = chosenNames(Object.keys(GROUNDS), maps);
  const byGround: number[][] = [];
  for (const name of names) byGround.push(await timeQuestions(GROUNDS[name](), Object.values(QUESTIONS)));
  return {
    tables: [
      {
        title: `The slowest queries that we know, on ${SIDE}², in ms`,
        note:
          'From corner to corner of a prepared map, with 8 moves, round a wall that leaves a gap at one end. A time is ' +
          'the median from three starts. `startSearch` spreads such a path over frames.',
        columns: ['query', ...names],
        rows: Object.keys(QUESTIONS).map((question, i) => [question, ...byGround.map((times) => times[i])]),
      },
    ],
    figures: [],
  };
}
