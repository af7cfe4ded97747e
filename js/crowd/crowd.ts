import { LAYERS } from '../../assembly/base/terms.js';
import { checkBoolean, checkCell, checkInteger, checkNumber, checkOptions, reject } from '../checks.js';
import { xOf, yOf } from '../engine/points.js';
import { attempt } from '../engine/residents.js';
import { kernels, staging, views } from '../engine/runtime.js';
import { sharedQuery } from '../engine/shared-query.js';
import type { Field } from '../field/field.js';
import type { Cell, Direction } from '../geometry.js';
import { internal, Resource } from '../internal.js';
import { MAX_DT, MAX_SPEED, MAX_TILE_COST } from '../limits.js';
import { checkTeam } from '../movers.js';
import { Pathfinder } from '../pathfinder.js';
import { checkDistance, checkHeading } from '../question.js';
import { openSavedCrowd, saveCrowd } from './bytes.js';
import { checkFinder, STOP } from './commands.js';
import { type GroupOptions, moveGroup } from './formation.js';
import { layout } from './layout.js';
import { CrowdStore } from './store.js';
import { checkUnit, enlist, type Unit } from './unit.js';

/** Options of a {@link Crowd}. */
export interface CrowdOptions {
  /**
   * The extra cost of planning through an occupied cell, from 0 to 1000. At 0 units queue; the higher it is, the
   * farther they go round. Default 3.
   */
  congestion?: number;
}

/** Options of {@link Crowd.add}. */
export interface UnitOptions {
  /** A 32-bit integer. Units of one team are allies, and all others are enemies. Default 0. */
  team?: number;
  /** Cost that the unit can pay in one unit of time, from 0 to 1,000,000. Default 1. */
  speed?: number;
  /** Another pathfinder on the same grid, for another size or other costs. Default: the crowd's. */
  finder?: Pathfinder;
  /** From 0 to 7. Units collide only within a layer, and chase and engage across layers. Default 0. */
  layer?: number;
  /** The direction that it faces. Without it, its first step pays no turn. */
  heading?: Direction | undefined;
  /**
   * A blocked or taken position gives way to the free one nearest it in a straight line. One that has been built on
   * gives way to one on its own side of the walls that stood before, if there is room. Default false.
   */
  nearest?: boolean;
}

/** Options of {@link Crowd.near}. */
export interface NearOptions {
  /** A team. Only units of the others are listed. */
  enemyOf?: number;
}

/** What {@link Crowd.positions} can fill. */
export type Coordinates = Int32Array | Uint32Array | Int16Array | Uint16Array | Float32Array | Float64Array | number[];

const DEFAULT_CONGESTION = 3;

function checkCoordinates(out: Coordinates, length: number): void {
  if (Array.isArray(out)) return;
  if (!ArrayBuffer.isView(out) || !(out.BYTES_PER_ELEMENT >= 2) || out[Symbol.toStringTag].startsWith('Big')) {
    reject('out', out, 'an array, or a typed array of 16-bit or wider numbers');
  }
  if (out.length < length) reject('out.length', out.length, `at least ${length}, two for each unit`, true);
}

/**
 * Units that move on one grid without colliding: footprints never overlap, swap or cross diagonally.
 * The same sequence of calls gives the same positions, on any machine.
 */
export class Crowd extends Resource implements Iterable<Unit> {
  readonly #store: CrowdStore<Unit>;

  /** `finder` gives the grid, and the size and costs of units that are added without one of their own. */
  constructor(finder: Pathfinder, options: CrowdOptions = {}) {
    super();
    if (!(finder instanceof Pathfinder)) reject('finder', finder, 'a Pathfinder');
    checkOptions(options, ['congestion']);
    const { congestion = DEFAULT_CONGESTION } = options;
    this.#store = new CrowdStore<Unit>(finder, checkNumber('congestion', congestion, 0, MAX_TILE_COST));
  }

