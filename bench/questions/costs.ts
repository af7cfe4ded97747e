// Lasting costs, a query's matrix, new prices, slopes and jumps.
import type { Cell, Grid, Path, Pathfinder } from 'sectorpath';
import { cityMap } from '../../scenes/generated.js';
import { Random } from '../../scenes/random.js';
import { blankMap, GROUND, randomTrips, type Trip } from '../../scenes/tile-map.js';
import { CURRENT } from '../harness/library.js';
import type { Side } from '../harness/race.js';
import { finderSide, type Ground, load, pathSide } from '../sides.js';
import { answering, type Row, raceRow } from './row.js';
import { randomCells, SIDE } from './searches.js';

const BOT_SIDE = 1000;
const EXTRAS = [0, 0, 0, 1, 4];
const DOOR = 2;
const DOORS = 20;
const SLOPE = 1;

/** A bot's short trips, on a map whose costs are tiles, lasting costs or a query's own array. */
export function matrixRows(count: number): Row[] {
  const random = new Random(1);
  const blank = blankMap(BOT_SIDE, BOT_SIDE);
  const matrix = Uint8Array.from(blank.tiles, () => random.pick(EXTRAS));
  const agent = { moves: 8, diagonalCost: 1 } as const;
  const trips = Array.from({ length: 100 * count }, (): Trip => {
    const from = { x: random.below(BOT_SIDE - 3), y: random.below(BOT_SIDE) };
    return { from, to: { x: from.x + 3, y: from.y } };
  });
  const costOf = (finder: Pathfinder, { from, to }: Trip): number => finder.findPath(from, to)?.cost ?? Infinity;
  const asTiles = (ask: typeof costOf): Side<Trip> => {
    const ground = {
      map: { ...blank, tiles: blank.tiles.map((_, i) => matrix[i]) },
      agent: { ...agent, costs: (tile: number) => 1 + tile },
    };
    return answering(finderSide(CURRENT, ground, ask));
  };
  const lasting = (ask: typeof costOf): Side<Trip> => {
    const side = finderSide(CURRENT, { map: blank, agent }, ask);
    side.finder.setExtraCosts(0, 0, BOT_SIDE, BOT_SIDE, matrix);
    return answering(side);
  };
  const own = (extraCost: Uint8Array | Float32Array): Side<Trip> =>
    answering(
      finderSide<Trip>(
        CURRENT,
        { map: blank, agent },
        (finder, { from, to }) => finder.findPath(from, to, { extraCost })?.cost,
      ),
    );
  const afterChange =
    (change: (finder: Pathfinder, cell: Cell, cost: number) => void): typeof costOf =>
    (finder, trip) => {
      change(finder, trip.to, 3);
      const cost = costOf(finder, trip);
      change(finder, trip.to, matrix[trip.to.y * BOT_SIDE + trip.to.x]);
      return cost;
    };
  const tiles = 'the same costs as tiles';
  return [
    raceRow([`3 steps on ${BOT_SIDE}², with lasting costs`, lasting(costOf)], [tiles, asTiles(costOf)], trips),
    raceRow(
      ['the same, and two changes', lasting(afterChange((finder, { x, y }, cost) => finder.setExtraCost(x, y, cost)))],
      [tiles, asTiles(afterChange((finder, { x, y }, cost) => finder.grid.set(x, y, cost)))],
      trips,
    ),
    raceRow(['3 steps, with `extraCost` in a `Uint8Array`', own(matrix)], [tiles, asTiles(costOf)], trips),
    raceRow(
      ['in a `Float32Array`, which must be checked', own(Float32Array.from(matrix))],
      [tiles, asTiles(costOf)],
      trips.slice(0, count),
    ),
  ];
}

export function keyRow(count: number): Row {
  const map = cityMap(SIDE, SIDE, 1);
  for (const { x, y } of randomCells(map, DOORS, 1)) map.tiles[y * SIDE + x] = DOOR;
  const [cell] = randomCells(map, 1, 2);
  const prices = Array.from({ length: 4 * count }, (_, i) => ({ [GROUND]: 1, [DOOR]: i % 2 ? 2 : Infinity }));
  const repriced = finderSide<(typeof prices)[number]>(CURRENT, { map }, (finder, costs) => {
    finder.setCosts(costs);
    return finder.isOpen(cell);
  });
  const { grid } = load(CURRENT, { map });
  const afresh = (costs: (typeof prices)[number]): void => {
    const finder = new CURRENT.Pathfinder(grid, { costs });
    finder.isOpen(cell);
    finder.dispose();
  };
  return raceRow(
    [`\`setCosts\` that opens or shuts ${DOORS} doors`, repriced],
    ['a new pathfinder', { run: afresh }],
    prices,
  );
}

/** An edge wherever rolling ground passes from one height to the next, met on the way up or both ways. */
function addSlopes(grid: Grid, oneWay: boolean): void {
  const heightAt = ({ x, y }: Cell): number => Math.floor(2 * Math.sin(x / 11) + 2 * Math.sin(y / 7 + x / 23));
  for (let y = 0; y + 1 < SIDE; y++) {
    for (let x = 0; x + 1 < SIDE; x++) {
      for (const beside of [
        { x: x + 1, y },
        { x, y: y + 1 },
      ]) {
        const rise = heightAt(beside) - heightAt({ x, y });
        if (rise > 0) grid.setEdge({ x, y }, beside, SLOPE, { oneWay });
        if (rise < 0) grid.setEdge(beside, { x, y }, SLOPE, { oneWay });
      }
    }
  }
}

export function slopeRow(count: number): Row {
  const map = blankMap(SIDE, SIDE);
  const hills = (oneWay: boolean): Side<Trip> => {
    const ground: Ground = { map, agent: { edgeCosts: { [SLOPE]: 2 } }, edit: (grid) => addSlopes(grid, oneWay) };
    return { ...pathSide(CURRENT, ground), answer: undefined };
  };
  return raceRow(
    ['a path over slopes of one-way edges', hills(true)],
    ['the same edges, two-way', hills(false)],
    randomTrips(map, 5 * count, new Random(1)),
  );
}

export function jumpRow(count: number): Row {
  const map = cityMap(SIDE, SIDE, 1);
  const links = randomTrips(map, 50, new Random(1)).map((trip) => ({ ...trip, cost: 1 }));
  const keyOf = (a: Cell, b: Cell): number => (a.y * SIDE + a.x) * SIDE ** 2 + b.y * SIDE + b.x;
  const table = new Set(links.flatMap(({ from, to }) => [keyOf(from, to), keyOf(to, from)]));
  const { finder } = load(CURRENT, { map, links });
  const paths = randomTrips(map, 10 * count, new Random(2)).map(({ from, to }) => finder.findPath(from, to) as Path);
  const counter = (isJump: (path: Path, index: number) => boolean): Side<Path> =>
    answering({
      run(path: Path): number {
        let jumps = 0;
        for (let index = 1; index < path.length; index++) jumps += Number(isJump(path, index));
        return jumps;
      },
    });
  finder.dispose();
  return raceRow(
    ['`linkAt` for every cell of a path', counter((path, index) => path.linkAt(index) !== null)],
    ['a side table', counter((path, index) => table.has(keyOf(path.at(index - 1), path.at(index))))],
    paths,
  );
}
