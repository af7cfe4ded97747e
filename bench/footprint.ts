// Measures of memory. The public API does not tell how much a pathfinder holds, so these read the source's heap.
import { heapBytes } from '../js/engine/residents.js';
import { Grid, Pathfinder, type PathfinderOptions } from '../js/index.js';
import { blankMap, fillRectangle, WALL } from '../scenes/tile-map.js';
import type { BenchMap } from './harness/maps.js';

export const MEGABYTE = 1e6;
const LANE_WIDTH = 64;

/** The JS heap and the WASM memory, garbage left out. */
export function liveMegabytes(): number {
  // Array buffers are swept after a collection returns, and before the next begins.
  globalThis.gc?.();
  globalThis.gc?.();
  const { heapUsed, external } = process.memoryUsage();
  return (heapUsed + external) / MEGABYTE;
}

/** What disposing of a pathfinder that has answered queries gives back, in bytes a cell. */
export function bytesPerCell({ width, height, tiles, trips }: BenchMap, exact: boolean): number {
  const finder = new Pathfinder(Grid.fromArray(width, height, tiles), { moves: 8 });
  for (const { from, to } of trips.slice(0, 100)) finder.findPath(from, to, { exact });
  const held = heapBytes();
  finder.dispose();
  return (held - heapBytes()) / tiles.length;
}

/** The bytes a cell that a search takes at most, on a map whose one lane winds through every cell. */
export async function searchMemory(side: number, agent: PathfinderOptions): Promise<number> {
  const map = blankMap(side, side);
  for (let y = LANE_WIDTH; y < side; y += LANE_WIDTH)
    fillRectangle(map, (y / LANE_WIDTH) % 2 ? -8 : 8, y, side, 1, WALL);
  const grid = Grid.fromArray(side, side, map.tiles);
  const [from, to] = [0, side - 1].map((y) => ({ x: 0, y }));
  const finder = new Pathfinder(grid, agent);
  await finder.prepare();
  const held = heapBytes();
  // A search frees its memory when it ends, so that is read between slices.
  const search = finder.startSearch(from, to);
  let most = held;
  while (!search.advance(0)) most = Math.max(most, heapBytes());
  if (search.path === null) throw new Error('the lane is closed');
  finder.dispose();
  return (most - held) / map.tiles.length;
}
