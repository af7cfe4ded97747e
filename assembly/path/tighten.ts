// Pulls a path taut and takes the staircases out of it, like a string between pegs. Each run is held against the two
// before it, and two rewrites are tried until neither applies:
//
//   shift    ┌──┐            A run that bulges, or a corner, moves inward until a wall stops it. On uniform ground
//            │  │  →  ┌──┐   that ends in the shortest path that passes each obstacle on the same side.
//   flip   ──┐     →  ────┐  A jog is moved to one end, which saves a turn and costs nothing.
//            └──          │
//
// A rewrite lays new runs only along free lines, so it needs little more than a bit scan. It knows nothing of turn costs.
import { Compass, Direction, Point } from '../base/geometry';
import { create, free, List } from '../base/memory';
import { NO_DIRECTION } from '../base/terms';
import { Clearance } from '../map/clearance';
import { Terrain } from '../map/terrain';
import { isFreeLine } from './beeline';
import { Draft, Run } from './draft';

/** Blocked shifts to look past, in the hope of clearing a small obstacle. */
const SHIFTS_PAST_OBSTACLE: i32 = 2;

@unmanaged
export class Tightener {
  terrain: Terrain;
  /** The runs that are taut so far. */
  draft: Draft;
  /** The runs to come, the next one last. Only links keep their `end` here. */
  pending: List<Run>;

  @inline
  putBack(direction: Direction, steps: i32): void {
    if (steps == 0) return;
    const run = this.pending.push();
    run.direction = direction;
    run.steps = steps;
  }
}

function costsAtLeast(clearance: Clearance, end: Point, direction: Direction, steps: i32, ground: f32): bool {
  if (clearance.lines.isClear(end - Compass.delta(direction) * steps, direction, steps)) steps = min(steps, 1);
  for (let index = clearance.indexOf(end); steps > 0; steps--, index -= clearance.offsets[direction]) {
    if (clearance.costAt(index) < ground) return false;
  }
  return true;
}

/** Whether no ground is cheaper than that at `sample` under the draft from run `first` on, nor under the run in hand. */
function leavesNothingCheaper(t: Tightener, first: i32, direction: Direction, steps: i32, sample: Point): bool {
  const clearance = t.terrain.clearance;
  const ground = clearance.costAt(clearance.indexOf(sample));
  if (ground <= clearance.cheapest) return true;
  const runs = t.draft.runs;
  for (let i = first; i < runs.length; i++) {
    if (!costsAtLeast(clearance, runs[i].end, runs[i].direction, runs[i].steps, ground)) return false;
  }
  return costsAtLeast(clearance, t.draft.end + Compass.delta(direction) * steps, direction, steps, ground);
}

/**
 * The draft from run `first` on, and the run in hand, form a bulge whose middle goes toward `middle`. One step less of
 * each of its sides is `growth` steps more in the middle.
 */
function shift(t: Tightener, first: i32, middle: Direction, growth: i32, last: Direction, lastSteps: i32): bool {
  const runs = t.draft.runs;
  const side = runs[first];
  const direction = side.direction;
  const steps = side.steps;
  const middleSteps = first + 1 < runs.length ? runs.last().steps : 0;
  const deepest = min(steps, lastSteps);
  const back = -Compass.delta(direction);
  let depth = isFreeLine(t.terrain, side.end + back * deepest, middle, middleSteps + growth * deepest) ? deepest : 0;
  for (let k = depth + 1; k < deepest && k <= depth + 1 + SHIFTS_PAST_OBSTACLE; k++) {
    if (isFreeLine(t.terrain, side.end + back * k, middle, middleSteps + growth * k)) depth = k;
  }
  if (depth == 0) return false;
  const width = middleSteps + growth * depth;
  if (width > 0 && !leavesNothingCheaper(t, first, last, lastSteps, side.end + back * depth + Compass.delta(middle)))
    return false;
  runs.length = first;
  t.putBack(last, lastSteps - depth);
  t.putBack(middle, width);
  t.putBack(direction, steps - depth);
  return true;
}

