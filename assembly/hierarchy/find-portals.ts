// Chooses a sector's portals: few, but enough that every way out of the sector can be taken through one of them.
// Two sectors must agree on the portals between them without conferring, so each rule reads both sides alike.

import { Compass, Direction, DOWN, Point, Points, RIGHT } from '../base/geometry';
import { List } from '../base/memory';
import { Corners, PortalKind, SECTOR_SIDE } from '../base/terms';
import { Clearance } from '../map/clearance';
import { firstLink, hasLinkInSector, LinkEnd } from '../map/links';
import { Moves } from '../map/moves';
import { Boards, RIM, SECTOR_CELLS } from '../map/sector';
import { Portal } from './portal';

/** A stretch of dear ground this long gets a portal even beside a cheaper one. */
const LONG_STRETCH: i32 = 3;
/** A diagonal crossing gets a portal if going round by a side costs this many times more. */
const DEAR_DETOUR: f32 = 2;

/** Bit 0: the step from `index` is legal. Bit 1: the step back is. */
function waysAcross(clearance: Clearance, index: i32, direction: Direction): i32 {
  const back = clearance.connects(index + clearance.offsets[direction], Compass.opposite(direction));
  return i32(clearance.connects(index, direction)) | (i32(back) << 1);
}

function isFreeBothWays(clearance: Clearance, index: i32, direction: Direction): bool {
  const fenced =
    clearance.isFenced(index, direction) ||
    clearance.isFenced(index + clearance.offsets[direction], Compass.opposite(direction));
  return waysAcross(clearance, index, direction) == 3 && !fenced;
}

/** What an edge adds to a step; 0 if it blocks that way, which `waysAcross` tells. */
function edgePrice(clearance: Clearance, index: i32, direction: Direction): f32 {
  const cost = Moves.edgeCost(clearance, index, direction);
  return cost < Infinity ? cost : 0;
}

/** What a step and the step back cost together. At least one is legal. */
function priceAcross(clearance: Clearance, index: i32, direction: Direction): f32 {
  const beyond = index + clearance.offsets[direction];
  const edges = edgePrice(clearance, index, direction) + edgePrice(clearance, beyond, Compass.opposite(direction));
  return clearance.costAt(index) + clearance.costAt(beyond) + edges;
}

/**
 * A run is a row of crossings that allow the same ways, and between which the agent can move freely on both sides.
 * It is cut into stretches of one price. Each that is long, or cheaper than its neighbours, has a portal at its centre.
 */
function addStraightCrossings(portals: List<Portal>, clearance: Clearance, first: Point, outward: Direction): void {
  const along = outward & 2 ? RIGHT : DOWN;
  const next = clearance.offsets[along];
  const across = clearance.offsets[outward];
  let index = clearance.indexOf(first);
  let ways = waysAcross(clearance, index, outward);
  let stretchStart = 0;
  let priceBefore: f32 = Infinity;
  for (let i = 0; i < SECTOR_SIDE; i++, index += next) {
    const nextWays = i + 1 < SECTOR_SIDE ? waysAcross(clearance, index + next, outward) : 0;
    if (ways != 0) {
      const runGoesOn =
        nextWays == ways && isFreeBothWays(clearance, index, along) && isFreeBothWays(clearance, index + across, along);
      const price = priceAcross(clearance, index, outward);
      const priceAfter = runGoesOn ? priceAcross(clearance, index + next, outward) : <f32>Infinity;
      if (priceAfter == price) continue;
      if (i + 1 - stretchStart >= LONG_STRETCH || (price < priceBefore && price < priceAfter)) {
        const inner = first + Compass.delta(along) * ((stretchStart + i) >> 1);
        portals.push().set(inner, inner + Compass.delta(outward), PortalKind.Crossing);
      }
      priceBefore = runGoesOn ? price : Infinity;
    }
    stretchStart = i + 1;
    ways = nextWays;
  }
}

