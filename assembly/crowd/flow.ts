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
import { Points } from '../base/geometry';
import { Lanes } from '../base/lanes';
import { create, exists, free, List, none, Span } from '../base/memory';
import { Order, SECTOR_SIDE, State } from '../base/terms';
import { createWave, destroyWave } from '../flow/wave';
import { NO_PAGE } from '../search/search';
import { isPursuit, standsFirm } from './arrival';
import { indexOf, lastCellOf } from './footprint';
import { addPositions } from './goals';
import { Crowd } from './records';
import { isReversible, seedStandIns } from './stand-in';
import { priceOfToll, Toll } from './toll';
import { Aim, Flow, Guide, Role, Sighting, Unit, Wait, Waypoint } from './unit';

/** Work is counted in sectors solved. This much is the smallest slice. */
const LEAST_SLICE: f64 = 48;
/** A field takes as long to make as this many steps, and a share more of the nearest member's way. */
const STEPS_PER_FIELD: f64 = 3;
const STEPS_PER_FIELD_TO_STILL_GOAL: f64 = 8;
const SHARE_OF_WAY: f64 = 1.0 / 16;
/** The work that is worth spending to spare one member a route of its own: so much, and more for each unit. */
const ROUTE_WORK: f64 = 48;
const ROUTE_WORK_PER_UNIT: f64 = 1.0 / 8;
/** The wave looks whether it has reached the members after this much work, and one more for so many that it has not. */
const WORK_PER_LOOK: i32 = 8;
const MEMBERS_PER_WORK: i32 = 4;
/** Cells of a plane that are cleared in the time of one write at random. */
const CELLS_PER_MISS: i32 = 128;

/** What `unit` charges those who walk by `aim`. */
export function tollOf(aim: Aim, unit: Unit): Toll {
  if (unit.team != aim.team) {
    // Of two teams that meet head-on only one goes round, or they would meet again at the next door.
    const stands = unit.state != State.Moving || (unit.wait >= Wait.Queue && unit.team < aim.team);
    return stands || unit.speed == 0 ? Toll.Barring : Toll.Occupied;
  }
  if (unit.state == State.Moving) return Toll.Occupied;
  if (unit.state == State.Arrived && unit.aim == aim) return Toll.Arrived;
  return standsFirm(unit) ? Toll.Barring : Toll.Occupied;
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
    const toll = <f32>priceOfToll(sighting.toll, crowd.congestion, kind.clearance);
    const left = max(Points.x(sighting.first) - kind.width + 1, 0);
    for (let y = max(Points.y(sighting.first) - kind.height + 1, 0); y <= Points.y(sighting.last); y++) {
      const row = tolls.from(indexOf(crowd, Points.at(0, y)));
      for (let x = left; x <= Points.x(sighting.last); x++) row[x] = charging ? max(row[x], toll) : 0;
    }
  }
  aim.flow.tolled = charging;
}

/** Notes where everyone stands, and sets the pace of the wave that will be made from that. */
function takeSightings(crowd: Crowd, aim: Aim): void {
  const flow = aim.flow;
  flow.sightings.reserve(crowd.units.length);
  if (flow.tolled && flow.sightings.length * CELLS_PER_MISS < crowd.planeLength) setTolls(crowd, aim, false);
  if (flow.tolled) flow.wave.terrain.tolls.clear(crowd.planeLength);
  flow.tolled = false;
  flow.sightings.length = 0;
  let fastest: f64 = 0;
  let nearest: f32 = Infinity;
  for (let i = 0; i < crowd.units.length; i++) {
    const unit = crowd.units[i].unit;
    const role = roleOf(aim, unit);
    const sighting = flow.sightings.push();
    sighting.first = unit.at;
    sighting.last = lastCellOf(unit);
    // A group that is getting on toward a goal would only keep stepping out of its own shadow.
    const marches = role == Role.Member && !isPursuit(aim) && unit.state == State.Moving && unit.wait == Wait.None;
    sighting.toll = <u16>(unit.kind.owners != aim.kind.owners || marches ? Toll.None : tollOf(aim, unit));
    sighting.role = <u16>role;
    if (role != Role.Member) continue;
    if (unit.speed > fastest) fastest = unit.speed;
    if (flow.values[unit.index] < nearest) nearest = flow.values[unit.index];
  }
  const cheapest = aim.kind.clearance.cheapest;
  const steps = isPursuit(aim) ? STEPS_PER_FIELD : STEPS_PER_FIELD_TO_STILL_GOAL;
  flow.pace = fastest / (steps * cheapest + (nearest < Infinity ? nearest * SHARE_OF_WAY : 0));
  flow.nextAt = fastest > 0 ? crowd.time + cheapest / (2 * fastest) : 0;
  flow.changes = crowd.changes;
  flow.commands = crowd.commands;
  flow.moves = crowd.moves;
  flow.quarryAt = exists(aim.quarry) ? aim.quarry.at : 0;
  flow.budget = 0;
  flow.spreading = true;
  flow.wanted = false;
  flow.primed = false;
}

