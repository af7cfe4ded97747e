// What the suites on crowds share: an army put on a map with either build, and a race over ticks.
import type { Crowd, Unit } from 'sectorpath';
import { BATTLE_COSTS, BATTLE_SPEED } from '../../scenes/battle.js';
import type { Point, TileMap } from '../../scenes/tile-map.js';
import type { Library } from '../harness/library.js';
import { race, type Side, timeOnce } from '../harness/race.js';
import { median } from '../harness/statistics.js';
import { load } from '../sides.js';

export interface Place extends Point {
  readonly team: number;
}

export function placesOf(crowd: Crowd): Place[] {
  return Array.from(crowd, ({ x, y, team }) => ({ x, y, team }));
}

/** Microseconds for each of `ticks` ticks. */
export function timeTicks(crowd: Crowd, ticks: number, afterTick?: (tick: number) => void): number[] {
  return Array.from({ length: ticks }, (_, tick) => {
    const elapsed = timeOnce(() => crowd.tick());
    afterTick?.(tick);
    return elapsed;
  });
}

export interface Army {
  readonly crowd: Crowd;
  dispose(): void;
}

/** A crowd of `library` on ground that it has not seen, with a unit at each of `places`. By default they all engage. */
export function muster(
  library: Library,
  map: TileMap,
  places: readonly Place[],
  order: (unit: Unit) => void = (unit) => unit.engage(),
): Army {
  const ground = load(library, { map, agent: { costs: BATTLE_COSTS } });
  const crowd = new library.Crowd(ground.finder);
  for (const place of places) order(crowd.add(place, { team: place.team, speed: BATTLE_SPEED }));
  const dispose = (): void => {
    crowd.dispose();
    ground.dispose();
  };
  return { crowd, dispose };
}

/**
 * Plays each side's scene afresh, `rounds` times, the sides in turns. Returns the median microseconds of each tick,
 * and none for a side that is absent.
 */
export function raceTicks<Name extends string>(
  scenes: Readonly<Record<Name, (() => Army) | undefined>>,
  ticks: number,
  rounds: number,
): Record<Name, number[]> {
  const names = Object.keys(scenes) as Name[];
  const sideOf = (army?: Army): Side<null> | undefined =>
    army && { run: () => army.crowd.tick(), dispose: army.dispose };
  const played = Array.from({ length: rounds }, () => {
    const sides = Object.fromEntries(names.map((name) => [name, sideOf(scenes[name]?.())]));
    return race({ warmUp: [], timed: Array(ticks).fill(null) }, sides);
  });
  const mediansOf = (name: Name): number[] =>
    played[0][name].times.map((_, tick) => median(played.map((round) => round[name].times[tick])));
  return Object.fromEntries(names.map((name) => [name, mediansOf(name)])) as Record<Name, number[]>;
}
