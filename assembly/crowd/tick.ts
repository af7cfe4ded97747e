// One tick, from top to bottom: credit, flows, routes, the script, the turns, help for those who are held up, and a
// review of those who rest. Only the turns move anyone of their own accord, and they allocate nothing. So a tick that
// runs out of memory, or pauses for a hierarchy, can go on from where it was.
import { Points } from '../base/geometry';
import { exists } from '../base/memory';
import { Order, State } from '../base/terms';
import { Query } from '../query/query';
import { checkArrival } from './arrival';
import { isPending, refreshFlow } from './flow';
import { helpHeldUp, listHoldUps } from './hold-up';
import { purge } from './members';
import { takeTurn } from './priority';
import { basisOf, hasBlockerStirred, MOST_REROUTES, rouse, takeHeart } from './progress';
import { Crowd, Phase } from './records';
import { pruneScript, releaseClaims, runScript } from './script';
import { sortEntries } from './sort';
import { heedsAnEnemy, steer } from './steer';
import { DUE, Unit } from './unit';

/** With more turns than this, the planes no longer fit the processor's cache, and units of one rank go block by block. */
const MOST_CACHED: i32 = 2048;
const WARM_BATCH: i32 = 64;

/** Whether what a sleeping unit has settled for no longer holds. */
function isDisturbed(crowd: Crowd, unit: Unit): bool {
  if (unit.aim.order == Order.Follow || unit.lookedAt != crowd.moves) {
    if (hasBlockerStirred(unit) || (!exists(unit.aim.flow) && basisOf(crowd, unit) != unit.basis)) return true;
  }
  if (unit.lookedAt == crowd.moves || unit.speed == 0) return false;
  return crowd.time >= unit.retryAt || (unit.aim != unit.told && unit.heedAt == 0 && heedsAnEnemy(crowd, unit));
}

/** After an edit, any route may no longer be the best. Their units look by turns, a few dozen to a step. */
function noteEdit(crowd: Crowd, unit: Unit): void {
  unit.alerted = true;
  if (unit.isGathering) return;
  if (unit.state != State.Moving) takeHeart(crowd, unit);
  if (unit.state != State.Moving || unit.wakeCredit > unit.credit) unit.wakeCredit = 0;
  if (!unit.aim.hasField)
    unit.replanLength = max(unit.replanLength, unit.routeLength - (unit.id % (1 + (crowd.units.length >> 5))));
}

function beginTick(crowd: Crowd, dt: f64): void {
  purge(crowd);
  pruneScript(crowd);
  const units = crowd.units;
  const edited = crowd.edited;
  const commanded = crowd.commanded;
  crowd.tick++;
  crowd.round++;
  crowd.dt = dt;
  crowd.time += dt;
  crowd.mapVersion += i32(edited);
  crowd.moves += i32(edited);
  crowd.edited = false;
  crowd.commanded = false;
  crowd.due.length = 0;
  crowd.atWar = false;
  for (let i = 1; i < units.length && !crowd.atWar; i++) crowd.atWar = units[i].unit.team != units[0].unit.team;
  for (let i = 0; i < units.length; i++) {
    const unit = units[i].unit;
    unit.credit += unit.speed * dt;
    if (edited) noteEdit(crowd, unit);
    if (commanded && unit.state >= State.Settled && isDisturbed(crowd, unit)) unit.wakeCredit = 0;
    unit.turn = unit.credit >= unit.wakeCredit && dt > 0 ? DUE : 0;
    if (unit.turn == DUE) crowd.due.push().unit = unit;
  }
  // Units of one speed step in the same ticks, so flows do their work in the ticks between.
  crowd.busy = !edited && crowd.due.length > 2 * crowd.lastTurns + MOST_REROUTES;
  crowd.lastTurns = crowd.due.length;
  crowd.routed.length = 0;
  crowd.held.length = 0;
  crowd.turn = 0;
  crowd.cursor = 0;
}

function steerAll(crowd: Crowd): void {
  const due = crowd.due;
  const blockMask = due.length > MOST_CACHED ? 0xffff : 0;
  for (; crowd.cursor < due.length && !crowd.paused; crowd.cursor++) {
    const unit = due[crowd.cursor].unit;
    if (!steer(crowd, unit)) unit.turn = 0;
    else if (unit.routeLength > 0) crowd.routed.push().unit = unit;
    const block = ((Points.y(unit.at) >> 4) << 8) | (Points.x(unit.at) >> 4);
    due[crowd.cursor].key = ((<u64>(<u32>unit.rank)) << 16) | (block & blockMask);
  }
}

