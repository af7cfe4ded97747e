// The objects of an object layer, each laid over its template, and that over its tile.
import * as v from 'valibot';
import { show } from '../../checks.js';
import type { Resolve } from '../editor.js';
import { Integer } from '../json.js';
import { fetcher, relativeToMap } from './files.js';
import { GID_MASK } from './layer-data.js';
import { Pixels, Properties, type TiledProperties, validatePart } from './parse.js';
import type { Point } from './raster.js';
import { collisionOf, isShape, type Tile, type Tilesets } from './tilesets.js';

const Identity = v.object({
  template: v.nullish(v.string()),
  gid: v.nullish(Integer, 0),
  type: v.nullish(v.string()),
  class: v.nullish(v.string()),
  properties: Properties,
});
const Corners = v.nullish(v.array(v.object({ x: Pixels, y: Pixels })));
const Geometry = v.object({
  x: v.optional(Pixels, 0),
  y: v.optional(Pixels, 0),
  width: v.optional(Pixels, 0),
  height: v.optional(Pixels, 0),
  rotation: v.optional(Pixels),
  polygon: Corners,
  polyline: Corners,
  ellipse: v.nullish(v.boolean()),
  capsule: v.nullish(v.boolean()),
  point: v.nullish(v.boolean()),
  text: v.optional(v.unknown()),
});
const TemplateFile = v.object({
  object: v.looseObject({}),
  tileset: v.optional(v.object({ firstgid: Integer, source: v.string() })),
});
const KINDS = ['polygon', 'polyline', 'ellipse', 'capsule', 'point', 'text'] as const;

type Geometry = v.InferOutput<typeof Geometry>;

/** What an object says for itself, be it on the map or in a template. */
interface Part {
  readonly type: string;
  readonly properties: TiledProperties;
  readonly collides: boolean | undefined;
  readonly tile: (() => Tile) | undefined;
  readonly geometry: () => Geometry;
}

/** An object's form and place, in pixels on the ground. */
export interface Shape extends Point {
  readonly kind: (typeof KINDS)[number] | 'rectangle';
  readonly width: number;
  readonly height: number;
  /** In degrees, clockwise about its place. */
  readonly rotation: number;
  /** Of a polygon or polyline, from its place. */
  readonly corners: readonly Point[];
  readonly tile: Tile | undefined;
}

function readPart(what: string, raw: unknown, find: (gid: number) => Tile): Part & { template?: string | null } {
  const { template, gid, properties, ...names } = validatePart(what, Identity, raw);
  let geometry: Geometry | undefined;
  return {
    template,
    type: names.type || names.class || '',
    properties,
    collides: collisionOf(properties),
    tile: gid & GID_MASK ? () => find(gid & GID_MASK) : undefined,
    geometry: () => (geometry ??= validatePart(what, Geometry, raw)),
  };
}

function shapeOf(own: Geometry, base: Geometry, tile: Tile | undefined): Shape {
  const form = KINDS.some((kind) => own[kind]) ? own : base;
  return {
    kind: KINDS.find((kind) => form[kind]) ?? 'rectangle',
    x: own.x,
    y: own.y,
    width: own.width || base.width,
    height: own.height || base.height,
    rotation: own.rotation ?? base.rotation ?? 0,
    corners: form.polygon ?? form.polyline ?? [],
    tile,
  };
}

/** In pixels from the top left of its picture. */
export function collisionShapesOf({ shapes, id, tileset }: Tile): Shape[] {
  const what = `a collision shape of tile ${id} of tileset ${show(tileset.name)}`;
  return shapes.map((raw) => validatePart(what, Geometry, raw)).map((own) => shapeOf(own, own, undefined));
}

/** Each question fetches only the files that its answer needs. */
export class MapObject {
  readonly #own: Part;
  readonly #template: () => Part | undefined;

  constructor(own: Part, template: () => Part | undefined) {
    this.#own = own;
    this.#template = template;
  }

  tile(): Tile | undefined {
    return (this.#own.tile ?? this.#template()?.tile)?.();
  }

  /** What it or its template says, if either does. Its tile is not asked. */
  collides(): boolean | undefined {
    return this.#own.collides ?? this.#template()?.collides;
  }

  type(): string {
    return this.#own.type || this.#template()?.type || this.tile()?.type || '';
  }

  properties(): TiledProperties {
    return { ...this.tile()?.properties, ...this.#template()?.properties, ...this.#own.properties };
  }

  /** Whether it is more than a place or a label. */
  hasExtent(): boolean {
    const { tile, geometry } = this.#own;
    return Boolean(tile || this.#template()) || isShape(geometry());
  }

  shape(): Shape {
    const own = this.#own.geometry();
    return shapeOf(own, this.#template()?.geometry() ?? own, this.tile());
  }
}

export type ObjectReader = (layer: { name: string; objects: readonly unknown[] }) => Iterable<MapObject>;

/** A template's tile is in a tileset that the template names itself, and that the map need not have. */
export function objectReader(tilesets: Tilesets, resolve: Resolve | undefined): ObjectReader {
  const fetchTemplate = fetcher('template', resolve, (document, name) => {
    const { object, tileset } = validatePart('the template', TemplateFile, document);
    const own = tileset ? tilesets.others([{ ...tileset, source: relativeToMap(tileset.source, name) }]) : tilesets;
    const part = readPart('the object', object, (gid) => own.find(gid));
    // Checked now, so that a fault is reported under the template's name.
    part.geometry();
    return part;
  });
  return function* ({ name, objects }) {
    const what = `an object of layer ${show(name)}`;
    for (const raw of objects) {
      const { template, ...own } = readPart(what, raw, (gid) => tilesets.find(gid));
      yield new MapObject(own, () => (template ? fetchTemplate(template) : undefined));
    }
  };
}
