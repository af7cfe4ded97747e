// One turn of the sector search: settle a page, then offer its values across its sides, its corners and its links.
import { Compass, Direction, Point, Points } from '../base/geometry';
import { LANES, Lanes } from '../base/lanes';
import { Span } from '../base/memory';
import { NO_DIRECTION, SECTOR_SIDE } from '../base/terms';
import { firstLink, hasLinkInSector } from '../map/links';
import { Board, Boards, SECTOR_CELLS } from '../map/sector';
import { estimateAt, estimateSide } from './estimate';
import { lowerValue, openPage } from './pages';
import { Step } from './plan';
import { nextPage } from './queue';
import { NO_PAGE, Search } from './search';
import { settle } from './settle';
import { Values } from './values';

const LAST: i32 = SECTOR_SIDE - 1;

class Offers {
  /** One vector of a line of values, each with the weight of a step. */
  @inline
  static after<T>(values: v128, weights: Span<T>, gap: i32, lane: i32): v128 {
    return Values.add<T>(values, Values.gather<T>(weights.from(lane * gap), gap));
  }

  /** The least of a straight offer and two diagonal ones. */
  @inline
  static least<T>(straight: v128, lagged: v128, advanced: v128): v128 {
    return Values.lower<T>(Values.lower<T>(straight, lagged), advanced);
  }

  /** Stores a vector of offers, and returns the lanes in which it is less than a rim. */
  @inline
  static keep<T>(line: Span<T>, rim: Span<T>, lane: i32, offers: v128): v128 {
    line.setVector(lane, offers);
    return Values.less<T>(offers, rim.vector(lane));
  }

  /** Lowers a vector of a rim. Returns the offers that gain by more than `margin`, and `unreached` for the others. */
  @inline
  static accept<T>(line: Span<T>, rim: Span<T>, lane: i32, margin: f64): v128 {
    const old = rim.vector(lane);
    const offers = line.vector(lane);
    rim.setVector(lane, Values.lower<T>(old, offers));
    const gains = Values.less<T>(isFloat<T>() ? f64x2.mul(offers, f64x2.splat(margin)) : offers, old);
    return v128.bitselect(offers, Values.unreached<T>(), gains);
  }
}

/**
 * Works out what each fan carries across its side, into the search's `offers`. Returns a bit for each fan that may
 * improve the rim of the same number beyond. Which those are cannot be predicted, so nothing here branches on it.
 */
