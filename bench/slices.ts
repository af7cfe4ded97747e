// Whether work in slices keeps a frame: `startSearch` and `prepare`.
import type { Pathfinder } from 'sectorpath';
import { cityMap, noiseMap } from '../scenes/generated.js';
import { patchesMap } from '../scenes/mixed.js';
import { Random } from '../scenes/random.js';
import { TERRAIN_COSTS } from '../scenes/terrain.js';
import { randomTrips, type Trip } from '../scenes/tile-map.js';
import { CURRENT } from './harness/library.js';
import { chosenNames } from './harness/maps.js';
import { courseOf, race, type Side, timeOnce } from './harness/race.js';
import { largest, mean, median, speedUp } from './harness/statistics.js';
import type { Report, Settings } from './harness/suite.js';
import { checkCosts, finderSide, type Ground, load } from './sides.js';

const SIDE = 1024;
const SLICE_MILLISECONDS = 0.5;
/** A slice is on time if it ends within this many microseconds. */
const ON_TIME = 1000;
const TRIPS = 120;
/** First searches, each on a new pathfinder. */
const NEW_TRIPS = 60;

const GROUNDS: Readonly<Record<string, () => Ground>> = {
  city: () => ({ map: cityMap(SIDE, SIDE, 1), agent: { moves: 8 } }),
  noise: () => ({ map: noiseMap(SIDE, SIDE, 1) }),
  terrain: () => ({ map: patchesMap(SIDE, 1), agent: { moves: 8, costs: TERRAIN_COSTS } }),
  'terrain, turns': () => ({ map: patchesMap(SIDE, 1), agent: { costs: TERRAIN_COSTS, turnCost: 2 } }),
};

interface Outcome {
  readonly cost: number;
  /** In microseconds. */
  readonly slices: readonly number[];
}

type Ask = (finder: Pathfinder, trip: Trip) => Outcome;

function searchWhole(finder: Pathfinder, { from, to }: Trip): Outcome {
  return { cost: finder.findPath(from, to)?.cost ?? Infinity, slices: [] };
}

function searchInSlices(finder: Pathfinder, { from, to }: Trip): Outcome {
  const search = finder.startSearch(from, to);
  const slices: number[] = [];
  while (search.path === undefined) slices.push(timeOnce(() => search.advance(SLICE_MILLISECONDS)));
  return { cost: search.path?.cost ?? Infinity, slices };
}

/** Asks each question of a pathfinder that has built nothing yet. */
function newFinderSide(ground: Ground, ask: Ask): Side<Trip> {
  const { grid, finder: first } = load(CURRENT, ground);
  let finder = first;
  return {
    before(): void {
      finder.dispose();
      finder = new CURRENT.Pathfinder(grid, ground.agent);
    },
    run: (trip) => ask(finder, trip),
    dispose: () => finder.dispose(),
  };
}

function raceSlices(trips: readonly Trip[], sideOf: (ask: Ask) => Side<Trip>): number[] {
  const slices: number[] = [];
  const answer = (outcome: unknown): number => {
    slices.push(...(outcome as Outcome).slices);
    return (outcome as Outcome).cost;
  };
  const { whole, sliced } = race(courseOf(trips), {
    whole: { ...sideOf(searchWhole), answer },
    sliced: { ...sideOf(searchInSlices), answer },
  });
  checkCosts('in slices', whole, sliced);
  const onTime = (100 * slices.filter((time) => time <= ON_TIME).length) / slices.length;
  return [mean(whole.times) / 1000, speedUp(whole.times, sliced.times), slices.length, onTime, largest(slices) / 1000];
}

/** The milliseconds of each slice of `prepare()`: on a new pathfinder, and again when the map has been turned over. */
async function timePreparing(ground: Ground): Promise<number[]> {
  const { grid, finder, dispose } = load(CURRENT, ground);
  const times: number[] = [];
  const prepare = (): Promise<void> => {
    // As in a race, the garbage of setting up is not to be paid for.
    globalThis.gc?.();
    let last = performance.now();
    const onProgress = (): void => {
      times.push(performance.now() - last);
      last = performance.now();
    };
    return finder.prepare({ onProgress });
  };
  await prepare();
  grid.setTiles(0, 0, SIDE, SIDE, ground.map.tiles.slice().reverse());
  await prepare();
  dispose();
  return times;
}

export async function slices({ quick, maps }: Settings): Promise<Report> {
  const grounds = chosenNames(Object.keys(GROUNDS), maps).map((name) => ({ name, ground: GROUNDS[name]() }));
  const rows = grounds.flatMap(({ name, ground }, i) => {
    const trips = randomTrips(ground.map, quick ? TRIPS / 4 : TRIPS, new Random(1));
    const kept = [name, ...raceSlices(trips, (ask) => finderSide(CURRENT, ground, ask))];
    if (i > 0) return [kept];
    return [
      kept,
      [`${name}, first search`, ...raceSlices(trips.slice(0, NEW_TRIPS), (ask) => newFinderSide(ground, ask))],
    ];
  });
  const gaps: number[] = [];
  for (const { ground } of grounds) gaps.push(...(await timePreparing(ground)));
  return {
    tables: [
      {
        title: `\`startSearch\` on ${SIDE}², in slices of ${SLICE_MILLISECONDS} ms`,
        note: 'Random trips on generated maps. A first search is on a new pathfinder, and builds its tables too.',
        columns: ['ground', 'unsliced ms', 'sliced, as a multiple', 'slices', '% within 1 ms', 'longest ms'],
        rows,
      },
    ],
    figures: [
      { work: 'a slice of `prepare()` on those maps, median', value: median(gaps), unit: ' ms' },
      { work: 'the longest', value: largest(gaps), unit: ' ms' },
    ],
  };
}
