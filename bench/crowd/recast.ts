// The battle in recast-navigation's crowd, which knows nothing of the swamps and does not keep units on separate cells.
import type { Unit } from 'sectorpath';
import { BATTLE_SPEED, BATTLE_TICKS, type Battle } from '../../scenes/battle.js';
import type { Point, Trip } from '../../scenes/tile-map.js';
import { timeOnce } from '../harness/race.js';
import { recastPeer } from '../recast.js';

/** Its path queue cannot keep up with a new target for everyone in every tick, so they take turns. */
const TICKS_PER_TARGET = 30;
const RADIUS = 0.4;

function centreOf({ x, y }: Point): Point {
  return { x: x + 0.5, y: y + 0.5 };
}

/** Microseconds for each tick. Choosing the targets is not timed. */
export async function timeRecastBattle(
  { map, crowd }: Battle,
  chooseTargets: (units: readonly Pick<Unit, 'x' | 'y' | 'team'>[]) => Trip[],
): Promise<number[]> {
  const units = [...crowd];
  const peer = await recastPeer(map, units.map(centreOf), RADIUS, BATTLE_SPEED);
  let trips: Trip[] = [];
  const times = Array.from({ length: BATTLE_TICKS }, (_, tick) => {
    if (tick % TICKS_PER_TARGET === 0)
      trips = chooseTargets(peer.places().map((place, i) => ({ ...place, team: units[i].team })));
    return timeOnce(() => {
      for (let i = tick % TICKS_PER_TARGET; i < units.length; i += TICKS_PER_TARGET) peer.send(i, trips[i].to);
      peer.tick();
    });
  });
  peer.dispose();
  return times;
}
