// A scene in recast-navigation's crowd, which steers discs over a mesh.
import { Crowd, init } from 'recast-navigation';
import { generateSoloNavMesh } from 'recast-navigation/generators';
import { RADIUS, SPEED, type SwarmScene } from '../../scenes/swarms.js';
import { type Point, type TileMap, WALL } from '../../scenes/tile-map.js';

const TICKS_PER_SECOND = 30;

/** Something that moves a scene's walkers. */
export interface Mover {
  tick(): void;
  places(): Point[];
  dispose(): void;
}

/** Two upward triangles for each open cell. */
export function floorOf({ width, height, tiles }: TileMap): [positions: number[], indices: number[]] {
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

/** Its mesh is built here, and is not timed. It heeds neighbours about as far off as a swarm does, and keeps its other defaults. */
export async function recastMover({ map, walkers }: SwarmScene): Promise<Mover> {
  await init();
  const built = generateSoloNavMesh(...floorOf(map), { cs: 0.25, ch: 0.2, walkableRadius: 1 });
  if (!built.success) throw new Error(`recast-navigation could not build its mesh: ${built.error}`);
  const crowd = new Crowd(built.navMesh, { maxAgents: walkers.length, maxAgentRadius: RADIUS });
  const maxSpeed = SPEED * TICKS_PER_SECOND;
  const options = {
    radius: RADIUS,
    height: 1,
    maxSpeed,
    maxAcceleration: 8 * maxSpeed,
    collisionQueryRange: 4 * RADIUS,
  };
  const agents = walkers.map(({ x, y, goal }) => {
    const agent = crowd.addAgent({ x, y: 0, z: y }, options);
    agent.requestMoveTarget({ x: goal.x, y: 0, z: goal.y });
    return agent;
  });
  return {
    tick: () => crowd.update(1 / TICKS_PER_SECOND),
    places: () => agents.map((agent) => agent.position()).map(({ x, z }) => ({ x, y: z })),
    dispose(): void {
      crowd.destroy();
      built.navMesh.destroy();
    },
  };
}
