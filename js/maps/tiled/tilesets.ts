// From a global tile ID to what the editor knows about that tile.
import * as v from 'valibot';
import type { Size } from '../../geometry.js';
import type { Resolve } from '../editor.js';
import { Count, List, Positive } from '../json.js';
import { fetcher } from './files.js';
import { Pixels, Properties, type TiledProperties, validatePart } from './parse.js';
import type { Point } from './raster.js';

export interface TileInfo {
  readonly type: string;
  readonly properties: TiledProperties;
  /** Its mark, if it has one. */
  readonly collides: boolean | undefined;
  /** Those from the tile collision editor, still unread. */
  readonly shapes: readonly unknown[];
  /** Of its picture, in pixels. */
  readonly size: Size;
}

export interface Tileset {
  readonly name: string;
  /** The point of a tile object's picture that lies at its place, such as `'bottomleft'`, or `'unspecified'`. */
  readonly alignment: string;
  /** Shifts every picture, in pixels. */
  readonly offset: Point;
  /** Whether a tile layer draws each picture at the size of a cell. */
  readonly fitsCells: boolean;
  /** Only if collision shapes are drawn on isometric ground: the size of that ground's cell. */
  readonly isometricCell: Size | undefined;
  /** By local ID. */
  readonly tiles: ReadonlyMap<number, TileInfo>;
  /** Stands for every tile that has no entry. */
  readonly plain: TileInfo;
}

export interface Tile extends TileInfo {
  readonly tileset: Tileset;
  readonly gid: number;
  readonly id: number;
}

const Reference = v.object({ firstgid: Positive, source: v.optional(v.string()) });
const TilesetFields = v.object({
  name: v.optional(v.string(), ''),
  tilewidth: v.nullish(Pixels, 0),
  tileheight: v.nullish(Pixels, 0),
  objectalignment: v.nullish(v.string(), 'unspecified'),
  tileoffset: v.nullish(v.object({ x: v.optional(Pixels, 0), y: v.optional(Pixels, 0) }), {}),
  tilerendersize: v.nullish(v.string()),
  grid: v.nullish(
    v.object({ orientation: v.nullish(v.string()), width: v.nullish(Pixels, 0), height: v.nullish(Pixels, 0) }),
    {},
  ),
  // Before Tiled 1.2, `tiles` is an object by ID, and the properties stand apart in `tileproperties`.
  tiles: v.optional(v.union([List, v.record(v.string(), v.looseObject({}))]), []),
  tileproperties: v.optional(v.record(v.string(), v.unknown()), {}),
});
const TileFields = v.object({
  id: Count,
  type: v.optional(v.string()),
  // Tiled 1.9 alone calls the type so.
  class: v.optional(v.string(), ''),
  properties: Properties,
  objectgroup: v.nullish(v.object({ objects: v.optional(v.array(v.looseObject({ properties: Properties })), []) }), {}),
  // In a collection of images each tile has its own size: that of its image, or of a part of it.
  width: v.nullish(Pixels),
  height: v.nullish(Pixels),
  imagewidth: v.nullish(Pixels),
  imageheight: v.nullish(Pixels),
});

/** Old maps have no typed properties, so the word "true" counts too. */
export function isTrue(value: unknown): boolean {
  return typeof value !== 'object' && /^(true|1)$/i.test(`${value}`);
}

/** Whether a mark of a wall is true, or `undefined` if there is none. They are Phaser's, Excalibur's and Grid Engine's. */
export function collisionOf(properties: TiledProperties): boolean | undefined {
  const marks = Object.keys(properties).filter((name) => /^(collides|solid|ge_collide)$/i.test(name));
  return marks.length === 0 ? undefined : marks.some((name) => isTrue(properties[name]));
}

/** Points, text and boxes of no size only mark places on a tile. */
export function isShape({ point, text, width, height, polygon, polyline, template }: Record<string, unknown>): boolean {
  return !point && !text && Boolean(width || height || polygon || polyline || template);
}

