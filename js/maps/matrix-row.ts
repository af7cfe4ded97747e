// One row of a matrix: cells between spaces, tabs, commas, semicolons or bars.
import { show } from '../checks.js';
import { MAX_SIDE, MAX_TILE, MIN_TILE } from '../limits.js';
import { MapFormatError } from './error.js';
import { placeAt } from './source.js';

/** A stretch of the file that holds one row. */
export interface Span {
  readonly text: string;
  readonly offset: number;
}

export interface Row {
  readonly tiles: Int32Array;
  /** The separators before the first cell and after the last. A spreadsheet writes empty cells so. */
  readonly before: number;
  readonly after: number;
}

const CELL = /"[^"\r\n]*"|'[^'\r\n]*'|[^\s,;|]+/g;
const NUMBER = /^[-+]?(\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?$/i;
const MISSING_VALUE = /^(nan|null|none|nil|undefined|#?n\/?a|-?inf(inity)?|true|false|#[a-z/0]+[!?])$/i;

export function faultAt(file: string, offset: number, reason: string): MapFormatError {
  return new MapFormatError(reason, placeAt(file, offset));
}

/** A cell without its quotes, and with the minus sign that word processors put in turned back. */
function bare(cell: string): string {
  return cell
    .replace(/^(["'“‘])(.*)["'”’]$/, '$2')
    .trim()
    .replace(/^[−–]/, '-');
}

/**
 * Whether a line above the matrix is a title or column names, and not a first row with a slip in it.
 * To skip such a row would shift the whole map without a word.
 */
export function isTitle(line: string): boolean {
  const cells = (line.slice(0, 1000).match(CELL) ?? []).map(bare);
  const others = cells.filter((cell) => !NUMBER.test(cell) && !MISSING_VALUE.test(cell));
  const values = cells.length - others.length;
  if (values > 0) return values <= others.length && others.some((cell) => /\p{L}{2}|\p{Lo}/u.test(cell));
  const isWallOfOneSign = cells.length > 1 && cells.every((cell) => cell === cells[0] && /^[^-=]$/.test(cell));
  return !isWallOfOneSign;
}

function readTile(cell: string, file: string, offset: number): number {
  if (/^-?\d{1,9}$/.test(cell)) return Number(cell);
  const text = bare(cell);
  const tile = Number(text);
  if (!NUMBER.test(text) || !Number.isInteger(tile)) {
    throw faultAt(file, offset, `a tile must be a whole number, got ${show(cell)}`);
  }
  if (tile < MIN_TILE || tile > MAX_TILE) {
    throw faultAt(file, offset, `a tile must be from ${MIN_TILE} to ${MAX_TILE}, got ${show(cell)}`);
  }
  if (/^[-+]?[1-9]\d{0,2}\.000$/.test(text)) {
    throw faultAt(file, offset, `${show(cell)} could be ${tile} or ${tile * 1000}: write it without the point`);
  }
  return tile;
}

/** The separators in a gap between cells. Spaces only pad, and so do tabs beside another separator. */
function separatorsIn(gap: string): string {
  if (gap === ',' || gap === ' ') return gap.trim();
  return gap.replace(/[^,;|]/g, '') || gap.replace(/[^\t]/g, '');
}

function nameOf(separator: string): string {
  return separator ? show(separator) : 'white space';
}

/** Reads the row at `span` of `file`. A row of nothing but separators and empty quotes has no tiles. */
export function readRow({ text, offset }: Span, file: string, limit: number = MAX_SIDE): Row {
  const tiles: number[] = [];
  let separator: string | undefined;
  let before = 0;
  let end = 0;
  for (const { 0: cell, index } of text.matchAll(CELL)) {
    if (cell === '""') continue;
    const found = separatorsIn(text.slice(end, index));
    if (tiles.length === 0) {
      before = found.length;
    } else {
      if (found.length > 1) throw faultAt(file, offset + end + 1, 'a cell is empty: write 0 for open ground');
      separator ??= found.trim();
      if (separator !== found.trim()) {
        const mix = `${nameOf(separator)} and ${nameOf(found.trim())}`;
        throw faultAt(file, offset + end, `the row mixes ${mix}: use one separator, and no decimal commas`);
      }
    }
    if (tiles.length === limit) {
      const hint = limit === MAX_SIDE ? ': if it lists the whole map, give the width option' : '';
      throw faultAt(file, offset + index, `the row is past the limit of ${limit} cells${hint}`);
    }
    tiles.push(readTile(cell, file, offset + index));
    end = index + cell.length;
  }
  return { tiles: new Int32Array(tiles), before, after: separatorsIn(text.slice(end)).length };
}
