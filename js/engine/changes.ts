import type { Clearance, ClearanceObserver } from './clearance.js';

/** A list that nobody reads must not grow for ever. */
const MOST_CORNERS = 8192;

/** Collects the boxes in which some clearances change. It does not lead back to its reader, which can thus be collected. */
export class Changes implements ClearanceObserver {
  /** Two `Point`s for each box. */
  readonly corners: number[] = [];
  /** Whether anything at all may have changed. */
  total = true;
  readonly #watched = new Set<Clearance>();

  watch(clearance: Clearance | null): void {
    if (clearance === null || this.#watched.has(clearance)) return;
    this.#watched.add(clearance);
    clearance.observers.push(this);
    this.total = true;
  }

  reset(): void {
    this.total = true;
  }

  changed(first: number, last: number): void {
    if (!this.total && this.corners.push(first, last) > MOST_CORNERS) this.total = true;
  }

  clear(): void {
    this.corners.length = 0;
    this.total = false;
  }

  stop(): void {
    for (const { observers } of this.#watched) observers.splice(observers.indexOf(this), 1);
    this.#watched.clear();
  }
}
