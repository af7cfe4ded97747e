import { NO_POINT } from '../../assembly/base/terms.js';
import { rejectDisposed } from '../checks.js';
import { toCell } from '../engine/points.js';
import { attempt, Resident } from '../engine/residents.js';
import { kernels, views } from '../engine/runtime.js';
import { sharedQuery } from '../engine/shared-query.js';
import { FieldStore } from '../field/store.js';
import type { Cell, Layout } from '../geometry.js';
import type { GridStore } from '../grid/store.js';
import { internal } from '../internal.js';
import type { Pathfinder } from '../pathfinder.js';
import { Aims, type Kind, type Membership } from './aims.js';
import type { Command } from './commands.js';
import { layout } from './layout.js';

/** A crowd that is smaller than the first is collected in time anyway, and the second is enough to start a collection. */
const LEAST_WEIGHT = 2 ** 16;
const MOST_WEIGHT = 2 ** 26;

/** The finalizer holds this, so it sees only addresses: a pathfinder's cost function may lead back to the crowd. */
function destroyer(records: ReadonlySet<number>): (address: number) => void {
  return (address) => {
    kernels().destroyCrowd(address);
    for (const record of records) kernels().release(record);
  };
}

/** A crowd's state in WASM memory. It cannot be rebuilt, so it lasts while the crowd or any of its units is held. */
export class CrowdStore<Unit> {
  readonly finder: Pathfinder;
  readonly grid: GridStore;
  readonly layout: Layout | undefined;
  readonly congestion: number;
  readonly address: number;
  readonly aims: Aims;
  /** By id, in the order of adding. */
  readonly units = new Map<number, Unit>();
  nextId = 0;
  readonly #resident: Resident;
  /** The `revision` of the crowd's own clearance, as last seen. */
  #revision: number;
  /**
   * The garbage collector cannot see WASM memory, and would be in no hurry to free a crowd. This makes the crowd look
   * as large as it is. It is never touched, so it takes addresses and no memory.
   */
  #weight = new ArrayBuffer(0);

  constructor(finder: Pathfinder, congestion: number) {
    const { clearance } = finder[internal];
    this.finder = finder;
    this.grid = clearance.grid;
    this.layout = clearance.agent.layout;
    this.congestion = congestion;
    this.#revision = clearance.revision;
    this.address = attempt(() => kernels().createCrowd(congestion), null);
    this.aims = new Aims(this.address, this.grid);
    this.#resident = new Resident(this, destroyer(this.aims.records), false);
    this.#resident.hold(this.address);
    try {
      attempt(() => {
        kernels().layOutCrowd(this.address, clearance.sync());
        kernels().surveyGround(this.address, clearance.tiles.sync());
      }, null);
    } catch (error) {
      this.dispose();
      throw error;
    }
  }

  checkUsable(): void {
    if (this.#resident.address === 0) rejectDisposed('Crowd');
    if (this.grid.disposed) rejectDisposed('Grid');
  }

  /** Runs work that may make aims. If it fails, those are freed again. */
  change<Result>(work: () => Result): Result {
    try {
      const result = attempt(work, null);
      this.#weigh();
      return result;
    } catch (error) {
      this.aims.sweep();
      throw error;
    }
  }

  /**
   * Tells the kernels of edits. A clearance's version would also show that it was rebuilt. Call it within `attempt`.
   */
  noteEdits(): void {
    const { clearance } = this.finder[internal];
    const edited = clearance.revision !== this.#revision;
    if (this.aims.takeEdits() || edited) kernels().noteEdit(this.address);
    if (edited && !clearance.disposed) kernels().surveyGround(this.address, clearance.tiles.sync());
    this.#revision = clearance.revision;
  }

  /** The positions that a unit means to walk. */
  routeOf({ address, aim }: Membership): Cell[] {
    const { subject } = aim.command;
    if (subject instanceof FieldStore && (subject.disposed || subject.clearance.disposed)) return [];
    return attempt(() => {
      for (const kind of [aim.kind, aim.sight]) if (kind !== null) this.aims.syncKind(kind);
      this.aims.syncField(aim);
      const length = kernels().listWay(this.address, sharedQuery(), address);
      const first = kernels().wayOf(this.address) >>> 2;
      return Array.from(views().ints.subarray(first, first + length), toCell);
    }, null);
  }

  /** Gives a unit a command, or with its old one another team. */
  order(unit: Membership, command: Command, team: number): void {
    const { finder, layer } = unit.aim.kind;
    this.change(() => {
      const aim = this.aims.find(finder, layer, team, command);
      this.aims.considerSharing(aim);
      this.aims.assign(unit, aim);
    });
  }

  /**
   * Returns `point` if a unit of `kind` can stand there, or else with `nearest` the nearest position at which it can.
   * `self` is the unit's address, if it is in the crowd already. Call it within `attempt`.
   */
  findRoom(kind: Kind, point: number, nearest: boolean, self: number): number {
    const map = kind.finder[internal].clearance.sync();
    this.aims.syncKind(kind);
    this.noteEdits();
    const open = kernels().isOpenPosition(map, point);
    if (open && kernels().isFree(this.address, kind.address, point, self)) return point;
    const other = nearest ? kernels().nearestFree(this.address, kind.address, point, self) : NO_POINT;
    if (other !== NO_POINT) return other;
    const { x, y } = toCell(point);
    const fault = `${open ? 'occupied by another unit' : 'blocked'}${nearest ? ', and the map has no room elsewhere' : ''}`;
    throw new RangeError(`cell must be an open and free position, but (${x}, ${y}) is ${fault}`);
  }

  /** The unit whose record lies at `address`, or `null` for 0 and for one that has been removed. */
  unitOf(address: number): Unit | null {
    return address === 0 ? null : (this.units.get(views().ints[(address + layout().id) >>> 2]) ?? null);
  }

  dispose(): void {
    this.#resident.drop();
    this.units.clear();
    this.#weight = new ArrayBuffer(0);
  }

  #weigh(): void {
    const bytes = Math.min(this.aims.bytesPerCell * this.grid.width * this.grid.height, MOST_WEIGHT);
    if (bytes > this.#weight.byteLength && bytes >= LEAST_WEIGHT) this.#weight = new ArrayBuffer(bytes);
  }
}
