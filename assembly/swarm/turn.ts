// An agent's turn: it sees to its order and its way, and takes as many steps as its time allows, which is usually one.
import { Points } from '../base/geometry';
import { State } from '../base/terms';
import { Agent, centreOf, Ending, Hindrance, LAST_TIER, lengthOf, Ranks } from './agent';
import { isInRange, stampOf, WELL_WITHIN } from './goal';
import { isPassable } from './lines';
import { driftOf, look } from './look';
import { jumpToRoom, showPoint } from './members';
import { checkContest } from './piles';
import { Planned } from './plan';
import { disturb, dropAnchor, rest, setOut, setOutAfresh, takeStock, weighAnchor } from './rest';
import { findRoom, Passage } from './room';
import { takeStep } from './step';
import { Swarm } from './swarm';
import { Task } from './terms';
import { isConfined } from './walls';
import { endAt } from './way';

/** Amid others, an agent looks again after trying to walk this far. */
const CROWDED_WALK: f32 = 0.8;
/** After this many tries, an agent lets a rival by. It goes on for this many radii after they last touched. */
const SWAP_TRIES: i32 = 2;
const OVERRUN: f32 = 6;
/** An ally's chasers keep this many cells clear in front of it. */
const CLEARING: f32 = 2.5;
const HAIR: f64 = 1e-3;

/** Brings the goal up to date, and with it the end of a way that leads there. Returns whether it has moved. */
export function trackGoal(swarm: Swarm, agent: Agent): bool {
  if (agent.task == Task.Follow) return false;
  const x = agent.task == Task.Chase ? agent.quarry.x : agent.pointX / swarm.cellSize;
  const y = agent.task == Task.Chase ? agent.quarry.y : agent.pointY / swarm.cellSize;
  const dx = x - agent.goalX;
  const dy = y - agent.goalY;
  if (dx == 0 && dy == 0) return false;
  // A point that the game has moved may now be across a wall.
  if (agent.task == Task.MoveTo && !isPassable(swarm.walls, agent.goalX, agent.goalY, x, y, 0)) setOutAfresh(agent);
  agent.goalX = x;
  agent.goalY = y;
  agent.untilLook -= <f32>(abs(dx) + abs(dy)) / 2;
  if (agent.ending != Ending.Goal) return true;
  agent.endX += dx;
  agent.endY += dy;
  if (!agent.seesEnd) return true;
  agent.markX = agent.endX;
  agent.markY = agent.endY;
  return true;
}

export function arrive(swarm: Swarm, agent: Agent): void {
  if (agent.task == Task.MoveTo) showPoint(swarm, agent, agent.pointX, agent.pointY);
  agent.wary = false;
  agent.stamp = stampOf(swarm, agent);
  // Those that flee have room to spread.
  rest(agent, State.Arrived, agent.task != Task.Follow || !agent.lure.field.fleeing);
}

/** Rests an agent that has its goal in range, or has come to the end of a way that is up to date. Returns whether it did. */
function conclude(swarm: Swarm, agent: Agent): bool {
  if (isInRange(swarm, agent)) arrive(swarm, agent);
  else if (agent.x != agent.endX || agent.y != agent.endY || agent.ending == Ending.None || agent.ending == Ending.Link)
    return false;
  else if (agent.ending == Ending.More || driftOf(agent) > 0 || agent.stamp != stampOf(swarm, agent)) {
    agent.ending = Ending.None;
    agent.untilLook = 0;
    return false;
  } else if (agent.ending == Ending.Short || agent.task == Task.Chase) rest(agent, State.Settled, true);
  else arrive(swarm, agent);
  return true;
}

/** Sees to the way of an agent that is travelling. Returns whether it has one to go on by. */
function navigate(swarm: Swarm, agent: Agent): bool {
  let hasShifted = trackGoal(swarm, agent);
  const isNew = agent.ending == Ending.None;
  if (hasShifted && conclude(swarm, agent)) return false;
  if (agent.untilLook <= 0) {
    if (isNew && conclude(swarm, agent)) return false;
    if (agent.tries > agent.checkedAt && !agent.contested) checkContest(swarm, agent);
    const hasMoved = agent.goalX != agent.plannedX || agent.goalY != agent.plannedY;
    const wasStale = hasMoved || (agent.stamp != 0 && agent.stamp != stampOf(swarm, agent));
    const planned = look(swarm, agent);
    if (planned == Planned.NoWay) {
      agent.ending = Ending.None;
      agent.stamp = stampOf(swarm, agent);
      rest(agent, State.NoRoute, false);
      return false;
    }
    if (agent.ending == Ending.None) return false;
    if (planned == Planned.Way && conclude(swarm, agent)) return false;
    if (planned == Planned.Way && wasStale) hasShifted = true;
  }
  if (!hasShifted && !isNew) return true;
  // What the goal does is neither progress nor a setback.
  const left = agent.costLeft;
  if (!isNew) agent.best += left - agent.left;
  agent.left = left;
  return true;
}

