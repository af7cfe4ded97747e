// Keeps the links of one clearance in step with the grid's, sector by sector.
import type { Link, LinkSet } from '../grid/links.js';
import type { Block } from './block.js';
import type { Prices } from './prices.js';
import { kernels } from './runtime.js';

/** A link that the kernels have, with the price of its kind counted. */
interface PricedLink {
  readonly link: Link;
  readonly cost: number;
}

export class LinkLoader {
  readonly #links: LinkSet;
  readonly #prices: Prices;
  readonly #announce: (point: number) => void;
  /** Keyed as the grid's are. */
  readonly #loaded = new Map<number, Map<number, PricedLink>>();
  /** The sectors whose links may have changed, the next last. */
  readonly #waiting: number[] = [];

  /** `announce` is told of each end of a link that changes. */
  constructor(links: LinkSet, prices: Prices, announce: (point: number) => void) {
    this.#links = links;
    this.#prices = prices;
    this.#announce = announce;
  }

  get isDone(): boolean {
    return this.#waiting.length === 0;
  }

  /** The kernels have no links. */
  reset(): void {
    this.#loaded.clear();
    this.#waiting.length = 0;
  }

  /** The links that leave these sectors may have changed. */
  review({ column, row, columns, rows }: Block, sectorColumns: number): void {
    if (this.#links.size + this.#loaded.size === 0) return;
    for (let line = row + rows - 1; line >= row; line--) {
      const first = line * sectorColumns + column;
      for (let sector = first + columns - 1; sector >= first; sector--) {
        if (this.#links.leaving(sector) !== undefined || this.#loaded.has(sector)) this.#waiting.push(sector);
      }
    }
  }

  /** Brings one waiting sector up to date, and returns how many links it looked at. */
  step(clearance: number): number {
    const sector = this.#waiting[this.#waiting.length - 1];
    const wanted = this.#links.leaving(sector);
    const loaded = this.#loaded.get(sector) ?? new Map<number, PricedLink>();
    const count = loaded.size + (wanted?.size ?? 0);
    this.#loaded.set(sector, loaded);
    for (const [key, { link }] of loaded) if (!wanted?.has(key)) this.#load(clearance, loaded, key, link, Infinity);
    for (const [key, link] of wanted ?? []) {
      const cost = link.kind === undefined ? link.cost : link.cost + this.#prices.costOf(link.kind);
      if (cost !== (loaded.get(key)?.cost ?? Infinity)) this.#load(clearance, loaded, key, link, cost);
    }
    if (loaded.size === 0) this.#loaded.delete(sector);
    this.#waiting.pop();
    return count;
  }

  #load(clearance: number, loaded: Map<number, PricedLink>, key: number, link: Link, cost: number): void {
    kernels().setLink(clearance, link.from, link.to, cost);
    if (cost === Infinity) loaded.delete(key);
    else loaded.set(key, { link, cost });
    this.#announce(link.from);
    this.#announce(link.to);
  }
}
