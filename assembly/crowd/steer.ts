// Before the turns: sees to it that a unit has the right aim, and a way by it.
import { exists, none } from '../base/memory';
import { NO_POINT, NO_RANGE, Order, State } from '../base/terms';
import { NO_MOVE } from '../map/moves';
import { checkArrival, isThereAt } from './arrival';
import { takerOf } from './barrier';
import { listNearby, Seek } from './census';
import { rangeTo } from './footprint';
import {
  basisOf,
  dropRoute,
  hasBlockerStirred,
  hasStalled,
  loseGround,
  PATIENCE,
  rest,
  rouse,
  setOut,
  shareProgress,
  takeHeart,
} from './progress';
import { Crowd } from './records';
import { Avoid, findRoute, planRoute } from './route';
import { Unit } from './unit';
import { reserveRoute, wantedMove } from './way';

/** Whether a unit that engages has any enemy to heed. */
export function heedsAnEnemy(crowd: Crowd, unit: Unit): bool {
  const within = unit.told.within;
  if (within == NO_RANGE || !crowd.atWar) return crowd.atWar;
  const one = listNearby(crowd, unit.at, unit.lastCell, within, Seek.AnEnemy, unit.team);
  if (one.length == 0 || rangeTo(unit, unit.at, one[0].unit) <= within) return one.length > 0;
  const enemies = listNearby(crowd, unit.at, unit.lastCell, within, Seek.Enemies, unit.team);
  for (let i = 0; i < enemies.length; i++) if (rangeTo(unit, unit.at, enemies[i].unit) <= within) return true;
  return false;
}

/** Has a unit that found no way to any enemy walk on for a few steps before it looks again. */
function lookAway(crowd: Crowd, unit: Unit): void {
  unit.heedAt = crowd.time + (PATIENCE / 4) * unit.stepTime;
}

/** Switches between pursuing an enemy and marching. */
function chooseAim(crowd: Crowd, unit: Unit): void {
  const told = unit.told;
  if (unit.aim == told) {
    // The way round a wall may lead farther off than `within`, so it keeps after an enemy that has stayed where it was.
    const keepsOn = exists(unit.quarry) && basisOf(crowd, unit) == unit.basis;
    if (!keepsOn && !heedsAnEnemy(crowd, unit)) setOut(crowd, unit, told.march);
  } else if (!heedsAnEnemy(crowd, unit)) {
    unit.heedAt = 0;
  } else if (crowd.time >= unit.heedAt || (unit.routeLength == 0 && wantedMove(unit) == NO_MOVE)) {
    const flows = exists(told.flow) && !exists(told.sight) && told.valueAt(crowd.indexOf(unit.at)) < Infinity;
    if (flows || findRoute(crowd, unit, told, Avoid.Nobody)) setOut(crowd, unit, told);
    else lookAway(crowd, unit);
  }
}

/** For a unit to which the map leaves no way. One that has somewhere to march to does that. */
export function giveUp(crowd: Crowd, unit: Unit): void {
  dropRoute(crowd, unit);
  if (exists(unit.aim.march)) {
    setOut(crowd, unit, unit.aim.march);
    lookAway(crowd, unit);
    return;
  }
  unit.quarry = unit.aim.quarry;
  rest(crowd, unit, State.NoRoute, none<Unit>(), unit.aim.order == Order.Engage);
}

/** For a unit whose way ends where it stands, though its order is not fulfilled. */
export function stopShort(crowd: Crowd, unit: Unit): void {
  rest(crowd, unit, State.Settled, none<Unit>(), unit.heedAt > 0);
}

