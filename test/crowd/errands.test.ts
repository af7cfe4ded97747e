// Units with goals of their own: on the MAPF scenarios if SECTORPATH_MAPS has them, and on tight puzzles.
import { describe, expect, it } from 'vitest';
import { ERRANDS, runErrands } from '../../bench/crowd/errands.js';
import * as library from '../../js/index.js';
import { Random } from '../../scenes/random.js';
import { cellsOf, drawWorld } from '../support/world.js';
import { at, Referee } from './referee.js';

describe('units with goals of their own', () => {
  it.each(ERRANDS.filter(({ units, lifelong }) => units <= 512 && !lifelong))(
    'all arrive, about as soon as by PIBT, on $map with $units',
    (errands) => {
      const { score, short } = runErrands(library, errands);
      expect(short).toBe(0);
      expect(score).toBeLessThan(1.3 * errands.pibt);
    },
  );

  it.each([
    ['a fork', '......... ####.#### ####.####', 3],
    ['a dead end', '......... ...###### ...######', 5],
    ['two rooms', '...#####... ........... ...#####...', 5],
    ['a comb', '......... .#.#.#.#. .#.#.#.#.', 5],
    ['a box', '.... .... ....', 5],
  ])('sort themselves out in %s', (_, drawing, count) => {
    const world = drawWorld(drawing);
    const cells = cellsOf(world).filter((_, i) => world.tiles[i] === 0);
    const random = new Random(1);
    for (let round = 0; round < 20; round++) {
      const game = new Referee(world);
      const goals = random.shuffle([...cells]);
      const starts = random.shuffle([...cells]).slice(0, count);
      const units = starts.map((start) => game.add(start, { speed: random.pick([1, 1, 0.4]) }));
      for (const [i, unit] of units.entries()) unit.moveTo(goals[i]);
      game.runUntil(() => units.every((unit) => unit.arrived), 2000);
    }
  });
});

describe('two groups of allies', () => {
  it.each(['moveTo', 'follow'])('change rooms through a one-cell corridor, told to %s', (order) => {
    const walls = '........#######........ '.repeat(4);
    const game = new Referee(`${walls} ${'.'.repeat(23)} ${walls}`);
    const groups = [0, 1].map((side) => {
      const goal = at(22 - 22 * side, 4);
      const target = order === 'follow' ? game.finderOf(game.agent).field(goal) : goal;
      const units = Array.from({ length: 18 }, (_, i) => game.add(at(21 * side + (i % 2), i >> 1)));
      for (const unit of units) unit[order](target);
      return units;
    });
    game.runUntil(() => groups[0].every(({ x }) => x > 14) && groups[1].every(({ x }) => x < 8), 400);
  });
});
