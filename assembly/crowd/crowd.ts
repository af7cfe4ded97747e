// Making a crowd, its kinds and its aims.
import { Point, Points } from '../base/geometry';
import { create, exists, free, List, Records, Span } from '../base/memory';
import { LAYERS, Lattice, Order, State } from '../base/terms';
import { Field } from '../field/field';
import { Hierarchy } from '../hierarchy/hierarchy';
import { Clearance } from '../map/clearance';
import { createPositions, destroyPositions } from '../map/positions';
import { Board } from '../map/sector';
import { MOST_CHOICES } from './choices';
import { destroyFlow } from './flow';
import { abandonTick, destroyUnit } from './members';
import { setOut } from './progress';
import {
  Archive,
  Building,
  Choice,
  Crowd,
  Entry,
  LONGEST_CHAIN,
  Member,
  Plan,
  Request,
  Roll,
  ScriptStep,
} from './records';
import { destroyScout, Scout } from './scout';
import { Aim, Flow, Kind, Layer, Unit, Waypoint } from './unit';

export const UNIT_CREDIT: i32 = offsetof<Unit>('credit');
export const UNIT_GLIDE_END: i32 = offsetof<Unit>('glideEnd');
export const UNIT_GLIDE_COST: i32 = offsetof<Unit>('glideCost');
export const UNIT_AT: i32 = offsetof<Unit>('at');
export const UNIT_PREVIOUS: i32 = offsetof<Unit>('previous');
export const UNIT_HEADING: i32 = offsetof<Unit>('heading');
export const UNIT_STATE: i32 = offsetof<Unit>('state');
export const UNIT_QUARRY: i32 = offsetof<Unit>('quarry');
export const UNIT_ID: i32 = offsetof<Unit>('id');

/** The record alone. `layOutCrowd` comes next. */
export function createCrowd(congestion: f64): Crowd {
  const crowd = create<Crowd>();
  crowd.congestion = congestion;
  crowd.reach = -1;
  // Far enough from 0 that a new unit's zeroed ticks all lie in the past.
  crowd.tick = 8;
  return crowd;
}

/** Safe to repeat, if memory runs out. */
export function layOutCrowd(crowd: Crowd, clearance: Clearance): void {
  crowd.width = clearance.width;
  crowd.height = clearance.height;
  crowd.stride = clearance.stride;
  crowd.origin = clearance.origin;
  crowd.planeLength = clearance.planeLength;
  crowd.sectorColumns = clearance.sectorColumns;
  crowd.sectorRows = clearance.sectorRows;
  if (!exists(crowd.units)) crowd.units = create<List<Member>>();
  if (!exists(crowd.due)) crowd.due = create<List<Entry>>();
  if (!exists(crowd.routed)) crowd.routed = create<List<Member>>();
  if (!exists(crowd.held)) crowd.held = create<List<Entry>>();
  if (!exists(crowd.enemies)) crowd.enemies = create<List<Entry>>();
  if (!exists(crowd.spare)) crowd.spare = create<List<Entry>>();
  if (!exists(crowd.nearby)) crowd.nearby = create<List<Member>>();
  if (!exists(crowd.script)) crowd.script = create<List<ScriptStep>>();
  if (!exists(crowd.goals)) crowd.goals = createPositions();
  if (!exists(crowd.targets)) crowd.targets = create<List<Waypoint>>();
  if (!exists(crowd.scout)) crowd.scout = create<Scout>();
  if (!exists(crowd.plan)) crowd.plan = create<Plan>();
  if (!exists(crowd.archive)) crowd.archive = create<Archive>();
  if (!exists(crowd.requests)) crowd.requests = Records.zeroed<Request>(LONGEST_CHAIN);
  if (!exists(crowd.choices)) crowd.choices = Records.zeroed<Choice>(MOST_CHOICES * LONGEST_CHAIN);
  if (!exists(crowd.numbers)) crowd.numbers = Span.allocate<i32>(256);
  if (!exists(crowd.buildings)) crowd.buildings = create<List<Building>>();
  if (!exists(crowd.layers)) crowd.layers = Records.zeroed<Layer>(LAYERS);
  if (!exists(crowd.rolls)) crowd.rolls = Records.zeroed<Roll>(crowd.sectorColumns * crowd.sectorRows);
  if (!exists(crowd.ground)) crowd.ground = Span.zeroed<Board>(clearance.sectorCount);
}

