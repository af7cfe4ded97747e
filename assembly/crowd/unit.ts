// The records of a unit and of what it is told. Each has up to three parts. Its `…State` holds plain numbers, and is
// saved as it lies. Its ties to other records are saved as places in lists. The rest is worked out again, or is
// scratch. Nothing may depend on an address, only on ids, positions and ticks: the same calls give the same battle.
import { Direction, Point } from '../base/geometry';
import { List, Span } from '../base/memory';
import { Order, State } from '../base/terms';
import { Field } from '../field/field';
import { Wave } from '../flow/wave';
import { Hierarchy } from '../hierarchy/hierarchy';
import { Clearance } from '../map/clearance';
import { Move } from '../map/moves';

@unmanaged
export class Waypoint {
  point: Point;
}

/** One pathfinder's agent in one layer. Its tables are caches that may move, so js/ sets them before each tick. */
@unmanaged
export class Kind {
  width: i32;
  height: i32;
  /** What to add to a position to get the bottom right cell of its footprint. */
  extent: Point;
  owners: Span<Unit>;
  claims: Span<u8>;
  clearance: Clearance;
  /** The map cell by cell, for sight, and for contact where there are edges. */
  tiles: Clearance;
  /** Only while some unit of this kind finds its own way. */
  hierarchy: Hierarchy;
  /** Changes whenever the tables do, if only by being made again. That must not show in any move. */
  edition: i32;
}

export enum Role {
  Bystander,
  /** The flow must reach it. */
  Member,
  /** The flow leads to it. */
  Quarry,
}

/** A unit as it stood when a wave began. */
@unmanaged
export class Sighting {
  first: Point;
  last: Point;
  toll: u16;
  role: u16;
}

@unmanaged
export class FlowState {
  /** The share of a field to make for each unit of time, and the time before which no other is begun. */
  pace: f64;
  nextAt: f64;
  /** The work that the wave may have done by now, and what the last one took in all. */
  budget: f64;
  lastWork: f64;
  /** The crowd's counters, and where the quarry was, when the wave was begun. */
  changes: i32;
  commands: i32;
  moves: i32;
  mapVersion: i32;
  quarryAt: Point;
  /** The same, for the wave that made `values`. */
  publishedMoves: i32;
  publishedVersion: i32;
  spreading: bool;
  /** Whether `values` stops short of the map's far parts. */
  partial: bool;
  /** A member has found itself beyond those. */
  urgent: bool;
  /** A member has been on its way since the wave was begun. */
  wanted: bool;
  /** A member has had to find its own route, or the wave its stand-ins, so js/ must supply the hierarchy. */
  routed: bool;
}

/** A field that the crowd keeps up for itself. See flow.ts. */
@unmanaged
export class Flow extends FlowState {
  /** By position: the cost to the goals, as of the last finished wave. */
  values: Span<f32>;
  /** The origins of the sectors outside which that is Infinity. */
  sectors: List<Waypoint>;
  /** All that the wave in the making depends on, beside the map and the aim. */
  sightings: List<Sighting>;

  wave: Wave;
  /** False if the wave must be made again from the sightings: it is new, loaded, or ran out of memory. */
  primed: bool;
  /** So it must if the tables that it reads are no longer of this edition. */
  edition: i32;
  /** Whether the wave's ground holds the tolls of the sightings. */
  tolled: bool;
  scheduledAt: i32;
  scannedAt: i32;
  /** The members that have set out on routes of their own in this tick. */
  leavers: i32;
  /** The members that the wave has not reached, and its work when it last reached one. */
  unreached: List<Waypoint>;
  work: f64;
  workAtGain: f64;
}

/** What the units of one kind and team that have the same order share. js/ saves it. */
@unmanaged
export class Aim {
  kind: Kind;
  order: Order;
  team: i32;
  /** For `MoveTo`. They lie behind the aim, in its block. */
  goals: Span<Point>;
  goalCount: i32;
  /** `NO_RANGE` to stand on a goal, or to touch a quarry. */
  range: i32;
  /** Whose tiles stop sight, or none if it is not asked for. */
  sight: Kind;
  nearest: bool;
  /** For `Chase`. */
  quarry: Unit;
  /** For `Engage`: how near an enemy must be to be heeded, or `NO_RANGE`; and the aim to walk by while none is. */
  within: i32;
  march: Aim;
  /** For `Follow`. */
  field: Field;
  flow: Flow;
  nextWithFlow: Aim;
}

