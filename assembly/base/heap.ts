import { List } from './memory';

@unmanaged
export class HeapEntry {
  key: f64;
  /** What the entry stands for; the heap's user decides. */
  item: i64;
}

/** A binary min-heap. Lowering a key is pushing it again: the user skips the stale entry when it comes up. */
export class Heap {
  static push(heap: List<HeapEntry>, key: f64, item: i64): void {
    let at = heap.length;
    heap.push();
    const entries = heap.items;
    while (at > 0 && entries[(at - 1) >> 1].key > key) {
      const parent = (at - 1) >> 1;
      entries[at].key = entries[parent].key;
      entries[at].item = entries[parent].item;
      at = parent;
    }
    entries[at].key = key;
    entries[at].item = item;
  }

  /** Removes the entry with the least key, `heap[0]`, and returns its item. */
  static pop(heap: List<HeapEntry>): i64 {
    const entries = heap.items;
    const least = entries[0].item;
    const length = --heap.length;
    const key = entries[length].key;
    let at = 0;
    for (let child = 1; child < length; child = 2 * at + 1) {
      // The removed entry still lies at `length`, so both children can be read.
      child += i32(entries[child + 1].key < entries[child].key);
      if (entries[child].key >= key) break;
      entries[at].key = entries[child].key;
      entries[at].item = entries[child].item;
      at = child;
    }
    entries[at].key = key;
    entries[at].item = entries[length].item;
    return least;
  }
}

@unmanaged
export class PackedEntry {
  /** The key above the item, so that whole entries compare as integers. */
  bits: i64;
}

/** `Heap`, for 32-bit keys and items, none negative. Of equal keys the least item comes first, whichever was pushed first. */
export class PackedHeap {
  @inline
  static keyOf(entry: PackedEntry): f32 {
    return reinterpret<f32>(<i32>(entry.bits >> 32));
  }

  @inline
  static leastKey(heap: List<PackedEntry>): f32 {
    return PackedHeap.keyOf(heap[0]);
  }

  static push(heap: List<PackedEntry>, key: f32, item: i32): void {
    const bits = ((<i64>reinterpret<i32>(key)) << 32) | item;
    let at = heap.length;
    heap.push();
    const entries = heap.items;
    for (; at > 0 && entries[(at - 1) >> 1].bits > bits; at = (at - 1) >> 1)
      entries[at].bits = entries[(at - 1) >> 1].bits;
    entries[at].bits = bits;
  }

  static pop(heap: List<PackedEntry>): i32 {
    const entries = heap.items;
    const least = <i32>entries[0].bits;
    const length = --heap.length;
    const bits = entries[length].bits;
    let at = 0;
    for (let child = 1; child < length; child = 2 * at + 1) {
      child += i32(entries[child + 1].bits < entries[child].bits);
      if (entries[child].bits >= bits) break;
      entries[at].bits = entries[child].bits;
      at = child;
    }
    entries[at].bits = bits;
    return least;
  }
}
