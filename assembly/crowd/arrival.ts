// Where an order is fulfilled.
import { Point, Points } from '../base/geometry';
import { exists, none } from '../base/memory';
import { NO_POINT, NO_RANGE, Order, State } from '../base/terms';
import { descend } from '../field/descent';
import { NO_MOVE } from '../map/moves';
import { canSee } from '../path/sight';
import { listNearby, Seek } from './census';
import { rangeBetween, rangeTo, touches } from './footprint';
import { basisOf, rankLast, rouse, setOut } from './progress';
import { Crowd } from './records';
import { Aim, Unit } from './unit';
import { cutRoute } from './way';

/** How many cells may lie between a position that fulfils the aim and its goal or quarry, at most. */
export function reachOf(aim: Aim): i32 {
  return aim.range != NO_RANGE ? aim.range : i32(aim.isPursuit);
}

/** Whether a unit at `point` is near enough to a goal or a quarry, and not too near. Sight is left out. */
export function isInReach(aim: Aim, point: Point, first: Point, last: Point): bool {
  const kind = aim.kind;
  if (aim.range == NO_RANGE) return aim.isPursuit ? touches(kind, point, first, last) : point == first;
  const range = rangeBetween(kind.lattice, point, point + kind.extent, first, last);
  return range <= aim.range && range >= aim.minRange;
}

/** Whether it sees that too, if it must. The cells that look at each other are the nearest two. */
export function isInSight(aim: Aim, point: Point, first: Point, last: Point): bool {
  if (!exists(aim.sight)) return true;
  const eye = Points.nearestIn(point, point + aim.kind.extent, first);
  return canSee(aim.sight.tiles, eye, Points.nearestIn(first, last, eye));
}

/** Whether a pursuer at `point` would have arrived at `other`. */
export function qualifies(unit: Unit, point: Point, other: Unit): bool {
  const aim = unit.told;
  if (aim.within != NO_RANGE && rangeTo(unit, point, other) > aim.within) return false;
  return isInReach(aim, point, other.at, other.lastCell) && isInSight(aim, point, other.at, other.lastCell);
}

/** The unit that a pursuer at `point` would have arrived at, or none: its target, else the nearest and oldest. */
function targetFrom(crowd: Crowd, unit: Unit, point: Point): Unit {
  const aim = unit.told;
  if (aim.order == Order.Chase) return qualifies(unit, point, aim.quarry) ? aim.quarry : none<Unit>();
  if (isFighting(unit) && qualifies(unit, point, unit.quarry)) return unit.quarry;
  const enemies = listNearby(crowd, point, point + unit.kind.extent, reachOf(aim), Seek.Enemies, unit.team);
  let best = none<Unit>();
  let least = i32.MAX_VALUE;
  for (let i = 0; i < enemies.length; i++) {
    const enemy = enemies[i].unit;
    const range = rangeTo(unit, point, enemy);
    if (range > least || (range == least && enemy.id > best.id) || !qualifies(unit, point, enemy)) continue;
    best = enemy;
    least = range;
  }
  return best;
}

/** Whether the aim that the unit walks by would be fulfilled at `point`. */
export function isThereAt(crowd: Crowd, unit: Unit, point: Point): bool {
  const aim = unit.aim;
  if (aim.isPursuit) return exists(targetFrom(crowd, unit, point));
  if (aim.order == Order.Follow) {
    return aim.field.valueAt(crowd.indexOf(point)) < Infinity && descend(aim.field, point) == NO_MOVE;
  }
  for (let i = 0; i < aim.goalCount; i++) {
    const goal = aim.goals[i];
    if (isInReach(aim, point, goal, goal) && isInSight(aim, point, goal, goal)) return true;
  }
  return false;
}

/** Whether it has arrived at an enemy. It then steps only to where it keeps that one. */
export function isFighting(unit: Unit): bool {
  return unit.state == State.Arrived && exists(unit.quarry) && unit.quarry.team != unit.team;
}

/** Whether it takes no step for anyone. */
export function isFixed(unit: Unit): bool {
  return unit.told.order == Order.Hold || unit.speed == 0;
}

/** Whether it rests where its way ends, and must be let back there if it is moved. */
export function isHome(unit: Unit): bool {
  if (unit.aim.isPursuit || unit.aim.order == Order.Stop) return false;
  return unit.state == State.Arrived || (unit.state == State.Settled && !exists(unit.blocker));
}

/** Brings `state` and the target up to date if the unit has been alerted. Returns whether it has arrived. */
export function checkArrival(crowd: Crowd, unit: Unit): bool {
  if (!unit.alerted) return unit.state == State.Arrived;
  const aim = unit.told;
  // Nobody tells a unit that its field or its quarry has changed, so these stay alert.
  unit.alerted = aim.order == Order.Follow || aim.order == Order.Chase;
  const target = aim.isPursuit ? targetFrom(crowd, unit, unit.at) : none<Unit>();
  if (aim.isPursuit ? exists(target) : isThereAt(crowd, unit, unit.at)) {
    // Those who were waiting for it to move must think again.
    if (unit.state != State.Arrived) unit.stirredAt = ++crowd.moves;
    cutRoute(crowd, unit, 0);
    unit.aim = aim;
    unit.state = State.Arrived;
    unit.quarry = target;
    unit.blocker = none<Unit>();
    unit.gathersAt = NO_POINT;
    unit.basis = basisOf(crowd, unit);
    unit.wakeCredit = unit.alerted ? 0 : Infinity;
    unit.deficit = 0;
    unit.delay = 0;
    unit.effort = 0;
  } else if (unit.state == State.Arrived) {
    // Unless it was moved aside, it is its goal that has gone, and a new journey begins.
    if (unit.movedAt == crowd.tick) rouse(unit);
    else setOut(crowd, unit, aim);
    unit.stirredAt = ++crowd.moves;
    rankLast(crowd, unit);
  }
  return unit.state == State.Arrived;
}

/** After a unit has moved or appeared: alerts those who may now have arrived at it, and the unit itself. */
export function alertAround(crowd: Crowd, unit: Unit): void {
  if (unit.told.order != Order.Engage || unit.state == State.Arrived) unit.alerted = true;
  if (crowd.reach < 0) return;
  const enemies = listNearby(crowd, unit.at, unit.lastCell, crowd.reach, Seek.Enemies, unit.team);
  for (let i = 0; i < enemies.length; i++) {
    const enemy = enemies[i].unit;
    if (!unit.alerted && rangeTo(unit, unit.at, enemy) <= reachOf(unit.told)) unit.alerted = true;
    if (enemy.state != State.Arrived && rangeTo(enemy, enemy.at, unit) <= reachOf(enemy.told)) enemy.alerted = true;
  }
}
