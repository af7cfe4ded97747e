// What js/ asks of a crowd between ticks. None of it changes what the units will do.
import { Point } from '../base/geometry';
import { exists, none, Span } from '../base/memory';
import { Lattice, NO_POINT, Order, State } from '../base/terms';
import { Query } from '../query/query';
import { listNearby, Seek } from './census';
import { layOutFlow } from './flow';
import { rangeBetween } from './footprint';
import { purge } from './members';
import { Crowd } from './records';
import { Avoid, findRoute } from './route';
import { sortEntries } from './sort';
import { Unit } from './unit';
import { wayAfter } from './way';

export function unitAt(crowd: Crowd, point: Point, layer: i32): Unit {
  const owners = crowd.layers[layer].owners;
  return exists(owners) ? owners[crowd.indexOf(point)] : none<Unit>();
}

/**
 * Writes the ids of the units within `range` of a cell to `out`, which has room for all, nearest and then oldest first.
 * Returns how many there are. With `enemies`, it leaves out those of `team`.
 */
export function listNear(
  crowd: Crowd,
  lattice: Lattice,
  point: Point,
  range: i32,
  enemies: bool,
  team: i32,
  out: Span<i32>,
): i32 {
  const units = listNearby(crowd, point, point, range, enemies ? Seek.Enemies : Seek.Anyone, team);
  const found = crowd.enemies;
  found.length = 0;
  for (let i = 0; i < units.length; i++) {
    const unit = units[i].unit;
    const distance = rangeBetween(lattice, point, point, unit.at, unit.lastCell);
    if (distance <= range) found.push().key = ((<u64>distance) << 32) | unit.id;
  }
  sortEntries(crowd, found);
  for (let i = 0; i < found.length; i++) out[i] = <i32>found[i].key;
  return found.length;
}

/** Lists the positions that the unit means to walk, and returns how many there are. `wayOf` has them. */
export function listWay(crowd: Crowd, query: Query, unit: Unit): i32 {
  const aim = unit.aim;
  const way = crowd.targets;
  let point = unit.at;
  purge(crowd);
  if (exists(aim.flow)) layOutFlow(crowd, aim.flow);
  way.length = 0;
  for (let i = 0; i < crowd.script.length && unit.scripted > 0; i++) {
    if (crowd.script[i].unit == unit) way.push().point = point = crowd.script[i].to;
  }
  if (unit.state != State.Moving || unit.speed == 0) return way.length;
  point = wayAfter(unit, point, 0);
  for (let steps = 1; point != NO_POINT; point = wayAfter(unit, point, steps++)) way.push().point = point;
  if (way.length > 0 || unit.isGathering || aim.order == Order.Follow || aim.order == Order.Stop) return way.length;
  // It has yet to plan.
  crowd.query = query;
  if (findRoute(crowd, unit, aim, Avoid.Nobody)) return way.length;
  const march = aim.march;
  return exists(march) && march.order == Order.MoveTo && findRoute(crowd, unit, march, Avoid.Nobody) ? way.length : 0;
}

export function wayOf(crowd: Crowd): Span<u8> {
  return crowd.targets.items.asBytes();
}
