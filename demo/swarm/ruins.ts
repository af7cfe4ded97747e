// The map of the survivors game.
import { BATTLE_SWAMP } from '../../scenes/battle.js';
import type { Random } from '../../scenes/random.js';
import { blankMap, fillRectangle, GROUND, type TileMap, WALL } from '../../scenes/tile-map.js';

const LEAST_CELLS = 6000;
const CELLS_PER_ENEMY = 3.5;
const ASPECT = 4 / 3;
/** The map is a patchwork of square plots of this many cells, each with a ruin and a margin that all can pass. */
const PLOT = 20;
const MARGIN = 3;

/** Two walls that meet at a corner, one of them with a gap that only the smaller enemies fit through. */
function buildRuin(map: TileMap, left: number, top: number, random: Random): void {
  const room = PLOT - 2 * MARGIN;
  const [width, height] = [random.between(7, room), random.between(4, room)];
  const [x, y] = [left + MARGIN + random.below(room - width + 1), top + MARGIN + random.below(room - height + 1)];
  const row = random.pick([y, y + height - 2]);
  fillRectangle(map, x, row, width, 2, WALL);
  fillRectangle(map, random.pick([x, x + width - 2]), y, 2, height, WALL);
  fillRectangle(map, x + random.between(3, width - 4), row, random.between(1, 2), 2, GROUND);
}

/** A map with room for `enemies`. The plot in its middle is open. */
export function ruinsFor(enemies: number, random: Random): TileMap {
  const odd = (plots: number): number => 2 * Math.floor(plots / 2) + 1;
  const plots = (LEAST_CELLS + CELLS_PER_ENEMY * enemies) / PLOT ** 2;
  const rows = odd(Math.sqrt(plots / ASPECT));
  const columns = odd(plots / rows);
  const map = blankMap(columns * PLOT, rows * PLOT);
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) {
      if (2 * row + 1 === rows && 2 * column + 1 === columns) continue;
      const [left, top] = [column * PLOT, row * PLOT];
      if (random.chance(0.85)) buildRuin(map, left, top, random);
      else fillRectangle(map, left + MARGIN, top + MARGIN, random.between(8, 14), random.between(8, 14), BATTLE_SWAMP);
    }
  }
  return map;
}
