// Raw memory ends here. Everything else works on `@unmanaged` records and on the spans below, whose every access the
// debug kernels check. Records are made by `create`, zeroed, so a reference field starts as `none`; each owner frees
// what it allocates.
import { checkBounds, forgetBlock, RIM_BYTES, watchBlock } from './bounds';

/** TLSF's largest block is just under 1 GiB. */
const LARGEST_BLOCK: f64 = 0x3fffffc0;

let allocating = false;
let bytesInUse: usize = 0;

/** TLSF keeps a block's size in the word before it, with two flag bits. The lowest says that the block is free. */
function sizeOfBlock(address: usize): usize {
  const header = load<usize>(address - sizeof<usize>());
  assert((header & 1) == 0, 'freed twice');
  return (header & ~3) + sizeof<usize>();
}

/** Bytes allocated and not yet freed. */
export function heapBytes(): f64 {
  return <f64>bytesInUse;
}

/** After a trap: whether it was the allocator's, that is, whether memory ran out. The heap is intact if so. */
export function ranOutOfMemory(): bool {
  const result = allocating;
  allocating = false;
  return result;
}

/** Uninitialised bytes, aligned to 16. */
export function allocate(bytes: f64): usize {
  allocating = true;
  if (bytes > LARGEST_BLOCK) unreachable();
  const block = heap.alloc(<usize>bytes + RIM_BYTES);
  const address = watchBlock(block, <usize>bytes);
  allocating = false;
  bytesInUse += sizeOfBlock(block);
  return address;
}

function allocateZeroed(bytes: f64): usize {
  const address = allocate(bytes);
  memory.fill(address, 0, <usize>bytes);
  return address;
}

/** Frees what `allocate` gave. 0 is allowed. */
export function release(address: usize): void {
  if (address == 0) return;
  const block = forgetBlock(address);
  bytesInUse -= sizeOfBlock(block);
  heap.free(block);
}

/** A zeroed record. */
export function create<T>(): T {
  return changetype<T>(allocateZeroed(<f64>offsetof<T>()));
}

/** Frees a record or a span. `none` is allowed. */
export function free<T>(block: T): void {
  release(changetype<usize>(block));
}

/** The null record or span. Fields are not declared nullable, because that costs a check at each use. */
export function none<T>(): T {
  return changetype<T>(0);
}

export function exists<T>(block: T): bool {
  return changetype<usize>(block) != 0;
}

/** A record's memory. */
export function bytesOf<T>(record: T): Span<u8> {
  return changetype<Span<u8>>(record);
}

/**
 * A run of numbers or references in memory. It has no length: its owner knows that.
 * Its type parameter is not called `T`, which the compiler would confuse with a caller's in `as<T>()`.
 */
@unmanaged
export class Span<Item> {
  /** Uninitialised. */
  @inline
  static allocate<Item>(count: i32): Span<Item> {
    return changetype<Span<Item>>(allocate(<f64>count * <f64>sizeof<Item>()));
  }

  @inline
  static zeroed<Item>(count: i32): Span<Item> {
    return changetype<Span<Item>>(allocateZeroed(<f64>count * <f64>sizeof<Item>()));
  }

  /** A constant table. */
  @inline
  static over<Item>(table: usize): Span<Item> {
    return changetype<Span<Item>>(table);
  }

  /** The address of element `index`, from which `bytes` bytes are about to be used. */
  @inline
  addressOf(index: i32, bytes: usize): usize {
    const address = changetype<usize>(this) + ((<usize>index) << alignof<Item>());
    if (CHECK_BOUNDS) checkBounds(changetype<usize>(this), address, bytes);
    return address;
  }

  @inline
  @operator('[]')
  get(index: i32): Item {
    return load<Item>(this.addressOf(index, sizeof<Item>()));
  }

  @inline
  @operator('[]=')
  set(index: i32, value: Item): void {
    store<Item>(this.addressOf(index, sizeof<Item>()), value);
  }

  /** The rest of the span, from `index` on. */
  @inline
  from(index: i32): Span<Item> {
    return changetype<Span<Item>>(this.addressOf(index, 0));
  }

