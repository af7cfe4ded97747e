// The kernels lie in layers, and no file leads back to itself.
import { readdirSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { expect, it } from 'vitest';

const LAYERS = ['base', 'map', 'path', 'search', 'field', 'hierarchy', 'query', 'flow', 'crowd', 'swarm', 'index.ts'];
const ROOT = new URL('../../assembly/', import.meta.url);

const files = readdirSync(ROOT, { recursive: true, encoding: 'utf8' })
  .map((file) => file.replaceAll('\\', '/'))
  .filter((file) => file.endsWith('.ts'));

const importsOf = (file) =>
  Array.from(readFileSync(new URL(file, ROOT), 'utf8').matchAll(/(?:from|import) '(\.[^']*)'/g), ([, path]) =>
    posix.join(posix.dirname(file), `${path}.ts`),
  );
const graph = new Map(files.map((file) => [file, importsOf(file)]));
const layerOf = (file) => LAYERS.indexOf(file.split('/')[0]);

function upwardImports(imports) {
  return [...imports].flatMap(([file, targets]) =>
    targets.filter((target) => layerOf(target) > layerOf(file)).map((target) => `${file} → ${target}`),
  );
}

/** What is left when files that import nothing left are taken away, again and again. */
function filesInCircles(imports) {
  const left = new Set(imports.keys());
  for (let before = -1; before !== left.size; ) {
    before = left.size;
    for (const file of left) if (!imports.get(file).some((target) => left.has(target))) left.delete(file);
  }
  return [...left];
}

it('every file lies in a layer, and the entry point leads to it', () => {
  expect(files.filter((file) => layerOf(file) < 0)).toEqual([]);
  const reached = new Set(['index.ts']);
  for (const file of reached) for (const target of graph.get(file)) reached.add(target);
  expect([...reached].sort()).toEqual(files.toSorted());
});

it('a layer imports only from those below it', () => {
  expect(upwardImports(graph)).toEqual([]);
  expect(upwardImports(new Map([['map/a.ts', ['base/b.ts', 'path/c.ts']]]))).toEqual(['map/a.ts → path/c.ts']);
});

it('no files import each other in a circle', () => {
  expect(filesInCircles(graph)).toEqual([]);
  expect(filesInCircles(new Map(Object.entries({ a: ['b'], b: ['c', 'a'], c: [] })))).toEqual(['a', 'b']);
});
