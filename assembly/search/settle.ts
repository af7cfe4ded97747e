// Sweeps one sector until its values are stable. A path with n bends is found in about n passes.
import { exists, Span } from '../base/memory';
import { Lattice, SECTOR_SIDE } from '../base/terms';
import { Boards, SECTOR_CELLS } from '../map/sector';
import { fillPage } from './pages';
import { Plan, Side } from './plan';
import { Page, Search } from './search';
import { sweepAcross, sweepBlank, transpose, turnAndSweep } from './strips';
import { mergeRim, sweepFan, turnInto } from './sweeps';
import { copyPlane, pick, Values } from './values';

class Fans {
  /** The weights of the straight steps toward a side. */
  @inline
  static weights<T>(search: Search, side: Side): Span<T> {
    return search.plan.fans[side].straight.weights.as<T>();
  }
}

// Without turns, the values go to and fro between a plane and its transpose, and end up in both.

/** Unless the page is `blank`, its values are in `plane`. */
function settleStraight<T>(search: Search, plane: Span<T>, rims: Span<T>, blank: bool, upright: bool): void {
  const board = search.weigher.board;
  let side = i32(blank && upright);
  let to = select(plane, search.scratch.as<T>(), side);
  let from = select(search.scratch.as<T>(), plane, side);
  const forth = Fans.weights<T>(search, side);
  const back = Fans.weights<T>(search, side + 2);
  if (blank)
    sweepBlank<T>(to, select(board, Boards.transpose(board), side), forth, back, rims.from(side * SECTOR_SIDE));
  else sweepAcross<T>(to, from, forth, back, rims);
  do {
    const swept = to;
    to = from;
    from = swept;
    side ^= 1;
  } while (
    sweepAcross<T>(
      to,
      from,
      Fans.weights<T>(search, side),
      Fans.weights<T>(search, side + 2),
      rims.from(side * SECTOR_SIDE),
    )
  );
}

function mergeUprightRims<T>(plane: Span<T>, rims: Span<T>): void {
  mergeRim<T>(rims.from(Side.Down * SECTOR_SIDE), plane, 1);
  mergeRim<T>(rims.from(Side.Up * SECTOR_SIDE), plane.from(SECTOR_CELLS - SECTOR_SIDE), 1);
}

/** The sweeps down and up carry all the diagonals. */
function settleSlanting<T>(search: Search, plane: Span<T>, rims: Span<T>, blank: bool): void {
  const fans = search.plan.fans;
  const sideways = search.scratch.as<T>();
  const right = Fans.weights<T>(search, Side.Right);
  const left = Fans.weights<T>(search, Side.Left);
  if (!blank) mergeUprightRims<T>(plane, rims);
  if (blank) sweepBlank<T>(sideways, Boards.transpose(search.weigher.board), right, left, rims);
  else sweepAcross<T>(sideways, plane, right, left, rims);
  transpose<T>(plane, sideways);
  if (blank) mergeUprightRims<T>(plane, rims);
  // Until it has been swept across, what came in by those rims is news.
  let improved = blank;
  // A bit for each of the two sweeps that may have something to do.
  let pending = 3;
  while (pending != 0) {
    while (pending != 0) {
      const bit = pending & -pending;
      pending ^= bit;
      if (!sweepFan<T>(plane, fans[bit == 1 ? Side.Down : Side.Up])) continue;
      pending |= bit ^ 3;
      improved = true;
    }
    if (!improved || !sweepAcross<T>(sideways, plane, right, left, rims)) break;
    transpose<T>(plane, sideways);
    improved = false;
    pending = 3;
  }
  mergeUprightRims<T>(plane, rims);
}

