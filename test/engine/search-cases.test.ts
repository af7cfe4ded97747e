// Trips that tempt a hierarchical search into a silly path, a loop, or a wrong answer after a long hunt.
import { describe, expect, it } from 'vitest';
import { Grid, Pathfinder } from '../../js/index.js';
import { gridOf } from '../support/grids.js';
import { solve } from '../support/oracle.js';
import { PLACES, placements } from '../support/placements.js';
import { trailOf } from '../support/questions.js';
import { type Agent, type Query, Rules } from '../support/rules.js';
import { assertClose, checkAnswer, walk } from '../support/validate.js';
import { at, blankWorld, type Cell, cellsOf, sameCell, type World } from '../support/world.js';
import { about } from './helpers.js';

const pairsOf = (cells: Cell[]) => cells.flatMap((from) => cells.filter((to) => to !== from).map((to) => [from, to]));

/** Each default path is the cheapest, wherever the world lies in a grid. */
function expectCheapest(world: World, agent: Agent, trips: Cell[][], { avoid = [] }: Query = {}) {
  const cheapest = trips.map(([from, to]) => solve(world, agent, from, to, { avoid }).cost);
  for (const { grid, place } of placements(world, 12)) {
    const finder = new Pathfinder(grid, agent);
    for (const [i, [from, to]] of trips.map((trip) => trip.map(place)).entries()) {
      const { cost } = finder.findPath(from, to, { avoid: avoid.map(place) });
      about({ from, to, side: grid.width }, () => assertClose(cost, cheapest[i]));
    }
  }
}

describe('the default path', () => {
  it('takes the next door when one is avoided', () => {
    const doors = [1, 21, 37].map((x) => [x, 4, 1, 1, 0]);
    const world = blankWorld(40, 8, [38, 0, 2, 1], [33, 2, 7, 1], [0, 4, 40, 1], ...doors);
    expectCheapest(world, {}, [[at(21, 5), at(2, 2)]], { avoid: [at(21, 4)] });
  });

  it('goes out of its way for a road', () => {
    expectCheapest(blankWorld(24, 12, [0, 10, 24, 1, 2]), { costs: { 0: 3, 2: 1 } }, [[at(6, 7), at(22, 2)]]);
  });

  it('counts turns when it chooses a side of a block', () => {
    const world = blankWorld(24, 10, [17, 1, 2, 1], [17, 2, 5, 2], [10, 2, 4, 4]);
    expectCheapest(world, { turnCost: 2 }, [[at(22, 1), at(3, 1)]]);
  });

  it.each([
    [
      8,
      50,
      [
        [42, 7, 2, 56, 3],
        [3, 40, 63, 2, 3],
      ],
      at(43, 40),
      at(58, 8),
    ],
    [
      4,
      10,
      [
        [28, 58, 68, 8],
        [48, 32, 31, 6, 3],
        [39, 5, 9, 74, 3],
      ],
      at(47, 64),
      at(45, 42),
    ],
    [
      4,
      5,
      [
        [63, 39, 2, 57],
        [51, 60, 8, 36, 3],
        [8, 39, 5, 57, 3],
      ],
      at(8, 95),
      at(13, 31),
    ],
  ])('crosses bands of mud only where that pays (%i moves, mud at %i)', (moves, mud, boxes, from, to) => {
    const [world, agent] = [blankWorld(96, 96, ...boxes), { moves, costs: { 0: 1, 3: mud } }];
    checkAnswer(world, agent, new Pathfinder(gridOf(world), agent).findPath(from, to), from, to);
  });

  it('keeps to roads that wind and fork', () => {
    const world = blankWorld(48, 30, [14, 12, 6, 5, 3], [30, 16, 5, 4, 3]);
    const points = (text: string) => text.split(' ').map((pair) => at(...pair.split(',').map(Number)));
    const roads = [
      '2,14 8,8 20,8 26,14 38,14 45,21',
      '8,8 8,20 14,26 30,26 35,21 45,21',
      '20,8 25,3 44,3',
      '10,11 24,11 24,24',
    ];
    for (const bends of roads.map(points)) {
      for (const [i, bend] of bends.slice(1).entries()) {
        const toward = ({ x, y }: Cell) => at(x + Math.sign(bend.x - x), y + Math.sign(bend.y - y));
        const stretch = trailOf(bends[i], (cell) => (sameCell(cell, bend) ? null : toward(cell)));
        for (const { x, y } of stretch) world.tiles[y * world.width + x] = 2;
      }
    }
    const trips = pairsOf(points('2,14 45,21 44,3 14,26 24,24 10,11'));
    expectCheapest(world, { moves: 8, costs: { 0: 2, 2: 1, 3: 10 } }, trips);
  });
});

