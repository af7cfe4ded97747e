// What a game would write by hand: typed arrays, a rim of walls in place of bounds checks, and nothing cleared between calls.
import type { Cell } from 'sectorpath';
import { type TileMap, WALL } from '../../scenes/tile-map.js';
import { MinHeap } from '../twins/heap.js';

export interface Match {
  readonly cost: number;
  /** Indices of cells, from the end back to the start. */
  readonly trail: number[];
}

/** Dijkstra's algorithm, with 4 moves or with 8 that cut no corner. */
export class Dijkstra {
  readonly #stride: number;
  readonly #diagonals: boolean;
  /** 0 for a wall. */
  readonly #ground: Float32Array;
  readonly #costs: Float64Array;
  readonly #parents: Int32Array;
  /** `#round` once a cell has been seen, and one more once it is final. */
  readonly #stamps: Int32Array;
  readonly #heap = new MinHeap();
  #round = 0;

  constructor({ width, height, tiles }: TileMap, costs: Readonly<Record<number, number>>, moves: 4 | 8) {
    const length = (width + 2) * (height + 2);
    this.#stride = width + 2;
    this.#diagonals = moves === 8;
    this.#ground = new Float32Array(length);
    this.#costs = new Float64Array(length);
    this.#parents = new Int32Array(length);
    this.#stamps = new Int32Array(length);
    tiles.forEach((tile, i) => {
      this.#ground[(Math.floor(i / width) + 1) * this.#stride + (i % width) + 1] = costs[tile] ?? 0;
    });
  }

  findClosest(from: Cell, accept: (x: number, y: number) => boolean, count: number): Match[] {
    const stride = this.#stride;
    const ground = this.#ground;
    const matches: Match[] = [];
    this.#round += 2;
    this.#heap.clear();
    this.#offer(-1, (from.y + 1) * stride + from.x + 1, 0);
    while (this.#heap.size > 0) {
      const at = this.#heap.pop();
      if (this.#stamps[at] > this.#round) continue;
      this.#stamps[at] = this.#round + 1;
      const cost = this.#costs[at];
      const y = (at / stride) | 0;
      if (accept(at - y * stride - 1, y - 1) && matches.push({ cost, trail: this.#trailTo(at) }) === count) break;
      for (let way = 0, side = 1, next = stride; way < 4; way++) {
        if (ground[at + side] > 0) {
          this.#offer(at, at + side, cost + ground[at + side]);
          const corner = at + side + next;
          if (this.#diagonals && ground[at + next] > 0 && ground[corner] > 0)
            this.#offer(at, corner, cost + Math.SQRT2 * ground[corner]);
        }
        const turned = -side;
        side = next;
        next = turned;
      }
    }
    return matches;
  }

  #offer(parent: number, cell: number, cost: number): void {
    if (this.#stamps[cell] >= this.#round && this.#costs[cell] <= cost) return;
    this.#stamps[cell] = this.#round;
    this.#costs[cell] = cost;
    this.#parents[cell] = parent;
    this.#heap.push(cell, cost);
  }

  #trailTo(end: number): number[] {
    const trail: number[] = [];
    for (let cell = end; cell >= 0; cell = this.#parents[cell]) trail.push(cell);
    return trail;
  }
}

/** Returns a function that counts the cells which straight steps join to `from`, on a board of tiles. */
export function flooder(width: number, height: number): (tiles: ArrayLike<number>, from: Cell) => number {
  const seen = new Uint8Array(width * height);
  const queue = new Int32Array(width * height);
  return (tiles, from) => {
    let end = 0;
    const visit = (index: number): void => {
      if (seen[index] === 1 || tiles[index] === WALL) return;
      seen[index] = 1;
      queue[end++] = index;
    };
    seen.fill(0);
    visit(from.y * width + from.x);
    for (let next = 0; next < end; next++) {
      const index = queue[next];
      const x = index % width;
      if (x > 0) visit(index - 1);
      if (x < width - 1) visit(index + 1);
      if (index >= width) visit(index - width);
      if (index + width < seen.length) visit(index + width);
    }
    return end;
  };
}
