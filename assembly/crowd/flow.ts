// One field for all the units of an aim. Occupied positions charge a toll, so an army flows round a front instead of
// queueing behind it.
//
// A wave for each team in each tick would be most of the tick. So the next field is spread a slice at a time while the
// last one is read, at a pace that keeps it no more than a few steps old. It stops at the farthest member, or sooner if
// the few that are left would find their own routes for less. A small wave fits in one slice, and is always fresh.
// Units of one speed step in the same ticks, so the slices are done in the ticks between those.
//
// A half-spread wave cannot be saved, but it can be made again: it depends only on the map, the sightings taken when it
// began, and the work done. An edit would break that, so it has the wave begun again and finished at once.
//
// Tolls come and go with the units, and could send a group to and fro for ever. So while its goals stay where they are,
// a flow is made only so many times.
import { Points } from '../base/geometry';
import { Lanes } from '../base/lanes';
import { create, exists, free, List, none, Span } from '../base/memory';
import { Order, SECTOR_SIDE, State } from '../base/terms';
import { createWave, destroyWave } from '../flow/wave';
import { NO_PAGE } from '../search/search';
import { isFighting, isFixed } from './arrival';
import { addPositions } from './goals';
import { MOST_REROUTES, PATIENCE } from './progress';
import { Crowd } from './records';
import { seedStandIn } from './stand-in';
import { hasWaited } from './step';
import { Aim, DUE, Flow, Role, Sighting, Unit, Waypoint } from './unit';

/** Work is counted in sectors solved. This is the smallest slice, and about what one route takes. */
const LEAST_SLICE: f64 = 48;
/** A field toward quarries takes as long to make as this many steps, and a share more of the nearest member's way. */
const STEPS_PER_FIELD: f64 = 3;
/**
 * In steps on the dearest ground: the toll of a unit that will not let anyone by. It is finite, so that units still
 * close up to a line that they cannot get round.
 */
const BARRIER_TOLL: f32 = 1024;

/** What `unit` charges those who walk by `aim` for each of its cells. */
function tollOf(crowd: Crowd, aim: Aim, unit: Unit): f32 {
  const clearance = aim.kind.clearance;
  const congestion = <f32>crowd.congestion;
  if (unit.kind.layer != aim.kind.layer) return 0;
  // Allies on the move make way, and a group that is getting on would only keep stepping out of its own shadow.
  const queues = unit.aim == aim && (aim.isPursuit || hasWaited(crowd, unit));
  if (unit.state == State.Moving) return queues || unit.team != aim.team ? congestion : 0;
  const bars =
    unit.state == State.Arrived && unit.aim == aim
      ? congestion > 0
      : unit.team != aim.team || isFixed(unit) || isFighting(unit);
  // A way past dozens of them must still fit a narrow value.
  return bars ? BARRIER_TOLL * min(clearance.dearest, 32 * clearance.cheapest) + congestion : congestion;
}

/** Safe to repeat, if memory runs out. */
export function layOutFlow(crowd: Crowd, flow: Flow): void {
  if (!exists(flow.sightings)) flow.sightings = create<List<Sighting>>();
  if (!exists(flow.unreached)) flow.unreached = create<List<Waypoint>>();
  if (!exists(flow.sectors)) flow.sectors = create<List<Waypoint>>();
  if (!exists(flow.wave)) flow.wave = createWave();
  if (exists(flow.values)) return;
  flow.values = Span.allocate<f32>(Lanes.pad(crowd.planeLength));
  Lanes.fillInfinity(flow.values, crowd.planeLength);
}

function roleOf(aim: Aim, unit: Unit): Role {
  if (unit.aim == aim) return Role.Member;
  return (aim.order == Order.Engage ? unit.team != aim.team : unit == aim.quarry) ? Role.Quarry : Role.Bystander;
}

/** Charges a toll at every position from which the aim's kind would overlap a sighted unit, or takes them all away. */
function setTolls(crowd: Crowd, aim: Aim, charging: bool): void {
  const kind = aim.kind;
  const sightings = aim.flow.sightings;
  const tolls = aim.flow.wave.tolls();
  for (let i = 0; i < sightings.length; i++) {
    const sighting = sightings[i];
    const left = max(Points.x(sighting.first) - kind.width + 1, 0);
    for (let y = max(Points.y(sighting.first) - kind.height + 1, 0); y <= Points.y(sighting.last); y++) {
      const row = tolls.from(crowd.indexOf(Points.at(0, y)));
      for (let x = left; x <= Points.x(sighting.last); x++) row[x] = charging ? max(row[x], sighting.toll) : 0;
    }
  }
  aim.flow.tolled = charging;
}

