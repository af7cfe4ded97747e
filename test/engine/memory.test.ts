// The WASM heap: nothing leaks, and what nobody disposes is dropped and rebuilt unnoticed.
import { describe, expect, it } from 'vitest';
import { heapBytes, setHeapLimits } from '../../js/engine/residents.js';
import { Pathfinder } from '../../js/index.js';
import { internal } from '../../js/internal.js';
import { cityMap } from '../../scenes/generated.js';
import { Random } from '../../scenes/random.js';
import { TERRAIN_COSTS, withTerrain } from '../../scenes/terrain.js';
import { randomTrips } from '../../scenes/tile-map.js';
import { randomCell } from '../support/arbitraries.js';
import { gridOf } from '../support/grids.js';
import { worldOf } from '../support/world.js';
import { plain } from './helpers.js';

const MAP = withTerrain(cityMap(64, 64, 1), 1);
const WORLD = worldOf(MAP);
const TRIPS = randomTrips(MAP, 6, new Random(1));
const MATRIX = Float32Array.from(MAP.tiles, (_, i) => i % 3);
const AGENTS = [{ costs: () => 1 }, { costs: TERRAIN_COSTS, moves: 8 }, { costs: TERRAIN_COSTS, size: 2, turnCost: 1 }];

function askEverything(finder) {
  const avoid = TRIPS.map(({ to }) => to).slice(3);
  const queries = [{}, { exact: false }, { nearest: true }, { range: 3 }, { avoid }, { maxCost: 30 }];
  return TRIPS.map(({ from, to }, i) => [plain(finder.findPath(from, to, queries[i])), finder.nextStep(from, to)]);
}

describe('the heap', () => {
  it.each(AGENTS)('gets back all that a disposed pathfinder held: %o', (agent) => {
    const live = () => {
      const grid = gridOf(WORLD);
      const finder = new Pathfinder(grid, agent);
      askEverything(finder);
      grid.link(TRIPS[0].from, TRIPS[1].to);
      grid.setEntries(9, 9, ['up']);
      grid.fill(20, 20, 20, 3, 1);
      grid.setEdge({ x: 3, y: 3 }, { x: 4, y: 3 }, 1, { oneWay: true });
      finder.setExtraCost(5, 5, 2);
      askEverything(finder);
      const { from, to } = TRIPS[2];
      finder.findClosest(from, (x) => x === 0 && finder.findClosest(to, () => true).length > 1, { extraCost: MATRIX });
      finder.areaSize(from);
      const field = finder.field(to, { range: 1, avoid: [from], extraCost: MATRIX, maxCost: 20 });
      field.goalAt(from);
      field.dispose();
      finder.dispose();
      return heapBytes();
    };
    // The first life sizes the scratch memory that all pathfinders share.
    const settled = Math.max(live(), live());
    for (let i = 0; i < 10; i++) live();
    expect(live()).toBeLessThan(settled + 256);
  });

  it('stays flat through edits and queries', () => {
    const grid = gridOf(WORLD);
    const finder = new Pathfinder(grid, AGENTS[1]);
    const churn = () => {
      const random = new Random(1);
      for (let i = 0; i < 600; i++) {
        const { x, y } = randomCell(WORLD, random);
        const { from, to } = random.pick(TRIPS);
        const tile = grid.get(x, y);
        grid.set(x, y, tile === 1 ? 0 : 1);
        if (i % 10 === 0) grid.link(from, to);
        finder.findPath(from, to);
        grid.unlink(from, to);
        grid.set(x, y, tile);
      }
      askEverything(finder);
      return heapBytes();
    };
    const settled = churn();
    churn();
    expect(churn()).toBeLessThan(settled + 16_384);
    finder.dispose();
  });

  it('stays near its budget when nothing is disposed, and dropped pathfinders answer as before', () => {
    const grid = gridOf(WORLD);
    const first = AGENTS.map((agent) => new Pathfinder(grid, agent));
    const expected = first.map(askEverything);
    const budget = heapBytes() + 2 ** 20;
    setHeapLimits({ budget, spared: 2 });
    for (let i = 0; i < 300; i++) new Pathfinder(grid, AGENTS[1]).findPath(TRIPS[0].from, TRIPS[0].to);
    expect(heapBytes()).toBeLessThan(budget + 2 ** 19);
    expect(first.map(askEverything)).toEqual(expected);
  });

  it('findClosest answers the same when its test causes all that it works on to be dropped', () => {
    const finder = new Pathfinder(gridOf(WORLD), AGENTS[1]);
    const search = (meddle) => {
      const asked = [];
      const accept = (x, y) => {
        if (asked.push([x, y]) % 150 === 0) meddle();
        return (x * 5 + y) % 150 === 0 || asked.length === 300;
      };
      const paths = finder.findClosest(TRIPS[0].from, accept, { count: Infinity, maxCost: 60, extraCost: MATRIX });
      return { asked, costs: paths.map(({ cost }) => cost) };
    };
    const expected = search(() => {});
    const { version } = finder[internal].clearance;
    const actual = search(() => {
      setHeapLimits({ budget: 0, spared: 0 });
      new Pathfinder(finder.grid).isOpen(TRIPS[0].from);
    });
    expect(finder[internal].clearance.version).toBeGreaterThan(version);
    expect(actual.asked.sort()).toEqual(expected.asked.sort());
    expect(actual.costs).toEqual(expected.costs.map((cost) => expect.closeTo(cost, 6)));
  });
});
