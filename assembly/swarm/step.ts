// One step of one agent. Pushing overlapping discs apart builds up pressure in a pile, so here none is ever pushed: each
// moves itself, in order of rank, as in PIBT (Okumura and others, "Priority Inheritance with Backtracking"). An agent
//
// 1. wishes to go toward its mark, and veers from those that do not go its way;
// 2. bends that wish to clear the walls, and to leave room for what the allies before it wished and could not do. It
//    takes over their rank while they press it, so that those beyond make room in turn;
// 3. takes the step nearest that wish which closes no gap by more than there is. Standing still always qualifies.
import { Compass } from '../base/geometry';
import { LANES, Lanes } from '../base/lanes';
import { bytesOf, Span } from '../base/memory';
import { Agent, Hindrance, lengthOf, Ranks } from './agent';
import { gather, refile } from './buckets';
import { SLACK, STEP, setLimit, Vectors, WISH } from './half-planes';
import { mayStep } from './lines';
import { isPiledFor, sharesGoal } from './rest';
import { Swarm } from './swarm';
import { clearOfWalls, listContacts } from './walls';

/** Shares of two radii. Agents like to keep this far apart, which is just touching… */
export const COMFORT: f32 = 0.99;
/** …and no step brings them nearer than this. The rest of the way to 0.9 is for rounding. */
const CORE: f32 = 0.905;
/** An agent is not pressed by less than this, which may be rounding. */
const NUDGE: f32 = 1e-4;
/** How far ahead an agent heeds others, in its own radii. */
const FORESIGHT: f32 = 2.5;
/** The tangent of the sharpest veer. */
const MOST_VEER: f32 = 1.5;
/** A bent step is shortened by this share, so that rounding never makes it too fast. */
const SHORTFALL: f64 = 1e-4;
/** A step goes this far into a wall, and is then put back exactly. A disc as wide as a door would else never get in. */
const WALL_GIVE: f64 = 2e-6;
/** A centre stops this far short of a border that it may not cross. */
const BORDER_GAP: f64 = 1e-4;

/** Lists the half-planes of the walls, and of what is one-way. Returns how many there are. */
function limitByMap(swarm: Swarm, agent: Agent, stride: f64, x: f64, y: f64): i32 {
  const walls = swarm.walls;
  const limits = swarm.limits.items;
  let count = 0;
  for (let i = listContacts(walls, agent.x, agent.y, agent.radius + stride) - 1; i >= 0; i--) {
    const dx = walls.contacts[i].x - agent.x;
    const dy = walls.contacts[i].y - agent.y;
    const distance = lengthOf(dx, dy);
    const gap = max(distance - agent.radius, 0) + WALL_GIVE;
    if (gap < stride + 2 * WALL_GIVE) setLimit(limits, count++, <f32>(dx / distance), <f32>(dy / distance), <f32>gap);
  }
  if (!walls.tiles.ruled) return count;
  const index = walls.indexAt(agent.x, agent.y);
  // A diagonal may be legal where neither of its parts is.
  if (walls.indexAt(x, y) != index && mayStep(walls, agent.x, agent.y, x, y)) return count;
  for (let side = 0; side < 8; side += 2) {
    if (((<i32>(walls.tiles.exits[index] | walls.plane[index]) >> side) & 1) != 0) continue;
    const dx: f64 = Compass.dx(side);
    const dy: f64 = Compass.dy(side);
    const gap = 0.5 - (agent.x - floor(agent.x) - 0.5) * dx - (agent.y - floor(agent.y) - 0.5) * dy;
    setLimit(limits, count++, <f32>dx, <f32>dy, <f32>max(gap - BORDER_GAP, 0));
  }
  return count;
}

/** An agent's first or second vector. */
function vectorOf(agent: Agent, which: i32): v128 {
  return bytesOf<Agent>(agent).as<v128>()[which];
}

/** Takes over the rank of the foremost of four that press the agent, if that is before its own. */
function inherit(agent: Agent, four: Span<Agent>, pressing: i32, handicap: i32): void {
  for (; pressing != 0; pressing &= pressing - 1) {
    const other = four[ctz(pressing)];
    const rank = Ranks.signed(other.rank + handicap, agent);
    if (rank >= agent.rank) continue;
    agent.rank = rank;
    agent.shoved = other.shoved || !sharesGoal(agent, other);
  }
}

