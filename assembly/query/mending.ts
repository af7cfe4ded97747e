// What a search in slices does about edits between them. Its sector search is mended. All else that it has concluded
// rests on its cover, and an edit there makes it begin again.
import { Point, Points } from '../base/geometry';
import { SECTOR_SIDE, SECTOR_WORK } from '../base/terms';
import { allowForEdits, canJumpIn } from '../search/jump-edits';
import { mendSector } from '../search/mend';
import { redirect } from '../search/queue';
import { seedSector } from '../search/seeds';
import { Phase, Query } from './query';

export function restart(query: Query): void {
  query.lost += query.work - query.begun + 1;
  query.begun = query.work;
  query.enter(Phase.Begin);
}

/** Has the sector search go on, if it had ended. */
function reopen(query: Query): void {
  if (query.phase == Phase.Exclude) restart(query);
  if (query.phase != Phase.Trace && query.phase != Phase.Tighten) return;
  query.lost += query.work - query.begun;
  query.enter(Phase.Search);
}

function mendAt(query: Query, origin: Point): void {
  // A bound may go by where each link lies.
  if (query.clearance.sectorOf(origin).linked && query.clearance.hasShortcuts) query.cover.savings = -1;
  if (query.means == Phase.Jump && !canJumpIn(query.jumps, query.clearance, origin))
    query.cover.forbid(origin, origin + Points.at(SECTOR_SIDE - 1, SECTOR_SIDE - 1), 1);
  if (query.probing && !query.flooded && mendSector(query.probe, origin)) {
    query.lost += query.probe.expansions * SECTOR_WORK;
    query.probing = false;
  }
  if (query.means != Phase.Search || !mendSector(query.search, origin)) return;
  query.lost += 9 * SECTOR_WORK;
  seedSector(query.search, query.goals, origin);
  reopen(query);
}

/** Steps have changed in the box from `first` to `last`. Call `resumePath` after the last such box. */
export function mendPath(query: Query, first: Point, last: Point): void {
  if (query.phase == Phase.Begin) return;
  if (query.cover.touches(first, last)) restart(query);
  for (let y = Points.y(first) & -SECTOR_SIDE; y <= Points.y(last); y += SECTOR_SIDE) {
    for (let x = Points.x(first) & -SECTOR_SIDE; x <= Points.x(last) && query.phase != Phase.Begin; x += SECTOR_SIDE)
      mendAt(query, Points.at(x, y));
  }
}

/** After edits: cheaper ground or a new link anywhere may promise a way that the search had ruled out. */
export function resumePath(query: Query): void {
  const clearance = query.clearance;
  // A route would have to wait for the hierarchy, which edits may keep out of date.
  query.exact = true;
  // The terrain has forgotten what it had read of its matrix.
  if (query.terrain.hasMatrix) query.terrain.dearest = Infinity;
  if (query.phase == Phase.Begin) return;
  const weakened = query.cover.takeSummary(clearance);
  const arrived = query.destination.satisfiedAt(query.start) >= 0;
  if (arrived || query.phase == Phase.Route || (weakened && query.partial && query.bound < Infinity)) restart(query);
  else if (query.means == Phase.Jump && !allowForEdits(query.jumps, clearance, query.phase == Phase.Tighten))
    restart(query);
  else if (query.means == Phase.Search && weakened) {
    redirect(query.search, query.start);
    if (query.search.settled < query.search.limit || query.radius < clearance.width + clearance.height) reopen(query);
  }
}
