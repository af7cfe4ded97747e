// What is asked, how far the answer has got, and the scratch for it. One record serves all pathfinders and is kept
// between calls, so that a warm query allocates nothing. A search in slices has a record of its own.
import { Direction, Point, TOLERANCE } from '../base/geometry';
import { create, exists, free, List, none, Span } from '../base/memory';
import { NO_RANGE } from '../base/terms';
import { createWaves, destroyWaves, Waves } from '../field/wave';
import { Hierarchy } from '../hierarchy/hierarchy';
import { createRoute, destroyRoute, Route } from '../hierarchy/route';
import { SectorSolver } from '../hierarchy/sector-costs';
import { Clearance } from '../map/clearance';
import { Cover, createCover, destroyCover } from '../map/cover';
import { createPositions, destroyPositions, Positions } from '../map/positions';
import { LowerBound } from '../map/summary';
import { createTerrain, destroyTerrain, Terrain } from '../map/terrain';
import { Destination } from '../path/destination';
import { createDraft, Draft, destroyDraft } from '../path/draft';
import { Leg } from '../path/legs';
import { Station } from '../path/line';
import { createNearest, destroyNearest, Nearest } from '../path/nearest';
import { createTightener, destroyTightener, Tightener } from '../path/tighten';
import { createView, destroyView } from '../path/view';
import { createJumps, destroyJumps, Jumps } from '../search/jump-nodes';
import { createSearch, destroySearch, Search } from '../search/search';

/** What a query does next. find-path.ts says in which order. */
export enum Phase {
  Begin,
  Collect,
  Plan,
  Route,
  Jump,
  Seed,
  Search,
  Consult,
  Exclude,
  Flood,
  Rank,
  Gather,
  Trace,
  Tighten,
  Found,
  Refused,
}

@unmanaged
export class Query {
  clearance: Clearance;
  /** None unless it is up to date. */
  hierarchy: Hierarchy;
  start: Point;
  heading: Direction;
  destination: Destination;
  /** `maxCost`, with its tolerance. */
  bound: f64;
  exact: bool;
  wantsNearest: bool;
  countsTurns: bool;
  /** For `nextStep`: a number for the map as it is, else 0. And the same, with the goal, for what `kept` holds. */
  stamp: f64;
  keptStamp: f64;
  keptGoal: Point;

  phase: Phase;
  /** The search that it has begun: `Jump` or `Search`, and else `Plan`. */
  means: Phase;
  /** How far the phase has got in a list, and within that item. */
  item: i32;
  part: i32;
  /** The work done, and that at which to pause. */
  work: f64;
  pause: f64;
  /** What the hierarchy would have saved of it, what edits have undone, and what it was when they last undid all. */
  wasted: f64;
  lost: f64;
  begun: f64;
  /** The `Stage`s used so far. */
  stages: i32;
  /** In cells from the start: the goals that are collected, those that are seeded, and those that are to be both. */
  collected: i32;
  seeded: i32;
  radius: i32;
  /** The least cost found. */
  best: f64;
  /** Whether the hierarchy has been asked about these goals, and whether it has ever refused any. */
  consulted: bool;
  refuted: bool;
  /** Whether the goals are those that `nearest` has chosen. */
  partial: bool;
  /** Whether `probe` has begun, and whether it has been everywhere that the start leads to. */
  probing: bool;
  flooded: bool;
  /** For a search in slices: what its answer rests on besides the pages of `search`. */
  cover: Cover;
  /** The last path found. */
  legs: List<Leg>;

  terrain: Terrain;
  goals: Positions;
  fromStart: LowerBound;
  nearest: Nearest;
  route: Route;
  /** Either that of `waves`, or `kept`. */
  search: Search;
  kept: Search;
  probe: Search;
  jumps: Jumps;
  waves: Waves;
  draft: Draft;
  tightener: Tightener;
  stations: List<Station>;

  /** Counts work, and returns whether it may go on. */
  spend(work: i32): bool {
    this.work += work;
    return this.work < this.pause;
  }

  /** The work that it may do before it pauses, as a count. */
  get allowance(): i32 {
    return <i32>min(max(this.pause - this.work, 1), 1e9);
  }

