// Straight lines between any two points, cell by cell, after Amanatides and Woo, "A Fast Voxel Traversal Algorithm".
import { Compass, DOWN, LEFT, Point, Points, RIGHT, UP } from '../base/geometry';
import { exists, none } from '../base/memory';
import { Moves } from '../map/moves';
import { Terrain } from '../map/terrain';
import { octile } from './agent';
import { addCorners, CORNERS, Walls } from './walls';

/** As a `berth`: the line is one of sight, which walls and edges stop, but not one-way cells. */
const SIGHT: f64 = -1;
/** A line that crosses two borders within this share of its length goes through their corner. */
const THROUGH_CORNER: f64 = 1e-9;

/** Whether a corner near a cell lies within `berth` of the line from (x, y) along (dx, dy), and beside it. */
function grazes(walls: Walls, column: i32, row: i32, x: f64, y: f64, dx: f64, dy: f64, berth: f64): bool {
  const squared = dx * dx + dy * dy;
  walls.contacts.length = 0;
  addCorners(walls, column, row, <i32>berth);
  for (let i = 0; i < walls.contacts.length; i++) {
    const across = walls.contacts[i].x - x;
    const down = walls.contacts[i].y - y;
    const along = across * dx + down * dy;
    const aside = across * dy - down * dx;
    if (along > 0 && along < squared && aside * aside < berth * berth * squared) return true;
  }
  return false;
}

/** What a cell costs to cross: on `terrain`, where the position that is centred on it is open, or else on the map. */
export function groundOf(walls: Walls, terrain: Terrain, cell: Point): f32 {
  if (exists(terrain)) {
    const clearance = terrain.clearance;
    const position = cell - Points.least(cell, Points.at(clearance.agentWidth >> 1, clearance.agentHeight >> 1));
    if (terrain.isClosed(position)) return f32.MAX_VALUE;
    if (clearance.isOpen(position)) return terrain.groundAt(position, clearance.indexOf(position));
    if (position == cell) return f32.MAX_VALUE;
  }
  return walls.tiles.costAt(walls.tiles.indexOf(cell));
}

/**
 * The mean cost of the ground along a line, with its edges spread over its length. Infinity if a centre may not go that
 * way, or if a corner lies within `berth` beside it. A disc of that radius that fits at both ends then fits all along.
 * `terrain`, unless it is none, prices the cells in place of the map.
 */
export function rateOfLine(walls: Walls, terrain: Terrain, x: f64, y: f64, toX: f64, toY: f64, berth: f64): f32 {
  const tiles = walls.tiles;
  const dx = toX - x;
  const dy = toY - y;
  const end = walls.cellAt(toX, toY);
  let column = <i32>x;
  let row = <i32>y;
  let index = walls.indexAt(x, y);
  const last = tiles.indexOf(end);
  const stepX = dx < 0 ? -1 : 1;
  const stepY = dy < 0 ? -1 : 1;
  const sideways = dx < 0 ? LEFT : RIGHT;
  const upright = dy < 0 ? UP : DOWN;
  const diagonal = Compass.toward(Points.at(1, 1), Points.at(1 + stepX, 1 + stepY));
  // Shares of the line: from one border to the next, and from its start to the next border.
  const perColumn = 1 / max(abs(dx), 1e-100);
  const perRow = 1 / max(abs(dy), 1e-100);
  let nextColumn = abs(<f64>(column + i32(dx >= 0)) - x) * perColumn;
  let nextRow = abs(<f64>(row + i32(dy >= 0)) - y) * perRow;
  const priced = exists(terrain) || !tiles.plain;
  let share: f64 = 0;
  let rate: f64 = 0;
  while (true) {
    const cornered = berth >= 1 || ((<i32>walls.plane[index] & CORNERS) != 0 && berth > 0);
    if (cornered && grazes(walls, column, row, x, y, dx, dy, berth)) break;
    const exits = <i32>tiles.exits[index];
    const wide = i32(column != Points.x(end));
    const tall = i32(row != Points.y(end));
    const slants = wide & tall & (exits >> diagonal) & i32(abs(nextColumn - nextRow) < THROUGH_CORNER);
    const across = slants | (wide & ((tall ^ 1) | i32(nextColumn < nextRow)));
    const down = slants | (across ^ 1);
    const side = select(sideways, upright, across);
    const until = index == last ? 1 : select(nextColumn, nextRow, across);
    if (priced) {
      rate +=
        (until - share) * (exists(terrain) ? groundOf(walls, terrain, Points.at(column, row)) : tiles.costAt(index));
      if (index != last && !slants && tiles.isFenced(index, side)) {
        if (berth == SIGHT && tiles.eitherWayAt(index, side) == Infinity) break;
        rate += Moves.edgeCost(tiles, index, side) / octile(<f32>dx, <f32>dy);
      }
    }
    share = until;
    if (index == last) return priced ? <f32>min<f64>(rate, f32.MAX_VALUE) : tiles.cheapest;
    if (((slants | (exits >> side)) & 1) == 0 && (berth != SIGHT || walls.hasFace(index, side))) break;
    column += stepX & -across;
    row += stepY & -down;
    index += (stepX & -across) + ((stepY * tiles.stride) & -down);
    nextColumn += select<f64>(perColumn, 0, across);
    nextRow += select<f64>(perRow, 0, down);
  }
  walls.reached = share;
  return Infinity;
}

/** Whether no wall lies between two points. The first must be in an open cell. */
export function isInSight(walls: Walls, x: f64, y: f64, toX: f64, toY: f64): bool {
  return rateOfLine(walls, none<Terrain>(), x, y, toX, toY, SIGHT) < Infinity;
}

/** Whether a disc with this berth can go straight from one point to the other. */
export function isPassable(walls: Walls, x: f64, y: f64, toX: f64, toY: f64, berth: f64): bool {
  return rateOfLine(walls, none<Terrain>(), x, y, toX, toY, berth) < Infinity;
}

/** Whether a centre may take a step of less than a cell: it is one move of the lattice, or two. */
export function mayStep(walls: Walls, x: f64, y: f64, toX: f64, toY: f64): bool {
  const move = Compass.toward(walls.cellAt(x, y), walls.cellAt(toX, toY));
  return ((<i32>walls.tiles.exits[walls.indexAt(x, y)] >> move) & 1) != 0 || isPassable(walls, x, y, toX, toY, 0);
}
