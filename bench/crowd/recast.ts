// The battle in recast-navigation's crowd.
// It steers discs over a mesh, knows nothing of the swamps and does not keep units on separate cells.
import { Crowd, init } from 'recast-navigation';
import { generateSoloNavMesh } from 'recast-navigation/generators';
import type { Unit } from 'sectorpath';
import { BATTLE_SPEED, BATTLE_TICKS, type Battle } from '../../scenes/battle.js';
import type { Point, Trip } from '../../scenes/tile-map.js';
import { floorOf } from '../swarm/recast.js';

const TICKS_PER_SECOND = 30;
/** Its path queue cannot keep up with a new target for everyone in every tick, so they take turns. */
const TICKS_PER_TARGET = 30;
const RADIUS = 0.4;

interface Vector extends Point {
  readonly z: number;
}

function centreOf({ x, y }: Point): Vector {
  return { x: x + 0.5, y: 0, z: y + 0.5 };
}

/** Microseconds for each tick. Choosing the targets is not timed. */
export async function timeRecastBattle(
  { map, crowd: armies }: Battle,
  chooseTargets: (units: readonly Pick<Unit, 'x' | 'y' | 'team'>[]) => Trip[],
): Promise<number[]> {
  await init();
  const built = generateSoloNavMesh(...floorOf(map), { cs: 0.25, ch: 0.2, walkableRadius: 1 });
  if (!built.success) throw new Error(`recast-navigation could not build its mesh: ${built.error}`);

  const units = [...armies];
  const crowd = new Crowd(built.navMesh, { maxAgents: units.length, maxAgentRadius: RADIUS });
  const maxSpeed = BATTLE_SPEED * TICKS_PER_SECOND;
  const options = {
    radius: RADIUS,
    height: 1,
    maxSpeed,
    maxAcceleration: 8 * maxSpeed,
    collisionQueryRange: 4 * RADIUS,
  };
  const agents = units.map((unit) => crowd.addAgent(centreOf(unit), options));
  let trips: Trip[] = [];
  const times = Array.from({ length: BATTLE_TICKS }, (_, tick) => {
    if (tick % TICKS_PER_TARGET === 0) {
      const places = agents.map((agent) => agent.position());
      trips = chooseTargets(places.map(({ x, z }, i) => ({ x: x - 0.5, y: z - 0.5, team: units[i].team })));
    }
    const start = performance.now();
    for (let i = tick % TICKS_PER_TARGET; i < agents.length; i += TICKS_PER_TARGET) {
      agents[i].requestMoveTarget(centreOf(trips[i].to));
    }
    crowd.update(1 / TICKS_PER_SECOND);
    return (performance.now() - start) * 1000;
  });
  crowd.destroy();
  built.navMesh.destroy();
  return times;
}