/**
 * Lists the half-planes of the neighbours, from the `Limits` at `first` on, and sets the agent's rank: `rank`, or what
 * it inherits. Returns the tangent by which it should veer, clockwise. It heeds none beyond `sight`.
 */
function limitByOthers(swarm: Swarm, agent: Agent, count: i32, first: i32, rank: i32, sight: f32): f32 {
  const buckets = swarm.buckets;
  const zero = f32x4.splat(0);
  const radius = f32x4.splat(agent.narrowRadius);
  const headingX = f32x4.splat(agent.headingX);
  const headingY = f32x4.splat(agent.headingY);
  const team = i32x4.splat(agent.team);
  const aim = i32x4.splat(agent.aim);
  const rankBefore = i32x4.splat(min(agent.rank, rank));
  const handicap = Ranks.ofCost(2 * agent.narrowRadius + 0.0625);
  const rankToBeat = i32x4.splat(rank - handicap);
  const wasShoved = agent.shoved;
  agent.rank = rank;
  agent.shoved = false;
  const touch = f32x4.splat(agent.span / 4);
  let queue = zero;
  let pile = zero;
  let obstacle = zero;
  let veer = zero;
  let i = 0;
  do {
    const four = buckets.found.from(i);
    let low = v128.shuffle<i32>(vectorOf(four[0], 0), vectorOf(four[1], 0), 0, 4, 1, 5);
    let high = v128.shuffle<i32>(vectorOf(four[2], 0), vectorOf(four[3], 0), 0, 4, 1, 5);
    const unmetX = v128.shuffle<i64>(low, high, 0, 2);
    const unmetY = v128.shuffle<i64>(low, high, 1, 3);
    low = v128.shuffle<i32>(vectorOf(four[0], 0), vectorOf(four[1], 0), 2, 6, 3, 7);
    high = v128.shuffle<i32>(vectorOf(four[2], 0), vectorOf(four[3], 0), 2, 6, 3, 7);
    const along = Vectors.dot(
      v128.shuffle<i64>(low, high, 0, 2),
      v128.shuffle<i64>(low, high, 1, 3),
      headingX,
      headingY,
    );
    low = v128.shuffle<i32>(vectorOf(four[0], 1), vectorOf(four[1], 1), 0, 4, 1, 5);
    high = v128.shuffle<i32>(vectorOf(four[2], 1), vectorOf(four[3], 1), 0, 4, 1, 5);
    const ranks = v128.shuffle<i64>(low, high, 0, 2);
    const allied = i32x4.eq(v128.shuffle<i64>(low, high, 1, 3), team);
    low = v128.shuffle<i32>(vectorOf(four[0], 1), vectorOf(four[1], 1), 2, 6, 3, 7);
    high = v128.shuffle<i32>(vectorOf(four[2], 1), vectorOf(four[3], 1), 2, 6, 3, 7);
    const akin = i32x4.eq(v128.shuffle<i64>(low, high, 0, 2), aim);
    const reach = f32x4.add(v128.shuffle<i64>(low, high, 1, 3), radius);

    const dx = buckets.foundX.vector(i);
    const dy = buckets.foundY.vector(i);
    const distance = f32x4.sqrt(Vectors.dot(dx, dy, dx, dy));
    const inverse = f32x4.div(f32x4.splat(1), distance);
    const normalX = f32x4.mul(dx, inverse);
    const normalY = f32x4.mul(dy, inverse);
    const gap = f32x4.sub(distance, f32x4.mul(reach, f32x4.splat(COMFORT)));
    const asked = f32x4.add(gap, f32x4.pmin(Vectors.dot(unmetX, unmetY, normalX, normalY), zero));

    // Those that will not make room are in the way as walls are, and so is an ally at rest where the agent is bound.
    const firm = v128.or(v128.not(allied), i32x4.eq(ranks, i32x4.splat(Ranks.HOLDING)));
    let piled = zero;
    const resting = v128.and(allied, i32x4.eq(ranks, i32x4.splat(Ranks.RESTING)));
    for (let lanes = wasShoved ? 0 : i32x4.bitmask(resting); lanes != 0; lanes &= lanes - 1) {
      const lane = i32x4.eq(i32x4(1, 2, 4, 8), i32x4.splat(lanes & -lanes));
      if (!isPiledFor(agent, four[ctz(lanes)])) continue;
      piled = v128.or(piled, lane);
    }
    const fixed = v128.or(firm, piled);
    const before = v128.andnot(i32x4.lt_s(ranks, rankBefore), firm);
    const pushing = v128.and(before, f32x4.lt(asked, f32x4.splat(-NUDGE)));
    const pressing = v128.and(pushing, i32x4.lt_s(ranks, rankToBeat));
    if (v128.any_true(pressing)) inherit(agent, four, i32x4.bitmask(pressing), handicap);

    const limits = swarm.limits[first + (i >> 2)];
    limits.normalX = normalX;
    limits.normalY = normalY;
    limits.wish = v128.bitselect(asked, v128.bitselect(f32x4.pmax(gap, zero), f32x4.splat(Infinity), fixed), before);
    limits.step = f32x4.pmax(f32x4.sub(distance, f32x4.mul(reach, f32x4.splat(CORE))), zero);

    // It keeps to the right of those ahead, unless they are well to the right already.
    const ahead = Vectors.dot(dx, dy, headingX, headingY);
    const aside = f32x4.sub(f32x4.mul(dy, headingX), f32x4.mul(dx, headingY));
    const weight = f32x4.mul(f32x4.pmax(f32x4.sub(f32x4.splat(0.5), along), zero), f32x4.mul(reach, inverse));
    const inTheWay = v128.and(
      v128.and(f32x4.gt(ahead, zero), f32x4.lt(ahead, f32x4.splat(sight))),
      f32x4.lt(f32x4.abs(aside), f32x4.mul(reach, f32x4.splat(1.2))),
    );
    const rightward = f32x4.gt(aside, f32x4.mul(reach, f32x4.splat(0.3)));
    veer = f32x4.add(
      veer,
      v128.and(v128.bitselect(f32x4.neg(weight), weight, rightward), v128.andnot(inTheWay, v128.or(akin, piled))),
    );

    const blocking = v128.and(f32x4.gt(ahead, zero), f32x4.lt(gap, touch));
    queue = v128.or(queue, v128.or(pushing, v128.and(blocking, before)));
    pile = v128.or(pile, v128.and(blocking, piled));
    obstacle = v128.or(obstacle, v128.and(blocking, firm));
    i += LANES;
  } while (i < count);
  agent.hindrances = <u8>(
    ((v128.any_true(queue) ? Hindrance.Queue : 0) |
      (v128.any_true(pile) ? Hindrance.Pile : 0) |
      (v128.any_true(obstacle) ? Hindrance.Obstacle : 0))
  );
  veer = f32x4.add(veer, f32x4.shuffle(veer, veer, 2, 3, 0, 1));
  return f32x4.extract_lane(veer, 0) + f32x4.extract_lane(veer, 1);
}

