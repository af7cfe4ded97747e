// The competition's dynamic track, with its edits and queries timed together.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { blankMap } from '../scenes/tile-map.js';
import { generatedTrack, readTrack, type Stage, type Track } from './dynamic-track.js';
import { headline, overMaps, RELEASE, ratioFigure, speedOf, timeOf } from './figures.js';
import { CURRENT } from './harness/library.js';
import { PUBLIC_MAPS } from './harness/maps.js';
import { race, type Side, type Timing } from './harness/race.js';
import { mean, percentile } from './harness/statistics.js';
import type { Library, Report, Settings } from './harness/suite.js';
import { checkCosts, excessesOf, pathSide, searchSide, withEdit } from './sides.js';
import { JumpSearch } from './twins/jump-search.js';

const WORK = 'the cheapest path on a map that changes';
const JUMP_SEARCH = 'our best JS jump point search';
const QUICK_STAGES = 300;

function tracks(): Record<string, Track> {
  if (!PUBLIC_MAPS) return { 'city-192': generatedTrack(192, 1) };
  const folder = join(PUBLIC_MAPS, 'dynamic');
  const read = (file: string): string => readFileSync(join(folder, file), 'utf8');
  const names = readdirSync(folder).flatMap((file) => (file.endsWith('.scen') ? [file.slice(0, -'.scen'.length)] : []));
  return Object.fromEntries(names.map((name) => [name, readTrack(read(`${name}.scen`), read(`${name}.patch`))]));
}

function raceTrack(
  { peers, release }: Settings,
  { width, height, stages }: Track,
): Record<'ours' | 'portals' | 'earlier' | 'rival', Timing> {
  const ground = { map: blankMap(width, height), agent: { moves: 8 } } as const;
  const sideOf = (library: Library, exact: boolean): Side<Stage> => {
    const side = pathSide(library, ground, { exact });
    return withEdit<Stage>(side, ({ patches }) => {
      for (const patch of patches) side.grid.setTiles(patch.x, patch.y, patch.width, patch.height, patch.tiles);
    });
  };
  const twin = new JumpSearch(ground.map);
  const rival = withEdit<Stage>(searchSide(twin), ({ patches }) => {
    for (const { x, y, width, tiles } of patches) {
      for (let i = 0; i < tiles.length; i++) twin.set(x + (i % width), y + Math.floor(i / width), tiles[i]);
    }
  });
  return race(
    { warmUp: [], timed: stages },
    {
      ours: sideOf(CURRENT, true),
      portals: sideOf(CURRENT, false),
      earlier: release && sideOf(release, true),
      rival: peers && rival,
    },
  );
}

export function dynamic(settings: Settings): Report {
  // A track cannot be wound back, so the warm-up is on others.
  for (const seed of [2, 3, 4]) raceTrack(settings, generatedTrack(192, seed));
  const results = Object.entries(tracks()).map(([name, track]) => {
    const stages = track.stages.slice(0, settings.quick ? QUICK_STAGES : undefined);
    const timings = raceTrack(settings, { ...track, stages });
    const { ours } = timings;
    checkCosts('the release', ours, timings.earlier);
    checkCosts('the rival', ours, timings.rival);
    checkCosts('as published', ours, { times: [], answers: stages.flatMap(({ length }) => length ?? []) });
    return { name, ...timings };
  });
  return {
    tables: [
      {
        title: 'A map that changes',
        note:
          'The dynamic track of the Grid-based Path Planning Competition, from its start kit ' +
          '(`gppc-dev/startkit-dynamic`, MIT licence): queries with 8 moves, between which patches of the map are ' +
          'replaced. Each patch is timed with the query after it. The jump point search has no tables to repair.',
        columns: ['track', 'queries', 'mean µs', '99th percentile', 'JS µs', '`exact: false` µs', 'mean excess %'],
        rows: results.map(({ name, ours, rival, portals }) => [
          name,
          ours.times.length,
          mean(ours.times),
          percentile(ours.times, 99),
          mean(rival.times),
          mean(portals.times),
          mean(excessesOf(portals.answers, ours.answers)),
        ]),
      },
    ],
    figures: [
      headline(
        ratioFigure(WORK, JUMP_SEARCH, results.map(speedOf('ours', 'rival'))),
        overMaps(results, timeOf('ours')),
      ),
    ],
    release: { figures: [ratioFigure(WORK, RELEASE, results.map(speedOf('ours', 'earlier')))] },
  };
}
