// Who is near a point. Agents lie in square buckets, four to a chunk, so that one vector tests four of them, and only an
// agent that moves is touched. Each size of agent has buckets of its own size, so one giant does not widen every search.
// The buckets of a size wrap round their table, whose length follows the number of agents and not the map.
import { LANES } from '../base/lanes';
import { Records, Span } from '../base/memory';
import { Agent } from './agent';

/** Positions here are integers, with this many bits below the cell, so that differences are as exact on any map. */
export const FRACTION_BITS: i32 = 16;
const UNITS: f64 = <f64>((<i32>1) << FRACTION_BITS);
/** The x of an empty lane: far from all of the map. */
const NOWHERE: i32 = -(1 << 30);
/** Sizes of bucket: 1, 2, 4, 8 and 16 cells, each for radii of up to a quarter of that. */
const SIZES: i32 = 5;
/** Chunk 0 is never used, and ends every chain. */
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

  /** The chunks that `gather` is to read. */
  reading: Span<i32>;
  /** What it found, and where each lies from the point given, in cells. */
  found: Span<Agent>;
  foundX: Span<f32>;
  foundY: Span<f32>;

  @inline
  get words(): Span<i32> {
    return this.chunks.asBytes().as<i32>();
  }

  @inline
  bucketOf(agent: Agent): i32 {
    const shift = FRACTION_BITS + agent.size;
    const place = (agent.fixedY >> shift) * this.pitch + (agent.fixedX >> shift);
    return agent.size * this.length + (place & (this.length - 1));
  }

  /** A slot is the index among `words` of an agent's x. */
  @inline
  write(agent: Agent): void {
    this.words[agent.slot] = agent.fixedX;
    this.words[agent.slot + YS] = agent.fixedY;
  }

  /** Call it when an agent has moved. */
  @inline
  refile(agent: Agent): void {
    agent.fixedX = toFixed(agent.x);
    agent.fixedY = toFixed(agent.y);
    if (this.bucketOf(agent) == agent.bucket) this.write(agent);
    else {
      extract(this, agent);
      insert(this, agent);
    }
  }
}

function toFixed(cells: f64): i32 {
  return <i32>(cells * UNITS);
}

export function insert(buckets: Buckets, agent: Agent): void {
  agent.fixedX = toFixed(agent.x);
  agent.fixedY = toFixed(agent.y);
  agent.size = 32 - clz(<i32>ceil(4 * agent.radius) - 1);
  agent.bucket = buckets.bucketOf(agent);
  let head = buckets.heads[agent.bucket];
  if (head == END || buckets.chunks[head].count == LANES) {
    const fresh = buckets.firstFree;
    buckets.firstFree = buckets.chunks[fresh].next;
    buckets.chunks[fresh].next = head;
    head = fresh;
    buckets.heads[agent.bucket] = head;
  }
  agent.slot = (head << CHUNK_SHIFT) + buckets.chunks[head].count++;
  buckets.write(agent);
  buckets.words.as<Agent>()[agent.slot + AGENTS] = agent;
  const size = buckets.sizes[agent.size];
  size.radius = max(size.radius, agent.narrowRadius);
  size.count++;
  buckets.inUse |= 1 << agent.size;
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
  if (--buckets.sizes[agent.size].count == 0) buckets.inUse ^= 1 << agent.size;
  if (chunk.count > 0) return;
  buckets.heads[agent.bucket] = chunk.next;
  chunk.next = buckets.firstFree;
  buckets.firstFree = head;
}

/** Lists in `reading` the first chunks of the buckets of one size that lie within `range` of a point, and returns how many there are. */
function listChunks(buckets: Buckets, size: i32, x: i32, y: i32, range: i32): i32 {
  const shift = FRACTION_BITS + size;
  const left = (x - range) >> shift;
  const top = (y - range) >> shift;
  let columns = ((x + range) >> shift) - left + 1;
  let rows = ((y + range) >> shift) - top + 1;
  const mask = buckets.length - 1;
  const heads = buckets.heads.from(size * buckets.length);
  let first = top * buckets.pitch + left;
  // A search that would come round to a bucket again reads the whole table once instead.
  if (columns > buckets.pitch || rows * buckets.pitch > mask) {
    columns = buckets.length;
    rows = 1;
  }
  let count = 0;
  do {
    let column = 0;
    do {
      const chunk = heads[(first + column) & mask];
      buckets.reading[count] = chunk;
      count += i32(chunk != END);
    } while (++column < columns);
    first += buckets.pitch;
  } while (--rows > 0);
  return count;
}

