// How the editor opens files and exports them, without the page.
import { Grid } from 'sectorpath';
import { expect, test } from 'vitest';
import { exportGrid, tilesOf } from '../../demo/editor/files/legend.js';
import { Opener } from '../../demo/editor/files/opener.js';
import { modelOn, paint } from './editor.js';
import { CAVE, PLAIN_TILESET, POND, POND_TRIPS, project, TOWER, yard } from './map-files.js';

function editor(...answers) {
  const model = modelOn(new Grid(4, 4));
  const opener = new Opener(model, () => answers.shift() ?? null);
  const open = (files: Record<string, string>) =>
    opener.open(Object.entries(files).map(([name, text]) => ({ name, bytes: new TextEncoder().encode(text) })));
  const choose = (choice) => opener.choose({ ...model.scene.source, choice });
  return { model, open, choose };
}

const cell = (x: number) => ({ x: x + 0.5, y: 0.5 });
const wallsOf = (model) => [...tilesOf(model.scene.grid).keys()].filter((x) => model.isWall({ x, y: 0 }));
const endsOf = ({ scene }) => [scene.start, scene.goal];

test('what is painted stays with its level and layer, and the news says so', () => {
  const { model, open, choose } = editor();
  open({ 'game.ldtk': project([CAVE, TOWER]) });
  expect(choose({ level: 'Tower', layer: 'Collisions' })).not.toMatch(/edits/);
  paint(model, 'Wall', cell(0));
  expect(choose({ level: 'Cave', layer: 'Collisions' })).toMatch(/Your edits stay with Tower, Collisions/);
  paint(model, 'Wall', cell(1));
  choose({ level: 'Cave', layer: 'Decor' });
  expect(wallsOf(model)).toEqual([]);
  choose({ level: 'Tower', layer: 'Collisions' });
  expect(wallsOf(model)).toEqual([0, 2]);
  choose({ level: 'Cave', layer: 'Collisions' });
  expect(wallsOf(model)).toEqual([1, 4, 6]);
  expect(open({ 'pond.map': POND })).toMatch(/Undo brings back the map that you painted/);
});

test('a project opens at the first level whose file is there', () => {
  const { open } = editor();
  const split = project(
    ['Cave', 'Tower'].map((identifier) => ({ identifier, externalRelPath: `${identifier}.ldtkl` })),
  );
  expect(open({ 'game.ldtk': split, 'Tower.ldtkl': JSON.stringify(TOWER) })).toMatch(/^Opened game\.ldtk, Tower/);
});

test('an export keeps the values of an LDtk file, and gives painted cells one of them where it can', () => {
  const { model, open } = editor();
  const exported = () => [...tilesOf(Grid.fromBytes(exportGrid(model.scene).bytes))];
  open({ 'game.ldtk': project([CAVE]) });
  expect(exported()).toEqual([0, 0, 0, 0, 2, 0, 3]);
  expect(wallsOf(model)).toEqual([4, 6]);
  for (const [x, brush] of ['Wall', 'Road', 'Swamp'].entries()) paint(model, brush, cell(x));
  expect(model.finder.findPath({ x: 3, y: 0 }, { x: 1, y: 0 }).cost).toBe(4.5);
  expect(exported()).toEqual([1, -2, 4, 0, 2, 0, 3]);
  expect(exportGrid(model.scene).news).toMatch(/Wall is 1\. .*Road is -2$/);
});

test.each(['All', 'Walls'])('a Tiled map whose one layer, %s, fills it asks which tiles block', (name) => {
  const { model, open } = editor();
  const tileset = PLAIN_TILESET.replace('tilecount="1"', 'tilecount="9"');
  const layer = `<layer name="${name}" width="5" height="1"><data encoding="csv">1,9,2,9,1</data></layer>`;
  expect(open({ 'one.tmx': yard(tileset).replace(/<layer.*<\/layer>/s, layer) })).toMatch(/say which tiles block/);
  expect(wallsOf(model)).toEqual([]);
  expect(paint(model, 'Switch', cell(1))).toBe('tiles 8 is now Wall');
  expect(wallsOf(model)).toEqual([1, 3]);
  paint(model, 'Switch', cell(3));
  expect(wallsOf(model)).toEqual([]);
});

test('a Tiled map whose walls are in doubt opens, and either reading of it can be chosen', () => {
  const { model, open, choose } = editor();
  const tileset = `<tileset firstgid="1" name="tiles" tilewidth="8" tileheight="8" tilecount="2" columns="2">
    <tile id="0"><properties><property name="solid" type="bool" value="true"/></properties></tile>
    <tile id="1"><objectgroup><object id="1" width="8" height="8"/></objectgroup></tile></tileset>`;
  const layer = '<layer name="All" width="5" height="1"><data encoding="csv">1,0,0,2,2</data></layer>';
  expect(open({ 'doubt.tmx': yard(tileset).replace(/<layer.*<\/layer>/s, layer) })).toMatch(/walls are in doubt/);
  choose({ walls: 'marks' });
  expect(wallsOf(model)).toEqual([0]);
  choose({ walls: 'shapes' });
  expect(wallsOf(model)).toEqual([0, 3, 4]);
});

test('a layer that is taken for the walls by its name alone is said to be', () => {
  const { model, open } = editor();
  expect(open({ 'yard.tmx': yard(PLAIN_TILESET).replace('Fences', 'Walls') })).toMatch(/Walls\. .* by its name/);
  expect(wallsOf(model)).toEqual([3]);
});

test('a flat list opens at the width that the visitor gives, and not without one that fits', () => {
  const { model, open } = editor(null, '4', '3');
  const files = { 'flat.js': 'const walls = [0, 1, 0, 0, 0, 0];' };
  expect(() => open(files)).toThrow(/does not say where its rows end/);
  expect(() => open(files)).toThrow(/do not fill rows of 4/);
  expect(open(files)).toBe('Opened flat.js');
  expect([model.scene.grid.width, model.scene.grid.height]).toEqual([3, 2]);
});

test('a scenario is taken only for the map that it names, however the two are opened', () => {
  const plain = editor();
  plain.open({ 'pond.map': POND });
  for (const name of ['fishpond.map', 'lake.map']) {
    const scenario = { 'trips.scen': POND_TRIPS.replaceAll('pond.map', `maps/${name}`) };
    const map = { 'pond.map': POND };
    for (const steps of [[{ ...scenario, ...map }], [scenario, map], [map, scenario]]) {
      const { model, open } = editor();
      expect(steps.map(open).at(-1)).toContain(`is for ${name}`);
      expect(endsOf(model)).toEqual(endsOf(plain.model));
    }
  }
});

test('of several scenarios the right one is taken, and not one for a larger map of the same name', () => {
  const { model, open } = editor();
  const larger = 'version 1\n0\tpond.map\t9\t9\t0\t0\t2\t1\t30\n0\tpond.map\t9\t9\t8\t8\t7\t8\t1\n';
  expect(open({ 'pond.map': POND, 'larger.scen': larger })).toMatch(/left out: its trips do not fit this map/);
  const other = POND_TRIPS.replaceAll('pond', 'lake');
  expect(open({ 'pond.map': POND, 'a.scen': other, 'b.scen': POND_TRIPS })).toMatch(/longest trip in b\.scen$/);
  expect(endsOf(model)).toEqual([
    { x: 2, y: 0 },
    { x: 0, y: 0 },
  ]);
});
