// A coarse picture of the parts of a map that an answer rests on, to tell whether an edit bears on it.
import { Point, Points } from '../base/geometry';
import { create, exists, free, Span } from '../base/memory';
import { Clearance } from './clearance';

/** Tiles along each side: a row of them is one word. */
const SIDE: i32 = 64;

@unmanaged
export class Cover {
  /** The tiles relied on, and then those that must not come to be. */
  rows: Span<u64>;
  /** A tile's side, as a power of two. */
  shift: i32;
  /** The map's bottom right cell. */
  last: Point;
  /** The summary of the whole map that its lower bounds went by. */
  cheapest: f32;
  usual: f32;
  savings: f32;

  clear(clearance: Clearance): void {
    this.rows.clear(2 * SIDE);
    this.takeSummary(clearance);
    this.shift = 32 - clz((max(clearance.width, clearance.height) - 1) / SIDE);
    this.last = Points.at(clearance.width - 1, clearance.height - 1);
  }

  /** Goes by the map's present summary from now on. Returns whether some lower bound may have fallen. */
  takeSummary(clearance: Clearance): bool {
    const fell =
      clearance.cheapest < this.cheapest || clearance.usual != this.usual || clearance.savings > this.savings;
    this.cheapest = clearance.cheapest;
    this.usual = clearance.usual;
    this.savings = clearance.savings;
    return fell;
  }

  /** Adds the box from `first` to `last`, and `margin` cells around it. */
  add(first: Point, last: Point, margin: i32): void {
    this.mark(this.rows, first, last, margin);
  }

  /** The answer can do without that box, and is wrong if it ever relies on it. */
  forbid(first: Point, last: Point, margin: i32): void {
    this.mark(this.rows.from(SIDE), first, last, margin);
  }

  get isBreached(): bool {
    let found: u64 = 0;
    for (let row = 0; row < SIDE; row++) found |= this.rows[row] & this.rows[SIDE + row];
    return found != 0;
  }

  /** The box must lie on the map. */
  touches(first: Point, last: Point): bool {
    let found: u64 = 0;
    for (let row = Points.y(first) >> this.shift; row <= Points.y(last) >> this.shift; row++) found |= this.rows[row];
    return (found & this.columns(Points.x(first), Points.x(last))) != 0;
  }

  private mark(rows: Span<u64>, first: Point, last: Point, margin: i32): void {
    const columns = this.columns(Points.x(first) - margin, Points.x(last) + margin);
    const bottom = min(Points.y(last) + margin, Points.y(this.last)) >> this.shift;
    for (let row = max(Points.y(first) - margin, 0) >> this.shift; row <= bottom; row++) rows[row] |= columns;
  }

  private columns(left: i32, right: i32): u64 {
    const last = min(right, Points.x(this.last)) >> this.shift;
    return (u64.MAX_VALUE << (max(left, 0) >> this.shift)) & (u64.MAX_VALUE >> (SIDE - 1 - last));
  }
}

export function createCover(): Cover {
  const cover = create<Cover>();
  cover.rows = Span.allocate<u64>(2 * SIDE);
  return cover;
}

/** `none` is allowed. */
export function destroyCover(cover: Cover): void {
  if (exists(cover)) free(cover.rows);
  free(cover);
}
