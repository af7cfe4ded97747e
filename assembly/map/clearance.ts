// The map as one kind of agent sees it. Obstacles are inflated by the agent's size, so that every search treats the
// agent as a point: its position, the top left cell of its footprint.
//
// The planes share one indexing, with a blocked margin so that neighbours and whole vectors need no bounds check:
//
//   ┌───────────────── stride ─────────────────┐
//   │              MARGIN rows                 │
//   │ MARGIN │ the map, in whole sectors       │   the next row's margin serves as this row's right one
//   │              MARGIN + 1 rows             │
//   └──────────────────────────────────────────┘
import { Direction, Point, Points } from '../base/geometry';
import { create, exists, free, List, Records, Span } from '../base/memory';
import { Corners, Lattice, SECTOR_SHIFT } from '../base/terms';
import { Hexes } from './hexes';
import { destroyJumpGraph, JumpGraph } from './jump-graph';
import { destroyLines, Lines } from './lines';
import { holdsLinks, LinkEnd, setLinkEnd } from './links';
import { Boards, SECTOR_CELLS, Sector } from './sector';

export const MARGIN: i32 = 8;
export const PRICE_SLOTS: i32 = 128;

/** A slot in the cache of what tiles cost. It is empty while its cost is 0. */
@unmanaged
export class Price {
  tile: i32;
  cost: f32;
}

/** Memory that has yet to be cleared. */
@unmanaged
export class Stretch {
  bytes: Span<u8>;
  count: i32;
}

@unmanaged
export class Clearance {
  width: i32;
  height: i32;
  agentWidth: i32;
  agentHeight: i32;
  lattice: Lattice;
  corners: Corners;
  /** The length of a step that changes both x and y. With 4 moves it is 2, the way round. */
  diagonalLength: f64;
  /** For each 90°. */
  turnCost: f64;
  /** `ties: 'line'`. */
  keepsToLine: bool;
  /** Whether the footprint stands for a disc, whose centre the one-way rules act on, and not its position. */
  round: bool;
  prices: Records<Price>;

  stride: i32;
  /** The index of position (0, 0). */
  origin: i32;
  planeLength: i32;
  /** By direction: what one step adds to an index. */
  offsets: Span<i32>;
  /** 0xff where the position is open, else 0. */
  open: Span<u8>;
  /** A bit for each direction in which a step from here is legal. Blocked positions have exits too: a start may be one. */
  exits: Span<u8>;
  /** A bit for each heading with which the position may not be entered. None until the grid has a one-way cell. */
  barred: Span<u8>;
  /** Read through `costAt`. An agent with a single cost keeps just one vector of it, and a `costMask` of 0. */
  costs: Span<f32>;
  costMask: i32;
  /** A bit for each direction in which a step from here crosses an edge, of either way. None until the grid has one. See edges.ts. */
  fences: Span<u8>;
  /** What edges add to steps. Read through `edgeCostAt`. */
  edgeCosts: Span<f32>;
  /** By direction: what to add to an index to find its step in `edgeCosts`. */
  edgeOffsets: Span<i32>;
  /** From what an edge adds to the step out of its owner to what it adds to the step back. 0 while no edge is one-way. */
  backGap: i32;
  /** See planes.ts. The first `unpainted` of `costs` have yet to be given `singleCost`. */
  uncleared: List<Stretch>;
  unpainted: i32;
  singleCost: f32;

  sectorColumns: i32;
  sectorRows: i32;
  sectors: Records<Sector>;
  lines: Lines;
  /** Each directed link twice: sorted by where it leaves, and by where it lands. */
  departures: List<LinkEnd>;
  landings: List<LinkEnd>;
  jumpGraph: JumpGraph;

  // The summary. See summary.ts.
  /** The range of costs over the open positions. */
  cheapest: f32;
  dearest: f32;
  /** What most of the ground costs, and the most that cheaper ground and links can save one path against that. */
  usual: f32;
  savings: f32;
  /** The least that a step or a link can cost. */
  cheapestMove: f32;
  /** Whether any sector is ruled. */
  ruled: bool;
  /** Whether some link costs less than walking would on the usual ground. */
  hasShortcuts: bool;
  /** Whether the cells are squares of one cost, with no one-way position and no edge. */
  plain: bool;
  summaryStale: bool;
  /** The outer corners of walls within sectors, less their inner ones: four for each island. It is always up to date. */
  wallCorners: i32;
  /** The corners of the box of positions whose steps the last `inflate` changed. */
  changedMin: Point;
  changedMax: Point;

  /** Squares with 8 moves. */
  @inline
  get diagonals(): bool {
    return this.lattice == Lattice.EightMoves;
  }

  @inline
  get hexagonal(): bool {
    return this.lattice > Lattice.EightMoves;
  }

  /** The gap between the directions that steps can have. */
  @inline
  get directionStep(): i32 {
    return this.lattice == Lattice.FourMoves ? 2 : 1;
  }

  @inline
  indexOf(point: Point): i32 {
    return this.origin + Points.y(point) * this.stride + Points.x(point);
  }

  @inline
  pointOf(index: i32): Point {
    const y = (index - this.origin) / this.stride;
    return Points.at(index - this.origin - y * this.stride, y);
  }

