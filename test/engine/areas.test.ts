import assert from 'node:assert/strict';
import { expect, it } from 'vitest';
import { areasOf } from '../support/oracle.js';
import { edit, forSubjects, spread } from '../support/questions.js';
import { expectError } from '../support/refusals.js';
import { MAP_RULES } from '../support/trials.js';
import { at, cellsOf } from '../support/world.js';
import { finderOn } from './helpers.js';

/** Row-major, with each area renamed after its first position, as the oracle names them. */
function areasBy(finder, map) {
  const firsts = new Map([[-1, -1]]);
  return cellsOf(map).map((cell, index) => {
    const area = finder.areaAt(cell);
    if (!firsts.has(area)) firsts.set(area, index);
    return firsts.get(area);
  });
}

it.each([
  ['squares', []],
  ['all rules mixed', MAP_RULES],
])('areaAt and areaSize divide the map as the oracle does, through edits: %s', (_, features) => {
  forSubjects(features, spread(16), (subject) => {
    const { world, agent, finder } = subject;
    for (let round = 0; round < 3; round++, edit(subject)) {
      const [actual, expected] = [areasBy(finder, world), areasOf(world, agent)];
      const wrong = cellsOf(world).find((_, i) => actual[i] !== expected[i]);
      assert.equal(wrong, undefined, `after ${round} rounds of edits, the area of ${JSON.stringify(wrong)} is wrong`);
      const sizes = world.tiles.map(() => 0);
      for (const area of expected) if (area >= 0) sizes[area]++;
      const missized = cellsOf(world).find((cell, i) => finder.areaSize(cell) !== (sizes[expected[i]] ?? 0));
      assert.equal(missized, undefined, `after ${round} rounds, the size at ${JSON.stringify(missized)} is wrong`);
    }
  });
});

it('a step or a link joins two areas even if it leads one way only', () => {
  const { grid, finder } = finderOn('..#..');
  expect(areasBy(finder, grid)).toEqual([0, 0, -1, 3, 3]);
  grid.setEntries(1, 0, []);
  grid.link(at(4, 0), at(0, 0), { oneWay: true });
  expect(areasBy(finder, grid)).toEqual([0, 0, -1, 0, 0]);
  grid.setEntries(0, 0, []);
  expect(areasBy(finder, grid)).toEqual([0, 1, -1, 0, 0]);
});

it('a position that overhangs the map has no area, and a cell off the map is refused', () => {
  const { grid, finder } = finderOn('...\n...', { size: 2 });
  expect(areasBy(finder, grid)).toEqual([0, 0, -1, -1, -1, -1]);
  expectError(() => finder.areaAt(at(3, 0)), RangeError, 'cell.x');
  expectError(() => finder.areaAt(null), TypeError, 'cell');
  expect([finder.areaSize(at(0, 0)), finder.areaSize(at(2, 0))]).toEqual([2, 0]);
  expectError(() => finder.areaSize(at(0, 2)), RangeError, 'cell.y');
  finder.dispose();
  expectError(() => finder.areaAt(at(0, 0)), TypeError, 'dispose()');
});
