// The editor's brushes, agent, history and stages.
import { expect, test } from 'vitest';
import { useSite } from './chromium.js';
import { CORRIDOR, drop, ends, matrix, openCorridor, settled } from './editor.js';
import {
  choose,
  drag,
  expectReadout,
  fingersOn,
  PHONE,
  picture,
  placeOf,
  press,
  readout,
  servePlayground,
} from './playground.js';

const open = useSite(servePlayground);

test('a painted wall moves the path; undo, redo, save and reload follow it', async () => {
  const page = await openCorridor(open);
  await drag(page, CORRIDOR, [6, 1], [6, 2]);
  await drag(page, CORRIDOR, [12, 0], [12, 1]);
  await expectReadout(page, 'cost').toBe('25.0');
  await expectReadout(page, 'portal-cost').toBe('25.0');
  await press(page, 'Save');
  await page.keyboard.press('Control+z');
  await expectReadout(page, 'cost').toBe('21.0');
  await press(page, 'Redo');
  await drag(page, CORRIDOR, [12, 2], [12, 2]);
  await expectReadout(page, 'verdict').toBe('No route joins them');
  await press(page, 'Reload');
  await expectReadout(page, 'cost').toBe('25.0');
});

test('painted terrain is paid for, and diagonals shorten the way', async () => {
  const page = await openCorridor(open);
  await choose(page, /Swamp/);
  await drag(page, CORRIDOR, [10, 0], [10, 2]);
  await expectReadout(page, 'cost').toBe('24.0');
  await choose(page, '8 moves');
  await expectReadout(page, 'cost').toBe((20 + 2 * Math.SQRT2).toFixed(1));
  for (const name of ['time', 'portal-time']) await expectReadout(page, name).toMatch(/^[\d.]+ [µm]s$/);
});

test('a thin wall blocks, a door in it and danger are paid for, and Clear takes them off', async () => {
  const page = await openCorridor(open);
  await choose(page, 'Thin wall');
  await drag(page, CORRIDOR, [6.5, -0.5], [6.5, 2.5]);
  await expectReadout(page, 'verdict').toBe('No route joins them');
  await choose(page, /Door/);
  await drag(page, CORRIDOR, [6.4, 1], [6.4, 1]);
  await expectReadout(page, 'cost').toBe('24.0');
  await choose(page, /Danger/);
  await drag(page, CORRIDOR, [12, 0], [12, 2]);
  await expectReadout(page, 'cost').toBe('29.0');
  await expectReadout(page, 'portal-cost').toBe('29.0');
  await choose(page, 'Clear');
  await drag(page, CORRIDOR, [6, 1], [12, 1]);
  await expectReadout(page, 'cost').toBe('21.0');
  await press(page, 'Undo');
  await expectReadout(page, 'cost').toBe('29.0');
});

test('hexes are drawn, searched and painted in their layout', async () => {
  const page = await openCorridor(open);
  await choose(page, 'Hexes');
  // Two rows up also carry the agent one cell across.
  await expectReadout(page, 'cost').toBe('20.0');
  await settled(page);
  const rows = await picture(page);
  await page.getByLabel('Layout').selectOption('odd-q');
  await expectReadout(page, 'cost').toBe('19.0');
  await settled(page);
  expect(await picture(page)).not.toBe(rows);
  // Column 10 is in the middle, however the cells are shaped.
  await drag(page, CORRIDOR, [10, -1], [10, 3]);
  await expectReadout(page, 'verdict').toBe('No route joins them');
});

test('ties choose between paths of one cost', async () => {
  const page = await open('');
  await page.getByLabel('Sample map').selectOption('Empty');
  await settled(page);
  const [cost, bent] = [await readout(page, 'cost'), await picture(page)];
  await choose(page, 'Straight line');
  await settled(page);
  expect(await readout(page, 'cost')).toBe(cost);
  expect(await picture(page)).not.toBe(bent);
});

