// Keeps the bit lines in step with the planes. lines.ts says what makes a position plain.
import { Compass, Direction, DOWN_LEFT, DOWN_RIGHT, Point, Points, RIGHT } from '../base/geometry';
import { LANES } from '../base/lanes';
import { exists, Span } from '../base/memory';
import { SECTOR_SIDE } from '../base/terms';
import { Clearance } from './clearance';
import { Lines } from './lines';
import { Board, Boards, FIRST_COLUMN } from './sector';

/** The positions of a sector at which, or next to which, `plane` is not 0. `first` is the sector's index in it. */
function nearRules(plane: Span<u8>, first: i32, stride: i32): Board {
  let near: Board = 0;
  for (let row = 0; row < SECTOR_SIDE; row++) {
    const here = plane.from(first + row * stride - 1);
    const any = v128.or(v128.or(here.vector(-stride), here.vector(0)), here.vector(stride));
    const set = ~i8x16.bitmask(i8x16.eq(any, i8x16.splat(0)));
    near |= (<Board>((set | (set >> 1) | (set >> 2)) & 0xff)) << (row << 3);
  }
  return near;
}

class Rows {
  @inline
  static cheapestOfThree(costs: Span<f32>, index: i32): v128 {
    return f32x4.pmin(f32x4.pmin(costs.vector(index - 1), costs.vector(index)), costs.vector(index + 1));
  }
}

/** The positions of a sector that have a cheaper neighbour. */
function besideCheaper(clearance: Clearance, first: i32): Board {
  const costs = clearance.costs;
  const stride = clearance.stride;
  let dearer: Board = 0;
  for (let x = 0; x < SECTOR_SIDE; x += LANES) {
    let above = Rows.cheapestOfThree(costs, first + x - stride);
    let level = Rows.cheapestOfThree(costs, first + x);
    for (let row = 0, index = first + x; row < SECTOR_SIDE; row++, index += stride) {
      const below = Rows.cheapestOfThree(costs, index + stride);
      const least = f32x4.pmin(f32x4.pmin(above, level), below);
      dearer |= (<Board>i32x4.bitmask(f32x4.lt(least, costs.vector(index)))) << ((row << 3) + x);
      above = level;
      level = below;
    }
  }
  return dearer;
}

function updateSector(clearance: Clearance, origin: Point): void {
  const sector = clearance.sectorOf(origin);
  const first = clearance.indexOf(origin);
  let ruled: Board = 0;
  if (exists(clearance.barred)) ruled |= nearRules(clearance.barred, first, clearance.stride);
  if (exists(clearance.fences)) ruled |= nearRules(clearance.fences, first, clearance.stride);
  if (sector.ruled != (ruled != 0)) clearance.summaryStale = true;
  sector.ruled = ruled != 0;
  let plain = sector.board & ~ruled;
  if (plain != 0 && clearance.costMask != 0) plain &= ~besideCheaper(clearance, first);
  clearance.lines.setBoard(origin, plain);
}

/** The plain positions among 8×8, of which the first has `bit` in the plane of rows. */
function plainFrom(lines: Lines, bit: i32): Board {
  const perRow = lines.axes[RIGHT].perY;
  let board: Board = 0;
  for (let row = 0; row < SECTOR_SIDE; row++) board |= (lines.read(bit + row * perRow) & 0xff) << (row << 3);
  return board;
}

/** Rotates each of some whole `rows` of a board by `cells` toward its first column. */
function rotateRows(board: Board, rows: Board, cells: i32): Board {
  const staying = FIRST_COLUMN * (0xff >> cells);
  const rotated = ((board >> cells) & staying) | ((board << (SECTOR_SIDE - cells)) & ~staying);
  return (rotated & rows) | (board & ~rows);
}

/**
 * Recomputes the downward diagonal steps into the `plain` positions of a sector. With each row shifted against the last, the
 * 15 diagonals are columns. Each has one byte in its plane, which it shares with the sector beside.
 */
function updateDiagonals(clearance: Clearance, origin: Point, plain: Board, direction: Direction): void {
  const lines = clearance.lines;
  const rows = lines.axes[RIGHT];
  const exits = clearance.exits.from(clearance.indexOf(origin) - clearance.offsets[direction]);
  const before = plainFrom(lines, rows.bitOf(origin) - Compass.dx(direction) - rows.perY);
  const legal = plain & before & Boards.gather(exits, clearance.stride, 7 - direction);
  const rightward = direction == DOWN_RIGHT;
  // Each row is rotated, so that a column holds two diagonals: one above a certain row, and one from there down.
  let skewed = rotateRows(legal, 0xff00ff00ff00ff00, rightward ? 1 : 7);
  skewed = rotateRows(skewed, 0xffff0000ffff0000, rightward ? 2 : 6);
  skewed = rotateRows(skewed, 0xffffffff00000000, 4);
  let columns = Boards.transpose(skewed);
  const axis = lines.axes[direction];
  const gap = axis.perX >> 3;
  // From the column that is one whole diagonal, across the sector. Each next one has one more row of the other.
  const step = rightward ? gap : -gap;
  if (!rightward) columns = bswap(columns);
  let line = lines.bytes.from((axis.bitOf(origin) >> 3) + (rightward ? 0 : (SECTOR_SIDE - 1) * gap));
  line[0] = <u8>columns;
  for (let upper = 0x7f; upper != 0; upper >>= 1) {
    columns >>= SECTOR_SIDE;
    line = line.from(step);
    const wrapped = line.from(-SECTOR_SIDE * step);
    line[0] = <u8>((<i32>line[0] & ~upper) | (<i32>columns & upper));
    wrapped[0] = <u8>((<i32>wrapped[0] & upper) | (<i32>columns & ~upper));
  }
}

/** Recomputes the lines, and which sectors are ruled, after the planes have changed inside a box of positions. */
export function updatePlain(clearance: Clearance, first: Point, last: Point): void {
  for (let y = Points.y(Boards.origin(first)); y <= Points.y(last); y += SECTOR_SIDE) {
    for (let x = Points.x(Boards.origin(first)); x <= Points.x(last); x += SECTOR_SIDE) {
      updateSector(clearance, Points.at(x, y));
    }
  }
  if (!clearance.diagonals) return;
  const right = min(Points.x(last) + 1, clearance.width - 1);
  const bottom = min(Points.y(last) + 1, clearance.height - 1);
  for (let y = Points.y(Boards.origin(first)); y <= bottom; y += SECTOR_SIDE) {
    for (let x = max(Points.x(first) - 1, 0) & -SECTOR_SIDE; x <= right; x += SECTOR_SIDE) {
      const plain = plainFrom(clearance.lines, clearance.lines.axes[RIGHT].bitOf(Points.at(x, y)));
      updateDiagonals(clearance, Points.at(x, y), plain, DOWN_RIGHT);
      updateDiagonals(clearance, Points.at(x, y), plain, DOWN_LEFT);
    }
  }
}
