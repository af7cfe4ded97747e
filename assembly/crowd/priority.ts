// The crowd's rule: priority inheritance with backtracking, after Okumura, Machida, Défago and Tamura.
//
//   1. Units take their turns by rank. The one that has waited longest for its order to be fulfilled goes first.
//   2. Each tries its steps from the best to the worst. An ally in the way is asked to move first, with the asker's
//      priority, and may ask others in its turn.
//   3. If the ally cannot, the unit tries its next step, and last of all stands.
//
// Steps must be paid for, so the answer may also be "later". A unit at rest takes no turn, but is asked like any other.
// The rule looks one step ahead. Where that is not enough, the unit is listed for hold-up.ts. Nothing here allocates.
import { Point } from '../base/geometry';
import { exists, none } from '../base/memory';
import { NO_DIRECTION, NO_POINT, State } from '../base/terms';
import { Move, Moves, NO_MOVE } from '../map/moves';
import { checkArrival, isFighting, isFixed } from './arrival';
import { barrierAt, gainByPassing, isRival, standsFirm } from './barrier';
import { listChoices, MOST_CHOICES, nextChoice, takeChoice, takeWantedStep } from './choices';
import { partnerToSwap } from './corridor';
import { blockerAt, cover, crossesStep, isClaimed } from './footprint';
import { bearWithPlan, hasDespaired, hasStalled, shareProgress } from './progress';
import { Choice, Crowd, LONGEST_CHAIN, Request } from './records';
import { canPay, dozeBehind, saveUpFor } from './step';
import { DUE, Unit } from './unit';
import { priceOf, wantedMove } from './way';

/** Units that may step aside, each to where it has still arrived, to make room for one more. */
const LONGEST_SHIFT: i32 = 8;

/** From the best to the worst. */
enum Answer {
  Yes,
  /** Someone who is in the way has had its step, or cannot pay for one yet. */
  Later,
  No,
}

/** Why a unit looks for a step. */
enum Urge {
  /** It is its turn, and it steps only if that gets it on. */
  Own,
  /** It is asked to, and any step will do. */
  Any,
  /** It has arrived, and is asked to step to where it still has. */
  Room,
}

/** Whether the whole chain can step round a ring at once. Only these steps cannot spoil each other. */
function formsRing(crowd: Crowd, depth: i32): bool {
  for (let i = 0; i <= depth; i++) {
    const kind = crowd.requests[i].unit.kind;
    const move = crowd.requests[i].choice.move;
    if (kind.extent != 0 || move >= NO_DIRECTION || (kind.clearance.diagonals && (move & 1) != 0)) return false;
  }
  return depth > 1;
}

/** Asks `other` to leave the position that the unit at `depth` of the chain wants. */
function ask(crowd: Crowd, other: Unit, depth: i32, urge: Urge): Answer {
  const request = crowd.requests[depth];
  const unit = request.unit;
  const first = crowd.requests[0].unit;
  if (other.team != unit.team) return standsFirm(crowd, other, unit.team) ? Answer.No : Answer.Later;
  if (other.turn == crowd.turn) {
    if (other != first || urge == Urge.Room || !formsRing(crowd, depth)) return Answer.No;
    cover(crowd, other.kind, other.at, none<Unit>());
    return Answer.Yes;
  }
  const isFree = other.turn <= 0 && other.scripted == 0 && depth + 1 < LONGEST_CHAIN;
  const isFutile = urge == Urge.Room || first.isGathering || isRival(crowd, first, other);
  if (other.state != State.Moving) {
    if (isFixed(other)) return Answer.No;
    if (isFutile || isFighting(other) || (urge == Urge.Own && exists(barrierAt(crowd, unit, request.choice.point)))) {
      const mayShift = isFree && depth < LONGEST_SHIFT && other.state == State.Arrived && checkArrival(crowd, other);
      return mayShift && giveWay(crowd, other, depth + 1, Urge.Room) == Answer.Yes ? Answer.Yes : Answer.No;
    }
  }
  if (!isFree || (other.state == State.Moving && other.turn != DUE)) {
    if (other.turn > 0 || other.rank - unit.rank <= 0) shareProgress(unit, other);
    return Answer.Later;
  }
  // One that goes down the same field, or gathers at the same place, is of most use where it wants to go itself.
  const isPeer = unit.aim.isPursuit || other.rank - unit.rank <= 0;
  const isFellow = urge == Urge.Own && other.aim == unit.aim && isPeer && other.descends && unit.descends;
  if (other.state == State.Moving && (isFutile || isFellow)) {
    const answer = goOn(crowd, other, depth + 1);
    // It is no longer one of the chain.
    other.turn = i32.MAX_VALUE;
    shareProgress(unit, other);
    return answer == Answer.Yes ? answer : Answer.Later;
  }
  if (urge == Urge.Own && hasStalled(crowd, unit)) return Answer.No;
  shareProgress(other, unit);
  return giveWay(crowd, other, depth + 1, Urge.Any);
}

