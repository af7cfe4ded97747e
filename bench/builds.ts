// The time from an array of tiles to the first path.
import { Grid, Pathfinder } from 'sectorpath';
import type { TileMap, Trip } from '../scenes/tile-map.js';
import { settingsOf } from './harness/library.js';
import { benchMaps } from './harness/maps.js';
import { timeOnce } from './harness/race.js';
import type { Choices } from './harness/suite.js';
import { l1Peer } from './peers.js';

export type Builder = 'ours' | 'l1';

/** In microseconds. Freeing the tables afterwards is not timed. */
export function timeFirstPath({ width, height, tiles }: TileMap, { from, to }: Trip, exact: boolean): number {
  let finder: Pathfinder | undefined;
  const time = timeOnce(() => {
    finder = new Pathfinder(Grid.fromArray(width, height, tiles));
    finder.findPath(from, to, { exact });
  });
  finder?.dispose();
  return time;
}

/** Microseconds for each benchmark map, built once. Each `round` takes another trip. */
export async function builds(choices: Choices, builder: Builder, round: number): Promise<number[]> {
  return [...benchMaps(await settingsOf(choices))].map((map) =>
    builder === 'l1' ? timeOnce(() => l1Peer(map)) : timeFirstPath(map, map.trips[round], true),
  );
}
