// The script: steps that plans have laid down, in an order in which they could be taken one at a time. They are taken
// many at a time, whatever the units' speeds, since a step waits only for earlier ones that need the same cells
// (compare the action dependency graphs of Hönig and others). The earliest step never waits, so the script always runs
// out.
//
// The cells of the steps that are left are claimed for the tick, and allies keep off them. An enemy, an edit or a new
// order may still spoil a step. Its unit then leaves the script, and so in turn does any that finds it in the way.
import { Point } from '../base/geometry';
import { exists } from '../base/memory';
import { NO_MOVE } from '../map/moves';
import { checkArrival, isFighting, isFixed } from './arrival';
import { blockerAt, crossesStep, isClaimed, setClaim } from './footprint';
import { bearWithPlan } from './progress';
import { Crowd } from './records';
import { canPay, saveUpFor, takeStep } from './step';
import { Unit } from './unit';
import { moveOnto, priceOf } from './way';

/** Tries the first of a unit's steps. Returns true if that is no longer to be taken. */
function tryStep(crowd: Crowd, unit: Unit, point: Point): bool {
  checkArrival(crowd, unit);
  bearWithPlan(crowd, unit);
  const move = isFixed(unit) || isFighting(unit) ? NO_MOVE : moveOnto(unit, point);
  const claimed = isClaimed(crowd, unit, point);
  const blocker = blockerAt(crowd, unit, point);
  // One that is to leave first has been met already in this pass.
  if (move == NO_MOVE || (!claimed && exists(blocker) && (blocker.scripted == 0 || blocker.turn != crowd.turn))) {
    unit.scripted = 0;
    unit.wakeCredit = 0;
    return true;
  }
  if (unit.movedAt == crowd.tick) return false;
  const price = priceOf(unit, move);
  const isPaid = canPay(crowd, unit, price);
  if (!isPaid) saveUpFor(crowd, unit, price);
  if (!isPaid || claimed || exists(blocker) || crossesStep(crowd, unit, move)) return false;
  takeStep(crowd, unit, move, price, unit.isOnField);
  checkArrival(crowd, unit);
  unit.scripted--;
  return true;
}

/** Takes those of the steps from `first` on that can be taken, and claims the cells of the others. */
export function runScript(crowd: Crowd, first: i32): void {
  const script = crowd.script;
  let kept = first;
  crowd.turn++;
  for (let i = first; i < script.length; i++) {
    const step = script[i];
    const unit = step.unit;
    const isNext = unit.turn != crowd.turn;
    unit.turn = crowd.turn;
    if (unit.scripted == 0 || (isNext && tryStep(crowd, unit, step.to))) continue;
    setClaim(crowd, unit, step.to, true);
    script[kept].unit = unit;
    script[kept++].to = step.to;
  }
  script.length = kept;
}

export function releaseClaims(crowd: Crowd): void {
  for (let i = 0; i < crowd.script.length; i++) setClaim(crowd, crowd.script[i].unit, crowd.script[i].to, false);
}

/** Between ticks: takes out the steps of units that have left the script. */
export function pruneScript(crowd: Crowd): void {
  const script = crowd.script;
  let kept = 0;
  for (let i = 0; i < script.length; i++) {
    if (script[i].unit.scripted == 0) continue;
    script[kept].unit = script[i].unit;
    script[kept++].to = script[i].to;
  }
  script.length = kept;
}
