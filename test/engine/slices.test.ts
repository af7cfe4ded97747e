// `startSearch`: a path in slices, among other queries and under edits.
import assert from 'node:assert/strict';
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { Grid, Pathfinder, Search } from '../../js/index.js';
import { slicing } from '../../js/search.js';
import { mazeMap, roomsMap } from '../../scenes/generated.js';
import { TERRAIN_COSTS, withTerrain } from '../../scenes/terrain.js';
import { gridOf } from '../support/grids.js';
import { brief, edit, forSubjects, optionsFor, randomConditions, randomGoals, spread } from '../support/questions.js';
import { expectError } from '../support/refusals.js';
import { MAP_RULES } from '../support/trials.js';
import { checkAnswer } from '../support/validate.js';
import { cellsOf, worldOf } from '../support/world.js';
import { about, at, plain } from './helpers.js';

const { stepWork } = slicing;

// Each look at the clock takes a millisecond, so that `advance(0)` makes the least slice that there is.
beforeEach(() => {
  let now = 0;
  vi.spyOn(performance, 'now').mockImplementation(() => now++);
});

afterEach(() => {
  vi.restoreAllMocks();
  slicing.stepWork = stepWork;
});

/** Runs a search to its end, with `between` after each slice but the last, and returns how many slices it took. */
function countSlices(search: Search, between = (_slices: number) => {}) {
  let slices = 1;
  for (; !search.advance(0); slices++) {
    assert.equal(search.path, undefined);
    assert.ok(slices < 1e6, 'it does not end');
    between(slices);
  }
  return slices;
}

function randomQuestion(subject) {
  const from = subject.pick();
  const [to, aim] = randomGoals(subject, from);
  const conditions = subject.random.chance(0.5) && randomConditions(subject, from);
  return { from, to, query: { ...aim, ...conditions, exact: subject.random.chance(0.8) } };
}

describe.each([
  ['plain maps', []],
  ['all rules', [...MAP_RULES, 'sight', 'ties']],
])('with %s', (_, features) => {
  it('searches that take turns, among other queries, each give what findPath does', () =>
    forSubjects(features, spread(60), (subject) => {
      const { grid, finder, random, pick } = subject;
      slicing.stepWork = random.pick([1, 9, 100]);
      const questions = Array.from({ length: 5 }, () => randomQuestion(subject));
      const searches = questions.map(({ from, to, query }) => finder.startSearch(from, to, optionsFor(grid, query)));
      while (searches.filter((search) => !search.advance(0)).length > 0) {
        if (random.chance(0.05)) finder.findPath(pick(), pick(), { exact: random.chance(0.9) });
      }
      for (const [i, { from, to, query }] of questions.entries()) {
        const path = finder.findPath(from, to, optionsFor(grid, query));
        about({ from, to, ...brief(query) }, () => {
          assert.deepEqual(plain(searches[i].path), plain(path));
          assert.equal(searches[i].path?.goalIndex, path?.goalIndex);
        });
      }
    }));

  it('under edits, the path is right for the map at the last slice', () =>
    forSubjects(features, spread(80), (subject) => {
      const { world, agent, grid, finder, random } = subject;
      for (let i = 0; i < 4; i++) {
        slicing.stepWork = random.pick([1, 9, 40]);
        const { from, to, query } = randomQuestion(subject);
        const search = finder.startSearch(from, to, optionsFor(grid, query));
        const often = random.pick([0.02, 0.1, 0.5]);
        let edits = 12;
        countSlices(search, () => random.chance(often) && edits-- > 0 && edit(subject));
        about({ from, to, ...brief(query) }, () => checkAnswer(world, agent, search.path, from, to, query));
      }
    }));
});

const ROOMS = roomsMap(160, 160, 1);
const [ROAD, MUD] = [20, 21];

