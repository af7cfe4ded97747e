// Finds where a jump point leads. Of the many equal paths only those are followed that slant first and go straight
// after, so that nothing is a jump point but the ends of walls. A straight scan for those reads 56 cells at a time from
// the bit lines. No scan stops at the goal, so what it finds holds for every query until the map changes.
//
// With 4 moves, vertical steps play the part of diagonals. Where corners may be cut, a wall's end is one cell sooner.
import { Compass, Direction, Point, Points } from '../base/geometry';
import { Corners, NO_DIRECTION } from '../base/terms';
import { Clearance } from '../map/clearance';
import { Extent, Extents, NO_TARGET, Targets } from '../map/jump-graph';
import { SCAN_WIDTH } from '../map/lines';

/** New cells that one read covers. Each cell is compared with a neighbour, so reads overlap. */
const STRIDE: i32 = SCAN_WIDTH - 1;
const NEW_CELLS: u64 = (((<u64>1) << STRIDE) - 1) << 1;
const NEW_CELLS_DESCENDING: u64 = NEW_CELLS << (62 - STRIDE);
const TOP_ALIGN: i32 = 63 - SCAN_WIDTH;
/** A slant has a jump point in each row with a multiple of this, so that it is scanned only as far as it is promising. */
const SLANT_ROWS: i32 = 64;

function cutsCorners(clearance: Clearance): bool {
  return clearance.diagonals && clearance.corners != Corners.Avoid;
}

/** Steps from `from` to the next jump point straight ahead, or, if a wall comes first, minus the steps up to it. */
function scan(clearance: Clearance, from: Point, direction: Direction, early: bool): i32 {
  const lines = clearance.lines;
  const axis = lines.axes[direction];
  const across = max(axis.perX, axis.perY);
  const start = axis.bitOf(from);
  let steps = -STRIDE;
  let walls: u64;
  let stops: u64;
  let walled: bool;
  if (axis.ascending) {
    do {
      steps += STRIDE;
      const a = lines.read(start + steps - across);
      const b = lines.read(start + steps + across);
      const ends = early ? (~a & (a >> 1)) | (~b & (b >> 1)) : (a & ~(a << 1)) | (b & ~(b << 1));
      walls = ~lines.read(start + steps);
      stops = (walls | ends) & NEW_CELLS;
    } while (stops == 0);
    steps += <i32>ctz(stops);
    walled = (walls & stops & -stops) != 0;
  } else {
    do {
      steps += STRIDE;
      // The current cell is the top bit.
      const bit = start - steps - SCAN_WIDTH;
      const a = lines.read(bit - across) << TOP_ALIGN;
      const b = lines.read(bit + across) << TOP_ALIGN;
      const ends = early ? (~a & (a << 1)) | (~b & (b << 1)) : (a & ~(a >> 1)) | (b & ~(b >> 1));
      walls = ~(lines.read(bit) << TOP_ALIGN);
      stops = (walls | ends) & NEW_CELLS_DESCENDING;
    } while (stops == 0);
    steps += <i32>clz(stops);
    walled = <i64>(walls << clz(stops)) < 0;
  }
  return walled ? 1 - steps : steps;
}

/** The jump point at `point`, which is added if it is new. That may move the others. */
export function jumpPointAt(clearance: Clearance, point: Point): i32 {
  const points = clearance.jumpGraph.points;
  const sector = clearance.sectorOf(point);
  for (let known = sector.lastJumpPoint; known != 0; known = points[known - 1].sibling) {
    if (points[known - 1].point == point) return known - 1;
  }
  clearance.jumpGraph.addPoint(point, sector.lastJumpPoint);
  sector.lastJumpPoint = points.length;
  return points.length - 1;
}

function addJump(clearance: Clearance, to: Point, arrival: Direction): void {
  const target = Targets.of(jumpPointAt(clearance, to), arrival);
  const jump = clearance.jumpGraph.jumps.push();
  jump.target = target;
  jump.point = to;
}

