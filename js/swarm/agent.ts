import { State } from '../../assembly/base/terms.js';
import { Task } from '../../assembly/swarm/terms.js';
import { checkBoolean, checkNumber, checkOptions, reject } from '../checks.js';
import { attempt } from '../engine/residents.js';
import { kernels, views } from '../engine/runtime.js';
import { Field } from '../field/field.js';
import type { Point } from '../geometry.js';
import { inspect, internal } from '../internal.js';
import { MAX_SPEED } from '../limits.js';
import { checkTeam, STATES } from '../movers.js';
import type { Member, SwarmStore } from './store.js';

/**
 * How an agent stands with its order: `'idle'` (stopped, holding or steering nowhere), `'moving'` (queueing too),
 * `'arrived'`, `'settled'` (at rest, as near as the map and the others let it get) or `'no-route'`.
 */
export type SwarmAgentState = 'idle' | 'moving' | 'arrived' | 'settled' | 'no-route';

/** Options of {@link SwarmAgent.chase}. */
export interface SwarmChaseOptions {
  /** It arrives while the gap between the two rims is at most this. Default 0: they touch. */
  range?: number;
}

/** Options of {@link SwarmAgent.moveTo}. */
export interface SwarmMoveOptions {
  /** It arrives once its centre is this near the point, whatever lies between. Default 0. */
  range?: number;
  /** If it cannot get there, it goes as near as it can, and settles. Default false. */
  nearest?: boolean;
}

/** An agent's ties to its swarm. */
export interface Ties extends Member {
  readonly swarm: SwarmStore;
  readonly radius: number;
  speed: number;
  team: number;
  /** Once it has been removed: where it was. */
  remains: Point | null;
}

const NO_OPTIONS = {};

let offsets: Readonly<Record<'x' | 'movedX' | 'state', number>> | undefined;

/** Where the kernels keep each field within an agent, in bytes. A y follows its x. */
export function layout(): Readonly<Record<'x' | 'movedX' | 'state', number>> {
  offsets ??= { x: kernels().AGENT_X.value, movedX: kernels().AGENT_MOVED_X.value, state: kernels().AGENT_STATE.value };
  return offsets;
}

export function checkSpeed(speed: number, { cellSize }: SwarmStore): number {
  return checkNumber('speed', speed, 0, MAX_SPEED * cellSize);
}

export function rejectNoRoom({ x, y }: Point, radius: number): never {
  throw new RangeError(
    `point must have room near it, but (${x}, ${y}) and all the map have none for a radius of ${radius}`,
  );
}

/** Returns the ties of `agent`, which must be in `swarm`. */
export function checkMember(name: string, agent: SwarmAgent, swarm: SwarmStore): Ties {
  swarm.checkUsable();
  if (!(agent instanceof SwarmAgent)) reject(name, agent, 'a SwarmAgent');
  const ties = agent[internal];
  if (ties.swarm !== swarm) throw new RangeError(`${name} must be in this swarm, but belongs to another`);
  if (ties.address === 0) throw new RangeError(`${name} must be in the swarm, but has been removed`);
  return ties;
}

/**
 * One member of a {@link Swarm}: a disc. It is a `Point` too, its centre. An order replaces the last one, and giving the
 * same order again changes nothing. A removed agent can still be read, but not ordered.
 */
export class SwarmAgent {
  readonly #ties: Ties;

  /** @internal */
  constructor(ties: Ties) {
    if (!ties?.swarm) throw new TypeError('a SwarmAgent is made by swarm.add()');
    this.#ties = ties;
  }

  /** @internal */
  get [internal](): Ties {
    return this.#ties;
  }

  /** Its centre, in the game's units. */
  get x(): number {
    return this.#ties.remains?.x ?? this.#double(layout().x, 0);
  }

  /** Its centre, in the game's units. */
  get y(): number {
    return this.#ties.remains?.y ?? this.#double(layout().x, 1);
  }

