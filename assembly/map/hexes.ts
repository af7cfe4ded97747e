// Hexes in offset coordinates are squares with eight moves, of which two diagonals are missing by the parity of the row
// or column. So a step keeps its direction in x and y everywhere, and only its heading, as seen on screen, differs:
//
//    a shifted row:   ·  ↖  ↗      any other:   ↖  ↗  ·
//                     ←     →                   ←     →
//                     ·  ↙  ↘                   ↙  ↘  ·
import { Direction, Point, Points } from '../base/geometry';
import { Span } from '../base/memory';
import { Lattice, NO_DIRECTION } from '../base/terms';

/** By rows or columns, then by whether the hex is shifted, then by direction. 8 where there is no such step. */
const HEADINGS = memory.data<u8>([
  0, 8, 1, 3, 4, 5, 7, 8, 0, 1, 3, 8, 4, 8, 5, 7, 1, 8, 2, 8, 3, 5, 6, 7, 7, 1, 2, 3, 5, 8, 6, 8,
]);
/** By rows or columns, then by heading: its place among the six, clockwise. */
const SIXTHS = memory.data<u8>([0, 1, 0, 2, 3, 4, 0, 5, 0, 0, 1, 2, 0, 3, 4, 5]);

export class Hexes {
  /** Whether it is columns that are shifted, not rows. */
  @inline
  static inColumns(lattice: Lattice): bool {
    return lattice >= Lattice.EvenColumns;
  }

  /** 1 if the hex lies half a hex right of, or below, where a square would. */
  @inline
  static shift(lattice: Lattice, point: Point): i32 {
    return ~((Hexes.inColumns(lattice) ? Points.x(point) : Points.y(point)) ^ lattice) & 1;
  }

  /** `NO_DIRECTION` if the hex has no neighbour that way. */
  static heading(lattice: Lattice, from: Point, direction: Direction): Direction {
    return Span.over<u8>(HEADINGS)[16 * i32(Hexes.inColumns(lattice)) + 8 * Hexes.shift(lattice, from) + direction];
  }

  /** The inverse of `heading`. */
  static direction(lattice: Lattice, from: Point, heading: Direction): Direction {
    for (let way = heading + 7; way <= heading + 9; way++) {
      if (Hexes.heading(lattice, from, way & 7) == heading) return way & 7;
    }
    return NO_DIRECTION;
  }

  /** A bit for each direction in which the hex has a neighbour. */
  static directions(lattice: Lattice, from: Point): i32 {
    let mask = 0;
    for (let way = 0; way < 8; way++) mask |= i32(Hexes.heading(lattice, from, way) != NO_DIRECTION) << way;
    return mask;
  }

  /** A heading's place among the six. */
  static sixth(lattice: Lattice, heading: Direction): i32 {
    return Span.over<u8>(SIXTHS)[8 * i32(Hexes.inColumns(lattice)) + heading];
  }

  /** How far apart two centres lie along the rows or columns that are shifted, in half hexes. */
  @inline
  static halvesAlong(lattice: Lattice, from: Point, to: Point): i32 {
    const along = Hexes.inColumns(lattice) ? Points.y(to) - Points.y(from) : Points.x(to) - Points.x(from);
    return abs(2 * along + Hexes.shift(lattice, to) - Hexes.shift(lattice, from));
  }

  /** The fewest steps from one hex to another. */
  static distance(lattice: Lattice, from: Point, to: Point): i32 {
    const across = abs(Hexes.inColumns(lattice) ? Points.x(to) - Points.x(from) : Points.y(to) - Points.y(from));
    return max(across, (across + Hexes.halvesAlong(lattice, from, to)) >> 1);
  }
}
