import { NO_DIRECTION } from '../assembly/base/terms.js';
import { checkCell, isOffMap, reject } from './checks.js';
import { type ClosestOptions, findClosest } from './closest.js';
import { checkAgent, type PathfinderOptions } from './engine/agent.js';
import { Clearance } from './engine/clearance.js';
import type { ExtraCost } from './engine/overlay.js';
import { toCell } from './engine/points.js';
import type { Costs } from './engine/prices.js';
import { attempt } from './engine/residents.js';
import { kernels } from './engine/runtime.js';
import { beginQuery } from './engine/shared-query.js';
import type { Tariff } from './engine/tariff.js';
import { type Field, type FieldOptions, type FleeOptions, fleeField, goalField } from './field/field.js';
import { type MovementRange, type MovementRangeOptions, movementRange } from './field/range.js';
import type { Cell, Direction, Size } from './geometry.js';
import { Grid } from './grid/grid.js';
import { internal, Resource } from './internal.js';
import type { Path } from './path/path.js';
import { smooth } from './path/smooth.js';
import { type PrepareOptions, prepare } from './prepare.js';
import { Queries } from './query.js';
import { Question, type ReachOptions } from './question.js';
import { Search } from './search.js';

/** Options of {@link Pathfinder.startSearch}. They all work together. */
export interface SearchOptions extends ReachOptions {
  /**
   * By default the path is the cheapest, to 1 part in 100,000. `false` asks for HPA*: a route through portals, stitched
   * and pulled taut. That is quicker for long trips on large maps, finds a path whenever one exists, and promises no bound.
   */
  exact?: boolean;
  /** The most that the path may cost, inclusive. The result is `null` only if every path costs more. */
  maxCost?: number;
  /** The direction faced at the start; it must be one that the agent can have. Without it, the first step pays no turn. */
  heading?: Direction | undefined;
  /**
   * The start, or any open position, will do if its footprint comes within this many cells of the goal: by Manhattan
   * distance with 4 moves, Chebyshev with 8, steps on hexes. The goal may be blocked. Walls between count only with `sight`.
   */
  range?: number;
  /** With `range`: the end must be at least this far from the goal, counted as `range` is. So must that of `nearest`. */
  minRange?: number | undefined;
  /**
   * With `range`: the end must also see the goal, from the cell of its footprint that is nearest it. Pass another
   * pathfinder, of the same grid and layout, where other tiles stop the shot. See {@link Pathfinder.canSee}.
   */
  sight?: boolean | Pathfinder | undefined;
  /**
   * If the goal cannot be reached (within `maxCost`), go to the position whose footprint is nearest it in a straight
   * line. Among equals, one that no blocking edge parts from the goal comes first, then the cheaper. The result is then
   * never `null`, and {@link Path.complete} tells the two apart.
   */
  nearest?: boolean;
  /** Costs added to tiles for this query only. A position costs the dearest sum under its footprint. */
  extraCost?: ExtraCost | undefined;
}

/** Options of {@link Pathfinder.findPath}. */
export interface FindPathOptions extends SearchOptions {
  /** A path to fill and return, so that the query allocates nothing. It is emptied if the result is `null`. */
  into?: Path;
}

/**
 * Routes one kind of agent on one grid. Many pathfinders may share a grid, and each sees its edits at the next call.
 * A result depends on the map, the options and the query alone.
 */
export class Pathfinder extends Resource {
  readonly #grid: Grid;
  readonly #queries: Queries;

  /** Cheap: the tables are built by the first query, or by {@link Pathfinder.prepare}. */
  constructor(grid: Grid, options: PathfinderOptions = {}) {
    super();
    if (!(grid instanceof Grid)) reject('grid', grid, 'a Grid');
    this.#grid = grid;
    this.#queries = new Queries(new Clearance(grid[internal], checkAgent(options, grid[internal])));
  }

  /** @internal */
  get [internal](): Queries {
    this.#queries.clearance.checkUsable();
    return this.#queries;
  }

