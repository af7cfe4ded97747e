// `SECTORPATH_SOAK=100` makes this 10,000 layouts at each `dt`. It leaves out only those that puzzles.test.ts proves
// impossible, about one in 10,000, so another seed may meet a new one.
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { runs, seeds } from '../support/arbitraries.js';
import { IMPOSSIBLE, makeErrands, runToRest } from './layouts.js';

const TIME_LIMIT = 3000;

describe('allies among rooms, doors and dead ends', () => {
  it.each([1, 1 / 10])(
    'all arrive, and stay, with a dt of %f',
    (dt) => {
      const check = (seed) => {
        fc.pre(IMPOSSIBLE.every((layout) => layout.seed !== seed));
        const { crowd, goals, dispose } = makeErrands(seed);
        expect(runToRest(crowd, dt, TIME_LIMIT)).toBeLessThan(Infinity);
        for (let tick = 0; tick < 20; tick++) crowd.tick();
        expect([...crowd].map(({ x, y, state }) => ({ x, y, state }))).toEqual(
          goals.map(({ x, y }) => ({ x, y, state: 'arrived' })),
        );
        dispose();
      };
      fc.assert(fc.property(seeds, check), { ...runs(100), examples: [[11753]], endOnFailure: true });
    },
    1_200_000,
  );
});
