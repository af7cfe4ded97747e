// Builds the playground, and works its controls as a visitor would.
import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from 'playwright-core';
import { expect, inject } from 'vitest';
import { REPOSITORY, run, tool } from '../package/project.js';
import { serve } from './launch.js';

export const PHONE = { viewport: { width: 390, height: 720 }, hasTouch: true, isMobile: true };
/** Quick to draw. */
export const SMALL_WINDOW = { viewport: { width: 760, height: 420 } };

export function servePlayground() {
  const folder = join(inject('scratch'), 'playground');
  if (!existsSync(folder)) run(REPOSITORY, tool('vite'), 'build', 'demo', '--outDir', folder);
  return serve(folder);
}

export const readout = (page: Page, name: string) => page.locator(`.view:visible [data-show="${name}"]`).textContent();
export const expectReadout = (page: Page, name: string) => expect.poll(() => readout(page, name));
export const count = async (page: Page, name: string) => Number((await readout(page, name))?.replaceAll(',', ''));
export const expectCount = (page: Page, name: string) => expect.poll(() => count(page, name));
export const press = (page: Page, name: string) => page.getByRole('button', { name, exact: true }).click();
export const choose = (page: Page, name: string | RegExp) => page.getByRole('radio', { name, exact: true }).check();

/** A digest of what the canvas shows. */
export async function picture(page: Page) {
  const data = await page.locator('canvas:visible').evaluate((canvas) => canvas.toDataURL());
  return createHash('sha1').update(data).digest('hex');
}

/** Opens a game whose time stands still but for `page.clock.runFor`, so that it plays the same on any machine. */
export async function openStill(open, view: string, options: object = SMALL_WINDOW): Promise<Page> {
  const page = await open('#benchmark', options);
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(3_600_000);
  await page.getByRole('link', { name: view }).click();
  await page.getByRole('region', { name: view }).waitFor();
  return page;
}

/** Runs a still game until it ends. */
export async function playToEnd(page: Page) {
  const curtain = page.locator('.view:visible .curtain');
  for (let round = 0; round < 100 && !(await curtain.isVisible()); round++) await page.clock.runFor(2000);
  expect(await curtain.isVisible()).toBe(true);
}

/** The place on the page of the middle of a cell, while a map of `width` × `height` is fitted. */
export async function placeOf(page: Page, [width, height]: number[], [x, y]: number[]) {
  const box = await page.locator('canvas:visible').evaluate((canvas) => canvas.getBoundingClientRect().toJSON());
  const scale = Math.min((box.width - 24) / width, (box.height - 24) / height);
  return {
    x: box.x + box.width / 2 + (x + 0.5 - width / 2) * scale,
    y: box.y + box.height / 2 + (y + 0.5 - height / 2) * scale,
  };
}

export async function drag(page: Page, map: number[], from: number[], to: number[]) {
  const [start, end] = [await placeOf(page, map, from), await placeOf(page, map, to)];
  await page.mouse.move(start.x, start.y);
  await page.mouse.down();
  await page.mouse.move(end.x, end.y, { steps: 3 });
  await page.mouse.up();
}

/** Returns a function that puts fingers on cells of a fitted map, moves them, or lifts them. */
export async function fingersOn(page: Page, map: number[]) {
  const session = await page.context().newCDPSession(page);
  return async (type: 'touchStart' | 'touchMove' | 'touchEnd', ...cells: number[][]) => {
    const touchPoints = await Promise.all(cells.map((cell) => placeOf(page, map, cell)));
    await session.send('Input.dispatchTouchEvent', { type, touchPoints });
  };
}
