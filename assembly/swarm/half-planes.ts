// The step nearest a wish, within half-planes: the incremental linear program of ORCA (van den Berg, Guy, Lin and
// Manocha, "Reciprocal n-Body Collision Avoidance"), four half-planes at a time. Each says that the step may go at most
// so far along a unit normal. When the step breaks the next one, the answer lies on its line, between those before it.
import { LANES, Lanes } from '../base/lanes';
import { Records, Span } from '../base/memory';

/** Lines nearer parallel than this do not cut each other. */
const PARALLEL: f32 = 1e-5;
/** What a step may break a half-plane by, in cells. */
export const SLACK: f32 = 1e-6;

/** Four half-planes, each with two distances: how far the wish may go, and how far the step. */
@unmanaged
export class Limits {
  normalX: v128;
  normalY: v128;
  wish: v128;
  step: v128;
}

/** Which of the two distances is meant, as its offset in `Limits`. */
export const WISH: i32 = 2 * LANES;
export const STEP: i32 = 3 * LANES;
const FLOATS: i32 = 4 * LANES;

/** Sets one half-plane, with one distance for both. The rest of a `Limits` that it begins is left open. */
export function setLimit(limits: Records<Limits>, index: i32, normalX: f32, normalY: f32, distance: f32): void {
  const four = limits[index >> 2];
  const lane = i32x4.eq(i32x4(0, 1, 2, 3), i32x4.splat(index & 3));
  const kept = i32x4.splat((index & 3) == 0 ? 0 : -1);
  const distances = v128.bitselect(four.step, f32x4.splat(Infinity), kept);
  four.normalX = v128.bitselect(f32x4.splat(normalX), v128.and(four.normalX, kept), lane);
  four.normalY = v128.bitselect(f32x4.splat(normalY), v128.and(four.normalY, kept), lane);
  four.wish = four.step = v128.bitselect(f32x4.splat(distance), distances, lane);
}

export class Vectors {
  /** Takes and returns x and y in the first two lanes. A half-plane that cannot be met with those before it is passed over. */
  @inline
  static nearestWithin(limits: Records<Limits>, fours: i32, which: i32, wish: v128): v128 {
    return nearestWithin(limits, fours, which, wish);
  }

  @inline
  static dot(ax: v128, ay: v128, bx: v128, by: v128): v128 {
    return f32x4.add(f32x4.mul(ax, bx), f32x4.mul(ay, by));
  }

  /** Of the vector in the first two lanes. */
  @inline
  static length(pair: v128): f32 {
    const squares = f32x4.mul(pair, pair);
    return sqrt(f32x4.extract_lane(squares, 0) + f32x4.extract_lane(squares, 1));
  }

  /** A bit for each of the four half-planes that (x, y) breaks by more than `slack`. */
  @inline
  static broken(four: Span<f32>, which: i32, x: v128, y: v128, slack: f32): i32 {
    const reach = Vectors.dot(four.vector(0), four.vector(LANES), x, y);
    return i32x4.bitmask(f32x4.gt(reach, f32x4.add(four.vector(which), f32x4.splat(slack))));
  }
}

function nearestWithin(limits: Records<Limits>, fours: i32, which: i32, wish: v128): v128 {
  const first = limits.asBytes().as<f32>();
  const wishX = f32x4.shuffle(wish, wish, 0, 0, 0, 0);
  const wishY = f32x4.shuffle(wish, wish, 1, 1, 1, 1);
  const infinity = f32x4.splat(Infinity);
  let x = wishX;
  let y = wishY;
  for (let i = 0; i < fours; i++) {
    const four = first.from(i * FLOATS);
    for (let broken = Vectors.broken(four, which, x, y, SLACK); broken != 0; ) {
      const lane = ctz(broken);
      const normalX = f32x4.splat(four[lane]);
      const normalY = f32x4.splat(four[LANES + lane]);
      const distance = f32x4.splat(four[which + lane]);
      // How far the line is free, forward and backward along (-normalY, normalX).
      let forward = infinity;
      let backward = infinity;
      let j = 0;
      do {
        const others = first.from(j * FLOATS);
        const before = i32x4.lt_s(i32x4(0, 1, 2, 3), i32x4.splat((i - j) * LANES + lane));
        const slope = f32x4.sub(f32x4.mul(others.vector(LANES), normalX), f32x4.mul(others.vector(0), normalY));
        const facing = Vectors.dot(others.vector(0), others.vector(LANES), normalX, normalY);
        const room = f32x4.sub(others.vector(which), f32x4.mul(distance, facing));
        const free = f32x4.div(
          f32x4.add(room, f32x4.splat(SLACK / 2)),
          f32x4.pmax(f32x4.abs(slope), f32x4.splat(PARALLEL)),
        );
        const bound = v128.bitselect(free, infinity, before);
        const rising = f32x4.gt(slope, f32x4.splat(0));
        forward = f32x4.pmin(forward, v128.bitselect(bound, infinity, rising));
        backward = f32x4.pmin(backward, v128.bitselect(infinity, bound, rising));
      } while (++j <= i);
      const high = Lanes.lowest(forward);
      const low = -Lanes.lowest(backward);
      const wanted = f32x4.sub(f32x4.mul(wishY, normalX), f32x4.mul(wishX, normalY));
      const along = f32x4.pmax(f32x4.pmin(wanted, f32x4.splat(high)), f32x4.splat(low));
      const met = f32x4.le(f32x4.splat(low), f32x4.splat(high));
      x = v128.bitselect(f32x4.sub(f32x4.mul(distance, normalX), f32x4.mul(along, normalY)), x, met);
      y = v128.bitselect(f32x4.add(f32x4.mul(distance, normalY), f32x4.mul(along, normalX)), y, met);
      broken = Vectors.broken(four, which, x, y, SLACK) & (-2 << lane);
    }
  }
  return f32x4.shuffle(x, y, 0, 4, 0, 4);
}
