// What all of Tiled's files share: two syntaxes, and custom properties.
import * as v from 'valibot';
import { show } from '../../checks.js';
import { MapFormatError, type Place } from '../error.js';
import { parseJson, validate } from '../json.js';
import { refuseTiledScript } from '../sniff.js';
import { type FileKind, type Locatable, locator, MAX_DEPTH, wrongKind, xmlToJson } from './xml.js';

/** Custom properties by name: strings, numbers, booleans, objects of these for a class, and arrays for a list. */
export type TiledProperties = Readonly<Record<string, unknown>>;

const MAX_PIXELS = 1_000_000_000;

/** A place or a length. Within these bounds rounding stays far below a pixel. */
export const Pixels = v.pipe(
  v.number(),
  v.check((value) => Math.abs(value) <= MAX_PIXELS, `a number from -${MAX_PIXELS} to ${MAX_PIXELS}`),
);

/** JSON wraps each item of a list with its type. This leaves the values, as XML gives them. */
function unwrap(value: unknown, depth: number = 0): unknown {
  if (typeof value !== 'object' || value === null) return value;
  if (depth > MAX_DEPTH) throw new MapFormatError(`properties are nested past the limit of ${MAX_DEPTH}`);
  if (Array.isArray(value)) return value.map((item) => unwrap(item?.value ?? item, depth + 1));
  return Object.fromEntries(Object.entries(value).map(([name, member]) => [name, unwrap(member, depth + 1)]));
}

/** A list of names and values or, before Tiled 1.2, an object. */
export const Properties = v.nullish(
  v.lazy((input) =>
    Array.isArray(input)
      ? v.pipe(
          v.array(v.object({ name: v.string(), value: v.optional(v.unknown()) })),
          v.transform(
            (list): TiledProperties => Object.fromEntries(list.map(({ name, value }) => [name, unwrap(value)])),
          ),
        )
      : v.record(v.string(), v.unknown()),
  ),
  {},
);

export function locatorOf(value: unknown): () => Place | undefined {
  return () => (value as Locatable | null)?.[locator]?.();
}

/** Validates a part of a document. An error has its line if the part came from XML. */
export function validatePart<S extends v.GenericSchema>(what: string, schema: S, part: unknown): v.InferOutput<S> {
  return validate(what, schema, part, locatorOf(part));
}

/** Parses either of Tiled's syntaxes into the shape of its JSON. */
export function parseTiled(file: string, kind: FileKind): unknown {
  if (/^\s*</.test(file)) return xmlToJson(file, kind);
  if (!/^\s*\{/.test(file)) {
    refuseTiledScript(file);
    const found = file.trim() === '' ? 'an empty file' : show(file.trimStart());
    throw new MapFormatError(`expected a Tiled ${kind} in XML or JSON, got ${found}`, { line: 1 });
  }
  const document = parseJson(file);
  const { type = kind } = document as { type?: unknown };
  if (type !== kind) throw wrongKind(kind, type, `${kind}, but its type is ${show(type)}`);
  return document;
}