/** Wakes the sleeping allies that the wish, in the first two lanes, runs into. */
function wakeThoseInTheWay(swarm: Swarm, agent: Agent, count: i32, first: i32, wish: v128): void {
  const wishX = f32x4.shuffle(wish, wish, 0, 0, 0, 0);
  const wishY = f32x4.shuffle(wish, wish, 1, 1, 1, 1);
  const margin = f32x4.splat(agent.narrowRadius * (COMFORT - CORE));
  for (let i = 0; i < count; i += LANES) {
    const limits = swarm.limits[first + (i >> 2)];
    const reached = f32x4.gt(f32x4.add(Vectors.dot(limits.normalX, limits.normalY, wishX, wishY), margin), limits.step);
    const yielding = f32x4.eq(limits.wish, f32x4.splat(Infinity));
    for (let lanes = i32x4.bitmask(v128.and(reached, yielding)); lanes != 0; lanes &= lanes - 1) {
      swarm.enrol(swarm.buckets.found[i + ctz(lanes)]);
    }
  }
}

/** Whether a step breaks no half-plane by more than rounding explains. The guarantees rest on this test alone. */
function isSafe(swarm: Swarm, fours: i32, step: v128): bool {
  const x = f32x4.shuffle(step, step, 0, 0, 0, 0);
  const y = f32x4.shuffle(step, step, 1, 1, 1, 1);
  let broken = 0;
  for (let i = 0; i < fours; i++) broken |= Vectors.broken(bytesOf(swarm.limits[i]).as<f32>(), STEP, x, y, 2 * SLACK);
  return broken == 0;
}

