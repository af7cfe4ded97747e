import { Compass, Direction, DOWN, Point, Points, RIGHT } from '../base/geometry';
import { Span } from '../base/memory';
import { SECTOR_SIDE } from '../base/terms';

export const SECTOR_CELLS: i32 = SECTOR_SIDE * SECTOR_SIDE;

/** One bit for each cell of a sector: bit `8 * row + column`. */
export type Board = u64;
export const FULL_BOARD: Board = u64.MAX_VALUE;
export const FIRST_COLUMN: Board = 0x0101010101010101;
export const LAST_COLUMN: Board = FIRST_COLUMN << 7;
export const RIM: Board = 0xff818181818181ff;

/** 8×8 positions. Those that overhang the map are blocked. */
@unmanaged
export class Sector {
  /** The open positions. */
  board: Board;
  /** The range of costs among the open positions; Infinity and 0 when there are none. */
  cheapest: f32;
  dearest: f32;
  /** Whether a step into it or out of it may meet a one-way position or an edge. */
  ruled: bool;
  /** Whether a link leaves from it or lands in it. */
  linked: bool;
  /** How many open positions cost less than `dearest`. */
  cheaperCount: u8;
  /** The last jump point found in it, counted from 1. */
  lastJumpPoint: i32;

  /** One cost throughout, and every step can be taken back: the board says all there is to know. */
  @inline
  get plain(): bool {
    return this.cheapest == this.dearest && !this.ruled;
  }
}

export class Boards {
  /** The top left cell of the sector that holds `point`. */
  @inline
  static origin(point: Point): Point {
    return point & ~0x70007;
  }

  @inline
  static bitOf(point: Point): i32 {
    return (point & 7) | ((point >> 13) & 56);
  }

  @inline
  static only(point: Point): Board {
    return (<Board>1) << Boards.bitOf(point);
  }

  @inline
  static pointOf(origin: Point, bit: i32): Point {
    return origin + Points.at(bit & 7, bit >> 3);
  }

  /** How many steps in one direction stay within the sector of `point`. */
  @inline
  static stepsWithin(point: Point, direction: Direction): i32 {
    const dx = Compass.dx(direction);
    const dy = Compass.dy(direction);
    const last = SECTOR_SIDE - 1;
    const across = dx == 0 ? last : (dx > 0 ? ~Points.x(point) : Points.x(point)) & last;
    return min(across, dy == 0 ? last : (dy > 0 ? ~Points.y(point) : Points.y(point)) & last);
  }

  /** The cells that share an edge with one of `board`. */
  @inline
  static neighbours(board: Board): Board {
    return ((board << 1) & ~FIRST_COLUMN) | ((board >> 1) & ~LAST_COLUMN) | (board << 8) | (board >> 8);
  }

  /** The top bits of the 8×8 bytes from `bytes` on, `stride` to a row, once each is shifted left by `shift`. */
  static gather(bytes: Span<u8>, stride: i32, shift: i32): Board {
    let board: Board = 0;
    for (let row = 0; row < SECTOR_SIDE; row += 2) {
      const pair = i64x2(bytes.from(row * stride).as<i64>()[0], bytes.from((row + 1) * stride).as<i64>()[0]);
      board |= (<Board>i8x16.bitmask(i16x8.shl(pair, shift))) << (row << 3);
    }
    return board;
  }

  /** The cells along one side of a board, as eight bits. */
  @inline
  static side(board: Board, side: Direction): i32 {
    if (side & 2) return <i32>(side == DOWN ? board >> 56 : board) & 0xff;
    return <i32>((((side == RIGHT ? board >> 7 : board) & FIRST_COLUMN) * 0x0102040810204080) >> 56);
  }

  /** How many squares of 2×2 cells hold three cells of the board, less those that hold one. A hole in the board adds four. */
  static corners(board: Board): i32 {
    const rows = board ^ (board >> 8);
    const odd = (rows ^ (rows >> 1)) & 0x007f7f7f7f7f7f7f;
    const pairs = board & (board >> 8);
    return 2 * <i32>popcnt(odd & (pairs | (pairs >> 1))) - <i32>popcnt(odd);
  }

  /** The eight rows laid over each other. */
  @inline
  static occupiedColumns(board: Board): i32 {
    board |= board >> 32;
    board |= board >> 16;
    return <i32>(board | (board >> 8)) & 0xff;
  }

  /** The top left corner of the box around a board that is not empty. */
  static firstCorner(origin: Point, board: Board): Point {
    return origin + Points.at(ctz(Boards.occupiedColumns(board)), <i32>ctz(board) >> 3);
  }

  /** Its bottom right corner. */
  static lastCorner(origin: Point, board: Board): Point {
    return origin + Points.at(31 - clz(Boards.occupiedColumns(board)), (63 - <i32>clz(board)) >> 3);
  }

  /** Mirrors in the main diagonal, by swapping blocks of one, two and four bits. */
  static transpose(board: Board): Board {
    let swap = (board ^ (board >> 7)) & 0x00aa00aa00aa00aa;
    board ^= swap ^ (swap << 7);
    swap = (board ^ (board >> 14)) & 0x0000cccc0000cccc;
    board ^= swap ^ (swap << 14);
    swap = (board ^ (board >> 28)) & 0x00000000f0f0f0f0;
    return board ^ swap ^ (swap << 28);
  }
}
