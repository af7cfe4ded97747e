// Turns the layers of a Tiled map into one grid.
import { checkBoolean, checkInteger, checkOptions, reject } from '../../checks.js';
import type { Cell } from '../../geometry.js';
import { Grid } from '../../grid/grid.js';
import { internal } from '../../internal.js';
import { MAX_CELLS, MAX_TILE, MIN_TILE } from '../../limits.js';
import { checkOptional, choose, type EditorMap, pathsOf, type Resolve } from '../editor.js';
import { MapFormatError } from '../error.js';
import { checkText } from '../source.js';
import { type Choice, isTileLayer, type Layer, readDocument, type TiledDocument } from './document.js';
import { Painter } from './painter.js';
import { type Bounds, layoutOf } from './projection.js';
import { stackedRows, type TiledTile } from './stacks.js';
import { Walls } from './walls.js';

/** Cells in all the layers that are read. It bounds the time and memory that a small compressed file can ask for. */
const MAX_LAYER_CELLS = 4 * MAX_CELLS;

/** Options of {@link readTiled}. */
export interface TiledOptions {
  /** Gives the text of an external tileset or an object template. */
  resolve?: Resolve;
  /**
   * Reads only this tile layer, object layer or group, by name or as `Group/Layer`, or only these. The cells that their
   * tiles and shapes fill are 1.
   */
  layer?: string | readonly string[];
  /**
   * Whether a tile with a shape from the tile collision editor is a wall, on whichever layer it lies. By default it is
   * only on a tile layer, if there is no `layer` and no tile is a wall by a mark. `tile` overrides it.
   */
  shapes?: boolean;
  /**
   * Gives a cell's tile number, a 32-bit integer, from its tiles, bottom layer first; an empty cell has none.
   * `cell` is in the map's own coordinates. With `layer`, it sees only those layers, and it sees an object layer only
   * if that is named there.
   */
  tile?: (tiles: TiledTile[], cell: Cell) => number;
}

/** The layers that `name` stands for. Where layers of both kinds have that name, but not that path, tiles win. */
function layersNamed(name: string, choices: readonly Choice[]): Layer[] {
  const ofTiles = choices.filter((choice) => choice.name === name && choice.layers.some(isTileLayer));
  const candidates = ofTiles.length === 0 || choices.some(({ path }) => path === name) ? choices : ofTiles;
  return choose('layer', candidates, name).flatMap(({ layers }) => layers);
}

/** `tile` is written for tiles, so a group that has any does not show it its spawn points and triggers too. */
function chooseLayers({ layers, choices }: TiledDocument, { layer, tile }: TiledOptions): Layer[] {
  if (layer === undefined) return tile ? layers.filter(isTileLayer) : layers;
  const chosen = new Set(
    [layer].flat().flatMap((name) => {
      const named = layersNamed(name, choices);
      return tile && named.some(isTileLayer) ? named.filter(isTileLayer) : named;
    }),
  );
  return layers.filter((candidate) => chosen.has(candidate));
}

function checkLayerCells(rectangles: readonly Bounds[]): void {
  const cells = rectangles.reduce((sum, { width, height }) => sum + width * height, 0);
  if (cells > MAX_LAYER_CELLS) {
    throw new MapFormatError(`the layers have ${cells} cells in all, past the limit of ${MAX_LAYER_CELLS}`);
  }
}

function fillByCallback(
  cells: Int32Array,
  painter: Painter,
  layers: Layer[],
  tile: Required<TiledOptions>['tile'],
): void {
  const { bounds } = painter;
  checkLayerCells(layers.flatMap((layer): readonly Bounds[] => (isTileLayer(layer) ? layer.chunks : [bounds])));
  let y = 0;
  for (const row of stackedRows(painter, layers)) {
    for (let x = 0; x < row.length; x++) {
      const result = tile(row[x], { x: bounds.x + x, y: bounds.y + y });
      cells[y * bounds.width + x] = checkInteger('the result of tile()', result, MIN_TILE, MAX_TILE);
    }
    y++;
  }
}

function fill(cells: Int32Array, document: TiledDocument, options: TiledOptions): void {
  const { resolve, layer, shapes, tile } = options;
  const layers = chooseLayers(document, options);
  const painter = new Painter(document, resolve);
  if (tile) {
    fillByCallback(cells, painter, layers, tile);
    return;
  }
  checkLayerCells((shapes ? document.layers : layers).filter(isTileLayer).flatMap(({ chunks }) => chunks));
  const walls = new Walls(painter, cells);
  if (layer === undefined) {
    walls.addUnnamed(layers, shapes);
  } else {
    walls.addNamed(layers);
    if (shapes) walls.addShaped(document.layers);
  }
}

function checkTiledOptions(options: TiledOptions): void {
  checkOptions(options, ['resolve', 'layer', 'shapes', 'tile']);
  checkOptional('resolve', options.resolve, 'function');
  checkOptional('tile', options.tile, 'function');
  if (options.shapes !== undefined) checkBoolean('shapes', options.shapes);
  const names = [options.layer === undefined ? '' : options.layer].flat();
  if (names.length === 0 || names.some((name) => typeof name !== 'string')) {
    reject('layer', options.layer, 'a name, or an array of one or more names');
  }
}

/**
 * Reads an orthogonal, isometric, oblique or hexagonal Tiled map, in XML (`.tmx`) or JSON (`.tmj`). By default a cell
 * is 1 under a tile, object or layer marked with a true `collides`, `solid` or `ge_collide` property, and 0 otherwise.
 * Where no tile is a wall by a mark, those with collision shapes are.
 * @throws {@link MapFormatError} if the file is malformed or too large, or if it leaves in doubt where the walls are.
 */
export function readTiled(text: string, options: TiledOptions = {}): EditorMap {
  const file = checkText(text);
  checkTiledOptions(options);
  const document = readDocument(file);
  const { bounds, tileSize, orientation } = document;
  const grid = new Grid(bounds.width, bounds.height);
  fill(grid[internal].tiles, document, options);
  const map = { grid, origin: { x: bounds.x, y: bounds.y }, tileWidth: tileSize.width, tileHeight: tileSize.height };
  const layout = layoutOf(orientation, bounds);
  return layout ? { ...map, layout } : map;
}

export function listTiledLayers(file: string): string[] {
  return pathsOf(readDocument(file).choices);
}
