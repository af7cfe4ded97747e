// The cells that a path is asked to go to, and the positions that count as being there.
import { Point, Points } from '../base/geometry';
import { exists, Span } from '../base/memory';
import { NO_RANGE, SECTOR_SIDE } from '../base/terms';
import { Clearance } from '../map/clearance';
import { nextNear, rangeTo, withinRange } from '../map/range';
import { canSee } from './sight';
import { beginView, eyeOf, View, widenView } from './view';

@unmanaged
export class Destination {
  /** The cells asked for, open or not. The goals are the positions that satisfy one. */
  targets: Span<Point>;
  count: i32;
  range: i32;
  minRange: i32;
  /** It has the agent's terrain and the set that goals are added to, even if sight is not asked for. */
  view: View;

  get clearance(): Clearance {
    return this.view.terrain.clearance;
  }

  /** No goal is farther than this from its target, in x or in y. */
  get reach(): i32 {
    return this.range == NO_RANGE ? 0 : this.range + max(this.clearance.agentWidth, this.clearance.agentHeight) - 1;
  }

  /** The first target that the agent at `position` satisfies, or -1. The position need not be open. */
  satisfiedAt(position: Point): i32 {
    let i = -1;
    do i = nextNear(this.targets, i + 1, this.count, position, this.reach);
    while (i < this.count && !this.satisfies(position, this.targets[i]));
    return i < this.count ? i : -1;
  }

  /** Adds one part of a target's goals: a rank of its view, or a row of sectors. Returns whether another is left. */
  addGoals(target: Point, part: i32): bool {
    if (exists(this.view.tiles)) {
      if (part == 0) beginView(this.view, target, this.minRange, this.range);
      return widenView(this.view);
    }
    const reach = this.reach;
    const y = (max(Points.y(target) - reach, 0) & -SECTOR_SIDE) + part * SECTOR_SIDE;
    const right = min(Points.x(target) + reach, this.clearance.width - 1);
    for (let x = max(Points.x(target) - reach, 0) & -SECTOR_SIDE; x <= right; x += SECTOR_SIDE)
      this.addGoalsIn(Points.at(x, y), target);
    return y + SECTOR_SIDE <= min(Points.y(target) + reach, this.clearance.height - 1);
  }

  private satisfies(position: Point, target: Point): bool {
    if (this.range == NO_RANGE) return position == target;
    const range = rangeTo(this.clearance, position, target);
    if (range > this.range || range < this.minRange) return false;
    return !exists(this.view.tiles) || canSee(this.view.tiles, eyeOf(this.clearance, position, target), target);
  }

  private addGoalsIn(origin: Point, target: Point): void {
    const view = this.view;
    if (this.range == NO_RANGE) {
      if (view.terrain.isOpen(target)) view.found.add(target);
      return;
    }
    let board = view.terrain.boardAt(origin) & withinRange(this.clearance, origin, target, this.range);
    if (this.minRange > 0) board &= ~withinRange(this.clearance, origin, target, this.minRange - 1);
    view.found.addBoard(origin, board);
  }
}
