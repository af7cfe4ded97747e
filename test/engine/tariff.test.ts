// Lasting costs and new prices, by example. map-rules.test.ts holds them to the oracle.
import { describe, expect, it, vi } from 'vitest';
import { Crowd, Grid, Pathfinder } from '../../js/index.js';
import { internal } from '../../js/internal.js';
import { expectError } from '../support/refusals.js';
import { at, finderOn } from './helpers.js';

/** How many sectors the pathfinder reads again after `change`. */
function sectorsRepaired(finder, change) {
  const { tariff } = finder[internal].clearance.agent;
  const before = tariff.edits?.revision ?? 0;
  change();
  return tariff.edits?.sectorsSince(before).length ?? 0;
}

describe('lasting costs', () => {
  it('add to the tile and to a query’s costs, for one pathfinder alone', () => {
    const { grid, finder } = finderOn('..2..', { costs: { 0: 1, 2: 3 } });
    const other = new Pathfinder(grid, { costs: { 0: 1, 2: 3 } });
    const field = finder.field(at(4, 0));
    finder.setExtraCost(2, 0, 0.1);
    expect([finder.getExtraCost(2, 0), finder.getExtraCost(1, 0), other.getExtraCost(2, 0)]).toEqual([0.1, 0, 0]);
    expect(field.costAt(at(0, 0))).toBeCloseTo(6.1, 12);
    expect(finder.findPath(at(0, 0), at(4, 0), { extraCost: [{ x: 2, y: 0, cost: 5 }] }).cost).toBeCloseTo(11.1, 12);
    expect(other.findPath(at(0, 0), at(4, 0)).cost).toBe(6);
    grid.set(2, 0, 0);
    expect(field.costAt(at(0, 0))).toBeCloseTo(4.1, 12);
  });

  it('block at Infinity, for sight too, until they are taken away', () => {
    const { finder } = finderOn('...');
    const answers = () => [finder.isOpen(at(1, 0)), finder.canSee(at(0, 0), at(2, 0))];
    finder.setExtraCosts(0, 0, 3, 1, Float32Array.of(0, Infinity, 0));
    expect(answers()).toEqual([false, false]);
    finder.setExtraCost(1, 0, 0);
    expect(answers()).toEqual([true, true]);
  });

  it('turn a unit that is on its way', () => {
    const { finder } = finderOn('.......\n.......');
    const crowd = new Crowd(finder);
    const unit = crowd.add(at(0, 0));
    unit.moveTo(at(6, 0));
    crowd.tick();
    finder.setExtraCost(4, 0, Infinity);
    const trail = Array.from({ length: 7 }, () => {
      crowd.tick();
      return at(unit.x, unit.y);
    });
    expect(trail).not.toContainEqual(at(4, 0));
    expect(trail.at(-1)).toEqual(at(6, 0));
  });

  it('are part of what a saved crowd checks', () => {
    const { grid, finder } = finderOn('....');
    const bare = new Crowd(finder).toBytes();
    finder.setExtraCost(2, 0, 5);
    const priced = new Crowd(finder).toBytes();
    expect(() => Crowd.fromBytes(bare, finder)).toThrow(RangeError);
    expect(() => Crowd.fromBytes(priced, new Pathfinder(grid))).toThrow(RangeError);
    expect(Crowd.fromBytes(priced, finder).size).toBe(0);
    finder.setExtraCost(2, 0, 0);
    expect(Crowd.fromBytes(bare, finder).size).toBe(0);
  });

  it('repair only the sectors in which one changed', () => {
    const finder = new Pathfinder(new Grid(64, 64));
    const matrix = new Uint8Array(64 * 64);
    const rewrite = () => sectorsRepaired(finder, () => finder.setExtraCosts(0, 0, 64, 64, matrix));
    expect(rewrite()).toBe(0);
    matrix[0] = matrix[4000] = 9;
    expect([rewrite(), rewrite()]).toEqual([2, 0]);
  });

  it('refuse a bad cost or place, and change nothing', () => {
    const { finder } = finderOn('...');
    for (const cost of [-1, 1001, Number.NaN]) expectError(() => finder.setExtraCost(0, 0, cost), RangeError, 'cost');
    expectError(() => finder.setExtraCost(0, 0, '1' as never), TypeError, 'cost');
    expectError(() => finder.setExtraCost(3, 0, 1), RangeError, 'x');
    expectError(() => finder.getExtraCost(0, 0.5), RangeError, 'y');
    expectError(() => finder.setExtraCosts(0, 0, 3, 1, [1, 2]), RangeError, 'costs.length');
    expectError(() => finder.setExtraCosts(1, 0, 3, 1, [1, 2, 3]), RangeError, 'width');
    expectError(() => finder.setExtraCosts(0, 0, 3, 1, [1, 2, -3]), RangeError, 'costs[2]');
    expect(finder.findPath(at(2, 0), at(0, 0)).cost).toBe(2);
    finder.dispose();
    expectError(() => finder.setExtraCost(0, 0, 1), TypeError, 'dispose()');
  });
});