/** The last run of the draft is a jog between the one before it and the run in hand, which go the same way. */
function flip(t: Tightener, direction: Direction, steps: i32): bool {
  const runs = t.draft.runs;
  const terrain = t.terrain;
  const first = runs.length - 2;
  const start = runs[first - 1].end;
  const corner = runs[first].end;
  const earlier = runs[first].steps;
  const jog = runs.last().direction;
  const jogSteps = runs.last().steps;
  const lateCorner = corner + Compass.delta(direction) * steps;
  const earlyCorner = start + Compass.delta(jog) * jogSteps;
  const jogLast = isFreeLine(terrain, corner, direction, steps) && isFreeLine(terrain, lateCorner, jog, jogSteps);
  if (!jogLast && !(isFreeLine(terrain, start, jog, jogSteps) && isFreeLine(terrain, earlyCorner, direction, earlier)))
    return false;
  if (!leavesNothingCheaper(t, first, direction, steps, jogLast ? lateCorner : earlyCorner)) return false;
  runs.length = first;
  if (jogLast) t.putBack(jog, jogSteps);
  t.putBack(direction, earlier + steps);
  if (!jogLast) t.putBack(jog, jogSteps);
  return true;
}

/** Tries each rewrite on the run in hand and the end of the draft. If one applies, its runs are back in `pending`. */
function rewrite(t: Tightener, direction: Direction, steps: i32): bool {
  const runs = t.draft.runs;
  const last = runs.length - 1;
  const previous = runs[last].direction;
  if (previous == NO_DIRECTION) return false;
  const turn = (direction - previous) & 7;
  const eighths = min(turn, 8 - turn);
  const gentlest = t.terrain.clearance.directionStep;
  // Doubling back is a bulge with no middle.
  if (turn == 4) return shift(t, last, previous, 0, direction, steps);
  if (eighths > gentlest) {
    // The shortcut across a corner lies between its two runs, and is a straight if they differ in kind.
    const swerve = eighths == 3 && (previous & 1) == 0 ? 2 : 1;
    const across = (previous + (turn < 4 ? swerve : -swerve)) & 7;
    if (shift(t, last, across, eighths == 2 ? 1 + (previous & 1) : 1, direction, steps)) return true;
  }
  const earlier = runs[last - 1].direction;
  if (earlier == direction) return flip(t, direction, steps);
  if (earlier == NO_DIRECTION || eighths != gentlest || ((previous - earlier) & 7) != turn) return false;
  return shift(t, last - 1, previous, gentlest == 2 ? 0 : 2 - (previous & 1), direction, steps);
}

/** Takes the draft's runs away, for `pullTaut` to put back. It leaves hexes alone. */
export function beginTightening(t: Tightener, draft: Draft, terrain: Terrain): void {
  const runs = draft.runs;
  const pending = t.pending;
  pending.length = 0;
  if (terrain.clearance.hexagonal) return;
  t.terrain = terrain;
  t.draft = draft;
  for (let i = runs.length - 1; i > 0; i--) {
    const run = pending.push();
    run.direction = runs[i].direction;
    run.steps = runs[i].steps;
    run.end = runs[i].end;
  }
  runs.length = 1;
}

/**
 * Works on up to `count` runs, and returns whether the draft is whole again. That never raises the path's cost, turns
 * left out, and keeps its ends and its links.
 */
export function pullTaut(t: Tightener, count: i32): bool {
  const draft = t.draft;
  const pending = t.pending;
  for (; pending.length > 0 && count > 0; count--) {
    const runs = draft.runs;
    const run = pending[--pending.length];
    const direction = run.direction;
    let steps = run.steps;
    if (direction == NO_DIRECTION) {
      draft.move(NO_DIRECTION, run.end);
      continue;
    }
    if (runs.last().direction == direction) steps += runs[--runs.length].steps;
    while (pending.length > 0 && pending.last().direction == direction) steps += pending[--pending.length].steps;
    if (!rewrite(t, direction, steps)) draft.add(direction, steps, draft.end + Compass.delta(direction) * steps);
  }
  return pending.length == 0;
}

export function createTightener(): Tightener {
  const tightener = create<Tightener>();
  tightener.pending = create<List<Run>>();
  return tightener;
}

export function destroyTightener(tightener: Tightener): void {
  tightener.pending.destroy();
  free(tightener);
}
