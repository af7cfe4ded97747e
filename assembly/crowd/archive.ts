// The part of a saved crowd that only the same kernels can read: all that makes it go on exactly as the original does.
// One walk over the records measures, saves or loads it, so the three cannot disagree. js/ has dealt with the units and
// their aims before, and has checked the bytes against their checksum. What is loaded must describe a crowd that could
// have been saved.
import { Point, Points } from '../base/geometry';
import { bytesOf, exists, List, none, Span } from '../base/memory';
import { LAYERS, Order, SECTOR_SIDE, State, Transfer } from '../base/terms';
import { Boards } from '../map/sector';
import { layOutFlow } from './flow';
import { abandonTick, purge } from './members';
import { MOST_REROUTES } from './progress';
import { Archive, Crowd, CrowdState } from './records';
import { pruneScript } from './script';
import { Flow, FlowState, Kind, Role, Unit, UnitHead, UnitState } from './unit';
import { countTraffic, reserveRoute } from './way';

function demand(archive: Archive, condition: bool): bool {
  if (!condition && archive.transfer == Transfer.Load) archive.faulty = true;
  return !archive.faulty;
}

/** Whether none of four numbers is negative, infinite or no number. */
function areAmounts(a: f64, b: f64, c: f64, d: f64): bool {
  return min(min(a, b), min(c, d)) >= 0 && a + b + c + d < Infinity;
}

function transferBytes(archive: Archive, memory: Span<u8>, count: i32): void {
  if (count == 0 || !demand(archive, <u32>count <= <u32>(archive.length - archive.position))) return;
  if (archive.transfer == Transfer.Save) archive.bytes.from(archive.position).copyFrom(memory, count);
  if (archive.transfer == Transfer.Load) memory.copyFrom(archive.bytes.from(archive.position), count);
  archive.position += count;
}

/** Returns `value`, or the one that is loaded in its place, which must be at most `most` as an unsigned number. */
function transferCount(archive: Archive, value: i32, most: i32): i32 {
  archive.word = value;
  transferBytes(archive, bytesOf(archive).from(<i32>offsetof<Archive>('word')), sizeof<i32>());
  return demand(archive, <u32>archive.word <= <u32>most) ? archive.word : 0;
}

function transferLength(archive: Archive, length: i32): i32 {
  return transferCount(archive, length, (archive.length - archive.position) >> 2);
}

/** The first `length` records of a list. Returns how many there were. */
function transferList<T>(archive: Archive, list: List<T>, length: i32): i32 {
  length = transferLength(archive, length);
  list.reserve(length);
  if (archive.transfer == Transfer.Load) list.length = length;
  transferBytes(archive, list.items.asBytes(), length * <i32>offsetof<T>());
  return archive.faulty ? 0 : length;
}

/** Meanwhile, a unit's `turn` is its place in the crowd's list. */
function transferTie(crowd: Crowd, unit: Unit): Unit {
  const place = transferCount(crowd.archive, exists(unit) ? unit.turn + 1 : 0, crowd.units.length);
  return place > 0 ? crowd.units[place - 1].unit : none<Unit>();
}

function isOnMap(crowd: Crowd, point: Point): bool {
  return point >= 0 && Points.x(point) < crowd.width && Points.y(point) < crowd.height;
}

function isPosition(crowd: Crowd, kind: Kind, point: Point): bool {
  return isOnMap(crowd, point) && isOnMap(crowd, point + kind.extent);
}

function isOrigin(crowd: Crowd, point: Point): bool {
  return isOnMap(crowd, point) && Boards.origin(point) == point;
}

function transferFlow(crowd: Crowd, flow: Flow): void {
  const archive = crowd.archive;
  flow.archived = true;
  layOutFlow(crowd, flow);
  transferBytes(archive, bytesOf(flow), <i32>offsetof<FlowState>());
  demand(archive, areAmounts(flow.pace, flow.lastWork, flow.wavesLeft, 0) && flow.budget >= 0 && flow.nextAt >= 0);
  for (let i = transferList(archive, flow.sightings, flow.spreading ? flow.sightings.length : 0) - 1; i >= 0; i--) {
    const sighting = flow.sightings[i];
    demand(archive, isOnMap(crowd, sighting.first) && isOnMap(crowd, sighting.last));
    demand(archive, areAmounts(sighting.toll, sighting.role, Role.Quarry - sighting.role, 0));
  }
  const count = transferList(archive, flow.sectors, flow.sectors.length);
  for (let i = 0; i < count && demand(archive, isOrigin(crowd, flow.sectors[i].point)); i++) {
    for (let y = 0; y < SECTOR_SIDE; y++) {
      const row = flow.values.from(crowd.indexOf(flow.sectors[i].point) + y * crowd.stride);
      transferBytes(archive, row.as<u8>(), SECTOR_SIDE * sizeof<f32>());
      const zero = f32x4.splat(0);
      demand(archive, i32x4.all_true(v128.and(f32x4.ge(row.vector(0), zero), f32x4.ge(row.vector(4), zero))));
    }
  }
}

