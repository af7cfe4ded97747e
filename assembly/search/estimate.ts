// What a search expects the rest of the way to cost: the map's lower bound, for four positions at a time.
import { Point, Points } from '../base/geometry';
import { Hexes } from '../map/hexes';
import { LowerBound } from '../map/summary';
import { Fan } from './plan';

/** Stretches the bound just enough that, of equal ways, the one further along is tried first. */
const TIE_BREAK: f32 = 1 + 2e-6;

/** `Hexes.distance` from the bound's position. */
function distancesOnHexes(bound: LowerBound, points: v128): v128 {
  const lattice = bound.clearance.lattice;
  const offsets = i16x8.sub(points, i32x4.splat(bound.first));
  const dx = i32x4.shr_s(i32x4.shl(offsets, 16), 16);
  const dy = i32x4.shr_s(offsets, 16);
  const across = i32x4.abs(Hexes.inColumns(lattice) ? dx : dy);
  // An odd number of rows away, a hex is shifted the other way.
  const shift = f32x4.splat(Hexes.shift(lattice, bound.first) ? -0.5 : 0.5);
  const shifts = f32x4.mul(f32x4.convert_i32x4_s(v128.and(across, i32x4.splat(1))), shift);
  const along = f32x4.add(f32x4.convert_i32x4_s(Hexes.inColumns(lattice) ? dy : dx), shifts);
  const rows = f32x4.convert_i32x4_s(across);
  return f32x4.pmax(rows, f32x4.add(f32x4.abs(along), f32x4.mul(rows, f32x4.splat(0.5))));
}

/** A lower bound from one position, with its factors laid out for vectors. */
@unmanaged
export class Estimator {
  from: v128;
  slant: v128;
  cheapest: v128;
  usual: v128;
  savings: v128;
  bound: LowerBound;
  /** Whether the cells are squares, and no link is a shortcut. */
  simple: bool;

  /** Call it whenever the bound has been aimed. */
  update(): void {
    const clearance = this.bound.clearance;
    this.from = i32x4.splat(this.bound.first);
    this.slant = f32x4.splat(<f32>clearance.diagonalLength - 1);
    this.cheapest = f32x4.splat(clearance.cheapest * TIE_BREAK);
    this.usual = f32x4.splat(clearance.usual * TIE_BREAK);
    this.savings = f32x4.splat(clearance.savings);
    this.simple = !clearance.hexagonal && !clearance.hasShortcuts;
  }

  @inline
  private onSquares(points: v128): v128 {
    const gaps = i16x8.abs(i16x8.sub(points, this.from));
    const dx = f32x4.convert_i32x4_s(i32x4.shr_u(i32x4.shl(gaps, 16), 16));
    const dy = f32x4.convert_i32x4_s(i32x4.shr_u(gaps, 16));
    return f32x4.add(f32x4.pmax(dx, dy), f32x4.mul(f32x4.pmin(dx, dy), this.slant));
  }

  /** `LowerBound.at`, for positions at these distances, which on the cheapest ground would cost `least`. */
  @inline
  private boundFor(distances: v128, least: v128): v128 {
    return f32x4.pmax(least, f32x4.sub(f32x4.mul(distances, this.usual), this.savings));
  }

  @inline
  private simplyAt(points: v128): v128 {
    const distances = this.onSquares(points);
    return this.boundFor(distances, f32x4.mul(distances, this.cheapest));
  }

  /** For positions that lie at most `radius` from `centre`. */
  private fullyAt(points: v128, centre: Point, radius: i32): v128 {
    const viaLinks = f32x4.splat(<f32>this.bound.viaLinksNear(centre, radius));
    const distances = this.bound.clearance.hexagonal ? distancesOnHexes(this.bound, points) : this.onSquares(points);
    return this.boundFor(distances, f32x4.pmin(f32x4.mul(distances, this.cheapest), viaLinks));
  }

  private fullKeys(origin: Point, fan: Fan, low: v128, high: v128): v128 {
    const centre = origin + Points.at(4, 4);
    low = f32x4.add(low, this.fullyAt(i16x8.add(i32x4.splat(origin), fan.low), centre, 5));
    return f32x4.pmin(low, f32x4.add(high, this.fullyAt(i16x8.add(i32x4.splat(origin), fan.high), centre, 5)));
  }

  /** Adds the estimates to the costs that a fan of the sector at `origin` brings beyond it. Returns the lesser of each pair. */
  @inline
  keys(origin: Point, fan: Fan, low: v128, high: v128): v128 {
    if (!this.simple) return this.fullKeys(origin, fan, low, high);
    low = f32x4.add(low, this.simplyAt(i16x8.add(i32x4.splat(origin), fan.low)));
    return f32x4.pmin(low, f32x4.add(high, this.simplyAt(i16x8.add(i32x4.splat(origin), fan.high))));
  }

  at(point: Point): f32 {
    return f32x4.extract_lane(
      this.simple ? this.simplyAt(i32x4.splat(point)) : this.fullyAt(i32x4.splat(point), point, 0),
      0,
    );
  }
}
