// Groups units by what they are told, so that those with one aim can share one field. An aim lasts while it has
// members.

import { NO_RANGE, Order } from '../../assembly/base/terms.js';
import { kernels } from '../engine/runtime.js';
import { stagePoints } from '../engine/shared-query.js';
import { FieldStore } from '../field/store.js';
import type { Size } from '../geometry.js';
import { internal } from '../internal.js';
import type { Pathfinder } from '../pathfinder.js';
import { type Command, marchOf, type Quarry, STOP } from './commands.js';
import { Convoys } from './convoys.js';

/** A field costs about as much as one route for each this many cells of the map. */
const CELLS_PER_ROUTE = 8192;
const FEWEST_SHARERS = 8;
/**
 * Each field that a crowd keeps up takes memory for every cell, and time in every tick. Aims beyond these use routes.
 */
const MOST_SHARED_CELLS = 2 ** 24;
const SHARED_AIMS = { min: 4, max: 32 };
/** The layer of a kind that has no units, and only lends its sight. */
const NO_LAYER = -1;
const BYTES_PER_PLANE = 5;

/** One pathfinder in one layer. */
export interface Kind {
  readonly address: number;
  readonly finder: Pathfinder;
  readonly layer: number;
  readonly size: Size;
  /** Aims that it walks by or sees for. */
  aims: number;
  /** The `revision` of its clearance, as the crowd last saw it. */
  revision: number;
}

export interface Aim {
  readonly address: number;
  readonly key: string;
  readonly kind: Kind;
  readonly team: number;
  readonly command: Command;
  readonly sight: Kind | null;
  /** What its members walk by while they heed no enemy. They count as members of that too. */
  readonly march: Aim | null;
  members: number;
  shared: boolean;
}

/** A unit, as its crowd knows it. */
export interface Membership extends Quarry {
  aim: Aim;
  /** Its own speed. In a convoy, the kernels may have a lower one. */
  speed: number;
}

/** The group whose pace the unit keeps, or 0. */
export function convoyOf({ aim: { command } }: Membership): number {
  return command.together ? command.group : 0;
}

/** Whatever allocates here must be called within `attempt`. */
export class Aims {
  /** The address of every kind and aim. Whoever destroys the crowd releases them. */
  readonly records = new Set<number>();
  readonly convoys: Convoys;
  readonly #crowd: number;
  readonly #fewestSharers: number;
  readonly #mostShared: number;
  #kinds: Kind[] = [];
  readonly #byKey = new Map<string, Aim>();
  readonly #shared = new Set<Aim>();
  readonly #following = new Set<Aim>();
  /** The units that follow each field, and that chase each unit. */
  readonly #followers = new Map<FieldStore, Set<Membership>>();
  readonly #chasers = new Map<Quarry, Set<Membership>>();

  constructor(crowd: number, { width, height }: Size) {
    this.#crowd = crowd;
    this.convoys = new Convoys(crowd);
    this.#fewestSharers = Math.max(FEWEST_SHARERS, (width * height) / CELLS_PER_ROUTE);
    this.#mostShared = Math.min(Math.max(MOST_SHARED_CELLS / (width * height), SHARED_AIMS.min), SHARED_AIMS.max);
  }

  /** The aim for a command. If it is new it has no members, and `sweep` frees it unless it gets one. */
  find(finder: Pathfinder, layer: number, team: number, command: Command): Aim {
    const { order, goals, range, minRange, nearest, subject, within, toward, group } = command;
    const kind = this.#kindOf(finder, layer);
    const sight = command.sight && this.#kindOf(command.sight, NO_LAYER);
    const reach = `${range} ${minRange} ${sight?.address} ${nearest}`;
    const key = `${kind.address} ${team} ${order} ${reach} ${subject?.id} ${within} ${toward} ${group} ${goals}`;
    const known = this.#byKey.get(key);
    if (known !== undefined) return known;

    const marching = marchOf(command);
    const march = marching && this.find(finder, layer, team, marching);
    const address = kernels().createAim(kind.address, order, team, stagePoints(goals, goals.length), goals.length);
    kernels().qualifyAim(address, range, minRange, sight?.address ?? 0, nearest);
    kernels().directAim(address, order === Order.Chase ? (subject as Quarry).address : 0, within, march?.address ?? 0);
    const aim: Aim = { address, key, kind, team, command, sight, march, members: 0, shared: false };
    this.#byKey.set(key, aim);
    this.records.add(address);
    this.#count(aim, 1);
    return aim;
  }

