// The mixed kinds of scenes/mixed.ts: short trips and long ones, on ground as games have it.
import { MIXED_KINDS, type MixedScene, mixedScene, type TripLength } from '../scenes/mixed.js';
import { type PathRace, racePaths, releaseTable } from './contest.js';
import { overMaps, timeOf } from './figures.js';
import { chosenNames } from './harness/maps.js';
import { courseOf } from './harness/race.js';
import { largest, mean } from './harness/statistics.js';
import type { Report, Settings } from './harness/suite.js';

const SIDE = 384;
const TRIPS = 120;
const MOVES = [4, 8] as const;

/** A race for each number of moves. */
function raceTrips(settings: Settings, scene: MixedScene, length: TripLength): PathRace[] {
  const course = courseOf(scene.queries(length, settings.quick ? TRIPS / 2 : TRIPS));
  return MOVES.map((moves) => racePaths(settings, { ...scene, agent: { ...scene.agent, moves } }, course));
}

export function mixed(settings: Settings): Report {
  const results = chosenNames(MIXED_KINDS, settings.maps).map((kind) => {
    const scene = mixedScene(kind, SIDE);
    return { kind, short: raceTrips(settings, scene, 'short'), long: raceTrips(settings, scene, 'long') };
  });
  const rows = results.map(({ kind, short, long }) => {
    const excesses = long.flatMap((result) => result.excesses);
    const times = [overMaps(short, timeOf('ours')), overMaps(long, timeOf('ours')), overMaps(long, timeOf('portals'))];
    return [kind, ...times, mean(excesses), largest(excesses)];
  });
  const compared = (['short', 'long'] as const).map((length) =>
    releaseTable(
      `${length} trips`,
      results.flatMap((result) =>
        MOVES.map((moves, i) => ({ name: `${result.kind}, ${moves}`, ...result[length][i] })),
      ),
    ),
  );
  return {
    tables: [
      {
        title: `Ground and questions as games have them, on ${SIDE}²`,
        note:
          'Roads wind, are one cell wide, and are 3 or 10 times cheaper than the rest. Turn cost 2, links, `range` and ' +
          'several goals are on patches of terrain, turn cost 20 is among blocks of wall, and the uniform kind is a ' +
          'city. A short trip ends within 24 cells. Each figure covers 4 moves and 8.',
        columns: ['kind', 'short trip µs', 'long trip µs', 'long, `exact: false` µs', 'mean excess %', 'worst %'],
        rows,
      },
    ],
    figures: [],
    release: { tables: compared },
  };
}
