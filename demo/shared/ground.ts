// The tiles of a battlefield, and the walls that are drawn on them.
import type { Cell, Grid } from 'sectorpath';
import { BATTLE_COSTS, BATTLE_SWAMP } from '../../scenes/battle.js';
import { GROUND, type TileMap, WALL } from '../../scenes/tile-map.js';
import { CellImage, type Pixel, pixelOf } from './cell-image.js';
import { COLOURS } from './drawing.js';

/** A wall that the visitor drew. No unit has a cost for it, so it blocks. */
export const RAMPART = 3;

const PIXELS: Readonly<Record<number, Pixel>> = {
  [GROUND]: pixelOf(COLOURS.ground),
  [WALL]: pixelOf('#36425a'),
  [BATTLE_SWAMP]: pixelOf('#1b332e'),
  [RAMPART]: pixelOf('#b9c6dc'),
};

export class Ground {
  readonly grid: Grid;
  /** The grid's tiles, row-major, for saving. */
  readonly tiles: Uint8Array;
  readonly #original: Uint8Array;
  readonly #image: CellImage;

  constructor(grid: Grid, { tiles }: TileMap) {
    this.grid = grid;
    this.tiles = tiles.slice();
    this.#original = tiles;
    this.#image = new CellImage(grid);
    this.#paint();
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
    this.#image.set(cell.x, cell.y, PIXELS[this.tiles[index]]);
    return true;
  }

  restore(tiles: Uint8Array): void {
    this.tiles.set(tiles);
    this.grid.setTiles(0, 0, this.grid.width, this.grid.height, tiles);
    this.#paint();
  }

  draw(context: CanvasRenderingContext2D): void {
    this.#image.draw(context);
  }

  #paint(): void {
    this.#image.paint((_x, _y, index) => PIXELS[this.tiles[index]]);
  }
}
