// The closest matches, many goals, territory, a wide agent's field, and the size of a room.
import type { Cell, Field, Pathfinder } from 'sectorpath';
import { cityMap, noiseMap, roomsMap } from '../../scenes/generated.js';
import { patchesMap } from '../../scenes/mixed.js';
import { Random } from '../../scenes/random.js';
import { TERRAIN_COSTS } from '../../scenes/terrain.js';
import { blankMap, GROUND, largestArea, pointAt, type TileMap, WALL } from '../../scenes/tile-map.js';
import { CURRENT } from '../harness/library.js';
import type { Side } from '../harness/race.js';
import { finderSide, type Ground } from '../sides.js';
import { Dijkstra, flooder } from './by-hand.js';
import { answering, type Row, raceRow } from './row.js';

export const SIDE = 256;
const COLONY = { width: 750, height: 250 };
const MANY = 5000;
const FEW = 30;
const MATCHES = 5;
const BOARD_SIDE = 11;

export function randomCells(map: TileMap, count: number, seed: number): Cell[] {
  const [area, random] = [largestArea(map), new Random(seed)];
  return Array.from({ length: count }, () => pointAt(map, random.pick(area)));
}

function closestRow(name: string, map: TileMap, itemCount: number, trips: number): Row {
  const items = new Uint8Array(map.tiles.length);
  for (const { x, y } of randomCells(map, itemCount, 1)) items[y * map.width + x] = 1;
  const accept = (x: number, y: number): boolean => items[y * map.width + x] === 1;
  const byHand = new Dijkstra(map, TERRAIN_COSTS, 8);
  const options = { count: MATCHES };
  const ours = finderSide<Cell>(
    CURRENT,
    { map, agent: { moves: 8, costs: TERRAIN_COSTS } },
    (finder, from) => finder.findClosest(from, accept, options)[MATCHES - 1].cost,
  );
  return raceRow(
    [`the ${MATCHES} closest of ${itemCount.toLocaleString('en')} items, ${name}`, answering(ours)],
    ['Dijkstra in JS', answering({ run: (from) => byHand.findClosest(from, accept, MATCHES)[MATCHES - 1].cost })],
    randomCells(map, trips, 2),
  );
}

export function closestRows(count: number): Row[] {
  const maps = { city: cityMap(COLONY.width, COLONY.height, 1), terrain: patchesMap(432, 1) };
  return Object.entries(maps).flatMap(([name, map]) => [
    closestRow(name, map, MANY, 20 * count),
    closestRow(name, map, FEW, count),
  ]);
}

export function manyGoalsRows(count: number): Row[] {
  const map = blankMap(COLONY.width, COLONY.height);
  map.tiles[0] = 2;
  const goals = [{ x: 102, y: 100 }, ...randomCells(map, MANY - 1, 1)];
  const starts = Array.from({ length: 10 * count }, (_, i) => ({ x: 100, y: 99 + (i % 3) }));
  const read = (from: Cell): number => {
    let least = Infinity;
    for (const { x, y } of goals) least = Math.min(least, Math.abs(x - from.x) + Math.abs(y - from.y));
    return least;
  };
  const ground: Ground = { map, agent: { moves: 8, costs: { 0: 1, 2: 3 } } };
  return [{}, { range: 1 }].map((options) =>
    raceRow<Cell>(
      [
        `\`findPath\` to ${MANY.toLocaleString('en')} goals, one near${'range' in options ? ', with `range`' : ''}`,
        finderSide(CURRENT, ground, (finder, from) => finder.findPath(from, goals, options)),
      ],
      ['reading each goal once in JS', { run: read }],
      starts,
    ),
  );
}

/** Gives one field new goals, untimed unless there is nothing to `ask` of it. */
function fieldSide(ground: Ground, range?: number, ask?: (field: Field) => unknown): Side<Cell[]> {
  const side = finderSide<Cell[]>(CURRENT, ground, () => undefined);
  const field = side.finder.field([], { range });
  const spread = (goals: Cell[]): void => field.setGoals(goals);
  return ask ? { ...side, before: spread, run: () => ask(field) } : { ...side, run: spread };
}

function countTerritory(field: Field): number {
  let first = 0;
  for (let y = 0; y < SIDE; y++) for (let x = 0; x < SIDE; x++) first += Number(field.goalAt({ x, y }) === 0);
  return first;
}

export function fieldRows(count: number): Row[] {
  const grounds: Record<string, Ground> = {
    terrain: { map: patchesMap(SIDE, 1), agent: { moves: 8, costs: TERRAIN_COSTS } },
    'city, 4 moves': { map: cityMap(SIDE, SIDE, 1) },
  };
  const goalsOn = ({ map }: Ground, each: number): Cell[][] => {
    const cells = randomCells(map, count * each, 1);
    return Array.from({ length: count }, (_, i) => cells.slice(i * each, (i + 1) * each));
  };
  const boss: Ground = { map: blankMap(SIDE, SIDE), agent: { moves: 8, size: 2 } };
  return [
    ...Object.entries(grounds).map(([name, ground]) =>
      raceRow(
        [`\`goalAt\` for every cell, ${name}`, fieldSide(ground, undefined, countTerritory)],
        ['spreading the field', fieldSide(ground)],
        goalsOn(ground, 8),
      ),
    ),
    raceRow(
      ['a 2×2 agent’s field with `range: 0`', fieldSide(boss, 0)],
      ['without `range`', fieldSide(boss)],
      goalsOn({ map: blankMap(SIDE - 1, SIDE - 1) }, 1),
    ),
  ];
}

export function areaRows(count: number): Row[] {
  const head = { x: BOARD_SIDE >> 1, y: BOARD_SIDE >> 1 };
  const boards = Array.from({ length: 50 * count }, (_, seed) => {
    const tiles = Uint8Array.from(noiseMap(BOARD_SIDE, BOARD_SIDE, seed, 0.2).tiles);
    return tiles.fill(GROUND, tiles.length >> 1, (tiles.length >> 1) + 1);
  });
  const flood = flooder(BOARD_SIDE, BOARD_SIDE);
  const snake = finderSide<Uint8Array>(CURRENT, { map: blankMap(BOARD_SIDE, BOARD_SIDE) }, (finder, tiles) => {
    finder.grid.setTiles(0, 0, BOARD_SIDE, BOARD_SIDE, tiles);
    return finder.areaSize(head);
  });
  const map = roomsMap(SIDE, SIDE, 1);
  const afterEdit = (ask: (finder: Pathfinder, cell: Cell) => number): Side<Cell> =>
    finderSide(CURRENT, { map }, (finder, { x, y }) => {
      finder.grid.set(x, y, WALL - finder.grid.get(x, y));
      return ask(finder, head);
    });
  return [
    raceRow(
      [`\`setTiles\` and \`areaSize\` on ${BOARD_SIDE}²`, answering(snake)],
      ['a flood in JS', answering({ run: (tiles) => flood(tiles, head) })],
      boards,
    ),
    raceRow(
      ['an edit and `areaSize`', afterEdit((finder, cell) => finder.areaSize(cell))],
      ['with `areaAt`', afterEdit((finder, cell) => finder.areaAt(cell))],
      randomCells(map, 20 * count, 1),
    ),
  ];
}
