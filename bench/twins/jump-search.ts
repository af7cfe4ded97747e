// Jump point search for uniform ground with 8 moves and no corner cutting, which scans 32 cells at a time (Harabor and
// Grastien, "Improving Jump Point Search", 2014). It precomputes nothing, so an edit is free. It gives a path's corners.
import { GROUND, type Point, type TileMap } from '../../scenes/tile-map.js';
import { MinHeap } from './heap.js';

/** The map as lines of bits, 1 for blocked, that all run in one direction. */
class Lines {
  readonly #words: number;
  readonly #bits: Int32Array;

  constructor(count: number, length: number) {
    this.#words = (length >> 5) + 1;
    this.#bits = new Int32Array(count * this.#words).fill(-1);
  }

  set(line: number, place: number, blocked: boolean): void {
    const word = line * this.#words + (place >> 5);
    this.#bits[word] = blocked ? this.#bits[word] | (1 << place) : this.#bits[word] & ~(1 << place);
  }

  /** The steps from `place` to `goal`, or to where a wall beside the line ends. 0 if the line is blocked before. */
  jump(line: number, place: number, goal: number): number {
    const bits = this.#bits;
    const words = this.#words;
    let carried = 0;
    let otherCarried = 0;
    for (let word = place >> 5, ahead = -2 << place; ; word++, ahead = -1) {
      const at = line * words + word;
      const side = bits[at - words];
      const other = bits[at + words];
      const stops = ahead & (bits[at] | (~side & ((side << 1) | carried)) | (~other & ((other << 1) | otherCarried)));
      if (stops !== 0) {
        const first = stops & -stops;
        const stop = 32 * word + 31 - Math.clz32(first);
        if (goal > place && goal <= stop) return goal - place;
        return bits[at] & first ? 0 : stop - place;
      }
      carried = side >>> 31;
      otherCarried = other >>> 31;
    }
  }
}

export class JumpSearch {
  /** The corners of the last path, from the goal back, as indices into the padded map. */
  readonly trail: Int32Array;
  /** Both count a border of blocked cells, as all coordinates within this class do. */
  readonly #width: number;
  readonly #height: number;
  readonly #open: Uint8Array;
  readonly #rightward: Lines;
  readonly #leftward: Lines;
  readonly #downward: Lines;
  readonly #upward: Lines;
  readonly #spent: Float64Array;
  readonly #parents: Int32Array;
  /** `#search` for a cell that this search has reached, and one more once it is closed. */
  readonly #stamps: Int32Array;
  readonly #heap = new MinHeap();
  #search = 0;
  #goalX = 0;
  #goalY = 0;

  constructor({ width, height, tiles }: TileMap) {
    this.#width = width + 2;
    this.#height = height + 2;
    const cells = this.#width * this.#height;
    this.#open = new Uint8Array(cells);
    this.#rightward = new Lines(this.#height, this.#width);
    this.#leftward = new Lines(this.#height, this.#width);
    this.#downward = new Lines(this.#width, this.#height);
    this.#upward = new Lines(this.#width, this.#height);
    this.#spent = new Float64Array(cells);
    this.#parents = new Int32Array(cells);
    this.#stamps = new Int32Array(cells);
    this.trail = new Int32Array(cells);
    for (let i = 0; i < tiles.length; i++) this.set(i % width, Math.floor(i / width), tiles[i]);
  }

  /** All but GROUND blocks. */
  set(column: number, row: number, tile: number): void {
    const x = column + 1;
    const y = row + 1;
    const blocked = tile !== GROUND;
    this.#open[y * this.#width + x] = blocked ? 0 : 1;
    this.#rightward.set(y, x, blocked);
    this.#leftward.set(y, this.#width - 1 - x, blocked);
    this.#downward.set(x, y, blocked);
    this.#upward.set(x, this.#height - 1 - y, blocked);
  }

