import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { Pathfinder } from '../../js/index.js';
import { runs, seeds } from '../support/arbitraries.js';
import { COSTS, DTS, GATE, Game } from './game.js';
import { randomLayout } from './layouts.js';
import { load } from './load.js';
import { playRefereed, Referee, runToRest } from './referee.js';

const LONG = 1_200_000;

function forGames(count, teams, check) {
  const property = fc.property(seeds, (seed) => {
    const game = new Game(seed, teams);
    try {
      check(game);
    } finally {
      game.dispose();
    }
  });
  fc.assert(property, { ...runs(count), endOnFailure: true });
}

describe('in any game', () => {
  it.each([
    ['from 1/120 to 1', DTS],
    ['of 1/120, step by step', [1 / 120]],
  ])(
    'agents keep clear of walls and of each other, and to their speeds and ways, with a dt %s',
    (_, dts) => forGames(30, 2, (game) => playRefereed(game, 60, dts)),
    LONG,
  );

  it(
    'allies with fixed goals come to rest, and then do not move at all',
    () =>
      forGames(40, 1, (game) => {
        const { swarm, random } = game;
        for (const agent of swarm) game.order(agent, ['moveTo', 'moveTo', 'meet', 'follow', 'stop', 'hold']);
        expect(runToRest(swarm, random.pick([1 / 30, 0.1, 1]), 3000)).toBeLessThan(Infinity);
        const places = swarm.positions();
        for (let tick = 0; tick < 50; tick++) swarm.tick(random.pick(DTS));
        expect(swarm.positions()).toEqual(places);
        expect([...swarm].every(({ velocity }) => velocity.x === 0 && velocity.y === 0)).toBe(true);
      }),
    LONG,
  );

  it(
    'a lone agent arrives wherever a square as wide as it is can get to',
    () =>
      forGames(150, 1, (game) => {
        const { swarm, random, cellSize, grid } = game;
        for (const agent of swarm) swarm.remove(agent);
        const radius = random.pick([0.1, 0.4, 0.5, 0.7, 1]);
        const size = Math.ceil(2 * radius);
        const square = new Pathfinder(grid, { costs: COSTS, edgeCosts: { [GATE]: 2 }, moves: 8, size });
        for (let i = 0; i < grid.width * grid.height; i++) {
          const [x, y] = [i % grid.width, Math.floor(i / grid.width)];
          square.setExtraCost(x, y, game.finder.getExtraCost(x, y));
        }
        const [from, to] = [game.cell(), game.cell()];
        if (!square.isOpen(from) || !square.isOpen(to)) return;
        const [start, goal] = [from, to].map(({ x, y }) => ({
          x: (x + size / 2) * cellSize,
          y: (y + size / 2) * cellSize,
        }));
        const agent = swarm.add(start, { radius: radius * cellSize, speed: 4 * cellSize });
        agent.moveTo(goal);
        const path = square.findPath(from, to);
        const time = runToRest(swarm, random.pick([1 / 60, 1 / 8]), 500);
        square.dispose();
        // A one-way cell acts on a square's corner, and on a disc's centre. A disc also fits where a square does not.
        if (size > 1 && (path === null || game.has.oneWay)) expect(agent.state).not.toBe('moving');
        else if (path === null) expect(agent.state).toBe('no-route');
        else expect({ state: agent.state, x: agent.x, y: agent.y }).toEqual({ state: 'arrived', ...goal });
        // A step is paid for by the ground that it leaves, and a path's by the ground that it enters.
        if (path !== null && !(size > 1 && game.has.oneWay)) expect(4 * time).toBeLessThan(1.25 * path.cost + 5);
      }),
    LONG,
  );

  it(
    'near lists those within the distance, the nearest first',
    () =>
      forGames(30, 2, (game) => {
        game.swarm.tick(0.5);
        const [point, distance] = [game.point(), game.random.pick([0, 1, 2.5, 6, Infinity]) * game.cellSize];
        const away = ({ x, y }) => Math.sqrt((x - point.x) ** 2 + (y - point.y) ** 2);
        const within = [...game.swarm].filter((agent) => away(agent) <= distance).sort((a, b) => away(a) - away(b));
        const ids = (agents) => agents.map(({ id }) => id);
        expect(ids(game.swarm.near(point, distance))).toEqual(ids(within));
        expect(ids(game.swarm.near(point, distance, { enemyOf: 1 }))).toEqual(
          ids(within.filter(({ team }) => team !== 1)),
        );
      }),
    LONG,
  );
});

it('the referee sees an overlap and a wall', () => {
  const game = new Game(1);
  const referee = new Referee(game);
  const [disc] = referee.discs();
  expect(() => referee.checkPlaces([disc, { ...disc, x: disc.x + 1e-3 }])).toThrow(/too near|in a wall/);
  expect(() => referee.checkPlaces([{ ...disc, x: 0.05, radius: 0.1 }])).toThrow('in a wall');
  game.dispose();
});

// `SECTORPATH_SOAK=100` makes this 6,000 layouts.
it(
  'allies never jam among rooms and doors that each of them fits through',
  () => {
    const property = fc.property(seeds, (seed) => {
      const layout = randomLayout(seed);
      const { swarm, agents, dispose } = load(layout);
      expect(runToRest(swarm, layout.dt, 2000)).toBeLessThan(Infinity);
      expect(agents.map(({ x, y, state }) => ({ x, y, state }))).toEqual(
        layout.walkers.map(({ goal }) => ({ ...goal, state: 'arrived' })),
      );
      dispose();
    });
    fc.assert(property, { ...runs(60), endOnFailure: true });
  },
  LONG,
);
