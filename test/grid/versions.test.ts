import { readFileSync } from 'node:fs';
import { runInNewContext } from 'node:vm';
import { crc32 } from 'node:zlib';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { Way } from '../../js/grid/edges.js';
import { Grid } from '../../js/index.js';
import { internal } from '../../js/internal.js';
import { Random } from '../../scenes/random.js';
import { cellNear, randomCell, runs, seeds, worlds } from '../support/arbitraries.js';
import { gridOf } from '../support/grids.js';
import { sameCell } from '../support/world.js';

/** Never regenerate these files: every release must open them. */
const [VERSION_1, VERSION_2, VERSION_3] = [1, 2, 3].map((version) =>
  readFileSync(new URL(`../fixtures/version-${version}.grid`, import.meta.url)),
);

const at = (x: number, y: number) => ({ x, y });

function contentsOf(grid: Grid) {
  const { width, tiles, barred, links, edges } = grid[internal];
  return {
    width,
    tiles,
    barred: barred ?? new Uint8Array(tiles.length),
    links: [...links.values()],
    edges: edges.values(),
  };
}

const EDITS: ((grid: Grid) => void)[] = [
  (grid) => grid.fill(2, 0, 1, 5, 1),
  (grid) => grid.setEntries(4, 2, ['up']),
  (grid) => grid.link(at(9, 0), at(0, 0), { cost: 2.5, kind: -3 }),
  (grid) => grid.link(at(1, 1), at(5, 5)),
  (grid) => grid.link(at(4, 8), at(0, 2), { oneWay: true, kind: 0 }),
  (grid) => grid.setEdge(at(0, 0), at(1, 0), 1),
  (grid) => grid.setEdge(at(7, 7), at(8, 8), 2 ** 31 - 1),
  (grid) => grid.setEdge(at(9, 1), at(9, 0), 1),
  (grid) => grid.setEdge(at(7, 4), at(8, 3), -(2 ** 31)),
  (grid) => grid.setEdge(at(9, 8), at(8, 8), 0),
];

const ONE_WAY = { oneWay: true };
const EDITS_3: typeof EDITS = [
  ...EDITS,
  (grid) => grid.setEdge(at(3, 3), at(4, 3), 5, ONE_WAY),
  (grid) => grid.setEdge(at(8, 7), at(7, 7), -6, ONE_WAY),
  (grid) => grid.setEdge(at(5, 7), at(5, 8), 7, ONE_WAY),
  (grid) => grid.setEdge(at(5, 8), at(5, 7), 0, ONE_WAY),
  (grid) => grid.setEdge(at(0, 6), at(1, 5), 5, ONE_WAY),
];

function sample(edits = EDITS): Grid {
  const grid = new Grid(10, 9);
  for (const edit of edits) edit(grid);
  return grid;
}

function sealed(bytes: Iterable<number>): Buffer {
  const copy = Buffer.from([...bytes]);
  copy.writeUInt32LE(copy.length, 6);
  copy.writeUInt32LE(crc32(copy.subarray(0, -4)), copy.length - 4);
  return copy;
}

/** An empty grid of 2 × 2 as version 2, with the given bytes for its two kind lists. */
function withLists(...lists: number[]): Buffer {
  const head = [...new Grid(2, 2).toBytes().subarray(0, -4)].fill(2, 4, 5);
  return sealed([...head, ...lists, 0, 0, 0, 0]);
}
const asVersion3 = (bytes: Buffer) => sealed([...bytes].fill(3, 4, 5));
const NO_KINDS = [0, 0, 0, 0];
/** A list of one: the code of its gap, and then a plane with the least value 9, no bits and a run of 1. */
const oneKind = (...gap: number[]) => [1, 0, 0, 0, ...gap, 9, 0, 0, 0, 0, 1];

it('opens the version 2 file', () => {
  expect(contentsOf(Grid.fromBytes(VERSION_2))).toEqual(contentsOf(sample()));
});

