// From the terrain to the weights of one sector. Every rule of the map ends here, as a weight or an illegal step, and
// only the sectors that have such a rule pay for it.
//
// A search runs backward, from the goals, unless it says otherwise. Its step out of a cell then stands for the agent's
// step into that cell, so a sector's own costs price them all, and all straight directions can share one plane.
import { Compass, Direction, Point, Points } from '../base/geometry';
import { LANES } from '../base/lanes';
import { create, exists, free, Span } from '../base/memory';
import { SECTOR_SIDE } from '../base/terms';
import { DECIMAL_PARTS, Moves, widenCost } from '../map/moves';
import { Board, Boards, FULL_BOARD, SECTOR_CELLS, Sector } from '../map/sector';
import { Terrain } from '../map/terrain';
import { createPlan, destroyPlan, MOST_FANS, MOST_STEPS, Plan, Step } from './plan';
import { transpose } from './strips';
import { NARROW_UNREACHED, paint, pick, Values } from './values';

/** The planes of a weigher's scratch. One for each step follows. */
enum Scratch {
  Straight,
  Sideways,
  Diagonal,
  Spare,
  Steps,
}

/** Cells in a row of the window: the sector, a cell on either side, and some to spare. */
const WINDOW_SIDE: i32 = 12;

@unmanaged
export class Weigher {
  terrain: Terrain;
  plan: Plan;
  forward: bool;
  /** Units of a narrow value for each unit of cost; 1 for wide values. */
  scale: f64;
  planes: Span<f64>;
  /** Where the terrain raises costs: those of the sector and of the cells around it. */
  window: Span<f32>;

  /** What the first three planes were last painted for; a cost of 0 if they hold anything else. */
  paintedCost: f32;
  paintedBoard: Board;

  /** The sector being weighed. */
  origin: Point;
  board: Board;
  /** Its costs, and the gap between their rows. */
  costs: Span<f32>;
  costGap: i32;

  @inline
  plane<T>(index: i32): Span<T> {
    return this.planes.as<T>().from(index * SECTOR_CELLS);
  }

  /** Units for each unit of cost, over one step. */
  @inline
  factor(direction: Direction): f64 {
    return this.scale * Moves.length(this.terrain.clearance, direction);
  }
}

export class Weights {
  /** A cost in narrow units, as `weighCosts` rounds it. */
  @inline
  static units(cost: f32, factor: f64): u32 {
    const units = cost * <f32>factor + <f32>0.5;
    return units < <f32>NARROW_UNREACHED ? <u32>(<i32>units) : NARROW_UNREACHED;
  }

  @inline
  static isWhole(lanes: v128): v128 {
    return f32x4.eq(f32x4.nearest(lanes), lanes);
  }

  /** `weights`, but `unreached` in the lanes whose bit of `bits` is not in `exits`. */
  @inline
  static allowed<T>(weights: v128, exits: v128, bits: v128): v128 {
    const illegal = i32x4.eq(v128.and(exits, bits), i32x4.splat(0));
    // All ones is a wide NaN, which no sum survives either.
    return v128.or(weights, isFloat<T>() ? illegal : i32x4.shr_u(illegal, 1));
  }

  /** `widenCost` of the two low lanes. */
  @inline
  static widen(costs: v128): v128 {
    const exact = f64x2.promote_low_f32x4(costs);
    const parts = f64x2.splat(DECIMAL_PARTS);
    const decimal = f64x2.div(f64x2.nearest(f64x2.mul(exact, parts)), parts);
    return v128.bitselect(decimal, exact, f64x2.eq(f64x2.promote_low_f32x4(f32x4.demote_f64x2_zero(decimal)), exact));
  }
}

