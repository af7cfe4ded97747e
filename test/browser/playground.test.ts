// The playground as a whole, and its benchmark.
import { join } from 'node:path';
import type { Page } from 'playwright-core';
import { createServer } from 'vite';
import { describe, expect, inject, test } from 'vitest';
import { REPOSITORY } from '../package/project.js';
import { useSite } from './chromium.js';
import { FREE_PORT } from './launch.js';
import { expectReadout, PHONE, press, readout, servePlayground } from './playground.js';

const SMALL_CITY = 'Small city, 128 × 128';

/** What must be in sight at once on a phone, besides the map. */
const ESSENTIALS = {
  Editor: ['.news', '[name="undo"]', '[data-show="verdict"]', '.tabs', '[data-show="brushes"]', '[name="brush-size"]'],
  Tanks: ['.pad', '.curtain', '[data-show="lives"]'],
  Battle: ['.news', '[name="rewind"]', '[value="wall"]', '[name="charge"]', '[data-show="red"]'],
  Swarm: ['.news', '.curtain', '[name="pause"]', '[value="run"]', '[data-show="health"]', '[data-show="engine"]'],
  Benchmark: ['[name="run"]', '[data-show="status"]'],
};

async function runBenchmark(page: Page) {
  await page.getByRole('combobox', { name: 'Map', exact: true }).selectOption(SMALL_CITY);
  await press(page, 'Run');
  await expect.poll(() => readout(page, 'status'), { timeout: 120_000 }).toBe('Done');
}

describe('the built playground', () => {
  const open = useSite(servePlayground);

  test('the benchmark fills both charts, cheapest path beside cheapest path, and names their map', async () => {
    const page = await open('#benchmark');
    await runBenchmark(page);
    const verdicts = (chart: string) => page.locator(`[data-show="${chart}"] figcaption span`).allTextContents();
    const verdict = expect.stringMatching(/^[\d.,]+× (faster|slower)$/);
    expect(await verdicts('peers')).toEqual(Array(5).fill(verdict));
    expect(await verdicts('kernels')).toEqual(Array(6).fill(verdict));
    expect(await page.getByRole('progressbar').getAttribute('value')).toBe('1');
    const mixed = await page.locator('figure', { hasText: 'Mixed ground, 4 moves' }).textContent();
    expect(mixed).toMatch(/sectorpath.*easystarjs.*our portal route.*cost (the same|[\d.]+% more)/);

    await page.getByRole('combobox', { name: 'Map', exact: true }).selectOption('Winding roads, 256 × 256');
    const headings = await page.getByRole('heading', { level: 3 }).allTextContents();
    expect(headings).toEqual(Array(2).fill(expect.stringContaining(SMALL_CITY)));
    expect(await readout(page, 'status')).toBe('Press Run to measure this map');
  });

  test('on a phone, each view has its own title, named controls, and its essentials in sight together', async () => {
    const page = await open('', PHONE);
    const { width, height } = PHONE.viewport;
    for (const [name, essentials] of Object.entries(ESSENTIALS)) {
      await page.getByRole('link', { name }).tap();
      const view = page.getByRole('region', { name });
      await view.waitFor();
      expect(await page.title()).toBe(`${name} · sectorpath playground`);
      expect(await page.locator('html').evaluate((root) => [root.scrollWidth, root.scrollHeight])).toEqual([
        width,
        height,
      ]);
      for (const part of await view.locator(['canvas', ...essentials].join()).all()) {
        const box = await part.boundingBox();
        expect(box.y + box.height).toBeLessThanOrEqual(height);
      }
      for (const selector of essentials) expect(await view.locator(selector).isVisible(), selector).toBe(true);
      const outline = await view.ariaSnapshot();
      expect(outline).toContain('- button "');
      expect(outline).not.toMatch(/- (button|slider|radio|combobox|textbox)(?! ")\b/);
    }
  });
});

describe('the playground without WebAssembly', () => {
  const open = useSite(servePlayground, '--js-flags=--jitless');

  test('it says what is missing', async () => {
    const page = await open('');
    await expect.poll(() => page.getByRole('alert').textContent()).toMatch(/^sectorpath needs WebAssembly/);
  });
});

describe('the development server, started for the first time', () => {
  const open = useSite(async () => {
    const cacheDir = join(inject('scratch'), 'vite-cache');
    return (await createServer({ root: join(REPOSITORY, 'demo'), cacheDir, server: FREE_PORT })).listen();
  });

  test('the editor finds a path, and the benchmark runs to its end', async () => {
    const page = await open('');
    await expectReadout(page, 'verdict').toMatch(/^\d+ steps/);
    await page.getByRole('link', { name: 'Benchmark' }).click();
    await runBenchmark(page);
  });
});
