// A direction at any angle, from a field of steps. Its gradient will not do: over open ground that is up to 22° off with
// 8 moves, and 45° with 4. But where two steps are equally good, so is any mix of them, and the field tells the right mix:
// each stays cheapest for just as many cells as the next bend, or the goal, lies that way. A few probes count them.
//
//   S ──────── a ───────→ ·
//     ╲ b                  ╲         The sprite at S heads for the bend at B.
//       · ────────────────── B
//
// Only the cells round the sprite decide whether that is safe. It is a point, which belongs to the nearest cell, and it
// enters only cells that are lower, so it cannot circle.
import { Compass, Direction, DOWN, LEFT, Point, Points, RIGHT, UP } from '../base/geometry';
import { Span } from '../base/memory';
import { NO_DIRECTION, NO_POINT } from '../base/terms';
import { NO_MOVE } from '../map/moves';
import { ROUNDING } from '../path/line';
import { cheapestSteps, descend, fieldCost } from './descent';
import { Field } from './field';

/** A run is measured to one part in 2 to this power, which is under 4° at worst. */
const RUN_BITS: i32 = 3;
/** A run's end may be off by this share of one step's fall. */
const RUN_SLACK: f64 = 0.01;
/** With no second run to weigh it against, one this long is near enough: half a cell aside is under 2°. */
const LONG_RUN: i32 = 16;
/** A sprite this far from its cell's centre, in x or in y, counts as on the border. */
const BORDER: f64 = 0.4999;

function has(steps: i32, direction: Direction): bool {
  return ((steps >> (direction & 7)) & 1) != 0;
}

/** Writes the unit vector along (dx, dy). */
function head(out: Span<f64>, dx: f64, dy: f64): bool {
  const scale = 1 / sqrt(dx * dx + dy * dy);
  out[0] = dx * scale;
  out[1] = dy * scale;
  return true;
}

/** For how many cells the field goes on falling as it does over the first step in `direction`. Walls between are no matter. */
function lengthOfRun(field: Field, cell: Point, index: i32, direction: Direction, most: i32): i32 {
  const clearance = field.terrain.clearance;
  const offset = clearance.offsets[direction];
  const here = field.valueAt(index);
  const fall = here - field.valueAt(index + offset);
  const dx = Compass.dx(direction);
  const dy = Compass.dy(direction);
  const columns = select(clearance.width - Points.x(cell), Points.x(cell) + 1, dx > 0);
  const rows = select(clearance.height - Points.y(cell), Points.y(cell) + 1, dy > 0);
  let refused = min(most + 1, min(select(columns, most + 1, dx), select(rows, most + 1, dy)));
  let length = 1;
  while (refused - length > max(length >> RUN_BITS, 1)) {
    const probe = min(2 * length, (length + refused) >> 1);
    // A branch, not a select: the processor then goes on to the next probe while this one waits for memory.
    if (abs(here - field.valueAt(index + probe * offset) - probe * fall) <= fall * RUN_SLACK) length = probe;
    else refused = probe;
  }
  return length;
}

/** Whether the sprite may stray one straight step from `from`: onto a value below `ceiling`, and a cost up to `dearest`. */
function mayEnter(field: Field, from: Point, direction: Direction, ceiling: f64, dearest: f32): bool {
  const clearance = field.terrain.clearance;
  const index = clearance.indexOf(from);
  if (!has(clearance.exits[index], direction) || clearance.isFenced(index, direction)) return false;
  const next = index + clearance.offsets[direction];
  return field.valueAt(next) < ceiling && field.terrain.groundAt(from + Compass.delta(direction), next) <= dearest;
}

/** Whether the field's one goal lies within 45° of a straight step, and is as near as if all steps fell like that one. */
function facesGoal(field: Field, cell: Point, direction: Direction): bool {
  if (field.goal == NO_POINT) return false;
  const clearance = field.terrain.clearance;
  const dx = Points.x(field.goal) - Points.x(cell);
  const dy = Points.y(field.goal) - Points.y(cell);
  const ahead = dx * Compass.dx(direction) + dy * Compass.dy(direction);
  const here = fieldCost(field, cell);
  const fall = here - field.valueAt(clearance.indexOf(cell) + clearance.offsets[direction]);
  return ahead > min(abs(dx), abs(dy)) && abs(here - fieldCost(field, field.goal) - ahead * fall) <= fall * RUN_SLACK;
}

