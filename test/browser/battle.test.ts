import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { useSite } from './chromium.js';
import {
  choose,
  count,
  drag,
  expectCount,
  expectReadout,
  fingersOn,
  openStill,
  PHONE,
  picture,
  placeOf,
  playToEnd,
  press,
  readout,
  SMALL_WINDOW,
  servePlayground,
} from './playground.js';

/** The field of 200 units. */
const FIELD = [64, 64];

const open = useSite(servePlayground);

async function openSkirmish(options?: object) {
  const page = await openStill(open, 'Battle', options);
  await page.getByLabel('Units').fill('200');
  return page;
}

/** The picture, once a frame has been drawn. */
async function drawn(page: Page) {
  await page.clock.runFor(300);
  return picture(page);
}

/** How far to the right the selected soldiers stand on average, as a share of the canvas. */
const selectedAcross = (page: Page) =>
  page.locator('canvas:visible').evaluate((canvas) => {
    const pixels = new Uint32Array(canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height).data.buffer);
    const columns = [];
    for (let index = 0; index < pixels.length; index++)
      if (pixels[index] === 0xff9ecf2f) columns.push(index % canvas.width);
    return columns.reduce((sum, column) => sum + column, 0) / columns.length / canvas.width;
  });

test('a wall down the front counts once, a side still wins, and Fight again ends a pause', async () => {
  const page = await openSkirmish();
  await page.clock.runFor(5000);
  await choose(page, 'Wall');
  await drag(page, FIELD, [32, 0], [32, 63]);
  expect(await count(page, 'walls')).toBe(1);
  await playToEnd(page);
  expect([await count(page, 'blue'), await count(page, 'red')]).toContain(0);
  await press(page, 'Pause');
  await press(page, 'Fight again');
  await page.clock.runFor(600);
  expect(await count(page, 'red')).toBe(100);
  expect(await count(page, 'tick')).toBeGreaterThan(0);
});

test('a box selects blue troops, and a click sends them', async () => {
  const page = await openSkirmish();
  await drag(page, FIELD, [40, 0], [63, 63]);
  expect(await count(page, 'selected')).toBe(0);
  await drag(page, FIELD, [-1, -1], [63, 31]);
  const selected = await count(page, 'selected');
  expect(selected).toBeGreaterThan(20);
  expect(selected).toBeLessThan(80);
  for (const [order, x, sign] of [
    ['Move', 0, -1],
    ['Attack-move', 40, 1],
  ]) {
    await page.clock.runFor(20);
    const before = await selectedAcross(page);
    await choose(page, order);
    await drag(page, FIELD, [x, 16], [x, 16]);
    expect(await readout(page, 'notice')).toBe(`${order}: ${selected} units`);
    await page.clock.runFor(1500);
    expect(Math.sign((await selectedAcross(page)) - before)).toBe(sign);
  }
});

test('marching troops show their routes, which follow each new order', async () => {
  const page = await openSkirmish();
  /** How many pixels in the middle of the field, which no troops have reached, are greener than any ground. */
  const routePixels = async () => {
    await page.clock.runFor(300);
    const [from, to] = [await placeOf(page, FIELD, [29, 0]), await placeOf(page, FIELD, [34, 0])];
    return page.locator('canvas:visible').evaluate(
      (canvas, [left, right]) => {
        const { data } = canvas.getContext('2d').getImageData(left, 0, right - left, canvas.height);
        return data.filter((green, index) => index % 4 === 1 && green > data[index - 1] + 40).length;
      },
      [from.x, to.x],
    );
  };
  expect(await routePixels()).toBe(0);
  await press(page, 'Select all');
  await choose(page, 'Move');
  await drag(page, FIELD, [46, 32], [46, 32]);
  expect(await routePixels()).toBeGreaterThan(100);
  await drag(page, FIELD, [8, 32], [8, 32]);
  expect(await routePixels()).toBe(0);
});

test('Rewind brings back the fallen, and takes away later walls', async () => {
  const page = await openSkirmish();
  await press(page, 'Pause');
  const first = await drawn(page);
  expect(await count(page, 'tick')).toBe(0);
  await press(page, 'Resume');
  await choose(page, 'Wall');
  await drag(page, FIELD, [20, 10], [20, 20]);
  await page.clock.runFor(9000);
  await press(page, 'Pause');
  expect(await count(page, 'blue')).toBeLessThan(100);
  await press(page, 'Rewind');
  expect(await count(page, 'tick')).toBeGreaterThan(300);
  for (let presses = 0; presses < 4; presses++) await press(page, 'Rewind');
  expect(await Promise.all(['tick', 'blue', 'walls'].map((name) => count(page, name)))).toEqual([0, 100, 0]);
  expect(await drawn(page)).toBe(first);
});

test('erasing a wall leaves the swamp that was under it', async () => {
  const page = await openSkirmish();
  await press(page, 'Pause');
  const strokes = async (tool: string) => {
    await choose(page, tool);
    for (const x of [22, 32, 42]) await drag(page, FIELD, [x, 0], [x, 63]);
    return drawn(page);
  };
  const bare = await strokes('Erase');
  expect(await strokes('Wall')).not.toBe(bare);
  expect(await strokes('Erase')).toBe(bare);
});

test('a pinch zooms, and leaves no wall even if the first finger had slid', async () => {
  const page = await openSkirmish(PHONE);
  await press(page, 'Pause');
  await choose(page, 'Wall');
  const before = await drawn(page);
  const touch = await fingersOn(page, FIELD);
  // The first finger lands among the troops and stays, or slides over empty ground.
  for (const [landing, first] of [
    [
      [10, 30],
      [10, 30],
    ],
    [
      [30, 30],
      [24, 30],
    ],
  ]) {
    await touch('touchStart', landing);
    await touch('touchMove', first);
    await touch('touchStart', first, [40, 30]);
    await touch('touchMove', first, [60, 30]);
    await touch('touchEnd');
    await expect.poll(() => drawn(page)).not.toBe(before);
    await press(page, 'Fit');
    expect(await drawn(page)).toBe(before);
  }
  expect(await count(page, 'walls')).toBe(0);
});

test('the battle grows to 20,000 units, and shows its times', async () => {
  const page = await open('#battle', SMALL_WINDOW);
  await expectReadout(page, 'blue').toBe('500');
  await page.getByLabel('Units').fill('20000');
  await expectReadout(page, 'red').toBe('10,000');
  await expectCount(page, 'tick').toBeGreaterThan(5);
  for (const name of ['engine', 'drawing']) await expectReadout(page, name).toMatch(/^[\d.]+ [µm]s$/);
});
