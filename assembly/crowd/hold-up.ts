// After the turns: helps those whom the rule has not. What they search for is paid from one allowance for each tick.
// The least effort is served first, so a hopeless jam cannot starve the rest.
//
//   lost      its field leads no lower            a route of its own
//   barred    pushing would gain it nothing       a way round, or a place beside its taken end
//   stuck     allies could not make way           the right of way, with more effort each time
//   delayed   it gets on, but slowly              a detour that counts the traffic
//
// A unit for which there is no help settles.
import { Point } from '../base/geometry';
import { exists, none } from '../base/memory';
import { NO_POINT, Order, State } from '../base/terms';
import { NO_MOVE, nextMove } from '../map/moves';
import { checkArrival } from './arrival';
import { barrierAt, isRival, standsFirm, takerOf } from './barrier';
import { goesFirst } from './clearing';
import { gather, makeDetour } from './detour';
import { isPending } from './flow';
import { blockerAt, overlaps } from './footprint';
import { basisOf, hasDespaired, hasStalled, isOverdue, PATIENCE, rest, rouse } from './progress';
import { Crowd } from './records';
import { FULL_EFFORT, LAST_EFFORT, seekWay } from './right-of-way';
import { Avoid, hasManyEnds, planRoute } from './route';
import { sortEntries } from './sort';
import { giveUp, replan, stopShort } from './steer';
import { Unit } from './unit';
import { countTraffic, endOfWay } from './way';

/** In `Entry.point`: the unit is only delayed. */
const DELAYED: Point = -2;
/** Positions that may be searched in a tick, and one more for each unit. The last search may overdraw that. */
const ALLOWANCE: i32 = 2048;
/** How much of its route a delayed unit plans again. */
const DETOUR_STEPS: i32 = 96;

function settle(crowd: Crowd, unit: Unit, blocker: Unit): void {
  rest(crowd, unit, State.Settled, blocker, true);
}

/** The unit has a new route, which goes round `blocker` if there is one. */
function turnAside(crowd: Crowd, unit: Unit, blocker: Unit): void {
  rouse(unit);
  unit.blocker = blocker;
  unit.lookedAt = crowd.moves;
  unit.delay = 0;
  if (unit.aim.order == Order.Follow) unit.basis = basisOf(crowd, unit);
  if (unit.aim.hasField && !exists(unit.quarry)) unit.replanLength = 0;
  if (unit.reroutes == 0) return;
  unit.reroutes--;
  if (exists(blocker)) unit.progressAt = max(unit.progressAt, crowd.time);
}

/** For a unit whose field leads it no lower. */
function findOwnWay(crowd: Crowd, unit: Unit): void {
  const aim = unit.aim;
  const flow = aim.flow;
  const value = aim.valueAt(crowd.indexOf(unit.at));
  if (!exists(flow)) {
    if (value < Infinity) stopShort(crowd, unit);
    else giveUp(crowd, unit);
  } else if (nextMove(aim.kind.clearance, unit.at, NO_MOVE) == NO_MOVE && !aim.nearest) {
    giveUp(crowd, unit);
  } else if (flow.publishedVersion != crowd.mapVersion || (value == 0 && isPending(crowd, aim))) {
    // The next wave will know better, but one that never ends the wait must not freeze the unit.
    if (isOverdue(crowd, unit, PATIENCE / 4) && crowd.allowance > 0) replan(crowd, unit);
  } else if (value == Infinity && !flow.partial && !aim.nearest) {
    giveUp(crowd, unit);
  } else if (unit.state != State.Moving && crowd.time < unit.retryAt && unit.retryAt < Infinity) {
    unit.wakeCredit = Infinity;
  } else if (crowd.allowance > 0) {
    crowd.work += aim.kind.clearance.sectorCount >> 4;
    replan(crowd, unit);
  }
}

/** For a unit whose `end` is kept by `taker`. `seeks` says whether to look for another end first. */
function gatherAt(crowd: Crowd, unit: Unit, end: Point, taker: Unit, seeks: bool): bool {
  if (unit.reroutes == 0) return false;
  const hasOther = seeks && hasManyEnds(unit.aim) && planRoute(crowd, unit, unit.aim, Avoid.Rivals);
  if (!hasOther && (unit.aim.isPursuit || !gather(crowd, unit, end))) return false;
  unit.gathersAt = hasOther ? NO_POINT : end;
  if (unit.routeLength > 0) turnAside(crowd, unit, taker);
  else settle(crowd, unit, taker);
  return true;
}

/** Finds a short way round one who stands firm, or else a way round all such, which needs no second. */
function findWayRound(crowd: Crowd, unit: Unit): bool {
  if (unit.reroutes > 0 && makeDetour(crowd, unit, <i32>PATIENCE)) return true;
  const length = unit.routeLength;
  if (unit.reroutes == 0 && hasStalled(crowd, unit)) return false;
  if (!planRoute(crowd, unit, unit.aim, Avoid.Firm)) return false;
  if (unit.reroutes == 0) unit.deficit += <f32>max(unit.routeLength - length, 0);
  return unit.routeLength > 0;
}

