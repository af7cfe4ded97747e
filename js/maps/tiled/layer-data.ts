// Decodes a chunk of a tile layer into global tile IDs.
import { show } from '../../checks.js';
import { MapFormatError } from '../error.js';
import type { Chunk, TileLayer } from './document.js';
import { inflate } from './inflate.js';

const GID_BYTES = 4;
/** The four bits above these flip or rotate the tile's picture. */
export const GID_MASK = 0x0fffffff;

function checkCount(count: number, cells: number): void {
  if (count !== cells) throw new Error(`it has ${count} tiles for ${cells} cells`);
}

function toGid(value: unknown, index: number): number {
  // Some exporters write flipped tiles as signed numbers.
  if (typeof value === 'number' && (value >>> 0 === value || (value | 0) === value)) return value;
  throw new Error(`tile ${index} must be a 32-bit integer, got ${show(value)}`);
}

function fromArray(values: unknown[], cells: number): Uint32Array {
  checkCount(values.length, cells);
  return new Uint32Array(cells).map((_, index) => toGid(values[index], index));
}

function fromCsv(text: string, cells: number): Uint32Array {
  // A value and its comma take two characters, so a file that only declares a great size gets no memory for it.
  const gids = new Uint32Array(Math.min(cells, (text.length + 1) >> 1));
  let count = 0;
  for (let start = 0; start < text.length; count++) {
    const comma = text.indexOf(',', start);
    const end = comma < 0 ? text.length : comma;
    const value = text.slice(start, end).trim();
    if (comma < 0 && value === '') break;
    gids[count] = toGid(/^-?\d+$/.test(value) ? Number(value) : value, count);
    start = end + 1;
  }
  checkCount(count, cells);
  return gids;
}

function toBytes(text: string): Uint8Array {
  try {
    const binary = atob(text.trim());
    return new Uint8Array(binary.length).map((_, i) => binary.charCodeAt(i));
  } catch {
    throw new Error('it is cut off, or is not base64');
  }
}

function fromBase64(text: string, compression: TileLayer['compression'], cells: number): Uint32Array {
  let bytes = toBytes(text);
  if (compression) bytes = inflate(bytes, compression, cells * GID_BYTES);
  if (bytes.length % GID_BYTES !== 0) throw new Error('it is cut off inside a tile');
  checkCount(bytes.length / GID_BYTES, cells);
  const view = new DataView(bytes.buffer);
  const gids = new Uint32Array(bytes.buffer);
  for (let i = 0; i < cells; i++) gids[i] = view.getUint32(i * GID_BYTES, true);
  return gids;
}

/** Row-major, with the flip bits. A gid of 0 is an empty cell. */
export function decodeChunk({ name, encoding, compression }: TileLayer, chunk: Chunk): Uint32Array {
  const { data, width, height } = chunk;
  try {
    if (typeof data !== 'string') return fromArray(data, width * height);
    return encoding === 'csv' ? fromCsv(data, width * height) : fromBase64(data, compression, width * height);
  } catch (cause) {
    const form = typeof data === 'string' ? `${encoding} ${compression}`.trim() : 'tile';
    const reason = `the ${form} data of layer ${show(name)} cannot be read: ${(cause as Error).message}`;
    throw new MapFormatError(reason, { ...chunk.locate(), cause });
  }
}
