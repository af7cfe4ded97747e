// `exact: false`, which is HPA*: the cheapest route through the portals, its pieces stitched together, and the result
// pulled taut. The route knows nothing of turns or of the query's overlay.
import { NO_DIRECTION, Stage } from '../base/terms';
import { findRoute } from '../hierarchy/lift';
import { stitch } from '../hierarchy/stitch';
import { unpackRoute } from '../hierarchy/unpack';
import { Move, Moves, NO_MOVE } from '../map/moves';
import { isSpared, writeLegs } from '../path/legs';
import { beginTightening, pullTaut } from '../path/tighten';
import { Query } from './query';

/** Portals add a few cells at each end. That is too much for a route of up to this many steps. */
const SHORT_TRIP: f64 = 24;

function routeAfter(query: Query, move: Move, anyWillDo: bool): f64 {
  const first = Moves.target(query.clearance, query.start, move);
  return query.terrain.cost(query.start, move) + findRoute(query.route, query.hierarchy, first, query.goals, anyWillDo);
}

/** Finds the cheapest route to the goals on the bare map, and returns its cost. The draft then ends where it begins. */
export function routeToGoals(query: Query, anyWillDo: bool): f64 {
  const start = query.start;
  const terrain = query.terrain;
  query.draft.begin(start, query.heading);
  if (query.clearance.isOpen(start)) return findRoute(query.route, query.hierarchy, start, query.goals, anyWillDo);

  // Portals join only open positions, so a blocked start must make a move first.
  let least: f64 = Infinity;
  let best = NO_MOVE;
  for (let move = terrain.nextMove(start, NO_MOVE); move != NO_MOVE; move = terrain.nextMove(start, move)) {
    const cost = routeAfter(query, move, anyWillDo);
    if (cost >= least) continue;
    least = cost;
    best = move;
  }
  if (best == NO_MOVE) return Infinity;
  query.draft.move(min(best, NO_DIRECTION), Moves.target(query.clearance, start, best));
  return routeAfter(query, best, anyWillDo);
}

export function isShort(query: Query, routeCost: f64): bool {
  return routeCost <= SHORT_TRIP * query.clearance.usual;
}

/** Turns the route that was just found into a path, in the legs. False if the overlay or `maxCost` spoils it. */
export function stitchRoute(query: Query): bool {
  unpackRoute(query.route, true);
  stitch(query.route, query.draft);
  beginTightening(query.tightener, query.draft, query.route.solver.terrain);
  pullTaut(query.tightener, i32.MAX_VALUE);
  if (!query.terrain.isBare && !isSpared(query.draft, query.terrain)) return false;
  if (writeLegs(query.legs, query.draft, query.terrain, query.countsTurns) > query.bound) return false;
  query.stages |= Stage.Stitching;
  return true;
}
