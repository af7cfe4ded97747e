// Copies a block of sectors out of the grid, priced for one agent, into the kernels' `Block`.
import { SECTOR_SHIFT, SECTOR_SIDE } from '../../assembly/base/terms.js';
import { EDGES_PER_CELL, EDGES_PER_SECTOR, Way } from '../grid/edges.js';
import type { GridStore } from '../grid/store.js';
import type { Agent } from './agent.js';
import { toPoint } from './points.js';
import { kernels, staging, stagingUses, views } from './runtime.js';

const FLOAT_BYTES = 4;
const DOUBLE_BYTES = 8;
/** The floats of slack that follow each array. */
const SLACK = 4;

/** Below this many values, a loop is quicker than making a view to copy from. */
const SHORT_ROW = 48;

type Plane = Int32Array | Uint8Array;

/** A rectangle of sectors. */
export interface Block {
  readonly column: number;
  readonly row: number;
  readonly columns: number;
  readonly rows: number;
}

/** The cells that the footprints in a block can cover. They may overhang the map's right and bottom. */
interface Area {
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
}

/** The planes that the kernels' record has, beyond those that all have. Once there, they hear if their last rule goes. */
export interface Planes {
  /** The cost of all open positions; 0 if there is a plane of costs. */
  singleCost: number;
  barred: boolean;
  /** 0 without edges, 1 if all are two-way, and else 2. */
  edgeWays: number;
}

export class BlockStager {
  readonly #grid: GridStore;
  readonly #agent: Agent;

  constructor(grid: GridStore, agent: Agent) {
    this.#grid = grid;
    this.#agent = agent;
  }

  /** Returns the address of the record, which lies in the staging area. */
  stage(clearance: number, planes: Planes, { column, row, columns, rows }: Block): number {
    const area = {
      x: column << SECTOR_SHIFT,
      y: row << SECTOR_SHIFT,
      width: (columns << SECTOR_SHIFT) + this.#agent.width - 1,
      height: (rows << SECTOR_SHIFT) + this.#agent.height - 1,
    };
    const { extraCosts } = this.#agent.tariff;
    const count = area.width * area.height;
    const arrayBytes = FLOAT_BYTES * (count + SLACK);
    const headerBytes = kernels().BLOCK_BYTES.value;
    const extraBytes = extraCosts === null ? 0 : DOUBLE_BYTES * count;
    const edgeBytes = planes.edgeWays * EDGES_PER_CELL * arrayBytes;
    // A cost function may call the library for another pathfinder, and so overwrite the staging area.
    for (;;) {
      const block = staging(headerBytes + extraBytes + arrayBytes + edgeBytes + count);
      const uses = stagingUses;
      const tiles = block + headerBytes + extraBytes;
      const edges = edgeBytes > 0 ? tiles + arrayBytes : 0;
      const barred = planes.barred ? tiles + arrayBytes + edgeBytes : 0;
      if (!this.#stageTiles(clearance, area, tiles, uses)) continue;
      if (edges !== 0 && !this.#stageEdges(area, planes.edgeWays, edges, uses)) continue;
      if (barred !== 0)
        this.#copy(this.#grid.barred as Uint8Array, area, views().bytes.fill(0, barred, barred + count), barred);
      if (extraCosts !== null) {
        extraCosts.copyTo(area, views().doubles, (block + headerBytes) >>> 3);
        kernels().addExtraCosts(tiles, block + headerBytes, count);
      }
      kernels().placeBlock(clearance, block, toPoint(area.x, area.y), columns, rows);
      kernels().fillBlock(block, tiles, barred, edges);
      return block;
    }
  }

  /** Copies an area of a row-major plane to `view`, from index `first` on. What lies off the map is left as it is. */
  #copy<T extends Plane>(plane: T, { x, y, width, height }: Area, view: T, first: number): void {
    const grid = this.#grid;
    const columns = Math.min(width, grid.width - x);
    const rows = Math.min(height, grid.height - y);
    const [length, lines] = columns === width && width === grid.width ? [width * rows, 1] : [columns, rows];
    for (let line = 0, from = y * grid.width + x, to = first; line < lines; line++, from += grid.width, to += width) {
      if (length >= SHORT_ROW) view.set(plane.subarray(from, from + length), to);
      else for (let i = 0; i < length; i++) view[to + i] = plane[from + i];
    }
  }

  #stageTiles(clearance: number, area: Area, address: number, uses: number): boolean {
    const { x, y, width, height } = area;
    const grid = this.#grid;
    const first = address >>> 2;
    const columns = Math.min(width, grid.width - x);
    const rows = Math.min(height, grid.height - y);
    this.#copy(grid.tiles, area, views().ints, first);
    // Rows that lie wholly on the map are priced as one.
    const [length, lines] = columns === width ? [width * rows, 1] : [columns, rows];
    for (let line = 0; line < lines; line++) {
      const end = line * width + length;
      for (let at = kernels().priceTiles(clearance, address, line * width, end); at < end; ) {
        const tile = views().ints[first + at];
        kernels().setPrice(clearance, tile, this.#agent.costs.costOf(tile));
        if (stagingUses !== uses) return false;
        at = kernels().priceTiles(clearance, address, at, end);
      }
      if (columns < width) views().floats.fill(Infinity, first + end, first + (line + 1) * width);
    }
    if (rows < height) views().floats.fill(Infinity, first + rows * width, first + height * width);
    return true;
  }

  #stageEdges({ x, y, width, height }: Area, ways: number, address: number, uses: number): boolean {
    const grid = this.#grid;
    const { edgeCosts, layout } = this.#agent;
    const first = address >>> 2;
    const length = width * height + SLACK;
    const sectorColumns = Math.ceil(grid.width / SECTOR_SIDE);
    views().floats.fill(0, first, first + ways * EDGES_PER_CELL * length);
    for (let top = 0; top < Math.min(height, grid.height - y); top += SECTOR_SIDE) {
      for (let left = 0; left < Math.min(width, grid.width - x); left += SECTOR_SIDE) {
        const kinds = grid.edges.inSector(((y + top) >> SECTOR_SHIFT) * sectorColumns + ((x + left) >> SECTOR_SHIFT));
        for (const [slot, kind] of kinds ?? []) {
          const axis = slot % EDGES_PER_CELL;
          const owner = ((slot % EDGES_PER_SECTOR) - axis) / EDGES_PER_CELL;
          const column = left + (owner % SECTOR_SIDE);
          const row = top + (owner >> SECTOR_SHIFT);
          if (column >= width || row >= height || (axis & 1 && layout === undefined)) continue;
          const cost = edgeCosts.costOf(kind);
          if (stagingUses !== uses) return false;
          const way = Math.floor(slot / EDGES_PER_SECTOR);
          const forth = first + axis * length + row * width + column;
          if (way !== Way.Back) views().floats[forth] = cost;
          if (way !== Way.Forth && ways === 2) views().floats[forth + EDGES_PER_CELL * length] = cost;
        }
      }
    }
    return true;
  }
}
