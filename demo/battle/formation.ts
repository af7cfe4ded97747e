// Draws troops up in ranks, as offsets for `crowd.moveGroup`.
import type { Cell, Unit } from 'sectorpath';
import { GIANT_SIDE } from './troops.js';

/** How troops stand at the end of a march: drawn up in ranks, or as they stood when they set out. */
export type Formation = 'ranks' | 'kept';

/** Cells from one place to the next. A giant fits on any, and soldiers can pass between them. */
const SPACING = GIANT_SIDE;
/** A rank is this many times as long as a file. */
const ASPECT = 3;

/**
 * One offset for each unit, in ranks that face the way from the units to `goal`. Those for which `isRear` holds stand
 * behind. Otherwise the foremost make the front and the leftmost the left, so that few have to cross.
 */
export function ranks(units: readonly Unit[], goal: Cell, isRear: (unit: Unit) => boolean): Cell[] {
  const east = units.reduce((sum, { x }) => sum + goal.x - x, 0);
  const south = units.reduce((sum, { y }) => sum + goal.y - y, 0);
  const [forward, across] = Math.abs(east) >= Math.abs(south) ? (['x', 'y'] as const) : (['y', 'x'] as const);
  const sign = (forward === 'x' ? east : south) < 0 ? -1 : 1;
  const order = units
    .map((unit, index) => ({ index, rear: Number(isRear(unit)), ahead: sign * unit[forward], aside: unit[across] }))
    .sort((a, b) => a.rear - b.rear || b.ahead - a.ahead);
  const depth = Math.ceil(Math.sqrt(units.length / ASPECT));
  const length = Math.ceil(units.length / depth);
  const offsets = units.map(() => ({ x: 0, y: 0 }));
  for (let rank = 0; rank < depth; rank++) {
    const members = order.slice(rank * length, (rank + 1) * length).sort((a, b) => a.aside - b.aside);
    for (const [file, { index }] of members.entries()) {
      offsets[index][forward] = sign * ((depth >> 1) - rank) * SPACING;
      offsets[index][across] = (file - (members.length >> 1)) * SPACING;
    }
  }
  return offsets;
}
