// The rules of movement, applied once and stored as a byte of legal steps for each position.
import { Direction, Point, Points } from '../base/geometry';
import { exists, none, Span } from '../base/memory';
import { Corners, Lattice } from '../base/terms';
import { Clearance } from './clearance';
import { Hexes } from './hexes';

const BYTE_LANES: i32 = 16;
const STRAIGHT: i32 = 0x55;

/** Sixteen bytes side by side, each with a bit for each direction. */
class Roses {
  /** Moves each bit on by `eighths` of a circle, clockwise. */
  @inline
  static turned(bits: v128, eighths: i32): v128 {
    return v128.or(i8x16.shl(bits, eighths), i8x16.shr_u(bits, 8 - eighths));
  }

  /** The bits `first`, `first + 2` and so on, each from one of four vectors. The other bits are arbitrary. */
  @inline
  static merge(first: i32, a: v128, b: v128, c: v128, d: v128): v128 {
    const low = v128.bitselect(a, b, i8x16.splat(<i8>((<i32>1) << first)));
    const high = v128.bitselect(c, d, i8x16.splat(<i8>((<i32>16) << first)));
    return v128.bitselect(low, high, i8x16.splat(0x0f));
  }

  /** For the positions from `here` on: of each straight neighbour's byte in that plane, the bit for the direction to it. */
  @inline
  static straight(here: Span<u8>, stride: i32): v128 {
    return Roses.merge(0, here.vector(1), here.vector(stride), here.vector(-1), here.vector(-stride));
  }

  /** The same for all eight neighbours. */
  @inline
  static all(here: Span<u8>, stride: i32): v128 {
    const above = here.from(-stride);
    const below = here.from(stride);
    const diagonal = Roses.merge(1, below.vector(1), below.vector(-1), above.vector(-1), above.vector(1));
    return v128.bitselect(Roses.straight(here, stride), diagonal, i8x16.splat(<i8>STRAIGHT));
  }
}

/**
 * The corner rule in full, edges too, for one diagonal step on squares. Its two ways round each take two straight steps
 * by way of a side position. `closed` has a bit for each straight neighbour that counts as blocked though it is open.
 */
export function passesCorner(clearance: Clearance, index: i32, direction: Direction, closed: i32): bool {
  let ways = 0;
  for (let swerve = -1; swerve <= 1; swerve += 2) {
    const first = (direction + swerve) & 7;
    const side = index + clearance.offsets[first];
    if (clearance.isFenced(index, first) || clearance.isFenced(side, (direction - swerve) & 7)) continue;
    ways += i32(clearance.corners == Corners.Squeeze || (clearance.open[side] != 0 && ((closed >> first) & 1) == 0));
  }
  return ways > i32(clearance.corners == Corners.Avoid);
}

/** `passesCorner` for sixteen positions: keeps those diagonals of `open`, a bit for each open neighbour, that it allows. */
function applyCornerRules(clearance: Clearance, index: i32, open: v128): v128 {
  // By straight direction: whether the way round that begins so is clear, if it then turns right, and if it turns left.
  let right = clearance.corners == Corners.Squeeze ? i8x16.splat(-1) : open;
  let left = right;
  if (exists(clearance.fences)) {
    const fences = clearance.fences.from(index);
    const east = fences.vector(1);
    const south = fences.vector(clearance.stride);
    const west = fences.vector(-1);
    const north = fences.vector(-clearance.stride);
    right = v128.andnot(right, v128.or(fences.vector(0), Roses.turned(Roses.merge(0, north, east, south, west), 6)));
    left = v128.andnot(left, v128.or(fences.vector(0), Roses.turned(Roses.merge(0, south, west, north, east), 2)));
  }
  right = i8x16.shl(right, 1);
  left = Roses.turned(left, 7);
  const passes = clearance.corners == Corners.Avoid ? v128.and(right, left) : v128.or(right, left);
  return v128.and(open, v128.or(passes, i8x16.splat(<i8>STRAIGHT)));
}

/** Takes away the steps that edges block, from `count` positions in a row. */
function applyEdges(clearance: Clearance, first: i32, count: i32): void {
  for (let index = first; index < first + count; index++) {
    for (let rest = <i32>clearance.fences[index]; rest != 0; rest &= rest - 1) {
      const blocked = i32(clearance.edgeCostAt(index, ctz(rest)) == Infinity) << ctz(rest);
      clearance.exits[index] = <u8>(<i32>clearance.exits[index] & ~blocked);
    }
  }
}

/** Takes away the hex steps that one-way rules forbid. Those name headings, which on hexes are not directions. */
function applyHexRules(clearance: Clearance, point: Point): void {
  const index = clearance.indexOf(point);
  let exits = <i32>clearance.exits[index];
  for (let rest = exits; rest != 0; rest &= rest - 1) {
    const barred = <i32>clearance.barred[index + clearance.offsets[ctz(rest)]];
    exits ^= ((barred >> Hexes.heading(clearance.lattice, point, ctz(rest))) & 1) << ctz(rest);
  }
  clearance.exits[index] = <u8>exits;
}

/** Recomputes the steps out of a box of positions, given by its corners. */
export function updateExits(clearance: Clearance, first: Point, last: Point): void {
  const left = Points.x(first);
  const right = Points.x(last);
  const lanes = i8x16(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
  const stride = clearance.stride;
  const lattice = clearance.lattice;
  const open = clearance.open;
  const exits = clearance.exits;
  const barred = clearance.hexagonal ? none<Span<u8>>() : clearance.barred;
  for (let y = Points.y(first); y <= Points.y(last); y++) {
    const row = clearance.indexOf(Points.at(0, y));
    // The directions of two positions in a row, a byte each.
    let pair = clearance.hexagonal ? 0 : clearance.diagonals ? 0xffff : STRAIGHT * 0x101;
    for (let x = 0; x < 2 && clearance.hexagonal; x++)
      pair |= Hexes.directions(lattice, Points.at(left + x, y)) << (8 * x);
    const directions = i16x8.splat(<i16>pair);
    for (let index = row + left, end = row + right + 1; index < end; index += BYTE_LANES) {
      const here = open.from(index);
      let steps = v128.and(
        lattice == Lattice.FourMoves ? Roses.straight(here, stride) : Roses.all(here, stride),
        directions,
      );
      if (lattice == Lattice.EightMoves) steps = applyCornerRules(clearance, index, steps);
      if (exists(barred)) steps = v128.andnot(steps, Roses.all(barred.from(index), stride));
      if (end - index < BYTE_LANES)
        steps = v128.bitselect(steps, exits.vector(index), i8x16.lt_s(lanes, i8x16.splat(<i8>(end - index))));
      exits.setVector(index, steps);
    }
    if (exists(clearance.fences)) applyEdges(clearance, row + left, right - left + 1);
    if (!clearance.hexagonal || !exists(clearance.barred)) continue;
    for (let x = left; x <= right; x++) applyHexRules(clearance, Points.at(x, y));
  }
}
