import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { useSite } from './chromium.js';
import {
  choose,
  count,
  drag,
  expectReadout,
  fingersOn,
  openStill,
  PHONE,
  playToEnd,
  press,
  readout,
  SMALL_WINDOW,
  servePlayground,
} from './playground.js';

/** The map of 200 enemies. The hero starts in its middle. */
const RUINS = [100, 60];

const open = useSite(servePlayground);

async function openSmallGame(options?: object) {
  const page = await openStill(open, 'Swarm', options);
  await page.getByLabel('Enemies').fill('200');
  await press(page, 'Fit');
  return page;
}

/** The hero's cell, after some time. */
async function heroAfter(page: Page, milliseconds: number) {
  await page.clock.runFor(milliseconds);
  const label = await page.locator('canvas:visible').getAttribute('aria-label');
  return label.match(/\d+/g).map(Number);
}

test('the keys run the hero, until a drawn wall is in the way, and on once it is erased', async () => {
  const page = await openSmallGame();
  await page.keyboard.press('Enter');
  await drag(page, RUINS, [54, 24], [54, 36]);
  await page.keyboard.down('d');
  expect(await heroAfter(page, 1200)).toEqual([52, 30]);
  await choose(page, 'Erase');
  await drag(page, RUINS, [54, 24], [54, 36]);
  expect((await heroAfter(page, 800))[0]).toBeGreaterThan(55);
  await page.keyboard.up('d');
  await page.keyboard.down('ArrowUp');
  const place = await heroAfter(page, 600);
  expect(place[1]).toBeLessThan(29);
  await press(page, 'Pause');
  const paused = await heroAfter(page, 300);
  expect(await heroAfter(page, 600)).toEqual(paused);
});

test('the horde ends a game, and Enter starts another', async () => {
  const page = await openStill(open, 'Swarm');
  await press(page, 'Play');
  await playToEnd(page);
  expect(await count(page, 'health')).toBe(0);
  expect(await readout(page, 'subline')).toContain(`felled ${await readout(page, 'kills')}.`);
  await page.keyboard.press('Enter');
  expect([await count(page, 'health'), await count(page, 'kills')]).toEqual([100, 0]);
});

test('on a phone no key is named, and a thumb steers until it lifts', async () => {
  const page = await openSmallGame(PHONE);
  expect(await page.getByRole('region', { name: 'Swarm' }).innerText()).not.toMatch(/Enter|arrows/);
  await page.getByRole('button', { name: 'Play' }).tap();
  const touch = await fingersOn(page, RUINS);
  await touch('touchStart', [20, 40]);
  await touch('touchMove', [5, 40]);
  const [x, y] = await heroAfter(page, 800);
  expect([x < 47, y]).toEqual([true, 30]);
  await touch('touchMove', [20, 20]);
  expect((await heroAfter(page, 600))[1]).toBeLessThan(29);
  await touch('touchEnd');
  const stopped = await heroAfter(page, 300);
  expect(await heroAfter(page, 600)).toEqual(stopped);
});

test('the horde grows to 20,000, and the times are shown', async () => {
  const page = await open('#swarm', SMALL_WINDOW);
  await expectReadout(page, 'horde').toBe('2,000');
  await page.getByLabel('Enemies').fill('20000');
  await expectReadout(page, 'horde').toBe('20,000');
  await press(page, 'Play');
  for (const name of ['engine', 'drawing']) await expectReadout(page, name).toMatch(/^(?!0 )[\d.]+ [µm]s$/);
});
