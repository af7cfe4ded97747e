// How a sector's steps are laid out, for one lattice, with turns or without. It is worked out once from the rules of
// map/moves.ts, so that the search has no case for any kind of grid.
//
// A sweep carries values from row to row, so a plane with sideways steps lies transposed. With turns there is a plane
// for each heading, in the order of the compass. Without, there is one, and its transpose stands in for a second.
import {
  Compass,
  Direction,
  DOWN,
  DOWN_LEFT,
  DOWN_RIGHT,
  LEFT,
  Points,
  RIGHT,
  UP_LEFT,
  UP_RIGHT,
} from '../base/geometry';
import { create, free, Records, Span } from '../base/memory';
import { Lattice, NO_DIRECTION, POINT_SHIFT, SECTOR_SIDE } from '../base/terms';
import { Clearance } from '../map/clearance';
import { Moves } from '../map/moves';
import { Board, FIRST_COLUMN } from '../map/sector';

/** Hexes with turns need the most: each of four headings has two directions. */
export const MOST_STEPS: i32 = 10;
/** Eight headings need the most: a straight one leads to one side, and a diagonal to two. */
export const MOST_FANS: i32 = 12;
/** The cells of a sector with an even x and an even y. */
const EVEN_CELLS: Board = 0x0055005500550055;

/** The sides of a sector. A plan with one fan for each has them in this order. */
export enum Side {
  Right,
  Down,
  Left,
  Up,
}

/** The steps in one direction, within one plane. */
@unmanaged
export class Step {
  /** The cells from which the direction has the plane's heading. */
  cells: Board;
  direction: Direction;
  plane: i32;
  transposed: bool;
  /** Their weights in the sector being solved, lying as the plane does. */
  weights: Span<u8>;
  /** For a diagonal: the fan that takes it up or down out of the sector. */
  fan: i32;
  /** The corner that it leaves by: that cell within the step's weights, and the position beyond, from the sector's origin. */
  corner: i32;
  beyond: i32;
  /** A bit for each `Side` that meets there. */
  sides: i32;
}

/** Where the eight cells along one side of a sector lie in a plane. */
export class Sides {
  @inline
  static first(side: Direction, transposed: bool): i32 {
    if (side > DOWN) return 0;
    return (SECTOR_SIDE - 1) * ((side == DOWN) != transposed ? SECTOR_SIDE : 1);
  }

  @inline
  static gap(side: Direction, transposed: bool): i32 {
    return ((side & 2) != 0) != transposed ? 1 : SECTOR_SIDE;
  }
}

/**
 * The steps of one plane that lead toward one side of the sector. They make the offers across that side, which land in
 * the neighbour's rim of the same number. If that side is a row of the plane, they are a sweep too.
 */
@unmanaged
export class Fan {
  /** The eight positions beyond the side, from the sector's origin, in halves of 16 bits. */
  low: v128;
  high: v128;
  side: Direction;
  /** What takes a point to the sector beyond that side. */
  leap: i32;
  /** The cells of that sector at which it comes in. */
  entries: Board;
  plane: i32;
  /** Whether it leads toward the last row or column. */
  ascending: bool;
  /** Whether `before` or `after` is there. Absent steps are the plan's `absent`. */
  slanted: bool;
  straight: Step;
  /** The diagonals to the lane before, and to the lane after. */
  before: Step;
  after: Step;
  /** The side's cells within the plane, and the first of the side opposite. */
  first: i32;
  gap: i32;
  opposite: i32;
  /** The side's cells within the weights of the diagonals. */
  slantFirst: i32;
  slantGap: i32;
  padding: i32;
}

@unmanaged
export class Plan {
  lattice: Lattice;
  /** Planes that a sector keeps. 0 until the plan is made. */
  planes: i32;
  /** A bit for each plane that lies transposed. */
  transposed: i32;
  steps: Records<Step>;
  stepCount: i32;
  /** A bit for each step that changes both x and y. */
  diagonals: i32;
  /** A step that is illegal everywhere. Its weights are also the rims of a sector that has not been reached. */
  absent: Step;
  /** By side, then by plane. With one plane or four, there is one for each side. */
  fans: Records<Fan>;
  fanCount: i32;
  /** By plane, with turns: the fan that sweeps it. */
  sweeps: Span<i32>;

  @inline
  get turning(): bool {
    return this.planes > 1;
  }

  @inline
  isTransposed(plane: i32): bool {
    return ((this.transposed >> plane) & 1) != 0;
  }

  /** Without turns, the plane and its transpose share all steps. */
  stepOf(plane: i32, direction: Direction): Step {
    for (let i = 0; i < this.stepCount; i++) {
      const step = this.steps[i];
      if (step.direction == direction && (step.plane == plane || !this.turning)) return step;
    }
    return this.absent;
  }
}

