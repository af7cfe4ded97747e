// Assembles the portal graph: lays the region tree over the sectors, decides which regions an edit makes stale, and
// has the kernels rebuild those from the leaves up. assembly/hierarchy/region.ts says what a region holds. This is
// HPA* (Botea, Müller and Schaeffer, "Near Optimal Hierarchical Path-Finding"), with a level for each halving.
//
// Regions are numbered in preorder, so the tree needs no pointers here: a region of n sectors takes 2n - 1 numbers,
// its left half follows it directly, and its right half follows all of the left's.

import { PATIENCE, Rebuild, SECTOR_SHIFT, SECTOR_SIDE, SECTOR_WORK } from '../../assembly/base/terms.js';
import type { Block } from './block.js';
import { type Clearance, type ClearanceObserver, isPast } from './clearance.js';
import { toPoint, xOf, yOf } from './points.js';
import { Resident } from './residents.js';
import { kernels } from './runtime.js';
import { sharedQuery } from './shared-query.js';

/** The region, or one below it, is out of date. */
const STALE = 1;
/** Its matrix must be filled again, because its sector or the boundary of one of its halves has changed. */
const REFILL = 2;
/** Its matrix is filled, and its separators are being eliminated. */
const ELIMINATING = 4;

const NO_REGION = -1;
/** On a map of `MAX_CELLS`, a dense region is merged only up to this many slots; on a smaller map, more in proportion. */
const DENSE_SLOTS_BY_CELLS = 32 * 2 ** 24;
/** On any map. Nearly every edit of dense ground changes all the regions above it. */
const MOST_DENSE_SLOTS = 512;
/** A region is dense if its matrix has more entries than this for each of its cells. Open ground has 0.4. */
const DENSE_ENTRIES_PER_CELL = 0.75;

/** In a query's units of work, about what it takes to build one sector and its share of the regions, and to repair those above one. */
const WORK_A_SECTOR = 16 * SECTOR_WORK;
const WORK_A_REPAIR = 256 * SECTOR_WORK;

function destroy(address: number): void {
  kernels().destroyHierarchy(address);
}

interface Halves {
  readonly left: Block;
  readonly right: Block;
  /** The number of the right one, less that of the region. */
  readonly offset: number;
}

/** Cuts a region of several sectors across its longer side. */
export function halve({ column, row, columns, rows }: Block): Halves {
  const dx = columns >= rows ? columns >> 1 : 0;
  const dy = columns >= rows ? 0 : rows >> 1;
  const left = { column, row, columns: dx || columns, rows: dy || rows };
  const right = { column: column + dx, row: row + dy, columns: columns - dx, rows: rows - dy };
  return { left, right, offset: 2 * left.columns * left.rows };
}

export class Hierarchy implements ClearanceObserver {
  /**
   * No region with more slots than this is merged: memory grows with the square of the number, and the time of a
   * repair with its cube. Tests lower it to get several top regions on a small map.
   */
  static maxRegionSize = 768;

  readonly clearance: Clearance;
  /** The work that refusals have taken, since it was last up to date, for want of it. */
  wasted = 0;
  readonly #resident: Resident = new Resident(this, destroy);
  readonly #mostDenseSlots: number;
  /** By region. */
  #states = new Uint8Array(0);
  #placed = 0;
  #staleSectors = 0;
  #eliminating = NO_REGION;
  /** These two hold for one repair. */
  #deadline = Infinity;
  #solver = 0;

  constructor(clearance: Clearance) {
    const { width, height } = clearance.grid;
    this.clearance = clearance;
    this.#mostDenseSlots = Math.min(DENSE_SLOTS_BY_CELLS / (width * height), MOST_DENSE_SLOTS) | 0;
    clearance.observers.push(this);
  }

  /** The whole map. */
  get root(): Block {
    return { column: 0, row: 0, columns: this.clearance.sectorColumns, rows: this.clearance.sectorRows };
  }

  /** From 0 to 1: the share of the sectors that are up to date. */
  get progress(): number {
    return this.#resident.address === 0 ? 0 : 1 - (2 * this.#staleSectors) / (this.#states.length + 1);
  }

  /**
   * The work after which a search should have it brought up to date: when that costs no more than doing without has.
   * As with renting skis, the total is then at most twice what foresight would have paid.
   */
  get patience(): number {
    const { sectorColumns, sectorRows } = this.clearance;
    const stale = this.#resident.address === 0 ? sectorColumns * sectorRows : this.#staleSectors;
    return Math.max(WORK_A_REPAIR + WORK_A_SECTOR * stale - this.wasted, PATIENCE);
  }

