// The scout, the crowd's own small search: Dijkstra's or A*, position by position, for finding room among units. Its
// user drives it, and decides at each position whether to stop, to go on, or to charge a toll. Turns are left out. Once
// `reserveScout` has been called it allocates nothing, so it may run while a plan has units out of their places.
import { Point } from '../base/geometry';
import { PackedEntry, PackedHeap } from '../base/heap';
import { create, exists, free, List, Span } from '../base/memory';
import { Clearance } from '../map/clearance';
import { Moves, NO_MOVE, nextMove } from '../map/moves';
import { Aim } from './unit';

export const NO_NODE: i32 = -1;
/** The node at which a search begins. */
export const START: i32 = 0;

@unmanaged
class Node {
  cost: f32;
  point: Point;
  parent: i32;
  isClosed: bool;
  /** Its toll has been added, and it is back on the heap. */
  isCharged: bool;
  /** For the user. */
  isGoal: bool;
  padding: bool;
}

@unmanaged
export class Scout {
  clearance: Clearance;
  nodes: List<Node>;
  heap: List<PackedEntry>;
  /** By position: its node. It is never cleared: an entry counts only if that node leads back to it. */
  places: Span<i32>;
  /** The most nodes that it may make, and whether it has wanted more. */
  limit: i32;
  overflowed: bool;
}

/** Makes room for searches of `limit` nodes. Safe to repeat, if memory runs out. */
export function reserveScout(scout: Scout, clearance: Clearance, limit: i32): void {
  if (!exists(scout.nodes)) scout.nodes = create<List<Node>>();
  if (!exists(scout.heap)) scout.heap = create<List<PackedEntry>>();
  if (!exists(scout.places)) scout.places = Span.allocate<i32>(clearance.planeLength);
  scout.limit = min(limit, clearance.planeLength);
  scout.nodes.reserve(scout.limit);
  scout.heap.reserve(2 * scout.limit);
}

/** The node for `point`, or `NO_NODE`. */
export function findNode(scout: Scout, point: Point): i32 {
  const known = scout.places[scout.clearance.indexOf(point)];
  return <u32>known < <u32>scout.nodes.length && scout.nodes[known].point == point ? known : NO_NODE;
}

/** The node for `point`, made if need be; `NO_NODE` if there is no room. */
export function nodeAt(scout: Scout, point: Point): i32 {
  const nodes = scout.nodes;
  const known = findNode(scout, point);
  if (known != NO_NODE || nodes.length == scout.limit) return known;
  scout.places[scout.clearance.indexOf(point)] = nodes.length;
  const node = nodes.push();
  node.cost = Infinity;
  node.point = point;
  node.isClosed = false;
  node.isCharged = false;
  node.isGoal = false;
  return nodes.length - 1;
}

/** Offers a way to `point`. `estimate` is of the rest of the way. */
export function offer(scout: Scout, point: Point, cost: f32, parent: i32, estimate: f32): void {
  const number = scout.heap.length + 1 < 2 * scout.limit ? nodeAt(scout, point) : NO_NODE;
  if (number == NO_NODE) {
    scout.overflowed = true;
    return;
  }
  const node = scout.nodes[number];
  if (node.isClosed || node.isCharged || cost >= node.cost) return;
  node.cost = cost;
  node.parent = parent;
  PackedHeap.push(scout.heap, cost + estimate, number);
}

export function sendScout(scout: Scout, clearance: Clearance, from: Point): void {
  scout.clearance = clearance;
  scout.nodes.length = 0;
  scout.heap.length = 0;
  scout.overflowed = false;
  offer(scout, from, 0, NO_NODE, 0);
}

/** Closes the cheapest node that is left, and returns it, or `NO_NODE`. */
export function nextNode(scout: Scout): i32 {
  while (scout.heap.length > 0) {
    const key = PackedHeap.leastKey(scout.heap);
    const number = PackedHeap.pop(scout.heap);
    const node = scout.nodes[number];
    if (node.isClosed || key < node.cost) continue;
    node.isClosed = true;
    return number;
  }
  return NO_NODE;
}

/** Makes a node that has just come up dearer. It will come up again, with `isCharged`. */
export function charge(scout: Scout, number: i32, toll: f32): void {
  const node = scout.nodes[number];
  node.cost += toll;
  node.isClosed = false;
  node.isCharged = true;
  PackedHeap.push(scout.heap, node.cost, number);
}

/** Offers every move from a node that `aim` allows, at its price. */
export function expand(scout: Scout, number: i32, aim: Aim): void {
  const clearance = scout.clearance;
  const from = scout.nodes[number].point;
  const cost = scout.nodes[number].cost;
  for (let move = nextMove(clearance, from, NO_MOVE); move != NO_MOVE; move = nextMove(clearance, from, move)) {
    if (!aim.allows(from, move)) continue;
    offer(scout, Moves.target(clearance, from, move), cost + <f32>Moves.cost(clearance, from, move), number, 0);
  }
}

/** `none` is allowed. */
export function destroyScout(scout: Scout): void {
  if (!exists(scout)) return;
  scout.nodes.destroy();
  scout.heap.destroy();
  free(scout.places);
  free(scout);
}
