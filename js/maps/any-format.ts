// Opens a file of any supported format.
import { strFromU8 } from 'fflate';
import { checkOptions, reject } from '../checks.js';
import { hasGridMagic } from '../grid/bytes.js';
import { Grid } from '../grid/grid.js';
import type { Legend } from '../grid/text.js';
import { isBuiltIn } from '../internal.js';
import { readDrawing } from './drawing.js';
import { checkOptional, type EditorMap, type LayerList, type Resolve } from './editor.js';
import { MapFormatError } from './error.js';
import { type LdtkOptions, listLdtkLayers, readLdtk } from './ldtk.js';
import { type MatrixOptions, readMatrix } from './matrix.js';
import { readMovingAi } from './moving-ai.js';
import { formatOf, resembles, type TextFormat } from './sniff.js';
import { checkFileLength, checkText } from './source.js';
import { listTiledLayers, readTiled, type TiledOptions } from './tiled/read.js';

/** The formats that {@link readMap} tells apart. `'saved'` is that of `Grid.toBytes`, `'drawing'` of `Grid.fromText`. */
export type MapFormat = 'moving-ai' | 'tiled' | 'ldtk' | 'matrix' | 'drawing' | 'saved';

/** Options of {@link readMap}: those of the reader for the file's format. */
export interface MapOptions extends Omit<LdtkOptions, 'layer' | 'resolve'>, TiledOptions, MatrixOptions {
  /** Gives the text of a file that the map refers to: a tileset, a template or a level. */
  resolve?: Resolve;
  /** Tiled: the layer or layers whose tiles and shapes are walls. LDtk: the IntGrid layer. */
  layer?: string | readonly string[];
  /** More characters, for a drawing or a Moving AI map. */
  legend?: Legend;
}

/** What {@link readMap} gives. Outside the editors' formats, `origin` is (0, 0) and a cell is 1 × 1 pixels. */
export interface LoadedMap extends EditorMap {
  readonly format: MapFormat;
}

/** The options that change what a format's grid holds. To ignore one of them would hide a mistake. */
const OPTIONS_OF: Record<MapFormat, readonly (keyof MapOptions)[]> = {
  'moving-ai': ['legend'],
  tiled: ['layer', 'shapes', 'tile'],
  ldtk: ['level', 'layer'],
  matrix: ['width'],
  drawing: ['legend'],
  saved: [],
};

/** The file's text, or the bytes of a saved grid. Bytes may come from another realm, where `instanceof` fails. */
function contentsOf(data: Uint8Array | ArrayBuffer | string): string | Uint8Array {
  if (typeof data === 'string') return checkText(data);
  if (!isBuiltIn(data, 'ArrayBuffer') && !ArrayBuffer.isView(data)) reject('data', data, 'a string or bytes');
  checkFileLength(data.byteLength);
  const bytes = ArrayBuffer.isView(data)
    ? new Uint8Array(data.buffer, data.byteOffset, data.byteLength)
    : new Uint8Array(data);
  // Not TextDecoder, which jsdom lacks.
  return hasGridMagic(bytes) ? bytes : checkText(strFromU8(bytes));
}

/** Calls `read` with the text's format. Where that fails on a file that is nothing like a map, it says just that. */
function withFormat<T>(text: string, hasLegend: boolean, read: (format: TextFormat) => T): T {
  const format = formatOf(text, hasLegend);
  try {
    return read(format);
  } catch (cause) {
    if (!(cause instanceof MapFormatError) || (hasLegend && format === 'drawing') || resembles(text, format))
      throw cause;
    const formats = 'a Tiled, LDtk or Moving AI file, a matrix of numbers, a drawing in . and #, or a saved grid';
    throw new MapFormatError(`the file is not a map: expected ${formats}`, { cause });
  }
}

function readSaved(bytes: Uint8Array): Grid {
  try {
    return Grid.fromBytes(bytes);
  } catch (cause) {
    throw new MapFormatError((cause as Error).message, { cause });
  }
}

function checkOptionsApply(format: MapFormat, options: MapOptions): void {
  for (const name of ['layer', 'level', 'shapes', 'tile', 'legend', 'width'] as const) {
    if (options[name] !== undefined && !OPTIONS_OF[format].includes(name)) {
      throw new MapFormatError(`the ${name} option does not apply to this file, whose format is "${format}"`);
    }
  }
}

function plainMap(format: MapFormat, grid: Grid): LoadedMap {
  return { format, grid, origin: { x: 0, y: 0 }, tileWidth: 1, tileHeight: 1 };
}

function readText(text: string, format: TextFormat, options: MapOptions): LoadedMap {
  checkOptionsApply(format, options);
  const { resolve, layer, level, shapes, tile, width, legend = {} } = options;
  if (format === 'tiled') return { format, ...readTiled(text, { resolve, layer, shapes, tile }) };
  if (format === 'ldtk') return { format, ...readLdtk(text, { resolve, level, layer: layer as string | undefined }) };
  if (format === 'moving-ai') return plainMap(format, readMovingAi(text, { legend }));
  return plainMap(format, format === 'matrix' ? readMatrix(text, { width }) : readDrawing(text, legend));
}

/**
 * Reads a map in whichever format it has: Tiled, LDtk, Moving AI, a matrix, a drawing or a saved grid.
 * `data` is the file's text, or its bytes with text in UTF-8.
 * @throws {@link MapFormatError} if the file cannot be read, or an option does not apply to its format.
 */
export function readMap(data: Uint8Array | ArrayBuffer | string, options: MapOptions = {}): LoadedMap {
  const contents = contentsOf(data);
  checkOptions(options, ['resolve', 'layer', 'level', 'shapes', 'tile', 'legend', 'width']);
  if (typeof contents !== 'string') {
    checkOptionsApply('saved', options);
    return plainMap('saved', readSaved(contents));
  }
  return withFormat(contents, options.legend !== undefined, (format) => readText(contents, format, options));
}

/**
 * Lists the levels and layers of a file, for a picker. A format that has none gives empty lists. No tiles are decoded,
 * so a file that lists well may still fail to read.
 * @throws {@link MapFormatError} if a Tiled or LDtk file is malformed.
 */
export function listLayers(data: Uint8Array | ArrayBuffer | string, options: { resolve?: Resolve } = {}): LayerList {
  const contents = contentsOf(data);
  checkOptions(options, ['resolve']);
  checkOptional('resolve', options.resolve, 'function');
  const none = { levels: [], layers: [] };
  if (typeof contents !== 'string') return none;
  return withFormat(contents, false, (format) => {
    if (format === 'tiled') return { levels: [], layers: listTiledLayers(contents) };
    return format === 'ldtk' ? listLdtkLayers(contents, options.resolve) : none;
  });
}
