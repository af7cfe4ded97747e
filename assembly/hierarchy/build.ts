// Building a region: fill its matrix, from the sector or from its two halves, then eliminate its separators.
import { LANES } from '../base/lanes';
import { free, none, Span } from '../base/memory';
import { Corners, PortalKind, Rebuild } from '../base/terms';
import { Board, Boards } from '../map/sector';
import { Course } from '../search/search';
import { findPortals } from './find-portals';
import { Hierarchy } from './hierarchy';
import { MinPlus } from './min-plus';
import { Portal } from './portal';
import { layOutRegion, Region } from './region';
import { enterSector, entryCostOf, portalBoard, SectorSolver, solveSector } from './sector-costs';

/** Matrix entries that one call of `eliminate` may combine: about half a millisecond's work. */
const ENTRIES_PER_CALL: i32 = 4_000_000;

/** Moves the region's block to `previous`, leaving it empty. */
function retire(hierarchy: Hierarchy, region: Region): void {
  const previous = hierarchy.previous;
  free(previous.block);
  previous.merged = region.merged;
  previous.separators = region.separators;
  previous.firstBoundary = region.firstBoundary;
  previous.size = region.size;
  previous.block = region.block;
  previous.rows = region.rows;
  free(region.trails);
  region.trails = none<Span<u64>>();
  region.block = none<Span<u8>>();
  region.merged = false;
  region.separators = 0;
  region.firstBoundary = 0;
  region.size = 0;
  hierarchy.nextSlot = 0;
}

/** Ends a region's rebuild. */
function conclude(hierarchy: Hierarchy, region: Region): Rebuild {
  const previous = hierarchy.previous;
  const count = region.boundaryCount;
  let same = previous.merged == region.merged && previous.boundaryCount == count;
  if (same && count > 0) {
    const was = previous.firstBoundary;
    const now = region.firstBoundary;
    const portals = region.portals.asBytes().as<u64>();
    same =
      portals.from(now).equals(previous.portals.asBytes().as<u64>().from(was), count) &&
      region
        .rowOf(now)
        .from(now)
        .equals(previous.rowOf(was).from(was), count * (region.stride - now));
  }
  free(previous.block);
  previous.block = none<Span<u8>>();
  return same ? Rebuild.Unchanged : Rebuild.Changed;
}

/** Fills a leaf's matrix with the routes inside its sector. */
function fillLeaf(solver: SectorSolver, leaf: Region): void {
  const clearance = solver.terrain.clearance;
  const portals = leaf.portals;
  const wanted = portalBoard(leaf);
  for (let i = 0; i < leaf.size; i = leaf.slotAfter(i)) leaf.entryCosts[i] = entryCostOf(clearance, portals[i]);
  for (let j = 0; j < leaf.size; j = leaf.slotAfter(j)) {
    if (portals[j].kind == PortalKind.Landing || !clearance.isOpen(portals[j].exit)) continue;
    solveSector(solver, Boards.only(portals[j].exit), wanted);
    for (let i = 0; i < leaf.size; i = leaf.slotAfter(i)) {
      leaf.entry(i, j)[0] = leaf.entryCosts[i] + solver.costAt(portals[i].inner);
    }
  }
}

/** The same, where every portal is a straight crossing on plain ground. A route then costs the same both ways. */
function fillPlainLeaf(solver: SectorSolver, leaf: Region): void {
  const portals = leaf.portals;
  const costs = leaf.rows;
  const stride = leaf.stride;
  const entry = solver.straight;
  let wanted: Board = 0;
  for (let j = 0; j < leaf.size; j++) {
    const source = Boards.only(portals[j].inner);
    if (j > 0) solveSector(solver, source, wanted);
    wanted |= source;
    leaf.entryCosts[j] = entry;
    costs[j * stride + j] = entry;
    for (let i = 0; i < j; i++) {
      const cost = entry + solver.costAt(portals[i].inner);
      costs[i * stride + j] = cost;
      costs[j * stride + i] = cost;
    }
  }
}

/** Finds a leaf's portals, and fills its matrix. `eliminate` comes next. */
export function assembleLeaf(solver: SectorSolver, hierarchy: Hierarchy, id: i32): void {
  const clearance = hierarchy.clearance;
  const leaf = hierarchy.regions[id];
  const found = solver.portals;
  retire(hierarchy, leaf);
  const loops = findPortals(found, clearance, leaf.first);
  leaf.merged = true;
  if (found.length == 0) return;

  layOutRegion(leaf, loops, found.length - loops, 0);
  for (let i = 0, slot = 0; i < found.length; i++, slot = leaf.slotAfter(slot)) leaf.portals[slot].copy(found[i]);
  solver.terrain.reset(clearance);
  enterSector(solver, leaf.first, Course.Backward, false);
  if (clearance.plain && clearance.corners != Corners.Squeeze && !clearance.sectorOf(leaf.first).linked)
    fillPlainLeaf(solver, leaf);
  else fillLeaf(solver, leaf);
}

/** The portals that the region's halves share. */
function countShared(region: Region): i32 {
  const left = region.left;
  let shared = 0;
  for (let slot = left.firstBoundary; slot < left.size; slot++) {
    shared += i32(region.right.contains(left.portals[slot].outer));
  }
  return shared;
}

