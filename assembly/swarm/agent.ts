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
  /** An ally that wants to get past it, and must give way. */
  Rival = 8,
}

export const FIRST_TIER: i32 = 1;
/** In this tier an agent ranks as one at rest, and asks no one to make way. One that would fall back to it gives up. */
export const LAST_TIER: i32 = 14;

/**
 * A lower rank goes first. From its high bits down: a tier, whether it is inherited, the cost that is left in 32nds, and
 * some of the id to break ties.
 */
export class Ranks {
  @inline static readonly COST_SHIFT: i32 = 7;
  @inline static readonly INHERITED: i32 = 1 << 26;
  @inline static readonly HOLDING: i32 = 0;
  @inline static readonly STEERING: i32 = 1;
  @inline static readonly RESTING: i32 = 15 << 27;

  @inline
  static of(tier: i32, cost: f32): i32 {
    const parts = <i32>(cost * 32);
    return (tier << 27) | (select(parts, 0x7ffff, parts < 0x7ffff) << Ranks.COST_SHIFT);
  }

  @inline
  static tierOf(rank: i32): i32 {
    return rank >> 27;
  }

  @inline
  static costOf(rank: i32): f32 {
    return <f32>((rank & (Ranks.INHERITED - 1)) >> Ranks.COST_SHIFT) / 32;
  }

  /** What one inherits who is pushed by this rank: it is behind all that are in that tier in their own right. */
  @inline
  static after(rank: i32): i32 {
    return (rank | Ranks.INHERITED) + (1 << Ranks.COST_SHIFT);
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
  /** The point of a `MoveTo` in quarters of a cell, as two halves. For any other goal, a hash. */
  aim: i32;
  narrowRadius: f32;

  // What js/ reads.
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
  /** The unit of the distances at which it reacts: its radius, up to half a cell. */
  span: f32;
  /** The side of the square of cells that its ways are planned for. */
  width: i32;
  /** Its centre as the buckets count it, and where it is kept in them and in the list of members. */
  fixedX: i32;
  fixedY: i32;
  size: i32;
  slot: i32;
  bucket: i32;
  member: i32;
  /** The last round in which it was given a turn. */
  round: i32;
  awake: bool;
  /** Whether others bent its last step, and the `Hindrance`s among them. */
  crowded: bool;
  hindrances: u8;
  /** Whether it is still near where it last stood, at (`anchorX`, `anchorY`). */
  anchored: bool;
  /** Whether its plans go round enemies and those that hold. */
  wary: bool;
  /** Whether those bound for the same place may settle against it. */
  gathered: bool;
  nearest: bool;
  /** Whether its mark is the end of its way. */
  seesEnd: bool;
  /** Whether it has found an ally whose goal leaves no room for its own. Goals near by then count as the same. */
  contested: bool;
  /** Whether a wall has risen on it, and the map has no room for it. */
  buried: bool;

  // Its order.
  task: Task;
  quarry: Agent;
  lure: Lure;
  /** The point of its order, or where its quarry was last seen, or for `Steer` its velocity. */
  goalX: f64;
  goalY: f64;
  /** The order's `range`, and how near its goal that means its centre must come. */
  gap: f64;
  range: f64;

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
  /** The sine of the clockwise turn that its way takes at the mark. */
  bend: f32;
  /** The tangent by which it is turning clockwise, to walk round those that hold it up. */
  swirl: f32;

  // Its progress. See rest.ts.
  tier: i32;
  /** How often it has come back since an agent of the first tier last moved it. */
  returns: i32;
  /** Its `tries` when it last looked whether its goal is contested. */
  checkedAt: i32;
  /** What it adds to the cost that it has left, to rank behind those that it has queued behind. */
  deference: f32;
  /** How much farther it goes on past its goal, to let a rival by. */
  overrun: f32;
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
  /** The goal and the map's stamp when it planned, or 0 if it doubts the way, and how far off that is besides. */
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

  /** The position of its square that is most nearly centred on it. */
  get position(): Point {
    const offset = <f64>(this.width - 1) / 2;
    return Points.at(<i32>(this.x - offset), <i32>(this.y - offset));
  }

  /** Its longest step. A longer one would be as safe, but would leave its neighbours no time to make room. */
  @inline
  get stride(): f64 {
    return this.span * 0.75;
  }

  @inline
  get isTravelling(): bool {
    return this.state == State.Moving && this.task != Task.Steer;
  }

  /** How often it has had to start over, from 0. */
  @inline
  get tries(): i32 {
    return this.tier - FIRST_TIER + this.returns;
  }

  /** The cost from where it stands to its goal. */
  get costLeft(): f32 {
    const dx = <f32>(this.markX - this.x);
    const dy = <f32>(this.markY - this.y);
    return sqrt(dx * dx + dy * dy) * this.rate + this.markLeft;
  }

  distanceTo(x: f64, y: f64): f64 {
    return sqrt((x - this.x) * (x - this.x) + (y - this.y) * (y - this.y));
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