  /** Leaves the phase in hand for another, at its beginning. */
  enter(phase: Phase): void {
    this.phase = phase;
    this.item = 0;
    this.part = 0;
  }
}

/** Starts a query on the bare map, with no target and every option at its default. */
export function beginQuery(query: Query, clearance: Clearance, start: Point, heading: Direction): void {
  query.clearance = clearance;
  query.hierarchy = none<Hierarchy>();
  query.start = start;
  query.heading = heading;
  query.destination.count = 0;
  query.destination.range = NO_RANGE;
  query.destination.minRange = 0;
  query.destination.view.tiles = none<Clearance>();
  query.nearest.tiles = clearance;
  query.bound = Infinity;
  query.exact = true;
  query.wantsNearest = false;
  query.countsTurns = clearance.turnCost > 0;
  query.stamp = 0;
  query.phase = Phase.Begin;
  query.work = 0;
  query.wasted = 0;
  query.lost = 0;
  query.begun = 0;
  query.stages = 0;
  query.search = query.waves.search;
  query.terrain.reset(clearance);
  query.draft.begin(start, heading);
}

export function setTargets(query: Query, targets: Span<Point>, count: i32, range: i32): void {
  query.destination.targets = targets;
  query.destination.count = count;
  query.destination.range = range;
}

export function setMinRange(query: Query, minRange: i32): void {
  query.destination.minRange = minRange;
}

/** A position in range must see its target too. `tiles` is a clearance of size 1. */
export function setSight(query: Query, tiles: Clearance): void {
  query.destination.view.tiles = tiles;
}

/** For a wide agent's `nearest`, where the grid has edges: the same agent's clearance at size 1. */
export function setContact(query: Query, tiles: Clearance): void {
  query.nearest.tiles = tiles;
}

export function setLimits(query: Query, maxCost: f64, exact: bool, nearest: bool): void {
  query.bound = maxCost * (1 + TOLERANCE);
  query.exact = exact;
  query.wantsNearest = nearest;
}

/** Readies a query that has been begun for edits between its slices. */
export function watchEdits(query: Query): void {
  if (!exists(query.cover)) query.cover = createCover();
}

export function createQuery(): Query {
  const query = create<Query>();
  query.legs = create<List<Leg>>();
  query.terrain = createTerrain();
  query.goals = createPositions();
  query.fromStart = create<LowerBound>();
  query.destination = create<Destination>();
  query.destination.view = createView(query.terrain, query.goals);
  query.nearest = createNearest(query.destination);
  query.route = createRoute();
  query.search = createSearch();
  query.kept = createSearch();
  query.probe = createSearch();
  query.jumps = createJumps();
  query.waves = createWaves(query.search);
  query.draft = createDraft();
  query.tightener = createTightener();
  query.stations = create<List<Station>>();
  return query;
}

export function destroyQuery(query: Query): void {
  query.legs.destroy();
  destroyTerrain(query.terrain);
  destroyPositions(query.goals);
  free(query.fromStart);
  destroyNearest(query.nearest);
  destroyView(query.destination.view);
  free(query.destination);
  destroyRoute(query.route);
  destroySearch(query.waves.search);
  destroySearch(query.kept);
  destroySearch(query.probe);
  destroyJumps(query.jumps);
  destroyWaves(query.waves);
  destroyDraft(query.draft);
  destroyCover(query.cover);
  destroyTightener(query.tightener);
  query.stations.destroy();
  free(query);
}

// The parts that js/ reads, or hands to other kernels.

export function legsOf(query: Query): Span<u8> {
  return query.legs.items.asBytes();
}

export function legCountOf(query: Query): i32 {
  return query.legs.length;
}

export function stagesOf(query: Query): i32 {
  return query.stages;
}

export function wastedBy(query: Query): f64 {
  return query.wasted;
}

export function lostBy(query: Query): f64 {
  return query.lost;
}

export function terrainOf(query: Query): Terrain {
  return query.terrain;
}

export function wavesOf(query: Query): Waves {
  return query.waves;
}

export function solverOf(query: Query): SectorSolver {
  return query.route.solver;
}
