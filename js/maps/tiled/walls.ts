// Decides which tiles and objects are walls: those of the named layers, or those that the designer marked or gave a
// collision shape. A wrong guess would go unnoticed, so a map that could be read two ways is refused.
import { listNames, MissingFileError } from '../editor.js';
import { MapFormatError } from '../error.js';
import { isTileLayer, type Layer, type ObjectLayer, type TileLayer } from './document.js';
import type { MapObject } from './objects.js';
import type { Painter } from './painter.js';
import { collisionOf, isTrue, type TileInfo } from './tilesets.js';

/** In the name of a layer or a property. It never makes a wall, but casts doubt on walls that were found elsewhere. */
const WORD_FOR_WALLS = /colli[ds]|wall|obstacle|block|solid|impassable/i;
/** In the name of a layer. It casts doubt on walls that were found only there. */
const WORD_FOR_PICKUPS = /coin|pick.?up|item|collect[ai]ble|loot/i;

const isMarked = (tile: TileInfo): boolean => tile.collides === true;
const blocksByShape = (tile: TileInfo): boolean => tile.collides === undefined && tile.shapes.length > 0;
const markOf = (layer: Layer): boolean | undefined => collisionOf(layer.properties);
const listLayers = (layers: readonly Layer[]): string => listNames(layers.map(({ path }) => path));

function countWalls(cells: Int32Array): number {
  return cells.reduce((sum, cell) => sum + cell, 0);
}

export class Walls {
  readonly #painter: Painter;
  readonly #cells: Int32Array;
  /** The layers that have given a wall, be it off the map. */
  readonly #withWalls = new Set<Layer>();
  /** For each tile layer that has been read, its distinct tiles. */
  readonly #placed = new Map<Layer, Set<TileInfo>>();
  /** The first file that was wanted in vain. */
  #missing: MissingFileError | undefined;

  constructor(painter: Painter, cells: Int32Array) {
    this.#painter = painter;
    this.#cells = cells;
  }

  /** Every tile and object on `layers` is a wall. A tile blocks just its cell, so no tileset is needed. */
  addNamed(layers: readonly Layer[]): void {
    for (const layer of layers) {
      if (isTileLayer(layer)) this.#painter.paintTiles(this.#cells, layer, () => 'cell');
      else this.#addObjects(layer, () => true);
    }
  }

  /** Every tile that has a collision shape is a wall, as an object too, unless something says that it is none. */
  addShaped(layers: readonly Layer[]): void {
    this.#addShapedTiles(this.#cells, layers);
    this.#addTileObjects(layers, (tile) => isMarked(tile) || blocksByShape(tile));
  }

