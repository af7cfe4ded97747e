import { Order, State } from '../../assembly/base/terms.js';
import { checkBoolean, checkCell, checkNumber, checkOptions, reject } from '../checks.js';
import { toCell, xOf, yOf } from '../engine/points.js';
import { attempt } from '../engine/residents.js';
import { kernels, views } from '../engine/runtime.js';
import { Field } from '../field/field.js';
import { type Cell, DIRECTIONS, type Direction, type Size } from '../geometry.js';
import { inspect, internal } from '../internal.js';
import { MAX_SPEED } from '../limits.js';
import { checkTeam, STATES } from '../movers.js';
import { type Aim, convoyOf, type Membership } from './aims.js';
import {
  type ChaseOptions,
  type Command,
  chaseCommand,
  type EngageOptions,
  engageCommand,
  HOLD,
  isSameCommand,
  type MoveOptions,
  moveCommand,
  STOP,
} from './commands.js';
import { layout } from './layout.js';
import type { CrowdStore } from './store.js';

/**
 * How a unit stands with its order: `'idle'` (stopped or holding), `'moving'` (queueing too), `'arrived'`, `'settled'`
 * (at rest, as near as the map and the others let it get) or `'no-route'`.
 */
export type UnitState = 'idle' | 'moving' | 'arrived' | 'settled' | 'no-route';

const NO_OPTIONS = {};

/** Options of {@link Unit.teleport}. */
export interface TeleportOptions {
  /**
   * A blocked or taken position gives way to the free one nearest it in a straight line. One that has been built on
   * gives way to one on its own side of the walls that stood before, if there is room. Default false.
   */
  nearest?: boolean;
}

/** A unit's ties to its crowd. */
export interface Ties extends Membership {
  readonly crowd: CrowdStore<Unit>;
  /** Once it has been removed: a copy of its record, as far as `layout` names fields that can still be read. */
  remains: DataView | null;
}

/** Returns the ties of `unit`, which must be in `crowd`. */
export function checkUnit(name: string, unit: Unit, crowd: CrowdStore<Unit>): Ties {
  crowd.checkUsable();
  if (!(unit instanceof Unit)) reject(name, unit, 'a Unit');
  const ties = unit[internal];
  if (ties.crowd !== crowd) throw new RangeError(`${name} must be in this crowd, but belongs to another`);
  if (ties.address === 0) throw new RangeError(`${name} must be in the crowd, but has been removed`);
  return ties;
}

/**
 * One member of a {@link Crowd}. It is a `Cell` too: `x` and `y` are the top left of its footprint. An order replaces
 * the last one, and giving the same order again changes nothing. A removed unit can still be read, but not ordered.
 */
export class Unit {
  readonly #ties: Ties;

  /** @internal */
  constructor(ties: Ties) {
    if (!ties?.crowd) throw new TypeError('a Unit is made by crowd.add()');
    this.#ties = ties;
  }

  /** @internal */
  get [internal](): Ties {
    return this.#ties;
  }

