// The `nearest` option: where to go when no goal can be reached. The nearest positions that are not known to be cut off
// become the goals. If they are refused too, their pocket is ruled out, and the next nearest are tried. The hierarchy,
// or the probe once it has run dry, knows at once which can be reached. However they are found, the goals are then all
// the open positions that are as near, so the path is the same.
import { Point, Points, TOLERANCE } from '../base/geometry';
import { exists } from '../base/memory';
import { NO_DIRECTION, SECTOR_SIDE, SECTOR_WORK } from '../base/terms';
import { findRoute } from '../hierarchy/lift';
import { collectNearest } from '../hierarchy/nearest';
import { Moves, NO_MOVE } from '../map/moves';
import { Boards, FULL_BOARD } from '../map/sector';
import { reachedIn } from '../search/expand';
import { coverPage } from '../search/mend';
import { NO_PAGE } from '../search/search';
import { EVERYWHERE } from './goals';
import { Phase, Query } from './query';

/** The first of the targets that are nearest a position. */
export function nearestTarget(query: Query, position: Point): i32 {
  query.nearest.begin();
  let best = 0;
  for (let i = 0; i < query.targetCount; i++) {
    if (query.nearest.compare(position, query.targets[i]) < 0) best = i;
    query.nearest.offer(position, query.targets[i]);
  }
  return best;
}

/** The goals have been refused. The start is the first position on offer. */
export function beginRanking(query: Query): void {
  if (!query.partial) {
    query.nearest.minRange = query.minRange;
    query.nearest.excluded.clear(query.clearance);
    query.nearest.nowhere.clear(query.clearance);
  }
  if (query.phase != Phase.Exclude) query.means = Phase.Plan;
  query.partial = true;
  query.collected = EVERYWHERE;
  nearestTarget(query, query.start);
}

/** Goes on ruling out all that leads to goals which turned out to be walled in. Returns whether it is done. */
export function excludePocket(query: Query): bool {
  const pages = query.search.pages;
  while (query.item < pages.length) {
    const page = query.item++;
    // Within a bound, what leads to the goals may yet be reached.
    if (query.bound == Infinity) query.nearest.excluded.addBoard(pages[page].origin, reachedIn(query.search, page));
    if (exists(query.cover)) coverPage(query.search, page, query.cover);
    if (!query.spend(SECTOR_WORK >> 1)) return false;
  }
  query.means = Phase.Plan;
  return true;
}

function offerFrom(query: Query, point: Point): void {
  findRoute(query.route, query.hierarchy, point, query.nearest.nowhere, false);
  for (let i = 0; i < query.targetCount; i++) collectNearest(query.route, query.nearest, query.targets[i]);
}

/** Asks the hierarchy, which does not know what is too dear or cut off by avoided cells. */
function offerByRoutes(query: Query): void {
  const start = query.start;
  if (query.terrain.isOpen(start)) offerFrom(query, start);
  else {
    for (let move = query.terrain.nextMove(start, NO_MOVE); move != NO_MOVE; move = query.terrain.nextMove(start, move))
      offerFrom(query, Moves.target(query.clearance, start, move));
  }
}

function mayBeReached(query: Query, point: Point): bool {
  if (!query.flooded) return !query.nearest.excluded.has(point);
  // Halfway into the tolerance, to leave room for the rounding of narrow values on both sides.
  const value = query.probe.valueAt(point, NO_DIRECTION);
  return value < Infinity && value <= query.bound * (1 - TOLERANCE / 2) * query.probe.scale;
}

function visitSector(query: Query, origin: Point, target: Point): void {
  const nearest = query.nearest;
  const ranking = query.phase == Phase.Rank;
  query.work++;
  if (nearest.gapBetween(origin, Boards.lastCorner(origin, FULL_BOARD), target) > nearest.gap) return;
  if (ranking && query.flooded && query.probe.pageAt(origin) == NO_PAGE) return;
  for (let rest = ranking ? nearest.candidatesIn(origin) : query.terrain.boardAt(origin); rest != 0; rest &= rest - 1) {
    const point = Boards.pointOf(origin, <i32>ctz(rest));
    const order = nearest.compare(point, target);
    if (ranking && order < 0 && mayBeReached(query, point)) nearest.offer(point, target);
    if (!ranking && order == 0) query.goals.add(point);
    query.work += 0.25;
  }
}

/**
 * Goes on through the rings of sectors around each target. `Rank` finds out how near one can get, and `Gather` makes
 * goals of all positions that are so near. Returns whether it is done.
 */
export function visitRings(query: Query): bool {
  const clearance = query.clearance;
  const overhang = max(clearance.agentWidth, clearance.agentHeight) + SECTOR_SIDE;
  while (query.item < query.targetCount) {
    const target = query.targets[query.item];
    const ring = query.part++ * SECTOR_SIDE;
    for (let dy = -ring; dy <= ring; dy += SECTOR_SIDE) {
      for (let dx = -ring; dx <= ring; dx += abs(dy) == ring ? SECTOR_SIDE : 2 * ring) {
        const x = (Points.x(target) & -SECTOR_SIDE) + dx;
        const y = (Points.y(target) & -SECTOR_SIDE) + dy;
        if (<u32>x < <u32>clearance.width && <u32>y < <u32>clearance.height)
          visitSector(query, Points.at(x, y), target);
      }
    }
    const passed = max(ring + SECTOR_SIDE - overhang, 0);
    if (passed * passed > query.nearest.gap || ring >= max(clearance.width, clearance.height)) {
      if (exists(query.cover)) query.cover.add(target, target, ring + SECTOR_SIDE);
      query.item++;
      query.part = 0;
    }
    if (!query.spend(1)) return false;
  }
  return true;
}

/** Goes on finding out how near one can get. Returns whether it is done. */
export function rankPositions(query: Query): bool {
  if (!query.refuted || query.flooded || !exists(query.hierarchy)) return visitRings(query);
  offerByRoutes(query);
  return true;
}