/** `gather`, for a point as the buckets count it, and a disc round the point that lies (aheadX, aheadY) from that. */
export function gatherAhead(buckets: Buckets, self: Agent, x: i32, y: i32, aheadX: f32, aheadY: f32, reach: f32): i32 {
  const originX = i32x4.splat(x);
  const originY = i32x4.splat(y);
  const shiftX = f32x4.splat(aheadX);
  const shiftY = f32x4.splat(aheadY);
  const scale = f32x4.splat(<f32>(1 / UNITS));
  const own = i32x4.splat(changetype<i32>(self));
  const chunks = buckets.chunks;
  const reading = buckets.reading;
  const found = buckets.found;
  const foundX = buckets.foundX;
  const foundY = buckets.foundY;
  let count = 0;
  for (let sizes = buckets.inUse; sizes != 0; sizes &= sizes - 1) {
    const range = reach + buckets.sizes[ctz(sizes)].radius;
    const limit = f32x4.splat(range * range);
    const fixed = i32x4.trunc_sat_f32x4_s(f32x4.mul(f32x4(aheadX, aheadY, range, 0), f32x4.splat(<f32>UNITS)));
    let listed = listChunks(
      buckets,
      ctz(sizes),
      x + i32x4.extract_lane(fixed, 0),
      y + i32x4.extract_lane(fixed, 1),
      i32x4.extract_lane(fixed, 2),
    );
    // One loop, with no branch in it, goes down all the chains.
    for (let i = 0; i < listed; i++) {
      const chunk = chunks[reading[i]];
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
      reading[listed] = chunk.next;
      listed += i32(chunk.next != END);
    }
  }
  return count;
}

/** Finds all but `self` whose rims come within `reach` of a point, and maybe some smaller ones just beyond. Returns how many there are. */
export function gather(buckets: Buckets, self: Agent, x: f64, y: f64, reach: f32): i32 {
  return gatherAhead(buckets, self, toFixed(x), toFixed(y), 0, 0, reach);
}

/** Makes room for `capacity` agents, a power of two. It is one block, to be freed as such. */
export function createBuckets(capacity: i32): Buckets {
  const length = max(2 * capacity, LEAST_LENGTH);
  const listed = capacity + LANES;
  // In words, which are laid end to end: the record, the sizes, the chunks, four lists and the heads.
  const chunksAt = 2 << CHUNK_SHIFT;
  const listsAt = chunksAt + ((capacity + 1) << CHUNK_SHIFT);
  const words = Span.zeroed<i32>(listsAt + 4 * listed + SIZES * length);
  const buckets = words.asRecords<Buckets>()[0];
  buckets.capacity = capacity;
  buckets.length = length;
  buckets.pitch = <i32>sqrt<f64>(length) | 1;
  buckets.sizes = words.from(1 << CHUNK_SHIFT).asRecords<Size>();
  buckets.chunks = words.from(chunksAt).asRecords<Chunk>();
  buckets.reading = words.from(listsAt);
  buckets.found = words.from(listsAt + listed).as<Agent>();
  buckets.foundX = words.from(listsAt + 2 * listed).as<f32>();
  buckets.foundY = words.from(listsAt + 3 * listed).as<f32>();
  buckets.heads = words.from(listsAt + 4 * listed);
  for (let i = 0; i <= capacity; i++) {
    buckets.chunks[i].xs = i32x4.splat(NOWHERE);
    buckets.chunks[i].next = i + 1;
  }
  buckets.firstFree = END + 1;
  return buckets;
}
