import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { ARENA_SIDE } from '../../scenes/arena.js';
import { useSite } from './chromium.js';
import {
  count,
  expectCount,
  openStill,
  PHONE,
  placeOf,
  playToEnd,
  press,
  SMALL_WINDOW,
  servePlayground,
} from './playground.js';

const open = useSite(servePlayground);
const tank = (page: Page) => page.locator('canvas:visible').getAttribute('aria-label');

async function play() {
  const page = await openStill(open, 'Tanks');
  await press(page, 'Play');
  return page;
}

async function tap(page: Page, cell: number[]) {
  const { x, y } = await placeOf(page, [ARENA_SIDE, ARENA_SIDE], cell);
  await page.mouse.click(x, y);
}

test('shots fell bricks, the bots end the game, and the keyboard alone starts it again', async () => {
  const page = await play();
  await page.keyboard.press('Space');
  await page.clock.runFor(1000);
  expect(await count(page, 'bricks')).toBe(3);
  await page.keyboard.press('ArrowLeft');
  await page.keyboard.down('Space');
  await playToEnd(page);
  await page.keyboard.up('Space');
  await page.keyboard.press('Space');
  await page.clock.runFor(100);
  expect(await count(page, 'lives')).toBe(0);
  expect(await page.evaluate('document.activeElement.textContent')).toBe('Play');
  await page.keyboard.press('Enter');
  await page.clock.runFor(100);
  expect(await count(page, 'lives')).toBe(3);
});

test('a direction that is tapped just after another is let go turns the tank', async () => {
  const page = await play();
  for (const held of [110, 130, 150, 170, 190]) {
    await page.keyboard.down('ArrowRight');
    await page.clock.runFor(held);
    await page.keyboard.up('ArrowRight');
    await page.keyboard.press('ArrowUp');
    await page.clock.runFor(250);
    expect(await tank(page)).toContain('facing up');
  }
});

test('a tap beside a wall brings the tank onto that cell', async () => {
  const page = await play();
  await tap(page, [15, 62]);
  await page.clock.runFor(2000);
  expect(await tank(page)).toContain('at 13, 60,');
});

test('a tap on a far corner takes the tank past the bot that comes from there', async () => {
  const page = await play();
  await tap(page, [60, 60]);
  await page.clock.runFor(12_000);
  expect(await tank(page)).toContain('at 59, 59,');
});

test('Enter starts a game wherever the focus is, but for a link to another view', async () => {
  const page = await open('#tanks', SMALL_WINDOW);
  const curtain = page.locator('.view:visible .curtain');
  const leave = page.getByRole('link', { name: 'Benchmark' });
  for (const focused of ['body', 'a[href="#tanks"]', '[name="fire"]']) {
    await page.reload();
    await expectCount(page, 'lives').toBe(3);
    expect(await curtain.innerText()).toContain('Enter');
    await page.locator(focused).press('Enter');
    expect(await curtain.isVisible(), focused).toBe(false);
  }
  await page.reload();
  await expectCount(page, 'lives').toBe(3);
  await leave.press('Enter');
  await page.getByRole('region', { name: 'Benchmark' }).waitFor();
});

test('on a phone no key is named, a finger fires, and a thumb that slides over the pad steers', async () => {
  const page = await openStill(open, 'Tanks', PHONE);
  expect(await page.getByRole('region', { name: 'Tanks' }).innerText()).not.toMatch(/Enter|Space/);
  await page.getByRole('button', { name: 'Play' }).tap();
  await page.getByRole('button', { name: 'Fire' }).tap();
  await page.clock.runFor(1000);
  expect(await count(page, 'bricks')).toBe(3);

  const session = await page.context().newCDPSession(page);
  for (const [type, heading] of [
    ['touchStart', 'left'],
    ['touchMove', 'up'],
    ['touchMove', 'right'],
  ]) {
    const { x, y, width, height } = await page.getByRole('button', { name: `Drive ${heading}` }).boundingBox();
    await session.send('Input.dispatchTouchEvent', { type, touchPoints: [{ x: x + width / 2, y: y + height / 2 }] });
    await page.clock.runFor(300);
    expect(await tank(page)).toContain(`facing ${heading}`);
  }
  await session.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
  await page.clock.runFor(200);
  const stopped = await tank(page);
  await page.clock.runFor(300);
  expect(await tank(page)).toBe(stopped);
});
