// Routes inside one sector: what it costs to get from a position to each portal, or from each portal to a goal.
// The cheapest method that fits is used: a formula on open ground, a flood over the board, or else the sector search.
// Turns are not counted anywhere in the hierarchy.
import { Compass, Direction, DOWN_RIGHT, Point, Points, RIGHT } from '../base/geometry';
import { create, free, List, Span } from '../base/memory';
import { PortalKind } from '../base/terms';
import { Clearance } from '../map/clearance';
import { linkBetween, Moves } from '../map/moves';
import { Board, Boards, FULL_BOARD, SECTOR_CELLS } from '../map/sector';
import { createTerrain, destroyTerrain, Terrain } from '../map/terrain';
import { Draft } from '../path/draft';
import { blankPage, openPage } from '../search/pages';
import { beginSearch, Course, createSearch, destroySearch, Search } from '../search/search';
import { seedBoard } from '../search/seeds';
import { settle } from '../search/settle';
import { traceSearch } from '../search/trace';
import { NARROW_UNREACHED } from '../search/values';
import { Weights, weighSector } from '../search/weights';
import { Portal } from './portal';
import { Region } from './region';

/** The hierarchy rounds a step to this part of a cost. That is 0.4% of 0.1, which may pick a route but is never reported. */
const UNITS_PER_COST: f32 = 1024;

enum Method {
  Formula,
  Flood,
  Sweep,
}

@unmanaged
export class SectorSolver {
  /** The bare map. */
  terrain: Terrain;
  search: Search;
  method: Method;
  origin: Point;
  board: Board;
  /** The cost of a straight and of a diagonal step, for the two methods that need a plain sector. */
  straight: f32;
  diagonal: f32;
  /** For `Formula`. */
  source: Point;
  /** For `Sweep`: the units to each position. */
  values: Span<u32>;
  /** For `Flood`: the steps to each position that was asked for, and those reached. */
  steps: Span<u32>;
  reached: Board;
  /** The portals of a sector that is being built. */
  portals: List<Portal>;

  /** The cost between the sources and `point`, which is open. */
  @inline
  costAt(point: Point): f32 {
    const bit = Boards.bitOf(point);
    if (this.method == Method.Flood)
      return (this.reached >> bit) & 1 ? <f32>(<i32>this.steps[bit]) * this.straight : Infinity;
    if (this.method == Method.Sweep) {
      const value = this.values[bit];
      return value < NARROW_UNREACHED && (this.board >> bit) & 1 ? <f32>(<i32>value) * (1 / UNITS_PER_COST) : Infinity;
    }
    const dx = abs(Points.x(point) - Points.x(this.source));
    const dy = abs(Points.y(point) - Points.y(this.source));
    return <f32>abs(dx - dy) * this.straight + <f32>min(dx, dy) * this.diagonal;
  }
}

/** A cost, as the hierarchy counts it over a step of this length. */
function rounded(cost: f32, length: f64): f32 {
  return <f32>(<i32>Weights.units(cost, length * UNITS_PER_COST)) * (1 / UNITS_PER_COST);
}

export function roundedStep(clearance: Clearance, ground: f32, direction: Direction): f32 {
  return rounded(ground, Moves.length(clearance, direction));
}

function beginSweeps(solver: SectorSolver, course: Course): void {
  const search = solver.search;
  solver.method = Method.Sweep;
  beginSearch(search, solver.terrain, course, false, UNITS_PER_COST);
  const page = openPage(search, solver.origin);
  solver.values = search.pages[page].values.as<u32>();
  weighSector<u32>(search.weigher, solver.origin);
}

function sweepFrom(solver: SectorSolver, sources: Board): void {
  const search = solver.search;
  settle<u32>(search, search.pages[seedBoard(search, solver.origin, sources)]);
}

/** Readies the solver for one sector of its terrain. `manySources` says whether a solve may have more than one. */
export function enterSector(solver: SectorSolver, origin: Point, course: Course, manySources: bool): void {
  const clearance = solver.terrain.clearance;
  const sector = clearance.sectorOf(origin);
  solver.origin = origin;
  solver.board = sector.board;
  if (sector.plain && !clearance.hexagonal) {
    solver.straight = roundedStep(clearance, sector.cheapest, RIGHT);
    solver.diagonal = clearance.diagonals ? roundedStep(clearance, sector.cheapest, DOWN_RIGHT) : 2 * solver.straight;
    solver.method = sector.board == FULL_BOARD && !manySources ? Method.Formula : Method.Flood;
    if (solver.method == Method.Formula || !clearance.diagonals) return;
  }
  // Within a plain sector both courses come to the same, and backward is quicker to weigh.
  beginSweeps(solver, sector.plain ? Course.Backward : course);
}

