// Changing who is in a crowd, where they are and what they are told. All this happens between ticks.
import { Direction, Point } from '../base/geometry';
import { create, exists, free, none } from '../base/memory';
import { NO_POINT, Order, State } from '../base/terms';
import { alertAround, reachOf } from './arrival';
import { enrol, rollAt, strikeOff } from './census';
import { cover } from './footprint';
import { rankLast, setOut, takeHeart } from './progress';
import { Crowd, Phase } from './records';
import { pruneScript, releaseClaims } from './script';
import { relocate } from './step';
import { Aim, Unit } from './unit';
import { cutRoute } from './way';

/**
 * Gives up a tick that ran out of memory, before something changes under it. Those that had no turn keep their credit.
 */
export function abandonTick(crowd: Crowd): void {
  if (crowd.phase == Phase.Ended) return;
  releaseClaims(crowd);
  crowd.phase = Phase.Ended;
}

/** The game has done something to the unit. It leaves the script, and wakes those that rest against it. */
function noteCommand(crowd: Crowd, unit: Unit): void {
  abandonTick(crowd);
  unit.scripted = 0;
  unit.stirredAt = ++crowd.moves;
  unit.alerted = true;
  crowd.commands++;
  crowd.commanded = true;
}

export function noteEdit(crowd: Crowd): void {
  abandonTick(crowd);
  crowd.edited = true;
}

/** The position must be free. */
export function addUnit(crowd: Crowd, aim: Aim, id: i32, point: Point, heading: Direction, speed: f64): Unit {
  abandonTick(crowd);
  const count = crowd.units.length + 1;
  crowd.units.reserve(count);
  crowd.due.reserve(count);
  crowd.routed.reserve(count);
  crowd.held.reserve(count);
  crowd.enemies.reserve(count);
  crowd.spare.reserve(count);
  crowd.nearby.reserve(count);
  const unit = create<Unit>();
  const kind = aim.kind;
  crowd.units.push().unit = unit;
  crowd.round++;
  crowd.largest = max(crowd.largest, max(kind.width, kind.height));
  unit.id = id;
  unit.kind = kind;
  unit.team = aim.team;
  unit.speed = speed;
  unit.at = point;
  unit.plannedAt = point;
  unit.previous = point;
  unit.heading = heading;
  cover(crowd, kind, point, unit);
  enrol(rollAt(crowd, point), unit);
  orderUnit(crowd, unit, aim);
  alertAround(crowd, unit);
  return unit;
}

/** The aim may be another team's, which the unit then joins. */
export function orderUnit(crowd: Crowd, unit: Unit, aim: Aim): void {
  noteCommand(crowd, unit);
  unit.told = aim;
  unit.heedAt = 0;
  setOut(crowd, unit, aim);
  rankLast(crowd, unit);
  if (aim.order == Order.Engage) crowd.reach = max(crowd.reach, reachOf(aim));
  if (aim.team == unit.team) return;
  strikeOff(rollAt(crowd, unit.at), unit);
  unit.team = aim.team;
  enrol(rollAt(crowd, unit.at), unit);
  alertAround(crowd, unit);
}

export function setSpeed(crowd: Crowd, unit: Unit, speed: f64): void {
  const stopsOrStarts = (speed == 0) != (unit.speed == 0);
  unit.speed = speed;
  if (!stopsOrStarts) return;
  noteCommand(crowd, unit);
  takeHeart(crowd, unit);
  unit.wakeCredit = 0;
}

/** The position must be free. */
export function teleportUnit(crowd: Crowd, unit: Unit, point: Point): void {
  noteCommand(crowd, unit);
  relocate(crowd, unit, point);
  crowd.round++;
  unit.previous = point;
  unit.glideCost = 0;
  unit.heedAt = 0;
  setOut(crowd, unit, unit.aim);
}

/** Aims that chase the unit must be cancelled first. */
export function removeUnit(crowd: Crowd, unit: Unit): void {
  noteCommand(crowd, unit);
  cover(crowd, unit.kind, unit.at, none<Unit>());
  strikeOff(rollAt(crowd, unit.at), unit);
  cutRoute(crowd, unit, 0);
  unit.at = NO_POINT;
  if (2 * ++crowd.removedCount > crowd.units.length) purge(crowd);
}

export function destroyUnit(unit: Unit): void {
  unit.route.destroy();
  free(unit);
}

function isGone(unit: Unit): bool {
  return exists(unit) && unit.at == NO_POINT;
}

/**
 * Frees the units that have been removed, and wakes those that were tied to them. When it is done makes no difference.
 */
export function purge(crowd: Crowd): void {
  if (crowd.removedCount == 0) return;
  const units = crowd.units;
  pruneScript(crowd);
  for (let i = 0; i < units.length; i++) {
    const unit = units[i].unit;
    if (isGone(unit.blocker)) {
      unit.blocker = none<Unit>();
      unit.wakeCredit = 0;
      unit.replanLength = i32.MAX_VALUE;
      takeHeart(crowd, unit);
    }
    if (!isGone(unit.quarry)) continue;
    unit.quarry = none<Unit>();
    unit.alerted = true;
    if (unit.state != State.Moving) unit.wakeCredit = 0;
  }
  let kept = 0;
  for (let i = 0; i < units.length; i++) {
    if (isGone(units[i].unit)) destroyUnit(units[i].unit);
    else units[kept++].unit = units[i].unit;
  }
  units.length = kept;
  crowd.removedCount = 0;
}
