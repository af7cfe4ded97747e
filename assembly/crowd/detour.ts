// Short searches that change a unit's route on account of others: round them, or to a place beside them.
//
// A detour counts the routes that come against it, so that streams which meet part into lanes and take different doors
// (after Chen, Harabor, Li and Stuckey, "Traffic Flow Optimisation for Lifelong Multi-Agent Path Finding").
import { Compass, Point, Points } from '../base/geometry';
import { exists } from '../base/memory';
import { NO_DIRECTION, NO_POINT, State } from '../base/terms';
import { linkBetween, Move, Moves, NO_MOVE, nextMove } from '../map/moves';
import { gainByPassing, standsFirm } from './barrier';
import { blockerAt, squaredDistance } from './footprint';
import { MOST_REROUTES, PATIENCE } from './progress';
import { Crowd } from './records';
import { expand, findNode, NO_NODE, nextNode, offer, reserveScout, START, sendScout } from './scout';
import { Unit } from './unit';
import { cutRoute, extendRoute, reserveRoute, roughCost, stepBetween, trafficOf, wayAfter } from './way';

/** Positions that are searched for each step of the way that a detour replaces, and in all for a place to gather. */
const WORK_PER_STEP: i32 = 48;
const GATHERING_WORK: i32 = 256;
/** In congestions: the toll for a unit that is on its way, for each route that comes the other way, and for any route. */
const UNIT_TOLL: f32 = 1.0 / 3;
const ONCOMING_TOLL: f32 = 0.2;
const ROUTE_TOLL: f32 = 0.03;
/** A detour overestimates what is left by this factor, which makes its search far shorter. */
const HASTE: f32 = 1.5;

/** Makes the route the way that the scout took to `node`, and then the last `kept` positions of the old one. */
function followScout(crowd: Crowd, unit: Unit, node: i32, kept: i32): void {
  const nodes = crowd.scout.nodes;
  let length = kept;
  for (let at = node; at != START; at = nodes[at].parent) length++;
  reserveRoute(unit, length);
  cutRoute(crowd, unit, kept);
  for (; node != START; node = nodes[node].parent) extendRoute(crowd, unit, nodes[node].point);
}

/** The sum of four counts of 16 bits. */
function sumOf(counts: u64): f32 {
  return <f32>(<i32>((counts * 0x0001000100010001) >> 48));
}

/** What others add to the price of a move. Infinity if one of them will not make way. */
function tollOf(crowd: Crowd, unit: Unit, from: Point, move: Move, to: Point): f32 {
  const other = blockerAt(crowd, unit, to);
  const traffic = unit.kind.layer.traffic;
  let toll: f32 = 0;
  if (exists(traffic) && move < NO_DIRECTION) {
    const oncoming = traffic[crowd.indexOf(from)] & (trafficOf(Compass.opposite(move)) * 0xffff);
    toll = ONCOMING_TOLL * sumOf(oncoming) + ROUTE_TOLL * sumOf(traffic[crowd.indexOf(to)]);
  }
  if (!exists(other)) return toll * <f32>crowd.congestion;
  if (standsFirm(crowd, other, unit.team)) return Infinity;
  if (other.state == State.Moving) toll += UNIT_TOLL;
  return toll * <f32>crowd.congestion + gainByPassing(crowd, unit, other) * unit.kind.clearance.cheapest;
}

/** A move's price, with the turn from the step that came from `before`. */
function priceAfter(unit: Unit, before: Point, from: Point, move: Move): f32 {
  const clearance = unit.kind.clearance;
  const cost = roughCost(clearance, from, move);
  if (clearance.turnCost == 0) return <f32>cost;
  const last = before == from ? NO_MOVE : stepBetween(clearance, before, from);
  const heading =
    before == from ? unit.heading : last == NO_MOVE ? NO_DIRECTION : Moves.heading(clearance, before, last);
  return <f32>(cost + Moves.turn(clearance, heading, Moves.heading(clearance, from, move)));
}

/**
 * Replaces the next `steps` of the unit's way by a cheaper one among the others. It returns false, and changes
 * nothing, if it finds none near.
 */
