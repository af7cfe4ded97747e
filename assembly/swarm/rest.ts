// Coming to rest, and setting out again.
//
// An agent that has the right of way and still gets nowhere has stalled. Against a pile of allies that are where it is
// bound, it settles. Otherwise it falls back a tier, so that those in its way go first: that is PIBT's backtracking. It
// is first again once it is nearer than it has ever been. One that is disturbed at rest sets out a tier behind whoever
// disturbed it. There are only so many tiers, and a way is only so long, so allies with fixed goals come to rest.
import { State } from '../base/terms';
import { Agent, Ending, FIRST_TIER, Hindrance, LAST_TIER, lengthOf, Ranks } from './agent';
import { gather } from './buckets';
import { Swarm } from './swarm';
import { Task } from './terms';

/** An agent takes stock each time it has tried to walk this many spans, times its tier. */
const PATIENCE: f32 = 2;
/** It has stalled if that got it less than this share of the way. */
const LEAST_HEADWAY: f32 = 0.2;

/** The rank of an agent that has no way to go. */
export function restingRank(agent: Agent): i32 {
  if (agent.task == Task.Hold || agent.speed == 0) return Ranks.HOLDING;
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
  agent.shoved = false;
  agent.headingX = agent.headingY = agent.unmetX = agent.unmetY = 0;
  agent.plannedX = agent.goalX;
  agent.plannedY = agent.goalY;
  dropAnchor(agent);
}

/** Sets an agent that has a goal going, in this tier, unless that is the last. It plans anew. */
export function setOut(agent: Agent, tier: i32): void {
  if (tier >= LAST_TIER) {
    if (agent.state == State.Arrived) agent.state = State.Settled;
    return;
  }
  agent.state = State.Moving;
  agent.awake = true;
  agent.gathered = false;
  agent.tier = tier;
  agent.ending = Ending.None;
  agent.untilLook = agent.effort = agent.headway = 0;
}

/** The same for a goal or a map that has changed: what the agent has been through no longer counts. */
export function setOutAfresh(agent: Agent): void {
  setOut(agent, FIRST_TIER);
  agent.best = Infinity;
}

/** The tier behind that of an agent's present rank. */
export function tierBehind(agent: Agent): i32 {
  return (agent.rank >> Ranks.TIER_SHIFT) + 1;
}

/** An agent has left the spot at (x, y). Those that had settled against it try again. */
export function vacate(swarm: Swarm, agent: Agent, x: f64, y: f64, tier: i32): void {
  const buckets = swarm.buckets;
  for (let i = gather(buckets, agent, x, y, 0, 0, agent.narrowRadius + agent.span) - 1; i >= 0; i--) {
    const other = buckets.found[i];
    if (other.state == State.Settled) setOut(other, other.team == agent.team ? tier : FIRST_TIER);
  }
}

/** Call it when an agent has moved. Returns whether that has taken it off the spot where it stood. */
export function weighAnchor(swarm: Swarm, agent: Agent): bool {
  if (!agent.anchored || agent.distanceTo(agent.anchorX, agent.anchorY) < agent.span / 2) return false;
  agent.anchored = false;
  vacate(swarm, agent, agent.anchorX, agent.anchorY, tierBehind(agent));
  return true;
}

/** Whether two agents are bound for one place: the same goal, or one that is nearer the other's than the other is. */
export function sharesGoal(agent: Agent, other: Agent): bool {
  if (agent.aim == other.aim) return true;
  if (agent.task != Task.MoveTo || other.task != Task.MoveTo) return false;
  const apart = lengthOf(agent.goalX - other.goalX, agent.goalY - other.goalY);
  return (
    apart < (agent.radius + other.radius) * 0.99 ||
    (other.gathered && apart < other.distanceTo(other.goalX, other.goalY))
  );
}

/** Whether an ally at rest is part of the pile that the agent is to join, and so is not asked to make way. */
export function isPiledFor(agent: Agent, other: Agent): bool {
  if (!other.gathered || agent.task < Task.MoveTo || !sharesGoal(agent, other) || other.gap > agent.gap) return false;
  if (other.state == State.Settled) return other.ending != Ending.Short || other.width <= agent.width;
  // One that is in range may have room to go farther in.
  const hasRoom = other.gap > 0 || (other.task == Task.Follow && other.lure.field.fleeing);
  return !hasRoom || agent.tier > FIRST_TIER;
}

/** Counts a try at walking `stride`, and acts on a stall. */
export function takeStock(agent: Agent, stride: f32): void {
  const left = agent.costLeft;
  const headway = agent.left - left;
  agent.left = left;
  if (left < agent.best - (agent.span * agent.rate) / 2) {
    agent.best = left;
    agent.tier = FIRST_TIER;
    agent.wary = agent.wary && agent.ending == Ending.Short;
  }
  if (agent.hindrances & Hindrance.Queue) return;
  agent.effort += stride;
  agent.headway += headway / agent.rate;
  const atPile = (agent.hindrances & Hindrance.Pile) != 0;
  if (agent.effort < PATIENCE * agent.span * (atPile ? 1 : <f32>agent.tier)) return;
  const hasStalled = agent.headway < agent.effort * LEAST_HEADWAY;
  agent.effort = agent.headway = 0;
  if (!hasStalled) return;
  if (atPile || agent.tier + 1 == LAST_TIER) {
    agent.wary = false;
    rest(agent, State.Settled, atPile);
    return;
  }
  if (agent.hindrances & Hindrance.Obstacle) agent.wary = true;
  agent.tier++;
  // Its way may be at fault.
  agent.stamp = 0;
  agent.untilLook = 0;
}