/** Fills a plane with 8×8 costs, `gap` to a row, times `factor`. Infinity becomes `unreached`. */
function weighCosts<T>(out: Span<T>, costs: Span<f32>, gap: i32, factor: f64): void {
  const scale = isFloat<T>() ? f64x2.splat(factor) : f32x4.splat(<f32>factor);
  const constant = f32x4.splat(isFloat<T>() ? 16 : 0.5);
  let row = 0;
  do {
    const left = costs.from(row * gap).vector(0);
    const right = costs.from(row * gap).vector(LANES);
    const weights = out.from(row * SECTOR_SIDE);
    if (!isFloat<T>()) {
      weights.setVector(0, i32x4.trunc_sat_f32x4_s(f32x4.add(f32x4.mul(left, scale), constant)));
      weights.setVector(LANES, i32x4.trunc_sat_f32x4_s(f32x4.add(f32x4.mul(right, scale), constant)));
    } else if (
      i32x4.all_true(v128.and(Weights.isWhole(f32x4.mul(left, constant)), Weights.isWhole(f32x4.mul(right, constant))))
    ) {
      weights.setVector(0, f64x2.mul(f64x2.promote_low_f32x4(left), scale));
      weights.setVector(2, f64x2.mul(f64x2.promote_low_f32x4(i64x2.shuffle(left, left, 1, 1)), scale));
      weights.setVector(4, f64x2.mul(f64x2.promote_low_f32x4(right), scale));
      weights.setVector(6, f64x2.mul(f64x2.promote_low_f32x4(i64x2.shuffle(right, right, 1, 1)), scale));
    } else {
      for (let x = 0; x < SECTOR_SIDE; x += 2) {
        weights.setVector(x, f64x2.mul(Weights.widen(i64x2.splat(costs.from(row * gap + x).as<i64>()[0])), scale));
      }
    }
  } while (++row < SECTOR_SIDE);
}

/** Adds to a plane of weights 8×8 costs that do not grow with the length of a step. */
function addCosts<T>(weigher: Weigher, out: Span<T>, weights: Span<T>, costs: Span<f32>): void {
  const extra = weigher.plane<T>(Scratch.Spare);
  weighCosts<T>(extra, costs, weigher.terrain.clearance.stride, weigher.scale);
  let cell = 0;
  do {
    out.setVector(
      cell,
      Values.lower<T>(Values.unreached<T>(), Values.add<T>(weights.vector(cell), extra.vector(cell))),
    );
    cell += Values.lanes<T>();
  } while (cell < SECTOR_CELLS);
}

/** Points the weigher at the sector's costs. Forward, those of the cells around it are read too. */
function findCosts(weigher: Weigher): void {
  const terrain = weigher.terrain;
  const clearance = terrain.clearance;
  const origin = weigher.origin;
  const first = clearance.indexOf(origin);
  const raised = terrain.raisedIn(origin);
  if (weigher.forward && (terrain.raises || clearance.costMask == 0)) {
    for (let y = -1; y <= SECTOR_SIDE; y++) {
      for (let x = -1; x <= SECTOR_SIDE; x++) {
        const cost = terrain.groundAt(origin + x + y * Points.at(0, 1), first + y * clearance.stride + x);
        weigher.window[(y + 1) * WINDOW_SIDE + x + 1] = cost;
      }
    }
    weigher.costs = weigher.window.from(WINDOW_SIDE + 1);
    weigher.costGap = WINDOW_SIDE;
  } else {
    weigher.costs = exists(raised) ? raised : clearance.costs.from(first & clearance.costMask);
    weigher.costGap = exists(raised) ? SECTOR_SIDE : clearance.stride & clearance.costMask;
  }
}

/** The cells of the sector from which the search may step in `direction`. */
function legalCells(weigher: Weigher, direction: Direction): Board {
  const terrain = weigher.terrain;
  const clearance = terrain.clearance;
  const origin = weigher.origin;
  const travel = weigher.forward ? direction : Compass.opposite(direction);
  const first = clearance.indexOf(origin) + (weigher.forward ? 0 : clearance.offsets[direction]);
  let legal = Boards.gather(clearance.exits.from(first), clearance.stride, 7 - travel) & weigher.board;
  if ((direction & 1) == 0 || !terrain.guardsCorners) return legal;
  const cornered = terrain.besideClosed(origin, direction - 1) | terrain.besideClosed(origin, (direction + 1) & 7);
  for (let rest = legal & cornered; rest != 0; rest &= rest - 1) {
    const cell = Boards.pointOf(origin, <i32>ctz(rest));
    if (!terrain.allows(weigher.forward ? cell : cell + Compass.delta(direction), travel)) legal ^= rest & -rest;
  }
  return legal;
}

/** Fills the planes that steps share, for a sector of one cost. */
function paintShared<T>(weigher: Weigher, cost: f32): void {
  const board = weigher.board;
  if ((i32(cost == weigher.paintedCost) & i32(board == weigher.paintedBoard)) != 0) return;
  weigher.paintedCost = cost;
  weigher.paintedBoard = board;
  for (let diagonal = 0; diagonal < 3 - weigher.terrain.clearance.directionStep; diagonal++) {
    const factor = weigher.factor(diagonal);
    const weight = isFloat<T>() ? <T>(widenCost(cost) * factor) : <T>Weights.units(cost, factor);
    paint<T>(weigher.plane<T>(diagonal * Scratch.Diagonal), SECTOR_SIDE, board, weight, Values.never<T>());
  }
  transpose<T>(weigher.plane<T>(Scratch.Sideways), weigher.plane<T>(Scratch.Straight));
}

