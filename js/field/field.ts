import { NO_DIRECTION, NO_RANGE } from '../../assembly/base/terms.js';
import { checkCell, checkNumber, checkOptions, reject, rejectDisposed } from '../checks.js';
import type { Clearance } from '../engine/clearance.js';
import { checkExtraCost, type ExtraCost, keepSurcharges, surchargesAsList } from '../engine/overlay.js';
import { toCell, toPoint } from '../engine/points.js';
import { attempt } from '../engine/residents.js';
import { kernels, staging, views } from '../engine/runtime.js';
import { beginQuery } from '../engine/shared-query.js';
import type { Cell } from '../geometry.js';
import { internal, isBuiltIn, Resource } from '../internal.js';
import { Path } from '../path/path.js';
import { checkCells, checkDistance } from '../question.js';
import { copyRows } from './rows.js';
import { FieldStore } from './store.js';
import { Territory } from './territory.js';

/** Options of `Pathfinder.field`. */
export interface FieldOptions {
  /** Cells that cost more than this read as cut off, and the wave stops there. Inclusive. Default `Infinity`. */
  maxCost?: number;
  /** What it costs to end at each goal, from 0 to 10¹⁰, as in a roguelike's Dijkstra map. `costAt` and `maxCost` count it. */
  goalCosts?: ArrayLike<number> | undefined;
  /** Costs added to tiles for this field only. It keeps a copy. */
  extraCost?: ExtraCost | undefined;
  /**
   * Any position will do whose footprint comes within this many cells of a goal, counted as for `findPath`. The goal may be
   * blocked. With 0, a wide agent is led to any position that covers the goal.
   */
  range?: number | undefined;
  /** Cells that are walls for this field only. It keeps a copy. */
  avoid?: readonly Cell[] | undefined;
}

/** Options of `Pathfinder.fleeField`. */
export interface FleeOptions {
  /** It leads only until every threat costs at least this much to reach, and spreads no farther. Default `Infinity`. */
  distance?: number | undefined;
}

/**
 * The exact cost from every cell to the cheapest of some goals, for one kind of agent. Turns are not counted.
 * It follows edits of the grid. Get one from `Pathfinder.field` or `Pathfinder.fleeField`.
 */
export class Field extends Resource {
  readonly #store: FieldStore;
  /** The arguments of `directionAt` wait here, so that it allocates nothing. */
  readonly #sprite = { x: 0.5, y: 0.5 };
  #territory: Territory | undefined;

  /** @internal */
  constructor(store: FieldStore) {
    super();
    if (!(store instanceof FieldStore)) throw new TypeError('a Field is made by finder.field() or finder.fleeField()');
    this.#store = store;
  }

