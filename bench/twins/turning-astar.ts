// A* for a square agent with 4 moves that pays to turn, on uniform ground. A cheapest path never turns back, so a
// position needs only two states: travelling across, and travelling down. The estimate counts the turn still to come.
import { GROUND, type Point, type TileMap } from '../../scenes/tile-map.js';
import { BucketQueue } from './astar.js';

const ACROSS = 0;
const DOWN = 1;

export class TurningAStar {
  /** The states of the last path, from the goal back. A state is twice an index into the padded map, plus its axis. */
  readonly trail: Int32Array;
  readonly #map: TileMap;
  readonly #size: number;
  readonly #turnCost: number;
  readonly #stride: number;
  /** Whether the agent fits at each position. With a border, so that a neighbour needs no bounds check. */
  readonly #fits: Uint8Array;
  readonly #spent: Int32Array;
  readonly #parents: Int32Array;
  /** `#search` for a state that this search has reached, and one more once it is closed. */
  readonly #stamps: Int32Array;
  readonly #queue: BucketQueue;
  #search = 0;

  /** All but GROUND blocks. `turnCost` is 1, 2 or 3, as the queue needs. */
  constructor(map: TileMap, size: number, turnCost: number) {
    this.#map = { ...map, tiles: map.tiles.slice() };
    this.#size = size;
    this.#turnCost = turnCost;
    this.#stride = map.width + 1;
    this.#fits = new Uint8Array(this.#stride * (map.height + 2));
    const states = 2 * this.#fits.length;
    this.#spent = new Int32Array(states);
    this.#parents = new Int32Array(states);
    this.#stamps = new Int32Array(states);
    this.#queue = new BucketQueue(states);
    this.trail = new Int32Array(states);
    for (let i = 0; i < map.tiles.length; i++) this.#measure(i % map.width, Math.floor(i / map.width));
  }

  /** Makes a cell GROUND. */
  clear({ x, y }: Point): void {
    const size = this.#size;
    this.#map.tiles[y * this.#map.width + x] = GROUND;
    for (let i = 0; i < size * size; i++) this.#measure(x - (i % size), y - Math.floor(i / size));
  }

  /** The cost of the cheapest path; Infinity if there is none. */
  search(from: Point, to: Point): number {
    const stride = this.#stride;
    const turnCost = this.#turnCost;
    const fits = this.#fits;
    const queue = this.#queue;
    const start = (from.y + 1) * stride + from.x;
    const goal = (to.y + 1) * stride + to.x;
    this.#search += 2;
    queue.clear();
    // The queue takes its least key first.
    const first = from.x === to.x ? DOWN : ACROSS;
    this.#offer(-1, 2 * start + first, 0, from.x - to.x, from.y - to.y);
    this.#offer(-1, 2 * start + 1 - first, 0, from.x - to.x, from.y - to.y);
    while (queue.size > 0) {
      const state = queue.pop();
      const cell = state >> 1;
      if (cell === goal) return this.#traceBack(state);
      if (this.#stamps[state] > this.#search) continue;
      this.#stamps[state] = this.#search + 1;
      const row = (cell / stride) | 0;
      const dx = cell - row * stride - to.x;
      const dy = row - 1 - to.y;
      const spent = this.#spent[state];
      const down = state & 1;
      const step = down ? stride : 1;
      this.#offer(state, state ^ 1, spent + turnCost, dx, dy);
      if (fits[cell + step]) this.#offer(state, state + 2 * step, spent + 1, dx + 1 - down, dy + down);
      if (fits[cell - step]) this.#offer(state, state - 2 * step, spent + 1, dx - 1 + down, dy - down);
    }
    return Infinity;
  }

  /** (`dx`, `dy`) is where the state lies from the goal. */
  #offer(parent: number, state: number, spent: number, dx: number, dy: number): void {
    if (this.#stamps[state] >= this.#search && this.#spent[state] <= spent) return;
    this.#stamps[state] = this.#search;
    this.#spent[state] = spent;
    this.#parents[state] = parent;
    const aside = state & 1 ? dx : dy;
    this.#queue.push(state, spent + Math.abs(dx) + Math.abs(dy) + (aside === 0 ? 0 : this.#turnCost));
  }

  #measure(x: number, y: number): void {
    const { width, height, tiles } = this.#map;
    const size = this.#size;
    if (x < 0 || y < 0 || x + size > width || y + size > height) return;
    for (let i = 0; i < size * size; i++) {
      if (tiles[(y + Math.floor(i / size)) * width + x + (i % size)] !== GROUND) return;
    }
    this.#fits[(y + 1) * this.#stride + x] = 1;
  }

  #traceBack(end: number): number {
    for (let state = end, length = 0; state >= 0; state = this.#parents[state]) this.trail[length++] = state;
    return this.#spent[end];
  }
}
