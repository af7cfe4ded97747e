// What one call lays over the map: cells to avoid, and extra costs.
import { checkCell, checkNumber, reject } from '../checks.js';
import type { Cell, Size } from '../geometry.js';
import { MAX_EXTRA_COST } from '../limits.js';
import type { Agent } from './agent.js';
import type { Clearance } from './clearance.js';
import { type SurchargeLister, setSurchargeLister } from './host.js';
import { CostMatrix } from './matrix.js';
import { xOf, yOf } from './points.js';
import { kernels, views } from './runtime.js';
import { stageDoubles, stagePoints } from './shared-query.js';

/** A cell, and what is added to the cost of its tile. */
export interface CellCost extends Cell {
  /** From 0 to 1000. */
  readonly cost: number;
}

/** Costs added to tiles for one call: a list in which repeats add up, or a typed array for the whole map, row by row. */
export type ExtraCost = readonly CellCost[] | (ArrayBufferView & ArrayLike<number>);

/** A matrix, or a `Point` and its extra cost, over and over, each cell once. Such a list is never changed. */
export type Surcharges = Float64Array | CostMatrix;

/** Sums of decimals may pass the limit by this much. */
const ROUNDING = 1e-9;

function fromList(list: readonly CellCost[], map: Size): Float64Array {
  const pairs = new Float64Array(2 * list.length);
  // A table of where each cell is listed, open-addressed: a Map would take longer than the search.
  const shift = Math.clz32(2 * list.length + 1);
  const places = new Int32Array(2 ** (32 - shift));
  let length = 0;
  for (let i = 0; i < list.length; i++) {
    const point = checkCell('extraCost', list[i], map, i);
    const { cost } = list[i];
    if (!(typeof cost === 'number' && cost >= 0 && cost <= MAX_EXTRA_COST))
      checkNumber(`extraCost[${i}].cost`, cost, 0, MAX_EXTRA_COST);
    let slot = Math.imul(point, 0x9e3779b1) >>> shift;
    while (places[slot] !== 0 && pairs[places[slot] - 1] !== point) slot = (slot + 1) & (places.length - 1);
    if (places[slot] === 0) {
      pairs[length] = point;
      places[slot] = length + 1;
      length += 2;
    }
    pairs[places[slot]] += cost;
    if (pairs[places[slot]] > MAX_EXTRA_COST + ROUNDING) {
      checkNumber(`the sum of extraCost at (${xOf(point)}, ${yOf(point)})`, pairs[places[slot]], 0, MAX_EXTRA_COST);
    }
  }
  return pairs.subarray(0, length);
}

/** `null` if it adds nothing. A matrix is still the caller's array: see `keepSurcharges`. */
export function checkExtraCost(extraCost: ExtraCost | undefined, { grid, agent }: Clearance): Surcharges | null {
  if (extraCost === undefined) return null;
  if (ArrayBuffer.isView(extraCost) && 'length' in extraCost) return CostMatrix.check(extraCost, grid, agent);
  if (!Array.isArray(extraCost)) {
    reject('extraCost', extraCost, 'an array of { x, y, cost }, or a typed array with a cost for each cell');
  }
  const pairs = fromList(extraCost, grid);
  return pairs.length > 0 ? pairs : null;
}

/** For whatever outlives the call: surcharges that never change. */
export function keepSurcharges(surcharges: Surcharges | null): Surcharges | null {
  return surcharges instanceof CostMatrix ? surcharges.keep() : surcharges;
}

/** For what will look at the whole map, perhaps many times: a list, in which cells without an extra cost take no time. */
export function surchargesAsList(surcharges: Surcharges | null): Float64Array | null {
  const pairs = surcharges instanceof CostMatrix ? surcharges.pairs() : surcharges;
  return pairs?.length ? pairs : null;
}

/** Whether the kernels need the costs of tiles added in, as the clearance has only those of whole footprints. */
function needsTiles({ agent, hasSingleCost }: Clearance): boolean {
  return agent.width * agent.height > 1 && !hasSingleCost;
}

/** Adds to `count` surcharges in WASM memory the costs of their tiles. */
function addTiles({ tariff }: Agent, address: number, count: number): void {
  const { doubles } = views();
  for (let i = address >>> 3, end = i + 2 * count; i < end; i += 2) {
    doubles[i + 1] += tariff.costAt(xOf(doubles[i]), yOf(doubles[i]));
  }
}

/** Raises the costs of a terrain on `clearance`, which is current. Call it within `attempt`. */
export function surcharge(terrain: number, clearance: Clearance, surcharges: Surcharges | null): void {
  if (!(surcharges instanceof Float64Array)) {
    resumeSurcharges(terrain, clearance, surcharges);
    return;
  }
  const onTiles = needsTiles(clearance);
  const address = stageDoubles(surcharges);
  if (onTiles) addTiles(clearance.agent, address, surcharges.length / 2);
  kernels().surchargeCells(terrain, address, surcharges.length / 2, onTiles);
}

/** The kernels read one matrix at a time. Call it before going on with a terrain, if other queries may have come between. */
export function resumeSurcharges(terrain: number, clearance: Clearance, surcharges: Surcharges | null): void {
  if (!(surcharges instanceof CostMatrix)) return;
  kernels().setMatrix(terrain, true, needsTiles(clearance));
  setSurchargeLister(listerOf(surcharges, clearance));
}

/** It does not hold the clearance, which can thus be collected. */
function listerOf(matrix: CostMatrix, clearance: Clearance): SurchargeLister {
  const { agent } = clearance;
  const map = { width: clearance.grid.width, height: clearance.grid.height };
  const footprint = { width: agent.width, height: agent.height };
  const priced = needsTiles(clearance) ? agent : null;
  return (origin, out) => {
    const count = matrix.list(origin, map, footprint, views().doubles, out >>> 3);
    if (priced !== null) addTiles(priced, out, count);
    return count;
  };
}

/** Makes walls, in the query's terrain, of the first `count` of `points`, but for those under the footprint at `start`. */
export function avoid(query: number, points: readonly number[], count: number, start: number): void {
  if (count > 0) kernels().avoidCells(kernels().terrainOf(query), stagePoints(points, count), count, start);
}
