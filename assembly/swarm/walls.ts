// The map as a disc meets it: faces, which are the sides of cells that block both ways, and corners that jut out.
//
//   ████████│            A cell keeps a bit for each direction: a straight one for a face, and a diagonal one for a corner
//   ────────●            that juts toward it. The cell at A has a face above. B has the corner ●, but A has not, since the
//       A   ┆  B         face is nearer to all of A. A corner along a face would brake a disc that slides past.
//
// What blocks only one way acts on the centre alone: see `mayStep` in lines.ts.
import { Compass, Direction, DOWN, LEFT, Point, Points, RIGHT } from '../base/geometry';
import { exists, List, Span } from '../base/memory';
import { Clearance } from '../map/clearance';
import { lengthOf } from './agent';

const FACES: i32 = 0x55;
export const CORNERS: i32 = 0xaa;
/** A disc may overlap a wall by this much, which is only rounding, so that one as wide as a door fits through. */
const TOUCH: f64 = 1e-11;
const HAIR: f64 = 1e-9;
/** In a corner, each push out of one wall may lead into the other. */
const MOST_PUSHES: i32 = 8;

/** The nearest point of a face, or a corner. */
@unmanaged
export class Contact {
  x: f64;
  y: f64;
}

/** More than the widest disc can have within reach. */
export const MOST_CONTACTS: i32 = 4 + 4 * 36;

@unmanaged
export class Walls {
  /** For a width of 1, with 8 moves that cut no corners. */
  tiles: Clearance;
  /** Indexed as the planes of `tiles`. A blocked cell keeps what it had when it was last open. */
  plane: Span<u8>;
  contacts: List<Contact>;
  /** The result of whatever finds a point. */
  x: f64;
  y: f64;
  /** How far the last line that was stopped got, as a share of its length. */
  reached: f64;

  /** A point on the map's right or lower border lies in the last cell. */
  cellAt(x: f64, y: f64): Point {
    return Points.at(min(max(<i32>x, 0), this.tiles.width - 1), min(max(<i32>y, 0), this.tiles.height - 1));
  }

  /** The point must lie within the map. */
  @inline
  indexAt(x: f64, y: f64): i32 {
    return this.tiles.origin + <i32>y * this.tiles.stride + <i32>x;
  }

  @inline
  hasFace(index: i32, side: Direction): bool {
    return ((<i32>this.plane[index] >> side) & 1) != 0;
  }

  addContact(x: f64, y: f64): void {
    const contact = this.contacts[this.contacts.length++];
    contact.x = x;
    contact.y = y;
  }
}

function blocksStep(tiles: Clearance, index: i32, side: Direction): bool {
  return tiles.isFenced(index, side) && tiles.edgeCostAt(index, side) == Infinity;
}

/** Whether a face lies between a cell, taken to be open, and the next. */
function isParted(tiles: Clearance, index: i32, side: Direction): bool {
  const next = index + tiles.offsets[side];
  return tiles.open[next] == 0 || (blocksStep(tiles, index, side) && blocksStep(tiles, next, Compass.opposite(side)));
}

function wallsOf(tiles: Clearance, index: i32): i32 {
  let bits = 0;
  for (let side = 0; side < 8; side += 2) bits |= i32(isParted(tiles, index, side)) << side;
  for (let before = 0; before < 8; before += 2) {
    const after = (before + 2) & 7;
    if (((bits >> before) | (bits >> after)) & 1) continue;
    const juts =
      isParted(tiles, index + tiles.offsets[before], after) || isParted(tiles, index + tiles.offsets[after], before);
    bits |= i32(juts) << (before + 1);
  }
  return bits;
}

/** Reads a box of cells anew. */
export function updateWalls(walls: Walls, first: Point, last: Point): void {
  const tiles = walls.tiles;
  if (!exists(walls.plane)) walls.plane = Span.zeroed<u8>(tiles.planeLength);
  for (let y = Points.y(first); y <= Points.y(last); y++) {
    const row = tiles.indexOf(Points.at(0, y));
    for (let index = row + Points.x(first); index <= row + Points.x(last); index++) {
      if (tiles.open[index] != 0) walls.plane[index] = tiles.exits[index] == 0xff ? 0 : <u8>wallsOf(tiles, index);
    }
  }
}

