// `findPath`, as phases that can pause and go on. `takeTurn` lists them:
//
//   Begin → Collect → Plan ─┬─ a beeline ──────────────────────────┬─ Found
//                      ↑    ├─ Route, for `exact: false` ──────────┤
//                      │    ├─ Jump ─────────────────┬─ Tighten ───┘
//                      │    └─ Seed → Search → Trace ┘
//                      │                ↓ refused, with `nearest`
//                   Gather ← Rank ← Flood ← Exclude
//
// The hierarchy never chooses a cheapest path. If it is there, a search that takes long asks it whether to give up.
import { Point } from '../base/geometry';
import { exists } from '../base/memory';
import { NO_DIRECTION, NO_POINT, Outcome, PATIENCE, SECTOR_WORK, Stage } from '../base/terms';
import { Hierarchy } from '../hierarchy/hierarchy';
import { shareSummit } from '../hierarchy/summit';
import { drawBeeline } from '../path/beeline';
import { writeLegs } from '../path/legs';
import { straighten } from '../path/line';
import { beginTightening, pullTaut } from '../path/tighten';
import { advanceJumps, beginJumps, canJump, traceJumps } from '../search/jump';
import { NO_NODE } from '../search/jump-nodes';
import { traceSearch } from '../search/trace';
import { clearGoals, collectGoals, EVERYWHERE } from './goals';
import { restart } from './mending';
import { beginRanking, excludePocket, gatherTies, rankPositions } from './nearest';
import { isShort, routeToGoals, stitchRoute } from './portal-path';
import { Phase, Query } from './query';
import { advanceProbe, advanceSearch, beginSearching, FIRST_RADIUS, isProbeDue, seedGoals } from './searching';

/** On a map of no more sectors than this, as one of 64×64 is, portals gain nothing. */
const SMALL_MAP: i32 = 64;

/** Draws the path to a single goal if it is a beeline that nothing can beat. */
export function tryBeeline(query: Query, goal: Point): bool {
  const clearance = query.clearance;
  // A link may save a turn, even where it saves no distance.
  if (goal == NO_POINT || (query.countsTurns && clearance.departures.length > 0)) return false;
  query.fromStart.aim(clearance, query.start, query.start, true);
  const cost = query.fromStart.distanceTo(goal) * clearance.costAt(clearance.indexOf(goal));
  if (cost > query.fromStart.at(goal)) return false;
  return drawBeeline(query.draft, query.terrain, goal, query.countsTurns ? query.heading : NO_DIRECTION);
}

/** Prices the draft into the legs. A staircase has more turns than what it replaces, so it is no tie where they count. */
function conclude(query: Query): void {
  const straightens = query.clearance.keepsToLine && !query.countsTurns && query.stamp == 0;
  if (straightens) straighten(query.draft, query.terrain, query.stations);
  query.best = writeLegs(query.legs, query.draft, query.terrain, query.countsTurns);
  query.enter(Phase.Found);
}

function stay(query: Query): void {
  query.draft.begin(query.start, NO_DIRECTION);
  conclude(query);
}

function begin(query: Query): void {
  query.stages = 0;
  query.means = Phase.Plan;
  query.consulted = false;
  query.refuted = false;
  query.partial = false;
  query.probing = false;
  query.flooded = false;
  query.radius = query.destination.count > 1 && query.exact ? FIRST_RADIUS : EVERYWHERE;
  if (exists(query.cover)) query.cover.clear(query.clearance);
  clearGoals(query);
  if (query.destination.satisfiedAt(query.start) >= 0) stay(query);
  else query.enter(Phase.Collect);
}

/** The goals cannot be reached. With `nearest` it goes on to `next`. */
function refuse(query: Query, next: Phase): void {
  if (query.bound == Infinity && !query.consulted) query.wasted = max(query.work - PATIENCE, 0);
  query.enter(query.wantsNearest ? next : Phase.Refused);
  if (query.wantsNearest) beginRanking(query);
}

/** The hierarchy has found no route. That rests on the whole map. */
function refute(query: Query): void {
  if (exists(query.cover)) query.cover.add(0, 0, EVERYWHERE);
  query.refuted = true;
  refuse(query, Phase.Rank);
}

function searchExactly(query: Query): void {
  const goal = query.collected == EVERYWHERE ? query.goals.only : NO_POINT;
  query.stages |= Stage.ExactSearch;
  // An edit may undo all the work of jumps, so those that have lost some give way to a search that can be mended.
  if (goal != NO_POINT && !query.countsTurns && query.lost == 0 && canJump(query.terrain)) {
    beginJumps(query.jumps, query.clearance, query.start, goal, query.bound);
    query.means = Phase.Jump;
    query.enter(Phase.Jump);
  } else beginSearching(query);
}

function plan(query: Query): void {
  const complete = query.collected == EVERYWHERE;
  query.draft.begin(query.start, query.heading);
  if (complete && query.goals.isEmpty) refuse(query, Phase.Rank);
  else if (complete && tryBeeline(query, query.goals.only)) {
    query.stages |= Stage.Beeline;
    conclude(query);
    if (query.best > query.bound) refuse(query, Phase.Flood);
  } else if (query.exact || query.clearance.sectorCount <= SMALL_MAP) searchExactly(query);
  else query.enter(Phase.Route);
}

function route(query: Query): void {
  const cost = routeToGoals(query, false);
  query.consulted = true;
  query.stages |= Stage.Route;
  if (cost == Infinity) refute(query);
  else if (isShort(query, cost) || !stitchRoute(query)) searchExactly(query);
  else if (query.clearance.keepsToLine) conclude(query);
  else query.enter(Phase.Found);
}

