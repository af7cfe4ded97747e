// The editor's brushes and agent, without the page.
import { Grid } from 'sectorpath';
import { afterEach, expect, test, vi } from 'vitest';
import { bordersOf } from '../../demo/editor/borders.js';
import { Derived } from '../../demo/editor/derived.js';
import { readScene, writeScene } from '../../demo/editor/files/scene-file.js';
import { Router } from '../../demo/editor/router.js';
import { DOOR, THIN_WALL } from '../../demo/editor/terrain.js';
import { contains, square } from '../../demo/shared/cells.js';
import { mazeMap } from '../../scenes/generated.js';
import { Random } from '../../scenes/random.js';
import { modelOn, paint } from './editor.js';

const HEXES = ['odd-r', 'even-r', 'odd-q', 'even-q'];
const LAYOUTS = [undefined, ...HEXES];
const SIDE = 12;
const CELLS = [...square({ x: 0, y: 0 }, SIDE)];

const shaped = (layout) => ({ moves: layout ? 6 : 8, layout });

function reshape(model, layout) {
  model.setAgent({ ...model.scene.agent, ...shaped(layout) });
  model.history.commit();
}

/** For each cell, the first cell that it is joined to. */
function rooms({ finder }) {
  const areas = CELLS.map((cell) => finder.areaAt(cell));
  return areas.map((area) => areas.indexOf(area));
}

/** How many edges the grid holds, whether they lie on a side or not. */
function edgeCount({ scene: { grid } }) {
  const around = (cell) => [...square({ x: cell.x - 1, y: cell.y - 1 }, 3)].slice(5);
  return CELLS.flatMap((a) => around(a).filter((b) => contains(grid, b) && grid.getEdge(a, b) !== null)).length;
}

function drawAcross(model, brush: string, random: Random) {
  const [top, middle, bottom] = [-1, 5, 14].map((y) => ({ x: 3 + 5 * random.next(), y }));
  paint(model, brush, top, middle, bottom);
}

const isParted = ({ finder }) => !finder.isReachable({ x: 0, y: 5 }, { x: 11, y: 5 });

afterEach(() => vi.restoreAllMocks());

test.each(LAYOUTS)('a stroke of one cell leaves no hole (%s)', (layout) => {
  const random = new Random(1);
  const model = modelOn(new Grid(SIDE, SIDE), shaped(layout));
  for (let trial = 0; trial < 30; trial++) {
    drawAcross(model, 'Wall', random);
    expect(isParted(model)).toBe(true);
    model.history.undo();
  }
});

test('a slanting stroke of Ground can be walked with 4 moves', () => {
  const model = modelOn(new Grid(SIDE, SIDE, 1), { moves: 4 });
  paint(model, 'Ground', { x: 0.5, y: 0.5 }, { x: 11.5, y: 11.5 });
  expect(model.finder.findPath({ x: 0, y: 0 }, { x: 11, y: 11 }).cost).toBe(22);
});

test.each(LAYOUTS)('a thin wall stays shut, a door open, and both in sight, in every other layout (%s)', (layout) => {
  const random = new Random(2);
  for (const other of LAYOUTS.filter((candidate) => candidate !== layout)) {
    for (let trial = 0; trial < 10; trial++) {
      const model = modelOn(new Grid(SIDE, SIDE), shaped(layout));
      drawAcross(model, 'Thin wall', random);
      const hasDoor = trial % 2 === 1;
      if (hasDoor) model.setEdge(...random.pick(model.picture.edges).cells, DOOR.kind);
      model.history.commit();
      const before = model.scene.grid.toBytes();
      reshape(model, other);
      expect(isParted(model)).toBe(!hasDoor);
      expect(model.picture.edges.length).toBe(edgeCount(model));
      model.history.undo();
      expect(model.scene.grid.toBytes()).toEqual(before);
    }
  }
});

test.each(HEXES)(
  'thin walls among thick ones part the same rooms as hexes, and come back as they were (%s)',
  (layout) => {
    const model = modelOn(new Grid(SIDE, SIDE));
    paint(model, 'Wall', { x: 5.5, y: 0 }, { x: 5.5, y: 4.5 });
    paint(model, 'Thin wall', { x: 5, y: 5 }, { x: 5, y: 8 }, { x: 12, y: 8 });
    paint(model, 'Thin wall', { x: 6, y: 5 }, { x: 6, y: 6 }, { x: 12, y: 6 });
    const before = [rooms(model), model.scene.grid.toBytes()];
    expect(new Set(before[0]).size).toBe(4);
    reshape(model, layout);
    expect(rooms(model)).toEqual(before[0]);
    reshape(model, undefined);
    expect(model.scene.grid.toBytes()).toEqual(before[1]);
  },
);

