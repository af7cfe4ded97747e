// Writing down an agent's way: stations, which are the positions of a square as wide as it is, and then an end.
import { Point, Points } from '../base/geometry';
import { create, exists, List } from '../base/memory';
import { Agent, centreOf, Ending, Station } from './agent';
import { covers, nearestInSquare, stampOf } from './goal';
import { Swarm } from './swarm';
import { clearOfWalls } from './walls';

/** Forgets the old way, and makes room for this many stations. */
export function beginWay(swarm: Swarm, agent: Agent, stations: i32): void {
  if (!exists(agent.route)) agent.route = create<List<Station>>();
  agent.route.reserve(stations);
  agent.route.length = 0;
  agent.station = 0;
  agent.plannedX = agent.goalX;
  agent.plannedY = agent.goalY;
  agent.stamp = stampOf(swarm, agent);
  agent.drift = 0;
}

export function addStation(agent: Agent, point: Point, left: f64): void {
  const station = agent.route[agent.route.length++];
  station.point = point;
  station.left = <f32>left;
}

export function endAt(agent: Agent, ending: Ending, x: f64, y: f64, left: f32): void {
  agent.ending = ending;
  agent.endX = x;
  agent.endY = y;
  agent.endLeft = left;
}

/** Ends the way in the middle of its last station. */
export function endAtStation(agent: Agent, ending: Ending): void {
  const last = agent.route.last();
  const x = centreOf(Points.x(last.point), agent.width);
  endAt(agent, ending, x, centreOf(Points.y(last.point), agent.width), last.left);
}

export function endAtLink(agent: Agent, landing: Point, fare: f64): void {
  // What has been paid toward the same link stays paid.
  if (agent.landing != landing) agent.fare = fare;
  agent.landing = landing;
  endAtStation(agent, Ending.Link);
}

/** Ends the way as near the goal as the last station allows. */
export function endNearGoal(swarm: Swarm, agent: Agent, ending: Ending): void {
  const walls = swarm.walls;
  const last = agent.route.last().point;
  let x = nearestInSquare(Points.x(last), agent.radius, agent.goalX);
  let y = nearestInSquare(Points.y(last), agent.radius, agent.goalY);
  if (covers(swarm.charts[agent.width], last, walls.cellAt(agent.goalX, agent.goalY))) {
    ending = Ending.Goal;
    if (clearOfWalls(walls, agent.goalX, agent.goalY, agent.radius)) {
      x = walls.x;
      y = walls.y;
    }
  }
  endAt(agent, ending, x, y, 0);
}
