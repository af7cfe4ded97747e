// How maps come into the editor, leave it, and outlast the page.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { Grid } from '../../js/index.js';
import { readMap } from '../../js/maps/index.js';
import { CAVE, PLAIN_TILESET, POND, POND_TRIPS, project, TILESET, TOWER, YARD, yard } from '../demo/map-files.js';
import { REPOSITORY } from '../package/project.js';
import { useSite } from './chromium.js';
import { CORRIDOR, drop, ends, openCorridor, settled } from './editor.js';
import { choose, drag, expectReadout, picture, press, readout, servePlayground } from './playground.js';

const open = useSite(servePlayground);
const list = (page: Page, name: string) => page.getByRole('combobox', { name, exact: true });

/** Changes every part of the corridor's scene. */
async function editAll(page: Page) {
  await drag(page, CORRIDOR, [1, 2], [3, 1]);
  await drag(page, CORRIDOR, [20, 0], [18, 2]);
  for (const [brush, x] of [
    ['Wall', 6],
    [/Danger/, 9],
    [/Door/, 12.5],
  ]) {
    await choose(page, brush);
    await drag(page, CORRIDOR, [x, 1], [x, 2]);
  }
  await choose(page, '8 moves');
  await choose(page, 'Straight line');
  await page.getByLabel('Turn cost').fill('2');
}

async function sceneShown(page: Page) {
  await settled(page);
  const agent = await page.getByRole('group', { name: 'Agent' }).ariaSnapshot();
  return [await ends(page), agent, await readout(page, 'cost'), await picture(page)];
}

async function downloaded(page: Page, button: string) {
  const [download] = await Promise.all([page.waitForEvent('download'), press(page, button)]);
  return download.path();
}

test('a download holds the whole scene, and an exported grid is for the library', async () => {
  const page = await openCorridor(open);
  await editAll(page);
  const before = await sceneShown(page);
  const scene = await downloaded(page, 'Download');
  expect(Grid.fromBytes(readFileSync(await downloaded(page, 'Export grid'))).get(6, 1)).toBe(1);
  await page.getByLabel('Sample map').selectOption('Hex country');
  await expectReadout(page, 'map-size').toBe('44 × 34');
  await page.getByLabel('Map files').setInputFiles(scene);
  await expectReadout(page, 'map-size').toBe('21 × 3');
  expect(await sceneShown(page)).toEqual(before);

  await drop(page, { 'edited.json': readFileSync(scene, 'utf8').replace('"x":18', '"x":21') });
  await expectReadout(page, 'notice').toBe('Could not open edited.json: its goal lies off the map');
});

test('work outlasts a reload without being saved; where it cannot, leaving asks first', async () => {
  const page = await openCorridor(open);
  await editAll(page);
  const before = await sceneShown(page);
  await page.reload();
  expect(await sceneShown(page)).toEqual(before);

  await page.evaluate(() => {
    Storage.prototype.setItem = () => {
      throw new Error('the storage is full');
    };
  });
  await drag(page, CORRIDOR, [15, 0], [15, 1]);
  await expectReadout(page, 'notice').toMatch(/will not keep your map.*the storage is full/);
  const asked = [];
  page.on('dialog', (dialog) => asked.push(dialog.type()) && dialog.accept());
  await page.reload();
  expect(asked).toEqual(['beforeunload']);
});

test('a scene that version 0.1.0 saved in the browser still opens', async () => {
  const page = await open('');
  const bytes = String.fromCharCode(...new Grid(5, 1).toBytes());
  const saved = JSON.stringify({
    agent: { size: 1, moves: 4, turnCost: 0 },
    start: { x: 0, y: 0 },
    goal: { x: 3, y: 0 },
    bytes,
  });
  await page.evaluate((text) => localStorage.setItem('sectorpath-playground-scene', text), saved);
  await page.reload();
  await expectReadout(page, 'cost').toBe('3.0');
});