it('writes those very bytes, whatever the order of the edits', () => {
  expect(Buffer.from(sample().toBytes())).toEqual(VERSION_2);
  expect(Buffer.from(sample([...EDITS].reverse()).toBytes())).toEqual(VERSION_2);
});

it('opens the version 3 file, and writes those very bytes whatever the order of the edits', () => {
  const grid = Grid.fromBytes(VERSION_3);
  expect(contentsOf(grid)).toEqual(contentsOf(sample(EDITS_3)));
  expect([grid.getEdge(at(3, 3), at(4, 3)), grid.getEdge(at(4, 3), at(3, 3))]).toEqual([5, null]);
  expect([grid.getEdge(at(5, 7), at(5, 8)), grid.getEdge(at(5, 8), at(5, 7))]).toEqual([7, 0]);
  expect(Buffer.from(sample([...EDITS_3].reverse()).toBytes())).toEqual(VERSION_3);
});

it('writes a one-way edge as docs/format.md says', () => {
  const grid = new Grid(2, 2);
  grid.setEdge(at(1, 1), at(1, 0), 9, ONE_WAY);
  const lists = [...NO_KINDS, ...NO_KINDS, ...NO_KINDS, ...oneKind(0b11100)];
  expect(Buffer.from(grid.toBytes())).toEqual(asVersion3(withLists(...lists)));
});

it('writes version 2, byte for byte, once both ways of every edge are alike', () => {
  const grid = Grid.fromBytes(VERSION_2);
  grid.setEdge(at(0, 0), at(1, 0), null, ONE_WAY);
  expect(grid.toBytes()[4]).toBe(3);
  grid.setEdge(at(0, 0), at(1, 0), 1, ONE_WAY);
  expect(Buffer.from(grid.toBytes())).toEqual(VERSION_2);
});

it('writes an edge as docs/format.md says', () => {
  const grid = new Grid(2, 2);
  grid.setEdge(at(1, 1), at(1, 0), 9);
  // Its place is 4 × 1 + 2, and so its gap is 7: two zeros, a one, and 3 in two bits.
  expect(Buffer.from(grid.toBytes())).toEqual(withLists(...NO_KINDS, ...oneKind(0b11100)));
});

it('writes version 1, byte for byte, when the last edge and kind are gone', () => {
  const grid = Grid.fromBytes(VERSION_1);
  grid.setEdge(at(0, 0), at(1, 1), 4);
  expect(grid.toBytes()[4]).toBe(2);
  grid.setEdge(at(0, 0), at(1, 1), null);
  grid.link(at(3, 0), at(0, 0), { cost: 0.1, kind: 0 });
  expect(grid.toBytes()[4]).toBe(2);
  grid.link(at(3, 0), at(0, 0), { cost: 0.1 });
  expect(Buffer.from(grid.toBytes())).toEqual(VERSION_1);
});

it('keeps any edges and kinds', () => {
  const kinds = fc.array(fc.oneof(fc.nat(2), fc.integer()), { maxLength: 300, size: 'max' });
  const property = fc.property(worlds({ maxSide: 20 }), kinds, seeds, (world, drawn, seed) => {
    const [grid, random] = [gridOf(world), new Random(seed)];
    for (const kind of drawn) {
      const a = randomCell(world, random);
      const b = cellNear(world, a, 1, random);
      if (sameCell(a, b)) continue;
      if (random.chance(0.9)) grid.setEdge(a, b, kind, { oneWay: seed % 2 === 0 && random.chance(0.5) });
      else grid.link(a, b, { kind, oneWay: random.chance(0.5) });
    }
    expect(contentsOf(Grid.fromBytes(grid.toBytes()))).toEqual(contentsOf(grid));
  });
  fc.assert(property, runs(60));
});

it('takes under a byte for each edge of a long fence', () => {
  const grid = new Grid(1000, 2);
  for (let x = 0; x < 1000; x++) grid.setEdge(at(x, 0), at(x, 1), 123_456);
  expect(grid.toBytes().length).toBeLessThan(1000);
});