/** What `addStraightCrossings` finds on uniform ground, where each run is one stretch, read off the bit lines. */
function addPlainCrossings(portals: List<Portal>, clearance: Clearance, first: Point, outward: Direction): void {
  const along = outward & 2 ? RIGHT : DOWN;
  const lines = clearance.lines;
  const axis = lines.axes[along];
  const bit = axis.bitOf(first);
  const beyond = bit + Compass.dx(outward) * axis.perX + Compass.dy(outward) * axis.perY;
  for (let crossings = <i32>(lines.read(bit) & lines.read(beyond)) & 0xff; crossings != 0; ) {
    const pastRun = crossings + (crossings & -crossings);
    const inner = first + Compass.delta(along) * ((ctz(crossings) + ctz(pastRun) - 1) >> 1);
    portals.push().set(inner, inner + Compass.delta(outward), PortalKind.Crossing);
    crossings &= pastRun;
  }
}

/** Whether the diagonal step is legal, and two straight steps cannot stand in for it. */
function needsDiagonal(clearance: Clearance, index: i32, direction: Direction): bool {
  if (!clearance.connects(index, direction)) return false;
  const dearest = DEAR_DETOUR * max(clearance.costAt(index), clearance.costAt(index + clearance.offsets[direction]));
  for (let swerve = -1; swerve <= 1; swerve += 2) {
    const first = (direction + swerve) & 7;
    const side = index + clearance.offsets[first];
    const legal = clearance.connects(index, first) && clearance.connects(side, (direction - swerve) & 7);
    const fenced = clearance.isFenced(index, first) || clearance.isFenced(side, (direction - swerve) & 7);
    if (legal && !fenced && clearance.costAt(side) <= dearest) return false;
  }
  return true;
}

function addDiagonalCrossings(portals: List<Portal>, clearance: Clearance, origin: Point): void {
  for (let rim = clearance.sectorOf(origin).board & RIM; rim != 0; rim &= rim - 1) {
    const inner = Boards.pointOf(origin, <i32>ctz(rim));
    const index = clearance.indexOf(inner);
    for (let direction = 1; direction < 8; direction += 2) {
      const outer = inner + Compass.delta(direction);
      const beyond = index + clearance.offsets[direction];
      if (Boards.origin(outer) == origin || clearance.open[beyond] == 0) continue;
      if (needsDiagonal(clearance, index, direction) || needsDiagonal(clearance, beyond, Compass.opposite(direction))) {
        portals.push().set(inner, outer, PortalKind.Crossing);
      }
    }
  }
}

function addLinks(portals: List<Portal>, list: List<LinkEnd>, sector: i32, kind: PortalKind): void {
  for (let i = firstLink(list, sector * SECTOR_CELLS); hasLinkInSector(list, i, sector); i++) {
    const link = list[i];
    const loop = Boards.origin(link.here) == Boards.origin(link.there);
    if (loop == (kind == PortalKind.Loop)) portals.push().set(link.here, link.there, kind);
  }
}

/** Lists the portals of the sector at `origin`, its loops first, and returns the number of those. */
export function findPortals(portals: List<Portal>, clearance: Clearance, origin: Point): i32 {
  const index = clearance.sectorIndexOf(origin);
  const sector = clearance.sectors[index];
  portals.length = 0;
  if (sector.linked) addLinks(portals, clearance.landings, index, PortalKind.Loop);
  const loops = portals.length;
  if (sector.board != 0) {
    const far = SECTOR_SIDE - 1;
    for (let outward = 0; outward < 8; outward += 2) {
      const corner = Points.at(outward == RIGHT ? far : 0, outward == DOWN ? far : 0);
      const beyond = origin + Compass.delta(outward) * SECTOR_SIDE;
      if (!clearance.inSectors(beyond)) continue;
      if (clearance.plain) addPlainCrossings(portals, clearance, origin + corner, outward);
      else addStraightCrossings(portals, clearance, origin + corner, outward);
    }
    // With one cost and no rules, an open side is a substitute, and only a squeeze has none.
    const substitutable = clearance.plain && clearance.corners != Corners.Squeeze;
    if (clearance.directionStep == 1 && !substitutable) addDiagonalCrossings(portals, clearance, origin);
  }
  if (sector.linked) {
    addLinks(portals, clearance.landings, index, PortalKind.Landing);
    addLinks(portals, clearance.departures, index, PortalKind.Departure);
  }
  return loops;
}
