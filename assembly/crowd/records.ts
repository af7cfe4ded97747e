// The record of a crowd, and its scratch. It is parted as those in unit.ts are.
import { Point, Points } from '../base/geometry';
import { List, Records, Span } from '../base/memory';
import { Transfer } from '../base/terms';
import { Move } from '../map/moves';
import { Positions } from '../map/positions';
import { Board } from '../map/sector';
import { Query } from '../query/query';
import { Scout } from './scout';
import { Aim, Layer, Unit, Waypoint } from './unit';

/** Units that may be waiting for each other to move. */
export const LONGEST_CHAIN: i32 = 96;

@unmanaged
export class Member {
  unit: Unit;
}

/** A unit in a list that is sorted by `key`. For one that is held up, `point` is where it could not step. */
@unmanaged
export class Entry {
  key: u64;
  unit: Unit;
  point: Point;
}

/** The units whose positions lie in one sector. */
@unmanaged
export class Roll {
  first: Unit;
  /** The team of them all, unless they are `mixed`. */
  team: i32;
  mixed: i32;
}

/** A step that a unit might take. See choices.ts. */
@unmanaged
export class Choice {
  price: f64;
  move: Move;
  point: Point;
  /** In steps: how much longer it makes the unit's way, and that with all else that speaks against it. */
  regret: f32;
  score: f32;
  /** Whether it leaves the unit nearer its goal. */
  nearer: bool;
  /** How the route is mended: so many steps beside it, and then onto the position that it reaches in `rejoin` steps. */
  beside: u8;
  rejoin: u8;
}

/** One link in a chain of units that are each waiting for the next to move. See priority.ts. */
@unmanaged
export class Request {
  unit: Unit;
  /** The step that it is trying. */
  choice: Choice;
}

@unmanaged
export class ScriptStep {
  unit: Unit;
  from: Point;
  to: Point;
}

/** The cells of one sector that were blocked by one round of edits. See digging.ts. */
@unmanaged
export class Building {
  board: Board;
  origin: Point;
  round: i32;
}

/** The scratch of one unit's search for a way through others. See right-of-way.ts. */
@unmanaged
export class Plan {
  leader: Unit;
  /** The leader's way ahead, the next position first, and whether that is all of it. */
  way: List<Waypoint>;
  complete: bool;
  /** The first place in `way` at which the leader may get back onto it. */
  rejoin: i32;
  /** The footprint that the leader, or the unit that is going back, will stay on. `NO_POINT` if that is out of sight. */
  stayFirst: Point;
  stayLast: Point;
  /** Whether the search under way keeps off that footprint. */
  keepsShort: bool;
  /** By cell: how many footprints of the lanes that must be kept clear cover it. */
  lanes: Span<u16>;
  /** The paths that are being cleared, one on top of the other, each with its next position last. */
  paths: List<Waypoint>;
  /** Where the plan's own steps begin in the script, and how many there is room for. */
  firstStep: i32;
  mostSteps: i32;
  /** What is left of the positions to search, and of the steps that others may be asked to take. */
  work: i32;
  stepsLeft: i32;
  longestWalk: i32;
  /** A refuge is drawn from this many of the nearest. At 0 nothing is left to chance. */
  choices: i32;
  /** For the search under way: random bits that say which units it would rather go round. */
  shunned: i32;
  dice: u32;
  /** Whether the last search saw all that it could reach, this try asked anyone to move, and any met another plan. */
  exhausted: bool;
  asked: bool;
  crossed: bool;
}

/** The scratch of saving and loading. See archive.ts. */
@unmanaged
export class Archive {
  transfer: Transfer;
  bytes: Span<u8>;
  /** The bytes that there is room for, and those that have been walked. */
  length: i32;
  position: i32;
  /** Holds one number on its way. */
  word: i32;
  faulty: bool;
}

/** Where a tick is. If memory runs out, the next call goes on from there. */
export enum Phase {
  Ended,
  Flows,
  Routes,
  HoldUps,
}

@unmanaged
export class CrowdState {
  /** The sum of every `dt`. */
  time: f64;
  tick: i32;
  /** Counts the ticks that found the map edited. `edited` says that the next one will. */
  mapVersion: i32;
  /** `commands` counts what the game does, and `moves` that and steps. Both may wrap round. */
  commands: i32;
  moves: i32;
  /** The last rank given out. */
  ranks: i32;
  /** No unit that engages arrives from farther than this. -1 until one does. */
  reach: i32;
  /** How many units took a turn in the last tick. */
  lastTurns: i32;
  /** Counts the ticks, additions and teleports: what is built between two of them is built at once. */
  round: i32;
  edited: bool;
  commanded: bool;
}

@unmanaged
export class Crowd extends CrowdState {
  congestion: f64;
  /** In the order of adding, with `removedCount` that are no longer in the crowd. */
  units: List<Member>;
  removedCount: i32;
  firstWithFlow: Aim;
  /** The steps that units with the right of way have planned, for themselves and for others. See script.ts. */
  script: List<ScriptStep>;
  /** By sector: its open cells, as last seen. And what has been built since the crowd was made, the oldest first. */
  ground: Span<Board>;
  buildings: List<Building>;

  width: i32;
  height: i32;
  stride: i32;
  origin: i32;
  planeLength: i32;
  sectorColumns: i32;
  sectorRows: i32;
  layers: Records<Layer>;
  rolls: Records<Roll>;
  /** No unit is wider or taller than this. */
  largest: i32;

  // Scratch of a tick.
  dt: f64;
  phase: Phase;
  /** How far the phase has got in its list. */
  cursor: i32;
  /** Whether it has more than one team, and so many turns that flows leave their work to the next tick. */
  atWar: bool;
  busy: bool;
  /** Whether the tick has paused for js/ to supply a hierarchy. */
  paused: bool;
  /** Whether any cell is claimed. Claims are all given up together. */
  hasClaims: bool;
  /** The number of the turn in hand. */
  turn: i32;
  /** In positions searched: what those who are held up may still spend in this tick, and what the one in hand has. */
  allowance: i32;
  work: i32;
  /** The units that take a turn, those of them with routes, and those that are held up. These six have room for all. */
  due: List<Entry>;
  routed: List<Member>;
  held: List<Entry>;
  enemies: List<Entry>;
  spare: List<Entry>;
  nearby: List<Member>;
  requests: Records<Request>;
  choices: Records<Choice>;
  /** 256 numbers, for any function that calls no other which uses them. */
  numbers: Span<i32>;
  goals: Positions;
  targets: List<Waypoint>;
  scout: Scout;
  plan: Plan;
  archive: Archive;
  query: Query;

  @inline
  indexOf(point: Point): i32 {
    return this.origin + Points.y(point) * this.stride + Points.x(point);
  }
}
