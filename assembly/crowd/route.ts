// A unit's own way: planned as `findPath` would, and kept as a stack of positions.
import { Compass, Direction, Point } from '../base/geometry';
import { create, exists, List, none } from '../base/memory';
import { NO_POINT, NO_RANGE, Order, Outcome } from '../base/terms';
import { Move, NO_MOVE } from '../map/moves';
import { Boards } from '../map/sector';
import { findPath } from '../query/find-path';
import { beginQuery, setLimits, setSight, setTargets } from '../query/query';
import { ANY_GAP, isHeeded, isPursuit, rangeTo, reachOf } from './arrival';
import { listNearby, Seek, sortById } from './census';
import { lastCellOf } from './footprint';
import { addPositions } from './goals';
import { Crowd } from './records';
import { START } from './scout';
import { moveOnto, timeAfter } from './step';
import { Guide, Unit, Wait, Waypoint } from './unit';

/** After an edit, about this many units a step look for a better way. Any whose way is cut do so at once. */
const REPLANS_PER_STEP: i32 = 32;
/** Steps between searches for an enemy when none can be reached. */
const SEARCH_INTERVAL: f64 = 16;

export function routeLength(unit: Unit): i32 {
  return exists(unit.route) ? unit.route.length : 0;
}

/** Makes room for a route of `length` positions. Call it before changing anything, since memory may run out. */
export function reserveRoute(unit: Unit, length: i32): List<Waypoint> {
  if (!exists(unit.route)) unit.route = create<List<Waypoint>>();
  unit.route.reserve(length);
  return unit.route;
}

/** The next move of the route; `NO_MOVE` if it has ended or an edit has cut it. */
export function routeMove(unit: Unit): Move {
  return routeLength(unit) > 0 ? moveOnto(unit, unit.route.last().point) : NO_MOVE;
}

/** Makes the route the way that the crowd's search took to `node`. */
export function routeToNode(crowd: Crowd, unit: Unit, node: i32): void {
  const nodes = crowd.scout.nodes;
  let length = 0;
  for (let at = node; at != START; at = nodes[at].parent) length++;
  const route = reserveRoute(unit, length);
  for (route.length = 0; node != START; node = nodes[node].parent) route.push().point = nodes[node].point;
}

/** Makes the route the path that the crowd's query asks for, and returns its cost. Infinity leaves it as it was. */
function findRoute(crowd: Crowd, unit: Unit): f64 {
  const query = crowd.query;
  if (query.targetCount == 0 || findPath(query, unit.kind.hierarchy) == Outcome.NoPath) return Infinity;
  const legs = query.legs;
  const route = reserveRoute(unit, <i32>legs.last().index);
  route.length = 0;
  for (let i = legs.length - 1; i > 0; i--) {
    const leg = legs[i];
    const steps = <i32>(leg.index - legs[i - 1].index);
    for (let back = 0; back < steps; back++) {
      route.push().point = <Point>leg.end - Compass.delta(<Direction>leg.direction) * back;
    }
  }
  return legs.last().cost;
}

function findRouteToGoals(crowd: Crowd, unit: Unit): f64 {
  const boards = crowd.goals.boards;
  const targets = crowd.targets;
  targets.length = 0;
  for (let i = 0; i < boards.length; i++) {
    for (let rest = boards[i].board; rest != 0; rest &= rest - 1) {
      targets.push().point = Boards.pointOf(boards[i].origin, <i32>ctz(rest));
    }
  }
  beginQuery(crowd.query, unit.kind.clearance, unit.at, unit.heading);
  setTargets(crowd.query, targets.items.asBytes().as<Point>(), targets.length, NO_RANGE);
  return findRoute(crowd, unit);
}

function planMove(crowd: Crowd, unit: Unit): f64 {
  const aim = unit.aim;
  const query = crowd.query;
  beginQuery(query, unit.kind.clearance, unit.at, unit.heading);
  setTargets(query, aim.goals, aim.goalCount, aim.range);
  if (exists(aim.sight)) setSight(query, aim.sight.tiles);
  setLimits(query, Infinity, true, aim.nearest);
  return findRoute(crowd, unit);
}

/** Of the crowd's `nearby`, the one nearest where the route ends. */
function enemyAtEnd(crowd: Crowd, unit: Unit): Unit {
  const end = unit.route.length > 0 ? unit.route[0].point : unit.at;
  let best = crowd.nearby[0].unit;
  for (let i = 1; i < crowd.nearby.length; i++) {
    const enemy = crowd.nearby[i].unit;
    if (rangeTo(unit, end, enemy) < rangeTo(unit, end, best)) best = enemy;
  }
  return best;
}

