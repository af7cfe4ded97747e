// The reachable positions nearest a goal that cannot be reached, without flooding the map. Reachability is carried
// back down the region tree, into just those regions that could hold a position nearer than the best so far.
import { Point } from '../base/geometry';
import { Lanes } from '../base/lanes';
import { Moves, NO_MOVE } from '../map/moves';
import { Board, Boards } from '../map/sector';
import { Nearest } from '../path/nearest';
import { Course } from '../search/search';
import { arrivalsOf } from './descent';
import { Hierarchy } from './hierarchy';
import { findRoute } from './lift';
import { Region } from './region';
import { Route } from './route';
import { enterSector, solveSector } from './sector-costs';

function searchLeaf(route: Route, nearest: Nearest, leaf: Region, target: Point): void {
  const candidates = nearest.candidatesIn(leaf.first);
  if (candidates == 0) return;
  const arrivals = route.costsAt(arrivalsOf(route, leaf));
  let sources: Board = route.vectorsOf(leaf).forward != 0 ? Boards.only(route.start) : 0;
  for (let slot = 0; slot < leaf.size; slot = leaf.slotAfter(slot)) {
    if (arrivals[slot] + leaf.entryCosts[slot] < Infinity) sources |= Boards.only(leaf.portals[slot].inner);
  }
  if (sources == 0) return;
  // Only what is reached matters, so on open ground any one source does.
  enterSector(route.solver, leaf.first, Course.Forward, false);
  solveSector(route.solver, sources, candidates);
  for (let rest = candidates; rest != 0; rest &= rest - 1) {
    const point = Boards.pointOf(leaf.first, <i32>ctz(rest));
    if (route.solver.costAt(point) < Infinity) nearest.offer(point, target);
  }
}

function descend(route: Route, nearest: Nearest, region: Region, target: Point): void {
  if (nearest.gapBetween(region.first, region.last, target) > nearest.gap) return;
  if (region.merged && route.vectorsOf(region).forward == 0) {
    const arrivals = route.costsAt(arrivalsOf(route, region));
    if (Lanes.minimum(arrivals, region.firstBoundary, region.stride) == Infinity) return;
  }
  if (region.isLeaf) {
    searchLeaf(route, nearest, region, target);
    return;
  }
  const right = nearest.gapBetween(region.right.first, region.right.last, target);
  const nearer = i32(right < nearest.gapBetween(region.left.first, region.left.last, target));
  descend(route, nearest, region.half(nearer), target);
  descend(route, nearest, region.half(1 - nearer), target);
}

function offerFrom(route: Route, hierarchy: Hierarchy, nearest: Nearest, point: Point): void {
  const destination = nearest.destination;
  findRoute(route, hierarchy, point, nearest.nowhere, false);
  for (let i = 0; i < destination.count; i++) descend(route, nearest, hierarchy.regions[0], destination.targets[i]);
}

/** Offers to `nearest` the positions that `start` reaches on the bare map, whatever they cost. It may be blocked. */
export function offerByRoutes(route: Route, hierarchy: Hierarchy, nearest: Nearest, start: Point): void {
  const terrain = nearest.terrain;
  if (terrain.isOpen(start)) offerFrom(route, hierarchy, nearest, start);
  else {
    for (let move = terrain.nextMove(start, NO_MOVE); move != NO_MOVE; move = terrain.nextMove(start, move))
      offerFrom(route, hierarchy, nearest, Moves.target(terrain.clearance, start, move));
  }
}