describe('setCosts', () => {
  it('asks the same function again, once for each tile: a key opens the door', () => {
    const keys = new Set();
    const costs = vi.fn((tile) => (tile === 0 || keys.has(tile) ? 1 : undefined));
    const { finder } = finderOn('.2.', { costs });
    const field = finder.field(at(2, 0));
    keys.add(2);
    expect(finder.findPath(at(0, 0), at(2, 0))).toBeNull();
    costs.mockClear();
    finder.setCosts(costs);
    expect([finder.findPath(at(0, 0), at(2, 0)).cost, field.costAt(at(0, 0))]).toEqual([2, 2]);
    expect(costs.mock.calls.flat().sort()).toEqual([0, 2]);
  });

  it('prices edges and links anew only if it is given their costs', () => {
    const { grid, finder } = finderOn('..#.', { edgeCosts: { 5: 1, 6: 10 } });
    grid.setEdge(at(0, 0), at(1, 0), 5);
    grid.link(at(1, 0), at(3, 0), { kind: 6 });
    const cost = () => finder.findPath(at(0, 0), at(3, 0))?.cost;
    expect(cost()).toBe(13);
    finder.setCosts({ 0: 2 });
    expect(cost()).toBe(14);
    finder.setCosts({ 0: 2 }, { 5: 0, 6: 0 });
    expect(cost()).toBe(3);
    finder.setCosts({ 0: 2 }, { 5: 0 });
    expect(cost()).toBeUndefined();
  });

  it('repairs only the sectors that hold a tile whose price changed', () => {
    const grid = new Grid(64, 64);
    grid.set(9, 9, 2);
    grid.set(40, 9, 34);
    const finder = new Pathfinder(grid, { costs: { 0: 1, 34: 2 } });
    const reprice = (costs) => sectorsRepaired(finder, () => finder.setCosts(costs));
    expect(reprice({ 0: 1, 2: 1, 34: 2 })).toBe(1);
    expect(reprice({ 0: 1, 2: 1, 34: 2, 7: 3 })).toBe(0);
    grid.set(60, 60, 2);
    expect(reprice({ 0: 1, 34: 2 })).toBe(2);
  });

  it('is asked only about tiles that are still on the grid', () => {
    const { grid, finder } = finderOn('.2.');
    finder.setCosts({ 0: 1 });
    grid.set(1, 0, 0);
    const costs = vi.fn((_) => 1);
    finder.setCosts(costs);
    expect(costs.mock.calls).toEqual([[0]]);
  });

  it('changes nothing if any price is bad', () => {
    const { grid, finder } = finderOn('.2.', { costs: { 0: 1, 2: 3 }, edgeCosts: { 5: 1 } });
    grid.setEdge(at(0, 0), at(1, 0), 5);
    expectError(() => finder.setCosts((tile) => (tile === 2 ? 0 : 7)), RangeError, 'costs(2)');
    expectError(() => finder.setCosts({ 0: 7 }, () => -1), RangeError, 'edgeCosts(5)');
    expectError(() => finder.setCosts(undefined), TypeError, 'costs');
    expectError(() => finder.setCosts(() => Number(finder.isOpen(at(0, 0)))), TypeError, 'its own costs function');
    expect(finder.findPath(at(0, 0), at(2, 0)).cost).toBe(5);
  });
});
