// Which page the search expands next.
import { Point } from '../base/geometry';
import { PackedHeap } from '../base/heap';
import { Boards, FULL_BOARD } from '../map/sector';
import { aimSearch, NO_PAGE, Search } from './search';

/** Takes the page with the least key off the heap. `NO_PAGE` if none is under the limit. */
export function nextPage(search: Search): i32 {
  const heap = search.heap;
  while (heap.length > 0 && PackedHeap.leastKey(heap) < search.limit) {
    const key = PackedHeap.leastKey(heap);
    const index = search.table.entries[PackedHeap.pop(heap)] - 1;
    const page = search.pages[index];
    if (key != page.key) continue;
    page.key = Infinity;
    page.least = Infinity;
    if (key > search.lastKey) search.lastKey = key;
    return index;
  }
  return NO_PAGE;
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
    search.enqueue(index, page.least + <f32>rest, page.least);
  }
}
