// What a new map and an edit cost, on the benchmark maps and as maps grow.
import { cityMap, noiseMap } from '../scenes/generated.js';
import { Random } from '../scenes/random.js';
import { GROUND, largestArea, type Point, pointAt, type Trip, WALL } from '../scenes/tile-map.js';
import { type Builder, timeFirstPath } from './builds.js';
import { type Column, mapFigure, mapRows, tabled } from './figures.js';
import { CURRENT } from './harness/library.js';
import { type BenchMap, benchMaps, withRandomTrips } from './harness/maps.js';
import { courseOf, race, type Side } from './harness/race.js';
import { mean, median, percentile } from './harness/statistics.js';
import type { Library, Report, Settings } from './harness/suite.js';
import { runProbe } from './probes.js';
import { type PathSideOptions, pathSide, withEdit } from './sides.js';

const EDITS = 240;
/** Each is a process, in which every map is built once. */
const BUILD_ROUNDS = 4;
const GROWTH_SECONDS = 0.5;
const FIRST_PATHS = 5;

interface Edit extends Trip {
  readonly cell: Point;
}

/** A wall rises on an open cell, and falls at the next edit. Each edit has a trip of its own. */
function editsOf(map: BenchMap): Edit[] {
  const random = new Random(1);
  const area = largestArea(map);
  const cells = Array.from({ length: EDITS / 2 }, () => pointAt(map, random.pick(area)));
  return map.trips.slice(-EDITS).map(({ from, to }, i) => ({ from, to, cell: cells[i >> 1] }));
}

function editSide(library: Library, map: BenchMap, options?: PathSideOptions): Side<Edit> {
  const side = pathSide(library, { map }, options);
  const { grid } = side;
  return withEdit<Edit>(side, ({ cell: { x, y } }) => grid.set(x, y, grid.get(x, y) === WALL ? GROUND : WALL));
}

/** Mean microseconds for each map. */
function timeBuilds({ release: _, ...choices }: Settings, builder: Builder): number[] {
  const length = choices.quick ? 1 : BUILD_ROUNDS;
  const rounds = Array.from({ length }, (_, round) => runProbe('builds', choices, builder, round));
  return rounds[0].map((_, map) => mean(rounds.map((times) => times[map])));
}

export function changes(settings: Settings): Report {
  const { release, peers } = settings;
  const first = timeBuilds(settings, 'ours');
  const builds = peers ? timeBuilds(settings, 'l1') : [];
  const results = Array.from(benchMaps(settings), (map, i) => ({
    name: map.name,
    first: first[i],
    build: builds[i],
    ...race(courseOf(editsOf(map)), {
      ours: editSide(CURRENT, map),
      earlier: release && editSide(release, map),
      portals: editSide(CURRENT, map, { exact: false }),
      earlierPortals: release && editSide(release, map, { exact: false }),
    }),
  }));
  type Result = (typeof results)[number];
  const firstRatio = ({ first, build }: Result): number => build / first;
  const editRatio = ({ ours, build }: Result): number => build / median(ours.times);
  const edit: Column<Result> = ['edit and path, median µs', ({ ours }) => median(ours.times)];
  const portalEdit: Column<Result> = ['with `exact: false`', ({ portals }) => median(portals.times)];
  return {
    tables: [
      {
        title: 'New maps and edits, 4 moves',
        note:
          `A new grid is timed from an array of tiles to its first path, in ${BUILD_ROUNDS} new processes that each go ` +
          'through the maps with no warm-up, so the first map, the rooms, also pays for starting the engine. An edit ' +
          'raises or removes a wall on a random cell, and is timed with the path that follows. l1-path-finder takes ' +
          'no edits, so both are set against its build.',
        ...mapRows(settings, results, [
          ['first path ms', ({ first }) => first / 1000],
          ['speed-up over l1', firstRatio],
          edit,
          ['99th percentile', ({ ours }) => percentile(ours.times, 99)],
          ['speed-up over l1', editRatio],
          portalEdit,
        ]),
      },
    ],
    figures: [
      mapFigure('a new grid to its first path', "l1-path-finder's build", results, firstRatio),
      mapFigure('one edited cell, then a path', "l1-path-finder's build", results, editRatio),
    ].map(tabled),
    release: {
      tables: [
        {
          title: 'Against the release: an edit, then a path',
          ...mapRows({ eachMap: true }, results, [
            edit,
            ['speed-up', ({ ours, earlier }) => median(earlier.times) / median(ours.times)],
            portalEdit,
            ['speed-up', ({ portals, earlierPortals }) => median(earlierPortals.times) / median(portals.times)],
          ]),
        },
      ],
    },
  };
}

export function growth({ quick }: Settings): Report {
  const families = [
    { name: 'city', make: cityMap, sides: quick ? [64, 512] : [64, 256, 1024, 4096] },
    { name: '25% noise', make: noiseMap, sides: quick ? [64, 256] : [64, 256, 1024] },
  ];
  const rows = families.flatMap(({ name, make, sides }) =>
    sides.map((side) => {
      const map = withRandomTrips(`${name}, ${side}²`, make(side, side, 1));
      const times = [true, false].flatMap((exact) => {
        const { paths } = race(courseOf(map.trips), {
          paths: pathSide(CURRENT, { map }, { exact, seconds: GROWTH_SECONDS }),
        });
        const firsts = map.trips.slice(0, FIRST_PATHS).map((trip) => timeFirstPath(map, trip, exact));
        return [median(firsts) / 1000, mean(paths.times)];
      });
      return [map.name, ...times];
    }),
  );
  return {
    tables: [
      {
        title: 'The size of the map, 4 moves',
        note: 'Generated maps, with random trips. A first path includes making the grid, in a warm process.',
        columns: ['map', 'first path ms', 'later paths µs', '`exact: false`: first ms', 'later µs'],
        rows,
      },
    ],
    figures: [],
  };
}
