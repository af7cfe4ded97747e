// A coarse picture of the parts of a map that an answer rests on, to tell whether an edit bears on it.
import { Point, Points } from '../base/geometry';
import { create, exists, free, Span } from '../base/memory';
import { Clearance } from './clearance';

/** Tiles along each side: a row of them is one word. */
const SIDE: i32 = 64;

@unmanaged
export class Cover {
  rows: Span<u64>;
  /** A tile's side, as a power of two. */
  shift: i32;
  /** The map's bottom right cell. */
  last: Point;

  clear(clearance: Clearance): void {
    this.rows.clear(SIDE);
    this.shift = 32 - clz((max(clearance.width, clearance.height) - 1) / SIDE);
    this.last = Points.at(clearance.width - 1, clearance.height - 1);
  }

  /** Adds the box from `first` to `last`, and `margin` cells around it. */
  add(first: Point, last: Point, margin: i32): void {
    const columns = this.columns(Points.x(first) - margin, Points.x(last) + margin);
    const bottom = min(Points.y(last) + margin, Points.y(this.last)) >> this.shift;
    for (let row = max(Points.y(first) - margin, 0) >> this.shift; row <= bottom; row++) this.rows[row] |= columns;
  }

  /** The box must lie on the map. */
  touches(first: Point, last: Point): bool {
    let found: u64 = 0;
    for (let row = Points.y(first) >> this.shift; row <= Points.y(last) >> this.shift; row++) found |= this.rows[row];
    return (found & this.columns(Points.x(first), Points.x(last))) != 0;
  }

  private columns(left: i32, right: i32): u64 {
    const last = min(right, Points.x(this.last)) >> this.shift;
    return (u64.MAX_VALUE << (max(left, 0) >> this.shift)) & (u64.MAX_VALUE >> (SIDE - 1 - last));
  }
}

export function createCover(): Cover {
  const cover = create<Cover>();
  cover.rows = Span.allocate<u64>(SIDE);
  return cover;
}

/** `none` is allowed. */
export function destroyCover(cover: Cover): void {
  if (exists(cover)) free(cover.rows);
  free(cover);
}
