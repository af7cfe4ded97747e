// Clearing a unit's path, on paper. The unit takes the cheapest path, in which an ally's cells cost a toll. That path
// is a lane. Each ally on it is sent to a refuge, a position off every lane, by a path that is cleared in the same way
// (compare Stilman's planning among movable obstacles, and the pushes of Luna and Bekris's Push and Swap).
//
// An ally in a dead end has no refuge but past the unit that it makes way for. Its path then moves that unit back,
// which tries again from there. So the two back out together as far as the first place where they can pass.
//
// Two units may each have their cheapest path through the other, wherever their refuges lie. So a random try also
// varies the paths: each search shuns some allies, and a unit that is asked in a circle may just shift along a lane.
//
// Footprints really move in the planes, and each step is added to the script. `undoSteps` puts them back. Nothing here
// allocates.
import { Point } from '../base/geometry';
import { exists, none } from '../base/memory';
import { Lattice, NO_POINT, State } from '../base/terms';
import { isFighting, isFixed, isHome, isThereAt } from './arrival';
import { blockerAt, cover, isClaimed, overlaps, rangeBetween } from './footprint';
import { Crowd, LONGEST_CHAIN, Plan } from './records';
import { charge, expand, NO_NODE, nextNode, nodeAt, START, sendScout } from './scout';
import { Unit } from './unit';

/** Why a unit is walked. */
export enum Errand {
  /** The leader: to get back onto its way beyond a jam, or to fulfil its order. */
  Rejoin,
  /** To get back to where its order is fulfilled. */
  Return,
  Refuge,
}

/** What a search for a refuge may do. Each is tried only if the one before has seen all that it could reach. */
enum Licence {
  None,
  /** Go through units that are waiting for this one to move. */
  Through,
  /** That, and stop on any lane but that of the unit which it makes way for. */
  Anywhere,
}

/** In the cheapest steps: what each cell of another unit adds to a position. */
enum Toll {
  Ally = 1,
  /** It is waiting for this unit to move. */
  Waiting = 5,
  Shunned = 32,
}

/** A number below `count`. The dice are a hash, so the crowd stays deterministic. */
export function roll(plan: Plan, count: i32): i32 {
  plan.dice = plan.dice * 0x2c1b3c6d + 0x297a2d39;
  return <i32>((((plan.dice ^ (plan.dice >> 15)) * 0x2c1b3c6d) >> 8) % <u32>count);
}

/** Whether `other` would make way for the leader. Those who have arrived at its own quarry would only change places. */
export function yieldsTo(other: Unit, leader: Unit): bool {
  if (other.team != leader.team || isFixed(other) || isFighting(other)) return false;
  return other.aim != leader.aim || other.state != State.Arrived || !other.aim.isPursuit;
}

/** Whether the leader must wait for `other`: it has a plan, or is on its way with a higher priority. */
export function goesFirst(other: Unit, leader: Unit): bool {
  return other.scripted > 0 || (other.state == State.Moving && other.rank - leader.rank < 0);
}

/** Whether the search under way would rather go round the unit. A random try picks about one in four. */
function isShunned(plan: Plan, unit: Unit): bool {
  return ((plan.shunned >> (unit.id & 15)) & 3) == 3;
}

/** 0 where the unit could stand now, and Infinity where it never could in this plan. */
function tollAt(crowd: Crowd, unit: Unit, point: Point, licence: Licence): f64 {
  const plan = crowd.plan;
  const kind = unit.kind;
  let toll: f64 = 0;
  let crossed = isClaimed(crowd, unit, point);
  for (let y = 0, row = crowd.indexOf(point); y < kind.height; y++, row += crowd.stride) {
    for (let x = 0; x < kind.width; x++) {
      const other = kind.owners[row + x];
      if (!exists(other) || other == unit) continue;
      if (plan.stepsLeft == 0 || !yieldsTo(other, plan.leader)) return Infinity;
      if (other.planDepth >= (licence == Licence.None ? 1 : 2)) return Infinity;
      if (goesFirst(other, plan.leader)) crossed = true;
      toll += isShunned(plan, other) ? Toll.Shunned : other.planDepth > 0 ? Toll.Waiting : Toll.Ally;
    }
  }
  if (crossed) plan.crossed = true;
  return crossed ? Infinity : toll > 0 ? (toll + 2 * Toll.Ally) * kind.clearance.cheapest : 0;
}

/** Adds a footprint to the lanes, or with a `sign` of -1 takes it off again. */
export function markLane(crowd: Crowd, unit: Unit, point: Point, sign: i32): void {
  const lanes = crowd.plan.lanes;
  for (let y = 0, row = crowd.indexOf(point); y < unit.kind.height; y++, row += crowd.stride) {
    for (let x = 0; x < unit.kind.width; x++) lanes[row + x] += <u16>sign;
  }
}

