// Argument checks. Each error names the argument, its value and what is allowed: a TypeError for the wrong kind of
// value, a RangeError for the right kind out of range.
import { toPoint } from './engine/points.js';
import { type Cell, DIRECTIONS, type Direction, type Size } from './geometry.js';

const LONGEST_QUOTE = 40;

/** A value as an error message shows it: short, and with control characters escaped. */
export function show(value: unknown): string {
  if (typeof value === 'string') {
    const quoted = JSON.stringify(value.length > LONGEST_QUOTE ? `${value.slice(0, LONGEST_QUOTE)}…` : value);
    return quoted.replace(/\p{C}/gu, (character) => `\\u{${character.codePointAt(0)?.toString(16)}}`);
  }
  if (typeof value === 'function') return 'a function';
  if (typeof value === 'bigint') return `${value}n`;
  if (typeof value !== 'object' || value === null) return String(value);
  if (Array.isArray(value)) return `an array of ${value.length}`;
  const kind = value.constructor?.name;
  return kind && kind !== 'Object' ? `an instance of ${kind}` : 'an object';
}

/** Throws the error for argument `name`. `rightKind` says whether the value at least had the right type. */
export function reject(name: string, value: unknown, allowed: string, rightKind: boolean = false): never {
  throw new (rightKind ? RangeError : TypeError)(`${name} must be ${allowed}, got ${show(value)}`);
}

export function checkInteger(name: string, value: unknown, min: number, max: number): number {
  if (Number.isInteger(value) && (value as number) >= min && (value as number) <= max) return value as number;
  return reject(name, value, `an integer from ${min} to ${max}`, typeof value === 'number');
}

export function checkNumber(name: string, value: unknown, min: number, max: number): number {
  if (typeof value === 'number' && value >= min && value <= max) return value;
  return reject(name, value, `a number from ${min} to ${max}`, typeof value === 'number');
}

export function checkBoolean(name: string, value: unknown): boolean {
  return typeof value === 'boolean' ? value : reject(name, value, 'true or false');
}

/** Returns the index of `value` among `choices`. */
export function checkChoice<T>(name: string, value: unknown, choices: readonly T[]): number {
  const index = choices.indexOf(value as T);
  if (index >= 0) return index;
  return reject(name, value, `one of ${choices.map(show).join(', ')}`, typeof value === typeof choices[0]);
}

/** Returns the direction's number in the kernels. */
export function checkDirection(name: string, value: Direction): number {
  return checkChoice(name, value, DIRECTIONS);
}

/** Checks that `options` is an object with no key outside `known`. */
export function checkOptions(options: unknown, known: readonly string[], name: string = 'options'): void {
  if (typeof options !== 'object' || options === null || Array.isArray(options)) reject(name, options, 'an object');
  for (const key in options) {
    if (!known.includes(key)) throw new TypeError(`${name} has no ${show(key)}: the names are ${known.join(', ')}`);
  }
}

/**
 * Checks that `cell` lies on `map`, and returns it as the kernels' `Point`.
 * `index` is its place in an array argument, if it has one.
 */
export function checkCell(name: string, cell: Cell, map: Size, index: number = -1): number {
  if (typeof cell === 'object' && cell !== null) {
    const { x, y } = cell;
    if (Number.isInteger(x) && Number.isInteger(y) && x >= 0 && y >= 0 && x < map.width && y < map.height) {
      return toPoint(x, y);
    }
  }
  return rejectCell(index < 0 ? name : `${name}[${index}]`, cell, map);
}

/** Checks that a rectangle lies on `map`, and returns the row-major index of its top left cell. */
export function checkRectangle(x: number, y: number, width: number, height: number, map: Size): number {
  const first = checkInteger('x', x, 0, map.width - 1) + checkInteger('y', y, 0, map.height - 1) * map.width;
  checkInteger('width', width, 0, map.width - x);
  checkInteger('height', height, 0, map.height - y);
  return first;
}

/** Checks that `list` is an array or a typed array, and of `count` values if that is given. `why` says where the count comes from. */
export function checkList(name: string, list: ArrayLike<unknown>, count?: number, why: string = ''): void {
  if (!Array.isArray(list) && !ArrayBuffer.isView(list)) reject(name, list, 'an array or a typed array');
  if (count !== undefined && list.length !== count) reject(`${name}.length`, list.length, why, true);
}

/** Whether `cell` is a proper cell that lies off `map`. */
export function isOffMap(name: string, cell: Cell, { width, height }: Size): boolean {
  if (!Number.isInteger(cell?.x)) return false;
  if (!Number.isInteger(cell.y)) checkInteger(`${name}.y`, cell.y, 0, height - 1);
  return cell.x < 0 || cell.y < 0 || cell.x >= width || cell.y >= height;
}

function rejectCell(name: string, cell: Cell, map: Size): never {
  if (typeof cell === 'object' && cell !== null && !Array.isArray(cell)) {
    checkInteger(`${name}.x`, cell.x, 0, map.width - 1);
    checkInteger(`${name}.y`, cell.y, 0, map.height - 1);
  }
  return reject(name, cell, 'a cell, { x, y }');
}

export function rejectDisposed(what: string): never {
  throw new TypeError(`this ${what} cannot be used after dispose()`);
}