  /** The grid that it routes on. */
  get grid(): Grid {
    return this.#grid;
  }

  /** The agent's footprint, in cells. */
  get size(): Size {
    const { width, height } = this.#queries.clearance.agent;
    return { width, height };
  }

  /** With `nearest`, there is always a path. */
  findPath(from: Cell, to: Cell | readonly Cell[], options: FindPathOptions & { nearest: true }): Path;
  /**
   * The cheapest path, or `null` if there is none. `to` may be an array: any of its cells will do. The start may be
   * blocked, since it is never entered.
   */
  findPath(from: Cell, to: Cell | readonly Cell[], options?: FindPathOptions): Path | null;
  findPath(from: Cell, to: Cell | readonly Cell[], options?: FindPathOptions): Path | null {
    return this.#queries.findPath(from, to, options);
  }

  /**
   * {@link Pathfinder.findPath} in slices, for a game that must keep its frame. It does no searching yet. Any number may
   * be under way, among other queries and edits.
   */
  startSearch(from: Cell, to: Cell | readonly Cell[], options?: SearchOptions): Search {
    const { clearance, hierarchy } = this[internal];
    const question = new Question(clearance);
    question.checkPath(from, to, options, true);
    return new Search(question, hierarchy);
  }

  /**
   * The paths to the `count` cheapest positions for which `accept(x, y)` is true, cheapest first; fewer if there are no more.
   * `accept` is asked once a position, in order of cost, the start included, and may call the library. The time follows the
   * area that is covered, so give a `maxCost` where there may be no match.
   */
  findClosest(from: Cell, accept: (x: number, y: number) => unknown, options: ClosestOptions = {}): Path[] {
    return findClosest(this[internal].clearance, from, accept, options);
  }

  /**
   * Whether the agent's whole footprint, with `cell` as its top left, lies on the map and on passable tiles, with no
   * blocking edge inside it.
   */
  isOpen(cell: Cell): boolean {
    const { clearance } = this.#queries;
    clearance.checkUsable();
    if (isOffMap('cell', cell, clearance.grid)) return false;
    const point = checkCell('cell', cell, clearance.grid);
    return attempt(() => Boolean(kernels().isOpenPosition(clearance.sync(), point)), null);
  }

  /** Whether any path leads from `from` to `to`. With `avoid`, it answers "would a tower here close the road?" */
  isReachable(from: Cell, to: Cell, options?: ReachOptions): boolean {
    return this.#queries.isReachable(from, to, options);
  }

  /**
   * A number that two open positions share exactly when steps and links, in either direction, join them; -1 for any other
   * cell of the map. With one-way moves, sharing it does not mean that each can reach the other. An edit may change them all.
   */
  areaAt(cell: Cell): number {
    return this.#queries.areaAt(cell);
  }

  /** How many positions share the cell's {@link Pathfinder.areaAt}; 0 if it is not open. */
  areaSize(cell: Cell): number {
    return this.#queries.areaSize(cell);
  }

  /** Within a few percent of the path's cost, on average. `Infinity` exactly when there is no route. */
  estimateCost(from: Cell, to: Cell): number {
    return this.#queries.estimateCost(from, to);
  }

  /**
   * The first step of a cheapest path to a target that may have moved; `null` when there or cut off. Turns are not counted.
   */
  nextStep(from: Cell, to: Cell): Cell | null {
    const point = this.#queries.nextStep(from, to);
    return point < 0 ? null : toCell(point);
  }

  /**
   * Whether the line between two cells' centres passes through no tile, and across no edge, that blocks this pathfinder.
   * The end cells do not count, nor do the agent's size and one-way cells. Exactly through a corner, the line is stopped
   * only if both sides block. It is the same both ways.
   */
  canSee(from: Cell, to: Cell): boolean {
    return this.#queries.canSee(from, to);
  }