function flood(solver: SectorSolver, sources: Board, wanted: Board): void {
  let unreached = solver.board & ~sources;
  for (let frontier = sources, steps = 0; frontier != 0; steps++) {
    for (let found = frontier & wanted; found != 0; found &= found - 1) solver.steps[<i32>ctz(found)] = steps;
    if ((unreached & wanted) == 0) break;
    frontier = Boards.neighbours(frontier) & unreached;
    unreached ^= frontier;
  }
  solver.reached = solver.board & ~unreached;
}

/** Finds the costs between `sources`, which are open, and at least the positions in `wanted`. */
export function solveSector(solver: SectorSolver, sources: Board, wanted: Board): void {
  if (solver.method == Method.Formula) {
    solver.source = Boards.pointOf(solver.origin, <i32>ctz(sources));
  } else if (solver.method == Method.Flood) {
    flood(solver, sources, wanted);
  } else {
    blankPage(solver.search, solver.search.pages[0]);
    sweepFrom(solver, sources);
  }
}

/** Extends `draft` by the cheapest walk to `to` within the sector. */
export function walkSector(solver: SectorSolver, draft: Draft, to: Point): void {
  solver.origin = Boards.origin(to);
  beginSweeps(solver, Course.Backward);
  sweepFrom(solver, Boards.only(to));
  traceSearch(solver.search, draft, i32.MAX_VALUE);
}

/** After a forward solve: writes the cost of getting to each portal. The step through it is paid on the other side. */
export function readExitCosts(solver: SectorSolver, leaf: Region, costs: Span<f32>): void {
  for (let slot = 0; slot < leaf.size; slot = leaf.slotAfter(slot)) {
    const portal = leaf.portals[slot];
    costs[slot] = portal.kind == PortalKind.Landing ? Infinity : solver.costAt(portal.exit);
  }
}

/** After a backward solve: writes the cost of coming in through each portal and going on to a source. */
export function readEntryCosts(solver: SectorSolver, leaf: Region, costs: Span<f32>): void {
  for (let slot = 0; slot < leaf.size; slot = leaf.slotAfter(slot)) {
    costs[slot] = leaf.entryCosts[slot] + solver.costAt(leaf.portals[slot].inner);
  }
}

/** The positions at which the agent comes into the sector or leaves it. */
export function portalBoard(leaf: Region): Board {
  let board: Board = 0;
  for (let slot = 0; slot < leaf.size; slot = leaf.slotAfter(slot)) {
    board |= Boards.only(leaf.portals[slot].inner) | Boards.only(leaf.portals[slot].exit);
  }
  return board;
}

/** What it costs to come in through a portal; Infinity if that cannot be done. */
export function entryCostOf(clearance: Clearance, portal: Portal): f32 {
  if (portal.kind == PortalKind.Departure || !clearance.isOpen(portal.inner)) return Infinity;
  if (portal.kind != PortalKind.Crossing) {
    return <f32>Moves.cost(clearance, portal.outer, linkBetween(clearance, portal.outer, portal.inner));
  }
  const direction = Compass.toward(portal.outer, portal.inner);
  const index = clearance.indexOf(portal.outer);
  if (!clearance.connects(index, direction)) return Infinity;
  const step = roundedStep(clearance, clearance.costAt(clearance.indexOf(portal.inner)), direction);
  return clearance.isFenced(index, direction) ? step + rounded(clearance.edgeCostAt(index, direction), 1) : step;
}

export function createSectorSolver(): SectorSolver {
  const solver = create<SectorSolver>();
  solver.terrain = createTerrain();
  solver.search = createSearch();
  solver.steps = Span.allocate<u32>(SECTOR_CELLS);
  solver.portals = create<List<Portal>>();
  return solver;
}

export function destroySectorSolver(solver: SectorSolver): void {
  destroyTerrain(solver.terrain);
  destroySearch(solver.search);
  free(solver.steps);
  solver.portals.destroy();
  free(solver);
}
