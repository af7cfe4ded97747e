// A move and its price. Every move out of a position, steps and links alike, is behind one cursor:
//
//   for (let move = nextMove(clearance, from, NO_MOVE); move != NO_MOVE; move = nextMove(clearance, from, move))
import { Compass, Direction, Point } from '../base/geometry';
import { NO_DIRECTION } from '../base/terms';
import { Clearance } from './clearance';
import { Hexes } from './hexes';
import { firstLink, hasLink, placeOfLink } from './links';

/** A step's direction, or `NO_DIRECTION` plus a link's index among the departures. */
export type Move = i32;
export const NO_MOVE: Move = -1;

/** A cost has at most this many parts to 1 if it has at most four decimals. */
export const DECIMAL_PARTS: f64 = 1e4;

/**
 * Costs are stored in 32 bits. This gives back the number that the user wrote if it had at most four decimals, so that
 * ten steps at 0.1 do not come to 1.0000000149. Any other cost keeps an error below 1 part in 10 million.
 */
export function widenCost(cost: f32): f64 {
  // Sixteenths are stored exactly, and need no division.
  if (nearest(cost * 16) == cost * 16) return cost;
  const decimal = nearest(<f64>cost * DECIMAL_PARTS) / DECIMAL_PARTS;
  return <f32>decimal == cost ? decimal : <f64>cost;
}

/** What it costs to enter a position straight; Infinity where blocked. */
export function positionCost(clearance: Clearance, point: Point): f64 {
  return clearance.isOpen(point) ? widenCost(clearance.costAt(clearance.indexOf(point))) : Infinity;
}

/** The link between two positions, or `NO_MOVE`. */
export function linkBetween(clearance: Clearance, from: Point, to: Point): Move {
  const links = clearance.departures;
  const key = clearance.keyOf(from);
  const link = placeOfLink(links, key, to);
  return hasLink(links, link, key) && links[link].there == to ? NO_DIRECTION + link : NO_MOVE;
}

function nextLink(clearance: Clearance, from: Point, after: Move): Move {
  const links = clearance.departures;
  const key = clearance.keyOf(from);
  let link = after < NO_DIRECTION ? firstLink(links, key) : after - NO_DIRECTION + 1;
  while (hasLink(links, link, key) && !clearance.isOpen(links[link].there)) link++;
  return hasLink(links, link, key) ? NO_DIRECTION + link : NO_MOVE;
}

/** The legal move that follows `after`, or `NO_MOVE`. */
export function nextMove(clearance: Clearance, from: Point, after: Move): Move {
  const steps = after < NO_DIRECTION ? <i32>clearance.exits[clearance.indexOf(from)] >> (after + 1) : 0;
  if (steps != 0) return after + 1 + ctz(steps);
  return clearance.sectorOf(from).linked ? nextLink(clearance, from, after) : NO_MOVE;
}

export class Moves {
  @inline
  static target(clearance: Clearance, from: Point, move: Move): Point {
    return move < NO_DIRECTION ? from + Compass.delta(move) : clearance.departures[move - NO_DIRECTION].there;
  }

  @inline
  static length(clearance: Clearance, direction: Direction): f64 {
    return direction & 1 ? clearance.diagonalLength : 1;
  }

  /** What the edges that a step crosses add to it. */
  @inline
  static edgeCost(clearance: Clearance, index: i32, direction: Direction): f32 {
    return clearance.isFenced(index, direction) ? clearance.edgeCostAt(index, direction) : 0;
  }

  /** The price of the step from `index`, if the position that it enters costs `ground`. */
  static stepCost(clearance: Clearance, index: i32, direction: Direction, ground: f32): f64 {
    const price = Moves.length(clearance, direction) * widenCost(ground);
    return clearance.isFenced(index, direction) ? price + widenCost(clearance.edgeCostAt(index, direction)) : price;
  }

  /** Turns are not counted. */
  static cost(clearance: Clearance, from: Point, move: Move): f64 {
    if (move >= NO_DIRECTION) return clearance.departures[move - NO_DIRECTION].cost;
    const index = clearance.indexOf(from);
    return Moves.stepCost(clearance, index, move, clearance.costAt(index + clearance.offsets[move]));
  }

  /** The heading that the move leaves an agent with, as seen on screen. */
  @inline
  static heading(clearance: Clearance, from: Point, move: Move): Direction {
    if (move >= NO_DIRECTION) return NO_DIRECTION;
    return clearance.hexagonal ? Hexes.heading(clearance.lattice, from, move) : move;
  }

  /** The direction of the step from `from` that has this heading; `NO_DIRECTION` if the agent has no such heading. */
  @inline
  static direction(clearance: Clearance, from: Point, heading: Direction): Direction {
    if (clearance.hexagonal) return Hexes.direction(clearance.lattice, from, heading);
    return heading & (clearance.directionStep - 1) ? NO_DIRECTION : heading;
  }

  /** How many headings the agent can have. */
  @inline
  static headingCount(clearance: Clearance): i32 {
    return clearance.hexagonal ? 6 : clearance.diagonals ? 8 : 4;
  }

  /** A heading's place among them, clockwise. */
  static placeOf(clearance: Clearance, heading: Direction): i32 {
    return clearance.hexagonal ? Hexes.sixth(clearance.lattice, heading) : heading >> i32(!clearance.diagonals);
  }

  /** The price of the smallest turn. */
  static notchCost(clearance: Clearance): f64 {
    return (clearance.turnCost * 4) / Moves.headingCount(clearance);
  }

  /** How many of the smallest turns lie between two headings. None if either is `NO_DIRECTION`. */
  static notches(clearance: Clearance, from: Direction, to: Direction): i32 {
    if ((from | to) & NO_DIRECTION) return 0;
    const apart = abs(Moves.placeOf(clearance, from) - Moves.placeOf(clearance, to));
    return min(apart, Moves.headingCount(clearance) - apart);
  }

  /** What it costs to come round from one heading to another. */
  static turn(clearance: Clearance, from: Direction, to: Direction): f64 {
    return clearance.turnCost > 0 ? Moves.notchCost(clearance) * Moves.notches(clearance, from, to) : 0;
  }
}
