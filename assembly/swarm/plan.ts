// An agent's way: a straight line if nothing can beat that, or else stations, which are the positions of a square as wide
// as it is. They are read from the game's field, or from a wave that it shares, or found as `findPath` would find them.
// A way stops at its first link, and one that is read stops after some stations. The agent then plans again.
import { Compass, Direction, Point, Points } from '../base/geometry';
import { create, exists, List, none } from '../base/memory';
import { NO_DIRECTION, NO_POINT, NO_RANGE, Outcome, State } from '../base/terms';
import { descend } from '../field/descent';
import { Field } from '../field/field';
import { Wave } from '../flow/wave';
import { Hierarchy } from '../hierarchy/hierarchy';
import { Clearance } from '../map/clearance';
import { Moves, NO_MOVE, nextMove } from '../map/moves';
import { Terrain } from '../map/terrain';
import { findPath } from '../query/find-path';
import { beginQuery, setLimits, setTargets } from '../query/query';
import { Agent, centreOf, Ending, lengthOf, octile, Ranks, Station } from './agent';
import { findFlow, mismatch, refuses, spreadTo, workOfSearch } from './flows';
import { covers, listTargets, nearestInSquare, plannedRange, stampOf } from './goal';
import { isInSight, isPassable, rateOfLine } from './lines';
import { Flow, Swarm } from './swarm';
import { Task } from './terms';
import { clearOfWalls } from './walls';

/** The stations that are read from a field or a wave at a time. */
export const HORIZON: i32 = 32;
/** The work of reading them, in sectors. */
const WORK_OF_READING: i32 = 4;
/** A disc may stand where its square cannot. It looks this far for a position to set out from. */
const FARTHEST_START: i32 = 16;
/** Of steps that cost the same to this share, the one that points most nearly at the goal is taken. */
const TIE: f64 = 0.01;

/** How a plan turned out. */
export enum Planned {
  Way,
  NoWay,
  /** It could wait, and must. The old way stands. */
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

/** Forgets the old way, and makes room for this many stations. */
function beginWay(swarm: Swarm, agent: Agent, stations: i32): void {
  if (!exists(agent.route)) agent.route = create<List<Station>>();
  agent.route.reserve(stations);
  agent.route.length = 0;
  agent.station = 0;
  agent.plannedX = agent.goalX;
  agent.plannedY = agent.goalY;
  agent.stamp = stampOf(swarm, agent);
  agent.drift = 0;
}

function addStation(agent: Agent, point: Point, left: f64): void {
  const station = agent.route[agent.route.length++];
  station.point = point;
  station.left = <f32>left;
}

function endAt(agent: Agent, ending: Ending, x: f64, y: f64, left: f32): void {
  agent.ending = ending;
  agent.endX = x;
  agent.endY = y;
  agent.endLeft = left;
}

/** Ends the way in the middle of its last station. */
function endAtStation(agent: Agent, ending: Ending): void {
  const last = agent.route.last();
  const x = centreOf(Points.x(last.point), agent.width);
  endAt(agent, ending, x, centreOf(Points.y(last.point), agent.width), last.left);
}

function endAtLink(agent: Agent, landing: Point, fare: f64): void {
  // What has been paid toward the same link stays paid.
  if (agent.landing != landing) agent.fare = fare;
  agent.landing = landing;
  endAtStation(agent, Ending.Link);
}

/** Ends the way as near the goal as the last station allows. */
function endNearGoal(swarm: Swarm, agent: Agent, ending: Ending): void {
  const walls = swarm.walls;
  const last = agent.route.last().point;
  let x = nearestInSquare(Points.x(last), agent.radius, agent.goalX);
  let y = nearestInSquare(Points.y(last), agent.radius, agent.goalY);
  if (covers(swarm.charts[agent.width], last, walls.cellAt(agent.goalX, agent.goalY))) {
    ending = Ending.Goal;
    if (clearOfWalls(walls, agent.goalX, agent.goalY, agent.radius)) {
      x = walls.x;
      y = walls.y;
    }
  }
  endAt(agent, ending, x, y, 0);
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
  beginWay(swarm, agent, 0);
  endAt(agent, Ending.Goal, x, y, 0);
  return true;
}

/** From an agent's position to that of a field's footprint with the same middle, which lies on the map. */
function positionInField(field: Field, agent: Agent, position: Point): Point {
  const clearance = field.terrain.clearance;
  const x = Points.x(position) + ((agent.width - clearance.agentWidth) >> 1);
  return Points.at(max(x, 0), max(Points.y(position) + ((agent.width - clearance.agentHeight) >> 1), 0));
}

function valueAt(agent: Agent, wave: Wave, position: Point): f64 {
  if (exists(wave)) return wave.costAt(position);
  const field = agent.lure.field;
  return field.valueAt(field.terrain.clearance.indexOf(positionInField(field, agent, position)));
}

/** Reads stations down a wave or, if that is none, down the agent's field, by the moves that are legal for the agent. */
function readDown(swarm: Swarm, agent: Agent, wave: Wave, start: Point): void {
  const chart = swarm.charts[agent.width];
  const field = exists(wave) ? none<Field>() : agent.lure.field;
  const goal = exists(wave) ? swarm.walls.cellAt(agent.goalX, agent.goalY) : field.goal;
  beginWay(swarm, agent, HORIZON);
  swarm.budget -= WORK_OF_READING;
  for (let at = start; ; ) {
    const here = valueAt(agent, wave, at);
    const dx: f64 = goal == NO_POINT ? 0 : Points.x(goal) - Points.x(at);
    const dy: f64 = goal == NO_POINT ? 0 : Points.y(goal) - Points.y(at);
    const pull = (TIE * chart.cheapest) / (lengthOf(dx, dy) + 1);
    let best = NO_MOVE;
    let least: f64 = Infinity;
    for (let move = nextMove(chart, at, NO_MOVE); move != NO_MOVE; move = nextMove(chart, at, move)) {
      let total = valueAt(agent, wave, Moves.target(chart, at, move));
      if (total >= here) continue;
      const stepping = move < NO_DIRECTION;
      if (exists(field) && stepping && !field.terrain.allows(positionInField(field, agent, at), move)) continue;
      total +=
        exists(field) && stepping
          ? field.terrain.cost(positionInField(field, agent, at), move)
          : Moves.cost(chart, at, move);
      if (stepping) total -= (pull * (dx * Compass.dx(move) + dy * Compass.dy(move))) / Moves.length(chart, move);
      if (total >= least) continue;
      least = total;
      best = move;
    }
    addStation(agent, at, here);
    if (exists(field) && least > here && descend(field, positionInField(field, agent, at)) == NO_MOVE) {
      if (at == start) endAt(agent, Ending.Spot, agent.x, agent.y, 0);
      else endAtStation(agent, Ending.Spot);
    } else if (best == NO_MOVE) {
      if (exists(field)) endAtStation(agent, Ending.Short);
      else endNearGoal(swarm, agent, Ending.Spot);
    } else if (best >= NO_DIRECTION) endAtLink(agent, Moves.target(chart, at, best), Moves.cost(chart, at, best));
    else if (agent.route.length == HORIZON) endAtStation(agent, Ending.More);
    else {
      at += Compass.delta(best);
      continue;
    }
    return;
  }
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
    for (
      let y = max(<i32>ceil(other.y - half - reach), 0);
      y <= min(<i32>(other.y - half + reach), chart.height - 1);
      y++
    ) {
      for (
        let x = max(<i32>ceil(other.x - half - reach), 0);
        x <= min(<i32>(other.x - half + reach), chart.width - 1);
        x++
      ) {
        const position = Points.at(x, y);
        if (position != start && other.distanceTo(half + x, half + y) < reach) terrain.close(position);
      }
    }
  }
}