/** The place on the region's boundary of the twin of `portal`, looking from place `from` on and round. */
export function findTwin(region: Region, portal: Portal, from: i32): i32 {
  const count = region.boundaryCount;
  let place = from;
  while (!region.portals[region.firstBoundary + place].isTwinOf(portal)) {
    if (++place == count) place = 0;
    assert(place != from, 'a portal has no twin');
  }
  return place;
}

/** Gives each boundary portal of the two halves its slot. */
function numberPortals(region: Region): void {
  for (let side = 0; side < 2; side++) {
    const absent = i16x8.splat(<i16>region.half(side).boundaryCount);
    // The last vector may spill over, into what is written later.
    for (let slot = 0; slot < region.stride; slot += 2 * LANES) region.originsOf(side).setVector(slot, absent);
  }
  let nextSeparator = 0;
  let nextBoundary = region.firstBoundary;
  // Both halves list the portals along their border in the same order, so the next twin is seldom far.
  let twin = 0;
  for (let side = 0; side < 2; side++) {
    const half = region.half(side);
    const other = region.half(1 - side);
    for (let place = 0; place < half.boundaryCount; place++) {
      const portal = half.portals[half.firstBoundary + place];
      if (!other.contains(portal.outer)) {
        region.portals[nextBoundary].copy(portal);
        region.originsOf(side)[nextBoundary] = <u16>place;
        region.placesOf(side)[place] = <u16>nextBoundary;
        nextBoundary++;
      } else if (side == 0) {
        twin = findTwin(other, portal, twin);
        region.placesOf(0)[place] = <u16>nextSeparator;
        region.placesOf(1)[twin] = <u16>nextSeparator;
        region.portals[nextSeparator].copy(portal);
        region.originsOf(0)[nextSeparator] = <u16>place;
        region.originsOf(1)[nextSeparator] = <u16>twin;
        nextSeparator++;
      }
    }
  }
}

/** The half's portals that stay on the boundary have the slots from `first` up to `end`. */
function layOver(region: Region, side: i32, first: i32, end: i32): void {
  const half = region.half(side);
  const places = region.placesOf(side);
  const origins = region.originsOf(side);
  const columns = region.columns;
  const separators = <i32>region.separators;
  const stride = region.stride;
  const count = half.boundaryCount;
  if (count == 0) return;
  let costs = half.rowOf(half.firstBoundary).from(half.firstBoundary);
  const width = half.stride - half.firstBoundary;
  for (let from = 0; from < count; from++, costs = costs.from(width)) {
    const i = <i32>places[from];
    const row = region.rowOf(i);
    for (let j = first; j < end; j++) row[j] = costs[origins[j]];
    // Only between two separators can both halves have a way. Costs are never negative, so their bits order as they do.
    for (let j = 0; j < separators; j++) {
      const entry = select(row.from(j), columns.from(j * stride + i), j > i).as<i32>();
      entry[0] = min(entry[0], costs.as<i32>()[origins[j]]);
    }
  }
}

/**
 * Fills a region's matrix by laying its halves' boundary matrices over each other. It is left without one if a half is, or
 * if it would have more than `mostSlots`. `eliminate` comes next.
 */
export function assembleRegion(hierarchy: Hierarchy, id: i32, mostSlots: i32): void {
  const region = hierarchy.regions[id];
  const placeCount = region.left.boundaryCount + region.right.boundaryCount;
  const shared = countShared(region);
  retire(hierarchy, region);
  region.merged = region.left.merged && region.right.merged && placeCount - shared <= mostSlots;
  if (!region.merged || placeCount == 0) return;
  layOutRegion(region, shared, placeCount - 2 * shared, placeCount);
  numberPortals(region);
  const middle = region.firstBoundary + region.left.boundaryCount - shared;
  layOver(region, 0, region.firstBoundary, middle);
  layOver(region, 1, middle, region.size);
}

/** Improves `out`, the row or column of `slot`, by the paths through each earlier separator. */
function relax(region: Region, out: Span<f32>, slot: i32, toward: Span<f32>, onward: Span<f32>): void {
  const stride = region.stride;
  const last = min(slot, <i32>region.separators) - 1;
  const from = min(slot & ~(LANES - 1), region.firstBoundary);
  const column = toward.from(slot);
  for (let k = 0; k <= last; k += LANES) {
    const costs = f32x4(
      column[k * stride],
      column[min(k + 1, last) * stride],
      column[min(k + 2, last) * stride],
      column[min(k + 3, last) * stride],
    );
    if (MinPlus.anyFinite(costs)) MinPlus.lower(out, costs, onward, stride, k, last, from);
  }
  // A separator keeps only the entries for later slots.
  if (slot < region.firstBoundary) for (let j = from; j <= slot; j++) out[j] = Infinity;
}

/** Goes on with the region that was assembled last. */
export function eliminate(hierarchy: Hierarchy, id: i32): Rebuild {
  const region = hierarchy.regions[id];
  const separators = <i32>region.separators;
  if (separators == 0) return conclude(hierarchy, region);
  const rows = region.rows;
  const columns = region.columns;
  const end = min(hierarchy.nextSlot + 1 + ENTRIES_PER_CALL / (separators * region.stride), region.size);
  for (let slot = hierarchy.nextSlot; slot < end; slot++) {
    if (slot < separators || slot >= region.firstBoundary) relax(region, region.rowOf(slot), slot, columns, rows);
    if (slot < separators) relax(region, columns.from(slot * region.stride), slot, rows, columns);
  }
  hierarchy.nextSlot = end;
  return end == region.size ? conclude(hierarchy, region) : Rebuild.Unfinished;
}
