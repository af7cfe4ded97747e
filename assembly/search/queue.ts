// Which page the search expands next.
import { Point } from '../base/geometry';
import { PackedHeap } from '../base/heap';
import { SECTOR_SIDE } from '../base/terms';
import { Boards, FULL_BOARD } from '../map/sector';
import { aimSearch, NO_PAGE, Page, Search } from './search';

/** Takes the page with the least key off the heap. `NO_PAGE` if none is under the limit. */
export function nextPage(search: Search): i32 {
  const heap = search.heap;
  while (heap.length > 0) {
    const key = PackedHeap.leastKey(heap);
    if (key >= search.limit) break;
    const index = search.table.entries[PackedHeap.pop(heap)] - 1;
    const page = search.pages[index];
    if (key != page.key) continue;
    page.key = Infinity;
    if (key > search.lastKey) search.lastKey = key;
    return index;
  }
  return NO_PAGE;
}

/** No value that a queued page has yet to pass on costs less. Which of a filled page's values are new is not known. */
function leastOffered(search: Search, page: Page): f64 {
  let least: f64 = Infinity;
  if (page.filled) return 0;
  for (let cell = 0; cell < search.plan.fanCount * SECTOR_SIDE; cell++) {
    const value = search.read(page.rims, cell);
    // A wall holds 0 or less.
    if (value > 0 && value < least) least = value;
  }
  return least < Infinity ? least / search.scale : 0;
}

/** Heads a search that is under way for another position, or for the same by a new bound. Its values still hold. */
export function redirect(search: Search, target: Point): void {
  const heap = search.heap;
  const count = heap.length;
  aimSearch(search, target);
  // The new heap grows over the entries of the old that have been read.
  heap.length = 0;
  for (let i = 0; i < count; i++) {
    const index = search.table.entries[<i32>heap[i].bits] - 1;
    const page = search.pages[index];
    if (PackedHeap.keyOf(heap[i]) != page.key) continue;
    page.key = Infinity;
    const rest = search.bound.over(page.origin, Boards.lastCorner(page.origin, FULL_BOARD));
    search.enqueue(index, <f32>(leastOffered(search, page) + rest));
  }
}
