// Bounds checks for the debug kernels; the release kernels compile none of this. asconfig.json sets `CHECK_BOUNDS`.
//
// A span is a bare address, so its bounds are found from the address: a shadow table names, for every 16 bytes of the
// heap, the block that holds them. An access must stay within the block that its span points into.
//
//   │ size, 16 bytes │ the bytes asked for │ 16 spare │   a span may point at either rim, but not read there

const GRANULE_SHIFT: usize = 4;
const RIM: usize = 1 << GRANULE_SHIFT;
const PAGE_SHIFT: usize = 16;
const SHADOW_PAGE_BYTES: usize = (1 << (PAGE_SHIFT - GRANULE_SHIFT)) * sizeof<usize>();

/** What a checked block takes beyond the bytes asked for. */
export const RIM_BYTES: usize = CHECK_BOUNDS ? 3 * RIM : 0;

/** By 64 KiB of memory: its part of the shadow table, or 0. */
const SHADOW: usize = CHECK_BOUNDS ? memory.data(<i32>(1 << (32 - <i32>PAGE_SHIFT)) * sizeof<u32>()) : 0;

class Shadow {
  /** Where the table names the block that holds `address`; 0 if it has no part for that. */
  @inline
  static slot(address: usize): usize {
    const page = load<usize>(SHADOW + (address >> PAGE_SHIFT) * sizeof<usize>());
    return page == 0 ? 0 : page + ((address & ((1 << PAGE_SHIFT) - 1)) >> GRANULE_SHIFT) * sizeof<usize>();
  }
}

function shade(block: usize, owner: usize): void {
  const end = block + load<usize>(block) + 2 * RIM;
  for (let address = block; address < end; address += RIM) {
    if (Shadow.slot(address) == 0) {
      const page = heap.alloc(SHADOW_PAGE_BYTES);
      memory.fill(page, 0, SHADOW_PAGE_BYTES);
      store<usize>(SHADOW + (address >> PAGE_SHIFT) * sizeof<usize>(), page);
    }
    store<usize>(Shadow.slot(address), owner);
  }
}

/** Starts to watch a new block, and returns the address of the bytes asked for. */
export function watchBlock(block: usize, bytes: usize): usize {
  if (!CHECK_BOUNDS) return block;
  store<usize>(block, bytes);
  shade(block, block + RIM);
  return block + RIM;
}

/** The inverse of `watchBlock`. */
export function forgetBlock(address: usize): usize {
  if (!CHECK_BOUNDS) return address;
  assert(load<usize>(Shadow.slot(address)) == address, 'freed twice, or never allocated');
  shade(address - RIM, 0);
  return address - RIM;
}

/** Traps unless the `bytes` bytes at `address` lie in the same block as `span`. No bytes may lie in its rims too. */
export function checkBounds(span: usize, address: usize, bytes: usize): void {
  if (span < __heap_base) {
    if (address + bytes > __heap_base || (span == 0 && bytes > 0)) refuse(span);
    return;
  }
  const slot = Shadow.slot(span);
  const first: usize = slot == 0 ? 0 : load<usize>(slot);
  const size: usize = first == 0 ? 0 : load<usize>(first - RIM);
  const offset = address - first;
  if (bytes == 0 ? offset + RIM >= size + 2 * RIM : offset >= size || offset + bytes > size) refuse(first);
}

/** Apart, so that the check itself calls nothing and needs no frame. */
function refuse(block: usize): void {
  assert(block != 0, 'used after free, or never allocated');
  assert(false, 'out of bounds');
}
