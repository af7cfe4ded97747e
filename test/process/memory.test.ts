// Running out of memory, which takes a process of its own and the built package.
import { execFileSync } from 'node:child_process';
import { describe, expect, it } from 'vitest';

const PACKAGE = new URL('../../dist/index.js', import.meta.url);

/** Runs `script` with 32 MiB of WASM memory at most, and returns what it passes to `report`. */
function runCramped(script: string) {
  const source = `
    import { Grid, Pathfinder } from '${PACKAGE}';
    const report = (value) => console.log(JSON.stringify(value));
    const across = (finder, side, options) => finder.findPath({ x: 0, y: 0 }, { x: side - 1, y: side - 1 }, options)?.cost;
    const failure = async (work) => { try { await work(); } catch (error) { return String(error); } };
    ${script}`;
  const flags = ['--wasm-max-mem-pages=512', '--input-type=module', '--eval', source];
  return JSON.parse(execFileSync(process.execPath, flags, { encoding: 'utf8', timeout: 20_000 }));
}

describe('with little memory', () => {
  it('a map that does not fit is a RangeError, again and again, and other pathfinders go on', () => {
    const { errors, costs } = runCramped(`
      const small = new Pathfinder(new Grid(50, 50));
      const [errors, costs] = [[], [across(small, 50)]];
      for (const side of [4096, 2000, 2000, 4096]) {
        const large = new Pathfinder(new Grid(side, side));
        // At 2000 a side, only the hierarchy does not fit.
        const ask = () => (side > 2000 ? across(large, side) : large.estimateCost({ x: 0, y: 0 }, { x: 99, y: 99 }));
        errors.push(await failure(ask), await failure(() => large.prepare()));
        costs.push(across(small, 50), across(new Pathfinder(new Grid(600, 600)), 600));
      }
      report({ errors, costs });`);
    expect(errors).toEqual(Array(8).fill(expect.stringMatching(/^RangeError: out of memory/)));
    expect(costs).toEqual([98, ...Array(4).fill([98, 1198]).flat()]);
  });

  it('a search that does not fit leaves no avoided cell closed', () => {
    const results = runCramped(`
      const grid = new Grid(850, 850);
      grid.fill(2, 0, 1, 850, 2);
      const finder = new Pathfinder(grid, { moves: 8, turnCost: 1, costs: { 0: 1, 2: 1000 } });
      const avoid = [{ x: 1, y: 1 }];
      const error = await failure(() => across(finder, 850, { exact: true, avoid }));
      report([error, finder.isOpen(avoid[0]), across(finder, 2)]);`);
    expect(results).toEqual([expect.stringMatching(/^RangeError: out of memory/), true, Math.SQRT2]);
  });

  it('a search in slices that does not fit gives up', () => {
    const error = runCramped(`
      const grid = new Grid(850, 850);
      grid.fill(2, 0, 1, 850, 2);
      const finder = new Pathfinder(grid, { moves: 8, turnCost: 1, costs: { 0: 1, 2: 1000 } });
      const search = finder.startSearch({ x: 0, y: 0 }, { x: 849, y: 849 });
      report(await failure(() => { for (let i = 0; i < 20000 && !search.advance(0.5); i++); }));`);
    expect(error).toMatch(/^RangeError: out of memory/);
  });

  it('pathfinders that nobody disposes make room for new ones, and still answer', () => {
    const costs = runCramped(`
      const finders = Array.from({ length: 150 }, () => new Pathfinder(new Grid(200, 200)));
      report([...finders, ...finders.slice(0, 5)].map((finder) => across(finder, 200)));`);
    expect(costs).toEqual(Array(155).fill(398));
  });
});