/** What a unit steers by. */
export enum Guide {
  /** Its field or flow. If it has neither, it has yet to plan. */
  Field,
  /** A route round others, back to its field or flow. */
  Detour,
  /** A route of its own, all the way. It is empty if there was none. */
  Route,
  /** A route to a place near its destination, which is taken. See gather.ts. */
  Gathering,
}

/** Why a moving unit did not step at its last turn. */
export enum Wait {
  /** It did, or is saving up to. */
  None,
  /** It is behind units that are getting on. */
  Traffic,
  /** It is behind a unit that is stuck. */
  Queue,
  /** Nothing will change unless it finds a way. See hold-up.ts. */
  Stuck,
}

/** Where a unit is in its turn. See turn.ts. */
export enum Turn {
  Done,
  Due,
  Choosing,
  Acting,
}

/**
 * A unit's record is in three parts, each extending the last. What every tick and every neighbour reads comes first, so
 * that a large crowd misses the processor's cache once for each unit that it only glances at.
 */
@unmanaged
export class UnitHead {
  kind: Kind;
  /** What it walks by: the aim that it was `told`, or that aim's `march`. */
  aim: Aim;
  team: i32;
  turn: Turn;
}

@unmanaged
export class UnitState extends UnitHead {
  speed: f64;
  credit: f64;
  /** It takes no turn until it has this much credit: the price of its next step, or Infinity while it rests. */
  wakeCredit: f64;
  at: Point;
  state: State;
  wait: Wait;
  /** Its steps in the script. While it has any, it takes no turns. */
  scripted: i32;
  /** Whether it may have arrived, or ceased to, since that was last looked at. */
  alerted: bool;
  /** Its flow has given up on reaching it. */
  stray: bool;
  /** Until it arrives, it has given up on its flow, which kept turning it round or led to an enemy out of sight. */
  independent: bool;
  movedAt: i32;
  /** Grows whenever it moves or changes its mind, which wakes those that rest against it. */
  version: i32;

  // The last step, and how it is drawn: `progress` reaches 1 at a credit of `glideEnd`, from 0 at `glideCost` less.
  previous: Point;
  heading: Direction;
  steps: i32;
  glideEnd: f64;
  glideCost: f64;

  // Its way.
  guide: Guide;
  /** Where its way ends, as of when it last came to rest or began to gather. */
  end: Point;
  /** While the route is longer than this, the unit is going round `obstacle`, which a new plan would not. */
  rejoinLength: i32;
  obstacle: Point;
  /** A route to a quarry that has left `quarryAt` is planned again once it is this short. */
  replanLength: i32;
  quarryAt: Point;
  mapVersion: i32;
  /** Plans that came out longer than the route before, and the `steps` until which edits call for no other. */
  longerPlans: i32;
  steadyUntil: i32;
  /**
   * Having found no way to any enemy, it heeds none until this time has come and the crowd's `moves` is no longer this.
   */
  heedlessUntil: f64;
  heedlessAt: i32;

  // Being held up.
  /** How hard its next search for a way through will be. */
  effort: i32;
  /** Times that it has been turned aside since it set its `record`, and its `steps` at the last of them. */
  setbacks: i32;
  stepsAtSetback: i32;
  /** The blocker's `version` and the crowd's `moves` when it settled. */
  blockerVersion: i32;
  moves: i32;
  /** The value of its followed field where it settled, or where its detour ends. */
  fieldValue: f64;
  /** The least way that it has ever had left under this order. */
  record: f64;
  /** The same while it gathers: the square of a straight line. */
  nearestGathered: f64;
  /** The times at which it began to wait, and before which it searches no more. */
  waitingSince: f64;
  retryAt: f64;
}

@unmanaged
export class Unit extends UnitState {
  id: i32;
  told: Aim;
  /** The unit that it has arrived at, the one that its route leads to, and the one that it last waited for. */
  target: Unit;
  quarry: Unit;
  blocker: Unit;
  /** The positions ahead, the next one last. */
  route: List<Waypoint>;

  /** `at`, as an index of the planes. */
  index: i32;
  /** Its neighbours in the list of its sector. See census.ts. */
  before: Unit;
  after: Unit;
  /** It has left the crowd, and is freed once nothing leads to it. */
  removed: bool;

  // Scratch: of its turn, of a plan, of a pass over the script, and of saving.
  hasChosenAgain: bool;
  move: Move;
  waiter: Unit;
  plannedAt: Point;
  planDepth: i32;
  scannedAt: i32;
  place: i32;
}