  /** How many elements lie before `rest`, which is the rest of this span from somewhere on. */
  @inline
  countTo(rest: Span<Item>): i32 {
    return <i32>((changetype<usize>(rest) - changetype<usize>(this)) >> alignof<Item>());
  }

  /** The same memory, read as another type. */
  @inline
  as<U>(): Span<U> {
    return changetype<Span<U>>(this);
  }

  /** The same memory, read as records. */
  @inline
  asRecords<U>(): Records<U> {
    return changetype<Records<U>>(this);
  }

  /** The 16 bytes from element `index` on. They need no alignment. */
  @inline
  vector(index: i32): v128 {
    return v128.load(this.addressOf(index, sizeof<v128>()));
  }

  @inline
  setVector(index: i32, value: v128): void {
    v128.store(this.addressOf(index, sizeof<v128>()), value);
  }

  @inline
  clear(count: i32): void {
    const bytes = (<usize>count) << alignof<Item>();
    memory.fill(this.addressOf(0, bytes), 0, bytes);
  }

  /** The spans may overlap. */
  @inline
  copyFrom(source: Span<Item>, count: i32): void {
    const bytes = (<usize>count) << alignof<Item>();
    memory.copy(this.addressOf(0, bytes), source.addressOf(0, bytes), bytes);
  }

  @inline
  equals(other: Span<Item>, count: i32): bool {
    const bytes = (<usize>count) << alignof<Item>();
    return memory.compare(this.addressOf(0, bytes), other.addressOf(0, bytes), bytes) == 0;
  }
}

/** Records laid end to end. */
@unmanaged
export class Records<T> {
  @inline
  static zeroed<T>(count: i32): Records<T> {
    return changetype<Records<T>>(allocateZeroed(<f64>count * <f64>offsetof<T>()));
  }

  @inline
  @operator('[]')
  get(index: i32): T {
    return changetype<T>(this.asBytes().addressOf(index * <i32>offsetof<T>(), offsetof<T>()));
  }

  @inline
  indexOf(record: T): i32 {
    return <i32>((changetype<usize>(record) - changetype<usize>(this)) / offsetof<T>());
  }

  @inline
  asBytes(): Span<u8> {
    return changetype<Span<u8>>(this);
  }
}

/** Records that grow as needed. Growth moves them, so hold an index across `push` or `reserve`, never a record. */
@unmanaged
export class List<T> {
  items: Records<T>;
  length: i32;
  capacity: i32;

  @inline
  @operator('[]')
  get(index: i32): T {
    if (CHECK_BOUNDS) assert(<u32>index < <u32>this.capacity, 'past the end of a list');
    return this.items[index];
  }

  /** Appends an uninitialised record. */
  @inline
  push(): T {
    const length = this.length;
    if (length == this.capacity) grow(changetype<List<Byte>>(this), 0, <i32>offsetof<T>());
    this.length = length + 1;
    return this.items[length];
  }

  @inline
  last(): T {
    return this.get(this.length - 1);
  }

  /** Makes room for `count` records in all, keeping the first `length`. */
  @inline
  reserve(count: i32): void {
    if (count > this.capacity) grow(changetype<List<Byte>>(this), count, <i32>offsetof<T>());
  }

  /** Empties the list and gives its memory back. */
  release(): void {
    free(this.items);
    this.items = none<Records<T>>();
    this.length = 0;
    this.capacity = 0;
  }

  /** Frees the list itself too. `none` is allowed. */
  @inline
  destroy(): void {
    destroyList(changetype<List<Byte>>(this));
  }
}

@unmanaged
class Byte {
  value: u8;
}

// These are shared by all lists, so that their code is emitted once.

function destroyList(list: List<Byte>): void {
  if (exists(list)) free(list.items);
  free(list);
}

/** Grows by half at least. */
function grow(list: List<Byte>, count: i32, recordBytes: i32): void {
  const capacity = max(count, list.capacity + (list.capacity >> 1) + 16);
  const address = allocate(<f64>capacity * recordBytes);
  memory.copy(address, changetype<usize>(list.items), <usize>list.length * recordBytes);
  free(list.items);
  list.items = changetype<Records<Byte>>(address);
  list.capacity = capacity;
}
