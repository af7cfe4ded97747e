// What the Tiled reader takes for the walls when no layer is named, and when it will not guess.
import { describe, expect, it } from 'vitest';
import { readTiled } from '../../js/maps/index.js';
import { faultOf, picture } from './helpers.js';
import { tmj } from './tiled-writer.js';

const mark = (name: string, value: unknown = true) => [{ name, value }];
const shaped = (shape: object = {}) => ({ objectgroup: { objects: [{ x: 2, y: 2, width: 4, height: 4, ...shape }] } });

/** Each tile by the letter that stands for it in a layer. `_` is an empty cell. */
const TILES = {
  '.': {},
  M: { properties: mark('solid') },
  G: { properties: mark('ge_collide') },
  S: shaped(),
  F: { ...shaped(), properties: mark('collides', false) },
  f: shaped({ properties: mark('solid', false) }),
  U: { properties: mark('isWall') },
};
const gidOf = (letter: string) => Object.keys(TILES).indexOf(letter) + 1;
const tiles = (name: string, row: string, properties = []) => ({ name, data: [...row].map(gidOf), properties });
const objects = (name: string, list: object[], properties = []) => ({
  type: 'objectgroup',
  name,
  objects: list,
  properties,
});

const CRATE = { x: 32, y: 0, width: 8, height: 8, properties: mark('solid') };
const COIN = { gid: gidOf('S'), x: 32, y: 8, width: 8, height: 8 };

function mapOf(...layers: object[]) {
  const tileset = {
    firstgid: 1,
    tilewidth: 8,
    tileheight: 8,
    tiles: Object.values(TILES).map((tile, id) => ({ id, ...tile })),
  };
  return tmj(layers, { width: 5, height: 1, tilesets: [tileset] });
}

const walls = (text: string, options = {}) => picture(readTiled(text, options).grid);

it.each([
  ["Grid Engine's mark, and no coin", [tiles('Ground', '.GG..'), objects('Items', [COIN])], '.##..'],
  ['shapes, and no coin', [tiles('Ground', '.SS..'), objects('Items', [COIN])], '.##..'],
  ['shapes, and a marked crate', [tiles('Ground', '.SS..'), objects('Things', [CRATE])], '.##.#'],
  [
    'shapes, and a marked layer of objects',
    [tiles('Ground', 'S....'), objects('Things', [COIN], mark('solid'))],
    '#...#',
  ],
  ['marked tiles, and not the odd shape', [tiles('Ground', 'MM.S.')], '##...'],
  ['no shape of a tile that is marked false', [tiles('Ground', 'SF...')], '#....'],
  ['no shape that is marked false', [tiles('Ground', 'Sf...')], '#....'],
  ['no shape on a layer that is', [tiles('Ground', 'S....'), tiles('Roof', '_SS__', mark('solid', false))], '#....'],
  [
    'shapes, beside a layer that only looks like walls',
    [tiles('Walls', 'SS___'), tiles('Wall tops', '__.__')],
    '##...',
  ],
  ['none on bare ground', [tiles('Ground', '.....'), tiles('Walls', '_____'), objects('Spawns', [{ x: 4 }])], '.....'],
  [
    'none on an empty marked layer',
    [tiles('Ground', '.....'), tiles('Grass', '__.__'), tiles('A', '_____', mark('solid'))],
    '.....',
  ],
])('the walls are %s', (_, layers, expected) => {
  expect(walls(mapOf(...layers))).toBe(expected);
});

it('a blank map has no walls, even with nothing to mark them by', () => {
  expect(walls(tmj([tiles('Ground', '__')], { width: 2, height: 1 }))).toBe('..');
});

it('false wins over a shape where shapes are asked for too', () => {
  const text = mapOf(tiles('Ground', 'SFf..'), objects('Items', [{ ...COIN, gid: gidOf('F') }]), tiles('A', '___._'));
  expect(walls(text, { shapes: true })).toBe('#....');
  expect(walls(text, { shapes: true, layer: 'A' })).toBe('#..#.');
});

