// Measures that need a process to themselves. `runProbe` runs one.
import { getHeapStatistics } from 'node:v8';
import { Path, type PathfinderOptions } from 'sectorpath';
import { arenaMap, TANK } from '../scenes/arena.js';
import { cityMap, noiseMap } from '../scenes/generated.js';
import { Random } from '../scenes/random.js';
import { TERRAIN_COSTS, withTerrain } from '../scenes/terrain.js';
import { GROUND, randomTrips, type TileMap, WALL } from '../scenes/tile-map.js';
import { builds } from './builds.js';
import { liveMegabytes } from './footprint.js';
import { CURRENT } from './harness/library.js';
import { callProcess } from './harness/processes.js';
import { load } from './sides.js';

/** The young generation is made large enough that nothing is collected during a round. */
function bytesPerQuery(map: TileMap, agent: PathfinderOptions): number {
  const trips = randomTrips(map, 100, new Random(1));
  const options = { into: new Path() };
  const queries = 5000;
  const { finder } = load(CURRENT, { map, agent });
  const rounds = Array.from({ length: 6 }, () => {
    globalThis.gc?.({ type: 'minor' });
    const before = getHeapStatistics().used_heap_size;
    for (let i = 0; i < queries; i++) finder.findPath(trips[i % 100].from, trips[i % 100].to, options);
    return getHeapStatistics().used_heap_size - before;
  });
  // Rounded down, because reading the statistics takes a few hundred bytes itself.
  return Math.floor(Math.min(...rounds) / queries);
}

export const PROBES = {
  /** `scale` is 1 for a million operations. */
  churn(scale: number): { count: number; growthMegabytes: number } {
    const count = Math.round(1_000_000 * scale);
    const random = new Random(1);
    const map = noiseMap(64, 64, 1, 0.2);
    const trips = randomTrips(map, 1000, random);
    const { finder, grid } = load(CURRENT, { map });
    const run = (operations: number): number => {
      for (let i = 0; i < operations; i++) {
        const { from, to } = random.pick(trips);
        if (random.chance(0.1)) grid.set(random.below(64), random.below(64), random.chance(0.2) ? WALL : GROUND);
        else if (random.chance(0.5)) finder.findPath(from, to);
        else finder.estimateCost(from, to);
      }
      return liveMegabytes();
    };
    const settled = run(count / 10);
    return { count, growthMegabytes: run(count) - settled };
  },

  builds,

  allocation(): { bytes: number } {
    const city = cityMap(64, 64, 1);
    const bytes = [
      bytesPerQuery(city, {}),
      bytesPerQuery(withTerrain(city, 1), { moves: 8, costs: TERRAIN_COSTS }),
      bytesPerQuery(arenaMap(), TANK),
    ];
    return { bytes: Math.max(...bytes) };
  },
};

type Probes = typeof PROBES;

export function runProbe<Name extends keyof Probes>(
  name: Name,
  ...values: Parameters<Probes[Name]>
): Awaited<ReturnType<Probes[Name]>> {
  const roomyNursery = name === 'allocation' ? ['--min-semi-space-size=128', '--max-semi-space-size=128'] : [];
  const result = callProcess(new URL('run-probe.ts', import.meta.url), [name, ...values], roomyNursery);
  return result as Awaited<ReturnType<Probes[Name]>>;
}