  /** Frees the aims and kinds that a failed call has left without members. */
  sweep(): void {
    for (const aim of this.#byKey.values()) if (aim.members === 0) this.#release(aim);
    this.#releaseIdleKinds();
  }

  /** Gives the aim, and its march, a field of their own if one more member would make that worth while. */
  considerSharing(aim: Aim): void {
    if (aim.march !== null) this.considerSharing(aim.march);
    const { order, within } = aim.command;
    // Half of the fields are kept for engaging, which is the dearest order without one.
    const deserves =
      order === Order.Engage
        ? within === NO_RANGE && this.#shared.size < this.#mostShared
        : aim.members + 1 >= this.#fewestSharers && this.#shared.size < this.#mostShared / 2;
    if (deserves) this.share(aim);
  }

  share(aim: Aim): void {
    const { order } = aim.command;
    if (aim.shared || order === Order.Follow || order <= Order.Hold) return;
    kernels().shareAim(this.#crowd, aim.address, aim.members > 0);
    aim.shared = true;
    this.#shared.add(aim);
  }

  /** Counts a unit among the members of its aim. */
  enter(unit: Membership): void {
    const { aim } = unit;
    const { subject } = aim.command;
    aim.members++;
    this.convoys.note(unit, convoyOf(unit));
    if (aim.march !== null) aim.march.members++;
    if (subject === null) return;
    const dependants = this.#dependantsOf(subject);
    dependants.set(subject, (dependants.get(subject) ?? new Set<Membership>()).add(unit));
  }

  /** The inverse of `enter`. The kernels must be done with the aim. */
  leave(unit: Membership, aim: Aim): void {
    const { subject } = aim.command;
    this.convoys.note(unit, unit.address === 0 ? 0 : convoyOf(unit));
    if (subject !== null && (unit.address === 0 || unit.aim.command.subject !== subject)) {
      const dependants = this.#dependantsOf(subject);
      const others = dependants.get(subject);
      if (others?.delete(unit) && others.size === 0) dependants.delete(subject);
    }
    if (--aim.members === 0) this.#release(aim);
    if (aim.march !== null && --aim.march.members === 0) this.#release(aim.march);
    if (aim.members === 0) this.#releaseIdleKinds();
  }

  /** Moves a unit to another aim. */
  assign(unit: Membership, aim: Aim): void {
    const before = unit.aim;
    unit.aim = aim;
    this.enter(unit);
    kernels().orderUnit(this.#crowd, unit.address, aim.address);
    this.leave(unit, before);
  }

  /** Stops the units that chase a unit or follow a field. */
  stopDependants(subject: Quarry | FieldStore): void {
    for (const unit of this.#dependantsOf(subject).get(subject) ?? []) {
      const { kind, team } = unit.aim;
      this.assign(unit, this.find(kind.finder, kind.layer, team, STOP));
    }
  }

  stopFollowingDisposed(): void {
    for (const field of this.#followers.keys())
      if (field.disposed || field.clearance.disposed) this.stopDependants(field);
  }

  /** Brings every pathfinder and followed field up to date, and tells the kernels where they are. */
  sync(): void {
    this.stopFollowingDisposed();
    for (const kind of this.#kinds) this.syncKind(kind);
    for (const aim of this.#following) this.syncField(aim);
    this.convoys.pace();
  }

  syncKind({ address, finder, layer }: Kind): void {
    const { clearance, hierarchy } = finder[internal];
    const tiles = layer === NO_LAYER || clearance.grid.edges.size > 0 ? clearance.tiles : clearance;
    const map = clearance.sync();
    const routes = kernels().needsHierarchy(address) ? hierarchy.sync() : hierarchy.ifCurrent();
    kernels().updateKind(address, map, tiles.sync(), routes, clearance.version);
  }

  syncField({ address, command: { subject } }: Aim): void {
    if (subject instanceof FieldStore) kernels().guideAim(address, subject.sync());
  }

  /** Whether the map or the costs of any pathfinder have been edited since this was last asked. */
  takeEdits(): boolean {
    let edited = false;
    for (const kind of this.#kinds) {
      const { revision } = kind.finder[internal].clearance;
      edited ||= revision !== kind.revision;
      kind.revision = revision;
    }
    return edited;
  }

  /** About how many bytes the crowd takes for each cell of the map. */
  get bytesPerCell(): number {
    return BYTES_PER_PLANE * (this.#kinds.length + 2 * this.#shared.size);
  }

  #count(aim: Aim, change: 1 | -1): void {
    aim.kind.aims += change;
    if (aim.sight !== null) aim.sight.aims += change;
    if (aim.command.order === Order.Follow) this.#following[change > 0 ? 'add' : 'delete'](aim);
  }

  #release(aim: Aim): void {
    this.#count(aim, -1);
    this.#byKey.delete(aim.key);
    this.#shared.delete(aim);
    kernels().cancelAim(this.#crowd, aim.address);
    this.#free(aim.address);
  }

  #releaseIdleKinds(): void {
    if (this.#kinds.every(({ aims }) => aims > 0)) return;
    for (const { address, aims } of this.#kinds) if (aims === 0) this.#free(address);
    this.#kinds = this.#kinds.filter(({ aims }) => aims > 0);
  }

  #free(address: number): void {
    this.records.delete(address);
    kernels().release(address);
  }

  #kindOf(finder: Pathfinder, layer: number): Kind {
    let kind = this.#kinds.find((other) => other.finder === finder && other.layer === layer);
    if (kind === undefined) {
      const { clearance } = finder[internal];
      const { width, height, lattice } = clearance.agent;
      const address = kernels().createKind(this.#crowd, width, height, lattice, layer);
      kind = { address, finder, layer, size: Object.freeze({ width, height }), aims: 0, revision: clearance.revision };
      this.#kinds.push(kind);
      this.records.add(address);
    }
    return kind;
  }

  #dependantsOf(subject: Quarry | FieldStore): Map<Quarry | FieldStore, Set<Membership>> {
    return subject instanceof FieldStore ? this.#followers : this.#chasers;
  }
}
