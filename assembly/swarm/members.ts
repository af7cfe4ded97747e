// What the game does between ticks: it adds, moves, orders and removes agents, and edits the map under them.
import { Point } from '../base/geometry';
import { create, exists, free, none, Span } from '../base/memory';
import { NO_POINT, State } from '../base/terms';
import { Field } from '../field/field';
import { Agent, Lure, lengthOf, Ranks } from './agent';
import { createBuckets, extract, gather, insert } from './buckets';
import { dropAnchor, rest, restingRank, setOutAfresh, vacate } from './rest';
import { findRoom, Passage } from './room';
import { place } from './step';
import { destroyAgent, Swarm } from './swarm';
import { Task } from './terms';
import { fits, MOST_CONTACTS, updateWalls } from './walls';

/** Multiples of this lie far apart. */
const SCATTER: i32 = 0x61c88647;

export const AGENT_X: i32 = offsetof<Agent>('shownX');
export const AGENT_MOVED_X: i32 = offsetof<Agent>('movedX');
export const AGENT_STATE: i32 = offsetof<Agent>('state');

/** Makes room for one more, so that nothing which depends on their number is allocated in a tick. */
function reserveMember(swarm: Swarm): void {
  const count = swarm.members.length + 1;
  swarm.members.reserve(count);
  swarm.turns.reserve(count);
  swarm.sorted.reserve(count);
  if (count <= swarm.buckets.capacity) return;
  const capacity = max(2 * swarm.buckets.capacity, 64);
  swarm.limits.reserve(((capacity + MOST_CONTACTS) >> 2) + 4);
  const buckets = createBuckets(capacity);
  free(swarm.buckets);
  swarm.buckets = buckets;
  for (let i = 0; i < swarm.members.length; i++) insert(swarm.buckets, swarm.members[i].agent);
}

/** Finds room on the near side of the walls if there is any, and else beyond them. */
function findAnyRoom(swarm: Swarm, self: Agent, x: f64, y: f64, radius: f64, passage: Passage): bool {
  return findRoom(swarm, self, x, y, radius, passage) || findRoom(swarm, self, x, y, radius, Passage.Anywhere);
}

/** Keeps the game's own numbers for a point, if the agent stands on it. */
export function showPoint(swarm: Swarm, agent: Agent, x: f64, y: f64): void {
  agent.shownX = agent.x == x / swarm.cellSize ? x : agent.x * swarm.cellSize;
  agent.shownY = agent.y == y / swarm.cellSize ? y : agent.y * swarm.cellSize;
}

/** Points are in the game's units, and all other lengths in cells. Returns none if the map has no room. */
export function addAgent(swarm: Swarm, id: i32, x: f64, y: f64, radius: f64, speed: f64, team: i32): Agent {
  reserveMember(swarm);
  if (!findAnyRoom(swarm, none<Agent>(), x / swarm.cellSize, y / swarm.cellSize, radius, Passage.Open))
    return none<Agent>();
  const agent = create<Agent>();
  agent.id = id;
  agent.x = swarm.room.spotX;
  agent.y = swarm.room.spotY;
  agent.radius = radius;
  agent.narrowRadius = <f32>radius;
  agent.span = <f32>min(radius, 0.5);
  agent.width = <i32>ceil(2 * radius);
  agent.speed = speed;
  agent.team = team;
  agent.round = swarm.round;
  agent.member = swarm.members.length;
  swarm.members.push().agent = agent;
  showPoint(swarm, agent, x, y);
  insert(swarm.buckets, agent);
  rest(agent, State.Idle, false);
  return agent;
}

/** Puts an agent on the spot that `findRoom` found. */
export function jumpToRoom(swarm: Swarm, agent: Agent): void {
  const x = agent.x;
  const y = agent.y;
  place(swarm, agent, swarm.room.spotX, swarm.room.spotY);
  vacate(swarm, agent, x, y, Ranks.HOLDING);
  dropAnchor(agent);
  agent.landing = NO_POINT;
  agent.wary = swarm.room.holds = false;
}