test('the ends move by the mouse and by the keyboard', async () => {
  const page = await openCorridor(open);
  await drag(page, CORRIDOR, [20, 0], [10, 0]);
  await expectReadout(page, 'cost').toBe('11.0');
  await page.getByRole('link', { name: 'Benchmark' }).focus();
  for (const key of ['Tab', 'ArrowUp', 'ArrowLeft', 'ArrowLeft', 'Tab', 'Shift+ArrowRight'])
    await page.keyboard.press(key);
  await expect.poll(() => ends(page)).toEqual(['Start, at 0, 1', 'Goal, at 20, 0']);
  await page.keyboard.press('Control+z');
  await expectReadout(page, 'cost').toBe('11.0');
});

test('a change of agent is one step to undo, and Ctrl+Y redoes it', async () => {
  const page = await openCorridor(open);
  await choose(page, /Swamp/);
  await drag(page, CORRIDOR, [10, 0], [10, 2]);
  const slider = page.getByLabel('Turn cost');
  const { x, y, width, height } = await slider.boundingBox();
  await page.mouse.move(x + 8, y + height / 2);
  await page.mouse.down();
  await page.mouse.move(x + width, y + height / 2, { steps: 5 });
  await page.mouse.up();
  await expectReadout(page, 'cost').toBe('34.0');
  await press(page, 'Undo');
  await expectReadout(page, 'cost').toBe('24.0');
  expect(await slider.inputValue()).toBe('0');
  await page.keyboard.press('Control+y');
  await expectReadout(page, 'cost').toBe('34.0');
  expect(await slider.inputValue()).toBe('10');
});

test('a map that opens in mid-stroke is not painted, and all of it can be undone', async () => {
  const page = await openCorridor(open);
  await settled(page);
  const before = await picture(page);
  const [top, bottom] = [await placeOf(page, CORRIDOR, [10, 0]), await placeOf(page, CORRIDOR, [10, 2])];
  await page.mouse.move(top.x, top.y);
  await page.mouse.down();
  await drop(page, { 'line.txt': matrix([9, 1]) });
  await expectReadout(page, 'map-size').toBe('9 × 1');
  await page.mouse.move(bottom.x, bottom.y, { steps: 3 });
  await page.mouse.up();
  await settled(page);
  expect(await readout(page, 'cost')).toBe('7.0');
  await press(page, 'Undo');
  await press(page, 'Undo');
  await expect.poll(() => picture(page)).toBe(before);
});

test('where the agent does not fit, the verdict says so', async () => {
  const page = await openCorridor(open);
  await drop(page, { 'nook.txt': '......\n......\n.#....\n.#....\n' });
  await expect.poll(() => ends(page)).toEqual(['Start, at 0, 3', 'Goal, at 5, 0']);
  await page.getByRole('button', { name: 'Goal' }).press('ArrowLeft');
  await page.getByLabel('Agent size').fill('2');
  await expectReadout(page, 'verdict').toBe('The agent does not fit on the start');
  await drop(page, { 'maze.txt': '.#...\n.#.#.\n...#.\n' });
  await expectReadout(page, 'verdict').toBe('The agent does not fit on the start or the goal');
  await page.getByLabel('Agent size').fill('1');
  await expectReadout(page, 'verdict').toBe('6 steps. The portal route costs the same');
});

test('each stage has a caption and a picture of its own', async () => {
  const page = await open('');
  await page.getByLabel('Agent size').fill('2');
  const captions = new Set();
  const pictures = new Set();
  const stages = await page.getByRole('radiogroup', { name: 'Stage' }).getByRole('radio').all();
  for (const stage of stages) {
    await stage.check();
    await settled(page);
    captions.add(await readout(page, 'caption'));
    pictures.add(await picture(page));
  }
  expect([stages.length, captions.size, pictures.size]).toEqual([8, 8, 8]);
  // The last is the wave, which spreads.
  await expect.poll(async () => pictures.add(await picture(page)).size).toBeGreaterThan(10);
});

test('captions follow the scene', async () => {
  const page = await openCorridor(open);
  await expectReadout(page, 'caption').toContain('is a beeline');
  await choose(page, 'Clearance');
  await expectReadout(page, 'caption').toContain('Raise the agent size');
  await page.getByLabel('Agent size').fill('2');
  await expectReadout(page, 'caption').toContain('cannot stand on the red');
  await press(page, 'Undo');
  await choose(page, 'Portal route');
  await expectReadout(page, 'caption').toContain('did not use');
  await drag(page, CORRIDOR, [10, 0], [10, 2]);
  await expectReadout(page, 'caption').toContain('No chain of portals');
  await choose(page, 'Path');
  await expectReadout(page, 'caption').toBe('There is no path to draw.');
  await page.getByLabel('Sample map').selectOption('Marsh town');
  await expectReadout(page, 'caption').toContain('stitched together');
  await page.getByLabel('Sample map').selectOption('Guarded house');
  await expectReadout(page, 'caption').toContain('comes from the exact search');
});

