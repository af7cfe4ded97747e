import { Corners, Lattice } from '../../assembly/base/terms.js';
import { Task } from '../../assembly/swarm/terms.js';
import { checkNumber, reject, rejectDisposed } from '../checks.js';
import { Clearance } from '../engine/clearance.js';
import { toPoint } from '../engine/points.js';
import { attempt, Resident } from '../engine/residents.js';
import { kernels } from '../engine/runtime.js';
import { sharedQuery } from '../engine/shared-query.js';
import type { FieldStore } from '../field/store.js';
import type { Point } from '../geometry.js';

/** An agent as its swarm keeps it. */
export interface Member {
  readonly id: number;
  /** Of its record in the kernels; 0 once it has been removed. */
  address: number;
  /** The side of the square of cells that it is routed as. */
  readonly width: number;
  /** The field that it follows. */
  field: FieldStore | null;
}

/** The map for agents of one width, and what the kernels know of it. */
interface Chart {
  readonly clearance: Clearance;
  version: number;
  users: number;
}

/** A field that agents follow, and the kernels' record of it. */
interface Lure {
  readonly address: number;
  readonly serial: number;
  readonly followers: Set<Member>;
}

const UNREAD = -1;

/** The finalizer holds this, so it sees only addresses: a pathfinder's cost function may lead back to the swarm. */
function destroyer(records: ReadonlySet<number>): (address: number) => void {
  return (address) => {
    kernels().destroySwarm(address);
    for (const record of records) kernels().release(record);
  };
}

/** A swarm's state in WASM memory. It cannot be rebuilt, so it lasts while the swarm or any of its agents is held. */
export class SwarmStore {
  /** The pathfinder's own map. */
  readonly source: Clearance;
  readonly cellSize: number;
  readonly address: number;
  /** The `dt` of the last tick. */
  dt = 0;
  readonly #resident: Resident;
  readonly #charts = new Map<number, Chart>();
  readonly #lures = new Map<FieldStore, Lure>();
  readonly #records = new Set<number>();
  #luresMade = 0;
  #revision: number;
  /** Whether some are in a wall, for want of room. */
  #hasBuried = false;

  constructor(source: Clearance, cellSize: number) {
    this.source = source;
    this.cellSize = cellSize;
    this.#revision = source.revision;
    this.address = attempt(() => kernels().createSwarm(cellSize), null);
    this.#resident = new Resident(this, destroyer(this.#records), false);
    this.#resident.hold(this.address);
    this.countWidth(1, 1);
    try {
      attempt(() => kernels().layOutSwarm(this.address), null);
    } catch (error) {
      this.dispose();
      throw error;
    }
  }

  checkUsable(): void {
    if (this.#resident.address === 0) rejectDisposed('Swarm');
    if (this.source.grid.disposed) rejectDisposed('Grid');
    this.source.checkIdle();
  }

  /** Checks that `point` lies on the map, its far borders included. */
  checkPoint(name: string, point: Point): Point {
    if (typeof point !== 'object' || point === null || Array.isArray(point)) reject(name, point, 'a point, { x, y }');
    const { width, height } = this.source.grid;
    return {
      x: checkNumber(`${name}.x`, point.x, 0, width * this.cellSize),
      y: checkNumber(`${name}.y`, point.y, 0, height * this.cellSize),
    };
  }

  /** Counts agents of a width in or out. The first brings a map for it, which is kept while any is left. */
  countWidth(width: number, change: 1 | -1): void {
    const { grid, agent } = this.source;
    const moves = { lattice: Lattice.EightMoves, diagonals: true, corners: Corners.Avoid, diagonalCost: Math.SQRT2 };
    const chart = this.#charts.get(width) ?? {
      clearance: new Clearance(grid, {
        ...agent,
        ...moves,
        width,
        height: width,
        turnCost: 0,
        ties: 'turns',
        round: true,
      }),
      version: UNREAD,
      users: 0,
    };
    chart.users += change;
    this.#charts.set(width, chart);
  }

  /** Catches up with the grid, and puts out those that a wall has risen on. Call it within `attempt`. */
  sync(): void {
    const { address, source } = this;
    source.checkUsable();
    for (const [width, chart] of this.#charts) {
      if (chart.users === 0) continue;
      const { clearance } = chart;
      const map = clearance.sync();
      if (clearance.version === chart.version) continue;
      kernels().setChart(address, width, map);
      if (width === 1) this.#readWalls(clearance.changesSince(chart.version));
      chart.version = clearance.version;
    }
    // A clearance's version would also show that it was rebuilt, which depends on the machine's memory.
    if (this.#revision !== source.revision) this.#hasBuried = Boolean(kernels().noteMapEdit(address));
    this.#revision = source.revision;
  }

  /** Call it when an agent has been removed or teleported: one that is in a wall may now have room. */
  noteVacancy(): void {
    if (this.#hasBuried) this.#revision = UNREAD;
  }

  follow(member: Member, field: FieldStore): void {
    if (member.field === field) return;
    const lure = this.#lures.get(field) ?? {
      address: attempt(() => kernels().createLure(), null),
      serial: this.#luresMade++,
      followers: new Set(),
    };
    this.#lures.set(field, lure);
    this.#records.add(lure.address);
    kernels().orderToFollow(this.address, member.address, lure.address, lure.serial);
    this.unfollow(member);
    lure.followers.add(member);
    member.field = field;
  }

  /** Call it when an agent has been given another order. */
  unfollow(member: Member): void {
    if (member.field === null) return;
    const lure = this.#lures.get(member.field) as Lure;
    lure.followers.delete(member);
    if (lure.followers.size === 0) {
      this.#lures.delete(member.field);
      this.#records.delete(lure.address);
      kernels().release(lure.address);
    }
    member.field = null;
  }

  tick(dt: number): void {
    let hasBegun = false;
    attempt(() => {
      this.sync();
      for (const [field, lure] of this.#lures) this.#syncLure(field, lure);
      const query = sharedQuery();
      if (!hasBegun) kernels().beginTick(this.address, dt);
      hasBegun = true;
      this.dt = dt;
      kernels().finishTick(this.address, query);
    }, null);
  }

  dispose(): void {
    this.#resident.drop();
    for (const { clearance } of this.#charts.values()) clearance.dispose();
    this.#lures.clear();
  }

  #readWalls(changes: readonly number[] | null): void {
    const { width, height } = this.source.grid;
    const corners = changes ?? [0, toPoint(width - 1, height - 1)];
    for (let i = 0; i < corners.length; i += 2) kernels().readWalls(this.address, corners[i], corners[i + 1]);
  }

  #syncLure(field: FieldStore, lure: Lure): void {
    if (!field.disposed && !field.clearance.disposed) {
      kernels().setLure(this.address, lure.address, field.sync(), field.goalChanges + field.clearance.revision);
      return;
    }
    for (const member of lure.followers) {
      kernels().orderToStand(this.address, member.address, Task.Stop);
      this.unfollow(member);
    }
  }
}
