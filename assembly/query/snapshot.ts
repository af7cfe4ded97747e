// Copies the hierarchy's state out for the debug views.
import { Point } from '../base/geometry';
import { Span } from '../base/memory';
import { Hierarchy } from '../hierarchy/hierarchy';
import { unpackRoute } from '../hierarchy/unpack';
import { collectAll } from './goals';
import { routeToGoals } from './portal-path';
import { Query } from './query';

export function isMerged(hierarchy: Hierarchy, id: i32): bool {
  return hierarchy.regions[id].merged;
}

export function countPortals(hierarchy: Hierarchy, point: Point): i32 {
  const leaf = hierarchy.leafOf(point);
  return <i32>leaf.separators + leaf.boundaryCount;
}

/**
 * For each portal of the sector at `point`: its inner and outer `Point`, its kind, and the cost from coming in through
 * it to standing before each portal.
 */
export function copySector(hierarchy: Hierarchy, point: Point, out: Span<f64>): void {
  const leaf = hierarchy.leafOf(point);
  let at = 0;
  for (let i = 0; i < leaf.size; i = leaf.slotAfter(i)) {
    out[at++] = leaf.portals[i].inner;
    out[at++] = leaf.portals[i].outer;
    out[at++] = leaf.portals[i].kind;
    for (let j = 0; j < leaf.size; j = leaf.slotAfter(j)) out[at++] = leaf.entry(i, j)[0];
  }
}

/** Finds the route of a query that has been begun and given one target, sector by sector, and returns its cost. */
export function listRoute(query: Query, hierarchy: Hierarchy): f64 {
  query.route.pieces.length = 0;
  const cost = collectAll(query, hierarchy) ? routeToGoals(query, false) : Infinity;
  if (cost < Infinity) unpackRoute(query.route, false);
  return cost;
}

/** After `listRoute`: the pieces' ends in order, two to a piece, and then -1. */
export function pieceEnd(query: Query, index: i32): Point {
  const pieces = query.route.pieces;
  if (index >> 1 >= pieces.length) return -1;
  return index & 1 ? pieces[index >> 1].to : pieces[index >> 1].from;
}
