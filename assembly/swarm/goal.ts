// What fulfils an order: for an agent where it stands, and for the positions at which its way may end.
import { Point, Points } from '../base/geometry';
import { Clearance } from '../map/clearance';
import { Agent, centreOf, lengthOf } from './agent';
import { isInSight } from './lines';
import { Swarm } from './swarm';
import { Task } from './terms';

/** An agent aims for this share of its range, so that rounding cannot leave it short. */
export const WELL_WITHIN: f64 = 0.995;

/** Whether an agent that moves or chases has its goal in range. */
export function isInRange(swarm: Swarm, agent: Agent): bool {
  const isChasing = agent.task == Task.Chase;
  const x = isChasing ? agent.quarry.x : agent.goalX;
  const y = isChasing ? agent.quarry.y : agent.goalY;
  const range = agent.range;
  if ((x - agent.x) * (x - agent.x) + (y - agent.y) * (y - agent.y) > range * range) return false;
  return isChasing ? isInSight(swarm.walls, agent.x, agent.y, x, y) : agent.task == Task.MoveTo;
}

/** Along one axis: the nearest to `goal` that a centre can be while its disc stays within the square at `coordinate`. */
export function nearestInSquare(coordinate: i32, radius: f64, goal: f64): f64 {
  const width = ceil(2 * radius);
  const middle = centreOf(coordinate, <i32>width);
  return min(max(goal, middle - (width / 2 - radius)), middle + (width / 2 - radius));
}

export function covers(chart: Clearance, position: Point, cell: Point): bool {
  const width = <u32>chart.agentWidth;
  return <u32>(Points.x(cell) - Points.x(position)) < width && <u32>(Points.y(cell) - Points.y(position)) < width;
}

/**
 * Lists in the swarm's `targets` the open positions that cover the cell of (x, y), or from which a disc of this radius
 * has that point within `range`, and for a chase in sight.
 */
export function listTargets(swarm: Swarm, task: Task, x: f64, y: f64, range: f64, radius: f64): void {
  const chart = swarm.charts[<i32>ceil(2 * radius)];
  const cell = swarm.walls.cellAt(x, y);
  const reach = <i32>min<f64>(ceil(range), i16.MAX_VALUE);
  const left = max(Points.x(cell) - reach - chart.agentWidth + 1, 0);
  const right = min(Points.x(cell) + reach, chart.width - 1);
  const bottom = min(Points.y(cell) + reach, chart.height - 1);
  swarm.targets.length = 0;
  for (let row = max(Points.y(cell) - reach - chart.agentWidth + 1, 0); row <= bottom; row++) {
    const spotY = nearestInSquare(row, radius, y);
    for (let column = left; column <= right; column++) {
      const position = Points.at(column, row);
      if (!chart.isOpen(position)) continue;
      if (!covers(chart, position, cell)) {
        const spotX = nearestInSquare(column, radius, x);
        if (lengthOf(spotX - x, spotY - y) > range) continue;
        if (task == Task.Chase && !isInSight(swarm.walls, spotX, spotY, x, y)) continue;
      }
      swarm.targets.push().point = position;
    }
  }
}

/** The range that an agent's targets are listed for. One that must touch its quarry makes for the quarry's own cell. */
export function plannedRange(agent: Agent): f64 {
  return agent.gap > 0 ? agent.range : 0;
}
