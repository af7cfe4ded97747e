// The last resort, for dead ends and wide units: a unit that is stuck among allies gets the right of way until it is
// through. It plans, on paper, steps for itself and for those in its way (clearing.ts), and the script then sees them
// taken (script.ts).
//
// Why that ends: the plan of a unit that has stalled must take it nearer its goal than it has ever been. If that is all
// the way, it must also bring back everyone whom it moves off their goals. A unit that finds no plan settles.
//
// A unit gets one short search in a tick. The first sends each ally to its nearest refuge. Later ones are longer, up to
// a limit, and draw refuges at random from ever more, which mostly lie where there is most room.
import { Point } from '../base/geometry';
import { create, exists, List, none, Span } from '../base/memory';
import { NO_POINT, State } from '../base/terms';
import { linkBetween, NO_MOVE } from '../map/moves';
import { isHome, isThereAt } from './arrival';
import { takerOf } from './barrier';
import { addStep, Errand, markLane, roll, runErrand, undoSteps, yieldsTo } from './clearing';
import { blockerAt, isClaimed, overlaps } from './footprint';
import { dropRoute, hasStalled, isOverdue, LONGEST_STRUGGLE, MOST_REROUTES, rouse, shareProgress } from './progress';
import { Crowd } from './records';
import { hasManyEnds } from './route';
import { reserveScout } from './scout';
import { runScript } from './script';
import { Unit, Waypoint } from './unit';
import { cutRoute, stepBetween, wayAfter } from './way';

/** The searches after which they are as long as they get, and those after which a unit settles. */
export const FULL_EFFORT: u8 = 12;
export const LAST_EFFORT: u8 = 64;
/** Positions that one of them may visit. Nor does a plan look farther along a way, or ask more steps of others. */
const MOST_WORK: i32 = 1 << 14;

/** The sides of two footprints, added up and halved: 2 for two single cells. */
function spanOf(a: Unit, b: Unit): i32 {
  return (a.kind.width + a.kind.height + b.kind.width + b.kind.height) >> 1;
}

/**
 * The place in the way at which a jam that begins at `first` is over: the first free position. If a crowd that would
 * make way goes on for long, it is just past the first of them. Beyond the way, if there is no such place.
 */
function endOfJam(crowd: Crowd, first: i32): i32 {
  const plan = crowd.plan;
  const unit = plan.leader;
  const way = plan.way;
  const blocker = blockerAt(crowd, unit, way[first].point);
  if (!exists(blocker)) return first;
  let past = -1;
  let firm = false;
  for (let i = first; i < way.length; i++) {
    const point = way[i].point;
    const other = blockerAt(crowd, unit, point);
    if (!exists(other)) return i;
    if (!yieldsTo(other, unit)) firm = true;
    if (past < 0 && !overlaps(unit, point, blocker, blocker.plannedAt)) past = i;
    if (!firm && past >= 0 && i >= past + 2 * spanOf(unit, blocker) && i + 1 < way.length) return past;
  }
  return plan.complete && !exists(takerOf(crowd, unit, way.last().point)) ? way.length - 1 : way.length;
}

function isNeighbour(unit: Unit, from: Point, to: Point): bool {
  const clearance = unit.kind.clearance;
  return stepBetween(clearance, from, to) != NO_MOVE || linkBetween(clearance, from, to) != NO_MOVE;
}

/** Takes the leader past the jam that begins at `first`. Returns its place in the way then, or -1 if it cannot. */
function passJam(crowd: Crowd, first: i32): i32 {
  const plan = crowd.plan;
  const unit = plan.leader;
  const way = plan.way;
  let rejoin = endOfJam(crowd, first);
  if (plan.choices > 0 && rejoin < way.length && roll(plan, 4) == 0) rejoin = first + roll(plan, rejoin - first + 1);
  plan.rejoin = rejoin;
  if (rejoin == way.length && !hasManyEnds(unit.aim)) return -1;
  for (let i = rejoin; i < way.length; i++) markLane(crowd, unit, way[i].point, 1);
  const passed = runErrand(crowd, unit, Errand.Rejoin, none<Unit>(), 0, 0);
  for (let i = rejoin; i < way.length; i++) markLane(crowd, unit, way[i].point, -1);
  plan.work -= (way.length - rejoin) >> 3;
  if (!passed) return -1;
  while (rejoin < way.length && way[rejoin].point != unit.plannedAt) rejoin++;
  return rejoin;
}

/**
 * Takes the leader `horizon` positions along its way, and on past the refuges if nothing more is in the way. Returns
 * its place in the way then, the way's length if it has fulfilled its order elsewhere, or -1.
 */
function lead(crowd: Crowd, horizon: i32): i32 {
  const plan = crowd.plan;
  const unit = plan.leader;
  let reached = passJam(crowd, 0);
  const through = plan.longestWalk - 1;
  // Where its end is taken, the way is as good as over at the last jam, unless that keeps sending it back.
  const mayStopShort = plan.complete && unit.reroutes > 0;
  while (reached >= 0 && reached + 1 < plan.way.length && reached < max(horizon, through)) {
    const next = plan.way[reached + 1].point;
    const free = !exists(blockerAt(crowd, unit, next)) && !isClaimed(crowd, unit, next);
    if (free && isNeighbour(unit, unit.plannedAt, next)) reached = addStep(crowd, unit, next) ? reached + 1 : -1;
    else if (reached < horizon && (endOfJam(crowd, reached + 1) < plan.way.length || !mayStopShort))
      reached = passJam(crowd, reached + 1);
    else break;
  }
  return reached;
}

