// The stack of tiles in each cell, for the `tile` option.
import { type Chunk, isTileLayer, type Layer, type ObjectLayer, type TileLayer } from './document.js';
import { decodeChunk, GID_MASK } from './layer-data.js';
import type { Painter } from './painter.js';
import type { TiledProperties } from './parse.js';
import type { Bounds } from './projection.js';
import type { Tile } from './tilesets.js';

/**
 * One tile of a cell, as the `tile` option of {@link readTiled} sees it. An object stands as a tile with its own type
 * and properties. If it is a plain shape, its `gid` and `id` are 0 and its `tileset` is `''`.
 */
export interface TiledTile {
  /** Its ID in the map, without flip bits. */
  readonly gid: number;
  /** Its ID in its tileset, as the editor shows it. */
  readonly id: number;
  /** Its tileset's name. */
  readonly tileset: string;
  /** Its class in the editor, or `''`. */
  readonly type: string;
  /** Its own custom properties. */
  readonly properties: TiledProperties;
  /** True if the tile collision editor gave it a shape, and absent otherwise. */
  readonly hasShape?: true;
  /** Its layer's name. */
  readonly layer: string;
  /** The custom properties of its layer, over those of the layer's groups. */
  readonly layerProperties: TiledProperties;
}

/** A rectangle of a layer. Its keys are row-major, with 0 for an empty cell. */
interface Piece {
  readonly bounds: Bounds;
  readonly keys: Uint32Array | Int32Array;
  readonly describe: (key: number) => TiledTile;
}

function describeTile(tile: Tile | undefined, layer: Layer): TiledTile {
  const { gid = 0, id = 0, type = '', properties = {}, tileset, shapes = [] } = tile ?? {};
  const described = {
    gid,
    id,
    tileset: tileset?.name ?? '',
    type,
    properties,
    layer: layer.name,
    layerProperties: layer.properties,
  };
  return shapes.length > 0 ? { ...described, hasShape: true } : described;
}

function tilePiece(painter: Painter, layer: TileLayer, chunk: Chunk): Piece {
  const describe = (gid: number): TiledTile => describeTile(painter.tilesets.find(gid), layer);
  return { bounds: chunk, keys: decodeChunk(layer, chunk).map((key) => key & GID_MASK), describe };
}

/** Like any layer it has one tile a cell: the last of the objects there. */
function objectPiece(painter: Painter, layer: ObjectLayer): Piece {
  const { bounds } = painter;
  const keys = new Int32Array(bounds.width * bounds.height);
  const tiles: TiledTile[] = [];
  for (const object of painter.objectsOf(layer)) {
    tiles.push({ ...describeTile(object.tile(), layer), type: object.type(), properties: object.properties() });
    painter.paintObject(keys, layer, object, tiles.length);
  }
  return { bounds, keys, describe: (key) => tiles[key - 1] };
}

/** The tiles of each row's cells, a row at a time, so that only one row of stacks is alive. */
export function* stackedRows(painter: Painter, layers: readonly Layer[]): Generator<TiledTile[][]> {
  const map = painter.bounds;
  const pieces = layers.flatMap((layer) =>
    isTileLayer(layer) ? layer.chunks.map((chunk) => tilePiece(painter, layer, chunk)) : objectPiece(painter, layer),
  );
  const crossing = Array.from({ length: map.height }, (): Piece[] => []);
  for (const piece of pieces) {
    for (let y = 0; y < piece.bounds.height; y++) crossing[piece.bounds.y - map.y + y].push(piece);
  }
  for (let y = 0; y < map.height; y++) {
    const row = Array.from({ length: map.width }, (): TiledTile[] => []);
    for (const { bounds, keys, describe } of crossing[y]) {
      const start = (map.y + y - bounds.y) * bounds.width;
      for (let x = 0; x < bounds.width; x++) {
        if (keys[start + x] !== 0) row[bounds.x - map.x + x].push(describe(keys[start + x]));
      }
    }
    yield row;
  }
}
