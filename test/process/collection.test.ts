// What nobody disposes is left to the garbage collector, which only a process of its own can run at will.
import { execFileSync } from 'node:child_process';
import { expect, it } from 'vitest';

const PACKAGE = new URL('../../dist/index.js', import.meta.url);

it('collects a game whose cost function leads back to its grid, pathfinder, field, crowd and search', () => {
  const source = `
    import { setTimeout } from 'node:timers/promises';
    import { Crowd, Grid, Pathfinder } from '${PACKAGE}';
    function play() {
      const game = { grid: new Grid(32, 32), mud: 2 };
      game.finder = new Pathfinder(game.grid, { costs: () => game.mud });
      game.field = game.finder.field({ x: 9, y: 9 });
      game.crowd = new Crowd(game.finder);
      game.crowd.add({ x: 0, y: 0 }).follow(game.field);
      game.crowd.add({ x: 0, y: 5 }, { team: 1 }).engage();
      game.crowd.add({ x: 5, y: 0 }).moveTo({ x: 20, y: 20 });
      game.crowd.tick();
      const goals = Array.from({ length: 5000 }, () => ({ x: 31, y: 31 }));
      game.search = game.finder.startSearch({ x: 0, y: 0 }, goals, { range: 8 });
      if (game.search.advance(0)) throw new Error('the search has ended');
      return new WeakRef(game);
    }
    const games = Array.from({ length: 20 }, play);
    for (let round = 0; round < 3; round++) {
      await setTimeout(1);
      gc();
    }
    console.log(games.filter((game) => game.deref()).length);`;
  const flags = ['--expose-gc', '--input-type=module', '--eval', source];
  expect(Number(execFileSync(process.execPath, flags, { encoding: 'utf8' }))).toBe(0);
});
