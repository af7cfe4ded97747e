// The sector search: binary-heap A* whose nodes are whole sectors (compare Yap, Burch, Holte and Schaeffer, "Block A*").
// A heap of cells spends its time on branches. Here a sector is taken from the heap, its 64 values are swept until they
// are stable, and its rims are offered to its neighbours. Each that gains is queued, by its least gaining value plus an
// estimate of the rest of the way. A sector may be taken again, so the estimate need not be consistent.
//
// With a lower bound for an estimate it finds the cheapest path, and with none it fills a field. It gains least on
// noise, where a sector's values take many sweeps to settle. The caller drives it:
//
//   for (let page = nextPage(search); page != NO_PAGE; page = nextPage(search)) expand(search, page);
//
// This file holds its state.
import { Direction, Point } from '../base/geometry';
import { PackedEntry, PackedHeap } from '../base/heap';
import { create, exists, free, List, none, Span } from '../base/memory';
import { NO_DIRECTION, SECTOR_SIDE } from '../base/terms';
import { Clearance } from '../map/clearance';
import { Moves } from '../map/moves';
import { SECTOR_CELLS } from '../map/sector';
import { LowerBound } from '../map/summary';
import { destroyScratchTable, ScratchTable } from '../map/table';
import { Terrain } from '../map/terrain';
import { Estimator } from './estimate';
import { MOST_FANS, makePlan, Plan } from './plan';
import { NARROW_UNREACHED } from './values';
import { createWeigher, destroyWeigher, resetWeigher, Weigher } from './weights';

export const NO_PAGE: i32 = -1;
/** For `beginSearch`: count in wide values. */
export const WIDE: f64 = 0;
/** Narrow units for the cheapest move. Rounding then changes no cost by more than 4 parts in a million. */
const FULL_PRECISION: f64 = 131_072;

export enum Course {
  /** From the goals: a value is the cost of getting to one. */
  Backward,
  /** From the start: a value is the cost of getting there. */
  Forward,
}

@unmanaged
export class Page {
  /** Its planes, and whether they have been written. */
  values: Span<u8>;
  filled: bool;
  /** Whether the last offer that it took came from above or below. Settling begins that way. */
  upright: bool;
  /** For each fan of the plan: what it has brought to the eight cells where it comes in, or their settled values. */
  rims: Span<u8>;
  origin: Point;
  /** Its least key in the heap; Infinity while it is not queued. */
  key: f32;
  sector: i32;
}

@unmanaged
class PageBlock {
  bytes: Span<u8>;
}

@unmanaged
export class Search {
  terrain: Terrain;
  clearance: Clearance;
  weigher: Weigher;
  plan: Plan;
  wide: bool;
  /** Units of value for each unit of cost, and the inverse. */
  scale: f64;
  unit: f32;
  /** The cheapest ground that there was when the scale was chosen. */
  cheapest: f32;
  /** A wide offer is news only if it is less by this factor. Equal ways differ by rounding, and each would be spread. */
  margin: f64;
  /** The value of the smallest turn. */
  notch: f64;

  pages: List<Page>;
  /** By sector: its page, counted from 1. */
  table: ScratchTable;
  blocks: List<PageBlock>;
  blocksUsed: i32;
  /** The last of those, and what is left of it. */
  block: Span<u8>;
  bytesLeft: i32;
  /** If it exists, the values lie in this plane of the clearance's shape, not in blocks. */
  field: Span<f64>;
  /** Whether that plane has no values but the search's own, and whether it holds a settled wave. */
  wiped: bool;
  resumed: bool;
  /** Values from one row of a page to the next. */
  rowGap: i32;
  /** Two planes for the sector being solved. */
  scratch: Span<f64>;
  /** Eight values for each fan of that sector. */
  offers: Span<f64>;

  /** Sectors, by key. */
  heap: List<PackedEntry>;
  /** The search ends when no key is less. */
  limit: f64;
  /** The key of the last page taken. */
  lastKey: f64;
  expansions: i32;
  /** Whether it has a `bound`, from the position that it is heading for. */
  aimed: bool;
  bound: LowerBound;
  estimator: Estimator;

  /** The page of the sector that holds `point`, or `NO_PAGE`. */
  @inline
  pageAt(point: Point): i32 {
    return this.table.entries[this.clearance.sectorIndexOf(point)] - 1;
  }

  /** Where a page keeps one plane's value for `point`. */
  @inline
  cellOf(point: Point, plane: i32): i32 {
    const x = point & 7;
    const y = (point >> 16) & 7;
    return plane * SECTOR_CELLS + (this.plan.isTransposed(plane) ? x * SECTOR_SIDE + y : y * this.rowGap + x);
  }

  /** Infinity if it has not been reached. The cell must be open. */
  @inline
  read(values: Span<u8>, cell: i32): f64 {
    if (this.wide) return values.as<f64>()[cell];
    const value = values.as<u32>()[cell];
    return value == NARROW_UNREACHED ? Infinity : <f64>(<i32>value);
  }

