// Where a path may end: `nearest` by thin walls, `minRange`, and one of many goals.
import { describe, expect, it } from 'vitest';
import { stagesOf } from '../../js/debug/index.js';
import { Grid, Pathfinder } from '../../js/index.js';
import { internal } from '../../js/internal.js';
import { Random } from '../../scenes/random.js';
import { randomCell } from '../support/arbitraries.js';
import { gridOf } from '../support/grids.js';
import { costsFrom } from '../support/oracle.js';
import { expectError } from '../support/refusals.js';
import { checkAnswer, checkGoalIndex } from '../support/validate.js';
import { blankWorld } from '../support/world.js';
import { at } from './helpers.js';

describe.each([14, 200])('a solid ladder against the thin wall of a hut, on a map %i wide', (width) => {
  const ladder = at(5, 4);

  function hut(door: boolean) {
    const grid = new Grid(width, width);
    for (let i = 0; i < 5; i++) {
      grid.setEdge(at(4, 2 + i), at(5, 2 + i), 1);
      if (!door || i < 1 || i > 2) grid.setEdge(at(9, 2 + i), at(10, 2 + i), 1);
      for (const y of [1, 6]) grid.setEdge(at(5 + i, y), at(5 + i, y + 1), 1);
    }
    grid.set(ladder.x, ladder.y, 1);
    return grid;
  }

  it.each([
    [1, true],
    [1, false],
    [2, true],
  ])('is walked to from inside (size %i, exact: %s)', (size, exact) => {
    const end = new Pathfinder(hut(true), { size }).findPath(at(0, 4), ladder, { nearest: true, exact }).at(-1);
    expect(end.x).toBeGreaterThanOrEqual(5);
  });

  it('is walked to from the other side of the wall too, and from outside if there is no door', () => {
    expect(new Pathfinder(hut(true)).findPath(at(4, 4), ladder, { nearest: true }).at(-1)).toEqual(at(6, 4));
    expect(new Pathfinder(hut(false)).findPath(at(0, 4), ladder, { nearest: true }).at(-1)).toEqual(at(4, 4));
  });
});

describe('minRange', () => {
  const finder = new Pathfinder(new Grid(30, 1));
  const target = at(10, 0);

  it('stops short, stays, or backs off', () => {
    const ends = [25, 14, 11].map((x) => finder.findPath(at(x, 0), target, { range: 6, minRange: 3 }).at(-1).x);
    expect(ends).toEqual([16, 14, 13]);
  });

  it('gives no path where there is no room, and with nearest stays', () => {
    const options = { range: 40, minRange: 25 };
    expect(finder.findPath(at(11, 0), target, options)).toBeNull();
    expect(finder.findPath(at(11, 0), target, { ...options, nearest: true })).toMatchObject({
      cost: 0,
      complete: false,
    });
  });

  it('needs a range that is as large', () => {
    expectError(() => finder.findPath(target, target, { minRange: 2 }), TypeError, 'range', 'minRange');
    expectError(() => finder.findPath(target, target, { minRange: 3, range: 2 }), RangeError, 'minRange', '2');
    expectError(() => finder.findPath(target, target, { minRange: -1, range: 2 }), RangeError, 'minRange');
  });
});

it.each([{}, { range: 1 }, { range: 3, sight: true }])('of 2,000 goals, it reaches the cheapest: %j', (query) => {
  const random = new Random(1);
  // The goals all lie right of the wall, and those that look nearest are the dearest.
  const world = blankWorld(200, 90, [60, 0, 1, 85], [100, 0, 20, 90, 2]);
  const agent = { moves: 8, costs: { 0: 1, 2: 3 } };
  const finder = new Pathfinder(gridOf(world), agent);
  const goals = Array.from({ length: 2000 }, () => randomCell(world, random)).filter(({ x }) => x > 66);
  for (const from of [at(2, 2), at(59, 0), at(64, 40), at(110, 50)]) {
    const path = finder.findPath(from, goals, query);
    checkAnswer(world, agent, path, from, goals, query, costsFrom(world, agent, from));
    checkGoalIndex(world, agent, path, goals, query);
  }
});

describe('the hierarchy', () => {
  function walled(options = {}) {
    const grid = new Grid(256, 256);
    grid.fill(100, 0, 1, 256, 1);
    grid.fill(50, 0, 1, 250, 1);
    const finder = new Pathfinder(grid, options);
    return { finder, isBuilt: () => finder[internal].hierarchy.progress > 0 };
  }

  it.each([{}, { turnCost: 1 }])('is not built for paths and steps that exist: %j', (options) => {
    const { finder, isBuilt } = walled(options);
    for (let y = 0; y < 256; y++) {
      expect(stagesOf(finder.findPath(at(0, y >> 1), at(99, y >> 1)))).toEqual(['exact-search']);
      expect(finder.nextStep(at(0, 0), at(99, y))).not.toBeNull();
    }
    expect(isBuilt()).toBe(false);
  });

  it('is built once refusals have cost as much', () => {
    const { finder, isBuilt } = walled({ turnCost: 1 });
    expect([finder.findPath(at(0, 0), at(200, 0)), isBuilt()]).toEqual([null, false]);
    for (let y = 0; y < 50; y++) expect(finder.findPath(at(0, 0), at(200, y))).toBeNull();
    expect(isBuilt()).toBe(true);
  });
});
