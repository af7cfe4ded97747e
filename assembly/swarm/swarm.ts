// A swarm's state.
import { Point } from '../base/geometry';
import { HeapEntry } from '../base/heap';
import { create, exists, free, List, Records, Span } from '../base/memory';
import { destroyWave, Wave } from '../flow/wave';
import { Clearance } from '../map/clearance';
import { createPositions, destroyPositions, Positions } from '../map/positions';
import { Query } from '../query/query';
import { Agent, Listed, Ranks } from './agent';
import { Buckets, createBuckets, FRACTION_BITS } from './buckets';
import { Limits } from './half-planes';
import { MAX_RADIUS, Task } from './terms';
import { Contact, MOST_CONTACTS, Walls } from './walls';

/** The most waves that are kept. */
export const FLOWS: i32 = 16;
/** Goals are told apart by this many hashes when their plans are counted. */
export const DEMANDS: i32 = 64;
/** …and by this many when their piles are measured. */
export const PILES: i32 = 256;
/** From a centre as the buckets count it to its district, of 64 cells by 64. */
const DISTRICT_SHIFT: i32 = FRACTION_BITS + 6;
/** The values of a digit, for sorting. */
export const DIGITS: i32 = 256;

/** A wave that agents share, and the order that it was made for. See flows.ts. */
@unmanaged
export class Flow {
  x: f64;
  y: f64;
  range: f64;
  radius: f64;
  /** The swarm's `edit` when it was made; 0 while it is not in use. */
  edit: f64;
  wave: Wave;
  task: Task;
  aim: i32;
  /** The sectors that it has solved, and whether it must solve them again because its clearance has moved. */
  spent: i32;
  lost: i32;
  usedAt: i32;
  /** Whether its point lies in a wall, out of range, so that it leads only as near as can be. */
  isShort: bool;
}

/** How many plans have lately been made toward one place, and who made the last. */
@unmanaged
export class Demand {
  place: i32;
  planner: i32;
  count: i32;
}

/** Of those that have settled round one goal: the sums of their squared radii, and of where they stand from it. */
@unmanaged
export class Pile {
  squares: f32;
  x: f32;
  y: f32;
}

/** An agent's place in the order of a round. */
@unmanaged
export class Turn {
  agent: Agent;
  /** Its district, above its rank. */
  key: i32;
}

@unmanaged
export class Target {
  point: Point;
}

/** An open cell that a search for a free spot has come to. */
@unmanaged
export class Site {
  cell: Point;
  distance: f64;
  /** The least radius that it had no room for. */
  fullFor: f64;
  /** The last radius that it had room for, and how far away that was. */
  triedFor: f64;
  spotDistance: f64;
}

/** A search for a free spot. See room.ts. */
@unmanaged
export class Room {
  seen: Positions;
  frontier: List<HeapEntry>;
  /** In the order in which it came to them. Those before `firstSite` are full for its radius. */
  sites: List<Site>;
  firstSite: i32;
  /** Whether it can go on: it was for a new agent, and since then nothing has moved, left or been edited. */
  holds: bool;
  /** What it was for. */
  x: f64;
  y: f64;
  radius: f64;
  passage: i32;
  /** What it found. */
  spotX: f64;
  spotY: f64;
}

@unmanaged
export class Swarm {
  cellSize: f64;
  walls: Walls;
  /** By width: the map as a square of that side sees it, with 8 moves that cut no corners. */
  charts: Span<Clearance>;
  /** Counts the edits of the map, from 1. */
  edit: f64;
  /** Counts all that may have opened a way or a spot: steps, removals, orders and edits. */
  stirs: f64;
  /** What that count was when the last tick began, if that tick found nothing to do. */
  calmAt: f64;

  members: List<Listed>;
  /** How many of them chase. */
  chasers: i32;
  buckets: Buckets;
  flows: Records<Flow>;
  demands: Records<Demand>;
  piles: Records<Pile>;

