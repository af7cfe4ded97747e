import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { hashWords } from '../../js/crowd/fingerprints.js';
import { heapBytes } from '../../js/engine/residents.js';
import { Crowd, Grid, Pathfinder } from '../../js/index.js';
import { Random } from '../../scenes/random.js';
import { view } from './game.js';
import { createOutpost, createReinforcedOutpost, outpostGround } from './outpost.js';
import { at } from './referee.js';

const FIXTURE = new URL('../fixtures/version-1.crowd', import.meta.url);

/** Makes the checksum fit again. */
function resealed(bytes: Uint8Array) {
  const words = new Int32Array(bytes.buffer);
  words[3] = hashWords(words.subarray(4));
  return bytes;
}

describe('the fixture of version 1', () => {
  it('opens with its units, ids and credit, and they carry out their orders', () => {
    const { finder, others } = outpostGround();
    const crowd = Crowd.fromBytes(readFileSync(FIXTURE), finder, others);
    expect(
      [...crowd].map(({ id, x, y, team, speed, layer, size }) => [id, x, y, team, speed, layer, size.width]),
    ).toEqual([
      [0, 3, 0, 0, 1, 0, 1],
      [2, 0, 4, 0, 0.25, 0, 2],
      [3, 3, 8, 0, 1, 0, 1],
      [4, 3, 2, 0, 1, 3, 1],
      [5, 3, 10, 0, 1, 0, 1],
      [6, 3, 12, 0, 1, 0, 1],
      [7, 22, 10, -7, 1, 0, 1],
      [8, 22, 2, 0, 1, 0, 1],
    ]);
    expect(crowd.unit(0)).toMatchObject({ heading: 'right', previous: at(2, 0) });
    expect(crowd.add(at(0, 0)).id).toBe(9);
    crowd.tick();
    // It had three quarters of a step's credit.
    expect(crowd.unit(2).x).toBe(1);
    for (let tick = 0; tick < 100; tick++) crowd.tick();
    const ends = [0, 2, 3, 6].map((id) => crowd.unit(id)).map(({ x, y, state }) => [x, y, state]);
    expect(ends).toEqual([
      [18, 0, 'arrived'],
      [10, 4, 'arrived'],
      [12, 8, 'arrived'],
      [8, 12, 'settled'],
    ]);
    expect([4, 5].map((id) => crowd.unit(id).target.id)).toEqual([8, 7]);
    expect(crowd.unit(5).x).toBe(18);
  });
});

describe('the fixture of version 2', () => {
  it('opens with its minimum range and its group, as the scene has them', () => {
    const scene = createReinforcedOutpost();
    const fixture = readFileSync(new URL('../fixtures/version-2.crowd', import.meta.url));
    for (const crowd of [Crowd.fromBytes(fixture, scene.finder, scene.others), scene.crowd]) {
      const [gun, slow, fast] = [9, 10, 11].map((id) => crowd.unit(id));
      for (let tick = 0; tick < 10; tick++) crowd.tick();
      expect([gun.target.id, Math.abs(gun.x - 22) + Math.abs(gun.y - 10)]).toEqual([7, 5]);
      expect([slow.x, fast.x, fast.speed]).toEqual([5, 5, 1]);
    }
  });
});

describe('a saved battle', () => {
  it('is under a megabyte, and goes on to the same end from the midst of a wave', () => {
    const side = 256;
    const random = new Random(1);
    const finder = new Pathfinder(new Grid(side, side));
    const crowd = new Crowd(finder);
    for (let i = 0; i < 1000; i++) {
      const cell = at(random.below(64) + 192 * (i % 2), random.below(side));
      crowd.add(cell, { team: i % 2, speed: 1 / 3, nearest: true }).engage();
    }
    const copies = [];
    for (let tick = 0; tick < 260; tick++) {
      for (const each of [crowd, ...copies]) each.tick();
      if (tick % 67 !== 5) continue;
      const bytes = crowd.toBytes();
      expect(bytes.length).toBeLessThan(1_000_000);
      copies.push(Crowd.fromBytes(bytes, finder));
    }
    expect([...crowd].some((unit) => unit.arrived)).toBe(true);
    for (const copy of copies) expect(view(copy)).toEqual(view(crowd));
    for (const each of [crowd, ...copies]) each.dispose();
  });
});