/** Reads some units and the planes around them, so that their cache misses overlap. WebAssembly has no prefetch. */
function warmUp(crowd: Crowd, first: i32, end: i32): void {
  let sink = 0;
  for (let i = first; i < end; i++) {
    const unit = crowd.due[i].unit;
    sink += unit.turn + unit.lookedAt + unit.reroutes + unit.id + unit.planDepth;
  }
  for (let i = first; i < end; i++) {
    const kind = crowd.due[i].unit.kind;
    const flow = crowd.due[i].unit.aim.flow;
    for (let y = -1, index = crowd.indexOf(crowd.due[i].unit.at) - crowd.stride; y <= 1; y++, index += crowd.stride) {
      sink += kind.clearance.exits[index] + i32(exists(kind.owners[index])) + i32(kind.clearance.costAt(index) > 0);
      if (exists(flow)) sink += i32(flow.values[index] > 0);
    }
  }
  for (let i = first; i < end; i++) {
    const kind = crowd.due[i].unit.kind;
    for (let side = 0, index = crowd.indexOf(crowd.due[i].unit.at); side < 8; side += 2) {
      const other = kind.owners[index + kind.clearance.offsets[side]];
      sink += select(other, crowd.due[i].unit, exists(other)).rank;
    }
  }
  crowd.work = sink;
}

function takeTurns(crowd: Crowd): void {
  sortEntries(crowd, crowd.due);
  runScript(crowd, 0);
  for (let first = 0; first < crowd.due.length; first += WARM_BATCH) {
    const end = min(first + WARM_BATCH, crowd.due.length);
    if (crowd.due.length > MOST_CACHED) warmUp(crowd, first, end);
    for (let i = first; i < end; i++) takeTurn(crowd, crowd.due[i].unit);
  }
}

/** Whether a unit at rest might yet move, though the game does nothing. */
function mayStir(crowd: Crowd, unit: Unit): bool {
  if (unit.wakeCredit < Infinity || (unit.retryAt < Infinity && unit.lookedAt != crowd.moves)) return true;
  return exists(unit.aim.flow) && !unit.isGathering && unit.speed > 0 && isPending(crowd, unit.aim);
}

/** If nobody is moving, all who might try once more, and one of them is `Moving` meanwhile. So a crowd at rest stays so. */
function review(crowd: Crowd): void {
  const units = crowd.units;
  let moving = false;
  for (let i = 0; i < units.length; i++) {
    const unit = units[i].unit;
    if (unit.state == State.Arrived && unit.aim.isPursuit && basisOf(crowd, unit) != unit.basis) unit.alerted = true;
    if (unit.alerted) checkArrival(crowd, unit);
    if (unit.state == State.Moving) moving = true;
    else if (unit.state >= State.Settled && isDisturbed(crowd, unit)) unit.wakeCredit = 0;
  }
  for (let i = 0, isFirst = true; i < units.length && !moving; i++) {
    const unit = units[i].unit;
    if (unit.state < State.Settled || !mayStir(crowd, unit)) continue;
    if (isFirst) rouse(unit);
    isFirst = false;
    unit.wakeCredit = 0;
    unit.retryAt = 0;
  }
}

/** Every kind's addresses must be current, and every followed field's. False if it has paused for a hierarchy. */
export function tickCrowd(crowd: Crowd, query: Query, dt: f64): bool {
  crowd.query = query;
  crowd.paused = false;
  if (crowd.phase == Phase.Ended) {
    beginTick(crowd, dt);
    crowd.phase = Phase.Flows;
  }
  if (crowd.phase == Phase.Flows) {
    for (let aim = crowd.firstWithFlow; exists(aim) && crowd.dt > 0; aim = aim.nextWithFlow) refreshFlow(crowd, aim);
    crowd.phase = Phase.Routes;
  }
  if (crowd.phase == Phase.Routes) {
    steerAll(crowd);
    if (crowd.paused) return false;
    if (crowd.dt > 0) takeTurns(crowd);
    listHoldUps(crowd);
    crowd.cursor = 0;
    crowd.phase = Phase.HoldUps;
  }
  helpHeldUp(crowd);
  if (crowd.paused) return false;
  releaseClaims(crowd);
  review(crowd);
  crowd.phase = Phase.Ended;
  return true;
}