/** Fills them from the weigher's `costs`. The cell that a step leaves sets its price. */
function weighShared<T>(weigher: Weigher, overlaid: bool): void {
  const terrain = weigher.terrain;
  weigher.paintedCost = 0;
  for (let diagonal = 0; diagonal < 3 - terrain.clearance.directionStep; diagonal++) {
    const plane = weigher.plane<T>(diagonal * Scratch.Diagonal);
    weighCosts<T>(plane, weigher.costs, weigher.costGap, weigher.factor(diagonal));
    // The clearance's own costs are Infinity at its walls.
    if (!overlaid) continue;
    if (exists(terrain.tolls))
      addCosts<T>(weigher, plane, plane, terrain.tolls.from(terrain.clearance.indexOf(weigher.origin)));
    pick<T>(plane, plane, SECTOR_SIDE, weigher.board, Values.never<T>());
  }
  transpose<T>(weigher.plane<T>(Scratch.Sideways), weigher.plane<T>(Scratch.Straight));
}

/** Weighs a step that may not be able to share a plane. `own` is the one set aside for it. */
function weighStep<T>(weigher: Weigher, step: Step, own: Span<T>, shared: bool, ruled: bool): Span<T> {
  const clearance = weigher.terrain.clearance;
  const direction = step.direction;
  const diagonal = (direction & 1) != 0;
  // Nothing but a rule forbids a straight step from an open cell, short of a wall, which takes no value anyway.
  let legal = weigher.board & step.cells;
  if (ruled || (diagonal && clearance.diagonals)) legal = legalCells(weigher, direction) & step.cells;
  const edged = ruled && exists(clearance.fences) && !(diagonal && clearance.diagonals);
  let plane = weigher.plane<T>(diagonal ? Scratch.Diagonal : Scratch.Straight);
  if (shared && !edged && legal == weigher.board && !(diagonal && step.transposed)) {
    return step.transposed ? weigher.plane<T>(Scratch.Sideways) : plane;
  }

  const out = step.transposed ? weigher.plane<T>(Scratch.Steps + MOST_STEPS) : own;
  if (!shared) {
    const entered = weigher.costs.from(Compass.dy(direction) * weigher.costGap + Compass.dx(direction));
    weighCosts<T>(out, entered, weigher.costGap, weigher.factor(direction));
    plane = out;
  }
  if (edged) {
    const travel = weigher.forward ? direction : Compass.opposite(direction);
    const from = clearance.indexOf(weigher.origin) + (weigher.forward ? 0 : clearance.offsets[direction]);
    addCosts<T>(weigher, out, plane, clearance.edgeCosts.from(from + clearance.edgeOffsets[travel]));
    plane = out;
  }
  pick<T>(out, plane, SECTOR_SIDE, legal, Values.never<T>());
  if (step.transposed) transpose<T>(own, out);
  return own;
}

/** Whether every step from every cell of the sector is legal. */
function isAllOpen(weigher: Weigher): bool {
  const clearance = weigher.terrain.clearance;
  const exits = clearance.exits.from(clearance.indexOf(weigher.origin));
  if (weigher.board != FULL_BOARD || clearance.hexagonal) return false;
  let all = u64.MAX_VALUE;
  for (let row = 0; row < SECTOR_SIDE; row++) all &= exits.from(row * clearance.stride).as<u64>()[0];
  return all == u64.MAX_VALUE;
}

/** Weighs all four diagonals in one pass, where a step is legal if the step back is. Their planes are two apart. */
function weighDiagonals<T>(weigher: Weigher, out: Span<T>): void {
  const clearance = weigher.terrain.clearance;
  const stride = clearance.stride;
  const exits = clearance.exits.from(clearance.indexOf(weigher.origin));
  const shared = weigher.plane<T>(Scratch.Diagonal);
  const first = isFloat<T>() ? i32x4(2, 2, 2 << 8, 2 << 8) : i32x4(2, 2 << 8, 2 << 16, 2 << 24);
  const second = i32x4.shl(first, 2);
  const third = i32x4.shl(first, 4);
  const fourth = i32x4.shl(first, 6);
  let cell = 0;
  do {
    const legal = i32x4.splat(exits.from((cell >> 3) * stride + (cell & 7)).as<i32>()[0]);
    const weights = shared.vector(cell);
    const own = out.from(cell);
    own.setVector(0, Weights.allowed<T>(weights, legal, first));
    own.setVector(2 * SECTOR_CELLS, Weights.allowed<T>(weights, legal, second));
    own.setVector(4 * SECTOR_CELLS, Weights.allowed<T>(weights, legal, third));
    own.setVector(6 * SECTOR_CELLS, Weights.allowed<T>(weights, legal, fourth));
    cell += Values.lanes<T>();
  } while (cell < SECTOR_CELLS);
}

