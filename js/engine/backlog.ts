import type { Block } from './block.js';

/** The sectors that have yet to be read from the grid. They are handed out in blocks, which share their overheads. */
export class Backlog {
  size = 0;
  readonly #columns: number;
  /** By sector: 1 while it waits. */
  readonly #waiting: Uint8Array;
  /** Each waiting sector is here, or has one to its left that is, with none between them that is done. */
  readonly #starts: number[] = [];

  constructor(columns: number, rows: number) {
    this.#columns = columns;
    this.#waiting = new Uint8Array(columns * rows);
  }

  add(column: number, row: number, columns: number, rows: number): void {
    const waiting = this.#waiting;
    for (let line = row + rows - 1; line >= row; line--) {
      const first = line * this.#columns + column;
      const before = this.size;
      for (let sector = first; sector < first + columns; sector++) {
        this.size += 1 - waiting[sector];
        waiting[sector] = 1;
      }
      if (this.size > before) this.#starts.push(first);
    }
  }

  /** A block of waiting sectors, no larger than asked. They wait until it is removed. There must be one. */
  next(mostColumns: number, mostRows: number): Block {
    const waiting = this.#waiting;
    const starts = this.#starts;
    while (waiting[starts[starts.length - 1]] === 0) starts.pop();
    const first = starts[starts.length - 1];
    const column = first % this.#columns;
    const columns = this.#countWaiting(first, Math.min(mostColumns, this.#columns - column));
    let rows = 1;
    for (let below = first + this.#columns; rows < mostRows && below < waiting.length; below += this.#columns) {
      if (this.#countWaiting(below, columns) < columns) break;
      rows++;
    }
    return { column, row: (first - column) / this.#columns, columns, rows };
  }

  remove({ column, row, columns, rows }: Block): void {
    const waiting = this.#waiting;
    for (let line = row + rows - 1; line >= row; line--) {
      const end = line * this.#columns + column + columns;
      for (let sector = end - columns; sector < end; sector++) waiting[sector] = 0;
      if (column + columns < this.#columns && waiting[end] === 1) this.#starts.push(end);
    }
    this.size -= columns * rows;
    if (this.size === 0) while (this.#starts.length > 0) this.#starts.pop();
  }

  #countWaiting(first: number, most: number): number {
    const waiting = this.#waiting;
    let count = 0;
    while (count < most && waiting[first + count] === 1) count++;
    return count;
  }
}
