// A swarm's tick in plain JS, on typed arrays: the same ranks, neighbours, veer and two half-plane problems as the kernels
// have. It knows only allies of one radius on open ground, each in sight of its goal, so it is spared all that the kernels
// do about walls, ways, teams and piles.
import { RADIUS, SPEED, type SwarmScene } from '../../scenes/swarms.js';

const REACH = 2 * RADIUS;
const COMFORT = 0.99 * REACH;
const CORE = 0.905 * REACH;
const TOUCH = RADIUS / 4;
const AHEAD = 1.25 * RADIUS;
const RANGE = REACH + SPEED + AHEAD;
const BUCKET = 2;
const SLACK = 1e-6;
const MOST_NEIGHBOURS = 64;
/** As in the kernels: a tier, a bit for a rank that is inherited, the cost in 32nds, and seven bits of the id. */
const TIER = 1 << 27;
const INHERITED = 1 << 26;
const COST = 1 << 7;
const RESTING = 15 * TIER;

export class SwarmTwin {
  readonly x: Float64Array;
  readonly y: Float64Array;
  readonly #goalX: Float64Array;
  readonly #goalY: Float64Array;
  readonly #headingX: Float64Array;
  readonly #headingY: Float64Array;
  readonly #unmetX: Float64Array;
  readonly #unmetY: Float64Array;
  readonly #deference: Float64Array;
  readonly #rank: Int32Array;
  readonly #tier: Int32Array;
  readonly #awake: Uint8Array;
  /** Each bucket is a chain of agents. */
  readonly #heads: Int32Array;
  readonly #next: Int32Array;
  readonly #pitch: number;
  #order: Int32Array;
  #sorted: Int32Array;
  readonly #tallies = new Int32Array(256);
  // The half-planes of the agent in hand, and the last answer.
  readonly #found = new Int32Array(MOST_NEIGHBOURS);
  readonly #normalX = new Float64Array(MOST_NEIGHBOURS);
  readonly #normalY = new Float64Array(MOST_NEIGHBOURS);
  readonly #wishes = new Float64Array(MOST_NEIGHBOURS);
  readonly #steps = new Float64Array(MOST_NEIGHBOURS);
  readonly #answer = new Float64Array(2);

  constructor({ map, walkers }: SwarmScene) {
    const doubles = (): Float64Array => new Float64Array(walkers.length);
    this.x = Float64Array.from(walkers, ({ x }) => x);
    this.y = Float64Array.from(walkers, ({ y }) => y);
    this.#goalX = Float64Array.from(walkers, ({ goal }) => goal.x);
    this.#goalY = Float64Array.from(walkers, ({ goal }) => goal.y);
    this.#headingX = doubles();
    this.#headingY = doubles();
    this.#unmetX = doubles();
    this.#unmetY = doubles();
    this.#deference = doubles();
    this.#rank = new Int32Array(walkers.length).fill(RESTING);
    this.#tier = new Int32Array(walkers.length).fill(1);
    this.#awake = new Uint8Array(walkers.length).fill(1);
    // With no walls, agents may stray off the map.
    this.#pitch = map.width;
    this.#heads = new Int32Array(map.width * map.height).fill(-1);
    this.#next = new Int32Array(walkers.length);
    this.#order = new Int32Array(walkers.length);
    this.#sorted = new Int32Array(walkers.length);
    for (let i = 0; i < walkers.length; i++) this.#file(i);
  }

  tick(): void {
    let count = 0;
    for (let i = 0; i < this.x.length; i++) if (this.#awake[i]) this.#order[count++] = i;
    for (let shift = 7; shift < 31; shift += 8) this.#sortBy(shift, count);
    for (let turn = 0; turn < count; turn++) this.#step(this.#order[turn]);
  }

  #bucketAt(x: number, y: number): number {
    return (((y / BUCKET + 8) | 0) * this.#pitch + ((x / BUCKET + 8) | 0)) | 0;
  }

  #file(i: number): void {
    const bucket = this.#bucketAt(this.x[i], this.y[i]);
    this.#next[i] = this.#heads[bucket];
    this.#heads[bucket] = i;
  }