function goRound(crowd: Crowd, unit: Unit, barrier: Unit): void {
  const isGathered = barrier.isGathering && isRival(crowd, unit, barrier);
  const end = isGathered && barrier.aim == unit.aim && !unit.isGathering ? barrier.gathersAt : endOfWay(unit);
  const taker = takerOf(crowd, unit, end);
  const isFirm = standsFirm(crowd, barrier, unit.team);
  const isAtEnd = unit.isGathering || overlaps(unit, end, barrier, barrier.at) || isRival(crowd, unit, barrier);
  if (isAtEnd && exists(taker) && gatherAt(crowd, unit, end, taker, !isGathered && !unit.isGathering)) return;
  if (barrier.state == State.Moving && (isAtEnd || !isFirm) && !hasStalled(crowd, unit)) {
    rouse(unit);
  } else if (isFirm && !isAtEnd && findWayRound(crowd, unit)) {
    turnAside(crowd, unit, barrier);
  } else {
    if (isFirm) unit.effort = min(unit.effort + 1, LAST_EFFORT);
    settle(crowd, unit, barrier);
  }
}

/** A unit makes one search for the right of way in the time of a step, whatever the `dt`. */
function hasJustFailed(crowd: Crowd, unit: Unit): bool {
  return unit.effort > 0 && crowd.time < unit.retryAt && unit.retryAt < crowd.time + unit.stepTime;
}

function avoidTraffic(crowd: Crowd, unit: Unit): void {
  countTraffic(crowd, unit.kind.layer);
  if (makeDetour(crowd, unit, DETOUR_STEPS)) turnAside(crowd, unit, none<Unit>());
  unit.delay = 0;
}

/** For a unit that could not step to `point`, or with `NO_POINT` has got to where it meant to gather. */
function getPast(crowd: Crowd, unit: Unit, point: Point): void {
  const blocker = point == NO_POINT ? takerOf(crowd, unit, unit.gathersAt) : blockerAt(crowd, unit, point);
  const barrier = point == NO_POINT ? blocker : barrierAt(crowd, unit, point);
  if (!exists(blocker) || (!exists(barrier) && (blocker.team != unit.team || goesFirst(blocker, unit)))) {
    rouse(unit);
  } else if (exists(barrier) && unit.aim.isPursuit && unit.descends) {
    // Its flow is made so often that it plans round others by itself.
    settle(crowd, unit, barrier);
  } else if (crowd.allowance <= 0) {
    return;
  } else if (point == NO_POINT) {
    if (!gatherAt(crowd, unit, unit.gathersAt, barrier, unit.state != State.Moving)) settle(crowd, unit, barrier);
  } else if (exists(barrier)) {
    goRound(crowd, unit, barrier);
  } else if (hasDespaired(crowd, unit)) {
    settle(crowd, unit, blocker);
  } else if (!hasJustFailed(crowd, unit) && !seekWay(crowd, unit, point, blocker)) {
    unit.retryAt = crowd.time + 0.999 * unit.stepTime;
    if (unit.effort >= LAST_EFFORT) settle(crowd, unit, blocker);
    else rouse(unit);
  }
}

/** Adds those who are delayed to those who are held up, and puts all in the order in which they are helped. */
export function listHoldUps(crowd: Crowd): void {
  const held = crowd.held;
  crowd.turn++;
  for (let i = 0; i < held.length; i++) {
    held[i].key = min(held[i].unit.effort, FULL_EFFORT);
    held[i].unit.turn = crowd.turn;
  }
  for (let i = 0; i < crowd.routed.length && crowd.congestion > 0; i++) {
    const unit = crowd.routed[i].unit;
    if (unit.delay < PATIENCE / 4 || unit.turn == crowd.turn || unit.state != State.Moving) continue;
    if (unit.reroutes <= <i32>PATIENCE || unit.routeLength < 2 || unit.isGathering || exists(unit.blocker)) continue;
    const entry = held.push();
    entry.key = 255 - <u64>min<f32>(unit.delay, 255 - LAST_EFFORT - 1);
    entry.unit = unit;
    entry.point = DELAYED;
  }
  sortEntries(crowd, held);
  crowd.allowance = ALLOWANCE + crowd.units.length;
}

/** Safe to repeat, if memory runs out or the crowd pauses. */
export function helpHeldUp(crowd: Crowd): void {
  for (; crowd.cursor < crowd.held.length && !crowd.paused; crowd.cursor++) {
    const unit = crowd.held[crowd.cursor].unit;
    const point = crowd.held[crowd.cursor].point;
    // A plan may have taken it in since, or an ally moved it.
    if (unit.scripted > 0 || (unit.movedAt == crowd.tick && point != DELAYED) || checkArrival(crowd, unit)) continue;
    crowd.work = 0;
    if (point == NO_POINT && !unit.isGathering) findOwnWay(crowd, unit);
    else if (point != DELAYED) getPast(crowd, unit, point);
    else if (crowd.allowance > 0) avoidTraffic(crowd, unit);
    crowd.allowance -= crowd.work;
  }
}
