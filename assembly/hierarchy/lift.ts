// The query on the region tree. The start is joined to every portal that it reaches in its sector, and so is each
// goal. Those cost vectors are lifted toward the root, through each region's separators. Wherever a vector from the
// start and one to the goals share a separator, their sum is a route, and the least sum is the best.
import { gapTo, Point, Points } from '../base/geometry';
import { LANES, Lanes } from '../base/lanes';
import { Span } from '../base/memory';
import { NO_POINT } from '../base/terms';
import { Positions } from '../map/positions';
import { Board, Boards } from '../map/sector';
import { Course } from '../search/search';
import { Hierarchy } from './hierarchy';
import { MinPlus } from './min-plus';
import { Region } from './region';
import { NO_CROSSING, Route, resetRoute, WITHIN_SECTOR } from './route';
import { enterSector, portalBoard, readEntryCosts, readExitCosts, SectorSolver, solveSector } from './sector-costs';
import { BOUND_SLACK, searchTops } from './tops';

/** Sets aside a cost vector, with a vector to spare, in `leaf` and each region above it. Returns where the last ends. */
function setAside(route: Route, leaf: Region, backward: bool, offset: i32): i32 {
  for (let region = leaf; ; region = region.parent) {
    const vectors = route.mark(region);
    if (backward && vectors.backward != 0) break;
    if (backward) vectors.backward = offset;
    else vectors.forward = offset;
    offset += region.stride + LANES;
    if (region.isTop) break;
  }
  return offset;
}

/** After a forward solve: the cheapest of `goals` to get to, or `NO_POINT`. */
export function cheapestGoal(solver: SectorSolver, goals: Board): Point {
  let best = NO_POINT;
  let least: f32 = Infinity;
  for (; goals != 0; goals &= goals - 1) {
    const goal = Boards.pointOf(solver.origin, <i32>ctz(goals));
    const cost = solver.costAt(goal);
    if (cost >= least) continue;
    least = cost;
    best = goal;
  }
  return best;
}

function joinSector(route: Route, leaf: Region): void {
  const solver = route.solver;
  const vectors = route.vectorsOf(leaf);
  const goals = vectors.backward != 0 ? route.goals.boardAt(leaf.first) : 0;
  const portals = portalBoard(leaf);
  if (vectors.forward != 0) {
    enterSector(solver, leaf.first, Course.Forward, false);
    solveSector(solver, Boards.only(route.start), portals | goals);
    readExitCosts(solver, leaf, route.costsAt(vectors.forward));
    route.localGoal = cheapestGoal(solver, goals);
    if (route.localGoal != NO_POINT) {
      route.cost = solver.costAt(route.localGoal);
      route.meeting = leaf;
      route.slot = WITHIN_SECTOR;
    }
  }
  if (goals != 0) {
    enterSector(solver, leaf.first, Course.Backward, popcnt(goals) > 1);
    solveSector(solver, goals, portals);
    readEntryCosts(solver, leaf, route.costsAt(vectors.backward));
    route.goalSectorsLeft--;
  }
}

/** Lowers the region's costs to those of one of its halves. */
function gather(out: Span<f32>, region: Region, side: i32, half: Span<f32>): void {
  const origins = region.originsOf(side);
  // The spare vector makes the place past the last Infinity.
  const costs = half.from(region.half(side).firstBoundary);
  const stride = region.stride;
  if (stride == 0) return;
  let slot = 0;
  do {
    const places = origins.from(slot);
    const lanes = f32x4(costs[places[0]], costs[places[1]], costs[places[2]], costs[places[3]]);
    out.setVector(slot, f32x4.pmin(out.vector(slot), lanes));
    slot += LANES;
  } while (slot < stride);
}

/** No route from the start to a cell of the box from `first` to `last` costs less. */
function boundFromStart(route: Route, first: Point, last: Point): f32 {
  const dx = gapTo(Points.x(route.start), Points.x(first), Points.x(last));
  const dy = gapTo(Points.y(route.start), Points.y(first), Points.y(last));
  return <f32>route.hierarchy.clearance.distance(dx, dy) * route.pace - route.savings;
}