test('a Moving AI map, a Tiled map, an LDtk level and a hexagonal map each open when dropped', async () => {
  const page = await openCorridor(open);
  const files = {
    'pond.map': POND,
    'village.tmj': readFileSync(join(REPOSITORY, 'examples/phaser/public/village.tmj'), 'utf8'),
    'tower.ldtkl': JSON.stringify({ ...TOWER, layerInstances: TOWER.layerInstances.slice(1) }),
  };
  for (const [name, text] of Object.entries(files)) {
    const { width, height } = readMap(text).grid;
    await drop(page, { [name]: text });
    await expectReadout(page, 'map-size').toBe(`${width} × ${height}`);
    await expectReadout(page, 'verdict').toMatch(/^\d+ step/);
  }
  await drop(page, {
    'hexes.tmx': yard(PLAIN_TILESET, 'orientation="hexagonal" hexsidelength="4" staggeraxis="x" staggerindex="even"'),
  });
  await expect.poll(() => page.getByLabel('Layout').inputValue()).toBe('even-q');
  expect(await page.getByLabel('Hexes').isChecked()).toBe(true);
});

test('an LDtk project opens with lists of its levels and layers, and its values block until they are given a terrain', async () => {
  const page = await openCorridor(open);
  await drop(page, { 'game.ldtk': project([CAVE, TOWER]) });
  await expectReadout(page, 'notice').toMatch(/^Opened game\.ldtk, Cave, Collisions/);
  await expect.poll(() => ends(page)).toEqual(['Start, at 0, 0', 'Goal, at 3, 0']);
  await page.getByRole('button', { name: 'Goal' }).press('Shift+ArrowRight');
  await expectReadout(page, 'verdict').toBe('The agent does not fit on the goal');
  await list(page, 'stone').selectOption('Ground');
  await expectReadout(page, 'verdict').toBe('No route joins them');
  await list(page, '<i>ladder').selectOption('Swamp');
  await expectReadout(page, 'cost').toBe('9.0');

  await list(page, 'Level').selectOption('Tower');
  await expectReadout(page, 'cost').toBe('1.0');
  await list(page, 'Layer').selectOption('Decor');
  await expectReadout(page, 'cost').toBe('3.0');
  await press(page, 'Undo');
  await press(page, 'Undo');
  await expectReadout(page, 'cost').toBe('9.0');
  expect([await list(page, 'Level').inputValue(), await list(page, 'Layer').inputValue()]).toEqual([
    'Cave',
    'Collisions',
  ]);
});

test('a Tiled map that marks no walls opens with a list of its layers', async () => {
  const page = await openCorridor(open);
  await drop(page, { 'yard.tmx': yard(PLAIN_TILESET) });
  await expectReadout(page, 'notice').toMatch(/^Opened yard\.tmx\. .*pick a layer/);
  await expectReadout(page, 'cost').toBe('4.0');
  await list(page, 'Layer').selectOption('Hedges');
  await expectReadout(page, 'cost').toBe('3.0');
  await list(page, 'Layer').selectOption('Fences');
  await expectReadout(page, 'cost').toBe('2.0');
});

test('the tiles of a map of one layer are made walls from a list, or by a press on the map', async () => {
  const page = await openCorridor(open);
  const tileset = PLAIN_TILESET.replace('tilecount="1"', 'tilecount="3"');
  const layer = '<layer name="All" width="5" height="1"><data encoding="csv">1,1,2,3,1</data></layer>';
  await drop(page, { 'one.tmx': yard(tileset).replace(/<layer.*<\/layer>/s, layer) });
  await expectReadout(page, 'cost').toBe('4.0');
  await list(page, 'tiles 2').selectOption('Swamp');
  await expectReadout(page, 'cost').toBe('7.0');
  await drag(page, [5, 1], [2, 0], [2, 0]);
  await expectReadout(page, 'verdict').toBe('No route joins them');
  expect(await list(page, 'tiles 1').inputValue()).toBe('1');
});

test('a long list of tiles hides neither the costs nor the lists above it', async () => {
  const page = await openCorridor(open);
  const tiles = Array.from({ length: 40 }, (_, index) => index + 1);
  const tileset = PLAIN_TILESET.replace('tilecount="1"', 'tilecount="40"');
  const layer = `<layer name="All" width="5" height="8"><data encoding="csv">${tiles}</data></layer>`;
  await drop(page, {
    'many.tmx': yard(tileset)
      .replace('height="1"', 'height="8"')
      .replace(/<layer.*<\/layer>/s, layer),
  });
  await expectReadout(page, 'map-size').toBe('5 × 8');
  const [costs, first] = [await page.locator('.results').boundingBox(), await list(page, 'Layer').boundingBox()];
  expect(costs.y).toBeGreaterThan(0);
  expect(first.y).toBeGreaterThan(costs.y + costs.height);
  expect(first.y).toBeLessThan(page.viewportSize().height / 2);
});

