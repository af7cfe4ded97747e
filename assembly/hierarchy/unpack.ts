// From the winning sum back to the sectors that it passes through. Nothing records where a cost came from while it is
// computed: the sum that equals it is looked for afterwards, and remembered in the region's memo.
//
// Memos and trails are all that a query leaves in a region. They are functions of the map alone, so nothing is undone.
import { Point, Points } from '../base/geometry';
import { Span } from '../base/memory';
import { NO_POINT, PortalKind } from '../base/terms';
import { Boards } from '../map/sector';
import { bendOf, isFreeBeeline } from '../path/beeline';
import { Course } from '../search/search';
import { cheapestGoal } from './lift';
import { Region } from './region';
import { NO_CROSSING, Piece, Route, WITHIN_SECTOR } from './route';
import { enterSector, roundedStep, solveSector } from './sector-costs';

// What a memo says of an entry's path. 0 means that it has not been worked out.
/** Plus the side: it lies in that half. In a leaf, it is a walk within the sector. */
const IN_HALF: i32 = 1;
/** Plus the variant: a beeline does as well, so the sectors between need not be visited. */
const BEELINE: i32 = 3;
/** Plus the slot: it passes through that separator. */
const VIA: i32 = 5;

/** Portals lengthen a route across open ground by no more than this many cells and this ratio. */
const DETOUR_CELLS: f32 = 12;
const DETOUR_RATIO: f32 = 1.1;

function addPiece(route: Route, from: Point, to: Point, linked: bool): Piece {
  const piece = route.pieces.push();
  piece.from = from;
  piece.to = to;
  piece.bend = NO_POINT;
  piece.linked = linked;
  return piece;
}

/** The slot of `side`'s half that is `slot` in the region, or -1 if that portal is not on the half's boundary. */
function slotInHalf(region: Region, side: i32, slot: i32): i32 {
  const place = <i32>region.originsOf(side)[slot];
  const half = region.half(side);
  return place == half.boundaryCount ? -1 : half.firstBoundary + place;
}

/** The variant of a beeline that is free on the bare map and costs no more than `cost`, or -1. */
function findBeeline(route: Route, from: Point, to: Point, cost: f32): i32 {
  const clearance = route.hierarchy.clearance;
  if (!route.beelines) return -1;
  const distance = clearance.distance(abs(Points.x(from) - Points.x(to)), abs(Points.y(from) - Points.y(to)));
  const ground = roundedStep(clearance, clearance.costAt(clearance.indexOf(to)), 0);
  const least = <f32>distance * ground;
  // A route far longer than the distance goes round something.
  if (least > cost || cost > (least + DETOUR_CELLS * ground) * DETOUR_RATIO) return -1;
  for (let variant = 0; variant < 2; variant++) {
    if (isFreeBeeline(route.solver.terrain, from, bendOf(clearance, from, to, variant), to)) return variant;
  }
  return -1;
}

/** Adds a beeline in place of the part of the route that costs `cost`, if there is one. */
function addBeeline(route: Route, from: Point, to: Point, cost: f32, linked: bool): bool {
  const variant = findBeeline(route, from, to, cost);
  if (variant >= 0) addPiece(route, from, to, linked).bend = bendOf(route.hierarchy.clearance, from, to, variant);
  return variant >= 0;
}

function explain(route: Route, region: Region, i: i32, j: i32): i32 {
  const cost = region.entry(i, j)[0];
  if (min(i, j) >= region.firstBoundary) {
    const variant = findBeeline(route, region.portals[i].inner, region.portals[j].inner, cost);
    if (variant >= 0) return BEELINE + variant;
  }
  const stride = region.stride;
  const columns = region.columns;
  for (let k = min(min(i, j), <i32>region.separators) - 1; k >= 0; k--) {
    if (columns[k * stride + i] + region.rows[k * stride + j] == cost) return VIA + k;
  }
  if (region.isLeaf) return IN_HALF;
  const from = slotInHalf(region, 0, i);
  const to = slotInHalf(region, 0, j);
  return IN_HALF + i32(min(from, to) < 0 || region.left.rowOf(from)[to] != cost);
}

/** Adds the pieces of the path from slot `i` to slot `j`. */
function expand(route: Route, region: Region, i: i32, j: i32): void {
  while (true) {
    const entry = i * region.size + j;
    let how = route.beelines ? <i32>region.memo[entry] : 0;
    if (how == 0) {
      how = explain(route, region, i, j);
      if (route.beelines && how <= <i32>u8.MAX_VALUE) region.memo[entry] = <u8>how;
    }
    if (how >= VIA) {
      expand(route, region, i, how - VIA);
      i = how - VIA;
    } else if (how < BEELINE && !region.isLeaf) {
      const side = how - IN_HALF;
      const half = region.half(side);
      i = half.firstBoundary + region.originsOf(side)[i];
      j = half.firstBoundary + region.originsOf(side)[j];
      region = half;
    } else {
      const portal = region.portals[i];
      const to = region.portals[j].exit;
      const piece = addPiece(route, portal.inner, to, portal.kind != PortalKind.Crossing);
      if (how >= BEELINE) piece.bend = bendOf(route.hierarchy.clearance, portal.inner, to, how - BEELINE);
      return;
    }
  }
}

