// Sorts items by whole-number keys, lowest digit first. It takes no branch that depends on a key, and equal keys keep their order.
import { LANES } from '../base/lanes';
import { create, exists, free, Span } from '../base/memory';

/** A table of digits is at least one vector. */
const LEAST_DIGIT_BITS: i32 = 2;
const MOST_DIGIT_BITS: i32 = 11;

@unmanaged
export class Sorter {
  length: i32;
  capacity: i32;
  /** Each has a key, which is not negative, above an item. */
  entries: Span<u64>;
  /** As long as `entries`. */
  spare: Span<u64>;
  /** Two tables by digit, which take turns: how many entries have it, and where the next goes. */
  counts: Span<i32>;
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
  static entryOf(key: i32, item: i32): u64 {
    return ((<u64>key) << 32) | <u32>item;
  }
}

/** Turns the counts of `digits` digits into the places at which each begins. */
function accumulate(places: Span<i32>, digits: i32): void {
  const zero = i32x4.splat(0);
  for (let digit = 0, before = zero; digit < digits; digit += LANES) {
    const counts = places.vector(digit);
    let sums = i32x4.add(counts, i32x4.shuffle(zero, counts, 0, 4, 5, 6));
    sums = i32x4.add(before, i32x4.add(sums, i32x4.shuffle(zero, sums, 0, 1, 4, 5)));
    places.setVector(digit, i32x4.sub(sums, counts));
    before = i32x4.shuffle(sums, sums, 3, 3, 3, 3);
  }
}

/**
 * Orders the entries by the digit of `bits` bits that begins at bit `shift` of the key. The sorter has the counts of that
 * digit, and is left with those of the next.
 */
function sortByDigit(sorter: Sorter, shift: i32, bits: i32): void {
  const entries = sorter.entries;
  const sorted = sorter.spare;
  const places = sorter.counts;
  const counts = sorter.places;
  const mask = (1 << bits) - 1;
  accumulate(places, mask + 1);
  counts.clear(mask + 1);
  for (let i = 0, end = sorter.length; i < end; i++) {
    const entry = entries[i];
    const digits = <i32>(entry >> 32) >> shift;
    const place = places[digits & mask];
    places[digits & mask] = place + 1;
    sorted[place] = entry;
    counts[(digits >> bits) & mask] += 1;
  }
  sorter.entries = sorted;
  sorter.spare = entries;
  sorter.counts = counts;
  sorter.places = places;
}

/** As `sortByDigit` for the last digit, which leaves the items alone. */
function listByDigit(sorter: Sorter, shift: i32, bits: i32): void {
  const entries = sorter.entries;
  const items = sorter.items;
  const places = sorter.counts;
  const mask = (1 << bits) - 1;
  accumulate(places, mask + 1);
  for (let i = 0, end = sorter.length; i < end; i++) {
    const entry = entries[i];
    const digit = (<i32>(entry >> 32) >> shift) & mask;
    const place = places[digit];
    places[digit] = place + 1;
    items[place] = <i32>entry;
  }
}

/** There must be at least one. Keys that differ by less than one part in 2 to the power of `precision` may count as equal. */
export function sortItems(sorter: Sorter, precision: i32): void {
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
  // Only those bits are looked at in which the keys differ. A digit has few more values than there are entries.
  const start = max(ctz(varied), 31 - clz(least) - precision);
  const end = 32 - clz(most - least);
  const widest = min(34 - clz(count), MOST_DIGIT_BITS);
  const passes = max((end - start + widest - 1) / widest, 1);
  const bits = max((end - start + passes - 1) / passes, LEAST_DIGIT_BITS);
  const mask = (1 << bits) - 1;
  const counts = sorter.counts;
  counts.clear(mask + 1);
  for (let i = 0; i < count; i++) {
    const key = keys[2 * i] - least;
    keys[2 * i] = key;
    counts[(key >> start) & mask] += 1;
  }
  for (let shift = start; shift + bits < end; shift += bits) sortByDigit(sorter, shift, bits);
  listByDigit(sorter, start + max((end - start - 1) / bits, 0) * bits, bits);
}

export function createSorter(): Sorter {
  const sorter = create<Sorter>();
  sorter.places = Span.allocate<i32>(1 << MOST_DIGIT_BITS);
  sorter.counts = Span.allocate<i32>(1 << MOST_DIGIT_BITS);
  return sorter;
}

/** `none` is allowed. */
export function destroySorter(sorter: Sorter): void {
  if (!exists(sorter)) return;
  free(sorter.entries);
  free(sorter.spare);
  free(sorter.places);
  free(sorter.counts);
  free(sorter);
}
