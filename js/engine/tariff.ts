// What one pathfinder is told about costs after it is made: new prices, and lasting additions to cells. The sectors that
// these touch go in a log, which its clearances pull as they do the grid's.
import { SECTOR_SHIFT } from '../../assembly/base/terms.js';
import { checkList, checkRectangle, reject } from '../checks.js';
import { EditLog } from '../grid/edit-log.js';
import type { GridStore } from '../grid/store.js';
import { TileIndex } from '../grid/tile-index.js';
import { isBuiltIn } from '../internal.js';
import { MAX_EXTRA_COST } from '../limits.js';
import type { Costs, Prices } from './prices.js';

function isExtraCost(cost: unknown): boolean {
  return typeof cost === 'number' && cost >= 0 && (cost <= MAX_EXTRA_COST || cost === Infinity);
}

function rejectExtraCost(name: string, cost: unknown): never {
  return reject(name, cost, `a number from 0 to ${MAX_EXTRA_COST}, or Infinity to block`, typeof cost === 'number');
}

function isBlank(costs: ArrayLike<number>): boolean {
  for (let i = 0; i < costs.length; i++) if (costs[i] !== 0) return false;
  return true;
}

export class Tariff {
  /** Row-major: what is added to each cell's tile. Made for the first that is not 0. */
  extraCosts: Float64Array | null = null;
  /** Made at the first change. */
  edits: EditLog | null = null;
  /** How often the prices have been replaced. */
  repricings = 0;
  readonly #grid: GridStore;
  readonly #costs: Prices;
  readonly #edgeCosts: Prices;

  constructor(grid: GridStore, costs: Prices, edgeCosts: Prices) {
    this.#grid = grid;
    this.#costs = costs;
    this.#edgeCosts = edgeCosts;
  }

  /** The cost of every cell that does not block, if those are known to be all alike, else 0. */
  get singleCost(): number {
    return this.extraCosts === null ? this.#costs.singleCost : 0;
  }

  /** What the cell with this row-major index costs; Infinity if it blocks. */
  costAt(index: number): number {
    return this.#costs.costOf(this.#grid.tiles[index]) + (this.extraCosts?.[index] ?? 0);
  }

  getExtraCost(x: number, y: number): number {
    const index = checkRectangle(x, y, 1, 1, this.#grid);
    return this.extraCosts?.[index] ?? 0;
  }

  setExtraCost(x: number, y: number, cost: number): void {
    const before = this.getExtraCost(x, y);
    if (!isExtraCost(cost)) rejectExtraCost('cost', cost);
    if (cost === before) return;
    this.#plane()[y * this.#grid.width + x] = cost + 0;
    this.#log().record(x, y, 1, 1);
  }

  setExtraCosts(x: number, y: number, width: number, height: number, costs: ArrayLike<number>): void {
    checkRectangle(x, y, width, height, this.#grid);
    checkList('costs', costs, width * height, `width × height, ${width * height}`);
    for (let i = isBuiltIn(costs, 'Uint8Array') ? costs.length : 0; i < costs.length; i++) {
      if (!isExtraCost(costs[i])) rejectExtraCost(`costs[${i}]`, costs[i]);
    }
    if (this.extraCosts === null && isBlank(costs)) return;
    const plane = this.#plane();
    const stride = this.#grid.width;
    this.#log().recordChanges({ x, y, width, height }, (row, marks) => {
      const to = row * stride + x;
      const from = (row - y) * width;
      for (let i = 0; i < width; i++) {
        const cost = costs[from + i];
        if (plane[to + i] === cost) continue;
        plane[to + i] = cost + 0;
        marks[(x + i) >> SECTOR_SHIFT] = 1;
      }
    });
  }

  /** All that the grid holds is priced first, so that a bad price changes nothing. */
  setCosts(costs: Costs, edgeCosts: Costs | undefined): void {
    const grid = this.#grid;
    const index = TileIndex.of(grid);
    const tiles = this.#costs.revise(costs, index.distinctTiles());
    const edges =
      edgeCosts === undefined
        ? null
        : this.#edgeCosts.revise(edgeCosts, new Set([...grid.edges.kinds(), ...grid.links.kinds()]));
    const sectors = [index.sectorsWith(tiles.changed)];
    tiles.apply();
    if (edges !== null) {
      sectors.push(grid.edges.sectorsWith(edges.changed), grid.links.sectorsWith(edges.changed));
      edges.apply();
    }
    this.repricings++;
    this.#log().recordSectors(sectors.flat());
  }

  dispose(): void {
    this.extraCosts = null;
  }

  #plane(): Float64Array {
    this.extraCosts ??= new Float64Array(this.#grid.tiles.length);
    return this.extraCosts;
  }

  #log(): EditLog {
    this.edits ??= new EditLog(this.#grid.width, this.#grid.height);
    return this.edits;
  }
}
