// Tells the formats apart by a file's contents, since names and extensions often mislead.
import { MapFormatError } from './error.js';

export type TextFormat = 'moving-ai' | 'tiled' | 'ldtk' | 'matrix' | 'drawing';

/** Characters at the start of a file that are enough to judge it by. */
const SAMPLE_LENGTH = 4000;
const SCENARIO = /^(version\s+[01](\.0*)?\s+)?\d+\s+\S*\.map\s/i;
const MATRIX = /[[{]\s*["']?\d|\[\s*\[|[-−]\d|\d["']?(?:[,;|]|[^\S\r\n]+["'|,;+\d])/;
/** One column, in quotes or after empty ones. With a legend these signs are more likely cells of a drawing. */
const LONE_COLUMN = /[,;|"'] *\d/;

/** Tiled can export a map as a script, which has all that a reader looks for, and so would only puzzle one. */
export function refuseTiledScript(text: string): void {
  const sample = text.trimStart().slice(0, SAMPLE_LENGTH);
  const [found] = /^[<{]/.test(sample) ? [] : (/\bonTileMapLoaded\b|\bluaversion\s*=/.exec(sample) ?? []);
  if (found === undefined) return;
  const language = found.startsWith('lua') ? 'Lua' : 'JavaScript';
  throw new MapFormatError(`this is Tiled's ${language} export: export the map as JSON (.tmj), or open its .tmx file`);
}

/** The format to try. A file that is no map at all gets one too: see `resembles`. */
export function formatOf(text: string, hasLegend: boolean): TextFormat {
  const start = text.trimStart().slice(0, 200);
  if (start === '') throw new MapFormatError('the file is empty', { line: 1 });
  refuseTiledScript(text);
  if (SCENARIO.test(start)) throw new MapFormatError('this is a scenario file, not a map', { line: 1 });
  if (/^(type\s+octile|(type|height|width)\s+\w+\s+(height|width)\s)/i.test(start)) return 'moving-ai';
  if (/^<[?!a-z]/i.test(start)) return 'tiled';
  if (/\{\s*"/.test(start)) {
    if (/"(__header__|jsonVersion|layerInstances|levels)"\s*:/.test(text)) return 'ldtk';
    if (/"(layers|tilewidth|compressionlevel|infinite)"\s*:/.test(text)) return 'tiled';
    if (/"type"\s*:\s*"template"/.test(text)) return 'tiled';
  }
  return MATRIX.test(text) || (!hasLegend && LONE_COLUMN.test(text)) ? 'matrix' : 'drawing';
}

function count(text: string, pattern: RegExp): number {
  return text.match(pattern)?.length ?? 0;
}

function resemblesTiled(text: string, sample: string): boolean {
  if (!sample.startsWith('<')) {
    return /"(tile(width|height|layer|dversion)|compressionlevel|template)"|"data"\s*:\s*\[\s*\d/.test(text);
  }
  const root = /<([\w:]+)[\s/>]/.exec(sample.replace(/<!--.*?(-->|$)/gs, ''))?.[1];
  return root === undefined || /^(map|tileset|template)$/.test(root);
}

/** It has a line of numbers, or more numbers than words. */
function resemblesMatrix(sample: string): boolean {
  return (
    /^[^\p{L}\d\r\n]*\d+[ \t,;|"'-]+\d[^\p{L}\r\n]*$/mu.test(sample) ||
    count(sample, /\d+/g) > count(sample, /\p{L}+/gu)
  );
}

/** It is mostly the usual characters, or a rectangle of any. */
function resemblesDrawing(sample: string): boolean {
  const lengths = sample.split(/\s*[\r\n]\s*/, 5).flatMap((line) => [...line].length || []);
  const isRectangle = lengths.length > 1 && lengths.every((length) => length === lengths[0]);
  return isRectangle || 2 * count(sample, /[.#\d]/g) >= count(sample, /\S/gu);
}

/**
 * Whether a file that could not be read as `format` was at least meant to have it. If so the reader's complaint helps;
 * if not, it only puzzles. This never decides whether a file is read.
 */
export function resembles(text: string, format: TextFormat): boolean {
  const sample = text.trimStart().slice(0, SAMPLE_LENGTH);
  if (format === 'tiled') return resemblesTiled(text, sample);
  if (format === 'ldtk') return /"(__header__|jsonVersion|layerInstances|worldLayout|identifier)"/.test(text);
  if (format === 'matrix') return resemblesMatrix(sample);
  return format === 'moving-ai' || resemblesDrawing(sample);
}
