// What the `nearest` option means by near, and the positions that are the nearest so far.
import { gapTo, Point, Points } from '../base/geometry';
import { create, free } from '../base/memory';
import { Clearance } from '../map/clearance';
import { Hexes } from '../map/hexes';
import { createPositions, destroyPositions, Positions } from '../map/positions';
import { rangeTo } from '../map/range';
import { Board } from '../map/sector';
import { Terrain } from '../map/terrain';
import { Destination } from './destination';
import { isParted } from './sight';
import { eyeOf } from './view';

@unmanaged
export class Nearest {
  terrain: Terrain;
  /** Whose edges part a position from its target: a clearance of size 1. */
  tiles: Clearance;
  /** A position that has its target within less than its `minRange` does not count. */
  destination: Destination;
  /** The nearest positions offered, their gap, and whether an edge parts them from their targets. */
  best: Positions;
  gap: i32;
  parted: bool;
  /** Positions that have turned out to be cut off. */
  excluded: Positions;
  /** Always empty: the goals of a route that is to lead everywhere. */
  nowhere: Positions;

  /**
   * Grows with the straight line from `target` to the nearest footprint whose position lies in the box `first` to `last`:
   * it is its square, on hexes in half widths. For a box of hexes it may be a little less.
   */
  gapBetween(first: Point, last: Point, target: Point): i32 {
    const clearance = this.terrain.clearance;
    const dx = gapTo(Points.x(target), Points.x(first), Points.x(last) + clearance.agentWidth - 1);
    const dy = gapTo(Points.y(target), Points.y(first), Points.y(last) + clearance.agentHeight - 1);
    if (!clearance.hexagonal) return dx * dx + dy * dy;
    const inColumns = Hexes.inColumns(clearance.lattice);
    const across = inColumns ? dx : dy;
    const halves =
      first == last ? Hexes.halvesAlong(clearance.lattice, first, target) : max(2 * (inColumns ? dy : dx) - 1, 0);
    return halves * halves + 3 * across * across;
  }

  /** No position as near as the best is farther than this from its target, in x or in y. */
  get radius(): i32 {
    const clearance = this.terrain.clearance;
    return <i32>sqrt(<f64>this.gap) + max(clearance.agentWidth, clearance.agentHeight);
  }

  /** How far along a row the best gap is met, `across` rows from the target; -1 if it falls between two cells. */
  alongFor(across: i32): i32 {
    const rest = <f64>this.gap - <f64>across * across * (this.terrain.clearance.hexagonal ? 3 : 1);
    const along = sqrt(rest);
    return floor(along) == along ? <i32>along >> i32(this.terrain.clearance.hexagonal) : -1;
  }

  /** Adds to the best the open positions that tie with them, of those that lie so far from `target`, either way. */
  addTies(target: Point, along: i32, across: i32): void {
    const clearance = this.terrain.clearance;
    // Staggered rows may put a hex one farther along.
    const stagger = i32(clearance.hexagonal);
    const inColumns = clearance.hexagonal && Hexes.inColumns(clearance.lattice);
    for (let signs = 0; signs < 4; signs++) {
      const right = Points.x(target) + (inColumns ? across : along) * (1 - 2 * (signs & 1)) + stagger;
      const bottom = Points.y(target) + (inColumns ? along : across) * (1 - (signs & 2)) + stagger;
      const left = max(right - clearance.agentWidth + 1 - 2 * stagger, 0);
      const top = max(bottom - clearance.agentHeight + 1 - 2 * stagger, 0);
      for (let y = min(bottom, clearance.height - 1); y >= top; y--) {
        for (let x = min(right, clearance.width - 1); x >= left; x--) {
          const point = Points.at(x, y);
          if (this.terrain.isOpen(point) && this.compare(point, target) == 0) this.best.add(point);
        }
      }
    }
  }

  /** The positions of a sector that are worth offering. */
  candidatesIn(origin: Point): Board {
    return this.terrain.boardAt(origin) & ~this.excluded.boardAt(origin);
  }

  /** Forgets the positions offered, and offers this one. Returns the first of the targets that are nearest it. */
  beginAt(position: Point): i32 {
    const targets = this.destination.targets;
    this.best.clear(this.terrain.clearance);
    this.gap = i32.MAX_VALUE;
    let first = 0;
    for (let i = 0; i < this.destination.count; i++) {
      if (this.compare(position, targets[i]) < 0) first = i;
      this.offer(position, targets[i]);
    }
    return first;
  }

  /** Below 0 if `point` is nearer `target` than the best so far, 0 if it is as near, and else above. */
  compare(point: Point, target: Point): i32 {
    const gap = this.gapBetween(point, point, target);
    if (gap > this.gap || rangeTo(this.terrain.clearance, point, target) < this.destination.minRange) return 1;
    return gap < this.gap ? -1 : i32(this.isPartedFrom(point, target)) - i32(this.parted);
  }

  offer(point: Point, target: Point): void {
    const order = this.compare(point, target);
    if (order < 0) {
      this.best.clear(this.terrain.clearance);
      this.gap = this.gapBetween(point, point, target);
      this.parted = this.isPartedFrom(point, target);
    }
    if (order <= 0) this.best.add(point);
  }

  private isPartedFrom(point: Point, target: Point): bool {
    return isParted(this.tiles, eyeOf(this.terrain.clearance, point, target), target);
  }
}

/** `destination` is not its own. The set of its goals serves for the best positions. */
export function createNearest(destination: Destination): Nearest {
  const nearest = create<Nearest>();
  nearest.destination = destination;
  nearest.terrain = destination.view.terrain;
  nearest.best = destination.view.found;
  nearest.excluded = createPositions();
  nearest.nowhere = createPositions();
  return nearest;
}

export function destroyNearest(nearest: Nearest): void {
  destroyPositions(nearest.excluded);
  destroyPositions(nearest.nowhere);
  free(nearest);
}
