import { Grid, Pathfinder, Swarm } from '../../js/index.js';
import { RADIUS, SPEED } from '../../scenes/swarms.js';

/** A swarm on a grid, or on a picture of one. */
export function swarmOn(map, finderOptions = {}, options = {}) {
  const grid = typeof map === 'string' ? Grid.fromText(map) : map;
  const finder = new Pathfinder(grid, finderOptions);
  return { grid, finder, swarm: new Swarm(finder, options) };
}

/** A scene's walkers, on their way. */
export function load({ map, walkers }) {
  const { grid, finder, swarm } = swarmOn(Grid.fromArray(map.width, map.height, map.tiles));
  const agents = walkers.map(({ x, y, goal, radius = RADIUS, speed = SPEED }) => {
    const agent = swarm.add({ x, y }, { radius, speed });
    agent.moveTo(goal);
    return agent;
  });
  const dispose = () => {
    for (const resource of [swarm, finder, grid]) resource.dispose();
  };
  return { grid, finder, swarm, agents, dispose };
}

export const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

export function countStates(agents) {
  const counts = {};
  for (const { state } of agents) counts[state] = (counts[state] ?? 0) + 1;
  return counts;
}

export const placeOf = ({ x, y, state }) => ({ x, y, state });

/** The places that an agent passes on its way to rest. */
export function trailOf(swarm, agent, dt = 0.1) {
  const trail = [placeOf(agent)];
  do {
    swarm.tick(dt);
    trail.push(placeOf(agent));
  } while (agent.state === 'moving' && trail.length < 50_000);
  return trail;
}
