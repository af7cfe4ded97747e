// The first stage: from the game's numbers for tiles and for kinds of edge to one agent's costs.
import { reject, show } from '../checks.js';
import { MAX_TILE, MIN_TILE } from '../limits.js';

/**
 * What each tile number costs to enter, from 0.1 to 1000. A tile that is absent, `undefined` or `Infinity` blocks.
 * A function is called once for each distinct tile, and must not use or dispose of the pathfinder that calls it.
 */
export type Costs = Readonly<Record<number, number | undefined>> | ((tile: number) => number | undefined);

/** An option that prices numbers. */
export interface PriceRules {
  readonly name: string;
  /** What its keys are called. */
  readonly key: string;
  readonly least: number;
  readonly most: number;
}

/** New prices that have been checked, and are not yet in force. */
export interface Revision {
  /** The keys whose cost it changes. */
  readonly changed: ReadonlySet<number>;
  apply(): void;
}

export class Prices {
  /** The cost of everything that does not block, if those are known to be all alike, else 0. */
  singleCost = 0;
  /** Whether the user's function is running. */
  asking = false;
  readonly #rules: PriceRules;
  #known = new Map<number, number>();
  #ask: ((key: number) => number | undefined) | undefined;

  constructor(rules: PriceRules, costs: Costs) {
    this.#rules = rules;
    if (typeof costs === 'function') {
      this.#ask = costs;
      return;
    }
    const { name } = rules;
    if (typeof costs !== 'object' || costs === null || costs instanceof Map) {
      reject(name, costs, `a record from ${rules.key} to cost, or a function`);
    }
    for (const [text, cost] of Object.entries(costs)) {
      const key = Number(text) | 0;
      if (String(key) !== text) reject(`a key of ${name}`, text, `an integer from ${MIN_TILE} to ${MAX_TILE}`, true);
      this.#known.set(key, this.#check(`${name}[${text}]`, cost));
    }
    const distinct = new Set([...this.#known.values()].filter(Number.isFinite));
    if (distinct.size === 1) [this.singleCost] = distinct;
  }

  /** Infinity for what blocks. */
  costOf(key: number): number {
    const known = this.#known.get(key);
    if (known !== undefined || this.#ask === undefined) return known ?? Infinity;
    this.asking = true;
    try {
      const cost = this.#check(`${this.#rules.name}(${show(key)})`, this.#ask.call(undefined, key));
      this.#known.set(key, cost);
      return cost;
    } finally {
      this.asking = false;
    }
  }

  /** Prices `keys`, which are all that are in use, by `costs`. */
  revise(costs: Costs, keys: Iterable<number>): Revision {
    const next = new Prices(this.#rules, costs);
    const changed = new Set<number>();
    this.asking = true;
    try {
      // What the old function has not been asked about is not asked now: it may be the new one.
      const unknown = this.#ask === undefined ? Infinity : undefined;
      for (const key of keys) if (next.costOf(key) !== (this.#known.get(key) ?? unknown)) changed.add(key);
    } finally {
      this.asking = false;
    }
    const apply = (): void => {
      this.singleCost = next.singleCost;
      this.#known = next.#known;
      this.#ask = next.#ask;
    };
    return { changed, apply };
  }

  #check(name: string, cost: unknown): number {
    const { least, most } = this.#rules;
    if (cost === undefined || cost === Infinity) return Infinity;
    if (typeof cost === 'number' && cost >= least && cost <= most) return cost;
    return reject(name, cost, `a number from ${least} to ${most}, or Infinity to block`, typeof cost === 'number');
  }
}