/** Notes where everyone stands, and begins a wave from that, unless the flow has changed course too often. */
function takeSightings(crowd: Crowd, aim: Aim): void {
  const flow = aim.flow;
  flow.sightings.reserve(crowd.units.length);
  // One write at random takes as long as clearing a hundred cells.
  if (flow.tolled && flow.sightings.length < crowd.planeLength >> 7) setTolls(crowd, aim, false);
  if (flow.tolled) flow.wave.terrain.tolls.clear(crowd.planeLength);
  flow.tolled = false;
  flow.sightings.length = 0;
  flow.wanted = false;
  let purpose = crowd.commands + crowd.mapVersion;
  let fastest: f64 = 0;
  let nearest: f32 = Infinity;
  let members = 0;
  for (let i = 0; i < crowd.units.length; i++) {
    const unit = crowd.units[i].unit;
    const sighting = flow.sightings.push();
    sighting.first = unit.at;
    sighting.last = unit.lastCell;
    sighting.toll = tollOf(crowd, aim, unit);
    sighting.role = roleOf(aim, unit);
    if (sighting.role == Role.Quarry) purpose = purpose * 31 + unit.at;
    if (sighting.role != Role.Member) continue;
    members++;
    if (unit.speed > fastest) fastest = unit.speed;
    if (unit.state >= State.Settled && aim.isPursuit && unit.speed > 0) flow.wanted = true;
    if (flow.values[crowd.indexOf(unit.at)] < nearest) nearest = flow.values[crowd.indexOf(unit.at)];
  }
  const cheapest = aim.kind.clearance.cheapest;
  const steps = aim.isPursuit ? STEPS_PER_FIELD : PATIENCE / 2;
  flow.pace = fastest / (steps * cheapest + (nearest < BARRIER_TOLL * cheapest ? nearest / PATIENCE : 0));
  flow.nextAt = fastest > 0 ? crowd.time + cheapest / (2 * fastest) : 0;
  flow.moves = crowd.moves;
  flow.budget = 0;
  flow.primed = false;
  const isNew = purpose != flow.purpose || flow.mapVersion != crowd.mapVersion || flow.lastWork == 0;
  flow.spreading = isNew || flow.wavesLeft > 0;
  flow.wavesLeft = isNew ? MOST_REROUTES + members : max(flow.wavesLeft - 1, 0);
  flow.purpose = purpose;
  flow.mapVersion = crowd.mapVersion;
}

/** Whether the aim's flow is not yet what it is going to be. */
export function isPending(crowd: Crowd, aim: Aim): bool {
  const flow = aim.flow;
  return (
    flow.spreading ||
    flow.lastWork == 0 ||
    flow.mapVersion != crowd.mapVersion ||
    (flow.wanted && flow.moves != crowd.moves)
  );
}

/** Begins a wave if one is due, and grants this tick's slice of work. */
function schedule(crowd: Crowd, aim: Aim): void {
  const flow = aim.flow;
  const isFirst = flow.lastWork == 0;
  const edited = flow.spreading && flow.mapVersion != crowd.mapVersion;
  if (isFirst || edited || (!flow.spreading && !crowd.busy && crowd.time >= flow.nextAt && isPending(crowd, aim))) {
    takeSightings(crowd, aim);
    // The time that the slices would have taken must still pass before the next.
    if (edited && flow.pace > 0) flow.nextAt = crowd.time + 1 / flow.pace;
    if (edited || isFirst) flow.budget = Infinity;
  }
  const share = min(flow.pace * crowd.dt, 1 / STEPS_PER_FIELD);
  if (flow.spreading && flow.budget < Infinity)
    flow.budget += max(LEAST_SLICE, share * max(flow.lastWork, flow.budget));
  flow.scheduledAt = crowd.tick;
}