describe.each([
  ['jumps', ROOMS, { moves: 8 }],
  ['the sector search', withTerrain(ROOMS, 1), { costs: TERRAIN_COSTS }],
])('a search by %s', (_, map, agent) => {
  const open = cellsOf(map).filter((_, i) => map.tiles[i] !== 1);
  const [from, to] = [open[0], open.at(-1)];

  /** The map, with a walled-off yard to its right. */
  function scene() {
    const grid = new Grid(400, 160);
    grid.fill(160, 0, 8, 160, 1);
    grid.setTiles(0, 0, 160, 160, map.tiles);
    const finder = new Pathfinder(grid, { ...agent, costs: { 0: 1, ...agent.costs, [ROAD]: 0.5, [MUD]: 9 } });
    finder.isOpen(from);
    slicing.stepWork = 32;
    return { grid, finder };
  }

  it('loses no work to edits far from all that it has searched', () => {
    const undisturbed = countSlices(scene().finder.startSearch(from, to));
    const { grid, finder } = scene();
    const search = finder.startSearch(from, to);
    const build = (slices) => {
      for (let y = 0; y < 160; y += 2) grid.set(200 + y, y, slices % 2);
      // The search is not to be charged for reading these.
      finder.isOpen(from);
    };
    expect(undisturbed).toBeGreaterThan(20);
    expect(countSlices(search, build)).toBeLessThanOrEqual(undisturbed);
    expect(plain(search.path)).toEqual(plain(finder.findPath(from, to)));
  });

  it.each([
    ['cheaper ground', (grid) => grid.set(300, 80, ROAD)],
    ['dearer ground', (grid) => grid.fill(200, 0, 200, 160, MUD)],
    ['an edge', (grid) => grid.setEdge(at(300, 80), at(301, 80), 1)],
    ['a link', (grid) => grid.link(at(300, 80), at(302, 80))],
  ])('loses no work to the first of its kind, far away: %s', (_, change) => {
    const undisturbed = countSlices(scene().finder.startSearch(from, to));
    const { grid, finder } = scene();
    const search = finder.startSearch(from, to);
    const halfway = (slices) => {
      if (slices === undisturbed >> 1) change(grid);
      finder.isOpen(from);
    };
    expect(countSlices(search, halfway)).toBeLessThan(1.1 * undisturbed);
    expect(search.path.cost).toBeCloseTo(finder.findPath(from, to).cost);
  });

  it('takes a road that is laid far from all that it has searched', () => {
    const { grid, finder } = scene();
    grid.fill(168, 0, 232, 160, 0);
    grid.fill(280, 0, 1, 60, 1);
    const [start, end] = [at(170, 30), at(399, 30)];
    finder.isOpen(from);
    slicing.stepWork = 1;
    const search = finder.startSearch(start, end);
    countSlices(search, (slices) => slices === 2 && grid.fill(168, 70, 232, 1, ROAD));
    expect(search.path.cost).toBeCloseTo(finder.findPath(start, end).cost);
    expect([...search.path].some(({ y }) => y === 70)).toBe(true);
  });

  it('ends although edits come faster than its slices read them', () => {
    const { grid, finder } = scene();
    const search = finder.startSearch(from, to);
    const build = (slices) => {
      assert.ok(slices < 2000, 'it does not end');
      for (let i = 0; i < 280; i++) grid.set(176 + 16 * (i % 14), 8 * Math.floor(i / 14), slices % 2);
    };
    countSlices(search, build);
    expect(search.path.cost).toBeCloseTo(finder.findPath(from, to).cost);
  });

  it('ends although every slice is followed by an edit at its goal', () => {
    const { grid, finder } = scene();
    const search = finder.startSearch(from, to);
    expect(countSlices(search, (slices) => grid.set(to.x - 1, to.y - 1, slices % 2))).toBeLessThan(1000);
    expect(search.path.cost).toBeCloseTo(finder.findPath(from, to).cost);
  });

  it('takes a link that opens far from all that it has searched', () => {
    const { grid, finder } = scene();
    grid.link(from, at(300, 80));
    const search = finder.startSearch(from, to);
    countSlices(search, (slices) => slices === 5 && grid.link(at(301, 80), to));
    expect(search.path.length).toBe(4);
  });
});

/** Makes the edit after each slice in turn, on a fresh scene, and expects what `findPath` then gives. */
function checkEditAtEverySlice(makeGrid: () => Grid, from, to, options, change: (grid: Grid) => void) {
  for (let when = 1, slices = Infinity; when < slices; when++) {
    const grid = makeGrid();
    const finder = new Pathfinder(grid);
    finder.isOpen(from);
    const search = finder.startSearch(from, to, options);
    slices = countSlices(search, (done) => done === when && change(grid));
    about({ when }, () => assert.deepEqual(plain(search.path), plain(finder.findPath(from, to, options))));
    finder.dispose();
  }
}