function isOnAnyLane(crowd: Crowd, unit: Unit, point: Point): bool {
  const lanes = crowd.plan.lanes;
  for (let y = 0, row = crowd.indexOf(point); y < unit.kind.height; y++, row += crowd.stride) {
    for (let x = 0; x < unit.kind.width; x++) if (lanes[row + x] != 0) return true;
  }
  return false;
}

/** `asker`'s path is the top of `paths`, from `askerPath` on. */
function isOnPath(plan: Plan, unit: Unit, point: Point, asker: Unit, askerPath: i32): bool {
  for (let i = askerPath; i < plan.paths.length; i++) {
    if (overlaps(unit, point, asker, plan.paths[i].point)) return true;
  }
  return false;
}

/** Where the unit must be in the end, if that is known. */
function homeOf(plan: Plan, unit: Unit): Point {
  if (unit == plan.leader) return plan.complete ? plan.way.last().point : NO_POINT;
  return isHome(unit) ? unit.at : unit.routeLength > 0 && !unit.aim.hasField ? unit.route[0].point : NO_POINT;
}

function overlapsStay(plan: Plan, unit: Unit, point: Point): bool {
  return rangeBetween(Lattice.EightMoves, point, point + unit.kind.extent, plan.stayFirst, plan.stayLast) == 0;
}

/** Whether a refuge beyond the place where the lane ends for good could cut the unit off from its own place on it. */
function couldBeShutOut(crowd: Crowd, unit: Unit): bool {
  const plan = crowd.plan;
  const home = homeOf(plan, unit);
  if (home == NO_POINT || plan.stayFirst == NO_POINT || overlapsStay(plan, unit, unit.plannedAt)) return false;
  return !overlapsStay(plan, unit, home) && isOnAnyLane(crowd, unit, home);
}

/** The next node of the search at which the unit could stand once others have moved, or `NO_NODE`. */
function nextStand(crowd: Crowd, unit: Unit, licence: Licence): i32 {
  const scout = crowd.scout;
  const plan = crowd.plan;
  for (let node = nextNode(scout); node != NO_NODE && plan.work-- > 0; node = nextNode(scout)) {
    const toll =
      node == START || scout.nodes[node].isCharged ? 0 : tollAt(crowd, unit, scout.nodes[node].point, licence);
    if (plan.keepsShort && overlapsStay(plan, unit, scout.nodes[node].point)) continue;
    if (toll == 0) {
      expand(scout, node, unit.aim);
      return node;
    }
    if (toll < Infinity) charge(scout, node, <f32>toll);
  }
  plan.exhausted = plan.work > 0 && !scout.overflowed;
  return NO_NODE;
}

/** Searches for the leader's way, or for a position that fulfils the unit's order. */
function findGoal(crowd: Crowd, unit: Unit, errand: Errand): i32 {
  const scout = crowd.scout;
  const plan = crowd.plan;
  const isLeader = unit == plan.leader;
  plan.keepsShort = false;
  sendScout(scout, unit.kind.clearance, unit.plannedAt);
  if (isLeader) {
    const first = errand == Errand.Rejoin ? plan.rejoin : plan.way.length - 1;
    const last = min(plan.way.length, first + (scout.limit >> 2));
    for (let i = first; i < last; i++) scout.nodes[nodeAt(scout, plan.way[i].point)].isGoal = true;
  }
  for (let node = nextStand(crowd, unit, Licence.None); node != NO_NODE; node = nextStand(crowd, unit, Licence.None)) {
    const found = scout.nodes[node];
    if (found.isGoal || (!isLeader && found.point == unit.at)) return node;
    if (!found.isCharged && isThereAt(crowd, unit, found.point)) return node;
  }
  return NO_NODE;
}

/**
 * The nearest refuge that is free. If the path to it leaves the lanes sooner, at an ally, the unit stops there and that
 * ally moves on toward the gap, so that a dense crowd shifts by one place. With `choices`, it is a random one.
 */
function findRefuge(crowd: Crowd, unit: Unit, licence: Licence, asker: Unit, askerPath: i32): i32 {
  const scout = crowd.scout;
  const plan = crowd.plan;
  const choices = plan.choices > 0 ? 1 + roll(plan, plan.choices) : 1;
  let best = NO_NODE;
  let seen = 0;
  plan.keepsShort = licence != Licence.Anywhere && couldBeShutOut(crowd, unit) && (choices == 1 || roll(plan, 4) > 0);
  sendScout(scout, unit.kind.clearance, unit.plannedAt);
  for (let node = nextStand(crowd, unit, licence); node != NO_NODE; node = nextStand(crowd, unit, licence)) {
    const found = scout.nodes[node];
    const onLane =
      licence == Licence.Anywhere
        ? isOnPath(plan, unit, found.point, asker, askerPath)
        : isOnAnyLane(crowd, unit, found.point);
    if (onLane) continue;
    found.isGoal = true;
    if (found.isCharged) {
      if (best == NO_NODE) best = node;
      continue;
    }
    if (roll(plan, ++seen) == 0) best = node;
    if (seen == choices || node == START) break;
  }
  if (choices > 1) return best;
  for (let node = best; node != NO_NODE; node = scout.nodes[node].parent) if (scout.nodes[node].isGoal) best = node;
  return best;
}