  #unfile(i: number, bucket: number): void {
    const next = this.#next;
    if (this.#heads[bucket] === i) this.#heads[bucket] = next[i];
    else for (let j = this.#heads[bucket]; j >= 0; j = next[j]) if (next[j] === i) next[j] = next[i];
  }

  #sortBy(shift: number, count: number): void {
    const [order, sorted, rank] = [this.#order, this.#sorted, this.#rank];
    const tallies = this.#tallies.fill(0);
    for (let i = 0; i < count; i++) tallies[(rank[order[i]] >> shift) & 255]++;
    if (tallies[(rank[order[0]] >> shift) & 255] === count) return;
    for (let digit = 0, first = 0; digit < 256; digit++) {
      first += tallies[digit];
      tallies[digit] = first - tallies[digit];
    }
    for (let i = 0; i < count; i++) sorted[tallies[(rank[order[i]] >> shift) & 255]++] = order[i];
    this.#order = sorted;
    this.#sorted = order;
  }

  #gather(i: number, middleX: number, middleY: number): number {
    const { x, y } = this;
    const heads = this.#heads;
    const next = this.#next;
    const first = this.#bucketAt(middleX - RANGE, middleY - RANGE);
    const columns = this.#bucketAt(middleX + RANGE, middleY - RANGE) - first;
    let count = 0;
    for (let row = first, last = this.#bucketAt(middleX - RANGE, middleY + RANGE); row <= last; row += this.#pitch) {
      for (let bucket = row; bucket <= row + columns; bucket++) {
        for (let j = heads[bucket]; j >= 0; j = next[j]) {
          const dx = x[j] - middleX;
          const dy = y[j] - middleY;
          if (dx * dx + dy * dy <= RANGE * RANGE && j !== i) this.#found[count++] = j;
        }
      }
    }
    return count;
  }

