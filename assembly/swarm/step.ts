// One step of one agent. Pushing overlapping discs apart builds up pressure in a pile, so here none is ever pushed: each
// moves itself, in order of rank, as in PIBT (Okumura and others, "Priority Inheritance with Backtracking"). An agent
//
// 1. wishes to go toward its mark, and veers from those that do not go its way;
// 2. bends that wish to clear the walls, and to leave room for what the allies before it wished and could not do. It
//    takes over their rank while they press it, so that those beyond make room in turn;
// 3. takes the step nearest that wish which closes no gap by more than there is. Standing still always qualifies.
import { Compass } from '../base/geometry';
import { LANES, Lanes } from '../base/lanes';
import { bytesOf } from '../base/memory';
import { Agent, Hindrance, lengthOf, Ranks } from './agent';
import { gatherAhead } from './buckets';
import { SLACK, STEP, setLimit, Vectors, WISH } from './half-planes';
import { mayStep } from './lines';
import { COMFORT, CORE, heedNeighbours } from './neighbours';
import { swirl } from './piles';
import { Swarm } from './swarm';
import { clearOfWalls, listContacts } from './walls';

/** How far ahead an agent heeds others, in its own radii. */
const FORESIGHT: f32 = 2.5;
/** How much of its neighbours' veer it takes. More parts two crowds into two wide lanes, which jam where they meet a wall. */
const VEER: f32 = 0.85;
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

/**
 * What is left of a veer beside a wall. Toward one that the wish presses on already, it would turn the agent back at a
 * corner. And one that has started over twice tries the open side, or a row of them would be pushed along the wall for good.
 */
function veerByWall(swarm: Swarm, agent: Agent, wish: v128, veer: f32): f32 {
  const walls = bytesOf(swarm.limits[0]).as<f32>();
  const x = f32x4.shuffle(wish, wish, 0, 0, 0, 0);
  const y = f32x4.shuffle(wish, wish, 1, 1, 1, 1);
  if (Vectors.broken(walls, STEP, f32x4.mul(y, f32x4.splat(-veer)), f32x4.mul(x, f32x4.splat(veer)), 0) == 0)
    return veer;
  if (Vectors.broken(walls, STEP, x, y, 0) != 0) return 0;
  return agent.tries > 1 ? -veer : veer;
}

/** Whether a wish breaks any half-plane of either kind. Most do not. */
function isCrossed(swarm: Swarm, fours: i32, wish: v128): bool {
  const x = f32x4.shuffle(wish, wish, 0, 0, 0, 0);
  const y = f32x4.shuffle(wish, wish, 1, 1, 1, 1);
  let crossed = f32x4.splat(0);
  for (let i = 0; i < fours; i++) {
    const limits = swarm.limits[i];
    crossed = v128.or(
      crossed,
      f32x4.gt(Vectors.dot(limits.normalX, limits.normalY, x, y), f32x4.pmin(limits.wish, limits.step)),
    );
  }
  return v128.any_true(crossed);
}

function shortened(vector: v128, stride: f32): v128 {
  const length = Vectors.length(vector);
  return length > stride * (1 + <f32>SHORTFALL / 2) ? f32x4.mul(vector, f32x4.splat(stride / length)) : vector;
}

/** Puts an agent on a point that is free. */
export function place(swarm: Swarm, agent: Agent, x: f64, y: f64): void {
  agent.x = x;
  agent.y = y;
  agent.shownX = x * swarm.cellSize;
  agent.shownY = y * swarm.cellSize;
  swarm.stirs++;
  swarm.buckets.refile(agent);
}

/**
 * Steps as near as it can to (x, y), which is at most `stride` away. `rank` is its own, and `sight` is the distance to
 * its mark. Returns whether it moved.
 */
export function takeStep(swarm: Swarm, agent: Agent, x: f64, y: f64, stride: f64, rank: i32, sight: f32): bool {
  const buckets = swarm.buckets;
  const walls = swarm.walls;
  const index = walls.indexAt(agent.x, agent.y);
  const isInTheOpen = walls.plane[index] == 0 && agent.radius + stride < 1 && !walls.tiles.ruled;
  const mapLimits = isInTheOpen ? 0 : limitByMap(swarm, agent, stride, x, y);
  const first = Lanes.pad(mapLimits) >> 2;
  const ahead = agent.span * (FORESIGHT / 2);
  const reach = agent.narrowRadius + <f32>stride + ahead;
  const count = gatherAhead(
    buckets,
    agent,
    agent.fixedX,
    agent.fixedY,
    agent.headingX * ahead,
    agent.headingY * ahead,
    reach,
  );
  const fours = first + (Lanes.pad(count) >> 2);

  const plain = f32x4(<f32>(x - agent.x), <f32>(y - agent.y), 0, 0);
  let wish = plain;
  if (count == 0) {
    agent.rank = rank;
    agent.hindrances = 0;
    agent.swirl = 0;
  } else {
    buckets.found.setVector(count, i32x4.splat(changetype<i32>(swarm.nobody)));
    buckets.foundX.setVector(count, f32x4.splat(1e9));
    buckets.foundY.setVector(count, f32x4.splat(1e9));
    let veer = VEER * heedNeighbours(swarm, agent, count, first, rank, sight);
    if ((agent.hindrances & (Hindrance.Queue | Hindrance.Pile)) != 0 || agent.swirl != 0)
      veer += swirl(swarm, agent, <f32>stride);
    if (mapLimits > 0) veer = veerByWall(swarm, agent, plain, veer);
    const turned = f32x4.mul(f32x4.shuffle(wish, wish, 1, 0, 2, 3), f32x4(-veer, veer, 0, 0));
    wish = f32x4.div(f32x4.add(wish, turned), f32x4.splat(sqrt<f32>(1 + veer * veer)));
  }
  let step = wish;
  if (isCrossed(swarm, fours, wish)) {
    wish = shortened(Vectors.nearestWithin(swarm.limits.items, fours, WISH, wish), <f32>stride);
    step = shortened(Vectors.nearestWithin(swarm.limits.items, fours, STEP, wish), <f32>stride);
    if (!isSafe(swarm, fours, step) || Vectors.length(step) < 4 * SLACK) step = f32x4.splat(0);
  }
  const bent = (i32x4.bitmask(f32x4.ne(step, plain)) & 3) != 0;
  if (bent) {
    x = agent.x + f32x4.extract_lane(step, 0) * (1 - SHORTFALL);
    y = agent.y + f32x4.extract_lane(step, 1) * (1 - SHORTFALL);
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
