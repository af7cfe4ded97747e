// From a way to a direction. An agent walks straight toward its mark: the farthest point of its way that it can reach in
// a straight line which clears the corners and costs no more than the way does. It looks again now and then, more often
// near a corner or amid others. That pulls the way taut as it is walked, from wherever the agent has been pushed.
import { Points } from '../base/geometry';
import { none } from '../base/memory';
import { Terrain } from '../map/terrain';
import { Agent, centreOf, Ending, lengthOf, octile } from './agent';
import { stampOf } from './goal';
import { groundOf, rateOfLine } from './lines';
import { berthOf, Planned, plan } from './plan';
import { HORIZON } from './reading';
import { Swarm } from './swarm';
import { Task } from './terms';

/** The least and the most that an agent walks between looks. */
const SHORTEST_WALK: f64 = 0.4;
const LONGEST_WALK: f64 = 4;
/** A line that was free is checked again for this far. */
const FORESIGHT: f64 = 2 * LONGEST_WALK;
/** A mark that is lost from view gives way to an earlier one if that adds no more than this many cells. */
const LONGEST_RETREAT: f32 = 2;
/** A line knows nothing of other agents, so one that is going round some cuts no more than this. */
const WARY_REACH: f64 = 1.6;
/** A line may be dearer than the way by this share of a cell, which is about what counting them differently accounts for. */
const TIE: f32 = 0.1;
/** The bend at a mark is measured to the station this far beyond it. */
const BEND_STATIONS: i32 = 3;
/** A way is renewed when its goal is off by this share of its length, if there is time, and at twice that regardless. */
const STALE: f64 = 1.0 / 8;

function pointX(agent: Agent, station: i32): f64 {
  return station == agent.route.length ? agent.endX : centreOf(Points.x(agent.route[station].point), agent.width);
}

function pointY(agent: Agent, station: i32): f64 {
  return station == agent.route.length ? agent.endY : centreOf(Points.y(agent.route[station].point), agent.width);
}

function leftAt(agent: Agent, station: i32): f32 {
  return station == agent.route.length ? agent.endLeft : agent.route[station].left;
}

/** What prices the ground for an agent in place of the map, or none. */
function terrainOf(agent: Agent): Terrain {
  return agent.task == Task.Follow ? agent.lure.field.terrain : none<Terrain>();
}

function isPricedFor(swarm: Swarm, agent: Agent): bool {
  return agent.task == Task.Follow || !swarm.walls.tiles.plain;
}

function setMark(agent: Agent, station: i32, rate: f32): void {
  agent.station = station;
  agent.seesEnd = station == agent.route.length;
  agent.markX = pointX(agent, station);
  agent.markY = pointY(agent, station);
  agent.markLeft = leftAt(agent, station);
  agent.rate = rate;
}

function rateTo(swarm: Swarm, agent: Agent, x: f64, y: f64, berth: f64): f32 {
  return rateOfLine(swarm.walls, terrainOf(agent), agent.x, agent.y, x, y, berth);
}

/** What it costs to go by a line to a station, and on from there. Both parts are counted as the way is, by 8 moves. */
function costBy(swarm: Swarm, agent: Agent, station: i32, rate: f32): f32 {
  const x = pointX(agent, station);
  const y = pointY(agent, station);
  // A way pays for a cell as it enters, and a line has paid for only half of the last.
  const rest = groundOf(swarm.walls, terrainOf(agent), swarm.walls.cellAt(x, y)) / 2;
  return octile(<f32>(x - agent.x), <f32>(y - agent.y)) * rate + rest + leftAt(agent, station);
}

/** Makes a station the mark, if the line to it is free and no dearer than the present one with the way on from there. */
function tryStation(swarm: Swarm, agent: Agent, station: i32): bool {
  const x = pointX(agent, station);
  const y = pointY(agent, station);
  const distance = agent.distanceTo(x, y);
  // From the mark itself, the next is sure to be worth going to.
  const isNext =
    station == agent.station + 1 && agent.distanceTo(agent.markX, agent.markY) <= (agent.crowded ? agent.span : 0);
  if (agent.wary && distance > WARY_REACH && !isNext) return false;
  const rate = rateTo(swarm, agent, x, y, isNext ? 0 : berthOf(agent, agent.crowded));
  if (rate == Infinity) {
    agent.untilLook = <f32>max(min((distance * swarm.walls.reached) / 2, LONGEST_WALK), SHORTEST_WALK);
    return false;
  }
  const isPriced = !isNext && isPricedFor(swarm, agent);
  if (
    isPriced &&
    costBy(swarm, agent, station, rate) > costBy(swarm, agent, agent.station, agent.rate) + TIE * min(rate, agent.rate)
  )
    return false;
  setMark(agent, station, rate);
  return true;
}

