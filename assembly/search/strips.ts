// The passes that carry most of the work, with straight steps only. Each takes a plane a strip at a time: eight vectors,
// one for each row, which are transposed, swept both ways and compared without leaving the registers.
//
// A rim is a row of values that neighbours have offered. A pass takes it in, and leaves the settled row in its place.
// `forth` has the weights of the steps down the rows, and `back` of those up. `rims` is the rim at the first row, and
// that at the last lies two rims on.
import { Span } from '../base/memory';
import { SECTOR_SIDE } from '../base/terms';
import { Board, SECTOR_CELLS } from '../map/sector';
import { Values } from './values';

const ROW: i32 = SECTOR_SIDE;
const LAST_RIM: i32 = 2 * SECTOR_SIDE;
/** From the plane of one heading to that of the opposite. */
export const OPPOSITE: i32 = 2 * SECTOR_CELLS;

class Strips {
  /**
   * A strip of the transpose comes from two blocks of four vectors, at columns 0 and 4. This reads one of those vectors
   * or, with turns, the lesser of two planes there.
   */
  @inline
  static read<T>(rows: Span<T>, column: i32, vector: i32, turning: bool): v128 {
    const at = column + (isFloat<T>() ? (vector & 1) * ROW + (vector & 2) : vector * ROW);
    return turning ? Values.lower<T>(rows.vector(at), rows.vector(OPPOSITE + at)) : rows.vector(at);
  }

  @inline
  static zip<T>(a: v128, b: v128, high: i32): v128 {
    if (isFloat<T>()) return high ? i64x2.shuffle(a, b, 1, 3) : i64x2.shuffle(a, b, 0, 2);
    return high ? i32x4.shuffle(a, b, 2, 6, 3, 7) : i32x4.shuffle(a, b, 0, 4, 1, 5);
  }

  /** One of the four rows that a block turns into. */
  @inline
  static turned<T>(a: v128, b: v128, c: v128, d: v128, row: i32): v128 {
    if (isFloat<T>()) return row & 2 ? Strips.zip<T>(c, d, row & 1) : Strips.zip<T>(a, b, row & 1);
    return Strips.zip<T>(Strips.zip<T>(a, c, row & 2), Strips.zip<T>(b, d, row & 2), row & 1);
  }

  /** Writes four rows of a strip of the transpose, from row `first` on, with `extra` added if it is `turning`. */
  @inline
  static transposeBlock<T>(strip: Span<T>, rows: Span<T>, first: i32, turning: bool, extra: v128): void {
    let a = Strips.read<T>(rows, first, 0, turning);
    let b = Strips.read<T>(rows, first, 1, turning);
    let c = Strips.read<T>(rows, first, 2, turning);
    let d = Strips.read<T>(rows, first, 3, turning);
    if (turning) {
      a = Values.add<T>(a, extra);
      b = Values.add<T>(b, extra);
      c = Values.add<T>(c, extra);
      d = Values.add<T>(d, extra);
    }
    strip.setVector(first * ROW, Strips.turned<T>(a, b, c, d, 0));
    strip.setVector((first + 1) * ROW, Strips.turned<T>(a, b, c, d, 1));
    strip.setVector((first + 2) * ROW, Strips.turned<T>(a, b, c, d, 2));
    strip.setVector((first + 3) * ROW, Strips.turned<T>(a, b, c, d, 3));
  }

  /** A row's vector, lowered by the step from row `from`, whose vector is `carried`. */
  @inline
  static step<T>(own: v128, carried: v128, weights: Span<T>, from: i32): v128 {
    return Values.lower<T>(own, Values.add<T>(carried, weights.vector(from * ROW)));
  }

  /** Values only fall, so the sum of two rows' bits changes if either does. It cannot wrap round to what it was. */
  @inline
  static differs(sum: v128, a: v128, b: v128): v128 {
    return v128.xor(sum, i64x2.add(a, b));
  }

