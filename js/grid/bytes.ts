// The saved form of a grid. docs/format.md lays it out. Equal grids give equal bytes, however they were edited.
import { checkCell, checkInteger, checkNumber, reject } from '../checks.js';
import { toCell } from '../engine/points.js';
import type { Size } from '../geometry.js';
import { isBuiltIn } from '../internal.js';
import { MAX_LINK_COST, MIN_COST } from '../limits.js';
import { BitReader, BitWriter } from './bits.js';
import { crc32 } from './crc32.js';
import { cellBeyond, EDGES_PER_CELL, type Edge, Way } from './edges.js';
import type { Link } from './links.js';
import type { GridStore } from './store.js';

/** The first byte starts no UTF-8 text, so a saved grid is never taken for a text format. */
const MAGIC = [0x89, 0x53, 0x50, 0x47];
/** The newest version. Version 2 added kinds and edges, and 3 one-way edges. A grid is saved in the oldest that can hold it. */
const VERSION = 3;
const VERSION_AT = 4;
const LENGTH_AT = 6;
const WIDTH_AT = 10;
const HEIGHT_AT = 12;
const BODY_AT = 14;
const CHECKSUM_BYTES = 4;

/** A plane is its least value, the bits that the others need above it, and runs of equal values. */
function writePlane(out: BitWriter, values: Int32Array | Uint8Array): void {
  let least = values[0];
  let most = least;
  for (let i = 1; i < values.length; i++) {
    least = Math.min(least, values[i]);
    most = Math.max(most, values[i]);
  }
  const bits = 32 - Math.clz32(most - least);
  out.write(least, 32);
  out.write(bits, 8);
  for (let start = 0, end = 0; start < values.length; start = end) {
    while (end < values.length && values[end] === values[start]) end++;
    out.write(values[start] - least, bits);
    out.writeGamma(end - start);
  }
  out.align();
}

function readPlane(input: BitReader, values: Int32Array | Uint8Array): void {
  const least = input.read(32) | 0;
  const bits = checkInteger("a plane's bit count", input.read(8), 0, 32);
  for (let i = 0; i < values.length; ) {
    const value = least + input.read(bits);
    const end = i + checkInteger("a run's length", input.readGamma(), 1, values.length - i);
    while (i < end) values[i++] = value;
    if (values[i - 1] !== value) throw new RangeError(`a plane cannot hold ${value}`);
  }
  input.align();
}

/** Kinds at a few of many numbered places, in rising order of place. */
type KindList = { place: number; kind: number }[];

/** A kind list is its length, the gap from each place to the one before, and the kinds as a plane. */
function writeKinds(out: BitWriter, list: KindList): void {
  out.write(list.length, 32);
  if (list.length === 0) return;
  for (let i = 0; i < list.length; i++) out.writeGamma(list[i].place - (i === 0 ? -1 : list[i - 1].place));
  out.align();
  const kinds = new Int32Array(list.map(({ kind }) => kind));
  writePlane(out, kinds);
}

function readKinds(input: BitReader, what: string, placeCount: number): KindList {
  const places: number[] = [];
  for (let left = input.read(32), place = -1; left > 0; left--) {
    place = checkInteger(`the place of ${what}`, place + input.readGamma(), 0, placeCount - 1);
    places.push(place);
  }
  if (places.length === 0) return [];
  input.align();
  const kinds = new Int32Array(places.length);
  readPlane(input, kinds);
  return places.map((place, i) => ({ place, kind: kinds[i] }));
}

function writeLinks(out: BitWriter, links: Link[]): void {
  const double = new DataView(new ArrayBuffer(8));
  out.write(links.length, 32);
  for (const { from, to, cost, oneWay } of links) {
    double.setFloat64(0, cost, true);
    for (const word of [from, to, double.getUint32(0, true), double.getUint32(4, true)]) out.write(word, 32);
    out.write(Number(oneWay), 8);
  }
}

function readLinks(input: BitReader, map: Size): Link[] {
  const double = new DataView(new ArrayBuffer(8));
  const links: Link[] = [];
  for (let left = input.read(32); left > 0; left--) {
    const from = checkCell('link.from', toCell(input.read(32)), map);
    const to = checkCell('link.to', toCell(input.read(32)), map);
    if (from === to) throw new RangeError('a link leads to its own start');
    double.setUint32(0, input.read(32), true);
    double.setUint32(4, input.read(32), true);
    const cost = checkNumber('link.cost', double.getFloat64(0, true), MIN_COST, MAX_LINK_COST);
    links.push({ from, to, cost, oneWay: checkInteger('link.oneWay', input.read(8), 0, 1) === 1, kind: undefined });
  }
  return links;
}

/** The ways of the edges that a version has, each of which is a kind list. */
function waysOf(version: number): Way[] {
  return version >= 3 ? [Way.Both, Way.Forth, Way.Back] : [Way.Both];
}

function edgeKinds(edges: readonly Edge[], way: Way, width: number): KindList {
  return edges
    .filter((edge) => edge.way === way)
    .map(({ x, y, direction, kind }) => ({ place: (y * width + x) * EDGES_PER_CELL + direction, kind }));
}

