// The race that the suites on whole paths share: both modes of both builds, and a rival, with every cost checked.
import { type Column, mapRows, type Named, speedOf, timeOf } from './figures.js';
import { CURRENT } from './harness/library.js';
import { type Course, race, type Side, type Timing } from './harness/race.js';
import { largest, mean, percentile } from './harness/statistics.js';
import type { Settings, Table } from './harness/suite.js';
import { checkCosts, excessesOf, type Ground, pathSide, type Query } from './sides.js';

/** `portals` is `exact: false`, and `earlier` the release. `matched` is `ours`, doing as much as the rival does. */
type SideName = 'ours' | 'portals' | 'earlier' | 'earlierPortals' | 'rival' | 'matched';

export type PathRace = Record<SideName, Timing> & {
  /** Of `portals`, in percent. */
  readonly excesses: number[];
};

/** It must be exact. */
export interface Rival<Item> {
  side(): Side<Item>;
  /** Whether it gives every cell of a path, and not just the corners. */
  readonly cells: boolean;
}

export function racePaths<Item extends Query>(
  settings: Settings,
  ground: Ground,
  course: Course<Item>,
  contender?: Rival<Item>,
): PathRace {
  const { release, peers } = settings;
  const rival = peers ? contender : undefined;
  const timings = race<Item, Exclude<SideName, 'matched'> | 'reading'>(course, {
    ours: pathSide(CURRENT, ground),
    earlier: release && pathSide(release, ground),
    portals: pathSide(CURRENT, ground, { exact: false }),
    earlierPortals: release && pathSide(release, ground, { exact: false }),
    reading: rival?.cells && pathSide(CURRENT, ground, { cells: true }),
    rival: rival?.side(),
  });
  const { ours, portals, reading } = timings;
  checkCosts('the release', ours, timings.earlier);
  checkCosts('the rival', ours, timings.rival);
  return { ...timings, matched: rival?.cells ? reading : ours, excesses: excessesOf(portals.answers, ours.answers) };
}

export const TIME_COLUMNS: readonly Column<PathRace>[] = [
  ['mean µs', timeOf('ours')],
  ['99th percentile', ({ ours }) => percentile(ours.times, 99)],
];

export const PORTAL_COLUMNS: readonly Column<PathRace>[] = [
  ['`exact: false` µs', timeOf('portals')],
  ['mean excess %', ({ excesses }) => mean(excesses), mean],
  ['worst %', ({ excesses }) => largest(excesses), largest],
];

/** Each mode against the same mode of the release, map by map. */
export function releaseTable(what: string, results: readonly (PathRace & Named)[]): Table {
  return {
    title: `Against the release: ${what}`,
    ...mapRows({ eachMap: true }, results, [
      ['mean µs', timeOf('ours')],
      ['speed-up', speedOf('ours', 'earlier')],
      ...PORTAL_COLUMNS,
      ['speed-up', speedOf('portals', 'earlierPortals')],
    ]),
  };
}
