// What one pathfinder is told about costs after it is made: new prices, and lasting additions to cells. The sectors that
// these touch go in a log, which its clearances pull as they do the grid's.
import { checkList, checkRectangle, reject } from '../checks.js';
import { EditLog } from '../grid/edit-log.js';
import type { GridStore } from '../grid/store.js';
import { TileIndex } from '../grid/tile-index.js';
import { isBuiltIn } from '../internal.js';
import { MAX_EXTRA_COST } from '../limits.js';
import { ExtraCosts } from './extra-costs.js';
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
  /** What is added to each cell's tile. Made for the first that is not 0. */
  extraCosts: ExtraCosts | null = null;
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

  /** What a cell costs; Infinity if it blocks. */
  costAt(x: number, y: number): number {
    const { tiles, width } = this.#grid;
    return this.#costs.costOf(tiles[y * width + x]) + (this.extraCosts?.get(x, y) ?? 0);
  }

  getExtraCost(x: number, y: number): number {
    checkRectangle(x, y, 1, 1, this.#grid);
    return this.extraCosts?.get(x, y) ?? 0;
  }

  setExtraCost(x: number, y: number, cost: number): void {
    const before = this.getExtraCost(x, y);
    if (!isExtraCost(cost)) rejectExtraCost('cost', cost);
    if (cost === before) return;
    this.#plane().set(x, y, cost);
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
    this.#log().recordChanges({ x, y, width, height }, (row, marks) =>
      plane.setRow(row, x, x + width, costs, (row - y) * width, marks),
    );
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

  #plane(): ExtraCosts {
    this.extraCosts ??= new ExtraCosts(this.#grid);
    return this.extraCosts;
  }

  #log(): EditLog {
    this.edits ??= new EditLog(this.#grid.width, this.#grid.height);
    return this.edits;
  }
}
