import type { Cell, Size } from 'sectorpath';

/** In CSS pixels or in fractions of cells, where a `Cell` is whole. */
export interface Point {
  readonly x: number;
  readonly y: number;
}

/** A rectangle, by its top left and its bottom right. */
export type Box = readonly [Point, Point];

/** The square cell that holds a point. */
export function cellOf({ x, y }: Point): Cell {
  return { x: Math.floor(x), y: Math.floor(y) };
}

export function distance(a: Point, b: Point): number {
  return Math.hypot(a.x - b.x, a.y - b.y);
}

/** The point that lies `share` of the way from one to another. */
export function between(from: Point, to: Point, share: number): Point {
  return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
}

/** The first of the items that measure least. There must be one. */
export function least<T>(items: readonly T[], measure: (item: T) => number): T {
  return items.reduce((best, item) => (measure(item) < measure(best) ? item : best));
}

/** Points from one end of a line to the other, at most `spacing` apart. */
export function* pointsAlong(from: Point, to: Point, spacing: number): Generator<Point> {
  const steps = Math.max(Math.ceil(distance(from, to) / spacing), 1);
  for (let step = 0; step <= steps; step++) {
    yield { x: from.x + ((to.x - from.x) * step) / steps, y: from.y + ((to.y - from.y) * step) / steps };
  }
}

export function boxHolds([first, last]: Box, { x, y }: Point): boolean {
  return x >= first.x && x <= last.x && y >= first.y && y <= last.y;
}

export function contains({ width, height }: Size, { x, y }: Cell): boolean {
  return x >= 0 && y >= 0 && x < width && y < height;
}

/** The position nearest `cell` at which a square of `side` cells lies on the map, or overhangs it least. */
export function clampToMap({ width, height }: Size, { x, y }: Cell, side: number = 1): Cell {
  return { x: Math.max(0, Math.min(x, width - side)), y: Math.max(0, Math.min(y, height - side)) };
}

export function sameCell(a: Cell, b: Cell): boolean {
  return a.x === b.x && a.y === b.y;
}

/** The cells of the square with `corner` as its top left. */
export function* square(corner: Cell, side: number): Generator<Cell> {
  for (let y = 0; y < side; y++) for (let x = 0; x < side; x++) yield { x: corner.x + x, y: corner.y + y };
}

/** The cells of the map that a square brush covers around a cell. */
export function dab(map: Size, { x, y }: Cell, side: number): Cell[] {
  return [...square({ x: x - (side >> 1), y: y - (side >> 1) }, side)].filter((cell) => contains(map, cell));
}

/** The cells of the map that a square brush covers on its way from one square cell to another. Some come more than once. */
export function* brushStroke(map: Size, from: Cell, to: Cell, side: number): Generator<Cell> {
  for (const { x, y } of pointsAlong(from, to, 1)) yield* dab(map, { x: Math.round(x), y: Math.round(y) }, side);
}
