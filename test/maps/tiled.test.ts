import { deflateSync, gzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { listLayers, readMap, readMatrix, readTiled, type TiledTile } from '../../js/maps/index.js';
import { faultOf, fixture, RESAVED, rowsOf } from './helpers.js';
import { base64, ENCODINGS, GIDS, PACKED, tmj, tmx } from './tiled-writer.js';

const WALLS = GIDS.map((gid) => Number(gid !== 0));
const resolve = fixture;
const messageOf = (text: string, options = {}) => faultOf(() => readTiled(text, options)).message;
const cellsOf = (text: string, options = {}) => rowsOf(readTiled(text, options).grid).flat();

describe.each(['keep.tmx', 'keep.tmj'])('%s', (name) => {
  const text = fixture(name);
  const walls = [0, 1, 0, 1, 0, 0, 0, 0, 0, 0, 1, 0];

  it('takes walls from flipped tiles, both kinds of tileset, and the group of a hidden layer', () => {
    const { grid, ...rest } = readTiled(text, { resolve });
    expect(rowsOf(grid).flat()).toEqual(walls);
    expect(rest).toEqual({ origin: { x: 0, y: 0 }, tileWidth: 16, tileHeight: 8 });
  });

  it.each(RESAVED)('reads the same with %s', (_, resave) => {
    expect(cellsOf(resave(text), { resolve: (file) => resave(fixture(file)) })).toEqual(walls);
  });

  it('reads a layer by name, path or group, or several, without the tilesets', () => {
    for (const layer of ['Walls', 'Built/Walls', 'Built']) {
      expect(cellsOf(text, { layer })).toEqual([0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0]);
    }
    expect(cellsOf(text, { layer: ['Walls', 'Props'] })).toEqual([0, 0, 0, 1, 0, 1, 0, 0, 0, 0, 1, 0]);
    expect(messageOf(text, { layer: 'Roof' })).toMatch(/"Roof".*"Ground", "Built\/Walls", "Built", "Props", "Spawns"/);
  });

  it('shows the tile callback the tiles of each cell, bottom first', () => {
    const seen = new Map<string, TiledTile[]>();
    const tile = (tiles: TiledTile[], { x, y }) => {
      seen.set(`${x},${y}`, tiles);
      return tiles.length === 0 ? -1 : Number(tiles[0].properties.cost ?? 1);
    };
    expect(cellsOf(text, { resolve, tile })).toEqual([1, 1, 1, 1, 1, 4, 1, 1, 1, 1, 1, -1]);
    const properties = { collides: false, cost: 4, note: 'wet\nand cold', sound: { volume: 0.5 } };
    expect(seen.get('1,1')).toEqual([
      { gid: 3, id: 2, tileset: 'terrain', type: 'Swamp', properties, layer: 'Ground', layerProperties: {} },
      { gid: 6, id: 1, tileset: 'props', type: '', properties: {}, layer: 'Props', layerProperties: {} },
    ]);
    expect(seen.get('3,0')[1].layerProperties).toEqual({ solid: true });
    expect(cellsOf(text, { layer: 'Props', tile: (tiles) => tiles[0]?.gid ?? 0 }).filter(Boolean)).toEqual([6, 5]);
  });

  it('names a tileset that it cannot get or read', () => {
    const failing = () => {
      throw new Error('no such file');
    };
    expect(messageOf(text)).toMatch(/"terrain.tsx": pass a resolve option/);
    expect(messageOf(text, { resolve: () => undefined })).toMatch(/"terrain.tsx", which is missing/);
    expect(messageOf(text, { resolve: failing })).toMatch(/"terrain.tsx".*no such file/);
    expect(messageOf(text, { resolve: (file) => fixture(file).slice(0, 200) })).toMatch(/^in "terrain.tsx": line 4/);
  });

  it('names the line at which it was cut off', () => {
    expect(faultOf(() => readTiled(text.split('\n').slice(0, 9).join('\n'), { resolve })).line).toBe(9);
  });

  it('refuses wrong options, and lets an error of the callback through', () => {
    expect(() => readTiled(text, { layers: 'Walls' } as never)).toThrow(TypeError);
    expect(() => readTiled(text, { layer: [] })).toThrow(/layer must be/);
    expect(() => readTiled(text, { resolve, tile: () => 1.5 })).toThrow(/result of tile\(\) must be an integer/);
    expect(() => readTiled(text, { resolve, tile: () => JSON.parse('{') })).toThrow(SyntaxError);
  });
});

describe('layer data', () => {
  it.each(Object.entries(ENCODINGS))('%s', (_, encoded) => {
    expect(cellsOf(tmx(encoded))).toEqual(WALLS);
    expect(cellsOf(tmj([encoded]))).toEqual(WALLS);
    expect(messageOf(tmx(encoded, 30, 19))).toMatch(/^line 2.*layer "Walls"/);
    expect(messageOf(tmx(encoded, 30, 21))).toMatch(/^line 2.*layer "Walls"/);
    expect(messageOf(tmx({ ...encoded, data: encoded.data.slice(0, -8) }))).toMatch(/layer "Walls"/);
  });

  it.each(Object.entries(ENCODINGS))('%s: says so wherever it is cut off', (_, { data, compression }) => {
    const bytes = Buffer.from(data, 'base64');
    for (let length = 1; length < Math.min(bytes.length, 200); length++) {
      const message = messageOf(tmx(base64(bytes.subarray(0, length), compression)));
      expect(message).toMatch(compression || length % 4 ? /cut off/ : /tiles for 600 cells/);
    }
    expect(messageOf(tmx({ encoding: 'base64', compression, data: data.slice(0, 13) }))).toMatch(/cut off/);
  });

  it('elements in any spelling, with faults after them still in their place', () => {
    const data = '<tile gid="1"/><tile /><!-- <tile/> --><tile gid="2" />';
    expect(cellsOf(tmx({ data }, 3, 1))).toEqual([1, 0, 1]);
    expect(cellsOf(tmx({ data: `${data}<tile gid='1'></tile>` }, 4, 1))).toEqual([1, 0, 1, 1]);
    const text = tmx({ data }, 3, 1).replaceAll('\n', '').replace('</map>', '<layer offsetx="x"/></map>');
    expect(faultOf(() => readTiled(text)).column).toBe(text.indexOf('<layer offsetx') + 1);
  });

  it('reads a large CSV layer with Windows line ends, and counts their lines', () => {
    const rows = Array(16_384).fill('0,1,0,0,0,0,0,0').join(',\n');
    const text = tmx({ encoding: 'csv', data: rows }, 8, 16_384).replaceAll('\n', '\r\n');
    expect(readTiled(text).grid.get(1, 16_383)).toBe(1);
    expect(faultOf(() => readTiled(text.replace('</layer>', '</lair>'))).line).toBe(16_390);
  });

  it('refuses a size past the limits by the first tag, before the rest is parsed', () => {
    const head = '<?xml version="1.0"?>\n<map width="20000" height="2" tilewidth="8" tileheight="8">';
    expect(messageOf(`${head}<<<`)).toMatch(/^line 2.*20000 × 2, past the limit/);
    expect(cellsOf(`<!-- ${head} -->${tmx(ENCODINGS.zlib)}`)).toEqual(WALLS);
    const chunk =
      '<layer name="W"><data encoding="csv"><chunk x="0" y="0" width="1" height="1">1</chunk></data></layer>';
    expect(cellsOf(`${head.replace('<map', '<map infinite="1"')}${chunk}</map>`, { layer: 'W' })).toEqual([1]);
  });

  it('csv, and an element for each tile', () => {
    expect(cellsOf(tmx({ encoding: 'csv', data: GIDS.join(',') }))).toEqual(WALLS);
    expect(cellsOf(tmx({ data: GIDS.map((gid) => (gid ? `<tile gid="${gid}"/>` : '<tile/>')).join('') }))).toEqual(
      WALLS,
    );
    expect(messageOf(tmx({ encoding: 'csv', data: '1,,1' }, 3, 1))).toMatch(/tile 1 must be a 32-bit integer/);
    expect(messageOf(tmx({ encoding: 'csv', data: '1,0,1,1' }, 3, 1))).toMatch(/4 tiles for 3 cells/);
  });

  it('clears all four flip bits', () => {
    const text = tmj([{ data: [0x10000007, 0xf0000007, 0x80000000] }], { width: 3, height: 1 });
    expect(cellsOf(text, { tile: (tiles) => tiles[0]?.gid ?? 0 })).toEqual([7, 7, 0]);
  });

  it.each([
    ['zlib', deflateSync],
    ['gzip', gzipSync],
  ])('%s: reads data of many slices, and notices damage that still inflates', (compression, pack) => {
    const large = Buffer.concat(Array(10).fill(PACKED));
    expect(cellsOf(tmx(base64(pack(large, { level: 0 }), compression), 30, 200))).toEqual(Array(10).fill(WALLS).flat());
    const stored = pack(PACKED, { level: 0 });
    stored[100] ^= 1;
    expect(messageOf(tmx(base64(stored, compression)))).toMatch(/checksum/);
  });

  it('names an unknown compression or kind of layer', () => {
    expect(messageOf(tmj([{ data: GIDS, type: 'TileLayer' }]))).toMatch(/"type" of a layer must be.*"TileLayer"/);
    expect(messageOf(tmx(base64(PACKED, 'lzma')))).toMatch(/"compression" of layer "Walls" must be.*"lzma"/);
  });
});

describe('kinds of map', () => {
  it('an infinite map spans the chunks of all its layers', () => {
    const json = tmj(
      [
        { chunks: [{ x: -2, y: -1, width: 2, height: 1, data: [1, 0] }] },
        { name: 'Ground', properties: [], chunks: [{ x: 0, y: 0, width: 1, height: 1, data: [1] }] },
        { name: 'Empty', chunks: [] },
      ],
      { infinite: true },
    );
    const xml = `<map width="9" height="9" tilewidth="8" tileheight="8" infinite="1">
      <layer name="Walls"><data encoding="csv"><chunk x="-2" y="-1" width="2" height="1">1,0</chunk></data></layer>
      <layer name="Ground"><data><chunk x="0" y="0" width="1" height="1"><tile gid="1"/></chunk></data></layer>
      <layer name="Empty"><data encoding="base64" compression="zlib"/></layer></map>`;
    for (const text of [json, xml]) {
      expect(readTiled(text, { layer: 'Walls' }).origin).toEqual({ x: -2, y: -1 });
      expect(cellsOf(text, { layer: 'Walls' })).toEqual([1, 0, 0, 0, 0, 0]);
      expect(cellsOf(text, { tile: (tiles, { x, y }) => (tiles.length ? x * 10 + y + 5 : 0) })).toEqual([
        -16, 0, 0, 0, 0, 5,
      ]);
    }
  });

  it.each([
    ['y', 'odd', 'odd-r', 'even-r'],
    ['y', 'even', 'even-r', 'odd-r'],
    ['x', 'odd', 'odd-q', 'even-q'],
    ['x', 'even', 'even-q', 'odd-q'],
  ])('hexes staggered along %s at %s indexes are %s, or %s from an odd origin', (axis, index, layout, shifted) => {
    const xml = tmx(ENCODINGS.zlib).replace(
      '"orthogonal"',
      `"hexagonal" staggeraxis="${axis}" staggerindex="${index}"`,
    );
    expect([readMap(xml).layout, cellsOf(xml)]).toEqual([layout, WALLS]);
    const hexes = { orientation: 'hexagonal', staggeraxis: axis, staggerindex: index, infinite: true };
    const from = (corner) => tmj([{ chunks: [{ ...corner, width: 1, height: 1, data: [1] }] }], hexes);
    expect(readTiled(from({ x: 1, y: 1, [axis]: -16 })).layout).toBe(layout);
    expect(readTiled(from({ x: 0, y: 0, [axis]: -3 })).layout).toBe(shifted);
  });

  it.each(['orthogonal', 'isometric', 'oblique'])('an %s map is a square grid, with no layout', (orientation) => {
    const xml = tmx(ENCODINGS.zlib).replace('"orthogonal"', `"${orientation}" skewx="-4"`);
    expect([cellsOf(xml), cellsOf(tmj([{ data: GIDS }], { orientation }))]).toEqual([WALLS, WALLS]);
    expect(readTiled(xml)).not.toHaveProperty('layout');
  });

  it('reads list properties alike from XML and JSON', () => {
    const xml = `<property name="blocks" type="list">
      <item value="tank"/><item type="int" value="3"/><item type="list"><item type="bool" value="false"/></item>
      <item type="class"><properties><property name="none" type="list"/></properties></item>
    </property>`;
    const value = [
      { type: 'string', value: 'tank' },
      { type: 'int', value: 3 },
      { type: 'list', value: [{ type: 'bool', value: false }] },
      { type: 'class', value: { none: [] } },
    ];
    const json = tmj([{ data: GIDS, properties: [{ name: 'blocks', type: 'list', value }] }]);
    for (const text of [tmx(ENCODINGS.zlib).replace(/<property .*?>/, xml), json]) {
      const seen = [];
      readTiled(text, { tile: (tiles) => seen.push(...tiles) });
      expect(seen[0].layerProperties).toEqual({ blocks: ['tank', 3, [false], { none: [] }] });
    }
  });

  it("hexes have Tiled's defaults for what the map leaves out", () => {
    const layoutOf = (stagger: object) =>
      readTiled(tmj([{ data: GIDS }], { orientation: 'hexagonal', ...stagger })).layout;
    expect([{}, { staggeraxis: 'x' }, { staggerindex: 'even' }].map(layoutOf)).toEqual(['odd-r', 'odd-q', 'even-r']);
    expect(readTiled(tmx(ENCODINGS.zlib).replace('orthogonal', 'hexagonal')).layout).toBe('odd-r');
  });

  it('refuses staggered maps by name', () => {
    expect(messageOf(tmj([{ data: GIDS }], { orientation: 'staggered' }))).toContain('staggered');
  });

  it.each([
    ['JavaScript', `(function(name,data){\n onTileMapLoaded(name,data);\n})("keep",\n${fixture('keep.tmj')});`],
    ['Lua', 'return {\n  version = "1.10",\n  luaversion = "5.1",\n  layers = { { data = {\n1, 0,\n0, 1\n} } }\n}'],
  ])('says to export JSON in place of %s', (language, text) => {
    for (const read of [readMap, readTiled, readMatrix, listLayers]) {
      expect(faultOf(() => read(text)).message).toMatch(
        new RegExp(`Tiled's ${language} export: export the map as JSON`),
      );
    }
  });

  it('reads the properties of maps from before Tiled 1.2', () => {
    const tilesets = [{ firstgid: 1, tiles: { 0: { type: 'Rock' } }, tileproperties: { 0: { collides: 'true' } } }];
    expect(cellsOf(tmj([{ data: GIDS, properties: {} }], { tilesets }))).toEqual(WALLS);
    expect(cellsOf(tmj([{ data: GIDS, properties: { solid: true } }]))).toEqual(WALLS);
  });

  it('lists the layers when nothing marks collisions, with control characters escaped', () => {
    const properties = [{ name: 'collides', value: false }];
    const layers = [
      { name: 'Floor\u001b[2J\u009b', data: GIDS, properties },
      { type: 'objectgroup', name: 'Shapes', properties },
    ];
    expect(messageOf(tmj(layers))).toMatch(/layers are "Floor\\u001b\[2J\\u\{9b\}".*"Shapes"/);
  });

  it('asks which of two layers of one name is meant', () => {
    const floor = (name) => ({ type: 'group', name, layers: [{ type: 'tilelayer', name: 'Walls', data: GIDS }] });
    expect(messageOf(tmj([floor('Up'), floor('Down')]), { layer: 'Walls' })).toMatch(/"Up\/Walls", "Down\/Walls"/);
  });
});
