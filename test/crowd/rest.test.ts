// `SECTORPATH_SOAK=50` makes this 5,000 crowds.
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { Crowd } from '../../js/index.js';
import { runs, seeds } from '../support/arbitraries.js';
import { view } from './game.js';
import { runToRest } from './layouts.js';
import { makeSiege } from './siege.js';
import { makeStandstill } from './standstill.js';

it("any mix of fixed orders, sizes, moves, links and standing enemies comes to rest, so nobody stays 'moving'", () => {
  const check = (seed) => {
    const { crowd, dt, dispose } = makeStandstill(seed);
    const look = () => [...crowd].map(({ x, y, state }) => `${x} ${y} ${state}`).join();
    expect(runToRest(crowd, dt, 10_000)).toBeLessThan(Infinity);
    const resting = look();
    for (const step of [...Array(10).fill(dt), 1000, 1, 1]) {
      crowd.tick(step);
      expect(look()).toBe(resting);
    }
    dispose();
  };
  // A wide pursuer's side step and its next route undo each other.
  check(83200379);
  // A follower that has gathered is pushed off its place again and again.
  check(212160066);
  fc.assert(fc.property(seeds, check), { ...runs(100), endOnFailure: true });
}, 1_200_000);

it('such a crowd opens from any tick on the way, and comes to the same rest', () => {
  const check = (seed) => {
    const { crowd, finder, others, dt, dispose } = makeStandstill(seed);
    let copy = Crowd.fromBytes(crowd.toBytes(others), finder, others);
    for (let tick = 0; tick < 60; tick++) {
      for (const each of [crowd, copy]) each.tick(dt);
      const bytes = copy.toBytes(others);
      copy.dispose();
      copy = Crowd.fromBytes(bytes, finder, others);
    }
    for (const each of [crowd, copy]) runToRest(each, dt, 10_000);
    expect(view(copy)).toEqual(view(crowd));
    copy.dispose();
    dispose();
  };
  fc.assert(fc.property(seeds, check), { ...runs(15), endOnFailure: true });
}, 1_200_000);

it('archers who must look for a line of sight among walls come to rest', () => {
  const check = (seed) => {
    const { crowd, dispose } = makeSiege(seed);
    expect(runToRest(crowd, 1, 10_000)).toBeLessThan(Infinity);
    dispose();
  };
  // In these, the field leads to places without sight, and the units' own routes away from them cross.
  for (const seed of [305, 430, 620, 642]) check(seed);
  fc.assert(fc.property(seeds, check), { ...runs(30), endOnFailure: true });
}, 1_200_000);
