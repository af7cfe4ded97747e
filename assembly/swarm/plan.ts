// Where an agent's way comes from. It is a straight line if nothing can beat that. Otherwise it is read from the game's field
// or from a wave that the agent shares, or found as `findPath` would find it. A way stops at its first link.
import { Compass, Direction, Point, Points } from '../base/geometry';
import { exists, none } from '../base/memory';
import { NO_DIRECTION, NO_POINT, NO_RANGE, Outcome, State } from '../base/terms';
import { Wave } from '../flow/wave';
import { Hierarchy } from '../hierarchy/hierarchy';
import { Clearance } from '../map/clearance';
import { Terrain } from '../map/terrain';
import { findPath } from '../query/find-path';
import { beginQuery, setContact, setLimits, setTargets } from '../query/query';
import { Agent, centreOf, Ending, octile, Ranks } from './agent';
import { findFlow, mismatch, refuses, spreadTo, workOfSearch } from './flows';
import { listTargets, plannedRange } from './goal';
import { isInSight, isPassable, rateOfLine } from './lines';
import { readDown, valueAt } from './reading';
import { Flow, Swarm } from './swarm';
import { Task } from './terms';
import { clearOfWalls } from './walls';
import { addStation, beginWay, endAt, endAtLink, endNearGoal } from './way';

/** A disc may stand where its square cannot. It looks this far for a position to set out from. */
const FARTHEST_START: i32 = 16;
/** A search counts as one reading of a field for this much of its work. */
const WORK_OF_READING: i32 = 64;

/** How a plan turned out. */
export enum Planned {
  Way,
  NoWay,
  /** It must wait for a later round. The old way stands. */
  Later,
}

/** How far a line must pass from corners. An agent keeps a little off them, but amid others it will slide along one. */
export function berthOf(agent: Agent, squeezing: bool): f64 {
  const half = <f64>agent.width / 2;
  return squeezing ? max(agent.radius - agent.span * 0.375, half - 0.499) : min(agent.radius + 0.05, half - 1e-6);
}

/** The nearest open position that the agent can walk straight to, or `NO_POINT`. */
function startOf(swarm: Swarm, agent: Agent, chart: Clearance): Point {
  const own = agent.position;
  let best = NO_POINT;
  let least: f64 = FARTHEST_START;
  for (let ring = 0; <f64>ring - 0.5 < least; ring++) {
    for (let y = max(Points.y(own) - ring, 0); y <= min(Points.y(own) + ring, chart.height - 1); y++) {
      for (let x = max(Points.x(own) - ring, 0); x <= min(Points.x(own) + ring, chart.width - 1); x++) {
        const position = Points.at(x, y);
        if (Points.chebyshev(own, position) < ring || !chart.isOpen(position)) continue;
        if (ring == 0) return own;
        const toX = centreOf(x, agent.width);
        const toY = centreOf(y, agent.width);
        const distance = agent.distanceTo(toX, toY);
        if (distance >= least || !isPassable(swarm.walls, agent.x, agent.y, toX, toY, berthOf(agent, true))) continue;
        least = distance;
        best = position;
      }
    }
  }
  return best;
}

/** Takes the straight line to the goal, if it is free and nothing could be cheaper. */
function planLine(swarm: Swarm, agent: Agent): bool {
  const walls = swarm.walls;
  if (agent.wary || walls.tiles.hasShortcuts || !clearOfWalls(walls, agent.goalX, agent.goalY, agent.radius))
    return false;
  const x = walls.x;
  const y = walls.y;
  const rate = rateOfLine(walls, none<Terrain>(), agent.x, agent.y, x, y, berthOf(agent, agent.crowded));
  if (rate > walls.tiles.cheapest * 1.000001) return false;
  swarm.readingsLeft -= i32(agent.ending != Ending.None);
  beginWay(swarm, agent, 0);
  endAt(agent, Ending.Goal, x, y, 0);
  return true;
}

/** Closes the positions where the agent would overlap an enemy or a holder that stands still. */
function closeObstacles(swarm: Swarm, agent: Agent, terrain: Terrain, start: Point): void {
  const chart = terrain.clearance;
  const half = <f64>agent.width / 2;
  for (let i = 0; i < swarm.members.length; i++) {
    const other = swarm.members[i].agent;
    if (other.team == agent.team && other.rank != Ranks.HOLDING) continue;
    if (other == agent.quarry || (other.state == State.Moving && other.hindrances == 0)) continue;
    // No line of the smallest discs has a gap between the middles of cells.
    const reach = max(agent.radius + other.radius, 0.71);
    const right = min(<i32>(other.x - half + reach), chart.width - 1);
    const bottom = min(<i32>(other.y - half + reach), chart.height - 1);
    for (let y = max(<i32>(other.y - half - reach), 0); y <= bottom; y++) {
      for (let x = max(<i32>(other.x - half - reach), 0); x <= right; x++) {
        const position = Points.at(x, y);
        if (position != start && other.distanceTo(half + x, half + y) < reach) terrain.close(position);
      }
    }
  }
}

