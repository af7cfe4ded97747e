import { type Cell, type Grid, type Layout, Pathfinder } from 'sectorpath';
import type { LayerList } from 'sectorpath/maps';
import { blankMap, largestArea, pointAt, WALL } from '../../scenes/tile-map.js';
import type { NamedFile } from './files/named-file.js';
import { DANGER, DOOR, type Meaning, terrainsByTile } from './terrain.js';

export interface Agent {
  /** On squares. It is kept meanwhile on hexes, where an agent is one cell. */
  readonly size: number;
  readonly moves: 4 | 6 | 8;
  /** With 6 moves, and only then. */
  readonly layout?: Layout;
  readonly turnCost: number;
  readonly ties: 'turns' | 'line';
}

export const WALKER: Agent = { size: 1, moves: 8, turnCost: 0, ties: 'turns' };

/** In cells, on the agent's present shape of cell. */
export function sideOf({ layout, size }: Agent): number {
  return layout ? 1 : size;
}

/** Which part of a file is read, and how. */
export interface Choice {
  readonly level?: string;
  /** Without one, all the layers of a Tiled map count. */
  readonly layer?: string;
  /**
   * What blocks in a Tiled map: the tiles that the visitor picks, or what is marked as solid, with or without what has
   * a collision shape. Otherwise all of `layer` does, or what the reader finds by itself.
   */
  readonly walls?: 'picked' | 'marks' | 'shapes';
  /** Of a map that is one flat list of numbers. */
  readonly width?: number;
}

export interface Source extends LayerList {
  readonly map: NamedFile;
  /** Tilesets, templates and levels. Of two with one name, the first counts. */
  readonly parts: readonly NamedFile[];
  readonly choice: Choice;
  /** The earlier choices, each as it was left. */
  readonly visited: readonly { readonly choice: Choice; readonly scene: Scene }[];
}

export const ENDS = ['start', 'goal'] as const;
export type End = (typeof ENDS)[number];

/** All that the editor shows. Brushes change the grid and the danger in place, and any other edit makes a new scene. */
export interface Scene extends Readonly<Record<End, Cell>> {
  readonly grid: Grid;
  /** The row-major indices of the dangerous cells. */
  readonly danger: Set<number>;
  readonly legend: readonly Meaning[];
  readonly agent: Agent;
  /** The files that it was opened from, which may hold other levels and layers. They are not saved. */
  readonly source?: Source;
}

export function finderFor({ grid, agent, legend }: Pick<Scene, 'grid' | 'agent' | 'legend'>): Pathfinder {
  const costs = Object.fromEntries([...terrainsByTile(legend)].map(([tile, { cost }]) => [tile, cost]));
  return new Pathfinder(grid, { ...agent, size: sideOf(agent), costs, edgeCosts: { [DOOR.kind]: DOOR.cost } });
}

export function isWall({ grid, legend }: Scene, { x, y }: Cell): boolean {
  return (terrainsByTile(legend).get(grid.get(x, y))?.cost ?? Infinity) === Infinity;
}

export function cellAtIndex({ width }: Grid, index: number): Cell {
  return { x: index % width, y: Math.floor(index / width) };
}

/** The danger, as the option that tells a query of it. */
export function dangerOption({ grid, danger }: Scene): { extraCost?: (Cell & { cost: number })[] } {
  if (danger.size === 0) return {};
  return { extraCost: Array.from(danger, (index) => ({ ...cellAtIndex(grid, index), cost: DANGER.cost })) };
}

/** The row-major indices of the largest area in which the agent can move, or else in which a smaller one can. */
function roomFor(grid: Grid, agent: Agent, legend: readonly Meaning[]): Int32Array {
  const finder = finderFor({ grid, agent, legend });
  const map = blankMap(grid.width, grid.height);
  for (let index = 0; index < map.tiles.length; index++)
    if (!finder.isOpen(pointAt(map, index))) map.tiles[index] = WALL;
  finder.dispose();
  const area = largestArea(map);
  return area.length < 2 && sideOf(agent) > 1 ? roomFor(grid, { ...agent, size: 1 }, legend) : area;
}

/** A scene with the start and the goal at opposite corners of the largest open area. */
export function sceneOn(grid: Grid, agent: Agent, legend: readonly Meaning[] = []): Scene {
  const area = roomFor(grid, agent, legend);
  const nearestTo = (across: number, down: number): Cell => {
    const distance = (index: number): number => {
      const { x, y } = cellAtIndex(grid, index);
      return (x - across * grid.width) ** 2 + (y - down * grid.height) ** 2;
    };
    const nearest = area.reduce((best, index) => (distance(index) < distance(best) ? index : best), area[0] ?? 0);
    return cellAtIndex(grid, nearest);
  };
  return { grid, danger: new Set(), legend, agent, start: nearestTo(0.07, 0.9), goal: nearestTo(0.93, 0.1) };
}
