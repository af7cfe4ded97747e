// Matrices of numbers as people type, paste or export them. This file finds the rows; matrix-row.ts reads each.
// Whatever could mean two different grids is refused.
import { checkInteger, checkOptions, show } from '../checks.js';
import { Grid } from '../grid/grid.js';
import { MAX_CELLS, MAX_SIDE } from '../limits.js';
import { MapFormatError } from './error.js';
import { faultAt, isTitle, type Row, readRow, type Span } from './matrix-row.js';
import { refuseTiledScript } from './sniff.js';
import { checkMapSize, checkText, filledLines, placeAt } from './source.js';

/** A `#` opens a comment only before a word: on its own it is often a wall, and `#REF!` is a spreadsheet's error. */
const COMMENT = /\/\/.*|#(?:[ \t]\p{L}{2}|\p{L}\p{Ll}).*/gu;
/** An opening bracket that leads to another or to a number, first on its line or after `=`, `:`, `(` or `default`. */
const FIRST_BRACKET = /(?:^|[=:(]|\bdefault)[ \t]{0,200}(?=[[{](?:\s{0,200}\[|[{\s]{0,200}["']?[-+−]?\d))/m;
const DECLARED_WIDTH = /\b(?:w|(?:map_?)?width|cols|columns)["']?[ \t]*[:=][ \t]*(\d+)/i;
const DECLARED_HEIGHT = /\b(?:h|(?:map_?)?height|rows)["']?[ \t]*[:=][ \t]*(\d+)/i;
/** A Markdown table's rule, or a code fence. */
const DECORATION = /^(```\w*|\|?[ :]*---[-|: ]*)$/;

/** Options of {@link readMatrix}. */
export interface MatrixOptions {
  /** Cells in a row, for a file that lists all its tiles in one run: on one line, or in one pair of brackets. */
  width?: number;
}

function lineStart(file: string, offset: number): number {
  const before = file.slice(0, offset);
  return Math.max(before.lastIndexOf('\n'), before.lastIndexOf('\r')) + 1;
}

/** Every line is a row, from the first that is no title. */
function* lineRows(text: string): Generator<Span> {
  let started = false;
  for (const line of filledLines(text)) {
    started ||= !isTitle(line.text);
    if (started && !DECORATION.test(line.text.trim())) yield line;
  }
}

/** Every innermost pair of brackets is a row. A lone pair around many lines holds a row on each. */
function* bracketedRows(file: string, start: number): Generator<Span> {
  const brackets = /[[\]{}]|$/g;
  let depth = 0;
  let inRow = false;
  for (let offset = start; offset <= file.length; ) {
    brackets.lastIndex = offset;
    const { 0: bracket, index } = brackets.exec(file) as RegExpExecArray;
    const text = file.slice(offset, index);
    const opens = bracket === '[' || bracket === '{';
    if (!bracket && depth > 0) throw faultAt(file, file.trimEnd().length, 'the file ends before its brackets close');
    if (inRow && !opens && depth === 1) {
      for (const line of filledLines(text)) yield { text: line.text, offset: offset + line.offset };
    } else if (inRow && !opens) {
      if (!/[^\s,;]/.test(text)) throw faultAt(file, offset - 1, 'the row is empty');
      yield { text: text.replace(/\t/g, ' '), offset };
    } else {
      const stray = text.search(depth > 0 ? /[^\s,;]/ : /\b\d/);
      if (stray >= 0) throw faultAt(file, offset + stray, `${show(text.slice(stray).trim())} is outside any row`);
      if (opens && /[:=]/.test(text)) throw faultAt(file, index, 'a second array starts here: keep only the tiles');
    }
    depth = Math.max(0, depth + (opens ? 1 : -1));
    if (depth > 2) throw faultAt(file, index, 'the brackets are three deep, and a matrix has only rows and cells');
    inRow = opens;
    offset = index + 1;
  }
}

/** Where the brackets around the tiles open, or -1 if the rows are bare lines. */
function findOpening(file: string): number {
  const opening = FIRST_BRACKET.exec(file);
  if (!opening) return -1;
  const above = file.slice(0, lineStart(file, opening.index));
  return lineRows(above).next().done ? opening.index + opening[0].length : -1;
}

/** Its cells, with the empty ones at either end. */
function fieldsIn({ before, tiles, after }: Row): number {
  return before + tiles.length + after;
}

function checkAgainstFirst(row: Row, first: Row, file: string, { offset }: Span, isList: boolean): void {
  if (row.tiles.length !== first.tiles.length) {
    const reason = `the row has ${row.tiles.length} cells, but the first row has ${first.tiles.length}`;
    const ifEmptyEnd = fieldsIn(row) === fieldsIn(first) ? ': write 0 in empty cells' : '';
    const hint = isList ? ': if the lines are not rows, give the width option' : ifEmptyEnd;
    throw new MapFormatError(reason + hint, { line: placeAt(file, offset).line });
  }
  if (row.before !== first.before && row.after !== first.after) {
    throw faultAt(file, offset, 'the row starts in another column than the first row: write 0 in empty cells');
  }
}

/** Where a line of nothing but tabs lies between two rows whose cells are between tabs, or -1. */
function findTabbedGap(above: Span, row: Span, file: string): number {
  const start = above.offset + above.text.length;
  const index = file.slice(start, row.offset).search(/^ *\t[ \t]*$/m);
  return index >= 0 && /\S *\t *\S/.test(row.text) ? start + index : -1;
}

/** Refuses a row of empty cells between two others. To drop it might close a corridor. */
function checkNoEmptyRow(above: Span, empty: Span | undefined, row: Span, file: string): void {
  const offset = empty?.offset ?? findTabbedGap(above, row, file);
  if (offset < 0) return;
  const reason = 'the row has only empty cells: write 0 for open ground, or remove the line';
  throw new MapFormatError(reason, { line: placeAt(file, offset).line });
}

/** Refuses one column of numbers such as `0110`, which is far more likely a drawing with a digit for each cell. */
function checkNotDrawing(spans: Span[], file: string): void {
  const cells = spans.map(({ text }) => text.trim());
  const alike = cells.every((cell) => /^\d{3,}$/.test(cell) && cell.length === cells[0].length);
  const padded = cells.findIndex((cell) => /^0\d+$/.test(cell));
  if (padded < 0 && !(alike && cells.length > 1)) return;
  const at = Math.max(padded, 0);
  const reason = `${show(cells[at])} could be one tile or a row of digits: separate the cells, or use Grid.fromText`;
  throw faultAt(file, spans[at].offset, reason);
}

/** Refuses a table whose column names leave the corner empty, as those with a column of row numbers do. */
function checkNoRowLabels(first: Row, file: string, { offset }: Span): void {
  const above = file.slice(0, offset).trimEnd();
  const start = lineStart(above, above.length);
  const names = above.slice(start).split(/[,;\t]/);
  if (first.before > 0 || names.length !== first.tiles.length || names.length < 2) return;
  if (names.every((name, x) => /^("")?$/.test(name) === (x === 0))) {
    throw faultAt(file, start, 'the first column has no name, so it may hold row numbers: remove it or this line');
  }
}

/** Refuses tiles that are listed in one run, since nothing but a width could say where their rows break. */
function checkRowsAreReal(rows: Row[], file: string, { offset }: Span, isList: boolean): void {
  const above = file.slice(0, offset);
  const [width, height] = [DECLARED_WIDTH, DECLARED_HEIGHT].map((pattern) => Number(pattern.exec(above)?.[1]));
  const { length } = rows[0].tiles;
  const count = length * rows.length;
  const isOneRun = rows.length === 1 || length === 1;
  if (width === length) return;
  if (width && (isOneRun || width * height === count)) {
    const reason = `the file gives a width of ${width}, but this row has ${length}`;
    throw faultAt(file, offset, `${reason}: put each row on a line of its own, or give the width option`);
  }
  if (isList && isOneRun && count > 1) {
    throw faultAt(file, offset, `one list of ${count} numbers does not say where its rows end: give the width option`);
  }
}

/** `isList` says that all the spans lie in one pair of brackets, where a line break need not end a row. */
function readTable(file: string, found: Iterable<Span>, isList: boolean): Grid {
  const rows: Row[] = [];
  const spans: Span[] = [];
  let empty: Span | undefined;
  for (const span of found) {
    const row = readRow(span, file);
    const width = row.tiles.length;
    if (width === 0) {
      if (rows.length > 0) empty ??= span;
      continue;
    }
    if (rows.length > 0) checkNoEmptyRow(spans[spans.length - 1], empty, span, file);
    checkAgainstFirst(row, rows[0] ?? row, file, span, isList);
    spans.push(span);
    const height = rows.push(row);
    if (height > MAX_SIDE && isList && width === 1) checkRowsAreReal(rows, file, spans[0], isList);
    if (height > MAX_SIDE || width * height > MAX_CELLS) {
      checkMapSize('the matrix so far', width, height, placeAt(file, span.offset));
    }
  }
  if (rows.length === 0) throw new MapFormatError('the file has no row of numbers', { line: 1 });
  checkRowsAreReal(rows, file, spans[0], isList);
  if (rows[0].tiles.length === 1) checkNotDrawing(spans, file);
  checkNoRowLabels(rows[0], file, spans[0]);
  return Grid.fromRows(rows.map(({ tiles }) => tiles));
}

/** Rows of empty cells do not count. */
function hasSecondRow(spans: Iterable<Span>): boolean {
  let rows = 0;
  for (const { text } of spans) if (/\d/.test(text) && ++rows === 2) return true;
  return false;
}

/** Cuts one run of tiles into rows. */
function readList(file: string, spans: Iterable<Span>, width: number): Grid {
  const tiles: number[] = [];
  let separators = 0;
  for (const span of spans) {
    const row = readRow(span, file, MAX_CELLS);
    separators += row.before + (row.tiles.length === 0 ? row.after : 0);
    if (row.tiles.length === 0) continue;
    if (tiles.length > 0 && separators > 1)
      throw faultAt(file, span.offset, 'a cell is empty: write 0 for open ground');
    separators = row.after;
    for (const tile of row.tiles) tiles.push(tile);
    if (tiles.length > MAX_CELLS) throw faultAt(file, span.offset, `the list is past the limit of ${MAX_CELLS} cells`);
  }
  if (tiles.length % width !== 0) {
    throw new MapFormatError(
      `the list has ${tiles.length} numbers, which do not fill rows of ${width}: check the width option`,
    );
  }
  checkMapSize('the matrix', width, tiles.length / width);
  return Grid.fromArray(width, tiles.length / width, tiles);
}

/**
 * Reads rows of whole numbers, which become the tiles. Cells may be quoted, and separated by spaces, tabs, commas or
 * semicolons. Rows are lines, or JSON arrays; a flat array needs `width`. A title above, blank lines and trailing
 * separators are ignored. So are rows of empty cells above and below the table, but not within it.
 * @throws {@link MapFormatError} if a cell is no 32-bit integer, rows differ in length, or the file is ambiguous.
 */
export function readMatrix(text: string, options: MatrixOptions = {}): Grid {
  const file = checkText(text).replace(COMMENT, (comment) => ' '.repeat(comment.length));
  checkOptions(options, ['width']);
  const width = options.width === undefined ? undefined : checkInteger('width', options.width, 1, MAX_SIDE);
  refuseTiledScript(file);
  const opening = findOpening(file);
  const spans = (): Iterable<Span> => (opening < 0 ? lineRows(file) : bracketedRows(file, opening));
  const isList = opening >= 0 && !/[[{]/.test(file.slice(opening + 1));
  if (width === undefined) return readTable(file, spans(), isList);

  if (isList || !hasSecondRow(spans())) return readList(file, spans(), width);
  const grid = readTable(file, spans(), false);
  if (grid.width === width) return grid;
  throw new MapFormatError(`the file has rows of ${grid.width} cells, not of ${width}: leave out the width option`);
}
