// From tile costs to position costs, and from those to sectors. A position costs the most that any tile under the
// footprint does, and a wall costs Infinity, so inflating obstacles is a running maximum: along rows, then columns.
import { Direction, DOWN, Point, Points, RIGHT } from '../base/geometry';
import { LANES, Lanes } from '../base/lanes';
import { exists, Span } from '../base/memory';
import { SECTOR_SHIFT, SECTOR_SIDE } from '../base/terms';
import { Clearance } from './clearance';
import { axisStep, EDGE_AXES, packEdges, updateFences } from './edges';
import { updateExits } from './exits';
import { Hexes } from './hexes';
import { updatePlain } from './plain';
import { Board, Boards, SECTOR_CELLS, Sector } from './sector';

/** A block of sectors that js/ has copied out of the grid, with the cells that footprints overhang. */
@unmanaged
export class Block {
  /** Its top left cell, and its size in sectors. */
  origin: Point;
  columns: i32;
  rows: i32;
  /** Cells in a row of each array below, and in all of it. A vector of slack follows each. */
  stride: i32;
  count: i32;
  /** The cost of each tile, with Infinity off the map. Inflating overwrites it. */
  tiles: Span<f32>;
  /** The one-way rules, or none. */
  barred: Span<u8>;
  /**
   * An array for each of the four axes: what the edge that each cell owns costs. If any is one-way, four more follow for
   * the steps back. None if the grid never had one.
   */
  edges: Span<f32>;

  /** The box of positions that have changed, in cells. */
  left: i32;
  top: i32;
  right: i32;
  bottom: i32;

  @inline
  edgesOf(direction: Direction): Span<f32> {
    return this.edges.from(direction * (this.count + LANES));
  }

  /** Adds to the box some positions of the sector at `corner`. */
  note(corner: Point, changed: Board): void {
    if (changed == 0) return;
    const first = Boards.firstCorner(corner, changed);
    const last = Boards.lastCorner(corner, changed);
    this.left = min(this.left, Points.x(first));
    this.right = max(this.right, Points.x(last));
    this.top = min(this.top, Points.y(first));
    this.bottom = max(this.bottom, Points.y(last));
  }
}

/** The bytes that js/ sets aside for the record. */
export const BLOCK_BYTES: i32 = (offsetof<Block>() + 15) & ~15;

export function placeBlock(clearance: Clearance, block: Block, origin: Point, columns: i32, rows: i32): void {
  block.origin = origin;
  block.columns = columns;
  block.rows = rows;
  block.stride = (columns << SECTOR_SHIFT) + clearance.agentWidth - 1;
  block.count = block.stride * ((rows << SECTOR_SHIFT) + clearance.agentHeight - 1);
}

export function fillBlock(block: Block, tiles: Span<f32>, barred: Span<u8>, edges: Span<f32>): void {
  block.tiles = tiles;
  block.barred = barred;
  block.edges = edges;
}

/** Makes each of `count` values the maximum of `reach` values, `gap` apart, by doubling the reach of the last pass. */
function spreadMaximum(values: Span<f32>, count: i32, gap: i32, reach: i32): void {
  for (let covered = 1; covered < reach; ) {
    const jump = min(covered, reach - covered);
    const offset = jump * gap;
    for (let i = 0; i + offset < count; i += LANES) {
      values.setVector(i, f32x4.pmax(values.vector(i), values.vector(i + offset)));
    }
    covered += jump;
  }
}

/** Stores which of one sector's positions are open, and returns those. */
function packOpen(clearance: Clearance, origin: Point, costs: Span<f32>, stride: i32): Board {
  const infinity = f32x4.splat(Infinity);
  const gap = clearance.stride;
  let plane = clearance.open.from(clearance.indexOf(origin));
  let board: Board = 0;
  let row = 0;
  do {
    const upper = costs.from(row * stride);
    const lower = upper.from(stride);
    const open = i8x16.narrow_i16x8_s(
      i16x8.narrow_i32x4_s(f32x4.ne(upper.vector(0), infinity), f32x4.ne(upper.vector(LANES), infinity)),
      i16x8.narrow_i32x4_s(f32x4.ne(lower.vector(0), infinity), f32x4.ne(lower.vector(LANES), infinity)),
    );
    plane.as<i64>()[0] = i64x2.extract_lane(open, 0);
    plane.from(gap).as<i64>()[0] = i64x2.extract_lane(open, 1);
    plane = plane.from(2 * gap);
    board |= (<Board>i8x16.bitmask(open)) << (row << 3);
    row += 2;
  } while (row < SECTOR_SIDE);
  return board;
}