  /** Marks make walls. So do shapes where `shapes` says so or, without it, where no tile is a wall by a mark. */
  addUnnamed(layers: readonly Layer[], shapes: boolean | undefined): void {
    for (const layer of layers.filter(isTileLayer)) {
      if (markOf(layer)) this.#addMarkedLayer(layer);
      else this.#addTiles(this.#cells, layer, isMarked);
    }
    const markedTiles = countWalls(this.#cells);
    for (const layer of layers) {
      if (isTileLayer(layer)) continue;
      this.#addObjects(layer, (object) => markOf(layer) || this.#ifFound(() => object.collides()));
    }

    if (shapes) {
      this.addShaped(layers);
    } else if (shapes === undefined && markedTiles > 0) {
      this.#checkShapesAreFew(layers, markedTiles);
    } else if (shapes === undefined) {
      this.#addShapedTiles(this.#cells, layers);
      this.#checkShapesAreNotPickups(layers);
      // The shape of a tile object is as often the hitbox of a coin.
      this.#addTileObjects(layers, isMarked);
    }
    if (this.#withWalls.size === 0) this.#checkMapIsOpen(layers, shapes);
    if (shapes === undefined && markedTiles === 0) this.#checkNothingElseLooksLikeWalls(layers);
  }

  #addTiles(cells: Int32Array, layer: TileLayer, blocks: (tile: TileInfo) => boolean): void {
    const placed = new Set<TileInfo>();
    this.#placed.set(layer, placed);
    this.#painter.paintTiles(cells, layer, (gid) => {
      const tile = this.#painter.tilesets.infoOf(gid);
      placed.add(tile);
      if (!blocks(tile)) return undefined;
      this.#withWalls.add(layer);
      return this.#painter.tilesets.find(gid);
    });
  }

  /** It does without its tilesets, which only tell of tiles that are larger than a cell. */
  #addMarkedLayer(layer: TileLayer): void {
    this.#painter.paintTiles(this.#cells, layer, (gid) => {
      this.#withWalls.add(layer);
      return this.#ifFound(() => this.#painter.tilesets.find(gid)) ?? 'cell';
    });
  }

  #addShapedTiles(cells: Int32Array, layers: readonly Layer[]): void {
    for (const layer of layers.filter(isTileLayer)) {
      const placed = this.#placed.get(layer);
      if (markOf(layer) !== undefined || (placed && ![...placed].some(blocksByShape))) continue;
      this.#addTiles(cells, layer, blocksByShape);
    }
  }

  #addObjects(layer: ObjectLayer, isWall: (object: MapObject) => boolean | undefined): void {
    for (const object of this.#painter.objectsOf(layer)) {
      if (!isWall(object)) continue;
      this.#withWalls.add(layer);
      this.#painter.paintObject(this.#cells, layer, object, 1);
    }
  }

  /** Objects that say nothing for themselves, on layers that do not either, and whose tile `blocks`. */
  #addTileObjects(layers: readonly Layer[], blocks: (tile: TileInfo) => boolean): void {
    for (const layer of layers) {
      if (isTileLayer(layer) || markOf(layer) !== undefined) continue;
      this.#addObjects(layer, (object) => {
        const tile = this.#ifFound(() => (object.collides() === undefined ? object.tile() : undefined));
        return tile && blocks(tile);
      });
    }
  }

  /** Most templates are coins and enemies, and a map must not fail to open for want of them. */
  #ifFound<T>(read: () => T): T | undefined {
    try {
      return read();
    } catch (error) {
      if (!(error instanceof MissingFileError)) throw error;
      this.#missing ??= error;
      return undefined;
    }
  }

  /** The layers that gave no wall, are not marked either way, and hold something that could be one. */
  #candidates(layers: readonly Layer[]): Layer[] {
    const couldBeWall = (object: MapObject): boolean =>
      this.#ifFound(() => object.collides() === undefined && object.hasExtent()) ?? true;
    return layers.filter((layer) => {
      if (markOf(layer) !== undefined || this.#withWalls.has(layer)) return false;
      if (!isTileLayer(layer)) return [...this.#painter.objectsOf(layer)].some(couldBeWall);
      return [...(this.#placed.get(layer) ?? [])].some(({ collides }) => collides === undefined);
    });
  }

  /** A map that marks its wall tiles may have shapes on a few others. If those block more, the marks may be the odd ones. */
  #checkShapesAreFew(layers: readonly Layer[], markedTiles: number): void {
    const shaped = layers.filter((layer) => [...(this.#placed.get(layer) ?? [])].some(blocksByShape));
    if (shaped.length === 0) return;
    const cells = this.#cells.slice();
    this.#addShapedTiles(cells, shaped);
    const more = countWalls(cells) - countWalls(this.#cells);
    if (more <= markedTiles) return;
    const doubt = `marked tiles block ${markedTiles} of the cells, and collision shapes on ${listLayers(shaped)} would block ${more} more`;
    throw this.#refusal(`${doubt}: say whether those are walls with the shapes option`, layers);
  }

  /** No tile is a wall by a mark, so the tile layers with walls have them by their shapes. */
  #checkShapesAreNotPickups(layers: readonly Layer[]): void {
    const shaped = [...this.#withWalls].filter(isTileLayer);
    if (shaped.length === 0 || !shaped.every(({ path }) => WORD_FOR_PICKUPS.test(path))) return;
    const doubt = `the only tiles with collision shapes are on ${listLayers(shaped)}, and by name may be pickups`;
    throw this.#refusal(`${doubt}: name the walls with the layer option, or use the shapes option`, layers);
  }

  /** No wall was found. That is believed of a blank map, and of bare ground whose tileset has a way to mark walls. */
  #checkMapIsOpen(layers: readonly Layer[], shapes: boolean | undefined): void {
    if (layers.some(markOf)) return;
    const couldBeWall = (tile: TileInfo): boolean => isMarked(tile) || (shapes === true && blocksByShape(tile));
    const candidates = this.#candidates(layers);
    const isBareGround = candidates.length <= 1 && candidates.every(isTileLayer) && layers.some(isTileLayer);
    const isBlank = [...this.#placed.values()].every((tiles) => tiles.size === 0);
    if (isBareGround && (isBlank || this.#painter.tilesets.some(couldBeWall))) return;
    const unshaped = shapes === false ? '' : ', and no tile of a tile layer has a collision shape';
    const hasHitbox = (object: MapObject): boolean => Boolean(this.#ifFound(() => object.tile()?.shapes.length));
    const hasHitboxes = candidates.some(
      (layer) => !isTileLayer(layer) && [...this.#painter.objectsOf(layer)].some(hasHitbox),
    );
    throw this.#refusal(
      `no placed tile, object or layer has a true "collides", "solid" or "ge_collide" property${unshaped}` +
        `: set one, or name the walls with the layer option` +
        (hasHitboxes && !shapes
          ? '. If the tile objects that have collision shapes are walls, use the shapes option'
          : ''),
      layers,
    );
  }

  /** No tile is a wall by a mark, so a crate or a hitbox may be all that was found. */
  #checkNothingElseLooksLikeWalls(layers: readonly Layer[]): void {
    const isNamedSo = ({ path }: Layer): boolean => WORD_FOR_WALLS.test(path);
    if ([...this.#withWalls].some((layer) => isNamedSo(layer) || markOf(layer))) return;
    const named = this.#candidates(layers.filter(isNamedSo));
    if (named.length > 0) {
      const doubt = `by name, the walls may be on ${listLayers(named)}, where nothing is marked as one`;
      throw this.#refusal(
        `${doubt}: name them with the layer option, or use the shapes option if they are not`,
        layers,
      );
    }
    const open = [...this.#placed.values()].flatMap((tiles) => [...tiles].filter((tile) => !blocksByShape(tile)));
    const marks = open.flatMap(({ properties }) =>
      Object.keys(properties).filter((name) => WORD_FOR_WALLS.test(name) && isTrue(properties[name])),
    );
    if (marks.length > 0) {
      const doubt = `the walls may be the tiles marked ${listNames([...new Set(marks)])}`;
      throw this.#refusal(`${doubt}: read them with the tile option, or use the shapes option if they are not`, layers);
    }
  }

  #refusal(reason: string, layers: readonly Layer[]): MapFormatError {
    const ofObjects = layers.filter((layer) => !isTileLayer(layer));
    const sentences = [reason, `The tile layers are ${listLayers(layers.filter(isTileLayer))}`];
    if (ofObjects.length > 0) sentences.push(`The object layers, of shapes, are ${listLayers(ofObjects)}`);
    if (this.#missing) sentences.push(`Or the walls are in a file that was not read: ${this.#missing.message}`);
    return new MapFormatError(sentences.join('. '), { cause: this.#missing });
  }
}
