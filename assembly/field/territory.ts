// Which goal each position's way down ends at. A walk stops at the first position whose goal is known, and labels all
// that it has passed, so one question costs at most one path, and a whole map one step for each position.
//
// A label is the field's `firstLabel` for no goal, and counts up from there for each. A lower number is left from an earlier
// round. During a call, a negative one is the complement of the next index on the way down.
import { Point, Points } from '../base/geometry';
import { LANES } from '../base/lanes';
import { exists, Records, Span } from '../base/memory';
import { Moves, NO_MOVE } from '../map/moves';
import { descend, descendFour, descendsInFours } from './descent';
import { Field } from './field';
import { Goal } from './wave';

/** Forgets all labels, and labels each of the field's goals at which a walk would end. Call it after each change. */
export function beginTerritory(field: Field, goals: Records<Goal>, count: i32): void {
  const clearance = field.terrain.clearance;
  // Each round has numbers of its own, so the plane need not be wiped.
  field.firstLabel += field.labelCount;
  field.labelCount = count + 1;
  if (!exists(field.labels) || field.firstLabel > i32.MAX_VALUE - field.labelCount) {
    if (!exists(field.labels)) field.labels = Span.allocate<i32>(clearance.planeLength);
    field.labels.clear(clearance.planeLength);
    field.firstLabel = 1;
  }
  for (let i = 0; i < count; i++) {
    const point = <Point>goals[i].point;
    const index = clearance.indexOf(point);
    const rival = field.labels[index];
    if (rival > field.firstLabel && goals[rival - field.firstLabel - 1].cost <= goals[i].cost) continue;
    if (!field.terrain.isOpen(point) || (field.valueAt(index) < Infinity && descend(field, point) == NO_MOVE))
      field.labels[index] = field.firstLabel + 1 + i;
  }
}

/** Points a position that has no label at the next on its way down, or labels it as having no goal. */
function pointOn(field: Field, index: i32): void {
  const clearance = field.terrain.clearance;
  field.labels[index] = field.firstLabel;
  if (clearance.exits[index] == 0 && clearance.departures.length == 0) return;
  const point = clearance.pointOf(index);
  const move = descend(field, point);
  if (move != NO_MOVE) field.labels[index] = ~clearance.indexOf(Moves.target(clearance, point, move));
}

/** `pointOn` for those positions of a row for which that is quick. */
function pointRowOn(field: Field, y: i32): void {
  const clearance = field.terrain.clearance;
  const first = clearance.indexOf(Points.at(0, y));
  for (let index = first; index < first + clearance.width; index += LANES) {
    const offsets = descendFour(field, index);
    const labels = field.labels.vector(index);
    const found = v128.and(i32x4.lt_s(labels, i32x4.splat(field.firstLabel)), i32x4.ne(offsets, i32x4.splat(0)));
    const next = i32x4.add(i32x4.add(i32x4.splat(index), i32x4(0, 1, 2, 3)), offsets);
    field.labels.setVector(index, v128.bitselect(v128.not(next), labels, found));
  }
}

/** Follows the way down from `start` to a label, leaves that all along it, and returns the place of its goal. */
function resolve(field: Field, start: i32): i32 {
  const labels = field.labels;
  const first = field.firstLabel;
  let index = start;
  while (labels[index] < first) {
    if (labels[index] >= 0) pointOn(field, index);
    else index = ~labels[index];
  }
  const label = labels[index];
  while (start != index) {
    const next = ~labels[start];
    labels[start] = label;
    start = next;
  }
  return label - first - 1;
}

/** The place among the field's goals of the one that `point` leads to, or -1. */
export function territoryAt(field: Field, point: Point): i32 {
  return resolve(field, field.terrain.clearance.indexOf(point));
}

/** Writes `territoryAt` for `rows` rows of the map, from `top` on. */
export function copyTerritoryRows(field: Field, top: i32, rows: i32, out: Span<i32>): void {
  const clearance = field.terrain.clearance;
  const width = clearance.width;
  for (let row = 0; row < rows && descendsInFours(field); row++) pointRowOn(field, top + row);
  for (let row = 0; row < rows; row++) {
    const line = out.from(row * width);
    for (let x = 0, index = clearance.indexOf(Points.at(0, top + row)); x < width; x++)
      line[x] = resolve(field, index + x);
  }
}
