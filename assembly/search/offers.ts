// What each fan of a settled sector carries across its side: eight values, for the rim of the same number beyond.
// An offer that cannot be made is above `unreached`, or NaN. Which offers gain cannot be predicted, so nothing here
// branches on it.
import { Point, Points } from '../base/geometry';
import { Span } from '../base/memory';
import { SECTOR_SIDE } from '../base/terms';
import { SECTOR_CELLS } from '../map/sector';
import { Fan, Side } from './plan';
import { NO_PAGE, Search } from './search';
import { Values } from './values';

export class Offers {
  /** One vector of a line of values, each with the weight of a step. */
  @inline
  static after<T>(values: v128, weights: Span<T>, gap: i32, lane: i32): v128 {
    return Values.add<T>(values, Values.gather<T>(weights.from(lane * gap), gap));
  }

  /** The least of a straight offer and two diagonal ones. */
  @inline
  static least<T>(straight: v128, lagged: v128, advanced: v128): v128 {
    const first = isFloat<T>() ? Values.lower<T>(Values.unreached<T>(), straight) : straight;
    return Values.lower<T>(Values.lower<T>(first, lagged), advanced);
  }

  /** The rims of a sector. One that has no page yet has reached nothing, as the absent step's weights say. */
  @inline
  static rims<T>(search: Search, sector: i32): Span<T> {
    const page = search.table.entries[sector] - 1;
    return select(search.pages[max(page, 0)].rims, search.plan.absent.weights, page != NO_PAGE).as<T>();
  }

  /** Lanes of ones where an offer does not lower a rim. */
  @inline
  static fails<T>(offers: v128, rim: v128): v128 {
    return i32x4.eq(Values.lower<T>(rim, offers), rim);
  }

  /** 1 if any of eight offers would lower a rim. */
  @inline
  static gain<T>(offers: Span<T>, rim: Span<T>): i32 {
    const lanes = Values.lanes<T>();
    let fails = v128.and(
      Offers.fails<T>(offers.vector(0), rim.vector(0)),
      Offers.fails<T>(offers.vector(lanes), rim.vector(lanes)),
    );
    if (isFloat<T>()) {
      fails = v128.and(fails, Offers.fails<T>(offers.vector(4), rim.vector(4)));
      fails = v128.and(fails, Offers.fails<T>(offers.vector(6), rim.vector(6)));
    }
    return i32(i32x4.bitmask(fails) != 15);
  }

  /** Draws up the offers of a fan that has no diagonals, and returns `gain`. */
  @inline
  static straight<T>(out: Span<T>, line: Span<T>, weights: Span<T>, rim: Span<T>): i32 {
    let fails = Offers.keep<T>(out, line, weights, rim, 0);
    fails = v128.and(fails, Offers.keep<T>(out, line, weights, rim, Values.lanes<T>()));
    if (isFloat<T>())
      fails = v128.and(
        v128.and(fails, Offers.keep<T>(out, line, weights, rim, 4)),
        Offers.keep<T>(out, line, weights, rim, 6),
      );
    return i32(i32x4.bitmask(fails) != 15);
  }

  @inline
  static keep<T>(out: Span<T>, line: Span<T>, weights: Span<T>, rim: Span<T>, lane: i32): v128 {
    const offers = Values.add<T>(line.vector(lane), weights.vector(lane));
    const old = rim.vector(lane);
    out.setVector(lane, offers);
    return Offers.fails<T>(offers, old);
  }

  /** `straight`, for a plan with one fan for each side. Returns the side's bit. */
  @inline
  static side<T>(search: Search, out: Span<T>, side: Side, plane: Span<T>, sector: i32): i32 {
    const first = side <= Side.Down ? SECTOR_CELLS - SECTOR_SIDE : 0;
    const weights = search.plan.fans[side].straight.weights.as<T>().from(first);
    const rim = Offers.rims<T>(search, sector).from(side * SECTOR_SIDE);
    return Offers.straight<T>(out.from(side * SECTOR_SIDE), plane.from(first), weights, rim) << side;
  }
}

