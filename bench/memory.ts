// What a pathfinder holds, what a search takes, and what a query leaves behind.
import { type Column, mapRows } from './figures.js';
import { bytesPerCell, searchMemory } from './footprint.js';
import { type BenchMap, benchMaps } from './harness/maps.js';
import { showNumber } from './harness/markdown.js';
import { mean } from './harness/statistics.js';
import type { Figure, Report, Settings } from './harness/suite.js';
import { runProbe } from './probes.js';

const SEARCH_SIDE = 1024;

export async function memory(settings: Settings): Promise<Report> {
  const churn = runProbe('churn', settings.quick ? 0.02 : 0.25);
  const searches: Figure[] = [];
  for (const moves of [4, 8] as const) {
    const value = await searchMemory(SEARCH_SIDE, { moves, turnCost: 2 });
    const work = `a search that covers all of ${SEARCH_SIDE}², with turns and ${moves} moves`;
    searches.push({ work, value, unit: ' bytes a cell' });
  }
  const columns = [true, false].map(
    (exact): Column<BenchMap> => [exact ? 'default' : '`exact: false`', (map) => bytesPerCell(map, exact), mean],
  );
  return {
    tables: [
      {
        title: 'Memory of a pathfinder, in bytes a cell',
        note:
          'What `dispose()` frees after a hundred paths with 8 moves. The difference is the hierarchy of portals, which ' +
          'any pathfinder builds once a question needs it.',
        ...mapRows(settings, [...benchMaps(settings)], columns),
      },
    ],
    figures: [
      ...searches,
      { work: `growth over ${showNumber(churn.count)} edits and queries`, value: churn.growthMegabytes, unit: ' MB' },
      { work: 'allocated in JS by a warm query with `into`', value: runProbe('allocation').bytes, unit: ' bytes' },
    ],
  };
}
