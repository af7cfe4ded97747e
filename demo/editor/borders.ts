// The sides that cells share, on which thin walls and doors stand.
import type { Cell, Size } from 'sectorpath';
import { contains, distance, least, type Point, pointsAlong, sameCell, square } from '../shared/cells.js';
import type { Tiling } from './tiling.js';

export interface Border {
  readonly cells: readonly [Cell, Cell];
  readonly corners: readonly [Point, Point];
}

/** Far below any distance between two centres or two corners, and far above rounding. */
const TOLERANCE = 1e-6;

/** The side that two cells share, if they do. */
export function borderBetween(tiling: Tiling, a: Cell, b: Cell): Border | undefined {
  const [from, to] = [tiling.centre(a), tiling.centre(b)];
  if (Math.abs(distance(from, to) - 1) > TOLERANCE) return undefined;
  const corner = (along: number): Point => ({
    x: (from.x + to.x + (to.y - from.y) * along) / 2,
    y: (from.y + to.y - (to.x - from.x) * along) / 2,
  });
  return { cells: [a, b], corners: [corner(tiling.side), corner(-tiling.side)] };
}

/** The sides of a cell. Those on the map's rim lead off the map. */
export function bordersOf(tiling: Tiling, cell: Cell): Border[] {
  return [...square({ x: cell.x - 1, y: cell.y - 1 }, 3)].flatMap((other) => borderBetween(tiling, cell, other) ?? []);
}

export function nearestBorder(tiling: Tiling, point: Point): Border {
  return least(bordersOf(tiling, tiling.cellAt(point)), ({ cells }) => distance(tiling.centre(cells[1]), point));
}

/** The cells under a line on the screen. Each shares a side with the one before, so a wall along them has no gap. */
export function* cellsAlong(tiling: Tiling, from: Point, to: Point): Generator<Cell> {
  let cell = tiling.cellAt(from);
  yield cell;
  for (const point of pointsAlong(from, to, 1)) {
    const under = tiling.cellAt(point);
    const middle = tiling.centre(under);
    while (!sameCell(cell, under)) {
      cell = least(bordersOf(tiling, cell), ({ cells }) => distance(tiling.centre(cells[1]), middle)).cells[1];
      yield cell;
    }
  }
}

/** The shortest straight row of cells through a wall, with the open cell at each end. `isWall` is asked only on `map`. */
export function passageThrough(
  tiling: Tiling,
  map: Size,
  wall: Cell,
  isWall: (cell: Cell) => boolean,
): Cell[] | undefined {
  const middle = tiling.centre(wall);
  const ray = (step: Point, sign: number): Cell[] => {
    const cells: Cell[] = [];
    for (let along = sign; ; along += sign) {
      const cell = tiling.cellAt({ x: middle.x + step.x * along, y: middle.y + step.y * along });
      if (!contains(map, cell)) return [];
      cells.push(cell);
      if (!isWall(cell)) return cells;
    }
  };
  const rows = bordersOf(tiling, wall).flatMap(({ cells }) => {
    const { x, y } = tiling.centre(cells[1]);
    const [back, forth] = [-1, 1].map((sign) => ray({ x: x - middle.x, y: y - middle.y }, sign));
    return back.length > 0 && forth.length > 0 ? [[...back.reverse(), wall, ...forth]] : [];
  });
  return rows.length > 0 ? least(rows, ({ length }) => length) : undefined;
}

/** Follows a pointer from corner to corner, so that the borders that it passes make a line without a gap. */
export class BorderWalk {
  readonly #tiling: Tiling;
  #corner: Point;

  constructor(tiling: Tiling, pressed: Point) {
    this.#tiling = tiling;
    this.#corner = least(nearestBorder(tiling, pressed).corners, (corner) => distance(corner, pressed));
  }

  *follow(from: Point, to: Point): Generator<Border> {
    for (const point of pointsAlong(from, to, 0.25)) {
      const { border, corner } = least(this.#ways(), (way) => distance(way.corner, point));
      // The margin keeps a pointer that wavers between two corners from drawing spurs.
      if (distance(corner, point) > distance(this.#corner, point) - this.#tiling.side / 4) continue;
      this.#corner = corner;
      yield border;
    }
  }

  /** The borders that meet at the walk's corner, each with its other corner. */
  #ways(): { border: Border; corner: Point }[] {
    const tiling = this.#tiling;
    const around = bordersOf(tiling, tiling.cellAt(this.#corner)).flatMap(({ cells }) => bordersOf(tiling, cells[1]));
    return around.flatMap((border) => {
      const near = border.corners.findIndex((corner) => distance(corner, this.#corner) < TOLERANCE);
      return near < 0 ? [] : { border, corner: border.corners[1 - near] };
    });
  }
}
