// Takes the README's pictures of the playground, as it was last built.
import { resolve } from 'node:path';
import type { Page } from 'playwright-core';
import { launchChromium, serve } from '../test/browser/launch.js';

async function pictureEditor(page: Page, site: string): Promise<void> {
  await page.setViewportSize({ width: 1280, height: 780 });
  await page.goto(site);
  await page.locator('[aria-busy="false"]').waitFor();
  // The times in the picture are real, and settle as the searches are repeated.
  await page.waitForTimeout(2000);
  await page.screenshot({ path: 'docs/images/playground.png' });
}

/** The game runs by a stopped clock, so the picture is the same on any machine. */
async function pictureSwarm(page: Page, site: string): Promise<void> {
  await page.setViewportSize({ width: 1332, height: 600 });
  // Not at the editor, whose timings would never end by such a clock.
  await page.goto(`${site}#benchmark`);
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(3_600_000);
  await page.getByRole('link', { name: 'Swarm' }).click();
  await page.getByLabel('Enemies').fill('5000');
  await page.getByRole('button', { name: 'Play' }).click();
  await page.clock.runFor(9000);
  await page.locator('canvas:visible').screenshot({ path: 'docs/images/swarm.png' });
}

const site = await serve(resolve('build/demo'));
const browser = await launchChromium();
try {
  for (const takePicture of [pictureEditor, pictureSwarm]) {
    const page = await browser.newPage();
    await takePicture(page, site.resolvedUrls?.local[0] ?? '');
    await page.close();
  }
} finally {
  await Promise.all([browser.close(), site.close()]);
}