  /**
   * The crowd that {@link Crowd.toBytes} saved. `finder` and `others` must match those that it had, on an equal grid.
   * Damaged bytes, and anything that is missing or does not match, are a `RangeError`.
   */
  static fromBytes(
    bytes: Uint8Array | ArrayBuffer,
    finder: Pathfinder,
    others: readonly (Pathfinder | Field)[] = [],
  ): Crowd {
    const saved = openSavedCrowd(bytes, finder, others);
    const crowd = new Crowd(finder, { congestion: saved.congestion });
    try {
      saved.fill(crowd.#store);
    } catch (error) {
      crowd.dispose();
      throw error;
    }
    return crowd;
  }

  /** The number of units. */
  get size(): number {
    this.#store.checkUsable();
    return this.#store.units.size;
  }

  /** Adds a stopped unit whose top left cell is `cell`. A blocked or occupied position is a `RangeError`. */
  add(cell: Cell, options: UnitOptions = {}): Unit {
    const crowd = this.#store;
    crowd.checkUsable();
    const point = checkCell('cell', cell, crowd.grid);
    checkOptions(options, ['team', 'speed', 'finder', 'layer', 'heading', 'nearest']);
    const { team = 0, speed = 1, finder = crowd.finder, layer = 0, nearest = false } = options;
    checkTeam('team', team);
    checkNumber('speed', speed, 0, MAX_SPEED);
    checkFinder('finder', finder, crowd);
    checkInteger('layer', layer, 0, LAYERS - 1);
    checkBoolean('nearest', nearest);
    const heading = checkHeading(options.heading, finder[internal].clearance.agent);
    return crowd.change(() => {
      const aim = crowd.aims.find(finder, layer, team, STOP);
      const unit = enlist(crowd, aim, crowd.nextId, crowd.findRoom(aim.kind, point, nearest, 0), heading, speed);
      crowd.nextId++;
      return unit;
    });
  }

  /** Takes `unit` out, and frees its cells. Those that chase it stop. Removing it twice is a `RangeError`. */
  remove(unit: Unit): void {
    const crowd = this.#store;
    const ties = checkUnit('unit', unit, crowd);
    crowd.change(() => crowd.aims.stopDependants(ties));
    const first = ties.address >>> 0;
    ties.remains = new DataView(views().bytes.slice(first, first + layout().id).buffer);
    kernels().removeUnit(crowd.address, ties.address);
    ties.address = 0;
    crowd.units.delete(ties.id);
    crowd.aims.leave(ties, ties.aim);
  }

  /**
   * A `moveTo` for each unit, to a place of its own round `cell`. A place that is blocked, taken or across a wall gives
   * way to a near one on the side of `cell`. Giving the same order to the same units again changes nothing.
   */
  moveGroup(units: Iterable<Unit>, cell: Cell, options: GroupOptions = {}): void {
    const crowd = this.#store;
    crowd.checkUsable();
    if (typeof units?.[Symbol.iterator] !== 'function') reject('units', units, 'an array of units');
    const seen = new Set<Unit>();
    const group = Array.from(units, (unit, i) => {
      const ties = checkUnit(`units[${i}]`, unit, crowd);
      if (seen.has(unit)) throw new RangeError(`units must list each unit once, but units[${i}] is there already`);
      seen.add(unit);
      return { ties, x: unit.x, y: unit.y };
    });
    moveGroup(crowd, group, checkCell('cell', cell, crowd.grid), options);
  }

  /** The unit with this id, or `null` if there is none, or no longer. */
  unit(id: number): Unit | null {
    this.#store.checkUsable();
    return this.#store.units.get(checkInteger('id', id, 0, Number.MAX_SAFE_INTEGER)) ?? null;
  }

  /** The unit of `layer` whose footprint covers `cell`, or `null`. */
  unitAt(cell: Cell, layer: number = 0): Unit | null {
    const crowd = this.#store;
    crowd.checkUsable();
    const point = checkCell('cell', cell, crowd.grid);
    return crowd.unitOf(kernels().unitAt(crowd.address, point, checkInteger('layer', layer, 0, LAYERS - 1)));
  }

  /**
   * The units of every layer whose footprints come within `range` of `cell`, counted as the crowd's pathfinder counts a
   * range. The nearest come first, and among equals the oldest. It costs in proportion to the area.
   */
  near(cell: Cell, range: number, options: NearOptions = {}): Unit[] {
    const crowd = this.#store;
    crowd.checkUsable();
    const point = checkCell('cell', cell, crowd.grid);
    const reach = checkDistance('range', range);
    checkOptions(options, ['enemyOf']);
    const { enemyOf } = options;
    const team = enemyOf === undefined ? 0 : checkTeam('enemyOf', enemyOf);
    return attempt(() => {
      const { lattice } = crowd.finder[internal].clearance.agent;
      const out = staging(Int32Array.BYTES_PER_ELEMENT * crowd.units.size);
      const count = kernels().listNear(crowd.address, lattice, point, reach, enemyOf !== undefined, team, out);
      const { ints } = views();
      const units: Unit[] = [];
      for (let i = 0; i < count; i++) units.push(crowd.units.get(ints[(out >>> 2) + i]) as Unit);
      return units;
    }, null);
  }

  /** x and y of each unit in turn, in the order of iteration. */
  positions(): Int32Array;
  /** The same, written to the start of `out`, which is returned. */
  positions<Out extends Coordinates>(out: Out): Out;
  positions(out: Coordinates = new Int32Array(2 * this.size)): Coordinates {
    checkCoordinates(out, 2 * this.size);
    const { ints } = views();
    const { at } = layout();
    let i = 0;
    for (const unit of this.#store.units.values()) {
      const point = ints[(unit[internal].address + at) >>> 2];
      out[i++] = xOf(point);
      out[i++] = yOf(point);
    }
    return out;
  }

  /**
   * Gives each unit `speed × dt` of credit, and moves those that can pay for their next step, its turn included.
   * Remainders carry, a waiting unit banks one step at most, and no unit takes more than one step in a tick.
   * `dt` is from 0 to 1,000,000.
   */
  tick(dt: number = 1): void {
    this.#store.checkUsable();
    checkNumber('dt', dt, 0, MAX_DT);
    attempt((crowd) => {
      crowd.noteEdits();
      do crowd.aims.sync();
      while (!kernels().tickCrowd(crowd.address, sharedQuery(), dt));
    }, this.#store);
  }

  /**
   * Everything that the crowd needs to go on exactly as it would have, but for the grid, which is saved apart. `others`
   * lists the other pathfinders that its units use, and the fields that they follow. Saving changes nothing.
   */
  toBytes(others: readonly (Pathfinder | Field)[] = []): Uint8Array<ArrayBuffer> {
    this.#store.checkUsable();
    return saveCrowd(this.#store, others);
  }

  /** The units, in the order in which they were added. Units may be added and removed meanwhile. */
  [Symbol.iterator](): IterableIterator<Unit> {
    this.#store.checkUsable();
    return this.#store.units.values();
  }

  /** Frees the crowd's memory now instead of at garbage collection. Optional. */
  dispose(): void {
    this.#store.dispose();
  }
}
