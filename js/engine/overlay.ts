// What one call lays over the map: cells to avoid, and extra costs.
import { checkCell, checkNumber, reject } from '../checks.js';
import type { Cell, Size } from '../geometry.js';
import { MAX_EXTRA_COST } from '../limits.js';
import type { Clearance } from './clearance.js';
import { toPoint, xOf, yOf } from './points.js';
import { kernels, views } from './runtime.js';
import { stageDoubles, stagePoints } from './shared-query.js';

/** A cell, and what is added to the cost of its tile. */
export interface CellCost extends Cell {
  /** From 0 to 1000. */
  readonly cost: number;
}

/** Costs added to tiles for one call: a list in which repeats add up, or a typed array for the whole map, row by row. */
export type ExtraCost = readonly CellCost[] | (ArrayBufferView & ArrayLike<number>);

/** A `Point` and its extra cost, over and over, each cell once. It is never changed, so results may keep it. */
export type Surcharges = Float64Array;

/** Sums of decimals may pass the limit by this much. */
const ROUNDING = 1e-9;

function fromList(list: readonly CellCost[], map: Size): Surcharges {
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

function fromMatrix(matrix: ArrayLike<number>, { width, height }: Size): Surcharges {
  if (matrix.length !== width * height)
    reject('extraCost.length', matrix.length, `${width * height}, one for each cell`, true);
  let count = 0;
  for (let i = 0; i < matrix.length; i++) if (matrix[i] !== 0) count++;
  const pairs = new Float64Array(2 * count);
  for (let y = 0, i = 0, length = 0; length < pairs.length; y++) {
    for (let x = 0; x < width; x++, i++) {
      const cost = matrix[i];
      if (cost === 0) continue;
      if (!(typeof cost === 'number' && cost > 0 && cost <= MAX_EXTRA_COST))
        checkNumber(`extraCost[${i}]`, cost, 0, MAX_EXTRA_COST);
      pairs[length++] = toPoint(x, y);
      pairs[length++] = cost;
    }
  }
  return pairs;
}

/** `null` if it adds nothing. */
export function checkExtraCost(extraCost: ExtraCost | undefined, map: Size): Surcharges | null {
  if (extraCost === undefined) return null;
  const isMatrix = ArrayBuffer.isView(extraCost) && 'length' in extraCost;
  if (!isMatrix && !Array.isArray(extraCost)) {
    reject('extraCost', extraCost, 'an array of { x, y, cost }, or a typed array with a cost for each cell');
  }
  const pairs = isMatrix ? fromMatrix(extraCost as ArrayLike<number>, map) : fromList(extraCost as CellCost[], map);
  return pairs.length > 0 ? pairs : null;
}

/** Raises the costs of a terrain on `clearance`, which is current. Call it within `attempt`. */
export function surcharge(terrain: number, clearance: Clearance, surcharges: Surcharges | null): void {
  if (surcharges === null) return;
  const { grid, agent } = clearance;
  const address = stageDoubles(surcharges);
  const onTiles = agent.width * agent.height > 1 && !clearance.hasSingleCost;
  const { doubles } = views();
  for (let i = 0; onTiles && i < surcharges.length; i += 2) {
    doubles[(address >>> 3) + i + 1] += agent.tariff.costAt(yOf(surcharges[i]) * grid.width + xOf(surcharges[i]));
  }
  kernels().surchargeCells(terrain, address, surcharges.length / 2, onTiles);
}

/** Makes walls, in the query's terrain, of the first `count` of `points`, but for those under the footprint at `start`. */
export function avoid(query: number, points: readonly number[], count: number, start: number): void {
  if (count > 0) kernels().avoidCells(kernels().terrainOf(query), stagePoints(points, count), count, start);
}