/** Adds the corners that jut toward a cell from it and from the `rings` of cells round it. */
export function addCorners(walls: Walls, column: i32, row: i32, rings: i32): void {
  const tiles = walls.tiles;
  const middle = tiles.origin + row * tiles.stride + column;
  for (let dy = -rings; dy <= rings; dy++) {
    for (let dx = -rings; dx <= rings; dx++) {
      const index = middle + dy * tiles.stride + dx;
      for (let rest = <i32>(walls.plane[index] & tiles.open[index]) & CORNERS; rest != 0; rest &= rest - 1) {
        const across = Compass.dx(ctz(rest));
        const down = Compass.dy(ctz(rest));
        if (across * dx >= 0 && down * dy >= 0)
          walls.addContact(column + dx + i32(across > 0), row + dy + i32(down > 0));
      }
    }
  }
}

/** Lists all that may lie within `reach` of a point in an open cell, and returns how many there are. */
export function listContacts(walls: Walls, x: f64, y: f64, reach: f64): i32 {
  const index = walls.indexAt(x, y);
  const rings = <i32>reach;
  walls.contacts.length = 0;
  if (rings == 0 && walls.plane[index] == 0) return 0;
  for (let sides = rings == 0 ? <i32>walls.plane[index] & FACES : FACES; sides != 0; sides &= sides - 1) {
    const side = ctz(sides);
    let ring = 0;
    while (ring <= rings && !walls.hasFace(index + ring * walls.tiles.offsets[side], side)) ring++;
    if (ring > rings) continue;
    const offset: f64 = side == RIGHT || side == DOWN ? ring + 1 : -ring;
    if (side == RIGHT || side == LEFT) walls.addContact(floor(x) + offset, y);
    else walls.addContact(x, floor(y) + offset);
  }
  addCorners(walls, <i32>x, <i32>y, rings);
  return walls.contacts.length;
}

/**
 * Pushes a disc out of the walls, and leaves its centre in `walls.x` and `walls.y`. Returns false if the centre lies in
 * a wall, or if there is no room between them.
 */
export function clearOfWalls(walls: Walls, x: f64, y: f64, radius: f64): bool {
  // The map's far borders lie in no cell.
  if (x >= walls.tiles.width) x = <f64>walls.tiles.width - HAIR;
  if (y >= walls.tiles.height) y = <f64>walls.tiles.height - HAIR;
  for (let pushes = 0; pushes <= MOST_PUSHES; pushes++) {
    if (!walls.tiles.isOpen(walls.cellAt(x, y)) || min(x, y) < 0) return false;
    if (x >= walls.tiles.width || y >= walls.tiles.height) return false;
    let least = radius - TOUCH;
    let nearest = -1;
    for (let i = listContacts(walls, x, y, radius) - 1; i >= 0; i--) {
      const distance = lengthOf(x - walls.contacts[i].x, y - walls.contacts[i].y);
      if (distance >= least) continue;
      least = distance;
      nearest = i;
    }
    walls.x = x;
    walls.y = y;
    if (nearest < 0) return true;
    const contact = walls.contacts[nearest];
    if (least > 0) {
      x = contact.x + ((x - contact.x) / least) * radius;
      y = contact.y + ((y - contact.y) / least) * radius;
    } else {
      // A centre right on a face belongs to the cell that lies right of it, or below.
      x += HAIR;
      y += HAIR;
    }
  }
  return false;
}

export function fits(walls: Walls, x: f64, y: f64, radius: f64): bool {
  return clearOfWalls(walls, x, y, radius) && walls.x == x && walls.y == y;
}

/** Whether walls lie within `reach` of a point on more than one side. */
export function isConfined(walls: Walls, x: f64, y: f64, reach: f64): bool {
  let sides = 0;
  for (let i = listContacts(walls, x, y, reach) - 1; i >= 0; i--) {
    sides += i32(lengthOf(x - walls.contacts[i].x, y - walls.contacts[i].y) < reach);
  }
  return sides > 1;
}
