// A wave for many movers to steer by: the sector search, backward from their goals, a slice at a time and no farther
// than they are. It counts in narrow values, which are twice as fast, and need only be good enough to steer by.
//
//   wave.begin(clearance);  wave.goals.add(…);  wave.start(wave.goals);  wave.spread(budget) …;  wave.costAt(point)
import { Point, Points } from '../base/geometry';
import { LANES } from '../base/lanes';
import { create, exists, free, Span } from '../base/memory';
import { NO_DIRECTION, SECTOR_SIDE } from '../base/terms';
import { Clearance } from '../map/clearance';
import { createPositions, destroyPositions, Positions } from '../map/positions';
import { createTerrain, destroyTerrain, Terrain } from '../map/terrain';
import { spread } from '../search/expand';
import { beginSearch, Course, createSearch, destroySearch, Search } from '../search/search';
import { seedBoard } from '../search/seeds';
import { NARROW_UNREACHED } from '../search/values';

/** Narrow units for the cheapest move. */
const PRECISION: f64 = 256;

@unmanaged
export class Wave {
  terrain: Terrain;
  search: Search;
  goals: Positions;

  /** Forgets the last wave but for its tolls. The goals come next, and then `start`. Safe to repeat. */
  begin(clearance: Clearance): void {
    if (!exists(this.terrain)) this.terrain = createTerrain();
    if (!exists(this.search)) this.search = createSearch();
    if (!exists(this.goals)) this.goals = createPositions();
    this.terrain.reset(clearance);
    this.goals.clear(clearance);
    beginSearch(this.search, this.terrain, Course.Backward, false, PRECISION / clearance.cheapestMove);
  }

  /** By position: what entering it costs besides its ground. The first call, which follows a `begin`, makes them 0. */
  tolls(): Span<f32> {
    if (!exists(this.terrain.tolls)) this.terrain.tolls = Span.zeroed<f32>(this.terrain.clearance.planeLength);
    return this.terrain.tolls;
  }

  /** It may be started again, from more goals, once it has ended. */
  start(goals: Positions): void {
    const boards = goals.boards;
    for (let i = 0; i < boards.length; i++) {
      this.search.enqueue(seedBoard(this.search, boards[i].origin, boards[i].board), 0);
    }
  }

  /** Solves up to `sectors` more sectors. Returns whether the wave has ended. */
  spread(sectors: i32): bool {
    return spread(this.search, sectors);
  }

  /** The cost from `point` to the goals, as far as the wave knows yet. Infinity at a wall. */
  costAt(point: Point): f64 {
    const search = this.search;
    return search.clearance.isOpen(point) ? search.valueAt(point, NO_DIRECTION) * search.unit : Infinity;
  }

  /** Whether the value at `point` is final. A blocked position has none. */
  hasSettled(point: Point): bool {
    return this.costAt(point) < this.search.settled;
  }

  /** Whether a wave that has ended may have left out positions because their values did not fit. */
  get mayHaveOverflowed(): bool {
    const search = this.search;
    return search.clearance.departures.length > 0 || search.lastKey * search.scale > NARROW_UNREACHED >> 1;
  }

  /** Writes the values of one of the search's pages, which must be filled, to a plane. */
  copyPage(page: i32, values: Span<f32>): void {
    const search = this.search;
    const narrow = search.pages[page].values.as<u32>();
    const unit = f32x4.splat(search.unit);
    const unreached = i32x4.splat(NARROW_UNREACHED);
    const origin = search.pages[page].origin;
    for (let y = 0; y < SECTOR_SIDE; y++) {
      const row = search.clearance.indexOf(origin + Points.at(0, y));
      for (let x = 0; x < SECTOR_SIDE; x += LANES) {
        const counted = narrow.vector(y * SECTOR_SIDE + x);
        // A wall holds 0.
        const open = i32x4.extend_low_i16x8_s(i16x8.extend_low_i8x16_s(search.clearance.open.vector(row + x)));
        const reached = v128.and(open, i32x4.lt_u(counted, unreached));
        const costs = f32x4.mul(f32x4.convert_i32x4_s(counted), unit);
        values.setVector(row + x, v128.bitselect(costs, f32x4.splat(Infinity), reached));
      }
    }
  }
}

export function createWave(): Wave {
  return create<Wave>();
}

/** `none` is allowed. */
export function destroyWave(wave: Wave): void {
  if (!exists(wave)) return;
  if (exists(wave.terrain)) free(wave.terrain.tolls);
  if (exists(wave.search)) destroySearch(wave.search);
  if (exists(wave.goals)) destroyPositions(wave.goals);
  destroyTerrain(wave.terrain);
  free(wave);
}