describe('whenever the edit comes', () => {
  beforeEach(() => {
    slicing.stepWork = 4;
  });

  it('nearest sees a position that opens where it has looked already', () => {
    const makeGrid = () => {
      const grid = new Grid(96, 96, 1);
      grid.fill(0, 0, 1, 96, 0);
      grid.link(at(0, 0), at(78, 48));
      return grid;
    };
    checkEditAtEverySlice(makeGrid, at(0, 0), at(80, 48), { nearest: true }, (grid) => grid.set(78, 48, 0));
  });

  it('a blocked start that comes to see its target stays', () => {
    const makeGrid = () => {
      const grid = new Grid(96, 96, 1);
      grid.fill(2, 0, 20, 1, 0);
      return grid;
    };
    checkEditAtEverySlice(makeGrid, at(0, 0), at(20, 0), { range: 30, sight: true }, (grid) => grid.set(1, 0, 0));
  });
});

it('loses no work to edits at a goal that it has no need to look at', () => {
  const grid = new Grid(600, 160);
  grid.fill(20, 0, 1, 60, 1);
  const finder = new Pathfinder(grid);
  const [from, goals] = [at(0, 0), [at(40, 0), at(599, 80)]];
  finder.isOpen(from);
  slicing.stepWork = 8;
  const undisturbed = countSlices(finder.startSearch(from, goals));
  const build = (slices) => grid.set(599, 80, slices % 2);
  expect(countSlices(finder.startSearch(from, goals), build)).toBe(undisturbed);
});

it.each([
  ['reading a large map', () => new Grid(1024, 1024), at(1000, 1000), {}],
  ['a long trace', () => gridOf(worldOf(mazeMap(201, 201, 1, 1))), at(200, 200), {}],
  ['looking for the nearest', () => new Grid(800, 800, 1), at(799, 799), { nearest: true }],
  ['building the hierarchy', () => gridOf(worldOf(ROOMS)), at(150, 150), { exact: false, nearest: true }],
])('%s takes many slices', (name, makeGrid, to, options) => {
  const finder = new Pathfinder(makeGrid());
  if (name !== 'reading a large map') finder.isOpen(to);
  const search = finder.startSearch(at(0, 0), to, options);
  expect(countSlices(search)).toBeGreaterThan(10);
  expect(plain(search.path)).toEqual(plain(finder.findPath(at(0, 0), to, options)));
});

it('nearest, for a start that cannot get far, takes no more work when its many goals are farther', () => {
  const finder = new Pathfinder(new Grid(1024, 1024));
  const slicesFor = (distance: number) => {
    const goals = Array.from({ length: 100 }, (_, i) => at(distance + i, distance - i));
    return countSlices(finder.startSearch(at(4, 4), goals, { nearest: true, maxCost: 20 }));
  };
  finder.isOpen(at(0, 0));
  expect(slicesFor(900)).toBeLessThan(2 * slicesFor(200));
});

describe('a Search', () => {
  const [from, to] = [at(0, 0), at(7, 3)];

  it('does nothing until it is advanced, and keeps the arguments that it was given', () => {
    const costs = vi.fn(() => 1);
    const [goals, avoid, extraCost] = [[{ ...to }], [at(1, 0)], new Uint8Array(64)];
    const search = new Pathfinder(new Grid(8, 8), { costs }).startSearch(from, goals, { avoid, extraCost });
    expect([search.path, costs.mock.calls]).toEqual([undefined, []]);
    goals[0].x = 0;
    avoid.push(at(0, 1));
    extraCost.fill(5);
    expect([search.advance(Infinity), search.path.cost, search.advance(0)]).toEqual([true, 10, true]);
  });

  it('is cancelled by dispose(), and keeps a path that it has found', () => {
    const finder = new Pathfinder(new Grid(8, 8));
    const [cancelled, ended] = [finder.startSearch(from, to), finder.startSearch(from, to)];
    ended.advance(Infinity);
    for (const search of [cancelled, ended, ended]) search.dispose();
    expect([cancelled.path, ended.path.cost]).toEqual([undefined, 10]);
    expectError(() => cancelled.advance(1), TypeError, 'Search', 'dispose()');
  });

  it('refuses bad arguments, and a pathfinder that has been disposed', () => {
    const finder = new Pathfinder(new Grid(8, 8));
    const search = finder.startSearch(from, to);
    expectError(() => finder.startSearch(from, at(8, 0)), RangeError, 'to');
    expectError(() => finder.startSearch(from, to, { into: finder.findPath(from, to) }), TypeError, 'into');
    expectError(() => search.advance(-1), RangeError, 'milliseconds');
    expectError(() => search.advance(), TypeError, 'milliseconds');
    expectError(() => new Search(), TypeError, 'startSearch');
    finder.dispose();
    expectError(() => search.advance(1), TypeError, 'Pathfinder', 'dispose()');
    expectError(() => finder.startSearch(from, to), TypeError, 'Pathfinder', 'dispose()');
  });
});