/** Moves the mark on as far as it will go, by doubling and then by halving. */
function advance(swarm: Swarm, agent: Agent): void {
  // A long way may come into view again beyond a rock, which is then better passed on the other side.
  let gap = agent.crowded || agent.route.length <= HORIZON ? 0 : agent.route.length - agent.station;
  while (gap > HORIZON / 4 && !tryStation(swarm, agent, agent.station + gap)) gap -= gap >> 2;
  const from = agent.station;
  let refused = agent.route.length + 1;
  agent.untilLook = <f32>(from == agent.route.length ? LONGEST_WALK : SHORTEST_WALK);
  while (refused - agent.station > 1) {
    const probe = min(2 * agent.station - from + 1, (agent.station + refused) >> 1);
    if (!tryStation(swarm, agent, probe)) refused = probe;
  }
  if (!agent.crowded || agent.seesEnd) return;
  const beyond = min(agent.station + BEND_STATIONS, agent.route.length);
  const dx = pointX(agent, beyond) - agent.markX;
  const dy = pointY(agent, beyond) - agent.markY;
  const lengths = agent.distanceTo(agent.markX, agent.markY) * lengthOf(dx, dy);
  agent.bend = <f32>(((agent.markX - agent.x) * dy - (agent.markY - agent.y) * dx) / (lengths + 1e-9));
}

/** Makes a station the mark if the first stretch of the line to it is free. */
function keepStation(swarm: Swarm, agent: Agent, station: i32): bool {
  const dx = pointX(agent, station) - agent.x;
  const dy = pointY(agent, station) - agent.y;
  // Ground is priced for the whole line, where it is to be compared with that of a longer one.
  const isWhole = station != agent.station || (station < agent.route.length && isPricedFor(swarm, agent));
  const share = isWhole ? 1 : min(FORESIGHT / lengthOf(dx, dy), 1);
  const rate = rateTo(swarm, agent, agent.x + dx * share, agent.y + dy * share, berthOf(agent, true));
  if (rate < Infinity) setMark(agent, station, share == 1 ? rate : agent.rate);
  return rate < Infinity;
}

/** Keeps the mark, or falls back along the way. Returns false if the agent has lost its way. */
function keepMark(swarm: Swarm, agent: Agent): bool {
  const most = agent.costLeft + LONGEST_RETREAT * agent.rate;
  for (let back = 0; back <= agent.station; back = 2 * back + 1) {
    if (keepStation(swarm, agent, agent.station - back)) return agent.costLeft <= most;
  }
  return false;
}

/** How long the way is, for what its goal may be off by. */
function lengthLeft(swarm: Swarm, agent: Agent): f64 {
  if (agent.task == Task.Follow) return agent.distanceTo(agent.endX, agent.endY);
  if (agent.ending != Ending.None) return agent.left / swarm.walls.tiles.usual;
  return max(agent.distanceTo(agent.goalX, agent.goalY) - agent.range, 0);
}

/** How far the goal is from what the way was planned for. */
export function driftOf(agent: Agent): f64 {
  return agent.drift + lengthOf(agent.goalX - agent.plannedX, agent.goalY - agent.plannedY);
}

/** Plans, and sets out on the new way. */
export function replan(swarm: Swarm, agent: Agent, urgent: bool): Planned {
  const planned = plan(swarm, agent, (lengthLeft(swarm, agent) * STALE) / 2, urgent);
  if (planned != Planned.Way) return planned;
  const walls = swarm.walls;
  setMark(agent, 0, groundOf(walls, none<Terrain>(), walls.cellAt(agent.x, agent.y)));
  advance(swarm, agent);
  return planned;
}

function replanLost(swarm: Swarm, agent: Agent): Planned {
  const planned = replan(swarm, agent, true);
  if (planned == Planned.Later) agent.ending = Ending.None;
  return planned;
}

/** Renews the way if it is out of date, and the mark. Returns `Planned.Later` if it has made no plan. */
export function look(swarm: Swarm, agent: Agent): Planned {
  if (agent.ending == Ending.None) return replan(swarm, agent, true);
  const isOutdated = agent.stamp != stampOf(swarm, agent);
  if (isOutdated) agent.drift += <f32>SHORTEST_WALK;
  const drift = driftOf(agent);
  const allowed = lengthLeft(swarm, agent) * STALE;
  const runsOut =
    agent.ending == Ending.More && agent.seesEnd && agent.distanceTo(agent.endX, agent.endY) < HORIZON / 2;
  if (isOutdated || runsOut || drift > allowed) {
    const planned = replan(swarm, agent, drift > 2 * allowed);
    if (planned != Planned.Later) return planned;
  }
  if (!keepMark(swarm, agent)) return replanLost(swarm, agent);
  advance(swarm, agent);
  // One that waits to plan asks again soon.
  if (drift > allowed) agent.untilLook = <f32>SHORTEST_WALK;
  return Planned.Later;
}