/** Pays toward the link that the agent stands at, and takes it if there is room beyond. Returns the time that is left. */
function takeLink(swarm: Swarm, agent: Agent, time: f64): f64 {
  const fare = agent.fare - agent.speed * time;
  const x = centreOf(Points.x(agent.landing), agent.width);
  const y = centreOf(Points.y(agent.landing), agent.width);
  agent.headingX = agent.headingY = agent.unmetX = agent.unmetY = 0;
  if (fare > 0) {
    agent.fare = fare;
    return 0;
  }
  if (!findRoom(swarm, agent, x, y, agent.radius, Passage.Open)) {
    agent.wary = true;
    rest(agent, State.Settled, true);
    return 0;
  }
  jumpToRoom(swarm, agent);
  setOut(agent, agent.tier);
  return -fare / agent.speed;
}

/** Whether an agent stands at the link that its way ends with. After an edit, it must first find that link again. */
function isAtLink(swarm: Swarm, agent: Agent): bool {
  if (agent.position != agent.route.last().point) return false;
  if (agent.stamp == stampOf(swarm, agent)) return true;
  agent.ending = Ending.None;
  agent.untilLook = 0;
  return navigate(swarm, agent) && agent.ending == Ending.Link && isAtLink(swarm, agent);
}

/**
 * Two whose goals lie the wrong way round in a passage would push each other off them by turns. So after a few turns, one
 * goes on past its goal until the other has had room to get by. This is the swap of Okumura's "Improving LaCAM".
 */
function letRivalBy(swarm: Swarm, agent: Agent, stride: f64): void {
  const isThere = agent.distanceTo(agent.endX, agent.endY) <= stride;
  if (agent.overrun > 0 || (isThere && isConfined(swarm.walls, agent.x, agent.y, agent.radius + 1)))
    agent.overrun = OVERRUN * agent.narrowRadius;
}

/** A chaser in front of an ally that is held up backs away along its own way if it is near, and else waits. */
function clearTheWay(swarm: Swarm, agent: Agent, stride: f64): bool {
  const isNear = agent.left < (agent.narrowRadius + agent.quarry.narrowRadius + CLEARING) * agent.rate;
  const share = isNear ? stride / (agent.distanceTo(agent.markX, agent.markY) + HAIR) : 0;
  const x = agent.x + (agent.x - agent.markX) * share;
  const y = agent.y + (agent.y - agent.markY) * share;
  agent.headingX = agent.headingY = 0;
  agent.untilLook -= <f32>stride;
  return takeStep(swarm, agent, x, y, stride, Ranks.RESTING, 0);
}