it.each([
  {
    doubt: 'hitboxes alone',
    layers: [tiles('Ground', '.....'), objects('Items', [COIN])],
    message: /tile objects.*the shapes option.*"Ground".*"Items"/,
    cures: [[{ shapes: true }, '....#']],
  },
  {
    doubt: 'hitboxes alone, on a tile layer',
    layers: [tiles('Level', '..___'), tiles('Coins', '____S')],
    message: /"Coins", and by name may be pickups.*the layer option.*"Level", "Coins"/,
    cures: [
      [{ layer: 'Level' }, '##...'],
      [{ shapes: true }, '....#'],
    ],
  },
  {
    doubt: 'no wall, and a layer of tiles that might hold them',
    layers: [tiles('Ground', '.....'), tiles('Level', '_..__')],
    message: /the layer option.*"Ground", "Level"/,
    cures: [[{ layer: 'Level' }, '.##..']],
  },
  {
    doubt: 'no wall, and a layer of objects that might',
    layers: [tiles('Ground', '.....'), objects('Bodies', [{ ...CRATE, properties: [] }])],
    message: /the layer option.*"Bodies"/,
    cures: [[{ layer: 'Bodies' }, '....#']],
  },
  {
    doubt: 'a marked tile among many with shapes',
    layers: [tiles('Ground', 'M.SS.')],
    message: /block 1 of the cells.*"Ground" would block 2 more.*the shapes option/,
    cures: [
      [{ shapes: true }, '#.##.'],
      [{ shapes: false }, '#....'],
    ],
  },
  {
    doubt: 'a crate, beside a layer that is named for walls',
    layers: [tiles('Ground', '.....'), tiles('Collision', '..___'), objects('Things', [CRATE])],
    message: /may be on "Collision".*the layer option/,
    cures: [
      [{ layer: 'Collision' }, '##...'],
      [{ shapes: false }, '....#'],
    ],
  },
  {
    doubt: 'an empty marked layer, beside one that is named for walls',
    layers: [tiles('Doors', '_____', mark('solid')), tiles('Obstacles', '..___')],
    message: /may be on "Obstacles"/,
    cures: [[{ layer: 'Obstacles' }, '##...']],
  },
  {
    doubt: "a shape, beside a game's own mark",
    layers: [tiles('Ground', 'UU..S')],
    message: /tiles marked "isWall".*the tile option/,
    cures: [
      [{ tile: ([{ properties }]) => Number(properties.isWall ?? 0) }, '##...'],
      [{ shapes: true }, '....#'],
    ],
  },
])('refuses $doubt, and names the cure', ({ layers, message, cures }) => {
  expect(faultOf(() => readTiled(mapOf(...layers))).message).toMatch(message);
  for (const [options, expected] of cures) expect(walls(mapOf(...layers), options)).toBe(expected);
});

