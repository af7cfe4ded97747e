// Starting in hosts that Node can imitate. Browsers and Cloudflare Workers are tested as themselves.
import { readFileSync } from 'node:fs';
import { createContext, runInContext } from 'node:vm';
import { transformSync } from 'esbuild';
import { describe, expect, it } from 'vitest';

const SCRIPT = readFileSync(new URL('../../dist/sectorpath.min.js', import.meta.url), 'utf8');
const QUERY = 'new sectorpath.Pathfinder(new sectorpath.Grid(4, 4)).findPath({ x: 0, y: 0 }, { x: 3, y: 3 }).cost';

function load(options = {}, prelude = '') {
  const context = createContext({ performance }, options);
  runInContext(prelude, context);
  runInContext(SCRIPT, context);
  return (code: string) => runInContext(code, context);
}

it('quotes a host that forbids compiling, and blames no policy', () => {
  const evaluate = load({ codeGeneration: { wasm: false } });
  expect(() => evaluate(QUERY)).toThrow(
    /^sectorpath could not start its WebAssembly: the host refused \(.*embedder\)$/,
  );
});

it('says so when the host has no memory for an instance, and starts once it has', () => {
  const evaluate = load();
  evaluate(`
    const { Instance } = WebAssembly;
    WebAssembly.Instance = function () {
      WebAssembly.Instance = Instance;
      throw new RangeError('WebAssembly.Instance(): Out of memory: Cannot allocate Wasm memory for new instance');
    };`);
  expect(() => evaluate(QUERY)).toThrow(/the host has no memory for it/);
  expect(evaluate(QUERY)).toBe(6);
});

describe('where the host has no Symbol.dispose', () => {
  // Newer engines have the symbol, and it cannot be deleted.
  const evaluate = load({}, 'Symbol = Object.assign(Symbol.bind(), { for: Symbol.for, iterator: Symbol.iterator })');

  it('a compiled `using` disposes', () => {
    const program = 'let kept; { using grid = new sectorpath.Grid(2, 2); kept = grid; } kept.get(0, 0);';
    expect(() => evaluate(transformSync(program, { target: 'es2022' }).code)).toThrow(/after dispose/);
  });

  it('every class with a dispose() has the method that it looks for', () => {
    const classes = Object.entries(evaluate('sectorpath')).filter(([, value]) => value.prototype?.dispose);
    expect(classes.map(([name]) => name)).toEqual(expect.arrayContaining(['Crowd', 'Pathfinder', 'Search']));
    expect(classes.filter(([, { prototype }]) => !prototype[Symbol.for('Symbol.dispose')])).toEqual([]);
  });
});