  @inline
  isOpen(point: Point): bool {
    return this.open[this.indexOf(point)] != 0;
  }

  /** Meaningful for open positions only. */
  @inline
  costAt(index: i32): f32 {
    return this.costs[index & this.costMask];
  }

  /** What edges add to a straight step, or a hex step; Infinity if one blocks it. There must be `fences`. */
  @inline
  edgeCostAt(index: i32, direction: Direction): f32 {
    return this.edgeCosts[index + this.edgeOffsets[direction]];
  }

  /** As `edgeCostAt`, but the dearer way of each edge counts. */
  @inline
  eitherWayAt(index: i32, direction: Direction): f32 {
    const back = index + select(-this.backGap, this.backGap, direction & 4);
    return max(this.edgeCostAt(index, direction), this.edgeCostAt(back, direction));
  }

  /** Whether a straight step, or a hex step, crosses an edge. One that leads the other way counts too, and adds 0. */
  @inline
  isFenced(index: i32, direction: Direction): bool {
    return exists(this.fences) && ((<i32>this.fences[index] >> direction) & 1) != 0;
  }

  /** Whether the step is legal and leaves from an open position. */
  @inline
  connects(index: i32, direction: Direction): bool {
    return ((<i32>(this.exits[index] & this.open[index]) >> direction) & 1) != 0;
  }

  /** Whether `point`, which may have been moved off the map, lies in a sector. */
  @inline
  inSectors(point: Point): bool {
    const inColumns = Points.x(point) >> SECTOR_SHIFT < this.sectorColumns;
    return inColumns && <u32>(Points.y(point) >> SECTOR_SHIFT) < <u32>this.sectorRows;
  }

  @inline
  get sectorCount(): i32 {
    return this.sectorColumns * this.sectorRows;
  }

  @inline
  sectorIndexOf(point: Point): i32 {
    return (Points.y(point) >> SECTOR_SHIFT) * this.sectorColumns + (Points.x(point) >> SECTOR_SHIFT);
  }

  @inline
  sectorOf(point: Point): Sector {
    return this.sectors[this.sectorIndexOf(point)];
  }

  /** Orders positions sector by sector. */
  keyOf(point: Point): i32 {
    return this.sectorIndexOf(point) * SECTOR_CELLS + Boards.bitOf(point);
  }

  /** No walk across `dx` by `dy` cells is shorter, and on open squares one is this short. Neither is negative. */
  @inline
  distance(dx: i32, dy: i32): f64 {
    return <f64>max(dx, dy) + <f64>min(dx, dy) * (this.diagonalLength - 1);
  }

  /** The length of the shortest walk between two points over open ground. */
  distanceBetween(from: Point, to: Point): f64 {
    if (this.hexagonal) return Hexes.distance(this.lattice, from, to);
    return this.distance(abs(Points.x(to) - Points.x(from)), abs(Points.y(to) - Points.y(from)));
  }
}

/** The record alone, so that js/ owns it before anything large is allocated. `layOutClearance` comes next. */
export function createClearance(agentWidth: i32, agentHeight: i32, lattice: Lattice, corners: Corners): Clearance {
  const clearance = create<Clearance>();
  clearance.agentWidth = agentWidth;
  clearance.agentHeight = agentHeight;
  clearance.lattice = lattice;
  clearance.corners = corners;
  return clearance;
}

export function makeRound(clearance: Clearance): void {
  clearance.round = true;
}

/** Only 8 moves read `diagonalCost`. */
export function priceMoves(clearance: Clearance, diagonalCost: f64, turnCost: f64, keepsToLine: bool): void {
  clearance.diagonalLength = clearance.diagonals ? diagonalCost : clearance.hexagonal ? 1 : 2;
  clearance.turnCost = turnCost;
  clearance.keepsToLine = keepsToLine;
}

function noteLinks(clearance: Clearance, point: Point): void {
  const sector = clearance.sectorIndexOf(point);
  clearance.sectors[sector].linked = holdsLinks(clearance.departures, sector) || holdsLinks(clearance.landings, sector);
}

/** Adds or reprices the directed link; a cost of Infinity removes it. */
export function setLink(clearance: Clearance, from: Point, to: Point, cost: f64): void {
  setLinkEnd(clearance.departures, clearance.keyOf(from), from, to, cost);
  setLinkEnd(clearance.landings, clearance.keyOf(to), to, from, cost);
  noteLinks(clearance, from);
  noteLinks(clearance, to);
  clearance.summaryStale = true;
}

export function isOpenPosition(clearance: Clearance, point: Point): bool {
  return clearance.isOpen(point);
}

/** Works on a half-built clearance too. */
export function destroyClearance(clearance: Clearance): void {
  clearance.uncleared.destroy();
  free(clearance.prices);
  free(clearance.offsets);
  free(clearance.open);
  free(clearance.exits);
  free(clearance.barred);
  free(clearance.costs);
  free(clearance.fences);
  free(clearance.edgeCosts);
  free(clearance.edgeOffsets);
  free(clearance.sectors);
  if (exists(clearance.lines)) destroyLines(clearance.lines);
  clearance.departures.destroy();
  clearance.landings.destroy();
  destroyJumpGraph(clearance.jumpGraph);
  free(clearance);
}