/** Has everyone leave the position of a choice, so that the unit at `depth` can step there. */
function makeWay(crowd: Crowd, unit: Unit, choice: Choice, depth: i32, urge: Urge): Answer {
  if (!canPay(crowd, unit, choice.price) || isClaimed(crowd, unit, choice.point)) return Answer.Later;
  crowd.requests[depth].unit = unit;
  crowd.requests[depth].choice = choice;
  while (!crossesStep(crowd, unit, choice.move)) {
    const other = blockerAt(crowd, unit, choice.point);
    if (!exists(other)) return Answer.Yes;
    const answer = ask(crowd, other, depth, urge);
    if (answer != Answer.Yes) return answer;
  }
  return Answer.Later;
}

/**
 * Takes the first of the unit's choices for which way is made. It tries those that bring it nearer, and others with
 * less regret than `tolerance`. With `backs`, it begins with the one that leads farthest back.
 */
function tryChoices(
  crowd: Crowd,
  unit: Unit,
  wanted: Move,
  depth: i32,
  urge: Urge,
  tolerance: f32,
  backs: bool,
): Answer {
  const first = MOST_CHOICES * depth;
  const asker = urge == Urge.Own ? none<Request>() : crowd.requests[depth - 1];
  const end = listChoices(crowd, unit, wanted, asker, tolerance, first);
  let answer = Answer.No;
  for (
    let choice = nextChoice(crowd, first, end, backs);
    exists(choice);
    choice = nextChoice(crowd, first, end, backs)
  ) {
    const reply = makeWay(crowd, unit, choice, depth, backs ? Urge.Any : urge);
    if (reply == Answer.Yes) {
      takeChoice(crowd, unit, choice, wanted != NO_MOVE);
      return reply;
    }
    answer = min(answer, reply);
  }
  if (wanted != NO_MOVE) unit.delay += <f32>min(crowd.dt / unit.stepTime, 1);
  return answer;
}

/** Lists a unit that could not step to `point`, or with `NO_POINT` has nowhere to step. */
function noteHoldUp(crowd: Crowd, unit: Unit, point: Point): void {
  const entry = crowd.held.push();
  entry.unit = unit;
  entry.point = point;
}

/** The move that a unit which is asked to step would have made in its own turn, if it has one. */
function plannedMove(unit: Unit): Move {
  return unit.turn == DUE && unit.state == State.Moving ? wantedMove(unit) : NO_MOVE;
}

