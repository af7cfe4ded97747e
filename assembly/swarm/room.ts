// The free spot nearest a point. Cells are visited in order of distance, and each is tried at a lattice of points. The best
// then slides toward the point until it touches something. While nothing moves, room only shrinks, so a spawner that asks
// again for the same point passes over the cells that had nothing better for a disc as small.
import { Compass, Point, Points } from '../base/geometry';
import { Heap } from '../base/heap';
import { exists } from '../base/memory';
import { Agent, lengthOf } from './agent';
import { gather } from './buckets';
import { COMFORT } from './neighbours';
import { Swarm } from './swarm';
import { clearOfWalls, fits } from './walls';

/** The halvings of the slide. */
const HALVINGS: i32 = 12;

/** Which cells the search may pass through. */
export enum Passage {
  /** Out of a wall by any side, but into none. */
  Open,
  /** Out of a wall that has just risen, but not through those that stood before. */
  OwnSide,
  Anywhere,
}

/** Whether a disc at (x, y) is clear of the `count` agents that were gathered last. */
function isClear(swarm: Swarm, count: i32, x: f64, y: f64, radius: f64): bool {
  for (let i = 0; i < count; i++) {
    const other = swarm.buckets.found[i];
    if (other.distanceTo(x, y) < (radius + other.radius) * COMFORT) return false;
  }
  return true;
}

/** Whether a disc at (x, y) is clear of the walls, and of all but `self`. */
export function isFree(swarm: Swarm, self: Agent, x: f64, y: f64, radius: f64): bool {
  return (
    fits(swarm.walls, x, y, radius) && isClear(swarm, gather(swarm.buckets, self, x, y, <f32>radius), x, y, radius)
  );
}

function distanceToCell(x: f64, y: f64, cell: Point): f64 {
  return lengthOf(max(abs(x - 0.5 - Points.x(cell)) - 0.5, 0), max(abs(y - 0.5 - Points.y(cell)) - 0.5, 0));
}

/** The distance of the nearest free spot that a cell has, or Infinity. The spot is left in the room's `spotX` and `spotY` if it beats `least`. */
function tryCell(swarm: Swarm, self: Agent, cell: Point, least: f64): f64 {
  const room = swarm.room;
  const walls = swarm.walls;
  const left: f64 = Points.x(cell);
  const top: f64 = Points.y(cell);
  const count = gather(swarm.buckets, self, left + 0.5, top + 0.5, <f32>room.radius + 0.75);
  const side = max(ceil(1.5 / room.radius), 4);
  let nearest: f64 = Infinity;
  for (let i: f64 = -1; i < side * side; i++) {
    // The first try is the point of the cell that is nearest.
    const x = i < 0 ? min(max(room.x, left), left + 0.999999) : left + (i - floor(i / side) * side + 0.5) / side;
    const y = i < 0 ? min(max(room.y, top), top + 0.999999) : top + (floor(i / side) + 0.5) / side;
    if (!clearOfWalls(walls, x, y, room.radius) || walls.cellAt(walls.x, walls.y) != cell) continue;
    const distance = lengthOf(walls.x - room.x, walls.y - room.y);
    if (distance >= nearest || !isClear(swarm, count, walls.x, walls.y, room.radius)) continue;
    nearest = distance;
    if (distance >= least) continue;
    room.spotX = walls.x;
    room.spotY = walls.y;
  }
  return nearest;
}

function visit(swarm: Swarm, cell: Point): void {
  const room = swarm.room;
  if (room.seen.has(cell)) return;
  room.seen.add(cell);
  Heap.push(room.frontier, distanceToCell(room.x, room.y, cell), cell);
}

function visitNeighbours(swarm: Swarm, cell: Point): void {
  const tiles = swarm.walls.tiles;
  const passage = swarm.room.passage;
  const isWalled = passage == Passage.OwnSide || (passage == Passage.Open && tiles.isOpen(cell));
  for (let side = 0; side < 8; side += 2) {
    const x = Points.x(cell) + Compass.dx(side);
    const y = Points.y(cell) + Compass.dy(side);
    if (<u32>x >= <u32>tiles.width || <u32>y >= <u32>tiles.height) continue;
    if (!isWalled || !swarm.walls.hasFace(tiles.indexOf(cell), side)) visit(swarm, Points.at(x, y));
  }
}

/** Lists the next open cell. Returns false if there is none. */
function addSite(swarm: Swarm): bool {
  const room = swarm.room;
  while (room.frontier.length > 0) {
    const distance = room.frontier[0].key;
    const cell = <Point>Heap.pop(room.frontier);
    visitNeighbours(swarm, cell);
    if (!swarm.walls.tiles.isOpen(cell)) continue;
    const site = room.sites.push();
    site.cell = cell;
    site.distance = distance;
    site.fullFor = site.triedFor = Infinity;
    return true;
  }
  return false;
}

/** Moves the spot toward the point for as long as it is free, by up to its radius, so that it passes no wall. */
function slide(swarm: Swarm, self: Agent): void {
  const room = swarm.room;
  const distance = lengthOf(room.x - room.spotX, room.y - room.spotY);
  const share = min(room.radius / distance, 1);
  let dx = (room.x - room.spotX) * share;
  let dy = (room.y - room.spotY) * share;
  for (let i = 0; i < HALVINGS; i++) {
    dx /= 2;
    dy /= 2;
    if (!isFree(swarm, self, room.spotX + dx, room.spotY + dy, room.radius)) continue;
    room.spotX += dx;
    room.spotY += dy;
  }
}

/** Finds the free spot nearest (x, y), and leaves it in the room's `spotX` and `spotY`. Returns false if there is none. */
export function findRoom(swarm: Swarm, self: Agent, x: f64, y: f64, radius: f64, passage: Passage): bool {
  const room = swarm.room;
  room.spotX = x;
  room.spotY = y;
  if (isFree(swarm, self, x, y, radius)) return true;
  const goesOn = room.holds && room.x == x && room.y == y && room.passage == passage;
  // Memory may run out on the way.
  room.holds = false;
  if (!goesOn || exists(self)) {
    room.x = x;
    room.y = y;
    room.passage = passage;
    room.seen.clear(swarm.walls.tiles);
    room.frontier.length = room.sites.length = room.firstSite = 0;
    visit(swarm, swarm.walls.cellAt(x, y));
  }
  if (radius < room.radius) room.firstSite = 0;
  room.radius = radius;
  let least: f64 = Infinity;
  for (let i = room.firstSite; i < room.sites.length || addSite(swarm); i++) {
    const site = room.sites[i];
    if (radius >= site.fullFor) {
      room.firstSite += i32(i == room.firstSite);
      continue;
    }
    if (site.distance >= least) break;
    if (radius >= site.triedFor && site.spotDistance >= least) continue;
    const distance = tryCell(swarm, self, site.cell, least);
    least = min(least, distance);
    if (distance == Infinity) site.fullFor = radius;
    else {
      site.triedFor = radius;
      site.spotDistance = distance;
    }
  }
  room.holds = !exists(self);
  if (least < Infinity) slide(swarm, self);
  return least < Infinity;
}
