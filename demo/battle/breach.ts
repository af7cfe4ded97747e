// An army that is walled off from its enemy digs through. The map decides that: what units are doing is no guide.
import { type Cell, Pathfinder, type Unit } from 'sectorpath';
import { BATTLE_COSTS } from '../../scenes/battle.js';
import { WALL } from '../../scenes/tile-map.js';
import { dab, square } from '../shared/cells.js';
import { type Ground, RAMPART } from '../shared/ground.js';

/** What it is worth to a breach to go round a cell of wall. */
const DIGGING_COSTS = { ...BATTLE_COSTS, [RAMPART]: 20, [WALL]: 200 };
/** In cells. */
const BREACH_SIDE = 11;

/** The cells to clear so that `army` gets to `enemy`. There are none while any of its units has a way. */
export function breachFor(ground: Ground, army: Unit[], enemy: Unit[], finderOf: (unit: Unit) => Pathfinder): Cell[] {
  // Units of one size in one area can get to the same places, so one of them speaks for all.
  const scouts = [...new Map(army.map((unit) => [`${unit.size.width} ${finderOf(unit).areaAt(unit)}`, unit])).values()];
  if (scouts.some((unit) => finderOf(unit).findPath(unit, enemy, { range: 0, exact: false }))) return [];
  const size = scouts[0].size.width;
  const sapper = new Pathfinder(ground.grid, { costs: DIGGING_COSTS, size });
  const way = [...sapper.findPath(scouts[0], enemy, { range: 0, nearest: true })];
  sapper.dispose();
  const rubble = way.flatMap((position) => [...square(position, size)]).filter((cell) => ground.isWall(cell));
  return rubble.flatMap((cell) => dab(ground.grid, cell, BREACH_SIDE));
}