function isDisplaced(crowd: Crowd, unit: Unit): bool {
  const plan = crowd.plan;
  if (unit == plan.leader ? unit.plannedAt == plan.way.last().point : !isHome(unit) || unit.plannedAt == unit.at) {
    return false;
  }
  return !isThereAt(crowd, unit, unit.plannedAt);
}

/** Brings back those who were moved off their goals. The last to leave goes first: it came from deepest in. */
function bringBack(crowd: Crowd): bool {
  const plan = crowd.plan;
  const script = crowd.script;
  let checked = none<Unit>();
  // The leader comes last, since it may have been sent back along all its steps, which strikes them out.
  for (let i = script.length - 1; i >= plan.firstStep - 1; i--) {
    const unit = i < plan.firstStep ? plan.leader : script[i].unit;
    if (unit == checked) continue;
    checked = unit;
    if (!isDisplaced(crowd, unit)) continue;
    if (!runErrand(crowd, unit, Errand.Return, none<Unit>(), 0, 0)) return false;
    i = script.length;
  }
  return true;
}

/** One try. On success the script holds its steps, and the result is as for `lead`. Every footprint is put back. */
function tryPlan(crowd: Crowd, horizon: i32): i32 {
  const plan = crowd.plan;
  plan.longestWalk = 0;
  plan.exhausted = false;
  let reached = lead(crowd, horizon);
  const last = plan.way.length - 1;
  if ((reached > last || (reached == last && plan.complete)) && !bringBack(crowd)) reached = -1;
  undoSteps(crowd);
  if (reached < 0) crowd.script.length = plan.firstStep;
  return reached;
}

/** Puts the units of a plan under the script. It takes the leader `steps` along its way. */
function enlist(crowd: Crowd, leader: Unit, steps: i32): void {
  const script = crowd.script;
  // Plans that only win back lost ground may be going round in a circle.
  leader.reroutes = max(leader.reroutes - (leader.deficit > 0 ? MOST_REROUTES >> 3 : 1), 0);
  if (!leader.isJudgedByField) leader.deficit -= <f32>min(steps, leader.routeLength);
  cutRoute(crowd, leader, max(leader.routeLength - steps, 0));
  leader.effort = 0;
  for (let i = crowd.plan.firstStep; i < script.length; i++) {
    const unit = script[i].unit;
    if (unit.scripted++ > 0) continue;
    if (unit.state != State.Arrived) rouse(unit);
    if (unit == leader) continue;
    shareProgress(unit, leader);
    dropRoute(crowd, unit);
  }
  runScript(crowd, crowd.plan.firstStep);
}

/** Makes all the room that a plan may need, and lists `length` positions of the leader's way from `first`. */
function prepare(crowd: Crowd, unit: Unit, first: Point, length: i32, work: i32): void {
  const plan = crowd.plan;
  if (!exists(plan.way)) plan.way = create<List<Waypoint>>();
  if (!exists(plan.paths)) plan.paths = create<List<Waypoint>>();
  if (!exists(plan.lanes)) plan.lanes = Span.zeroed<u16>(crowd.planeLength);
  plan.leader = unit;
  plan.firstStep = crowd.script.length;
  plan.mostSteps = length + (work >> 4);
  plan.paths.reserve(plan.mostSteps);
  crowd.script.reserve(plan.firstStep + plan.mostSteps);
  reserveScout(crowd.scout, unit.kind.clearance, work);
  for (
    plan.way.length = 0;
    first != NO_POINT && plan.way.length < length;
    first = wayAfter(unit, first, plan.way.length)
  ) {
    plan.way.push().point = first;
  }
  plan.complete = first == NO_POINT;
  plan.dice = <u32>(crowd.tick * 0x9e3779b1 + unit.id);
  plan.crossed = false;
}

/** Looks for a plan that gets the unit past `blocker`, which keeps it from `first`. Failure adds to its effort. */
export function seekWay(crowd: Crowd, unit: Unit, first: Point, blocker: Unit): bool {
  const plan = crowd.plan;
  const span = spanOf(unit, blocker);
  const doublings = min<i32>(unit.effort, FULL_EFFORT);
  const least = 64 * span * span;
  const granted = <i32>max<i64>(min<i64>((<i64>least) << doublings, MOST_WORK), least);
  const steps = min((3 * span) << doublings, MOST_WORK >> 3);
  const horizon = hasStalled(crowd, unit) ? <i32>min<f32>(max<f32>(unit.deficit, 0), <f32>MOST_WORK) : 0;
  // The lane must be longer than any walk, or its far end would pass for a refuge.
  prepare(crowd, unit, first, min(horizon + 2 * steps + 4 * span, MOST_WORK), granted);
  let work = granted;
  let reached = -1;
  for (let tries = 0; reached < 0 && work > 0 && (tries == 0 || (plan.asked && doublings > 2)); tries++) {
    plan.choices = tries > 0 || unit.effort >= FULL_EFFORT ? 1 << roll(plan, min(doublings, 9) + 1) : 0;
    const share = min(granted >> (plan.choices > 0 ? roll(plan, 2) : 0), work) + horizon;
    plan.work = share;
    plan.stepsLeft = steps;
    plan.asked = false;
    reached = tryPlan(crowd, horizon);
    work -= share - plan.work + (granted >> 8) + 1;
  }
  crowd.work += granted - work;
  if (crowd.script.length > plan.firstStep) {
    enlist(crowd, unit, reached + 1);
    return true;
  }
  // Those whom it had to wait for will get through, or settle, unless its searches leave no allowance for theirs.
  const waits = plan.crossed && !isOverdue(crowd, unit, LONGEST_STRUGGLE);
  if (!waits || unit.effort < FULL_EFFORT) unit.effort = min(unit.effort + 1, LAST_EFFORT);
  return false;
}