test('a flat list opens once the visitor has given its width', async () => {
  const page = await openCorridor(open);
  page.on('dialog', (dialog) => dialog.accept('3'));
  await drop(page, { 'flat.js': 'const walls = [0, 1, 0, 0, 0, 0];' });
  await expectReadout(page, 'map-size').toBe('3 × 2');
});

test('a failure leaves the lists of the open map as they were', async () => {
  const page = await openCorridor(open);
  const lost = { identifier: 'Lost', externalRelPath: 'game/Lost.ldtkl' };
  await drop(page, { 'game.ldtk': project([CAVE, TOWER, lost]) });
  await expectReadout(page, 'notice').toMatch(/^Opened/);
  const lists = () => page.locator('[data-show="source"]').ariaSnapshot();
  const before = await lists();
  expect(before).toContain('Tower');
  for (const [name, text] of Object.entries({ 'ragged.csv': '0,0\n0\n', 'yard.tmx': YARD })) {
    await drop(page, { [name]: text });
    await expectReadout(page, 'notice').toContain(`Could not open ${name}`);
    expect(await lists()).toBe(before);
  }
  await list(page, 'Level').selectOption('Lost');
  await expectReadout(page, 'notice').toContain('it needs Lost.ldtkl');
  expect(await lists()).toBe(before);
});

test('a map and the files that go with it open together, or one after another in either order', async () => {
  const page = await openCorridor(open);
  const split = project([{ identifier: 'Cave', externalRelPath: 'game/Cave.ldtkl' }]);
  const steps = [
    [{ 'yard.tmx': YARD }, 'Could not open yard.tmx: it needs tiles.tsx. Open that too'],
    [{ 'tiles.tsx': TILESET }, 'Opened yard.tmx'],
    [{ 'tiles.tsx': TILESET }, 'tiles.tsx belongs to a map. Open that too'],
    [{ 'later.tmx': YARD }, 'Opened later.tmx'],
    [{ 'notes.md': 'Words. '.repeat(500), 'tiles.tsx': TILESET, 'both.tmx': YARD }, 'Opened both.tmx'],
    [{ 'game.ldtk': split }, 'it needs Cave.ldtkl'],
    [{ 'Cave.ldtkl': JSON.stringify(CAVE) }, 'Opened game.ldtk, Cave'],
    [{ 'pond.map': POND }, 'Opened pond.map'],
    [{ 'first.scen': POND_TRIPS }, 'the longest trip in first.scen'],
    [{ 'pond.map.scen': POND_TRIPS, 'pond.map': POND }, 'Opened pond.map. The ends are those of the longest trip'],
  ];
  for (const [files, news] of steps) {
    await drop(page, files);
    await expectReadout(page, 'notice').toContain(news);
  }
  await expect.poll(() => ends(page)).toEqual(['Start, at 2, 0', 'Goal, at 0, 0']);
});

test('a bad file is named for what it is, as text; the map stays, and a click on the error paints nothing', async () => {
  const page = await openCorridor(open);
  const before = await sceneShown(page);
  await drop(page, { '<b>ragged.csv': '0,0,0\n0,0\n0,0,0\n' });
  await expectReadout(page, 'notice').toMatch(/^Could not open <b>ragged\.csv: .*line 2/);
  const unrelated = {
    'letter.txt': 'Dear all,\nwe meet at 10, 11 or 12.',
    'package.json': '{ "name": "game", "version": "1.0.0" }',
    'page.html': '<!doctype html><p>Hello',
    'photo.png': '\x89PNG\r\n\x1a\n\0\0\0\rIHDR',
  };
  for (const [name, text] of Object.entries(unrelated)) {
    await drop(page, { [name]: text });
    await expectReadout(page, 'notice').toMatch(new RegExp(`${name}: the file is .*not a map`));
  }
  await page.getByRole('status').click();
  await expectReadout(page, 'notice').toBe('');
  expect(await sceneShown(page)).toEqual(before);
});
