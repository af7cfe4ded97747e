import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { build } from 'esbuild';
import { expect, inject, test } from 'vitest';
import { REPOSITORY, run, tool } from './project.js';

const files = run(REPOSITORY, 'tar', '--list', '--file', inject('tarball'))
  .trim()
  .split('\n')
  .map((file) => file.replace('package/', ''));

function read(file: string): string {
  return readFileSync(join(inject('project'), 'node_modules/sectorpath', file), 'utf8');
}

/** Bundles for a browser, as a user would. An import of Node's would fail here. */
async function bundle(contents: string) {
  const stdin = { contents, resolveDir: inject('project') };
  return build({ stdin, bundle: true, minify: true, format: 'esm', write: false, metafile: true });
}

test('it holds only what users need', () => {
  expect(
    files.filter((file) => !/^dist\/(cjs\/)?chunks\/[\w-]+\.(c?js|d\.ts)$|\.c?js\.map$/.test(file)).sort(),
  ).toEqual([
    'LICENSE',
    'README.md',
    'dist/THIRD-PARTY-NOTICES.txt',
    'dist/cjs/debug.cjs',
    'dist/cjs/debug.d.cts',
    'dist/cjs/index.cjs',
    'dist/cjs/index.d.cts',
    'dist/cjs/maps.cjs',
    'dist/cjs/maps.d.cts',
    'dist/cli.js',
    'dist/debug.d.ts',
    'dist/debug.js',
    'dist/index.d.ts',
    'dist/index.js',
    'dist/maps.d.ts',
    'dist/maps.js',
    'dist/sectorpath.all.min.js',
    'dist/sectorpath.min.js',
    'package.json',
  ]);
});

test.each(['dist/index.js', 'dist/cjs/index.cjs', 'dist/sectorpath.min.js'])(
  'a stack from %s shows the sources',
  (file) => {
    // The script is CommonJS only outside the package, and then keeps its global to itself.
    const folder = join(inject('scratch'), 'mapped');
    const isScript = file.endsWith('.min.js');
    if (isScript) {
      mkdirSync(folder);
      writeFileSync(join(folder, 'script.cjs'), `${read(file)}\nmodule.exports = sectorpath;`);
      writeFileSync(join(folder, 'sectorpath.min.js.map'), read(`${file}.map`));
    }
    const entry = isScript ? join(folder, 'script.cjs') : `./node_modules/sectorpath/${file}`;
    const script = `try { new (require(${JSON.stringify(entry)}).Grid)(0, 0); } catch ({ stack }) { console.log(stack); }`;
    const flags = ['--enable-source-maps', '--input-type=commonjs', '--eval', script];
    expect(run(inject('project'), process.execPath, ...flags)).toMatch(/js[\\/]grid[\\/]grid\.ts:\d+/);
  },
);

test('publint finds nothing to warn of', () => {
  expect(run(REPOSITORY, tool('publint'), 'run', '--strict', inject('tarball'))).not.toMatch(/Errors|Warnings/);
});

test('attw resolves the types of every entry point', () => {
  expect(run(REPOSITORY, tool('attw'), inject('tarball'))).toContain('No problems found');
});

test('the core, WASM included, is at most 128,000 bytes minified and gzipped', async () => {
  const { outputFiles } = await bundle("export * from 'sectorpath';");
  const builds = [outputFiles[0].contents, read('dist/sectorpath.min.js')];
  const [bundled, script] = builds.map((code) => gzipSync(code, { level: 9 }).length);
  console.log(`Minified and gzipped, the core is ${bundled} bytes in a bundle and ${script} as a script.`);
  expect(Math.max(bundled, script)).toBeLessThanOrEqual(128_000);
});

test('importing the core reads two files', async () => {
  const { metafile } = await bundle("export * from 'sectorpath';");
  expect(Object.keys(metafile.inputs).filter((file) => file !== '<stdin>')).toHaveLength(2);
});

test('a bundler gives `require` the modules that it gives `import`', async () => {
  const { metafile } = await bundle("export * from 'sectorpath'; require('sectorpath/maps'); require('sectorpath');");
  expect(Object.keys(metafile.inputs).filter((file) => file.endsWith('.cjs'))).toEqual([]);
});

test('the types show nothing of the engine', () => {
  const types = files.filter((file) => file.endsWith('.d.ts')).map(read);
  expect(types.join('\n')).not.toMatch(/@internal|\[internal\]|Kernels|GridStore|__Adapted/);
});

test('every bundled package has its notice', () => {
  const sources = files.filter((file) => file.endsWith('.map')).flatMap((file) => JSON.parse(read(file)).sources);
  const bundled = new Set(sources.flatMap((file) => file.match(/.*node_modules\/((?:@[^/]+\/)?[^/]+)/)?.[1] ?? []));
  expect(bundled).toContain('@assemblyscript/loader');
  const notices = read('dist/THIRD-PARTY-NOTICES.txt');
  for (const name of [...bundled, 'assemblyscript']) expect(notices).toContain(`\n${name} `);
  expect(notices).toContain('Apache License');
});
