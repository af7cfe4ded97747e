// Who is where, by sector and across layers, so that looking around costs in proportion to the area. A sector that
// holds only one team is passed over at a glance by those who look for its enemies.
// The order within a list depends on history, so whoever reads one must choose by something else.
import { Point, Points } from '../base/geometry';
import { exists, List, none } from '../base/memory';
import { SECTOR_SHIFT } from '../base/terms';
import { Crowd, Member, Roll } from './records';
import { Unit } from './unit';

export function rollAt(crowd: Crowd, point: Point): Roll {
  return crowd.rolls[(Points.y(point) >> SECTOR_SHIFT) * crowd.sectorColumns + (Points.x(point) >> SECTOR_SHIFT)];
}

export function enrol(roll: Roll, unit: Unit): void {
  unit.before = none<Unit>();
  unit.after = roll.first;
  if (exists(roll.first)) {
    roll.first.before = unit;
    roll.mixed |= i32(roll.team != unit.team);
  } else {
    roll.team = unit.team;
  }
  roll.first = unit;
}

export function strikeOff(roll: Roll, unit: Unit): void {
  if (exists(unit.before)) unit.before.after = unit.after;
  else roll.first = unit.after;
  if (exists(unit.after)) unit.after.before = unit.before;
  if (!roll.mixed) return;
  roll.team = roll.first.team;
  let other = roll.first;
  while (exists(other) && other.team == roll.team) other = other.after;
  roll.mixed = i32(exists(other));
}

/** Whom to look for. */
export enum Seek {
  Anyone,
  Enemies,
  /** It stops at the first. */
  AnEnemy,
}

/**
 * Lists the units that come within `gap` of a footprint for a king in chess. The list lasts until the next call.
 * Enemies are those of `team`.
 */
export function listNearby(crowd: Crowd, first: Point, last: Point, gap: i32, seek: Seek, team: i32): List<Member> {
  const nearby = crowd.nearby;
  nearby.length = 0;
  const margin = i16x8.splat(<i16>min(gap, i16.MAX_VALUE));
  const least = i16x8.sub(i32x4.splat(first), margin);
  const most = i16x8.add_sat_s(i32x4.splat(last), margin);
  const left = max(Points.x(first) - gap - crowd.largest + 1, 0) >> SECTOR_SHIFT;
  const top = max(Points.y(first) - gap - crowd.largest + 1, 0) >> SECTOR_SHIFT;
  const right = min((Points.x(last) + gap) >> SECTOR_SHIFT, crowd.sectorColumns - 1);
  const bottom = min((Points.y(last) + gap) >> SECTOR_SHIFT, crowd.sectorRows - 1);
  for (let row = top; row <= bottom; row++) {
    for (let column = left; column <= right; column++) {
      const roll = crowd.rolls[row * crowd.sectorColumns + column];
      if (seek != Seek.Anyone && roll.team == team && !roll.mixed) continue;
      for (let unit = roll.first; exists(unit); unit = unit.after) {
        if (seek != Seek.Anyone && unit.team == team) continue;
        // x and y are compared at once, as two lanes.
        const outside = v128.or(i16x8.gt_s(i32x4.splat(unit.at), most), i16x8.lt_s(i32x4.splat(unit.lastCell), least));
        if (v128.any_true(outside)) continue;
        nearby.items[nearby.length++].unit = unit;
        if (seek == Seek.AnEnemy) return nearby;
      }
    }
  }
  return nearby;
}
