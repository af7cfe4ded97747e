// A swarm's tick. It is cut into rounds, in each of which most agents need one step. In a round, those that are awake take
// their turns in order of rank, and any that they run into wake and take theirs after them. Only neighbours need be in order,
// so the map is gone through a district at a time, whose agents fit the processor's cache.
//
// If memory runs out, which only a plan can make it do, `finishTick` may be called again, and goes on from that turn.
import { State } from '../base/terms';
import { Query } from '../query/query';
import { Agent, Ending, FIRST_TIER, lengthOf, Ranks } from './agent';
import { isInRange, stampOf } from './goal';
import { replan } from './look';
import { addToPile } from './piles';
import { Planned } from './plan';
import { disturb, setOutAfresh } from './rest';
import { DIGITS, PILES, Pile, Swarm } from './swarm';
import { Task } from './terms';
import { arrive, takeTurn, trackGoal } from './turn';

/** No agent takes more steps in one tick, however long that is. */
const MOST_STEPS: i32 = 4096;
/** The work that a round may give to plans which can wait, in sectors: this much, and as much again for so many agents. */
const LEAST_BUDGET: i32 = 64;
const AGENTS_A_BUDGET: i32 = 512;
/** One that others bar from its goal looks for a way again as often as it would have walked this far. */
const BETWEEN_TRIES: f32 = 4;

/** Sorts the turns by one byte of their keys, and keeps the order of equals. */
function sortBy(swarm: Swarm, shift: i32): void {
  const turns = swarm.turns;
  const sorted = swarm.sorted;
  const tallies = swarm.tallies;
  const count = turns.length;
  tallies.clear(DIGITS);
  for (let i = 0; i < count; i++) tallies[(turns[i].key >> shift) & (DIGITS - 1)]++;
  if (tallies[(turns[0].key >> shift) & (DIGITS - 1)] == count) return;
  for (let digit = 0, first = 0; digit < DIGITS; digit++) {
    const tally = tallies[digit];
    tallies[digit] = first;
    first += tally;
  }
  const from = turns.items.asBytes().as<i64>();
  const to = sorted.items.asBytes().as<i64>();
  for (let i = 0; i < count; i++) to[tallies[(turns[i].key >> shift) & (DIGITS - 1)]++] = from[i];
  sorted.length = count;
  swarm.turns = sorted;
  swarm.sorted = turns;
}

/** Sets an agent at rest going again if its goal or the map has changed so that it may get farther. */
function review(swarm: Swarm, agent: Agent): void {
  if (agent.task == Task.Chase) {
    const hasMoved = trackGoal(swarm, agent);
    const hasLeft = hasMoved && lengthOf(agent.goalX - agent.plannedX, agent.goalY - agent.plannedY) > agent.span / 2;
    if (agent.state == State.Arrived ? hasMoved && !isInRange(swarm, agent) : hasLeft) setOutAfresh(agent);
  }
  if (agent.stamp != stampOf(swarm, agent) && agent.state != State.Moving) {
    agent.stamp = stampOf(swarm, agent);
    const isPiled = agent.state == State.Settled && agent.gathered && agent.ending != Ending.Short;
    if (!isPiled || agent.task == Task.Follow) setOutAfresh(agent);
  }
}

/** One that others bar from its goal tries again now and then. */
function retry(swarm: Swarm, agent: Agent): void {
  agent.untilLook -= <f32>(agent.speed * swarm.slice);
  if (agent.untilLook > -BETWEEN_TRIES || agent.triedAt == swarm.stirs) return;
  const planned = replan(swarm, agent, false);
  if (planned == Planned.Later) return;
  agent.triedAt = swarm.stirs;
  agent.untilLook = 0;
  if (agent.ending == Ending.Short) return;
  // One at a time, each would settle again against the rest.
  for (let i = 0; i < swarm.members.length; i++) {
    const other = swarm.members[i].agent;
    if (other.aim != agent.aim || !other.wary || other.state != State.Settled) continue;
    other.wary = other == agent && agent.ending != Ending.Link;
    disturb(other, Ranks.of(FIRST_TIER + 1, 0));
  }
}

/** Lists the turns of the next round. Returns whether anyone has, or will soon have, something to do. */
function beginRound(swarm: Swarm): bool {
  const members = swarm.members;
  const allowance = LEAST_BUDGET + (LEAST_BUDGET * members.length) / AGENTS_A_BUDGET;
  const isFirst = swarm.mostSteps == 0;
  let isWaiting = false;
  let strides: f32 = 0;
  swarm.budget = allowance;
  swarm.readingsLeft = LEAST_BUDGET + allowance;
  swarm.round++;
  swarm.turns.length = 0;
  swarm.piles.asBytes().clear(PILES * <i32>offsetof<Pile>());
  for (let i = 0; i < members.length; i++) {
    const agent = members[i].agent;
    if (isFirst) agent.movedX = agent.movedY = 0;
    if (agent.state > State.Moving) {
      if (agent.task == Task.Chase || agent.task == Task.Follow || agent.stamp != swarm.edit) review(swarm, agent);
      if (agent.gathered && agent.state == State.Settled) addToPile(swarm, agent);
      if (agent.wary && agent.state == State.Settled) {
        retry(swarm, agent);
        isWaiting = isWaiting || agent.triedAt != swarm.stirs;
      }
    }
    if (!agent.awake) continue;
    swarm.enrol(agent);
    strides += <f32>agent.speed / <f32>agent.stride;
  }
  if (isFirst) {
    swarm.roundsLeft = <i32>min(max(ceil((swarm.slice * strides) / <f64>max(swarm.turns.length, 1)), 1), MOST_STEPS);
    swarm.mostSteps = MOST_STEPS / swarm.roundsLeft;
    swarm.slice /= swarm.roundsLeft;
  }
  for (let shift = 0; shift < 32 && swarm.turns.length > 1; shift += 8) sortBy(swarm, shift);
  swarm.cursor = 0;
  return isWaiting || swarm.turns.length > 0;
}

/** `finishTick` comes next. */
export function beginTick(swarm: Swarm, dt: f64): void {
  swarm.roundsLeft = i32(swarm.calmAt != swarm.stirs);
  swarm.calmAt = swarm.stirs;
  swarm.mostSteps = 0;
  swarm.slice = dt;
  swarm.cursor = -1;
  swarm.timeSpent = 0;
}

export function finishTick(swarm: Swarm, query: Query): void {
  if (swarm.roundsLeft == 0) return;
  swarm.query = query;
  for (; swarm.roundsLeft > 0; swarm.roundsLeft--) {
    if (swarm.cursor < 0 && !beginRound(swarm)) break;
    swarm.calmAt = -1;
    swarm.room.holds = false;
    for (; swarm.cursor < swarm.turns.length; swarm.cursor++) {
      takeTurn(swarm, swarm.turns[swarm.cursor].agent);
      swarm.timeSpent = 0;
    }
    swarm.cursor = -1;
  }
  // A quarry may have moved after its chaser did.
  for (let i = 0; swarm.chasers > 0 && i < swarm.members.length; i++) {
    const agent = swarm.members[i].agent;
    if (agent.task != Task.Chase || isInRange(swarm, agent) == (agent.state == State.Arrived)) continue;
    if (agent.state == State.Arrived) setOutAfresh(agent);
    else arrive(swarm, agent);
  }
}
