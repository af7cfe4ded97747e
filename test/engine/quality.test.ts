// How paths look, and how good portal paths and estimates are.
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { Grid, Pathfinder } from '../../js/index.js';
import { arenaMap, TANK } from '../../scenes/arena.js';
import { cityMap, mazeMap, noiseMap, roomsMap } from '../../scenes/generated.js';
import { Random } from '../../scenes/random.js';
import { TERRAIN_COSTS, withTerrain } from '../../scenes/terrain.js';
import { cellNear, cellPicker, randomCell, runs, seeds } from '../support/arbitraries.js';
import { gridOf } from '../support/grids.js';
import { costsFrom } from '../support/oracle.js';
import { assertClose } from '../support/validate.js';
import { worldOf } from '../support/world.js';
import { about, at, mean } from './helpers.js';

describe('across open ground', () => {
  const side = fc.noBias(fc.integer({ min: 3, max: 260 }));
  const kinds = fc.record({
    moves: fc.constantFrom(4, 8),
    size: fc.constantFrom(1, 3),
    turnCost: fc.constantFrom(0, 0, 1),
    costs: fc.constantFrom({ 0: 1 }, { 0: 0.3, 5: 9 }),
  });

  it.each([false, true])('a path is shortest and turns at most once (exact: %s)', (exact) => {
    const property = fc.property(side, side, kinds, seeds, (width, height, agent, seed) => {
      const random = new Random(seed);
      const finder = new Pathfinder(new Grid(width, height), agent);
      const positions = { width: width - agent.size + 1, height: height - agent.size + 1 };
      for (let i = 0; i < 6; i++) {
        const from = randomCell(positions, random);
        const to = { ...randomCell(positions, random), ...(i === 0 && { x: from.x }) };
        const [short, long] = [Math.abs(to.x - from.x), Math.abs(to.y - from.y)].sort((a, b) => a - b);
        const legs = agent.moves === 4 ? [long, short] : [long - short, short * Math.SQRT2];
        const count = legs.filter(Boolean).length;
        const turn = count === 2 ? agent.turnCost / (agent.moves / 4) : 0;
        about({ from, to }, () => {
          const path = finder.findPath(from, to, { exact });
          assertClose(path.cost, (legs[0] + legs[1]) * agent.costs[0] + turn);
          expect(path.waypoints()).toHaveLength(count + 1);
        });
      }
    });
    fc.assert(property, runs(25));
  });

  it.each([4, 8])('a path round one wall makes no staircase (%i moves)', (moves) => {
    const grid = new Grid(150, 120);
    grid.fill(70, 0, 3, 100, 1);
    const path = new Pathfinder(grid, { moves }).findPath(at(5, 9), at(141, 14));
    expect(path.waypoints().length).toBeLessThanOrEqual(moves === 4 ? 4 : 6);
  });

  it('nextStep takes a shortest way', () => {
    const finder = new Pathfinder(new Grid(90, 90));
    let steps = 0;
    for (let cell = finder.nextStep(at(2, 81), at(77, 6)); cell; cell = finder.nextStep(cell, at(77, 6))) steps++;
    expect(steps).toBe(150);
  });
});

it('goes round a trap by the short way, however many bends that takes', () => {
  const grid = new Grid(16, 16);
  for (const [x, y, width, height] of [
    [9, 6, 3, 3],
    [4, 8, 4, 4],
    [2, 11, 2, 1],
  ])
    grid.fill(x, y, width, height, 2);
  const finder = new Pathfinder(grid, { costs: { 0: 1, 2: 100 } });
  expect(finder.findPath({ x: 2, y: 10 }, { x: 3, y: 13 }).cost).toBe(6);
});

it('estimates open ground exactly, wherever the portals lie', () => {
  expect(new Pathfinder(new Grid(64, 64)).estimateCost({ x: 23, y: 7 }, { x: 24, y: 32 })).toBe(26);
});

const SIDE = 150;
const FAMILIES = {
  noise: noiseMap(SIDE, SIDE, 1),
  rooms: roomsMap(SIDE, SIDE, 1),
  maze: mazeMap(SIDE, SIDE, 1, 5),
  city: cityMap(SIDE, SIDE, 1),
};
const SETTINGS = [
  ...Object.entries(FAMILIES).flatMap(([name, map]) => [
    [`${name}, 4 moves`, map, {}, 0.015],
    [`${name}, 8 moves`, map, { moves: 8 }, 0.015],
    [`weighted ${name}`, withTerrain(map, 1), { moves: 8, costs: TERRAIN_COSTS }, 0.05],
  ]),
  ['noise that is dear, not solid', FAMILIES.noise, { costs: { 0: 1, 1: 100 } }, 0.01],
  ['the arena, for a tank', arenaMap(), TANK, 0.02],
];

describe.each(SETTINGS)('on %s', (_, map, agent, limit) => {
  it(`portal paths average within ${limit * 100}% of the cheapest, and estimates within 10% of the paths`, () => {
    const world = worldOf(map);
    const finder = new Pathfinder(gridOf(world), agent);
    const random = new Random(1);
    const pick = cellPicker(world, agent, random);
    const [far, near] = [[], []];
    for (let starts = 0; starts < 3; ) {
      const from = pick();
      const costs = costsFrom(world, agent, from);
      if (costs.filter(Number.isFinite).length < 500) continue;
      starts++;
      for (let i = 0; i < 200; i++) {
        const to = i % 2 ? pick() : cellNear(world, from, 6, random);
        const cheapest = costs[to.y * world.width + to.x];
        if (cheapest === 0 || cheapest === Infinity) continue;
        assertClose(finder.findPath(from, to).cost, cheapest);
        const { cost } = finder.findPath(from, to, { exact: false });
        const error = Math.abs(finder.estimateCost(from, to) / cost - 1);
        (i % 2 ? far : near).push({ excess: cost / cheapest - 1, error });
      }
    }
    for (const [name, samples] of Object.entries({ far, near })) {
      expect(mean(samples.map(({ excess }) => excess)), `excess of ${name} paths`).toBeLessThanOrEqual(limit);
      expect(mean(samples.map(({ error }) => error)), `error of ${name} estimates`).toBeLessThanOrEqual(0.1);
    }
  });
});

describe.each(['rooms', 'city'])('on %s, portal paths average within 3 in 100 of the cheapest', (family) => {
  const many = (count, pick) => Array.from({ length: count }, pick);

  it.each([
    ['with many goals', (pick) => [many(8, pick), {}]],
    ['with range', (pick) => [pick(), { range: 9 }]],
    ['with avoid', (pick) => [pick(), { avoid: many(200, pick) }]],
    ['with nearest', (_, random) => [randomCell(FAMILIES[family], random), { nearest: true }]],
    ['with links', (pick) => [pick(), {}], 20],
  ])('%s', (_, aim, links = 0) => {
    const world = worldOf(FAMILIES[family]);
    const grid = gridOf(world);
    const random = new Random(1);
    const pick = cellPicker(world, {}, random);
    for (let i = 0; i < links; i++) grid.link(pick(), pick(), { cost: 5 });
    const finder = new Pathfinder(grid, { moves: 8 });
    const excesses = many(100, pick).flatMap((from) => {
      const [to, query] = aim(pick, random);
      const cheapest = finder.findPath(from, to, query)?.cost;
      return cheapest ? [finder.findPath(from, to, { ...query, exact: false }).cost / cheapest - 1] : [];
    });
    expect(excesses.length).toBeGreaterThan(50);
    expect(mean(excesses)).toBeLessThanOrEqual(0.03);
  });
});
