// The steps that a unit might take, from the best to the worst. A field says what each is worth. A route does not, so
// a step off it is priced by the way back onto it: the route's next steps are taken beside it, until the two meet.
//
//   ·──·──·──╮          The step down is as good as the step to the right,
//   ╰──·──·──·──·       since the route would have taken it later.
import { Compass, Point } from '../base/geometry';
import { exists, none } from '../base/memory';
import { NO_DIRECTION, NO_POINT, Order, State } from '../base/terms';
import { Move, Moves, NO_MOVE, nextMove } from '../map/moves';
import { checkArrival, isFighting, isThereAt, qualifies } from './arrival';
import { standsFirm } from './barrier';
import { blockerAt, overlaps, squaredDistance } from './footprint';
import { basisOf, dropRoute, loseGround } from './progress';
import { Choice, Crowd, Request } from './records';
import { expectPrice, takeStep } from './step';
import { Unit } from './unit';
import { cutRoute, extendRoute, priceOf, roughCost, Slope, stepBetween, wantedMove, wayAfter } from './way';

/** Eight steps and a link. */
export const MOST_CHOICES: i32 = 9;
/** Steps that are taken beside a route before they must have met it. */
const LONGEST_SIDESTEP: i32 = 5;
/** In steps: what speaks against a position that another has, and against one that the asker will want next. */
const IF_TAKEN: f32 = 0.5;
const IF_IN_THE_WAY: f32 = 0.75;

/** The position that the unit's route reaches in so many steps. */
function routeAfter(unit: Unit, steps: i32): Point {
  return steps == 0 ? unit.at : unit.route[unit.route.length - steps].point;
}

/** The step from one position to another, or `NO_MOVE` if it is illegal or the unit's field avoids it. */
function allowedStep(unit: Unit, from: Point, to: Point): Move {
  const step = stepBetween(unit.kind.clearance, from, to);
  return step != NO_MOVE && unit.aim.allows(from, step) ? step : NO_MOVE;
}

/** Finds the cheapest way from the choice back onto the route, the latest of equals. Returns what it adds to the route. */
function mendRoute(crowd: Crowd, unit: Unit, choice: Choice): f64 {
  const clearance = unit.kind.clearance;
  let point = choice.point;
  let extra = roughCost(clearance, unit.at, choice.move);
  let least: f64 = Infinity;
  // The route and the steps beside it advance in turns.
  for (let rejoin = 0, beside = 0; least > 0; ) {
    const onRoute = routeAfter(unit, rejoin);
    const join = allowedStep(unit, point, onRoute);
    const total = point == onRoute ? extra : join == NO_MOVE ? Infinity : extra + roughCost(clearance, point, join);
    if (total <= least) {
      least = total;
      choice.beside = <u8>beside;
      choice.rejoin = <u8>rejoin;
    }
    if (point == onRoute || beside == min(unit.route.length, LONGEST_SIDESTEP)) break;
    const from = routeAfter(unit, beside);
    const step = stepBetween(clearance, from, routeAfter(unit, beside + 1));
    if (step == NO_MOVE) break;
    if (rejoin == beside) {
      extra -= roughCost(clearance, from, step);
      rejoin++;
    } else {
      if (allowedStep(unit, point, point + Compass.delta(step)) == NO_MOVE) break;
      extra += roughCost(clearance, point, step);
      point += Compass.delta(step);
      beside++;
      const other = blockerAt(crowd, unit, point);
      if (exists(other) && standsFirm(crowd, other, unit.team)) break;
    }
  }
  return least;
}

/** What a step costs a unit that has no way to keep to. Infinity if it could not come back, or would lose its enemy. */
function regretAtRest(crowd: Crowd, unit: Unit, choice: Choice, price: f64): f64 {
  const clearance = unit.kind.clearance;
  if (isFighting(unit)) return qualifies(unit, choice.point, unit.quarry) ? 0 : Infinity;
  if (unit.state == State.Arrived && isThereAt(crowd, unit, choice.point)) return 0;
  if (stepBetween(clearance, choice.point, unit.at) == NO_MOVE && clearance.isOpen(unit.at)) return Infinity;
  const end = unit.gathersAt;
  const inward =
    unit.isGathering && squaredDistance(clearance, choice.point, end) < squaredDistance(clearance, unit.at, end);
  return inward ? price : 2 * price;
}

/** How much more the unit's way costs if it begins with the choice. `wanted` is the move that it would rather make. */
function regretOf(crowd: Crowd, unit: Unit, choice: Choice, cost: f64, wanted: Move): f64 {
  const aim = unit.aim;
  if (wanted != NO_MOVE && unit.routeLength > 0) {
    choice.beside = 0;
    choice.rejoin = 1;
    return choice.move == wanted ? 0 : max(mendRoute(crowd, unit, choice), 0);
  }
  if (wanted == NO_MOVE) return regretAtRest(crowd, unit, choice, cost);
  const climb = aim.valueAt(crowd.indexOf(choice.point)) - aim.valueAt(crowd.indexOf(unit.at));
  // A flow counts the toll of whoever stands there, who may have left.
  return max(climb + (exists(aim.flow) ? cost : Slope.cost(aim, unit.kind.clearance, unit.at, choice.move)), 0);
}

/** From 0 to 1, by a hash. Ties that always went the same way would let a jam repeat itself for ever. */
function jitter(crowd: Crowd, unit: Unit, move: Move): f32 {
  const mixed = (<u32>crowd.tick * 0x9e3779b1) ^ (<u32>(unit.id * MOST_CHOICES + move) * 0x85ebca6b);
  return <f32>(((mixed ^ (mixed >> 15)) * 0x2c1b3c6d) >> 24) / 256;
}

