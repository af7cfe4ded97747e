// A field's `range` and `avoid`, and `goalAt`.
import assert from 'node:assert/strict';
import { expect, it } from 'vitest';
import { Grid, Pathfinder } from '../../js/index.js';
import { finderOn } from '../engine/helpers.js';
import { checkFields, edit, forSubjects, spread } from '../support/questions.js';
import { expectError } from '../support/refusals.js';
import { MAP_RULES } from '../support/trials.js';
import { at, cellsOf } from '../support/world.js';

it.each([
  ['squares', ['fieldOptions']],
  ['all rules mixed', [...MAP_RULES, 'fieldOptions', 'goalCosts', 'ties']],
])('a field with range and avoid equals the oracle: %s', (_, features) => {
  forSubjects(features, spread(14), checkFields);
});

it('goalAt names the goal of pathFrom at every cell, in any order and through edits', () => {
  forSubjects([...MAP_RULES, 'ties'], { tiny: 12, small: 10 }, (subject) => {
    const { world, finder, random, pick } = subject;
    const goals = Array.from({ length: random.pick([1, 3, 20]) }, pick);
    const field = finder.field(goals, {
      range: random.pick([undefined, undefined, 0, 2]),
      maxCost: random.pick([Infinity, 14]),
      goalCosts: random.chance(0.5) ? goals.map(() => random.pick([0, 1, 6])) : undefined,
    });
    for (let round = 0; round < 3; round++) {
      for (const cell of random.shuffle(cellsOf(world)))
        assert.equal(field.goalAt(cell), field.pathFrom(cell)?.goalIndex ?? -1, `at (${cell.x}, ${cell.y})`);
      if (round === 0) edit(subject);
      else field.setGoals(goals.map(pick));
    }
  });
});

it('goalAt is -1 when cut off and in a flee field, and refuses what costAt does', () => {
  const { finder } = finderOn('....#.');
  const field = finder.field([at(0, 0), at(3, 0)]);
  expect(cellsOf(finder.grid).map((cell) => field.goalAt(cell))).toEqual([0, 0, 1, 1, 1, -1]);
  expect(finder.fleeField(at(0, 0)).goalAt(at(1, 0))).toBe(-1);
  expectError(() => field.goalAt(at(6, 0)), RangeError, 'cell.x');
  const other = finder.field(at(0, 0));
  other.goalAt(at(0, 0));
  field.dispose();
  expectError(() => field.goalAt(at(0, 0)), TypeError, 'Field');
  finder.grid.dispose();
  expectError(() => other.goalAt(at(0, 0)), TypeError, 'Grid');
});

it('with range 0, a 2×2 boss reaches a player who stands against any wall', () => {
  const room = new Grid(8, 6, 1);
  room.fill(1, 1, 6, 4, 0);
  const boss = new Pathfinder(room, { moves: 8, size: 2 });
  const field = boss.field([], { range: 0 });
  for (const player of [at(1, 2), at(6, 2), at(3, 1), at(3, 4), at(6, 4)]) {
    field.setGoals(player);
    const sprite = at(3, 2);
    expect(field.directionAt(3, 2)).not.toBeNull();
    const way = at(0, 0);
    while (field.directionAt(sprite.x, sprite.y, way))
      Object.assign(sprite, at(sprite.x + way.x / 4, sprite.y + way.y / 4));
    expect([0, 1]).toContain(player.x - Math.round(sprite.x));
    expect([0, 1]).toContain(player.y - Math.round(sprite.y));
  }
});

it('neither a sprite nor a smoothed path cuts the corner of an avoided cell', () => {
  const { finder } = finderOn('...\n...\n...', { moves: 8 });
  const field = finder.field(at(2, 2), { avoid: [at(1, 1)] });
  expect(finder.smooth(field.pathFrom(at(0, 0)))).toHaveLength(3);
  expect(field.directionAt(1, 0)).toEqual(at(1, 0));
});

it('refuses a bad range or avoid', () => {
  const { finder } = finderOn('...');
  expectError(() => finder.field(at(0, 0), { range: -1 }), RangeError, 'range');
  expectError(() => finder.field(at(0, 0), { avoid: at(1, 0) as never }), TypeError, 'avoid');
  expectError(() => finder.field(at(0, 0), { avoid: [at(3, 0)] }), RangeError, 'avoid[0].x');
});
