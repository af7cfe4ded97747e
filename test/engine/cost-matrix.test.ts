// An `extraCost` that is a typed array. map-rules.test.ts holds it to the oracle.
import { expect, it, vi } from 'vitest';
import { CostMatrix } from '../../js/engine/matrix.js';
import { Grid, Pathfinder } from '../../js/index.js';
import { expectError } from '../support/refusals.js';
import { at, plain } from './helpers.js';

it('is read only where a short trip goes', () => {
  const finder = new Pathfinder(new Grid(1000, 1000), { moves: 8, diagonalCost: 1 });
  const list = vi.spyOn(CostMatrix.prototype, 'list');
  const extraCost = new Uint8Array(1e6).fill(2);
  expect(finder.findPath(at(500, 500), at(503, 500), { extraCost }).cost).toBe(9);
  expect(list.mock.calls.length).toBeGreaterThan(0);
  expect(list.mock.calls.length).toBeLessThan(20);
  list.mockRestore();
});

it.each([
  [Int8Array, 127, [-1, -128]],
  [Uint16Array, 1000, [1001, 65_535]],
  [Int16Array, 1000, [1001, -1]],
  [Uint32Array, 1000, [1001, 2 ** 32 - 1]],
  [Int32Array, 1000, [1001, -(2 ** 31)]],
  [Float32Array, 1000, [1000.001, -1e-30, Number.NaN, Infinity]],
  [Float64Array, 1000, [1000 + 1e-10, -1e-300, Number.NaN, Infinity]],
])('a bad cost is named wherever it lies, and a good one is not: %#', (Type, most, bad) => {
  const grid = new Grid(211, 157);
  const finder = new Pathfinder(grid);
  const count = grid.width * grid.height;
  const extraCost = new Type(count + 1).fill(most).subarray(1);
  const trip = () => finder.findPath(at(0, 0), at(1, 0), { extraCost });
  for (const place of [2, 3, 4097, count - 1]) {
    for (const cost of bad) {
      extraCost[place] = cost;
      expectError(trip, RangeError, `extraCost[${place}]`);
    }
    extraCost[place] = -0;
    expect(trip().cost).toBe(most + 1);
    extraCost[place] = most;
  }
});

it('refuses big integers and a wrong length', () => {
  const finder = new Pathfinder(new Grid(2, 1));
  const trip = (extraCost) => () => finder.findPath(at(0, 0), at(1, 0), { extraCost });
  expectError(trip(new BigUint64Array(2)), TypeError, 'extraCost[0]');
  expectError(trip(new Uint8Array(3)), RangeError, 'extraCost.length');
});

it.each([
  ['a Uint8Array', (count) => new Uint8Array(count)],
  ['a Buffer', (count) => Buffer.alloc(count)],
])('nothing that outlives the call sees %s change', (_, make) => {
  const finder = new Pathfinder(new Grid(80, 80), { moves: 8 });
  const [from, to] = [at(2, 40), at(70, 40)];
  const extraCost = make(80 * 80);
  for (let y = 30; y < 50; y++) extraCost.fill(99, y * 80 + 30, y * 80 + 40);
  const path = finder.findPath(from, to, { extraCost });
  const range = finder.movementRange(from, 90, { extraCost });
  const field = finder.field(to, { extraCost, maxCost: 90 });
  const search = finder.startSearch(from, to, { extraCost });
  const [closest] = finder.findClosest(from, (x, y) => x === to.x && y === to.y, { extraCost });
  const smoothed = () => [path, range.pathTo(to), field.pathFrom(from), closest].map((one) => finder.smooth(one));
  const before = smoothed();
  expect(before.every((waypoints) => waypoints.length > 2)).toBe(true);

  extraCost.fill(0);
  finder.grid.set(79, 79, 1);
  while (!search.advance(0)) finder.findPath(to, from, { extraCost });
  expect(smoothed()).toEqual(before);
  expect(plain(search.path)).toEqual(plain(path));
});

it('a wide agent’s search in slices is priced alike when it gains a price for a tile that is not there', () => {
  const finder = new Pathfinder(new Grid(200, 200), { size: 2 });
  const extraCost = new Uint8Array(200 * 200).map((_, i) => 1 + (i % 7));
  const expected = finder.findPath(at(0, 0), at(190, 190), { extraCost }).cost;
  const search = finder.startSearch(at(0, 0), at(190, 190), { extraCost });
  expect(search.advance(0)).toBe(false);
  finder.setCosts({ 0: 1, 5: 3 });
  search.advance(Infinity);
  expect(search.path.cost).toBe(expected);
});
