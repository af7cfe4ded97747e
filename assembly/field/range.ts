// A movement range: the sector search run forward from one position, turns counted, and then listed as a tree of moves
// that js/ can keep.
import { Compass, Direction, Point, TOLERANCE } from '../base/geometry';
import { List } from '../base/memory';
import { NO_DIRECTION } from '../base/terms';
import { Move, Moves, NO_MOVE } from '../map/moves';
import { Boards, SECTOR_CELLS } from '../map/sector';
import { Terrain } from '../map/terrain';
import { Draft } from '../path/draft';
import { addLeg, Leg } from '../path/legs';
import { ROUNDING, rayStep } from '../path/line';
import { spread } from '../search/expand';
import { beginSearch, Course, Search, WIDE } from '../search/search';
import { seedMoves } from '../search/seeds';
import { linkTarget, moveFrom, reversed, valueByLink, valueByStep, valueFrom } from '../search/trace';
import { Arrival, Waves } from './wave';

/** The start's leg. */
const ROOT: i32 = 0;

/** The cheapest move from the start to `to`, for an agent that must then come round to `facing`. */
export function firstMove(terrain: Terrain, start: Draft, to: Point, facing: Direction): Move {
  const clearance = terrain.clearance;
  const from = start.start;
  let best = NO_MOVE;
  let least: f64 = Infinity;
  for (let move = terrain.nextMove(from, NO_MOVE); move != NO_MOVE; move = terrain.nextMove(from, move)) {
    if (Moves.target(clearance, from, move) != to) continue;
    const heading = Moves.heading(clearance, from, move);
    const cost = Moves.turn(clearance, start.heading, heading) + terrain.cost(from, move);
    if (cost + Moves.turn(clearance, heading, facing) >= least) continue;
    least = cost + Moves.turn(clearance, heading, facing);
    best = move;
  }
  return best;
}

function addFirstLeg(terrain: Terrain, legs: List<Leg>, start: Draft, to: Point, facing: Direction): void {
  const move = firstMove(terrain, start, to, facing);
  const heading = Moves.heading(terrain.clearance, start.start, move);
  const cost = Moves.turn(terrain.clearance, start.heading, heading) + terrain.cost(start.start, move);
  addLeg(legs, to, heading, ROOT, 0, cost);
}

/** Numbers a position and the move back from it. Moves that differ only in a heading that costs nothing are one. */
function arrivalOf(search: Search, at: Point, heading: Direction): i32 {
  const planes = search.plan.planes;
  const way = heading == NO_DIRECTION ? planes : search.planeOf(heading);
  return (search.pageAt(at) * SECTOR_CELLS + Boards.bitOf(at)) * (planes + 1) + way;
}

/** A move that leads back toward the start as cheaply as any: along the ray, if the agent keeps to the line. */
export function moveBack(search: Search, at: Point, heading: Direction, start: Point): Move {
  const value = valueFrom(search, at, heading);
  if (search.clearance.keepsToLine && !search.plan.turning && at != start) {
    const step = rayStep(search.clearance, at, start);
    if (valueByStep(search, at, step) <= value * (1 + ROUNDING)) return step;
  }
  return moveFrom(search, at, heading, value);
}

/** Lists the legs of the cheapest way to `at`, from its end back to the first that is listed already. */
function listWay(search: Search, legs: List<Leg>, arrivals: List<Arrival>, start: Draft, at: Point): void {
  let heading: Direction = NO_DIRECTION;
  for (let child = -1; ; child = legs.length - 1) {
    const move = moveBack(search, at, heading, start.start);
    const facing = reversed(heading);
    if (move != NO_MOVE) heading = Moves.heading(search.clearance, at, move);
    const known = move == NO_MOVE ? ROOT : arrivals[arrivalOf(search, at, heading)].leg;
    if (child >= 0) legs[child].index = known == ROOT ? legs.length : known;
    if (known != ROOT) return;
    if (move == NO_MOVE) {
      addFirstLeg(search.terrain, legs, start, at, facing);
      return;
    }
    arrivals[arrivalOf(search, at, heading)].leg = legs.length;
    const linked = move >= NO_DIRECTION;
    addLeg(legs, at, reversed(heading), ROOT, 0, linked ? valueByLink(search, move) : valueByStep(search, at, move));
    at = linked ? linkTarget(search, move) : at + Compass.delta(move);
  }
}

/**
 * Lists in `legs` a cheapest way to each position that `maxCost` reaches from the start of a blank draft. Each leg is
 * one move, with the place in the list of the leg before it, or -1, for an `index`.
 */
export function listRange(waves: Waves, terrain: Terrain, start: Draft, maxCost: f64, legs: List<Leg>): void {
  const search = waves.search;
  const limit = maxCost * (1 + TOLERANCE);
  beginSearch(search, terrain, Course.Forward, true, WIDE);
  search.limit = limit * (1 + TOLERANCE);
  seedMoves(search, start.start, start.heading);
  spread(search, i32.MAX_VALUE);

  const arrivals = waves.arrivals;
  const count = search.pages.length * SECTOR_CELLS * (search.plan.planes + 1);
  arrivals.reserve(count + 1);
  arrivals.items.asBytes().as<i32>().clear(count);
  legs.length = 0;
  addLeg(legs, start.start, NO_DIRECTION, -1, 0, 0);
  for (let page = 0; page < search.pages.length; page++) {
    const origin = search.pages[page].origin;
    for (let open = terrain.boardAt(origin); open != 0; open &= open - 1) {
      const point = Boards.pointOf(origin, <i32>ctz(open));
      const value = search.valueAt(point, NO_DIRECTION);
      if (value <= limit && value < Infinity && point != start.start) listWay(search, legs, arrivals, start, point);
    }
  }
}
