// Carries thin walls and doors between squares and hexes. Cells that share a side as squares do so as hexes too, but
// where four squares meet at a corner, two of the hexes share a side of their own:
//
//   a | c      a | c          A wall that runs through the corner needs a piece more, between c and d.
//   --+--      --+-+--        On the way back that side shrinks to a point, and what was on it must go elsewhere.
//   d | b        d | b
import type { Cell, Size } from 'sectorpath';
import { contains, square } from '../shared/cells.js';
import { type Border, borderBetween } from './borders.js';
import { DOOR, THIN_WALL } from './terrain.js';
import type { Tiling } from './tiling.js';

export type Pair = Border['cells'];

/** What the functions here read and change. */
export interface Masonry {
  isWall(cell: Cell): boolean;
  getEdge(a: Cell, b: Cell): number | null;
  setEdge(a: Cell, b: Cell, kind: number | null): void;
}

/** One of the two ways round a corner, in two straight steps. */
interface Way {
  readonly isOpen: boolean;
  readonly steps: readonly Pair[];
  /** The steps that cross an edge. */
  readonly crossings: readonly Pair[];
}

/** The diagonal pairs that share a side among `hexes`, at the corners that `edges` touch. */
export function diagonalsNear(edges: Iterable<Border>, hexes: Tiling, map: Size): Pair[] {
  const pairs = new Map<number, Pair>();
  for (const { cells } of edges) {
    for (const { x, y } of square({ x: cells[0].x - 1, y: cells[0].y - 1 }, 2)) {
      const [a, c, d, b] = square({ x, y }, 2);
      if (contains(map, a) && contains(map, b))
        pairs.set(y * map.width + x, borderBetween(hexes, a, b) ? [a, b] : [c, d]);
    }
  }
  return [...pairs.values()];
}

function waysRound(masonry: Masonry, [a, b]: Pair): Way[] {
  const besides = [
    { x: a.x, y: b.y },
    { x: b.x, y: a.y },
  ];
  return besides.map((beside) => {
    const steps = [a, b].map((end): Pair => [end, beside]);
    const crossings = steps.filter((step) => masonry.getEdge(...step) !== null);
    return { isOpen: !masonry.isWall(beside), steps, crossings };
  });
}

function isFree({ isOpen, crossings }: Way): boolean {
  return isOpen && crossings.length === 0;
}

/** Squares become hexes: two cells that edges parted stay parted. */
export function spreadCorner(masonry: Masonry, pair: Pair): void {
  const ways = waysRound(masonry, pair);
  const kinds = ways.flatMap(({ crossings }) => crossings.map((step) => masonry.getEdge(...step)));
  const kind = kinds.every((other) => other === DOOR.kind) ? DOOR.kind : THIN_WALL.kind;
  masonry.setEdge(...pair, kinds.length === 0 || ways.some(isFree) ? null : kind);
}

/** Hexes become squares: a door or a gap in a wall, or an edge that stands alone, moves to a side next to it. */
export function shrinkCorner(masonry: Masonry, pair: Pair): void {
  const kind = masonry.getEdge(...pair);
  const ways = waysRound(masonry, pair);
  masonry.setEdge(...pair, null);
  if (ways.every(isFree)) {
    masonry.setEdge(...ways[0].steps[0], kind);
  } else if (
    (kind === null || kind === DOOR.kind) &&
    !ways.some(isFree) &&
    !pair.some((cell) => masonry.isWall(cell))
  ) {
    // A way with two edges leads through a third room, which must stay shut.
    const way = ways.find(({ isOpen, crossings }) => isOpen && crossings.length === 1);
    if (way) masonry.setEdge(...way.crossings[0], kind);
  }
}
