// An agent. Lengths are in cells, and cell (i, j) covers from (i, j) up to (i + 1, j + 1).
import { Point, Points } from '../base/geometry';
import { List } from '../base/memory';
import { State } from '../base/terms';
import { Field } from '../field/field';
import { Task } from './terms';

/** A field of the game's, which agents follow. */
@unmanaged
export class Lure {
  field: Field;
  /** Changes when its values may have. */
  stamp: f64;
}

/** A position on an agent's way. */
@unmanaged
export class Station {
  point: Point;
  /** The cost from it to the goal. */
  left: f32;
}

/** What lies at the end of an agent's way. */
export enum Ending {
  /** It has no way, and must plan one. */
  None,
  /** The goal. The end moves with it. */
  Goal,
  /** A spot that fulfils the order. */
  Spot,
  /** The nearest that it can get to a goal that it cannot reach. */
  Short,
  /** A link, after which it plans again. */
  Link,
  /** More of the way, which it has yet to read from a field. */
  More,
}

/** What stood in the way of a step. */
export enum Hindrance {
  /** An ally that goes before it. */
  Queue = 1,
  /** An ally that has come to rest where it is bound. */
  Pile = 2,
  /** An enemy, or one that holds. */
  Obstacle = 4,
}

export const FIRST_TIER: i32 = 1;
/** One that comes to this tier gives up. */
export const LAST_TIER: i32 = 14;

/** A lower rank goes first. From its high bits down: a tier, the cost that is left, and some of the id to break ties. */
export class Ranks {
  @inline static readonly TIER_SHIFT: i32 = 27;
  @inline static readonly COST_SHIFT: i32 = 7;
  @inline static readonly HOLDING: i32 = 0;
  @inline static readonly STEERING: i32 = 1;
  @inline static readonly RESTING: i32 = 15 << 27;

  /** What a cost adds, to a 32nd of it. */
  @inline
  static ofCost(cost: f32): i32 {
    return (<i32>min<f32>(cost * 32, 0xfffff)) << Ranks.COST_SHIFT;
  }

  @inline
  static signed(rank: i32, agent: Agent): i32 {
    const tie = (1 << Ranks.COST_SHIFT) - 1;
    return (rank & ~tie) | (agent.id & tie);
  }
}

@unmanaged
export class Agent {
  // What its neighbours read, as two vectors.
  /** The part of its last wish that it could not take. */
  unmetX: f32;
  unmetY: f32;
  /** The way to its mark, as a unit vector; zero at rest. */
  headingX: f32;
  headingY: f32;
  rank: i32;
  team: i32;
  /** A number that those with one goal share. */
  aim: i32;
  narrowRadius: f32;

  // What js/ reads, down to `id`.
  /** Its centre in the game's units: exactly the game's own numbers where it stands on a point that the game gave. */
  shownX: f64;
  shownY: f64;
  /** How far it walked in the last tick. */
  movedX: f64;
  movedY: f64;
  state: State;
  id: i32;

  x: f64;
  y: f64;
  radius: f64;
  speed: f64;
  /** Where it is kept in the buckets, and in the list of members. */
  slot: i32;
  bucket: i32;
  member: i32;
  /** The last round in which it was given a turn. */
  round: i32;
  awake: bool;
  /** Whether others bent its last step, and the `Hindrance`s among them. */
  crowded: bool;
  hindrances: u8;
  /** Whether it has the rank of one who is not bound for the same place. */
  shoved: bool;
  /** Whether it is still near where it last stood, at (`anchorX`, `anchorY`). */
  anchored: bool;
  /** Whether its plans go round enemies and those that hold. */
  wary: bool;
  /** Whether those bound for the same place may settle against it. */
  gathered: bool;
  nearest: bool;
  /** Whether a wall has risen on it, and the map has no room for it. */
  buried: bool;

  // Its order.
  task: Task;
  quarry: Agent;
  lure: Lure;
  /** The point of its order, or where its quarry was last seen, or for `Steer` its velocity. */
  goalX: f64;
  goalY: f64;
  /** The order's `range`. */
  gap: f64;

  /** What it walks straight toward: the station of that index, or one past the last, the end. See look.ts. */
  markX: f64;
  markY: f64;
  station: i32;
  ending: Ending;
  /** The cost from the mark on, and that of each cell of the line to it. */
  markLeft: f32;
  rate: f32;
  /** How far it may try to walk before it looks again. */
  untilLook: f32;

  // Its progress. See rest.ts.
  tier: i32;
  /** The cost that it had left after its last step, and the least that it has had. */
  left: f32;
  best: f32;
  /** What it has tried to walk since it last took stock, and how much nearer that got it, both as costs. */
  effort: f32;
  headway: f32;
  anchorX: f64;
  anchorY: f64;

  // Its way. See plan.ts.
  route: List<Station>;
  endLeft: f32;
  endX: f64;
  endY: f64;
  /** The goal and the map's stamp when it planned, and how far off the way is besides. */
  plannedX: f64;
  plannedY: f64;
  stamp: f64;
  drift: f32;
  /** Where the link at the end lands, and what it has yet to pay for it. */
  landing: Point;
  fare: f64;

  /** The point of a `MoveTo`, in the game's units. */
  pointX: f64;
  pointY: f64;
  /** The swarm's `stirs` when it last looked for a way round others. */
  triedAt: f64;
  chasers: i32;

  /** The side of the square of cells that its routes are planned for. */
  @inline
  get width(): i32 {
    return <i32>ceil(2 * this.radius);
  }

  /** The position of that square which is most nearly centred on it. */
  @inline
  get position(): Point {
    const offset = <f64>(this.width - 1) / 2;
    return Points.at(<i32>(this.x - offset), <i32>(this.y - offset));
  }

  /** The unit of the distances at which it reacts: its radius, up to half a cell. */
  @inline
  get span(): f32 {
    return select<f32>(this.narrowRadius, 0.5, this.narrowRadius < 0.5);
  }

  /** Its longest step. A longer one would be as safe, but would leave its neighbours no time to make room. */
  @inline
  get stride(): f64 {
    return this.span * 0.75;
  }

  /** How near its goal its centre must come. */
  @inline
  get range(): f64 {
    return this.task == Task.Chase ? this.gap + this.radius + this.quarry.radius : this.gap;
  }

  @inline
  get isTravelling(): bool {
    return this.state == State.Moving && this.task != Task.Steer;
  }

  /** The cost from where it stands to its goal. */
  @inline
  get costLeft(): f32 {
    return octile(<f32>(this.markX - this.x), <f32>(this.markY - this.y)) * this.rate + this.markLeft;
  }

  @inline
  distanceTo(x: f64, y: f64): f64 {
    return lengthOf(x - this.x, y - this.y);
  }
}

/** An entry in a list of agents. */
@unmanaged
export class Listed {
  agent: Agent;
}

export function lengthOf(dx: f64, dy: f64): f64 {
  return sqrt(dx * dx + dy * dy);
}

/** The length of the shortest walk by 8 moves, in which fields and routes count. */
export function octile(dx: f32, dy: f32): f32 {
  return (abs(dx) + abs(dy)) * <f32>Math.SQRT1_2 + abs(abs(dx) - abs(dy)) * <f32>(1 - Math.SQRT1_2);
}

/** The centre of a position's square, along one axis. */
export function centreOf(coordinate: i32, width: i32): f64 {
  return <f64>coordinate + <f64>width / 2;
}
