// findClosest, by example, and with a test that calls the library. map-rules.test.ts holds it to the oracle.
import { describe, expect, it } from 'vitest';
import { Grid, Pathfinder } from '../../js/index.js';
import { expectError } from '../support/refusals.js';
import { at, finderOn, plain } from './helpers.js';

const endsOf = (paths) => paths.map((path) => [path.at(-1).x, path.at(-1).y, path.cost]);

it('goes by the way there, not by the straight line', () => {
  const { finder } = finderOn('.#.....\n.#.....\n.......');
  const isItem = (x, y) => y === 0 && [0, 5, 6].includes(x);
  expect(endsOf(finder.findClosest(at(2, 0), isItem))).toEqual([[5, 0, 3]]);
  expect(finder.findClosest(at(2, 0), isItem, { count: Infinity }).map(({ cost }) => cost)).toEqual([3, 4, 6]);
  expect(finder.findClosest(at(2, 0), isItem, { count: 9, maxCost: 4 })).toHaveLength(2);
  expect(finder.findClosest(at(2, 0), isItem, { count: 0 })).toEqual([]);
});

it('asks about the start first, even if it is blocked', () => {
  const { finder } = finderOn('#..');
  const paths = finder.findClosest(at(0, 0), () => true, { count: 2 });
  expect(paths.map((path) => [...path])).toEqual([[at(0, 0)], [at(0, 0), at(1, 0)]]);
});

it('counts the turn from the heading at the start', () => {
  const { finder } = finderOn('.....', { turnCost: 2 });
  const paths = finder.findClosest(at(1, 0), (x) => x % 4 === 0, { heading: 'right', count: 2 });
  expect(paths.map(({ cost }) => cost)).toEqual([3, 5]);
});

it('goes on past the costs that a narrow search can count', () => {
  const grid = new Grid(60, 1, 2);
  grid.set(0, 0, 0);
  const asked = [];
  const finder = new Pathfinder(grid, { costs: { 0: 0.1, 2: 1000 } });
  expect(endsOf(finder.findClosest(at(0, 0), (x) => asked.push(x) === 60))).toEqual([[59, 0, 59_000]]);
  expect(asked).toEqual([...Array(60).keys()]);
});

it('refuses bad arguments before it asks anything', () => {
  const { finder } = finderOn('...');
  const never = () => expect.unreachable();
  expectError(() => finder.findClosest(at(0, 0), [at(1, 0)] as never), TypeError, 'accept');
  expectError(() => finder.findClosest(at(3, 0), never), RangeError, 'from.x');
  for (const count of [-1, 1.5, Number.NaN])
    expectError(() => finder.findClosest(at(0, 0), never, { count }), RangeError, 'count');
  expectError(() => finder.findClosest(at(0, 0), never, { count: '2' as never }), TypeError, 'count');
  expectError(() => finder.findClosest(at(0, 0), never, { maxCost: -1 }), RangeError, 'maxCost');
  expectError(() => finder.findClosest(at(0, 0), never, { range: 1 } as never), TypeError, 'range');
  expectError(() => finder.findClosest(at(0, 0), never, { avoid: [at(9, 9)] }), RangeError, 'avoid[0]');
});

describe('a test that calls the library', () => {
  const SIDE = 40;
  const isItem = (x, y) => (x * 5 + y * 11) % 173 === 0;
  const extraCost = Uint8Array.from({ length: SIDE ** 2 }, (_, i) => i % 7);

  it('may ask any question, of this kind too, and the answer is the same', () => {
    const finder = new Pathfinder(new Grid(SIDE, SIDE), { moves: 8 });
    const options = { count: 6, extraCost };
    const other = { extraCost: new Uint8Array(SIDE ** 2).fill(200) };
    const meddle = (x, y) => {
      finder.findPath(at(x, y), at(0, 0), other);
      finder.findClosest(at(0, 0), (column) => column === 9, other);
      if (x === y) new Pathfinder(finder.grid).dispose();
      return isItem(x, y);
    };
    const expected = finder.findClosest(at(20, 20), isItem, options).map(plain);
    expect(finder.findClosest(at(20, 20), meddle, options).map(plain)).toEqual(expected);
  });

  it('may build on what it accepts', () => {
    const { grid, finder } = finderOn('.....');
    const build = (x) => x === 3 && grid.set(x, 0, 1) === undefined;
    expect(endsOf(finder.findClosest(at(0, 0), build))).toEqual([[3, 0, 3]]);
  });

  it('goes on over the new map, with no question twice, if it edits and then asks', () => {
    const grid = new Grid(SIDE, SIDE);
    const finder = new Pathfinder(grid);
    const asked = [];
    const fence = (x, y) => {
      if (asked.push(y * SIDE + x) === 5) {
        grid.fill(10, 0, 1, SIDE - 1, 1);
        finder.isOpen(at(0, 0));
      }
      return x === 11 && y === 0;
    };
    expect(endsOf(finder.findClosest(at(0, 0), fence))).toEqual([[11, 0, 11 + 2 * (SIDE - 1)]]);
    expect(new Set(asked).size).toBe(asked.length);
  });

  it('gets a path on the new map to what it accepts, or none if it has cut that off', () => {
    const wallAt = (cell) => {
      const { grid, finder } = finderOn('....\n....');
      const accept = (x, y) => {
        if (x !== 2 || y !== 0) return false;
        grid.set(cell.x, cell.y, 1);
        return !finder.isOpen(cell);
      };
      return endsOf(finder.findClosest(at(0, 0), accept));
    };
    expect([wallAt(at(1, 0)), wallAt(at(2, 0))]).toEqual([[[2, 0, 4]], []]);
  });

  it('may throw, or dispose of the pathfinder, and the next search is none the worse', () => {
    const { grid, finder } = finderOn('....');
    expect(() => finder.findClosest(at(0, 0), (x) => x > 1 && JSON.parse('{'))).toThrow(SyntaxError);
    expect(endsOf(finder.findClosest(at(3, 0), (x) => x === 0))).toEqual([[0, 0, 3]]);
    expectError(() => finder.findClosest(at(0, 0), (x) => x === 2 && finder.dispose()), TypeError, 'dispose()');
    expect(endsOf(new Pathfinder(grid).findClosest(at(3, 0), (x) => x === 0))).toEqual([[0, 0, 3]]);
  });
});
