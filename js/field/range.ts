import { NO_DIRECTION } from '../../assembly/base/terms.js';
import { checkCell, checkNumber, checkOptions, rejectDisposed } from '../checks.js';
import type { Clearance } from '../engine/clearance.js';
import { CostMatrix } from '../engine/matrix.js';
import { avoid, checkExtraCost, type ExtraCost, type Surcharges, surcharge } from '../engine/overlay.js';
import { toCell, yOf } from '../engine/points.js';
import { attempt } from '../engine/residents.js';
import { kernels, views } from '../engine/runtime.js';
import { beginQuery } from '../engine/shared-query.js';
import type { Cell, Direction, Size } from '../geometry.js';
import { type Link, LinkSet } from '../grid/links.js';
import type { GridStore } from '../grid/store.js';
import { internal, Resource } from '../internal.js';
import { layout } from '../path/legs.js';
import { Path } from '../path/path.js';
import { checkCells, checkHeading } from '../question.js';

/** Options of `Pathfinder.movementRange`. */
export interface MovementRangeOptions {
  /** The direction faced at the start. Without it the first step pays no turn. */
  heading?: Direction | undefined;
  /** Cells that are walls for this range only. Those under the starting footprint are ignored. */
  avoid?: readonly Cell[];
  /** Costs added to tiles for this range only. */
  extraCost?: ExtraCost | undefined;
}

/**
 * All that a budget reaches from one position, with exact costs, turns counted. It is a snapshot: later edits do not
 * change it. Get one from `Pathfinder.movementRange`.
 */
export class MovementRange extends Resource {
  /** The grid's size, and those of its links that the range takes. */
  readonly #map: Size & { readonly links: LinkSet };
  readonly #avoided: readonly number[];
  readonly #surcharges: Surcharges | null;
  /** What the kernels' `listRange` lists. */
  readonly #states: Float64Array;
  /** By `Point`: where its cheapest state begins. */
  readonly #byPoint = new Map<number, number>();

  /** @internal */
  constructor(grid: GridStore, states: Float64Array, avoided: readonly number[], surcharges: Surcharges | null) {
    super();
    if (!(states instanceof Float64Array)) throw new TypeError('a MovementRange is made by finder.movementRange()');
    this.#map = { width: grid.width, height: grid.height, links: new LinkSet(grid.width) };
    this.#states = states;
    this.#avoided = avoided;
    const { fields, end, direction, index, cost } = layout();
    let top = Infinity;
    let bottom = 0;
    for (let state = 0; state < states.length; state += fields) {
      top = Math.min(top, yOf(states[state + end]));
      bottom = Math.max(bottom, yOf(states[state + end]));
      if (state > 0 && states[state + direction] === NO_DIRECTION) {
        this.#map.links.add(grid.links.get(states[states[state + index] * fields + end], states[state + end]) as Link);
      }
      const rival = this.#byPoint.get(states[state + end]);
      if (rival === undefined || states[state + cost] < states[rival + cost]) {
        this.#byPoint.set(states[state + end], state);
      }
    }
    this.#surcharges = surcharges instanceof CostMatrix ? surcharges.keep(top, bottom) : surcharges;
  }

  /** The positions within reach, the start included, row by row. */
  cells(): Cell[] {
    return Array.from(Int32Array.from(this.#cheapest.keys()).sort(), toCell);
  }

  /** The least that it costs to get to `cell`; `Infinity` when it is out of reach. */
  costAt(cell: Cell): number {
    const state = this.#cheapest.get(checkCell('cell', cell, this.#map));
    return state === undefined ? Infinity : this.#states[state + layout().cost];
  }

  /** A cheapest path from the start to `cell`; `null` when it is out of reach. */
  pathTo(cell: Cell): Path | null {
    const last = this.#cheapest.get(checkCell('cell', cell, this.#map));
    if (last === undefined) return null;
    const { fields, index } = layout();
    const trail = [];
    for (let state = last; state >= 0; state = this.#states[state + index] * fields) trail.push(state);
    const legs = new Array<number>(trail.length * fields);
    trail.reverse().forEach((state, step) => {
      for (let field = 0; field < fields; field++) legs[step * fields + field] = this.#states[state + field];
      legs[step * fields + index] = step;
    });
    const path = new Path();
    path[internal].adopt(legs);
    path[internal].keep(this.#map, this.#surcharges, this.#avoided, this.#avoided.length);
    return path;
  }

  /** Lets go of its cells. Optional: a range holds no WebAssembly memory. */
  dispose(): void {
    this.#byPoint.clear();
  }

  /** A range always has its start, so only a disposed one is empty. */
  get #cheapest(): Map<number, number> {
    return this.#byPoint.size > 0 ? this.#byPoint : rejectDisposed('MovementRange');
  }
}

export function movementRange(
  clearance: Clearance,
  from: Cell,
  maxCost: number,
  options: MovementRangeOptions,
): MovementRange {
  const { grid, agent } = clearance;
  const start = checkCell('from', from, grid);
  checkNumber('maxCost', maxCost, 0, Infinity);
  checkOptions(options, ['heading', 'avoid', 'extraCost']);
  const heading = checkHeading(options.heading, agent);
  const avoided: number[] = [];
  if (options.avoid !== undefined) checkCells('avoid', options.avoid, grid, avoided);
  const surcharges = checkExtraCost(options.extraCost, clearance);
  const states = attempt(() => {
    const query = beginQuery(clearance.sync(), start, heading);
    avoid(query, avoided, avoided.length, start);
    surcharge(kernels().terrainOf(query), clearance, surcharges);
    kernels().movementRange(query, maxCost);
    const first = kernels().legsOf(query) >>> 3;
    return views().doubles.slice(first, first + kernels().legCountOf(query) * layout().fields);
  }, null);
  return new MovementRange(grid, states, avoided, surcharges);
}
