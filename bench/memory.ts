// What a pathfinder holds, what a search takes, and what a query leaves behind.
import { type Column, mapRows } from './figures.js';
import { bytesPerCell } from './footprint.js';
import { type BenchMap, benchMaps } from './harness/maps.js';
import { showNumber } from './harness/markdown.js';
import { mean } from './harness/statistics.js';
import type { Report, Settings } from './harness/suite.js';
import { runProbe } from './probes.js';

export function memory(settings: Settings): Report {
  const scale = settings.quick ? 1 / 16 : 1;
  const side = 2048 * Math.sqrt(scale);
  const churn = runProbe('churn', scale / 4);
  const columns = [true, false].map(
    (exact): Column<BenchMap> => [exact ? 'default' : '`exact: false`', (map) => bytesPerCell(map, exact), mean],
  );
  return {
    tables: [
      {
        title: 'Memory of a pathfinder, in bytes a cell',
        note: 'What `dispose()` frees after a hundred paths with 8 moves. While a search runs, it takes more.',
        ...mapRows(settings, [...benchMaps(settings)], columns),
      },
    ],
    figures: [
      ...([4, 8] as const).map((moves) => ({
        work: `a search that covers all of ${side}², with turns and ${moves} moves`,
        value: runProbe('searchMemory', side, moves),
        unit: ' bytes a cell',
      })),
      { work: `growth over ${showNumber(churn.count)} edits and queries`, value: churn.growthMegabytes, unit: ' MB' },
      { work: 'allocated in JS by a warm query with `into`', value: runProbe('allocation').bytes, unit: ' bytes' },
    ],
  };
}
