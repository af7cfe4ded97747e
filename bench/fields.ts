// Fields: spread over a whole map, and read again after an edit.
import type { Field } from 'sectorpath';
import { patchesMap } from '../scenes/mixed.js';
import { Random } from '../scenes/random.js';
import { FIELD, ROAD, SWAMP, TERRAIN_COSTS, withTerrain } from '../scenes/terrain.js';
import { GROUND, largestArea, type Point, pointAt, randomTrips, WALL } from '../scenes/tile-map.js';
import { type Column, mapRows, RELEASE, ratioFigure, speedOf, timeOf } from './figures.js';
import { CURRENT } from './harness/library.js';
import { type BenchMap, benchMaps } from './harness/maps.js';
import { courseOf, race, type Side, type Timing } from './harness/race.js';
import { mean, median, percentile } from './harness/statistics.js';
import type { Library, Report, Settings } from './harness/suite.js';
import { checkCosts, type Ground, type Loaded, load } from './sides.js';

/** A sixth of them go to the warm-up. */
const GOALS = 18;
const EDITS = 240;
const REPAIR_SIDE = 512;
const MOVES = [4, 8] as const;
const KINDS = ['uniform', 'weighted'].flatMap((ground) => MOVES.map((moves) => ({ ground, moves })));

type Timings = Record<'ours' | 'earlier', Timing>;

function loadField(library: Library, ground: Ground, goal: Point): Loaded & { readonly field: Field } {
  const loaded = load(library, ground);
  const field = loaded.finder.field(goal);
  const dispose = (): void => {
    field.dispose();
    loaded.dispose();
  };
  return { ...loaded, field, dispose };
}

function raceSpreads({ release, quick }: Settings, { trips, ...map }: BenchMap, moves: 4 | 8): Timings {
  const sideOf = (library: Library): Side<Point> => {
    const { field, dispose } = loadField(library, { map, agent: { costs: TERRAIN_COSTS, moves } }, trips[0].from);
    const run = (goal: Point): number => {
      field.setGoals(goal);
      return field.costAt(trips[0].from);
    };
    return { run, answer: Number, dispose };
  };
  const goals = trips.slice(0, quick ? GOALS / 3 : GOALS).map(({ to }) => to);
  const timings = race(courseOf(goals), { ours: sideOf(CURRENT), earlier: release && sideOf(release) });
  checkCosts('the release', timings.ours, timings.earlier);
  return timings;
}

/** An open cell gets another tile, and then some cell's cost is read. */
interface Edit {
  readonly cell: Point;
  readonly tile: number;
  readonly read: Point;
}

function raceRepairs({ release }: Settings, moves: 4 | 8): Timings {
  const map = patchesMap(REPAIR_SIDE, 1);
  const ground = { map, agent: { costs: TERRAIN_COSTS, moves } };
  const random = new Random(1);
  const goal = pointAt(map, random.pick(largestArea(map)));
  const edits = randomTrips(map, EDITS, random).map(({ from: cell, to: read }): Edit => {
    const others = [GROUND, WALL, ROAD, FIELD, SWAMP].filter((tile) => tile !== map.tiles[cell.y * map.width + cell.x]);
    return { cell, tile: random.pick(others), read };
  });
  const sideOf = ({ grid, field }: ReturnType<typeof loadField>): Side<Edit> => ({
    run({ cell, tile, read }: Edit): number {
      // The warm-up goes round its edits, and must change something each time.
      grid.set(cell.x, cell.y, grid.get(cell.x, cell.y) === tile ? map.tiles[cell.y * map.width + cell.x] : tile);
      return field.costAt(read);
    },
  });
  const current = loadField(CURRENT, ground, goal);
  const released = release && loadField(release, ground, goal);
  const timings = race(courseOf(edits), {
    ours: sideOf(current),
    earlier: released && { ...sideOf(released), dispose: released.dispose },
  });
  const fresh = current.finder.field(goal).toArray();
  if (current.field.toArray().some((cost, i) => cost !== fresh[i]))
    throw new Error('a repaired field is not a fresh one');
  current.dispose();
  return timings;
}

export function fields(settings: Settings): Report {
  const spreads = Array.from(benchMaps(settings), (plain) => {
    const country = { ...plain, ...withTerrain(plain, 1) };
    const byKind = KINDS.map(({ ground, moves }) =>
      raceSpreads(settings, ground === 'uniform' ? plain : country, moves),
    );
    return { name: plain.name, cells: largestArea(plain).length, byKind };
  });
  const columnsOf = (measure: (timings: Timings, cells: number) => number): Column<(typeof spreads)[number]>[] =>
    KINDS.map(({ ground, moves }, i) => [
      `${ground}, ${moves} moves`,
      ({ byKind, cells }) => measure(byKind[i], cells),
    ]);
  const repairs = MOVES.map((moves) => raceRepairs(settings, moves));
  return {
    tables: [
      {
        title: 'A field over the whole map, in ns a cell',
        note: 'The time of `setGoals`, over the number of cells that the field reaches.',
        ...mapRows(
          settings,
          spreads,
          columnsOf((timings, cells) => (1000 * timeOf('ours')(timings)) / cells),
        ),
      },
      {
        title: `A field read after one edited cell, on weighted ${REPAIR_SIDE}²`,
        note: 'A random open cell gets another tile, which may be a wall, and the cost of another random cell is read.',
        columns: ['moves', 'median µs', 'mean µs', '99th percentile'],
        rows: repairs.map(({ ours: { times } }, i) => [MOVES[i], median(times), mean(times), percentile(times, 99)]),
      },
    ],
    figures: [],
    release: {
      tables: [
        {
          title: "Against the release: a field's speed-up",
          ...mapRows({ eachMap: true }, spreads, columnsOf(speedOf('ours', 'earlier'))),
        },
      ],
      figures: [ratioFigure('a field read after an edit', RELEASE, repairs.map(speedOf('ours', 'earlier')))],
    },
  };
}
