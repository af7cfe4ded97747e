// Recasts Tiled's XML (maps, tilesets and templates) in the shape of its JSON, so that one validator and one reader serve both.
// Values that do not parse stay strings, for the validator to name.
import { parseXml, XmlElement, XmlError } from '@rgrove/parse-xml';
import { show } from '../../checks.js';
import { MissingFileError } from '../editor.js';
import { MapFormatError, type Place } from '../error.js';
import { placeAt } from '../source.js';

/** Groups within groups, and classes and lists within properties. */
export const MAX_DEPTH = 64;

/** The key under which an object that came from XML can tell its place in the file. */
export const locator: unique symbol = Symbol('locator');

export interface Locatable {
  readonly [locator]?: () => Place;
}

export type FileKind = 'map' | 'tileset' | 'template';

type Fields = Record<string, unknown>;

const NUMERIC = /^(x|y|(tile)?(width|height)|(first)?gid|id|rotation|(offset|skew)[xy]|hexsidelength)$/;
/** Characters in which to look for the map's own tag. */
const HEAD_LENGTH = 65_536;
const LAYER_TYPES = new Map([
  ['layer', 'tilelayer'],
  ['group', 'group'],
  ['objectgroup', 'objectgroup'],
  ['imagelayer', 'imagelayer'],
]);