function drawUpOffers<T>(search: Search, origin: Point, planes: Span<T>): i32 {
  const clearance = search.clearance;
  const plan = search.plan;
  const second = plan.turning ? planes.from(SECTOR_CELLS) : search.scratch.as<T>();
  let promising = 0;
  for (let index = 0; index < plan.fanCount; index++) {
    const fan = plan.fans[index];
    const beyond = origin + fan.leap;
    if (!clearance.inSectors(beyond)) continue;
    const plane = fan.plane == 1 ? second : planes.from(fan.plane * SECTOR_CELLS);
    // Narrow values need only `a` and `b`.
    const lanes = Values.lanes<T>();
    const unreached = Values.unreached<T>();
    const line = plane.from(fan.first);
    const straight = fan.straight.weights.as<T>().from(fan.first);
    let a: v128;
    let b: v128;
    let c = unreached;
    let d = unreached;
    if (fan.slanted) {
      const gap = fan.gap;
      const slantGap = fan.slantGap;
      const before = fan.before.weights.as<T>().from(fan.slantFirst);
      const after = fan.after.weights.as<T>().from(fan.slantFirst);
      a = Values.gather<T>(line, gap);
      b = Values.gather<T>(line.from(lanes * gap), gap);
      const forthA = Offers.after<T>(a, after, slantGap, 0);
      const forthB = Offers.after<T>(b, after, slantGap, lanes);
      const backB = Offers.after<T>(b, before, slantGap, lanes);
      let backC = unreached;
      if (isFloat<T>()) {
        c = Values.gather<T>(line.from(4 * gap), gap);
        d = Values.gather<T>(line.from(6 * gap), gap);
        backC = Offers.after<T>(c, before, slantGap, 4);
        const backD = Offers.after<T>(d, before, slantGap, 6);
        const forthC = Offers.after<T>(c, after, slantGap, 4);
        const intoD = Values.lagged<T>(forthC, Offers.after<T>(d, after, slantGap, 6));
        c = Offers.least<T>(
          Values.lower<T>(unreached, Offers.after<T>(c, straight, gap, 4)),
          Values.lagged<T>(forthB, forthC),
          Values.advanced<T>(backC, backD),
        );
        d = Offers.least<T>(
          Values.lower<T>(unreached, Offers.after<T>(d, straight, gap, 6)),
          intoD,
          Values.advanced<T>(backD, unreached),
        );
      }
      const intoA = Values.advanced<T>(Offers.after<T>(a, before, slantGap, 0), backB);
      a = Offers.least<T>(
        Values.lower<T>(unreached, Offers.after<T>(a, straight, gap, 0)),
        Values.lagged<T>(unreached, forthA),
        intoA,
      );
      b = Offers.least<T>(
        Values.lower<T>(unreached, Offers.after<T>(b, straight, gap, lanes)),
        Values.lagged<T>(forthA, forthB),
        Values.advanced<T>(backB, backC),
      );
    } else {
      a = Values.lower<T>(unreached, Values.add<T>(line.vector(0), straight.vector(0)));
      b = Values.lower<T>(unreached, Values.add<T>(line.vector(lanes), straight.vector(lanes)));
      if (isFloat<T>()) {
        c = Values.lower<T>(unreached, Values.add<T>(line.vector(4), straight.vector(4)));
        d = Values.lower<T>(unreached, Values.add<T>(line.vector(6), straight.vector(6)));
      }
    }

    const page = search.pageAt(beyond);
    // A page that is not there yet has reached nothing, as the absent step's weights say.
    const rim = select(
      search.pages[max(page, 0)].rims.as<T>().from(index * SECTOR_SIDE),
      plan.absent.weights.as<T>(),
      page != NO_PAGE,
    );
    const offers = search.offers.as<T>().from(index * SECTOR_SIDE);
    let gains = v128.or(Offers.keep<T>(offers, rim, 0, a), Offers.keep<T>(offers, rim, lanes, b));
    if (isFloat<T>())
      gains = v128.or(gains, v128.or(Offers.keep<T>(offers, rim, 4, c), Offers.keep<T>(offers, rim, 6, d)));
    promising |= i32(v128.any_true(gains)) << index;
  }
  return promising;
}

/** Makes one fan's offers to the sector beyond, and queues that if it takes any. */
function makeOffers<T>(search: Search, origin: Point, index: i32): void {
  const lanes = Values.lanes<T>();
  const fan = search.plan.fans[index];
  const beyond = origin + fan.leap;
  let page = search.pageAt(beyond);
  if (page == NO_PAGE) {
    if (Boards.side(search.clearance.sectorOf(beyond).board, Compass.opposite(fan.side)) == 0) return;
    page = openPage(search, beyond);
  }
  const offers = search.offers.as<T>().from(index * SECTOR_SIDE);
  const rim = search.pages[page].rims.as<T>().from(index * SECTOR_SIDE);
  search.pages[page].upright = (fan.side & 2) != 0;
  const first = Offers.accept<T>(offers, rim, 0, search.margin);
  const second = Offers.accept<T>(offers, rim, lanes, search.margin);
  const unit = f32x4.splat(search.unit);
  let low = f32x4.mul(Values.floats<T>(first, second), unit);
  let high = isFloat<T>()
    ? Values.floats<T>(Offers.accept<T>(offers, rim, 4, search.margin), Offers.accept<T>(offers, rim, 6, search.margin))
    : Values.floats<T>(second, second);
  high = f32x4.mul(high, unit);
  const least = Lanes.lowest(f32x4.pmin(low, high));
  if (search.aimed) {
    const estimates = search.estimates;
    estimateSide(search.bound, origin, fan.side, estimates);
    low = f32x4.add(low, estimates.vector(0));
    high = f32x4.add(high, estimates.vector(LANES));
  }
  const key = Lanes.lowest(f32x4.pmin(low, high));
  search.enqueue(page, key, least);
}

