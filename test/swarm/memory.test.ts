import { afterEach, expect, it } from 'vitest';
import { heapBytes, setHeapLimits } from '../../js/engine/residents.js';
import { Grid, Pathfinder } from '../../js/index.js';
import { DTS, Game } from './game.js';

afterEach(() => setHeapLimits({ budget: 512 * 2 ** 20, spared: 16 }));

function play(seed, meanwhile = () => {}) {
  const game = new Game(seed);
  const history = [];
  for (let tick = 0; tick < 60; tick++) {
    if (game.random.chance(0.25)) game.meddle();
    meanwhile();
    game.swarm.tick(game.random.pick(DTS));
    history.push(game.swarm.positions().join());
  }
  game.dispose();
  return history;
}

it('the same calls give the same positions, even where every table is dropped between ticks', () => {
  const dropTables = () => {
    setHeapLimits({ budget: 0, spared: 0 });
    const finder = new Pathfinder(new Grid(1, 1));
    finder.isOpen({ x: 0, y: 0 });
    finder.dispose();
    setHeapLimits({ budget: 512 * 2 ** 20 });
  };
  for (let seed = 0; seed < 12; seed++) expect(play(seed, dropTables)).toEqual(play(seed));
});

it('a swarm that is disposed leaves nothing behind', () => {
  const weigh = () => {
    for (let seed = 0; seed < 8; seed++) play(seed);
    return heapBytes();
  };
  const before = weigh();
  // The allocator may round a block up differently.
  expect(Math.abs(weigh() - before)).toBeLessThan(64);
});
