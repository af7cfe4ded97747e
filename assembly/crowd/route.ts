// Planning a unit's own route, as `findPath` would.
import { Compass, Direction, Point, Points } from '../base/geometry';
import { exists, none } from '../base/memory';
import { NO_POINT, NO_RANGE, Order, Outcome, SECTOR_SIDE, SECTOR_WORK, State } from '../base/terms';
import { Boards } from '../map/sector';
import { Terrain } from '../map/terrain';
import { findPath } from '../query/find-path';
import { beginQuery, setContact, setLimits, setMinRange, setSight, setTargets } from '../query/query';
import { isInReach, isInSight, isThereAt, reachOf } from './arrival';
import { standsFirm } from './barrier';
import { listNearby, Seek } from './census';
import { overlaps, rangeTo } from './footprint';
import { addPositions } from './goals';
import { Crowd } from './records';
import { sortEntries } from './sort';
import { Aim, Kind, Unit } from './unit';
import { cutRoute, endOfWay, extendRoute, reserveRoute } from './way';

/** Whom a route keeps clear of. */
export enum Avoid {
  Nobody,
  /** Those who stand firm. */
  Firm,
  /** Those too who have arrived where the unit would have. */
  Rivals,
}

export function hasManyEnds(aim: Aim): bool {
  return aim.order != Order.Follow && (aim.goalCount != 1 || aim.range != NO_RANGE);
}

/** Whether the kind's searches have wasted more than its hierarchy would cost. */
export function needsHierarchy(kind: Kind): bool {
  return kind.wasted > 1;
}

/** Answers the crowd's query. The path is in its legs. */
export function search(crowd: Crowd, kind: Kind): Outcome {
  const query = crowd.query;
  const outcome = query.destination.count == 0 ? Outcome.NoPath : findPath(query, kind.hierarchy);
  if (query.terrain.isBare && !exists(kind.hierarchy)) {
    // The hierarchy takes about as long as this many searches of the whole map.
    kind.wasted += query.wasted / (8.0 * SECTOR_WORK * kind.clearance.sectorCount);
    if (needsHierarchy(kind)) crowd.paused = true;
  }
  return outcome;
}

/** Sets the crowd's query to the goals of a `MoveTo`. */
export function setGoals(crowd: Crowd, aim: Aim, nearest: bool): void {
  const query = crowd.query;
  setTargets(query, aim.goals, aim.goalCount, aim.range);
  setMinRange(query, aim.minRange);
  if (exists(aim.sight)) setSight(query, aim.sight.tiles);
  setContact(query, aim.kind.tiles);
  setLimits(query, Infinity, true, nearest);
}

/** Closes the positions at which the unit would overlap those it avoids. One on its only `end` is left for later. */
function closeOthers(crowd: Crowd, unit: Unit, avoid: Avoid, end: Point): void {
  for (let i = 0; i < crowd.units.length; i++) {
    const other = crowd.units[i].unit;
    if (other == unit || other.kind.layer != unit.kind.layer) continue;
    const isRival = avoid == Avoid.Rivals && other.state == State.Arrived && isThereAt(crowd, unit, other.at);
    if (!(isRival || standsFirm(crowd, other, unit.team)) || (end != NO_POINT && overlaps(unit, end, other, other.at)))
      continue;
    const left = max(Points.x(other.at) - unit.kind.width + 1, 0);
    for (let y = max(Points.y(other.at) - unit.kind.height + 1, 0); y <= Points.y(other.lastCell); y++) {
      for (let x = left; x <= Points.x(other.lastCell); x++) crowd.query.terrain.close(Points.at(x, y));
    }
  }
  // What a search really takes depends on which tables were at hand, and that must not show.
  crowd.work += crowd.units.length / 4 + unit.kind.clearance.sectorCount * 2;
}

/** Closes the positions that a followed field avoids. */
function closeAvoided(crowd: Crowd, avoided: Terrain): void {
  for (let y = 0; y < crowd.height && avoided.hasWalls; y += SECTOR_SIDE) {
    for (let x = 0; x < crowd.width; x += SECTOR_SIDE) {
      for (let rest = avoided.closedIn(Points.at(x, y)); rest != 0; rest &= rest - 1)
        crowd.query.terrain.close(Boards.pointOf(Points.at(x, y), <i32>ctz(rest)));
    }
  }
}

/** Searches for a path to the crowd's `goals`, or for `MoveTo` to the aim's. Returns its cost, or Infinity. */
function findWay(crowd: Crowd, unit: Unit, aim: Aim, avoid: Avoid): f64 {
  const query = crowd.query;
  const targets = crowd.targets;
  const end = avoid == Avoid.Firm && !hasManyEnds(aim) ? endOfWay(unit) : NO_POINT;
  beginQuery(query, unit.kind.clearance, unit.at, unit.heading);
  if (avoid != Avoid.Nobody) closeOthers(crowd, unit, avoid, end);
  if (exists(aim.field)) closeAvoided(crowd, aim.field.terrain);
  targets.length = 0;
  if (end != NO_POINT) targets.push().point = end;
  for (let i = 0; aim.isPursuit && i < crowd.goals.boards.length; i++) {
    const board = crowd.goals.boards[i];
    for (let rest = board.board; rest != 0; rest &= rest - 1)
      targets.push().point = Boards.pointOf(board.origin, <i32>ctz(rest));
  }
  if (end != NO_POINT || aim.isPursuit)
    setTargets(query, targets.items.asBytes().as<Point>(), targets.length, NO_RANGE);
  else setGoals(crowd, aim, aim.nearest && avoid == Avoid.Nobody);
  return search(crowd, unit.kind) == Outcome.NoPath ? Infinity : query.legs.last().cost;
}