function toNumber(text: string): number | string {
  return /^\s*-?(\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?\s*$/i.test(text) ? Number(text) : text;
}

function childrenOf(element: XmlElement, name?: string): XmlElement[] {
  return element.children.filter(
    (child): child is XmlElement => child instanceof XmlElement && (name === undefined || child.name === name),
  );
}

function checkDepth(element: XmlElement, file: string, depth: number): void {
  if (depth <= MAX_DEPTH) return;
  throw new MapFormatError(`elements are nested past the limit of ${MAX_DEPTH}`, placeAt(file, element.start));
}

/** The value of a `<property>`, or of an `<item>` of a list. */
function propertyValue(element: XmlElement, file: string, depth: number): unknown {
  checkDepth(element, file, depth);
  const { type } = element.attributes;
  if (type === 'class') return propertiesOf(element, file, depth + 1);
  if (type === 'list') return childrenOf(element, 'item').map((item) => propertyValue(item, file, depth + 1));
  const value = element.attributes.value ?? element.text;
  if (type === 'bool') return /^\s*(true|1)\s*$/i.test(value);
  return type === 'int' || type === 'float' || type === 'object' ? toNumber(value) : value;
}

function propertiesOf(element: XmlElement, file: string, depth: number = 0): Fields {
  const properties = childrenOf(element, 'properties').flatMap((list) => childrenOf(list, 'property'));
  return Object.fromEntries(
    properties.map((property) => [property.attributes.name, propertyValue(property, file, depth)]),
  );
}

function fieldsOf(element: XmlElement, file: string): Fields & Locatable {
  const fields: Fields = { ...element.attributes, properties: propertiesOf(element, file) };
  for (const key in element.attributes) if (NUMERIC.test(key)) fields[key] = toNumber(element.attributes[key]);
  return { ...fields, [locator]: () => placeAt(file, element.start) };
}

/** The tiles of a `<data>` or a `<chunk>`: its text, or with no encoding a `<tile>` for each cell. */
function dataOf(element: XmlElement, encoding: string | undefined): unknown {
  const tiles = encoding ? [] : childrenOf(element, 'tile');
  if (tiles.length > 0) return tiles.map(({ attributes }) => toNumber(attributes.gid ?? '0'));
  return element.children.map((child) => ('text' in child ? child.text : '')).join('');
}

function tileDataOf(layer: XmlElement, file: string): Fields {
  const [data] = childrenOf(layer, 'data');
  if (!data) return {};
  const { encoding, compression } = data.attributes;
  const chunks = childrenOf(data, 'chunk').map((chunk) => ({
    ...fieldsOf(chunk, file),
    data: dataOf(chunk, encoding),
  }));
  return chunks.length > 0
    ? { encoding, compression, chunks }
    : { encoding, compression, data: dataOf(data, encoding) };
}

function cornersOf(points: string = ''): Fields[] {
  const pairs = points.match(/[^\s,]+(\s*,\s*[^\s,]+)?/g) ?? [];
  return pairs.map((pair) => pair.split(',').map(toNumber)).map(([x, y]) => ({ x, y }));
}

function objectsOf(parent: XmlElement, file: string): Fields[] {
  return childrenOf(parent, 'object').map((object) => {
    const fields = fieldsOf(object, file);
    for (const { name, attributes } of childrenOf(object)) {
      if (name === 'polygon' || name === 'polyline') fields[name] = cornersOf(attributes.points);
      if (/^(ellipse|capsule|point|text)$/.test(name)) fields[name] = true;
    }
    return fields;
  });
}

function layersOf(parent: XmlElement, file: string, depth: number): Fields[] {
  checkDepth(parent, file, depth);
  return childrenOf(parent)
    .filter(({ name }) => LAYER_TYPES.has(name))
    .map((layer) => ({
      ...fieldsOf(layer, file),
      ...tileDataOf(layer, file),
      type: LAYER_TYPES.get(layer.name),
      layers: layersOf(layer, file, depth + 1),
      objects: objectsOf(layer, file),
    }));
}

function tileOf(tile: XmlElement, file: string): Fields {
  const [image] = childrenOf(tile, 'image').map((element) => fieldsOf(element, file));
  const objects = childrenOf(tile, 'objectgroup').flatMap((group) => objectsOf(group, file));
  return { ...fieldsOf(tile, file), imagewidth: image?.width, imageheight: image?.height, objectgroup: { objects } };
}

function tilesetsOf(parent: XmlElement, file: string): Fields[] {
  return childrenOf(parent, 'tileset').map((tileset) => tilesetOf(tileset, file));
}

function tilesetOf(tileset: XmlElement, file: string): Fields {
  const [tileoffset] = childrenOf(tileset, 'tileoffset').map((element) => fieldsOf(element, file));
  const [grid] = childrenOf(tileset, 'grid').map((element) => fieldsOf(element, file));
  return {
    ...fieldsOf(tileset, file),
    tileoffset,
    grid,
    tiles: childrenOf(tileset, 'tile').map((tile) => tileOf(tile, file)),
  };
}

/**
 * Rewrites a `<data>` of one element a cell as CSV of the same length, since an element costs the parser hundreds of
 * bytes. So does a match, until its `replace` ends: hence the batches. Other spellings of `<tile>` are left to the parser.
 */
function tilesAsCsv(data: string): string {
  const csv = data.replace(/(?:<[^<]*){1,1000}/g, (batch) =>
    batch.replace(/<tile gid="(\d+)"( ?)\/>/g, '           $1,$2  ').replace(/<tile( ?)\/>/g, '     0,$1'),
  );
  return csv.includes('<tile') ? data : csv;
}

/** The same document, with everything on its line and in its column, in a form that the parser takes well. */
function prepare(text: string): string {
  return (
    text
      // The parser would copy a whole layer for each CR in it.
      .replace(/\r\n?/g, '\n')
      // XML allows nothing before its declaration, but pasted text often starts with a blank line.
      .replace(/^\s+<\?xml[^>]*>/, (declaration) => declaration.replace(/./g, ' '))
      .replace(/<data>.*?(<\/data>|$)/gs, tilesAsCsv)
  );
}

function parseRoot(file: string): XmlElement {
  try {
    return parseXml(file, { includeOffsets: true }).root as XmlElement;
  } catch (error) {
    // The parser recurses, so its only other failure is a stack overflow.
    if (!(error instanceof XmlError)) throw new MapFormatError('the XML is nested too deeply', { cause: error });
    const reason = error.message.replace(/ \(line \d+, column.*/s, '').slice(0, 200);
    throw new MapFormatError(`the XML is malformed or cut off: ${reason}`, placeAt(file, error.pos));
  }
}

/** The error for a file that calls itself `found`, and not `kind`. */
export function wrongKind(kind: FileKind, found: unknown, expected: string, place?: Place): MapFormatError {
  const isOtherKind = found === 'map' || found === 'tileset' || found === 'template';
  const Fault = isOtherKind ? MissingFileError : MapFormatError;
  return new Fault(`the file is not a ${kind}: expected a Tiled ${expected}`, place);
}

export function xmlToJson(text: string, kind: FileKind): Fields {
  const file = prepare(text);
  const root = parseRoot(file);
  if (root.name !== kind) {
    throw wrongKind(kind, root.name, `<${kind}>, got the element ${show(root.name)}`, placeAt(file, root.start));
  }
  if (kind === 'tileset') return tilesetOf(root, file);
  if (kind === 'template') return { tileset: tilesetsOf(root, file)[0], object: objectsOf(root, file)[0] };
  return {
    ...fieldsOf(root, file),
    infinite: /^(1|true)$/.test(root.attributes.infinite),
    tilesets: tilesetsOf(root, file),
    layers: layersOf(root, file, 0),
  };
}

/** The map as its opening tag alone gives it, or nothing if the file does not start with a sound one. */
export function peekAtMap(text: string): Fields | undefined {
  const head = text.slice(0, HEAD_LENGTH);
  const end = head.indexOf('>', head.search(/<map\s/)) + 1;
  try {
    return xmlToJson(`${head.slice(0, end)}</map>`, 'map');
  } catch {
    // The whole parse will name the fault, if there is one.
    return undefined;
  }
}