/** Heads for the bend that `steps` lead to, or as nearly as the cells round about allow. (x, y) is from the cell's centre. */
function glide(field: Field, cell: Point, steps: i32, x: f64, y: f64, out: Span<f64>): bool {
  const clearance = field.terrain.clearance;
  const index = clearance.indexOf(cell);
  const here = field.valueAt(index);
  const straights = steps & 0x55;
  // The widest fan of neighbouring steps, up to a right angle.
  const middle = ctz(straights != 0 ? straights : steps);
  const notch = clearance.directionStep;
  let first = middle;
  let last = middle;
  while (last - first < 2 && has(steps, first - notch)) first -= notch;
  while (last - first < 2 && has(steps, last + notch)) last += notch;
  let across = 0;
  let down = 0;
  for (let way = first; way <= last; way += max(last - first, 1)) {
    const length = lengthOfRun(field, cell, index, way & 7, first == last ? LONG_RUN : i16.MAX_VALUE);
    across += length * Compass.dx(way & 7);
    down += length * Compass.dy(way & 7);
  }
  // Short diagonals run on past the goal's row or column, where the map's border may cut them off.
  if (clearance.diagonalLength == 1 && straights != 0 && facesGoal(field, cell, middle)) {
    across = Points.x(field.goal) - Points.x(cell);
    down = Points.y(field.goal) - Points.y(cell);
  }
  if (across == 0 || down == 0) return head(out, across - x, down - y);

  const sideways = across > 0 ? RIGHT : LEFT;
  const upright = down > 0 ? DOWN : UP;
  const dx: f64 = Compass.dx(sideways);
  const dy: f64 = Compass.dy(upright);
  const lower = here * (1 - ROUNDING);
  const ahead = field.terrain.groundAt(cell + Compass.delta(middle), index + clearance.offsets[middle]);
  const dearest = max(field.terrain.groundAt(cell, index), ahead);
  const downAfter = mayEnter(field, cell + Compass.delta(sideways), upright, lower, dearest);
  const acrossAfter = mayEnter(field, cell + Compass.delta(upright), sideways, lower, dearest);
  // A cell beside a cheapest diagonal may be level with this one, if diagonals are short. It then has a straight way on.
  const slants = has(steps, sideways + (across > 0 == down > 0 ? 1 : -1));
  const goesAcross =
    has(steps, sideways) || mayEnter(field, cell, sideways, slants && downAfter ? Infinity : lower, dearest);
  const goesDown =
    has(steps, upright) || mayEnter(field, cell, upright, slants && acrossAfter ? Infinity : lower, dearest);
  if (goesAcross && goesDown && downAfter && acrossAfter) return head(out, across - x, down - y);
  if (goesAcross && (!goesDown || abs(across) >= abs(down))) return head(out, dx - x, -y);
  if (goesDown) return head(out, -x, dy - y);
  // The only way is right through the corner. From along a border, that would not lead across it.
  if (min(x * dx, y * dy) > BORDER) return head(out, dx, dy);
  return max(x * dx, y * dy) > BORDER ? head(out, -x, -y) : head(out, dx / 2 - x, dy / 2 - y);
}

/** As `directionAt`, for a sprite that has been pushed into a wall: back by the nearest side, or else as `nextStep` would. */
export function leaveWall(field: Field, cell: Point, x: f64, y: f64, out: Span<f64>): bool {
  const clearance = field.terrain.clearance;
  if (field.terrain.isOpen(cell)) return false;
  const sideways = x > 0 ? RIGHT : LEFT;
  const upright = y > 0 ? DOWN : UP;
  const beside = x == 0 ? Infinity : field.valueAt(clearance.indexOf(cell) + clearance.offsets[sideways]);
  const below = y == 0 ? Infinity : field.valueAt(clearance.indexOf(cell) + clearance.offsets[upright]);
  let move = descend(field, cell);
  if (min(beside, below) < Infinity) {
    const byValue = max(beside, below) == Infinity || min(abs(x), abs(y)) > BORDER;
    move = (byValue ? beside < below : abs(x) > abs(y)) ? sideways : upright;
  }
  return move != NO_MOVE && move < NO_DIRECTION && head(out, Compass.dx(move) - x, Compass.dy(move) - y);
}

/** Writes a unit vector to `out`, for a sprite at (x, y) from the centre of `cell`. False at the bottom, at a link, in a wall, and if cut off. */
export function directionAt(field: Field, cell: Point, x: f64, y: f64, out: Span<f64>): bool {
  const index = field.terrain.clearance.indexOf(cell);
  const here = field.valueAt(index);
  const steps = here < Infinity ? cheapestSteps(field, cell, index, here) : 0;
  return steps != 0 && glide(field, cell, steps, x, y, out);
}