/** Lists in `enemies`, nearest first, the enemies within `gap` that the unit heeds. It keeps after one that has not moved. */
function listEnemies(crowd: Crowd, unit: Unit, gap: i32): void {
  const within = unit.told.within;
  const kept = exists(unit.quarry) && unit.quarry.at == unit.basis ? unit.quarry : none<Unit>();
  const nearby = listNearby(crowd, unit.at, unit.lastCell, gap, Seek.Enemies, unit.team);
  let listed = !exists(kept) || kept.team == unit.team;
  for (let i = 0; i < nearby.length; i++) listed = listed || nearby[i].unit == kept;
  if (!listed) nearby.push().unit = kept;
  crowd.enemies.length = 0;
  for (let i = 0; i < nearby.length; i++) {
    const enemy = nearby[i].unit;
    const range = rangeTo(unit, unit.at, enemy);
    if (within != NO_RANGE && range > within && enemy != kept) continue;
    const entry = crowd.enemies.push();
    entry.unit = enemy;
    entry.key = ((<u64>range) << 32) | enemy.id;
  }
  sortEntries(crowd, crowd.enemies);
}

/** Searches for a path to the few nearest enemies, and to ever more while it is long. Returns its cost. */
function findEnemy(crowd: Crowd, unit: Unit, avoid: Avoid): f64 {
  const aim = unit.told;
  const enemies = crowd.enemies;
  const widest = aim.within == NO_RANGE ? crowd.width + crowd.height : aim.within;
  let gap = min(reachOf(aim) + 2, widest);
  let cost: f64 = Infinity;
  let count = 0;
  listEnemies(crowd, unit, gap);
  for (let most = 4; ; most *= 4) {
    while (gap < widest && (enemies.length <= count || gap < <i32>(enemies[count].key >> 32))) {
      gap = min(gap + max(gap >> 2, SECTOR_SIDE), widest);
      listEnemies(crowd, unit, gap);
    }
    if (enemies.length <= count) break;
    // Among many, one that is not much nearer as the crow flies than this one is on foot is not worth another search.
    const steps = <i32>(enemies[count].key >> 32) + 1 - (exists(aim.sight) ? 0 : reachOf(aim));
    if (cost <= <f64>(count < 16 ? steps : steps + (steps >> 1)) * unit.kind.clearance.cheapest) break;
    count = min(most, enemies.length);
    crowd.work += count * min(reachOf(aim), SECTOR_WORK);
    crowd.goals.clear(unit.kind.clearance);
    for (let i = 0; i < count; i++) addPositions(crowd.goals, aim, enemies[i].unit.at, enemies[i].unit.lastCell, true);
    cost = findWay(crowd, unit, aim, avoid);
  }
  return cost;
}

/**
 * Lists in the crowd's `targets` the cheapest route by `aim`, which is the unit's own or the one that it was told. It
 * is empty if the unit is as near as it can get. Returns false if there is none.
 */
export function findRoute(crowd: Crowd, unit: Unit, aim: Aim, avoid: Avoid): bool {
  if (aim.order == Order.Chase) {
    crowd.goals.clear(unit.kind.clearance);
    addPositions(crowd.goals, aim, aim.quarry.at, aim.quarry.lastCell, true);
  }
  if ((aim.order == Order.Engage ? findEnemy(crowd, unit, avoid) : findWay(crowd, unit, aim, avoid)) == Infinity)
    return false;
  const legs = crowd.query.legs;
  crowd.targets.length = 0;
  for (let i = 1; i < legs.length; i++) {
    const delta = Compass.delta(<Direction>legs[i].direction);
    for (let back = <i32>(legs[i].index - legs[i - 1].index) - 1; back >= 0; back--) {
      crowd.targets.push().point = <Point>legs[i].end - delta * back;
    }
  }
  return true;
}

/** Gives the unit the route that `findRoute` finds. Returns false, and changes nothing, if there is none. */
export function planRoute(crowd: Crowd, unit: Unit, aim: Aim, avoid: Avoid): bool {
  if (!findRoute(crowd, unit, aim, avoid)) return false;
  const length = crowd.targets.length;
  reserveRoute(unit, length + 1);
  cutRoute(crowd, unit, 0);
  for (let i = length - 1; i >= 0; i--) extendRoute(crowd, unit, crowd.targets[i].point);
  const end = <Point>crowd.query.legs.last().end;
  let quarry = aim.quarry;
  for (let i = 0; aim.order == Order.Engage && i < crowd.enemies.length && !exists(quarry); i++) {
    const enemy = crowd.enemies[i].unit;
    if (isInReach(aim, end, enemy.at, enemy.lastCell) && isInSight(aim, end, enemy.at, enemy.lastCell)) quarry = enemy;
  }
  unit.quarry = quarry;
  if (exists(quarry)) unit.basis = quarry.at;
  // Where a far quarry has moved to, or which is the nearest, makes little difference yet.
  unit.replanLength = exists(quarry) ? (length * 3) >> 2 : 0;
  crowd.work += 8 * length + 64;
  return true;
}
