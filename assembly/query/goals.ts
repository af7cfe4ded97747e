// Collects a query's goals. Of many targets, only those near the start are looked at until the search needs more.
import { Points } from '../base/geometry';
import { exists } from '../base/memory';
import { SECTOR_SIDE, SECTOR_WORK } from '../base/terms';
import { Hierarchy } from '../hierarchy/hierarchy';
import { nextNear } from '../map/range';
import { Phase, Query } from './query';

/** A radius that takes in any map. */
export const EVERYWHERE: i32 = 1 << 16;

/** Goes on collecting the goals of every sector that comes within `radius` of the start. Returns whether it is done. */
export function collectGoals(query: Query, radius: i32): bool {
  const destination = query.destination;
  const reach = destination.reach;
  const margin = reach + SECTOR_SIDE;
  while (query.collected < radius) {
    query.item = nextNear(destination.targets, query.item, destination.count, query.start, radius + margin);
    if (query.item == destination.count) {
      query.collected = radius;
      break;
    }
    const target = destination.targets[query.item];
    const known = query.collected >= 0 && Points.chebyshev(target, query.start) <= query.collected + margin;
    if (exists(query.cover) && query.part == 0) query.cover.add(target, target, reach);
    query.part = !known && destination.addGoals(target, query.part) ? query.part + 1 : 0;
    query.item += i32(query.part == 0);
    if (!query.spend((SECTOR_WORK + (known ? 0 : reach)) >> 2)) return false;
  }
  return true;
}

export function clearGoals(query: Query): void {
  query.goals.clear(query.clearance);
  query.collected = -1;
}

/** For a question that only needs a route: collects all goals without a pause, and returns whether there is any. */
export function collectAll(query: Query, hierarchy: Hierarchy): bool {
  query.hierarchy = hierarchy;
  query.pause = Infinity;
  query.enter(Phase.Begin);
  clearGoals(query);
  collectGoals(query, EVERYWHERE);
  return !query.goals.isEmpty;
}
