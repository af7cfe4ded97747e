// Whether narrow values were enough for a search that has ended.
import { TOLERANCE } from '../base/geometry';
import { SECTOR_CELLS } from '../map/sector';
import { exactScale, Search } from './search';
import { NARROW_UNREACHED } from './values';

/** Whether a search that found nothing for `bound` or less may have dropped a value that matters, as too large. */
export function mayHaveOverflowed(search: Search, bound: f64): bool {
  const clearance = search.clearance;
  const capacity = <f64>NARROW_UNREACHED / search.scale;
  if (search.wide || bound < capacity) return false;
  if (clearance.ruled || clearance.departures.length > 0 || search.heap.length > 0) return true;
  return search.lastKey + SECTOR_CELLS * 2 * (<f64>search.terrain.dearest + clearance.turnCost) >= capacity;
}

/** Whether it has come upon a move that an edit made after its scale was chosen, and that needs a finer one. */
export function isTooCoarse(search: Search): bool {
  const clearance = search.clearance;
  const needed = exactScale(clearance, false, 0);
  if (search.wide || (needed > 0 && needed <= search.scale * (1 + TOLERANCE))) return false;
  for (let page = 0; page < search.pages.length; page++) {
    const sector = clearance.sectors[search.pages[page].sector];
    if (sector.linked || sector.ruled || sector.cheapest < search.cheapest) return true;
  }
  return false;
}
