// Lets a jump point search go on after edits outside its cover, even those that leave the map unfit for jumps. It must
// then keep clear of what it cannot read, and search on for as much as cheaper ground or new links there might save.
import { Point } from '../base/geometry';
import { Clearance } from '../map/clearance';
import { stepsOf } from './jump';
import { BAND_SHIFT, Jumps } from './jump-nodes';

function knowsAllLinks(jumps: Jumps, clearance: Clearance): bool {
  const links = clearance.departures;
  if (links.length != jumps.hops.length) return false;
  for (let i = 0; i < links.length; i++) {
    const hop = jumps.hops[i];
    if (hop.from != links[i].here || hop.to != links[i].there || hop.cost != stepsOf(jumps, links[i].cost))
      return false;
  }
  return true;
}

/** Whether the search may go through the sector at `origin`, which has changed. */
export function canJumpIn(jumps: Jumps, clearance: Clearance, origin: Point): bool {
  const sector = clearance.sectorOf(origin);
  const uniform = sector.board == 0 || (sector.cheapest == jumps.ground && sector.dearest == jumps.ground);
  return uniform && !sector.ruled && knowsAllLinks(jumps, clearance);
}

/** Allows for what the edits might save. Returns false if it is too late for that, or nothing bounds it. */
export function allowForEdits(jumps: Jumps, clearance: Clearance, ended: bool): bool {
  if (clearance.cheapest >= jumps.ground && knowsAllLinks(jumps, clearance)) return true;
  if (clearance.usual < jumps.ground) return false;
  const more = stepsOf(jumps, clearance.savings) - jumps.slack;
  if (more <= 0) return true;
  // Only in its last band has it dropped nodes.
  if (ended || (jumps.bound - jumps.floor) >> BAND_SHIFT == 0) return false;
  jumps.slack += more;
  jumps.bound += more;
  return true;
}
