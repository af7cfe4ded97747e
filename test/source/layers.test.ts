// The kernels and the API lie in layers, and no file leads back to itself. Imports of types count too.
import { readdirSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { describe, expect, it } from 'vitest';

const ROOT = new URL('../../', import.meta.url);

/** Folders and files, the lowest first. A file lies in the first that it matches. */
const LIBRARY = [
  {
    folder: 'assembly',
    layers: 'base map path search field hierarchy query closest flow crowd swarm index.ts',
    entries: ['index.ts'],
  },
  {
    folder: 'js',
    layers: `geometry.ts limits.ts internal.ts engine/points.ts checks.ts movers.ts grid engine prepare.ts path question.ts
      closest.ts query.ts search.ts field pathfinder.ts crowd swarm index.ts maps debug all.ts cli`,
    entries: ['all.ts', 'cli/main.ts'],
  },
];

/** For each source file of `folder`, those of them that it imports. */
function importsIn(folder) {
  const files = readdirSync(new URL(folder, ROOT), { recursive: true, encoding: 'utf8' })
    .map((file) => file.replaceAll('\\', '/'))
    .filter((file) => file.endsWith('.ts') && !file.startsWith('generated/'));
  const importsOf = (file) => {
    const source = readFileSync(new URL(`${folder}/${file}`, ROOT), 'utf8');
    const paths = Array.from(source.matchAll(/(?:from |import[ (])'(\.[^']*?)(?:\.js)?'/g), ([, path]) => `${path}.ts`);
    return paths.map((path) => posix.join(posix.dirname(file), path)).filter((target) => files.includes(target));
  };
  return new Map(files.map((file) => [file, importsOf(file)]));
}

function layerOf(file, layers) {
  return layers.split(/\s+/).findIndex((layer) => file === layer || file.startsWith(`${layer}/`));
}

function upwardImports(imports, layers) {
  return [...imports].flatMap(([file, targets]) =>
    targets.filter((target) => layerOf(target, layers) > layerOf(file, layers)).map((target) => `${file} → ${target}`),
  );
}

function reachedFrom(files, imports) {
  const reached = new Set(files);
  for (const file of reached) for (const target of imports.get(file)) reached.add(target);
  return reached;
}

function filesInCircles(imports) {
  return [...imports.keys()].filter((file) => reachedFrom(imports.get(file), imports).has(file));
}

it('finds an upward import, and a circle', () => {
  const imports = new Map(Object.entries({ 'map/a': ['path/b'], 'path/b': ['map/a', 'map/c'], 'map/c': [] }));
  expect(upwardImports(imports, 'map path')).toEqual(['map/a → path/b']);
  expect(filesInCircles(imports)).toEqual(['map/a', 'path/b']);
});

describe.each(LIBRARY)('in $folder', ({ folder, layers, entries }) => {
  const imports = importsIn(folder);
  const files = [...imports.keys()];

  it('every file lies in a layer, and an entry point leads to it', () => {
    expect(files.filter((file) => layerOf(file, layers) < 0)).toEqual([]);
    expect([...reachedFrom(entries, imports)].sort()).toEqual(files.toSorted());
  });

  it('a layer imports only from those below it', () => {
    expect(upwardImports(imports, layers)).toEqual([]);
  });
});

it.each(['assembly', 'js', 'bench', 'demo', 'scenes', 'scripts'])('no files of %s/ form a circle', (folder) => {
  const imports = importsIn(folder);
  expect([...imports.values()].flat()).not.toEqual([]);
  expect(filesInCircles(imports)).toEqual([]);
});
