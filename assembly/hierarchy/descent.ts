// The cost from a route's start to any portal, worked out on demand by carrying the lifted costs back down the tree
// (compare Strasser and Zeitz, "A Fast and Tight Heuristic for A* in Road Networks"). A query pays for each region that
// it asks about once, and for no other.
import { LANES, Lanes } from '../base/lanes';
import { Region } from './region';
import { Route } from './route';
import { crossOver, TopSlots } from './tops';

/** Fills in the costs of coming in by the boundary of a top region, as far as the search across those has found them. */
function enterTop(route: Route, region: Region, arrivals: i32): void {
  const hierarchy = route.hierarchy;
  for (let slot = region.firstBoundary; slot < region.size; slot++) {
    const twin = crossOver(hierarchy, region.portals[slot]);
    const visited = route.vectorsOf(TopSlots.region(hierarchy, twin)).visited;
    if (visited != 0) route.costsAt(arrivals)[slot] = route.costsAt(visited)[<i32>twin];
  }
}

/** Given the costs of coming in by the region's boundary, fills in those of its separators, the last first. */
function descendThrough(route: Route, region: Region, arrivals: i32): void {
  const costs = route.costsAt(arrivals);
  const forward = route.vectorsOf(region).forward;
  const stride = region.stride;
  const last = <i32>region.separators - 1;
  const columns = region.columns;
  for (let slot = last & -LANES; slot >= 0; slot -= LANES) {
    // Four at a time: first from all the later slots, then among themselves.
    const a = columns.from(slot * stride);
    const b = columns.from(min(slot + 1, last) * stride);
    const c = columns.from(min(slot + 2, last) * stride);
    const d = columns.from(min(slot + 3, last) * stride);
    let viaA = f32x4.splat(Infinity);
    let viaB = viaA;
    let viaC = viaA;
    let viaD = viaA;
    for (let j = slot + LANES; j < stride; j += LANES) {
      const later = costs.vector(j);
      viaA = f32x4.pmin(viaA, f32x4.add(later, a.vector(j)));
      viaB = f32x4.pmin(viaB, f32x4.add(later, b.vector(j)));
      viaC = f32x4.pmin(viaC, f32x4.add(later, c.vector(j)));
      viaD = f32x4.pmin(viaD, f32x4.add(later, d.vector(j)));
    }
    let own = Lanes.lowestOfEach(viaA, viaB, viaC, viaD);
    if (forward != 0) own = f32x4.pmin(own, route.costsAt(forward).vector(slot));
    // A column has nothing for its own slot or those before it, so a lane past the last separator adds nothing.
    for (let round = 0; round < min(last - slot, LANES - 1); round++) {
      const viaOwn = Lanes.lowestOfEach(
        f32x4.add(own, a.vector(slot)),
        f32x4.add(own, b.vector(slot)),
        f32x4.add(own, c.vector(slot)),
        f32x4.add(own, d.vector(slot)),
      );
      own = f32x4.pmin(own, viaOwn);
    }
    costs.setVector(slot, own);
  }
}

/**
 * The offset of a merged region's costs from the start, by slot: to stand before each portal, on the side from which it
 * is entered. The route must have no goals, so that nothing was pruned.
 */
export function arrivalsOf(route: Route, region: Region): i32 {
  const known = route.vectorsOf(region).arrivals;
  if (known != 0) return known;
  const above = region.isTop ? 0 : arrivalsOf(route, region.parent);
  const arrivals = route.claim(max(region.size, 1));
  route.mark(region).arrivals = arrivals;
  if (above == 0) {
    enterTop(route, region, arrivals);
  } else {
    const places = region.parent.placesOf(i32(region == region.parent.right));
    const outer = route.costsAt(above);
    const boundary = route.costsAt(arrivals).from(region.firstBoundary);
    for (let place = region.boundaryCount - 1; place >= 0; place--) boundary[place] = outer[places[place]];
  }
  if (region.separators > 0) descendThrough(route, region, arrivals);
  return arrivals;
}
