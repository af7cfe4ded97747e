// The map as it is drawn: its tiles, its danger and its edges. An edit updates only its own part.
import type { Cell } from 'sectorpath';
import { CellImage, type Pixel, pixelOf } from '../shared/cell-image.js';
import { boxHolds, contains } from '../shared/cells.js';
import { COLOURS, strokeRoutes } from '../shared/drawing.js';
import type { Sight } from '../shared/viewport.js';
import { type Border, borderBetween } from './borders.js';
import { cellAtIndex, type Scene } from './scene.js';
import { DANGER, DOOR, THIN_WALL, terrainsByTile } from './terrain.js';
import { type Tiling, tilingOf } from './tiling.js';

/** From this many CSS pixels a cell, the cells are ruled. */
const RULED_SCALE = 7;
const BLOCKED = pixelOf(COLOURS.wall);
const DANGEROUS = pixelOf(DANGER.colour, 0.36);

export class Picture {
  readonly tiling: Tiling;
  readonly #scene: Pick<Scene, 'grid' | 'danger'>;
  readonly #pixels: Map<number, Pixel>;
  readonly #tiles: CellImage;
  #danger?: CellImage;
  /** The borders that have an edge, by their two cells. */
  readonly #edges = new Map<string, Border>();

  constructor({ grid, danger, legend, agent }: Scene) {
    this.tiling = tilingOf(grid, agent.layout);
    this.#scene = { grid, danger };
    this.#pixels = new Map([...terrainsByTile(legend)].map(([tile, { colour }]) => [tile, pixelOf(colour)]));
    this.#tiles = new CellImage(grid).paint((x, y) => this.#pixelAt(x, y));
    for (const index of danger) this.updateDanger(cellAtIndex(grid, index));
    this.#findEdges(agent.layout ? [-1, 0, 1] : [0]);
  }

  get edges(): Border[] {
    return [...this.#edges.values()];
  }

  updateTile({ x, y }: Cell): void {
    this.#tiles.set(x, y, this.#pixelAt(x, y));
  }

  updateDanger({ x, y }: Cell): void {
    const { grid, danger } = this.#scene;
    this.#danger ??= new CellImage(grid);
    this.#danger.set(x, y, danger.has(y * grid.width + x) ? DANGEROUS : 0);
  }

  updateEdge(a: Cell, b: Cell): void {
    const key = [`${a.x},${a.y}`, `${b.x},${b.y}`].sort().join();
    const border = borderBetween(this.tiling, a, b);
    if (border && this.#scene.grid.getEdge(a, b) !== null) this.#edges.set(key, border);
    else this.#edges.delete(key);
  }

  drawGround(context: CanvasRenderingContext2D, sight: Sight): void {
    this.tiling.fill(context, this.#tiles, sight);
    if (this.#danger && this.#scene.danger.size > 0) this.tiling.fill(context, this.#danger, sight);
    if (sight.scale >= RULED_SCALE) this.tiling.rule(context, { colour: '#0b101950', width: 1 / sight.scale }, sight);
  }

  drawEdges(context: CanvasRenderingContext2D, { scale, visible }: Sight): void {
    const shown = this.edges.filter(({ corners }) => corners.some((end) => boxHolds(visible, end)));
    for (const doors of [false, true]) {
      const borders = shown.filter(({ cells }) => (this.#scene.grid.getEdge(...cells) === DOOR.kind) === doors);
      const stroke = { colour: (doors ? DOOR : THIN_WALL).colour, width: Math.max(0.16, 2 / scale) };
      strokeRoutes(
        context,
        borders.map(({ corners }) => corners),
        0,
        stroke,
      );
    }
  }

  #pixelAt(x: number, y: number): Pixel {
    return this.#pixels.get(this.#scene.grid.get(x, y)) ?? BLOCKED;
  }

  /** Looks to the right of each cell, and at the cells of the next row that lie `offsets` across from it. */
  #findEdges(offsets: readonly number[]): void {
    const { grid } = this.#scene;
    const look = (a: Cell, b: Cell): void => {
      if (contains(grid, b) && grid.getEdge(a, b) !== null) this.updateEdge(a, b);
    };
    for (let y = 0; y < grid.height; y++) {
      for (let x = 0; x < grid.width; x++) {
        look({ x, y }, { x: x + 1, y });
        for (const offset of offsets) look({ x, y }, { x: x + offset, y: y + 1 });
      }
    }
  }
}
