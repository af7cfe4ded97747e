// One step toward a goal: the first of a cheapest path, so a walker's cost falls with every step. A sector search is kept
// for the next call, and goes on from where it stopped if the goal and the map are the same.
//
// With `ties: 'line'`, the ray to the goal is taken wherever it is a cheapest path too. The rest of a ray is a ray.
import { Compass, Point, TOLERANCE } from '../base/geometry';
import { NO_DIRECTION, NO_POINT } from '../base/terms';
import { costOfRay, rayStep } from '../path/line';
import { Phase, Query } from './query';

/** Makes a query with one target ask for just a step. `stamp` is a number, not 0, that only this state of this map has. */
export function askForStep(query: Query, stamp: f64): void {
  query.stamp = stamp;
  query.countsTurns = false;
}

/** Once that query has ended. `NO_POINT` when there or cut off. */
export function stepOf(query: Query): Point {
  const start = query.start;
  if (query.phase == Phase.Refused || query.draft.runs.length == 1) return NO_POINT;
  if (query.clearance.keepsToLine) {
    // Less than a move, so that the cost that is left still falls.
    const rounding = min(query.best * TOLERANCE, query.clearance.cheapestMove) / 2;
    if (costOfRay(query.terrain, start, query.destination.targets[0]) <= query.best + rounding)
      return start + Compass.delta(rayStep(query.clearance, start, query.destination.targets[0]));
  }
  const run = query.draft.runs[1];
  return run.direction == NO_DIRECTION ? run.end : start + Compass.delta(run.direction);
}
