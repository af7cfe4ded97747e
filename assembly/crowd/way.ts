// A unit's way: the route that it keeps, if any, and then the slope of its flow or followed field. That field may have
// been made for another agent, so the moves are always the unit's.
import { Compass, Direction, Point, Points } from '../base/geometry';
import { create, exists, List, Span } from '../base/memory';
import { NO_DIRECTION, NO_POINT, NO_RANGE } from '../base/terms';
import { Clearance } from '../map/clearance';
import { linkBetween, Move, Moves, NO_MOVE, nextMove } from '../map/moves';
import { rayStep } from '../path/line';
import { Crowd } from './records';
import { Aim, Layer, Unit, Waypoint } from './unit';

/** In the cheapest steps: what makes the move that `ties` prefers the better. It is more than a wave rounds a step by. */
const FAVOUR: f64 = 1.0 / 256;

/** The legal step from one position to another, or `NO_MOVE`. */
export function stepBetween(clearance: Clearance, from: Point, to: Point): Move {
  if (((to - from + Points.at(1, 1)) & ~Points.at(3, 3)) != 0) return NO_MOVE;
  const direction = Compass.toward(from, to);
  const legal = (<i32>clearance.exits[clearance.indexOf(from)] >> direction) & 1;
  return legal && from + Compass.delta(direction) == to ? direction : NO_MOVE;
}

/** `Moves.cost`, near enough to compare ways by, and sooner on plain ground. */
export function roughCost(clearance: Clearance, from: Point, move: Move): f64 {
  const isPlain = clearance.plain && move < NO_DIRECTION;
  return isPlain ? Moves.length(clearance, move) * clearance.cheapest : Moves.cost(clearance, from, move);
}

/** With the turn. */
export function priceOf(unit: Unit, move: Move): f64 {
  const clearance = unit.kind.clearance;
  if (clearance.turnCost == 0) return Moves.cost(clearance, unit.at, move);
  const turn = Moves.turn(clearance, unit.heading, Moves.heading(clearance, unit.at, move));
  return turn + Moves.cost(clearance, unit.at, move);
}

/** The cheapest legal move to `point`, or `NO_MOVE`. A link may join neighbours. */
export function moveOnto(unit: Unit, point: Point): Move {
  const clearance = unit.kind.clearance;
  const step = stepBetween(clearance, unit.at, point);
  if (!clearance.sectorOf(unit.at).linked || !clearance.isOpen(point)) return step;
  const link = linkBetween(clearance, unit.at, point);
  return step == NO_MOVE || (link != NO_MOVE && priceOf(unit, link) < priceOf(unit, step)) ? link : step;
}

/** What a step adds to `Layer.traffic`: 1 in the 16 bits of each side that it goes toward, clockwise from the right. */
export function trafficOf(direction: Direction): u64 {
  return ((<u64>1) << (16 * (direction >> 1))) | ((<u64>1) << (16 * (((direction + 1) >> 1) & 3)));
}

/** Adds the step onto `route[index]` to the traffic, or with a `sign` of -1 takes it off. */
function countStep(crowd: Crowd, unit: Unit, index: i32, sign: i64): void {
  const point = unit.route[index].point;
  const step = trafficOf(Compass.toward(unit.route[index + 1].point, point) & 7);
  unit.kind.layer.traffic[crowd.indexOf(point)] += sign * step;
}

/** From now on the layer counts the steps of its routes, but for the first of each. */
export function countTraffic(crowd: Crowd, layer: Layer): void {
  if (exists(layer.traffic)) return;
  layer.traffic = Span.zeroed<u64>(crowd.planeLength);
  for (let i = 0; i < crowd.units.length; i++) {
    const unit = crowd.units[i].unit;
    for (let step = unit.kind.layer == layer ? unit.routeLength - 2 : -1; step >= 0; step--)
      countStep(crowd, unit, step, 1);
  }
}

/** Makes room for a route of `length` positions. Call it before changing anything, since memory may run out. */
export function reserveRoute(unit: Unit, length: i32): void {
  if (!exists(unit.route)) unit.route = create<List<Waypoint>>();
  unit.route.reserve(length);
}

/** Puts a position before the others of the route. */
export function extendRoute(crowd: Crowd, unit: Unit, point: Point): void {
  const route = unit.route;
  route.push().point = point;
  if (route.length > 1 && exists(unit.kind.layer.traffic)) countStep(crowd, unit, route.length - 2, 1);
}

/** Leaves only the last `length` positions of the route. */
export function cutRoute(crowd: Crowd, unit: Unit, length: i32): void {
  if (unit.routeLength <= length) return;
  const first = exists(unit.kind.layer.traffic) ? unit.route.length - 2 : -1;
  for (let step = first; step >= max(length - 1, 0); step--) countStep(crowd, unit, step, -1);
  unit.route.length = length;
}

