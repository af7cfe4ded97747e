// Who is near a point. Agents lie in square buckets, four to a chunk, so that one vector tests four of them, and only an
// agent that moves is touched. Each size of agent has buckets of its own size, so one giant does not widen every search.
// The buckets of a size wrap round their table, whose length follows the number of agents and not the map.
import { LANES } from '../base/lanes';
import { exists, free, Records, Span } from '../base/memory';
import { Agent } from './agent';

/** Positions here are integers, with this many to a cell, so that differences are as exact on any map. */
const UNITS: f64 = 0x10000;
/** The x of an empty lane: far from all of the map. */
const NOWHERE: i32 = -(1 << 30);
/** Sizes of bucket: 1, 2, 4, 8 and 16 cells, each for radii of up to a quarter of that. */
const SIZES: i32 = 5;
/** Chunk 0 is always empty, and ends every chain. */
const END: i32 = 0;
const LEAST_LENGTH: i32 = 1024;

/** Only the first chunk of a chain may have empty lanes. */
@unmanaged
class Chunk {
  xs: v128;
  ys: v128;
  agents: v128;
  next: i32;
  count: i32;
  spare: i64;
}

const CHUNK_SHIFT: i32 = 4;
const YS: i32 = LANES;
const AGENTS: i32 = 2 * LANES;

/** By a mask of four lanes: the swizzle that moves those to the front. */
// biome-ignore format: a table
const PACKINGS = memory.data<u32>([
  0, 0, 0, 0,
  0x03020100, 0, 0, 0,
  0x07060504, 0, 0, 0,
  0x03020100, 0x07060504, 0, 0,
  0x0b0a0908, 0, 0, 0,
  0x03020100, 0x0b0a0908, 0, 0,
  0x07060504, 0x0b0a0908, 0, 0,
  0x03020100, 0x07060504, 0x0b0a0908, 0,
  0x0f0e0d0c, 0, 0, 0,
  0x03020100, 0x0f0e0d0c, 0, 0,
  0x07060504, 0x0f0e0d0c, 0, 0,
  0x03020100, 0x07060504, 0x0f0e0d0c, 0,
  0x0b0a0908, 0x0f0e0d0c, 0, 0,
  0x03020100, 0x0b0a0908, 0x0f0e0d0c, 0,
  0x07060504, 0x0b0a0908, 0x0f0e0d0c, 0,
  0x03020100, 0x07060504, 0x0b0a0908, 0x0f0e0d0c,
], 16);

@unmanaged
class Size {
  /** The largest radius that it has held. */
  radius: f32;
  count: i32;
}

@unmanaged
export class Buckets {
  /** The most agents that it has room for. */
  capacity: i32;
  /** The first chunk of each chain: a table for each size, whose `length` is a power of two, with `pitch` to a row. */
  heads: Span<i32>;
  length: i32;
  pitch: i32;
  chunks: Records<Chunk>;
  firstFree: i32;
  sizes: Records<Size>;
  /** A bit for each size that has agents. */
  inUse: i32;

  /** What `gather` found, and where each lies from the point given, in cells. */
  found: Span<Agent>;
  foundX: Span<f32>;
  foundY: Span<f32>;

  @inline
  get words(): Span<i32> {
    return this.chunks.asBytes().as<i32>();
  }

  @inline
  bucketOf(agent: Agent): i32 {
    const size = sizeOf(agent);
    return size * this.length + (((<i32>agent.y >> size) * this.pitch + (<i32>agent.x >> size)) & (this.length - 1));
  }

  /** A slot is the index among `words` of an agent's x. */
  @inline
  write(slot: i32, agent: Agent): void {
    this.words[slot] = <i32>(agent.x * UNITS);
    this.words[slot + YS] = <i32>(agent.y * UNITS);
  }
}

function sizeOf(agent: Agent): i32 {
  return 32 - clz(<i32>ceil(4 * agent.radius) - 1);
}

export function insert(buckets: Buckets, agent: Agent): void {
  const bucket = buckets.bucketOf(agent);
  let head = buckets.heads[bucket];
  if (head == END || buckets.chunks[head].count == LANES) {
    const fresh = buckets.firstFree;
    buckets.firstFree = buckets.chunks[fresh].next;
    buckets.chunks[fresh].next = head;
    buckets.heads[bucket] = head = fresh;
  }
  agent.bucket = bucket;
  agent.slot = (head << CHUNK_SHIFT) + buckets.chunks[head].count++;
  buckets.write(agent.slot, agent);
  buckets.words.as<Agent>()[agent.slot + AGENTS] = agent;
  const size = buckets.sizes[sizeOf(agent)];
  size.radius = max(size.radius, agent.narrowRadius);
  size.count++;
  buckets.inUse |= 1 << sizeOf(agent);
}

