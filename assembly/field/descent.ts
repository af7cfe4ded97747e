// Walking down a field.
import { Compass, DOWN, DOWN_LEFT, DOWN_RIGHT, LEFT, Point, RIGHT, UP, UP_LEFT } from '../base/geometry';
import { exists, Span } from '../base/memory';
import { NO_DIRECTION, NO_POINT } from '../base/terms';
import { Clearance } from '../map/clearance';
import { Move, Moves, NO_MOVE } from '../map/moves';
import { Draft } from '../path/draft';
import { ROUNDING, rayStep } from '../path/line';
import { Values } from '../search/values';
import { Field } from './field';

/** Costs have 32 bits, so two ways down that differ by less than this share of a step are as good. */
const STEP_ROUNDING: f64 = 1e-6;
const STRAIGHT: i32 = 0x55;
/** Up to here, a value's rounding is far less than a step. */
const PLAIN_BELOW: f64 = 1e10;

/** A bit for each of three cells in a row, from left to right, if a step of its length to it costs at most `ceiling` in all. */
function cheapestInRow(field: Field, middle: i32, ceiling: f64, lengths: v128): i32 {
  const clearance = field.terrain.clearance;
  const values = field.values.from(middle - 1);
  const left = f64x2.sub(f64x2.splat(ceiling), f64x2.abs(values.vector(0)));
  const right = f64x2.sub(f64x2.splat(ceiling), f64x2.abs(values.vector(2)));
  const prices = f32x4.mul(clearance.costs.vector((middle - 1) & clearance.costMask), lengths);
  return i32x4.bitmask(f32x4.le(prices, Values.floats(left, right))) & 7;
}

/** After a flood: a bit for each straight neighbour that is fewer steps from a goal. */
function lowerNeighbours(steps: Span<f32>, stride: i32): i32 {
  const here = steps[0];
  const across = (i32(steps[1] < here) << RIGHT) | (i32(steps[-1] < here) << LEFT);
  return across | (i32(steps[stride] < here) << DOWN) | (i32(steps[-stride] < here) << UP);
}

/** A bit for each step that starts a cheapest way down from an open cell, whose value is `here`. */
export function cheapestSteps(field: Field, cell: Point, index: i32, here: f64): i32 {
  const terrain = field.terrain;
  const clearance = terrain.clearance;
  const exits = <i32>clearance.exits[index];
  const ceiling = here * (1 + ROUNDING);
  if (field.stepCost > 0) return exits & lowerNeighbours(field.steps.from(index), clearance.stride);
  if (terrain.isBare && !exists(clearance.fences)) {
    // Most of the time goes on waiting for memory, so all three rows are asked for at once.
    const straight = <f32>(1 - STEP_ROUNDING);
    const diagonal = <f32>clearance.diagonalLength * straight;
    const slanting = f32x4(diagonal, straight, diagonal, 0);
    const above = cheapestInRow(field, index - clearance.stride, ceiling, slanting);
    const level = cheapestInRow(field, index, ceiling, f32x4.splat(straight));
    const below = cheapestInRow(field, index + clearance.stride, ceiling, slanting);
    // Directions go clockwise, so they run against the row below.
    const downward = ((below >> 2) << DOWN_RIGHT) | (((below >> 1) & 1) << DOWN) | ((below & 1) << DOWN_LEFT);
    return exits & (((level >> 2) << RIGHT) | downward | ((level & 1) << LEFT) | (above << UP_LEFT));
  }
  let steps = 0;
  for (let rest = exits; rest != 0; rest &= rest - 1) {
    const direction = ctz(rest);
    if (terrain.hasWalls && !terrain.allows(cell, direction)) continue;
    const next = index + clearance.offsets[direction];
    const ground = terrain.isBare ? clearance.costAt(next) : terrain.groundAt(cell + Compass.delta(direction), next);
    const price = Moves.length(clearance, direction) * ground + Moves.edgeCost(clearance, index, direction);
    steps |= i32(field.valueAt(next) + price * (1 - STEP_ROUNDING) <= ceiling) << direction;
  }
  return steps;
}

/**
 * Which of two equally cheap moves to take, `move` being the later. The first heading wins, so a walk over open ground
 * keeps to it for as long as it can and does not make a staircase. Where a diagonal is no longer than a straight step a
 * straight one wins, or the walk could zigzag for nothing.
 */
function winsTie(clearance: Clearance, from: Point, move: Move, best: Move): bool {
  if (clearance.hexagonal) return Moves.heading(clearance, from, move) < Moves.heading(clearance, from, best);
  return clearance.diagonalLength == 1 && (best & ~move & 1) != 0;
}