describe('a walker that plans anew at each step arrives', () => {
  const houses = [
    [8, 3, 5, 8],
    [18, 0, 2, 9],
    [17, 13, 8, 4],
    [6, 17, 6, 6],
    [29, 5, 7, 6],
    [30, 16, 2, 12],
    [36, 15, 5, 2],
  ];

  function expectArrivals(moves: number, trips: Cell[][], places: number) {
    for (const { grid, place } of placements(blankWorld(44, 28, ...houses), places)) {
      const finder = new Pathfinder(grid, { moves });
      for (const [from, to] of trips.map((trip) => trip.map(place))) {
        const replan = (cell: Cell) => (sameCell(cell, to) ? null : finder.findPath(cell, to).at(1));
        expect(trailOf(from, replan).at(-1)).toEqual(to);
        expect(trailOf(from, (cell) => finder.nextStep(cell, to)).at(-1)).toEqual(to);
      }
      finder.dispose();
    }
  }

  it.each([4, 8])('between the houses of a village (%i moves)', (moves) => {
    expectArrivals(moves, pairsOf([at(1, 1), at(42, 26), at(2, 25), at(42, 2), at(22, 10), at(26, 24), at(14, 7)]), 4);
  });

  it.each([
    [
      4,
      at(25, 78),
      at(57, 53),
      '27,12,31,7 78,65,2,27 46,62,36,6 79,31,17,8 37,52,7,14 43,70,37,1 82,46,14,4 58,37,29,5',
    ],
    [8, at(12, 28), at(48, 7), '72,0,10,7 16,13,5,19 49,76,15,8 54,60,5,6'],
  ])('among a few rocks, for the cost of its first plan (%i moves)', (moves, from, to, rocks) => {
    const world = blankWorld(96, 96, ...rocks.split(' ').map((rock) => rock.split(',').map(Number)));
    const finder = new Pathfinder(gridOf(world), { moves });
    const trail = trailOf(from, (cell) => (sameCell(cell, to) ? null : finder.findPath(cell, to).at(1)));
    assertClose(walk(new Rules(world, { moves }), trail), finder.findPath(from, to).cost);
  });

  it('from where two ways round a house cost nearly the same, wherever the sectors lie', () => {
    expectArrivals(4, [[at(22, 10), at(2, 25)]], PLACES);
  });
});

function ringAround({ x, y }: Cell, radius: number) {
  const side = 2 * radius + 1;
  return cellsOf({ width: side, height: side })
    .filter((cell) => cell.x % (side - 1) === 0 || cell.y % (side - 1) === 0)
    .map((cell) => at(x - radius + cell.x, y - radius + cell.y));
}

it.each([0, 2])('a goal fenced in by avoid is as one fenced in by walls (turn cost %i)', (turnCost) => {
  const grid = new Grid(256, 256);
  const finder = new Pathfinder(grid, { turnCost });
  const [from, to] = [at(5, 5), at(216, 216)];
  const fence = ringAround(to, 20);
  const expectFenced = (avoid: Cell[]) => {
    expect(finder.findPath(from, to, { avoid })).toBeNull();
    expect(finder.isReachable(from, to, { avoid })).toBe(false);
    const path = finder.findPath(from, to, { avoid, nearest: true });
    expect([at(195, 216), at(216, 195)]).toContainEqual(path.at(-1));
    expect([path.cost, path.complete]).toEqual([190 + 211 + turnCost, false]);
  };
  expectFenced(fence);
  for (const { x, y } of fence) grid.set(x, y, 1);
  expectFenced([]);
});

