// One pathfinder's lasting costs. They lie sector by sector, so that a repair finds those of its sector side by side.
import { SECTOR_SHIFT, SECTOR_SIDE } from '../../assembly/base/terms.js';
import type { Cell, Size } from '../geometry.js';
import { nextBorder } from '../grid/edit-log.js';

const IN_SECTOR = SECTOR_SIDE - 1;

export class ExtraCosts {
  /** The sectors row by row, and so the 64 cells of each. */
  readonly values: Float64Array;
  readonly #map: Size;
  readonly #sectorColumns: number;

  constructor({ width, height }: Size) {
    this.#map = { width, height };
    this.#sectorColumns = Math.ceil(width / SECTOR_SIDE);
    this.values = new Float64Array(this.#sectorColumns * Math.ceil(height / SECTOR_SIDE) * SECTOR_SIDE ** 2);
  }

  get(x: number, y: number): number {
    return this.values[this.#placeOf(x, y)];
  }

  set(x: number, y: number, cost: number): void {
    this.values[this.#placeOf(x, y)] = cost + 0;
  }

  /** Sets the cells of row `y` from `left` up to `right` to `costs[from]` and on, and marks the sectors that change. */
  setRow(y: number, left: number, right: number, costs: ArrayLike<number>, from: number, marks: Int32Array): void {
    const { values } = this;
    for (let x = left; x < right; ) {
      for (let place = this.#placeOf(x, y), end = Math.min(nextBorder(x), right); x < end; x++, place++) {
        const cost = costs[from + x - left];
        if (values[place] === cost) continue;
        values[place] = cost + 0;
        marks[x >> SECTOR_SHIFT] = 1;
      }
    }
  }

  /** Copies an area, row by row, to `out` from index `first` on. What lies off the map is left as it is. */
  copyTo({ x: left, y: top, width, height }: Cell & Size, out: Float64Array, first: number): void {
    const { values } = this;
    const right = Math.min(left + width, this.#map.width);
    for (let y = top; y < Math.min(top + height, this.#map.height); y++) {
      const row = first + (y - top) * width - left;
      for (let x = left; x < right; ) {
        for (let place = this.#placeOf(x, y), end = Math.min(nextBorder(x), right); x < end; x++, place++)
          out[row + x] = values[place];
      }
    }
  }

  #placeOf(x: number, y: number): number {
    const sector = (y >> SECTOR_SHIFT) * this.#sectorColumns + (x >> SECTOR_SHIFT);
    return (sector * SECTOR_SIDE + (y & IN_SECTOR)) * SECTOR_SIDE + (x & IN_SECTOR);
  }
}