test('a thin wall on any one side of a hex is still in sight among squares', () => {
  for (let side = 0; side < 6; side++) {
    const model = modelOn(new Grid(SIDE, SIDE), shaped('odd-r'));
    model.setEdge(...bordersOf(model.picture.tiling, { x: 5, y: 5 })[side].cells, THIN_WALL.kind);
    reshape(model, undefined);
    expect([model.picture.edges.length, edgeCount(model)]).toEqual([1, 1]);
  }
});

test('the agent is one cell on hexes, and has its size again on squares, after a save too', () => {
  const model = modelOn(new Grid(SIDE, SIDE), { size: 3 });
  const corner = { x: SIDE - 1, y: SIDE - 1 };
  reshape(model, 'odd-r');
  expect(model.finder.isOpen(corner)).toBe(true);
  model.open(readScene(writeScene(model.scene)));
  reshape(model, undefined);
  expect([2, 1].map((back) => model.finder.isOpen({ x: corner.x - back, y: 0 }))).toEqual([true, false]);
});

test('Clear takes away a wall, and says what it is for where it finds nothing', () => {
  const model = modelOn(Grid.fromText('.#4.'));
  expect(paint(model, 'Clear', { x: 1.5, y: 0.5 })).toBe('');
  expect(paint(model, 'Clear', { x: 2.5, y: 0.5 })).toMatch(/^Clear takes away walls.*Ground paints over/);
  expect([1, 2].map((x) => model.scene.grid.get(x, 0))).toEqual([0, 4]);
});

test.each(LAYOUTS)('a door that is pressed on a wall cuts the shortest way through it (%s)', (layout) => {
  const grid = new Grid(SIDE, SIDE);
  grid.fill(5, 0, 2, SIDE, 1);
  const model = modelOn(grid, shaped(layout));
  const { x, y } = model.picture.tiling.centre({ x: 5, y: 5 });
  expect(paint(model, 'Door', { x, y: y + 0.3 })).toBe('');
  expect(CELLS.filter((cell) => model.isWall(cell))).toHaveLength(2 * SIDE - 2);
  const path = model.finder.findPath({ x: 0, y: 5 }, { x: 11, y: 5 });
  const crossed = [...path].slice(1).map((cell, index) => grid.getEdge(path.at(index), cell));
  expect(crossed.filter((kind) => kind === DOOR.kind)).toHaveLength(1);
});

test('a door that cannot be hung says why', () => {
  const model = modelOn(Grid.fromText('.###\n.###\n.###'));
  expect(paint(model, 'Door', { x: 2.5, y: 1.4 })).toMatch(/needs open ground on both sides.*Clear a way/);
  expect(paint(model, 'Door', { x: 1, y: 0.1 }, { x: 1, y: 3 })).toMatch(
    /needs open ground on both sides.*Press a wall/,
  );
  expect(model.history.canUndo).toBe(false);
});

test('slow work keeps coming all through a drag, and leaves most of the time to the drag', () => {
  let now = 0;
  vi.spyOn(performance, 'now').mockImplementation(() => now);
  const starts = [];
  const slow = new Derived(() => {
    starts.push(now);
    now += 40;
  });
  for (let revision = 0; now < 2000; revision++, now += 16) slow.update(revision, false);
  expect(Math.max(...starts.slice(1).map((start, index) => start - starts[index]))).toBeLessThan(200);
  expect(starts.length * 40).toBeLessThan(now / 3);
  expect(starts.at(-1)).toBeGreaterThan(1800);
});

/** A router whose search takes many frames, by a clock that gains 2 ms at each look. */
function slowRouter() {
  const { width, height, tiles } = mazeMap(255, 191, 1, 3);
  const model = modelOn(Grid.fromArray(width, height, tiles), { turnCost: 2 });
  let now = 0;
  vi.spyOn(performance, 'now').mockImplementation(() => 2 * now++);
  const router = new Router(model, true);
  const finish = () => {
    let frames = 0;
    for (; !router.current; frames++) router.update(false);
    expect(router.current.path.cost).toBe(model.finder.findPath(model.scene.start, model.scene.goal).cost);
    return frames;
  };
  return { model, router, finish };
}

test.each([
  ['a stroke', (model, frame) => model.setTile({ x: 20 + (frame % 90), y: 48 }, frame % 180 < 90 ? 4 : 3)],
  ['a drag of the start', (model, frame, cells) => model.setEnd('start', cells[frame % 2])],
])('a search of many frames keeps giving paths all through %s, and ends on the cheapest', (_, change) => {
  const { model, router, finish } = slowRouter();
  const frames = finish();
  expect(frames).toBeGreaterThan(4);
  const cells = [...router.current.path];
  let paths = 0;
  for (let frame = 1; frame < 20 * frames; frame++) {
    change(model, frame, cells);
    if (router.update(false)) paths++;
  }
  expect(paths).toBeGreaterThanOrEqual(4);
  finish();
});

test('a search that is under way when the agent changes gives way to one for the new agent', () => {
  const { model, router, finish } = slowRouter();
  expect(router.update(false)).toBe(false);
  model.setAgent({ ...model.scene.agent, moves: 4 });
  finish();
});