function isStale(crowd: Crowd, aim: Aim): bool {
  const flow = aim.flow;
  if (flow.mapVersion != crowd.mapVersion || (flow.wanted && flow.changes != crowd.changes)) return true;
  return aim.order == Order.Chase && (flow.quarryAt != aim.quarry.at || flow.commands != crowd.commands);
}

/** Begins a wave if one is due, and grants this tick's slice of work. */
function schedule(crowd: Crowd, aim: Aim): void {
  const flow = aim.flow;
  const edited = flow.spreading && flow.mapVersion != crowd.mapVersion;
  if (flow.urgent || edited || (!flow.spreading && !crowd.busy && crowd.time >= flow.nextAt && isStale(crowd, aim))) {
    takeSightings(crowd, aim);
    flow.mapVersion = crowd.mapVersion;
    // The time that the slices would have taken must still pass before the next.
    if (edited && flow.pace > 0) flow.nextAt = crowd.time + 1 / flow.pace;
    if (edited || flow.urgent) flow.budget = Infinity;
  }
  flow.budget += max(LEAST_SLICE, min(flow.pace * crowd.dt, 1 / STEPS_PER_FIELD) * max(flow.lastWork, flow.budget));
  flow.leavers = 0;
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
  return flow.work - flow.workAtGain < kept * (ROUTE_WORK + ROUTE_WORK_PER_UNIT * flow.sightings.length);
}

function copyValues(crowd: Crowd, flow: Flow): void {
  const search = flow.wave.search;
  const sectors = flow.sectors;
  sectors.reserve(search.pages.length);
  for (let i = 0; i < sectors.length; i++) {
    const page = search.pageAt(sectors[i].point);
    if (page != NO_PAGE && search.pages[page].filled) continue;
    const first = indexOf(crowd, sectors[i].point);
    for (let y = 0; y < SECTOR_SIDE; y++) Lanes.fillInfinity(flow.values.from(first + y * crowd.stride), SECTOR_SIDE);
  }
  sectors.length = 0;
  for (let page = 0; page < search.pages.length; page++) {
    if (!search.pages[page].filled) continue;
    sectors.push().point = search.pages[page].origin;
    flow.wave.copyPage(page, flow.values);
  }
}

function publish(crowd: Crowd, aim: Aim, partial: bool): void {
  const flow = aim.flow;
  copyValues(crowd, flow);
  flow.lastWork = flow.work;
  flow.partial = partial;
  flow.spreading = false;
  flow.urgent = false;
  const edited = flow.publishedVersion != flow.mapVersion;
  flow.publishedVersion = flow.mapVersion;
  flow.publishedMoves = flow.moves;
  if (!edited && flow.unreached.length == 0) return;
  for (let i = 0; i < crowd.units.length; i++) {
    const unit = crowd.units[i].unit;
    if (unit.aim != aim) continue;
    unit.stray = flow.values[unit.index] == Infinity;
    if (unit.state == State.Settled && unit.guide != Guide.Gathering && edited) unit.wakeCredit = 0;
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
    const work = WORK_PER_LOOK + flow.unreached.length / MEMBERS_PER_WORK;
    const ended = flow.wave.spread(work);
    flow.work += work;
    if (isWorthSpreading(flow) && !ended) continue;
    if (ended && aim.nearest && flow.unreached.length > 0 && isReversible(aim.kind.clearance)) {
      // The wave is made again in the next tick, by when js/ has supplied the hierarchy.
      flow.routed = true;
      if (!exists(aim.kind.hierarchy)) return;
      flow.workAtGain = flow.work;
      if (seedStandIns(crowd.query, aim)) continue;
    }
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