export function makeDetour(crowd: Crowd, unit: Unit, steps: i32): bool {
  const scout = crowd.scout;
  const clearance = unit.kind.clearance;
  let goal = unit.at;
  let taken = 0;
  let price: f32 = 0;
  let tolls: f32 = 0;
  for (
    let before = goal, next = wayAfter(unit, goal, 0);
    next != NO_POINT && taken < steps;
    next = wayAfter(unit, goal, ++taken)
  ) {
    const step = stepBetween(clearance, goal, next);
    const move = step == NO_MOVE ? linkBetween(clearance, goal, next) : step;
    if (move == NO_MOVE) break;
    price += priceAfter(unit, before, goal, move);
    // Its own route is part of the traffic.
    tolls += tollOf(crowd, unit, goal, move, next) - ROUTE_TOLL * <f32>crowd.congestion * (move & 1 ? 2 : 1);
    before = goal;
    goal = next;
  }
  crowd.work += taken;
  if (tolls <= clearance.cheapest) return false;
  reserveScout(scout, clearance, WORK_PER_STEP * steps);
  sendScout(scout, clearance, unit.at);
  let node = nextNode(scout);
  for (; node != NO_NODE && scout.nodes[node].point != goal && !scout.overflowed; node = nextNode(scout)) {
    const from = scout.nodes[node].point;
    const before = scout.nodes[max(scout.nodes[node].parent, START)].point;
    for (let move = nextMove(clearance, from, NO_MOVE); move != NO_MOVE; move = nextMove(clearance, from, move)) {
      const to = Moves.target(clearance, from, move);
      const known = findNode(scout, to);
      if ((known != NO_NODE && scout.nodes[known].isClosed) || !unit.aim.allows(from, move)) continue;
      const toll: f32 = to == goal && taken > 1 ? 0 : tollOf(crowd, unit, from, move, to);
      const cost = scout.nodes[node].cost + priceAfter(unit, before, from, move) + toll;
      const estimate = <f32>clearance.distanceBetween(to, goal) * clearance.cheapest * HASTE;
      if (cost < price + tolls) offer(scout, to, cost, node, estimate);
    }
  }
  crowd.work += scout.nodes.length;
  if (node <= START || scout.nodes[node].point != goal) return false;
  followScout(crowd, unit, node, max(unit.routeLength - taken, 0));
  return true;
}

/** Whether the unit at `point` would touch one that rests nearer `end`, if only at a corner. */
function hasNeighbour(crowd: Crowd, unit: Unit, point: Point, end: Point): bool {
  const kind = unit.kind;
  const distance =
    point == unit.at ? Infinity : squaredDistance(kind.clearance, point + ((kind.extent >> 1) & 0x7fff7fff), end);
  for (let y = -1, row = crowd.indexOf(point) - crowd.stride; y <= kind.height; y++, row += crowd.stride) {
    for (let x = -1; x <= kind.width; x++) {
      const other = kind.owners[row + x];
      if (!exists(other) || other == unit || other.state == State.Moving) continue;
      if (squaredDistance(kind.clearance, Points.nearestIn(other.at, other.lastCell, end), end) <= distance)
        return true;
    }
  }
  return false;
}

/**
 * Routes the unit, over free ground, to the position beside those at rest that is nearest `end` in a straight line.
 * The route is empty if it is there. Returns false, and changes nothing, if there is none near. The more often it has tried, the less far it walks for a gain.
 */
export function gather(crowd: Crowd, unit: Unit, end: Point): bool {
  const scout = crowd.scout;
  const clearance = unit.kind.clearance;
  const isSettled = unit.isGathering && unit.state == State.Settled;
  reserveScout(scout, clearance, isSettled ? GATHERING_WORK >> 3 : GATHERING_WORK);
  sendScout(scout, clearance, unit.at);
  const tries: f64 = isSettled ? MOST_REROUTES : MOST_REROUTES + 1 - unit.reroutes;
  const reluctance = min(tries / PATIENCE, 0.5) / clearance.cheapest;
  let best = START;
  let least: f64 = Infinity;
  for (let node = nextNode(scout); node != NO_NODE; node = nextNode(scout)) {
    const point = scout.nodes[node].point;
    if (exists(blockerAt(crowd, unit, point))) continue;
    const distance = sqrt(squaredDistance(clearance, point, end)) + reluctance * scout.nodes[node].cost;
    if (distance < least && hasNeighbour(crowd, unit, point, end)) {
      best = node;
      least = distance;
    }
    expand(scout, node, unit.aim);
  }
  crowd.work += scout.nodes.length;
  if (least < Infinity) followScout(crowd, unit, best, 0);
  return least < Infinity;
}
