// `findClosest`: the sector search, run forward with no estimate. It settles sectors, but js/ must ask about positions in
// order of cost. So it goes in bands: spread a little, list what has become final, sort that. Each band adds a share of the
// work so far, so that little is spread in vain, and few bands are needed.
import { Compass, Point, TOLERANCE } from '../base/geometry';
import { LANES } from '../base/lanes';
import { create, exists, free, List, Span } from '../base/memory';
import { NO_DIRECTION } from '../base/terms';
import { firstMove, moveBack } from '../field/range';
import { Moves, NO_MOVE } from '../map/moves';
import { Board, Boards, SECTOR_CELLS } from '../map/sector';
import { Run } from '../path/draft';
import { writeLegs } from '../path/legs';
import { straighten } from '../path/line';
import { createQuery, destroyQuery, Query } from '../query/query';
import { spread } from '../search/expand';
import { mayHaveOverflowed } from '../search/precision';
import { beginSearch, Course, exactScale, Page, Search, WIDE } from '../search/search';
import { seed, seedMoves } from '../search/seeds';
import { linkTarget, reversed } from '../search/trace';
import { NARROW_UNREACHED } from '../search/values';
import { createSorter, destroySorter, Sorter, sortItems } from './radix';

/** A band expands this many pages, and one more for each `GROWTH` that have been expanded before. */
const LEAST_PAGES: i32 = 3;
const GROWTH: i32 = 8;
/** The bits of a narrow value that count: the rest is less than its rounding. */
const NARROW_PRECISION: i32 = 19;

@unmanaged
export class Closest {
  /** Its own, as js/ may ask other questions between two bands. Its goals are the positions that have been listed. */
  query: Query;
  band: Sorter;
  /** The search's first pages, this many, have nothing left to list. */
  pagesDone: i32;
  /** A way, from its end back to the start. */
  trail: List<Run>;
}

function spreadFromStart(closest: Closest, scale: f64): void {
  const query = closest.query;
  closest.pagesDone = 0;
  beginSearch(query.search, query.terrain, Course.Forward, query.countsTurns, scale);
  query.search.limit = query.bound * (1 + TOLERANCE);
  // One seed is quicker, and leaves no first move to be worked out for each path.
  if (query.terrain.isOpen(query.start) && !query.countsTurns) seed(query.search, query.start, NO_DIRECTION, 0);
  else seedMoves(query.search, query.start, query.heading);
}

/** The query has been begun, and has its overlay and its bound. No band will list any of the `count` positions in `asked`. */
export function beginClosest(closest: Closest, asked: Span<Point>, count: i32): void {
  const query = closest.query;
  query.goals.clear(query.clearance);
  for (let i = 0; i < count; i++) query.goals.add(asked[i]);
  spreadFromStart(closest, exactScale(query.clearance, query.countsTurns, 0));
}

/** Adds to the band those of `cells`, of one page, whose value is at most `most`, and returns them. */
function listCells(band: Sorter, search: Search, page: Page, cells: Board, most: f64): Board {
  band.reserve(SECTOR_CELLS);
  if (search.wide || search.plan.turning) {
    for (let rest = cells; rest != 0; rest &= rest - 1) {
      const point = Boards.pointOf(page.origin, <i32>ctz(rest));
      const value = search.valueAt(point, NO_DIRECTION);
      // Floats that are not negative have the order of their bits.
      if (value <= most)
        band.entries[band.length++] = Sorter.entryOf(search.wide ? reinterpret<i32>(<f32>value) : <i32>value, point);
      else cells ^= rest & -rest;
    }
    return cells;
  }
  const values = page.values.as<i32>();
  const limit = i32x4.splat(<i32>min(most, NARROW_UNREACHED - 1));
  let beyond: Board = 0;
  for (let cell = 0; cell < SECTOR_CELLS; cell += LANES)
    beyond |= (<Board>i32x4.bitmask(i32x4.gt_s(values.vector(cell), limit))) << cell;
  const origin = page.origin;
  let next = band.entries.from(band.length);
  for (let rest = cells & ~beyond; rest != 0; rest &= rest - 1, next = next.from(1))
    next[0] = Sorter.entryOf(values[<i32>ctz(rest)], Boards.pointOf(origin, <i32>ctz(rest)));
  band.length = band.entries.countTo(next);
  return cells & ~beyond;
}