/** Whether a route through any of four slots may still be the best, given its cost on one side and how far the other is. */
function anyPromising(route: Route, region: Region, slot: i32, costs: v128, backward: bool): bool {
  const portals = region.portals.asBytes().as<u64>().from(slot);
  const points = i32x4.shuffle(portals.vector(0), portals.vector(2), 0, 2, 4, 6);
  const first = i32x4.splat(backward ? route.start : route.goals.first);
  const last = i32x4.splat(backward ? route.start : route.goals.last);
  // A portal's costs may be counted at either of its two cells, hence one less each way.
  const apart = v128.or(i16x8.sub_sat_u(first, points), i16x8.sub_sat_u(points, last));
  const gaps = i16x8.sub_sat_u(apart, i16x8.splat(1));
  const dx = f32x4.convert_i32x4_s(v128.and(gaps, i32x4.splat(0xffff)));
  const dy = f32x4.convert_i32x4_s(i32x4.shr_u(gaps, 16));
  const distance = f32x4.add(f32x4.pmax(dx, dy), f32x4.mul(f32x4.pmin(dx, dy), f32x4.splat(route.slant)));
  return v128.any_true(
    f32x4.lt(f32x4.add(costs, f32x4.mul(distance, f32x4.splat(route.pace))), f32x4.splat(route.cost + route.savings)),
  );
}

/** Passes costs on through the region's separators, four at a time, to the later ones and to the boundary. */
function liftThrough(route: Route, region: Region, costs: Span<f32>, backward: bool): void {
  const stride = region.stride;
  const table = backward ? region.columns : region.rows;
  const lastSeparator = <i32>region.separators - 1;
  const pruning = route.cost < Infinity;
  for (let slot = 0; slot <= lastSeparator; slot += LANES) {
    let own = costs.vector(slot);
    if (!(pruning ? anyPromising(route, region, slot, own, backward) : MinPlus.anyFinite(own))) continue;
    // First among the four themselves.
    own = f32x4.pmin(own, f32x4.add(f32x4.shuffle(own, own, 0, 0, 0, 0), table.vector(slot * stride + slot)));
    const second = MinPlus.row(table, stride, slot + 1, lastSeparator).vector(slot);
    own = f32x4.pmin(own, f32x4.add(f32x4.shuffle(own, own, 1, 1, 1, 1), second));
    const third = MinPlus.row(table, stride, slot + 2, lastSeparator).vector(slot);
    own = f32x4.pmin(own, f32x4.add(f32x4.shuffle(own, own, 2, 2, 2, 2), third));
    costs.setVector(slot, own);
    if (slot + LANES < stride) MinPlus.lower(costs, own, table, stride, slot, lastSeparator, slot + LANES);
  }
}

function meet(route: Route, region: Region, forward: Span<f32>, backward: Span<f32>): void {
  let sums = f32x4.splat(Infinity);
  for (let slot = 0; slot < region.firstBoundary; slot += LANES) {
    sums = f32x4.pmin(sums, f32x4.add(forward.vector(slot), backward.vector(slot)));
  }
  const least = Lanes.lowest(sums);
  if (least >= route.cost) return;
  let slot = 0;
  while (forward[slot] + backward[slot] != least) slot++;
  route.cost = least;
  route.meeting = region;
  route.slot = slot;
}

/** Whether a better route could cross the region's boundary. */
function isWorthLeaving(route: Route, region: Region, costs: Span<f32>, backward: bool): bool {
  for (let slot = region.firstBoundary; slot < region.size; slot += LANES) {
    if (anyPromising(route, region, slot, costs.vector(slot), backward)) return true;
  }
  return false;
}