function drawUpSlanted<T>(out: Span<T>, fan: Fan, line: Span<T>): void {
  const lanes = Values.lanes<T>();
  const unreached = Values.unreached<T>();
  const gap = fan.gap;
  const slantGap = fan.slantGap;
  const straight = fan.straight.weights.as<T>().from(fan.first);
  const before = fan.before.weights.as<T>().from(fan.slantFirst);
  const after = fan.after.weights.as<T>().from(fan.slantFirst);
  const a = Values.gather<T>(line, gap);
  const b = Values.gather<T>(line.from(lanes * gap), gap);
  const forthA = Offers.after<T>(a, after, slantGap, 0);
  const forthB = Offers.after<T>(b, after, slantGap, lanes);
  const backB = Offers.after<T>(b, before, slantGap, lanes);
  let backC = unreached;
  // Narrow values need only `a` and `b`.
  if (isFloat<T>()) {
    const c = Values.gather<T>(line.from(4 * gap), gap);
    const d = Values.gather<T>(line.from(6 * gap), gap);
    backC = Offers.after<T>(c, before, slantGap, 4);
    const backD = Offers.after<T>(d, before, slantGap, 6);
    const forthC = Offers.after<T>(c, after, slantGap, 4);
    const intoD = Values.lagged<T>(forthC, Offers.after<T>(d, after, slantGap, 6));
    out.setVector(
      4,
      Offers.least<T>(
        Offers.after<T>(c, straight, gap, 4),
        Values.lagged<T>(forthB, forthC),
        Values.advanced<T>(backC, backD),
      ),
    );
    out.setVector(
      6,
      Offers.least<T>(Offers.after<T>(d, straight, gap, 6), intoD, Values.advanced<T>(backD, unreached)),
    );
  }
  const intoA = Values.advanced<T>(Offers.after<T>(a, before, slantGap, 0), backB);
  out.setVector(0, Offers.least<T>(Offers.after<T>(a, straight, gap, 0), Values.lagged<T>(unreached, forthA), intoA));
  out.setVector(
    lanes,
    Offers.least<T>(
      Offers.after<T>(b, straight, gap, lanes),
      Values.lagged<T>(forthA, forthB),
      Values.advanced<T>(backB, backC),
    ),
  );
}

/** A bit for each `Side` of the sector at `origin` that has another beyond it. */
export function innerSides(search: Search, origin: Point): i32 {
  const clearance = search.clearance;
  const right = i32(Points.x(origin) + SECTOR_SIDE < clearance.width);
  const down = i32(Points.y(origin) + SECTOR_SIDE < clearance.height);
  return (
    right | (down << Side.Down) | (i32(Points.x(origin) > 0) << Side.Left) | (i32(Points.y(origin) > 0) << Side.Up)
  );
}

/** Fills the search's `offers`, and returns a bit for each fan that may gain. It is for 4 moves. */
export function drawUpStraight<T>(search: Search, sector: i32, sides: i32, planes: Span<T>): i32 {
  const out = search.offers.as<T>();
  const columns = search.clearance.sectorColumns;
  const turning = search.plan.turning;
  const sideways = select(planes, search.scratch.as<T>(), turning);
  const upright = planes.from(i32(turning) * SECTOR_CELLS);
  const back = i32(turning) * 2 * SECTOR_CELLS;
  // Where there is no sector beyond, its own stands in.
  let gains = Offers.side<T>(search, out, Side.Right, sideways, sector + (sides & 1));
  gains |= Offers.side<T>(search, out, Side.Down, upright, sector + ((sides >> Side.Down) & 1) * columns);
  gains |= Offers.side<T>(search, out, Side.Left, sideways.from(back), sector - ((sides >> Side.Left) & 1));
  gains |= Offers.side<T>(search, out, Side.Up, upright.from(back), sector - (sides >> Side.Up) * columns);
  return gains & sides;
}

/** The same for any plan. */
export function drawUpOffers<T>(search: Search, origin: Point, sides: i32, planes: Span<T>): i32 {
  const plan = search.plan;
  const second = plan.turning ? planes.from(SECTOR_CELLS) : search.scratch.as<T>();
  let gains = 0;
  for (let index = 0; index < plan.fanCount; index++) {
    const fan = plan.fans[index];
    if (((sides >> (fan.side >> 1)) & 1) == 0) continue;
    const out = search.offers.as<T>().from(index * SECTOR_SIDE);
    const line = select(second, planes.from(fan.plane * SECTOR_CELLS), fan.plane == 1).from(fan.first);
    const rim = Offers.rims<T>(search, search.clearance.sectorIndexOf(origin + fan.leap)).from(index * SECTOR_SIDE);
    if (fan.slanted) {
      drawUpSlanted<T>(out, fan, line);
      gains |= Offers.gain<T>(out, rim) << index;
    } else gains |= Offers.straight<T>(out, line, fan.straight.weights.as<T>().from(fan.first), rim) << index;
  }
  return gains;
}
