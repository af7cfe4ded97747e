// A place of its own for each unit of a group. js/ says where each would like to stand. A place gives way to the nearest
// that is open, free, and on the side of the group's cell: where the walk from that is not much longer than a beeline.
import { Compass, Point, Points } from '../base/geometry';
import { exists, Records } from '../base/memory';
import { NO_POINT, State } from '../base/terms';
import { Moves } from '../map/moves';
import { setClaim, squaredDistance } from './footprint';
import { abandonTick } from './members';
import { Crowd } from './records';
import { findNode, NO_NODE, nextNode, offer, reserveScout, START, sendScout } from './scout';
import { Unit } from './unit';

/** As js/ lists them, those of one kind together. */
@unmanaged
export class Place {
  unit: Unit;
  /** An open position at the group's cell, or as near it as there is one. */
  anchor: Point;
  wish: Point;
  /** The answer. */
  point: Point;
}

/** Walks outward from `anchor`, by steps alone and whatever the ground costs, as far as the scout's room lasts. */
function survey(crowd: Crowd, unit: Unit, anchor: Point): void {
  const scout = crowd.scout;
  const clearance = unit.kind.clearance;
  sendScout(scout, clearance, anchor);
  for (let node = nextNode(scout); node != NO_NODE; node = nextNode(scout)) {
    const from = scout.nodes[node].point;
    for (let exits = <i32>clearance.exits[clearance.indexOf(from)]; exits != 0; exits &= exits - 1) {
      const length = <f32>Moves.length(clearance, ctz(exits));
      offer(scout, from + Compass.delta(ctz(exits)), scout.nodes[node].cost + length, node, 0);
    }
  }
}

/** How much longer the walk to a node is than one round a pillar would be. */
function detourTo(crowd: Crowd, node: i32): f64 {
  const nodes = crowd.scout.nodes;
  return max(
    nodes[node].cost - 1.5 * crowd.scout.clearance.distanceBetween(nodes[START].point, nodes[node].point) - 2,
    0,
  );
}

/** Whether one of the group has that place, or a unit that is not of it rests there. */
function isTaken(crowd: Crowd, unit: Unit, point: Point): bool {
  const kind = unit.kind;
  for (let y = 0, row = crowd.indexOf(point); y < kind.height; y++, row += crowd.stride) {
    for (let x = 0; x < kind.width; x++) {
      const other = kind.owners[row + x];
      if (exists(other) && other.turn != crowd.turn && other.state != State.Moving) return true;
      if (kind.layer.claims[row + x] != 0) return true;
    }
  }
  return false;
}

/** The best place within `rings` cells of the wish, or `NO_POINT`. One across a wall is the last resort. */
function findPlace(crowd: Crowd, place: Place, rings: i32): Point {
  const scout = crowd.scout;
  const column = Points.x(place.wish);
  const row = Points.y(place.wish);
  let best = NO_POINT;
  let least: f64 = Infinity;
  for (let ring = 0; ring <= rings && <f64>ring * ring < least; ring++) {
    for (let y = max(row - ring, 0); y <= min(row + ring, crowd.height - 1); y++) {
      for (let x = column - ring; x <= column + ring; x += abs(y - row) == ring ? 1 : 2 * ring) {
        const point = Points.at(x, y);
        const node = <u32>x < <u32>crowd.width ? findNode(scout, point) : NO_NODE;
        if (node == NO_NODE || isTaken(crowd, place.unit, point)) continue;
        const detour = detourTo(crowd, node);
        const misfit = squaredDistance(scout.clearance, point, place.wish) + <f64>scout.limit * detour;
        if (misfit >= least || (detour > 0 && rings == 0)) continue;
        best = point;
        least = misfit;
      }
    }
  }
  return best;
}

/** Of each kind, those who can have their wish choose first. One that finds no room at all is given the anchor. */
export function placeGroup(crowd: Crowd, places: Records<Place>, count: i32): void {
  let room = 0;
  let radius = 0;
  abandonTick(crowd);
  crowd.turn++;
  for (let i = 0; i < count; i++) {
    const place = places[i];
    place.unit.turn = crowd.turn;
    place.point = NO_POINT;
    room += place.unit.kind.width * place.unit.kind.height;
    radius = max(radius, Points.chebyshev(place.wish, place.anchor));
  }
  reserveScout(crowd.scout, places[0].unit.kind.clearance, 8 * (room + (radius + 4) * (radius + 4)));
  const rings = min(2 * radius + room, max(crowd.width, crowd.height));
  for (let first = 0, end = 0; first < count; first = end) {
    while (end < count && places[end].unit.kind == places[first].unit.kind) end++;
    survey(crowd, places[first].unit, places[first].anchor);
    for (let i = 0; i < 2 * (end - first); i++) {
      const place = places[first + (i % (end - first))];
      if (place.point == NO_POINT) place.point = findPlace(crowd, place, i < end - first ? 0 : rings);
      if (place.point == NO_POINT && i >= end - first) place.point = place.anchor;
      if (place.point != NO_POINT) setClaim(crowd, place.unit, place.point, true);
    }
  }
  for (let i = 0; i < count; i++) setClaim(crowd, places[i].unit, places[i].point, false);
}
