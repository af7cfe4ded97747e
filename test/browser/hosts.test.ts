// The installed package, loaded in each of the ways in which a page can load it, in Chromium and in Firefox.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, inject, test } from 'vitest';
import { run, tool } from '../package/project.js';
import { DEFINE_JOBS, inNode, type Job, outcomeOf } from '../package/run-job.js';
import { useSite } from './chromium.js';
import { textsInFirefox } from './firefox.js';
import { serve } from './launch.js';

const SITE = inject('project');
const DIST = '/node_modules/sectorpath/dist';

function html(body: string, head = ''): string {
  return `<!doctype html><head><link rel="icon" href="data:,">${head}</head><body>${body}</body>`;
}

const work = (job: Job, send = 'document.body.append') =>
  `${DEFINE_JOBS}${outcomeOf(job)}.then((text) => ${send}(text));`;
const module = (code: string, from = `${DIST}/index.js`) => `import * as sectorpath from '${from}'; ${code}`;
const modulePage = (job: Job, from?: string) => html(`<script type="module">${module(work(job), from)}</script>`);
const policy = (sources: string) => `<meta http-equiv="Content-Security-Policy" content="script-src ${sources}">`;

const SCRIPT_TAG = `<script src="${DIST}/sectorpath.min.js"></script><script src="/paths.js"></script>`;

/** Old Chrome compiles at most 4 KB on the main thread. Today's refuses 8 MB alike, so pad the module with a section. */
const PAD_MODULES = `
  WebAssembly.Module = class extends WebAssembly.Module {
    constructor(bytes) {
      const padded = new Uint8Array(bytes.length + 5 + 2 ** 24);
      padded.set([...bytes, 0, 0x80, 0x80, 0x80, 8]);
      super(padded);
    }
  };`;

const FILES = {
  'paths.js': work('paths'),
  'script.html': html(SCRIPT_TAG),
  'all.html': html(`
    <script src="${DIST}/sectorpath.all.min.js"></script>
    <script>document.body.append(sectorpath.renderSvg(new sectorpath.Pathfinder(sectorpath.readMatrix('0 1 0'))))</script>`),
  'module.html': modulePage('paths'),
  'worker.js': module(work('paths', 'postMessage')),
  'worker.html': html(
    `<script>new Worker('/worker.js', { type: 'module' }).onmessage = ({ data }) => document.body.append(data);</script>`,
  ),
  'many.html': modulePage('manyGrids'),
  'battle.html': modulePage('battle'),
  'horde.html': modulePage('horde'),
  'prepared.html': modulePage('prepared'),
  'iframe.html': html(`<iframe></iframe><script src="${DIST}/sectorpath.all.min.js"></script><script>
    ${DEFINE_JOBS}${outcomeOf('foreignValues', 'frames[0]')}.then((text) => document.body.append(text));</script>`),
  'strict.html': html(SCRIPT_TAG, policy("'self'")),
  'allowed.html': html(SCRIPT_TAG, policy("'self' 'wasm-unsafe-eval'")),
  'padded.html': html(`<script>${PAD_MODULES}</script>${SCRIPT_TAG}`),
  'app/index.html': modulePage('paths', 'sectorpath'),
};

const SAME_AS_NODE: [string, string, Job][] = [
  ['the paths of a script tag', 'script.html', 'paths'],
  ['the paths of a plain module', 'module.html', 'paths'],
  ['the paths of a module worker', 'worker.html', 'paths'],
  ['the paths of a Vite build', 'app/dist/index.html', 'paths'],
  ["the paths of a page whose policy has 'wasm-unsafe-eval'", 'allowed.html', 'paths'],
  ["the battle's hash", 'battle.html', 'battle'],
  ["a swarm's hash", 'horde.html', 'horde'],
  ['a path after prepare()', 'prepared.html', 'prepared'],
  ["what is read from an iframe's arrays", 'iframe.html', 'foreignValues'],
  ['the paths on 1,000 live grids', 'many.html', 'manyGrids'],
];

const SWITCHED_OFF = /^sectorpath needs WebAssembly, .*enable it/;

beforeAll(() => {
  mkdirSync(join(SITE, 'app'), { recursive: true });
  for (const [name, text] of Object.entries(FILES)) writeFileSync(join(SITE, name), text);
  run(SITE, tool('vite'), 'build', 'app', '--base', './');
});

/** Returns the function that gives the text of a page. */
function useChromium(...flags: string[]) {
  const open = useSite(() => serve(SITE), ...flags);
  return async (path: string) => {
    const page = await open(path);
    await page.waitForFunction('document.body.innerText');
    return page.innerText('body');
  };
}

function useFirefox() {
  let texts: Record<string, string>;
  beforeAll(async () => {
    texts = await textsInFirefox(SITE, [...SAME_AS_NODE.map(([, page]) => page), 'all.html', 'strict.html']);
  });
  return async (path: string) => texts[path];
}

test("Node's own answers are worth comparing with", async () => {
  expect(JSON.parse(await inNode('paths')).filter(Boolean).length).toBeGreaterThan(24);
  expect(JSON.parse(await inNode('horde')).states.length).toBeGreaterThan(2);
  expect(JSON.parse(await inNode('prepared')).sliced).toBe(true);
  const costs = Array.from({ length: 1000 }, (_, i) => 63 + 2 * (i % 60));
  expect(JSON.parse(await inNode('manyGrids'))).toEqual([costs, costs]);
});

describe.each([
  ['Chromium', useChromium],
  ['Firefox', useFirefox],
])('in %s', (_, useBrowser) => {
  const textOf = useBrowser();

  test.each(SAME_AS_NODE)('as in Node: %s', async (_, page, job) => {
    expect(await textOf(page)).toBe(await inNode(job));
  });

  test('the full script-tag build has the map readers and the pictures', async () => {
    expect(await textOf('all.html')).toContain('<svg');
  });

  test('a policy that forbids WebAssembly gives an error that says what to add', async () => {
    expect(await textOf('strict.html')).toMatch(/^sectorpath .*add 'wasm-unsafe-eval' to its script-src/);
  });
});

describe('in a Chromium that will not compile on the main thread', () => {
  const textOf = useChromium();

  test('the error says to use a worker or a later version', async () => {
    expect(await textOf('padded.html')).toMatch(/^sectorpath .*only in a worker\. Use one, or Chrome 115/);
  });
});

describe('with WebAssembly switched off, the error says to enable it', () => {
  const textOf = useChromium('--js-flags=--jitless');

  test('in Chromium', async () => {
    expect(await textOf('script.html')).toMatch(SWITCHED_OFF);
  });

  test('in Firefox', async () => {
    const texts = await textsInFirefox(SITE, ['script.html'], { 'javascript.options.wasm': false });
    expect(texts['script.html']).toMatch(SWITCHED_OFF);
  });
});

// On x86-64, V8 has no WebAssembly SIMD without SSE4.1. Other processors have no such switch.
describe.runIf(process.arch === 'x64')('in Chromium without SIMD', () => {
  const textOf = useChromium('--js-flags=--no-enable-sse4-1');

  test('the error names the browsers and the processors that have it', async () => {
    expect(await textOf('script.html')).toMatch(/^sectorpath needs WebAssembly SIMD: use Chrome.*SSE4\.1/);
  });
});
