// A route is a path at the level of portals: its cost, and on request the pieces that it is stitched from. All that a
// query works out about regions is kept here, not in them.
import { Point } from '../base/geometry';
import { HeapEntry } from '../base/heap';
import { LANES, Lanes } from '../base/lanes';
import { create, free, List, Span } from '../base/memory';
import { Positions } from '../map/positions';
import { LowerBound } from '../map/summary';
import { createDraft, Draft, destroyDraft } from '../path/draft';
import { Hierarchy } from './hierarchy';
import { Region } from './region';
import { createSectorSolver, destroySectorSolver, SectorSolver } from './sector-costs';

/** In `Route.slot`: the route stays in the start's sector and uses no portal. */
export const WITHIN_SECTOR: i32 = -1;
export const NO_CROSSING: i32 = -1;

/** A walk within one sector, or a beeline across several. It is joined to the piece before by a step or a link. */
@unmanaged
export class Piece {
  from: Point;
  to: Point;
  /** Where it bends if it is a beeline, else `NO_POINT`. */
  bend: Point;
  linked: bool;
}

/** Where the route keeps a region's vectors of costs, by slot. 0 for one that it does not have. */
@unmanaged
export class Vectors {
  /** From the start, and to the goals, by ways that stay in the region. */
  forward: i32;
  backward: i32;
  /** For the search across top regions. See tops.ts. */
  visited: i32;
  /** From the start, by any way. See descent.ts. */
  arrivals: i32;
}

@unmanaged
class RegionNumber {
  id: i32;
}

@unmanaged
class Cost {
  value: f32;
}

/** A step of the search across top regions: it left `region` by `exit`, having come in by `entry`. */
@unmanaged
export class Crossing {
  region: Region;
  entry: i32;
  exit: i32;
  /** The crossing before, or `NO_CROSSING` if `region` holds the start. */
  parent: i32;
}

@unmanaged
export class Route {
  hierarchy: Hierarchy;
  solver: SectorSolver;
  start: Point;
  goals: Positions;
  /** Whether any route will do, so that the first one found ends the search. */
  anyWillDo: bool;

  /** The best so far: its cost, and the region and slot at which its two halves meet. */
  cost: f32;
  meeting: Region;
  slot: i32;
  /** If it passes between top regions: its last crossing, which leads to `slot`. */
  lastCrossing: i32;
  /** For a route within the start's sector: the goal that it reaches. */
  localGoal: Point;

  /** Whether nothing further up the tree can be better. */
  settled: bool;
  goalSectorsLeft: i32;
  /** No way costs less than `pace` for each cell of distance, less `savings`. */
  pace: f32;
  savings: f32;
  /** What each cell of the shorter axis adds to a distance. */
  slant: f32;

  /** By region. All but those of `marked` are zero. */
  vectors: List<Vectors>;
  marked: List<RegionNumber>;
  /** The vectors themselves, handed out by `claim` and taken back all at once. */
  costs: List<Cost>;

  heap: List<HeapEntry>;
  toGoals: LowerBound;
  crossings: List<Crossing>;

  pieces: List<Piece>;
  /** One piece's steps. */
  walk: Draft;
  /** Whether a beeline may stand for the sectors under it. */
  beelines: bool;

  @inline
  vectorsOf(region: Region): Vectors {
    return this.vectors[this.hierarchy.regions.indexOf(region)];
  }

  /** `vectorsOf`, for one who is about to set one. */
  @inline
  mark(region: Region): Vectors {
    const vectors = this.vectorsOf(region);
    if ((vectors.forward | vectors.backward | vectors.visited | vectors.arrivals) == 0) {
      this.marked.push().id = this.hierarchy.regions.indexOf(region);
    }
    return vectors;
  }

  /** Adds `count` costs, all Infinity, and returns their offset. It may move the costs claimed before. */
  claim(count: i32): i32 {
    const offset = this.costs.length;
    this.costs.reserve(offset + Lanes.pad(count));
    this.costs.length = offset + Lanes.pad(count);
    Lanes.fillInfinity(this.costsAt(offset), count);
    return offset;
  }

  @inline
  costsAt(offset: i32): Span<f32> {
    return this.costs.items.asBytes().as<f32>().from(offset);
  }
}

/** Forgets the last route, and takes back all that it claimed. */
export function resetRoute(route: Route, hierarchy: Hierarchy): void {
  const vectors = route.vectors;
  for (let i = 0; i < route.marked.length; i++) vectors.items.asBytes().as<v128>()[route.marked[i].id] = i32x4.splat(0);
  route.marked.length = 0;
  const known = vectors.length;
  if (hierarchy.placed > known) {
    vectors.reserve(hierarchy.placed);
    vectors.length = hierarchy.placed;
    vectors.items
      .asBytes()
      .as<v128>()
      .from(known)
      .clear(hierarchy.placed - known);
  }
  // Offset 0 is never handed out, so that it can mean "none".
  route.costs.length = LANES;
  route.hierarchy = hierarchy;
  route.solver.terrain.reset(hierarchy.clearance);
}

export function createRoute(): Route {
  const route = create<Route>();
  route.solver = createSectorSolver();
  route.vectors = create<List<Vectors>>();
  route.marked = create<List<RegionNumber>>();
  route.costs = create<List<Cost>>();
  route.costs.reserve(LANES);
  route.heap = create<List<HeapEntry>>();
  route.toGoals = create<LowerBound>();
  route.crossings = create<List<Crossing>>();
  route.pieces = create<List<Piece>>();
  route.walk = createDraft();
  return route;
}

export function destroyRoute(route: Route): void {
  destroySectorSolver(route.solver);
  route.vectors.destroy();
  route.marked.destroy();
  route.costs.destroy();
  route.heap.destroy();
  free(route.toGoals);
  route.crossings.destroy();
  route.pieces.destroy();
  destroyDraft(route.walk);
  free(route);
}