/** Returns the last cell that it comes to. */
function jumpStraight(clearance: Clearance, from: Point, direction: Direction, early: bool): Point {
  const steps = scan(clearance, from, direction, early);
  const end = from + Compass.delta(direction) * abs(steps);
  if (steps > 0) addJump(clearance, end, direction);
  return end;
}

/** The steps that a slanting arrival forces: round a wall that it has just cut past. */
function forcedSlants(clearance: Clearance, index: i32, direction: Direction): i32 {
  let forced = 0;
  for (let side = -1; side <= 1; side += 2) {
    const behind = clearance.open[index + clearance.offsets[(direction + 3 * side) & 7]];
    if (behind == 0) forced |= 1 << ((direction + 2 * side) & 7);
  }
  return forced & clearance.exits[index];
}

/** Walks a slant, scanning to both sides. What the scans find is one jump from the slant's start. */
function jumpSlanting(clearance: Clearance, from: Point, direction: Direction, extent: Extent): Extent {
  const early = cutsCorners(clearance);
  const swerve = clearance.directionStep;
  let index = clearance.indexOf(from);
  while ((<i32>clearance.exits[index] >> direction) & 1) {
    from += Compass.delta(direction);
    index += clearance.offsets[direction];
    if (Points.y(from) % SLANT_ROWS == 0 || (early && forcedSlants(clearance, index, direction) != 0)) {
      addJump(clearance, from, direction);
      return Extents.including(extent, from);
    }
    extent = Extents.including(extent, jumpStraight(clearance, from, (direction - swerve) & 7, early));
    extent = Extents.including(extent, jumpStraight(clearance, from, (direction + swerve) & 7, early));
  }
  return extent;
}

function isSlanting(clearance: Clearance, direction: Direction): bool {
  return (direction & clearance.directionStep) != 0;
}

/** The directions worth following from a jump point, as a mask. */
function successors(clearance: Clearance, index: i32, arrival: Direction, early: bool): i32 {
  let ways = 1 << arrival;
  for (let side = -1; side <= 1; side += 2) {
    const ahead = 1 << ((arrival + side * clearance.directionStep) & 7);
    const beside = (arrival + 2 * side) & 7;
    if (isSlanting(clearance, arrival)) ways |= ahead;
    else if (early) ways |= clearance.open[index + clearance.offsets[beside]] == 0 ? ahead : 0;
    else if (clearance.open[index + clearance.offsets[(arrival + 3 * side) & 7]] == 0) ways |= ahead | (1 << beside);
  }
  return early && isSlanting(clearance, arrival) ? ways | forcedSlants(clearance, index, arrival) : ways;
}

/** Appends to the graph the run of jumps from `point`, reached by a step toward `arrival`. */
export function scanJumps(clearance: Clearance, point: Point, arrival: Direction): void {
  const graph = clearance.jumpGraph;
  const run = graph.jumps.length;
  const early = cutsCorners(clearance);
  const index = clearance.indexOf(point);
  let ways = <i32>clearance.exits[index];
  let extent = Extents.of(point);
  if (arrival != NO_DIRECTION) ways &= successors(clearance, index, arrival, early);
  graph.jumps.push();
  for (; ways != 0; ways &= ways - 1) {
    const direction = ctz(ways);
    // The bit lines have no diagonal out of a blocked start, so its neighbours stand in for it.
    if (clearance.open[index] == 0) addJump(clearance, point + Compass.delta(direction), NO_DIRECTION);
    else if (isSlanting(clearance, direction)) extent = jumpSlanting(clearance, point, direction, extent);
    else extent = Extents.including(extent, jumpStraight(clearance, point, direction, early));
  }
  graph.jumps.push().target = NO_TARGET;
  graph.extentAt(run)[0] = i64x2.extract_lane(extent, 0);
}
