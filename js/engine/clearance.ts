// Keeps one agent's clearance in step with its grid and its tariff, by pulling the edits that it has not seen. The sectors
// that they touch wait in a backlog, as all do at first. It is worked off in steps, between which the work may pause.

import { SECTOR_SHIFT, SECTOR_SIDE } from '../../assembly/base/terms.js';
import { rejectDisposed } from '../checks.js';
import type { EditLog } from '../grid/edit-log.js';
import type { GridStore } from '../grid/store.js';
import type { Agent } from './agent.js';
import { Backlog } from './backlog.js';
import { BlockStager, type Planes } from './block.js';
import { LinkLoader } from './links.js';
import { Resident } from './residents.js';
import { kernels } from './runtime.js';

/** Work is counted in sectors read. Under a deadline, the clock is looked at after this much: about 0.1 ms. */
const STEP_WORK = 144;
/** A sector takes this many times as long to read where the map has edges. */
const EDGE_WORK = 4;
/** The work of comparing one link. */
const LINK_WORK = 4;
/** With no deadline, whole rows are read, about this many sectors at a time: they still fit the processor's cache. */
const STRIP_SECTORS = 1024;
/** How many of the latest changes are remembered, for fields to mend themselves by. */
const CHANGES_KEPT = 64;
const NEVER = -1;

/** Something built on a clearance, which must hear of its changes. */
export interface ClearanceObserver {
  /** The clearance was made anew, at another address. */
  reset(): void;
  /** Steps changed within the box that has these two `Point`s as corners. */
  changed(first: number, last: number): void;
}

function destroy(address: number): void {
  kernels().destroyClearance(address);
}

/** Whether `performance.now()` has passed `deadline`. */
export function isPast(deadline: number): boolean {
  return deadline < Infinity && performance.now() > deadline;
}

export class Clearance {
  readonly grid: GridStore;
  readonly agent: Agent;
  readonly sectorColumns: number;
  readonly sectorRows: number;
  readonly observers: ClearanceObserver[] = [];
  /** Grows whenever this agent's view of the map changes. An edit that the agent cannot tell leaves it as it is. */
  version = 0;
  disposed = false;
  readonly #resident: Resident = new Resident(this, destroy);
  readonly #stager: BlockStager;
  /** A ring: the corners of the box that each version changed. */
  readonly #changes = new Int32Array(2 * CHANGES_KEPT);
  /** The version at which the kernels' record was made. */
  #born = 0;
  readonly #links: LinkLoader;
  /** These two belong to the kernels' record. */
  #backlog: Backlog | undefined;
  #planes: Planes = { singleCost: 0, barred: false, edgeWays: 0 };
  /** How far the grid's log, the tariff's log and its repricings have been pulled. */
  #gridRevision = 0;
  #tariffRevision = 0;
  #repricings = 0;
  /** The `revision` that the record shows, if all its work is done. */
  #currentAt = NEVER;
  #tiles: Clearance | undefined;

  constructor(grid: GridStore, agent: Agent) {
    this.grid = grid;
    this.agent = agent;
    this.#stager = new BlockStager(grid, agent);
    this.#links = new LinkLoader(grid.links, agent.edgeCosts, (point) => this.#announce(point, point));
    this.sectorColumns = Math.ceil(grid.width / SECTOR_SIDE);
    this.sectorRows = Math.ceil(grid.height / SECTOR_SIDE);
  }

  /** Grows with every edit of the grid or of the agent's costs, whether or not the agent can tell. It needs no `sync`. */
  get revision(): number {
    return this.grid.edits.revision + (this.agent.tariff.edits?.revision ?? 0);
  }

  /** From 0 to 1: how much of the map has been read. */
  get progress(): number {
    return this.#backlog === undefined ? 0 : 1 - this.#backlog.size / (this.sectorColumns * this.sectorRows);
  }

  /** Whether the kernels' record has one cost for all positions, open or not. It may have a plane of equal ones instead. */
  get hasSingleCost(): boolean {
    return this.#planes.singleCost > 0;
  }

