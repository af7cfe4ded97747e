// The search's values come in pages of one sector, made as it gets there, so memory follows the area searched and not the map.
import { DOWN, LEFT, Point, RIGHT, UP } from '../base/geometry';
import { exists, Span } from '../base/memory';
import { SECTOR_SIDE } from '../base/terms';
import { Board, Boards, SECTOR_CELLS } from '../map/sector';
import { Plan } from './plan';
import { Page, Search } from './search';
import { NARROW_UNREACHED, Values } from './values';

/** Pages are cut from blocks of this many bytes, so that they never move and growth copies nothing. */
const BLOCK_BYTES: i32 = 1 << 16;

function addBlock(search: Search): void {
  const blocks = search.blocks;
  if (search.blocksUsed == blocks.length) {
    blocks.reserve(blocks.length + 1);
    const bytes = Span.allocate<u8>(BLOCK_BYTES);
    blocks.push().bytes = bytes;
  }
  search.block = blocks[search.blocksUsed++].bytes;
  search.bytesLeft = BLOCK_BYTES;
}

function fillPlanes<T>(plan: Plan, values: Span<T>, board: Board): void {
  const transposed = Boards.transpose(board);
  for (let plane = 0; plane < plan.planes; plane++) {
    let open = select(transposed, board, plan.isTransposed(plane));
    let row = 0;
    do {
      Values.blankRow<T>(values.from(row), <i32>open);
      Values.blankRow<T>(values.from(row + SECTOR_SIDE), <i32>open >> 8);
      open >>= 16;
      row += 2 * SECTOR_SIDE;
    } while (row < SECTOR_CELLS);
    values = values.from(SECTOR_CELLS);
  }
}

/** Makes every open position of a page unreached. Many pages are never settled, so it is put off until then. */
export function fillPage(search: Search, page: Page): void {
  const board = search.terrain.boardAt(page.origin);
  page.filled = true;
  if (exists(search.field)) return;
  if (search.wide) fillPlanes<f64>(search.plan, page.values.as<f64>(), board);
  else fillPlanes<u32>(search.plan, page.values.as<u32>(), board);
}

function blankRims<T>(plan: Plan, rims: Span<T>, board: Board): void {
  // A byte for each side that a fan may head for, with the cells at which it comes in.
  const entries =
    Boards.side(board, LEFT) |
    (Boards.side(board, UP) << 8) |
    (Boards.side(board, RIGHT) << 16) |
    (Boards.side(board, DOWN) << 24);
  if (plan.fanCount == 4) {
    Values.blankRow<T>(rims, entries);
    Values.blankRow<T>(rims.from(SECTOR_SIDE), entries >> 8);
    Values.blankRow<T>(rims.from(2 * SECTOR_SIDE), entries >> 16);
    Values.blankRow<T>(rims.from(3 * SECTOR_SIDE), entries >> 24);
    return;
  }
  for (let fan = 0; fan < plan.fanCount; fan++)
    Values.blankRow<T>(rims.from(fan * SECTOR_SIDE), entries >> (plan.fans[fan].side << 2));
}

/** Lowers a page's rims to the values that its field has already, so that offers which change nothing end there. */
function recallRims(search: Search, page: Page): void {
  for (let side = 0; side < 4; side++) {
    const rim = page.rims.as<f64>().from(side * SECTOR_SIDE);
    const line = page.values.as<f64>().from(side < 2 ? 0 : (SECTOR_SIDE - 1) * (side == 2 ? 1 : search.rowGap));
    for (let i = 0; i < SECTOR_SIDE; i++) rim[i] = min(rim[i], line[i * (side & 1 ? 1 : search.rowGap)]);
  }
}

/** Forgets a page's values. Not for a field. */
export function blankPage(search: Search, page: Page): void {
  const board = search.terrain.boardAt(page.origin);
  page.filled = false;
  if (search.wide) blankRims<f64>(search.plan, page.rims.as<f64>(), board);
  else blankRims<u32>(search.plan, page.rims.as<u32>(), board);
}

/** Makes a page for the sector at `origin`, which has none. That may move the `Page` records. */
export function addPage<T>(search: Search, origin: Point, sector: i32): i32 {
  const plan = search.plan;
  const inField = isFloat<T>() && exists(search.field);
  const rimValues = plan.fanCount * SECTOR_SIDE;
  const bytes = (rimValues + (inField ? 0 : plan.planes * SECTOR_CELLS)) << alignof<T>();
  if (search.bytesLeft < bytes) addBlock(search);
  const index = search.pages.length;
  const page = search.pages.push();
  const rims = search.block.from(BLOCK_BYTES - search.bytesLeft).as<T>();
  search.bytesLeft -= bytes;
  page.values = inField ? search.field.from(search.clearance.indexOf(origin)).as<u8>() : rims.from(rimValues).as<u8>();
  page.filled = !search.wiped;
  page.upright = false;
  page.rims = rims.as<u8>();
  page.origin = origin;
  page.key = Infinity;
  page.sector = sector;
  search.table.entries[sector] = index + 1;
  blankRims<T>(plan, rims, search.clearance.sectors[sector].board);
  if (isFloat<T>() && search.resumed) recallRims(search, page);
  return index;
}

/** The page of the sector that holds `point`, made if there is none. */
export function openPage(search: Search, point: Point): i32 {
  const sector = search.clearance.sectorIndexOf(point);
  const place = search.table.entries[sector];
  if (place != 0) return place - 1;
  return search.wide
    ? addPage<f64>(search, Boards.origin(point), sector)
    : addPage<u32>(search, Boards.origin(point), sector);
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