function consult(query: Query): void {
  const goal = query.goals.only;
  query.enter(query.means);
  if (!exists(query.hierarchy)) return;
  query.consulted = true;
  if (goal != NO_POINT && shareSummit(query.route, query.hierarchy, query.start, goal)) return;
  if (query.goals.isEmpty || routeToGoals(query, true) == Infinity) refute(query);
}

function beginFinishing(query: Query): void {
  // A path that has paid for its turns has no staircases.
  if (query.countsTurns || query.stamp != 0) conclude(query);
  else {
    if (exists(query.cover)) query.cover.add(query.draft.firstCorner(), query.draft.lastCorner(), 1);
    beginTightening(query.tightener, query.draft, query.terrain);
    query.enter(Phase.Tighten);
  }
}

function jump(query: Query): void {
  const budget = query.allowance;
  const left = advanceJumps(query.jumps, query.terrain, budget, query.cover);
  query.work += budget - left;
  if (exists(query.cover) && query.cover.isBreached) restart(query);
  if (left == 0 || query.phase == Phase.Begin) return;
  if (query.jumps.last != NO_NODE) {
    query.draft.begin(query.start, query.heading);
    traceJumps(query.jumps, query.clearance, query.draft);
    beginFinishing(query);
  } else if (query.wantsNearest) {
    // Jumps cannot tell which end is walled in.
    beginSearching(query);
    advanceProbe(query);
  } else refuse(query, Phase.Refused);
}

function search(query: Query): void {
  const next = advanceSearch(query);
  if (next == Phase.Exclude || next == Phase.Rank) refuse(query, next);
  else query.enter(next);
  if (next == Phase.Trace) query.draft.begin(query.start, query.heading);
}

function trace(query: Query): void {
  const runs = query.stamp != 0 ? 1 : query.allowance;
  const before = query.draft.runs.length;
  const left = traceSearch(query.search, query.draft, runs);
  query.work += query.draft.runs.length - before + 1;
  if (left == Infinity) restart(query);
  else if (query.stamp != 0) query.enter(Phase.Found);
  else if (left == 0) beginFinishing(query);
}

function tighten(query: Query): void {
  const runs = query.allowance;
  if (pullTaut(query.tightener, runs)) conclude(query);
  else query.work += runs;
}

function gather(query: Query): void {
  query.consulted = query.refuted && exists(query.hierarchy);
  query.enter(Phase.Plan);
}

/** Works on the phase in hand until it ends, or it is time to pause. */
function takeTurn(query: Query): void {
  const phase = query.phase;
  if (phase == Phase.Begin) begin(query);
  else if (phase == Phase.Collect) {
    if (collectGoals(query, query.radius)) query.enter(query.means == Phase.Plan ? Phase.Plan : Phase.Seed);
  } else if (phase == Phase.Plan) plan(query);
  else if (phase == Phase.Route) route(query);
  else if (phase == Phase.Jump) jump(query);
  else if (phase == Phase.Seed) {
    if (seedGoals(query)) query.enter(Phase.Search);
  } else if (phase == Phase.Search) search(query);
  else if (phase == Phase.Consult) {
    if (collectGoals(query, EVERYWHERE)) consult(query);
  } else if (phase == Phase.Trace) trace(query);
  else if (phase == Phase.Tighten) tighten(query);
  else if (phase == Phase.Exclude) {
    if (excludePocket(query)) query.enter(Phase.Flood);
  } else if (phase == Phase.Flood) {
    // Only the probe knows what is within a bound. Else it gets its share, in case the start is what is walled in.
    if ((query.bound == Infinity && !isProbeDue(query)) || advanceProbe(query)) query.enter(Phase.Rank);
  } else if (phase == Phase.Rank) {
    if (!rankPositions(query)) return;
    // Staying costs nothing.
    if (query.goals.isEmpty || query.goals.has(query.start)) stay(query);
    else query.enter(Phase.Gather);
  } else if (gatherTies(query)) gather(query);
}

/** Goes on with a query that has been begun and given its targets, for about `budget` of work. `hierarchy` may be none. */
export function advancePath(query: Query, hierarchy: Hierarchy, budget: f64): Outcome {
  // To consult the hierarchy takes time for each target.
  const patience: f64 = PATIENCE + (query.destination.count - 1) * SECTOR_WORK;
  query.hierarchy = hierarchy;
  while (query.phase < Phase.Found) {
    if (budget <= 0) return Outcome.Unfinished;
    if (query.phase == Phase.Route && !exists(hierarchy)) return Outcome.NeedsHierarchy;
    // Another query has renumbered the jump points. That is no edit, so it must not change the means.
    if (query.phase == Phase.Jump && query.jumps.generation != query.clearance.jumpGraph.generation)
      query.enter(Phase.Plan);
    const consults = exists(hierarchy) && !query.consulted && query.phase == query.means && query.phase != Phase.Plan;
    if (consults && query.work >= patience) query.enter(Phase.Consult);
    const before = query.work;
    query.pause = consults && before < patience ? min(before + budget, patience) : before + budget;
    takeTurn(query);
    budget -= query.work - before;
  }
  return query.phase == Phase.Refused ? Outcome.NoPath : query.partial ? Outcome.Partial : Outcome.Complete;
}

/** Answers a query at once. The path is in its legs. */
export function findPath(query: Query, hierarchy: Hierarchy): Outcome {
  return advancePath(query, hierarchy, Infinity);
}

/** The index of the target that the path just found reaches, or else comes nearest. */
export function goalIndexOf(query: Query): i32 {
  const end = <Point>query.legs.last().end;
  return query.partial ? query.nearest.beginAt(end) : query.destination.satisfiedAt(end);
}
