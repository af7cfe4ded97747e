// What one odd thing on a uniform map costs the trips that have little use for it.
import type { Cell, Grid } from 'sectorpath';
import { Random } from '../scenes/random.js';
import { GROUND, largestArea, pointAt } from '../scenes/tile-map.js';
import { type Column, mapRows, overMaps, speedOf } from './figures.js';
import { CURRENT } from './harness/library.js';
import { type BenchMap, benchMaps } from './harness/maps.js';
import { courseOf, race, type Timing } from './harness/race.js';
import type { Report, Settings } from './harness/suite.js';
import { pathSide } from './sides.js';

const TRIPS = 120;
const SECONDS = 0.1;
const MOVES = [4, 8] as const;
const DEAR = 2;
const CHEAP = 3;
const COSTS = { [GROUND]: 1, [DEAR]: 4, [CHEAP]: 0.25 };

/** Open cells of the largest area. */
interface Places {
  /** Nearest the top left corner. */
  readonly corner: Cell;
  /** About ten cells from that. */
  readonly nearCorner: Cell;
  readonly random: readonly Cell[];
}

const ODDITIES: Readonly<Record<string, (grid: Grid, places: Places) => void>> = {
  'a short link in a corner': (grid, { corner, nearCorner }) => grid.link(corner, nearCorner),
  'a link across the map': (grid, { random }) => grid.link(random[0], random[1]),
  'a one-way cell': (grid, { random: [{ x, y }] }) => grid.setEntries(x, y, ['right']),
  'a dear cell': (grid, { random: [{ x, y }] }) => grid.set(x, y, DEAR),
  'a cheap cell': (grid, { random: [{ x, y }] }) => grid.set(x, y, CHEAP),
};

function placesOf(map: BenchMap): Places {
  const area = largestArea(map);
  const cellWithLeast = (measure: (cell: Cell) => number): Cell =>
    pointAt(
      map,
      area.reduce((best, index) => (measure(pointAt(map, index)) < measure(pointAt(map, best)) ? index : best)),
    );
  const corner = cellWithLeast(({ x, y }) => x + y);
  const nearCorner = cellWithLeast(({ x, y }) => Math.abs(Math.abs(x - corner.x) + Math.abs(y - corner.y) - 10));
  const random = new Random(1);
  return { corner, nearCorner, random: [0, 1].map(() => pointAt(map, random.pick(area))) };
}

/** The timing of each oddity by its name, and `plain`. */
function raceOddities(map: BenchMap, moves: 4 | 8): Record<string, Timing> {
  const places = placesOf(map);
  const ground = { map, agent: { moves, costs: COSTS } };
  const sides = Object.entries(ODDITIES).map(([name, add]) => [
    name,
    pathSide(CURRENT, { ...ground, edit: (grid) => add(grid, places) }, { seconds: SECONDS }),
  ]);
  return race(courseOf(map.trips.slice(0, TRIPS)), { plain: pathSide(CURRENT, ground), ...Object.fromEntries(sides) });
}

export function oddities(settings: Settings): Report {
  const results = Array.from(benchMaps(settings), (map) => ({
    name: map.name,
    races: MOVES.map((moves) => raceOddities(map, moves)),
  }));
  const columns = Object.keys(ODDITIES).map(
    (name): Column<(typeof results)[number]> => [name, ({ races }) => overMaps(races, speedOf('plain', name))],
  );
  return {
    tables: [
      {
        title: 'One oddity on a uniform map',
        note:
          'The time of a path, as a multiple of its time without the oddity, over 4 moves and 8. The dear cell costs ' +
          '4, and the cheap one a quarter.',
        ...mapRows(settings, results, columns),
      },
    ],
    figures: [],
  };
}
