// Copies the hierarchy's state out for the debug views.
import { Point } from '../base/geometry';
import { Span } from '../base/memory';
import { Hierarchy } from './hierarchy';

export function isMerged(hierarchy: Hierarchy, id: i32): bool {
  return hierarchy.regions[id].merged;
}

export function countPortals(hierarchy: Hierarchy, point: Point): i32 {
  const leaf = hierarchy.leafOf(point);
  return <i32>leaf.separators + leaf.boundaryCount;
}

/**
 * For each portal of the sector at `point`: its inner and outer `Point`, its kind, and the cost from coming in through
 * it to standing before each portal.
 */
export function copySector(hierarchy: Hierarchy, point: Point, out: Span<f64>): void {
  const leaf = hierarchy.leafOf(point);
  let at = 0;
  for (let i = 0; i < leaf.size; i = leaf.slotAfter(i)) {
    out[at++] = leaf.portals[i].inner;
    out[at++] = leaf.portals[i].outer;
    out[at++] = leaf.portals[i].kind;
    for (let j = 0; j < leaf.size; j = leaf.slotAfter(j)) out[at++] = leaf.entry(i, j)[0];
  }
}