it.each([2, 3])('refuses every truncation and every flipped bit of version %i', (version) => {
  const saved = version === 2 ? VERSION_2 : VERSION_3;
  for (let length = 1; length < saved.length; length++) {
    expect(() => Grid.fromBytes(saved.subarray(0, length))).toThrow(/truncated/);
  }
  for (let bit = 0; bit < saved.length * 8; bit++) {
    const flipped = saved.map((byte, i) => (i === bit >> 3 ? byte ^ (1 << (bit & 7)) : byte));
    expect(() => Grid.fromBytes(flipped)).toThrow(RangeError);
  }
});

it.each([
  ['a later version', sealed([...VERSION_2].fill(4, 4, 5)), /version 4, newer than the 3 that this release reads/],
  ['edges in version 1', sealed([...VERSION_2].fill(1, 4, 5)), /damaged: bytes are left over/],
  ['version 2 without its lists', withLists(), /damaged: it claims version 2/],
  ['version 3 without its lists', asVersion3(VERSION_2), /damaged: it claims version 3/],
  ['one-way edges in version 2', sealed([...VERSION_3].fill(2, 4, 5)), /damaged: bytes are left over/],
  [
    'an edge that is listed twice',
    asVersion3(withLists(...NO_KINDS, ...oneKind(1), ...oneKind(1), ...NO_KINDS)),
    /damaged: an edge is both two-way and one-way/,
  ],
  ['a kind for no link', withLists(...oneKind(1), ...NO_KINDS), /damaged: the place of a link's kind/],
  ['an edge off the left side', withLists(...NO_KINDS, ...oneKind(0b00100)), /damaged: an edge's far cell\.x/],
  ['an edge past the last cell', withLists(...NO_KINDS, ...oneKind(0b110000, 0)), /damaged: the place of an edge/],
  ['four billion edges', withLists(...NO_KINDS, 255, 255, 255, 255, 255), /damaged: the contents end early/],
])('says what is wrong with %s', (_, bytes, message) => {
  expect(() => Grid.fromBytes(bytes)).toThrow(message);
});

it('gives a sound grid or a RangeError for wrong contents under a right checksum', () => {
  const property = fc.property(fc.integer({ min: 14, max: VERSION_3.length - 5 }), fc.nat(255), (place, byte) => {
    let grid: Grid;
    try {
      grid = Grid.fromBytes(sealed(VERSION_3.map((old, i) => (i === place ? byte : old))));
    } catch (error) {
      return error instanceof RangeError && /damaged/.test(error.message);
    }
    const steps = [at(1, 0), at(1, 1), at(0, 1), at(-1, 1)];
    return contentsOf(grid).edges.every(({ x, y, direction, way, kind }) => {
      const ends = [at(x, y), at(x + steps[direction].x, y + steps[direction].y)];
      const [a, b] = way === Way.Back ? ends.reverse() : ends;
      return grid.getEdge(a, b) === kind;
    });
  });
  fc.assert(property, runs(1000));
});

it('takes arrays and buffers from another realm', () => {
  const bytes = runInNewContext(`new Uint8Array([${[...VERSION_2]}])`);
  expect(bytes).not.toBeInstanceOf(Uint8Array);
  for (const saved of [bytes, bytes.buffer]) expect(Buffer.from(Grid.fromBytes(saved).toBytes())).toEqual(VERSION_2);
  for (const source of ['[4, 5]', 'Int32Array.of(4, 5)', 'Float32Array.of(4, 5)']) {
    const tiles = runInNewContext(source);
    const edited = new Grid(2, 1);
    edited.setTiles(0, 0, 2, 1, tiles);
    const grids = [edited, Grid.fromArray(2, 1, tiles), Grid.fromRows(runInNewContext(`[${source}]`))];
    expect(grids.map((grid) => grid.get(1, 0))).toEqual([5, 5, 5]);
  }
});
