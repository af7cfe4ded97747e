// One-way edges, and what is told of links, by example. map-rules.test.ts holds them to the oracle.
import { describe, expect, it } from 'vitest';
import { Crowd, Grid, Pathfinder } from '../../js/index.js';
import { expectError } from '../support/refusals.js';
import { at, finderOn } from './helpers.js';

const ONE_WAY = { oneWay: true };
const [WEST, EAST] = [at(0, 0), at(1, 0)];

describe('a one-way edge', () => {
  it('leaves the way back as it was', () => {
    const grid = new Grid(2, 1);
    const ways = () => [grid.getEdge(WEST, EAST), grid.getEdge(EAST, WEST)];
    grid.setEdge(WEST, EAST, 1);
    grid.setEdge(EAST, WEST, 2, ONE_WAY);
    expect(ways()).toEqual([1, 2]);
    grid.setEdge(WEST, EAST, null, ONE_WAY);
    expect(ways()).toEqual([null, 2]);
    grid.setEdge(WEST, EAST, 3);
    expect(ways()).toEqual([3, 3]);
    expectError(() => grid.setEdge(WEST, EAST, 1, { oneWay: 1 } as never), TypeError, 'oneWay');
    expectError(() => grid.setEdge(WEST, EAST, 1, { oneway: true } as never), TypeError, 'oneway');
    expect(ways()).toEqual([3, 3]);
  });

  it('stops steps one way, and sight, diagonals and footprints both ways', () => {
    const { grid, finder } = finderOn('..\n..', { moves: 8 });
    for (const y of [0, 1]) grid.setEdge(at(1, y), at(0, y), 1, ONE_WAY);
    expect([finder.findPath(WEST, at(1, 1)).cost, finder.findPath(EAST, WEST)]).toEqual([2, null]);
    expect([finder.canMoveStraight(WEST, EAST), finder.canMoveStraight(EAST, WEST)]).toEqual([true, false]);
    expect([finder.canSee(WEST, EAST), finder.canSee(EAST, WEST)]).toEqual([false, false]);
    expect(new Pathfinder(grid, { size: 2 }).isOpen(WEST)).toBe(false);
  });

  it('on a sector’s border leaves a portal for the way that is open', () => {
    const grid = new Grid(100, 100);
    for (let y = 0; y < 100; y++) grid.setEdge(at(8, y), at(7, y), 1, ONE_WAY);
    const finder = new Pathfinder(grid);
    expect([finder.isReachable(WEST, at(99, 99)), finder.isReachable(at(99, 99), WEST)]).toEqual([true, false]);
    expect(finder.findPath(WEST, at(99, 99), { exact: false }).cost).toBe(198);
  });

  it('is told from its reverse by a saved crowd', () => {
    const finderWith = (a, b) => {
      const { grid, finder } = finderOn('..');
      grid.setEdge(a, b, 1, ONE_WAY);
      return finder;
    };
    const saved = new Crowd(finderWith(WEST, EAST)).toBytes();
    expect(Crowd.fromBytes(saved, finderWith(WEST, EAST)).size).toBe(0);
    expect(() => Crowd.fromBytes(saved, finderWith(EAST, WEST))).toThrow(RangeError);
  });
});

describe('getLink and linkAt', () => {
  const JUMP = { cost: 2, oneWay: true, kind: 7 };
  const DOOR = { cost: 0.5, oneWay: false, kind: undefined };

  function linked() {
    const scene = finderOn('..#...', { edgeCosts: { 7: 1 } });
    scene.grid.link(at(1, 0), at(3, 0), JUMP);
    scene.grid.link(at(5, 0), at(4, 0), { cost: 0.5 });
    return scene;
  }

  it('getLink tells of the link that leads that way', () => {
    const { grid } = linked();
    expect([grid.getLink(at(1, 0), at(3, 0)), grid.getLink(at(3, 0), at(1, 0))]).toEqual([JUMP, null]);
    expect([grid.getLink(at(4, 0), at(5, 0)), grid.getLink(at(5, 0), at(4, 0))]).toEqual([DOOR, DOOR]);
    expectError(() => grid.getLink(at(1, 0), at(6, 0)), RangeError, 'to.x');
  });

  it.each([
    ['findPath', (finder) => finder.findPath(at(0, 0), at(5, 0))],
    ['findClosest', (finder) => finder.findClosest(at(0, 0), (x) => x === 5)[0]],
    ['a field', (finder) => finder.field(at(5, 0)).pathFrom(at(0, 0))],
    ['a range', (finder) => finder.movementRange(at(0, 0), 9).pathTo(at(5, 0))],
  ])('a path from %s tells a link from a step, even between neighbours and after an edit', (_, find) => {
    const { grid, finder } = linked();
    const path = find(finder);
    grid.unlink(at(1, 0), at(3, 0));
    expect([0, 1, 2, 3, -1].map((index) => path.linkAt(index))).toEqual([null, null, JUMP, null, DOOR]);
    expectError(() => path.linkAt(5), RangeError, 'index');
  });
});
