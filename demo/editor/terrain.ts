// What the editor's tiles, edges and danger mean to its agent.
import { FIELD, ROAD, SWAMP } from '../../scenes/terrain.js';
import { GROUND, WALL } from '../../scenes/tile-map.js';
import { COLOURS } from '../shared/drawing.js';

export interface Terrain {
  readonly name: string;
  readonly tile: number;
  readonly cost: number;
  readonly colour: string;
}

export const TERRAINS: readonly Terrain[] = [
  { name: 'Wall', tile: WALL, cost: Infinity, colour: COLOURS.wall },
  { name: 'Ground', tile: GROUND, cost: 1, colour: COLOURS.ground },
  { name: 'Road', tile: ROAD, cost: 0.5, colour: '#6b5a3e' },
  { name: 'Field', tile: FIELD, cost: 2, colour: '#1b3d31' },
  { name: 'Swamp', tile: SWAMP, cost: 4, colour: '#342c5e' },
];

/** A kind of edge. Any that the editor does not know blocks, as a thin wall does. */
export const THIN_WALL = { kind: 1, colour: '#d5deee' } as const;
export const DOOR = { kind: 2, colour: '#ff9d42', cost: 3 } as const;
export const DANGER = { colour: COLOURS.coral, cost: 5 } as const;

/** A tile number that came with an opened file, and the terrain that the visitor takes it for. */
export interface Meaning {
  readonly name: string;
  readonly tile: number;
  /** The `tile` of one of `TERRAINS`. */
  readonly terrain: number;
}

/** The number that a brush paints: its terrain's, or the negative of that where the opened file has taken it. */
export function brushTile({ tile }: Terrain, legend: readonly Meaning[]): number {
  return legend.some((meaning) => meaning.tile === tile) ? -tile : tile;
}

/** Shifts a colour by a hue that differs much from one number to the next, so that a file's tiles can be told apart. */
function tinted(colour: string, tile: number): string {
  const goldenAngle = 2.4;
  const channels = [0, 1, 2].map((channel) => {
    const level = Number.parseInt(colour.slice(1 + 2 * channel, 3 + 2 * channel), 16);
    return Math.round(level + 14 * (1 + Math.cos(tile * goldenAngle + (channel * 2 * Math.PI) / 3)));
  });
  return `#${channels.map((level) => level.toString(16).padStart(2, '0')).join('')}`;
}

/** What a number of the file is to the agent, and to the eye. */
export function terrainOf({ tile, terrain }: Meaning): Terrain {
  const taken = TERRAINS.find((other) => other.tile === terrain) ?? TERRAINS[0];
  return { ...taken, colour: tinted(taken.colour, tile) };
}

const tables = new WeakMap<readonly Meaning[], ReadonlyMap<number, Terrain>>();

/** The terrain of each tile number. Any other tile is a wall. */
export function terrainsByTile(legend: readonly Meaning[]): ReadonlyMap<number, Terrain> {
  const table =
    tables.get(legend) ??
    new Map([
      ...TERRAINS.map((terrain) => [brushTile(terrain, legend), terrain] as const),
      ...legend.map((meaning) => [meaning.tile, terrainOf(meaning)] as const),
    ]);
  tables.set(legend, table);
  return table;
}
