// The positions at which an order is fulfilled, as boards.
import { gapTo, Point, Points } from '../base/geometry';
import { exists } from '../base/memory';
import { NO_RANGE, SECTOR_SIDE } from '../base/terms';
import { Positions } from '../map/positions';
import { Board, Boards } from '../map/sector';
import { isInReach, isInSight, reachOf } from './arrival';
import { Aim, Kind } from './unit';

/** The positions of a sector that are within reach of a footprint on squares. On hexes there are a few more. */
function boardAround(kind: Kind, origin: Point, first: Point, last: Point, reach: i32): Board {
  const top = Points.y(first) - kind.height + 1 - Points.y(origin);
  const bottom = Points.y(last) - Points.y(origin);
  let board: Board = 0;
  for (let y = max(top - reach, 0); y <= min(bottom + reach, SECTOR_SIDE - 1); y++) {
    const across = kind.clearance.directionStep == 2 ? reach - gapTo(y, top, bottom) : reach;
    const left = max(Points.x(first) - kind.width + 1 - across - Points.x(origin), 0);
    const right = min(Points.x(last) + across - Points.x(origin), SECTOR_SIDE - 1);
    if (left <= right) board |= (<Board>((2 << right) - (1 << left))) << (y * SECTOR_SIDE);
  }
  return board;
}

/** Adds the open positions at which the aim is fulfilled by one goal or quarry. Sight counts only if `looking`. */
export function addPositions(positions: Positions, aim: Aim, first: Point, last: Point, looking: bool): void {
  const kind = aim.kind;
  const clearance = kind.clearance;
  const reach = reachOf(aim);
  const left = max(Points.x(first) - reach - kind.width + 1, 0) & -SECTOR_SIDE;
  const top = max(Points.y(first) - reach - kind.height + 1, 0) & -SECTOR_SIDE;
  const right = min(Points.x(last) + reach, clearance.width - 1);
  const bottom = min(Points.y(last) + reach, clearance.height - 1);
  // With 4 moves and no edges, to touch is to be within a range of 1.
  const isRange = aim.range != NO_RANGE || (reach > 0 && !clearance.diagonals && !clearance.ruled);
  const isExact = isRange && !clearance.hexagonal && !(looking && exists(aim.sight));
  for (let y = top; y <= bottom; y += SECTOR_SIDE) {
    for (let x = left; x <= right; x += SECTOR_SIDE) {
      const origin = Points.at(x, y);
      let board =
        boardAround(kind, origin, first, last, reach) & clearance.sectorOf(origin).board & ~positions.boardAt(origin);
      if (aim.minRange > 0 && !clearance.hexagonal) board &= ~boardAround(kind, origin, first, last, aim.minRange - 1);
      for (let rest = isExact ? 0 : board; rest != 0; rest &= rest - 1) {
        const point = Boards.pointOf(origin, <i32>ctz(rest));
        if (!isInReach(aim, point, first, last) || (looking && !isInSight(aim, point, first, last)))
          board ^= rest & -rest;
      }
      positions.addBoard(origin, board);
    }
  }
}
