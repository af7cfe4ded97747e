// `exact: false` on generated maps that are large enough for portals: its paths are legal, and near the cheapest on average.
import { expect, it } from 'vitest';
import { Pathfinder } from '../../js/index.js';
import { cityMap, mazeMap, noiseMap, roomsMap } from '../../scenes/generated.js';
import { Random } from '../../scenes/random.js';
import { TERRAIN_COSTS, withTerrain } from '../../scenes/terrain.js';
import { blankMap } from '../../scenes/tile-map.js';
import { cellNear, cellPicker, SEED, SOAK } from '../support/arbitraries.js';
import { gridOf } from '../support/grids.js';
import { costsFrom } from '../support/oracle.js';
import { assertClose, checkPath } from '../support/validate.js';
import { editWorld, sameCell, worldOf } from '../support/world.js';
import { mean } from './helpers.js';

const SIDE = 144;
const [noise, rooms, city] = [noiseMap, roomsMap, cityMap].map((make) => make(SIDE, SIDE, SEED));
const country = withTerrain(blankMap(SIDE, SIDE), SEED);
const roads = (ground: number) => ({ 0: ground, 2: 1, 3: ground, 4: ground });

/** The middle of the route that the query would otherwise take. */
function onRoute({ finder, from, to }) {
  const cells = [...(finder.findPath(from, to) ?? [])];
  return { avoid: cells.slice(1, -1).filter((_, i) => i % 16 === 3) };
}

function zoneOnRoute({ finder, from, to, world }) {
  const cells = [...(finder.findPath(from, to) ?? [from])];
  const { x, y } = cells[cells.length >> 1];
  const inZone = (index) => Math.max(Math.abs((index % SIDE) - x), Math.abs(Math.floor(index / SIDE) - y)) <= 5;
  return { extraCost: Uint8Array.from(world.tiles, (_, index) => (inZone(index) ? 20 : 0)) };
}

function addLinks(world, pick, count = 20, cost = 5) {
  for (let i = 0; i < count; i++) {
    const [from, to] = [pick(), pick()];
    if (!sameCell(from, to)) editWorld(world, { kind: 'link', from, to, cost, oneWay: i % 3 === 0 });
  }
}

function addEdges(world, pick) {
  for (let i = 0; i < SIDE * SIDE * 0.05; i++) {
    const a = pick();
    const b = i % 2 ? { x: a.x, y: Math.abs(a.y - 1) } : { x: Math.abs(a.x - 1), y: a.y };
    editWorld(world, { kind: 'edge', a, b, edgeKind: i % 3 });
  }
}

it.each([
  { name: 'noise', map: noise, agent: { moves: 8 } },
  { name: 'rooms', map: rooms, agent: {} },
  { name: 'a maze', map: mazeMap(SIDE, SIDE, SEED, 3), agent: { moves: 8 } },
  { name: 'roads at 1:3', map: country, agent: { costs: roads(3) } },
  { name: 'roads at 1:10', map: country, agent: { costs: roads(10), moves: 8 } },
  { name: 'patches of terrain', map: withTerrain(city, SEED), agent: { costs: TERRAIN_COSTS, moves: 8 } },
  { name: 'a wide agent with turn cost 2', map: city, agent: { size: 3, turnCost: 2 } },
  { name: 'turn cost 20', map: rooms, agent: { turnCost: 20 } },
  { name: 'links', map: rooms, agent: { moves: 8 }, add: addLinks },
  { name: 'many cheap links', map: city, agent: { moves: 8 }, add: (world, pick) => addLinks(world, pick, 50, 1) },
  { name: 'range', map: rooms, agent: { moves: 8 }, options: () => ({ range: 7 }) },
  { name: 'several goals', map: city, agent: {}, goals: 5 },
  { name: 'avoid on the route', map: rooms, agent: {}, options: onRoute },
  { name: 'hexes', map: withTerrain(noise, SEED), agent: { costs: TERRAIN_COSTS, moves: 6, layout: 'odd-q' } },
  { name: 'diagonalCost 1', map: city, agent: { moves: 8, diagonalCost: 1 } },
  { name: 'edges', map: city, agent: { moves: 8, edgeCosts: { 2: 4 } }, add: addEdges },
  { name: 'extraCost on the route', map: rooms, agent: { moves: 8 }, options: zoneOnRoute },
])('portal paths are near the cheapest: $name', ({ map, agent, add, options, goals = 1 }) => {
  const random = new Random(SEED);
  const world = worldOf(map);
  const pick = cellPicker(world, agent, random);
  add?.(world, pick);
  const finder = new Pathfinder(gridOf(world), agent);
  const trips = [];
  for (let i = 0; i < 300 * SOAK; i++) {
    const from = pick();
    const to = Array.from({ length: goals }, () => (i % 2 ? pick() : cellNear(world, from, 20, random)));
    const query = options?.({ finder, from, to, world });
    const cheapest = finder.findPath(from, to, query);
    if (!cheapest?.cost) continue;
    // The exact search is the yardstick here, and the oracle checks it once.
    if (trips.length === 0) {
      const { x, y } = cheapest.at(-1);
      assertClose(cheapest.cost, costsFrom(world, agent, from, query)[y * SIDE + x]);
    }
    const path = finder.findPath(from, to, { ...query, exact: false });
    if (i % 20 === 1) checkPath(world, agent, path, from, query);
    trips.push(path.cost / cheapest.cost - 1);
  }
  expect(trips.length).toBeGreaterThan(100 * SOAK);
  expect(Math.min(...trips)).toBeGreaterThan(-1e-5);
  expect(mean(trips)).toBeLessThan(0.05);
});