  /** The plane for a heading of the search's own steps. Backward, that is the reverse of the agent's. */
  @inline
  planeOf(heading: Direction): i32 {
    return this.plan.turning ? Moves.placeOf(this.clearance, heading) : 0;
  }

  /** The value of an open position: for one heading of the search's steps, or the least for `NO_DIRECTION`. */
  valueAt(point: Point, heading: Direction): f64 {
    const page = this.pageAt(point);
    if (page == NO_PAGE || !this.pages[page].filled) return Infinity;
    const values = this.pages[page].values;
    if (heading != NO_DIRECTION) return this.read(values, this.cellOf(point, this.planeOf(heading)));
    let least: f64 = Infinity;
    for (let plane = 0; plane < this.plan.planes; plane++) {
      const value = this.read(values, this.cellOf(point, plane));
      if (value < least) least = value;
    }
    return least;
  }

  /** A cost that is no step's, as a value. */
  valueOf(cost: f64): f64 {
    return this.wide ? cost : nearest(cost * this.scale);
  }

  /** Every value for a cost below this is final, unless the search is aimed. */
  @inline
  get settled(): f64 {
    return this.heap.length > 0 ? PackedHeap.leastKey(this.heap) * (1 - 1e-6) : Infinity;
  }

  @inline
  enqueue(index: i32, key: f32): void {
    const page = this.pages[index];
    if (key >= page.key) return;
    page.key = key;
    PackedHeap.push(this.heap, key, page.sector);
  }
}

/** The scale at which narrow values are exact, to well within the tolerance, if that leaves room for `cost`; else `WIDE`. */
export function exactScale(clearance: Clearance, turning: bool, cost: f64): f64 {
  // A step and its edge are rounded apart.
  let scale = (FULL_PRECISION * (clearance.ruled ? 2 : 1)) / clearance.cheapestMove;
  // A turn is made a whole number of units.
  const notch = turning ? Moves.notchCost(clearance) : 0;
  if (notch > 0) scale = ceil(notch * scale) / notch;
  return max(cost, clearance.cheapest) * scale < NARROW_UNREACHED ? scale : WIDE;
}

/** Forgets the last search. `scale` is the narrow units for each unit of cost, or `WIDE`. */
export function beginSearch(search: Search, terrain: Terrain, course: Course, turning: bool, scale: f64): void {
  const clearance = terrain.clearance;
  for (let i = 0; i < search.pages.length; i++) search.table.entries[search.pages[i].sector] = 0;
  search.pages.length = 0;
  search.heap.length = 0;
  search.table.reserve(clearance.sectorCount);
  search.blocksUsed = 0;
  search.bytesLeft = 0;
  search.field = none<Span<f64>>();
  search.wiped = true;
  search.resumed = false;
  search.rowGap = SECTOR_SIDE;
  search.terrain = terrain;
  search.clearance = clearance;
  search.wide = scale == WIDE;
  search.scale = search.wide ? 1 : scale;
  search.unit = <f32>(1 / search.scale);
  search.cheapest = clearance.cheapest;
  search.notch = search.valueOf(Moves.notchCost(clearance));
  search.margin = 1 + 1e-13;
  search.limit = Infinity;
  search.lastKey = 0;
  search.expansions = 0;
  search.aimed = false;

  const weigher = search.weigher;
  makePlan(search.plan, clearance, turning && clearance.turnCost > 0);
  weigher.terrain = terrain;
  weigher.forward = course == Course.Forward;
  weigher.scale = search.scale;
  if (search.wide) resetWeigher<f64>(weigher);
  else resetWeigher<u32>(weigher);
}

/** Heads the search for one position. Call it before seeding. */
export function aimSearch(search: Search, target: Point): void {
  search.aimed = true;
  search.bound.aim(search.clearance, target, target, !search.weigher.forward);
  search.estimator.update();
}

export function createSearch(): Search {
  const search = create<Search>();
  search.weigher = createWeigher();
  search.plan = search.weigher.plan;
  search.pages = create<List<Page>>();
  search.table = create<ScratchTable>();
  search.blocks = create<List<PageBlock>>();
  search.scratch = Span.allocate<f64>(2 * SECTOR_CELLS);
  search.offers = Span.allocate<f64>(MOST_FANS * SECTOR_SIDE);
  search.heap = create<List<PackedEntry>>();
  search.bound = create<LowerBound>();
  search.estimator = create<Estimator>();
  search.estimator.bound = search.bound;
  return search;
}

/** `none` is allowed. */
export function destroySearch(search: Search): void {
  if (!exists(search)) return;
  for (let i = 0; i < search.blocks.length; i++) free(search.blocks[i].bytes);
  destroyWeigher(search.weigher);
  search.pages.destroy();
  destroyScratchTable(search.table);
  search.blocks.destroy();
  free(search.scratch);
  free(search.offers);
  search.heap.destroy();
  free(search.bound);
  free(search.estimator);
  free(search);
}
