// From a search's values back to moves. Nothing records where a value came from: a move that accounts for it is looked
// for afterwards. Values only ever fall, so there is one even where the search stopped before they were final.
import { Compass, Direction, Point } from '../base/geometry';
import { NO_DIRECTION } from '../base/terms';
import { firstLink, hasLink } from '../map/links';
import { Move, Moves, NO_MOVE } from '../map/moves';
import { Boards } from '../map/sector';
import { Draft } from '../path/draft';
import { NO_PAGE, Search } from './search';
import { NARROW_UNREACHED } from './values';
import { Weights } from './weights';

/** Wide sums that differ by less than this fraction are taken for the same, added up in another order. */
const ROUNDING: f64 = 1e-13;

/** The reverse of a heading. */
export function reversed(heading: Direction): Direction {
  return heading == NO_DIRECTION ? heading : Compass.opposite(heading);
}

/**
 * What a walk toward the seeds comes to from `from` if it begins with a step in `direction`, turns before that step left
 * out. Infinity if the step is illegal. After a forward search the agent takes it the other way.
 */
export function valueByStep(search: Search, from: Point, direction: Direction): f64 {
  const terrain = search.terrain;
  const clearance = search.clearance;
  const forward = search.weigher.forward;
  const to = from + Compass.delta(direction);
  const left = forward ? to : from;
  const travel = forward ? Compass.opposite(direction) : direction;
  const index = clearance.indexOf(from) + (forward ? clearance.offsets[direction] : 0);
  if (((<i32>clearance.exits[index] >> travel) & 1) == 0) return Infinity;
  if (forward && (clearance.open[index] == 0 || terrain.isClosed(to))) return Infinity;
  if (terrain.hasWalls && !terrain.allows(left, travel)) return Infinity;
  const value = search.valueAt(to, Compass.opposite(Moves.heading(clearance, from, direction)));
  const ground = terrain.groundAt(forward ? from : to, index + clearance.offsets[travel]);
  if (search.wide) return value + Moves.stepCost(clearance, index, travel, ground);
  const edge = clearance.isFenced(index, travel) ? Weights.units(clearance.edgeCostAt(index, travel), search.scale) : 0;
  return value + <f64>(Weights.units(ground, search.weigher.factor(direction)) + edge);
}

/** The cheapest link on from `from` toward the seeds, as an index plus `NO_DIRECTION`, if it comes to `bound` or less. */
function linkWithin(search: Search, from: Point, bound: f64): Move {
  const links = search.weigher.forward ? search.clearance.landings : search.clearance.departures;
  const key = search.clearance.keyOf(from);
  let best = NO_MOVE;
  for (let i = firstLink(links, key); hasLink(links, i, key); i++) {
    const value = valueByLink(search, NO_DIRECTION + i);
    if (value == Infinity || value > bound) continue;
    best = NO_DIRECTION + i;
    bound = value;
  }
  return best;
}

/** Where a link of `linkWithin` leads. */
export function linkTarget(search: Search, move: Move): Point {
  return (search.weigher.forward ? search.clearance.landings : search.clearance.departures)[move - NO_DIRECTION].there;
}

export function valueByLink(search: Search, move: Move): f64 {
  const link = (search.weigher.forward ? search.clearance.landings : search.clearance.departures)[move - NO_DIRECTION];
  return search.terrain.isOpen(link.there)
    ? search.valueAt(link.there, NO_DIRECTION) + search.valueOf(link.cost)
    : Infinity;
}

function valueOfTurn(search: Search, from: Point, heading: Direction, direction: Direction): f64 {
  if (!search.plan.turning) return 0;
  return search.notch * Moves.notches(search.clearance, heading, Moves.heading(search.clearance, from, direction));
}