  // The tick in hand, which can be resumed. See tick.ts.
  query: Query;
  round: i32;
  roundsLeft: i32;
  /** A round's time, and the most steps that an agent may take in it: the whole tick's and 0, until it has been cut. */
  slice: f64;
  mostSteps: i32;
  turns: List<Turn>;
  /** Whose turn it is, and how much of the slice it has used. */
  cursor: i32;
  timeSpent: f64;
  /** The work, in sectors, that may still go to plans which can wait. */
  budget: i32;
  /** How many more agents may read a way from a field in this round, or renew a straight one. A long search counts as several. */
  readingsLeft: i32;

  // Scratch.
  limits: List<Limits>;
  /** Stands in for the neighbours that are missing from a vector. */
  nobody: Agent;
  sorted: List<Turn>;
  tallies: Span<i32>;
  targets: List<Target>;
  room: Room;

  /** Gives an agent a turn in this round, unless it has one. */
  @inline
  enrol(agent: Agent): void {
    agent.awake = true;
    if (agent.round == this.round) return;
    agent.round = this.round;
    const turn = this.turns[this.turns.length++];
    turn.agent = agent;
    const district = (agent.fixedY >> DISTRICT_SHIFT) * 16 + (agent.fixedX >> DISTRICT_SHIFT);
    turn.key = (district << 24) | (agent.rank >> Ranks.COST_SHIFT);
  }
}

/** The record alone. `layOutSwarm` comes next. */
export function createSwarm(cellSize: f64): Swarm {
  const swarm = create<Swarm>();
  swarm.cellSize = cellSize;
  return swarm;
}

export function layOutSwarm(swarm: Swarm): void {
  swarm.edit = 1;
  swarm.walls = create<Walls>();
  swarm.walls.contacts = create<List<Contact>>();
  swarm.walls.contacts.reserve(MOST_CONTACTS);
  swarm.charts = Span.zeroed<Clearance>(2 * MAX_RADIUS + 1);
  swarm.members = create<List<Listed>>();
  swarm.buckets = createBuckets(0);
  swarm.flows = Records.zeroed<Flow>(FLOWS);
  swarm.demands = Records.zeroed<Demand>(DEMANDS);
  swarm.piles = Records.zeroed<Pile>(PILES);
  swarm.turns = create<List<Turn>>();
  swarm.limits = create<List<Limits>>();
  swarm.nobody = create<Agent>();
  swarm.sorted = create<List<Turn>>();
  swarm.tallies = Span.allocate<i32>(DIGITS);
  swarm.targets = create<List<Target>>();
  swarm.room = create<Room>();
  swarm.room.frontier = create<List<HeapEntry>>();
  swarm.room.sites = create<List<Site>>();
  swarm.room.seen = createPositions();
}

/** Clearances are caches, which may move. js/ gives each anew when it has changed, before any call that reads the map. */
export function setChart(swarm: Swarm, width: i32, clearance: Clearance): void {
  swarm.charts[width] = clearance;
  if (width == 1) swarm.walls.tiles = swarm.room.seen.clearance = clearance;
  for (let i = 0; i < FLOWS; i++) swarm.flows[i].lost = 1;
}

export function destroyAgent(agent: Agent): void {
  agent.route.destroy();
  free(agent);
}

/** Works on a half-built swarm too. Its lures are not its own. */
export function destroySwarm(swarm: Swarm): void {
  for (let i = 0; exists(swarm.members) && i < swarm.members.length; i++) destroyAgent(swarm.members[i].agent);
  for (let i = 0; exists(swarm.flows) && i < FLOWS; i++) destroyWave(swarm.flows[i].wave);
  if (exists(swarm.walls)) {
    free(swarm.walls.plane);
    swarm.walls.contacts.destroy();
  }
  if (exists(swarm.room)) {
    swarm.room.frontier.destroy();
    swarm.room.sites.destroy();
    if (exists(swarm.room.seen)) destroyPositions(swarm.room.seen);
  }
  free(swarm.buckets);
  free(swarm.walls);
  free(swarm.room);
  free(swarm.charts);
  free(swarm.flows);
  free(swarm.demands);
  free(swarm.piles);
  free(swarm.nobody);
  free(swarm.tallies);
  swarm.members.destroy();
  swarm.turns.destroy();
  swarm.limits.destroy();
  swarm.sorted.destroy();
  swarm.targets.destroy();
  free(swarm);
}
