// The battlefield's tiles, and the walls that are drawn on them.
import { type Cell, type Grid, Pathfinder } from 'sectorpath';
import { BATTLE_COSTS } from '../../scenes/battle.js';
import { GROUND, type TileMap, WALL } from '../../scenes/tile-map.js';

/** A wall that the visitor drew. No unit has a cost for it, so it blocks. */
export const RAMPART = 3;

/** What it is worth to a breach to go round a cell of wall. */
const DIGGING_COSTS = { ...BATTLE_COSTS, [RAMPART]: 20, [WALL]: 200 };

export class Ground {
  readonly grid: Grid;
  /** The grid's tiles, row-major, for drawing and for saving. */
  readonly tiles: Uint8Array;
  /** Counts the changes. */
  revision = 0;
  readonly #original: Uint8Array;

  constructor(grid: Grid, { tiles }: TileMap) {
    this.grid = grid;
    this.tiles = tiles.slice();
    this.#original = tiles;
  }

  isWall({ x, y }: Cell): boolean {
    return !(this.grid.get(x, y) in BATTLE_COSTS);
  }

  /** Lowering a wall lays bare the ground or the swamp that it stood on. Returns whether anything changed. */
  setWall(cell: Cell, raised: boolean): boolean {
    if (this.isWall(cell) === raised) return false;
    const index = cell.y * this.grid.width + cell.x;
    const original = this.#original[index];
    if (original === WALL) this.tiles[index] = raised ? WALL : GROUND;
    else this.tiles[index] = raised ? RAMPART : original;
    this.grid.set(cell.x, cell.y, this.tiles[index]);
    this.revision++;
    return true;
  }

  restore(tiles: Uint8Array): void {
    this.tiles.set(tiles);
    this.grid.setTiles(0, 0, this.grid.width, this.grid.height, tiles);
    this.revision++;
  }

  /** The way from a cell to the nearest of some others, for a unit of `size` that digs through as little as it can. */
  tunnel(from: Cell, to: readonly Cell[], size: number): Cell[] {
    const sapper = new Pathfinder(this.grid, { costs: DIGGING_COSTS, size });
    const way = [...sapper.findPath(from, to, { range: 0, nearest: true })];
    sapper.dispose();
    return way;
  }
}
