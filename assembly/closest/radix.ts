// Sorts items by whole-number keys, lowest digit first. It takes no branch that depends on a key, and equal keys keep their order.
import { create, exists, free, Span } from '../base/memory';

const MOST_DIGIT_BITS: i32 = 11;

@unmanaged
export class Sorter {
  length: i32;
  capacity: i32;
  /** Each has a key, which is not negative, above an item. */
  entries: Span<u64>;
  /** As long as `entries`. */
  spare: Span<u64>;
  /** By digit: where its next entry goes. */
  places: Span<i32>;

  /** After `sortItems`: the items alone, in order. */
  @inline
  get items(): Span<i32> {
    return this.spare.as<i32>();
  }

  /** Makes room for `count` more. */
  reserve(count: i32): void {
    if (this.length + count <= this.capacity) return;
    const capacity = 2 * (this.length + count);
    const spare = Span.allocate<u64>(capacity);
    free(this.spare);
    this.spare = spare;
    const entries = Span.allocate<u64>(capacity);
    if (this.length > 0) entries.copyFrom(this.entries, this.length);
    free(this.entries);
    this.entries = entries;
    this.capacity = capacity;
  }

  @inline
  add(key: i32, item: i32): void {
    this.entries[this.length++] = ((<u64>key) << 32) | <u32>item;
  }
}

/** Orders the entries by the digit of `bits` bits that begins at bit `shift`, once `base` is taken off. */
function sortByDigit(sorter: Sorter, base: u64, shift: i32, bits: i32): void {
  const count = sorter.length;
  const entries = sorter.entries;
  const sorted = sorter.spare;
  const places = sorter.places;
  const mask = (1 << bits) - 1;
  places.clear(mask + 1);
  for (let i = 0; i < count; i++) places[<i32>((entries[i] - base) >> shift) & mask] += 1;
  for (let digit = 0, first = 0; digit <= mask; digit++) {
    const size = places[digit];
    places[digit] = first;
    first += size;
  }
  for (let i = 0; i < count; i++) {
    const entry = entries[i];
    const digit = <i32>((entry - base) >> shift) & mask;
    const place = places[digit];
    places[digit] = place + 1;
    sorted[place] = entry;
  }
  sorter.entries = sorted;
  sorter.spare = entries;
}

/** There must be at least one. Only those bits are looked at in which the keys differ. */
export function sortItems(sorter: Sorter): void {
  const count = sorter.length;
  const keys = sorter.entries.as<i32>().from(1);
  const first = keys[0];
  let least = first;
  let most = first;
  let varied = 0;
  for (let i = 1; i < count; i++) {
    const key = keys[2 * i];
    least = min(least, key);
    most = max(most, key);
    varied |= key ^ first;
  }
  const end = 32 - clz(most - least);
  // A digit has no more values than there are entries, or its table would take longer than they do.
  const widest = min(32 - clz(count), MOST_DIGIT_BITS);
  for (let shift = ctz(varied); shift < end; ) {
    const passes = (end - shift + widest - 1) / widest;
    const bits = (end - shift + passes - 1) / passes;
    sortByDigit(sorter, (<u64>least) << 32, 32 + shift, bits);
    shift += bits;
  }
  const entries = sorter.entries;
  const items = sorter.items;
  for (let i = 0; i < count; i++) items[i] = <i32>entries[i];
}

export function createSorter(): Sorter {
  const sorter = create<Sorter>();
  sorter.places = Span.allocate<i32>(1 << MOST_DIGIT_BITS);
  return sorter;
}

/** `none` is allowed. */
export function destroySorter(sorter: Sorter): void {
  if (!exists(sorter)) return;
  free(sorter.entries);
  free(sorter.spare);
  free(sorter.places);
  free(sorter);
}
