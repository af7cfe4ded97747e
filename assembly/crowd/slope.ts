// Walking down a flow or a followed field. That may have been made for another agent, so the moves are always the
// unit's.
import { Direction, Point } from '../base/geometry';
import { exists, none } from '../base/memory';
import { NO_DIRECTION, NO_POINT, NO_RANGE, Order } from '../base/terms';
import { Clearance } from '../map/clearance';
import { Move, Moves, NO_MOVE, nextMove } from '../map/moves';
import { rayStep } from '../path/line';
import { isPursuit } from './arrival';
import { tollOf } from './flow';
import { occupant } from './footprint';
import { Crowd } from './records';
import { routeLength } from './route';
import { priceOfToll } from './toll';
import { Aim, Guide, Unit } from './unit';

/** Sums that differ by less than this fraction are a tie, which the first direction wins. A flow has 32 bits. */
const ROUNDING: f64 = 2.5e-7;
/** In the cheapest steps: what makes a free position the better of two, even where congestion costs nothing. */
const LEAST_TOLL: f64 = 1.0 / 16;
/** The same for the move that `ties` prefers. It is more than a wave rounds a step by. */
const FAVOUR: f64 = 1.0 / 256;

export function hasField(unit: Unit): bool {
  return exists(unit.aim.flow) ? !unit.independent : unit.aim.order == Order.Follow;
}

/** Whether the unit's way ends with a descent, and not with its route. */
export function descends(unit: Unit): bool {
  return unit.guide <= Guide.Detour && hasField(unit);
}

/** Whether it descends a flow to a quarry, which is made so often that it plans round others by itself. */
export function isInPack(unit: Unit): bool {
  return isPursuit(unit.aim) && descends(unit);
}

class Slope {
  @inline
  static value(aim: Aim, index: i32): f64 {
    return exists(aim.flow) ? aim.flow.values[index] : aim.field.valueAt(index);
  }

  /** A move's price, on the field's own ground where that is dearer. */
  @inline
  static cost(aim: Aim, clearance: Clearance, from: Point, move: Move): f64 {
    if (!exists(aim.field) || move >= NO_DIRECTION || aim.field.terrain.isBare)
      return Moves.cost(clearance, from, move);
    const to = Moves.target(clearance, from, move);
    const ground = max(clearance.costAt(clearance.indexOf(to)), aim.field.terrain.groundAt(to, clearance.indexOf(to)));
    return Moves.stepCost(clearance, clearance.indexOf(from), move, ground);
  }
}

/** The value of the aim's field or flow. */
export function valueAt(aim: Aim, index: i32): f64 {
  return Slope.value(aim, index);
}

/** The moves that win ties, a bit for each direction: as `descend` has it, the ray's, or else the straight ones. */
function favouredMoves(aim: Aim, clearance: Clearance, from: Point): i32 {
  const goal = exists(aim.field) ? aim.field.goal : aim.goalCount == 1 ? aim.goals[0] : NO_POINT;
  if (clearance.keepsToLine && goal != NO_POINT && goal != from) return 1 << rayStep(clearance, from, goal);
  return clearance.diagonals && clearance.diagonalLength == 1 ? 0b01010101 : 0;
}

/**
 * The best move down from `from`, or `NO_MOVE`. If `wary`, one onto an occupied position counts as dearer by its toll.
 */
export function moveDown(crowd: Crowd, unit: Unit, from: Point, heading: Direction, wary: bool): Move {
  const aim = unit.aim;
  const clearance = unit.kind.clearance;
  const here = Slope.value(aim, clearance.indexOf(from));
  const favoured = clearance.keepsToLine || clearance.diagonalLength == 1 ? favouredMoves(aim, clearance, from) : 0;
  let best = NO_MOVE;
  let least: f64 = Infinity;
  for (let move = nextMove(clearance, from, NO_MOVE); move != NO_MOVE; move = nextMove(clearance, from, move)) {
    const index = clearance.indexOf(Moves.target(clearance, from, move));
    const value = Slope.value(aim, index);
    if (value >= here) continue;
    let total = value + Slope.cost(aim, clearance, from, move);
    if (clearance.turnCost > 0) total += Moves.turn(clearance, heading, Moves.heading(clearance, from, move));
    if (move < NO_DIRECTION && (favoured >> move) & 1) total -= FAVOUR * clearance.cheapest;
    const other = wary && total < least ? occupant(crowd, unit.kind, index, unit) : none<Unit>();
    if (exists(other)) {
      total += crowd.congestion + LEAST_TOLL * clearance.cheapest;
      // Only now is it worth the look at the other's record.
      if (total < least && exists(aim.flow)) {
        total += priceOfToll(tollOf(aim, other), crowd.congestion, clearance) - crowd.congestion;
      }
    }
    if (total >= least) continue;
    best = move;
    least = total - abs(total) * ROUNDING;
  }
  return best;
}

/** Where the best move down from `from` leads, or `NO_POINT`. Turns and other units are left out. */
export function stepDown(crowd: Crowd, unit: Unit, from: Point): Point {
  const move = moveDown(crowd, unit, from, NO_DIRECTION, false);
  return move == NO_MOVE ? NO_POINT : Moves.target(unit.kind.clearance, from, move);
}

/** Where the unit's way ends. */
export function endOfWay(crowd: Crowd, unit: Unit): Point {
  const aim = unit.aim;
  if (!descends(unit)) return unit.end;
  if (aim.goalCount == 1 && aim.range == NO_RANGE && !aim.nearest) return aim.goals[0];
  let end = routeLength(unit) > 0 ? unit.route[0].point : unit.at;
  for (let next = end; next != NO_POINT; next = stepDown(crowd, unit, end)) end = next;
  return end;
}
