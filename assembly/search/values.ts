// What the sector search counts in. It is written once, for two types of value:
//
//   u32   narrow: four to a vector, and equal ways tie exactly. A cost is rounded to whole units, and a search can count
//         to 2³¹ of them, which at full precision is 16,384 of the cheapest steps.
//   f64   wide: two to a vector, for what narrow values cannot hold, and for costs that the user reads.
//
// A plane is the 64 values of a sector, row by row. A wall holds a value so low that nothing improves on it, and every
// step from it weighs `unreached`, so sweeps need no other test for walls.
import { Span } from '../base/memory';
import { SECTOR_SIDE } from '../base/terms';
import { Board, FULL_BOARD } from '../map/sector';

/** Two of them still add up within 32 bits. */
export const NARROW_UNREACHED: u32 = 0x7fffffff;

/** By four bits of a board: a lane of ones for each. */
const QUARTET_MASKS = memory.data<i32>(
  [
    0, 0, 0, 0, -1, 0, 0, 0, 0, -1, 0, 0, -1, -1, 0, 0, 0, 0, -1, 0, -1, 0, -1, 0, 0, -1, -1, 0, -1, -1, -1, 0, 0, 0, 0,
    -1, -1, 0, 0, -1, 0, -1, 0, -1, -1, -1, 0, -1, 0, 0, -1, -1, -1, 0, -1, -1, 0, -1, -1, -1, -1, -1, -1, -1,
  ],
  16,
);
const U = NARROW_UNREACHED;
/** The same with `unreached` for the ones, and a wall for the zeros. */
const BLANK_QUARTETS = memory.data<u32>(
  [
    0,
    0,
    0,
    0,
    U,
    0,
    0,
    0,
    0,
    U,
    0,
    0,
    U,
    U,
    0,
    0,
    0,
    0,
    U,
    0,
    U,
    0,
    U,
    0,
    0,
    U,
    U,
    0,
    U,
    U,
    U,
    0,
    0,
    0,
    0,
    U,
    U,
    0,
    0,
    U,
    0,
    U,
    0,
    U,
    U,
    U,
    0,
    U,
    0,
    0,
    U,
    U,
    U,
    0,
    U,
    U,
    0,
    U,
    U,
    U,
    U,
    U,
    U,
    U,
  ],
  16,
);
const PAIR_MASKS = memory.data<i64>([0, 0, -1, 0, 0, -1, -1, -1], 16);
const BLANK_PAIRS = memory.data<f64>(
  [-Infinity, -Infinity, Infinity, -Infinity, -Infinity, Infinity, Infinity, Infinity],
  16,
);

export class Values {
  @inline
  static lanes<T>(): i32 {
    return isFloat<T>() ? 2 : 4;
  }

  /** The value of what is unreached, and the weight of an illegal step. */
  @inline
  static never<T>(): T {
    return isFloat<T>() ? <T>Infinity : <T>NARROW_UNREACHED;
  }

  @inline
  static unreached<T>(): v128 {
    return v128.splat<T>(Values.never<T>());
  }

  @inline
  static wall<T>(): T {
    return isFloat<T>() ? <T>-Infinity : <T>0;
  }

  @inline
  static add<T>(a: v128, b: v128): v128 {
    return isFloat<T>() ? f64x2.add(a, b) : i32x4.add(a, b);
  }

  /** A wide step from a wall comes to NaN, which loses only as the second argument. */
  @inline
  static lower<T>(old: v128, offer: v128): v128 {
    return isFloat<T>() ? f64x2.pmin(old, offer) : i32x4.min_u(old, offer);
  }

  /** A lane of ones for each of the lowest bits. */
  @inline
  static mask<T>(bits: i32): v128 {
    return isFloat<T>() ? v128.load((bits << 4) & 0x30, PAIR_MASKS) : v128.load((bits << 4) & 0xf0, QUARTET_MASKS);
  }

  /** `unreached` for each of the lowest bits that is set, and a wall for the others. */
  @inline
  static blank<T>(bits: i32): v128 {
    return isFloat<T>() ? v128.load((bits << 4) & 0x30, BLANK_PAIRS) : v128.load((bits << 4) & 0xf0, BLANK_QUARTETS);
  }

  /** Writes a row of `blank` values. */
  @inline
  static blankRow<T>(out: Span<T>, bits: i32): void {
    const lanes = Values.lanes<T>();
    out.setVector(0, Values.blank<T>(bits));
    out.setVector(lanes, Values.blank<T>(bits >> lanes));
    if (!isFloat<T>()) return;
    out.setVector(4, Values.blank<T>(bits >> 4));
    out.setVector(6, Values.blank<T>(bits >> 6));
  }

  /** `b` moved up a lane, with the last lane of `a` coming in. */
  @inline
  static lagged<T>(a: v128, b: v128): v128 {
    return isFloat<T>() ? i64x2.shuffle(a, b, 1, 2) : i32x4.shuffle(a, b, 3, 4, 5, 6);
  }

