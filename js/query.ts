// One pathfinder's questions: checks their arguments, and puts each to the kernels, through their one `Query`.
// The arguments wait in fields between the two, so that a warm query allocates nothing, not even a closure.

import { Lattice, NO_DIRECTION, NO_RANGE, Outcome } from '../assembly/base/terms.js';
import { checkBoolean, checkCell, checkDirection, checkNumber, checkOptions, reject } from './checks.js';
import type { Agent } from './engine/agent.js';
import { Areas } from './engine/areas.js';
import type { Clearance } from './engine/clearance.js';
import { Hierarchy } from './engine/hierarchy.js';
import { avoid, checkExtraCost, type ExtraCost, type Surcharges, surcharge } from './engine/overlay.js';
import { attempt } from './engine/residents.js';
import { kernels } from './engine/runtime.js';
import { beginQuery, releaseScratch, sharedQuery, stagePoints } from './engine/shared-query.js';
import type { Cell, Direction, Size } from './geometry.js';
import { internal } from './internal.js';
import { MAX_SIDE } from './limits.js';
import { Path } from './path/path.js';
import type { Pathfinder } from './pathfinder.js';

/** Options of {@link Pathfinder.isReachable}. */
export interface ReachOptions {
  /** Cells that are walls for this query only. Those under the starting footprint are ignored. */
  avoid?: readonly Cell[];
}

/** Options of {@link Pathfinder.findPath}. They all work together. */
export interface FindPathOptions extends ReachOptions {
  /** Find the cheapest path, to 1 part in 100,000, at a higher price. Default false. */
  exact?: boolean;
  /** The most that the path may cost, inclusive. The result is `null` only if every path costs more. */
  maxCost?: number;
  /** The direction faced at the start; it must be one that the agent can have. Without it, the first step pays no turn. */
  heading?: Direction | undefined;
  /** A path to fill and return, so that the query allocates nothing. It is emptied if the result is `null`. */
  into?: Path;
  /**
   * The start, or any open position, will do if its footprint comes within this many cells of the goal: by Manhattan
   * distance with 4 moves, Chebyshev with 8, steps on hexes. The goal may be blocked. Walls between count only with `sight`.
   */
  range?: number;
  /**
   * With `range`: the end must also see the goal, from the cell of its footprint that is nearest it. Pass another
   * pathfinder, of the same grid and layout, where other tiles stop the shot. See {@link Pathfinder.canSee}.
   */
  sight?: boolean | Pathfinder | undefined;
  /**
   * If the goal cannot be reached (within `maxCost`), go to the position whose footprint is nearest it in a straight
   * line, the cheaper among equals. The result is then never `null`, and {@link Path.complete} tells the two apart.
   */
  nearest?: boolean;
  /** Costs added to tiles for this query only. A position costs the dearest sum under its footprint. */
  extraCost?: ExtraCost | undefined;
}

const PATH_OPTIONS = ['into', 'exact', 'heading', 'maxCost', 'range', 'sight', 'nearest', 'avoid', 'extraCost'];
const REACH_OPTIONS = ['avoid'];
const NO_OPTIONS: FindPathOptions = {};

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
export function checkCells(name: string, cells: readonly Cell[], map: Size, points: number[]): number {
  if (!Array.isArray(cells)) reject(name, cells, 'an array of cells');
  for (let i = 0; i < cells.length; i++) points[i] = checkCell(name, cells[i], map, i);
  return cells.length;
}

/** Distances are whole numbers, and none exceeds twice the longest side. */
export function checkDistance(name: string, distance: number): number {
  return Math.min(Math.floor(checkNumber(name, distance, 0, Infinity)), 2 * MAX_SIDE);
}

/** Returns the clearance to read sight from, or `null` if none is asked for. */
function checkSight({ sight = false, range }: FindPathOptions, own: Clearance): Clearance | null {
  if (sight === false) return null;
  const queries: unknown = sight === true ? undefined : sight?.[internal];
  if (sight !== true && !(queries instanceof Queries)) reject('sight', sight, 'true, false or a Pathfinder');
  if (range === undefined) reject('range', range, 'given when sight is');
  const { grid, agent, tiles } = queries instanceof Queries ? queries.clearance : own;
  if (grid !== own.grid || agent.layout !== own.agent.layout) {
    throw new RangeError('sight must be a Pathfinder with the same grid and the same layout as this one');
  }
  return tiles;
}

export class Queries {
  readonly clearance: Clearance;
  readonly hierarchy: Hierarchy;

  #areas: Areas | undefined;
  #start = 0;
  readonly #targets: number[] = [];
  #targetCount = 0;
  readonly #avoided: number[] = [];
  #avoidCount = 0;
  #surcharges: Surcharges | null = null;
  #heading = NO_DIRECTION;
  #range = NO_RANGE;
  #sight: Clearance | null = null;
  #maxCost = Infinity;
  #exact = false;
  #nearest = false;
  #into: Path | undefined;

  constructor(clearance: Clearance) {
    this.clearance = clearance;
    this.hierarchy = new Hierarchy(clearance);
  }