function settleFourHeadings<T>(search: Search, planes: Span<T>, rims: Span<T>, notch: T, side: Side): void {
  for (let first = true; ; first = false, side ^= 1) {
    const to = planes.from(side * SECTOR_CELLS);
    const from = planes.from((side ^ 1) * SECTOR_CELLS);
    const forth = Fans.weights<T>(search, side);
    const back = Fans.weights<T>(search, side + 2);
    if (!turnAndSweep<T>(to, from, forth, back, rims.from(side * SECTOR_SIDE), search.scratch.as<T>(), notch) && !first)
      break;
  }
}

function mergeAllRims<T>(plan: Plan, planes: Span<T>, rims: Span<T>): void {
  for (let i = 0; i < plan.fanCount; i++) {
    const fan = plan.fans[i];
    mergeRim<T>(rims.from(i * SECTOR_SIDE), planes.from(fan.plane * SECTOR_CELLS + fan.opposite), fan.gap);
  }
}

/** Plane `from`, lying as plane `to` does: itself, or its transpose in `spare`. */
function lyingAs<T>(plan: Plan, planes: Span<T>, from: i32, to: i32, spare: Span<T>): Span<T> {
  const plane = planes.from(from * SECTOR_CELLS);
  if (plan.isTransposed(from) == plan.isTransposed(to)) return plane;
  transpose<T>(spare, plane);
  return spare;
}

/** Goes round the compass, turning into each heading from its neighbours and sweeping it, while any has news. */
function settleManyHeadings<T>(search: Search, planes: Span<T>, rims: Span<T>, notch: T): void {
  const plan = search.plan;
  const count = plan.planes;
  const spare = search.scratch.as<T>();
  mergeAllRims<T>(plan, planes, rims);
  let unswept = (1 << count) - 1;
  // Up the compass and down again, so that a turn either way is carried through in one go.
  for (let pending = unswept, way = 1; pending != 0; way = -way) {
    for (let heading = way > 0 ? 0 : count - 1; <u32>heading < <u32>count; heading += way) {
      const bit = 1 << heading;
      if ((pending & bit) == 0) continue;
      pending ^= bit;
      const before = heading == 0 ? count - 1 : heading - 1;
      const after = heading == count - 1 ? 0 : heading + 1;
      const plane = planes.from(heading * SECTOR_CELLS);
      const first = lyingAs<T>(plan, planes, before, heading, spare);
      let improved = turnInto<T>(
        plane,
        first,
        lyingAs<T>(plan, planes, after, heading, spare.from(SECTOR_CELLS)),
        notch,
      );
      if ((improved || (unswept & bit) != 0) && sweepFan<T>(plane, plan.fans[plan.sweeps[heading]])) improved = true;
      unswept &= ~bit;
      if (improved) pending |= (1 << before) | (1 << after);
    }
  }
  mergeAllRims<T>(plan, planes, rims);
}

/**
 * Settles a page with the weights at hand, and returns its planes, 64 values apart. Without turns the transpose of the
 * one plane is at the start of the search's scratch.
 */
export function settle<T>(search: Search, page: Page): Span<T> {
  const values = page.values.as<T>();
  const rims = page.rims.as<T>();
  const blank = !page.filled;
  if (search.plan.turning) {
    const notch = isFloat<T>() ? <T>search.notch : <T>(<i32>min(search.notch, i32.MAX_VALUE));
    if (blank) fillPage(search, page);
    if (search.plan.planes == 4) settleFourHeadings<T>(search, values, rims, notch, i32(page.upright));
    else settleManyHeadings<T>(search, values, rims, notch);
    return values;
  }
  const inField = isFloat<T>() && exists(search.field);
  const plane = inField ? search.scratch.as<T>().from(SECTOR_CELLS) : values;
  page.filled = true;
  if (inField && !blank) pick<T>(plane, values, search.rowGap, search.weigher.board, Values.wall<T>());
  if (search.plan.lattice == Lattice.FourMoves) settleStraight<T>(search, plane, rims, blank, page.upright);
  else settleSlanting<T>(search, plane, rims, blank);
  if (inField) copyPlane<T>(values, search.rowGap, plane);
  return plane;
}
