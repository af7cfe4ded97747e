import type { Clearance, ClearanceObserver } from './clearance.js';

/** A list that nobody reads must not grow for ever. */
const MOST_CORNERS = 8192;

/** Collects the boxes in which some clearances change. It does not lead back to its reader, which can thus be collected. */
export class Changes implements ClearanceObserver {
  /** Two `Point`s for each box. */
  readonly corners: number[] = [];
  /** Whether anything at all may have changed. */
  total = true;
  /** Weakly, as a cost function may lead from a clearance to the reader. */
  readonly #watched: WeakRef<ClearanceObserver[]>[] = [];

  watch(clearance: Clearance | null): void {
    if (clearance === null || clearance.observers.includes(this)) return;
    this.#watched.push(new WeakRef(clearance.observers));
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
    for (const watched of this.#watched.splice(0)) {
      const observers = watched.deref();
      observers?.splice(observers.indexOf(this), 1);
    }
  }
}