  /** Sweeps a strip down and up, and stores it. Returns bits that are 0 unless it was improved. */
  @inline
  static sweep<T>(
    strip: Span<T>,
    forth: Span<T>,
    back: Span<T>,
    rims: Span<T>,
    r0: v128,
    r1: v128,
    r2: v128,
    r3: v128,
    r4: v128,
    r5: v128,
    r6: v128,
    r7: v128,
  ): v128 {
    const sum0 = i64x2.add(r0, r1);
    const sum2 = i64x2.add(r2, r3);
    const sum4 = i64x2.add(r4, r5);
    const sum6 = i64x2.add(r6, r7);
    r0 = Values.lower<T>(r0, rims.vector(0));
    r1 = Strips.step<T>(r1, r0, forth, 0);
    r2 = Strips.step<T>(r2, r1, forth, 1);
    r3 = Strips.step<T>(r3, r2, forth, 2);
    r4 = Strips.step<T>(r4, r3, forth, 3);
    r5 = Strips.step<T>(r5, r4, forth, 4);
    r6 = Strips.step<T>(r6, r5, forth, 5);
    r7 = Strips.step<T>(Values.lower<T>(r7, rims.vector(LAST_RIM)), r6, forth, 6);
    rims.setVector(LAST_RIM, r7);
    strip.setVector(7 * ROW, r7);
    r6 = Strips.step<T>(r6, r7, back, 7);
    strip.setVector(6 * ROW, r6);
    r5 = Strips.step<T>(r5, r6, back, 6);
    strip.setVector(5 * ROW, r5);
    r4 = Strips.step<T>(r4, r5, back, 5);
    strip.setVector(4 * ROW, r4);
    r3 = Strips.step<T>(r3, r4, back, 4);
    strip.setVector(3 * ROW, r3);
    r2 = Strips.step<T>(r2, r3, back, 3);
    strip.setVector(2 * ROW, r2);
    r1 = Strips.step<T>(r1, r2, back, 2);
    strip.setVector(ROW, r1);
    r0 = Strips.step<T>(r0, r1, back, 1);
    strip.setVector(0, r0);
    rims.setVector(0, r0);
    const upper = v128.or(Strips.differs(sum0, r0, r1), Strips.differs(sum2, r2, r3));
    return v128.or(upper, v128.or(Strips.differs(sum4, r4, r5), Strips.differs(sum6, r6, r7)));
  }

  /** A row's vector, or that of a turn into it. */
  @inline
  static entered<T>(strip: Span<T>, turned: Span<T>, row: i32): v128 {
    return Values.lower<T>(strip.vector(row * ROW), turned.vector(row * ROW));
  }

  /** Sweeps a strip one way, from row `first`, with the turns into it. Returns bits that are 0 unless a step improved it. */
  @inline
  static sweepTurned<T>(strip: Span<T>, turned: Span<T>, weights: Span<T>, rim: Span<T>, first: i32, way: i32): v128 {
    const e0 = Strips.entered<T>(strip, turned, first);
    const e1 = Strips.entered<T>(strip, turned, first + way);
    const r0 = Values.lower<T>(e0, rim.vector(0));
    const r1 = Strips.step<T>(e1, r0, weights, first);
    rim.setVector(0, r0);
    let changes = Strips.keepPair<T>(strip, first, way, e0, e1, r0, r1);
    const e2 = Strips.entered<T>(strip, turned, first + 2 * way);
    const e3 = Strips.entered<T>(strip, turned, first + 3 * way);
    const r2 = Strips.step<T>(e2, r1, weights, first + way);
    const r3 = Strips.step<T>(e3, r2, weights, first + 2 * way);
    changes = v128.or(changes, Strips.keepPair<T>(strip, first + 2 * way, way, e2, e3, r2, r3));
    const e4 = Strips.entered<T>(strip, turned, first + 4 * way);
    const e5 = Strips.entered<T>(strip, turned, first + 5 * way);
    const r4 = Strips.step<T>(e4, r3, weights, first + 3 * way);
    const r5 = Strips.step<T>(e5, r4, weights, first + 4 * way);
    changes = v128.or(changes, Strips.keepPair<T>(strip, first + 4 * way, way, e4, e5, r4, r5));
    const e6 = Strips.entered<T>(strip, turned, first + 6 * way);
    const e7 = Strips.entered<T>(strip, turned, first + 7 * way);
    const r6 = Strips.step<T>(e6, r5, weights, first + 5 * way);
    const r7 = Strips.step<T>(e7, r6, weights, first + 6 * way);
    return v128.or(changes, Strips.keepPair<T>(strip, first + 6 * way, way, e6, e7, r6, r7));
  }

  /** Stores two rows, and returns the bits in which they differ from what they were. */
  @inline
  static keepPair<T>(strip: Span<T>, row: i32, way: i32, was: v128, wasNext: v128, own: v128, next: v128): v128 {
    strip.setVector(row * ROW, own);
    strip.setVector((row + way) * ROW, next);
    return Strips.differs(i64x2.add(was, wasNext), own, next);
  }
}

