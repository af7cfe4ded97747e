// The wave, after Lee: it spreads outward from the goals, against the direction of travel, and touches only its
// frontier. It ends when the frontier is empty, so a walled-in goal costs no more than its room.
//
// Where every step is straight and costs the same, flood.ts does the work. Otherwise the sector search does, with no
// estimate, in the field's own plane:
//
//   beginWave(field, search, limit);  seed(search, …) for each goal;  spread(search, budget) …;  endWave(field, search)
import { Point, Points, TOLERANCE } from '../base/geometry';
import { create, free, List, Records } from '../base/memory';
import { Lattice, NO_DIRECTION, SECTOR_SIDE } from '../base/terms';
import { spread } from '../search/expand';
import { beginSearch, Course, Search, WIDE } from '../search/search';
import { seed } from '../search/seeds';
import { End } from './ends';
import { Field, wipeField } from './field';
import { createFlood, destroyFlood, Flood, runFlood } from './flood';

/** The heap's keys have 32 bits, so the search goes on this much past the field's limit. */
const KEY_ROUNDING: f64 = 1e-6;

/** A goal of a field, as js/ lists them. */
@unmanaged
export class Goal {
  point: f64;
  /** What it costs to end there. */
  cost: f64;
}

/** A move that a range has met. */
@unmanaged
export class Arrival {
  /** Its place in the range's list of legs. */
  leg: i32;
}

@unmanaged
export class ListedSector {
  origin: Point;
}

/** The scratch memory of fields and ranges. */
@unmanaged
export class Waves {
  search: Search;
  flood: Flood;
  /** For range.ts, which numbers them. */
  arrivals: List<Arrival>;
  /** For flee.ts: those in danger, and those next to them. */
  sectors: List<ListedSector>;
  ends: List<End>;
}

/**
 * Sets the search to work in the field's plane, on the values that are there. `settled` says that they stand as a
 * wave left them, so that it need go only where it is queued.
 */
export function resumeWave(field: Field, search: Search, settled: bool): void {
  beginSearch(search, field.terrain, Course.Backward, false, WIDE);
  search.field = field.values;
  search.rowGap = search.clearance.stride;
  search.limit = field.limit * (1 + KEY_ROUNDING) + KEY_ROUNDING;
  search.wiped = false;
  search.resumed = settled;
  // Only the least sums are the same in whatever order they are found.
  search.margin = 1;
  field.spreading = true;
}

/** The field's terrain must be current. */
export function beginWave(field: Field, search: Search, limit: f64): void {
  wipeField(field, limit, false);
  resumeWave(field, search, false);
  search.wiped = true;
}

/** Notes where the wave has been, whether or not it has run its course. */
export function endWave(field: Field, search: Search): void {
  field.spreading = false;
  for (let i = 0; i < search.pages.length; i++) {
    const origin = search.pages[i].origin;
    field.touch(search.clearance.indexOf(origin));
    field.touch(search.clearance.indexOf(origin + Points.at(SECTOR_SIDE - 1, SECTOR_SIDE - 1)));
  }
}

/** Seeds the goals that are open, and spreads the wave to its end. */
export function finishWave(field: Field, search: Search, goals: Records<Goal>, count: i32): void {
  for (let i = 0; i < count; i++) {
    if (search.terrain.isOpen(<Point>goals[i].point)) seed(search, <Point>goals[i].point, NO_DIRECTION, goals[i].cost);
  }
  spread(search, i32.MAX_VALUE);
  endWave(field, search);
}

export function canFlood(field: Field, goals: Records<Goal>, count: i32): bool {
  const clearance = field.terrain.clearance;
  for (let i = 0; i < count; i++) if (goals[i].cost != 0) return false;
  return (
    clearance.plain && clearance.lattice == Lattice.FourMoves && clearance.landings.length == 0 && field.terrain.isBare
  );
}

/** Fills the field with the cost of reaching the cheapest of `goals`. Blocked goals are left out. */
export function fillField(field: Field, waves: Waves, goals: Records<Goal>, count: i32, maxCost: f64): void {
  const limit = maxCost * (1 + TOLERANCE);
  const flooding = canFlood(field, goals, count);
  wipeField(field, limit, flooding);
  if (count == 1) field.goal = <Point>goals[0].point;
  if (!flooding) {
    resumeWave(field, waves.search, false);
    waves.search.wiped = true;
    finishWave(field, waves.search, goals, count);
    return;
  }
  const clearance = field.terrain.clearance;
  const frontier = waves.flood.frontier;
  frontier.length = 0;
  for (let i = 0; i < count; i++) {
    const index = clearance.indexOf(<Point>goals[i].point);
    if (clearance.open[index] == 0) continue;
    field.touch(index);
    frontier.push().index = index;
  }
  runFlood(waves.flood, field);
}

/** `search` is not its own. */
export function createWaves(search: Search): Waves {
  const waves = create<Waves>();
  waves.search = search;
  waves.flood = createFlood();
  waves.arrivals = create<List<Arrival>>();
  waves.sectors = create<List<ListedSector>>();
  waves.ends = create<List<End>>();
  return waves;
}

export function destroyWaves(waves: Waves): void {
  destroyFlood(waves.flood);
  waves.arrivals.destroy();
  waves.sectors.destroy();
  waves.ends.destroy();
  free(waves);
}
