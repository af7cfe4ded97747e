// Which goal each position's way down ends at. A walk stops at the first position whose goal is known, and labels all
// that it has passed, so one question costs at most one path, and a whole map one step for each position.
import { Point } from '../base/geometry';
import { exists, Records, Span } from '../base/memory';
import { Moves, NO_MOVE } from '../map/moves';
import { descend } from './descent';
import { Field } from './field';
import { Goal } from './wave';

const NO_GOAL: i32 = -1;

/** Forgets all labels, and labels each of the field's goals at which a walk would end. Call it after each change. */
export function beginTerritory(field: Field, goals: Records<Goal>, count: i32): void {
  const clearance = field.terrain.clearance;
  // Each round has numbers of its own, so the plane need not be wiped.
  field.firstLabel += field.labelCount;
  field.labelCount = count;
  if (!exists(field.labels) || field.firstLabel > i32.MAX_VALUE - count) {
    if (!exists(field.labels)) field.labels = Span.allocate<i32>(clearance.planeLength);
    field.labels.clear(clearance.planeLength);
    field.firstLabel = 1;
  }
  for (let i = 0; i < count; i++) {
    const point = <Point>goals[i].point;
    const index = clearance.indexOf(point);
    const rival = field.labels[index];
    if (rival >= field.firstLabel && goals[rival - field.firstLabel].cost <= goals[i].cost) continue;
    if (!field.terrain.isOpen(point) || (field.valueAt(index) < Infinity && descend(field, point) == NO_MOVE))
      field.labels[index] = field.firstLabel + i;
  }
}

/** The place among the field's goals of the one that `point` leads to, or `NO_GOAL`. */
export function territoryAt(field: Field, point: Point): i32 {
  const clearance = field.terrain.clearance;
  const labels = field.labels;
  let index = clearance.indexOf(point);
  // Until the walk's label is known, each position on it holds the complement of the index before.
  let last = 0;
  while (labels[index] < field.firstLabel) {
    const move = descend(field, point);
    if (move == NO_MOVE) break;
    labels[index] = ~last;
    last = index;
    point = Moves.target(clearance, point, move);
    index = clearance.indexOf(point);
  }
  const label = labels[index];
  while (last != 0) {
    const before = ~labels[last];
    labels[last] = label;
    last = before;
  }
  return label >= field.firstLabel ? label - field.firstLabel : NO_GOAL;
}
