// Seeded rooms and doors that every agent fits through, and allies with a goal each. A goal may lie in a doorway.
import { Random } from '../../scenes/random.js';
import { blankMap, fillRectangle, GROUND, WALL } from '../../scenes/tile-map.js';

const RADII = [0.15, 0.25, 0.3, 0.4, 0.4, 0.45, 0.5, 0.7, 0.9, 1.3];
/** The most of the floor that agents cover. */
const CROWDING = 0.2;

function roomsAndDoors(random, door) {
  const [columns, rows] = [random.between(2, 3), random.between(1, 2)];
  const [room, wall] = [3 * door + random.between(1, 6), random.between(1, 3)];
  const pitch = room + wall;
  const map = blankMap(columns * pitch - wall, rows * pitch - wall, WALL);
  for (let y = 0; y < rows * pitch; y += pitch) {
    for (let x = 0; x < columns * pitch; x += pitch) {
      fillRectangle(map, x, y, room, room, GROUND);
      const width = door + random.below(2);
      if (y === 0 || random.chance(0.5))
        fillRectangle(
          map,
          x + room,
          y + random.below(room - width + 1),
          x + pitch < map.width ? wall : 0,
          width,
          GROUND,
        );
      fillRectangle(map, x + random.below(room - width + 1), y + room, width, wall, GROUND);
    }
  }
  return map;
}

/** The distance from a point to the nearest wall or border, up to two cells. */
export function clearanceAt({ width, height, tiles }, { x, y }) {
  let least = 2;
  for (let row = Math.floor(y) - 2; row <= y + 2; row++) {
    for (let column = Math.floor(x) - 2; column <= x + 2; column++) {
      if (column >= 0 && row >= 0 && column < width && row < height && tiles[row * width + column] !== WALL) continue;
      least = Math.min(least, Math.hypot(Math.max(column - x, x - column - 1, 0), Math.max(row - y, y - row - 1, 0)));
    }
  }
  return least;
}

export function randomLayout(seed) {
  const random = new Random(seed);
  const door = random.pick([1, 1, 1, 2, 2, 3]);
  const map = roomsAndDoors(random, door);
  const radii = random.chance(0.3) ? [0.4] : RADII.filter((radius) => 2 * radius <= door);
  const walkers = [];
  const spot = (radius, others) => {
    for (;;) {
      const point = { x: random.next() * map.width, y: random.next() * map.height };
      const isFree = others.every(
        (other, i) => Math.hypot(other.x - point.x, other.y - point.y) > radius + walkers[i].radius,
      );
      if (isFree && clearanceAt(map, point) > radius) return point;
    }
  };
  let floor = CROWDING * map.tiles.filter((tile) => tile === GROUND).length;
  for (let count = random.between(2, 40); count > 0 && floor > 0; count--) {
    const radius = random.pick(radii);
    const goals = walkers.map(({ goal }) => goal);
    walkers.push({ ...spot(radius, walkers), radius, speed: random.pick([1, 2, 3, 4]), goal: spot(radius, goals) });
    floor -= Math.PI * radius * radius;
  }
  return { map, walkers, dt: random.pick([1 / 120, 1 / 60, 1 / 30, 1 / 10, 1]) };
}
