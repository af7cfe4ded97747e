/** A place on a grid: x grows right, y grows down, and (0, 0) is the top left. Both are integers. */
export interface Cell {
  readonly x: number;
  readonly y: number;
}

/** A place in a swarm, or a vector, in the game's own units. Both may have fractions. */
export interface Point {
  readonly x: number;
  readonly y: number;
}

/** The way a step travels, or an agent faces. */
export type Direction = 'right' | 'down-right' | 'down' | 'down-left' | 'left' | 'up-left' | 'up' | 'up-right';

/**
 * How hexes lie in rows and columns. In `'odd-r'` the odd rows are shifted right by half a hex, and in `'odd-q'` the odd
 * columns are shifted down; the `'even'` layouts shift the others.
 */
export type Layout = 'odd-r' | 'even-r' | 'odd-q' | 'even-q';

/** A width and a height, in cells. */
export interface Size {
  readonly width: number;
  readonly height: number;
}

/** Clockwise from the right. A direction's index here is its number in the kernels, so the diagonals are odd. */
export const DIRECTIONS: readonly Direction[] = [
  'right',
  'down-right',
  'down',
  'down-left',
  'left',
  'up-left',
  'up',
  'up-right',
];