  /** The cost of the cheapest path; Infinity if there is none. */
  search(from: Point, to: Point): number {
    const heap = this.#heap;
    const start = (from.y + 1) * this.#width + from.x + 1;
    const goal = (to.y + 1) * this.#width + to.x + 1;
    if (!this.#open[start] || !this.#open[goal]) return Infinity;
    this.#goalX = to.x + 1;
    this.#goalY = to.y + 1;
    this.#search += 2;
    this.#spent[start] = 0;
    this.#parents[start] = start;
    heap.clear();
    heap.push(start, 0);
    while (heap.size > 0) {
      const cell = heap.pop();
      if (cell === goal) return this.#traceBack(start, goal);
      if (this.#stamps[cell] > this.#search) continue;
      this.#stamps[cell] = this.#search + 1;
      this.#expand(cell);
    }
    return Infinity;
  }

  #expand(cell: number): void {
    const width = this.#width;
    const open = this.#open;
    const y = (cell / width) | 0;
    const x = cell - y * width;
    const parentY = (this.#parents[cell] / width) | 0;
    const dx = Math.sign(x - (this.#parents[cell] - parentY * width));
    const dy = Math.sign(y - parentY);
    if (dx === 0 && dy === 0) {
      for (let way = 0; way < 9; way++) if (way !== 4) this.#offer(x, y, (way % 3) - 1, ((way / 3) | 0) - 1);
      return;
    }
    this.#offer(x, y, dx, dy);
    if (dx !== 0 && dy !== 0) {
      this.#offer(x, y, dx, 0);
      this.#offer(x, y, 0, dy);
      return;
    }
    for (let side = -1; side <= 1; side += 2) {
      const sideX = dx === 0 ? side : 0;
      const sideY = dx === 0 ? 0 : side;
      const beside = cell + sideY * width + sideX;
      if (!open[beside] || open[beside - dy * width - dx]) continue;
      this.#offer(x, y, sideX, sideY);
      this.#offer(x, y, dx + sideX, dy + sideY);
    }
  }

  /** Queues the next jump point in one direction, if there is one. */
  #offer(x: number, y: number, dx: number, dy: number): void {
    const isDiagonal = dx !== 0 && dy !== 0;
    const steps = isDiagonal ? this.#diagonal(x, y, dx, dy) : dx !== 0 ? this.#across(x, y, dx) : this.#down(x, y, dy);
    if (steps === 0) return;
    const cell = y * this.#width + x;
    const next = cell + steps * (dy * this.#width + dx);
    const total = this.#spent[cell] + (isDiagonal ? Math.SQRT2 * steps : steps);
    if (this.#stamps[next] > this.#search || (this.#stamps[next] === this.#search && this.#spent[next] <= total))
      return;
    this.#stamps[next] = this.#search;
    this.#spent[next] = total;
    this.#parents[next] = cell;
    const across = Math.abs(x + steps * dx - this.#goalX);
    const down = Math.abs(y + steps * dy - this.#goalY);
    this.#heap.push(next, total + across + down + (Math.SQRT2 - 2) * Math.min(across, down));
  }

  #across(x: number, y: number, dx: number): number {
    const goal = y === this.#goalY ? this.#goalX : x;
    const last = this.#width - 1;
    return dx > 0 ? this.#rightward.jump(y, x, goal) : this.#leftward.jump(y, last - x, last - goal);
  }

  #down(x: number, y: number, dy: number): number {
    const goal = x === this.#goalX ? this.#goalY : y;
    const last = this.#height - 1;
    return dy > 0 ? this.#downward.jump(x, y, goal) : this.#upward.jump(x, last - y, last - goal);
  }

  #diagonal(fromX: number, fromY: number, dx: number, dy: number): number {
    const open = this.#open;
    const row = dy * this.#width;
    for (let steps = 1, cell = fromY * this.#width + fromX; ; steps++, cell += row + dx) {
      if (!(open[cell + dx] & open[cell + row] & open[cell + row + dx])) return 0;
      const x = fromX + steps * dx;
      const y = fromY + steps * dy;
      if ((x === this.#goalX && y === this.#goalY) || this.#across(x, y, dx) || this.#down(x, y, dy)) return steps;
    }
  }

  #traceBack(start: number, goal: number): number {
    for (let cell = goal, length = 0; cell !== start; cell = this.#parents[cell]) this.trail[length++] = cell;
    return this.#spent[goal];
  }
}
