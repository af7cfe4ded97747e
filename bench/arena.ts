// A 3×3 tank that pays to turn, in the arena, while its bricks fall.
import { ARENA_SIDE, ARENA_SPAWNS, arenaMap, fallingBricks, TANK } from '../scenes/arena.js';
import { Random } from '../scenes/random.js';
import { GROUND, type Point, type Trip } from '../scenes/tile-map.js';
import { headline, RELEASE, ratioFigure, speedOf, timeOf } from './figures.js';
import { CURRENT } from './harness/library.js';
import { showNumber } from './harness/markdown.js';
import { joinTimings, race, type Side } from './harness/race.js';
import type { Figure, Library, Report, Settings } from './harness/suite.js';
import { ngraphPeer } from './peers.js';
import { checkCosts, load, pathSide, peerSide, searchSide, withEdit } from './sides.js';
import { TurningAStar } from './twins/turning-astar.js';

/** Each has trips and an order of bricks of its own. A game takes milliseconds, so the compiler needs many to warm up. */
const WARM_UP_GAMES = 40;
const GAMES = 6;
/** ngraph.path takes as long over these few. */
const SLOW_WARM_UP_GAMES = 2;

/** A trip, and the brick that falls just before it. The fall is timed with the search, on every side. */
interface Turn extends Trip {
  readonly brick: Point;
}

function scriptTurns(seed: number): Turn[] {
  const random = new Random(seed);
  const bricks = fallingBricks(seed);
  const { finder, dispose } = load(CURRENT, { map: arenaMap(), agent: TANK });
  const place = (): Point => {
    const cell = { x: random.below(ARENA_SIDE), y: random.below(ARENA_SIDE) };
    return finder.isReachable(ARENA_SPAWNS[0], cell) ? cell : place();
  };
  const turns = bricks.map((brick) => ({ from: place(), to: place(), brick }));
  dispose();
  return turns;
}

function tankSide(library: Library): Side<Turn> {
  const side = pathSide(library, { map: arenaMap(), agent: TANK }, { cells: true });
  side.run({ from: ARENA_SPAWNS[0], to: ARENA_SPAWNS[2] });
  return withEdit<Turn>(side, ({ brick }) => side.grid.set(brick.x, brick.y, GROUND));
}

function aStarSide(): Side<Turn> {
  const twin = new TurningAStar(arenaMap(), TANK.size, TANK.turnCost);
  return withEdit<Turn>(searchSide(twin), ({ brick }) => twin.clear(brick));
}

function ngraphSide(): Side<Turn> {
  const peer = ngraphPeer(arenaMap(), TANK.size, TANK.turnCost);
  return withEdit<Turn>(peerSide(peer), ({ brick }) => peer.clear(brick));
}

export function arena({ peers, release, quick }: Settings): Report {
  const games = Array.from({ length: WARM_UP_GAMES + (quick ? 1 : GAMES) }, (_, seed) =>
    race(
      { warmUp: [], timed: scriptTurns(seed) },
      {
        ours: tankSide(CURRENT),
        earlier: release && tankSide(release),
        aStar: peers && aStarSide(),
        ngraph: peers && seed >= WARM_UP_GAMES - SLOW_WARM_UP_GAMES && ngraphSide(),
      },
    ),
  );
  const timings = joinTimings(games.slice(WARM_UP_GAMES));
  for (const side of ['earlier', 'aStar', 'ngraph'] as const) checkCosts(side, timings.ours, timings[side]);
  const figure = (against: string, side: keyof typeof timings): Figure =>
    ratioFigure(`a turning 3×3 tank on ${ARENA_SIDE}², as walls fall`, against, [speedOf('ours', side)(timings)]);
  const contenders = { sectorpath: 'ours', 'our best JS A*': 'aStar', 'ngraph.path': 'ngraph' } as const;
  return {
    tables: [
      {
        title: 'The tank arena',
        note:
          `On ${ARENA_SIDE}×${ARENA_SIDE}, a 3×3 tank pays ${TANK.turnCost} for a turn, and a brick falls before each of ` +
          `${showNumber(timings.ours.times.length)} trips. Each rival updates only the positions that the brick opens. ` +
          'ngraph.path runs NBA* over four nodes a position.',
        columns: ['contender', 'a brick and a path, mean µs'],
        rows: Object.entries(contenders).map(([name, side]) => [name, timeOf(side)(timings)]),
      },
    ],
    figures: [
      headline(figure('our best JS A*', 'aStar'), timeOf('ours')(timings)),
      { ...figure('ngraph.path', 'ngraph'), place: 'libraries' },
    ],
    release: { figures: [figure(RELEASE, 'earlier')] },
  };
}
