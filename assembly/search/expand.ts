// One turn of the sector search: settle a page, then offer its values across its sides, its corners and its links.
import { Point } from '../base/geometry';
import { Lanes } from '../base/lanes';
import { Span } from '../base/memory';
import { Lattice, NO_DIRECTION, SECTOR_SIDE } from '../base/terms';
import { firstLink, hasLinkInSector } from '../map/links';
import { Positions } from '../map/positions';
import { Board, Boards, SECTOR_CELLS } from '../map/sector';
import { drawUpOffers, drawUpStraight, innerSides, Offers } from './offers';
import { addPage, lowerValue, openPage } from './pages';
import { nextPage } from './queue';
import { NO_PAGE, Search } from './search';
import { settle } from './settle';
import { Values } from './values';
import { weighSector } from './weights';

class Rims {
  /** Lowers a vector of a rim. Returns the offers that gain by more than `margin`, and `unreached` for the others. */
  @inline
  static accept<T>(offers: Span<T>, rim: Span<T>, lane: i32, margin: f64): v128 {
    const old = rim.vector(lane);
    const lowered = Values.lower<T>(old, offers.vector(lane));
    rim.setVector(lane, lowered);
    if (!isFloat<T>()) return v128.or(lowered, i32x4.shr_u(i32x4.eq(lowered, old), 1));
    return v128.bitselect(lowered, Values.unreached<T>(), f64x2.lt(f64x2.mul(lowered, f64x2.splat(margin)), old));
  }

  /** `accept` for four values, as costs. */
  @inline
  static acceptFour<T>(search: Search, offers: Span<T>, rim: Span<T>, lane: i32): v128 {
    const first = Rims.accept<T>(offers, rim, lane, search.margin);
    if (isFloat<T>()) return Values.floats(first, Rims.accept<T>(offers, rim, lane + 2, search.margin));
    return f32x4.mul(f32x4.convert_i32x4_s(first), f32x4.splat(search.unit));
  }
}

/** Makes one fan's offers to the sector beyond, and queues that if it takes any. */
function makeOffers<T>(search: Search, origin: Point, index: i32): void {
  const fan = search.plan.fans[index];
  const sector = search.clearance.sectorIndexOf(origin + fan.leap);
  let place = search.table.entries[sector] - 1;
  if (place == NO_PAGE) {
    if ((search.clearance.sectors[sector].board & fan.entries) == 0) return;
    place = addPage<T>(search, origin + fan.leap, sector);
  }
  const page = search.pages[place];
  const offers = search.offers.as<T>().from(index * SECTOR_SIDE);
  const rim = page.rims.as<T>().from(index * SECTOR_SIDE);
  const low = Rims.acceptFour<T>(search, offers, rim, 0);
  const high = Rims.acceptFour<T>(search, offers, rim, 4);
  page.upright = <bool>((fan.side >> 1) & 1);
  const keys = search.aimed ? search.estimator.keys(origin, fan, low, high) : f32x4.pmin(low, high);
  search.enqueue(place, Lanes.lowest(keys));
}

function enqueueAt(search: Search, page: i32, point: Point, cost: f32): void {
  search.enqueue(page, search.aimed ? cost + search.estimator.at(point) : cost);
}

/** A diagonal step out of a corner leads to a sector that shares no side with this one. */
function offerCorners<T>(search: Search, origin: Point, sides: i32, planes: Span<T>): void {
  const plan = search.plan;
  for (let rest = plan.diagonals; rest != 0; rest &= rest - 1) {
    const step = plan.steps[ctz(rest)];
    if ((step.sides & ~sides) != 0) continue;
    const value: T = planes[step.plane * SECTOR_CELLS + step.corner] + step.weights.as<T>()[step.corner];
    const point = origin + step.beyond;
    const cell = step.fan * SECTOR_SIDE + (point & 7);
    const old = Offers.rims<T>(search, search.clearance.sectorIndexOf(point))[cell];
    if (!(isFloat<T>() ? <f64>value * search.margin < <f64>old : value < old)) continue;
    const page = openPage(search, point);
    const rims = search.pages[page].rims.as<T>();
    // A new page may have a wall there.
    if (value >= rims[cell]) continue;
    rims[cell] = value;
    enqueueAt(search, page, point, <f32>value * search.unit);
  }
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
  const origin = search.pages[page].origin;
  const sector = search.pages[page].sector;
  const sides = innerSides(search, origin);
  const straight = search.plan.lattice == Lattice.FourMoves;
  weighSector<T>(search.weigher, origin);
  const planes = settle<T>(search, search.pages[page]);
  let fans = straight
    ? drawUpStraight<T>(search, sector, sides, planes)
    : drawUpOffers<T>(search, origin, sides, planes);
  for (; fans != 0; fans &= fans - 1) makeOffers<T>(search, origin, ctz(fans));
  if (!straight) offerCorners<T>(search, origin, sides, planes);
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

/** The positions of a page that have been reached, with any heading. */
export function reachedIn(search: Search, index: i32): Board {
  const page = search.pages[index];
  let reached: Board = 0;
  for (let plane = 0; plane < search.plan.planes && page.filled; plane++) {
    let own: Board = 0;
    for (let cell = 0; cell < SECTOR_CELLS; cell++)
      own |= (<Board>(search.read(page.values, plane * SECTOR_CELLS + cell) < Infinity)) << cell;
    reached |= search.plan.isTransposed(plane) ? Boards.transpose(own) : own;
  }
  return reached & search.terrain.boardAt(page.origin);
}

export function hasReachedAny(search: Search, positions: Positions): bool {
  for (let page = 0; page < search.pages.length; page++) {
    const board = positions.boardAt(search.pages[page].origin);
    if (board != 0 && (reachedIn(search, page) & board) != 0) return true;
  }
  return false;
}