  /** `a` moved down a lane, with the first lane of `b` coming in. */
  @inline
  static advanced<T>(a: v128, b: v128): v128 {
    return isFloat<T>() ? i64x2.shuffle(a, b, 1, 2) : i32x4.shuffle(a, b, 1, 2, 3, 4);
  }

  /** A vector of values that lie `gap` apart. */
  @inline
  static gather<T>(span: Span<T>, gap: i32): v128 {
    if (gap == 1) return span.vector(0);
    if (isFloat<T>()) return f64x2(<f64>span[0], <f64>span[gap]);
    return i32x4(<i32>span[0], <i32>span[gap], <i32>span[2 * gap], <i32>span[3 * gap]);
  }

  @inline
  static scatter<T>(span: Span<T>, gap: i32, lanes: v128): void {
    if (gap == 1) {
      span.setVector(0, lanes);
      return;
    }
    span[0] = v128.extract_lane<T>(lanes, 0);
    span[gap] = v128.extract_lane<T>(lanes, 1);
    if (isFloat<T>()) return;
    span.as<u32>()[2 * gap] = i32x4.extract_lane(lanes, 2);
    span.as<u32>()[3 * gap] = i32x4.extract_lane(lanes, 3);
  }

  /** Four wide values as 32-bit floats. */
  @inline
  static floats(first: v128, second: v128): v128 {
    return i64x2.shuffle(f32x4.demote_f64x2_zero(first), f32x4.demote_f64x2_zero(second), 0, 2);
  }

  /** Writes one row of `pick`. */
  @inline
  static pickRow<T>(out: Span<T>, source: Span<T>, bits: i32, otherwise: v128): void {
    const lanes = Values.lanes<T>();
    out.setVector(0, v128.bitselect(source.vector(0), otherwise, Values.mask<T>(bits)));
    out.setVector(lanes, v128.bitselect(source.vector(lanes), otherwise, Values.mask<T>(bits >> lanes)));
    if (!isFloat<T>()) return;
    out.setVector(4, v128.bitselect(source.vector(4), otherwise, Values.mask<T>(bits >> 4)));
    out.setVector(6, v128.bitselect(source.vector(6), otherwise, Values.mask<T>(bits >> 6)));
  }
}

/** Copies the values of `board` from a plane whose rows lie `gap` apart, and sets the others. */
export function pick<T>(out: Span<T>, source: Span<T>, gap: i32, board: Board, other: T): void {
  const otherwise = v128.splat<T>(other);
  let row = 0;
  do {
    Values.pickRow<T>(out.from(row * SECTOR_SIDE), source.from(row * gap), <i32>board, otherwise);
    board >>= SECTOR_SIDE;
  } while (++row < SECTOR_SIDE);
}

/** Fills some rows with one value on `board`, and another off it. A full board needs an even number of rows. */
export function paint<T>(out: Span<T>, rows: i32, board: Board, value: T, other: T): void {
  const otherwise = v128.splat<T>(other);
  const lanes = Values.lanes<T>();
  const difference = v128.xor(v128.splat<T>(value), otherwise);
  let cell = 0;
  if (board == FULL_BOARD) {
    const all = v128.splat<T>(value);
    do {
      const four = out.from(cell);
      four.setVector(0, all);
      four.setVector(lanes, all);
      four.setVector(2 * lanes, all);
      four.setVector(3 * lanes, all);
      cell += 4 * lanes;
    } while (cell < rows * SECTOR_SIDE);
    return;
  }
  do {
    const row = out.from(cell);
    const bits = <i32>board;
    row.setVector(0, v128.xor(otherwise, v128.and(difference, Values.mask<T>(bits))));
    row.setVector(lanes, v128.xor(otherwise, v128.and(difference, Values.mask<T>(bits >> lanes))));
    if (isFloat<T>()) {
      row.setVector(4, v128.xor(otherwise, v128.and(difference, Values.mask<T>(bits >> 4))));
      row.setVector(6, v128.xor(otherwise, v128.and(difference, Values.mask<T>(bits >> 6))));
    }
    board >>= SECTOR_SIDE;
    cell += SECTOR_SIDE;
  } while (cell < rows * SECTOR_SIDE);
}

/** Copies a plane to a place whose rows lie `gap` apart. */
export function copyPlane<T>(out: Span<T>, gap: i32, source: Span<T>): void {
  let row = 0;
  do {
    const to = out.from(row * gap);
    const from = source.from(row * SECTOR_SIDE);
    to.setVector(0, from.vector(0));
    to.setVector(4, from.vector(4));
    if (isFloat<T>()) {
      to.setVector(2, from.vector(2));
      to.setVector(6, from.vector(6));
    }
  } while (++row < SECTOR_SIDE);
}
