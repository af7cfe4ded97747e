// The numbers of an opened file stay in its grid as they are. A legend says what the editor takes each for.
import { Grid } from 'sectorpath';
import type { Scene } from '../scene.js';
import { brushTile, type Meaning, TERRAINS } from '../terrain.js';

/** A file's numbers beyond this many are not listed, and stay walls. */
const MOST_MEANINGS = 1000;

export function tilesOf(grid: Grid): Int32Array {
  const { width, height } = grid;
  return new Int32Array(width * height).map((_, index) => grid.get(index % width, Math.floor(index / width)));
}

/** Takes each of `tiles` for `terrain`, but for those that `known` has a meaning for. */
export function legendOf(
  tiles: Iterable<number>,
  names: ReadonlyMap<number, string>,
  terrain: number,
  known: readonly Meaning[],
): Meaning[] {
  return [...new Set(tiles)]
    .sort((a, b) => a - b)
    .slice(0, MOST_MEANINGS)
    .map((tile) => ({
      name: names.get(tile) ?? `Value ${tile}`,
      tile,
      terrain: known.find((meaning) => meaning.tile === tile)?.terrain ?? terrain,
    }));
}

/**
 * The grid for a game, and words on what its painted cells hold.
 * Where the file has taken a brush's number, they get the file's own number for that terrain, if it has one.
 */
export function exportGrid({ grid, legend }: Scene): { bytes: Uint8Array<ArrayBuffer>; news: string } {
  const copy = Grid.fromBytes(grid.toBytes());
  const tiles = tilesOf(grid);
  const news = ['Exported map.grid'];
  for (const terrain of TERRAINS) {
    const painted = brushTile(terrain, legend);
    if (painted === terrain.tile || !tiles.includes(painted)) continue;
    const number = legend.find((meaning) => meaning.terrain === terrain.tile)?.tile ?? painted;
    tiles.set(tiles.map((tile) => (tile === painted ? number : tile)));
    news.push(`What you painted as ${terrain.name} is ${number}`);
  }
  copy.setTiles(0, 0, grid.width, grid.height, tiles);
  return { bytes: copy.toBytes(), news: news.join('. ') };
}
