// Makes dist/ from js/: the modules, their CommonJS copies, the script-tag builds, the types and the licence notices.
import { execFileSync } from 'node:child_process';
import { appendFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { resolve } from 'node:path';
import { build, type InputOptions, type OutputOptions, type Plugin } from 'rolldown';
import { transformSync } from 'rolldown/utils';
import { rollup, type WarningHandlerWithDefault } from 'rollup';
import { dts } from 'rollup-plugin-dts';
import { ENTRIES } from './entries.js';
import { NOTICES_FILE, thirdPartyNotices } from './notices.js';

const LOADER_HOST = resolve('scripts/loader-host.ts');

/** Gives the loader its stand-ins. Other packages look for the real globals, and must see when there are none. */
const LOADER_PLUGIN: Plugin = {
  name: 'loader-host',
  transform: {
    filter: { id: /@assemblyscript[\\/]loader/ },
    handler: (code, id) =>
      transformSync(id, code, {
        sourcemap: true,
        define: { 'Object.hasOwn': 'statics.hasOwn' },
        inject: { TextDecoder: [LOADER_HOST, 'TextDecoder'], statics: [LOADER_HOST, 'statics'] },
      }),
  },
};

const INPUT: InputOptions = {
  platform: 'browser',
  external: /^node:/,
  resolve: { symlinks: false },
  plugins: [LOADER_PLUGIN],
  // The oldest browsers of docs/hosts.md. Chrome 98 runs the library in a worker.
  transform: { target: ['es2022', 'chrome98', 'firefox97', 'safari16.4'] },
};

const OUTPUT: OutputOptions = {
  sourcemap: true,
  // Doc comments are in the types and the source maps. Here they would only slow the import.
  comments: false,
  // One wider character would double a file's size in memory and slow its import, and a page may have any charset.
  charset: 'ascii',
  postBanner: `/*! sectorpath, MIT licence. For the code bundled with it, see ${NOTICES_FILE} in the package. */`,
};

/** All that the core imports goes into one chunk, so that importing it reads two files. */
const CHUNKS: OutputOptions['codeSplitting'] = {
  groups: [{ name: 'core', test: (id) => id === resolve(ENTRIES.index) }],
};

/** The entry points share chunks, and so one WASM instance and one Grid class. Returns the files that went in. */
async function buildModules(): Promise<string[]> {
  const { output } = await build({
    ...INPUT,
    input: { ...ENTRIES, cli: 'js/cli/main.ts' },
    output: { ...OUTPUT, dir: 'dist', chunkFileNames: 'chunks/[name]-[hash].js', codeSplitting: CHUNKS },
  });
  return output.flatMap((file) => (file.type === 'chunk' ? file.moduleIds : []));
}

/**
 * The same modules for hosts whose `require` cannot load an ES module, such as Jest. package.json leads all others to
 * the ES modules, so that `import` and `require` give one Grid class. The types are those of the ES modules too.
 */
async function buildCommonJs(): Promise<void> {
  const names = { entryFileNames: '[name].cjs', chunkFileNames: 'chunks/[name]-[hash].cjs' };
  await build({
    ...INPUT,
    input: ENTRIES,
    output: { ...OUTPUT, ...names, dir: 'dist/cjs', format: 'cjs', strict: true, codeSplitting: CHUNKS },
  });
  for (const name of Object.keys(ENTRIES)) writeFileSync(`dist/cjs/${name}.d.cts`, `export * from '../${name}.js';\n`);
}

/** One minified file that puts the exports of `input` on the global `sectorpath`. */
async function buildScript(file: string, input: string, exportsFunctions: boolean): Promise<void> {
  // Errors and the console show the names of what is exported.
  const keepNames = { class: true, function: exportsFunctions };
  const minify = { mangle: { keepNames }, compress: { keepNames } };
  await build({
    ...INPUT,
    input,
    output: { ...OUTPUT, file, format: 'iife', name: 'sectorpath', strict: true, minify },
  });
  // It ends in a comment, which would swallow the first line of a script that is joined to it.
  appendFileSync(file, '\n');
}

/** tsc declares every module. Rollup then keeps only the declarations that an entry point reaches. */
async function buildTypes(): Promise<void> {
  const tsc = createRequire(import.meta.url).resolve('typescript/bin/tsc');
  execFileSync(process.execPath, [tsc, '--project', 'scripts/tsconfig.types.json'], { stdio: 'inherit' });
  const input = Object.fromEntries(
    Object.entries(ENTRIES).map(([name, file]) => [name, file.replace(/^(.*)\.ts$/, 'build/types/$1.d.ts')]),
  );
  // The plugin warns of Resource, which is not exported. It is only ever a base class, which no user has to name.
  const onwarn: WarningHandlerWithDefault = (warning, warn) => {
    if (!/re-export: Resource\./.test(warning.message)) warn(warning);
  };
  const bundle = await rollup({ input, plugins: [dts()], onwarn });
  await bundle.write({ dir: 'dist', chunkFileNames: 'chunks/[hash].d.ts' });
}

for (const folder of ['dist', 'build/types']) rmSync(folder, { recursive: true, force: true });
const bundled = await buildModules();
await buildCommonJs();
await buildScript('dist/sectorpath.min.js', ENTRIES.index, false);
await buildScript('dist/sectorpath.all.min.js', 'js/all.ts', true);
writeFileSync(`dist/${NOTICES_FILE}`, thirdPartyNotices(bundled));
await buildTypes();