/** The last agent of its chain takes its lane. */
export function extract(buckets: Buckets, agent: Agent): void {
  const words = buckets.words;
  const head = buckets.heads[agent.bucket];
  const chunk = buckets.chunks[head];
  const last = (head << CHUNK_SHIFT) + --chunk.count;
  const slot = agent.slot;
  for (let part = 0; part <= AGENTS; part += LANES) words[slot + part] = words[last + part];
  words.as<Agent>()[slot + AGENTS].slot = slot;
  words[last] = NOWHERE;
  if (--buckets.sizes[sizeOf(agent)].count == 0) buckets.inUse ^= 1 << sizeOf(agent);
  if (chunk.count > 0) return;
  buckets.heads[agent.bucket] = chunk.next;
  chunk.next = buckets.firstFree;
  buckets.firstFree = head;
}

/** Call it when an agent has moved. */
export function refile(buckets: Buckets, agent: Agent): void {
  if (buckets.bucketOf(agent) == agent.bucket) {
    buckets.write(agent.slot, agent);
    return;
  }
  extract(buckets, agent);
  insert(buckets, agent);
}

/**
 * Finds all but `self` whose rims come within `reach` of the point that lies (aheadX, aheadY) from (x, y), and maybe
 * some smaller ones just beyond. Returns how many there are.
 */
export function gather(buckets: Buckets, self: Agent, x: f64, y: f64, aheadX: f32, aheadY: f32, reach: f32): i32 {
  const originX = i32x4.splat(<i32>(x * UNITS));
  const originY = i32x4.splat(<i32>(y * UNITS));
  const shiftX = f32x4.splat(aheadX);
  const shiftY = f32x4.splat(aheadY);
  const scale = f32x4.splat(<f32>(1 / UNITS));
  const own = i32x4.splat(changetype<i32>(self));
  const mask = buckets.length - 1;
  const chunks = buckets.chunks;
  const found = buckets.found;
  const foundX = buckets.foundX;
  const foundY = buckets.foundY;
  let count = 0;
  for (let sizes = buckets.inUse; sizes != 0; sizes &= sizes - 1) {
    const size = ctz(sizes);
    const range = reach + buckets.sizes[size].radius;
    const limit = f32x4.splat(range * range);
    const left = <i32>(x + aheadX - range) >> size;
    const top = <i32>(y + aheadY - range) >> size;
    let columns = (<i32>(x + aheadX + range) >> size) - left + 1;
    let rows = (<i32>(y + aheadY + range) >> size) - top + 1;
    const heads = buckets.heads.from(size * buckets.length);
    let first = top * buckets.pitch + left;
    // A search that would come round to a bucket again reads the whole table once instead.
    if (columns > buckets.pitch || rows * buckets.pitch > mask) {
      columns = buckets.length;
      rows = 1;
    }
    do {
      let column = 0;
      do {
        let at = heads[(first + column) & mask];
        do {
          const chunk = chunks[at];
          const dx = f32x4.mul(f32x4.convert_i32x4_s(i32x4.sub(chunk.xs, originX)), scale);
          const dy = f32x4.mul(f32x4.convert_i32x4_s(i32x4.sub(chunk.ys, originY)), scale);
          const across = f32x4.sub(dx, shiftX);
          const down = f32x4.sub(dy, shiftY);
          const within = f32x4.le(f32x4.add(f32x4.mul(across, across), f32x4.mul(down, down)), limit);
          const lanes = i32x4.bitmask(v128.andnot(within, i32x4.eq(chunk.agents, own)));
          const packing = Span.over<v128>(PACKINGS)[lanes];
          found.setVector(count, i8x16.swizzle(chunk.agents, packing));
          foundX.setVector(count, i8x16.swizzle(dx, packing));
          foundY.setVector(count, i8x16.swizzle(dy, packing));
          count += popcnt(lanes);
          at = chunk.next;
        } while (at != END);
      } while (++column < columns);
      first += buckets.pitch;
    } while (--rows > 0);
  }
  return count;
}

/** Makes room for `capacity` agents, a power of two. */
export function layOutBuckets(buckets: Buckets, capacity: i32): void {
  buckets.length = max(2 * capacity, LEAST_LENGTH);
  buckets.pitch = <i32>sqrt<f64>(buckets.length) | 1;
  buckets.heads = Span.zeroed<i32>(SIZES * buckets.length);
  buckets.sizes = Records.zeroed<Size>(SIZES);
  buckets.found = Span.allocate<Agent>(capacity + LANES);
  buckets.foundX = Span.allocate<f32>(capacity + LANES);
  buckets.foundY = Span.allocate<f32>(capacity + LANES);
  buckets.chunks = Records.zeroed<Chunk>(capacity + 1);
  for (let i = 0; i <= capacity; i++) {
    buckets.chunks[i].xs = i32x4.splat(NOWHERE);
    buckets.chunks[i].next = i == END ? END : i + 1;
  }
  buckets.firstFree = END + 1;
  buckets.capacity = capacity;
}

/** `none` is allowed. */
export function destroyBuckets(buckets: Buckets): void {
  if (!exists(buckets)) return;
  free(buckets.heads);
  free(buckets.sizes);
  free(buckets.found);
  free(buckets.foundX);
  free(buckets.foundY);
  free(buckets.chunks);
  free(buckets);
}