test('the way down the wave is not drawn in the colour of the cheapest path', async () => {
  const page = await openCorridor(open);
  const hasColour = (rgb: number[]) =>
    page.locator('canvas:visible').evaluate((canvas, [red, green, blue]) => {
      const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
      return new Uint32Array(data.buffer).includes(0xff000000 + (blue << 16) + (green << 8) + red);
    }, rgb);
  const [mint, white] = [
    [0x4c, 0xe0, 0xb3],
    [255, 255, 255],
  ];
  await settled(page);
  expect([await hasColour(mint), await hasColour(white)]).toEqual([true, false]);
  await choose(page, 'Wave');
  await expect.poll(() => hasColour(white), { interval: 200 }).toBe(true);
  expect(await hasColour(mint)).toBe(false);
});

test('on a large map, a new agent shows progress, and its slow searches keep up with a stroke', async () => {
  const page = await open('');
  await page.getByLabel('Sample map').selectOption('Large city');
  await settled(page);
  const verdicts = await page.locator('[data-show="verdict"]').evaluateHandle((cell) => {
    const seen = [];
    new MutationObserver(() => seen.push(cell.textContent)).observe(cell, { childList: true });
    return seen;
  });
  await page.getByLabel('Turn cost').fill('5');
  await settled(page);
  expect(await verdicts.jsonValue()).toContainEqual(expect.stringMatching(/^Building this agent’s tables: \d+%$/));
  const [top, bottom] = await Promise.all([-5, 772].map((y) => placeOf(page, [1024, 768], [512, y])));
  await page.mouse.move(top.x, top.y);
  await page.mouse.down();
  await page.mouse.move(bottom.x, bottom.y, { steps: 8 });
  await expectReadout(page, 'verdict').toBe('No route joins them');
  await page.mouse.up();
});

test('the map pans even when it is fitted, zooms by the wheel, and is not painted meanwhile', async () => {
  const page = await openCorridor(open);
  await settled(page);
  const fitted = await picture(page);
  await choose(page, 'Pan');
  const moves = [
    () => drag(page, CORRIDOR, [8, 1], [12, 2]),
    () => page.mouse.wheel(0, -400),
    () => press(page, 'Zoom in'),
  ];
  for (const move of moves) {
    await page.locator('canvas:visible').hover();
    await move();
    await expect.poll(() => picture(page)).not.toBe(fitted);
    await press(page, 'Fit');
    await expect.poll(() => picture(page)).toBe(fitted);
  }
});

test('a finger paints only once a brush is chosen, and two fingers zoom without painting', async () => {
  const page = await open('', PHONE);
  await settled(page);
  await drop(page, { 'corridor.txt': matrix(CORRIDOR) });
  await expectReadout(page, 'map-size').toBe('21 × 3');
  await settled(page);
  const clean = await picture(page);
  const touch = await fingersOn(page, CORRIDOR);
  const swipe = async () => {
    await touch('touchStart', [10, 0]);
    await touch('touchMove', [10, 2]);
    await touch('touchEnd');
  };
  const expectOnlyMoved = async () => {
    await expect.poll(() => picture(page)).not.toBe(clean);
    await press(page, 'Fit');
    await expect.poll(() => picture(page)).toBe(clean);
  };
  await swipe();
  await expectOnlyMoved();

  await choose(page, 'Brush');
  await choose(page, 'Wall');
  await touch('touchStart', [8, 1]);
  await touch('touchMove', [6, 1]);
  await touch('touchStart', [6, 1], [13, 1]);
  await touch('touchMove', [4, 1], [16, 1]);
  await touch('touchEnd');
  await expectOnlyMoved();
  await swipe();
  await expectReadout(page, 'cost').toBe('none');
});