  /** @internal */
  get [internal](): FieldStore {
    if (this.#store.disposed) rejectDisposed('Field');
    return this.#store;
  }

  /** The cost from `cell` to the goals: `Infinity` when it is blocked, cut off or beyond `maxCost`. */
  costAt(cell: Cell): number {
    const point = checkCell('cell', cell, this.#store.clearance.grid);
    return attempt((store) => kernels().fieldCost(store.sync(), point), this.#store);
  }

  /** The next cell on a cheapest way from `cell`, which may be blocked. `null` at a goal, and when cut off. */
  nextStep(cell: Cell): Cell | null {
    const point = checkCell('cell', cell, this.#store.clearance.grid);
    return attempt((store) => {
      const field = store.sync();
      const next = kernels().fieldStep(field, point);
      return next < 0 || this.#isBlockedGoal(field, point) ? null : toCell(next);
    }, this.#store);
  }

  /**
   * For sprites that move freely: a unit vector, at any angle, from a fractional position toward the goals. Whole numbers
   * are the position of that cell, and a sprite is in the nearest one. Steps of up to half a cell never take it into a wall.
   * It is `null` in a goal's cell, when cut off, and at a link, whose far end `nextStep` gives. `out`, if given, is filled
   * and returned. Squares only.
   */
  directionAt(x: number, y: number, out?: { x: number; y: number }): { x: number; y: number } | null {
    const { grid, agent } = this.#store.clearance;
    if (agent.layout !== undefined)
      throw new TypeError('directionAt needs squares, but the pathfinder has a hex layout');
    this.#sprite.x = checkNumber('x', x, -0.5, grid.width - 0.5);
    this.#sprite.y = checkNumber('y', y, -0.5, grid.height - 0.5);
    if (out !== undefined && (typeof out !== 'object' || out === null)) reject('out', out, 'an object');
    const first = attempt(Field.#steer, this) >>> 3;
    if (first === 0) return null;
    const { doubles } = views();
    if (out === undefined) return { x: doubles[first], y: doubles[first + 1] };
    out.x = doubles[first];
    out.y = doubles[first + 1];
    return out;
  }

  /**
   * The cheapest path from `cell`, which may be blocked, to a goal; `null` when cut off. Its cost leaves out turns, and
   * the goal's own cost.
   */
  pathFrom(cell: Cell): Path | null {
    const point = checkCell('cell', cell, this.#store.clearance.grid);
    return attempt((store) => {
      const field = store.sync();
      const query = beginQuery(store.map, point, NO_DIRECTION);
      if (!kernels().fieldPath(query, field, this.#isBlockedGoal(field, point))) return null;
      const path = new Path();
      const legs = path[internal];
      legs.read(query, true);
      const { surcharges, avoided } = store.settings;
      legs.keep(store.clearance.grid, surcharges, avoided, avoided.length);
      legs.goalIndex = Math.max(store.goalOf(legs.end(legs.count - 1)), 0);
      return path;
    }, this.#store);
  }

  /**
   * The index of the goal that {@link Field.pathFrom} would reach from `cell`; -1 when cut off, and in a flee field. It is
   * cheap to ask of every cell: a map of whose territory each is.
   */
  goalAt(cell: Cell): number {
    this.#territory ??= new Territory(this.#store);
    return this.#territory.goalAt(checkCell('cell', cell, this.#store.clearance.grid));
  }

  /** Replaces the goals, or a flee field's threats, in the same memory. Without `goalCosts`, all are 0. */
  setGoals(goals: Cell | readonly Cell[], goalCosts?: ArrayLike<number>): void {
    this.#store.setGoals(goals, goalCosts);
  }

  /** Every `costAt`, row by row. `out`, if given, must hold exactly width × height numbers; it is filled and returned. */
  toArray(out?: Float32Array): Float32Array {
    const { width, height } = this[internal].clearance.grid;
    if (out !== undefined) {
      if (!isBuiltIn(out, 'Float32Array')) reject('out', out, 'a Float32Array');
      if (out.length !== width * height) reject('out.length', out.length, `${width * height}, one for each cell`, true);
    }
    const costs = out ?? new Float32Array(width * height);
    attempt((store) => {
      const field = store.sync();
      copyRows(costs, { width, height }, (top, rows, address) => kernels().copyFieldRows(field, top, rows, address));
    }, this.#store);
    return costs;
  }

  /** Frees the field's memory now instead of at garbage collection. Optional. Units that follow it stop. */
  dispose(): void {
    this.#store.dispose();
    this.#territory = undefined;
  }

  /** Returns the address of the sprite's direction, or 0 if it has none. */
  static #steer(field: Field): number {
    const { x, y } = field.#sprite;
    const { width, height } = field.#store.clearance.grid;
    const column = Math.min(Math.floor(x + 0.5), width - 1);
    const row = Math.min(Math.floor(y + 0.5), height - 1);
    const address = field.#store.sync();
    const vector = staging(2 * Float64Array.BYTES_PER_ELEMENT);
    const cell = toPoint(column, row);
    const found =
      kernels().directionAt(address, cell, x - column, y - row, vector) ||
      (!field.#isBlockedGoal(address, cell) && kernels().leaveWall(address, cell, x - column, y - row, vector));
    return found ? vector : 0;
  }

  /** A blocked goal leads no one to it, but whoever stands on it has arrived. */
  #isBlockedGoal(field: number, point: number): boolean {
    return !kernels().isOpenInField(field, point) && this.#store.goalOf(point) >= 0;
  }
}

export function goalField(clearance: Clearance, goals: Cell | readonly Cell[], options: FieldOptions): Field {
  checkOptions(options, ['maxCost', 'goalCosts', 'extraCost', 'range', 'avoid']);
  const { maxCost = Infinity, goalCosts, extraCost, range, avoid } = options;
  const avoided: number[] = [];
  if (avoid !== undefined) checkCells('avoid', avoid, clearance.grid, avoided);
  const surcharges = checkExtraCost(extraCost, clearance);
  const store = new FieldStore(clearance, {
    fleeing: false,
    maxCost: checkNumber('maxCost', maxCost, 0, Infinity),
    surcharges: maxCost === Infinity ? surchargesAsList(surcharges) : keepSurcharges(surcharges),
    range: range === undefined ? NO_RANGE : checkDistance('range', range),
    avoided,
  });
  store.setGoals(goals, goalCosts);
  return new Field(store);
}

export function fleeField(clearance: Clearance, threats: Cell | readonly Cell[], options: FleeOptions): Field {
  checkOptions(options, ['distance']);
  const { distance = Infinity } = options;
  const maxCost = checkNumber('distance', distance, 0, Infinity);
  const store = new FieldStore(clearance, { fleeing: true, maxCost, surcharges: null, range: NO_RANGE, avoided: [] });
  store.setGoals(threats, undefined);
  return new Field(store);
}