/** Finds the agent's own way. */
function search(swarm: Swarm, agent: Agent, start: Point): Planned {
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
  if (agent.wary) closeObstacles(swarm, agent, query.terrain, start);
  const outcome = findPath(query, none<Hierarchy>());
  swarm.budget -=
    workOfSearch(agent.distanceTo(agent.goalX, agent.goalY)) + (agent.wary ? swarm.members.length >> 4 : 0);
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

/** Gives the agent a new way. One whose goal is off by up to `tolerance` will do. */
export function plan(swarm: Swarm, agent: Agent, tolerance: f64, urgent: bool): Planned {
  if (!urgent && swarm.budget <= 0) return Planned.Later;
  if (agent.buried) return Planned.NoWay;
  if (agent.task != Task.Follow && planLine(swarm, agent)) return Planned.Way;
  const start = startOf(swarm, agent, swarm.charts[agent.width]);
  if (start == NO_POINT) return Planned.NoWay;
  if (agent.task == Task.Follow) {
    if (valueAt(agent, none<Wave>(), start) == Infinity) return Planned.NoWay;
    readDown(swarm, agent, none<Wave>(), start);
    return Planned.Way;
  }
  const flow = agent.wary ? none<Flow>() : findFlow(swarm, agent, start, tolerance);
  if (!exists(flow)) return search(swarm, agent, start);
  if (!spreadTo(swarm, flow, start, urgent)) return Planned.Later;
  if (refuses(flow, start)) {
    const isSure = mismatch(flow, agent) == 0 && !flow.wave.goals.isEmpty && !flow.wave.mayHaveOverflowed;
    return isSure && !agent.nearest ? Planned.NoWay : search(swarm, agent, start);
  }
  readDown(swarm, agent, flow.wave, start);
  agent.drift = <f32>mismatch(flow, agent);
  return Planned.Way;
}