function enqueueAt(search: Search, page: i32, point: Point, cost: f32): void {
  search.enqueue(page, search.aimed ? cost + estimateAt(search.bound, point) : cost, cost);
}

/** A diagonal step out of a corner leads to a sector that shares no side with this one. */
function offerCorner<T>(search: Search, origin: Point, step: Step, planes: Span<T>): void {
  const direction: Direction = step.direction;
  const x = Compass.dx(direction) > 0 ? LAST : 0;
  const y = Compass.dy(direction) > 0 ? LAST : 0;
  const cell = step.transposed ? x * SECTOR_SIDE + y : y * SECTOR_SIDE + x;
  const value: T = planes[step.plane * SECTOR_CELLS + cell] + step.weights.as<T>()[cell];
  const point = origin + Points.at(x, y) + Compass.delta(direction);
  if (!(value < Values.never<T>()) || !search.clearance.inSectors(point)) return;
  let page = search.pageAt(point);
  if (page == NO_PAGE) page = openPage(search, point);
  const rim = search.pages[page].rims.as<T>().from(step.fan * SECTOR_SIDE + LAST - x);
  if (isFloat<T>() ? <f64>value * search.margin >= <f64>rim[0] : value >= rim[0]) return;
  rim[0] = value;
  enqueueAt(search, page, point, <f32>value * search.unit);
}

function offerLinks(search: Search, sector: i32): void {
  const links = search.weigher.forward ? search.clearance.departures : search.clearance.landings;
  for (let i = firstLink(links, sector * SECTOR_CELLS); hasLinkInSector(links, i, sector); i++) {
    const link = links[i];
    if (!search.terrain.isOpen(link.here) || !search.terrain.isOpen(link.there)) continue;
    const value = search.valueAt(link.here, NO_DIRECTION) + search.valueOf(link.cost);
    if (value == Infinity) continue;
    const page = openPage(search, link.there);
    if (!lowerValue(search, page, link.there, -1, value)) continue;
    enqueueAt(search, page, link.there, <f32>value * search.unit);
  }
}

function expandIn<T>(search: Search, page: i32): void {
  const plan = search.plan;
  const origin = search.pages[page].origin;
  const planes = settle<T>(search, search.pages[page]);
  for (let fans = drawUpOffers<T>(search, origin, planes); fans != 0; fans &= fans - 1)
    makeOffers<T>(search, origin, ctz(fans));
  if (plan.stepCount == 4) return;
  for (let i = 0; i < plan.stepCount; i++) {
    if (plan.steps[i].direction & 1) offerCorner<T>(search, origin, plan.steps[i], planes);
  }
}

export function expand(search: Search, page: i32): void {
  const sector = search.pages[page].sector;
  search.expansions++;
  if (search.wide) expandIn<f64>(search, page);
  else expandIn<u32>(search, page);
  if (search.clearance.sectors[sector].linked) offerLinks(search, sector);
}

/** Expands up to `budget` pages. Returns whether the search has ended. */
export function spread(search: Search, budget: i32): bool {
  for (; budget > 0; budget--) {
    const page = nextPage(search);
    if (page == NO_PAGE) return true;
    expand(search, page);
  }
  return false;
}

/** The positions of a page that have been reached, once the search has run dry. All its planes then agree on that. */
export function reachedIn(search: Search, index: i32): Board {
  const page = search.pages[index];
  let reached: Board = 0;
  for (let cell = 0; cell < SECTOR_CELLS && page.filled; cell++) {
    reached |= (<Board>(search.read(page.values, cell) < Infinity)) << cell;
  }
  return (search.plan.isTransposed(0) ? Boards.transpose(reached) : reached) & search.terrain.boardAt(page.origin);
}
