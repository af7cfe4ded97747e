import { Compass, Direction, Point, Points } from '../base/geometry';
import { create, exists, free, List } from '../base/memory';
import { NO_DIRECTION } from '../base/terms';
import { Clearance } from '../map/clearance';
import { Moves } from '../map/moves';

/** Steps in one direction, or with `NO_DIRECTION` one link. */
@unmanaged
export class Run {
  direction: Direction;
  steps: i32;
  end: Point;
}

/** A path under construction. Its first run has no steps, and ends at the start. */
@unmanaged
export class Draft {
  runs: List<Run>;
  /** Faced at the start. */
  heading: Direction;

  @inline
  get start(): Point {
    return this.runs[0].end;
  }

  @inline
  get end(): Point {
    return this.runs.last().end;
  }

  endHeading(clearance: Clearance): Direction {
    const last = this.runs.last();
    return this.runs.length > 1
      ? Moves.heading(clearance, last.end - Compass.delta(last.direction), last.direction)
      : this.heading;
  }

  /** The top left corner of the box around it. */
  firstCorner(): Point {
    let corner = this.start;
    for (let i = 1; i < this.runs.length; i++) corner = Points.least(corner, this.runs[i].end);
    return corner;
  }

  /** Its bottom right corner. */
  lastCorner(): Point {
    let corner = this.start;
    for (let i = 1; i < this.runs.length; i++) corner = Points.greatest(corner, this.runs[i].end);
    return corner;
  }

  begin(start: Point, heading: Direction): void {
    this.runs.length = 0;
    this.heading = heading;
    this.add(NO_DIRECTION, 0, start);
  }

  @inline
  add(direction: Direction, steps: i32, end: Point): void {
    const run = this.runs.push();
    run.direction = direction;
    run.steps = steps;
    run.end = end;
  }

  /** Adds `steps` steps, which may be none. */
  step(direction: Direction, steps: i32): void {
    const last = this.runs.last();
    const end = last.end + Compass.delta(direction) * steps;
    if (last.direction == direction) {
      last.steps += steps;
      last.end = end;
    } else if (steps > 0) {
      this.add(direction, steps, end);
    }
  }

  /** Adds one step to the neighbour `to`, or for `NO_DIRECTION` the link to it. */
  move(direction: Direction, to: Point): void {
    if (direction == NO_DIRECTION) this.add(NO_DIRECTION, 1, to);
    else this.step(direction, 1);
  }
}

export function createDraft(): Draft {
  const draft = create<Draft>();
  draft.runs = create<List<Run>>();
  return draft;
}

export function destroyDraft(draft: Draft): void {
  if (exists(draft)) draft.runs.destroy();
  free(draft);
}
