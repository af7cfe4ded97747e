import { checkInteger, rejectDisposed } from '../checks.js';
import { toCell } from '../engine/points.js';
import type { Cell } from '../geometry.js';
import { describeLink, type LinkInfo } from '../grid/links.js';
import { inspect, internal, Resource } from '../internal.js';
import { CellIterator } from './cells.js';
import { Legs } from './legs.js';

/** What {@link Path.toJSON} gives. */
export interface PathJson {
  /** See {@link Path.cost}. */
  cost: number;
  /** See {@link Path.complete}. */
  complete: boolean;
  /** Every cell, from the start to the end. */
  cells: Cell[];
}

/**
 * A sequence of positions, each one step or one link from the last. It is a snapshot: later edits do not change it.
 * `new Path()` is an empty one, to pass as `into`.
 */
export class Path extends Resource implements Iterable<Cell> {
  #legs: Legs | null = new Legs();

  /** @internal */
  get [internal](): Legs {
    return this.#legs ?? rejectDisposed('Path');
  }

  /** The true cost of its steps, turns, edges and links, with its query's `extraCost`. 0 for an empty path. */
  get cost(): number {
    const legs = this[internal];
    return legs.count === 0 ? 0 : legs.cost(legs.count - 1);
  }

  /** The number of cells, both ends included. 0 for an empty path. */
  get length(): number {
    const legs = this[internal];
    return legs.count === 0 ? 0 : (legs.index(legs.count - 1) + 1) | 0;
  }

  /** Whether it ends at the goal, or within `range` of it. False when `nearest` stopped short, and when empty. */
  get complete(): boolean {
    return this[internal].complete;
  }

  /** Which goal of the array it reaches, or comes nearest: 0 for a single goal, and -1 for an empty path. */
  get goalIndex(): number {
    return this[internal].goalIndex;
  }

  /** The cell at `index`, from 0 to `length - 1`. A negative index counts back from the end, as for an array. */
  at(index: number): Cell {
    const place = this.#checkIndex(index);
    return this[internal].cellAt(this[internal].legOf(place), place);
  }

  /** The cost from the start to the cell at `index`. A turn is paid with the step that follows it. */
  costTo(index: number): number {
    const place = this.#checkIndex(index);
    return this[internal].costAt(this[internal].legOf(place), place);
  }

  /**
   * The link by which the path comes to the cell at `index`, as it was when the path was found; `null` for a step, and for
   * the start.
   */
  linkAt(index: number): LinkInfo | null {
    const legs = this[internal];
    return describeLink(legs.linkOf(legs.legOf(this.#checkIndex(index))));
  }

  /** The two ends, the cells at which the path turns, and both ends of each link. */
  waypoints(): Cell[] {
    const legs = this[internal];
    const cells: Cell[] = [];
    for (let leg = 0; leg < legs.count; leg++) if (legs.endsAtWaypoint(leg)) cells.push(toCell(legs.end(leg)));
    return cells;
  }

  /** Yields every cell as a new `{ x, y }`. */
  [Symbol.iterator](): IterableIterator<Cell> {
    return new CellIterator(this[internal]);
  }

  /** The path as plain data, which is what `JSON.stringify` writes. */
  toJSON(): PathJson {
    return { cost: this.cost, complete: this.complete, cells: [...this] };
  }

  /** Lets go of its cells. Optional: a path holds no WebAssembly memory. */
  dispose(): void {
    this.#legs = null;
  }

  /** @internal */
  [inspect](): object {
    return this.#legs ? { cost: this.cost, length: this.length, waypoints: this.waypoints() } : {};
  }

  #checkIndex(index: number): number {
    const { length } = this;
    if (length === 0) throw new RangeError(`index must lie on the path, which is empty, got ${index}`);
    return checkInteger('index', index, -length, length - 1) < 0 ? index + length : index;
  }
}
