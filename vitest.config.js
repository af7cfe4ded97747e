import { readdirSync, readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

/** Tests that weigh the WASM heap, or set its limits, need one of their own. The others share a warm one. */
const HEAP_TESTS = readdirSync('test', { recursive: true })
  .map((file) => `test/${file.replaceAll('\\', '/')}`)
  .filter((file) => file.endsWith('.test.ts') && readFileSync(file, 'utf8').includes('engine/residents.js'));

/** Test folders that run a second time on the debug kernels, whose assertions are on. */
const KERNEL_TESTS = ['test/{engine,field,crowd,swarm}/**/*.test.ts'];
const debugKernels = fileURLToPath(new URL('js/generated/debug.ts', import.meta.url));
/** The second run of the property tests tries other cases than the first. */
const DEBUG_SEED = String(Number(process.env.SECTORPATH_SEED ?? 1) + 1000);
/** It tries half as many, since checking every access makes the kernels several times slower. */
const DEBUG_SOAK = String(Number(process.env.SECTORPATH_SOAK ?? 1) / 2);

export default defineConfig({
  test: {
    testTimeout: 120_000,
    // By default one core is left idle, which is half of a small machine.
    maxWorkers: availableParallelism(),
    projects: [
      {
        extends: true,
        test: {
          name: 'release',
          include: ['test/**/*.test.ts'],
          exclude: ['test/{browser,package}/**', ...HEAP_TESTS],
          isolate: false,
        },
      },
      { extends: true, test: { name: 'release-heap', include: HEAP_TESTS } },
      {
        extends: true,
        resolve: { alias: [{ find: /^.*\/generated\/release\.js$/, replacement: debugKernels }] },
        test: {
          name: 'debug',
          include: KERNEL_TESTS,
          env: { SECTORPATH_SEED: DEBUG_SEED, SECTORPATH_SOAK: DEBUG_SOAK },
        },
      },
    ],
  },
});
