// The search's values come in pages of one sector, made as it gets there, so memory follows the area searched and not the map.
import { Compass, Point } from '../base/geometry';
import { exists, Span } from '../base/memory';
import { SECTOR_SIDE } from '../base/terms';
import { Board, Boards, FULL_BOARD, SECTOR_CELLS } from '../map/sector';
import { Plan } from './plan';
import { Page, Search } from './search';
import { NARROW_UNREACHED, paint, Values } from './values';

/** Pages are cut from blocks of this many bytes, so that they never move and growth copies nothing. */
const BLOCK_BYTES: i32 = 1 << 16;

function claimBytes(search: Search, count: i32): Span<u8> {
  const blocks = search.blocks;
  if (search.bytesLeft < count) {
    if (search.blocksUsed == blocks.length) {
      blocks.reserve(blocks.length + 1);
      const bytes = Span.allocate<u8>(BLOCK_BYTES);
      blocks.push().bytes = bytes;
    }
    search.blocksUsed++;
    search.bytesLeft = BLOCK_BYTES;
  }
  search.bytesLeft -= count;
  return blocks[search.blocksUsed - 1].bytes.from(BLOCK_BYTES - search.bytesLeft - count);
}

function fillPlanes<T>(plan: Plan, values: Span<T>, board: Board): void {
  const transposed = plan.turning ? Boards.transpose(board) : board;
  for (let plane = 0; plane < plan.planes; plane++) {
    const open = plan.isTransposed(plane) ? transposed : board;
    paint<T>(values.from(plane * SECTOR_CELLS), SECTOR_SIDE, open, Values.never<T>(), Values.wall<T>());
  }
}

/** Makes every open position of a page unreached. Many pages are never settled, so it is put off until then. */
export function fillPage(search: Search, page: Page): void {
  const board = search.terrain.boardAt(page.origin);
  if (search.wide) fillPlanes<f64>(search.plan, page.values.as<f64>(), board);
  else fillPlanes<u32>(search.plan, page.values.as<u32>(), board);
  page.filled = true;
}

function blankRims<T>(plan: Plan, rims: Span<T>, board: Board): void {
  for (let first = 0; first < plan.fanCount; first += SECTOR_SIDE) {
    const count = min(plan.fanCount - first, SECTOR_SIDE);
    let open: Board = board == FULL_BOARD ? board : 0;
    for (let i = 0; i < count && board != FULL_BOARD; i++) {
      open |= (<Board>Boards.side(board, Compass.opposite(plan.fans[first + i].side))) << (i << 3);
    }
    paint<T>(rims.from(first * SECTOR_SIDE), count, open, Values.never<T>(), Values.wall<T>());
  }
}

/** Lowers a page's rims to the values that its field has already, so that offers which change nothing end there. */
function recallRims(search: Search, page: Page): void {
  for (let side = 0; side < 4; side++) {
    const rim = page.rims.as<f64>().from(side * SECTOR_SIDE);
    const line = page.values.as<f64>().from(side < 2 ? 0 : (SECTOR_SIDE - 1) * (side == 2 ? 1 : search.rowGap));
    for (let i = 0; i < SECTOR_SIDE; i++) rim[i] = min(rim[i], line[i * (side & 1 ? 1 : search.rowGap)]);
  }
}

/** Forgets a page's values, unless they lie in a field. */
export function blankPage(search: Search, page: Page): void {
  const board = search.terrain.boardAt(page.origin);
  page.filled = exists(search.field);
  if (search.wide) blankRims<f64>(search.plan, page.rims.as<f64>(), board);
  else blankRims<u32>(search.plan, page.rims.as<u32>(), board);
  if (search.resumed) recallRims(search, page);
}

/** The page of the sector that holds `point`, made if there is none. That may move the `Page` records. */
export function openPage(search: Search, point: Point): i32 {
  const sector = search.clearance.sectorIndexOf(point);
  if (search.table.entries[sector] != 0) return search.table.entries[sector] - 1;
  const origin = Boards.origin(point);
  const inField = exists(search.field);
  const shift = search.wide ? 3 : 2;
  const rimBytes = (search.plan.fanCount * SECTOR_SIDE) << shift;
  const rims = claimBytes(search, rimBytes + (inField ? 0 : (search.plan.planes * SECTOR_CELLS) << shift));
  const index = search.pages.length;
  const page = search.pages.push();
  page.values = inField ? search.field.from(search.clearance.indexOf(origin)).as<u8>() : rims.from(rimBytes);
  page.rims = rims;
  page.origin = origin;
  page.upright = false;
  page.key = Infinity;
  page.least = Infinity;
  page.sector = sector;
  search.table.entries[sector] = index + 1;
  blankPage(search, page);
  return index;
}

/** Lowers one plane's value at an open position, or all planes' for a plane of -1. Returns whether any fell. */
export function lowerValue(search: Search, page: i32, point: Point, plane: i32, value: f64): bool {
  if (!search.pages[page].filled) fillPage(search, search.pages[page]);
  const values = search.pages[page].values;
  let fell = false;
  if (!search.wide && value >= NARROW_UNREACHED) return fell;
  for (let each = max(plane, 0); each < (plane < 0 ? search.plan.planes : plane + 1); each++) {
    const cell = search.cellOf(point, each);
    if (value >= search.read(values, cell)) continue;
    if (search.wide) values.as<f64>()[cell] = value;
    else values.as<i32>()[cell] = <i32>value;
    fell = true;
  }
  return fell;
}
