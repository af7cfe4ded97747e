import assert from 'node:assert/strict';
import { it } from 'vitest';
import { Grid, Pathfinder } from '../../js/index.js';
import { finderOf, gridOf } from '../support/grids.js';
import { edit, forSubjects } from '../support/questions.js';
import { MAP_RULES } from '../support/trials.js';
import { cellsOf } from '../support/world.js';

it.each([
  ['squares', []],
  ['all rules mixed', MAP_RULES],
])("after edits, a field's costs are a fresh field's, bit for bit: %s", (_, features) => {
  forSubjects(features, { tiny: 4, small: 10, thin: 2, large: 2 }, (subject) => {
    const { world, agent, random, finder, pick } = subject;
    const goals = Array.from({ length: random.pick([1, 1, 4]) }, pick);
    const goalCosts = random.chance(0.5) ? goals.map(() => random.pick([0, 0.3, 7, 40])) : undefined;
    const options = { goalCosts, maxCost: random.pick([Infinity, Infinity, 12.5, 60]) };
    const field = finder.field(goals, options);
    for (let round = 0; round < 4; round++) {
      edit(subject);
      const other = finderOf(gridOf(world), agent);
      const fresh = other.field(goals, options);
      const wrong = cellsOf(world).find((cell) => field.costAt(cell) !== fresh.costAt(cell));
      if (wrong) assert.equal(field.costAt(wrong), fresh.costAt(wrong), `round ${round}, at ${JSON.stringify(wrong)}`);
      fresh.dispose();
      other.dispose();
    }
  });
});

it('an extra cost that lay on a wall counts once the wall is gone', () => {
  const grid = new Grid(40, 40);
  grid.set(20, 0, 1);
  grid.set(39, 39, 2);
  const finder = new Pathfinder(grid, { costs: { 0: 1, 2: 2 } });
  const field = finder.field({ x: 0, y: 0 }, { extraCost: [{ x: 20, y: 0, cost: 1 }] });
  grid.set(20, 0, 0);
  assert.equal(field.costAt({ x: 21, y: 0 }), 22);
});