/** The value of a walk toward the seeds that is at `from`, facing `heading`. `from` may be blocked. */
export function valueFrom(search: Search, from: Point, heading: Direction): f64 {
  if (search.terrain.isOpen(from)) {
    const value = search.valueAt(from, reversed(heading));
    // With four headings, the planes may lack an about-turn on the spot.
    return search.plan.planes == 4 ? min(value, search.valueAt(from, heading) + 2 * search.notch) : value;
  }
  const link = linkWithin(search, from, Infinity);
  let least = link == NO_MOVE ? Infinity : valueByLink(search, link);
  for (let way = 0; way < 8; way++)
    least = min(least, valueByStep(search, from, way) + valueOfTurn(search, from, heading, way));
  // What a narrow value could not hold is unreached from here too.
  return search.wide || least < NARROW_UNREACHED ? least : Infinity;
}

/**
 * A move toward the seeds that accounts for `value`, which is `valueFrom(from, heading)`; `NO_MOVE` at a seed.
 * Of equal steps it takes the straightest.
 */
export function moveFrom(search: Search, from: Point, heading: Direction, value: f64): Move {
  const clearance = search.clearance;
  const bound = value * (1 + ROUNDING);
  // Where a diagonal is no longer than a straight step it is taken last, or a level line could zigzag for nothing.
  const passes = clearance.diagonals && clearance.diagonalLength == 1 ? 2 : 1;
  for (let pass = 0; pass < passes; pass++) {
    for (let i = 0; i < 8; i++) {
      const direction = Moves.direction(clearance, from, Compass.swerved(heading, i));
      if (direction == NO_DIRECTION || (passes == 2 && (direction & 1) != pass)) continue;
      if (valueByStep(search, from, direction) + valueOfTurn(search, from, heading, direction) <= bound)
        return direction;
    }
  }
  return clearance.sectorOf(from).linked ? linkWithin(search, from, bound) : NO_MOVE;
}

/** How many more steps in one direction `moveFrom` would take, as far as that is quick to say: on narrow, bare squares. */
function countStepsOn(search: Search, from: Point, direction: Direction): i32 {
  const clearance = search.clearance;
  const plane = search.planeOf(Compass.opposite(direction));
  const factor = search.weigher.factor(direction);
  const delta = Compass.delta(direction);
  const offset = clearance.offsets[direction];
  const exits = clearance.exits;
  const costs = clearance.costs;
  const costMask = clearance.costMask;
  let index = clearance.indexOf(from);
  let values = search.pages[search.pageAt(from)].values.as<u32>();
  let value = values[search.cellOf(from, plane)];
  let steps = 0;
  for (; (<i32>exits[index] >> direction) & 1 && !clearance.isFenced(index, direction); steps++) {
    const to = from + delta;
    if (Boards.origin(to ^ from) != 0) {
      const page = search.pageAt(to);
      if (page == NO_PAGE || !search.pages[page].filled) break;
      values = search.pages[page].values.as<u32>();
    }
    index += offset;
    const next = values[search.cellOf(to, plane)];
    if (next + Weights.units(costs[index & costMask], factor) > value) break;
    value = next;
    from = to;
  }
  return steps;
}

/**
 * After a backward search: extends `draft` from its end, which has been reached, by up to `runs` runs toward a goal.
 * Returns the value that is left: 0 at a goal, and Infinity if an edit since the search has cut the way.
 */
export function traceSearch(search: Search, draft: Draft, runs: i32): f64 {
  const clearance = search.clearance;
  const hurrying = !search.wide && !clearance.hexagonal && search.terrain.isBare;
  let at = draft.end;
  let heading = draft.endHeading(clearance);
  let value = valueFrom(search, at, heading);
  for (; value > 0 && runs > 0; runs--) {
    const move = value < Infinity ? moveFrom(search, at, heading, value) : NO_MOVE;
    if (move == NO_MOVE) return Infinity;
    heading = Moves.heading(clearance, at, move);
    at = Moves.target(clearance, at, move);
    draft.move(min(move, NO_DIRECTION), at);
    if (hurrying && move < NO_DIRECTION && (clearance.diagonalLength > 1 || (move & 1) == 0)) {
      draft.step(move, countStepsOn(search, at, move));
      at = draft.end;
    }
    value = search.valueAt(at, reversed(heading));
  }
  return value;
}
