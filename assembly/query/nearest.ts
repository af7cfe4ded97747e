// The `nearest` option: where to go when no goal can be reached. The nearest positions that are not known to be cut off
// become the goals. If they are refused too, their pocket is ruled out, and the next nearest are tried. The hierarchy,
// or the probe once it has run dry, knows at once which can be reached. However they are found, the goals are then all
// the open positions that are as near, so the path is the same.
import { Point, Points, TOLERANCE } from '../base/geometry';
import { exists } from '../base/memory';
import { NO_DIRECTION, SECTOR_SIDE, SECTOR_WORK } from '../base/terms';
import { offerByRoutes } from '../hierarchy/nearest';
import { Boards, FULL_BOARD } from '../map/sector';
import { reachedIn } from '../search/expand';
import { coverSector } from '../search/mend';
import { EVERYWHERE } from './goals';
import { Phase, Query } from './query';

/** The goals have been refused. The start is the first position on offer. */
export function beginRanking(query: Query): void {
  if (!query.partial) {
    query.nearest.excluded.clear(query.clearance);
    query.nearest.nowhere.clear(query.clearance);
  }
  if (query.phase != Phase.Exclude) query.means = Phase.Plan;
  query.partial = true;
  query.collected = EVERYWHERE;
  query.nearest.beginAt(query.start);
}

/** Goes on ruling out all that leads to goals which turned out to be walled in. Returns whether it is done. */
export function excludePocket(query: Query): bool {
  const pages = query.search.pages;
  while (query.item < pages.length) {
    const page = query.item++;
    // Within a bound, what leads to the goals may yet be reached.
    if (query.bound == Infinity) query.nearest.excluded.addBoard(pages[page].origin, reachedIn(query.search, page));
    if (exists(query.cover)) coverSector(query.search, pages[page].origin, query.cover);
    if (!query.spend(SECTOR_WORK >> 1)) return false;
  }
  query.means = Phase.Plan;
  return true;
}

function mayBeReached(query: Query, point: Point): bool {
  if (!query.flooded) return true;
  // Halfway into the tolerance, to leave room for the rounding of narrow values on both sides.
  const value = query.probe.valueAt(point, NO_DIRECTION);
  return value < Infinity && value <= query.bound * (1 - TOLERANCE / 2) * query.probe.scale;
}

function offerSector(query: Query, origin: Point, target: Point): void {
  const nearest = query.nearest;
  query.work++;
  if (nearest.gapBetween(origin, Boards.lastCorner(origin, FULL_BOARD), target) > nearest.gap) return;
  for (let rest = nearest.candidatesIn(origin); rest != 0; rest &= rest - 1) {
    const point = Boards.pointOf(origin, <i32>ctz(rest));
    if (nearest.compare(point, target) < 0 && mayBeReached(query, point)) nearest.offer(point, target);
    query.work += 0.25;
  }
}

/** Offers one ring of the sectors around a target. Returns whether the next could hold a position as near. */
function offerRing(query: Query, target: Point, part: i32): bool {
  const clearance = query.clearance;
  const ring = part * SECTOR_SIDE;
  for (let dy = -ring; dy <= ring; dy += SECTOR_SIDE) {
    for (let dx = -ring; dx <= ring; dx += abs(dy) == ring ? SECTOR_SIDE : 2 * ring) {
      const x = (Points.x(target) & -SECTOR_SIDE) + dx;
      const y = (Points.y(target) & -SECTOR_SIDE) + dy;
      if (<u32>x < <u32>clearance.width && <u32>y < <u32>clearance.height) offerSector(query, Points.at(x, y), target);
    }
  }
  if (exists(query.cover)) query.cover.add(target, target, ring + SECTOR_SIDE);
  return ring <= query.nearest.radius && ring < max(clearance.width, clearance.height);
}

/** Offers one page of a probe that has run dry, the farthest from the start first. Returns whether another is left. */
function offerPage(query: Query, target: Point, part: i32): bool {
  const pages = query.probe.pages;
  // An edge on the way to the target may break a tie.
  if (exists(query.cover) && part == 0) query.cover.add(target, target, query.nearest.radius);
  if (part < pages.length) offerSector(query, pages[pages.length - 1 - part].origin, target);
  return part + 1 < pages.length;
}

/** Goes on finding out how near one can get. Returns whether it is done. */
export function rankPositions(query: Query): bool {
  if (query.refuted && !query.flooded && exists(query.hierarchy)) {
    offerByRoutes(query.route, query.hierarchy, query.nearest, query.start);
    return true;
  }
  while (query.item < query.destination.count) {
    const target = query.destination.targets[query.item];
    const more = query.flooded ? offerPage(query, target, query.part) : offerRing(query, target, query.part);
    query.part = more ? query.part + 1 : 0;
    query.item += i32(!more);
    if (!query.spend(1)) return false;
  }
  return true;
}

/** Goes on making goals of all open positions that are as near as the nearest. Returns whether it is done. */
export function gatherTies(query: Query): bool {
  const nearest = query.nearest;
  for (; query.item <= nearest.radius; query.item++, query.part = 0) {
    const along = nearest.alongFor(query.item);
    while (along >= 0 && query.part < query.destination.count) {
      nearest.addTies(query.destination.targets[query.part++], along, query.item);
      if (!query.spend(query.clearance.agentWidth * query.clearance.agentHeight)) return false;
    }
  }
  return true;
}
