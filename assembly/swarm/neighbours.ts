// What an agent makes of those round it, four at a time: a half-plane for each, its own rank among them, which way to
// veer, and what is hindering it.
import { LANES } from '../base/lanes';
import { bytesOf, Span } from '../base/memory';
import { Agent, Hindrance, Ranks } from './agent';
import { SLACK, Vectors } from './half-planes';
import { CONTESTED_REACH, isPiledFor } from './piles';
import { Swarm } from './swarm';

/** Shares of two radii. Agents like to keep this far apart, which is just touching… */
export const COMFORT: f32 = 0.99;
/** …and no step brings them nearer than this, but for its slack… */
export const CORE: f32 = 0.905;
/** …which is taken away at this, so that it cannot add up to the 0.9 that is promised. */
const LAST_RESORT: f32 = 0.902;
/** An agent is not pushed by less than this, which may be rounding. */
const NUDGE: f32 = 1e-4;
/** Two go the same way, or opposite ways, if the cosine between their headings is beyond this. */
const ALIGNED: f32 = 0.5;
/** Of two that go the same way, one leads if it is ahead along the sum of their headings by this much of the way to it. */
const LEADING: f32 = 0.3;
/** The cost by which an agent ranks behind its leader. */
const BEHIND: f32 = 0.5;
/** Shares of two radii. An agent veers from one this near its line, and passes it on the left if it is this far to the right. */
const IN_LINE: f32 = 1.2;
const WELL_RIGHT: f32 = 0.3;
/** The tangent of the sharpest veer. */
const MOST_VEER: f32 = 1.5;

class Fours {
  /** Two fields of each of four agents, side by side: `pair` counts them in twos from the start of the record. */
  @inline
  static halves(four: Span<Agent>, first: i32, pair: i32): v128 {
    const a = bytesOf<Agent>(four[first]).as<v128>()[pair >> 1];
    const b = bytesOf<Agent>(four[first + 1]).as<v128>()[pair >> 1];
    return pair & 1 ? v128.shuffle<i32>(a, b, 2, 6, 3, 7) : v128.shuffle<i32>(a, b, 0, 4, 1, 5);
  }

  /** One of the first eight fields of each of four agents. */
  @inline
  static field(four: Span<Agent>, offset: i32): v128 {
    const low = Fours.halves(four, 0, offset >> 3);
    const high = Fours.halves(four, 2, offset >> 3);
    return offset & 4 ? v128.shuffle<i64>(low, high, 1, 3) : v128.shuffle<i64>(low, high, 0, 2);
  }
}

function highest(lanes: v128): i32 {
  const half = i32x4.max_s(lanes, i32x4.shuffle(lanes, lanes, 2, 3, 0, 1));
  return max(i32x4.extract_lane(half, 0), i32x4.extract_lane(half, 1));
}

/** Those of four allies at rest that are the pile which the agent is to join. */
function piledAmong(agent: Agent, four: Span<Agent>, lanes: i32): v128 {
  let piled = 0;
  for (; lanes != 0; lanes &= lanes - 1) piled |= i32(isPiledFor(agent, four[ctz(lanes)])) << ctz(lanes);
  return i32x4.ne(v128.and(i32x4.splat(piled), i32x4(1, 2, 4, 8)), i32x4.splat(0));
}

/** An agent takes its place behind a leader that ranks after it. It would else push from behind, and jam a door. */
function defer(agent: Agent, rank: i32, leader: i32): void {
  const ahead = Ranks.costOf(leader) - Ranks.costOf(rank);
  agent.tier = Ranks.tierOf(leader);
  if (ahead > 0) agent.deference += ahead + BEHIND;
}

/**
 * Lists the half-planes of the `count` neighbours that were gathered, from the `Limits` at `first` on, and sets the
 * agent's rank: its own `rank`, or what it inherits. Returns the tangent by which it should veer, clockwise, from those
 * that are nearer than `sight`.
 */