function lengthOfPair(pair: v128): f32 {
  const squares = f32x4.mul(pair, pair);
  return sqrt(f32x4.extract_lane(squares, 0) + f32x4.extract_lane(squares, 1));
}

/** Puts an agent on a point that is free. */
export function place(swarm: Swarm, agent: Agent, x: f64, y: f64): void {
  agent.x = x;
  agent.y = y;
  agent.shownX = x * swarm.cellSize;
  agent.shownY = y * swarm.cellSize;
  swarm.stirs++;
  refile(swarm.buckets, agent);
}

/**
 * Steps as near as it can to (x, y), which is at most `stride` away. `rank` is its own, and `sight` is the distance to
 * its mark. Returns whether it moved.
 */
export function takeStep(swarm: Swarm, agent: Agent, x: f64, y: f64, stride: f64, rank: i32, sight: f32): bool {
  const buckets = swarm.buckets;
  const walls = swarm.walls;
  const mapLimits = limitByMap(swarm, agent, stride, x, y);
  const first = Lanes.pad(mapLimits) >> 2;
  const ahead = agent.span * (FORESIGHT / 2);
  const reach = agent.narrowRadius + <f32>stride + ahead;
  const count = gather(buckets, agent, agent.x, agent.y, agent.headingX * ahead, agent.headingY * ahead, reach);
  const fours = first + (Lanes.pad(count) >> 2);

  const plain = f32x4(<f32>(x - agent.x), <f32>(y - agent.y), 0, 0);
  let wish = plain;
  if (count == 0) {
    agent.rank = rank;
    agent.shoved = false;
    agent.hindrances = 0;
  } else {
    buckets.found.setVector(count, i32x4.splat(changetype<i32>(swarm.nobody)));
    buckets.foundX.setVector(count, f32x4.splat(1e9));
    buckets.foundY.setVector(count, f32x4.splat(1e9));
    const veer = min(max(limitByOthers(swarm, agent, count, first, rank, sight), -MOST_VEER), MOST_VEER);
    const turned = f32x4.mul(f32x4.shuffle(wish, wish, 1, 0, 2, 3), f32x4(-veer, veer, 0, 0));
    wish = f32x4.div(f32x4.add(wish, turned), f32x4.splat(sqrt<f32>(1 + veer * veer)));
  }
  wish = Vectors.nearestWithin(swarm.limits.items, fours, WISH, wish);
  const wanted = lengthOfPair(wish);
  if (wanted > <f32>stride * (1 + <f32>SHORTFALL / 2)) wish = f32x4.mul(wish, f32x4.splat(<f32>stride / wanted));
  let step = Vectors.nearestWithin(swarm.limits.items, fours, STEP, wish);
  const bent = (i32x4.bitmask(f32x4.ne(step, plain)) & 3) != 0;
  if (bent) {
    if (!isSafe(swarm, fours, step) || lengthOfPair(step) < 4 * SLACK) step = f32x4.splat(0);
    const scale = min((stride / <f64>lengthOfPair(step)) * (1 - SHORTFALL), 1);
    x = agent.x + (stride > 0 ? f32x4.extract_lane(step, 0) * scale : 0);
    y = agent.y + (stride > 0 ? f32x4.extract_lane(step, 1) * scale : 0);
  }
  agent.crowded = bent && count > 0;
  agent.unmetX = f32x4.extract_lane(f32x4.sub(wish, step), 0);
  agent.unmetY = f32x4.extract_lane(f32x4.sub(wish, step), 1);
  if (agent.rank != Ranks.RESTING && swarm.turns.length < swarm.members.length)
    wakeThoseInTheWay(swarm, agent, count, first, wish);

  if (x == agent.x && y == agent.y) return false;
  if (mapLimits > 0) {
    if (!clearOfWalls(walls, x, y, agent.radius)) return false;
    x = walls.x;
    y = walls.y;
  }
  if (walls.tiles.ruled && !mayStep(walls, agent.x, agent.y, x, y)) return false;
  agent.movedX += x - agent.x;
  agent.movedY += y - agent.y;
  place(swarm, agent, x, y);
  return true;
}
