// `npm start`: routes a tank across country by the cheapest path and by HPA*. It draws both on a map that fits a
// terminal, and then times them on a large one.
import { drawScene } from '../js/cli/drawing.js';
import { systemTerminal } from '../js/cli/terminal.js';
import { type Cell, Grid, type Path, Pathfinder } from '../js/index.js';
import { blocksMap } from '../scenes/mixed.js';
import { FIELD, ROAD, SWAMP, withTerrain } from '../scenes/terrain.js';
import { GROUND } from '../scenes/tile-map.js';

const SEED = 1;
const DRAWN_SIDE = 80;
const LARGE_SIDE = 1024;
const TANK = { size: 2, moves: 8, costs: { [GROUND]: 1, [ROAD]: 1, [FIELD]: 2, [SWAMP]: 4 } } as const;
/** The first runs build tables and warm the compiler up, so the time is that of the best. */
const RUNS = 10;

interface Trip {
  readonly finder: Pathfinder;
  readonly from: Cell;
  readonly to: Cell;
}

/** From corner to corner, past walls, fields and swamps. */
function tripAcross(side: number): Trip {
  const grid = Grid.fromArray(side, side, withTerrain(blocksMap(side, SEED), SEED).tiles);
  const [from, to] = [0, side - TANK.size].map((at) => ({ x: at, y: at }));
  for (const { x, y } of [from, to]) grid.fill(x, y, TANK.size, TANK.size, GROUND);
  return { finder: new Pathfinder(grid, TANK), from, to };
}

function route({ finder, from, to }: Trip, exact: boolean): Path {
  const path = finder.findPath(from, to, { exact });
  if (!path) throw new Error('the tank found no route');
  return path;
}

function milliseconds(trip: Trip, exact: boolean): number {
  const times = Array.from({ length: RUNS }, () => {
    const start = performance.now();
    route(trip, exact);
    return performance.now() - start;
  });
  return Math.min(...times);
}

function compare(trip: Trip): string {
  const [cheapest, quick] = [true, false].map((exact) => route(trip, exact).cost);
  const time = (exact: boolean): string => `${milliseconds(trip, exact).toPrecision(2)} ms`;
  return [
    `  the cheapest path    cost ${cheapest.toFixed(1)}, in ${time(true)}`,
    `  HPA*, exact: false   cost ${quick.toFixed(1)}, in ${time(false)}: ${(100 * (quick / cheapest - 1)).toFixed(1)}% dearer`,
  ].join('\n');
}

const { print, colour } = systemTerminal();
const drawn = tripAcross(DRAWN_SIDE);
const { grid, size } = drawn.finder;
const paths = { path: route(drawn, true), otherPath: [...route(drawn, false)] };
print(drawScene({ grid, size, costs: TANK.costs, from: drawn.from, goals: [drawn.to], ...paths }, colour));
print(`A ${size.width}×${size.height} tank crosses ${DRAWN_SIDE}×${DRAWN_SIDE} cells of country.`);
print(
  `The cheapest path is ${colour ? 'blue' : '*'}, and that of HPA* is ${colour ? 'yellow' : '+'} where it differs.`,
);
print(compare(drawn));
print(`The same trip across ${LARGE_SIDE}×${LARGE_SIDE} cells:`);
print(compare(tripAcross(LARGE_SIDE)));
