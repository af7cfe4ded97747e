// Which cells units cover, and how footprints lie to each other. A footprint is given by its first and last cells.
import { Compass, Direction, Point, Points } from '../base/geometry';
import { exists, none } from '../base/memory';
import { Lattice, NO_DIRECTION } from '../base/terms';
import { Clearance } from '../map/clearance';
import { passesCorner } from '../map/exits';
import { Hexes } from '../map/hexes';
import { Move } from '../map/moves';
import { canSee } from '../path/sight';
import { Crowd } from './records';
import { Kind, Unit } from './unit';

/** Gives the cells that `kind` covers at `point` to `owner`. */
export function cover(crowd: Crowd, kind: Kind, point: Point, owner: Unit): void {
  for (let y = 0, row = crowd.indexOf(point); y < kind.height; y++, row += crowd.stride) {
    for (let x = 0; x < kind.width; x++) kind.owners[row + x] = owner;
  }
}

/** A unit other than `self` under the footprint that `kind` would have at `point`, or none. */
export function occupant(crowd: Crowd, kind: Kind, point: Point, self: Unit): Unit {
  for (let y = 0, row = crowd.indexOf(point); y < kind.height; y++, row += crowd.stride) {
    for (let x = 0; x < kind.width; x++) {
      const owner = kind.owners[row + x];
      if (exists(owner) && owner != self) return owner;
    }
  }
  return none<Unit>();
}

/** A unit that keeps `unit` from standing at `point`, or none. */
export function blockerAt(crowd: Crowd, unit: Unit, point: Point): Unit {
  if (unit.kind.extent != 0) return occupant(crowd, unit.kind, point, unit);
  const owner = unit.kind.owners[crowd.indexOf(point)];
  return owner == unit ? none<Unit>() : owner;
}

/** Two teams may share a mark, and then keep off each other's claims too. */
function markOf(unit: Unit): u8 {
  return <u8>(1 + (<u32>unit.team % 255));
}

/** Has the unit's team keep off the cells that it would cover at `point`, or no longer. */
export function setClaim(crowd: Crowd, unit: Unit, point: Point, claimed: bool): void {
  const kind = unit.kind;
  for (let y = 0, row = crowd.indexOf(point); y < kind.height; y++, row += crowd.stride) {
    for (let x = 0; x < kind.width; x++) kind.layer.claims[row + x] = claimed ? markOf(unit) : 0;
  }
  crowd.hasClaims = claimed;
}

/** Whether an ally has a claim on any cell that the unit would cover at `point`. */
export function isClaimed(crowd: Crowd, unit: Unit, point: Point): bool {
  const kind = unit.kind;
  for (let y = 0, row = crowd.indexOf(point); crowd.hasClaims && y < kind.height; y++, row += crowd.stride) {
    for (let x = 0; x < kind.width; x++) if (kind.layer.claims[row + x] == markOf(unit)) return true;
  }
  return false;
}

/** The gap between two footprints, as `range` counts it: 0 if they overlap, 1 if they are adjacent. */
export function rangeBetween(lattice: Lattice, first: Point, last: Point, otherFirst: Point, otherLast: Point): i32 {
  if (lattice > Lattice.EightMoves) return Hexes.distance(lattice, first, otherFirst);
  const across = max(max(Points.x(otherFirst) - Points.x(last), Points.x(first) - Points.x(otherLast)), 0);
  const down = max(max(Points.y(otherFirst) - Points.y(last), Points.y(first) - Points.y(otherLast)), 0);
  return lattice == Lattice.EightMoves ? max(across, down) : across + down;
}

export function rangeTo(unit: Unit, point: Point, other: Unit): i32 {
  return rangeBetween(unit.kind.lattice, point, point + unit.kind.extent, other.at, other.lastCell);
}

/** Whether two units would overlap at these positions. */
export function overlaps(unit: Unit, point: Point, other: Unit, otherPoint: Point): bool {
  if ((unit.kind.extent | other.kind.extent) == 0) return point == otherPoint;
  return (
    rangeBetween(Lattice.EightMoves, point, point + unit.kind.extent, otherPoint, otherPoint + other.kind.extent) == 0
  );
}

/** The square of the straight line between the centres of two cells. */
export function squaredDistance(clearance: Clearance, from: Point, to: Point): f64 {
  const dx: f64 = Points.x(from) - Points.x(to);
  const dy: f64 = Points.y(from) - Points.y(to);
  if (!clearance.hexagonal) return dx * dx + dy * dy;
  const across = Hexes.inColumns(clearance.lattice) ? dx : dy;
  const halves: f64 = Hexes.halvesAlong(clearance.lattice, from, to);
  return (halves * halves + 3 * across * across) / 4;
}

/** Whether `kind` at `point` overlaps a footprint, or shares with it a legal diagonal or a side that no edge blocks. */
export function touches(kind: Kind, point: Point, first: Point, last: Point): bool {
  const clearance = kind.clearance;
  const range = rangeBetween(kind.lattice, point, point + kind.extent, first, last);
  if (range != 1) return range == 0;
  const hand = Points.nearestIn(point, point + kind.extent, first);
  const direction = Compass.toward(hand, Points.nearestIn(first, last, hand));
  const index = clearance.indexOf(point);
  if (clearance.diagonals && direction & 1) return passesCorner(clearance, index, direction, 0);
  if (!clearance.isFenced(index, direction)) return true;
  // The cells along the side that the two share.
  const step = Compass.delta(direction);
  const end = Points.nearestIn(point, point + kind.extent, last);
  const along = Points.x(end) > Points.x(hand) ? Points.at(1, 0) : Points.at(0, 1);
  for (let cell = hand; cell <= end; cell += along) if (canSee(kind.tiles, cell, cell + step)) return true;
  return false;
}

function hasJustMovedAcross(crowd: Crowd, other: Unit, direction: Direction): bool {
  return exists(other) && other.movedAt == crowd.tick && Compass.eighths(other.heading, direction) == 2;
}

/** Whether a diagonal step would cross one taken earlier in this tick. Whoever took that now stands at its side. */
export function crossesStep(crowd: Crowd, unit: Unit, move: Move): bool {
  const kind = unit.kind;
  if (move >= NO_DIRECTION || (move & 1) == 0 || !kind.clearance.diagonals) return false;
  const index = crowd.indexOf(unit.at);
  const rightward = Compass.dx(move) > 0;
  const downward = Compass.dy(move) > 0;
  const beside = index + (rightward ? kind.width : -1) + (downward ? 0 : kind.height - 1) * crowd.stride;
  const below = index + (downward ? kind.height : -1) * crowd.stride + (rightward ? 0 : kind.width - 1);
  return hasJustMovedAcross(crowd, kind.owners[beside], move) || hasJustMovedAcross(crowd, kind.owners[below], move);
}