function prime(crowd: Crowd, aim: Aim): void {
  const flow = aim.flow;
  const wave = flow.wave;
  wave.begin(aim.kind.clearance);
  flow.unreached.length = 0;
  flow.work = 0;
  flow.workAtGain = 0;
  setTolls(crowd, aim, true);
  for (let i = 0; i < aim.goalCount; i++) addPositions(wave.goals, aim, aim.goals[i], aim.goals[i], true);
  for (let i = 0; i < flow.sightings.length; i++) {
    const sighting = flow.sightings[i];
    if (sighting.role == Role.Member) flow.unreached.push().point = sighting.first;
    // Sight of every enemy would take a line from every position to each. Those who engage look for it once in range.
    if (sighting.role == Role.Quarry)
      addPositions(wave.goals, aim, sighting.first, sighting.last, aim.order == Order.Chase);
  }
  wave.start(wave.goals);
}

/** Strikes off the members that the wave has reached, and says whether the rest are worth going on for. */
function isWorthSpreading(flow: Flow): bool {
  const unreached = flow.unreached;
  let kept = 0;
  for (let i = 0; i < unreached.length; i++) {
    if (!flow.wave.hasSettled(unreached[i].point)) unreached[kept++].point = unreached[i].point;
  }
  if (kept < unreached.length) flow.workAtGain = flow.work;
  unreached.length = kept;
  return flow.work - flow.workAtGain < kept * (LEAST_SLICE + flow.sightings.length / 8);
}

function copyValues(crowd: Crowd, flow: Flow): void {
  const search = flow.wave.search;
  const sectors = flow.sectors;
  sectors.reserve(search.pages.length);
  for (let i = 0; i < sectors.length; i++) {
    const page = search.pageAt(sectors[i].point);
    if (page != NO_PAGE && search.pages[page].filled) continue;
    const first = crowd.indexOf(sectors[i].point);
    for (let y = 0; y < SECTOR_SIDE; y++) Lanes.fillInfinity(flow.values.from(first + y * crowd.stride), SECTOR_SIDE);
  }
  sectors.length = 0;
  for (let page = 0; page < search.pages.length; page++) {
    if (!search.pages[page].filled) continue;
    sectors.push().point = search.pages[page].origin;
    flow.wave.copyPage(page, flow.values);
  }
}

/** The members that rest, and might do better by the new field, take a turn in this tick. */
function publish(crowd: Crowd, aim: Aim, partial: bool): void {
  const flow = aim.flow;
  const isNews = aim.isPursuit || flow.publishedVersion != flow.mapVersion;
  copyValues(crowd, flow);
  flow.lastWork = flow.work;
  flow.partial = partial;
  flow.spreading = false;
  flow.publishedVersion = flow.mapVersion;
  for (let i = 0; i < crowd.units.length && isNews; i++) {
    const unit = crowd.units[i].unit;
    if (unit.aim != aim || unit.state < State.Settled || unit.isGathering || unit.turn == DUE) continue;
    unit.wakeCredit = 0;
    unit.turn = DUE;
    crowd.due.push().unit = unit;
  }
}

/** Does this tick's share of the work on the aim's next field. Safe to repeat, if memory runs out. */
export function refreshFlow(crowd: Crowd, aim: Aim): void {
  const flow = aim.flow;
  layOutFlow(crowd, flow);
  if (flow.scheduledAt != crowd.tick) schedule(crowd, aim);
  if (!flow.spreading || (crowd.busy && flow.budget < Infinity)) return;
  const primed = flow.primed && flow.edition == aim.kind.edition;
  flow.edition = aim.kind.edition;
  flow.primed = false;
  if (!primed) prime(crowd, aim);
  // The wave stops to look at the same points however its work is sliced, so a loaded one ends as the saved one does.
  while (flow.work < flow.budget) {
    const work = 8 + flow.unreached.length / 4;
    const ended = flow.wave.spread(work);
    flow.work += work;
    if (isWorthSpreading(flow) && !ended) continue;
    if (ended && aim.nearest && seedStandIn(crowd, aim)) continue;
    publish(crowd, aim, !ended || flow.wave.mayHaveOverflowed);
    return;
  }
  flow.primed = true;
}

export function destroyFlow(aim: Aim): void {
  const flow = aim.flow;
  free(flow.values);
  flow.sightings.destroy();
  flow.unreached.destroy();
  flow.sectors.destroy();
  destroyWave(flow.wave);
  free(flow);
  aim.flow = none<Flow>();
}