/** Weighs every move out of `from`, whose value is `here`. Ties go to `onRay`, if that is a move. */
function bestMove(field: Field, from: Point, here: f64, onRay: Move): Move {
  const terrain = field.terrain;
  const clearance = terrain.clearance;
  let best = NO_MOVE;
  let least = min(here, field.limit);
  for (let move = terrain.nextMove(from, NO_MOVE); move != NO_MOVE; move = terrain.nextMove(from, move)) {
    const value = field.valueAt(clearance.indexOf(Moves.target(clearance, from, move)));
    if (value >= here) continue;
    const total = value + terrain.cost(from, move);
    const preferred = best == NO_MOVE || move == onRay || (best != onRay && winsTie(clearance, from, move, best));
    if (total > least * (preferred ? 1 + ROUNDING : 1 - ROUNDING)) continue;
    best = move;
    least = total;
  }
  return best;
}

function followsRay(field: Field): bool {
  return field.terrain.clearance.keepsToLine && field.goal != NO_POINT;
}

/** Whether each value is a sum of moves on squares, so that the steps that account for it can be found at once. */
function hasPlainValues(field: Field): bool {
  return !field.terrain.clearance.hexagonal && !field.fleeing && !exists(field.terrain.tolls);
}

/**
 * The move that starts the cheapest way down, or `NO_MOVE` at the bottom and where there is no way.
 * With `ties: 'line'`, ties go to the ray toward the goal, if there is just one.
 */
export function descend(field: Field, from: Point): Move {
  const clearance = field.terrain.clearance;
  const index = clearance.indexOf(from);
  const here = field.valueAt(index);
  if (followsRay(field) && field.goal != from) return bestMove(field, from, here, rayStep(clearance, from, field.goal));
  if (here < PLAIN_BELOW && hasPlainValues(field)) {
    const steps = cheapestSteps(field, from, index, here);
    if (steps != 0) return ctz(clearance.diagonalLength == 1 && steps & STRAIGHT ? steps & STRAIGHT : steps);
  }
  return bestMove(field, from, here, NO_MOVE);
}

/** Whether `descendFour` can be used. */
export function descendsInFours(field: Field): bool {
  const terrain = field.terrain;
  return hasPlainValues(field) && !followsRay(field) && terrain.isBare && !exists(terrain.clearance.fences);
}

/**
 * For four positions in a row: what the step that `descend` takes adds to the index, by the same sums. 0 where that is no
 * step, or takes more to find out.
 */
export function descendFour(field: Field, index: i32): v128 {
  const clearance = field.terrain.clearance;
  const exits = i32x4.extend_low_i16x8_u(i16x8.extend_low_i8x16_u(clearance.exits.vector(index)));
  const values = field.values.from(index);
  const flooded = field.stepCost > 0;
  const steps = field.steps.from(index);
  const left = flooded ? f64x2.splat(0) : f64x2.abs(values.vector(0));
  const right = flooded ? left : f64x2.abs(values.vector(2));
  const most = f64x2.splat(min(field.limit, PLAIN_BELOW / 2));
  const reached = flooded
    ? f32x4.lt(steps.vector(0), f32x4.splat(Infinity))
    : i32x4.shuffle(f64x2.le(left, most), f64x2.le(right, most), 0, 2, 4, 6);
  const leftCeiling = f64x2.mul(left, f64x2.splat(1 + ROUNDING));
  const rightCeiling = f64x2.mul(right, f64x2.splat(1 + ROUNDING));
  const straight = <f32>(1 - STEP_ROUNDING);
  const diagonal = <f32>clearance.diagonalLength * straight;
  let offsets = i32x4.splat(0);
  // A nibble for each direction, plus 8, from the lowest up. The one that wins ties comes last.
  let order: u32 = !clearance.diagonals ? 0x8ace : clearance.diagonalLength == 1 ? 0x8ace9bdf : 0x89abcdef;
  for (; order != 0; order >>>= 4) {
    const direction = <i32>order & 7;
    const offset = clearance.offsets[direction];
    let falls: v128;
    if (flooded) falls = f32x4.lt(steps.vector(offset), steps.vector(0));
    else {
      const lengths = f32x4.splat(select(diagonal, straight, direction & 1));
      const prices = f32x4.mul(clearance.costs.vector((index + offset) & clearance.costMask), lengths);
      const leftFall = f64x2.sub(leftCeiling, f64x2.abs(values.vector(offset)));
      const rightFall = f64x2.sub(rightCeiling, f64x2.abs(values.vector(offset + 2)));
      falls = f32x4.le(prices, Values.floats(leftFall, rightFall));
    }
    const legal = i32x4.shr_s(i32x4.shl(exits, 31 - direction), 31);
    offsets = v128.bitselect(i32x4.splat(offset), offsets, v128.and(falls, legal));
  }
  return v128.and(offsets, reached);
}

export function fieldCost(field: Field, point: Point): f64 {
  return field.valueAt(field.terrain.clearance.indexOf(point));
}

export function fieldStep(field: Field, from: Point): Point {
  const move = descend(field, from);
  return move == NO_MOVE ? NO_POINT : Moves.target(field.terrain.clearance, from, move);
}

/** Extends `draft` to the bottom. */
export function walkDown(field: Field, draft: Draft): void {
  for (let move = descend(field, draft.end); move != NO_MOVE; move = descend(field, draft.end)) {
    draft.move(min(move, NO_DIRECTION), Moves.target(field.terrain.clearance, draft.end, move));
  }
}