  /** The map as an agent of size 1 sees it, for sight. A wider agent's is made on first use. */
  get tiles(): Clearance {
    const { agent } = this;
    this.checkUsable();
    if (agent.width * agent.height === 1) return this;
    this.#tiles ??= new Clearance(this.grid, { ...agent, width: 1, height: 1 });
    return this.#tiles;
  }

  /** Throws if the call comes from one of the pathfinder's own cost functions, while its tables are half built. */
  checkIdle(): void {
    const { costs, edgeCosts } = this.agent;
    if (!costs.asking && !edgeCosts.asking) return;
    throw new TypeError(
      `a Pathfinder cannot be used or disposed from its own ${costs.asking ? 'costs' : 'edgeCosts'} function`,
    );
  }

  /** Throws too if the pathfinder or its grid has been disposed. */
  checkUsable(): void {
    this.checkIdle();
    if (this.disposed) rejectDisposed('Pathfinder');
    if (this.grid.disposed) rejectDisposed('Grid');
  }

  /**
   * Catches up with the grid, and returns the address of the kernels' record. Call it within `attempt`.
   * Returns 0 if `performance.now()` passes `deadline` first. It has then got a little further, and the next call goes on from there.
   */
  sync(deadline: number = Infinity): number {
    const address = this.#resident.use();
    if (address !== 0 && this.#currentAt === this.revision) return address;
    return this.#catchUp(deadline);
  }

  /** Whether the kernels' record is whole, and as it was at `version`. It does not catch up. Call it within `attempt`. */
  standsAt(version: number): boolean {
    return this.#resident.use() !== 0 && this.#currentAt !== NEVER && this.version === version;
  }

  /** The corners of each box that has changed since `version`; `null` if that is too long ago. */
  changesSince(version: number): number[] | null {
    if (version <= this.#born || this.version - version > CHANGES_KEPT) return null;
    const corners: number[] = [];
    for (let i = 2 * version; i < 2 * this.version; i++) corners.push(this.#changes[i % this.#changes.length]);
    return corners;
  }

  dispose(): void {
    this.disposed = true;
    this.#tiles?.dispose();
    this.#resident.drop();
  }

  #catchUp(deadline: number): number {
    this.checkUsable();
    this.#currentAt = NEVER;
    const { revision } = this;
    // The planes of two-way edges have no room for the way back.
    if (this.#planes.edgeWays === 1 && this.grid.edges.hasOneWay) this.#resident.drop();
    const address = this.#resident.address || this.#create();
    const backlog = this.#backlog as Backlog;
    this.#pullEdits(address, backlog);
    this.#addPlanes(address);
    while (kernels().blankClearance(address)) if (isPast(deadline)) return 0;
    for (let work = 0; backlog.size > 0 || !this.#links.isDone; ) {
      if (work >= STEP_WORK) {
        if (isPast(deadline)) return 0;
        work = 0;
      }
      work += this.#links.isDone ? this.#readBlock(address, backlog, deadline) : LINK_WORK * this.#links.step(address);
    }
    kernels().summariseClearance(address);
    this.#currentAt = revision;
    return address;
  }

  #create(): number {
    const { width, height, lattice, corners, diagonalCost, turnCost, ties, tariff } = this.agent;
    const address = this.#resident.hold(kernels().createClearance(width, height, lattice, corners));
    kernels().priceMoves(address, diagonalCost, turnCost, ties === 'line');
    if (this.agent.round) kernels().makeRound(address);
    this.#backlog = new Backlog(this.sectorColumns, this.sectorRows);
    this.#backlog.add(0, 0, this.sectorColumns, this.sectorRows);
    this.#planes = { singleCost: tariff.singleCost || 1, barred: false, edgeWays: 0 };
    this.#gridRevision = this.grid.edits.revision;
    this.#tariffRevision = tariff.edits?.revision ?? 0;
    this.#links.reset();
    this.#born = this.version++;
    for (const observer of this.observers) observer.reset();
    kernels().layOutClearance(address, this.grid.width, this.grid.height, this.#planes.singleCost);
    return address;
  }

  #addPlanes(address: number): void {
    const planes = this.#planes;
    const { barred, edges } = this.grid;
    if (planes.singleCost > 0 && planes.singleCost !== this.agent.tariff.singleCost) {
      kernels().layOutCosts(address);
      planes.singleCost = 0;
    }
    if (!planes.barred && barred !== null) {
      kernels().layOutBarred(address);
      planes.barred = true;
    }
    if (planes.edgeWays === 0 && edges.size > 0) {
      kernels().layOutEdges(address, edges.hasOneWay);
      planes.edgeWays = edges.hasOneWay ? 2 : 1;
    }
  }

  #pullEdits(address: number, backlog: Backlog): void {
    const { edits, repricings } = this.agent.tariff;
    this.#gridRevision = this.#pull(this.grid.edits, this.#gridRevision, backlog);
    if (edits !== null) this.#tariffRevision = this.#pull(edits, this.#tariffRevision, backlog);
    if (this.#repricings !== repricings) kernels().forgetPrices(address);
    this.#repricings = repricings;
  }

  /** Adds to the backlog what `log` has had since revision `seen`, and returns its revision. */
  #pull(log: EditLog, seen: number, backlog: Backlog): number {
    const { sectorColumns, sectorRows, agent } = this;
    if (log.revision === seen) return seen;
    const edited = log.sectorsSince(seen);
    // A tile is under the footprints of positions above and to the left of it, this many sectors away.
    const left = Math.ceil((agent.width - 1) / SECTOR_SIDE);
    const up = Math.ceil((agent.height - 1) / SECTOR_SIDE);
    if (edited.length * (left + 1) * (up + 1) >= sectorColumns * sectorRows) {
      // Only what differs is reported as changed.
      backlog.add(0, 0, sectorColumns, sectorRows);
      return log.revision;
    }
    // After a single edit, its own corner says how far that is.
    const single = log.revision === seen + 1 && log.last.revision === log.revision;
    const leftmost = single ? Math.max(log.last.x - agent.width + 1, 0) >> SECTOR_SHIFT : 0;
    const topmost = single ? Math.max(log.last.y - agent.height + 1, 0) >> SECTOR_SHIFT : 0;
    for (const sector of edited) {
      const column = sector % sectorColumns;
      const row = (sector - column) / sectorColumns;
      const firstColumn = Math.max(column - left, leftmost);
      const firstRow = Math.max(row - up, topmost);
      backlog.add(firstColumn, firstRow, column - firstColumn + 1, row - firstRow + 1);
    }
    return log.revision;
  }

  /** Rebuilds a block of the backlog's sectors, and returns the work that it was. */
  #readBlock(address: number, backlog: Backlog, deadline: number): number {
    const workEach = this.#planes.edgeWays > 0 ? EDGE_WORK : 1;
    // Long rows are quicker to copy, and tall blocks have less of a rim.
    const side = Math.ceil(Math.sqrt(STEP_WORK / workEach));
    // A strip also reads the rows that the footprint overhangs; it is kept tall enough to be worth that.
    const stripRows = Math.ceil(Math.max(STRIP_SECTORS / this.sectorColumns, this.agent.height / SECTOR_SIDE));
    const block = deadline < Infinity ? backlog.next(2 * side, side >> 1) : backlog.next(this.sectorColumns, stripRows);
    if (kernels().inflate(address, this.#stager.stage(address, this.#planes, block))) {
      this.#announce(kernels().changedMin(address), kernels().changedMax(address));
    }
    backlog.remove(block);
    this.#links.review(block, this.sectorColumns);
    const overhang = (this.agent.width + this.agent.height) >> (SECTOR_SHIFT + 1);
    return workEach * (block.columns + overhang) * (block.rows + overhang);
  }

  #announce(first: number, last: number): void {
    this.#changes[(2 * this.version) % this.#changes.length] = first;
    this.#changes[(2 * this.version + 1) % this.#changes.length] = last;
    this.version++;
    for (const observer of this.observers) observer.changed(first, last);
  }
}
