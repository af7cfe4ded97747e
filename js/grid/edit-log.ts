import { SECTOR_SHIFT, SECTOR_SIDE } from '../../assembly/base/terms.js';
import type { Cell, Size } from '../geometry.js';

const NONE = -1;

/** The first column or row of the next sector. */
export function nextBorder(coordinate: number): number {
  return (coordinate | (SECTOR_SIDE - 1)) + 1;
}

/**
 * Which sectors were edited since a given revision. Readers pull from it, so a grid holds no reference to them.
 * The sectors form a list, latest edit first: it never overflows, and a reader walks only as far as it has missed.
 */
export class EditLog {
  /** Grows with every edit. */
  revision = 0;
  /** The last edit of a rectangle: its revision, and its top left cell. */
  readonly last = { revision: 0, x: 0, y: 0 };
  readonly #columns: number;
  readonly #editedAt: Float64Array;
  readonly #older: Int32Array;
  readonly #newer: Int32Array;
  readonly #marks: Int32Array;
  #latest = NONE;

  constructor(width: number, height: number) {
    this.#columns = ((width - 1) >> SECTOR_SHIFT) + 1;
    const count = this.#columns * (((height - 1) >> SECTOR_SHIFT) + 1);
    this.#editedAt = new Float64Array(count);
    this.#older = new Int32Array(count);
    this.#newer = new Int32Array(count);
    this.#marks = new Int32Array(this.#columns);
  }

  /** Records an edit of a rectangle of cells. */
  record(x: number, y: number, width: number, height: number): void {
    this.last.revision = ++this.revision;
    this.last.x = x;
    this.last.y = y;
    for (let row = y >> SECTOR_SHIFT; row <= (y + height - 1) >> SECTOR_SHIFT; row++) {
      for (let column = x >> SECTOR_SHIFT; column <= (x + width - 1) >> SECTOR_SHIFT; column++) {
        this.#moveToFront(row * this.#columns + column);
      }
    }
  }

  /**
   * Has `write` go over the rows of a rectangle, and records only the sectors in which it changed something. It says which
   * by leaving anything but 0 in `marks`, at the column of the sector.
   */
  recordChanges({ x, y, width, height }: Cell & Size, write: (row: number, marks: Int32Array) => void): void {
    const marks = this.#marks;
    for (let top = y, bottom = y; top < y + height; top = bottom) {
      bottom = Math.min(nextBorder(top), y + height);
      for (let row = top; row < bottom; row++) write(row, marks);
      for (let left = x; left < x + width; left = nextBorder(left)) {
        if (marks[left >> SECTOR_SHIFT] !== 0) this.record(left, top, 1, 1);
        marks[left >> SECTOR_SHIFT] = 0;
      }
    }
  }

  /** Records an edit of whole sectors, given by their row-major numbers. */
  recordSectors(sectors: readonly number[]): void {
    this.revision++;
    for (const sector of sectors) this.#moveToFront(sector);
  }

  /** The row-major numbers of the sectors edited after `revision`. */
  sectorsSince(revision: number): number[] {
    const sectors: number[] = [];
    for (
      let sector = this.#latest;
      sector !== NONE && this.#editedAt[sector] > revision;
      sector = this.#older[sector]
    ) {
      sectors.push(sector);
    }
    return sectors;
  }

  #moveToFront(sector: number): void {
    if (sector !== this.#latest) {
      if (this.#editedAt[sector] > 0) {
        const older = this.#older[sector];
        this.#older[this.#newer[sector]] = older;
        if (older !== NONE) this.#newer[older] = this.#newer[sector];
      }
      if (this.#latest !== NONE) this.#newer[this.#latest] = sector;
      this.#older[sector] = this.#latest;
      this.#latest = sector;
    }
    this.#editedAt[sector] = this.revision;
  }
}
