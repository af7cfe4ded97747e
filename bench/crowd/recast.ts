// The battle in recast-navigation's crowd, if it is installed: `npm install --no-save recast-navigation`.
// It steers discs over a mesh, knows nothing of the swamps and does not keep units on separate cells.
import type { Unit } from 'sectorpath';
import { BATTLE_SPEED, BATTLE_TICKS, type Battle } from '../../scenes/battle.js';
import { type Point, type TileMap, type Trip, WALL } from '../../scenes/tile-map.js';

const PACKAGE = 'recast-navigation';
const TICKS_PER_SECOND = 30;
/** Its path queue cannot keep up with a new target for everyone in every tick, so they take turns. */
const TICKS_PER_TARGET = 30;
const RADIUS = 0.4;

interface Vector extends Point {
  readonly z: number;
}

interface Agent {
  position(): Vector;
  requestMoveTarget(target: Vector): boolean;
}

/** Two upward triangles for each open cell. */
function floorOf({ width, height, tiles }: TileMap): [positions: number[], indices: number[]] {
  const positions: number[] = [];
  const indices: number[] = [];
  for (let z = 0; z <= height; z++) {
    for (let x = 0; x <= width; x++) {
      const corner = positions.push(x, 0, z) / 3 - 1;
      const below = corner + width + 1;
      if (x === width || z === height || tiles[z * width + x] === WALL) continue;
      indices.push(corner, below, corner + 1, corner + 1, below, below + 1);
    }
  }
  return [positions, indices];
}

function centreOf({ x, y }: Point): Vector {
  return { x: x + 0.5, y: 0, z: y + 0.5 };
}

/** Microseconds for each tick, or `null` without the package. Choosing the targets is not timed. */
export async function timeRecastBattle(
  { map, crowd: armies }: Battle,
  chooseTargets: (units: readonly Pick<Unit, 'x' | 'y' | 'team'>[]) => Trip[],
): Promise<number[] | null> {
  const recast = await import(PACKAGE).catch((error) => {
    if (error.code !== 'ERR_MODULE_NOT_FOUND') throw error;
  });
  if (!recast) return null;
  const { generateSoloNavMesh } = await import(`${PACKAGE}/generators`);
  await recast.init();
  const { navMesh, error } = generateSoloNavMesh(...floorOf(map), { cs: 0.25, ch: 0.2, walkableRadius: 1 });
  if (!navMesh) throw new Error(`${PACKAGE} could not build its mesh: ${error}`);

  const units = [...armies];
  const crowd = new recast.Crowd(navMesh, { maxAgents: units.length, maxAgentRadius: RADIUS });
  const maxSpeed = BATTLE_SPEED * TICKS_PER_SECOND;
  const options = {
    radius: RADIUS,
    height: 1,
    maxSpeed,
    maxAcceleration: 8 * maxSpeed,
    collisionQueryRange: 4 * RADIUS,
  };
  const agents: Agent[] = units.map((unit) => crowd.addAgent(centreOf(unit), options));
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
  navMesh.destroy();
  return times;
}
