import { SECTOR_SHIFT } from '../../assembly/base/terms.js';
import { checkInteger } from '../checks.js';
import type { Cell, Size } from '../geometry.js';
import { MAX_CELLS, MAX_SIDE } from '../limits.js';
import { EdgeSet } from './edges.js';
import { EditLog, nextBorder } from './edit-log.js';
import { LinkSet } from './links.js';

/** Refuses a map past the limits. Call it before allocating anything of that size. */
export function checkGridSize(width: number, height: number): void {
  checkInteger('width', width, 1, MAX_SIDE);
  checkInteger('height', height, 1, MAX_SIDE);
  if (width * height > MAX_CELLS) {
    throw new RangeError(`width × height must be at most ${MAX_CELLS} cells, got ${width} × ${height}`);
  }
}

/** Copies the columns from `left` up to `right`, and marks the sectors that change. `to` and `from` are where column 0 lies. */
function copyRow(
  tiles: Int32Array,
  to: number,
  source: ArrayLike<number>,
  from: number,
  left: number,
  right: number,
  marks: Int32Array,
): void {
  for (let column = left; column < right; ) {
    const sector = column >> SECTOR_SHIFT;
    let changedBits = 0;
    for (const end = Math.min(nextBorder(column), right); column < end; column++) {
      const tile = source[from + column];
      changedBits |= tiles[to + column] ^ tile;
      tiles[to + column] = tile;
    }
    marks[sector] |= changedBits;
  }
}

/** What a `Grid` holds. It lives in JS memory, so that an undisposed grid costs the WASM heap nothing. */
export class GridStore {
  readonly width: number;
  readonly height: number;
  /** Row-major. */
  tiles: Int32Array;
  /** Row-major: a bit for each direction in which a position may not be entered. Made at the first one-way cell. */
  barred: Uint8Array | null = null;
  readonly links: LinkSet;
  readonly edges: EdgeSet;
  readonly edits: EditLog;
  disposed = false;

  constructor(width: number, height: number) {
    checkGridSize(width, height);
    this.width = width;
    this.height = height;
    this.tiles = new Int32Array(width * height);
    this.links = new LinkSet(width);
    this.edges = new EdgeSet(width);
    this.edits = new EditLog(width, height);
  }

  /** Copies row-major `source` into a rectangle, and logs only the sectors in which a tile changed. */
  copyIn(rectangle: Cell & Size, source: ArrayLike<number>): void {
    const { x, y, width } = rectangle;
    this.edits.recordChanges(rectangle, (row, marks) =>
      copyRow(this.tiles, row * this.width, source, (row - y) * width - x, x, x + width, marks),
    );
  }

  dispose(): void {
    this.disposed = true;
    this.tiles = new Int32Array(0);
    this.barred = null;
    this.edges.clear();
    // A reader that finds the revision unchanged looks no further.
    this.edits.revision++;
  }
}
