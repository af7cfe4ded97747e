import { List } from '../base/memory';
import { Crowd, Entry } from './records';

/** Sorts by key, and keeps the order of equals. A radix sort, which passes over the bytes that all keys share. */
export function sortEntries(crowd: Crowd, list: List<Entry>): void {
  const starts = crowd.numbers;
  let varying: u64 = 0;
  let sorted = true;
  for (let i = 1; i < list.length; i++) {
    varying |= list[i].key ^ list[0].key;
    if (list[i].key < list[i - 1].key) sorted = false;
  }
  for (let shift: u64 = 0; shift < 64 && !sorted; shift += 8) {
    if (((varying >> shift) & 0xff) == 0) continue;
    const from = list.items;
    const to = crowd.spare.items;
    starts.clear(256);
    for (let i = 0; i < list.length; i++) starts[<u8>(from[i].key >> shift)]++;
    for (let digit = 0, start = 0; digit < 256; digit++) {
      const count = starts[digit];
      starts[digit] = start;
      start += count;
    }
    for (let i = 0; i < list.length; i++) {
      const entry = to[starts[<u8>(from[i].key >> shift)]++];
      entry.key = from[i].key;
      entry.unit = from[i].unit;
      entry.point = from[i].point;
    }
    const capacity = list.capacity;
    list.items = to;
    list.capacity = crowd.spare.capacity;
    crowd.spare.items = from;
    crowd.spare.capacity = capacity;
  }
}
