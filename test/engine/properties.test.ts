// Every kind of query against the oracle, over all mixes of options.
import assert from 'node:assert/strict';
import fc from 'fast-check';
import { describe, it } from 'vitest';
import { Path, Pathfinder } from '../../js/index.js';
import { Random } from '../../scenes/random.js';
import {
  agents,
  cellNear,
  cellPicker,
  randomAim,
  randomAvoid,
  randomHeading,
  runs,
  seeds,
  worlds,
} from '../support/arbitraries.js';
import { gridOf } from '../support/grids.js';
import { costsFrom } from '../support/oracle.js';
import { Rules } from '../support/rules.js';
import { checkAnswer, walk } from '../support/validate.js';
import { cellsOf, sameCell } from '../support/world.js';
import { about, withRegionSize } from './helpers.js';

const regionSizes = fc.constantFrom(undefined, undefined, 0, 12, 40);

const SCALES = [
  { name: 'maps of a sector or two', limits: { maxSide: 12 }, count: 200 },
  { name: 'small maps', limits: { minSide: 5, maxSide: 42 }, count: 100 },
  { name: 'thin maps', limits: { maxSide: 200, maxCells: 1200 }, count: 30 },
  { name: 'maps of many regions', limits: { minSide: 55, maxSide: 105 }, count: 20 },
];

describe.each(SCALES)('on $name', ({ limits, count }) => {
  function forAll(check, worldLimits = limits) {
    const property = fc.property(worlds(worldLimits), agents(), regionSizes, seeds, (world, agent, size, seed) => {
      const random = new Random(seed);
      const finder = () => new Pathfinder(gridOf(world), agent);
      withRegionSize(size, () =>
        check({ world, agent, random, finder: finder(), pick: cellPicker(world, agent, random) }),
      );
    });
    fc.assert(property, runs(count));
  }

  function checkPlainQueries({ world, agent, random, finder, pick }) {
    const from = pick();
    const heading = randomHeading(agent, random);
    const costs = costsFrom(world, agent, from, { heading });
    for (let i = 0; i < 8; i++) {
      const to = i < 2 ? cellNear(world, from, 10, random) : pick();
      const cheapest = costs[to.y * world.width + to.x];
      const budgets = cheapest < Infinity ? [cheapest, cheapest * 0.9999, cheapest * 1.02] : [1e9];
      for (const options of [{}, { exact: false }, { maxCost: random.pick(budgets), exact: random.chance(0.3) }]) {
        const query = { heading, ...options };
        about({ from, to, query }, () =>
          checkAnswer(world, agent, finder.findPath(from, to, query), from, to, query, costs),
        );
      }
    }
  }

  it('finds a legal path with a true cost exactly when there is one, and the cheapest by default', () => {
    forAll(checkPlainQueries, { ...limits, plain: true });
  });

  it('does so with links and one-way cells', () => {
    forAll(checkPlainQueries);
  });

  it('does so with many goals, range, nearest, avoid and maxCost together', () => {
    const into = new Path();
    forAll(({ world, agent, random, finder, pick }) => {
      const from = pick();
      const heading = randomHeading(agent, random);
      const avoid = random.chance(0.5) ? randomAvoid(world, from, random) : undefined;
      const costs = costsFrom(world, agent, from, { heading, avoid });
      for (let i = 0; i < 8; i++) {
        const [to, aim] = randomAim(world, from, pick, random);
        for (const exact of [false, true]) {
          const query = { ...aim, exact, heading, avoid };
          about({ from, to, query }, () => {
            checkAnswer(world, agent, finder.findPath(from, to, { ...query, into }), from, to, query, costs);
          });
        }
      }
    });
  });

  it('knows what is open and what is reachable', () => {
    forAll(({ world, agent, random, finder, pick }) => {
      const rules = new Rules(world, agent);
      assert.deepEqual(
        cellsOf(world).filter((cell) => finder.isOpen(cell) !== rules.isOpen(cell)),
        [],
      );
      const from = pick();
      const avoid = randomAvoid(world, from, random);
      const costs = costsFrom(world, { ...agent, turnCost: 0 }, from);
      const costsAround = costsFrom(world, { ...agent, turnCost: 0 }, from, { avoid });
      for (let i = 0; i < 30; i++) {
        const to = i === 0 ? from : i < 8 ? cellNear(world, from, 6, random) : pick();
        const reachable = costs[rules.indexOf(to)] < Infinity;
        about({ from, to }, () => {
          assert.equal(finder.isReachable(from, to), reachable, 'isReachable');
          const estimate = finder.estimateCost(from, to);
          assert.equal(estimate < Infinity, reachable, `estimateCost is ${estimate}`);
          assert.equal(estimate > 0, !sameCell(from, to), `estimateCost is ${estimate}`);
        });
        about({ from, to, avoid }, () => {
          assert.equal(finder.isReachable(from, to, { avoid }), costsAround[rules.indexOf(to)] < Infinity);
        });
      }
    });
  });

  it('arrives by repeating nextStep whenever there is a route', () => {
    forAll(({ world, agent, finder, pick }) => {
      const rules = new Rules(world, agent);
      const from = pick();
      const costs = costsFrom(world, { ...agent, turnCost: 0 }, from);
      for (const to of [pick(), pick(), pick()]) {
        about({ from, to }, () => {
          const trail = [from];
          const seen = new Set([rules.indexOf(from)]);
          for (let next = finder.nextStep(from, to); next !== null; next = finder.nextStep(next, to)) {
            assert.ok(!seen.has(rules.indexOf(next)), `the walk comes back to (${next.x}, ${next.y})`);
            seen.add(rules.indexOf(next));
            trail.push(next);
          }
          walk(rules, trail);
          assert.deepEqual(trail.at(-1), costs[rules.indexOf(to)] < Infinity ? to : from);
        });
      }
    });
  });
});
