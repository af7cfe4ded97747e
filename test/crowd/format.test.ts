// The numbers of a saved crowd are all that another release reads. Here they are written as docs/crowd-format.md lays
// them out, with no code or constant of the library's, so a change to a record, an enum or a fingerprint shows.
// What these tests expect of a version must never change.
import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { Crowd, Grid, Pathfinder, type PathfinderOptions } from '../../js/index.js';
import { runs } from '../support/arbitraries.js';
import { forTrials } from '../support/trials.js';
import { FEATURES, Game } from './game.js';
import { outpostGround } from './outpost.js';
import { at } from './referee.js';

/** Where the fingerprint of the kernels lies among the numbers. */
const KERNELS = 6;
const NONE = -1;
const HEADINGS = ['right', 'down-right', 'down', 'down-left', 'left', 'up-left', 'up', 'up-right', undefined];

const point = (x: number, y: number) => x + 65536 * y;

function hashOfWords(words: ArrayLike<number>) {
  let hash = words.length;
  for (let i = 0; i < words.length; i += 2) {
    const sum = (Math.imul(hash ^ words[i], 0x9e3779b1) + Math.imul(words[i + 1] ?? 0, 0x85ebca6b)) | 0;
    hash = (sum << 15) | (sum >>> 17);
  }
  return hash >>> 0;
}

const hashOf = (numbers: number[]) => hashOfWords(new Int32Array(Float64Array.from(numbers).buffer));

/** With 0 for the kernels. */
function numbersOf(bytes: Uint8Array) {
  const data = new DataView(bytes.buffer, bytes.byteOffset);
  return Array.from({ length: data.getUint32(16, true) }, (_, i) =>
    i === KERNELS ? 0 : data.getFloat64(24 + 8 * i, true),
  );
}

/** As another release would save them: with records that mean nothing to this one. */
function savedElsewhere(numbers: number[]) {
  const recordBytes = 100;
  const bytes = new Uint8Array(24 + 8 * numbers.length + recordBytes).fill(0xab);
  const words = new Int32Array(bytes.buffer);
  new Float64Array(bytes.buffer, 24, numbers.length).set(numbers);
  words.set([0x43505389, 2, bytes.length, 0, numbers.length, recordBytes]);
  words[3] = hashOfWords(words.subarray(4));
  return bytes;
}

/** Tile 2 at (1, 0), a wall at (2, 0), two links that are made out of order, and an edge. */
function drawGround() {
  const grid = new Grid(12, 10);
  grid.set(1, 0, 2);
  grid.set(2, 0, 1);
  grid.link(at(9, 9), at(5, 9), { cost: 7 });
  grid.link(at(11, 0), at(9, 0), { cost: 6, oneWay: true, kind: 4 });
  grid.setEdge(at(6, 1), at(6, 0), 5);
  const tiles = Array.from({ length: 120 }, (_, i) => [0, 2, 1][i] ?? 0);
  const links = [point(11, 0), point(9, 0), 6, 1, 4, point(5, 9), point(9, 9), 7, 0, Infinity];
  return { grid, head: [12, 10, hashOf([hashOfWords(tiles), 0, hashOf(links), hashOf([6, 0, 2, 5])])] };
}

const COSTS = { costs: { 0: 1, 2: 3 }, edgeCosts: { 4: 0.5, 5: 2 } };
const fingerprintOf = (agent: number[]) => hashOf([...agent, 1, 3, Infinity, 0.5, 2]);

