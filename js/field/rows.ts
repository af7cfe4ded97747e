import { staging, views } from '../engine/runtime.js';
import type { Size } from '../geometry.js';

const CELLS_PER_COPY = 65_536;

/** Fills a row-major array, some rows at a time, which `write` puts at an address. Call it within `attempt`. */
export function copyRows(
  out: Float32Array | Int32Array,
  { width, height }: Size,
  write: (top: number, rows: number, address: number) => void,
): void {
  const bytes = new Uint8Array(out.buffer, out.byteOffset, out.byteLength);
  const rowBytes = width * out.BYTES_PER_ELEMENT;
  const rowsPerCopy = Math.ceil(CELLS_PER_COPY / width);
  for (let top = 0; top < height; top += rowsPerCopy) {
    const rows = Math.min(rowsPerCopy, height - top);
    const address = staging(rows * rowBytes);
    write(top, rows, address);
    bytes.set(views().bytes.subarray(address, address + rows * rowBytes), top * rowBytes);
  }
}