  findPath(from: Cell, to: Cell | readonly Cell[], options: FindPathOptions = NO_OPTIONS): Path | null {
    const { grid, agent } = this.clearance;
    this.#checkEnds(from, to, true);
    checkOptions(options, PATH_OPTIONS);
    const { exact = false, nearest = false, maxCost, heading, range, into } = options;
    this.#exact = checkBoolean('exact', exact);
    this.#nearest = checkBoolean('nearest', nearest);
    this.#maxCost = maxCost === undefined ? Infinity : checkNumber('maxCost', maxCost, 0, Infinity);
    this.#heading = checkHeading(heading, agent);
    this.#range = range === undefined ? NO_RANGE : checkDistance('range', range);
    this.#sight = checkSight(options, this.clearance);
    this.#checkAvoid(options.avoid);
    this.#surcharges = checkExtraCost(options.extraCost, grid);
    if (into !== undefined && !(into instanceof Path)) reject('into', into, 'a Path');
    if (nearest && this.#targetCount === 0) reject('to', to, 'at least one cell when nearest is true', true);
    this.#into = into;
    return attempt(Queries.#findPath, this);
  }

  isReachable(from: Cell, to: Cell, options: ReachOptions = NO_OPTIONS): boolean {
    this.#checkEnds(from, to, false);
    checkOptions(options, REACH_OPTIONS);
    this.#checkAvoid(options.avoid);
    return attempt(Queries.#isReachable, this);
  }

  estimateCost(from: Cell, to: Cell): number {
    this.#checkEnds(from, to, false);
    return attempt(Queries.#estimateCost, this);
  }

  /** A `Point`, or a negative number if there is none. */
  nextStep(from: Cell, to: Cell): number {
    this.#checkEnds(from, to, false);
    return attempt(Queries.#nextStep, this);
  }

  canSee(from: Cell, to: Cell): boolean {
    this.#checkEnds(from, to, false);
    return attempt(Queries.#canSee, this);
  }

  areaAt(cell: Cell): number {
    this.clearance.checkIdle();
    this.#start = checkCell('cell', cell, this.clearance.grid);
    return attempt(Queries.#areaAt, this);
  }

  dispose(): void {
    this.clearance.checkIdle();
    this.hierarchy.reset();
    this.#areas?.reset();
    this.clearance.dispose();
    releaseScratch();
  }

  /** Starts a question, with every option that `#begin` reads at its default. */
  #checkEnds(from: Cell, to: Cell | readonly Cell[], several: boolean): void {
    const { grid } = this.clearance;
    this.clearance.checkIdle();
    this.#start = checkCell('from', from, grid);
    if (several && Array.isArray(to)) {
      this.#targetCount = checkCells('to', to, grid, this.#targets);
    } else {
      this.#targets[0] = checkCell('to', to as Cell, grid);
      this.#targetCount = 1;
    }
    this.#avoidCount = 0;
    this.#surcharges = null;
    this.#heading = NO_DIRECTION;
    this.#range = NO_RANGE;
  }

  #checkAvoid(cells: readonly Cell[] | undefined): void {
    if (cells !== undefined) this.#avoidCount = checkCells('avoid', cells, this.clearance.grid, this.#avoided);
  }

  /** Puts the question to the kernels' `Query`, and returns its address. Nothing may be staged until it is answered. */
  #begin(): number {
    const query = beginQuery(this.clearance.sync(), this.#start, this.#heading);
    avoid(query, this.#avoided, this.#avoidCount, this.#start);
    if (this.#surcharges !== null) surcharge(kernels().terrainOf(query), this.clearance, this.#surcharges);
    kernels().setTargets(query, stagePoints(this.#targets, this.#targetCount), this.#targetCount, this.#range);
    return query;
  }

  #search(hierarchy: number): Outcome {
    const tiles = this.#sight?.sync();
    const query = this.#begin();
    if (tiles !== undefined) kernels().setSight(query, tiles);
    kernels().setLimits(query, this.#maxCost, this.#exact, this.#nearest);
    return kernels().findPath(query, hierarchy) as number;
  }

  static #findPath(queries: Queries): Path | null {
    queries.clearance.sync();
    let outcome = queries.#search(queries.hierarchy.ifCurrent());
    if (outcome === Outcome.NeedsHierarchy) outcome = queries.#search(queries.hierarchy.sync());
    const query = sharedQuery();
    if (outcome === Outcome.NoPath) {
      queries.#into?.[internal].read(query, false);
      return null;
    }
    const path = queries.#into ?? new Path();
    const legs = path[internal];
    legs.read(query, true);
    legs.complete = outcome === Outcome.Complete;
    if (queries.#targetCount > 1) legs.goalIndex = kernels().goalIndexOf(query);
    legs.keep(queries.clearance.grid, queries.#surcharges, queries.#avoided, queries.#avoidCount);
    return path;
  }

  static #isReachable(queries: Queries): boolean {
    const hierarchy = queries.hierarchy.sync();
    return Boolean(kernels().isReachable(queries.#begin(), hierarchy));
  }

  static #canSee(queries: Queries): boolean {
    return Boolean(kernels().canSee(queries.clearance.tiles.sync(), queries.#start, queries.#targets[0]));
  }

  static #areaAt(queries: Queries): number {
    queries.#areas ??= new Areas(queries.clearance);
    return kernels().areaAt(queries.#areas.sync(), queries.#start);
  }

  static #estimateCost(queries: Queries): number {
    const hierarchy = queries.hierarchy.sync();
    return kernels().estimateCost(queries.#begin(), hierarchy);
  }

  static #nextStep(queries: Queries): number {
    const hierarchy = queries.hierarchy.sync();
    return kernels().nextStep(queries.#begin(), hierarchy);
  }
}