function setRange(clearance: Clearance, sector: Sector, cheapest: f32, dearest: f32, cheaperCount: i32): void {
  const recounted = cheaperCount != <i32>sector.cheaperCount && cheapest < clearance.usual;
  if (cheapest != sector.cheapest || dearest != sector.dearest || recounted) clearance.summaryStale = true;
  sector.cheapest = cheapest;
  sector.dearest = dearest;
  sector.cheaperCount = <u8>cheaperCount;
}

/** Stores one sector's costs, and returns the positions at which they changed. */
function packCosts(clearance: Clearance, origin: Point, costs: Span<f32>, stride: i32): Board {
  const infinity = f32x4.splat(Infinity);
  const first = clearance.costs.from(clearance.indexOf(origin));
  const gap = clearance.stride;
  let cheapest = infinity;
  let dearest = f32x4.splat(0);
  let repriced: Board = 0;
  let row = 0;
  do {
    const left = costs.vector(row * stride);
    const right = costs.vector(row * stride + LANES);
    const plane = first.from(row * gap);
    cheapest = f32x4.pmin(cheapest, f32x4.pmin(left, right));
    dearest = f32x4.pmax(
      dearest,
      f32x4.pmax(v128.and(left, f32x4.ne(left, infinity)), v128.and(right, f32x4.ne(right, infinity))),
    );
    const differs = i16x8.narrow_i32x4_s(f32x4.ne(plane.vector(0), left), f32x4.ne(plane.vector(LANES), right));
    repriced |= (<Board>i16x8.bitmask(differs)) << (row << 3);
    plane.setVector(0, left);
    plane.setVector(LANES, right);
  } while (++row < SECTOR_SIDE);

  const lowest = Lanes.lowest(cheapest);
  const highest = abs(Lanes.lowest(f32x4.neg(dearest)));
  let cheaper = 0;
  for (let cell = 0; lowest < highest && cell < SECTOR_CELLS; cell += LANES) {
    cheaper += popcnt(i32x4.bitmask(f32x4.lt(costs.vector((cell >> 3) * stride + (cell & 7)), f32x4.splat(highest))));
  }
  setRange(clearance, clearance.sectorOf(origin), lowest, highest, cheaper);
  return repriced;
}

/** Stores one sector's positions, and returns those that changed. */
function packSector(clearance: Clearance, origin: Point, costs: Span<f32>, stride: i32): Board {
  const sector = clearance.sectorOf(origin);
  const board = packOpen(clearance, origin, costs, stride);
  const flipped = sector.board ^ board;
  clearance.wallCorners += Boards.corners(board) - Boards.corners(sector.board);
  sector.board = board;
  if (clearance.costMask != 0) return flipped | packCosts(clearance, origin, costs, stride);
  setRange(clearance, sector, board == 0 ? Infinity : clearance.singleCost, board == 0 ? 0 : clearance.singleCost, 0);
  return flipped;
}

/** The one-way rules of eight positions in a row. A disc's centre lies in one cell of its square, or on the corner of four. */
function rulesOfRow(clearance: Clearance, barred: Span<u8>, stride: i32): u64 {
  const middle = barred.from(clearance.round ? ((clearance.agentWidth - 1) >> 1) * (stride + 1) : 0);
  let rules = middle.as<u64>()[0];
  if (!clearance.round || clearance.agentWidth & 1) return rules;
  for (let i = 1; i < 4; i++) rules |= middle.from((i >> 1) * stride + (i & 1)).as<u64>()[0];
  // From corner to corner, a diagonal is made of straight moves too.
  return (
    rules |
    ((rules & 0x5555555555555555) << 1) |
    ((rules & 0x5454545454545454) >> 1) |
    ((rules & 0x0101010101010101) << 7)
  );
}

