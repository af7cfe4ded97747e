// The battle with ten thousand units and with a hundred thousand, on 1024×1024.
import { createBattle } from '../../scenes/battle.js';
import type { TileMap } from '../../scenes/tile-map.js';
import { headline, RELEASE, ratioFigure } from '../figures.js';
import { liveMegabytes } from '../footprint.js';
import { CURRENT, type Library } from '../harness/library.js';
import { mean, median, percentile } from '../harness/statistics.js';
import type { Report, Settings } from '../harness/suite.js';
import { muster, raceTicks, timeTicks } from './armies.js';

/** The armies meet at about tick 770. */
const TICKS = 1200;
/** Two builds fight different battles, so both replay these moments of ours. */
const MOMENTS = [150, 450, 750, 1050];
const REPLAYED_TICKS = 30;
/** The first ticks of a replay build its tables. */
const UNCOUNTED_TICKS = 6;

interface Fight {
  readonly map: TileMap;
  readonly units: number;
  /** Milliseconds. */
  readonly ticks: readonly number[];
  /** `crowd.positions()` at each of the moments. */
  readonly moments: readonly Int32Array[];
  /** What the process has gained since it began: the grid, pathfinder, crowd and fields. */
  readonly megabytes: number;
}

function fight(units: number, megabytesBefore: number): Fight {
  const { map, grid, finder, crowd } = createBattle({ unitsPerSide: units / 2, side: 1024 });
  const moments: Int32Array[] = [];
  const ticks = timeTicks(crowd, TICKS, (tick) => {
    if (MOMENTS.includes(tick)) moments.push(crowd.positions());
  });
  const megabytes = liveMegabytes() - megabytesBefore;
  for (const held of [crowd, finder, grid]) held.dispose();
  return { map, units, ticks: ticks.map((microseconds) => microseconds / 1000), moments, megabytes };
}

/** Mean milliseconds a tick at each moment: ours, and the release's. */
function replay({ map, units, moments }: Fight, release: Library): [number, number][] {
  return moments.map((positions) => {
    const places = Array.from({ length: units }, (_, i) => ({
      x: positions[2 * i],
      y: positions[2 * i + 1],
      team: i % 2,
    }));
    const scenes = { ours: () => muster(CURRENT, map, places), earlier: () => muster(release, map, places) };
    const { ours, earlier } = raceTicks(scenes, REPLAYED_TICKS, 1);
    return [mean(ours.slice(UNCOUNTED_TICKS)) / 1000, mean(earlier.slice(UNCOUNTED_TICKS)) / 1000];
  });
}

export function horde({ quick, release }: Settings): Report {
  const before = liveMegabytes();
  const [small, large] = [10_000, 100_000].map((units) => fight(quick ? units / 10 : units, before));
  const replays = release ? replay(large, release) : [];
  const [ours, earlier] = [0, 1].map((side) => mean(replays.map((times) => times[side])));
  const many = large.units.toLocaleString('en');
  const perUnit = ({ ticks, units }: Fight): number => (median(ticks) * 1e6) / units;
  return {
    tables: [
      {
        title: 'The battle on 1024×1024',
        note: `Two armies engage for ${TICKS.toLocaleString('en')} ticks, and step in every third. The memory is all that the process gains.`,
        columns: ['units', 'median tick ms', '99th percentile ms', 'ns a unit', 'memory MB'],
        rows: [small, large].map((run) => [
          run.units,
          median(run.ticks),
          percentile(run.ticks, 99),
          perUnit(run),
          run.megabytes,
        ]),
      },
    ],
    figures: [headline({ work: `a tick of ${many} units on 1024²`, value: NaN, unit: '' }, 1000 * mean(large.ticks))],
    release: { figures: [ratioFigure(`a tick of ${many} units, replayed`, RELEASE, [earlier / ours])] },
  };
}
