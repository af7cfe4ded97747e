// Edges lie between neighbouring cells. Each is kept by its owner: the one of its two cells from which the other lies
// right (0), down-right (1), down (2) or down-left (3). Those are also the kernels' numbers for these directions.
import { SECTOR_SHIFT, SECTOR_SIDE } from '../../assembly/base/terms.js';
import type { Cell } from '../geometry.js';

/** How many edges a cell can own. */
export const EDGES_PER_CELL = 4;
const IN_SECTOR = SECTOR_SIDE - 1;
/** How many edges a sector can own. */
export const EDGES_PER_SECTOR: number = EDGES_PER_CELL * SECTOR_SIDE * SECTOR_SIDE;

/** Which steps meet an edge. The two ways are kept apart only while they differ. */
export enum Way {
  Both,
  /** From its owner. */
  Forth,
  Back,
}

/** Where an edge lies: its owner, and the direction of its other cell. */
export interface EdgePlace extends Cell {
  readonly direction: number;
}

export interface Edge extends EdgePlace {
  readonly way: Way;
  readonly kind: number;
}

/** The way of a step from `a` to `b`. */
export function wayBetween(a: Cell, b: Cell): Way {
  return b.y < a.y || (b.y === a.y && b.x < a.x) ? Way.Back : Way.Forth;
}

/** The place between two different cells that are at most 1 apart in x and in y. */
export function placeBetween(a: Cell, b: Cell): EdgePlace {
  if (wayBetween(a, b) === Way.Back) return placeBetween(b, a);
  return { x: a.x, y: a.y, direction: b.y === a.y ? 0 : 2 - (b.x - a.x) };
}

/** The cell on the far side of an edge from its owner. */
export function cellBeyond({ x, y, direction }: EdgePlace): Cell {
  return direction === 0 ? { x: x + 1, y } : { x: x + 2 - direction, y: y + 1 };
}

function slotOf({ x, y, direction }: EdgePlace, way: Way): number {
  return way * EDGES_PER_SECTOR + ((y & IN_SECTOR) * SECTOR_SIDE + (x & IN_SECTOR)) * EDGES_PER_CELL + direction;
}

/** A grid's edges, by sector, so that a sector without any costs neither memory nor time. */
export class EdgeSet {
  readonly #columns: number;
  readonly #sectors = new Map<number, Map<number, number>>();
  #size = 0;
  #oneWayCount = 0;

  constructor(width: number) {
    this.#columns = ((width - 1) >> SECTOR_SHIFT) + 1;
  }

  get size(): number {
    return this.#size;
  }

  /** Whether any step meets something else than the step back does. */
  get hasOneWay(): boolean {
    return this.#oneWayCount > 0;
  }

  /**
   * The kinds of the edges that a sector's cells own, or undefined if there are none. `sector` is its row-major number.
   * A key is a slot: `EDGES_PER_SECTOR` × the way, plus 4 × the owner's row-major number in the sector, plus the direction.
   */
  inSector(sector: number): ReadonlyMap<number, number> | undefined {
    return this.#sectors.get(sector);
  }

  /** What a step that goes `way` meets. For `Way.Both`, what both steps meet alike. */
  get(place: EdgePlace, way: Way): number | null {
    const kinds = this.#sectors.get(this.#sectorOf(place));
    return kinds?.get(slotOf(place, Way.Both)) ?? kinds?.get(slotOf(place, way)) ?? null;
  }

  /** `null` removes the edge. Returns whether anything changed. */
  set(place: EdgePlace, way: Way, kind: number | null): boolean {
    const oldForth = this.get(place, Way.Forth);
    const oldBack = this.get(place, Way.Back);
    const forth = way === Way.Back ? oldForth : kind;
    const back = way === Way.Forth ? oldBack : kind;
    if (forth === oldForth && back === oldBack) return false;

    const sector = this.#sectorOf(place);
    const kinds = this.#sectors.get(sector) ?? new Map<number, number>();
    const before = kinds.size;
    const alike = forth === back;
    const byWay = alike ? [forth, null, null] : [null, forth, back];
    for (let each = Way.Both; each <= Way.Back; each++) {
      const value = byWay[each];
      if (value === null) kinds.delete(slotOf(place, each));
      else kinds.set(slotOf(place, each), value);
    }
    this.#size += kinds.size - before;
    this.#oneWayCount += Number(!alike) - Number(oldForth !== oldBack);
    if (kinds.size === 0) this.#sectors.delete(sector);
    else if (before === 0) this.#sectors.set(sector, kinds);
    return true;
  }

  clear(): void {
    this.#sectors.clear();
    this.#size = 0;
    this.#oneWayCount = 0;
  }

  /** Sorted by owner, row by row, then by direction and by way, so that the order of edits leaves no trace. */
  values(): Edge[] {
    const edges: Edge[] = [];
    for (const [sector, kinds] of this.#sectors) {
      const left = (sector % this.#columns) * SECTOR_SIDE;
      const top = Math.floor(sector / this.#columns) * SECTOR_SIDE;
      for (const [slot, kind] of kinds) {
        const owner = Math.floor((slot % EDGES_PER_SECTOR) / EDGES_PER_CELL);
        const direction = slot % EDGES_PER_CELL;
        const way = Math.floor(slot / EDGES_PER_SECTOR);
        edges.push({ x: left + (owner & IN_SECTOR), y: top + (owner >> SECTOR_SHIFT), direction, way, kind });
      }
    }
    return edges.sort((a, b) => a.y - b.y || a.x - b.x || a.direction - b.direction || a.way - b.way);
  }

  kinds(): Set<number> {
    const all = new Set<number>();
    for (const kinds of this.#sectors.values()) for (const kind of kinds.values()) all.add(kind);
    return all;
  }

  /** The sectors that own an edge of one of `wanted`. */
  sectorsWith(wanted: ReadonlySet<number>): number[] {
    return [...this.#sectors].flatMap(([sector, kinds]) =>
      [...kinds.values()].some((kind) => wanted.has(kind)) ? sector : [],
    );
  }

  #sectorOf({ x, y }: Cell): number {
    return (y >> SECTOR_SHIFT) * this.#columns + (x >> SECTOR_SHIFT);
  }
}
