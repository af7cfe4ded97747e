// What it costs to reach the goals, from every position. The costs are doubles: 32 bits, fixed or floating, cannot
// stay exact along a long diagonal or across a dear link.
import { Point, Points } from '../base/geometry';
import { LANES, Lanes } from '../base/lanes';
import { create, exists, free, Span } from '../base/memory';
import { NO_POINT } from '../base/terms';
import { widenCost } from '../map/moves';
import { createTerrain, destroyTerrain, Terrain } from '../map/terrain';

/** Its planes are indexed as the clearance's are. */
@unmanaged
export class Field {
  /** The map that it was made on, with its own walls and extra costs. */
  terrain: Terrain;
  /** Read them through `valueAt`. Infinity where the wave has not been, and its negative at some walls. */
  values: Span<f64>;
  /** If not 0, the wave was a flood and the same memory holds `steps`. Half the bytes are half the cache misses. */
  stepCost: f64;
  /** Nothing outside these indices has been written, so a small wave on a large map is cheap to wipe. */
  low: i32;
  high: i32;
  /** While a wave is under way, or was cut short, those two are out of date. */
  spreading: bool;
  /** Values above this count as Infinity. */
  limit: f64;
  /** Its goal if it has just one, else `NO_POINT`. */
  goal: Point;
  /** In a flee field, an open position where the wave has not been is safe, and counts as 0. */
  fleeing: bool;
  /** See territory.ts. None until it is asked for. */
  labels: Span<i32>;
  firstLabel: i32;
  labelCount: i32;

  /** 32 bits count exactly up to the cells of the largest map. */
  @inline
  get steps(): Span<f32> {
    return this.values.as<f32>();
  }

  @inline
  valueAt(index: i32): f64 {
    const value = this.stepCost > 0 ? this.stepCost * this.steps[index] : abs(this.values[index]);
    if (value <= this.limit) return value;
    return this.fleeing && this.terrain.clearance.open[index] != 0 ? 0 : Infinity;
  }

  @inline
  touch(index: i32): void {
    this.low = min(this.low, index);
    this.high = max(this.high, index);
  }
}

/** `fieldTerrain` comes next, and `resetTerrain` on that. */
export function createField(): Field {
  return create<Field>();
}

export function fieldTerrain(field: Field): Terrain {
  if (!exists(field.terrain)) field.terrain = createTerrain();
  return field.terrain;
}

/** Says that all its goals stand for one cell. */
export function aimField(field: Field, cell: Point): void {
  field.goal = cell;
}

/** Whether a position is open, and not avoided. */
export function isOpenInField(field: Field, point: Point): bool {
  return field.terrain.isOpen(point);
}

/** Makes the field blank. The first call allocates its plane. */
export function wipeField(field: Field, limit: f64, flooding: bool): void {
  const clearance = field.terrain.clearance;
  if (!exists(field.values) || field.spreading || flooding != field.stepCost > 0) {
    if (!exists(field.values)) field.values = Span.allocate<f64>(clearance.planeLength);
    field.low = 0;
    field.high = clearance.planeLength - 1;
  }
  const first = field.low & -LANES;
  const count = field.high + 1 - first;
  if (count > 0 && flooding) Lanes.fillInfinity(field.steps.from(first), count);
  else if (count > 0) Lanes.fill<f32>(field.values.from(first).as<f32>(), 2 * count, f64x2.splat(Infinity));
  field.low = clearance.planeLength;
  field.high = 0;
  field.spreading = false;
  field.limit = limit;
  field.goal = NO_POINT;
  field.fleeing = false;
  field.stepCost = flooding ? widenCost(clearance.cheapest) : 0;
}

/** Writes `rows` rows of the map, from `top` on, to `out`. */
export function copyFieldRows(field: Field, top: i32, rows: i32, out: Span<f32>): void {
  const clearance = field.terrain.clearance;
  for (let row = 0; row < rows; row++) {
    const first = clearance.indexOf(Points.at(0, top + row));
    const line = out.from(row * clearance.width);
    for (let x = 0; x < clearance.width; x++) line[x] = <f32>field.valueAt(first + x);
  }
}

/** `none` is allowed. */
export function destroyField(field: Field): void {
  if (!exists(field)) return;
  destroyTerrain(field.terrain);
  free(field.values);
  free(field.labels);
  free(field);
}
