// A field with `range` has for its goals the positions that come within range of the cells asked for.
import { Point, Points } from '../base/geometry';
import { List, Span } from '../base/memory';
import { SECTOR_SIDE } from '../base/terms';
import { Positions } from '../map/positions';
import { withinRange } from '../map/range';
import { Boards } from '../map/sector';

/** js/ reads it as two integers. */
@unmanaged
export class End {
  point: Point;
  /** The place in the list of the first target that it has in range. */
  target: i32;
}

/** Lists each position that is within `range` of any of `targets`, open or not, once. `listed` starts empty. */
export function listEnds(ends: List<End>, listed: Positions, targets: Span<Point>, count: i32, range: i32): void {
  const clearance = listed.clearance;
  ends.length = 0;
  for (let i = 0; i < count; i++) {
    const target = targets[i];
    const left = max(Points.x(target) - range - clearance.agentWidth + 1, 0) & -SECTOR_SIDE;
    const top = max(Points.y(target) - range - clearance.agentHeight + 1, 0) & -SECTOR_SIDE;
    for (let y = top; y <= min(Points.y(target) + range, clearance.height - 1); y += SECTOR_SIDE) {
      for (let x = left; x <= min(Points.x(target) + range, clearance.width - 1); x += SECTOR_SIDE) {
        const origin = Points.at(x, y);
        const free = ~listed.boardAt(origin);
        const fresh = free == 0 ? free : free & withinRange(clearance, origin, target, range);
        listed.addBoard(origin, fresh);
        for (let rest = fresh; rest != 0; rest &= rest - 1) {
          const end = ends.push();
          end.point = Boards.pointOf(origin, <i32>ctz(rest));
          end.target = i;
        }
      }
    }
  }
}
