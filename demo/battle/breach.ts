// An army that cannot get at its enemy breaks through whatever lies between.
import type { Cell, Pathfinder, Size, Unit } from 'sectorpath';
import { brushStroke, distance, least } from '../shared/cells.js';

/** In cells. */
const BREACH_SIDE = 11;

/** Whether the map has no way to `enemy` for any unit of `army`. */
export function isWalledOff(army: Unit[], enemy: Unit[], finderOf: (unit: Unit) => Pathfinder): boolean {
  // Units of one size in one area can get to the same places, so one of them speaks for all.
  const scouts = new Map(army.map((unit) => [`${unit.size.width} ${finderOf(unit).areaAt(unit)}`, unit]));
  return ![...scouts.values()].some((unit) => finderOf(unit).findPath(unit, enemy, { range: 0, exact: false }));
}

/** The cells of a straight road between two opponents that stand near each other. */
export function breachBetween(map: Size, army: Unit[], enemy: Unit[]): Iterable<Cell> {
  const target = least(enemy, (unit) => distance(unit, army[0]));
  const sapper = least(army, (unit) => distance(unit, target));
  return brushStroke(map, sapper, target, BREACH_SIDE);
}
