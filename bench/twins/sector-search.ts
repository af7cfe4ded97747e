// The scalar twin of the sector search, for weighted ground with 4 moves: A* from the goal whose nodes are sectors.
// It sweeps a sector until its values are stable, and offers its borders to the neighbours. The kernel keeps a
// transposed copy so that each sweep can take a row at a time, which would gain nothing here.
import type { Point, TileMap } from '../../scenes/tile-map.js';
import { MinHeap } from './heap.js';

const SIDE = 8;
const CELLS = SIDE * SIDE;

export class SectorSearch {
  /** The cells of the last path, from the start on, as indices into the sectors. */
  readonly trail: Int32Array;
  /** Of sectors, with a border of blocked ones. */
  readonly #columns: number;
  /** Sector by sector. Infinity where blocked. */
  readonly #costs: Float32Array;
  /** The cost from a cell to the goal, its own tile included. */
  readonly #values: Float32Array;
  /** The last search that reached each sector. */
  readonly #stamps: Int32Array;
  /** Each sector's key while it waits in the heap, and otherwise Infinity. */
  readonly #keys: Float32Array;
  readonly #cheapest: number;
  readonly #heap = new MinHeap();
  #search = 0;

  constructor({ width, height, tiles }: TileMap, costs: Readonly<Record<number, number>>) {
    this.#columns = Math.ceil(width / SIDE) + 2;
    const sectors = this.#columns * (Math.ceil(height / SIDE) + 2);
    this.#costs = new Float32Array(sectors * CELLS).fill(Infinity);
    tiles.forEach((tile, i) => {
      this.#costs[this.#indexOf(i % width, Math.floor(i / width))] = costs[tile] ?? Infinity;
    });
    this.#values = new Float32Array(sectors * CELLS);
    this.#stamps = new Int32Array(sectors);
    this.#keys = new Float32Array(sectors);
    this.#cheapest = Math.min(...Object.values(costs));
    this.trail = new Int32Array(tiles.length);
  }

  /** The cost of the cheapest path; Infinity if there is none. */
  search(from: Point, to: Point): number {
    const columns = this.#columns;
    const heap = this.#heap;
    const start = this.#indexOf(from.x, from.y);
    const goal = this.#indexOf(to.x, to.y);
    this.#search++;
    this.#open(start >> 6);
    this.#open(goal >> 6);
    this.#values[goal] = this.#costs[goal];
    this.#keys[goal >> 6] = 0;
    heap.clear();
    heap.push(goal >> 6, 0);
    while (heap.size > 0) {
      const sector = heap.pop();
      // An entry may be stale, so one that is too dear says nothing of those behind it.
      if (this.#keys[sector] >= this.#values[start]) continue;
      this.#keys[sector] = Infinity;
      const first = sector * CELLS;
      this.#solve(first);
      const x = ((sector % columns) - 1) * SIDE - from.x;
      const y = (((sector / columns) | 0) - 1) * SIDE - from.y;
      this.#offer(first + CELLS - SIDE, first + columns * CELLS, 1, x, y + SIDE);
      this.#offer(first, first - columns * CELLS + CELLS - SIDE, 1, x, y - 1);
      this.#offer(first + SIDE - 1, first + CELLS, SIDE, y, x + SIDE);
      this.#offer(first, first - CELLS + SIDE - 1, SIDE, y, x - 1);
    }
    if (this.#values[start] === Infinity) return Infinity;
    this.#trace(from, to);
    return this.#values[start] - this.#costs[start];
  }

  #indexOf(x: number, y: number): number {
    return (((y >> 3) + 1) * this.#columns + (x >> 3) + 1) * CELLS + (y & 7) * SIDE + (x & 7);
  }

  #open(sector: number): void {
    if (this.#stamps[sector] === this.#search) return;
    this.#stamps[sector] = this.#search;
    this.#keys[sector] = Infinity;
    const values = this.#values;
    for (let i = sector * CELLS, end = i + CELLS; i < end; i++) values[i] = Infinity;
  }

  #solve(first: number): void {
    this.#sweep(first, SIDE, 1);
    while (this.#sweep(first, 1, SIDE) && this.#sweep(first, SIDE, 1));
  }

  /** Carries values there and back along eight lines, `gap` apart, whose cells are `step` apart. True if any gained. */
  #sweep(first: number, step: number, gap: number): boolean {
    const values = this.#values;
    const costs = this.#costs;
    let gained = false;
    for (let line = first, end = first + SIDE * gap; line < end; line += gap) {
      const last = line + (SIDE - 1) * step;
      let carried = values[line];
      for (let i = line + step; i <= last; i += step) {
        carried += costs[i];
        if (carried < values[i]) {
          values[i] = carried;
          gained = true;
        } else carried = values[i];
      }
      for (let i = last - step; i >= line; i -= step) {
        carried += costs[i];
        if (carried < values[i]) {
          values[i] = carried;
          gained = true;
        } else carried = values[i];
      }
    }
    return gained;
  }

  /** Offers a border to the one that faces it, whose first cell lies (`along`, `across`) from the start. */
  #offer(own: number, facing: number, step: number, along: number, across: number): void {
    const values = this.#values;
    const sector = facing >> 6;
    let key = Infinity;
    for (let i = 0; i < SIDE; i++, own += step, facing += step) {
      const value = values[own] + this.#costs[facing];
      if (value === Infinity) continue;
      this.#open(sector);
      if (value >= values[facing]) continue;
      values[facing] = value;
      const estimate = value + this.#cheapest * (Math.abs(along + i) + Math.abs(across));
      if (estimate < key) key = estimate;
    }
    if (key >= this.#keys[sector]) return;
    this.#keys[sector] = key;
    this.#heap.push(sector, key);
  }

  #valueAt(x: number, y: number): number {
    const index = this.#indexOf(x, y);
    return this.#stamps[index >> 6] === this.#search ? this.#values[index] : Infinity;
  }

  #trace(from: Point, to: Point): void {
    for (let { x, y } = from, length = 0; x !== to.x || y !== to.y; ) {
      this.trail[length++] = this.#indexOf(x, y);
      const left = this.#valueAt(x - 1, y);
      const right = this.#valueAt(x + 1, y);
      const up = this.#valueAt(x, y - 1);
      const down = this.#valueAt(x, y + 1);
      if (Math.min(left, right) < Math.min(up, down)) x += left < right ? -1 : 1;
      else y += up < down ? -1 : 1;
    }
  }
}
