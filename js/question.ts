// The arguments of one query: checked, and kept in fields until they are put to a `Query` of the kernels. So a warm query
// allocates nothing, and a search in slices can put them again.

import { Lattice, NO_DIRECTION, NO_RANGE, Outcome } from '../assembly/base/terms.js';
import { checkBoolean, checkCell, checkDirection, checkNumber, checkOptions, reject } from './checks.js';
import type { Agent } from './engine/agent.js';
import { Clearance } from './engine/clearance.js';
import {
  avoid,
  checkExtraCost,
  type ExtraCost,
  keepSurcharges,
  resumeSurcharges,
  type Surcharges,
  surcharge,
} from './engine/overlay.js';
import { kernels, staging, views } from './engine/runtime.js';
import type { Cell, Direction, Size } from './geometry.js';
import { internal } from './internal.js';
import { MAX_SIDE } from './limits.js';
import { Path } from './path/path.js';

/** Options of {@link Pathfinder.isReachable}. */
export interface ReachOptions {
  /** Cells that are walls for this query only. Those under the starting footprint are ignored. */
  avoid?: readonly Cell[];
}

/** What a question reads of `FindPathOptions`, which has their meanings. Of a pathfinder it needs only the clearance. */
export interface PathArguments extends ReachOptions {
  exact?: boolean;
  maxCost?: number;
  heading?: Direction | undefined;
  range?: number;
  minRange?: number | undefined;
  sight?: boolean | { readonly [internal]: { readonly clearance: Clearance } } | undefined;
  nearest?: boolean;
  extraCost?: ExtraCost | undefined;
  into?: Path;
}

const SEARCH_OPTIONS = ['exact', 'heading', 'maxCost', 'range', 'minRange', 'sight', 'nearest', 'avoid', 'extraCost'];
const PATH_OPTIONS = ['into', ...SEARCH_OPTIONS];
const REACH_OPTIONS = ['avoid'];
const NO_OPTIONS: PathArguments = {};

/** Returns the kernels' number for a `heading` option. */
export function checkHeading(heading: Direction | undefined, { lattice, layout }: Agent): number {
  if (heading === undefined) return NO_DIRECTION;
  const direction = checkDirection('heading', heading);
  if (direction & 1 && lattice === Lattice.FourMoves) {
    reject('heading', heading, '"up", "down", "left" or "right" with 4 moves', true);
  }
  if (layout === undefined || direction & 1) return direction;
  const straights = layout.endsWith('r') ? ['left', 'right'] : ['up', 'down'];
  if (!straights.includes(heading)) {
    reject('heading', heading, `a diagonal, "${straights.join('" or "')}" in the ${layout} layout`, true);
  }
  return direction;
}

/** Checks an array of cells, writes them to `points`, and returns how many there are. */
export function checkCells(name: string, cells: readonly Cell[], map: Size, points: number[] | Int32Array): number {
  if (!Array.isArray(cells)) reject(name, cells, 'an array of cells');
  for (let i = 0; i < cells.length; i++) points[i] = checkCell(name, cells[i], map, i);
  return cells.length;
}

/** Distances are whole numbers, and none exceeds twice the longest side. */
export function checkDistance(name: string, distance: number): number {
  return Math.min(Math.floor(checkNumber(name, distance, 0, Infinity)), 2 * MAX_SIDE);
}

/** Checks `minRange` against a `range` that has been checked. */
export function checkMinRange(minRange: number | undefined, range: number): number {
  if (minRange === undefined) return 0;
  if (range === NO_RANGE) reject('range', undefined, 'given when minRange is');
  const least = checkDistance('minRange', Math.ceil(checkNumber('minRange', minRange, 0, Infinity)));
  if (least > range) reject('minRange', minRange, `at most range, which is ${range}`, true);
  return least;
}

/** Returns the clearance to read sight from, or `null` if none is asked for. */
function checkSight({ sight = false, range }: PathArguments, own: Clearance): Clearance | null {
  if (sight === false) return null;
  const clearance: unknown = sight === true ? own : sight?.[internal]?.clearance;
  if (!(clearance instanceof Clearance)) reject('sight', sight, 'true, false or a Pathfinder');
  if (range === undefined) reject('range', range, 'given when sight is');
  if (clearance.grid !== own.grid || clearance.agent.layout !== own.agent.layout) {
    throw new RangeError('sight must be a Pathfinder with the same grid and the same layout as this one');
  }
  return clearance.tiles;
}

export class Question {
  readonly clearance: Clearance;
  start = 0;
  /** The `Point`s asked for: `#one`, or the first of `#many`. */
  targets: Int32Array;
  sight: Clearance | null = null;
  into: Path | undefined;
  readonly #one = new Int32Array(1);
  #many = this.#one;
  readonly #avoided: number[] = [];
  #avoidCount = 0;
  #surcharges: Surcharges | null = null;
  #heading = NO_DIRECTION;
  #range = NO_RANGE;
  #minRange = 0;
  #maxCost = Infinity;
  #exact = true;
  #nearest = false;

