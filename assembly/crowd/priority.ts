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
import { Moves, NO_MOVE } from '../map/moves';
import { checkArrival, isFighting, isFixed } from './arrival';
import { barrierAt, isRival, lossBehind, standsFirm } from './barrier';
import { listChoices, MOST_CHOICES, nextChoice, takeChoice } from './choices';
import { partnerToSwap } from './corridor';
import { blockerAt, cover, crossesStep, isClaimed } from './footprint';
import { bearWithPlan, isOverdue, PATIENCE, shareProgress } from './progress';
import { Choice, Crowd, LONGEST_CHAIN, Request } from './records';
import { canPay, saveUpFor } from './step';
import { DUE, Unit } from './unit';
import { moveOnto, wantedMove, wayAfter } from './way';

/** From the best to the worst. */
enum Answer {
  Yes,
  /** Someone who is in the way has had its step, or cannot pay for one yet. */
  Later,
  No,
}

/** How a unit comes to be choosing a step. */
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
  const unit = crowd.requests[depth].unit;
  const first = crowd.requests[0].unit;
  if (other.team != unit.team) return standsFirm(crowd, other, unit.team) ? Answer.No : Answer.Later;
  if (other.turn == crowd.turn) {
    if (other != first || urge == Urge.Room || !formsRing(crowd, depth)) return Answer.No;
    cover(crowd, other.kind, other.at, none<Unit>());
    return Answer.Yes;
  }
  if (isFixed(other)) return Answer.No;
  if (other.turn > 0 || other.scripted > 0 || (other.state == State.Moving && other.turn != DUE)) {
    if (other.turn > 0 || other.rank - unit.rank <= 0) shareProgress(unit, other);
    return Answer.Later;
  }
  if (depth + 1 == LONGEST_CHAIN) return Answer.Later;
  const isFutile = urge == Urge.Room || first.isGathering || isRival(crowd, first, other);
  if (isFutile && other.state != State.Moving)
    return checkArrival(crowd, other) ? choose(crowd, other, depth + 1, Urge.Room) : Answer.No;
  // One that goes down the same field, or gathers at the same place, is of most use where it wants to go itself.
  if (
    isFutile ||
    (urge == Urge.Own && other.aim == unit.aim && other.state == State.Moving && other.descends && unit.descends)
  ) {
    const answer = choose(crowd, other, depth + 1, Urge.Own);
    shareProgress(unit, other);
    return answer == Answer.Yes ? answer : Answer.Later;
  }
  if (isOverdue(crowd, unit, PATIENCE) && urge == Urge.Own) return Answer.No;
  shareProgress(other, unit);
  return choose(crowd, other, depth + 1, isFighting(other) ? Urge.Room : Urge.Any);
}

/** Has everyone leave the position of a choice, so that the unit at `depth` can step there. */
function makeWay(crowd: Crowd, choice: Choice, depth: i32, urge: Urge): Answer {
  const request = crowd.requests[depth];
  const unit = request.unit;
  if (!canPay(crowd, unit, choice.move) || isClaimed(crowd, unit, choice.point)) return Answer.Later;
  request.choice = choice;
  while (!crossesStep(crowd, unit, choice.move)) {
    const other = blockerAt(crowd, unit, choice.point);
    if (!exists(other)) return Answer.Yes;
    const keepsOn = unit.routeLength == 0 || choice.beside + choice.rejoin == 1;
    request.ahead = choice.nearer && keepsOn ? wayAfter(unit, choice.point, 1) : 2 * choice.point - unit.at;
    const answer = ask(crowd, other, depth, urge);
    if (answer != Answer.Yes) return answer;
  }
  return Answer.Later;
}

/** Lists a unit that could not step to `point`, or with `NO_POINT` has nowhere to step. */
function noteHoldUp(crowd: Crowd, unit: Unit, point: Point): void {
  const entry = crowd.held.push();
  entry.unit = unit;
  entry.point = point;
}

/** After the unit has backed away from `point`, its partner follows. */
function draw(crowd: Crowd, unit: Unit, partner: Unit, point: Point): void {
  const move = moveOnto(partner, point);
  if (partner.turn > 0 || partner.scripted > 0 || move == NO_MOVE || exists(blockerAt(crowd, partner, point))) return;
  const wanted = partner.turn == DUE && partner.state == State.Moving ? wantedMove(partner) : NO_MOVE;
  const first = MOST_CHOICES * LONGEST_CHAIN;
  for (let i = listChoices(crowd, partner, wanted, none<Request>(), first) - 1; i >= first; i--) {
    if (crowd.choices[i].move != move || !canPay(crowd, partner, move) || crossesStep(crowd, partner, move)) continue;
    partner.turn = crowd.turn;
    shareProgress(partner, unit);
    takeChoice(crowd, partner, move, crowd.choices[i], wanted != NO_MOVE);
  }
}