/** Frees the units and the flows too, but not the kinds and aims. Works on a half-built crowd. */
export function destroyCrowd(crowd: Crowd): void {
  for (let aim = crowd.firstWithFlow; exists(aim); aim = aim.nextWithFlow) destroyFlow(aim);
  if (exists(crowd.units)) for (let i = 0; i < crowd.units.length; i++) destroyUnit(crowd.units[i].unit);
  for (let layer = 0; layer < LAYERS && exists(crowd.layers); layer++) {
    free(crowd.layers[layer].owners);
    free(crowd.layers[layer].claims);
    free(crowd.layers[layer].traffic);
  }
  if (exists(crowd.plan)) {
    crowd.plan.way.destroy();
    crowd.plan.paths.destroy();
    free(crowd.plan.lanes);
  }
  crowd.units.destroy();
  crowd.due.destroy();
  crowd.routed.destroy();
  crowd.held.destroy();
  crowd.enemies.destroy();
  crowd.spare.destroy();
  crowd.buildings.destroy();
  crowd.nearby.destroy();
  crowd.script.destroy();
  crowd.targets.destroy();
  if (exists(crowd.goals)) destroyPositions(crowd.goals);
  destroyScout(crowd.scout);
  free(crowd.plan);
  free(crowd.archive);
  free(crowd.requests);
  free(crowd.choices);
  free(crowd.numbers);
  free(crowd.layers);
  free(crowd.rolls);
  free(crowd.ground);
  free(crowd);
}

/** Freed with `release`. A kind that only lends its sight has a `layer` of -1. */
export function createKind(crowd: Crowd, width: i32, height: i32, lattice: Lattice, layer: i32): Kind {
  const planes = crowd.layers[max(layer, 0)];
  if (layer >= 0 && !exists(planes.owners)) planes.owners = Span.zeroed<Unit>(crowd.planeLength);
  if (layer >= 0 && !exists(planes.claims)) planes.claims = Span.zeroed<u8>(crowd.planeLength);
  const kind = create<Kind>();
  kind.width = width;
  kind.height = height;
  kind.lattice = lattice;
  kind.extent = Points.at(width - 1, height - 1);
  kind.owners = planes.owners;
  kind.layer = planes;
  return kind;
}

export function updateKind(
  kind: Kind,
  clearance: Clearance,
  tiles: Clearance,
  hierarchy: Hierarchy,
  edition: i32,
): void {
  kind.edition = edition;
  kind.tiles = tiles;
  kind.clearance = clearance;
  kind.hierarchy = hierarchy;
}

/** Freed with `release`, once it has been cancelled. `qualifyAim` comes next. */
export function createAim(kind: Kind, order: Order, team: i32, goals: Span<Point>, count: i32): Aim {
  const block = Span.zeroed<u8>(<i32>offsetof<Aim>() + count * <i32>sizeof<Point>());
  const aim = block.asRecords<Aim>()[0];
  aim.kind = kind;
  aim.order = order;
  aim.team = team;
  aim.goals = block.from(<i32>offsetof<Aim>()).as<Point>();
  aim.goalCount = count;
  if (count > 0) aim.goals.copyFrom(goals, count);
  return aim;
}

/** Says how near is near enough. */
export function qualifyAim(aim: Aim, range: i32, minRange: i32, sight: Kind, nearest: bool): void {
  aim.range = range;
  aim.minRange = minRange;
  aim.sight = sight;
  aim.nearest = nearest;
}

/** Says whom a pursuit is after. */
export function directAim(aim: Aim, quarry: Unit, within: i32, march: Aim): void {
  aim.quarry = quarry;
  aim.within = within;
  aim.march = march;
}

/** From now on the aim's units share a field, which the crowd keeps up. Until now it has had only a few. */
export function shareAim(crowd: Crowd, aim: Aim, hasMembers: bool): void {
  abandonTick(crowd);
  aim.flow = create<Flow>();
  aim.nextWithFlow = crowd.firstWithFlow;
  crowd.firstWithFlow = aim;
  for (let i = 0; i < crowd.units.length && hasMembers; i++) {
    const unit = crowd.units[i].unit;
    if (unit.aim == aim && unit.state == State.Moving) setOut(crowd, unit, aim);
  }
}

/** Gives a `Follow` aim its field. */
export function guideAim(aim: Aim, field: Field): void {
  aim.field = field;
}

/** Frees the flow of an aim that has no members left, if it has one. After that `release` frees the aim itself. */
export function cancelAim(crowd: Crowd, aim: Aim): void {
  if (!exists(aim.flow)) return;
  if (crowd.firstWithFlow == aim) crowd.firstWithFlow = aim.nextWithFlow;
  for (let other = crowd.firstWithFlow; exists(other); other = other.nextWithFlow) {
    if (other.nextWithFlow == aim) other.nextWithFlow = aim.nextWithFlow;
  }
  destroyFlow(aim);
}