describe('numbers that are written from the manual', () => {
  it.each<[PathfinderOptions, number[]]>([
    [{}, [1, 1, 0, 0, Math.SQRT2, 0, 0]],
    [{ size: { width: 2, height: 3 }, turnCost: 1.5, ties: 'line' }, [2, 3, 0, 0, Math.SQRT2, 1.5, 1]],
    [{ moves: 8, diagonalCost: 1.5 }, [1, 1, 1, 0, 1.5, 0, 0]],
    [{ moves: 8, corners: 'cut' }, [1, 1, 1, 1, Math.SQRT2, 0, 0]],
    [{ moves: 8, corners: 'squeeze' }, [1, 1, 1, 2, Math.SQRT2, 0, 0]],
    [{ moves: 6, layout: 'even-r' }, [1, 1, 2, 0, Math.SQRT2, 0, 0]],
    [{ moves: 6, layout: 'odd-r' }, [1, 1, 3, 0, Math.SQRT2, 0, 0]],
    [{ moves: 6, layout: 'even-q' }, [1, 1, 4, 0, Math.SQRT2, 0, 0]],
    [{ moves: 6, layout: 'odd-q' }, [1, 1, 5, 0, Math.SQRT2, 0, 0]],
  ])('know the grid, and a pathfinder with %j', (options, agent) => {
    const { grid, head } = drawGround();
    const numbers = [...head, 0, fingerprintOf(agent), 3, 0, 0, 0, 0];
    for (const equal of [grid, Grid.fromBytes(grid.toBytes())]) {
      const crowd = Crowd.fromBytes(savedElsewhere(numbers), new Pathfinder(equal, { ...COSTS, ...options }));
      expect(numbersOf(crowd.toBytes())).toEqual(numbers);
    }
  });

  it('are those that are saved for every order and heading, and open as those', () => {
    const { grid, head } = drawGround();
    const [finder, eyes] = [0, 1].map((turnCost) => new Pathfinder(grid, { ...COSTS, moves: 8, turnCost }));
    const [own, sight] = [0, 1].map((turnCost) => fingerprintOf([1, 1, 1, 0, Math.SQRT2, turnCost, 0]));
    const field = finder.field([at(3, 3)], { maxCost: 40, goalCosts: [2], extraCost: [{ x: 4, y: 5, cost: 6 }] });
    const away = finder.fleeField(at(7, 8), { distance: 9 });
    const others = [eyes, field, away];
    const crowd = new Crowd(finder, { congestion: 4.5 });
    const units = HEADINGS.map((heading, id) =>
      crowd.add(at(id, 6), { heading: heading as never, team: id - 2, layer: id % 8, speed: id / 4 }),
    );
    units[1].hold();
    units[2].moveTo([at(1, 2), at(3, 4)], { range: 2, sight: eyes, nearest: true });
    units[3].follow(field);
    units[4].follow(away);
    units[5].chase(units[8], { range: 3, minRange: 2 });
    units[6].engage();
    units[7].engage({ within: 5, toward: at(10, 2) });
    crowd.moveGroup([units[8]], at(3, 8), { offsets: [at(1, 0)], together: true });

    const fieldPrint = hashOf([own, 0, 40, 2, point(3, 3), 2, point(4, 5), 6]);
    const awayPrint = hashOf([own, 1, 9, 2, point(7, 8), 0]);
    const plain = [NONE, 0, NONE, NONE, 0, 0, 0, 0, 0, NONE];
    const orders = [
      [0, ...plain, NONE, 0],
      [1, ...plain, NONE, 0],
      [2, 2, 1, NONE, NONE, 0, 0, 0, 0, 0, 1, sight, NONE, 2, point(1, 2), point(3, 4)],
      [3, ...plain, 2, fieldPrint, 0],
      [3, ...plain, 3, awayPrint, 0],
      [4, 3, 0, NONE, NONE, 0, 0, 2, 0, 0, NONE, 8, 0],
      [5, NONE, 0, NONE, NONE, 1, 0, 0, 0, 0, NONE, NONE, 0],
      [5, NONE, 0, 5, point(10, 2), 0, 0, 0, 0, 0, NONE, NONE, 0],
      [2, NONE, 0, NONE, NONE, 0, 0, 0, hashOf([point(3, 8), 1, 8, 1, 0]), 1, NONE, NONE, 1, point(4, 8)],
    ];
    const numbers = [
      ...[...head, 0, own, 4.5, 0, 9],
      ...[9, ...orders.flatMap((order, id) => [0, own, id % 8, id - 2, ...order])],
      ...[9, ...units.flatMap((_, id) => [id, id, point(id, 6), id, id / 4, 0, point(id, 6)])],
    ];
    expect(numbersOf(crowd.toBytes(others))).toEqual(numbers);
    const opened = Crowd.fromBytes(savedElsewhere(numbers), finder, others);
    expect([...opened].map((unit) => unit.heading)).toEqual(units.map((unit) => unit.heading));
    expect(numbersOf(opened.toBytes(others))).toEqual(numbers);
  });
});

describe('what another release has saved', () => {
  it('loses no number of the fixture of version 2', () => {
    const { finder, others } = outpostGround();
    const fixture = readFileSync(new URL('../fixtures/version-2.crowd', import.meta.url));
    expect(numbersOf(Crowd.fromBytes(fixture, finder, others).toBytes(others))).toEqual(numbersOf(fixture));
  });

  it('loses none of version 1, whose orders each gain three zeros', () => {
    const { finder, others } = outpostGround();
    const fixture = readFileSync(new URL('../fixtures/version-1.crowd', import.meta.url));
    const expected = numbersOf(fixture);
    for (let left = expected[8], i = 9; left > 0; left--) {
      const follows = expected[i + 4] === 3;
      expected.splice(i + 11, 0, 0, 0, 0);
      i += 14;
      i += (expected[i] === NONE ? 1 : 2) + (follows ? 2 : 1);
      i += 1 + expected[i];
    }
    expect(numbersOf(Crowd.fromBytes(fixture, finder, others).toBytes(others))).toEqual(expected);
  });

  it('opens whole at any tick of a random game, and its units know where they have arrived', () => {
    const lasting = (crowd: Crowd) =>
      [...crowd].map(({ id, x, y, team, speed, layer, size, heading, previous }) => {
        return { id, x, y, team, speed, layer, size, heading, previous };
      });
    const arrivals = (crowd: Crowd) => [...crowd].map((unit) => unit.arrived);
    forTrials('small', FEATURES, runs(12), (trial) => {
      const game = new Game(trial);
      const { crowd } = game.referee;
      for (let tick = 0; tick < 20; tick++) {
        game.meddle();
        game.tick();
        const numbers = numbersOf(crowd.toBytes(game.others));
        const opened = Crowd.fromBytes(savedElsewhere(numbers), game.finders[0], game.others);
        expect(lasting(opened)).toEqual(lasting(crowd));
        expect(numbersOf(opened.toBytes(game.others))).toEqual(numbers);
        opened.tick(0);
        expect(arrivals(opened)).toEqual(arrivals(crowd));
        opened.dispose();
      }
      crowd.dispose();
    });
  });
});
