// Coming to rest, and setting out again.
//
// An agent that has the right of way and still gets nowhere has stalled. Against a pile of allies that are where it is
// bound, it settles. Otherwise it falls back a tier, so that those in its way go first: that is PIBT's backtracking. It
// is first again once it is nearer than it has ever been. One that is disturbed at rest comes back behind whoever
// disturbed it. There are only so many tiers and returns, and a way is only so long, so allies with fixed goals come to rest.
import { State } from '../base/terms';
import { Agent, Ending, FIRST_TIER, Hindrance, LAST_TIER, Ranks } from './agent';
import { gather } from './buckets';
import { isNearEnough, joinPile } from './piles';
import { Swarm } from './swarm';
import { Task } from './terms';

/** An agent takes stock after the effort of this many spans, and sooner at a pile. */
const PATIENCE: f32 = 8;
const PATIENCE_AT_PILE: f32 = 2;
/** Walking round a pile or a queue takes only this share of the effort. */
const EASE: f32 = 0.1;
/** It has stalled if its headway was less than this share of its effort. */
const LEAST_HEADWAY: f32 = 0.1;
/** After this many returns, an agent comes back in the last tier. */
const MOST_RETURNS: i32 = 32;
/** Headway takes away this much of its deference. */
const REPAYMENT: f32 = 2;

/** The rank of an agent that has no way to go. */
export function restingRank(agent: Agent): i32 {
  if (agent.task == Task.Hold || agent.speed == 0 || agent.buried) return Ranks.HOLDING;
  if (agent.task == Task.Steer) return agent.state == State.Moving ? Ranks.STEERING : Ranks.HOLDING;
  return Ranks.RESTING;
}

export function dropAnchor(agent: Agent): void {
  agent.anchored = true;
  agent.anchorX = agent.x;
  agent.anchorY = agent.y;
}

/** Stands an agent still. `gathered` says whether that is as near as those bound for the same place will get. */
export function rest(agent: Agent, state: State, gathered: bool): void {
  agent.state = state;
  agent.gathered = gathered;
  agent.rank = restingRank(agent);
  agent.awake = false;
  agent.headingX = agent.headingY = agent.unmetX = agent.unmetY = 0;
  agent.plannedX = agent.goalX;
  agent.plannedY = agent.goalY;
  dropAnchor(agent);
}

/** Sets an agent that has a goal going, in this tier. It plans anew. */
export function setOut(agent: Agent, tier: i32): void {
  agent.state = State.Moving;
  agent.awake = true;
  agent.gathered = false;
  agent.tier = tier;
  agent.ending = Ending.None;
  agent.untilLook = agent.effort = agent.headway = agent.deference = agent.overrun = 0;
}

/** The same for a goal or a map that has changed: what the agent has been through no longer counts. */
export function setOutAfresh(agent: Agent): void {
  setOut(agent, FIRST_TIER);
  agent.best = Infinity;
  agent.returns = 0;
}

/** Sets an agent that was disturbed at rest going again, behind the `rank` that disturbed it. */
export function disturb(agent: Agent, rank: i32): void {
  const tier = Ranks.tierOf(rank);
  agent.returns = tier <= FIRST_TIER && !agent.contested ? 0 : agent.returns + 1;
  if (isNearEnough(agent)) agent.state = State.Settled;
  else setOut(agent, agent.returns > MOST_RETURNS ? LAST_TIER : min(max(tier, FIRST_TIER + 1), LAST_TIER));
  if (tier > FIRST_TIER) agent.deference = Ranks.costOf(rank) + agent.span;
}

/** An agent of this rank has left the spot at (x, y). Those that had settled against it try again. */
export function vacate(swarm: Swarm, agent: Agent, x: f64, y: f64, rank: i32): void {
  const buckets = swarm.buckets;
  for (let i = gather(buckets, agent, x, y, agent.narrowRadius + agent.span) - 1; i >= 0; i--) {
    const other = buckets.found[i];
    if (other.state != State.Settled) continue;
    if (other.team != agent.team || rank <= Ranks.STEERING) setOutAfresh(other);
    else disturb(other, rank);
  }
}

/** Call it when an agent has moved. Returns whether that has taken it off the spot where it stood. */
export function weighAnchor(swarm: Swarm, agent: Agent): bool {
  if (!agent.anchored || agent.distanceTo(agent.anchorX, agent.anchorY) < agent.span / 2) return false;
  agent.anchored = false;
  if (agent.rank != Ranks.RESTING) vacate(swarm, agent, agent.anchorX, agent.anchorY, agent.rank);
  return true;
}

/** Counts a step in which the agent tried to walk `stride`, and walked `round` on its way round a pile or a queue. Acts on a stall. */
export function takeStock(swarm: Swarm, agent: Agent, stride: f32, round: f32): void {
  const left = agent.costLeft;
  const headway = agent.left - left;
  agent.left = left;
  if (agent.deference > 0 && headway > 0) agent.deference = max<f32>(agent.deference - headway * REPAYMENT, 0);
  if (left < agent.best - (agent.span * agent.rate) / 2) {
    agent.best = left;
    agent.tier = FIRST_TIER;
    agent.returns = 0;
    agent.wary = agent.wary && agent.ending == Ending.Short;
  }
  if (agent.hindrances & Hindrance.Queue) return;
  agent.effort += stride - round * (1 - EASE);
  agent.headway += headway;
  const atPile = (agent.hindrances & Hindrance.Pile) != 0;
  if (agent.effort < agent.span * (atPile ? PATIENCE_AT_PILE : PATIENCE)) return;
  const hasStalled = agent.headway < agent.effort * agent.rate * LEAST_HEADWAY;
  agent.effort = agent.headway = 0;
  if (!hasStalled) return;
  const gathers = atPile || isNearEnough(agent);
  if (gathers || agent.tier + 1 >= LAST_TIER) {
    if (gathers) joinPile(swarm, agent);
    else agent.wary = false;
    rest(agent, State.Settled, gathers);
    return;
  }
  if (agent.hindrances & Hindrance.Obstacle) agent.wary = true;
  agent.tier++;
  // Its way may be at fault.
  agent.stamp = 0;
  agent.untilLook = agent.overrun = 0;
}
