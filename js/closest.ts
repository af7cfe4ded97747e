// `findClosest`. The kernels list positions in order of cost, a band at a time (assembly/closest/), and the user's
// test runs between their calls. It may call the library, so each search has a record of its own. It may also cause the
// tables to change or the record to be dropped, and the search then starts again, passing over what has been asked.

import { checkCell, checkNumber, checkOptions, reject } from './checks.js';
import type { Clearance } from './engine/clearance.js';
import {
  avoid,
  checkExtraCost,
  type ExtraCost,
  resumeSurcharges,
  type Surcharges,
  surcharge,
} from './engine/overlay.js';
import { xOf, yOf } from './engine/points.js';
import { attempt, Resident } from './engine/residents.js';
import { kernels, views } from './engine/runtime.js';
import { stagePoints } from './engine/shared-query.js';
import type { Cell, Direction } from './geometry.js';
import { internal } from './internal.js';
import { Path } from './path/path.js';
import { checkCells, checkHeading } from './question.js';

/** Options of {@link Pathfinder.findClosest}. */
export interface ClosestOptions {
  /** How many paths to find at most: a whole number, or `Infinity`. Default 1. */
  count?: number | undefined;
  /** No position is asked about that costs more to reach. Inclusive. */
  maxCost?: number | undefined;
  /** Cells that are walls for this query only. Those under the starting footprint are ignored. */
  avoid?: readonly Cell[] | undefined;
  /** Costs added to tiles for this query only. */
  extraCost?: ExtraCost | undefined;
  /** The direction faced at the start. Without it, the first step pays no turn. */
  heading?: Direction | undefined;
}

/** Whether the position (x, y) is one of those sought. */
type Accept = (x: number, y: number) => unknown;

const OPTIONS = ['count', 'maxCost', 'avoid', 'extraCost', 'heading'];
const FIRST_CAPACITY = 1024;

function destroy(address: number): void {
  kernels().destroyClosest(address);
}

/** The memory of one search, which the next takes over. */
class Scratch {
  readonly resident: Resident = new Resident(this, destroy);
  /** The positions that have been asked about, and then the rest of the last band. */
  points = new Int32Array(FIRST_CAPACITY);
}

let spare: Scratch | undefined;

export function releaseClosestScratch(): void {
  spare?.resident.drop();
  spare = undefined;
}

class ClosestSearch {
  readonly #clearance: Clearance;
  readonly #start: number;
  readonly #count: number;
  readonly #maxCost: number;
  readonly #heading: number;
  readonly #avoided: number[] = [];
  readonly #surcharges: Surcharges | null;
  readonly #scratch: Scratch;
  /** How many of the scratch's points have been asked about, and how many are listed. */
  #asked = 0;
  #listed = 1;
  /** The record's query, and the version of the clearance that it searches; -1 before it has begun. */
  #query = 0;
  #version = -1;

  constructor(clearance: Clearance, from: Cell, options: ClosestOptions) {
    const { grid, agent } = clearance;
    this.#clearance = clearance;
    this.#start = checkCell('from', from, grid);
    checkOptions(options, OPTIONS);
    const { count = 1, maxCost = Infinity } = options;
    if (!(count >= 0 && (Number.isInteger(count) || count === Infinity)))
      reject('count', count, 'an integer from 0 up, or Infinity', typeof count === 'number');
    this.#count = count;
    this.#maxCost = checkNumber('maxCost', maxCost, 0, Infinity);
    this.#heading = checkHeading(options.heading, agent);
    if (options.avoid !== undefined) checkCells('avoid', options.avoid, grid, this.#avoided);
    this.#surcharges = checkExtraCost(options.extraCost, clearance);
    this.#scratch = spare ?? new Scratch();
    spare = undefined;
  }

  run(accept: Accept): Path[] {
    const paths: Path[] = [];
    try {
      this.#scratch.points[0] = this.#start;
      attempt(ClosestSearch.#resume, this);
      while (paths.length < this.#count) {
        const next = firstAccepted(this.#scratch.points, this.#asked, this.#listed, accept);
        this.#asked = Math.min(next + 1, this.#listed);
        if (next < this.#listed) {
          const path = attempt(ClosestSearch.#trace, this);
          if (path !== null) paths.push(path);
        } else if (!attempt(ClosestSearch.#listBand, this)) break;
      }
    } finally {
      releaseClosestScratch();
      spare = this.#scratch;
    }
    // The search counts in rounded costs, and an edit may have come between two paths.
    for (let i = 1; i < paths.length; i++) {
      if (paths[i].cost < paths[i - 1].cost) return paths.sort((a, b) => a.cost - b.cost);
    }
    return paths;
  }

  /** Makes sure that the record holds this search, on tables that are as it left them. Returns false if it had to begin. */
  static #resume(search: ClosestSearch): boolean {
    const clearance = search.#clearance;
    const { resident, points } = search.#scratch;
    if (resident.use() !== 0 && clearance.standsAt(search.#version)) {
      resumeSurcharges(kernels().terrainOf(search.#query), clearance, search.#surcharges);
      return true;
    }
    const map = clearance.sync();
    const record = resident.address || resident.hold(kernels().createClosest());
    const query = kernels().queryOfClosest(record);
    kernels().beginQuery(query, map, search.#start, search.#heading);
    kernels().setLimits(query, search.#maxCost, true, false);
    avoid(query, search.#avoided, search.#avoided.length, search.#start);
    surcharge(kernels().terrainOf(query), clearance, search.#surcharges);
    search.#listed = Math.max(search.#asked, 1);
    kernels().beginClosest(record, stagePoints(points, search.#listed), search.#listed);
    search.#query = query;
    search.#version = clearance.version;
    return false;
  }

  /** Returns false if no position is left. */
  static #listBand(search: ClosestSearch): boolean {
    ClosestSearch.#resume(search);
    const scratch = search.#scratch;
    const count = kernels().nextBand(scratch.resident.address);
    const first = kernels().bandOf(scratch.resident.address) >>> 2;
    if (search.#listed + count > scratch.points.length) {
      const grown = new Int32Array(2 * (search.#listed + count));
      grown.set(scratch.points);
      scratch.points = grown;
    }
    scratch.points.set(views().ints.subarray(first, first + count), search.#listed);
    search.#listed += count;
    return count > 0;
  }

  /** The path to the position that was asked about last; `null` if an edit has cut it off. */
  static #trace(search: ClosestSearch): Path | null {
    const { resident, points } = search.#scratch;
    const end = points[search.#asked - 1];
    if (!ClosestSearch.#resume(search) && !kernels().reachClosest(resident.address, end)) return null;
    kernels().traceClosest(resident.address, end);
    const path = new Path();
    path[internal].read(search.#query, true);
    path[internal].keep(search.#clearance.grid, search.#surcharges, search.#avoided, search.#avoided.length);
    return path;
  }
}

/** The place of the first of `points`, from `first` up to `end`, that is accepted; else `end`. */
function firstAccepted(points: Int32Array, first: number, end: number, accept: Accept): number {
  let place = first;
  while (place < end && !accept(xOf(points[place]), yOf(points[place]))) place++;
  return place;
}

export function findClosest(clearance: Clearance, from: Cell, accept: Accept, options: ClosestOptions): Path[] {
  if (typeof accept !== 'function') reject('accept', accept, 'a function of x and y');
  return new ClosestSearch(clearance, from, options).run(accept);
}