  /** The column of its top left cell. */
  get x(): number {
    return xOf(this.#integer(layout().at));
  }

  /** The row of its top left cell. */
  get y(): number {
    return yOf(this.#integer(layout().at));
  }

  /** Units of one team are allies, and all others are enemies. A unit that changes sides keeps its order. */
  get team(): number {
    return this.#ties.aim.team;
  }

  set team(team: number) {
    const ties = this.#checked();
    if (checkTeam('team', team) !== ties.aim.team) ties.crowd.order(ties, ties.aim.command, team);
  }

  /** Ids count up from 0 in the order of adding, are never reused, and survive saving. */
  get id(): number {
    return this.#ties.id;
  }

  /** Its footprint in cells. */
  get size(): Size {
    return this.#ties.aim.kind.size;
  }

  /** Units collide only with those of the same layer. */
  get layer(): number {
    return this.#ties.aim.kind.layer;
  }

  /** Cost that it can pay in one unit of time, from 0 to 1,000,000. At 0 it neither moves nor is pushed. */
  get speed(): number {
    if (this.#ties.remains === null) this.#ties.crowd.checkUsable();
    return this.#ties.speed;
  }

  set speed(speed: number) {
    const ties = this.#checked();
    ties.speed = checkNumber('speed', speed, 0, MAX_SPEED);
    kernels().setSpeed(ties.crowd.address, ties.address, speed);
    ties.crowd.aims.convoys.note(ties, convoyOf(ties));
  }

  /** As of the last tick. A new order makes it `'moving'` or `'idle'` at once. */
  get state(): UnitState {
    return STATES[this.#integer(layout().state)];
  }

  /**
   * Whether, as of the last tick, it stands on its destination or at the bottom of its field, or has reached its
   * quarry. False from a new order until the next tick, and for a unit that is stopped or holds.
   */
  get arrived(): boolean {
    return this.#integer(layout().state) === State.Arrived;
  }

  /** The unit that it has arrived at by `chase` or `engage`, else `null`. It stays the same while it qualifies. */
  get target(): Unit | null {
    return this.#ties.remains || !this.arrived ? null : this.#ties.crowd.unitOf(this.#integer(layout().quarry));
  }

  /** The way its last step went. `undefined` before the first and after a link, when its next turn is free. */
  get heading(): Direction | undefined {
    return DIRECTIONS.at(this.#integer(layout().heading));
  }

  /** Where its last step began; its position if it has taken none. */
  get previous(): Cell {
    return toCell(this.#integer(layout().previous));
  }

  /**
   * From 0 to 1: how far to draw it along the way from `previous` to its position. It reaches 1 as the next step is
   * due.
   */
  get progress(): number {
    const glideCost = this.#double(layout().glideCost);
    const glided = this.#double(layout().credit) - (this.#double(layout().glideEnd) - glideCost);
    return glideCost === 0 ? 1 : Math.min(Math.max(glided / glideCost, 0), 1);
  }

  /**
   * The cells that it now means to walk, the next first; empty at rest. It is for drawing: others may yet turn the unit
   * aside. Reading it changes nothing.
   */
  route(): Cell[] {
    const ties = this.#ties;
    if (ties.remains !== null) return [];
    ties.crowd.checkUsable();
    return ties.crowd.routeOf(ties);
  }

  /**
   * Walks to `cell`, or to the cheapest of several. It settles near it while it is taken, and stays where it is while
   * there is no route.
   */
  moveTo(cell: Cell | readonly Cell[], options: MoveOptions = NO_OPTIONS): void {
    const { crowd, aim } = this.#ties;
    this.#order(moveCommand(cell, options, aim.kind.finder, crowd));
  }

  /**
   * Pursues another unit of the crowd, friend or enemy, until they touch or are in range. It stops if that is removed.
   */
  chase(unit: Unit, options: ChaseOptions = NO_OPTIONS): void {
    const { crowd, aim } = this.#checked();
    const quarry = checkUnit('unit', unit, crowd);
    if (unit === this) throw new RangeError('unit must be another unit: one cannot chase itself');
    this.#order(chaseCommand(quarry, options, aim.kind.finder, crowd));
  }

  /**
   * Pursues the nearest unit of any other team, the crowd's `congestion` counted, until it touches one or has it in
   * range.
   */
  engage(options: EngageOptions = NO_OPTIONS): void {
    const { crowd, aim } = this.#checked();
    this.#order(engageCommand(options, aim.kind.finder, crowd));
  }

  /** Walks down a field of the same grid, through its changes. It stops if the field is disposed. */
  follow(field: Field): void {
    if (!(field instanceof Field)) reject('field', field, 'a Field');
    const store = field[internal];
    store.clearance.checkUsable();
    if (store.clearance.grid !== this.#ties.crowd.grid) {
      throw new RangeError("field must be on the crowd's grid, but belongs to another grid");
    }
    this.#order({ ...STOP, order: Order.Follow, subject: store });
  }

  /** Stands still, but steps aside for allies. A new unit is stopped. */
  stop(): void {
    this.#order(STOP);
  }

  /** Stands still, and makes way for no one. */
  hold(): void {
    this.#order(HOLD);
  }

  /**
   * Puts it on `cell` at once. It keeps its order and its chasers. A blocked or occupied position is a `RangeError`.
   */
  teleport(cell: Cell, options: TeleportOptions = NO_OPTIONS): void {
    const { crowd, address, aim } = this.#checked();
    const point = checkCell('cell', cell, crowd.grid);
    checkOptions(options, ['nearest']);
    const { nearest = false } = options;
    checkBoolean('nearest', nearest);
    attempt(
      () => kernels().teleportUnit(crowd.address, address, crowd.findRoom(aim.kind, point, nearest, address)),
      null,
    );
  }

  /** Its place and team, which is what `JSON.stringify` writes. */
  toJSON(): { x: number; y: number; team: number } {
    return { x: this.x, y: this.y, team: this.team };
  }

  /** @internal */
  [inspect](): object {
    return this.toJSON();
  }

  #order(command: Command): void {
    const ties = this.#checked();
    if (!isSameCommand(command, ties.aim.command)) ties.crowd.order(ties, command, ties.aim.team);
  }

  #checked(): Ties {
    return checkUnit('this unit', this, this.#ties.crowd);
  }

  #integer(offset: number): number {
    const { crowd, address, remains } = this.#ties;
    if (remains !== null) return remains.getInt32(offset, true);
    crowd.checkUsable();
    return views().ints[(address + offset) >>> 2];
  }

  #double(offset: number): number {
    const { crowd, address, remains } = this.#ties;
    if (remains !== null) return remains.getFloat64(offset, true);
    crowd.checkUsable();
    return views().doubles[(address + offset) >>> 3];
  }
}

/** Puts a unit on a free position, as a member of `aim`. Call it within `attempt`. */
export function enlist(
  crowd: CrowdStore<Unit>,
  aim: Aim,
  id: number,
  point: number,
  heading: number,
  speed: number,
): Unit {
  const address = kernels().addUnit(crowd.address, aim.address, id, point, heading, speed);
  const ties: Ties = { crowd, id, address, aim, speed, remains: null };
  const unit = new Unit(ties);
  crowd.aims.enter(ties);
  crowd.units.set(id, unit);
  return unit;
}
