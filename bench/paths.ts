// Whole paths on the benchmark maps, which stand still: as they are, with terrain laid over them, and with turns.
import { TERRAIN_COSTS, withTerrain } from '../scenes/terrain.js';
import { type PathRace, PORTAL_COLUMNS, racePaths, releaseTable, TIME_COLUMNS } from './contest.js';
import { headline, mapFigure, mapRows, type Named, overMaps, speedOf, timeOf } from './figures.js';
import { type BenchTrip, benchMaps } from './harness/maps.js';
import { courseOf } from './harness/race.js';
import { mean } from './harness/statistics.js';
import type { Figure, Report, Settings, Table } from './harness/suite.js';
import { l1Peer } from './peers.js';
import { peerSide, searchSide } from './sides.js';
import { BucketAStar } from './twins/bucket-astar.js';
import { JumpSearch } from './twins/jump-search.js';
import { TurningAStar } from './twins/turning-astar.js';

const L1 = 'l1-path-finder';
const JUMP_SEARCH = 'our best JS jump point search';
const A_STAR = 'our best JS A*';
/** Where steps differ in price, a trip takes longer, so there are fewer. A sixth of them go to the warm-up. */
const PRICED_TRIPS = 180;
const RIVAL_SECONDS = 0.6;
const TURN_COST = 2;
/** Published lengths are rounded, some to two decimals. */
const PUBLISHED_ROUNDING = 0.0051;

type Results = readonly (PathRace & Named)[];

function pathTable(settings: Settings, results: Results, title: string, note: string, rival?: string): Table {
  const ratio = rival ? [[`speed-up over ${rival}`, speedOf('matched', 'rival')] as const] : [];
  return { title, note, ...mapRows(settings, results, [...TIME_COLUMNS, ...ratio, ...PORTAL_COLUMNS]) };
}

function pathHeadline(work: string, rival: string, results: Results, side: 'matched' | 'portals' = 'matched'): Figure {
  return headline(mapFigure(work, rival, results, speedOf(side, 'rival')), overMaps(results, timeOf(side)));
}

/** A rival is exact, so the row says what the speed costs. */
function portalHeadline(results: Results): Figure {
  const excess = mean(results.map(({ excesses }) => mean(excesses)));
  return pathHeadline(`a path ${excess.toPrecision(1)}% dearer, with \`exact: false\``, L1, results, 'portals');
}

export function paths(settings: Settings): Report {
  const results = Array.from(benchMaps(settings), (map) => {
    const rival = { side: () => peerSide(l1Peer(map)), cells: false };
    return { name: map.name, ...racePaths(settings, { map }, courseOf(map.trips), rival) };
  });
  const note = 'l1-path-finder builds a graph of the corners of the map beforehand, which is not timed.';
  return {
    tables: [pathTable(settings, results, 'Uniform ground, 4 moves', note, 'l1')],
    figures: [pathHeadline('the cheapest path, 4 moves', L1, results), portalHeadline(results)],
    release: { tables: [releaseTable('4 moves', results)] },
  };
}

function checkPublished(name: string, trips: readonly BenchTrip[], costs: readonly number[]): void {
  trips.forEach(({ optimal }, i) => {
    if (optimal === undefined || Math.abs(costs[i] - optimal) <= PUBLISHED_ROUNDING + optimal * 1e-5) return;
    throw new Error(`${name}: trip ${i} costs ${costs[i]}, but ${optimal} is published`);
  });
}

export function diagonal(settings: Settings): Report {
  const results = Array.from(benchMaps(settings), (map) => {
    const course = courseOf(map.trips);
    const rival = { side: () => searchSide(new JumpSearch(map), RIVAL_SECONDS), cells: false };
    const result = racePaths(settings, { map, agent: { moves: 8 } }, course, rival);
    checkPublished(map.name, course.timed, result.ours.answers);
    return { name: map.name, ...result };
  });
  const note = 'The rival is our jump point search in JS, which scans 32 cells at a time.';
  return {
    tables: [pathTable(settings, results, 'Uniform ground, 8 moves', note, 'JS')],
    figures: [pathHeadline('the cheapest path, 8 moves', JUMP_SEARCH, results)],
    release: { tables: [releaseTable('8 moves', results)] },
  };
}

export function weighted(settings: Settings): Report {
  const results = Array.from(benchMaps(settings), ({ name, trips, ...plain }) => {
    const map = withTerrain(plain, 1);
    const course = courseOf(trips.slice(0, PRICED_TRIPS));
    const rival = { side: () => searchSide(new BucketAStar(map, TERRAIN_COSTS), RIVAL_SECONDS), cells: true };
    return [
      { name, ...racePaths(settings, { map, agent: { costs: TERRAIN_COSTS } }, course, rival) },
      { name, ...racePaths(settings, { map, agent: { costs: TERRAIN_COSTS, moves: 8 } }, course) },
    ];
  });
  const [four, eight] = [0, 1].map((moves) => results.map((pair) => pair[moves]));
  const note =
    'Each map has generated roads (cost 1), grass (1.5), fields (2) and swamps (4) laid over it. The rival is our A* in ' +
    'JS with a ring of buckets for a heap, which works only because these costs are multiples of a half.';
  return {
    tables: [
      pathTable(settings, four, 'Weighted ground, 4 moves', note, 'JS'),
      pathTable(settings, eight, 'Weighted ground, 8 moves', 'The same ground. Diagonals rule those buckets out.'),
    ],
    figures: [pathHeadline('the cheapest path on weighted ground', A_STAR, four)],
    release: { tables: [releaseTable('weighted, 4 moves', four), releaseTable('weighted, 8 moves', eight)] },
  };
}

export function turns(settings: Settings): Report {
  const results = Array.from(benchMaps(settings), (map) => {
    const rival = { side: () => searchSide(new TurningAStar(map, 1, TURN_COST), RIVAL_SECONDS), cells: true };
    const course = courseOf(map.trips.slice(0, PRICED_TRIPS));
    return { name: map.name, ...racePaths(settings, { map, agent: { turnCost: TURN_COST } }, course, rival) };
  });
  const note = `Uniform ground, 4 moves, and a turn cost of ${TURN_COST}. The rival is our A* in JS, with two states a cell.`;
  return {
    tables: [pathTable(settings, results, 'A price for turning', note, 'JS')],
    figures: [pathHeadline('the cheapest path with a price for turning', A_STAR, results)],
    release: { tables: [releaseTable(`turn cost ${TURN_COST}`, results)] },
  };
}