/** Lists the positions that are new, and cost at most `cost`. */
function listBand(closest: Closest, cost: f64): void {
  const query = closest.query;
  const band = closest.band;
  const search = query.search;
  const most = min(cost * search.scale, f64.MAX_VALUE);
  for (let i = closest.pagesDone; i < search.pages.length; i++) {
    const page = search.pages[i];
    const cells = query.terrain.boardAt(page.origin) & ~query.goals.boardAt(page.origin);
    if (cells == 0 && i == closest.pagesDone) closest.pagesDone++;
    if (cells != 0 && page.filled) query.goals.addBoard(page.origin, listCells(band, search, page, cells, most));
  }
}

/** Lists the next positions in order of cost, for `bandOf`. Returns how many there are: 0 when none is left. */
export function nextBand(closest: Closest): i32 {
  const query = closest.query;
  const search = query.search;
  const band = closest.band;
  band.length = 0;
  while (band.length == 0) {
    const ended = spread(search, LEAST_PAGES + search.expansions / GROWTH);
    listBand(closest, ended ? query.bound : min(search.settled, query.bound));
    if (band.length > 0 || !ended) continue;
    if (!mayHaveOverflowed(search, query.bound)) return 0;
    spreadFromStart(closest, WIDE);
  }
  sortItems(band, search.wide ? 31 : NARROW_PRECISION);
  return band.length;
}

export function bandOf(closest: Closest): Span<Point> {
  return closest.band.items;
}

/** For a search that has begun again: spreads it until the cost of `end` is final. Returns whether that is within its bound. */
export function reachClosest(closest: Closest, end: Point): bool {
  const query = closest.query;
  const search = query.search;
  if (end == query.start || !query.terrain.isOpen(end)) return end == query.start;
  while (true) {
    const ended = spread(search, 1);
    const cost = search.valueAt(end, NO_DIRECTION) / search.scale;
    if (cost < Infinity && (ended || cost <= search.settled)) return cost <= query.bound;
    if (!ended) continue;
    if (!mayHaveOverflowed(search, query.bound)) return false;
    spreadFromStart(closest, WIDE);
  }
}

/** Lists the moves from `at` back to the start, each with the position that it comes to. */
function listTrail(trail: List<Run>, query: Query, at: Point): void {
  const search = query.search;
  // Where turns are free, a heading only says which step to try first.
  let heading = search.plan.turning ? NO_DIRECTION : Compass.toward(at, query.start);
  while (at != query.start || search.plan.turning) {
    const move = moveBack(search, at, heading, query.start);
    const run = trail.push();
    run.end = at;
    if (move == NO_MOVE) {
      run.direction = min(firstMove(query.terrain, query.draft, at, reversed(heading)), NO_DIRECTION);
      return;
    }
    run.direction = reversed(min(move, NO_DIRECTION));
    heading = Moves.heading(query.clearance, at, move);
    at = move >= NO_DIRECTION ? linkTarget(search, move) : at + Compass.delta(move);
  }
}

/** Leaves in the query's legs a cheapest path to the start, or to a position whose cost is final. */
export function traceClosest(closest: Closest, end: Point): void {
  const query = closest.query;
  const trail = closest.trail;
  trail.length = 0;
  query.draft.begin(query.start, query.heading);
  if (end != query.start) listTrail(trail, query, end);
  for (let i = trail.length - 1; i >= 0; i--) query.draft.move(trail[i].direction, trail[i].end);
  if (query.clearance.keepsToLine && !query.countsTurns) straighten(query.draft, query.terrain, query.stations);
  writeLegs(query.legs, query.draft, query.terrain, query.countsTurns);
}

/** The record alone. `queryOfClosest` comes next. */
export function createClosest(): Closest {
  return create<Closest>();
}

export function queryOfClosest(closest: Closest): Query {
  if (!exists(closest.query)) {
    closest.band = createSorter();
    closest.trail = create<List<Run>>();
    closest.query = createQuery();
  }
  return closest.query;
}

export function destroyClosest(closest: Closest): void {
  if (exists(closest.query)) destroyQuery(closest.query);
  destroySorter(closest.band);
  closest.trail.destroy();
  free(closest);
}
