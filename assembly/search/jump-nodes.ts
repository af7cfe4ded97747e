// The state of a jump point search: a node for each way to a jump point that was the best when it was found.
//
// Nodes wait in a ring of buckets, by bands of their estimates, and the last into the lowest band comes out first. That
// prefers the way that is further along, and needs no heap. Within a band the order is not exact, so a jump point may be
// taken again, and the search goes on until no band is left that could beat its best path (Meyer and Sanders, "Δ-stepping").
import { Point } from '../base/geometry';
import { create, free, List, Span } from '../base/memory';
import { Target, Targets } from '../map/jump-graph';

/** A cost in steps, with 32 bits after the point. Equal ways then tie exactly. */
export type Steps = i64;
export const ONE_STEP: Steps = 0x1_0000_0000;
export const NO_WAY: Steps = i64.MAX_VALUE >> 1;

export const NO_NODE: i32 = -1;
/** A band is two steps wide: with 4 moves, estimates differ by twos. */
export const BAND_SHIFT: i32 = 33;
export const RING_BANDS: i32 = 64;

@unmanaged
export class Node {
  cost: Steps;
  /** With the least that remains. */
  estimate: Steps;
  /** `NO_TARGET` where a link departs. The next node is where it lands. */
  target: Target;
  point: Point;
  parent: i32;
  /** The node before it in the same bucket. */
  sibling: i32;
}

/** A link, as the search sees it. */
@unmanaged
export class Hop {
  from: Point;
  to: Point;
  cost: Steps;
  /** The least that a way on to the goal costs if it begins with this link. */
  onward: Steps;
}

@unmanaged
class Cost {
  value: Steps;
}

@unmanaged
export class Jumps {
  goal: Point;
  /** That of the graph when the search began. */
  generation: i32;
  /** What a diagonal step costs more than a straight one. */
  extra: Steps;
  /** What a straight step costs. */
  ground: f32;
  /** No path may cost more, with `slack` added. It falls with each that is found. */
  bound: Steps;
  /** What a way might save by edits since the search began. */
  slack: Steps;
  hops: List<Hop>;
  /** Whether some link is quicker than the way over open ground to the goal. */
  hasShortcuts: bool;
  /** The node from which a beeline completes the best path so far. */
  last: i32;

  nodes: List<Node>;
  /** By jump point: the least cost found for it. */
  costs: List<Cost>;
  /** By band, modulo its length: its last node. */
  ring: Span<i32>;
  /** The band in hand, and the least estimate that it holds. */
  band: i32;
  floor: Steps;
  /** A bit for each band, from that one on, that has a node. */
  occupied: u64;

  /** Forgets the last search. No estimate will be less than `floor`. */
  begin(floor: Steps): void {
    const nodes = this.nodes.items;
    const costs = this.costs.items;
    for (let i = this.nodes.length - 1; i >= 0; i--) costs[max(Targets.jumpPoint(nodes[i].target), 0)].value = NO_WAY;
    this.nodes.length = 0;
    this.last = NO_NODE;
    this.floor = floor;
    this.occupied = 0;
  }

  /** Gives a cost to each of `count` jump points. */
  @inline
  cover(count: i32): void {
    while (this.costs.length < count) this.costs.push().value = NO_WAY;
  }

  /** Puts a node in its bucket, or if that lies beyond the ring, in the last. */
  @inline
  enqueue(index: i32, node: Node, estimate: Steps): void {
    const ahead = min<u64>((estimate - this.floor) >> BAND_SHIFT, RING_BANDS - 1);
    const occupied = this.occupied;
    const bucket = this.ring.from((this.band + <i32>ahead) & (RING_BANDS - 1));
    node.sibling = select(bucket[0], NO_NODE, <i32>(occupied >> ahead) & 1);
    bucket[0] = index;
    this.occupied = occupied | ((<u64>1) << ahead);
  }

  /** Adds a node, and returns it. It may move the others. */
  @inline
  record(target: Target, point: Point, parent: i32): Node {
    const node = this.nodes.push();
    node.target = target;
    node.point = point;
    node.parent = parent;
    return node;
  }

  @inline
  add(target: Target, point: Point, cost: Steps, estimate: Steps, parent: i32): void {
    const index = this.nodes.length;
    const node = this.record(target, point, parent);
    node.cost = cost;
    node.estimate = estimate;
    this.enqueue(index, node, estimate);
  }

  /** Takes a node out of the lowest band; `NO_NODE` if none could beat the bound. */
  @inline
  next(): i32 {
    const occupied = this.occupied;
    const ahead = ctz(occupied);
    const floor = this.floor + (ahead << BAND_SHIFT);
    if (occupied == 0) return NO_NODE;
    if (floor > this.bound) return NO_NODE;
    const band = (this.band + <i32>ahead) & (RING_BANDS - 1);
    const index = this.ring[band];
    const sibling = this.nodes[index].sibling;
    this.ring[band] = sibling;
    this.band = band;
    this.floor = floor;
    this.occupied = (occupied >> ahead) ^ u64(sibling == NO_NODE);
    return index;
  }
}

export function createJumps(): Jumps {
  const jumps = create<Jumps>();
  jumps.hops = create<List<Hop>>();
  jumps.nodes = create<List<Node>>();
  jumps.costs = create<List<Cost>>();
  jumps.ring = Span.zeroed<i32>(RING_BANDS);
  return jumps;
}

export function destroyJumps(jumps: Jumps): void {
  jumps.hops.destroy();
  jumps.nodes.destroy();
  jumps.costs.destroy();
  free(jumps.ring);
  free(jumps);
}
