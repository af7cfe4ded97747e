import { expect, it } from 'vitest';
import { inspect, stagesOf } from '../../js/debug/index.js';
import { Grid, Pathfinder } from '../../js/index.js';

/** Three sectors in a row, the last cut short. A wall leaves a gap of three cells on the first border. */
function corridor(): Grid {
  const grid = new Grid(20, 5);
  grid.fill(8, 0, 1, 2, 1);
  return grid;
}

it('shows obstacles, clearance and packed sectors', () => {
  const grid = corridor();
  grid.set(1, 4, 2);
  const { obstacles, clearance, sectors, route, path } = inspect(
    new Pathfinder(grid, { size: 2, costs: { 0: 1, 2: 3 } }),
  );
  expect([...obstacles.keys()].filter((i) => obstacles[i])).toEqual([8, 28]);
  expect([...clearance.subarray(6, 10)]).toEqual([1, Infinity, Infinity, 1]);
  expect([...clearance.subarray(60, 63)]).toEqual([3, 3, 1]);
  expect([...sectors.subarray(0, 8)]).toEqual([0x7f, 0x7f, 0xff, 0xff, 0, 0, 0, 0]);
  expect([...sectors.subarray(16)]).toEqual([7, 7, 7, 7, 0, 0, 0, 0]);
  expect([route, path]).toEqual([null, null]);
});

it('lists each portal once, at the centre of its run, with the routes between them', () => {
  const { portals, routes, regions } = inspect(new Pathfinder(corridor()));
  expect(portals).toEqual([
    { from: { x: 7, y: 3 }, to: { x: 8, y: 3 }, link: false },
    { from: { x: 15, y: 2 }, to: { x: 16, y: 2 }, link: false },
  ]);
  expect(routes).toHaveLength(2);
  expect(routes).toContainEqual({ from: { x: 8, y: 3 }, to: { x: 15, y: 2 }, cost: 9 });
  expect(regions[0]).toEqual({ x: 0, y: 0, width: 20, height: 5, depth: 0, merged: true });
  expect(regions).toHaveLength(5);
});

it('gives the route through the portals, and the path that refinement makes of it', () => {
  const [from, to] = [
    { x: 0, y: 4 },
    { x: 19, y: 4 },
  ];
  const { route, path, portals } = inspect(new Pathfinder(corridor()), { from, to });
  expect(route).toEqual([from, ...portals.flatMap((portal) => [portal.from, portal.to]), to]);
  expect(path).toEqual(Array.from({ length: 20 }, (_, x) => ({ x, y: 4 })));
});

it('follows edits and links', () => {
  const grid = corridor();
  const finder = new Pathfinder(grid);
  const query = { from: { x: 0, y: 0 }, to: { x: 19, y: 0 } };
  expect(inspect(finder, query).route).not.toBeNull();
  grid.fill(8, 0, 1, 5, 1);
  expect(inspect(finder, query)).toMatchObject({ route: null, path: null });
  grid.link(query.from, query.to, { oneWay: true });
  const { portals, path } = inspect(finder, query);
  expect(portals.filter(({ link }) => link)).toEqual([{ ...query, link: true }]);
  expect(path).toEqual([query.from, query.to]);
});

it('names the stages of a query with any options, and none for other paths', () => {
  const finder = new Pathfinder(corridor());
  const [from, to] = [0, 19].map((x) => ({ x, y: 4 }));
  expect(stagesOf(finder.findPath(from, to))).toEqual(['beeline']);
  expect(stagesOf(finder.findPath(from, to, { avoid: [{ x: 5, y: 4 }] }))).toEqual(['exact-search']);
  const others = [null, finder.field(to).pathFrom(from), finder.movementRange(from, 30).pathTo(to)];
  expect(others.map(stagesOf)).toEqual([[], [], []]);
});

it('refuses wrong arguments', () => {
  const finder = new Pathfinder(corridor());
  expect(() => stagesOf([] as never)).toThrow(/path must be a Path, or null/);
  expect(() => inspect(corridor() as never)).toThrow(/finder must be a Pathfinder/);
  expect(() => inspect(finder, { from: { x: 0, y: 0 } })).toThrow(/to must be a cell/);
  expect(() => inspect(finder, { from: { x: 20, y: 0 }, to: { x: 0, y: 0 } })).toThrow(/from.x/);
  expect(() => inspect(finder, { start: 0 } as never)).toThrow(TypeError);
  finder.dispose();
  expect(() => inspect(finder)).toThrow(/dispose/);
});

it('shows a cell that a lasting cost blocks as an obstacle', () => {
  const finder = new Pathfinder(new Grid(3, 1));
  finder.setExtraCost(1, 0, Infinity);
  expect([...inspect(finder).obstacles]).toEqual([0, 1, 0]);
});