/** Stores one sector's one-way rules, and returns the positions whose rule changed. */
function packBarred(clearance: Clearance, origin: Point, barred: Span<u8>, stride: i32): Board {
  // A rule for a heading that the agent cannot have is no rule.
  let headings: u64 = clearance.diagonals ? 0xff : 0x55;
  if (clearance.hexagonal) headings = Hexes.inColumns(clearance.lattice) ? 0xee : 0xbb;
  const usable: u64 = headings * 0x0101010101010101;
  let changed: Board = 0;
  for (let row = 0, index = clearance.indexOf(origin); row < SECTOR_SIDE; row++, index += clearance.stride) {
    const rules = rulesOfRow(clearance, barred.from(row * stride), stride) & usable;
    const stored = clearance.barred.from(index).as<u64>();
    changed |= (<Board>(i8x16.bitmask(i8x16.ne(i64x2.splat(rules), i64x2.splat(stored[0]))) & 0xff)) << (row << 3);
    stored[0] = rules;
  }
  return changed;
}

/** Stores the edges that steps in one direction meet, and closes the positions that have a blocking one inside their footprint. */
function inflateEdges(clearance: Clearance, block: Block, direction: Direction): void {
  const edges = block.edgesOf(direction);
  const axis = direction % EDGE_AXES;
  const sideGap = axis == RIGHT ? block.stride : 1;
  spreadMaximum(edges, block.count, sideGap, axis == RIGHT ? clearance.agentHeight : clearance.agentWidth);
  for (let y = 0; y < block.rows << SECTOR_SHIFT; y += SECTOR_SIDE) {
    for (let x = 0; x < block.columns << SECTOR_SHIFT; x += SECTOR_SIDE) {
      const corner = block.origin + Points.at(x, y);
      block.note(corner, packEdges(clearance, corner, direction, edges.from(y * block.stride + x), block.stride));
    }
  }
  const inside = axis == RIGHT ? clearance.agentWidth - 1 : axis == DOWN ? clearance.agentHeight - 1 : 0;
  if (inside == 0) return;
  spreadMaximum(edges, block.count, axis == RIGHT ? 1 : block.stride, inside);
  for (let i = 0; i < block.count; i += LANES) {
    const blocking = f32x4.eq(edges.vector(i), f32x4.splat(Infinity));
    block.tiles.setVector(i, v128.bitselect(edges.vector(i), block.tiles.vector(i), blocking));
  }
}

/** The point, moved onto the map. */
function clamp(clearance: Clearance, x: i32, y: i32): Point {
  return Points.at(min(max(x, 0), clearance.width - 1), min(max(y, 0), clearance.height - 1));
}

/** Rebuilds a block of sectors. Returns whether anything changed; `changedMin` and `changedMax` then say where. */
export function inflate(clearance: Clearance, block: Block): bool {
  const stride = block.stride;
  spreadMaximum(block.tiles, block.count, 1, clearance.agentWidth);
  spreadMaximum(block.tiles, block.count, stride, clearance.agentHeight);
  block.left = i16.MAX_VALUE;
  block.top = i16.MAX_VALUE;
  block.right = -1;
  block.bottom = -1;

  if (exists(block.edges)) {
    const directions = clearance.backGap == 0 ? EDGE_AXES : 2 * EDGE_AXES;
    for (let way = 0; way < directions; way += axisStep(clearance)) inflateEdges(clearance, block, way);
  }
  if (block.right >= 0) {
    // From the cells that own the edges to the positions whose steps cross them.
    block.left -= clearance.agentWidth;
    block.top -= clearance.agentHeight - 1;
    block.right++;
    block.bottom++;
    updateFences(clearance, clamp(clearance, block.left, block.top), clamp(clearance, block.right, block.bottom));
  }
  for (let y = 0; y < block.rows << SECTOR_SHIFT; y += SECTOR_SIDE) {
    for (let x = 0; x < block.columns << SECTOR_SHIFT; x += SECTOR_SIDE) {
      const corner = block.origin + Points.at(x, y);
      block.note(corner, packSector(clearance, corner, block.tiles.from(y * stride + x), stride));
      if (exists(block.barred))
        block.note(corner, packBarred(clearance, corner, block.barred.from(y * stride + x), stride));
    }
  }
  if (block.right < 0) return false;

  clearance.jumpGraph.outdated = true;
  clearance.changedMin = clamp(clearance, block.left - 1, block.top - 1);
  clearance.changedMax = clamp(clearance, block.right + 1, block.bottom + 1);
  updateExits(clearance, clearance.changedMin, clearance.changedMax);
  updatePlain(clearance, clearance.changedMin, clearance.changedMax);
  return true;
}

export function changedMin(clearance: Clearance): Point {
  return clearance.changedMin;
}

export function changedMax(clearance: Clearance): Point {
  return clearance.changedMax;
}
