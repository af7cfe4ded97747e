// The maps that the suites run on: the Moving AI set if SECTORPATH_MAPS names it, otherwise generated ones.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { readMovingAi, readScenario } from 'sectorpath/maps';
import { cityMap, mazeMap, noiseMap, roomsMap } from '../../scenes/generated.js';
import { Random } from '../../scenes/random.js';
import { blankMap, GROUND, randomTrips, type TileMap, type Trip } from '../../scenes/tile-map.js';
import type { Settings } from './suite.js';

export interface BenchTrip extends Trip {
  /** The published length with 8 moves, where there is a reliable one. */
  readonly optimal?: number;
}

export interface BenchMap extends TileMap {
  readonly name: string;
  /** In an order such that any first few are a fair sample. */
  readonly trips: readonly BenchTrip[];
}

export const PUBLIC_MAPS: string | undefined = process.env.SECTORPATH_MAPS || undefined;

/** A sixth of them go to the warm-up. */
const MOST_TRIPS = 720;
const QUICK_TRIPS = 240;
const GOLDEN_RATIO = (1 + Math.sqrt(5)) / 2;
/** Its lengths were published for another version of the map. */
const UNRELIABLE = 'battleground';

const GENERATED: Readonly<Record<string, () => TileMap>> = {
  'city-256': () => cityMap(256, 256, 1),
  'city-1024': () => cityMap(1024, 1024, 2),
  'rooms-512': () => roomsMap(512, 512, 3),
  'maze-512-1': () => mazeMap(512, 512, 4, 1),
  'maze-512-16': () => mazeMap(512, 512, 5, 16),
  'noise-512': () => noiseMap(512, 512, 6),
};

/** In the order of the tables. */
export const FAMILIES = ['games', 'cities', 'rooms', 'wide mazes', 'narrow mazes', 'noise'] as const;

/** By the names that the Moving AI set and the generated maps have. */
export function familyOf(name: string): (typeof FAMILIES)[number] {
  if (/^maze-?\d+-[12]\b/.test(name)) return 'narrow mazes';
  if (name.startsWith('maze')) return 'wide mazes';
  if (/^(random|noise)/.test(name)) return 'noise';
  if (/^\d*room/.test(name)) return 'rooms';
  return /^city|_\d_\d+$/.test(name) ? 'cities' : 'games';
}

/** Scenario files run from short to long. Steps of the golden ratio spread every prefix evenly over them. */
function spread<Row>(rows: Row[]): Row[] {
  const picked = new Set<number>();
  for (let i = 1; picked.size < rows.length; i++) picked.add(Math.floor(((i * GOLDEN_RATIO) % 1) * rows.length));
  return [...picked].map((index) => rows[index]);
}

function readPublicMap(folder: string, name: string): BenchMap {
  const grid = readMovingAi(readFileSync(join(folder, `${name}.map`), 'utf8'));
  const map = blankMap(grid.width, grid.height);
  for (let i = 0; i < map.tiles.length; i++) map.tiles[i] = grid.get(i % map.width, Math.floor(i / map.width));
  const trips = readScenario(readFileSync(join(folder, `${name}.map.scen`), 'utf8'))
    .filter(({ from, to, optimal }) => optimal > 0 && [from, to].every(({ x, y }) => grid.get(x, y) === GROUND))
    .map(({ from, to, optimal }) => ({ from, to, optimal: name === UNRELIABLE ? undefined : optimal }));
  return { name, ...map, trips: spread(trips) };
}

export function withRandomTrips(name: string, map: TileMap): BenchMap {
  return { name, ...map, trips: randomTrips(map, MOST_TRIPS, new Random(1)) };
}

/** The names that contain one of `parts`; all of them if there are no parts. */
export function chosenNames<Name extends string>(names: readonly Name[], parts: readonly string[]): Name[] {
  const chosen = names.filter((name) => parts.length === 0 || parts.some((part) => name.includes(part)));
  if (chosen.length === 0) throw new Error(`no map matches ${parts.join(', ')}: the maps are ${names.join(', ')}`);
  return chosen;
}

/** Loads the maps one at a time. Without a filter in the settings, a suite may name the ones that it prefers. */
export function* benchMaps({ maps, quick }: Settings, preferred: readonly string[] = []): Generator<BenchMap> {
  const folder = PUBLIC_MAPS && join(PUBLIC_MAPS, 'movingai');
  const names = folder
    ? readdirSync(folder).flatMap((file) => (file.endsWith('.map') ? [file.slice(0, -'.map'.length)] : []))
    : Object.keys(GENERATED);
  for (const name of chosenNames(names, maps.length > 0 ? maps : preferred)) {
    const map = folder ? readPublicMap(folder, name) : withRandomTrips(name, GENERATED[name]());
    if (process.stderr.isTTY) process.stderr.write(`${name}…\x1b[K\r`);
    yield { ...map, trips: map.trips.slice(0, quick ? QUICK_TRIPS : MOST_TRIPS) };
  }
}
