// What is true of the whole map, and the lower bounds that follow from it.
//
// Distance times the cheapest cost is a bound, but one cheap tile or one link anywhere would ruin it for every query.
// So there is a second: distance times the usual cost, less all that the exceptions could save together.
import { gapTo, Point, Points } from '../base/geometry';
import { Clearance } from './clearance';
import { SECTOR_CELLS } from './sector';

/** With more links than this, a bound does not look at where each one lands. */
export const FEW_LINKS: i32 = 16;

/** The most that a walk can save on ground that costs less than usual. It enters no position twice. */
function savingsOnGround(clearance: Clearance): f64 {
  const usual = clearance.usual;
  let savings: f64 = 0;
  if (usual == clearance.cheapest) return savings;
  for (let i = clearance.sectorCount - 1; i >= 0; i--) {
    const sector = clearance.sectors[i];
    if (sector.cheapest >= usual) continue;
    savings += <f64>(usual - sector.cheapest) * (sector.dearest < usual ? SECTOR_CELLS : <i32>sector.cheaperCount);
  }
  return savings * (clearance.diagonals ? clearance.diagonalLength : 1);
}

function savingsByLinks(clearance: Clearance): f64 {
  let savings: f64 = 0;
  for (let i = 0; i < clearance.departures.length; i++) {
    const link = clearance.departures[i];
    savings += max(clearance.distanceBetween(link.here, link.there) * clearance.usual - link.cost, 0);
  }
  return savings;
}

/** Brings the summary up to date after a round of `inflate` and `setLink`. */
export function summariseClearance(clearance: Clearance): void {
  if (!clearance.summaryStale) return;
  let cheapest: f32 = Infinity;
  let dearest: f32 = 0;
  let ruled = false;
  // Boyer and Moore's majority vote. If no cost has a majority, any will do.
  let usual: f32 = 1;
  let lead = 0;
  for (let i = clearance.sectorCount - 1; i >= 0; i--) {
    const sector = clearance.sectors[i];
    if (sector.ruled) ruled = true;
    if (sector.board == 0) continue;
    if (sector.cheapest < cheapest) cheapest = sector.cheapest;
    if (sector.dearest > dearest) dearest = sector.dearest;
    if (lead == 0) usual = sector.cheapest;
    lead += sector.cheapest == usual ? 1 : -1;
  }
  clearance.cheapest = dearest > 0 ? cheapest : 1;
  clearance.dearest = dearest > 0 ? dearest : 1;
  clearance.usual = usual;
  clearance.plain = clearance.cheapest == clearance.dearest && !ruled && !clearance.hexagonal;
  clearance.ruled = ruled;
  clearance.cheapestMove = clearance.cheapest;
  for (let i = 0; i < clearance.departures.length; i++) {
    clearance.cheapestMove = min(clearance.cheapestMove, <f32>clearance.departures[i].cost);
  }
  const byLinks = savingsByLinks(clearance);
  clearance.hasShortcuts = byLinks > 0;
  clearance.savings = <f32>(savingsOnGround(clearance) + byLinks);
  clearance.summaryStale = false;
}

/** The least that any path can cost between a box of positions and some other position. */
@unmanaged
export class LowerBound {
  clearance: Clearance;
  /** The box's corners. */
  first: Point;
  last: Point;
  /** Whether paths lead out of the box, not into it. */
  outward: bool;
  /** No path that takes a shortcut costs less. */
  viaLinks: f64;

  aim(clearance: Clearance, first: Point, last: Point, outward: bool): void {
    this.clearance = clearance;
    this.first = first;
    this.last = last;
    this.outward = outward;
    const links = outward ? clearance.departures : clearance.landings;
    let least: f64 = Infinity;
    for (let i = clearance.hasShortcuts ? links.length - 1 : -1; i >= 0; i--) {
      least = min(least, links[i].cost + this.distanceTo(links[i].here) * clearance.cheapest);
    }
    this.viaLinks = least;
  }

  distanceTo(point: Point): f64 {
    if (this.first == this.last) return this.clearance.distanceBetween(this.first, point);
    const dx = gapTo(Points.x(point), Points.x(this.first), Points.x(this.last));
    return this.clearance.distance(dx, gapTo(Points.y(point), Points.y(this.first), Points.y(this.last)));
  }

  /** `viaLinks`, for paths whose other end is at most `radius` cells from `centre`, in x and in y. */
  viaLinksNear(centre: Point, radius: i32): f64 {
    const clearance = this.clearance;
    const links = this.outward ? clearance.landings : clearance.departures;
    if (!clearance.hasShortcuts || links.length > FEW_LINKS) return this.viaLinks;
    let least: f64 = Infinity;
    for (let i = 0; i < links.length; i++) {
      const dx = abs(Points.x(links[i].here) - Points.x(centre)) - radius;
      const dy = abs(Points.y(links[i].here) - Points.y(centre)) - radius;
      least = min(least, clearance.distance(max(dx, 0), max(dy, 0)));
    }
    return this.viaLinks + least * clearance.cheapest;
  }

  /** The least of `at` over a box of positions. */
  over(first: Point, last: Point): f64 {
    const nearest = Points.nearestIn(first, last, this.first);
    if (first == last) return this.at(first);
    // Among staggered hexes, the nearest may be the next one along.
    return this.beyond(max(this.distanceTo(nearest) - i32(this.clearance.hexagonal), 0));
  }

  at(point: Point): f64 {
    return this.boundFor(this.distanceTo(point), this.viaLinksNear(point, 0));
  }

  /** For paths whose other end is at least `distance` away. */
  beyond(distance: f64): f64 {
    return this.boundFor(distance, this.viaLinks);
  }

  private boundFor(distance: f64, viaLinks: f64): f64 {
    const clearance = this.clearance;
    return max(min(distance * clearance.cheapest, viaLinks), distance * clearance.usual - clearance.savings);
  }
}
