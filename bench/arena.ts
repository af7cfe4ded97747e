// A 3×3 tank that pays to turn, in the arena, while its bricks fall.
import { ARENA_SIDE, ARENA_SPAWNS, arenaMap, fallingBricks, TANK } from '../scenes/arena.js';
import { Random } from '../scenes/random.js';
import { GROUND, type Point, type Trip } from '../scenes/tile-map.js';
import { headline, RELEASE, ratioFigure, speedOf, timeOf } from './figures.js';
import { CURRENT } from './harness/library.js';
import { showNumber } from './harness/markdown.js';
import { courseOf, race, type Side } from './harness/race.js';
import type { Figure, Library, Report, Settings } from './harness/suite.js';
import { ngraphPeer } from './peers.js';
import { checkCosts, load, pathSide, peerSide, searchSide, withEdit } from './sides.js';
import { TurningAStar } from './twins/turning-astar.js';

/** Each has trips and an order of bricks of its own. A sixth of them go to the warm-up. */
const GAMES = 96;
const NGRAPH_SECONDS = 1.5;

/** A trip, and the brick that falls just before it. The fall is timed with the search, on every side. */
interface Turn extends Trip {
  readonly brick: Point;
  readonly opensGame: boolean;
}

function scriptTurns(seed: number): Turn[] {
  const random = new Random(seed);
  const bricks = fallingBricks(seed);
  const { finder, dispose } = load(CURRENT, { map: arenaMap(), agent: TANK });
  const place = (): Point => {
    const cell = { x: random.below(ARENA_SIDE), y: random.below(ARENA_SIDE) };
    return finder.isReachable(ARENA_SPAWNS[0], cell) ? cell : place();
  };
  const turns = bricks.map((brick, i) => ({ from: place(), to: place(), brick, opensGame: i === 0 }));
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

/** Each game is played on a new arena, which is made outside the timing. */
function gameByGame(makeSide: () => Side<Turn>): Side<Turn> {
  let side = makeSide();
  return {
    before(turn: Turn): void {
      if (turn.opensGame) {
        side.dispose?.();
        side = makeSide();
      }
      side.before?.(turn);
    },
    run: (turn) => side.run(turn),
    answer: (result) => side.answer?.(result) ?? Number.NaN,
    dispose: () => side.dispose?.(),
  };
}

export function arena({ peers, release, quick }: Settings): Report {
  const { warmUp, timed } = courseOf(Array.from({ length: quick ? GAMES / 8 : GAMES }, (_, seed) => scriptTurns(seed)));
  const timings = race(
    { warmUp: warmUp.flat(), timed: timed.flat() },
    {
      ours: gameByGame(() => tankSide(CURRENT)),
      earlier: release && gameByGame(() => tankSide(release)),
      aStar: peers && gameByGame(aStarSide),
      ngraph: peers && { ...gameByGame(ngraphSide), seconds: NGRAPH_SECONDS },
    },
  );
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
