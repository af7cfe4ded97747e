// Paints tile layers and objects onto the cells of one map.
import type { Resolve } from '../editor.js';
import type { ObjectLayer, TiledDocument, TileLayer } from './document.js';
import { figureOf, transform } from './figures.js';
import { decodeChunk, GID_MASK } from './layer-data.js';
import { type MapObject, type ObjectReader, objectReader } from './objects.js';
import { type Bounds, type Projection, projectionOf } from './projection.js';
import { type Figure, type Point, Raster } from './raster.js';
import { figuresOfTile } from './tile-figures.js';
import { type Tile, Tilesets } from './tilesets.js';

/** What a placed tile blocks: its cell, or what lies under these figures. */
type Footprint = 'cell' | readonly Figure[];

/** Of a layer's distinct tiles. Only a damaged file has more. */
const MOST_REMEMBERED = 65_536;

export class Painter {
  readonly bounds: Bounds;
  readonly tilesets: Tilesets;
  readonly objectsOf: ObjectReader;
  readonly #document: TiledDocument;
  #projection: Projection | undefined;
  #raster: Raster | undefined;

  constructor(document: TiledDocument, resolve: Resolve | undefined) {
    this.bounds = document.bounds;
    this.tilesets = Tilesets.of(document.tilesets, resolve);
    this.objectsOf = objectReader(this.tilesets, resolve);
    this.#document = document;
  }

  /**
   * Sets to 1 the cells that the tiles of `layer` block. `wallOf` gives nothing for a tile
   * that is open, `'cell'` for one that blocks just its cell, or the tile, whose shapes count if it is large.
   */
  paintTiles(cells: Int32Array, layer: TileLayer, wallOf: (gid: number) => Tile | 'cell' | undefined): void {
    const { bounds } = this;
    const footprints = new Map<number, Footprint>();
    const footprintOf = (key: number): Footprint => {
      const wall = key & GID_MASK ? wallOf(key & GID_MASK) : undefined;
      const footprint = wall === undefined ? [] : wall === 'cell' ? wall : this.#footprintOf(wall, key);
      if (footprints.size === MOST_REMEMBERED) footprints.clear();
      footprints.set(key, footprint);
      return footprint;
    };
    for (const chunk of layer.chunks) {
      const keys = decodeChunk(layer, chunk);
      for (let y = chunk.y, i = 0; y < chunk.y + chunk.height; y++) {
        for (let x = chunk.x; x < chunk.x + chunk.width; x++, i++) {
          if (keys[i] === 0) continue;
          const footprint = footprints.get(keys[i]) ?? footprintOf(keys[i]);
          if (footprint === 'cell') cells[(y - bounds.y) * bounds.width + x - bounds.x] = 1;
          else for (const figure of footprint) this.#paint(cells, figure, this.#project().footOf({ x, y }), 1);
        }
      }
    }
  }

  /** Sets to `value` the cells that `object`, of `layer`, blocks. */
  paintObject(cells: Int32Array, layer: ObjectLayer, object: MapObject, value: number): void {
    const figure = figureOf(object.shape(), this.#project());
    if (figure) this.#paint(cells, figure, layer.offset, value);
  }

  #footprintOf(tile: Tile, key: number): Footprint {
    const { tileSize, orientation } = this.#document;
    const isLarge = !tile.tileset.fitsCells && (tile.size.width > tileSize.width || tile.size.height > tileSize.height);
    const figures = isLarge ? figuresOfTile(tile, key, orientation.name) : [];
    return figures.length > 0 ? figures : 'cell';
  }

  /** Made late, since only shapes need it, and it refuses a map that its skew flattens. */
  #project(): Projection {
    this.#projection ??= projectionOf(this.#document.orientation, this.#document.tileSize, this.bounds);
    return this.#projection;
  }

  #paint(cells: Int32Array, figure: Figure, shift: Point, value: number): void {
    const { lattice, toLattice } = this.#project();
    const onLattice = transform(figure, ({ x, y }) => toLattice({ x: shift.x + x, y: shift.y + y }));
    this.#raster ??= new Raster(lattice);
    this.#raster.paint(onLattice, cells, value);
  }
}