  /**
   * Catches up with the grid, and returns the address of the kernels' record. Call it within `attempt`.
   * Returns 0 if `performance.now()` passes `deadline` first; the next call goes on from there.
   */
  sync(deadline: number = Infinity): number {
    const clearance = this.clearance.sync(deadline);
    if (clearance === 0) return 0;
    const address = this.#resident.use() || this.#create(clearance);
    if (this.#states[0] === 0) return address;
    this.#deadline = deadline;
    this.#solver = kernels().solverOf(sharedQuery());
    if (!this.#repair(address, 0, NO_REGION, this.root)) return 0;
    this.wasted = 0;
    return address;
  }

  /** For a query that may do without: the address if no work is due, else 0. The clearance must be current. */
  ifCurrent(): number {
    return this.#states[0] === 0 ? this.#resident.use() : 0;
  }

  reset(): void {
    this.#resident.drop();
  }

  changed(first: number, last: number): void {
    if (this.#resident.address === 0) return;
    // Other regions may now come first, and the kernels keep the progress of only one.
    if (this.#eliminating !== NO_REGION) this.#states[this.#eliminating] = STALE | REFILL;
    this.#eliminating = NO_REGION;
    const column = xOf(first) >> SECTOR_SHIFT;
    const row = yOf(first) >> SECTOR_SHIFT;
    const columns = (xOf(last) >> SECTOR_SHIFT) - column + 1;
    this.#markStale(0, this.root, { column, row, columns, rows: (yOf(last) >> SECTOR_SHIFT) - row + 1 });
  }

  #create(clearance: number): number {
    const { columns, rows } = this.root;
    this.#states = new Uint8Array(2 * columns * rows - 1).fill(STALE | REFILL);
    this.#placed = 0;
    this.#staleSectors = columns * rows;
    this.#eliminating = NO_REGION;
    const address = this.#resident.hold(kernels().createHierarchy(clearance));
    kernels().layOutHierarchy(address);
    return address;
  }

  #markStale(id: number, region: Block, edit: Block): void {
    if (edit.column >= region.column + region.columns || region.column >= edit.column + edit.columns) return;
    if (edit.row >= region.row + region.rows || region.row >= edit.row + edit.rows) return;
    if (region.columns * region.rows === 1) {
      if (this.#states[id] === 0) this.#staleSectors++;
      this.#states[id] = STALE | REFILL;
      return;
    }
    this.#states[id] |= STALE;
    const { left, right, offset } = halve(region);
    this.#markStale(id + 1, left, edit);
    this.#markStale(id + offset, right, edit);
  }

  /** Brings a stale region up to date. Returns false if the deadline passed first. */
  #repair(address: number, id: number, parent: number, region: Block): boolean {
    const states = this.#states;
    const sectors = region.columns * region.rows;
    if (sectors > 1) {
      const { left, right, offset } = halve(region);
      if (id === this.#placed) this.#place(address, parent, id + offset, region);
      if (states[id + 1] !== 0 && !this.#repair(address, id + 1, id, left)) return false;
      if (states[id + offset] !== 0 && !this.#repair(address, id + offset, id, right)) return false;
    } else if (id === this.#placed) {
      this.#place(address, parent, 0, region);
    }

    if (states[id] === STALE) {
      kernels().forgetMemo(address, id);
      return this.#finish(id, parent, Rebuild.Unchanged);
    }
    if (states[id] & REFILL) {
      if (sectors > 1) kernels().assembleRegion(address, id, this.#mostSlots(sectors));
      else kernels().assembleLeaf(this.#solver, address, id);
    }
    let rebuild: Rebuild;
    do rebuild = kernels().eliminate(address, id);
    while (rebuild === Rebuild.Unfinished && !isPast(this.#deadline));
    if (sectors === 1 && rebuild !== Rebuild.Unfinished) this.#staleSectors--;
    return this.#finish(id, parent, rebuild);
  }

  #place(address: number, parent: number, right: number, { column, row, columns, rows }: Block): void {
    const first = toPoint(column * SECTOR_SIDE, row * SECTOR_SIDE);
    const last = first + toPoint(columns * SECTOR_SIDE - 1, rows * SECTOR_SIDE - 1);
    kernels().placeRegion(address, parent, right, first, last);
    this.#placed++;
  }

  /** The most slots with which a region is merged. It depends on the map alone, so that history does not show. */
  #mostSlots(sectors: number): number {
    const sparse = Math.sqrt(DENSE_ENTRIES_PER_CELL * SECTOR_SIDE ** 2 * sectors);
    return Math.min(Math.max(Math.floor(sparse), this.#mostDenseSlots), Hierarchy.maxRegionSize);
  }

  /** A repair stops rising where a region's boundary comes out as it was. */
  #finish(id: number, parent: number, rebuild: Rebuild): boolean {
    const unfinished = rebuild === Rebuild.Unfinished;
    this.#states[id] = unfinished ? STALE | ELIMINATING : 0;
    this.#eliminating = unfinished ? id : NO_REGION;
    if (parent === NO_REGION) return !unfinished;
    // An unfinished region counts as changed: if an edit restarts it, it will be compared with its half-built self.
    if (rebuild !== Rebuild.Unchanged) this.#states[parent] |= REFILL;
    return !unfinished && !isPast(this.#deadline);
  }
}