/** Finds the agent's own way. */
function search(swarm: Swarm, agent: Agent, start: Point): Planned {
  if (swarm.readingsLeft <= 0) return Planned.Later;
  const chart = swarm.charts[agent.width];
  const walls = swarm.walls;
  const query = swarm.query;
  const targets = swarm.targets;
  const goal = walls.cellAt(agent.goalX, agent.goalY);
  listTargets(swarm, agent.task, agent.goalX, agent.goalY, plannedRange(agent), agent.radius);
  const inNook = targets.length == 0 && walls.tiles.isOpen(goal);
  const nearest = agent.nearest || agent.wary || inNook;
  if (targets.length == 0 && !nearest) return Planned.NoWay;
  beginQuery(query, chart, start, NO_DIRECTION);
  if (targets.length == 0) {
    targets.push().point = goal;
    setTargets(query, targets.items.asBytes().as<Point>(), 1, 0);
  } else setTargets(query, targets.items.asBytes().as<Point>(), targets.length, NO_RANGE);
  setLimits(query, Infinity, true, nearest);
  setContact(query, walls.tiles);
  if (agent.wary) closeObstacles(swarm, agent, query.terrain, start);
  const outcome = findPath(query, none<Hierarchy>());
  const work = workOfSearch(agent.distanceTo(agent.goalX, agent.goalY));
  swarm.budget -= work + (agent.wary ? swarm.members.length >> 4 : 0);
  swarm.readingsLeft -= work / WORK_OF_READING;
  if (outcome != Outcome.Complete && outcome != Outcome.Partial) return Planned.NoWay;

  const legs = query.legs;
  const last = <Point>legs.last().end;
  const beyond =
    outcome == Outcome.Partial
      ? octile(<f32>(Points.x(goal) - Points.x(last)), <f32>(Points.y(goal) - Points.y(last))) * chart.cheapest
      : 0;
  let left = legs.last().cost + beyond;
  beginWay(swarm, agent, <i32>legs.last().index + 1);
  addStation(agent, start, left);
  for (let i = 1; i < legs.length; i++) {
    const leg = legs[i];
    if (leg.direction == NO_DIRECTION) {
      endAtLink(agent, <Point>leg.end, leg.stepCost);
      return Planned.Way;
    }
    for (let back = <i32>(leg.index - legs[i - 1].index) - 1; back >= 0; back--) {
      left -= leg.stepCost;
      addStation(agent, <Point>leg.end - Compass.delta(<Direction>leg.direction) * back, max(left, 0));
    }
  }
  endNearGoal(swarm, agent, outcome == Outcome.Partial ? Ending.Short : Ending.Spot);
  agent.endLeft = beyond;
  if (inNook && !agent.wary && isInSight(walls, agent.endX, agent.endY, agent.goalX, agent.goalY))
    agent.ending = Ending.Spot;
  return Planned.Way;
}

function read(swarm: Swarm, agent: Agent, wave: Wave, start: Point): Planned {
  if (swarm.readingsLeft-- <= 0) return Planned.Later;
  readDown(swarm, agent, wave, start);
  return Planned.Way;
}

/** Gives the agent a new way. One whose goal is off by up to `tolerance` will do. */
export function plan(swarm: Swarm, agent: Agent, tolerance: f64, urgent: bool): Planned {
  if (agent.ending != Ending.None && (swarm.readingsLeft <= 0 || (!urgent && swarm.budget <= 0))) return Planned.Later;
  if (agent.buried) return Planned.NoWay;
  if (agent.task != Task.Follow && planLine(swarm, agent)) return Planned.Way;
  const start = startOf(swarm, agent, swarm.charts[agent.width]);
  if (start == NO_POINT) return Planned.NoWay;
  if (agent.task == Task.Follow) {
    return valueAt(agent, none<Wave>(), start) == Infinity ? Planned.NoWay : read(swarm, agent, none<Wave>(), start);
  }
  const flow = agent.wary ? none<Flow>() : findFlow(swarm, agent, start, tolerance);
  if (!exists(flow) || (flow.isShort && !agent.nearest)) return search(swarm, agent, start);
  if (swarm.readingsLeft <= 0 || !spreadTo(swarm, flow, start, urgent)) return Planned.Later;
  if (refuses(flow, start)) {
    const isSure = mismatch(flow, agent) == 0 && !flow.wave.goals.isEmpty && !flow.wave.mayHaveOverflowed;
    return isSure && !agent.nearest ? Planned.NoWay : search(swarm, agent, start);
  }
  read(swarm, agent, flow.wave, start);
  if (flow.isShort && agent.ending == Ending.Spot) agent.ending = Ending.Short;
  agent.drift = <f32>mismatch(flow, agent);
  return Planned.Way;
}