  /**
   * Whether the whole footprint can slide from `from` to `to` in a straight line, at any angle. It may touch a wall but
   * not overlap one; an exact diagonal with 8 moves follows the `corners` rule instead. One-way cells and blocking
   * edges count, and prices do not. On hexes it is the centre that slides. As in any query, the start may be blocked.
   */
  canMoveStraight(from: Cell, to: Cell): boolean {
    const { clearance } = this.#queries;
    const start = checkCell('from', from, clearance.grid);
    const end = checkCell('to', to, clearance.grid);
    return attempt(() => {
      const query = beginQuery(clearance.sync(), start, NO_DIRECTION);
      return Boolean(kernels().canMoveStraight(kernels().terrainOf(query), start, end));
    }, null);
  }

  /**
   * Any-angle waypoints for `path`, both ends included. No shortcut overlaps a wall or a cell that the path's query
   * avoided, runs against a one-way cell, or crosses an edge or dearer ground than the steps that it replaces, the
   * query's `extraCost` counted. Both ends of each link are kept.
   */
  smooth(path: Path): Cell[] {
    return smooth(this.#queries.clearance, path);
  }

  /** The exact cost from every cell to the cheapest of one or many goals. Without `range`, blocked goals are left out. */
  field(goals: Cell | readonly Cell[], options: FieldOptions = {}): Field {
    return goalField(this[internal].clearance, goals, options);
  }

  /**
   * A field that leads away from the threats: round one where there is room, and past one sooner than into a near dead
   * end. Its values are unspecified.
   */
  fleeField(threats: Cell | readonly Cell[], options: FleeOptions = {}): Field {
    return fleeField(this[internal].clearance, threats, options);
  }

  /** An exact snapshot of all that can be reached from `from` for at most `maxCost`, the start included. */
  movementRange(from: Cell, maxCost: number, options: MovementRangeOptions = {}): MovementRange {
    return movementRange(this[internal].clearance, from, maxCost, options);
  }

  /**
   * Prices the tiles anew, and the edges too if `edgeCosts` is given: a key picked up, a boat boarded. A function is asked
   * again, even the same one. It acts as an edit of the cells whose price changes, for this pathfinder alone.
   */
  setCosts(costs: Costs, edgeCosts?: Costs): void {
    this.#tariff.setCosts(costs, edgeCosts);
  }

  /** What {@link Pathfinder.setExtraCost} has added to the cell at (x, y); 0 by default. */
  getExtraCost(x: number, y: number): number {
    return this.#tariff.getExtraCost(x, y);
  }

  /**
   * Sets a lasting addition to one cell's cost, whatever its tile: from 0 to 1000, or `Infinity` to make it a wall, for
   * sight too. It acts as an edit does, but for this pathfinder alone. A query's `extraCost` adds to it.
   */
  setExtraCost(x: number, y: number, cost: number): void {
    this.#tariff.setExtraCost(x, y, cost);
  }

  /**
   * As {@link Pathfinder.setExtraCost}, for a rectangle that lies on the map. `costs` is a row-major array or typed array of
   * `width` × `height` numbers. Only the sectors in which one really changed are repaired.
   */
  setExtraCosts(x: number, y: number, width: number, height: number, costs: ArrayLike<number>): void {
    this.#tariff.setExtraCosts(x, y, width, height, costs);
  }

  /**
   * Builds all the tables now, the portals too, in slices of a few milliseconds that leave the page responsive. Without
   * it, a query builds those that it needs. Queries and edits may be made meanwhile.
   */
  prepare(options: PrepareOptions = {}): Promise<void> {
    return prepare(this.#queries.hierarchy, options);
  }

  /** Frees this pathfinder's memory, and the scratch memory of searches, now instead of at garbage collection. Optional. */
  dispose(): void {
    this.#queries.dispose();
    this.#queries.clearance.agent.tariff.dispose();
  }

  get #tariff(): Tariff {
    return this[internal].clearance.agent.tariff;
  }
}