/** Steps toward the mark. Returns whether the agent moved. */
function travel(swarm: Swarm, agent: Agent, stride: f64): bool {
  const fromX = agent.x;
  const fromY = agent.y;
  let tier = agent.tier;
  const quarry = agent.quarry;
  // Those that chase an ally on its way would shut it in. So they rank behind it, and behind all that it asks aside.
  if (agent.task == Task.Chase && quarry.team == agent.team && quarry.isTravelling) {
    tier = max(tier, quarry.tier + 1);
    const isInFront = (fromX - quarry.x) * quarry.headingX + (fromY - quarry.y) * quarry.headingY > 0;
    if (isInFront && quarry.crowded) return clearTheWay(swarm, agent, stride);
  }
  if (agent.hindrances & Hindrance.Rival && agent.tries >= SWAP_TRIES && !agent.contested)
    letRivalBy(swarm, agent, stride);
  const dx = agent.overrun > 0 ? agent.headingX : agent.markX - fromX;
  const dy = agent.overrun > 0 ? agent.headingY : agent.markY - fromY;
  const distance = sqrt(dx * dx + dy * dy);
  const inverse = distance > 0 ? 1 / distance : 0;
  // It stops short of a goal that it can see, by its range.
  const seesGoal = agent.ending == Ending.Goal && agent.seesEnd;
  const beyond = seesGoal ? distance - agent.range * WELL_WITHIN : distance;
  const pace = beyond > 0 && beyond < stride ? beyond : stride;
  const reaches = pace >= distance && agent.overrun <= 0;
  agent.headingX = <f32>(dx * inverse);
  agent.headingY = <f32>(dy * inverse);
  const x = reaches ? agent.markX : fromX + dx * inverse * pace;
  const y = reaches ? agent.markY : fromY + dy * inverse * pace;
  const own = Ranks.signed(Ranks.of(tier, agent.left + agent.deference), agent);
  const rank = tier >= LAST_TIER ? Ranks.RESTING : own;
  const hasMoved = takeStep(swarm, agent, x, y, stride, rank, <f32>beyond);
  if (agent.crowded && agent.untilLook > CROWDED_WALK) agent.untilLook = CROWDED_WALK;
  agent.untilLook = distance < 2 * stride ? 0 : agent.untilLook - <f32>stride;
  if (agent.overrun > 0) agent.overrun -= <f32>stride;
  // The last hair's breadth may be a wall's, or a border's.
  if (!hasMoved && !agent.crowded && agent.distanceTo(agent.endX, agent.endY) < HAIR)
    endAt(agent, agent.ending, agent.x, agent.y, 0);
  if (hasMoved && agent.anchored) weighAnchor(swarm, agent);
  const dueX = agent.goalX - agent.x;
  const dueY = agent.goalY - agent.y;
  const isNear = reaches || agent.task == Task.Follow || dueX * dueX + dueY * dueY <= agent.range * agent.range;
  if (isNear && conclude(swarm, agent)) return hasMoved;
  takeStock(swarm, agent, <f32>stride, agent.swirl == 0 ? 0 : <f32>agent.distanceTo(fromX, fromY));
  return hasMoved;
}

function steer(swarm: Swarm, agent: Agent, stride: f64): bool {
  const inverse = 1 / lengthOf(agent.goalX, agent.goalY);
  agent.headingX = <f32>(agent.goalX * inverse);
  agent.headingY = <f32>(agent.goalY * inverse);
  const x = agent.x + agent.goalX * inverse * stride;
  if (!takeStep(swarm, agent, x, agent.y + agent.goalY * inverse * stride, stride, Ranks.STEERING, 0)) return false;
  // Others may settle against it wherever it is.
  if (weighAnchor(swarm, agent)) dropAnchor(agent);
  return true;
}

/** An agent at rest makes room if it is asked to, and sleeps if it is not. */
function makeWay(swarm: Swarm, agent: Agent, stride: f64): bool {
  const hasMoved = takeStep(swarm, agent, agent.x, agent.y, stride, Ranks.RESTING, 0);
  agent.awake = agent.rank != Ranks.RESTING;
  if (!hasMoved) return false;
  const hasLeft = weighAnchor(swarm, agent);
  const isOff = agent.state == State.Arrived ? !isInRange(swarm, agent) : hasLeft && agent.state == State.Settled;
  if (isOff) disturb(agent, agent.rank);
  if (hasLeft && agent.state != State.Moving) dropAnchor(agent);
  return true;
}

export function takeTurn(swarm: Swarm, agent: Agent): void {
  const walls = swarm.walls;
  for (let steps = swarm.mostSteps; steps > 0; steps--) {
    if (agent.isTravelling && (agent.untilLook <= 0 || agent.task == Task.Chase) && !navigate(swarm, agent)) return;
    const time = swarm.slice - swarm.timeSpent;
    if (time <= 0) return;
    if (agent.rank == Ranks.HOLDING) {
      agent.awake = false;
      return;
    }
    if (agent.ending == Ending.Link && agent.isTravelling && isAtLink(swarm, agent)) {
      swarm.timeSpent = swarm.slice - takeLink(swarm, agent, time);
      continue;
    }
    if (agent.ending == Ending.None && agent.isTravelling) return;
    let speed = agent.speed / walls.tiles.costAt(walls.indexAt(agent.x, agent.y));
    if (agent.task == Task.Steer) speed = min(speed, lengthOf(agent.goalX, agent.goalY));
    const isLast = speed * time <= agent.stride;
    const stride = isLast ? speed * time : agent.stride;
    const hasMoved =
      agent.state != State.Moving
        ? makeWay(swarm, agent, stride)
        : agent.task == Task.Steer
          ? steer(swarm, agent, stride)
          : travel(swarm, agent, stride);
    if (isLast || !hasMoved || !agent.awake) return;
    swarm.timeSpent += stride / speed;
  }
}
