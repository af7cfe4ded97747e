// A path's data: the legs of assembly/path/legs.ts, copied out of WASM memory. Cells are worked out on demand, so a
// query pays for a path's bends and not for its length.

import { NO_DIRECTION } from '../../assembly/base/terms.js';
import { CostMatrix } from '../engine/matrix.js';
import type { Surcharges } from '../engine/overlay.js';
import { toCell, yOf } from '../engine/points.js';
import { kernels, views } from '../engine/runtime.js';
import type { Cell } from '../geometry.js';
import type { Link, LinkSet } from '../grid/links.js';

/** Where the kernels keep each field within a leg, and their number for "no direction". */
interface Layout {
  readonly fields: number;
  readonly end: number;
  readonly direction: number;
  readonly index: number;
  readonly stepCost: number;
  readonly cost: number;
}

let cachedLayout: Layout | undefined;

export function layout(): Layout {
  cachedLayout ??= {
    fields: kernels().LEG_FIELDS.value,
    end: kernels().LEG_END.value,
    direction: kernels().LEG_DIRECTION.value,
    index: kernels().LEG_INDEX.value,
    stepCost: kernels().LEG_STEP_COST.value,
    cost: kernels().LEG_COST.value,
  };
  return cachedLayout;
}

/** A grid, or a copy of some of its links. */
type LinkSource = { readonly links: LinkSet };

const NO_NUMBERS: number[] = [];

export class Legs {
  /** The first leg is the start alone. 0 for an empty path. */
  count = 0;
  complete = false;
  /** The first `avoidedCount` are the `Point`s that the query avoided. */
  readonly avoided: number[] = [];
  avoidedCount = 0;
  /** The query's extra costs. */
  surcharges: Surcharges | null = null;
  goalIndex = -1;
  /** The `Stage`s that found it. */
  stages = 0;
  /** A plain array is several times quicker to make than a typed one. */
  #numbers = NO_NUMBERS;
  /** By leg: the link that it takes, as that was when the path was found. */
  #links: Map<number, Link | undefined> | undefined;

  /** Copies the legs that the last kernel call left in the query, or none unless `found`. */
  read(query: number, found: boolean): void {
    const count = found ? kernels().legCountOf(query) : 0;
    const first = kernels().legsOf(query) >>> 3;
    const length = count * layout().fields;
    const { doubles } = views();
    if (length > this.#numbers.length) this.#numbers = new Array<number>(length);
    const numbers = this.#numbers;
    for (let i = 0; i < length; i++) numbers[i] = doubles[first + i];
    this.count = count;
    this.complete = found;
    this.avoidedCount = 0;
    this.surcharges = null;
    this.goalIndex = found ? 0 : -1;
    this.stages = kernels().stagesOf(query);
  }

  /** Takes over legs that were put together in JS, for a complete path. */
  adopt(numbers: number[]): void {
    this.#numbers = numbers;
    this.count = numbers.length / layout().fields;
    this.complete = true;
    this.goalIndex = 0;
  }

  /** Keeps what the path must know of the map that it was found on: its links, and its query's overlay. */
  keep({ links }: LinkSource, surcharges: Surcharges | null, avoided: readonly number[], avoidedCount: number): void {
    this.surcharges = surcharges instanceof CostMatrix ? this.#rowsOf(surcharges) : surcharges;
    this.avoidedCount = avoidedCount;
    for (let i = 0; i < avoidedCount; i++) this.avoided[i] = avoided[i];
    for (let leg = 1; links.size > 0 && leg < this.count; leg++) {
      if (!this.isLink(leg)) continue;
      this.#links ??= new Map();
      this.#links.set(leg, links.get(this.end(leg - 1), this.end(leg)));
    }
  }

  linkOf(leg: number): Link | undefined {
    return this.isLink(leg) ? this.#links?.get(leg) : undefined;
  }

  /** The `Point` at which a leg ends. */
  end(leg: number): number {
    return this.#field(leg, layout().end);
  }

  /** Steps from the path's start to the leg's end. */
  index(leg: number): number {
    return this.#field(leg, layout().index);
  }

  /** The cost from the path's start to the leg's end. */
  cost(leg: number): number {
    return this.#field(leg, layout().cost);
  }

  isLink(leg: number): boolean {
    return leg > 0 && this.#field(leg, layout().direction) === NO_DIRECTION;
  }

  /** Whether the path turns, jumps or ends where the leg does. Otherwise only the ground changes there. */
  endsAtWaypoint(leg: number): boolean {
    const { direction } = layout();
    if (leg === 0 || leg === this.count - 1 || this.isLink(leg)) return true;
    return this.#field(leg, direction) !== this.#field(leg + 1, direction);
  }

  /** The leg that holds cell `index` of the path. */
  legOf(index: number): number {
    let low = 0;
    let high = this.count - 1;
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.index(middle) < index) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  /** Cell `index` of the path, which lies on `leg`. */
  cellAt(leg: number, index: number): Cell {
    const stepsBack = this.index(leg) - index;
    if (stepsBack === 0) return toCell(this.end(leg));
    // Points add up like vectors, so one step is the leg's span over its length.
    const step = (this.end(leg) - this.end(leg - 1)) / (this.index(leg) - this.index(leg - 1));
    return toCell(this.end(leg) - step * stepsBack);
  }

  /** The cost from the start to cell `index`, which lies on `leg`. */
  costAt(leg: number, index: number): number {
    return this.cost(leg) - (this.index(leg) - index) * this.#field(leg, layout().stepCost);
  }

  /** A shortcut stays within the rows that the path spans. */
  #rowsOf(matrix: CostMatrix): CostMatrix {
    let top = Infinity;
    let bottom = 0;
    for (let leg = 0; leg < this.count; leg++) {
      top = Math.min(top, yOf(this.end(leg)));
      bottom = Math.max(bottom, yOf(this.end(leg)));
    }
    return matrix.keep(top, bottom);
  }

  #field(leg: number, offset: number): number {
    return this.#numbers[leg * layout().fields + offset];
  }
}
