// An `extraCost` that is a typed array. It is checked at the speed of memory, and then read only where a search goes.
import { SECTOR_SIDE } from '../../assembly/base/terms.js';
import { checkNumber, reject } from '../checks.js';
import type { Size } from '../geometry.js';
import { MAX_EXTRA_COST } from '../limits.js';
import { toPoint, xOf, yOf } from './points.js';
import { attempt } from './residents.js';
import { kernels, staging, views } from './runtime.js';

/** Any typed array of numbers. */
export type TypedArray = ArrayBufferView & ArrayLike<number>;

/** What is checked at a time. It stays in the processor's cache. */
const CHUNK_BYTES = 1 << 15;
const VECTOR_BYTES = 16;

/** Not the array's own, which for a Node `Buffer` does not copy. */
const { slice } = Uint8Array.prototype;

/** True only if every number is a proper extra cost. */
function passesQuickCheck(values: TypedArray): boolean {
  const kind: string = (values as Uint8Array)[Symbol.toStringTag];
  if (kind.startsWith('Uint8')) return true;
  if (!/(Int8|nt16|nt32|Float32|Float64)Array/.test(kind)) return false;
  const { buffer, byteOffset, byteLength, length } = values;
  const address = staging(CHUNK_BYTES + VECTOR_BYTES);
  for (let done = 0; done < byteLength; done += CHUNK_BYTES) {
    const count = Math.min(CHUNK_BYTES, byteLength - done);
    views().bytes.set(new Uint8Array(buffer, byteOffset + done, count), address);
    if (count % VECTOR_BYTES > 0) views().bytes.fill(0, address + count, address + count + VECTOR_BYTES);
    if (!kernels().areInRange(address, count, byteLength / length, kind.includes('Float'), MAX_EXTRA_COST))
      return false;
  }
  return true;
}

/** Whole rows of the map's extra costs. Other rows have none. */
export class CostMatrix {
  readonly #values: TypedArray;
  readonly #width: number;
  readonly #top: number;
  /** That of the agent that it was given for. */
  readonly #footprint: Size;
  /** Whether the values are still the caller's, who may change them after the call. */
  readonly #borrowed: boolean;

  private constructor(values: TypedArray, width: number, top: number, footprint: Size, borrowed: boolean) {
    this.#values = values;
    this.#width = width;
    this.#top = top;
    this.#footprint = footprint;
    this.#borrowed = borrowed;
  }

  static check(values: TypedArray, { width, height }: Size, agent: Size): CostMatrix {
    if (values.length !== width * height)
      reject('extraCost.length', values.length, `${width * height}, one for each cell`, true);
    if (!attempt(passesQuickCheck, values)) {
      for (let i = 0; i < values.length; i++) {
        const cost = values[i];
        if (!(typeof cost === 'number' && cost >= 0 && cost <= MAX_EXTRA_COST))
          checkNumber(`extraCost[${i}]`, cost, 0, MAX_EXTRA_COST);
      }
    }
    return new CostMatrix(values, width, 0, { width: agent.width, height: agent.height }, true);
  }

  /** One that never changes, and that holds at least what bears on the positions from row `top` to row `bottom`. */
  keep(top: number = 0, bottom: number = Infinity): CostMatrix {
    if (!this.#borrowed) return this;
    // A straight line between hexes may swerve by a row.
    const first = Math.max(top - 1, 0);
    const end = bottom + this.#footprint.height + 1;
    const values = slice.call(this.#values, first * this.#width, end * this.#width);
    return new CostMatrix(values, this.#width, first, this.#footprint, false);
  }

  /** A `Point` and its extra cost, for each cell that has one, row by row. */
  pairs(): Float64Array {
    const values = this.#values;
    const width = this.#width;
    let count = 0;
    for (let i = 0; i < values.length; i++) if (values[i] > 0) count++;
    const pairs = new Float64Array(2 * count);
    for (let i = 0, end = 0; end < pairs.length; i++) {
      if (!(values[i] > 0)) continue;
      pairs[end++] = toPoint(i % width, this.#top + Math.floor(i / width));
      pairs[end++] = values[i];
    }
    return pairs;
  }

  /** Writes such pairs from `out[first]` on, for the cells of `map` under the positions of one sector. Returns how many. */
  list(origin: number, map: Size, footprint: Size, out: Float64Array, first: number): number {
    const values = this.#values;
    const width = this.#width;
    const left = xOf(origin);
    const right = Math.min(left + SECTOR_SIDE + footprint.width - 1, width, map.width);
    const rows = this.#top + values.length / width;
    const bottom = Math.min(yOf(origin) + SECTOR_SIDE + footprint.height - 1, rows, map.height);
    let end = first;
    for (let y = Math.max(yOf(origin), this.#top); y < bottom; y++) {
      for (let x = left, i = (y - this.#top) * width + left; x < right; x++, i++) {
        const cost = values[i];
        if (!(cost > 0)) continue;
        out[end++] = toPoint(x, y);
        // A callback may have changed the array since it was checked.
        out[end++] = Math.min(cost, MAX_EXTRA_COST);
      }
    }
    return (end - first) / 2;
  }
}
