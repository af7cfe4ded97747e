import { SECTOR_SHIFT } from '../../assembly/base/terms.js';
import { xOf, yOf } from '../engine/points.js';

/** What {@link Grid.getLink} and {@link Path.linkAt} tell of a link. See {@link LinkOptions}. */
export interface LinkInfo {
  /** Its own cost, without the price of its kind. */
  cost: number;
  /** Whether it leads one way only. */
  oneWay: boolean;
  /** `undefined` for a link that is open to all. */
  kind: number | undefined;
}

/** A link between two positions, each packed as `checkCell` returns it. */
export interface Link extends Readonly<LinkInfo> {
  readonly from: number;
  readonly to: number;
}

export function describeLink(link: Link | undefined): LinkInfo | null {
  return link === undefined ? null : { cost: link.cost, oneWay: link.oneWay, kind: link.kind };
}

/** Tells apart the links that leave one sector. */
function keyOf(from: number, to: number): number {
  return to * 64 + (yOf(from) & 7) * 8 + (xOf(from) & 7);
}

/** A grid's links, by the sector that they leave: a two-way link is there once for each way. At most one leads from any position to any other. */
export class LinkSet {
  readonly #columns: number;
  readonly #sectors = new Map<number, Map<number, Link>>();
  #size = 0;

  constructor(width: number) {
    this.#columns = ((width - 1) >> SECTOR_SHIFT) + 1;
  }

  get size(): number {
    return this.#size;
  }

  /** The links that leave the sector with this row-major number, or undefined if there are none. */
  leaving(sector: number): ReadonlyMap<number, Link> | undefined {
    return this.#sectors.get(sector);
  }

  get(from: number, to: number): Link | undefined {
    return this.#sectors.get(this.#sectorOf(from))?.get(keyOf(from, to));
  }

  /** Adds `link` in place of whatever led the same way. Two one-way links may run against each other. */
  add(link: Link): void {
    this.remove(link.from, link.to);
    if (!link.oneWay) {
      this.remove(link.to, link.from);
      this.#put({ ...link, from: link.to, to: link.from });
    }
    this.#put(link);
    this.#size++;
  }

  /** Removes the link that leads from `from` to `to`, with its way back if it has one. */
  remove(from: number, to: number): boolean {
    const link = this.get(from, to);
    if (link === undefined) return false;
    this.#drop(from, to);
    if (!link.oneWay) this.#drop(to, from);
    this.#size--;
    return true;
  }

  /** Sorted, and with each two-way link starting at its lower end, so that the order of edits leaves no trace. */
  values(): Link[] {
    return [...this.#sectors.values()]
      .flatMap((links) => [...links.values()].filter(({ from, to, oneWay }) => oneWay || from < to))
      .sort((a, b) => a.from - b.from || a.to - b.to);
  }

  kinds(): Set<number> {
    const kinds = new Set<number>();
    for (const links of this.#sectors.values())
      for (const { kind } of links.values()) if (kind !== undefined) kinds.add(kind);
    return kinds;
  }

  /** The sectors from which a link of one of `kinds` leaves. */
  sectorsWith(kinds: ReadonlySet<number | undefined>): number[] {
    return [...this.#sectors].flatMap(([sector, links]) =>
      [...links.values()].some(({ kind }) => kinds.has(kind)) ? sector : [],
    );
  }

  #put(link: Link): void {
    const sector = this.#sectorOf(link.from);
    const links = this.#sectors.get(sector) ?? new Map<number, Link>();
    this.#sectors.set(sector, links.set(keyOf(link.from, link.to), link));
  }

  #drop(from: number, to: number): void {
    const sector = this.#sectorOf(from);
    const links = this.#sectors.get(sector);
    if (links?.delete(keyOf(from, to)) && links.size === 0) this.#sectors.delete(sector);
  }

  #sectorOf(point: number): number {
    return (yOf(point) >> SECTOR_SHIFT) * this.#columns + (xOf(point) >> SECTOR_SHIFT);
  }
}
