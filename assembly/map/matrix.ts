// A query's `extraCost`, when it is a typed array with a cost for each cell. The array stays with js/, and a terrain asks
// for the part that bears on a sector when it first looks there.
import { Point } from '../base/geometry';
import { Span } from '../base/memory';

/** Has js/ write a `Surcharge` for each cell with an extra cost under the footprints of one sector. Returns how many. */
export declare function listSurcharges(origin: Point, out: Span<u8>): i32;

/**
 * A quick check of `count` bytes, a multiple of 16, that hold numbers of `size` bytes each: whether all are from 0 to `most`.
 * Such floats have the order of their bits. So a number is out of range if its top bit is set, or becomes set by adding the
 * room that lies above `most`. That refuses -0 too.
 */
export function areInRange(bytes: Span<u8>, count: i32, size: i32, floats: bool, most: f64): bool {
  const top = (<u64>1) << (8 * size - 1);
  const limit = !floats ? <u64>most : size == 4 ? <u64>reinterpret<u32>(<f32>most) : reinterpret<u64>(most);
  const everyLane = u64.MAX_VALUE / (2 * top - 1);
  const room = i64x2.splat((top - 1 - min(limit, top - 1)) * everyLane);
  let seen = i64x2.splat(0);
  for (let i = 0; i < count; i += 16) seen = v128.or(seen, v128.or(bytes.vector(i), i64x2.add(bytes.vector(i), room)));
  return !v128.any_true(v128.and(seen, i64x2.splat(top * everyLane)));
}
