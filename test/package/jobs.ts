// What every host is asked to work out. Each answer is compared with Node's in the same run, so none is pinned here.
import { Grid, Pathfinder, Swarm } from 'sectorpath';
import { readMap } from 'sectorpath/maps';
import { BATTLE_TICKS, battleHash, createBattle } from '../../scenes/battle.js';
import { Random } from '../../scenes/random.js';

const AGENTS = [
  {},
  { moves: 8, edgeCosts: { 1: 0.3 } },
  { moves: 8, turnCost: 1.5 },
  { size: 2, turnCost: 1 },
  { moves: 6, layout: 'odd-q', turnCost: 1, edgeCosts: { 1: 2 } },
  { moves: 8, diagonalCost: 1, ties: 'line' },
] as const;

function raggedGrid(width: number, height: number) {
  const random = new Random(1);
  const tiles = Array.from({ length: width * height }, () => random.pick([0, 0, 0, 0, 0, 0, 0, 0, 2, 2, 1]));
  return Grid.fromArray(width, height, tiles);
}

/** Many kinds of query, between edits. */
export function paths() {
  const grid = raggedGrid(90, 70);
  return AGENTS.flatMap((agent) => {
    const finder = new Pathfinder(grid, { ...agent, costs: { 0: 1, 2: 2.7 } });
    return Array.from({ length: 12 }, (_, i) => {
      grid.set(40, 5 * i, 1);
      grid.setEdge({ x: 40, y: 5 * i + 1 }, { x: 41, y: 5 * i + 1 }, 1);
      const from = { x: i, y: 5 * i };
      const to = { x: 88 - i, y: 68 - 4 * i };
      return i % 4 === 1 ? finder.field(to).pathFrom(from) : finder.findPath(from, to, { exact: i % 3 === 0 });
    });
  });
}

export function battle() {
  const { crowd } = createBattle();
  for (let tick = 0; tick < BATTLE_TICKS; tick++) crowd.tick();
  return battleHash(crowd);
}

/** A swarm with every kind of order, on ragged ground that is edited. The hash is of every bit of every position in every tick. */
export function horde() {
  const random = new Random(1);
  const grid = raggedGrid(50, 40);
  const finder = new Pathfinder(grid, { costs: { 0: 1, 2: 2.7 } });
  const swarm = new Swarm(finder, { cellSize: 24 });
  const point = () => ({ x: random.next() * 50 * 24, y: random.next() * 40 * 24 });
  const [player, meeting, refuge] = [swarm.add(point(), { speed: 90 }), point(), finder.fleeField({ x: 25, y: 20 })];
  grid.link({ x: 3, y: 3 }, { x: 45, y: 35 });
  for (let i = 0; i < 300; i++) {
    const agent = swarm.add(point(), { radius: random.pick([4, 9, 9, 12, 16]), speed: 40 + (i % 50), team: i % 2 });
    if (i % 4 === 0) agent.moveTo(i % 8 === 0 ? meeting : point(), { nearest: true });
    else if (i % 20 === 1) agent.follow(refuge);
    else agent.chase(player);
  }
  let hash = 0;
  for (let tick = 0; tick < 300; tick++) {
    if (tick % 20 === 0) player.steer({ x: random.between(-90, 90), y: random.between(-90, 90) });
    if (tick % 10 === 0) grid.set(random.below(50), random.below(40), tick % 20 === 0 ? 1 : 0);
    swarm.tick(tick % 50 === 0 ? 0.5 : 1 / 30);
    for (const word of new Int32Array(swarm.positions().buffer))
      hash = Math.imul(hash ^ word, 0x01000193) ^ (hash >>> 15);
  }
  return { hash, states: [...new Set(Array.from(swarm, ({ state }) => state))] };
}

/** The map is large enough for `prepare()` to give way to the host on any machine. */
export async function prepared() {
  const finder = new Pathfinder(raggedGrid(600, 600), { costs: { 0: 1, 2: 2.7 } });
  const reports = [];
  await finder.prepare({ onProgress: (fraction) => reports.push(fraction), signal: new AbortController().signal });
  return {
    sliced: reports.length > 1,
    cost: finder.findPath({ x: 0, y: 0 }, { x: 599, y: 599 }, { nearest: true }).cost,
  };
}

export function manyGrids() {
  const finders = Array.from({ length: 1000 }, (_, i) => {
    const grid = new Grid(64, 64);
    grid.fill(32, 0, 1, i % 60, 1);
    return new Pathfinder(grid);
  });
  const costs = () => finders.map((finder) => finder.findPath({ x: 0, y: 0 }, { x: 63, y: 0 })?.cost);
  return [costs(), costs()];
}

/** Passes arrays, buffers and a signal that were made by the constructors of `realm`. */
export async function foreignValues(realm = globalThis) {
  const saved = realm.Uint8Array.from(raggedGrid(6, 5).toBytes());
  const text = realm.Uint8Array.from([0xef, 0xbb, 0xbf, ...Array.from('0,1\n0,0\n', (c) => c.charCodeAt(0))]);
  const grids = [
    ...[saved, saved.buffer].map((bytes) => Grid.fromBytes(bytes)),
    ...[saved, saved.buffer, text, text.buffer].map((bytes) => readMap(bytes).grid),
    Grid.fromArray(2, 2, realm.Int32Array.of(0, 1, 0, 0)),
  ];
  const finder = new Pathfinder(grids.at(-1));
  await finder.prepare({ signal: new realm.AbortController().signal });
  const costs = finder
    .field({ x: 0, y: 0 }, { extraCost: realm.Uint8Array.of(0, 0, 3, 0) })
    .toArray(new realm.Float32Array(4));
  return [...grids.map((grid) => grid.toBytes().join()), costs.join()];
}