describe('a tile that is larger than a cell', () => {
  /** Of a picture of 3 × 2 cells, the two at the top left. */
  const EAVES = { x: 0, y: 0, width: 20, height: 10 };
  const WHOLE = { x: 0, y: 0, width: 30, height: 20 };

  /** The tile stands in cell (1, 2). */
  function house({ shapes = [EAVES], flips = 0, tile = {}, tileset = {}, layer = {}, map = {}, options = {} }) {
    const data = Array.from({ length: 20 }, (_, i) => (i === 11 ? flips + 1 : 0));
    const tiles = [{ id: 0, objectgroup: { objects: shapes }, ...tile }];
    const tilesets = [{ firstgid: 1, tilewidth: 30, tileheight: 20, tiles, ...tileset }];
    const size = { width: 5, height: 4, tilewidth: 10, tileheight: 10 };
    return walls(tmj([{ name: 'Houses', properties: [], data, ...layer }], { ...size, tilesets, ...map }), options);
  }

  it.each([
    ['blocks what its shape covers', { shapes: [WHOLE] }, '..... .###. .###. .....'],
    ['which may leave its own cell open', {}, '..... .##.. ..... .....'],
    ['or what a small shape lies in', { shapes: [{ x: 21, y: 11, width: 2, height: 2 }] }, '..... ..... ...#. .....'],
    ['when it is marked too', { tile: { properties: mark('collides') } }, '..... .##.. ..... .....'],
    ['or its layer is', { layer: { properties: mark('solid') } }, '..... .##.. ..... .....'],
    ['flipped across', { flips: 0x80000000 }, '..... ..##. ..... .....'],
    ['flipped over', { flips: 0x40000000 }, '..... ..... .##.. .....'],
    ['flipped diagonally', { flips: 0x20000000 }, '.#... .#... ..... .....'],
    ['turned clockwise', { flips: 0xa0000000 }, '..#.. ..#.. ..... .....'],
    [
      "with its tileset's offset, to the map's edge",
      { tileset: { tileoffset: { x: -20, y: 20 } } },
      '..... ..... ..... #....',
    ],
    ['at the size of its own image', { tile: { imagewidth: 30, imageheight: 30 } }, '.##.. ..... ..... .....'],
    ['blocks its cell if it is drawn to fit that', { tileset: { tilerendersize: 'grid' } }, '..... ..... .#... .....'],
    ['or has a mark and no shape', { shapes: [], tile: { properties: mark('solid') } }, '..... ..... .#... .....'],
    ['or its layer is named', { options: { layer: 'Houses' } }, '..... ..... .#... .....'],
  ])('%s', (_, parts, expected) => {
    expect(house(parts)).toBe(expected);
  });

  const OWN_CELL = '..... ..... .#... .....';
  const tall = { tilewidth: 20, tileheight: 40 };

  it.each([
    [
      { orientation: 'isometric', tilewidth: 20 },
      { y: 30, width: 20, height: 10 },
    ],
    [
      { orientation: 'oblique', skewx: 4, skewy: -2 },
      { x: 1, y: 32, width: 4, height: 4 },
    ],
    [
      { orientation: 'hexagonal', staggerindex: 'even', hexsidelength: 4 },
      { y: 31, width: 9, height: 8 },
    ],
    [
      { orientation: 'hexagonal', staggeraxis: 'x', hexsidelength: 4 },
      { x: 1, y: 31, width: 8, height: 8 },
    ],
  ])('a pillar with a shape round its foot blocks its own cell, on %o', (map, shape) => {
    expect(house({ map, tileset: tall, shapes: [shape] })).toBe(OWN_CELL);
  });

  it('a turn on hexes is by sixths', () => {
    const map = { orientation: 'hexagonal', hexsidelength: 4 };
    const tileset = { tilewidth: 30, tileheight: 30, tileoffset: { x: -10, y: 10 } };
    const east = [{ x: 23, y: 14, width: 2, height: 2 }];
    const turned = [0, 0x20000000, 0x10000000].map((flips) => house({ map, tileset, shapes: east, flips }));
    expect(turned).toEqual(['..... ..... ..#.. .....', '..... ..... ..... .#...', '..... ..... ..... #....']);
  });

  it("an isometric tileset's shapes lie on the ground, in XML too", () => {
    const text = `<map orientation="isometric" width="3" height="2" tilewidth="20" tileheight="10">
      <tileset firstgid="1" tilewidth="40" tileheight="60"><grid orientation="isometric" width="20" height="10"/>
        <tile id="0"><objectgroup><object x="0" y="-10" width="10" height="20"/></objectgroup></tile></tileset>
      <layer name="Sheds"><data encoding="csv">0,0,0,0,1,0</data></layer></map>`;
    expect(walls(text)).toBe('.#. .#.');
  });
});