/** Has the unit, which is at `depth` in the chain, take the best step that it can. */
function choose(crowd: Crowd, unit: Unit, depth: i32, urge: Urge): Answer {
  const isDue = unit.turn == DUE;
  const wanted = isDue && (urge == Urge.Own || unit.state == State.Moving) ? wantedMove(unit) : NO_MOVE;
  const point = wanted == NO_MOVE ? NO_POINT : Moves.target(unit.kind.clearance, unit.at, wanted);
  const blocker = wanted == NO_MOVE ? none<Unit>() : blockerAt(crowd, unit, point);
  unit.turn = crowd.turn;
  if (urge == Urge.Own && wanted == NO_MOVE) {
    noteHoldUp(crowd, unit, NO_POINT);
    return Answer.No;
  }
  if (urge == Urge.Own && !canPay(crowd, unit, wanted)) {
    saveUpFor(crowd, unit, wanted);
    if (!exists(blocker)) unit.state = State.Moving;
    return Answer.Later;
  }
  const stalled = isOverdue(crowd, unit, PATIENCE);
  const barred =
    urge == Urge.Own && exists(blocker) && blocker.state != State.Moving && exists(barrierAt(crowd, unit, point));
  const partner =
    wanted == NO_MOVE || stalled || barred || unit.isGathering ? none<Unit>() : partnerToSwap(crowd, unit, point);
  if (
    urge == Urge.Own &&
    !exists(blocker) &&
    !exists(partner) &&
    !isClaimed(crowd, unit, point) &&
    !crossesStep(crowd, unit, wanted)
  ) {
    takeChoice(crowd, unit, wanted, none<Choice>(), true);
    return Answer.Yes;
  }

  const from = unit.at;
  const first = MOST_CHOICES * depth;
  const end = listChoices(crowd, unit, wanted, urge == Urge.Own ? none<Request>() : crowd.requests[depth - 1], first);
  const loss: f32 = stalled || (unit.kind.extent != 0 && !unit.descends) ? 0 : lossBehind(crowd, unit, blocker);
  // A partner that cannot follow yet is waited for.
  const waits = depth == 0 && exists(partner) && partner.state == State.Moving && partner.turn != DUE;
  let answer = waits ? Answer.Later : Answer.No;
  crowd.requests[depth].unit = unit;
  for (
    let i = nextChoice(crowd, first, end, exists(partner));
    i >= 0 && !waits;
    i = nextChoice(crowd, first, end, exists(partner))
  ) {
    const choice = crowd.choices[i];
    if (urge == Urge.Room && !choice.nearer) continue;
    const isWorthIt = choice.nearer
      ? choice.move == wanted || choice.regret <= 1 + crowd.congestion
      : choice.regret < loss;
    if (urge == Urge.Own && !isWorthIt && !exists(partner)) continue;
    const other = blockerAt(crowd, unit, choice.point);
    const isFutile =
      urge == Urge.Own &&
      exists(other) &&
      other.state != State.Moving &&
      (barred || (!choice.nearer && !exists(partner)));
    const reply = makeWay(crowd, choice, depth, isFutile ? Urge.Room : exists(partner) && !stalled ? Urge.Any : urge);
    if (reply == Answer.Yes) {
      takeChoice(crowd, unit, choice.move, choice, wanted != NO_MOVE);
      if (depth == 0 && exists(partner) && choice.point != point) draw(crowd, unit, partner, from);
      return reply;
    }
    if (urge != Urge.Own || !barred || !isFutile) answer = min(answer, reply);
  }
  if (wanted == NO_MOVE) return answer;
  if (isClaimed(crowd, unit, point)) bearWithPlan(crowd, unit);
  unit.delay += <f32>min(crowd.dt / unit.stepTime, 1);
  const isLost = urge == Urge.Own ? answer == Answer.No : exists(blocker) && standsFirm(crowd, blocker, unit.team);
  if (isLost || isOverdue(crowd, unit, PATIENCE)) noteHoldUp(crowd, unit, point);
  else unit.state = State.Moving;
  return answer;
}

/** Gives the unit its turn, unless it has been asked to move already. */
export function takeTurn(crowd: Crowd, unit: Unit): void {
  if (unit.turn != DUE || checkArrival(crowd, unit)) return;
  crowd.turn++;
  choose(crowd, unit, 0, Urge.Own);
  // One that only looked up from its rest may still be asked.
  if (unit.state != State.Moving && unit.movedAt != crowd.tick) unit.turn = 0;
}
