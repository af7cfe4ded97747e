// Import to first path on a 64×64 map, against l1-path-finder. Each run is a new process.
import { execFileSync } from 'node:child_process';
import { pathToFileURL } from 'node:url';
import { arenaMap, STEEL } from '../scenes/arena.js';
import { RELEASE, ratioFigure, tabled } from './figures.js';
import { median } from './harness/statistics.js';
import type { Report, Settings } from './harness/suite.js';

const RUNS = 25;

// Each program loads its library, takes the map from `tiles`, and leaves the path's length in `length`.
const ours = (entry: string): string => `
  const { Grid, Pathfinder } = await import(${JSON.stringify(entry)});
  const finder = new Pathfinder(Grid.fromArray(64, 64, tiles));
  const length = finder.findPath({ x: 2, y: 2 }, { x: 59, y: 59 }).cost;`;
// require() is the faster way to load a CommonJS package.
const L1 = `
  const planner = require('l1-path-finder')(require('ndarray')(tiles, [64, 64], [1, 64]));
  const length = planner.search(2, 2, 59, 59, []);`;

/** Milliseconds from before the import to the path. Node's own start is left out. */
function timeOnce(program: string, tiles: number[]): number {
  const source = `
    import { createRequire } from 'node:module';
    const require = createRequire(import.meta.url);
    const tiles = Uint8Array.from(${JSON.stringify(tiles)});
    const start = performance.now();
    ${program}
    const elapsed = performance.now() - start;
    if (!Number.isFinite(length)) throw new Error('no path');
    console.log(elapsed);`;
  return Number(execFileSync(process.execPath, ['--input-type=module', '--eval', source], { encoding: 'utf8' }));
}

export function startUp({ quick, peers, releaseEntry }: Settings): Report {
  // Bricks are left out, so that the corners are joined.
  const tiles = Array.from(arenaMap().tiles, (tile) => Number(tile === STEEL));
  const programs = [ours('sectorpath'), peers && L1, releaseEntry && ours(pathToFileURL(releaseEntry).href)];
  const runs = Array.from({ length: quick ? RUNS / 5 : RUNS }, () =>
    programs.map((program) => (program ? timeOnce(program, tiles) : Number.NaN)),
  );
  const [current, l1, earlier] = programs.map((_, i) => median(runs.map((run) => run[i])));
  const work = 'import to first path';
  return {
    tables: [
      {
        title: 'Import to first path, on 64×64',
        note: `The median of ${runs.length} new processes. Node's own start is left out.`,
        columns: ['library', 'ms'],
        rows: [
          ['sectorpath', current],
          ['l1-path-finder', l1],
        ],
      },
    ],
    figures: [tabled(ratioFigure(work, 'l1-path-finder', [l1 / current]))],
    release: { figures: [ratioFigure(work, RELEASE, [earlier / current])] },
  };
}