  constructor(clearance: Clearance) {
    this.clearance = clearance;
    this.targets = this.#one;
  }

  /** The clearance whose edges part a wide agent's `nearest` from its goal, or `null` if its own will do. */
  get contact(): Clearance | null {
    const { clearance } = this;
    return this.#nearest && clearance.grid.edges.size > 0 && clearance.tiles !== clearance ? clearance.tiles : null;
  }

  /** Starts a question, with every option that `begin` reads at its default. */
  checkEnds(from: Cell, to: Cell | readonly Cell[], several: boolean = false): void {
    const { grid } = this.clearance;
    this.clearance.checkIdle();
    this.start = checkCell('from', from, grid);
    if (several && Array.isArray(to)) {
      if (to.length > this.#many.length) this.#many = new Int32Array(to.length);
      if (to.length !== this.targets.length) this.targets = this.#many.subarray(0, to.length);
      checkCells('to', to, grid, this.targets);
    } else {
      this.targets = this.#one;
      this.targets[0] = checkCell('to', to as Cell, grid);
    }
    this.#avoidCount = 0;
    this.#surcharges = null;
    this.#heading = NO_DIRECTION;
    this.#range = NO_RANGE;
  }

  checkReach(from: Cell, to: Cell, options: ReachOptions = NO_OPTIONS): void {
    this.checkEnds(from, to);
    checkOptions(options, REACH_OPTIONS);
    this.#checkAvoid(options.avoid);
  }

  checkPath(from: Cell, to: Cell | readonly Cell[], options: PathArguments = NO_OPTIONS, sliced: boolean): void {
    const { agent } = this.clearance;
    this.checkEnds(from, to, true);
    checkOptions(options, sliced ? SEARCH_OPTIONS : PATH_OPTIONS);
    const { exact = true, nearest = false, maxCost, heading, range, into } = options;
    this.#exact = checkBoolean('exact', exact);
    this.#nearest = checkBoolean('nearest', nearest);
    this.#maxCost = maxCost === undefined ? Infinity : checkNumber('maxCost', maxCost, 0, Infinity);
    this.#heading = checkHeading(heading, agent);
    this.#range = range === undefined ? NO_RANGE : checkDistance('range', range);
    this.#minRange = checkMinRange(options.minRange, this.#range);
    this.sight = checkSight(options, this.clearance);
    this.#checkAvoid(options.avoid);
    const surcharges = checkExtraCost(options.extraCost, this.clearance);
    this.#surcharges = sliced ? keepSurcharges(surcharges) : surcharges;
    if (into !== undefined && !(into instanceof Path)) reject('into', into, 'a Path');
    if (nearest && this.targets.length === 0) reject('to', to, 'at least one cell when nearest is true', true);
    this.into = into;
  }

  /** Begins `query` on the clearance at `address`. Call these within `attempt`. */
  begin(query: number, address: number): void {
    kernels().beginQuery(query, address, this.start, this.#heading);
    this.putOverlay(query);
    this.putTargets(query);
  }

  putOverlay(query: number): void {
    avoid(query, this.#avoided, this.#avoidCount, this.start);
    if (this.#surcharges !== null) surcharge(kernels().terrainOf(query), this.clearance, this.#surcharges);
  }

  /** For a query whose overlay is in place, when others have come between. */
  resumeOverlay(query: number): void {
    resumeSurcharges(kernels().terrainOf(query), this.clearance, this.#surcharges);
  }

  /** They lie in the staging area, so put them again after anything else has been staged. */
  putTargets(query: number): void {
    const { targets } = this;
    const address = staging(targets.length * Int32Array.BYTES_PER_ELEMENT);
    if (targets.length === 1) views().ints[address >>> 2] = targets[0];
    else views().ints.set(targets, address >>> 2);
    kernels().setTargets(query, address, targets.length, this.#range);
  }

  /** The options that only a path has. `sight` and `contact` are the addresses of those clearances, or 0. */
  putOptions(query: number, sight: number, contact: number): void {
    kernels().setLimits(query, this.#maxCost, this.#exact, this.#nearest);
    if (this.#minRange > 0) kernels().setMinRange(query, this.#minRange);
    if (sight !== 0) kernels().setSight(query, sight);
    if (contact !== 0) kernels().setContact(query, contact);
  }

  /** Copies the answer out of `query`, which has ended so. */
  readPath(query: number, outcome: Outcome): Path | null {
    if (outcome === Outcome.NoPath) {
      this.into?.[internal].read(query, false);
      return null;
    }
    const path = this.into ?? new Path();
    const legs = path[internal];
    legs.read(query, true);
    legs.complete = outcome === Outcome.Complete;
    if (this.targets.length > 1) legs.goalIndex = kernels().goalIndexOf(query);
    legs.keep(this.clearance.grid, this.#surcharges, this.#avoided, this.#avoidCount);
    return path;
  }

  #checkAvoid(cells: readonly Cell[] | undefined): void {
    if (cells !== undefined) this.#avoidCount = checkCells('avoid', cells, this.clearance.grid, this.#avoided);
  }
}
