// Jump point search keeps what it scans. That must never show in an answer, and must stay within its share of memory.
import { describe, expect, it } from 'vitest';
import { heapBytes } from '../../js/engine/residents.js';
import { releaseScratch } from '../../js/engine/shared-query.js';
import { Pathfinder } from '../../js/index.js';
import { noiseMap } from '../../scenes/generated.js';
import { Random } from '../../scenes/random.js';
import { cellPicker, SEED, SOAK } from '../support/arbitraries.js';
import { gridOf } from '../support/grids.js';
import { costsFrom } from '../support/oracle.js';
import type { Agent } from '../support/rules.js';
import { checkAnswer } from '../support/validate.js';
import { at, blankWorld, editWorld, worldOf } from '../support/world.js';
import { about, plain } from './helpers.js';

const EXACT = { exact: true };

/** A wall of up to 14 × 14 cells, often a thin one. */
function wallIn(width: number, height: number, random: Random) {
  const [across, down] = [0, 1].map(() => random.pick([1, 1 + random.below(14)]));
  return [random.below(width - across + 1), random.below(height - down + 1), across, down];
}

function sparseWorld(width: number, height: number, random: Random) {
  return blankWorld(
    width,
    height,
    ...Array.from({ length: (width * height) / 150 }, () => wallIn(width, height, random)),
  );
}

describe.each([
  {},
  { size: 2 },
  { moves: 8 },
  { moves: 8, diagonalCost: 1 },
  { moves: 8, diagonalCost: 2 },
  { moves: 8, corners: 'cut', diagonalCost: 1.5 },
  { moves: 8, corners: 'cut', diagonalCost: 2 },
  { moves: 8, corners: 'squeeze' },
  { moves: 8, corners: 'squeeze', diagonalCost: 1 },
] as Agent[])('a pathfinder for %j that has answered before', (agent) => {
  it('gives the cheapest path, and the same one as a new pathfinder, through edits and from blocked starts', () => {
    const random = new Random(SEED);
    const world = sparseWorld(100, 75, random);
    const grid = gridOf(world);
    const finder = new Pathfinder(grid, agent);
    for (let round = 0; round < 3 * SOAK; round++) {
      const [x, y, width, height] = wallIn(world.width, world.height, random);
      const tile = round % 3 === 1 ? 0 : 1;
      editWorld(world, { kind: 'fill', x, y, width, height, tile });
      grid.fill(x, y, width, height, tile);
      const pick = cellPicker(world, agent, random);
      const from = round % 3 === 2 ? at(x, y) : pick();
      const costs = costsFrom(world, agent, from);
      for (const to of Array.from({ length: 5 }, pick)) {
        finder.findPath(pick(), pick(), EXACT);
        const fresh = new Pathfinder(grid, agent);
        about({ round, from, to }, () => {
          const path = finder.findPath(from, to, EXACT);
          checkAnswer(world, agent, path, from, to, EXACT, costs);
          expect(plain(path)).toEqual(plain(fresh.findPath(from, to, EXACT)));
          if (!path?.cost) return;
          expect(finder.findPath(from, to, { ...EXACT, maxCost: path.cost })?.cost).toBeCloseTo(path.cost);
          expect(finder.findPath(from, to, { ...EXACT, maxCost: path.cost - 0.1 })).toBeNull();
        });
        fresh.dispose();
      }
    }
  });

  it('takes a link exactly where that is cheaper, though it is no shortcut over open ground', () => {
    const random = new Random(SEED);
    const world = blankWorld(100, 75, [50, 0, 1, 60]);
    editWorld(world, { kind: 'link', from: at(46, 5), to: at(53, 5), cost: 9, oneWay: true });
    const finder = new Pathfinder(gridOf(world), agent);
    const pick = cellPicker(world, agent, random);
    const tookLink = new Set();
    for (const from of [at(40, 8), at(20, 45), at(70, 8)]) {
      const costs = costsFrom(world, agent, from);
      for (const to of [at(60, 8), at(5, 70), ...Array.from({ length: 10 }, pick)]) {
        const path = finder.findPath(from, to, EXACT);
        about({ from, to }, () => checkAnswer(world, agent, path, from, to, EXACT, costs));
        expect(finder.findPath(from, to, { ...EXACT, maxCost: path.cost })?.cost).toBeCloseTo(path.cost);
        tookLink.add([...path].some(({ x }, i, cells) => x - cells[i - 1]?.x > 1));
      }
    }
    expect(tookLink).toEqual(new Set([true, false]));
  });
});

/** Bytes a cell that a pathfinder holds after some trips among scattered walls. */
function bytesAfter(side: number, trips: number, makeWorld = sparseWorld) {
  const random = new Random(SEED);
  const world = makeWorld(side, side, random);
  const [finder, pick] = [new Pathfinder(gridOf(world)), cellPicker(world, {}, random)];
  finder.isOpen(at(0, 0));
  for (let i = 0; i < trips; i++) finder.findPath(pick(), pick());
  // The scratch is all pathfinders', and as large as the hardest trip made it.
  releaseScratch();
  const held = heapBytes();
  finder.dispose();
  return (held - heapBytes()) / world.tiles.length;
}

it('stops keeping jumps once they have their share of memory', () => {
  expect(bytesAfter(256, 1500) - bytesAfter(256, 5)).toBeLessThan(6);
  // Single posts make the most jumps: over 20 bytes a cell, if all were kept.
  const posts = (width, height) => worldOf(noiseMap(width, height, 1, 0.02));
  expect(bytesAfter(256, 1500, posts) - bytesAfter(256, 0, posts)).toBeLessThan(16);
});