/** The moves that win ties, a bit for each direction: as `descend` has it, the ray's, or else the straight ones. */
function favouredMoves(aim: Aim, clearance: Clearance, from: Point): i32 {
  const goal = exists(aim.field) ? aim.field.goal : aim.goalCount == 1 ? aim.goals[0] : NO_POINT;
  if (clearance.keepsToLine && goal != NO_POINT && goal != from) return 1 << rayStep(clearance, from, goal);
  return clearance.diagonals && clearance.diagonalLength == 1 ? 0b01010101 : 0;
}

export class Slope {
  /** A move's price, on the field's own ground where that is dearer. Infinity where the field avoids it. */
  @inline
  static cost(aim: Aim, clearance: Clearance, from: Point, move: Move): f64 {
    if (!exists(aim.field) || move >= NO_DIRECTION || aim.field.terrain.isBare)
      return Moves.cost(clearance, from, move);
    if (!aim.field.terrain.allows(from, move)) return Infinity;
    const to = Moves.target(clearance, from, move);
    const ground = max(clearance.costAt(clearance.indexOf(to)), aim.field.terrain.groundAt(to, clearance.indexOf(to)));
    return Moves.stepCost(clearance, clearance.indexOf(from), move, ground);
  }
}

/** `moveDown` for a flow, where only the ground counts. It does not branch on the values, which cannot be predicted. */
function stepDown(values: Span<f32>, clearance: Clearance, index: i32): Move {
  const here = values[index];
  const diagonal = <f32>clearance.diagonalLength;
  let best = NO_MOVE;
  let least: f32 = Infinity;
  for (let exits = <i32>clearance.exits[index]; exits != 0; exits &= exits - 1) {
    const move = ctz(exits);
    const next = index + clearance.offsets[move];
    const total = values[next] + clearance.costAt(next) * select<f32>(diagonal, 1, move & 1);
    const isBetter = i32(values[next] < here) & i32(total < least);
    best = select(move, best, isBetter);
    least = select<f32>(total * (1 - 2 * f32.EPSILON), least, isBetter);
  }
  return best;
}

/** The best move down the aim's field from `from`, or `NO_MOVE`. Of two that are as good, the first direction wins. */
function moveDown(aim: Aim, from: Point, heading: Direction): Move {
  const clearance = aim.kind.clearance;
  const favoured = clearance.keepsToLine || clearance.diagonalLength == 1 ? favouredMoves(aim, clearance, from) : 0;
  const isPlain =
    favoured == 0 && clearance.turnCost == 0 && !exists(clearance.fences) && clearance.departures.length == 0;
  if (isPlain && exists(aim.flow)) return stepDown(aim.flow.values, clearance, clearance.indexOf(from));
  const here = aim.valueAt(clearance.indexOf(from));
  let best = NO_MOVE;
  let least: f64 = Infinity;
  for (let move = nextMove(clearance, from, NO_MOVE); move != NO_MOVE; move = nextMove(clearance, from, move)) {
    const value = aim.valueAt(clearance.indexOf(Moves.target(clearance, from, move)));
    if (value >= here) continue;
    let total = value + Slope.cost(aim, clearance, from, move);
    if (clearance.turnCost > 0) total += Moves.turn(clearance, heading, Moves.heading(clearance, from, move));
    if (move < NO_DIRECTION && (favoured >> move) & 1) total -= FAVOUR * clearance.cheapest;
    if (total >= least) continue;
    best = move;
    // A flow has only 32 bits.
    least = total - abs(total) * 2 * f32.EPSILON;
  }
  return best;
}

/** The move that the unit would make if nobody were in the way. `NO_MOVE` if its way has ended, or an edit has cut it. */
export function wantedMove(unit: Unit): Move {
  if (unit.routeLength > 0) return moveOnto(unit, unit.route.last().point);
  return unit.descends ? moveDown(unit.aim, unit.at, unit.heading) : NO_MOVE;
}

/** Where the unit's way goes on from `point`, which it reaches in `steps` steps; `NO_POINT` if it ends there. */
export function wayAfter(unit: Unit, point: Point, steps: i32): Point {
  const length = unit.routeLength;
  if (steps < length) return unit.route[length - 1 - steps].point;
  const move = unit.aim.hasField && !unit.isGathering ? moveDown(unit.aim, point, NO_DIRECTION) : NO_MOVE;
  return move == NO_MOVE ? NO_POINT : Moves.target(unit.kind.clearance, point, move);
}

export function endOfWay(unit: Unit): Point {
  const aim = unit.aim;
  if (unit.isGathering) return unit.gathersAt;
  if (aim.goalCount == 1 && aim.range == NO_RANGE && !aim.nearest) return aim.goals[0];
  let end = unit.routeLength > 0 ? unit.route[0].point : unit.at;
  for (let next = end; next != NO_POINT; next = wayAfter(unit, end, i32.MAX_VALUE)) end = next;
  return end;
}
