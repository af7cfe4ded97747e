// The map is halved along sector borders, again and again, down to single sectors: a tree of regions. A region's
// portals are its separators, which join its two halves, and its boundary. It keeps the cost between any two, along
// paths that stay inside it. This is nested dissection, as in Dibbelt, Strasser and Wagner, "Customizable Contraction
// Hierarchies", with dense matrices so that every inner loop is a SIMD row.
//
// Portals are numbered by slot. Separators are eliminated in slot order, so the entry for (i, j) covers the paths
// through separators before both i and j:
//
//               separators │ pad │ boundary
//   separators      ╲  rows[i][j], j > i          A row starts by coming in through its portal, and pays that step.
//          pad        ╲                           A column ends in front of its portal.
//     boundary  columns[j][i]    │ boundary[i][j]
//
// In a leaf, which is one sector, the separators are the links that start and end within it.
import { Point, Points } from '../base/geometry';
import { Lanes } from '../base/lanes';
import { exists, Records, Span } from '../base/memory';
import { Portal } from './portal';

@unmanaged
export class Region {
  parent: Region;
  /** None in a leaf. */
  left: Region;
  right: Region;
  /** Its top left and bottom right cells. */
  first: Point;
  last: Point;
  /** False while it is unbuilt, or too large to keep matrices. Then no ancestor has any either. */
  merged: bool;
  separators: u16;
  firstBoundary: i32;
  /** Slots in all. */
  size: i32;
  /** One allocation: `origins` or `entryCosts`, `portals`, `memo`, `places`, `rows`, `columns`, `boundary`. */
  block: Span<u8>;
  /** For each boundary portal of the left half, then of the right: the slot by which the agent leaves that half. */
  places: Span<u16>;
  rows: Span<f32>;
  /** In a leaf: some of the walks that have been needed. See stitch.ts. */
  trails: Span<u64>;
  /** Makes the record one cache line. */
  padding: v128;

  @inline
  get isLeaf(): bool {
    return !exists(this.left);
  }

  /** Whether it is a largest merged region. */
  @inline
  get isTop(): bool {
    return !exists(this.parent) || !this.parent.merged;
  }

  @inline
  half(side: i32): Region {
    return select(this.right, this.left, side);
  }

  @inline
  get boundaryCount(): i32 {
    return this.size - this.firstBoundary;
  }

  /** Skips the padding. */
  @inline
  slotAfter(slot: i32): i32 {
    return slot + 1 == <i32>this.separators ? this.firstBoundary : slot + 1;
  }

  @inline
  get stride(): i32 {
    return Lanes.pad(this.size);
  }

  /**
   * By slot, padding included: the portal's place on that half's boundary. For a portal that is not on it, the place is
   * one past the last.
   */
  @inline
  originsOf(side: i32): Span<u16> {
    return this.block.as<u16>().from(side * this.stride);
  }

  /** In a leaf: the cost of coming in through each portal. */
  @inline
  get entryCosts(): Span<f32> {
    return this.block.as<f32>();
  }

  @inline
  get portals(): Records<Portal> {
    return this.block.from(this.stride * 4).asRecords<Portal>();
  }

  /** At `size * i + j`: how that entry's path is made up, once it has been needed. See unpack.ts. */
  @inline
  get memo(): Span<u8> {
    return this.block.from(this.stride * (4 + <i32>offsetof<Portal>()));
  }

  @inline
  get columns(): Span<f32> {
    return this.rows.from(<i32>this.separators * this.stride);
  }

  /** A slot's row, indexed by slot. A separator's has the entries for later slots; a boundary slot's, for the boundary. */
  rowOf(slot: i32): Span<f32> {
    const stride = this.stride;
    const first = this.firstBoundary;
    const inBoundary = 2 * <i32>this.separators * stride + (slot - first) * (stride - first) - first;
    return this.rows.from(slot < first ? slot * stride : inBoundary);
  }

  @inline
  placesOf(side: i32): Span<u16> {
    return this.places.from(side ? this.left.boundaryCount : 0);
  }

  /** The matrix entry for (i, j), wherever it is kept. */
  entry(i: i32, j: i32): Span<f32> {
    return j > i || j >= this.firstBoundary ? this.rowOf(i).from(j) : this.columns.from(j * this.stride + i);
  }

  @inline
  contains(point: Point): bool {
    const x = Points.x(point);
    const inRows = Points.y(point) >= Points.y(this.first) && Points.y(point) <= Points.y(this.last);
    return inRows && x >= Points.x(this.first) && x <= Points.x(this.last);
  }
}

/** Gives the region a new block, with every cost Infinity. The old block is the caller's to free. */
export function layOutRegion(region: Region, separators: i32, boundaryCount: i32, placeCount: i32): void {
  const firstBoundary = Lanes.pad(separators);
  const size = firstBoundary + boundaryCount;
  const stride = Lanes.pad(size);
  // In doubles: thousands of links in one sector must end as "out of memory", not wrap round.
  const floats = 2 * <f64>separators * stride + <f64>boundaryCount * (stride - firstBoundary);
  const placesAt = (stride * (4 + <i32>offsetof<Portal>()) + size * size + 1) & ~1;
  const rowsAt = (placesAt + 2 * placeCount + 15) & ~15;
  const block = Span.allocate<u8>(floats > 2e8 ? i32.MAX_VALUE : rowsAt + 4 * <i32>floats);
  Lanes.fill<u32>(block.as<u32>(), rowsAt >> 2, i32x4.splat(0));
  region.block = block;
  region.separators = <u16>separators;
  region.firstBoundary = firstBoundary;
  region.size = size;
  region.places = block.from(placesAt).as<u16>();
  region.rows = block.from(rowsAt).as<f32>();
  Lanes.fillInfinity(region.rows, <i32>floats);
}
