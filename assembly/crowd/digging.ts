// Finding room for a unit that is added or teleported. A crowd notes what is built while it lasts, so that a unit under
// a new building can be dug out through that, and not through the walls that stood before.
import { Compass, Point, Points } from '../base/geometry';
import { exists } from '../base/memory';
import { NO_DIRECTION, NO_POINT, SECTOR_SIDE } from '../base/terms';
import { Clearance } from '../map/clearance';
import { Moves } from '../map/moves';
import { Positions } from '../map/positions';
import { Boards } from '../map/sector';
import { occupant, squaredDistance } from './footprint';
import { Crowd } from './records';
import { NO_NODE, nextNode, offer, reserveScout, sendScout } from './scout';
import { Kind, Unit } from './unit';

/** Positions that are searched for room on a unit's own side. */
const DIGGING_WORK: i32 = 1 << 16;

/** Compares the crowd's `ground` with `tiles`, a clearance of size 1. Safe to repeat, if memory runs out. */
export function surveyGround(crowd: Crowd, tiles: Clearance): void {
  const buildings = crowd.buildings;
  let kept = 0;
  for (let i = 0; i < buildings.length; i++) {
    const building = buildings[i];
    const board = building.board & ~tiles.sectorOf(building.origin).board;
    buildings[kept].board = board;
    buildings[kept].origin = building.origin;
    buildings[kept].round = building.round;
    kept += i32(board != 0);
  }
  buildings.length = kept;
  for (let sector = 0; sector < tiles.sectorCount; sector++) {
    const open = tiles.sectors[sector].board;
    if ((crowd.ground[sector] & ~open) != 0) {
      const building = buildings.push();
      building.board = crowd.ground[sector] & ~open;
      building.origin = Points.at(sector % tiles.sectorColumns, sector / tiles.sectorColumns) * SECTOR_SIDE;
      building.round = crowd.round;
    }
    crowd.ground[sector] = open;
  }
}

export function isFree(crowd: Crowd, kind: Kind, point: Point, self: Unit): bool {
  return !exists(occupant(crowd, kind, point, self));
}

function isOnMap(crowd: Crowd, kind: Kind, point: Point): bool {
  return point >= 0 && Points.x(point) + kind.width <= crowd.width && Points.y(point) + kind.height <= crowd.height;
}

function coversAny(kind: Kind, point: Point, cells: Positions): bool {
  for (let y = 0; y < kind.height; y++) {
    for (let x = 0; x < kind.width; x++) if (cells.has(point + Points.at(x, y))) return true;
  }
  return false;
}

/** The nearest room that a unit at `point` can get to through what was built on it, or since. `NO_POINT` if none. */
function digOut(crowd: Crowd, kind: Kind, point: Point, self: Unit): Point {
  const clearance = kind.clearance;
  const buildings = crowd.buildings;
  const built = crowd.goals;
  const scout = crowd.scout;
  let round = i32.MAX_VALUE;
  for (let i = buildings.length - 1; i >= 0 && round == i32.MAX_VALUE; i--) {
    for (let rest = buildings[i].board; rest != 0; rest &= rest - 1) {
      const cell = Boards.pointOf(buildings[i].origin, <i32>ctz(rest));
      if (Points.nearestIn(point, point + kind.extent, cell) == cell) round = buildings[i].round;
    }
  }
  if (round == i32.MAX_VALUE) return NO_POINT;
  built.clear(clearance);
  for (let i = 0; i < buildings.length; i++)
    if (buildings[i].round >= round) built.addBoard(buildings[i].origin, buildings[i].board);
  reserveScout(scout, clearance, DIGGING_WORK);
  sendScout(scout, clearance, point);
  for (let node = nextNode(scout); node != NO_NODE; node = nextNode(scout)) {
    const from = scout.nodes[node].point;
    if (clearance.isOpen(from) && isFree(crowd, kind, from, self)) return from;
    for (let heading = 0; heading < NO_DIRECTION; heading += clearance.hexagonal ? 1 : 2) {
      const direction = Moves.direction(clearance, from, heading);
      const to = from + Compass.delta(direction);
      if (direction == NO_DIRECTION || !isOnMap(crowd, kind, to)) continue;
      if (Moves.edgeCost(clearance, clearance.indexOf(from), direction) == Infinity) continue;
      if (clearance.isOpen(to) || coversAny(kind, to, built))
        offer(scout, to, 0, node, <f32>squaredDistance(clearance, point, to));
    }
  }
  return NO_POINT;
}

/** The open and free position nearest `point` in a straight line, or `NO_POINT`. `self` is in nobody's way. */
export function nearestFree(crowd: Crowd, kind: Kind, point: Point, self: Unit): Point {
  const clearance = kind.clearance;
  const column = Points.x(point);
  const row = Points.y(point);
  let best = clearance.isOpen(point) ? NO_POINT : digOut(crowd, kind, point, self);
  let least: f64 = best == NO_POINT ? Infinity : -1;
  // Rings of squares. Hexes in a ring lie at least half its radius away.
  for (let ring = 0; ring < max(clearance.width, clearance.height) && <f64>ring * ring <= 4 * least; ring++) {
    for (let y = max(row - ring, 0); y <= min(row + ring, clearance.height - 1); y++) {
      for (let x = column - ring; x <= column + ring; x += abs(y - row) == ring ? 1 : 2 * ring) {
        if (<u32>x >= <u32>clearance.width) continue;
        const other = Points.at(x, y);
        const distance = squaredDistance(clearance, point, other);
        if (distance >= least || !clearance.isOpen(other) || !isFree(crowd, kind, other, self)) continue;
        best = other;
        least = distance;
      }
    }
  }
  return best;
}
