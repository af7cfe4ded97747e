// The libraries that most games use today, on the benchmark maps that they get through in reasonable time.
import { TERRAIN_COSTS, withTerrain } from '../scenes/terrain.js';
import type { Trip } from '../scenes/tile-map.js';
import { mapFigure, mapRows, speedOf, timeOf } from './figures.js';
import { CURRENT } from './harness/library.js';
import { benchMaps } from './harness/maps.js';
import { type Course, courseOf, race, type Timing } from './harness/race.js';
import type { Report, Settings } from './harness/suite.js';
import { easystarPeer, jumpPointPeer, type Peer } from './peers.js';
import { checkCosts, type Ground, pathSide, peerSide } from './sides.js';

const LARGEST_SIDE = 512;
const PEER_SECONDS = 0.4;
const TRIPS = 240;

function raceLibrary(ground: Ground, course: Course<Trip>, peer: Peer | false): [ours: Timing, theirs: Timing] {
  const { ours, theirs } = race(course, {
    ours: pathSide(CURRENT, ground, { cells: true }),
    theirs: peer && peerSide(peer, PEER_SECONDS),
  });
  checkCosts('the library', ours, theirs);
  return [ours, theirs];
}

export function libraries(settings: Settings): Report {
  const maps = [...benchMaps(settings)].filter(({ tiles }) => tiles.length <= LARGEST_SIDE ** 2);
  const results = maps.map((map) => {
    const course = courseOf(map.trips.slice(0, TRIPS));
    const country = withTerrain(map, 1);
    const [uniform, jumps] = raceLibrary({ map, agent: { moves: 8 } }, course, settings.peers && jumpPointPeer(map));
    const [weighted, easystar] = raceLibrary(
      { map: country, agent: { costs: TERRAIN_COSTS } },
      course,
      settings.peers && easystarPeer(country, TERRAIN_COSTS),
    );
    return { name: map.name, uniform, jumps, weighted, easystar };
  });
  const [overJumps, overEasystar] = [speedOf('uniform', 'jumps'), speedOf('weighted', 'easystar')];
  return {
    tables: [
      {
        title: 'PathFinding.js and easystarjs',
        note:
          `On the maps of up to ${LARGEST_SIDE}² cells. PathFinding.js runs its jump point search, on uniform ground ` +
          'with 8 moves, and its grid is wiped between searches outside the timing. easystarjs runs with ' +
          '`enableSync()`, on the weighted ground with 4 moves, where no tile costs less than 1, which keeps it exact.',
        ...mapRows(settings, results, [
          ['PathFinding.js µs', timeOf('jumps')],
          ['speed-up', overJumps],
          ['easystarjs µs', timeOf('easystar')],
          ['speed-up', overEasystar],
        ]),
      },
    ],
    figures: [
      { ...mapFigure('a path with 8 moves', 'PathFinding.js', results, overJumps), place: 'libraries' },
      { ...mapFigure('a path on weighted ground', 'easystarjs', results, overEasystar), place: 'libraries' },
    ],
  };
}
