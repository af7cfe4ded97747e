// Which of a Tiled map's objects and collision shapes are walls. Where each one lies is in shapes.test.ts.
import { describe, expect, it } from 'vitest';
import { readMap, readTiled, type TiledTile } from '../../js/maps/index.js';
import { faultOf, fixture, picture, RESAVED } from './helpers.js';
import { tmj } from './tiled-writer.js';

const resolve = fixture;
const read = (text: string, options = {}) => picture(readMap(text, options).grid);
const messageOf = (text: string, options = {}) => faultOf(() => readTiled(text, options)).message;

describe.each(['camp.tmx', 'camp.tmj'])('%s', (name) => {
  const text = fixture(name);

  it.each(RESAVED)(
    'takes walls from a marked layer, a marked object, a marked template and a shape, with %s',
    (_, resave) => {
      const walls = read(resave(text), { resolve: (file) => resave(fixture(file)) });
      expect(walls).toBe('.#.###.# .#...#.# ...##... ........ ....#... ........');
    },
  );

  it('leaves out the tiles that have a collision shape, or adds them to a layer, when asked', () => {
    expect(read(text, { resolve, shapes: false })).toBe('.#.###.# .#...#.# ...##... ........ ........ ........');
    expect(read(text, { layer: 'Walls', shapes: true })).toBe('.#.###.. .#...#.. ........ ........ ....#... ........');
    expect(() => readTiled(text, { shapes: 1 as never })).toThrow(/shapes must be true or false/);
  });

  it('takes every shape of a named object layer or group', () => {
    expect(read(text, { resolve, layer: 'Things' })).toBe('.......# .......# ...##... ........ ........ ##......');
    expect(read(text, { layer: 'Built' })).toBe('.#.###.. .#...#.. ........ ........ ........ ........');
  });

  it('shows tile() which tiles have a shape, and the objects of the layers that are named', () => {
    const stacksOf = (layer?: string[]) => {
      const stacks: Record<string, TiledTile[]> = {};
      const tile = (tiles: TiledTile[], { x, y }) => {
        stacks[`${x},${y}`] = tiles;
        return 0;
      };
      readTiled(text, { resolve, layer, tile });
      return stacks;
    };
    const plain = stacksOf();
    expect(Object.keys(plain).filter((cell) => plain[cell][0].hasShape)).toEqual(['4,4']);
    expect(Object.values(plain).flat()).toHaveLength(48);

    const all = stacksOf(['Things', 'Built', 'Ground']);
    expect(all['1,1'].map(({ layer }) => layer)).toEqual(['Ground', 'Walls']);
    const hut = { gid: 0, id: 0, tileset: '', type: 'Hut', properties: {}, layer: 'Walls' };
    expect(all['1,1'][1]).toEqual({ ...hut, layerProperties: { collides: true } });
    const rock = { id: 1, tileset: 'terrain', type: 'Rock', properties: { collides: true, solid: true } };
    expect(all['4,2'][1]).toMatchObject(rock);
  });

  it('fetches each file once, by its name relative to the map', () => {
    const asked = [];
    const twice = text.replace(/^.*camp\/rock.*$/m, '$&$&');
    readTiled(twice, { resolve: (file) => asked.push(file) && fixture(file) });
    expect(asked).toEqual([name === 'camp.tmx' ? 'camp/rock.tx' : 'camp/rock.tj', 'terrain.tsx']);
  });

  it('needs a template for a wall, and otherwise does without a missing one, but not with a damaged one', () => {
    expect(messageOf(text, { layer: 'Things' })).toMatch(/"camp\/rock.t.": pass a resolve option/);
    for (const missing of [undefined, () => null, () => fixture('terrain.tsx')]) {
      expect(read(text, { resolve: missing })).toBe('.#.###.# .#...#.# ........ ........ ....#... ........');
    }
    expect(messageOf(text, { resolve: (file) => fixture(file).slice(0, 90) })).toMatch(/^in "camp\/rock.*cut off/);
    expect(messageOf(text, { resolve: () => '' })).toMatch(/^in "camp\/rock.*an empty file/);
    expect(messageOf(text, { resolve: () => '<html/>' })).toMatch(/^in "camp\/rock.*not a template/);
  });
});

describe('where nothing else is a wall', () => {
  const flag = (value: boolean) => [{ name: 'collides', value }];
  const tiles = [
    { id: 1, objectgroup: { objects: [{ width: 1, height: 1 }] } },
    { id: 2, properties: flag(true) },
  ];
  const map = (data: number[], objects: object[] = []) =>
    tmj(
      [
        { name: 'Ground', properties: [], data },
        { name: 'Things', properties: [], type: 'objectgroup', objects },
      ],
      { width: 3, height: 1, tilesets: [{ firstgid: 1, tilewidth: 8, tileheight: 8, tiles }] },
    );
  const unmarked = (text: string) => text.replace('true', 'false');

  it('collision shapes are, unless shapes is false', () => {
    expect(read(map([1, 2, 1]))).toBe('.#.');
    expect(read(unmarked(map([1, 2, 1])))).toBe('.#.');
    expect(read(map([3, 2, 1]))).toBe('#..');
    expect(read(map([1, 2, 1]), { shapes: false })).toBe('...');
  });

  it('an object of a marked tile is', () => {
    expect(read(map([1, 1, 1], [{ gid: 3, x: 16, y: 8 }]))).toBe('..#');
  });

  it.each([2, 3])('beside marked tiles, an object of tile %d is only if asked, and not if it says otherwise', (gid) => {
    const crate = { gid, x: 16, y: 8 };
    expect(read(map([3, 1, 1], [crate]))).toBe('#..');
    expect(read(map([3, 1, 1], [crate]), { shapes: true })).toBe('#.#');
    expect(read(map([1, 1, 1], [{ ...crate, properties: flag(false) }]), { shapes: true })).toBe('...');
    expect(read(map([1, 1, 1], [{ ...crate, properties: flag(false) }]))).toBe('...');
  });

  it('the error tells of shapes, object layers and a template that could not be read', () => {
    const message = messageOf(unmarked(map([1, 1, 1], [{ template: 'wall.tx' }])));
    expect(message).toMatch(/collision shape.*tile layers are "Ground".*object layers.*"Things".*"wall.tx"/);
  });
});

it('an instance overrides its template, part by part', () => {
  const template = `<template><object width="16" height="8" rotation="90">
    <properties><property name="solid" type="bool" value="true"/></properties></object></template>`;
  const walls = (object: object) => {
    const layer = { type: 'objectgroup', properties: [], objects: [{ template: 'a.tx', x: 8, y: 0, ...object }] };
    return read(tmj([layer, { data: Array(6).fill(0) }], { width: 3, height: 2 }), { resolve: () => template });
  };
  expect(walls({})).toBe('#.. #..');
  expect(walls({ rotation: 0 })).toBe('.## ...');
  expect(walls({ width: 8, height: 8 })).toBe('#.. ...');
  expect(walls({ point: true })).toBe('... ...');
  expect(walls({ properties: [{ name: 'solid', value: false }] })).toBe('... ...');
});

it('a name that a tile layer and an object layer share means the tiles, unless it is the path of the objects', () => {
  const tiles = { type: 'tilelayer', name: 'Walls', data: [1, 0] };
  const shapes = { type: 'objectgroup', name: 'Walls', objects: [{ x: 8, width: 8, height: 8 }] };
  const group = (name: string, ...layers: object[]) => ({ type: 'group', name, layers });
  const walls = (layer: string, ...layers: object[]) => read(tmj(layers, { width: 2, height: 1 }), { layer });
  expect(walls('Walls', group('A', tiles), group('B', shapes))).toBe('#.');
  expect(walls('Walls', group('A', tiles), shapes)).toBe('.#');
  expect(walls('A', group('A', tiles, shapes))).toBe('##');
});

it('names the line of a faulty wall, and minds no fault in the shape of another object', () => {
  const text = fixture('camp.tmx');
  expect(messageOf(text.replace('32,0 32,16', '32,0 32'))).toMatch(/^line 27.*"polyline.2.y".*"Walls" is missing/);
  expect(messageOf(text.replace('x="16"', 'x="1e30"'))).toMatch(/^line 26.*"x".*from -1000000000 to 1000000000/);
  expect(read(text.replace('y="80"', 'y="nan"'))).toBe(read(text));
});
