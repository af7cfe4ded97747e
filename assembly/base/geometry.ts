import { Span } from './memory';
import { NO_DIRECTION, POINT_SHIFT } from './terms';

/** A cell or a position, packed in one number. Adding `Compass.delta` moves it. */
export type Point = i32;

/** Clockwise from the right, so the diagonals are odd. */
export type Direction = i32;
export const RIGHT: Direction = 0;
export const DOWN_RIGHT: Direction = 1;
export const DOWN: Direction = 2;
export const DOWN_LEFT: Direction = 3;
export const LEFT: Direction = 4;
export const UP_LEFT: Direction = 5;
export const UP: Direction = 6;
export const UP_RIGHT: Direction = 7;

/** "Exact" means to this fraction, and a `maxCost` is inclusive to the same. */
export const TOLERANCE: f64 = 1e-5;

const DELTA_X = memory.data<i32>([1, 1, 0, -1, -1, -1, 0, 1, 0]);
const DELTA_Y = memory.data<i32>([0, 1, 1, 1, 0, -1, -1, -1, 0]);
const DELTA = memory.data<i32>([1, 0x10001, 0x10000, 0xffff, -1, -0x10001, -0x10000, -0xffff, 0]);
const BY_SIGNS = memory.data<u8>([5, 6, 7, 4, 8, 0, 3, 2, 1]);

/** Cells from `value` to the nearest of those from `first` to `last`, along one axis. */
export function gapTo(value: i32, first: i32, last: i32): i32 {
  return max(max(first - value, value - last), 0);
}

export class Points {
  @inline
  static at(x: i32, y: i32): Point {
    return x | (y << POINT_SHIFT);
  }

  @inline
  static x(point: Point): i32 {
    return point & ((1 << POINT_SHIFT) - 1);
  }

  @inline
  static y(point: Point): i32 {
    return point >> POINT_SHIFT;
  }

  /** The top left corner of the box around two points. */
  @inline
  static least(a: Point, b: Point): Point {
    return Points.at(min(Points.x(a), Points.x(b)), min(Points.y(a), Points.y(b)));
  }

  /** Its bottom right corner. */
  @inline
  static greatest(a: Point, b: Point): Point {
    return Points.at(max(Points.x(a), Points.x(b)), max(Points.y(a), Points.y(b)));
  }

  /** The point of the box from `first` to `last` that is nearest `point`. */
  static nearestIn(first: Point, last: Point, point: Point): Point {
    return Points.least(Points.greatest(point, first), last);
  }

  /** Steps between two points for a king in chess. */
  @inline
  static chebyshev(a: Point, b: Point): i32 {
    return max(abs(Points.x(a) - Points.x(b)), abs(Points.y(a) - Points.y(b)));
  }
}

export class Compass {
  @inline
  static dx(direction: Direction): i32 {
    return Span.over<i32>(DELTA_X)[direction];
  }

  @inline
  static dy(direction: Direction): i32 {
    return Span.over<i32>(DELTA_Y)[direction];
  }

  /** What one step adds to a `Point`. */
  @inline
  static delta(direction: Direction): i32 {
    return Span.over<i32>(DELTA)[direction];
  }

  @inline
  static opposite(direction: Direction): Direction {
    return direction ^ 4;
  }

  /** The eight headings in order of turning: `heading` itself for a rank of 0, then ever sharper to either side. */
  @inline
  static swerved(heading: Direction, rank: i32): Direction {
    return (heading + (0x45362710 >> (4 * rank))) & 7;
  }

  /** The direction with the signs of `to - from`; `NO_DIRECTION` when they are equal. */
  @inline
  static toward(from: Point, to: Point): Direction {
    const dx = Points.x(to) - Points.x(from);
    const dy = Points.y(to) - Points.y(from);
    return Span.over<u8>(BY_SIGNS)[(i32(dy > 0) - i32(dy < 0)) * 3 + i32(dx > 0) - i32(dx < 0) + 4];
  }

  /** Eighths of a circle between two headings, 0 to 4; 0 if either is `NO_DIRECTION`. */
  @inline
  static eighths(from: Direction, to: Direction): i32 {
    return (from | to) & NO_DIRECTION ? 0 : min((to - from) & 7, (from - to) & 7);
  }
}