  /** What it really walked in the last tick, for a unit of time. Links and teleports do not count. */
  get velocity(): Point {
    const { swarm, remains } = this.#ties;
    if (remains !== null) return { x: 0, y: 0 };
    const rate = (axis: number): number => (this.#double(layout().movedX, axis) * swarm.cellSize) / (swarm.dt || 1);
    return { x: rate(0), y: rate(1) };
  }

  /** In the game's units. */
  get radius(): number {
    return this.#ties.radius;
  }

  /** Ids count up from 0 in the order of adding, and are never reused. */
  get id(): number {
    return this.#ties.id;
  }

  /** Distance in a unit of time on ground of cost 1, up to 1,000,000 cells. At 0 it neither moves nor makes way. */
  get speed(): number {
    return this.#ties.speed;
  }

  set speed(speed: number) {
    const ties = this.#checked();
    ties.speed = checkSpeed(speed, ties.swarm);
    this.#setTraits();
  }

  /** Agents of one team are allies, and all others are enemies. One that changes sides keeps its order. */
  get team(): number {
    return this.#ties.team;
  }

  set team(team: number) {
    this.#checked().team = checkTeam('team', team);
    this.#setTraits();
  }

  /** As of the last tick. A new order makes it `'moving'` or `'idle'` at once. */
  get state(): SwarmAgentState {
    const { swarm, address } = this.#ties;
    if (address === 0) return 'idle';
    swarm.checkUsable();
    return STATES[views().ints[(address + layout().state) >>> 2]];
  }

  /** Whether its `state` is `'arrived'`. */
  get arrived(): boolean {
    return this.state === STATES[State.Arrived];
  }

  /**
   * Walks to `point`, or as near as its radius lets it. Many that are sent to one point gather round it and settle. It
   * stays where it is while there is no route.
   */
  moveTo(point: Point, options: SwarmMoveOptions = NO_OPTIONS): void {
    const ties = this.#checked();
    const { swarm } = ties;
    const { x, y } = swarm.checkPoint('point', point);
    checkOptions(options, ['range', 'nearest']);
    const { range = 0, nearest = false } = options;
    kernels().orderToMove(swarm.address, ties.address, x, y, this.#inCells(range), checkBoolean('nearest', nearest));
    swarm.unfollow(ties);
  }

  /**
   * Pursues another agent of the swarm, friend or enemy. It has arrived while they touch, or are in range, with no wall
   * between. It stops if that agent is removed.
   */
  chase(other: SwarmAgent, options: SwarmChaseOptions = NO_OPTIONS): void {
    const ties = this.#checked();
    const quarry = checkMember('other', other, ties.swarm);
    if (other === this) throw new RangeError('other must be another agent: one cannot chase itself');
    checkOptions(options, ['range']);
    const { range = 0 } = options;
    kernels().orderToChase(ties.swarm.address, ties.address, quarry.address, this.#inCells(range));
    ties.swarm.unfollow(ties);
  }

  /** Goes down a field of the same grid, a flee field too, through its changes. It stops if the field is disposed. */
  follow(field: Field): void {
    const ties = this.#checked();
    if (!(field instanceof Field)) reject('field', field, 'a Field');
    const store = field[internal];
    store.clearance.checkUsable();
    if (store.clearance.grid !== ties.swarm.source.grid) {
      throw new RangeError("field must be on the swarm's grid, but belongs to another grid");
    }
    if (store.clearance.agent.layout !== undefined)
      throw new RangeError('field must be on square cells, but is on hexes');
    ties.swarm.follow(ties, store);
  }

  /**
   * For a player: goes that way until its next order, no faster than its speed on its ground, and slides along walls and
   * others. Allies make way for it, and it makes way for no one.
   */
  steer(velocity: Point): void {
    const ties = this.#checked();
    const { swarm } = ties;
    if (typeof velocity !== 'object' || velocity === null || Array.isArray(velocity)) {
      reject('velocity', velocity, 'a vector, { x, y }');
    }
    const most = MAX_SPEED * swarm.cellSize;
    const x = checkNumber('velocity.x', velocity.x, -most, most) / swarm.cellSize;
    const y = checkNumber('velocity.y', velocity.y, -most, most) / swarm.cellSize;
    kernels().orderToSteer(swarm.address, ties.address, x, y);
    swarm.unfollow(ties);
  }

  /** Stands still, but steps aside for allies. A new agent is stopped. */
  stop(): void {
    this.#stand(Task.Stop);
  }

  /** Stands still, and makes way for no one. */
  hold(): void {
    this.#stand(Task.Hold);
  }

  /** Puts it on `point` at once, or on the nearest free spot. It keeps its order and its chasers. */
  teleport(point: Point): void {
    const { swarm, address, radius } = this.#checked();
    const spot = swarm.checkPoint('point', point);
    attempt(() => {
      swarm.sync();
      if (!kernels().teleportAgent(swarm.address, address, spot.x, spot.y)) rejectNoRoom(spot, radius);
    }, null);
    swarm.noteVacancy();
  }

  /** Its place, size and team, which is what `JSON.stringify` writes. */
  toJSON(): { x: number; y: number; radius: number; team: number } {
    return { x: this.x, y: this.y, radius: this.radius, team: this.team };
  }

  /** @internal */
  [inspect](): object {
    return this.toJSON();
  }

  #stand(task: Task): void {
    const ties = this.#checked();
    kernels().orderToStand(ties.swarm.address, ties.address, task);
    ties.swarm.unfollow(ties);
  }

  #setTraits(): void {
    const { swarm, address, speed, team } = this.#ties;
    kernels().setTraits(swarm.address, address, speed / swarm.cellSize, team);
  }

  #inCells(range: number): number {
    return checkNumber('range', range, 0, Infinity) / this.#ties.swarm.cellSize;
  }

  #checked(): Ties {
    return checkMember('this agent', this, this.#ties.swarm);
  }

  #double(offset: number, axis: number): number {
    const { swarm, address } = this.#ties;
    swarm.checkUsable();
    return views().doubles[((address + offset) >>> 3) + axis];
  }
}
