// An answer depends on the map as it is now: not on the edits or the queries that came before.
import assert from 'node:assert/strict';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { Grid, Pathfinder } from '../../js/index.js';
import { ARENA_SPAWNS, arenaMap, fallingBricks, TANK } from '../../scenes/arena.js';
import { Random } from '../../scenes/random.js';
import {
  agents,
  cellPicker,
  randomAim,
  randomAvoid,
  randomCell,
  randomEdit,
  randomHeading,
  runs,
  seeds,
  worlds,
} from '../support/arbitraries.js';
import { editGrid, gridOf } from '../support/grids.js';
import { checkAnswer } from '../support/validate.js';
import { editWorld, worldOf } from '../support/world.js';
import { about, at, finderOn, plain, withRegionSize } from './helpers.js';

/** Asks `finder` and a fresh one the same things, in opposite orders. */
function assertAsFresh(world, agent, finder, random) {
  const pick = cellPicker(world, agent, random);
  const questions = Array.from({ length: 6 }, (_, i) => {
    const from = pick();
    const [to, aim] = i < 3 ? [pick(), {}] : randomAim(world, from, pick, random);
    const avoid = i === 5 ? randomAvoid(world, from, random) : undefined;
    return { from, to, query: { ...aim, avoid, heading: randomHeading(agent, random), exact: random.chance(0.6) } };
  });
  const ask = (asked, { from, to, query }) => ({
    path: plain(asked.findPath(from, to, query)),
    estimate: asked.estimateCost(from, [to].flat()[0]),
    step: asked.nextStep(from, [to].flat()[0]),
  });
  const fresh = new Pathfinder(gridOf(world), agent);
  const expected = [...questions].reverse().map((question) => ask(fresh, question));
  for (const question of questions) about(question, () => assert.deepEqual(ask(finder, question), expected.pop()));
  fresh.dispose();
  return questions[0];
}

/** Makes the edits to a world and to its grid alike. */
function edit(world, grid, ...edits) {
  for (const one of edits) {
    editWorld(world, one);
    editGrid(grid, one);
  }
}

describe('an edited grid answers cell for cell as a fresh one', () => {
  const regionSizes = fc.constantFrom(undefined, undefined, 0, 12, 40);

  it.each([
    { limits: { maxSide: 34 }, count: 60 },
    { limits: { minSide: 50, maxSide: 100 }, count: 12 },
  ])('after random edits, up to $limits.maxSide cells a side', ({ limits, count }) => {
    const twoAgents = fc.tuple(agents(), agents());
    const property = fc.property(worlds(limits), twoAgents, regionSizes, seeds, (original, kinds, size, seed) => {
      const world = structuredClone(original);
      const random = new Random(seed);
      const grid = gridOf(world);
      const tilesOnly = random.chance(0.4);
      withRegionSize(size, () => {
        const finders = kinds.map((agent) => new Pathfinder(grid, agent));
        for (let round = 0; round < 7; round++) {
          // The second finder sleeps through most rounds, and has more to catch up on.
          for (const i of round % 3 === 0 ? [0, 1] : [0]) {
            const { from, to, query } = about({ round, i }, () => assertAsFresh(world, kinds[i], finders[i], random));
            if (round === 6) checkAnswer(world, kinds[i], finders[i].findPath(from, to, query), from, to, query);
          }
          for (let left = random.pick([1, 1, 3, 15]); left > 0; left--) {
            edit(world, grid, randomEdit(world, random, tilesOnly));
          }
        }
      });
    });
    fc.assert(property, runs(count));
  });

  it('when its one dear tile, cheap tile, link or one-way cell comes and goes', () => {
    const maps = worlds({ minSide: 20, maxSide: 70, plain: true });
    const property = fc.property(maps, agents(), regionSizes, seeds, (original, kind, size, seed) => {
      const world = worldOf({ ...original, tiles: original.tiles.map((tile) => Number(tile === 1)) });
      const agent = { ...kind, costs: { 0: 1, 2: 0.1, 3: 1000 } };
      const random = new Random(seed);
      const grid = gridOf(world);
      const cell = randomCell(world, random);
      const to = at((cell.x + 11) % world.width, random.below(world.height));
      withRegionSize(size, () => {
        const finder = new Pathfinder(grid, agent);
        for (const change of [
          ...[0, 3, 0, 2, 0].map((tile) => ({ kind: 'set', ...cell, tile })),
          { kind: 'entries', ...cell, directions: ['up'] },
          { kind: 'entries', ...cell, directions: null },
          { kind: 'link', from: cell, to, cost: 0.1, oneWay: false },
          { kind: 'unlink', from: to, to: cell },
          ...[3, 1, 0].map((tile) => ({ kind: 'fill', x: 0, y: 0, width: world.width, height: world.height, tile })),
        ]) {
          edit(world, grid, change);
          about(change, () => assertAsFresh(world, agent, finder, random));
        }
      });
    });
    fc.assert(property, runs(15));
  });

  it('as the bricks of the arena fall', () => {
    const world = worldOf(arenaMap());
    const grid = gridOf(world);
    const finder = new Pathfinder(grid, TANK);
    const random = new Random(1);
    const [from, , to] = ARENA_SPAWNS;
    fallingBricks(1).forEach((brick, i) => {
      edit(world, grid, { kind: 'set', ...brick, tile: 0 });
      const path = finder.findPath(from, to);
      if (i % 50 !== 0) return;
      checkAnswer(world, TANK, path, from, to);
      assertAsFresh(world, TANK, finder, random);
    });
  });
});

describe('an edit', () => {
  it('reaches every pathfinder on the grid', () => {
    const grid = new Grid(30, 3);
    const finders = [{}, { size: 3 }, { costs: { 0: 1, 2: 5 } }].map((agent) => new Pathfinder(grid, agent));
    const costs = () => finders.map((finder) => finder.findPath(at(0, 0), at(27, 0))?.cost);
    expect(costs()).toEqual([27, 27, 27]);
    grid.set(16, 0, 2);
    expect(costs()).toEqual([29, undefined, 29]);
    grid.fill(16, 0, 1, 3, 2);
    expect(costs()).toEqual([undefined, undefined, 31]);
  });

  it('leaves an earlier path as it was', () => {
    const { grid, finder } = finderOn('....\n....');
    const path = finder.findPath(at(0, 0), at(3, 0));
    const before = plain(path);
    grid.set(1, 0, 1);
    expect(finder.findPath(at(0, 0), at(3, 0)).cost).toBe(5);
    expect(plain(path)).toEqual(before);
  });

  it('asks a cost function once about each distinct tile', () => {
    const asked = [];
    const grid = Grid.fromRows([[0, -7, 0, -7, 2 ** 31 - 1, 0]]);
    const finder = new Pathfinder(grid, { costs: (tile) => asked.push(tile) && 2 });
    expect(finder.findPath(at(0, 0), at(5, 0)).cost).toBe(10);
    grid.set(0, 0, -7);
    grid.set(1, 0, 99);
    expect(finder.findPath(at(0, 0), at(5, 0)).cost).toBe(10);
    expect(asked.sort((a, b) => a - b)).toEqual([-7, 0, 99, 2 ** 31 - 1]);
  });
});
