// The part of a saved crowd that only the same kernels can read: all that makes it go on exactly as the original does.
// One walk over the records measures, saves or loads it, so the three cannot disagree. js/ has dealt with the units and
// their aims before, and has checked the bytes against their checksum.
import { Point, Points } from '../base/geometry';
import { bytesOf, exists, none, Span } from '../base/memory';
import { NO_DIRECTION, NO_POINT, SECTOR_SIDE, Transfer } from '../base/terms';
import { layOutFlow } from './flow';
import { indexOf } from './footprint';
import { abandonTick, purge } from './members';
import { Archive, Crowd, CrowdState } from './records';
import { reserveRoute, routeLength } from './route';
import { pruneScript } from './script';
import { Toll } from './toll';
import { Aim, Flow, FlowState, Kind, Sighting, Unit, UnitHead, UnitState, Waypoint } from './unit';

/** One row of a sector's values. */
const ROW_BYTES: i32 = SECTOR_SIDE * sizeof<f32>();

/** Bytes that are loaded must describe a crowd that could have been saved. */
function demand(archive: Archive, condition: bool): bool {
  if (!condition) archive.faulty = true;
  return !archive.faulty;
}

function transferBytes(archive: Archive, memory: Span<u8>, count: i32): void {
  if (count == 0 || !demand(archive, <u32>count <= <u32>(archive.length - archive.position))) return;
  if (archive.transfer == Transfer.Save) archive.bytes.from(archive.position).copyFrom(memory, count);
  if (archive.transfer == Transfer.Load) memory.copyFrom(archive.bytes.from(archive.position), count);
  archive.position += count;
}

/** Returns `value`, or the one that is loaded in its place, which must be from 0 to `most`. */
function transferCount(archive: Archive, value: i32, most: i32): i32 {
  const word = bytesOf(archive).from(<i32>offsetof<Archive>('word'));
  archive.word = value;
  transferBytes(archive, word, sizeof<i32>());
  return demand(archive, <u32>archive.word <= <u32>most) ? archive.word : 0;
}

function transferLength(archive: Archive, length: i32): i32 {
  return transferCount(archive, length, (archive.length - archive.position) >> 2);
}

function transferTie(crowd: Crowd, unit: Unit): Unit {
  const place = transferCount(crowd.archive, exists(unit) ? unit.place + 1 : 0, crowd.units.length);
  return place > 0 ? crowd.units[place - 1].unit : none<Unit>();
}

function isOnMap(crowd: Crowd, point: Point): bool {
  return point >= 0 && Points.x(point) < crowd.width && Points.y(point) < crowd.height;
}

function checkPosition(crowd: Crowd, kind: Kind, point: Point): void {
  demand(crowd.archive, isOnMap(crowd, point) && isOnMap(crowd, point + kind.extent));
}

function transferValues(crowd: Crowd, flow: Flow): void {
  const archive = crowd.archive;
  const sectors = flow.sectors;
  const count = transferLength(archive, sectors.length);
  sectors.reserve(count);
  sectors.length = count;
  transferBytes(archive, sectors.items.asBytes(), count * <i32>offsetof<Waypoint>());
  for (let i = 0; i < count && demand(archive, isOnMap(crowd, sectors[i].point)); i++) {
    const values = flow.values.from(indexOf(crowd, sectors[i].point));
    for (let y = 0; y < SECTOR_SIDE; y++) transferBytes(archive, values.from(y * crowd.stride).as<u8>(), ROW_BYTES);
  }
}

function transferFlow(crowd: Crowd, aim: Aim): void {
  const archive = crowd.archive;
  if (!exists(aim) || !exists(aim.flow) || aim.flow.scannedAt == crowd.scans) return;
  const flow = aim.flow;
  flow.scannedAt = crowd.scans;
  layOutFlow(crowd, flow);
  transferBytes(archive, bytesOf(flow), <i32>offsetof<FlowState>());
  const count = transferLength(archive, flow.spreading ? flow.sightings.length : 0);
  flow.sightings.reserve(count);
  if (archive.transfer == Transfer.Load) flow.sightings.length = count;
  transferBytes(archive, flow.sightings.items.asBytes(), count * <i32>offsetof<Sighting>());
  for (let i = 0; i < count && archive.transfer == Transfer.Load; i++) {
    const sighting = flow.sightings[i];
    demand(archive, isOnMap(crowd, sighting.first) && isOnMap(crowd, sighting.last) && sighting.toll < <u16>Toll.Count);
  }
  transferValues(crowd, flow);
}

function transferUnit(crowd: Crowd, unit: Unit): void {
  const archive = crowd.archive;
  const at = unit.at;
  transferBytes(
    archive,
    bytesOf(unit).from(<i32>offsetof<UnitHead>()),
    <i32>(offsetof<UnitState>() - offsetof<UnitHead>()),
  );
  unit.target = transferTie(crowd, unit.target);
  unit.quarry = transferTie(crowd, unit.quarry);
  unit.blocker = transferTie(crowd, unit.blocker);
  if (transferCount(archive, i32(unit.aim != unit.told), i32(exists(unit.told.march)))) unit.aim = unit.told.march;
  const length = transferLength(archive, routeLength(unit));
  if (length > 0) {
    reserveRoute(unit, length).length = length;
    transferBytes(archive, unit.route.items.asBytes(), length * <i32>offsetof<Waypoint>());
  }
  if (archive.transfer == Transfer.Load) {
    demand(archive, unit.at == at && <u32>unit.heading <= <u32>NO_DIRECTION);
    for (let i = 0; i < length; i++) checkPosition(crowd, unit.kind, unit.route[i].point);
    if (unit.end != NO_POINT) checkPosition(crowd, unit.kind, unit.end);
    demand(archive, unit.obstacle == NO_POINT || isOnMap(crowd, unit.obstacle));
  }
  transferFlow(crowd, unit.told);
  transferFlow(crowd, unit.told.march);
}

function transferScript(crowd: Crowd): void {
  const archive = crowd.archive;
  const script = crowd.script;
  const length = transferLength(archive, script.length);
  script.reserve(length);
  for (let i = 0; i < length; i++) {
    const step = script[i];
    step.unit = transferTie(crowd, i < script.length ? step.unit : none<Unit>());
    step.to = transferCount(archive, step.to, i32.MAX_VALUE);
    if (demand(archive, exists(step.unit))) checkPosition(crowd, step.unit.kind, step.to);
  }
  if (!archive.faulty) script.length = length;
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
  crowd.scans++;
  for (let i = 0; i < units.length; i++) units[i].unit.place = i;
  transferBytes(archive, bytesOf(crowd), <i32>offsetof<CrowdState>());
  for (let i = 0; i < units.length; i++) transferUnit(crowd, units[i].unit);
  transferScript(crowd);
  return archive.faulty ? -1 : archive.position;
}