/** The half from which the region's vector has its cost for `slot` unchanged, or -1. */
function inheritedFrom(route: Route, region: Region, slot: i32, cost: f32, backward: bool): i32 {
  for (let side = 0; side < 2 && !region.isLeaf; side++) {
    const vectors = route.vectorsOf(region.half(side));
    const offset = backward ? vectors.backward : vectors.forward;
    if (offset == 0) continue;
    const inner = slotInHalf(region, side, slot);
    if (inner >= 0 && route.costsAt(offset)[inner] == cost) return side;
  }
  return -1;
}

/** The separator through which the vector's cost for `slot` was lifted, or -1. */
function liftedThrough(region: Region, costs: Span<f32>, table: Span<f32>, slot: i32): i32 {
  const stride = region.stride;
  let k = min(slot, <i32>region.separators) - 1;
  while (k >= 0 && costs[k] + table[k * stride + slot] != costs[slot]) k--;
  return k;
}

/** Adds the pieces from the start to `slot`. */
function unpackFromStart(route: Route, region: Region, slot: i32): void {
  while (true) {
    const costs = route.costsAt(route.vectorsOf(region).forward);
    const side = inheritedFrom(route, region, slot, costs[slot], false);
    if (side < 0) break;
    slot = region.half(side).firstBoundary + region.originsOf(side)[slot];
    region = region.half(side);
  }
  const costs = route.costsAt(route.vectorsOf(region).forward);
  if (slot >= region.firstBoundary && addBeeline(route, route.start, region.portals[slot].inner, costs[slot], false))
    return;
  const via = liftedThrough(region, costs, region.rows, slot);
  if (via < 0) {
    assert(region.isLeaf, 'no portal of a region accounts for its cost');
    addPiece(route, route.start, region.portals[slot].exit, false);
  } else {
    unpackFromStart(route, region, via);
    expand(route, region, via, slot);
  }
}

/** Adds the pieces from `slot` to a goal. */
function unpackToGoal(route: Route, region: Region, slot: i32): void {
  while (true) {
    const costs = route.costsAt(route.vectorsOf(region).backward);
    const side = inheritedFrom(route, region, slot, costs[slot], true);
    if (side >= 0) {
      slot = region.half(side).firstBoundary + region.originsOf(side)[slot];
      region = region.half(side);
      continue;
    }
    const portal = region.portals[slot];
    const linked = portal.kind != PortalKind.Crossing;
    const only = route.goals.only;
    if (only != NO_POINT && slot >= region.firstBoundary && addBeeline(route, portal.inner, only, costs[slot], linked))
      return;
    const via = liftedThrough(region, costs, region.columns, slot);
    if (via >= 0) {
      expand(route, region, slot, via);
      slot = via;
      continue;
    }
    assert(region.isLeaf, 'no portal of a region accounts for its cost');
    const goals = route.goals.boardAt(region.first);
    let goal = Boards.pointOf(region.first, <i32>ctz(goals));
    if (popcnt(goals) > 1) {
      enterSector(route.solver, region.first, Course.Forward, false);
      solveSector(route.solver, Boards.only(portal.inner), goals);
      goal = cheapestGoal(route.solver, goals);
    }
    addPiece(route, portal.inner, goal, linked);
    return;
  }
}

/** Adds the pieces from the start to the end of the last crossing. */
function unpackCrossings(route: Route): void {
  // The crossings point back toward the start. Turn the chain round.
  let first = NO_CROSSING;
  for (let at = route.lastCrossing; at != NO_CROSSING; ) {
    const parent = route.crossings[at].parent;
    route.crossings[at].parent = first;
    first = at;
    at = parent;
  }
  unpackFromStart(route, route.crossings[first].region, route.crossings[first].exit);
  for (let at = route.crossings[first].parent; at != NO_CROSSING; at = route.crossings[at].parent) {
    expand(route, route.crossings[at].region, route.crossings[at].entry, route.crossings[at].exit);
  }
}

/** Lists the pieces of the route that was just found. With `beelines`, one may stand for the sectors under it. */
export function unpackRoute(route: Route, beelines: bool): void {
  route.beelines = beelines && !route.hierarchy.clearance.hexagonal;
  route.pieces.length = 0;
  if (route.slot == WITHIN_SECTOR) {
    addPiece(route, route.start, route.localGoal, false);
    return;
  }
  if (route.lastCrossing == NO_CROSSING) unpackFromStart(route, route.meeting, route.slot);
  else unpackCrossings(route);
  unpackToGoal(route, route.meeting, route.slot);
}
