// Waves that agents with one goal share. None is told to: once enough plans have been made toward one place to pay for a
// wave, the next makes one. A wave serves every agent for whom its goal is near enough to the true one, which is a
// share of the way that is left. So a quarry on the run leaves a trail of them: small ones for those close behind, often
// replaced, and a large one, seldom replaced, for the rest. Each spreads only as far as it is asked to.
import { Point } from '../base/geometry';
import { exists, none } from '../base/memory';
import { SECTOR_SHIFT } from '../base/terms';
import { createWave } from '../flow/wave';
import { Agent, lengthOf } from './agent';
import { listNearest, listTargets, plannedRange } from './goal';
import { isPassable } from './lines';
import { DEMANDS, FLOWS, Flow, Swarm } from './swarm';
import { Task } from './terms';

/** A wave solves this many sectors between looks at whether it has got far enough. */
const SLICE: i32 = 4;
/** For an agent that cannot go on without it, a wave may overdraw the budget by this much, and by an eighth of its size. */
const OVERDRAFT: i32 = 1024;

/** The work of one agent's own search over this distance, in sectors. It is a guess that depends on no machine. */
export function workOfSearch(distance: f64): i32 {
  return 16 + <i32>distance;
}

/** How far a wave's goals may lie from those of an agent's order. */
export function mismatch(flow: Flow, agent: Agent): f64 {
  const ranged = agent.gap > 0 ? abs(flow.radius - agent.radius) : 0;
  return lengthOf(flow.x - agent.goalX, flow.y - agent.goalY) + abs(flow.range - plannedRange(agent)) + ranged;
}

function serves(swarm: Swarm, flow: Flow, agent: Agent, tolerance: f64): bool {
  if (flow.edit != swarm.edit || flow.task != agent.task || <i32>ceil(2 * flow.radius) != agent.width) return false;
  if (mismatch(flow, agent) > tolerance) return false;
  if (flow.aim == agent.aim) return true;
  const walls = swarm.walls;
  const cell = walls.cellAt(flow.x, flow.y);
  return walls.tiles.isOpen(cell) && isPassable(walls, flow.x, flow.y, agent.goalX, agent.goalY, agent.radius);
}

/** Starts a wave, or brings one whose clearance has moved back to where it was. */
function restore(swarm: Swarm, flow: Flow): void {
  if (!exists(flow.wave)) flow.wave = createWave();
  const wave = flow.wave;
  const chart = swarm.charts[<i32>ceil(2 * flow.radius)];
  const cell = swarm.walls.cellAt(flow.x, flow.y);
  wave.begin(chart);
  listTargets(swarm, flow.task, flow.x, flow.y, flow.range, flow.radius);
  flow.isShort = swarm.targets.length == 0 && !swarm.walls.tiles.isOpen(cell);
  if (flow.isShort) listNearest(swarm, chart, cell);
  for (let i = 0; i < swarm.targets.length; i++) wave.goals.add(swarm.targets[i].point);
  wave.start(wave.goals);
  wave.spread(flow.spent);
  flow.lost = 0;
}

/** Whether a wave has run out without coming to `start`. */
export function refuses(flow: Flow, start: Point): bool {
  return flow.wave.search.settled == Infinity && flow.wave.costAt(start) == Infinity;
}

/** Counts an agent's plan. Returns whether there have been enough to pay for a wave that reaches it. */
function isInDemand(swarm: Swarm, agent: Agent): bool {
  const cell = swarm.walls.cellAt(agent.goalX, agent.goalY);
  const place = (agent.task == Task.Chase ? agent.aim : cell) * 9 + agent.width;
  const demand = swarm.demands[(<u32>(place * 0x61c88647) >>> 16) % DEMANDS];
  demand.count = demand.place == place ? demand.count + i32(demand.planner != agent.id) : 0;
  demand.place = place;
  demand.planner = agent.id;
  const distance = agent.distanceTo(agent.goalX, agent.goalY);
  const side = ((2 * <i32>distance) >> SECTOR_SHIFT) + 1;
  if (demand.count * workOfSearch(distance) < min(side * side, swarm.walls.tiles.sectorCount)) return false;
  demand.count = 0;
  return true;
}

/** The wave that an agent at `start` should read: of those that serve it, the one that has spread farthest. Or none. */
export function findFlow(swarm: Swarm, agent: Agent, start: Point, tolerance: f64): Flow {
  let best = none<Flow>();
  let oldest = swarm.flows[0];
  for (let i = 0; i < FLOWS; i++) {
    const flow = swarm.flows[i];
    if (flow.usedAt - oldest.usedAt < 0) oldest = flow;
    if ((exists(best) && flow.spent <= best.spent) || !serves(swarm, flow, agent, tolerance)) continue;
    if (flow.lost) restore(swarm, flow);
    if (mismatch(flow, agent) == 0 || !refuses(flow, start)) best = flow;
  }
  if (!exists(best)) {
    if (oldest.usedAt == swarm.round || !isInDemand(swarm, agent)) return best;
    best = oldest;
    best.x = agent.goalX;
    best.y = agent.goalY;
    best.range = plannedRange(agent);
    best.radius = agent.radius;
    best.edit = swarm.edit;
    best.task = agent.task;
    best.aim = agent.aim;
    best.spent = 0;
    best.lost = 1;
    restore(swarm, best);
  }
  best.usedAt = swarm.round;
  return best;
}

/** Spreads a wave until it has come to `start` or has run out. Returns false if the round's budget runs out first. */
export function spreadTo(swarm: Swarm, flow: Flow, start: Point, urgent: bool): bool {
  while (!flow.wave.hasSettled(start) && !refuses(flow, start)) {
    if (swarm.budget <= (urgent ? -OVERDRAFT - (flow.spent >> 3) : 0)) return false;
    flow.wave.spread(SLICE);
    flow.spent += SLICE;
    swarm.budget -= SLICE;
  }
  return true;
}