function findPathFor(crowd: Crowd, unit: Unit, errand: Errand, asker: Unit, askerPath: i32): i32 {
  const plan = crowd.plan;
  let licence = Licence.None;
  plan.shunned = 0;
  if (plan.choices > 0) {
    plan.shunned = roll(plan, 1 << 24);
    // It mostly begins with less licence, but with more if one that it is waiting for has asked it to move.
    const first = roll(plan, 3);
    const second = roll(plan, 3);
    licence = unit.planDepth > 1 ? max(first, second) : min(first, second);
  }
  if (errand != Errand.Refuge) return findGoal(crowd, unit, errand);
  let node = findRefuge(crowd, unit, licence, asker, askerPath);
  while (node == NO_NODE && plan.exhausted && licence < Licence.Anywhere) {
    node = findRefuge(crowd, unit, ++licence, asker, askerPath);
  }
  return node;
}

function moveOnPaper(crowd: Crowd, unit: Unit, point: Point): void {
  cover(crowd, unit.kind, unit.plannedAt, none<Unit>());
  cover(crowd, unit.kind, point, unit);
  unit.plannedAt = point;
}

/** Adds a step onto a free position. One that only takes back the last step strikes that out instead. */
export function addStep(crowd: Crowd, unit: Unit, point: Point): bool {
  const script = crowd.script;
  if (script.length > crowd.plan.firstStep && script.last().unit == unit && script.last().from == point) {
    script.length--;
  } else {
    if (script.length == crowd.plan.firstStep + crowd.plan.mostSteps) return false;
    const step = script.push();
    step.unit = unit;
    step.from = unit.plannedAt;
    step.to = point;
  }
  moveOnPaper(crowd, unit, point);
  return true;
}

/** Puts every footprint back where its unit really is. The steps stay in the script. */
export function undoSteps(crowd: Crowd): void {
  for (let i = crowd.script.length - 1; i >= crowd.plan.firstStep; i--) {
    moveOnPaper(crowd, crowd.script[i].unit, crowd.script[i].from);
  }
}

/** Sends away all who stand on the unit's path, the farthest first. It stops early if that moves the unit itself. */
function clearPath(crowd: Crowd, unit: Unit, path: i32, depth: i32): bool {
  const paths = crowd.plan.paths;
  const from = unit.plannedAt;
  let cleared = true;
  for (let i = path; i < paths.length; i++) markLane(crowd, unit, paths[i].point, 1);
  for (let i = path; i < paths.length && cleared && unit.plannedAt == from; i++) {
    const other = blockerAt(crowd, unit, paths[i].point);
    if (!exists(other)) continue;
    crowd.plan.asked = true;
    cleared = depth < LONGEST_CHAIN && runErrand(crowd, other, Errand.Refuge, unit, path, depth + 1);
    // On its way it may have moved others onto the part that was clear.
    i = path - 1;
  }
  for (let i = path; i < paths.length; i++) markLane(crowd, unit, paths[i].point, -1);
  return cleared;
}

function walkPath(crowd: Crowd, unit: Unit, path: i32, errand: Errand): bool {
  const plan = crowd.plan;
  const length = plan.paths.length - path;
  if (errand != Errand.Rejoin) {
    if (length > plan.stepsLeft) return false;
    plan.stepsLeft -= length;
    plan.longestWalk = max(plan.longestWalk, length);
  }
  for (let i = plan.paths.length - 1; i >= path; i--) if (!addStep(crowd, unit, plan.paths[i].point)) return false;
  return true;
}

/** Walks the unit to where its errand ends. `asker` is the unit that a refuge is sought from, and has `askerPath`. */
export function runErrand(crowd: Crowd, unit: Unit, errand: Errand, asker: Unit, askerPath: i32, depth: i32): bool {
  const paths = crowd.plan.paths;
  const nodes = crowd.scout.nodes;
  const path = paths.length;
  let done = false;
  let possible = true;
  if (errand != Errand.Refuge) {
    crowd.plan.stayFirst = homeOf(crowd.plan, unit);
    crowd.plan.stayLast = crowd.plan.stayFirst + unit.kind.extent;
  }
  unit.planDepth++;
  while (possible && !done) {
    const from = unit.plannedAt;
    let node = findPathFor(crowd, unit, errand, asker, askerPath);
    for (; node > START && paths.length < crowd.plan.mostSteps; node = nodes[node].parent) {
      paths.push().point = nodes[node].point;
    }
    possible = node == START && clearPath(crowd, unit, path, depth);
    if (possible && unit.plannedAt == from) possible = done = walkPath(crowd, unit, path, errand);
    paths.length = path;
  }
  unit.planDepth--;
  return done;
}