  /** Lists the half-planes, sets the agent's rank, and returns the tangent of its veer. */
  #heed(i: number, count: number, own: number, sight: number): number {
    const ranks = this.#rank;
    const headingX = this.#headingX[i];
    const headingY = this.#headingY[i];
    const rankBefore = Math.min(ranks[i], own);
    let pusher = RESTING;
    let leader = 0;
    let veer = 0;
    for (let k = 0; k < count; k++) {
      const j = this.#found[k];
      const dx = this.x[j] - this.x[i];
      const dy = this.y[j] - this.y[i];
      const distance = Math.sqrt(dx * dx + dy * dy);
      const normalX = dx / distance;
      const normalY = dy / distance;
      const gap = distance - COMFORT;
      const asked =
        ranks[j] < rankBefore
          ? gap + 1e-4 + Math.min(this.#unmetX[j] * normalX + this.#unmetY[j] * normalY, 0)
          : Infinity;
      this.#normalX[k] = normalX;
      this.#normalY[k] = normalY;
      this.#wishes[k] = asked;
      this.#steps[k] = Math.max(distance - CORE, 0);
      const along = this.#headingX[j] * headingX + this.#headingY[j] * headingY;
      const ahead = dx * headingX + dy * headingY;
      const aside = dy * headingX - dx * headingY;
      if (along < 0.5 && ahead > 0 && ahead < sight && Math.abs(aside) < 1.2 * REACH) {
        veer += ((aside > 0.3 * REACH ? along - 0.5 : 0.5 - along) * REACH) / distance;
      }
      const isFellow = along > 0.5 && (ranks[j] & INHERITED) === 0;
      if (asked < 0 && !isFellow) pusher = Math.min(pusher, ranks[j]);
      if (gap >= TOUCH) continue;
      if (own !== RESTING) this.#awake[j] = 1;
      const forward = (headingX + this.#headingX[j]) * normalX + (headingY + this.#headingY[j]) * normalY;
      if (isFellow && forward > 0.3) leader = Math.max(leader, ranks[j]);
    }
    if (leader > own && (ranks[i] & INHERITED) === 0) {
      this.#tier[i] = leader >> 27;
      this.#deference[i] += Math.max((leader % TIER) - (own % TIER), 0) / COST / 32 + 0.5;
    }
    ranks[i] = Math.min(own, (((pusher | INHERITED) + COST) & -COST) | (i & (COST - 1)));
    return Math.min(Math.max(veer, -1.5), 1.5);
  }

  /** Leaves in `#answer` the step nearest a wish within the half-planes, and within the speed. */
  #nearestWithin(count: number, limits: Float64Array, wishX: number, wishY: number): void {
    const normalsX = this.#normalX;
    const normalsY = this.#normalY;
    let x = wishX;
    let y = wishY;
    for (let k = 0; k < count; k++) {
      const normalX = normalsX[k];
      const normalY = normalsY[k];
      const limit = limits[k];
      if (x * normalX + y * normalY <= limit + SLACK) continue;
      let low = -Infinity;
      let high = Infinity;
      for (let m = 0; m < k; m++) {
        const slope = normalsY[m] * normalX - normalsX[m] * normalY;
        const room = limits[m] - limit * (normalsX[m] * normalX + normalsY[m] * normalY) + SLACK / 2;
        const free = room / Math.max(Math.abs(slope), 1e-5);
        if (slope > 0) high = Math.min(high, free);
        else low = Math.max(low, -free);
      }
      if (low > high) continue;
      const along = Math.max(Math.min(wishY * normalX - wishX * normalY, high), low);
      x = limit * normalX - along * normalY;
      y = limit * normalY + along * normalX;
    }
    const squared = x * x + y * y;
    const scale = squared > SPEED * SPEED * 1.0001 ? SPEED / Math.sqrt(squared) : 1;
    this.#answer[0] = x * scale;
    this.#answer[1] = y * scale;
  }

  #step(i: number): void {
    const { x, y } = this;
    const answer = this.#answer;
    const dx = this.#goalX[i] - x[i];
    const dy = this.#goalY[i] - y[i];
    const left = Math.sqrt(dx * dx + dy * dy);
    const isThere = left < SLACK;
    const headingX = isThere ? 0 : dx / left;
    const headingY = isThere ? 0 : dy / left;
    this.#headingX[i] = headingX;
    this.#headingY[i] = headingY;
    const own = isThere
      ? RESTING
      : this.#tier[i] * TIER + (((left + this.#deference[i]) * 32) | 0) * COST + (i & (COST - 1));
    const count = this.#gather(i, x[i] + headingX * AHEAD, y[i] + headingY * AHEAD);
    const veer = this.#heed(i, count, own, left);
    const pace = Math.min(left, SPEED) / Math.sqrt(1 + veer * veer);
    this.#nearestWithin(count, this.#wishes, (headingX - veer * headingY) * pace, (headingY + veer * headingX) * pace);
    const wishX = answer[0];
    const wishY = answer[1];
    this.#nearestWithin(count, this.#steps, wishX, wishY);
    this.#unmetX[i] = wishX - answer[0];
    this.#unmetY[i] = wishY - answer[1];
    this.#deference[i] = Math.max(this.#deference[i] - 2 * Math.max(answer[0] * headingX + answer[1] * headingY, 0), 0);
    if (isThere && this.#rank[i] === RESTING) this.#awake[i] = 0;
    else if (isThere) this.#tier[i] = Math.min((this.#rank[i] >> 27) + 1, 13);

    const bucket = this.#bucketAt(x[i], y[i]);
    x[i] += answer[0];
    y[i] += answer[1];
    if (this.#bucketAt(x[i], y[i]) === bucket) return;
    this.#unfile(i, bucket);
    this.#file(i);
  }
}
