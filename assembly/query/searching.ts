// A query's sector search. It runs from the goals toward the start, so that any number of goals share one estimate,
// goals that are walled in end it at once, and the path is traced in the order in which it is walked.
import { Points, TOLERANCE } from '../base/geometry';
import { exists } from '../base/memory';
import { SECTOR_WORK } from '../base/terms';
import { Boards, FULL_BOARD } from '../map/sector';
import { expand, hasReachedAny, spread } from '../search/expand';
import { coverSector } from '../search/mend';
import { isTooCoarse, mayHaveOverflowed } from '../search/precision';
import { nextPage, redirect } from '../search/queue';
import { aimSearch, beginSearch, Course, exactScale, NO_PAGE, WIDE } from '../search/search';
import { seedMoves, seedSector } from '../search/seeds';
import { valueFrom } from '../search/trace';
import { EVERYWHERE } from './goals';
import { Phase, Query } from './query';

/** Goals are taken in by rings around the start. The first has this radius, and each next twice the last's. */
export const FIRST_RADIUS: i32 = 4;
/** The probe gets one expansion for this many of the search's. */
const PROBE_SHARE: i32 = 8;

function beginAtScale(query: Query, scale: f64): Phase {
  beginSearch(query.search, query.terrain, Course.Backward, query.countsTurns, scale);
  aimSearch(query.search, query.start);
  query.seeded = -1;
  return Phase.Seed;
}

export function beginSearching(query: Query): void {
  query.means = Phase.Search;
  if (query.stamp != 0) {
    const known = query.keptStamp == query.stamp && query.keptGoal == query.goals.only && !query.kept.wide;
    query.search = query.kept;
    query.keptStamp = query.stamp;
    query.keptGoal = query.goals.only;
    if (known) {
      redirect(query.kept, query.start);
      query.enter(Phase.Search);
      return;
    }
  }
  query.radius = query.collected == EVERYWHERE && query.goals.boards.length == 1 ? EVERYWHERE : FIRST_RADIUS;
  query.enter(beginAtScale(query, exactScale(query.clearance, query.countsTurns, 0)));
}

/** Goes on seeding the ring in hand. Returns whether it is done. */
export function seedGoals(query: Query): bool {
  while (query.item < query.goals.boards.length) {
    const origin = query.goals.boards[query.item++].origin;
    const closest = Points.nearestIn(origin, Boards.lastCorner(origin, FULL_BOARD), query.start);
    const gap = Points.chebyshev(query.start, closest);
    if (gap <= query.seeded || gap > query.radius) continue;
    seedSector(query.search, query.goals, origin);
    if (!query.spend(SECTOR_WORK >> 1)) return false;
  }
  query.seeded = query.radius;
  return true;
}

/** Spreads a second search, from the start, by a page. Returns whether it has been everywhere. */
export function advanceProbe(query: Query): bool {
  const probe = query.probe;
  if (!query.probing) {
    const scale = exactScale(query.clearance, query.countsTurns, query.bound);
    beginSearch(probe, query.terrain, Course.Forward, query.countsTurns && query.bound < Infinity, scale);
    probe.limit = query.bound;
    seedMoves(probe, query.start, query.heading);
    // A blocked start has no page.
    if (exists(query.cover)) coverSector(probe, Boards.origin(query.start), query.cover);
    query.probing = true;
  }
  if (!query.flooded && spread(probe, 1)) {
    query.flooded = query.probing = !isTooCoarse(probe);
    for (let page = 0; exists(query.cover) && page < probe.pages.length; page++)
      coverSector(probe, probe.pages[page].origin, query.cover);
  }
  query.work += SECTOR_WORK;
  return query.flooded;
}

export function isProbeDue(query: Query): bool {
  if (query.flooded || query.collected < EVERYWHERE) return false;
  return query.work - query.begun > ((query.probing ? query.probe.expansions : 0) + 1) * PROBE_SHARE * SECTOR_WORK;
}

/** Goes on until the search has ended, or needs more goals. Returns the phase that is to follow: after a refusal, that of `nearest`. */
export function advanceSearch(query: Query): Phase {
  const search = query.search;
  // No path to a goal that is not seeded yet costs less.
  const horizon = query.radius < EVERYWHERE ? search.bound.beyond(query.radius + 1) * (1 - TOLERANCE / 2) : Infinity;
  const most = min(query.bound, horizon);
  // A search that is kept settles all ties, so that what was asked of it before cannot show.
  const slack = search == query.kept ? 1 + TOLERANCE : 1;
  // A blocked start has no value of its own, so any page may be the one that settles it.
  const watched = query.terrain.isOpen(query.start) ? query.clearance.sectorIndexOf(query.start) : -1;
  // The hierarchy cannot say whether avoided cells wall the start in, and `nearest` would try one pocket after another.
  const probes = query.probing || query.terrain.hasWalls || (query.partial && !query.refuted);
  let best = valueFrom(search, query.start, query.heading) / search.scale;
  search.limit = min(most, best * slack);
  for (; query.work < query.pause; query.work += SECTOR_WORK) {
    if (probes && isProbeDue(query)) {
      if (advanceProbe(query) && !hasReachedAny(query.probe, query.goals)) return Phase.Rank;
      continue;
    }
    const page = nextPage(search);
    if (page == NO_PAGE) break;
    expand(search, page);
    if (watched >= 0 && search.pages[page].sector != watched) continue;
    best = valueFrom(search, query.start, query.heading) / search.scale;
    search.limit = min(most, best * slack);
  }
  if (query.work >= query.pause) return Phase.Search;
  query.best = best;
  if (isTooCoarse(search)) return beginAtScale(query, WIDE);
  if (best < Infinity && best <= query.bound && best <= horizon * (1 + TOLERANCE)) return Phase.Trace;
  if (horizon < query.bound) {
    query.radius = query.radius < max(query.clearance.width, query.clearance.height) ? 2 * query.radius : EVERYWHERE;
    return Phase.Collect;
  }
  return best < Infinity || !mayHaveOverflowed(search, query.bound) ? Phase.Exclude : beginAtScale(query, WIDE);
}