/** For a sector with no rule near, and a plan with one step for each direction, in order. */
function shareWeights<T>(weigher: Weigher): void {
  const steps = weigher.plan.steps;
  const gap = weigher.plan.stepCount >> 2;
  const straight = weigher.plane<T>(Scratch.Straight).as<u8>();
  const sideways = weigher.plane<T>(Scratch.Sideways).as<u8>();
  steps[0].weights = sideways;
  steps[gap].weights = straight;
  steps[2 * gap].weights = sideways;
  steps[3 * gap].weights = straight;
  if (gap == 1) return;
  const allOpen = isAllOpen(weigher);
  if (!allOpen) weighDiagonals<T>(weigher, weigher.plane<T>(Scratch.Steps + 1));
  for (let i = 1; i < 8; i += 2)
    steps[i].weights = weigher.plane<T>(allOpen ? Scratch.Diagonal : Scratch.Steps + i).as<u8>();
}

function weighByRules<T>(weigher: Weigher, sector: Sector): void {
  const terrain = weigher.terrain;
  const plan = weigher.plan;
  const origin = weigher.origin;
  weigher.board = terrain.boardAt(origin);
  const shared = !weigher.forward || (terrain.clearance.cheapest == terrain.dearest && !terrain.raises);
  const uniform = sector.cheapest == sector.dearest && !exists(terrain.raisedIn(origin)) && !exists(terrain.tolls);
  if (shared && uniform) paintShared<T>(weigher, sector.cheapest);
  else findCosts(weigher);
  if (shared && !uniform) weighShared<T>(weigher, true);

  if (shared && !sector.ruled && plan.stepCount <= 8 && !(terrain.guardsCorners && terrain.isNearWalls(origin))) {
    shareWeights<T>(weigher);
    return;
  }
  for (let i = 0; i < plan.stepCount; i++) {
    const step = plan.steps[i];
    step.weights = weighStep<T>(weigher, step, weigher.plane<T>(Scratch.Steps + i), shared, sector.ruled).as<u8>();
  }
}

/** Gives each step of the plan its weights for the sector at `origin`. */
export function weighSector<T>(weigher: Weigher, origin: Point): void {
  const terrain = weigher.terrain;
  const clearance = terrain.clearance;
  const sector = clearance.sectorOf(origin);
  const overlaid = i32(terrain.hasWalls) | i32(terrain.raises) | i32(exists(terrain.tolls));
  weigher.origin = origin;
  weigher.board = sector.board;
  if (overlaid | i32(sector.ruled) | i32(weigher.forward) | i32(weigher.plan.stepCount > 8) | i32(sector.board == 0)) {
    weighByRules<T>(weigher, sector);
    return;
  }
  if (sector.cheapest == sector.dearest) paintShared<T>(weigher, sector.cheapest);
  else {
    weigher.costs = clearance.costs.from(clearance.indexOf(origin));
    weigher.costGap = clearance.stride;
    weighShared<T>(weigher, false);
  }
  shareWeights<T>(weigher);
}

/** Call it when the terrain, the plan, the scale or the type of value has changed. */
export function resetWeigher<T>(weigher: Weigher): void {
  weigher.paintedCost = 0;
  paint<T>(weigher.plan.absent.weights.as<T>(), weigher.plan.planes > 4 ? MOST_FANS : 4, 0, <T>0, Values.never<T>());
}

export function createWeigher(): Weigher {
  const weigher = create<Weigher>();
  weigher.plan = createPlan();
  weigher.planes = Span.allocate<f64>((Scratch.Steps + MOST_STEPS + 1) * SECTOR_CELLS);
  weigher.window = Span.zeroed<f32>(WINDOW_SIDE * WINDOW_SIDE);
  return weigher;
}

export function destroyWeigher(weigher: Weigher): void {
  destroyPlan(weigher.plan);
  free(weigher.planes);
  free(weigher.window);
  free(weigher);
}