/** An agent has been moved, or has changed. It takes up its order again from there. */
function resume(agent: Agent): void {
  agent.rank = restingRank(agent);
  agent.unmetX = agent.unmetY = 0;
  agent.awake = true;
  if (agent.task >= Task.MoveTo) setOutAfresh(agent);
}

/** Returns false, and changes nothing, if the map has no room. */
export function teleportAgent(swarm: Swarm, agent: Agent, x: f64, y: f64): bool {
  if (!findAnyRoom(swarm, agent, x / swarm.cellSize, y / swarm.cellSize, agent.radius, Passage.Open)) return false;
  jumpToRoom(swarm, agent);
  showPoint(swarm, agent, x, y);
  agent.buried = false;
  resume(agent);
  return true;
}

/** Something about an agent has changed that those who settled against it may gain by. */
function stir(swarm: Swarm, agent: Agent): void {
  swarm.stirs++;
  if (agent.anchored) vacate(swarm, agent, agent.anchorX, agent.anchorY, Ranks.HOLDING);
  agent.anchored = false;
}

/** Replaces an agent's order. Its goal must have been set. */
function order(swarm: Swarm, agent: Agent, task: Task, aim: i32): void {
  if (exists(agent.quarry)) {
    agent.quarry.chasers--;
    swarm.chasers--;
  }
  agent.quarry = none<Agent>();
  agent.lure = none<Lure>();
  agent.task = task;
  agent.aim = aim;
  agent.wary = agent.contested = false;
  agent.checkedAt = 0;
  agent.landing = NO_POINT;
  stir(swarm, agent);
  rest(agent, State.Idle, false);
  if (task < Task.MoveTo) return;
  setOutAfresh(agent);
  agent.anchored = false;
}

/** For `Stop` and `Hold`. */
export function orderToStand(swarm: Swarm, agent: Agent, task: Task): void {
  if (agent.task != task) order(swarm, agent, task, 0);
}

/** The velocity is in cells. */
export function orderToSteer(swarm: Swarm, agent: Agent, x: f64, y: f64): void {
  if (agent.task == Task.Steer && agent.goalX == x && agent.goalY == y) return;
  const stands = lengthOf(x, y) == 0;
  agent.goalX = x;
  agent.goalY = y;
  if (agent.task != Task.Steer || stands) order(swarm, agent, Task.Steer, 0);
  if (stands) return;
  agent.state = State.Moving;
  agent.rank = restingRank(agent);
  agent.awake = true;
  swarm.stirs++;
}

/** The point is in the game's units. */
export function orderToMove(swarm: Swarm, agent: Agent, x: f64, y: f64, range: f64, nearest: bool): void {
  const isAlike = agent.task == Task.MoveTo && agent.gap == range && agent.nearest == nearest;
  if (isAlike && agent.pointX == x && agent.pointY == y) return;
  const goalX = x / swarm.cellSize;
  const goalY = y / swarm.cellSize;
  const aim = <i32>min<f64>(4 * goalX, 0xffff) | ((<i32>min<f64>(4 * goalY, 0xffff)) << 16);
  agent.pointX = x;
  agent.pointY = y;
  // One that is given a new point in every frame keeps its way while that will do.
  if (isAlike && agent.state == State.Moving) {
    agent.aim = aim;
    agent.untilLook = 0;
    return;
  }
  agent.goalX = goalX;
  agent.goalY = goalY;
  agent.gap = agent.range = range;
  agent.nearest = nearest;
  order(swarm, agent, Task.MoveTo, aim);
}

export function orderToChase(swarm: Swarm, agent: Agent, quarry: Agent, range: f64): void {
  if (agent.quarry == quarry && agent.gap == range) return;
  agent.goalX = quarry.x;
  agent.goalY = quarry.y;
  agent.gap = range;
  agent.range = range + agent.radius + quarry.radius;
  agent.nearest = false;
  order(swarm, agent, Task.Chase, (2 * quarry.id + 1) * SCATTER);
  agent.quarry = quarry;
  quarry.chasers++;
  swarm.chasers++;
}

