// Which tiles a grid holds, and roughly where, so that a new price for one tile need not look at every cell.
import { SECTOR_SHIFT, SECTOR_SIDE } from '../../assembly/base/terms.js';
import type { GridStore } from './store.js';

const indexes = new WeakMap<GridStore, TileIndex>();

/** A tile's bit in a mask. Tiles that are a multiple of 32 apart share one. */
function bitOf(tile: number): number {
  return 1 << (tile & 31);
}

export class TileIndex {
  readonly #grid: GridStore;
  readonly #columns: number;
  /** By sector: the bits of its tiles. */
  readonly #masks: Int32Array;
  /** By tile: the sector in which it was last met. It may have gone from there since. */
  readonly #homes = new Map<number, number>();
  #revision: number;

  /** The grid's index, which is made on first use. */
  static of(grid: GridStore): TileIndex {
    const index = indexes.get(grid) ?? new TileIndex(grid);
    indexes.set(grid, index);
    return index;
  }

  private constructor(grid: GridStore) {
    this.#grid = grid;
    this.#columns = Math.ceil(grid.width / SECTOR_SIDE);
    this.#masks = new Int32Array(this.#columns * Math.ceil(grid.height / SECTOR_SIDE));
    for (let sector = 0; sector < this.#masks.length; sector++) this.#survey(sector);
    this.#revision = grid.edits.revision;
  }

  /** The tiles on the grid. */
  distinctTiles(): number[] {
    this.#catchUp();
    const homes = this.#homes;
    for (const [tile, home] of homes) {
      if (this.#hasTile(home, (other) => other === tile)) continue;
      const [sector] = this.sectorsWith(new Set([tile]));
      if (sector === undefined) homes.delete(tile);
      else homes.set(tile, sector);
    }
    return [...homes.keys()];
  }

  /** The row-major numbers of the sectors that hold any of `tiles`. */
  sectorsWith(tiles: ReadonlySet<number>): number[] {
    this.#catchUp();
    const masks = this.#masks;
    const wanted = [...tiles].reduce((mask, tile) => mask | bitOf(tile), 0);
    const sectors: number[] = [];
    for (let sector = 0; wanted !== 0 && sector < masks.length; sector++) {
      if (masks[sector] & wanted && this.#hasTile(sector, (tile) => tiles.has(tile))) sectors.push(sector);
    }
    return sectors;
  }

  #catchUp(): void {
    const { edits } = this.#grid;
    for (const sector of edits.sectorsSince(this.#revision)) this.#survey(sector);
    this.#revision = edits.revision;
  }

  #survey(sector: number): void {
    this.#masks[sector] = 0;
    this.#hasTile(sector, (tile) => {
      this.#masks[sector] |= bitOf(tile);
      this.#homes.set(tile, sector);
      return false;
    });
  }

  /** Whether `test` holds for a tile of the sector. It is asked once for each run of equal tiles. */
  #hasTile(sector: number, test: (tile: number) => boolean): boolean {
    const { tiles, width, height } = this.#grid;
    const left = (sector % this.#columns) << SECTOR_SHIFT;
    const top = Math.floor(sector / this.#columns) << SECTOR_SHIFT;
    const right = Math.min(left + SECTOR_SIDE, width);
    let last = ~tiles[top * width + left];
    for (let y = top; y < Math.min(top + SECTOR_SIDE, height); y++) {
      for (let index = y * width + left; index < y * width + right; index++) {
        if (tiles[index] === last) continue;
        last = tiles[index];
        if (test(last)) return true;
      }
    }
    return false;
  }
}
