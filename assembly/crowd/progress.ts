// A unit's changes of state, and whether it is getting on.
//
// A unit makes progress when it comes nearer its goal than it has been under this order. One that gives way to another
// shares that one's progress, so nobody frets in a jam whose head is moving. A new route may forgive lost ground, but
// only so many times, so progress cannot go on for ever. Where it has ceased, units stall: they push nobody any more,
// and hold-up.ts gets them through or settles them.
import { exists, none } from '../base/memory';
import { NO_POINT, Order, State } from '../base/terms';
import { Crowd } from './records';
import { Aim, Unit } from './unit';
import { cutRoute } from './way';

/** Steps without progress after which a unit has stalled, if it is wide or the crowd is small. */
export const PATIENCE: f64 = 16;
/** Steps without progress after which it no longer trusts in plans: its own that were undone, or those of others. */
export const LONGEST_STRUGGLE: f64 = PATIENCE * PATIENCE;
/** How often a journey, or a flow, may change course on account of others. */
export const MOST_REROUTES: i32 = 64;

/** Whether the unit has been without progress for longer than so many steps take. */
export function isOverdue(crowd: Crowd, unit: Unit, steps: f64): bool {
  return crowd.time - unit.progressAt > steps * unit.stepTime;
}

/** The rule is at its best with units of one cell. The more there are, the longer it may take to sort them out. */
export function hasStalled(crowd: Crowd, unit: Unit): bool {
  return isOverdue(
    crowd,
    unit,
    PATIENCE + <f64>(unit.kind.extent == 0 ? min(crowd.units.length >> 2, 8 * <i32>PATIENCE) : 0),
  );
}

/** Whether all that it has tried has been undone. It then takes only the steps of its way, and only if they are free. */
export function hasDespaired(crowd: Crowd, unit: Unit): bool {
  return unit.reroutes == 0 && isOverdue(crowd, unit, LONGEST_STRUGGLE);
}

/** Notes that the unit has lost ground, or with a negative number of steps gained some. */
export function loseGround(crowd: Crowd, unit: Unit, steps: f32): void {
  unit.deficit += steps;
  // What it loses and wins back is not always rounded alike.
  if (unit.deficit > -0.01) return;
  unit.deficit = 0;
  unit.effort = 0;
  unit.progressAt = max(unit.progressAt, crowd.time + max(unit.glideEnd - unit.credit, 0) / unit.speed);
}

/** The time that a unit spends on a plan, or waiting for one, does not count against it, so long as it may reroute. */
export function bearWithPlan(crowd: Crowd, unit: Unit): void {
  if (unit.reroutes > 0 && unit.progressAt < crowd.time) unit.progressAt = min(unit.progressAt + crowd.dt, crowd.time);
}

export function shareProgress(unit: Unit, other: Unit): void {
  if (other.progressAt > unit.progressAt) unit.progressAt = other.progressAt;
}

/** A unit without a field counts its route as ground to be made up, and the next one that it plans will be too. */
export function dropRoute(crowd: Crowd, unit: Unit): void {
  if (!unit.aim.hasField) unit.deficit -= <f32>unit.routeLength;
  cutRoute(crowd, unit, 0);
}

/** Has the unit take a turn in the next tick, as one that is on its way. */
export function rouse(unit: Unit): void {
  unit.state = unit.told.order <= Order.Hold ? State.Idle : State.Moving;
  unit.wakeCredit = 0;
}

/** Gives the unit the lowest priority. Those who set out for one aim in one tick rank alike, and so keep together. */
export function rankLast(crowd: Crowd, unit: Unit): void {
  const aim = unit.told;
  if (aim.rankedAt != crowd.tick) aim.rank = ++crowd.ranks;
  aim.rankedAt = crowd.tick;
  unit.rank = aim.rank;
}

/** Something that the game controls has changed the unit's prospects, so its past failures say nothing. */
export function takeHeart(crowd: Crowd, unit: Unit): void {
  unit.progressAt = max(unit.progressAt, crowd.time);
  unit.reroutes = MOST_REROUTES;
  unit.effort = 0;
}

/** Begins a journey by `aim`, from nothing. */
export function setOut(crowd: Crowd, unit: Unit, aim: Aim): void {
  cutRoute(crowd, unit, 0);
  unit.aim = aim;
  unit.quarry = none<Unit>();
  unit.blocker = none<Unit>();
  unit.gathersAt = NO_POINT;
  unit.basis = NO_POINT;
  // Wherever its first route puts it is a record.
  unit.deficit = -Infinity;
  unit.delay = 0;
  takeHeart(crowd, unit);
  rouse(unit);
}

/** What `Unit.basis` would be now. */
export function basisOf(crowd: Crowd, unit: Unit): f64 {
  const aim = unit.aim;
  if (aim.order == Order.Follow)
    return aim.valueAt(crowd.indexOf(unit.routeLength > 0 ? unit.route[0].point : unit.at));
  const quarry = unit.quarry;
  return exists(quarry) && (aim.order == Order.Chase || quarry.team != unit.team) ? quarry.at : NO_POINT;
}

/**
 * Puts the unit to sleep, against `blocker` if there is one. It wakes when that stirs. If `hopeful`, it also tries
 * again whenever anything has moved, but ever more seldom.
 */
export function rest(crowd: Crowd, unit: Unit, state: State, blocker: Unit, hopeful: bool): void {
  const least = (PATIENCE / 2) * unit.stepTime;
  unit.state = state;
  unit.wakeCredit = Infinity;
  unit.blocker = blocker;
  unit.lookedAt = crowd.moves;
  unit.retryAt = hopeful ? crowd.time + min(max(crowd.time - unit.progressAt, least), 32 * least) : Infinity;
  if (unit.aim.order == Order.Follow || unit.routeLength == 0) unit.basis = basisOf(crowd, unit);
}

/** Whether the unit that it rests against or goes round has moved, or has been told something. */
export function hasBlockerStirred(unit: Unit): bool {
  return exists(unit.blocker) && unit.blocker.stirredAt - unit.lookedAt > 0;
}
