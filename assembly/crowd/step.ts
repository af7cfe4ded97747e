// Paying for a step and taking it. Steps are taken one after another, each onto cells that are free at that moment.
import { Point } from '../base/geometry';
import { exists, none } from '../base/memory';
import { Move, Moves } from '../map/moves';
import { alertAround } from './arrival';
import { enrol, rollAt, strikeOff } from './census';
import { cover } from './footprint';
import { loseGround } from './progress';
import { Crowd } from './records';
import { Unit } from './unit';

/** Credit may fall short by this fraction: ten tenths, added up in binary, must pay for a step of 1. */
const ROUNDING: f64 = 1e-6;
/** No step is drawn in less than this share of the time that the cheapest takes. The rest lets a glide catch up. */
const QUICKEST_GLIDE: f64 = 2.0 / 3;

/** The unit's credit before this tick. */
function creditBefore(crowd: Crowd, unit: Unit): f64 {
  return unit.credit - unit.speed * crowd.dt;
}

/** Whether the unit could have stepped in the last tick, and did not. */
export function hasWaited(crowd: Crowd, unit: Unit): bool {
  return creditBefore(crowd, unit) >= unit.glideEnd * (1 - ROUNDING) && unit.movedAt != crowd.tick - 1;
}

/** The share of its last step that had yet to be drawn then. */
function glideLeft(crowd: Crowd, unit: Unit): f64 {
  const left = unit.glideCost > 0 ? min((unit.glideEnd - creditBefore(crowd, unit)) / unit.glideCost, 1) : 0;
  return left > ROUNDING ? left : 0;
}

/** The credit at which the unit may take a step at `price`: it must have finished drawing its last one too. */
function creditFor(crowd: Crowd, unit: Unit, price: f64): f64 {
  const left = price < unit.glideEnd ? glideLeft(crowd, unit) : 0;
  if (left == 0) return price;
  return max(price, creditBefore(crowd, unit) + left * QUICKEST_GLIDE * min<f64>(price, unit.kind.clearance.cheapest));
}

export function canPay(crowd: Crowd, unit: Unit, price: f64): bool {
  return unit.credit >= creditFor(crowd, unit, price) * (1 - ROUNDING);
}

/** Rests the unit until it can pay `price`, and paces the drawing of its last step so that it ends just then. */
export function saveUpFor(crowd: Crowd, unit: Unit, price: f64): void {
  const end = creditFor(crowd, unit, price);
  const left = glideLeft(crowd, unit);
  unit.wakeCredit = end * (1 - ROUNDING);
  if (left == 0 || end == unit.glideEnd) return;
  unit.glideEnd = end;
  unit.glideCost = (end - creditBefore(crowd, unit)) / left;
}

/** Has the unit take no turn until `other` can pay for its next step, or a step of its own would have been paid for. */
export function dozeBehind(unit: Unit, other: Unit): void {
  const time = min((other.wakeCredit - other.credit) / other.speed, unit.stepTime);
  if (time > 0) unit.wakeCredit = unit.credit + time * unit.speed * (1 - ROUNDING);
}

/** Right after a step: it is drawn while the next, at `price`, is being paid for. */
export function expectPrice(unit: Unit, price: f64): void {
  const start = unit.glideEnd - unit.glideCost;
  unit.glideEnd = max(price, start + QUICKEST_GLIDE * min<f64>(price, unit.kind.clearance.cheapest));
  unit.glideCost = unit.glideEnd - start;
  unit.wakeCredit = unit.glideEnd * (1 - ROUNDING);
}

/** Moves the unit's footprint to a free position. */
export function relocate(crowd: Crowd, unit: Unit, point: Point): void {
  const from = rollAt(crowd, unit.at);
  const to = rollAt(crowd, point);
  if (from != to) {
    strikeOff(from, unit);
    enrol(to, unit);
  }
  // In a ring that turns, another has its cell already.
  if (unit.kind.owners[crowd.indexOf(unit.at)] == unit) cover(crowd, unit.kind, unit.at, none<Unit>());
  cover(crowd, unit.kind, point, unit);
  unit.at = point;
  unit.plannedAt = point;
  unit.stirredAt = ++crowd.moves;
  alertAround(crowd, unit);
}

/** In the cheapest steps: how far a move at `price` takes the unit up its field. */
function climbOf(crowd: Crowd, unit: Unit, to: Point, price: f64): f32 {
  const aim = unit.aim;
  let climb = aim.valueAt(crowd.indexOf(to)) - aim.valueAt(crowd.indexOf(unit.at));
  // The tolls of a flow come and go, and are no ground to be made up.
  if (!Number.isFinite(climb) || (exists(aim.flow) && aim.flow.wavesLeft > 0)) climb = climb < 0 ? -price : price;
  return <f32>(climb / unit.kind.clearance.cheapest);
}

export function takeStep(crowd: Crowd, unit: Unit, move: Move, price: f64, descending: bool): void {
  const clearance = unit.kind.clearance;
  const to = Moves.target(clearance, unit.at, move);
  descending = descending || unit.isJudgedByField;
  const climb: f32 = descending
    ? climbOf(crowd, unit, to, clearance.turnCost > 0 ? Moves.cost(clearance, unit.at, move) : price)
    : 0;
  // A unit that could have stepped a tick ago was waiting, and what it has banked buys this one step only.
  const waited = hasWaited(crowd, unit) && creditBefore(crowd, unit) >= price * (1 - ROUNDING);
  const overshoot = max(unit.credit - creditFor(crowd, unit, price), 0);
  unit.credit = waited ? 0 : max(min(unit.credit - price, price), 0);
  // What it had saved for a dearer step is kept, but must not make the glide jump.
  unit.glideEnd = max(unit.credit - overshoot, 0);
  unit.glideCost = 0;
  expectPrice(unit, price);
  unit.wakeCredit = 0;
  unit.previous = unit.at;
  unit.heading = Moves.heading(clearance, unit.at, move);
  unit.movedAt = crowd.tick;
  relocate(crowd, unit, to);
  if (descending) loseGround(crowd, unit, climb);
}
