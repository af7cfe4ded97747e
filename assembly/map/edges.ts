// Edges, as a footprint meets them. A step pays the dearest edge that the leading side of the footprint crosses, so each
// plane of `edgeCosts` holds, for one axis, the dearest edge along one side. A cell owns the edges to its right and
// below it; a step right from x finds its cost at x + width - 1, and a step left at x - 1. Once an edge is one-way, the
// steps left and up have planes of their own.
import { Direction, Point, Points } from '../base/geometry';
import { LANES } from '../base/lanes';
import { Span } from '../base/memory';
import { SECTOR_SIDE } from '../base/terms';
import { Clearance } from './clearance';
import { Hexes } from './hexes';
import { Board } from './sector';

/** Directions from this one on lead to a cell that owns the edge between. */
export const EDGE_AXES: i32 = 4;

/** The gap between the axes that the agent's edges can have. Squares that touch at a corner have no edge. */
export function axisStep(clearance: Clearance): i32 {
  return clearance.hexagonal ? 1 : 2;
}

/** Stores one sector's part of the plane of the steps in `direction`, by owner, and returns the cells at which it changed. */
export function packEdges(
  clearance: Clearance,
  origin: Point,
  direction: Direction,
  costs: Span<f32>,
  stride: i32,
): Board {
  const axis = direction % EDGE_AXES;
  const backward = clearance.indexOf(origin) + clearance.offsets[axis] + clearance.edgeOffsets[axis + EDGE_AXES];
  const owners = direction == axis ? backward - clearance.backGap : backward;
  let changed: Board = 0;
  for (let cell = 0; cell < SECTOR_SIDE * SECTOR_SIDE; cell += LANES) {
    const stored = clearance.edgeCosts.from(owners + (cell >> 3) * clearance.stride + (cell & 7));
    const fresh = costs.vector((cell >> 3) * stride + (cell & 7));
    changed |= (<Board>i32x4.bitmask(f32x4.ne(stored.vector(0), fresh))) << cell;
    stored.setVector(0, fresh);
  }
  return changed;
}

/** Recomputes which steps out of a box of positions cross an edge. */
export function updateFences(clearance: Clearance, first: Point, last: Point): void {
  const step = axisStep(clearance);
  for (let y = Points.y(first); y <= Points.y(last); y++) {
    for (let x = Points.x(first); x <= Points.x(last); x += LANES) {
      const point = Points.at(x, y);
      const index = clearance.indexOf(point);
      let fences = i32x4.splat(0);
      for (let way = 0; way < 8; way += step) {
        const costs = clearance.edgeCosts.from(index + clearance.edgeOffsets[way]);
        const either = v128.or(costs.vector(0), costs.vector(way < EDGE_AXES ? clearance.backGap : -clearance.backGap));
        fences = v128.or(fences, v128.and(f32x4.ne(either, f32x4.splat(0)), i32x4.splat(1 << way)));
      }
      const bytes = i32x4.extract_lane(i8x16.narrow_i16x8_u(i16x8.narrow_i32x4_u(fences, fences), fences), 0);
      for (let lane = min(Points.x(last) - x, LANES - 1); lane >= 0; lane--) {
        const own = bytes >> (8 * lane);
        const sides = clearance.hexagonal && own & 0xff ? Hexes.directions(clearance.lattice, point + lane) : 0xff;
        clearance.fences[index + lane] = <u8>(own & sides);
      }
    }
  }
}