describe('on a large map with one long wall', () => {
  const [from, to] = [at(5, 5), at(480, 480)];
  /** To the wall's foot, two straight steps past it, and on to the goal. */
  const CHEAPEST = 244 * Math.SQRT2 + 201 + 2 + 30 * Math.SQRT2 + 199;

  function scene(agent: Agent = {}) {
    const grid = new Grid(512, 512);
    grid.fill(250, 0, 1, 450, 1);
    return { grid, finder: new Pathfinder(grid, { moves: 8, ...agent }) };
  }

  it.each([
    ['nothing', () => {}],
    ['a link by the start', (grid) => grid.link(at(1, 1), at(1, 3))],
    ['a link by the goal', (grid) => grid.link(at(480, 489), at(480, 500))],
    ['a one-way cell', (grid) => grid.setEntries(1, 10, ['right'])],
    ['a swamp cell', (grid) => grid.set(500, 0, 2)],
  ])('%s off the route changes no answer', (_, add) => {
    const { grid, finder } = scene({ costs: { 0: 1, 2: 5 } });
    add(grid);
    assertClose(finder.findPath(from, to, { exact: true }).cost, CHEAPEST);
    expect(finder.findPath(from, to).cost).toBeLessThan(CHEAPEST * 1.01);
    expect(finder.findPath(from, to, { avoid: ringAround(to, 1) })).toBeNull();
    assertClose(finder.findPath(from, to, { range: 450, exact: true }).cost, 25 * Math.SQRT2);
  });

  it('a slack maxCost changes nothing for nearest', () => {
    const { grid, finder } = scene();
    grid.set(to.x, to.y, 1);
    for (const maxCost of [Infinity, 1e5]) {
      const path = finder.findPath(from, to, { nearest: true, maxCost });
      expect(Math.hypot(path.at(-1).x - to.x, path.at(-1).y - to.y)).toBe(1);
      expect(path.cost).toBeLessThan(CHEAPEST * 1.01);
    }
  });

  it('one far cheap tile does not lead nextStep astray', () => {
    const { grid, finder } = scene({ costs: { 0: 10, 2: 0.1 } });
    grid.set(500, 0, 2);
    const trail = trailOf(from, (cell) => finder.nextStep(cell, to));
    const length = trail.slice(1).reduce((sum, { x, y }, i) => sum + Math.hypot(x - trail[i].x, y - trail[i].y), 0);
    expect(trail.at(-1)).toEqual(to);
    expect(length).toBeLessThan(CHEAPEST * 1.03);
  });

  it('a field and a path follow a far edit and a vast one', () => {
    const { grid, finder } = scene();
    const field = finder.field(to);
    grid.set(500, 0, 1);
    expect(field.costAt(at(479, 480))).toBe(1);
    assertClose(field.costAt(from), CHEAPEST);
    grid.fill(0, 150, 256, 256, 1);
    expect([finder.findPath(from, to), field.costAt(from)]).toEqual([null, Infinity]);
    grid.fill(0, 150, 256, 256, 0);
    assertClose(field.costAt(from), finder.findPath(from, to, { exact: true }).cost);
    expect(field.costAt(from)).toBeLessThan(CHEAPEST);
  });
});

it('prices the step out of a blocked start that is too dear for a narrow search', () => {
  const grid = Grid.fromText('.#.\n###\n2..');
  grid.setEntries(2, 2, ['right']);
  const finder = new Pathfinder(grid, { costs: { 0: 1000, 2: 0.1 } });
  const costWithin = (maxCost) => finder.findPath({ x: 1, y: 0 }, { x: 0, y: 0 }, { maxCost })?.cost;
  expect([costWithin(900), costWithin(1000)]).toEqual([undefined, 1000]);
});
