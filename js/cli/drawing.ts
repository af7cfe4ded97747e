// Draws a map and a path for the terminal.
import { sideBetween, tilingOf } from '../debug/tiling.js';
import { cellBeyond } from '../grid/edges.js';
import type { Cell, Grid, Layout, Size } from '../index.js';
import { internal } from '../internal.js';

/** What a cell shows: a character in plain text, or one of the terminal's 256 colours. */
interface Ink {
  readonly character: string;
  readonly colour: number;
}

const GROUND: Ink = { character: '.', colour: 235 };
const TERRAIN: Ink = { character: '~', colour: 22 };
const WALL: Ink = { character: '#', colour: 246 };
const OTHER_OBSTACLE: Ink = { character: '%', colour: 130 };
const AVOIDED: Ink = { character: 'x', colour: 127 };
const SWEPT: Ink = { character: 'o', colour: 24 };
const PATH: Ink = { character: '*', colour: 45 };
const OTHER_PATH: Ink = { character: '+', colour: 220 };
const START: Ink = { character: 'S', colour: 46 };
const GOAL: Ink = { character: 'G', colour: 196 };
const PRICED_EDGE: Ink = { character: ':', colour: 33 };
const BLOCKING_EDGE_COLOUR = 160;

export interface Scene {
  readonly grid: Grid;
  readonly costs: Readonly<Record<number, number>>;
  readonly edgeCosts?: Readonly<Record<number, number>>;
  readonly layout?: Layout;
  readonly size: Size;
  readonly from: Cell;
  readonly goals: readonly Cell[];
  readonly avoid?: readonly Cell[];
  readonly path: Iterable<Cell> | null;
  /** Shows where it leaves `path`. */
  readonly otherPath?: readonly Cell[];
}

function inkOfTile(tile: number, costs: Scene['costs']): Ink {
  if (Number.isFinite(costs[tile])) return costs[tile] === 1 ? GROUND : TERRAIN;
  return tile > 1 || tile < -1 ? OTHER_OBSTACLE : WALL;
}

function paint({ grid, costs, size, from, goals, avoid = [], path, otherPath = [] }: Scene): Ink[][] {
  const rows = Array.from({ length: grid.height }, (_, y) =>
    Array.from({ length: grid.width }, (_, x) => inkOfTile(grid.get(x, y), costs)),
  );
  const stamp = (cells: readonly Cell[], ink: Ink, { width, height }: Size = { width: 1, height: 1 }): void => {
    for (const { x, y } of cells) for (const row of rows.slice(y, y + height)) row.fill(ink, x, x + width);
  };
  const cells = [...(path ?? [])];
  const end = cells.at(-1);
  stamp(avoid, AVOIDED);
  stamp(cells, SWEPT, size);
  stamp(otherPath, OTHER_PATH);
  stamp(cells, PATH);
  stamp(goals, GOAL);
  if (end && goals.some(({ x, y }) => x === end.x && y === end.y)) stamp([end], GOAL, size);
  stamp([from], START, size);
  return rows;
}

/** Two rows of cells make one line of half blocks, so that the cells come out square. */
function inColour(rows: Ink[][]): string[] {
  const lines: string[] = [];
  for (let y = 0; y < rows.length; y += 2) {
    const below = (x: number): string => (y + 1 < rows.length ? `48;5;${rows[y + 1][x].colour}` : '49');
    lines.push(`${rows[y].map(({ colour }, x) => `\x1b[38;5;${colour};${below(x)}m▀`).join('')}\x1b[0m`);
  }
  return lines;
}

/** Where a cell's character goes. Hexes are spaced so that a row can shift by half, and edges need a place between cells. */
function placeOf({ x, y }: Cell, { grid, layout }: Scene): Cell {
  const spacing = grid[internal].edges.size > 0 ? 2 : 1;
  if (layout === undefined) return { x: spacing * x, y: spacing * y };
  const shiftOf = (line: number): number => Number((line % 2 === 1) === layout.startsWith('odd'));
  if (layout.endsWith('r')) return { x: spacing * (2 * x + shiftOf(y)), y: spacing * y };
  return { x: 2 * spacing * x, y: spacing * (2 * y + shiftOf(x)) };
}

/** The characters across and the lines down that the scene takes without colour. It never takes more with it. */
export function sizeOfScene(scene: Scene): Size {
  const { width, height } = scene.grid;
  // Of the last two rows or columns, one is shifted.
  const places = [1, 2].flatMap((left) =>
    [1, 2].map((up) => placeOf({ x: Math.max(width - left, 0), y: Math.max(height - up, 0) }, scene)),
  );
  return { width: Math.max(...places.map(({ x }) => x)) + 1, height: Math.max(...places.map(({ y }) => y)) + 1 };
}

/** The stroke that lies across the way from `a` to `b`. */
function wallBetween(a: Cell, b: Cell): Ink {
  const slant = (b.x - a.x) * (b.y - a.y) > 0 ? '/' : '\\';
  return { character: a.y === b.y ? '|' : a.x === b.x ? '-' : slant, colour: BLOCKING_EDGE_COLOUR };
}

/** Moves the cells to their places, and puts the edges that this agent minds between them. */
function spread(rows: Ink[][], scene: Scene): (Ink | undefined)[][] {
  const { grid, layout, edgeCosts = {} } = scene;
  const lines = Array.from({ length: sizeOfScene(scene).height }, (): (Ink | undefined)[] => []);
  for (const [y, row] of rows.entries()) {
    for (const [x, ink] of row.entries()) {
      const place = placeOf({ x, y }, scene);
      lines[place.y][place.x] = ink;
    }
  }
  const tiling = tilingOf(grid, layout);
  for (const edge of grid[internal].edges.values()) {
    const cost = edgeCosts[edge.kind] ?? Infinity;
    if (cost === 0 || !sideBetween(tiling, edge, cellBeyond(edge))) continue;
    const [a, b] = [placeOf(edge, scene), placeOf(cellBeyond(edge), scene)];
    const [line, x] = [lines[(a.y + b.y) / 2], (a.x + b.x) / 2];
    // Where the two ways of an edge differ, the one that blocks is shown.
    if (cost === Infinity) line[x] = wallBetween(a, b);
    else line[x] ??= PRICED_EDGE;
  }
  return lines;
}

export function drawScene(scene: Scene, colour: boolean): string {
  const rows = paint(scene);
  if (colour && scene.layout === undefined && scene.grid[internal].edges.size === 0) return inColour(rows).join('\n');
  const write = (ink: Ink | undefined): string => {
    if (!ink) return ' ';
    // The colour of the ground suits a block, but would hide a dot.
    return colour && ink !== GROUND ? `\x1b[38;5;${ink.colour}m${ink.character}\x1b[0m` : ink.character;
  };
  return spread(rows, scene)
    .map((line) => Array.from(line, write).join(''))
    .join('\n');
}