/** The turn of a unit that has been asked to move. It has no other in this tick. */
function giveWay(crowd: Crowd, unit: Unit, depth: i32, urge: Urge): Answer {
  const wanted = plannedMove(unit);
  const point = wanted == NO_MOVE ? NO_POINT : Moves.target(unit.kind.clearance, unit.at, wanted);
  const backs = wanted != NO_MOVE && exists(partnerToSwap(crowd, unit, point));
  unit.turn = crowd.turn;
  const answer = tryChoices(crowd, unit, wanted, depth, urge, urge == Urge.Any ? Infinity : 0, backs);
  if (answer == Answer.Yes || wanted == NO_MOVE) return answer;
  const blocker = blockerAt(crowd, unit, point);
  if (hasStalled(crowd, unit) || (exists(blocker) && standsFirm(crowd, blocker, unit.team)))
    noteHoldUp(crowd, unit, point);
  return answer;
}

/** The unit backs out of a corridor, and its partner follows. One that cannot yet is waited for. */
function backOut(crowd: Crowd, unit: Unit, wanted: Move, partner: Unit, depth: i32): Answer {
  if (partner.state == State.Moving && partner.turn != DUE) return Answer.Later;
  const from = unit.at;
  const answer = tryChoices(crowd, unit, wanted, depth, Urge.Own, Infinity, true);
  if (answer != Answer.Yes || depth > 0 || partner.turn > 0 || exists(blockerAt(crowd, partner, from))) return answer;
  const planned = plannedMove(partner);
  for (let i = listChoices(crowd, partner, planned, none<Request>(), Infinity, 0) - 1; i >= 0; i--) {
    const choice = crowd.choices[i];
    if (choice.point != from || makeWay(crowd, partner, choice, 0, Urge.Any) != Answer.Yes) continue;
    partner.turn = crowd.turn;
    shareProgress(partner, unit);
    takeChoice(crowd, partner, choice, planned != NO_MOVE);
    break;
  }
  return answer;
}

/** The unit's own turn. */
function goOn(crowd: Crowd, unit: Unit, depth: i32): Answer {
  const wanted = wantedMove(unit);
  unit.turn = crowd.turn;
  if (wanted == NO_MOVE) {
    noteHoldUp(crowd, unit, NO_POINT);
    return Answer.No;
  }
  const point = Moves.target(unit.kind.clearance, unit.at, wanted);
  const price = priceOf(unit, wanted);
  const blocker = blockerAt(crowd, unit, point);
  if (!canPay(crowd, unit, price)) {
    saveUpFor(crowd, unit, price);
    if (!exists(blocker)) unit.state = State.Moving;
    return Answer.Later;
  }
  const partner = partnerToSwap(crowd, unit, point);
  if (!exists(blocker) && !exists(partner) && !isClaimed(crowd, unit, point) && !crossesStep(crowd, unit, wanted)) {
    takeWantedStep(crowd, unit, wanted, price);
    return Answer.Yes;
  }
  if (exists(blocker) && hasDespaired(crowd, unit)) {
    noteHoldUp(crowd, unit, point);
    return Answer.No;
  }
  const answer = exists(partner)
    ? backOut(crowd, unit, wanted, partner, depth)
    : tryChoices(
        crowd,
        unit,
        wanted,
        depth,
        Urge.Own,
        unit.kind.extent == 0 || unit.descends ? gainByPassing(crowd, unit, blocker) : 0,
        false,
      );
  if (answer == Answer.Yes) return answer;
  if (isClaimed(crowd, unit, point)) bearWithPlan(crowd, unit);
  // Most of an army is queueing, and need not look again before the one ahead can step.
  if (answer == Answer.Later && exists(blocker) && unit.aim.isPursuit && unit.descends) dozeBehind(unit, blocker);
  if (answer == Answer.No || hasStalled(crowd, unit)) noteHoldUp(crowd, unit, point);
  else unit.state = State.Moving;
  return answer;
}

/** Gives the unit its turn, unless it has been asked to move already. */
export function takeTurn(crowd: Crowd, unit: Unit): void {
  if (unit.turn != DUE || checkArrival(crowd, unit)) return;
  crowd.turn++;
  goOn(crowd, unit, 0);
  // One that only looked up from its rest may still be asked.
  if (unit.state != State.Moving && unit.movedAt != crowd.tick) unit.turn = 0;
}
