// The straight line between the centres of two hexes, in integers. It leaves each hex along its nearest axis or along one
// of the two beside that. Exactly through a corner, or along a side, it has two ways on, and the better one counts.
import { Compass, Direction, Point } from '../base/geometry';
import { exists } from '../base/memory';
import { Axes, Axis } from '../map/axes';
import { Clearance } from '../map/clearance';
import { Moves } from '../map/moves';
import { Terrain } from '../map/terrain';

/** What a line is drawn for. */
export enum Passage {
  /** Only blocking edges stop it. */
  Contact,
  /** So do blocking tiles, but for the one at its end. */
  Sight,
  /** That tile stops it too, and so do one-way cells. */
  Slide,
  /** So do priced edges. */
  Shortcut,
}

/** Whether a straight step, or a hex step, crosses an edge that is in the way. */
export function isStoppedByEdge(clearance: Clearance, index: i32, direction: Direction, passage: Passage): bool {
  if (!clearance.isFenced(index, direction)) return false;
  if (passage <= Passage.Sight) return clearance.eitherWayAt(index, direction) == Infinity;
  return passage == Passage.Shortcut || clearance.edgeCostAt(index, direction) == Infinity;
}

function neighbour(clearance: Clearance, from: Point, axis: Axis): Point {
  return Axes.moved(clearance, from, Compass.dx(axis), Compass.dy(axis));
}

/** The cost of the next hex along `axis`, or Infinity if the line cannot go on to it. `end` is the line's. */
function enter(clearance: Clearance, terrain: Terrain, from: Point, axis: Axis, end: Point, passage: Passage): f32 {
  const to = neighbour(clearance, from, axis);
  if (!clearance.inSectors(to)) return Infinity;
  const index = clearance.indexOf(from);
  const direction = Compass.toward(from, to);
  if (isStoppedByEdge(clearance, index, direction, passage)) return Infinity;
  if (passage == Passage.Contact) return 0;
  if (passage == Passage.Sight) return to == end || clearance.isOpen(to) ? 0 : Infinity;
  const entered = index + clearance.offsets[direction];
  const barred = exists(clearance.barred) ? <i32>clearance.barred[entered] : 0;
  if (!terrain.isOpen(to) || (barred >> Moves.heading(clearance, from, direction)) & 1) return Infinity;
  return terrain.groundAt(to, entered);
}

/**
 * The highest cost among the hexes on a line of some length, the start left out; Infinity if it is stopped.
 * Contact and sight need no `terrain`, and find costs of 0.
 */
export function dearestOnHexes(clearance: Clearance, terrain: Terrain, from: Point, to: Point, passage: Passage): f32 {
  const across = Axes.across(clearance, from, to);
  const down = Axes.down(clearance, from, to);
  let main = Axes.leftOf(clearance, across, down);
  const rival = Axes.turned(clearance, main, 1);
  if (Axes.drift(across, down, main) + Axes.drift(across, down, rival) < 0) main = rival;
  const left = Axes.turned(clearance, main, -1);
  const right = Axes.turned(clearance, main, 1);
  // A corner lies a third of the way along the sum of two axes.
  const leftCorner = Axes.drift(across, down, main) + Axes.drift(across, down, left);
  const rightCorner = Axes.drift(across, down, main) + Axes.drift(across, down, right);

  let dearest: f32 = 0;
  for (let at = from, drift = 0; at != to && dearest < Infinity; ) {
    const onLeft = 3 * drift + leftCorner;
    const onRight = 3 * drift + rightCorner;
    const axis = onLeft > 0 ? left : onRight < 0 ? right : main;
    let next = neighbour(clearance, at, axis);
    let cost = enter(clearance, terrain, at, axis, to, passage);
    drift += Axes.drift(across, down, axis);
    if (onLeft == 0 || onRight == 0) {
      const side = onLeft == 0 ? left : right;
      let back = left + right - side;
      if (leftCorner == 0 || rightCorner == 0) {
        // Along a side, both ways take two steps. The first may leave the map.
        if (cost < Infinity) cost = max(cost, enter(clearance, terrain, next, side, to, passage));
        next = Axes.moved(clearance, at, Compass.dx(main) + Compass.dx(side), Compass.dy(main) + Compass.dy(side));
        drift = 0;
        back = main;
      }
      const aside = enter(clearance, terrain, at, side, to, passage);
      if (aside < cost)
        cost = min(cost, max(aside, enter(clearance, terrain, neighbour(clearance, at, side), back, to, passage)));
    }
    dearest = max(dearest, cost);
    at = next;
  }
  return dearest;
}
