// Whether one cell sees another. Sight is stopped by tiles and edges, not by inflated positions, so it is always read
// from the clearance of an agent of size 1.
import { Direction, DOWN, LEFT, Point, Points, RIGHT, UP } from '../base/geometry';
import { exists, none } from '../base/memory';
import { Clearance } from '../map/clearance';
import { Terrain } from '../map/terrain';
import { dearestOnHexes, isStoppedByEdge, Passage } from './hex-line';

/** Whether sight gets from the cell at `index` into the next. The tile at `end` does not count. */
function passes(tiles: Clearance, index: i32, direction: Direction, end: i32, passage: Passage): bool {
  const next = index + tiles.offsets[direction];
  return (
    (tiles.open[next] != 0 || next == end || passage == Passage.Contact) &&
    !isStoppedByEdge(tiles, index, direction, passage)
  );
}

function passesRound(
  tiles: Clearance,
  index: i32,
  first: Direction,
  second: Direction,
  end: i32,
  passage: Passage,
): bool {
  return passes(tiles, index, first, end, passage) && passes(tiles, index + tiles.offsets[first], second, end, passage);
}

/** The end cells do not count. Exactly through a corner, the line is stopped only if both ways round it are. */
function isClear(tiles: Clearance, from: Point, to: Point, passage: Passage): bool {
  if (tiles.hexagonal) return from == to || dearestOnHexes(tiles, none<Terrain>(), from, to, passage) == 0;
  const dx = abs(Points.x(to) - Points.x(from));
  const dy = abs(Points.y(to) - Points.y(from));
  const across = Points.x(to) < Points.x(from) ? LEFT : RIGHT;
  const down = Points.y(to) < Points.y(from) ? UP : DOWN;
  const end = tiles.indexOf(to);
  // `lead` is above 0 where the line leaves a cell across, and below where it leaves down.
  for (let index = tiles.indexOf(from), lead = dx - dy; index != end; ) {
    if (lead != 0) {
      if (!passes(tiles, index, lead > 0 ? across : down, end, passage)) return false;
    } else if (
      !passesRound(tiles, index, across, down, end, passage) &&
      !passesRound(tiles, index, down, across, end, passage)
    ) {
      return false;
    }
    index += (lead >= 0 ? tiles.offsets[across] : 0) + (lead <= 0 ? tiles.offsets[down] : 0);
    lead += (lead <= 0 ? 2 * dx : 0) - (lead >= 0 ? 2 * dy : 0);
  }
  return true;
}

export function canSee(tiles: Clearance, from: Point, to: Point): bool {
  return isClear(tiles, from, to, Passage.Sight);
}

/** Whether a blocking edge lies on the line between two cells. Tiles do not count. */
export function isParted(tiles: Clearance, from: Point, to: Point): bool {
  return exists(tiles.fences) && !isClear(tiles, from, to, Passage.Contact);
}