function readEdges(input: BitReader, store: GridStore, way: Way): void {
  for (const { place, kind } of readKinds(input, 'an edge', store.tiles.length * EDGES_PER_CELL)) {
    const owner = Math.floor(place / EDGES_PER_CELL);
    const edge = { x: owner % store.width, y: Math.floor(owner / store.width), direction: place % EDGES_PER_CELL };
    checkCell("an edge's far cell", cellBeyond(edge), store);
    if (store.edges.get(edge, way) !== null) throw new RangeError('an edge is both two-way and one-way');
    store.edges.set(edge, way, kind);
  }
}

export function saveGrid(store: GridStore): Uint8Array<ArrayBuffer> {
  const links = store.links.values();
  const linkKinds = links.flatMap(({ kind }, place) => (kind === undefined ? [] : [{ place, kind }]));
  const version = store.edges.hasOneWay ? 3 : linkKinds.length > 0 || store.edges.size > 0 ? 2 : 1;

  const out = new BitWriter();
  for (const byte of MAGIC) out.write(byte, 8);
  out.write(version, 16);
  out.write(0, 32); // The length and the checksum are filled in last.
  out.write(store.width, 16);
  out.write(store.height, 16);
  writePlane(out, store.tiles);
  const barred = store.barred?.some(Boolean) ? store.barred : null;
  out.write(barred ? 1 : 0, 8);
  if (barred) writePlane(out, barred);
  writeLinks(out, links);
  if (version >= 2) {
    writeKinds(out, linkKinds);
    const edges = store.edges.values();
    for (const way of waysOf(version)) writeKinds(out, edgeKinds(edges, way, store.width));
  }
  out.write(0, 32);

  const bytes = out.toBytes();
  const view = new DataView(bytes.buffer);
  view.setUint32(LENGTH_AT, bytes.length, true);
  view.setUint32(bytes.length - CHECKSUM_BYTES, crc32(bytes.subarray(0, -CHECKSUM_BYTES)), true);
  return bytes;
}

/** Whether `bytes` starts as a saved grid does, as far as it goes. */
export function hasGridMagic(bytes: Uint8Array): boolean {
  return bytes.length > 0 && MAGIC.every((byte, i) => i >= bytes.length || bytes[i] === byte);
}

/** Checks everything around the contents, in the order that gives the most telling error. */
function checkEnvelope(bytes: Uint8Array, view: DataView): void {
  if (!hasGridMagic(bytes)) throw new RangeError('bytes is not a saved grid: it lacks the magic number');
  if (bytes.length < BODY_AT + CHECKSUM_BYTES) {
    throw new RangeError(`the saved grid is truncated: ${bytes.length} bytes are less than its header`);
  }
  const version = view.getUint16(VERSION_AT, true);
  if (version > VERSION) {
    throw new RangeError(
      `the saved grid has format version ${version}, newer than the ${VERSION} that this release reads: update sectorpath`,
    );
  }
  const length = view.getUint32(LENGTH_AT, true);
  if (bytes.length !== length) {
    const fault = bytes.length < length ? 'truncated' : 'damaged';
    throw new RangeError(`the saved grid is ${fault}: it has ${bytes.length} bytes, and its header says ${length}`);
  }
  if (view.getUint32(length - CHECKSUM_BYTES, true) !== crc32(bytes.subarray(0, -CHECKSUM_BYTES))) {
    throw new RangeError('the saved grid is damaged: its checksum does not match');
  }
  if (version === 0) throw new RangeError('the saved grid is damaged: there is no format version 0');
}

/** A saved grid whose envelope is sound. */
export interface SavedGrid extends Size {
  readonly version: number;
  readonly contents: Uint8Array;
}

/** Checks that `saved` is whole and undamaged, and returns what `loadContents` needs. */
export function openSavedGrid(saved: Uint8Array | ArrayBuffer): SavedGrid {
  if (!ArrayBuffer.isView(saved) && !isBuiltIn(saved, 'ArrayBuffer')) {
    reject('bytes', saved, 'a Uint8Array or an ArrayBuffer');
  }
  const view = ArrayBuffer.isView(saved)
    ? new DataView(saved.buffer, saved.byteOffset, saved.byteLength)
    : new DataView(saved);
  const bytes = new Uint8Array(view.buffer, view.byteOffset, view.byteLength);
  checkEnvelope(bytes, view);
  return {
    version: view.getUint16(VERSION_AT, true),
    width: view.getUint16(WIDTH_AT, true),
    height: view.getUint16(HEIGHT_AT, true),
    contents: bytes.subarray(BODY_AT, -CHECKSUM_BYTES),
  };
}

export function loadContents({ version, contents }: SavedGrid, store: GridStore): void {
  const input = new BitReader(contents);
  try {
    readPlane(input, store.tiles);
    if (checkInteger('the entries flag', input.read(8), 0, 1)) {
      store.barred = new Uint8Array(store.tiles.length);
      readPlane(input, store.barred);
    }
    const links = readLinks(input, store);
    if (version >= 2) {
      if (input.done)
        throw new RangeError(`it claims version ${version}, newer than its contents, which end at the links`);
      for (const { place, kind } of readKinds(input, "a link's kind", links.length))
        links[place] = { ...links[place], kind };
      for (const way of waysOf(version)) {
        if (input.done) throw new RangeError(`it claims version ${version}, newer than its contents`);
        readEdges(input, store, way);
      }
    }
    for (const link of links) store.links.add(link);
    if (!input.done) throw new RangeError('bytes are left over after the contents');
  } catch (error) {
    throw new RangeError(`the saved grid is damaged: ${(error as Error).message}`);
  }
}
