// From the cells that a query asks for to the positions at which it may end. Of many targets, only those near the start
// are looked at until the search needs more.
import { Point, Points } from '../base/geometry';
import { exists } from '../base/memory';
import { NO_RANGE, SECTOR_SIDE, SECTOR_WORK } from '../base/terms';
import { Hierarchy } from '../hierarchy/hierarchy';
import { nextNear, rangeTo, withinRange } from '../map/range';
import { canSee } from '../path/sight';
import { beginView, eyeOf, widenView } from '../path/view';
import { Phase, Query } from './query';

/** A radius that takes in any map. */
export const EVERYWHERE: i32 = 1 << 16;

/** No goal is farther than this from its target, in x or in y. */
export function reachOf(query: Query): i32 {
  return query.range == NO_RANGE ? 0 : query.range + max(query.clearance.agentWidth, query.clearance.agentHeight) - 1;
}

/** Whether the agent at `position` is at a target, or has it within range and, if asked, in sight. It need not be open. */
function satisfies(query: Query, position: Point, target: Point): bool {
  if (query.range == NO_RANGE) return position == target;
  const range = rangeTo(query.clearance, position, target);
  if (range > query.range || range < query.minRange) return false;
  return !exists(query.view.tiles) || canSee(query.view.tiles, eyeOf(query.clearance, position, target), target);
}

/** The first target that `position` satisfies, or -1. */
export function satisfiedTarget(query: Query, position: Point): i32 {
  const count = query.targetCount;
  let i = -1;
  do i = nextNear(query.targets, i + 1, count, position, reachOf(query));
  while (i < count && !satisfies(query, position, query.targets[i]));
  return i < count ? i : -1;
}

/** Adds the goals that one target has in the sector at `origin`. Sight is left out. */
function collectIn(query: Query, origin: Point, target: Point): void {
  if (query.range == NO_RANGE) {
    if (query.terrain.isOpen(target)) query.goals.add(target);
    return;
  }
  let board = query.terrain.boardAt(origin) & withinRange(query.clearance, origin, target, query.range);
  if (query.minRange > 0) board &= ~withinRange(query.clearance, origin, target, query.minRange - 1);
  query.goals.addBoard(origin, board);
}

/** Adds one part of a target's goals: a rank of its view, or a row of sectors. Returns whether another is left. */
function collectPart(query: Query, target: Point, part: i32): bool {
  const reach = reachOf(query);
  query.work += reach >> 2;
  if (exists(query.view.tiles)) {
    if (part == 0) beginView(query.view, target, query.minRange, query.range);
    return widenView(query.view);
  }
  const y = (max(Points.y(target) - reach, 0) & -SECTOR_SIDE) + part * SECTOR_SIDE;
  const right = min(Points.x(target) + reach, query.clearance.width - 1);
  for (let x = max(Points.x(target) - reach, 0) & -SECTOR_SIDE; x <= right; x += SECTOR_SIDE)
    collectIn(query, Points.at(x, y), target);
  return y + SECTOR_SIDE <= min(Points.y(target) + reach, query.clearance.height - 1);
}

/** Goes on collecting the goals of every sector that comes within `radius` of the start. Returns whether it is done. */
export function collectGoals(query: Query, radius: i32): bool {
  const margin = reachOf(query) + SECTOR_SIDE;
  while (query.collected < radius) {
    query.item = nextNear(query.targets, query.item, query.targetCount, query.start, radius + margin);
    if (query.item == query.targetCount) {
      query.collected = radius;
      break;
    }
    const target = query.targets[query.item];
    const known = query.collected >= 0 && Points.chebyshev(target, query.start) <= query.collected + margin;
    query.part = !known && collectPart(query, target, query.part) ? query.part + 1 : 0;
    query.item += i32(query.part == 0);
    if (!query.spend(SECTOR_WORK >> 2)) return false;
  }
  return true;
}

export function clearGoals(query: Query): void {
  query.goals.clear(query.clearance);
  query.collected = -1;
}

/** For a question that only needs a route: collects all goals without a pause, and returns whether there is any. */
export function collectAll(query: Query, hierarchy: Hierarchy): bool {
  query.hierarchy = hierarchy;
  query.pause = Infinity;
  query.enter(Phase.Begin);
  clearGoals(query);
  collectGoals(query, EVERYWHERE);
  return !query.goals.isEmpty;
}
