// What jump point searches have learnt about a map: the jump points that they met, and where each one leads.
// search/jump-scan.ts fills it. It lies in this folder because a clearance owns it, and any edit outdates it.
import { Direction, Point } from '../base/geometry';
import { bytesOf, create, exists, free, List, Records, Span } from '../base/memory';

/** A jump point's index and the direction of the last step to it, packed. */
export type Target = i32;
/** Ends a run of jumps. */
export const NO_TARGET: Target = -1;

@unmanaged
export class JumpPoint {
  point: Point;
  /** The jump point before it in the same sector, counted from 1. */
  sibling: i32;
}

@unmanaged
export class Run {
  /** Where it begins, counted from the graph's `base`. Less than that until it has been scanned. */
  start: i32;
}

/** A run is the `Extent` of the cells that were scanned for it, then its jumps, then `NO_TARGET`. */
@unmanaged
export class Jump {
  target: Target;
  point: Point;
}

@unmanaged
export class JumpGraph {
  /** They outlast edits, so that a search under way can go on naming them. */
  points: List<JumpPoint>;
  /** Counts how often they have been forgotten all the same. */
  generation: i32;
  /** By jump point, and then by direction of arrival. 1 if there are only four of those, else 0. */
  runs: List<Run>;
  straightOnly: i32;
  jumps: List<Jump>;
  /** The number of the first of `jumps`. Raising it forgets all runs at once. */
  base: i32;
  outdated: bool;

  /** Adds a jump point. That may move the others. */
  addPoint(point: Point, sibling: i32): void {
    const runs = this.runs;
    const count = 8 >> this.straightOnly;
    runs.reserve(runs.length + count);
    const added = this.points.push();
    added.point = point;
    added.sibling = sibling;
    const own = bytesOf(runs[runs.length]).as<i32>();
    own.setVector(0, i32x4.splat(0));
    own.setVector(count - 4, i32x4.splat(0));
    runs.length += count;
  }

  @inline
  runOf(target: Target): Run {
    return this.runs[((Targets.jumpPoint(target) << 3) | (target & 7)) >> this.straightOnly];
  }

  @inline
  runAt(start: i32): Records<Jump> {
    return bytesOf(this.jumps[start]).asRecords<Jump>();
  }

  /** The first entry of a run, which is its extent. */
  @inline
  extentAt(run: i32): Span<u64> {
    return bytesOf(this.jumps[run]).as<u64>();
  }
}

export class Targets {
  @inline
  static of(jumpPoint: i32, arrival: Direction): Target {
    return (jumpPoint << 4) | arrival;
  }

  @inline
  static jumpPoint(target: Target): i32 {
    return target >> 4;
  }

  @inline
  static arrival(target: Target): Direction {
    return target & 15;
  }
}

/** A box in four lanes of 16 bits: the greatest x and y, and the greatest of their complements. */
export type Extent = v128;

export class Extents {
  @inline
  static of(point: Point): Extent {
    return v128.xor(i32x4.splat(point), i32x4(0, -1, 0, -1));
  }

  @inline
  static including(extent: Extent, point: Point): Extent {
    return i16x8.max_s(extent, Extents.of(point));
  }

  @inline
  static holds(extent: Extent, point: Point): bool {
    return !v128.any_true(i16x8.gt_s(Extents.of(point), extent));
  }

  @inline
  static first(extent: Extent): Point {
    return ~i32x4.extract_lane(extent, 1);
  }

  @inline
  static last(extent: Extent): Point {
    return i32x4.extract_lane(extent, 0);
  }
}

export function createJumpGraph(diagonals: bool): JumpGraph {
  const graph = create<JumpGraph>();
  graph.points = create<List<JumpPoint>>();
  graph.jumps = create<List<Jump>>();
  graph.runs = create<List<Run>>();
  graph.straightOnly = i32(!diagonals);
  graph.base = 1;
  return graph;
}

/** `none` is allowed. */
export function destroyJumpGraph(graph: JumpGraph): void {
  if (!exists(graph)) return;
  graph.points.destroy();
  graph.runs.destroy();
  graph.jumps.destroy();
  free(graph);
}
