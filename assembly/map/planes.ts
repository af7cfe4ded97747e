// Making a clearance's planes. Those for costs, one-way cells and edges are made only once the map needs them. Merely
// clearing them takes milliseconds on a large map, so that is left for `blankClearance` to do piece by piece.
import { Compass, DOWN, RIGHT } from '../base/geometry';
import { LANES, Lanes } from '../base/lanes';
import { create, free, List, Records, Span } from '../base/memory';
import { SECTOR_SHIFT, SECTOR_SIDE } from '../base/terms';
import { Clearance, MARGIN, PRICE_SLOTS, Price, Stretch } from './clearance';
import { axisStep, EDGE_AXES } from './edges';
import { createJumpGraph } from './jump-graph';
import { Lines, layOutLines } from './lines';
import { LinkEnd } from './links';
import { Sector } from './sector';

/** Bytes that one call of `blankClearance` writes. Fresh memory is slow to touch. */
const BLANK_BYTES: i32 = 1 << 16;

function clearLater(clearance: Clearance, bytes: Span<u8>, count: i32): void {
  const stretch = clearance.uncleared.push();
  stretch.bytes = bytes;
  stretch.count = count;
}

function allocateBlank(clearance: Clearance, count: i32): Span<u8> {
  clearance.uncleared.reserve(clearance.uncleared.length + 1);
  const bytes = Span.allocate<u8>(count);
  clearLater(clearance, bytes, count);
  return bytes;
}

/** Makes the planes that every map needs. All that is open costs `singleCost`, unless `layOutCosts` follows. */
export function layOutClearance(clearance: Clearance, width: i32, height: i32, singleCost: f32): void {
  const columns = ((width - 1) >> SECTOR_SHIFT) + 1;
  const rows = ((height - 1) >> SECTOR_SHIFT) + 1;
  const stride = (columns << SECTOR_SHIFT) + MARGIN;
  const length = stride * ((rows << SECTOR_SHIFT) + 2 * MARGIN + 1);
  clearance.width = width;
  clearance.height = height;
  clearance.sectorColumns = columns;
  clearance.sectorRows = rows;
  clearance.stride = stride;
  clearance.origin = MARGIN * stride + MARGIN;
  clearance.planeLength = length;
  clearance.summaryStale = true;

  clearance.uncleared = create<List<Stretch>>();
  clearance.prices = Records.zeroed<Price>(PRICE_SLOTS);
  clearance.offsets = Span.allocate<i32>(8);
  for (let way = 0; way < 8; way++) clearance.offsets[way] = Compass.dy(way) * stride + Compass.dx(way);
  clearance.open = allocateBlank(clearance, length);
  clearance.exits = allocateBlank(clearance, length);
  clearance.singleCost = singleCost;
  clearance.costs = Span.allocate<f32>(SECTOR_SIDE);
  Lanes.fill<f32>(clearance.costs, SECTOR_SIDE, f32x4.splat(singleCost));
  clearance.sectors = allocateBlank(clearance, columns * rows * <i32>offsetof<Sector>()).asRecords<Sector>();
  clearance.lines = create<Lines>();
  layOutLines(clearance.lines, columns << SECTOR_SHIFT, rows << SECTOR_SHIFT, clearance.diagonals);
  clearLater(clearance, clearance.lines.bytes, clearance.lines.byteCount);
  clearance.departures = create<List<LinkEnd>>();
  clearance.landings = create<List<LinkEnd>>();
  clearance.jumpGraph = createJumpGraph(clearance.diagonals);
}

/** Gives each position a cost of its own. What is open already keeps the single cost. */
export function layOutCosts(clearance: Clearance): void {
  const costs = Span.allocate<f32>(clearance.planeLength);
  free(clearance.costs);
  clearance.costs = costs;
  clearance.costMask = -1;
  clearance.unpainted = clearance.planeLength;
}

export function layOutBarred(clearance: Clearance): void {
  clearance.barred = allocateBlank(clearance, clearance.planeLength);
}

/** With `oneWay`, a step and the step back have planes of their own. */
export function layOutEdges(clearance: Clearance, oneWay: bool): void {
  const step = axisStep(clearance);
  // A blocked start may overhang the map.
  const length = clearance.planeLength + clearance.agentHeight * clearance.stride + clearance.agentWidth;
  const count = (EDGE_AXES / step) * length;
  clearance.backGap = oneWay ? count : 0;
  clearance.edgeOffsets = Span.zeroed<i32>(8);
  clearance.edgeCosts = allocateBlank(clearance, (count + clearance.backGap) * <i32>sizeof<f32>()).as<f32>();
  clearance.fences = allocateBlank(clearance, clearance.planeLength);
  for (let axis = 0; axis < EDGE_AXES; axis += step) {
    const plane = (axis / step) * length;
    const overhang = axis == RIGHT ? clearance.agentWidth - 1 : axis == DOWN ? clearance.agentHeight - 1 : 0;
    clearance.edgeOffsets[axis] = plane + overhang * clearance.offsets[axis];
    clearance.edgeOffsets[axis + EDGE_AXES] = plane + clearance.backGap - clearance.offsets[axis];
  }
}

function paintCosts(clearance: Clearance, first: i32, end: i32): void {
  const cost = f32x4.splat(clearance.singleCost);
  for (let index = first; index < end; index += LANES) {
    const bytes = i32x4.splat(clearance.open.from(index).as<i32>()[0]);
    const open = i32x4.extend_low_i16x8_s(i16x8.extend_low_i8x16_s(bytes));
    clearance.costs.setVector(index, v128.bitselect(cost, f32x4.splat(Infinity), open));
  }
}

/** Fills in some of the planes that have been laid out. Returns whether any is left: until then, none may be read. */
export function blankClearance(clearance: Clearance): bool {
  const uncleared = clearance.uncleared;
  let allowance = BLANK_BYTES;
  while (allowance > 0 && uncleared.length > 0) {
    const stretch = uncleared.last();
    const count = min(stretch.count, allowance);
    allowance -= count;
    stretch.count -= count;
    stretch.bytes.from(stretch.count).clear(count);
    if (stretch.count == 0) uncleared.length--;
  }
  const end = clearance.unpainted;
  clearance.unpainted = max(end - ((allowance / <i32>sizeof<f32>()) & -LANES), 0);
  paintCosts(clearance, clearance.unpainted, end);
  return uncleared.length > 0 || clearance.unpainted > 0;
}