/** Plans the unit's route, or finds that it has none. While it may reroute, one that replaces another loses no ground. */
export function replan(crowd: Crowd, unit: Unit): void {
  const length = unit.routeLength;
  const isAround = length > 0 && exists(unit.blocker) && planRoute(crowd, unit, unit.aim, Avoid.Firm);
  if (!isAround && !planRoute(crowd, unit, unit.aim, Avoid.Nobody)) {
    giveUp(crowd, unit);
  } else if (unit.routeLength == 0) {
    stopShort(crowd, unit);
  } else {
    if (length == 0) loseGround(crowd, unit, unit.aim.hasField ? 0 : <f32>unit.routeLength);
    // Its field or a side step may lead it back here, and to walk the same ground again is no progress.
    if (length == 0 ? unit.aim.hasField : unit.aim.isPursuit && unit.routeLength > length) {
      if (unit.reroutes > 0) unit.reroutes--;
      else if (!unit.aim.hasField) unit.deficit += <f32>(unit.routeLength - length);
    }
    if (length == 0 || unit.state == State.NoRoute) rouse(unit);
    if (!isAround) unit.blocker = none<Unit>();
    // It has yet to reckon with the traffic.
    if (exists(unit.kind.layer.traffic) && length == 0) unit.delay += <f32>PATIENCE;
  }
}

/** Forgets what the unit had decided on account of things that have changed since. */
function reconsider(crowd: Crowd, unit: Unit): void {
  const aim = unit.aim;
  const isResting = unit.state != State.Moving;
  const hasMoved =
    (aim.order == Order.Follow || aim.isPursuit) && (isResting || !unit.descends) && basisOf(crowd, unit) != unit.basis;
  if (hasMoved && (isResting || hasStalled(crowd, unit))) unit.replanLength = i32.MAX_VALUE;
  // The same move is noticed in every turn until the unit plans again, and must not keep it from stalling meanwhile.
  if (hasMoved && (aim.order == Order.Follow || unit.routeLength <= unit.replanLength)) takeHeart(crowd, unit);
  if (hasBlockerStirred(unit)) {
    shareProgress(unit, unit.blocker);
    unit.blocker = none<Unit>();
    unit.effort = 0;
    if (!isResting && !unit.isGathering) unit.replanLength = i32.MAX_VALUE;
  }
  const isLost = hasMoved && (aim.order == Order.Follow ? isResting || !unit.isGathering : unit.isGathering);
  if (isLost || (unit.isGathering && !exists(takerOf(crowd, unit, unit.gathersAt)))) {
    dropRoute(crowd, unit);
    unit.gathersAt = NO_POINT;
  }
}

/** Returns whether the unit has use for a turn. Safe to repeat, if memory runs out. */
export function steer(crowd: Crowd, unit: Unit): bool {
  if (unit.scripted > 0 || checkArrival(crowd, unit)) return false;
  if (unit.told.order <= Order.Hold || unit.speed == 0) {
    rest(crowd, unit, unit.told.order <= Order.Hold ? State.Idle : State.Settled, none<Unit>(), false);
    return false;
  }
  if (exists(unit.told.march)) chooseAim(crowd, unit);
  const aim = unit.aim;
  if (aim != unit.told && (aim.order == Order.Stop || isThereAt(crowd, unit, unit.at))) {
    dropRoute(crowd, unit);
    stopShort(crowd, unit);
    return false;
  }
  if (exists(aim.flow) && (unit.state == State.Moving || aim.isPursuit)) aim.flow.wanted = true;
  if (unit.state == State.Moving && unit.descends) {
    unit.blocker = none<Unit>();
    return true;
  }
  reconsider(crowd, unit);
  const length = unit.routeLength;
  if (length > 0 ? length <= unit.replanLength || wantedMove(unit) == NO_MOVE : !aim.hasField && !unit.isGathering) {
    // A field is a way too, unless it would lead back to a barrier, or to an enemy that is out of sight.
    if (unit.isGathering || aim.order == Order.Follow || (aim.hasField && !exists(unit.blocker) && !exists(aim.sight)))
      dropRoute(crowd, unit);
    else replan(crowd, unit);
    if (unit.aim != aim) return steer(crowd, unit);
  }
  if (unit.routeLength == 0) return aim.hasField ? unit.wakeCredit < Infinity : unit.isGathering;
  // A step aside makes it one longer.
  reserveRoute(unit, unit.routeLength + 1);
  loseGround(crowd, unit, 0);
  return true;
}
