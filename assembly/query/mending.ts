// What a search in slices does about edits between them. Its sector search is mended. All else that it has concluded
// rests on its cover, and an edit there makes it begin again.
import { Point, Points } from '../base/geometry';
import { SECTOR_SIDE, SECTOR_WORK } from '../base/terms';
import { outlastsEdits } from '../search/jump';
import { mendSector } from '../search/mend';
import { redirect } from '../search/queue';
import { exactScale } from '../search/search';
import { reachOf } from './goals';
import { Phase, Query } from './query';
import { seedSector } from './searching';

export function restart(query: Query): void {
  query.lost += query.work - query.begun + 1;
  query.begun = query.work;
  query.enter(Phase.Begin);
}

function isNearTarget(query: Query, first: Point, last: Point): bool {
  for (let i = 0; i < query.targetCount; i++) {
    const target = query.targets[i];
    if (Points.chebyshev(target, Points.nearestIn(first, last, target)) <= reachOf(query)) return true;
  }
  return false;
}

/** Has the sector search go on, if it had ended. */
function reopen(query: Query): void {
  if (query.phase == Phase.Exclude) restart(query);
  if (query.phase != Phase.Trace && query.phase != Phase.Tighten) return;
  query.lost += query.work - query.begun;
  query.enter(Phase.Search);
}

function mendAt(query: Query, origin: Point): void {
  if (query.probing && !query.flooded && mendSector(query.probe, origin)) {
    query.lost += query.probe.expansions * SECTOR_WORK;
    query.probing = false;
  }
  if (query.means != Phase.Search || !mendSector(query.search, origin)) return;
  query.lost += 9 * SECTOR_WORK;
  seedSector(query, origin);
  reopen(query);
}

/** Steps have changed in the box from `first` to `last`. Call `resumePath` after the last such box. */
export function mendPath(query: Query, first: Point, last: Point): void {
  if (query.phase == Phase.Begin) return;
  if (query.cover.touches(first, last) || isNearTarget(query, first, last)) restart(query);
  for (let y = Points.y(first) & -SECTOR_SIDE; y <= Points.y(last); y += SECTOR_SIDE) {
    for (let x = Points.x(first) & -SECTOR_SIDE; x <= Points.x(last) && query.phase != Phase.Begin; x += SECTOR_SIDE)
      mendAt(query, Points.at(x, y));
  }
}

/** After edits: cheaper ground or a new link anywhere may promise a way that the search had ruled out. */
export function resumePath(query: Query): void {
  const clearance = query.clearance;
  const weakened =
    clearance.hasShortcuts ||
    clearance.cheapest < query.cheapest ||
    clearance.usual != query.usual ||
    clearance.savings > query.savings;
  query.noteBound();
  // A route would have to wait for the hierarchy, which edits may keep out of date.
  query.exact = true;
  if (query.phase == Phase.Begin) return;
  const searching = query.means == Phase.Search;
  const coarse = searching && !query.search.wide && exactScale(clearance, query.countsTurns, 0) != query.search.scale;
  if (query.phase == Phase.Route || coarse || (weakened && query.partial && query.bound < Infinity)) restart(query);
  else if (query.means == Phase.Jump && !outlastsEdits(query.jumps, query.terrain)) restart(query);
  else if (searching && weakened) {
    redirect(query.search, query.start);
    if (query.search.settled < query.search.limit || query.radius < clearance.width + clearance.height) reopen(query);
  }
}