/** `serial` tells the swarm's lures apart. */
export function orderToFollow(swarm: Swarm, agent: Agent, lure: Lure, serial: i32): void {
  if (agent.lure == lure) return;
  agent.gap = agent.range = 0;
  agent.nearest = false;
  order(swarm, agent, Task.Follow, (2 * serial + 2) * SCATTER);
  agent.lure = lure;
}

export function createLure(): Lure {
  return create<Lure>();
}

/** A field is a cache, which may move: js/ gives it anew before each tick. */
export function setLure(swarm: Swarm, lure: Lure, field: Field, stamp: f64): void {
  if (lure.stamp != stamp) swarm.stirs++;
  lure.field = field;
  lure.stamp = stamp;
}

/** The speed is in cells. */
export function setTraits(swarm: Swarm, agent: Agent, speed: f64, team: i32): void {
  const changesSides = team != agent.team || (speed == 0) != (agent.speed == 0);
  agent.speed = speed;
  agent.team = team;
  if (!changesSides) return;
  stir(swarm, agent);
  dropAnchor(agent);
  if (agent.state == State.Arrived) agent.rank = restingRank(agent);
  else resume(agent);
}

/** Those that chase it stop. */
export function removeAgent(swarm: Swarm, agent: Agent): void {
  const members = swarm.members;
  for (let i = 0; agent.chasers > 0; i++) {
    if (members[i].agent.quarry == agent) order(swarm, members[i].agent, Task.Stop, 0);
  }
  dropAnchor(agent);
  order(swarm, agent, Task.Stop, 0);
  extract(swarm.buckets, agent);
  swarm.room.holds = false;
  const last = members[--members.length].agent;
  members[agent.member].agent = last;
  last.member = agent.member;
  destroyAgent(agent);
}

/** Reads a box of cells anew. */
export function readWalls(swarm: Swarm, first: Point, last: Point): void {
  updateWalls(swarm.walls, first, last);
}

/**
 * The map has been edited, and its walls read. Puts out those that a wall has risen on, and returns whether any had no room.
 * Safe to repeat.
 */
export function noteMapEdit(swarm: Swarm): bool {
  // One for which the map has no room stays in the wall, and so do all that are as large.
  let tooLarge: f64 = Infinity;
  for (let i = 0; i < swarm.members.length; i++) {
    const agent = swarm.members[i].agent;
    const isInWall = !fits(swarm.walls, agent.x, agent.y, agent.radius);
    if (!isInWall && !agent.buried) continue;
    const isPutOut =
      isInWall && agent.radius < tooLarge && findAnyRoom(swarm, agent, agent.x, agent.y, agent.radius, Passage.OwnSide);
    if (isPutOut) jumpToRoom(swarm, agent);
    agent.buried = isInWall && !isPutOut;
    if (agent.buried) tooLarge = min(tooLarge, agent.radius);
    resume(agent);
  }
  swarm.room.holds = false;
  swarm.edit++;
  swarm.stirs++;
  return tooLarge < Infinity;
}

/** Lists the ids of those whose centres lie within `distance` of a point, in the game's units, and maybe of some more. */
export function listAgentsNear(swarm: Swarm, x: f64, y: f64, distance: f64, out: Span<i32>): i32 {
  const reach = distance / swarm.cellSize;
  const readsAll = reach * reach > swarm.members.length;
  const count = readsAll
    ? swarm.members.length
    : gather(swarm.buckets, none<Agent>(), x / swarm.cellSize, y / swarm.cellSize, <f32>reach);
  for (let i = 0; i < count; i++) out[i] = (readsAll ? swarm.members[i].agent : swarm.buckets.found[i]).id;
  return count;
}