export function transpose<T>(to: Span<T>, from: Span<T>): void {
  let lane = 0;
  do {
    Strips.transposeBlock<T>(to.from(lane), from.from(lane * ROW), 0, false, i32x4.splat(0));
    Strips.transposeBlock<T>(to.from(lane), from.from(lane * ROW), 4, false, i32x4.splat(0));
    lane += Values.lanes<T>();
  } while (lane < SECTOR_SIDE);
}

/** The first pass over a sector that has no values but those of its rims. `board` lies as `to` does. */
export function sweepBlank<T>(to: Span<T>, board: Board, forth: Span<T>, back: Span<T>, rims: Span<T>): void {
  let lane = 0;
  do {
    const upper = <i32>(board >> lane);
    const lower = <i32>(board >> (32 + lane));
    Strips.sweep<T>(
      to.from(lane),
      forth.from(lane),
      back.from(lane),
      rims.from(lane),
      Values.blank<T>(upper),
      Values.blank<T>(upper >> 8),
      Values.blank<T>(upper >> 16),
      Values.blank<T>(upper >> 24),
      Values.blank<T>(lower),
      Values.blank<T>(lower >> 8),
      Values.blank<T>(lower >> 16),
      Values.blank<T>(lower >> 24),
    );
    lane += Values.lanes<T>();
  } while (lane < SECTOR_SIDE);
}

/** Makes `to` the transpose of `from`, and sweeps it down and up. Returns whether the sweeps or the rims improved it. */
export function sweepAcross<T>(to: Span<T>, from: Span<T>, forth: Span<T>, back: Span<T>, rims: Span<T>): bool {
  let changes = i32x4.splat(0);
  let lane = 0;
  do {
    const rows = from.from(lane * ROW);
    const a = Strips.read<T>(rows, 0, 0, false);
    const b = Strips.read<T>(rows, 0, 1, false);
    const c = Strips.read<T>(rows, 0, 2, false);
    const d = Strips.read<T>(rows, 0, 3, false);
    const e = Strips.read<T>(rows, 4, 0, false);
    const f = Strips.read<T>(rows, 4, 1, false);
    const g = Strips.read<T>(rows, 4, 2, false);
    const h = Strips.read<T>(rows, 4, 3, false);
    const changed = Strips.sweep<T>(
      to.from(lane),
      forth.from(lane),
      back.from(lane),
      rims.from(lane),
      Strips.turned<T>(a, b, c, d, 0),
      Strips.turned<T>(a, b, c, d, 1),
      Strips.turned<T>(a, b, c, d, 2),
      Strips.turned<T>(a, b, c, d, 3),
      Strips.turned<T>(e, f, g, h, 0),
      Strips.turned<T>(e, f, g, h, 1),
      Strips.turned<T>(e, f, g, h, 2),
      Strips.turned<T>(e, f, g, h, 3),
    );
    changes = v128.or(changes, changed);
    lane += Values.lanes<T>();
  } while (lane < SECTOR_SIDE);
  return v128.any_true(changes);
}

/**
 * For four headings: turns from the two planes of `from` into the two of `to`, which lie the other way, and sweeps the
 * first of those down and the second up. Returns whether a step improved any value. If only turns did, turning again
 * could give nothing but an about-turn on the spot, which no cheapest path makes once it is under way.
 */
export function turnAndSweep<T>(
  to: Span<T>,
  from: Span<T>,
  forth: Span<T>,
  back: Span<T>,
  rims: Span<T>,
  turned: Span<T>,
  notch: T,
): bool {
  const turn = v128.splat<T>(notch);
  let changes = i32x4.splat(0);
  let lane = 0;
  do {
    Strips.transposeBlock<T>(turned, from.from(lane * ROW), 0, true, turn);
    Strips.transposeBlock<T>(turned, from.from(lane * ROW), 4, true, turn);
    const down = Strips.sweepTurned<T>(to.from(lane), turned, forth.from(lane), rims.from(lane), 0, 1);
    const up = Strips.sweepTurned<T>(
      to.from(OPPOSITE + lane),
      turned,
      back.from(lane),
      rims.from(LAST_RIM + lane),
      7,
      -1,
    );
    changes = v128.or(changes, v128.or(down, up));
    lane += Values.lanes<T>();
  } while (lane < SECTOR_SIDE);
  return v128.any_true(changes);
}