/** Plans to the enemies in a square that widens until none outside it could be nearer on foot. */
function planToNearestEnemy(crowd: Crowd, unit: Unit): f64 {
  const aim = unit.aim;
  const widest = aim.within == NO_RANGE ? ANY_GAP : aim.within;
  let cost: f64 = Infinity;
  let known = 0;
  let gap = 0;
  do {
    gap = min(max(2 * gap, reachOf(aim) + 2), widest);
    const enemies = listNearby(crowd, unit.at, lastCellOf(unit), gap, Seek.Enemies, unit.team);
    if (enemies.length > known) {
      known = enemies.length;
      sortById(enemies);
      crowd.goals.clear(unit.kind.clearance);
      for (let i = 0; i < known; i++) {
        const enemy = enemies[i].unit;
        if (isHeeded(unit, unit.at, enemy)) addPositions(crowd.goals, aim, enemy.at, lastCellOf(enemy), true);
      }
      cost = findRouteToGoals(crowd, unit);
      if (cost < Infinity) unit.quarry = enemyAtEnd(crowd, unit);
    }
  } while (gap < widest && cost > <f64>(gap - reachOf(aim) + 1) * unit.kind.clearance.cheapest);
  return cost;
}

function plan(crowd: Crowd, unit: Unit): void {
  const aim = unit.aim;
  const lengthBefore = unit.guide == Guide.Route ? routeLength(unit) : 0;
  let cost: f64;
  crowd.goals.clear(unit.kind.clearance);
  if (aim.order == Order.Engage) {
    cost = planToNearestEnemy(crowd, unit);
  } else if (aim.order == Order.Chase) {
    addPositions(crowd.goals, aim, aim.quarry.at, lastCellOf(aim.quarry), true);
    cost = findRouteToGoals(crowd, unit);
    unit.quarry = aim.quarry;
  } else {
    cost = planMove(crowd, unit);
  }
  if (cost == Infinity && exists(unit.route)) unit.route.length = 0;
  if (cost == Infinity && aim.order == Order.Engage) {
    unit.quarry = none<Unit>();
    unit.retryAt = timeAfter(crowd, unit, SEARCH_INTERVAL);
  }
  const length = routeLength(unit);
  // Each plan is only near the best, so one at every step can lead in a circle. Somewhere on it the route grows.
  if (lengthBefore > 0 && length > lengthBefore) unit.steadyUntil = unit.steps + ++unit.longerPlans;
  unit.guide = Guide.Route;
  unit.end = cost == Infinity ? NO_POINT : length > 0 ? unit.route[0].point : unit.at;
  unit.mapVersion = crowd.mapVersion;
  unit.quarryAt = exists(unit.quarry) ? unit.quarry.at : NO_POINT;
  // Where a far quarry has moved to makes little difference yet.
  unit.replanLength = (length * 3) >> 2;
  unit.rejoinLength = i32.MAX_VALUE;
}

/** Whether the unit that its route leads to has moved, gone, or changed sides. */
export function hasLostQuarry(unit: Unit): bool {
  const quarry = unit.quarry;
  if (!exists(quarry)) return unit.quarryAt != NO_POINT;
  return quarry.at != unit.quarryAt || (unit.aim.order == Order.Engage && quarry.team == unit.team);
}

export function isRouteOutOfDate(crowd: Crowd, unit: Unit): bool {
  const length = routeLength(unit);
  if (unit.guide != Guide.Route) return true;
  if (length > unit.rejoinLength) return false;
  if (isPursuit(unit.aim)) {
    if (unit.quarryAt == NO_POINT && crowd.time >= unit.retryAt) return true;
    if (hasLostQuarry(unit) && (length <= unit.replanLength || unit.wait >= Wait.Queue)) return true;
    // Another enemy may have come nearer.
    if (unit.aim.order == Order.Engage && length > 0 && length <= unit.replanLength && unit.wait == Wait.None)
      return true;
  }
  if (length == 0) return unit.mapVersion != crowd.mapVersion || (unit.end != NO_POINT && unit.end != unit.at);
  if (unit.mapVersion == crowd.mapVersion || unit.steps < unit.steadyUntil) return false;
  const count = unit.wait == Wait.None ? unit.steps : crowd.tick;
  return (count + unit.id) % (1 + crowd.units.length / REPLANS_PER_STEP) == 0;
}

/** The next move of a unit that finds its own way, or `NO_MOVE` if there is none. */
export function chooseRouteMove(crowd: Crowd, unit: Unit): Move {
  if (!isRouteOutOfDate(crowd, unit)) {
    const move = routeMove(unit);
    if (move != NO_MOVE || routeLength(unit) == 0) return move;
  }
  plan(crowd, unit);
  return routeMove(unit);
}