/** Where the unit that asks will want to be after its step. */
function positionAhead(asker: Request): Point {
  const unit = asker.unit;
  const choice = asker.choice;
  const keepsOn = choice.nearer && (unit.routeLength == 0 || choice.beside + choice.rejoin == 1);
  return keepsOn ? wayAfter(unit, choice.point, 1) : 2 * choice.point - unit.at;
}

/**
 * Writes the unit's choices to the crowd's, from `first` on, and returns where they end. Those that bring it no nearer
 * need less regret than `tolerance`. Of steps that are as good, a free one comes first, and one off the asker's way.
 */
export function listChoices(crowd: Crowd, unit: Unit, wanted: Move, asker: Request, tolerance: f32, first: i32): i32 {
  const clearance = unit.kind.clearance;
  const ahead = exists(asker) ? positionAhead(asker) : NO_POINT;
  const ceiling =
    tolerance == 0 && wanted != NO_MOVE && unit.descends ? unit.aim.valueAt(crowd.indexOf(unit.at)) : Infinity;
  let end = first;
  for (let move = nextMove(clearance, unit.at, NO_MOVE); move != NO_MOVE; move = nextMove(clearance, unit.at, move)) {
    const point = Moves.target(clearance, unit.at, move);
    if (ceiling < Infinity && unit.aim.valueAt(crowd.indexOf(point)) >= ceiling) continue;
    if (
      (move >= NO_DIRECTION && move != wanted) ||
      !unit.aim.allows(unit.at, move) ||
      (exists(asker) && overlaps(unit, point, asker.unit, asker.choice.point))
    )
      continue;
    const choice = crowd.choices[end];
    const cost = Moves.cost(clearance, unit.at, move);
    choice.move = move;
    choice.point = point;
    const regret = regretOf(crowd, unit, choice, cost, wanted);
    choice.price = clearance.turnCost > 0 ? priceOf(unit, move) : cost;
    choice.regret = <f32>((regret + choice.price - cost) / clearance.cheapest);
    choice.nearer =
      move == wanted || (regret < cost * 0.999 && (wanted == NO_MOVE || choice.regret <= 1 + crowd.congestion));
    if (!(choice.nearer || choice.regret < tolerance)) continue;
    const hinders = ahead != NO_POINT && overlaps(unit, point, asker.unit, ahead);
    // It may take a wide unit several steps to get out of the way, and it is not driven along it instead.
    if (hinders && !choice.nearer && (unit.kind.extent | asker.unit.kind.extent) != 0) continue;
    const taken = exists(blockerAt(crowd, unit, point));
    choice.score =
      choice.regret + (taken ? IF_TAKEN : 0) + (hinders ? IF_IN_THE_WAY : 0) + jitter(crowd, unit, move) / 8;
    end++;
  }
  return end;
}

/** Strikes off the best of the choices from `first` to `end`, or with `backs` the one with most regret. None at last. */
export function nextChoice(crowd: Crowd, first: i32, end: i32, backs: bool): Choice {
  let best = none<Choice>();
  let least: f32 = Infinity;
  for (let i = first; i < end; i++) {
    const choice = crowd.choices[i];
    const score = backs ? choice.score - 2 * choice.regret : choice.score;
    if (score >= least) continue;
    best = choice;
    least = score;
  }
  if (exists(best)) best.score = Infinity;
  return best;
}

/** Changes the route to the one that `mendRoute` found, less the choice's own step. There is room for that. */
function leaveRoute(crowd: Crowd, unit: Unit, choice: Choice): void {
  const aside = crowd.numbers;
  const offset = choice.point - unit.at;
  const onRoute = routeAfter(unit, choice.rejoin);
  let count = 0;
  for (let steps = 1; steps <= <i32>choice.beside; steps++) aside[count++] = routeAfter(unit, steps) + offset;
  if (onRoute != (count > 0 ? aside[count - 1] : choice.point)) aside[count++] = onRoute;
  cutRoute(crowd, unit, unit.route.length - choice.rejoin);
  while (count > 0) extendRoute(crowd, unit, aside[--count]);
}

/** Takes a step, once the route has been changed for it by `growth`. */
function stepOn(crowd: Crowd, unit: Unit, move: Move, price: f64, descending: bool, growth: i32): void {
  if (unit.state != State.Arrived && unit.state != State.Idle) unit.state = State.Moving;
  takeStep(crowd, unit, move, price, descending);
  if (growth != 0 && !unit.isJudgedByField) loseGround(crowd, unit, <f32>growth);
  if (checkArrival(crowd, unit)) return;
  // A step is drawn while the next is being paid for, so it is that one's price which must pace the drawing.
  const next = wantedMove(unit);
  if (next != NO_MOVE) expectPrice(unit, priceOf(unit, next));
}

/** The step must be free, and paid for. */
export function takeWantedStep(crowd: Crowd, unit: Unit, move: Move, price: f64): void {
  const length = unit.routeLength;
  if (length > 0) cutRoute(crowd, unit, length - 1);
  stepOn(crowd, unit, move, price, length == 0, -i32(length > 0));
}

/** The same for a choice. A unit that was not `onItsWay` gives up any route that it has. */
export function takeChoice(crowd: Crowd, unit: Unit, choice: Choice, onItsWay: bool): void {
  // A follower that is pushed must not take the value at its new place for a change of its field.
  const isCurrent = !onItsWay && unit.aim.order == Order.Follow && basisOf(crowd, unit) == unit.basis;
  if (!onItsWay) dropRoute(crowd, unit);
  const length = unit.routeLength;
  const descending = unit.isOnField;
  if (length > 0) leaveRoute(crowd, unit, choice);
  unit.delay += choice.regret;
  stepOn(crowd, unit, choice.move, choice.price, descending, unit.routeLength - length);
  if (isCurrent) unit.basis = basisOf(crowd, unit);
}
