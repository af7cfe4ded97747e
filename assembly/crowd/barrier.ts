// Whom it is of no use to push: those who will not move, and allies at rest with nothing beyond them to be gained.
import { Point } from '../base/geometry';
import { exists, none } from '../base/memory';
import { NO_POINT, State } from '../base/terms';
import { isFighting, isFixed, isHome } from './arrival';
import { blockerAt, overlaps } from './footprint';
import { isOverdue, PATIENCE } from './progress';
import { Crowd } from './records';
import { Unit } from './unit';
import { endOfWay, wayAfter } from './way';

/** Whether `other` must be walked round: an ally that keeps its place, or an enemy that is not getting on. */
export function standsFirm(crowd: Crowd, other: Unit, team: i32): bool {
  if (other.team == team) return isFixed(other) || isFighting(other);
  return other.state != State.Moving || isOverdue(crowd, other, 1);
}

/** The unit that keeps `unit` from `end` for good, or none. */
export function takerOf(crowd: Crowd, unit: Unit, end: Point): Unit {
  const kind = unit.kind;
  for (let y = 0, row = crowd.indexOf(end); y < kind.height; y++, row += crowd.stride) {
    for (let x = 0; x < kind.width; x++) {
      const other = kind.owners[row + x];
      // A plan may have moved it here on paper.
      if (!exists(other) || other == unit || other.plannedAt != other.at || other.state == State.Moving) continue;
      if (standsFirm(crowd, other, unit.team) || isHome(other)) return other;
      if (other.state == State.Arrived && other.aim == unit.aim) return other;
    }
  }
  return none<Unit>();
}

/** Whether `other` has taken the unit's end, or gathers round it. To move it would only change their places. */
export function isRival(crowd: Crowd, unit: Unit, other: Unit): bool {
  if (!other.isGathering && other.state != State.Arrived && !isHome(other)) return false;
  if (other.aim == unit.aim && (unit.aim.isPursuit || other.isGathering)) return true;
  if (unit.aim.isPursuit) return false;
  const end = endOfWay(unit);
  const taker = takerOf(crowd, unit, end);
  if (!exists(taker) || taker == other || !other.isGathering) return taker == other;
  return overlaps(unit, end, other, other.gathersAt) || overlaps(taker, taker.at, other, other.gathersAt);
}

/** Whether `other` has the unit's aim, and has found that there is no getting farther with it. */
function isAhead(other: Unit, unit: Unit): bool {
  if (other.aim != unit.aim) return false;
  return other.state == State.NoRoute
    ? unit.descends
    : other.state == State.Settled && exists(other.blocker) && other.blocker != unit;
}

/** In the unit's steps: about how much it would gain by getting past `other`, if that is slower. */
export function gainByPassing(crowd: Crowd, unit: Unit, other: Unit): f32 {
  if (!exists(other) || other.speed >= unit.speed || other.state != State.Moving || isOverdue(crowd, other, 1))
    return 0;
  return <f32>((PATIENCE / 2) * (1 - other.speed / unit.speed));
}

/**
 * The unit that would stop this one, at `point` or beyond, even if all allies made way. None if its way leads through
 * them to open ground, or to an end that is not taken.
 */
export function barrierAt(crowd: Crowd, unit: Unit, point: Point): Unit {
  const blocker = blockerAt(crowd, unit, point);
  if (!exists(blocker) || unit.isGathering || isAhead(blocker, unit) || isRival(crowd, unit, blocker)) return blocker;
  let gaps = 1 + unit.kind.width + unit.kind.height;
  for (let steps = 1; gaps > 0 && steps < PATIENCE * PATIENCE; steps++) {
    const other = blockerAt(crowd, unit, point);
    if (exists(other) && standsFirm(crowd, other, unit.team)) return other;
    if (!exists(other) || (other.state == State.Moving && !isOverdue(crowd, other, 1))) gaps--;
    const next = wayAfter(unit, point, steps);
    if (next == NO_POINT) return takerOf(crowd, unit, point);
    point = next;
  }
  return none<Unit>();
}
