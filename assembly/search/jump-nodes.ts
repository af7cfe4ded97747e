// The state of a jump point search: a node for each way to a jump point that was the best when it was found.
// Costs are in steps, and doubles: 32 bits would drift past 1 part in 100,000 within a thousand diagonals.
//
// Only the nodes whose estimates are in the lowest band, two steps wide, are in the heap, with the few that lie beyond
// the ring. The others wait unsorted, in that ring of buckets, and many are never looked at again.
import { Point } from '../base/geometry';
import { Heap, HeapEntry } from '../base/heap';
import { create, free, List, Span } from '../base/memory';
import { Target, Targets } from '../map/jump-graph';

export const NO_NODE: i32 = -1;
const BANDS_PER_STEP: f64 = 0.5;
const RING_BANDS: i32 = 256;

@unmanaged
export class Node {
  cost: f64;
  /** With the least that remains. */
  estimate: f64;
  target: Target;
  parent: i32;
  /** The node before it in the same bucket, counted from 1. */
  sibling: i32;
  /** Where the link departs by which it was reached, or `NO_POINT`. */
  departure: Point;
}

/** A link, as the search sees it. */
@unmanaged
export class Hop {
  from: Point;
  to: Point;
  cost: f64;
  /** The least that a way on to the goal costs if it begins with this link. */
  onward: f64;
}

@unmanaged
class Cost {
  value: f64;
}

@unmanaged
export class Jumps {
  start: Point;
  goal: Point;
  /** What a diagonal step costs more than a straight one. */
  extra: f64;
  /** No path may cost more. */
  bound: f64;
  hops: List<Hop>;
  /** Whether some link is quicker than the way over open ground to the goal. */
  hasShortcuts: bool;
  /** That of the graph when the search began. */
  generation: i32;
  /** The node from which a beeline completes the cheapest path, once it is found. */
  last: i32;

  nodes: List<Node>;
  /** By jump point: the least cost found for it. */
  costs: List<Cost>;
  heap: List<HeapEntry>;
  /** By band, modulo its length: its last node, counted from 1. */
  ring: Span<i32>;
  /** The band in hand, and the last that has a node in the ring. */
  band: i32;
  lastBand: i32;
  /** Whether the estimates in a band are all equal, so that it needs no heap. With 4 moves they differ by twos. */
  level: bool;

  /** Forgets the last search. */
  begin(level: bool): void {
    for (let i = 0; i < this.nodes.length; i++) this.costs[Targets.jumpPoint(this.nodes[i].target)].value = Infinity;
    this.level = level;
    this.ring.clear(RING_BANDS);
    this.nodes.length = 0;
    this.heap.length = 0;
    this.band = 0;
    this.lastBand = 0;
  }

  /** Gives a cost to each of `count` jump points. */
  @inline
  cover(count: i32): void {
    while (this.costs.length < count) this.costs.push().value = Infinity;
  }

  /** It may move the nodes. */
  @inline
  add(target: Target, cost: f64, estimate: f64, parent: i32, departure: Point): void {
    const index = this.nodes.length;
    const node = this.nodes.push();
    node.cost = cost;
    node.estimate = estimate;
    node.target = target;
    node.parent = parent;
    node.departure = departure;
    this.costs[Targets.jumpPoint(target)].value = cost;
    const band = max(<i32>(estimate * BANDS_PER_STEP), this.band);
    if (band - this.band < RING_BANDS) {
      const bucket = this.ring.from(band & (RING_BANDS - 1));
      node.sibling = bucket[0];
      bucket[0] = index + 1;
      this.lastBand = max(this.lastBand, band);
    } else {
      Heap.push(this.heap, estimate, index);
    }
  }

  /** The band of the heap's least node. */
  @inline
  private get heapBand(): i32 {
    return this.heap.length > 0 ? <i32>(this.heap[0].key * BANDS_PER_STEP) : i32.MAX_VALUE;
  }

  /** Takes out the node with the least estimate; `NO_NODE` if there is none. */
  @inline
  next(): i32 {
    for (; this.band < i32.MAX_VALUE; this.band = this.band < this.lastBand ? this.band + 1 : this.heapBand) {
      const bucket = this.ring.from(this.band & (RING_BANDS - 1));
      let node = bucket[0] - 1;
      if (node != NO_NODE && (this.level || (this.nodes[node].sibling == 0 && this.heapBand > this.band))) {
        bucket[0] = this.nodes[node].sibling;
        return node;
      }
      for (; node != NO_NODE; node = this.nodes[node].sibling - 1)
        Heap.push(this.heap, this.nodes[node].estimate, node);
      bucket[0] = 0;
      if (this.heapBand <= this.band) return <i32>Heap.pop(this.heap);
    }
    return NO_NODE;
  }
}

export function createJumps(): Jumps {
  const jumps = create<Jumps>();
  jumps.hops = create<List<Hop>>();
  jumps.heap = create<List<HeapEntry>>();
  jumps.nodes = create<List<Node>>();
  jumps.costs = create<List<Cost>>();
  jumps.ring = Span.allocate<i32>(RING_BANDS);
  return jumps;
}

export function destroyJumps(jumps: Jumps): void {
  jumps.hops.destroy();
  jumps.heap.destroy();
  jumps.nodes.destroy();
  jumps.costs.destroy();
  free(jumps.ring);
  free(jumps);
}
