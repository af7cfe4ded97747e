// The one WASM instance, shared by all grids: a page may hold only about a hundred. It starts on first use.
import type { Kernels } from '../generated/kernels.js';
import { start } from './start.js';

/** Views of the whole WASM memory. Growth detaches them, so take them afresh after any kernel call, and keep none. */
export interface Views {
  readonly bytes: Uint8Array;
  readonly ints: Int32Array;
  readonly floats: Float32Array;
  readonly doubles: Float64Array;
}

let instance: Kernels | undefined;
let currentViews: Views | undefined;
let stagingAddress = 0;
let stagingBytes = 0;
/** Counts the calls of `staging`. */
export let stagingUses = 0;

/** The kernels' exports. An address above 2 GiB comes back negative, so shift it with `>>>` to index a view. */
export function kernels(): Kernels {
  instance ??= start();
  return instance;
}

export function views(): Views {
  if (currentViews === undefined || currentViews.bytes.length === 0) {
    const { buffer } = kernels().memory;
    currentViews = {
      bytes: new Uint8Array(buffer),
      ints: new Int32Array(buffer),
      floats: new Float32Array(buffer),
      doubles: new Float64Array(buffer),
    };
  }
  return currentViews;
}

/** The address of at least `bytes` bytes for passing arrays to a kernel. The next call may move or reuse them. */
export function staging(bytes: number): number {
  stagingUses++;
  if (bytes > stagingBytes) {
    const address = kernels().allocate(bytes * 1.5) >>> 0;
    kernels().release(stagingAddress);
    stagingAddress = address;
    stagingBytes = bytes * 1.5;
  }
  return stagingAddress;
}