export function heedNeighbours(swarm: Swarm, agent: Agent, count: i32, first: i32, rank: i32, sight: f32): f32 {
  const buckets = swarm.buckets;
  const zero = f32x4.splat(0);
  const headingX = f32x4.splat(agent.headingX);
  const headingY = f32x4.splat(agent.headingY);
  const rankBefore = i32x4.splat(min(agent.rank, rank));
  const wasPushed = (agent.rank & Ranks.INHERITED) != 0;
  /** The complement of the first rank that pushes it, and the last that leads it. */
  let pusher = i32x4.splat(~Ranks.RESTING);
  let leader = zero;
  const going = i32x4.splat(rank == Ranks.RESTING ? 0 : -1);
  const kinship = i32x4.splat(agent.contested ? 16 * CONTESTED_REACH * CONTESTED_REACH : 0);
  let hindrances = zero;
  let veer = zero;
  let i = 0;
  do {
    const four = buckets.found.from(i);
    const dx = buckets.foundX.vector(i);
    const dy = buckets.foundY.vector(i);
    const ranks = Fours.field(four, offsetof<Agent>('rank'));
    const reach = f32x4.add(Fours.field(four, offsetof<Agent>('narrowRadius')), f32x4.splat(agent.narrowRadius));
    const distance = f32x4.sqrt(Vectors.dot(dx, dy, dx, dy));
    const inverse = f32x4.div(f32x4.splat(1), distance);
    const normalX = f32x4.mul(dx, inverse);
    const normalY = f32x4.mul(dy, inverse);
    const gap = f32x4.sub(distance, f32x4.mul(reach, f32x4.splat(COMFORT)));
    const touching = f32x4.lt(gap, f32x4.splat(agent.span / 4));

    // Some will not make room, and are in the way as walls are. Those before it are owed what they could not do.
    const enemy = i32x4.ne(Fours.field(four, offsetof<Agent>('team')), i32x4.splat(agent.team));
    const firm = v128.or(enemy, i32x4.eq(ranks, i32x4.splat(Ranks.HOLDING)));
    const near = f32x4.lt(gap, f32x4.splat(agent.span));
    const resting = i32x4.bitmask(v128.andnot(v128.and(near, i32x4.eq(ranks, i32x4.splat(Ranks.RESTING))), enemy));
    const piled = resting == 0 || wasPushed ? zero : piledAmong(agent, four, resting);
    const before = v128.andnot(i32x4.lt_s(ranks, rankBefore), firm);
    const unmetX = Fours.field(four, offsetof<Agent>('unmetX'));
    const unmetY = Fours.field(four, offsetof<Agent>('unmetY'));
    const asked = f32x4.add(
      f32x4.add(gap, f32x4.splat(NUDGE)),
      f32x4.pmin(Vectors.dot(unmetX, unmetY, normalX, normalY), zero),
    );
    const limits = swarm.limits[first + (i >> 2)];
    limits.normalX = normalX;
    limits.normalY = normalY;
    limits.wish = v128.bitselect(
      asked,
      v128.bitselect(f32x4.pmax(gap, zero), f32x4.splat(Infinity), v128.or(firm, piled)),
      before,
    );
    const least = v128.and(f32x4.lt(distance, f32x4.mul(reach, f32x4.splat(LAST_RESORT))), f32x4.splat(-3 * SLACK));
    limits.step = f32x4.pmax(f32x4.sub(distance, f32x4.mul(reach, f32x4.splat(CORE))), least);

    // It keeps to the right of those ahead that do not go its way, the more the nearer they are.
    const otherX = Fours.field(four, offsetof<Agent>('headingX'));
    const otherY = Fours.field(four, offsetof<Agent>('headingY'));
    const aims = i16x8.sub(Fours.field(four, offsetof<Agent>('aim')), i32x4.splat(agent.aim));
    const akin = i32x4.le_u(i32x4.dot_i16x8_s(aims, aims), kinship);
    const along = Vectors.dot(otherX, otherY, headingX, headingY);
    const ahead = Vectors.dot(dx, dy, headingX, headingY);
    const isAhead = f32x4.gt(ahead, zero);
    const aside = f32x4.sub(f32x4.mul(dy, headingX), f32x4.mul(dx, headingY));
    const weight = f32x4.mul(f32x4.pmax(f32x4.sub(f32x4.splat(ALIGNED), along), zero), f32x4.mul(reach, inverse));
    const inLine = v128.and(
      f32x4.lt(ahead, f32x4.splat(sight)),
      f32x4.lt(f32x4.abs(aside), f32x4.mul(reach, f32x4.splat(IN_LINE))),
    );
    const turn = v128.bitselect(f32x4.neg(weight), weight, f32x4.gt(aside, f32x4.mul(reach, f32x4.splat(WELL_RIGHT))));
    veer = f32x4.add(veer, v128.and(turn, v128.andnot(v128.and(isAhead, inLine), v128.or(akin, piled))));
    i += LANES;

    const pushing = v128.and(before, f32x4.lt(asked, zero));
    if (!v128.any_true(v128.or(touching, pushing))) continue;
    // On its way, it inherits from strangers only. Among those that go its way, or to its goal, it is for the pusher to defer.
    const isOwn = i32x4.eq(v128.and(ranks, i32x4.splat(Ranks.INHERITED)), zero);
    const aligned = f32x4.gt(along, f32x4.splat(ALIGNED));
    pusher = i32x4.max_s(
      pusher,
      v128.bitselect(
        v128.not(ranks),
        pusher,
        v128.andnot(pushing, v128.and(v128.and(isOwn, going), v128.or(akin, aligned))),
      ),
    );
    // Those with its own goal are in order already, but for their tiers.
    const forward = Vectors.dot(f32x4.add(headingX, otherX), f32x4.add(headingY, otherY), normalX, normalY);
    const leads = v128.and(aligned, f32x4.gt(forward, f32x4.splat(LEADING)));
    const inOrder = v128.and(akin, i32x4.lt_s(ranks, i32x4.splat(Ranks.of(Ranks.tierOf(rank) + 1, 0))));
    const stands = v128.or(firm, i32x4.eq(ranks, i32x4.splat(Ranks.RESTING)));
    const isLeader = v128.andnot(v128.and(v128.and(isOwn, touching), leads), v128.or(stands, inOrder));
    leader = i32x4.max_s(leader, v128.and(ranks, isLeader));
    const rival = v128.andnot(f32x4.lt(along, f32x4.splat(-ALIGNED)), v128.or(v128.or(firm, akin), before));
    // Whoever stands on its goal and will not move is all the pile that it needs.
    const offX = f32x4.sub(dx, f32x4.splat(<f32>(agent.endX - agent.x)));
    const offY = f32x4.sub(dy, f32x4.splat(<f32>(agent.endY - agent.y)));
    const onGoal = v128.and(firm, f32x4.lt(Vectors.dot(offX, offY, offX, offY), f32x4.mul(reach, reach)));
    const kinds = v128.or(
      v128.or(
        v128.and(before, i32x4.splat(Hindrance.Queue)),
        v128.and(v128.or(piled, onGoal), i32x4.splat(Hindrance.Pile)),
      ),
      v128.or(v128.and(firm, i32x4.splat(Hindrance.Obstacle)), v128.and(rival, i32x4.splat(Hindrance.Rival))),
    );
    hindrances = v128.or(hindrances, v128.and(kinds, v128.or(pushing, v128.and(touching, isAhead))));
  } while (i < count);

  agent.rank = min(rank, Ranks.signed(Ranks.after(~highest(pusher)), agent));
  if (highest(leader) > rank && !wasPushed) defer(agent, rank, highest(leader));
  hindrances = v128.or(hindrances, i32x4.shuffle(hindrances, hindrances, 2, 3, 0, 1));
  agent.hindrances = <u8>(i32x4.extract_lane(hindrances, 0) | i32x4.extract_lane(hindrances, 1));
  veer = f32x4.add(veer, f32x4.shuffle(veer, veer, 2, 3, 0, 1));
  veer = f32x4.add(veer, f32x4.shuffle(veer, veer, 1, 0, 3, 2));
  return f32x4.extract_lane(f32x4.pmin(f32x4.pmax(veer, f32x4.splat(-MOST_VEER)), f32x4.splat(MOST_VEER)), 0);
}
