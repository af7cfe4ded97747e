// What the page and its worker say to each other. The page sends the name of one of MAPS.
import { cityMap, mazeMap, noiseMap, roomsMap } from '../../scenes/generated.js';
import { type MixedKind, mixedScene } from '../../scenes/mixed.js';
import { TERRAIN_COSTS, withTerrain } from '../../scenes/terrain.js';
import { GROUND, type TileMap, WALL } from '../../scenes/tile-map.js';

/** One map in two forms, since most other libraries know only walls. */
export interface Venue {
  readonly plain: TileMap;
  readonly mixed: TileMap;
  /** Of the mixed form. */
  readonly costs: Readonly<Record<number, number>>;
}

function fromWalls(plain: TileMap): Venue {
  return { plain, mixed: withTerrain(plain, 1), costs: TERRAIN_COSTS };
}

function fromGround(kind: MixedKind, side: number): Venue {
  const { map, agent } = mixedScene(kind, side);
  const plain = { ...map, tiles: map.tiles.map((tile) => (tile === WALL ? WALL : GROUND)) };
  return { plain, mixed: map, costs: agent.costs };
}

export const MAPS: Readonly<Record<string, () => Venue>> = {
  'City, 512 × 512': () => fromWalls(cityMap(512, 512, 1)),
  'Rooms, 512 × 512': () => fromWalls(roomsMap(512, 512, 1)),
  'Maze, 512 × 512': () => fromWalls(mazeMap(512, 512, 1, 8)),
  'Noise, 256 × 256': () => fromWalls(noiseMap(256, 256, 1)),
  'Winding roads, 256 × 256': () => fromGround('roads 1:3', 256),
  'Patches of terrain, 256 × 256': () => fromGround('patches', 256),
  'Small city, 128 × 128': () => fromWalls(cityMap(128, 128, 1)),
};

export interface Timing {
  readonly name: string;
  readonly milliseconds: number;
}

/** Two contenders' times for the same work. */
export interface Outcome {
  readonly ours: Timing;
  readonly theirs: Timing;
  /** Where `ours` is the cheapest path: the portal route, and what its paths cost for each 1 of the cheapest. */
  readonly inexact?: Timing & { readonly costRatio: number };
}

export interface Heading {
  readonly chart: 'peers' | 'kernels';
  readonly title: string;
}

export type Report =
  | { readonly type: 'progress'; readonly title: string; readonly fraction: number }
  | ({ readonly type: 'outcome' } & Heading & Outcome)
  | { readonly type: 'done' };
