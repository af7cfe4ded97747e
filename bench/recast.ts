// recast-navigation's crowd, which steers discs over a mesh: the peer of crowds and of swarms.
import { Crowd, init } from 'recast-navigation';
import { generateSoloNavMesh } from 'recast-navigation/generators';
import { type Point, type TileMap, WALL } from '../scenes/tile-map.js';

const TICKS_PER_SECOND = 30;

/** Its agents go by their place in the list of starts. Points are in cells. */
export interface RecastPeer {
  send(agent: number, goal: Point): void;
  tick(): void;
  places(): Point[];
  dispose(): void;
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

/** `speed` is in cells a tick. Agents heed neighbours about as far off as a swarm's do, and keep their other defaults. */
export async function recastPeer(
  map: TileMap,
  starts: readonly Point[],
  radius: number,
  speed: number,
): Promise<RecastPeer> {
  await init();
  const built = generateSoloNavMesh(...floorOf(map), { cs: 0.25, ch: 0.2, walkableRadius: 1 });
  if (!built.success) throw new Error(`recast-navigation could not build its mesh: ${built.error}`);
  const crowd = new Crowd(built.navMesh, { maxAgents: starts.length, maxAgentRadius: radius });
  const maxSpeed = speed * TICKS_PER_SECOND;
  const options = { radius, height: 1, maxSpeed, maxAcceleration: 8 * maxSpeed, collisionQueryRange: 4 * radius };
  const agents = starts.map(({ x, y }) => crowd.addAgent({ x, y: 0, z: y }, options));
  return {
    send: (agent, { x, y }) => agents[agent].requestMoveTarget({ x, y: 0, z: y }),
    tick: () => crowd.update(1 / TICKS_PER_SECOND),
    places: () => agents.map((agent) => agent.position()).map(({ x, z }) => ({ x, y: z })),
    dispose(): void {
      crowd.destroy();
      built.navMesh.destroy();
    },
  };
}
