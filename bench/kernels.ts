// JS against WASM, kernel by kernel.
import { TERRAIN_COSTS, withTerrain } from '../scenes/terrain.js';
import type { Trip } from '../scenes/tile-map.js';
import { kernelFigure, overMaps, speedOf, timeOf } from './figures.js';
import { CURRENT } from './harness/library.js';
import { type BenchMap, benchMaps } from './harness/maps.js';
import { courseOf, race } from './harness/race.js';
import { timeRepeated } from './harness/repeat.js';
import type { Report, Settings } from './harness/suite.js';
import { checkCosts, pathSide, searchSide } from './sides.js';
import { AStar } from './twins/astar.js';
import { clearanceContests, type KernelContest } from './twins/contests.js';
import { SectorSearch } from './twins/sector-search.js';
import { waveContests } from './twins/wave-contests.js';

const MAPS = ['den520d', 'Aftershock', 'random', 'Berlin', '16room', '-256', 'noise'];
const TRIPS = 120;
const GOALS = 2;
const TWIN_SECONDS = 0.4;

/** One piece of work on one map, in microseconds. */
interface Times {
  readonly work: string;
  /** How the JS does it, if not by the same algorithm. */
  readonly against?: string;
  readonly js: number;
  readonly wasm: number;
}

/** A run of the contest does the work `count` times. */
function timeContest({ name, js, wasm, check, dispose }: KernelContest, count: number): Times {
  check();
  const times = { work: name, js: timeRepeated(js) / count, wasm: timeRepeated(wasm) / count };
  dispose();
  return times;
}

function timeSearches({ trips, ...plain }: BenchMap): Times[] {
  const map = withTerrain(plain, 1);
  const timings = race(courseOf<Trip>(trips.slice(0, TRIPS)), {
    wasm: pathSide(CURRENT, { map, agent: { costs: TERRAIN_COSTS } }, { cells: true }),
    twin: searchSide(new SectorSearch(map, TERRAIN_COSTS), TWIN_SECONDS),
    heap: searchSide(new AStar(map, TERRAIN_COSTS), TWIN_SECONDS),
  });
  const wasm = timeOf('wasm')(timings);
  const rivals = [
    ['twin', 'a sector search without SIMD'],
    ['heap', 'A* with a binary heap'],
  ] as const;
  return rivals.map(([side, against]) => {
    checkCosts(against, timings.wasm, timings[side]);
    return { work: 'weighted 4-move path', against, js: wasm * speedOf('wasm', side)(timings), wasm };
  });
}

function timeKernels(map: BenchMap): Times[] {
  const goals = map.trips.slice(0, GOALS).map(({ to }) => to);
  const [uniform, weighted] = waveContests(map, goals).map((contest) => timeContest(contest, GOALS));
  return [
    ...clearanceContests(map).map((contest) => timeContest(contest, 1)),
    ...timeSearches(map),
    { ...uniform, against: 'a breadth-first search' },
    { ...weighted, against: 'Dijkstra with a binary heap' },
  ];
}

export function kernels(settings: Settings): Report {
  const byMap = Array.from(benchMaps(settings, MAPS), timeKernels);
  const figures = byMap[0].map(({ work, against }, i) => {
    const [js, wasm] = (['js', 'wasm'] as const).map((side) => overMaps(byMap, (times) => times[i][side]));
    return kernelFigure(work, js, wasm, against);
  });
  return { tables: [], figures };
}
