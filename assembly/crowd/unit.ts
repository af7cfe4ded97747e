// The records of a unit and of what it is told. Each has up to three parts. Its `…State` holds plain numbers, and is
// saved as it lies. Its ties to other records are saved as places in lists. The rest is worked out again, or is
// scratch. Nothing may depend on an address, only on ids, positions and ticks: the same calls give the same battle.
import { Direction, Point } from '../base/geometry';
import { exists, List, Span } from '../base/memory';
import { Lattice, NO_POINT, Order, State } from '../base/terms';
import { Field } from '../field/field';
import { Wave } from '../flow/wave';
import { Hierarchy } from '../hierarchy/hierarchy';
import { Clearance } from '../map/clearance';
import { Move } from '../map/moves';

@unmanaged
export class Waypoint {
  point: Point;
}

/** The planes of one layer. They are indexed as those of every clearance on the grid are. */
@unmanaged
export class Layer {
  /** By cell, during a tick: not 0 where a step of the script is still to be taken. See script.ts. */
  claims: Span<u8>;
  /** By cell: the unit that covers it. */
  owners: Span<Unit>;
  /** By position: how many routes enter it toward each of the four sides. None until a unit has been held up. */
  traffic: Span<u64>;
}

/** One pathfinder's agent in one layer. Its tables are caches that may move, so js/ sets them before each tick. */
@unmanaged
export class Kind {
  width: i32;
  height: i32;
  lattice: Lattice;
  /** What to add to a position to get the bottom right cell of its footprint: 0 for a single cell. */
  extent: Point;
  layer: Layer;
  owners: Span<Unit>;
  clearance: Clearance;
  /** The map cell by cell, for sight, and for contact where there are edges. */
  tiles: Clearance;
  /** None until searches have `wasted` more work than it takes to build. It only refuses a goal sooner. */
  hierarchy: Hierarchy;
  wasted: f64;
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
  toll: f32;
  role: Role;
}

@unmanaged
export class FlowState {
  /** The share of a field to make for each unit of time, and the time before which no other is begun. */
  pace: f64;
  nextAt: f64;
  /** The work that the wave may have done by now, and what the last one took in all. */
  budget: f64;
  lastWork: f64;
  /** The crowd's counters when the wave was begun, and the `mapVersion` of the one that made `values`. */
  moves: i32;
  mapVersion: i32;
  publishedVersion: i32;
  /** A hash of its quarries' positions and of the game's commands, and the waves left until that changes. */
  purpose: i32;
  wavesLeft: i32;
  spreading: bool;
  /** Whether `values` stops short of the map's far parts. */
  partial: bool;
  /** Whether a member has use for another wave. */
  wanted: bool;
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
  archived: bool;
  /** The members that the wave has not reached, and its work when it last reached one. */
  unreached: List<Waypoint>;
  work: f64;
  workAtGain: f64;
}

/** What the units of one kind and team that have the same order share. js/ saves it, but for its rank. */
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
  minRange: i32;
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
  /** The rank of those who have set out for it since the tick `rankedAt`. */
  rank: i32;
  rankedAt: i32;

  @inline
  get isPursuit(): bool {
    return this.order >= Order.Chase;
  }

  get hasField(): bool {
    return exists(this.flow) || this.order == Order.Follow;
  }

  /** Whether a legal move keeps off the cells that its followed field avoids. */
  allows(from: Point, move: Move): bool {
    return !exists(this.field) || !this.field.terrain.hasWalls || this.field.terrain.allows(from, move);
  }

  /** The value of its flow or field. */
  valueAt(index: i32): f64 {
    return exists(this.flow) ? this.flow.values[index] : this.field.valueAt(index);
  }
}

/** In `Unit.turn`: it has yet to take the turn that it can pay for. */
export const DUE: i32 = -1;

/** What every tick and every neighbour reads comes first, so that a glance misses the processor's cache only once. */
@unmanaged
export class UnitHead {
  kind: Kind;
  /** What it walks by: the aim that it was `told`, or that aim's `march`. */
  aim: Aim;
  team: i32;
  /** 0, `DUE`, or the number of the turn in which it has been asked to move. Other stages number their passes too. */
  turn: i32;
}

@unmanaged
export class UnitState extends UnitHead {
  speed: f64;
  credit: f64;
  /** It takes no turn until it has this much credit: the price of its next step, or Infinity while it sleeps. */
  wakeCredit: f64;
  /** `NO_POINT` once it has been removed. */
  at: Point;
  state: State;
  /** Its place in the order of priority. The lower has waited longer for its order to be fulfilled, and goes first. */
  rank: i32;
  /** Its steps in the script. While it has any, it takes no turns. */
  scripted: u16;
  /** How hard its next search for a way through will be. */
  effort: u8;
  /** Whether it may have arrived, or ceased to, since that was last looked at. */
  alerted: bool;

  /** The tick of its last step. */
  movedAt: i32;
  /** The crowd's `moves` when it last moved or was commanded, and when it last came to rest or went round someone. */
  stirredAt: i32;
  lookedAt: i32;

  // The last step, and how it is drawn: `progress` reaches 1 at a credit of `glideEnd`, from 0 at `glideCost` less.
  previous: Point;
  glideEnd: f64;
  glideCost: f64;
  heading: Direction;

  /** The taken position that it gathers round, else `NO_POINT`. */
  gathersAt: Point;
  /** The route is planned again once it is this short, if `basis` no longer holds or the map has been edited. */
  replanLength: i32;
  /** How many more times it may change its route for no better reason than a crowd. */
  reroutes: i32;
  /** What it has planned or rested by: where its quarry stood, or its followed field's value. */
  basis: f64;

  /** In steps: how much farther from its goal it is than it has been, and what it has lost since it chose its route. */
  deficit: f32;
  delay: f32;
  /** The time up to which it, or one that it gives way to, is known to be getting on. */
  progressAt: f64;
  /** The times before which it does not try again: to get on from where it rests, and to get at an enemy. */
  retryAt: f64;
  heedAt: f64;
}

@unmanaged
export class Unit extends UnitState {
  id: i32;
  told: Aim;
  /** The unit that it has arrived at, or that its route leads to. */
  quarry: Unit;
  /** The unit that it rests against, or goes round. */
  blocker: Unit;
  /** The positions ahead, the next one last. None until it has had any. Only way.ts changes them. */
  route: List<Waypoint>;
  /** Its neighbours in the list of its sector. See census.ts. */
  before: Unit;
  after: Unit;
  /** Where a plan has it on paper, and how often it is among those who wait there. See clearing.ts. */
  plannedAt: Point;
  planDepth: i32;

  @inline
  get lastCell(): Point {
    return this.at + this.kind.extent;
  }

  get routeLength(): i32 {
    return exists(this.route) ? this.route.length : 0;
  }

  @inline
  get isGathering(): bool {
    return this.gathersAt != NO_POINT;
  }

  /** Whether it is on its flow or field, with no route of its own. It may be gathering. */
  get isOnField(): bool {
    return this.aim.hasField && this.routeLength == 0;
  }

  /** Whether its next step is down its flow or field. */
  get descends(): bool {
    return this.isOnField && !this.isGathering;
  }

  /** Whether only its field says if it is getting on: it has changed between that and routes of its own too often. */
  get isJudgedByField(): bool {
    return this.reroutes == 0 && this.aim.hasField;
  }

  /** The time that a step on the cheapest ground takes it. */
  get stepTime(): f64 {
    return this.kind.clearance.cheapest / this.speed;
  }
}
