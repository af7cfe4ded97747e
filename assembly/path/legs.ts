// A finished path as js/ copies it: legs of equal steps, priced in 64 bits from the map itself.

import { Compass, Direction, Point } from '../base/geometry';
import { List } from '../base/memory';
import { NO_DIRECTION } from '../base/terms';
import { linkBetween, Moves } from '../map/moves';
import { Terrain } from '../map/terrain';
import { isFreeLine } from './beeline';
import { Draft } from './draft';

/** Steps of one direction, one heading and one price, or one link. The first leg is the start. All doubles, to be copied as such. */
@unmanaged
export class Leg {
  /** The `Point` at which it ends. */
  end: f64;
  /** Its heading; `NO_DIRECTION` for a link, and for the start. */
  direction: f64;
  /** Steps from the path's start to the leg's end. */
  index: f64;
  /** The price of each step. The turn onto the leg is not in it. */
  stepCost: f64;
  /** The cost from the path's start to the leg's end. */
  cost: f64;
}

export const LEG_FIELDS: i32 = offsetof<Leg>() / sizeof<f64>();
export const LEG_END: i32 = offsetof<Leg>('end') / sizeof<f64>();
export const LEG_DIRECTION: i32 = offsetof<Leg>('direction') / sizeof<f64>();
export const LEG_INDEX: i32 = offsetof<Leg>('index') / sizeof<f64>();
export const LEG_STEP_COST: i32 = offsetof<Leg>('stepCost') / sizeof<f64>();
export const LEG_COST: i32 = offsetof<Leg>('cost') / sizeof<f64>();

/** How many of `steps` steps from `from` on have the same heading and price as the first. */
function countEqualSteps(terrain: Terrain, from: Point, direction: Direction, steps: i32): i32 {
  const clearance = terrain.clearance;
  const delta = Compass.delta(direction);
  const offset = clearance.offsets[direction];
  if (Moves.heading(clearance, from, direction) != Moves.heading(clearance, from + delta, direction)) return 1;
  let index = clearance.indexOf(from);
  const ground = terrain.groundAt(from + delta, index + offset);
  const edge = Moves.edgeCost(clearance, index, direction);
  let count = 1;
  for (; count < steps; count++) {
    from += delta;
    index += offset;
    if (terrain.groundAt(from + delta, index + offset) != ground || Moves.edgeCost(clearance, index, direction) != edge)
      break;
  }
  return count;
}

export function addLeg(legs: List<Leg>, end: Point, heading: Direction, index: i32, stepCost: f64, cost: f64): void {
  const leg = legs.push();
  leg.end = end;
  leg.direction = heading;
  leg.index = index;
  leg.stepCost = stepCost;
  leg.cost = cost;
}

/** Prices `draft` into `legs`, and returns its cost. */
export function writeLegs(legs: List<Leg>, draft: Draft, terrain: Terrain, countsTurns: bool): f64 {
  const clearance = terrain.clearance;
  const uniform = clearance.plain && !terrain.raises;
  let at: Point = draft.start;
  let facing: Direction = draft.heading;
  let index = 0;
  let cost: f64 = 0;
  legs.length = 0;
  addLeg(legs, at, NO_DIRECTION, 0, 0, 0);
  for (let i = 1; i < draft.runs.length; i++) {
    const run = draft.runs[i];
    const direction = run.direction;
    const linked = direction == NO_DIRECTION;
    const alike = linked || uniform || (!clearance.hexagonal && isFreeLine(terrain, at, direction, run.steps));
    for (let left = run.steps; left > 0; ) {
      const steps = alike ? left : countEqualSteps(terrain, at, direction, left);
      const heading = Moves.heading(clearance, at, direction);
      const stepCost = terrain.cost(at, linked ? linkBetween(clearance, at, run.end) : direction);
      if (countsTurns) cost += Moves.turn(clearance, facing, heading);
      facing = heading;
      at = linked ? run.end : at + Compass.delta(direction) * steps;
      left -= steps;
      index += steps;
      cost += stepCost * steps;
      addLeg(legs, at, heading, index, stepCost, cost);
    }
  }
  return cost;
}

/** Whether the overlay forbids or reprices none of the draft's moves. */
export function isSpared(draft: Draft, terrain: Terrain): bool {
  const runs = draft.runs;
  for (let i = 1; i < runs.length; i++) {
    const run = runs[i];
    const linked = run.direction == NO_DIRECTION;
    if (linked ? terrain.isClosed(run.end) : !terrain.spares(runs[i - 1].end, run.direction, run.steps)) return false;
  }
  return true;
}