function readTile(raw: unknown, usual: Size): [number, TileInfo] {
  const { id, properties, objectgroup, ...tile } = validatePart('a tile of a tileset', TileFields, raw);
  const size = {
    width: tile.width ?? tile.imagewidth ?? usual.width,
    height: tile.height ?? tile.imageheight ?? usual.height,
  };
  const shapes = objectgroup.objects.filter((object) => isShape(object) && collisionOf(object.properties) !== false);
  return [id, { type: tile.type ?? tile.class, properties, collides: collisionOf(properties), shapes, size }];
}

function readTileset(raw: unknown): Tileset {
  const { name, tiles, tileproperties, grid, ...fields } = validatePart('a tileset', TilesetFields, raw);
  const size = { width: fields.tilewidth, height: fields.tileheight };
  const byId = Array.isArray(tiles) ? {} : tiles;
  const oldStyle = Object.keys({ ...byId, ...tileproperties }).map((id) => ({
    ...byId[id],
    id: Number(id),
    properties: tileproperties[id],
  }));
  return {
    name,
    alignment: fields.objectalignment,
    offset: fields.tileoffset,
    fitsCells: fields.tilerendersize === 'grid',
    isometricCell: grid.orientation === 'isometric' && grid.height > 0 ? grid : undefined,
    tiles: new Map([...(Array.isArray(tiles) ? tiles : []), ...oldStyle].map((tile) => readTile(tile, size))),
    plain: { type: '', properties: {}, collides: undefined, shapes: [], size },
  };
}

interface Entry {
  readonly firstgid: number;
  readonly source?: string;
  readonly raw: unknown;
  loaded?: Tileset;
}

/** The tilesets of a map or a template. An external one is fetched only when a tile of it is asked for. */
export class Tilesets {
  readonly #entries: Entry[];
  readonly #fetch: (source: string) => Tileset;

  private constructor(list: readonly unknown[], fetch: (source: string) => Tileset) {
    const entries = list.map((raw) => ({ ...validatePart('a tileset', Reference, raw), raw }));
    // A stand-in owns the IDs below the first tileset.
    this.#entries = [{ firstgid: 0, raw: {} }, ...entries.sort((a, b) => a.firstgid - b.firstgid)];
    this.#fetch = fetch;
  }

  static of(list: readonly unknown[], resolve: Resolve | undefined): Tilesets {
    return new Tilesets(list, fetcher('tileset', resolve, readTileset));
  }

  /** Another list of tilesets, which shares the files that this one has fetched. */
  others(list: readonly unknown[]): Tilesets {
    return new Tilesets(list, this.#fetch);
  }

  /** One object for all the tiles of a tileset that have nothing to tell. */
  infoOf(gid: number): TileInfo {
    const entry = this.#entryOf(gid);
    const { tiles, plain } = this.#load(entry);
    return tiles.get(gid - entry.firstgid) ?? plain;
  }

  find(gid: number): Tile {
    const entry = this.#entryOf(gid);
    return { tileset: this.#load(entry), gid, id: gid - entry.firstgid, ...this.infoOf(gid) };
  }

  /** Whether any tile, placed or not, passes `test`. */
  some(test: (tile: TileInfo) => boolean): boolean {
    return this.#entries.some((entry) => [...this.#load(entry).tiles.values()].some(test));
  }

  #entryOf(gid: number): Entry {
    let low = 0;
    for (let high = this.#entries.length - 1; low < high; ) {
      const middle = (low + high + 1) >> 1;
      if (this.#entries[middle].firstgid <= gid) low = middle;
      else high = middle - 1;
    }
    return this.#entries[low];
  }

  #load(entry: Entry): Tileset {
    entry.loaded ??= entry.source === undefined ? readTileset(entry.raw) : this.#fetch(entry.source);
    return entry.loaded;
  }
}
