// The boards once more, laid out so that any straight line of cells is a run of bits: one load tests 56 cells.
// There is a plane for each axis. In the row and column planes a bit says that the position is plain: it is open, no
// neighbour is cheaper, and no one-way rule or edge bears on a step into it. So a line of plain positions has one cost,
// whatever lies elsewhere on the map. In the two diagonal planes, kept for 8 moves only, a bit says that the downward
// step into the position is legal and joins two plain ones.
import { Compass, Direction, DOWN, DOWN_LEFT, DOWN_RIGHT, Point, Points, RIGHT } from '../base/geometry';
import { free, Records, Span } from '../base/memory';
import { SECTOR_SIDE } from '../base/terms';
import { Board, Boards } from './sector';

/** Cells that one unaligned 64-bit load is sure to cover. */
export const SCAN_WIDTH: i32 = 56;
/** Clear bits around each plane, so that a scan may start or end beyond the map. */
const GUARD_BITS: i32 = 128;

/** Where a plane keeps (x, y): bit `base + x * perX + y * perY`. A step along the axis adds 1 or takes 1. */
@unmanaged
export class Axis {
  base: i32;
  perX: i32;
  perY: i32;
  /** Whether a step in this direction goes to the next higher bit. */
  ascending: i32;

  @inline
  bitOf(point: Point): i32 {
    return this.base + Points.x(point) * this.perX + Points.y(point) * this.perY;
  }
}

@unmanaged
export class Lines {
  bytes: Span<u8>;
  byteCount: i32;
  /** By direction; opposite directions share a plane. */
  axes: Records<Axis>;

  /** At least `SCAN_WIDTH` bits, with `bit` the lowest. */
  @inline
  read(bit: i32): u64 {
    return this.bytes.from(bit >> 3).as<u64>()[0] >> (bit & 7);
  }

  /** Whether `steps` steps from `from` are all legal, and onto plain positions. The line must lie on the map. */
  @inline
  isClear(from: Point, direction: Direction, steps: i32): bool {
    const axis = this.axes[direction];
    let bit = axis.bitOf(from) + select(1, (direction & 1) - steps, axis.ascending);
    while (steps > SCAN_WIDTH && ~this.read(bit) << (64 - SCAN_WIDTH) == 0) {
      bit += SCAN_WIDTH;
      steps -= SCAN_WIDTH;
    }
    return <i32>ctz(~this.read(bit)) >= steps;
  }

  @inline
  isPlain(point: Point): bool {
    return (this.read(this.axes[RIGHT].bitOf(point)) & 1) != 0;
  }

  /** Copies the plain positions of the sector at `origin` into the row and column planes. */
  setBoard(origin: Point, board: Board): void {
    const rows = this.axes[RIGHT];
    const columns = this.axes[DOWN];
    const transposed = Boards.transpose(board);
    scatter(this.bytes.from(rows.bitOf(origin) >> 3), rows.perY >> 3, board);
    scatter(this.bytes.from(columns.bitOf(origin) >> 3), columns.perX >> 3, transposed);
  }
}

/** Stores the eight bytes of `board`, `gap` apart. */
function scatter(bytes: Span<u8>, gap: i32, board: Board): void {
  const second = bytes.from(4 * gap);
  bytes[0] = <u8>board;
  bytes[gap] = <u8>(board >> 8);
  bytes[2 * gap] = <u8>(board >> 16);
  bytes[3 * gap] = <u8>(board >> 24);
  second[0] = <u8>(board >> 32);
  second[gap] = <u8>(board >> 40);
  second[2 * gap] = <u8>(board >> 48);
  second[3 * gap] = <u8>(board >> 56);
}

function placeAxis(lines: Lines, direction: Direction, base: i32, perX: i32, perY: i32): void {
  for (let way = direction; way < 8; way += 4) {
    const axis = lines.axes[way];
    axis.base = base;
    axis.perX = perX;
    axis.perY = perY;
    axis.ascending = i32(Compass.dx(way) * perX + Compass.dy(way) * perY > 0);
  }
}

/** Sizes the planes for a map of whole sectors. The bits are left uninitialised. */
export function layOutLines(lines: Lines, width: i32, height: i32, diagonals: bool): void {
  lines.axes = Records.zeroed<Axis>(8);
  // A sector's worth of blocked lines lies on each side of the rows and of the columns, and a blocked byte after each.
  const rowBits = width + 8;
  const columnBits = height + 8;
  let next = GUARD_BITS;
  placeAxis(lines, RIGHT, next + SECTOR_SIDE * rowBits, 1, rowBits);
  next += rowBits * (height + 2 * SECTOR_SIDE) + GUARD_BITS;
  placeAxis(lines, DOWN, next + SECTOR_SIDE * columnBits, columnBits, 1);
  next += columnBits * (width + 2 * SECTOR_SIDE) + GUARD_BITS;
  if (diagonals) {
    // Each row is shifted against the last, and the result is stored by columns.
    placeAxis(lines, DOWN_RIGHT, next + height * height, height, 1 - height);
    next += (width + height + 1) * height + GUARD_BITS;
    placeAxis(lines, DOWN_LEFT, next, height, 1 + height);
    next += (width + height + 1) * height + GUARD_BITS;
  }
  lines.byteCount = next >> 3;
  lines.bytes = Span.allocate<u8>(lines.byteCount);
}

export function destroyLines(lines: Lines): void {
  free(lines.bytes);
  free(lines.axes);
  free(lines);
}