function layOutStep(plan: Plan, step: Step): void {
  const x = Compass.dx(step.direction) > 0 ? SECTOR_SIDE - 1 : 0;
  const y = Compass.dy(step.direction) > 0 ? SECTOR_SIDE - 1 : 0;
  step.transposed = plan.isTransposed(step.plane);
  step.corner = step.transposed ? x * SECTOR_SIDE + y : y * SECTOR_SIDE + x;
  step.beyond = Points.at(x, y) + Compass.delta(step.direction);
  step.sides = (1 << (step.direction >> 1)) | (1 << (((step.direction + 1) >> 1) & 3));
}

function listSteps(plan: Plan, clearance: Clearance): void {
  plan.stepCount = 0;
  plan.transposed = 0;
  for (let direction = 0; direction < 8; direction += clearance.directionStep) {
    for (let parity = 0; parity < 4; parity++) {
      const heading = Moves.heading(clearance, Points.at(parity & 1, parity >> 1), direction);
      if (heading == NO_DIRECTION) continue;
      const sideways = i32(Compass.dy(direction) == 0);
      const plane = plan.turning ? Moves.placeOf(clearance, heading) : sideways;
      let step = plan.stepOf(plane, direction);
      if (step == plan.absent) {
        step = plan.steps[plan.stepCount++];
        step.cells = 0;
        step.direction = direction;
        step.plane = plane;
      }
      step.cells |= EVEN_CELLS << ((parity & 1) + SECTOR_SIDE * (parity >> 1));
      plan.transposed |= sideways << plane;
    }
  }
  plan.diagonals = 0;
  for (let i = 0; i < plan.stepCount; i++) {
    layOutStep(plan, plan.steps[i]);
    plan.diagonals |= (plan.steps[i].direction & 1) << i;
  }
}

/** Adds the fan, unless the plane has no step toward that side. */
function addFan(plan: Plan, plane: i32, side: Direction): void {
  const straight = plan.stepOf(plane, side);
  const before = plan.stepOf(plane, side == RIGHT ? UP_RIGHT : side == DOWN ? DOWN_LEFT : UP_LEFT);
  const after = plan.stepOf(plane, side <= DOWN ? DOWN_RIGHT : side == LEFT ? DOWN_LEFT : UP_RIGHT);
  const slanted = before != plan.absent || after != plan.absent;
  if (!slanted && straight == plan.absent) return;
  if (side & 2) {
    before.fan = plan.fanCount;
    after.fan = plan.fanCount;
  }
  const fan = plan.fans[plan.fanCount++];
  const transposed = plan.isTransposed(plane);
  fan.side = side;
  fan.leap = Compass.delta(side) * SECTOR_SIDE;
  fan.entries = side & 2 ? (<Board>0xff) << (side == DOWN ? 0 : 56) : FIRST_COLUMN << (side == RIGHT ? 0 : 7);
  const along = i32x4.splat(side & 2 ? Points.at(1, 0) : Points.at(0, 1));
  const beyond = i32x4.splat((side <= DOWN ? SECTOR_SIDE : 0xffff) << (side & 2 ? POINT_SHIFT : 0));
  fan.low = i32x4.add(beyond, i32x4.mul(along, i32x4(0, 1, 2, 3)));
  fan.high = i32x4.add(beyond, i32x4.mul(along, i32x4(4, 5, 6, 7)));
  fan.plane = plane;
  fan.ascending = side <= DOWN;
  fan.slanted = slanted;
  fan.straight = straight;
  fan.before = before;
  fan.after = after;
  fan.first = Sides.first(side, transposed);
  fan.gap = Sides.gap(side, transposed);
  if (fan.gap == 1) plan.sweeps[plane] = plan.fanCount - 1;
  fan.opposite = Sides.first(Compass.opposite(side), transposed);
  // Without turns, the diagonals belong to the plane itself, not its transpose.
  fan.slantFirst = Sides.first(side, transposed && plan.turning);
  fan.slantGap = Sides.gap(side, transposed && plan.turning);
}

/** Makes the plan fit the agent, if it does not already. */
export function makePlan(plan: Plan, clearance: Clearance, turning: bool): void {
  const planes = turning ? Moves.headingCount(clearance) : 1;
  if (plan.planes == planes && plan.lattice == clearance.lattice) return;
  plan.planes = planes;
  plan.lattice = clearance.lattice;
  listSteps(plan, clearance);
  plan.fanCount = 0;
  for (let side = 0; side < 8; side += 2) {
    if (!turning) addFan(plan, i32((side & 2) == 0), side);
    else for (let plane = 0; plane < planes; plane++) addFan(plan, plane, side);
  }
}

export function createPlan(): Plan {
  const plan = create<Plan>();
  plan.steps = Records.zeroed<Step>(MOST_STEPS + 1);
  plan.absent = plan.steps[MOST_STEPS];
  plan.absent.weights = Span.allocate<f64>(MOST_FANS * SECTOR_SIDE).as<u8>();
  plan.fans = Records.zeroed<Fan>(MOST_FANS);
  plan.sweeps = Span.allocate<i32>(8);
  return plan;
}

export function destroyPlan(plan: Plan): void {
  free(plan.absent.weights);
  free(plan.steps);
  free(plan.fans);
  free(plan.sweeps);
  free(plan);
}
