// Measures of memory. The public API does not tell how much a pathfinder holds, so these read the source's heap.
import { heapBytes } from '../js/engine/residents.js';
import { Grid, Pathfinder } from '../js/index.js';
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

/** The bytes a cell that a search with turns takes, on a map whose one lane winds through every cell. */
export function searchMemory(side: number, moves: 4 | 8): number {
  const map = blankMap(side, side);
  for (let y = LANE_WIDTH; y < side; y += LANE_WIDTH)
    fillRectangle(map, (y / LANE_WIDTH) % 2 ? -8 : 8, y, side, 1, WALL);
  const grid = Grid.fromArray(side, side, map.tiles);
  const [from, to] = [0, side - 1].map((y) => ({ x: 0, y }));
  const finder = new Pathfinder(grid, { moves, turnCost: 2 });
  finder.estimateCost(from, to);
  const [heap, resident] = [heapBytes(), process.memoryUsage.rss()];
  if (finder.findPath(from, to, { exact: true }) === null) throw new Error('the lane is closed');
  // Memory that the search has freed already shows only in what the process has touched.
  const taken = Math.max(heapBytes() - heap, process.memoryUsage.rss() - resident);
  return taken / map.tiles.length;
}