describe('loading', () => {
  const { grid, finder, others, crowd } = createOutpost();
  const bytes = crowd.toBytes(others);
  const load = (saved = bytes) => Crowd.fromBytes(saved, finder, others);

  it('takes a buffer, or a view at any offset', () => {
    const shifted = Uint8Array.of(0, ...bytes).subarray(1);
    for (const saved of [bytes.buffer, shifted]) expect(view(load(saved as never))).toEqual(view(crowd));
  });

  it('refuses every truncation, and every changed byte', () => {
    for (let i = 0; i < bytes.length; i += i < 40 ? 1 : 37) {
      expect(() => load(bytes.slice(0, i))).toThrow(/truncated|not a saved crowd/);
      expect(() => load(bytes.map((byte, j) => (j === i ? byte ^ 0x80 : byte)))).toThrow(RangeError);
    }
  });

  it('says what is wrong', () => {
    const [tank, air, field] = others;
    const edited = Grid.fromBytes(grid.toBytes());
    edited.set(0, 0, 1);
    const refusals: [() => unknown, ErrorConstructor, string][] = [
      [() => load('bytes' as never), TypeError, 'a Uint8Array'],
      [() => load(grid.toBytes()), RangeError, 'not a saved crowd'],
      [() => load(bytes.map((byte, i) => (i === 4 ? 3 : byte))), RangeError, 'version 3, newer'],
      [() => load(bytes.map((byte, i) => (i === 99 ? ~byte : byte))), RangeError, 'checksum'],
      [() => Crowd.fromBytes(bytes, new Pathfinder(new Grid(5, 5))), RangeError, '24 × 14'],
      [() => Crowd.fromBytes(bytes, new Pathfinder(edited)), RangeError, 'does not match the grid'],
      [() => Crowd.fromBytes(bytes, new Pathfinder(grid, { moves: 8 }), others), RangeError, 'finder does not match'],
      [() => Crowd.fromBytes(bytes, finder, [tank, air]), RangeError, 'others[2] must be a field'],
      [() => Crowd.fromBytes(bytes, finder, [air, tank, field]), RangeError, 'others[0] does not match'],
      [
        () => Crowd.fromBytes(bytes, finder, [tank, air, finder.field(at(0, 0))]),
        RangeError,
        'goals or options differ',
      ],
      [() => Crowd.fromBytes(bytes, finder, [outpostGround().others[0], air, field]), RangeError, 'another grid'],
      [() => Crowd.fromBytes(bytes, finder, [grid as never]), TypeError, 'others[0]'],
      [() => crowd.toBytes([tank, field]), RangeError, 'lacks a pathfinder'],
      [() => crowd.toBytes([tank, air]), RangeError, 'lacks a field'],
    ];
    for (const [call, kind, words] of refusals) {
      expect(call).toThrow(kind);
      expect(call).toThrow(words);
    }
  });

  it('refuses records that make no sense under a sound checksum, or else gives units that carry out their orders', () => {
    const lane = new Pathfinder(new Grid(16, 1));
    const original = new Crowd(lane);
    original.add(at(0, 0), { speed: 0.5 }).moveTo(at(15, 0));
    for (let tick = 0; tick < 3; tick++) original.tick();
    const sound = original.toBytes();
    let refused = 0;
    for (let word = 6 + 2 * new Int32Array(sound.buffer)[4]; word < sound.length / 4; word++) {
      for (const value of [5, -1, 0x7ff00000]) {
        const saved = sound.slice();
        new Int32Array(saved.buffer)[word] = value;
        let opened: Crowd;
        try {
          opened = Crowd.fromBytes(resealed(saved), lane);
        } catch (error) {
          expect(String(error)).toMatch(/^RangeError: the saved crowd is damaged/);
          refused++;
          continue;
        }
        expect([opened.unit(0).state !== undefined, opened.unit(0).progress >= 0]).toEqual([true, true]);
        for (let tick = 0; tick < 100; tick++) opened.tick();
        expect(opened.unit(0).x).toBe(15);
        opened.dispose();
      }
    }
    expect(refused).toBeGreaterThan(0);
  });

  it('refuses numbers that make no sense under a sound checksum, and keeps no memory', () => {
    const count = new Int32Array(bytes.buffer)[4];
    const before = heapBytes();
    for (let i = 0; i < count; i++) {
      const saved = bytes.slice();
      new Float64Array(saved.buffer, 24, count)[i] = Number.NaN;
      expect(() => load(resealed(saved))).toThrow('damaged');
    }
    expect(heapBytes()).toBeLessThanOrEqual(before);
  });
});