/** Fills in the region's vectors, from those of the regions below it. */
function lift(route: Route, region: Region): void {
  const vectors = route.vectorsOf(region);
  const forward = route.costsAt(vectors.forward);
  const backward = route.costsAt(vectors.backward);
  if (region.isLeaf) {
    joinSector(route, region);
  } else {
    // The start's half goes first: what it finds prunes the other.
    for (let i = 0, side = i32(route.vectorsOf(region.left).forward == 0); i < 2; i++, side ^= 1) {
      const half = region.half(side);
      const below = route.vectorsOf(half);
      if ((below.forward | below.backward) == 0) continue;
      if (route.cost < Infinity && boundFromStart(route, half.first, half.last) >= route.cost) continue;
      lift(route, half);
      if (route.settled) return;
      if (below.forward != 0) gather(forward, region, side, route.costsAt(below.forward));
      if (below.backward != 0) gather(backward, region, side, route.costsAt(below.backward));
    }
  }

  const both = vectors.forward != 0 && vectors.backward != 0;
  if (region.separators > 0) {
    // The sums so far are routes too, and a bound for the lifts.
    if (both) meet(route, region, forward, backward);
    if (!route.anyWillDo || route.cost == Infinity) {
      if (vectors.forward != 0) liftThrough(route, region, forward, false);
      if (vectors.backward != 0) liftThrough(route, region, backward, true);
      if (both) meet(route, region, forward, backward);
    }
  }
  if (!both) return;
  // A better route would have to leave this region and, if every goal is in it, come back.
  route.settled =
    (route.anyWillDo && route.cost < Infinity) ||
    !isWorthLeaving(route, region, forward, false) ||
    (route.goalSectorsLeft == 0 && !isWorthLeaving(route, region, backward, true));
}

/** Of the map's two lower bounds, takes the one that is higher over the distance to the goals. */
function choosePace(route: Route): void {
  const clearance = route.hierarchy.clearance;
  route.slant = <f32>(clearance.diagonalLength - 1);
  route.pace = clearance.usual * BOUND_SLACK;
  route.savings = clearance.savings;
  if (clearance.hasShortcuts || route.savings == 0) return;
  const onUsual = boundFromStart(route, route.goals.first, route.goals.last);
  if (onUsual * clearance.usual >= (onUsual + route.savings) * clearance.cheapest) return;
  route.pace = clearance.cheapest * BOUND_SLACK;
  route.savings = 0;
}

/** Finds the cheapest route through portals from `start`, which is open, to any of `goals`, and returns its cost. */
export function findRoute(route: Route, hierarchy: Hierarchy, start: Point, goals: Positions, anyWillDo: bool): f32 {
  resetRoute(route, hierarchy);
  route.start = start;
  route.goals = goals;
  route.anyWillDo = anyWillDo;
  route.cost = Infinity;
  route.lastCrossing = NO_CROSSING;
  route.settled = false;
  route.goalSectorsLeft = goals.boards.length;
  choosePace(route);

  let end = setAside(route, hierarchy.leafOf(start), false, route.costs.length);
  const startTop = hierarchy.regions[route.marked.last().id];
  for (let i = 0; i < goals.boards.length; i++)
    end = setAside(route, hierarchy.leaves[goals.boards[i].sector], true, end);
  route.claim(end - route.costs.length);
  lift(route, startTop);
  if (route.settled || startTop == hierarchy.regions[0]) return route.cost;

  // The tree stops short of its root here. Lift the goals that lie in other top regions, and search between those.
  let goalIsOpen = goals.isEmpty;
  for (let i = 0; i < route.marked.length; i++) {
    const top = hierarchy.regions[route.marked[i].id];
    const backward = route.vectorsOf(top).backward;
    if (!top.isTop || backward == 0) continue;
    if (top != startTop) lift(route, top);
    if (Lanes.minimum(route.costsAt(backward), top.firstBoundary, top.stride) < Infinity) goalIsOpen = true;
  }
  if (goalIsOpen) searchTops(route, startTop);
  return route.cost;
}
