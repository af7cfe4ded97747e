// Pushing a unit down a corridor is of no use if it will have to come back past the one that pushed it. The pusher then
// backs out to the nearest fork, and draws the other after it. This is the swap of Okumura, "Improving LaCAM for
// Scalable Eventually Optimal Multi-Agent Pathfinding". It is for units of one cell.
import { Point } from '../base/geometry';
import { exists, none } from '../base/memory';
import { NO_POINT, State } from '../base/terms';
import { Moves, NO_MOVE, nextMove } from '../map/moves';
import { isFighting, isFixed } from './arrival';
import { barrierAt } from './barrier';
import { hasStalled } from './progress';
import { Crowd } from './records';
import { Unit } from './unit';
import { endOfWay, wayAfter } from './way';

const FORK: Point = -2;
const LONGEST_CORRIDOR: i32 = 256;

/** Where a unit that has stepped `from` one position `to` another can go on: one position, `NO_POINT` or `FORK`. */
function wayOn(crowd: Crowd, unit: Unit, from: Point, to: Point): Point {
  const clearance = unit.kind.clearance;
  let only = NO_POINT;
  for (let move = nextMove(clearance, to, NO_MOVE); move != NO_MOVE; move = nextMove(clearance, to, move)) {
    const point = Moves.target(clearance, to, move);
    const index = crowd.indexOf(point);
    const owner = unit.kind.owners[index];
    // A niche in which a unit has arrived is no place to step into.
    const isFull = popcnt<i32>(clearance.exits[index]) == 1 && exists(owner) && owner.state == State.Arrived;
    if (point == from || isFull) continue;
    if (only != NO_POINT) return FORK;
    only = point;
  }
  return only;
}

function hasForkBeyond(crowd: Crowd, unit: Unit, from: Point, to: Point): bool {
  for (let steps = 0; steps < LONGEST_CORRIDOR && to >= 0; steps++) {
    const next = wayOn(crowd, unit, from, to);
    from = to;
    to = next;
  }
  return to == FORK;
}

/** Whether `pusher` at `from` would shut in `pushed` at `to`. Each gets there in `steps` steps of its way. */
function wouldShutIn(crowd: Crowd, pusher: Unit, pushed: Unit, from: Point, to: Point, steps: i32): bool {
  let goesAlong = true;
  for (; steps < LONGEST_CORRIDOR && wayAfter(pusher, from, steps) == to; steps++) {
    const next = wayOn(crowd, pusher, from, to);
    if (next == FORK) return false;
    goesAlong = goesAlong && (pushed.state == State.Idle || wayAfter(pushed, to, steps) == next);
    if (next == NO_POINT) return !goesAlong;
    from = to;
    to = next;
  }
  return !goesAlong && wayAfter(pusher, from, steps) == NO_POINT && endOfWay(pushed) != from;
}

function isPartner(unit: Unit, other: Unit): bool {
  return (
    exists(other) &&
    other.team == unit.team &&
    other.kind.extent == 0 &&
    other.scripted == 0 &&
    !isFixed(other) &&
    !isFighting(other)
  );
}

/** The ally with which the unit must change places before it steps to `point`, or none. It is ahead, or next to come. */
export function partnerToSwap(crowd: Crowd, unit: Unit, point: Point): Unit {
  const kind = unit.kind;
  const clearance = kind.clearance;
  if (kind.extent != 0 || popcnt<i32>(clearance.exits[crowd.indexOf(point)]) > 3) return none<Unit>();
  if (wayOn(crowd, unit, unit.at, point) == FORK || unit.isGathering || hasStalled(crowd, unit)) return none<Unit>();
  const here = crowd.indexOf(unit.at);
  const ahead = kind.owners[crowd.indexOf(point)];
  let partner = isPartner(unit, ahead) && wouldShutIn(crowd, unit, ahead, unit.at, point, 0) ? ahead : none<Unit>();
  for (let exits = <i32>clearance.exits[here]; exits != 0 && !exists(partner); exits &= exits - 1) {
    const other = kind.owners[here + clearance.offsets[ctz(exits)]];
    if (other == ahead || !isPartner(unit, other) || other.state != State.Moving) continue;
    if (wayAfter(other, other.at, 0) == unit.at && wouldShutIn(crowd, other, unit, unit.at, point, 1)) partner = other;
  }
  if (!exists(partner) || (exists(ahead) && ahead.state != State.Moving && exists(barrierAt(crowd, unit, point))))
    return none<Unit>();
  return hasForkBeyond(crowd, unit, point, unit.at) ? partner : none<Unit>();
}