function isSound(crowd: Crowd, unit: Unit): bool {
  const isIdle = unit.told.order <= Order.Hold;
  const sleeps = unit.wakeCredit == Infinity;
  if (<u32>unit.state > <u32>State.NoRoute || isIdle != (unit.state == State.Idle)) return false;
  if (unit.state == State.Arrived && unit.told.isPursuit && !exists(unit.quarry) && !unit.alerted) return false;
  if (unit.state == State.Moving ? sleeps : !(unit.wakeCredit >= 0)) return false;
  if (unit.isGathering && !isPosition(crowd, unit.kind, unit.gathersAt)) return false;
  for (let i = 0; i < unit.routeLength; i++) if (!isPosition(crowd, unit.kind, unit.route[i].point)) return false;
  return (
    areAmounts(unit.glideEnd, unit.glideCost, sleeps ? 0 : unit.wakeCredit, unit.delay) &&
    areAmounts(unit.progressAt, unit.heedAt, unit.reroutes, MOST_REROUTES - unit.reroutes) &&
    unit.retryAt >= 0 &&
    unit.deficit < Infinity &&
    unit.basis > -Infinity &&
    unit.blocker != unit
  );
}

function transferUnit(crowd: Crowd, unit: Unit): void {
  const archive = crowd.archive;
  // These have come with the numbers.
  const at = unit.at;
  const previous = unit.previous;
  const heading = unit.heading;
  const credit = unit.credit;
  const speed = unit.speed;
  const first = <i32>offsetof<UnitHead>();
  transferBytes(archive, bytesOf(unit).from(first), <i32>offsetof<UnitState>() - first);
  demand(archive, unit.at == at && unit.previous == previous && unit.heading == heading);
  demand(archive, unit.credit == credit && unit.speed == speed);
  unit.quarry = transferTie(crowd, unit.quarry);
  unit.blocker = transferTie(crowd, unit.blocker);
  if (transferCount(archive, i32(unit.aim != unit.told), i32(exists(unit.told.march)))) unit.aim = unit.told.march;
  if (transferCount(archive, i32(unit.routeLength > 0), 1)) {
    reserveRoute(unit, 0);
    transferList(archive, unit.route, unit.routeLength);
  }
  if (archive.transfer == Transfer.Load) demand(archive, isSound(crowd, unit));
  // Only a rank that was given out since the last tick is still of any use.
  const told = unit.told;
  const isRanked = transferCount(archive, i32(told.rankedAt == crowd.tick), 1);
  told.rankedAt = crowd.tick - 1 + isRanked;
  if (isRanked) told.rank = transferCount(archive, told.rank, -1);
  for (let aim = told; exists(aim); aim = aim.march)
    if (exists(aim.flow) && !aim.flow.archived) transferFlow(crowd, aim.flow);
}

function transferScript(crowd: Crowd): void {
  const archive = crowd.archive;
  const script = crowd.script;
  const length = transferLength(archive, script.length);
  script.reserve(length);
  for (let i = 0; i < length; i++) {
    const step = script[i];
    step.unit = transferTie(crowd, i < script.length ? step.unit : none<Unit>());
    step.to = transferCount(archive, step.to, -1);
    demand(archive, exists(step.unit) && isPosition(crowd, step.unit.kind, step.to));
  }
  if (archive.faulty || archive.transfer != Transfer.Load) return;
  script.length = length;
  for (let i = 0; i < length; i++) script[i].unit.planDepth++;
  for (let i = 0; i < crowd.units.length; i++) {
    const unit = crowd.units[i].unit;
    demand(archive, <i32>unit.scripted == unit.planDepth);
    unit.planDepth = 0;
  }
}

/** Returns how many bytes there are to it, or -1 if those that are loaded are faulty. The crowd is then of no use. */
export function transferCrowd(crowd: Crowd, transfer: Transfer, bytes: Span<u8>, length: i32): i32 {
  const archive = crowd.archive;
  const units = crowd.units;
  archive.transfer = transfer;
  archive.bytes = bytes;
  archive.length = length;
  archive.position = 0;
  archive.faulty = false;
  abandonTick(crowd);
  purge(crowd);
  pruneScript(crowd);
  for (let aim = crowd.firstWithFlow; exists(aim); aim = aim.nextWithFlow) aim.flow.archived = false;
  for (let i = 0; i < units.length; i++) units[i].unit.turn = i;
  crowd.turn = units.length;
  transferBytes(archive, bytesOf(crowd), <i32>offsetof<CrowdState>());
  demand(archive, areAmounts(crowd.time, crowd.reach + 1, i16.MAX_VALUE - crowd.reach, crowd.lastTurns));
  for (let i = transferList(archive, crowd.buildings, crowd.buildings.length) - 1; i >= 0; i--) {
    demand(archive, isOrigin(crowd, crowd.buildings[i].origin));
  }
  for (let i = 0; i < units.length; i++) transferUnit(crowd, units[i].unit);
  transferScript(crowd);
  for (let layer = 0; layer < LAYERS; layer++) {
    if (transferCount(archive, i32(exists(crowd.layers[layer].traffic)), 1)) countTraffic(crowd, crowd.layers[layer]);
  }
  return archive.faulty ? -1 : archive.position;
}
