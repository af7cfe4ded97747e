// Those that have come to rest round one goal. A newcomer does not ask them to make way: it settles against them. Left at
// that, a pile grows toward where they come from, as a cone of sand does. So one that is held up farther out than the
// rim of a round pile would be walks round it. One that is held up at a corner takes it wide, or all would go in single file.
import { State } from '../base/terms';
import { Agent, Ending, Hindrance, lengthOf } from './agent';
import { gather } from './buckets';
import { PILES, Pile, Swarm } from './swarm';
import { Task } from './terms';

/** An agent walks round a pile when it is this many radii of a disc of the pile's area from the goal. */
const RIM: f32 = 1.3;
/** The tangent of its turn grows by this much for each radius beyond that, and falls off again with distance. */
const SWIRL: f32 = 8;
/** It eases into the turn over this many spans, or it would tremble. */
const EASING: f32 = 2;

/** Once a goal is contested, those within this many cells count as the same. */
export const CONTESTED_REACH: i32 = 6;

/** Goals in one square of four cells by four have one pile. */
function pileOf(swarm: Swarm, agent: Agent): Pile {
  return swarm.piles[(((agent.aim & 0xfff0fff0) * 0x61c88647) >>> 24) & (PILES - 1)];
}

/** Counts an agent that has settled into its pile. */
export function addToPile(swarm: Swarm, agent: Agent): void {
  const pile = pileOf(swarm, agent);
  pile.squares += agent.narrowRadius * agent.narrowRadius;
  pile.x += <f32>(agent.x - agent.goalX);
  pile.y += <f32>(agent.y - agent.goalY);
}

/** The tangent by which an agent that is held up should turn clockwise: wide of a corner, or away from the bulk of its pile. */
function wayRound(swarm: Swarm, agent: Agent): f32 {
  if (!agent.seesEnd) return -agent.bend;
  const pile = pileOf(swarm, agent);
  if (pile.squares == 0) return 0;
  const out = (agent.left / agent.rate - <f32>agent.range - agent.narrowRadius) / sqrt(pile.squares);
  if (out < RIM) return 0;
  const tangent = SWIRL * min(out - RIM, 1 / out);
  return agent.headingX * pile.y > agent.headingY * pile.x ? -tangent : tangent;
}

/** Eases an agent into walking round those that hold it up, or out of that. Returns the tangent of its turn. */
export function swirl(swarm: Swarm, agent: Agent, stride: f32): f32 {
  const isHeldUp = agent.isTravelling && (agent.hindrances & (Hindrance.Queue | Hindrance.Pile)) != 0;
  const eased =
    agent.swirl + (((isHeldUp ? wayRound(swarm, agent) : 0) - agent.swirl) * stride) / (EASING * agent.span);
  agent.swirl = isHeldUp || abs(eased) > 0.05 ? eased : 0;
  return agent.swirl;
}

/** Whether two agents are bound for one place: their goals leave no room for both, or lie within the other's pile. */
function sharesGoal(agent: Agent, other: Agent): bool {
  if (agent.task != Task.MoveTo || other.task != Task.MoveTo) return agent.aim == other.aim;
  const apart = lengthOf(agent.goalX - other.goalX, agent.goalY - other.goalY);
  const reach = (agent.radius + other.radius) * 0.99 + (agent.contested ? <f64>CONTESTED_REACH : 0);
  return apart < reach || (other.state == State.Settled && apart < other.distanceTo(other.goalX, other.goalY));
}

/** An agent has had to start over. It looks whether an ally near its goal has a goal that leaves no room for its own. */
export function checkContest(swarm: Swarm, agent: Agent): void {
  agent.checkedAt = agent.tries;
  if (agent.task != Task.MoveTo) return;
  for (let i = gather(swarm.buckets, agent, agent.goalX, agent.goalY, <f32>CONTESTED_REACH) - 1; i >= 0; i--) {
    const other = swarm.buckets.found[i];
    if (other.task != Task.MoveTo || other.team != agent.team || other.gap > 0) continue;
    const apart = lengthOf(agent.goalX - other.goalX, agent.goalY - other.goalY);
    if (apart < (agent.radius + other.radius) * 0.99) agent.contested = other.contested = true;
  }
}

/** Where there are more goals than room, all would push each other off them. So after a few tries, near one is enough. */
export function isNearEnough(agent: Agent): bool {
  const away = max(agent.left / agent.rate, <f32>agent.distanceTo(agent.goalX, agent.goalY));
  return agent.contested && agent.tries > 2 && away < <f32>CONTESTED_REACH;
}

/** Whether an ally at rest is part of the pile that the agent is to join. */
export function isPiledFor(agent: Agent, other: Agent): bool {
  if (!other.gathered || agent.task < Task.MoveTo || !sharesGoal(agent, other)) return false;
  // One that is content with a range may have room to go farther in, or aside. It is asked twice.
  const isAsking = agent.tries < 2;
  if (other.state == State.Arrived) return other.gap == 0 || !isAsking;
  if (other.gap > agent.gap && isAsking) return false;
  return other.ending != Ending.Short || (other.wary ? other.radius <= agent.radius : other.width <= agent.width);
}

/** An agent settles against a pile. If that has stopped short of the goal, so has the agent, and it will try again as they do. */
export function joinPile(swarm: Swarm, agent: Agent): void {
  agent.wary = agent.wary && agent.ending == Ending.Short;
  for (let i = gather(swarm.buckets, agent, agent.x, agent.y, agent.narrowRadius + agent.span) - 1; i >= 0; i--) {
    const other = swarm.buckets.found[i];
    if (other.ending != Ending.Short || other.team != agent.team || !isPiledFor(agent, other)) continue;
    agent.ending = Ending.Short;
    agent.wary = agent.wary || other.wary;
  }
}
