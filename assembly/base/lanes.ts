// SIMD helpers that several kernels share.
//
// The hottest loops, here and elsewhere, are written `do … while`. V8 moves a value that only a loop's body uses into
// that body unless the body is sure to run, and would then compute it again on every turn.
import { Span } from './memory';

/** 32-bit values in a vector. */
export const LANES: i32 = 4;

export class Lanes {
  /** Rounds up to whole vectors. */
  @inline
  static pad(count: i32): i32 {
    return (count + LANES - 1) & ~(LANES - 1);
  }

  @inline
  static lowest(lanes: v128): f32 {
    const half = f32x4.pmin(lanes, f32x4.shuffle(lanes, lanes, 2, 3, 0, 1));
    return f32x4.extract_lane(f32x4.pmin(half, f32x4.shuffle(half, half, 1, 0, 3, 2)), 0);
  }

  /** The lowest lane of each of four vectors. */
  @inline
  static lowestOfEach(a: v128, b: v128, c: v128, d: v128): v128 {
    const ab = f32x4.pmin(f32x4.shuffle(a, b, 0, 4, 1, 5), f32x4.shuffle(a, b, 2, 6, 3, 7));
    const cd = f32x4.pmin(f32x4.shuffle(c, d, 0, 4, 1, 5), f32x4.shuffle(c, d, 2, 6, 3, 7));
    return f32x4.pmin(f32x4.shuffle(ab, cd, 0, 1, 4, 5), f32x4.shuffle(ab, cd, 2, 3, 6, 7));
  }

  /** Sets `count` values, rounded up to whole vectors. */
  @inline
  static fill<T>(span: Span<T>, count: i32, value: v128): void {
    if (count <= 0) return;
    let i = 0;
    do {
      span.setVector(i, value);
      i += LANES;
    } while (i < count);
  }

  static fillInfinity(span: Span<f32>, count: i32): void {
    Lanes.fill<f32>(span, count, f32x4.splat(Infinity));
  }

  /** The least of the values from `from` up to `to`, both whole vectors. */
  static minimum(span: Span<f32>, from: i32, to: i32): f32 {
    let least = f32x4.splat(Infinity);
    for (let i = from; i < to; i += LANES) least = f32x4.pmin(least, span.vector(i));
    return Lanes.lowest(least);
  }
}
