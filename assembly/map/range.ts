// What the `range` option counts: the cells between two footprints, by the agent's own moves.
import { gapTo, Point, Points } from '../base/geometry';
import { Span } from '../base/memory';
import { SECTOR_SIDE } from '../base/terms';
import { Clearance } from './clearance';
import { Hexes } from './hexes';
import { Board, Boards } from './sector';

/** Manhattan distance with 4 moves, Chebyshev with 8, and steps on hexes, from the footprint at `position` to a cell. */
export function rangeTo(clearance: Clearance, position: Point, cell: Point): i32 {
  if (clearance.hexagonal) return Hexes.distance(clearance.lattice, position, cell);
  const dx = gapTo(Points.x(cell) - Points.x(position), 0, clearance.agentWidth - 1);
  const dy = gapTo(Points.y(cell) - Points.y(position), 0, clearance.agentHeight - 1);
  return clearance.diagonals ? max(dx, dy) : dx + dy;
}

/** The positions of the sector at `origin`, open or not, whose `rangeTo` a cell is at most `range`. */
export function withinRange(clearance: Clearance, origin: Point, cell: Point, range: i32): Board {
  let board: Board = 0;
  if (clearance.hexagonal) {
    for (let bit = 0; bit < SECTOR_SIDE * SECTOR_SIDE; bit++) {
      board |= (<Board>(rangeTo(clearance, Boards.pointOf(origin, bit), cell) <= range)) << bit;
    }
    return board;
  }
  const x = Points.x(cell) - Points.x(origin);
  for (let row = 0; row < SECTOR_SIDE; row++) {
    const dy = gapTo(Points.y(cell) - Points.y(origin) - row, 0, clearance.agentHeight - 1);
    const reach = clearance.diagonals ? range : range - dy;
    const left = max(x - reach - clearance.agentWidth + 1, 0);
    const right = min(x + reach, SECTOR_SIDE - 1);
    if (dy <= range && left <= right) board |= (<Board>((2 << right) - (1 << left))) << (row * SECTOR_SIDE);
  }
  return board;
}

/** The first of `count` points, from index `from` on, that is at most `cells` from `centre` in x and in y; else `count`. */
export function nextNear(points: Span<Point>, from: i32, count: i32, centre: Point, cells: i32): i32 {
  const middle = i32x4.splat(centre);
  const most = i16x8.splat(<i16>min(cells, i16.MAX_VALUE));
  for (; from + 4 <= count; from += 4) {
    const beyond = i16x8.gt_s(i16x8.abs(i16x8.sub(points.vector(from), middle)), most);
    if (!i32x4.all_true(beyond)) break;
  }
  while (from < count && Points.chebyshev(points[from], centre) > cells) from++;
  return from;
}
