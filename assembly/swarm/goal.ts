// What fulfils an order: for an agent where it stands, and for the positions at which its way may end.
import { gapTo, Point, Points } from '../base/geometry';
import { NO_POINT } from '../base/terms';
import { Clearance } from '../map/clearance';
import { Agent, centreOf, Ending, lengthOf } from './agent';
import { isInSight } from './lines';
import { Swarm } from './swarm';
import { Task } from './terms';

/** An agent aims for this share of its range, so that rounding cannot leave it short. */
export const WELL_WITHIN: f64 = 0.995;

/** A number that changes with the map, and with the field that the agent follows. */
export function stampOf(swarm: Swarm, agent: Agent): f64 {
  return agent.task == Task.Follow ? swarm.edit + agent.lure.stamp : swarm.edit;
}

/** Whether an agent has its goal in range. Amid others, all of the position at the bottom of a field will do. */
export function isInRange(swarm: Swarm, agent: Agent): bool {
  if (agent.task == Task.Follow)
    return (
      agent.crowded &&
      agent.ending == Ending.Spot &&
      agent.stamp == stampOf(swarm, agent) &&
      agent.position == agent.route.last().point
    );
  const isChasing = agent.task == Task.Chase;
  const x = isChasing ? agent.quarry.x : agent.goalX;
  const y = isChasing ? agent.quarry.y : agent.goalY;
  const range = agent.range;
  if ((x - agent.x) * (x - agent.x) + (y - agent.y) * (y - agent.y) > range * range) return false;
  return !isChasing || isInSight(swarm.walls, agent.x, agent.y, x, y);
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
 * Lists in the swarm's `targets` the open positions from which a disc of this radius has (x, y) within `range`. For a
 * chase it must be in sight too, and any that covers its cell will do. Otherwise, of those, the best centred one will.
 */
export function listTargets(swarm: Swarm, task: Task, x: f64, y: f64, range: f64, radius: f64): void {
  const chart = swarm.charts[<i32>ceil(2 * radius)];
  const cell = swarm.walls.cellAt(x, y);
  const reach = <i32>min<f64>(ceil(range), i16.MAX_VALUE);
  const left = max(Points.x(cell) - reach - chart.agentWidth + 1, 0);
  const right = min(Points.x(cell) + reach, chart.width - 1);
  const bottom = min(Points.y(cell) + reach, chart.height - 1);
  let centred = NO_POINT;
  let least: f64 = Infinity;
  swarm.targets.length = 0;
  for (let row = max(Points.y(cell) - reach - chart.agentWidth + 1, 0); row <= bottom; row++) {
    const spotY = nearestInSquare(row, radius, y);
    for (let column = left; column <= right; column++) {
      const position = Points.at(column, row);
      if (!chart.isOpen(position)) continue;
      const spotX = nearestInSquare(column, radius, x);
      const isCovering = covers(chart, position, cell);
      const offCentre = lengthOf(centreOf(column, chart.agentWidth) - x, centreOf(row, chart.agentWidth) - y);
      if (isCovering && offCentre < least) {
        least = offCentre;
        centred = position;
      }
      const isNear = lengthOf(spotX - x, spotY - y) <= range;
      const willDo = task == Task.Chase ? isCovering || (isNear && isInSight(swarm.walls, spotX, spotY, x, y)) : isNear;
      if (willDo) swarm.targets.push().point = position;
    }
  }
  if (centred != NO_POINT && task != Task.Chase && (swarm.targets.length == 0 || range > 0))
    swarm.targets.push().point = centred;
}

/** Lists in the swarm's empty `targets` the open positions that are nearest a cell, as the `nearest` of `findPath` measures it. */
export function listNearest(swarm: Swarm, chart: Clearance, cell: Point): void {
  const x = Points.x(cell);
  const y = Points.y(cell);
  const last = chart.agentWidth - 1;
  let least = i32.MAX_VALUE;
  for (let reach = 1; reach < 2 * (chart.width + chart.height); reach *= 2) {
    for (let row = max(y - reach - last, 0); row <= min(y + reach, chart.height - 1); row++) {
      for (let column = max(x - reach - last, 0); column <= min(x + reach, chart.width - 1); column++) {
        const dx = gapTo(x, column, column + last);
        const dy = gapTo(y, row, row + last);
        const gap = dx * dx + dy * dy;
        if (gap > least || !chart.isOpen(Points.at(column, row))) continue;
        if (gap < least) swarm.targets.length = 0;
        least = gap;
        swarm.targets.push().point = Points.at(column, row);
      }
    }
    if (least <= reach * reach) return;
  }
}

/** The range that an agent's targets are listed for. One that must touch its quarry makes for the quarry's own cell. */
export function plannedRange(agent: Agent): f64 {
  return agent.gap > 0 ? agent.range : 0;
}
