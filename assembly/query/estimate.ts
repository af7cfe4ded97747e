// The questions that a route answers without a path. Each takes a query that has been begun and given one target.
import { Point, Points } from '../base/geometry';
import { Outcome } from '../base/terms';
import { Hierarchy } from '../hierarchy/hierarchy';
import { shareSummit } from '../hierarchy/summit';
import { unpackRoute } from '../hierarchy/unpack';
import { writeLegs } from '../path/legs';
import { findPath, tryBeeline } from './find-path';
import { collectAll } from './goals';
import { routeToGoals } from './portal-path';
import { Query } from './query';

/** Going by portals adds a few cells at each end. Within this many cells that is too much, and the path is built. */
const NEAR: i32 = 20;

/** A route through the portals' centres is typically 2% to 10% longer than the path. The estimate takes off the least. */
const PATH_PER_ROUTE: f64 = 0.98;

export function estimateCost(query: Query, hierarchy: Hierarchy): f64 {
  const clearance = query.clearance;
  const goal = query.destination.targets[0];
  const near = Points.chebyshev(query.start, goal) <= NEAR;
  if (!near && !query.countsTurns) {
    if (!collectAll(query, hierarchy)) return Infinity;
    if (tryBeeline(query, goal)) return writeLegs(query.legs, query.draft, query.terrain, false);
    const cost = routeToGoals(query, false) * PATH_PER_ROUTE;
    // A link can make a far goal a near one.
    if (cost > <f64>clearance.cheapest * NEAR) return max(cost, query.fromStart.at(goal));
  }
  // A route counts no turns, so dear ones make its path meaningless.
  query.exact = near || clearance.turnCost > clearance.cheapest;
  return findPath(query, hierarchy) == Outcome.NoPath ? Infinity : query.legs.last().cost;
}

export function isReachable(query: Query, hierarchy: Hierarchy): bool {
  const goal = query.destination.targets[0];
  const bare = query.terrain.isBare;
  if (query.start == goal || (bare && shareSummit(query.route, hierarchy, query.start, goal))) return true;
  if (bare) return collectAll(query, hierarchy) && routeToGoals(query, true) < Infinity;
  query.countsTurns = false;
  query.exact = false;
  return findPath(query, hierarchy) != Outcome.NoPath;
}

/** For the debug views: finds the route sector by sector, and returns its cost. */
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
