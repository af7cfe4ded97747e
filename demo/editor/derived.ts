/** Work waits this many times as long as it last took, so that a drag stays smooth and the work still keeps coming. */
const PAUSE_RATIO = 3;

/** A value computed from the model, again whenever the model's revision has moved on. */
export class Derived<T> {
  /** As of the last update. */
  value: T | undefined;
  readonly #compute: () => T;
  #revision?: number;
  /** By `performance.now()`. */
  #notBefore = 0;

  constructor(compute: () => T) {
    this.#compute = compute;
  }

  /** The value, unless it is stale. */
  at(revision: number): T | undefined {
    return this.#revision === revision ? this.value : undefined;
  }

  discard(): void {
    this.value = undefined;
    this.#revision = undefined;
    this.#notBefore = 0;
  }

  /** Returns whether it computed a new value. While the visitor is `resting`, there is no drag to wait for. */
  update(revision: number, resting: boolean): boolean {
    const start = performance.now();
    if (this.#revision === revision || (start < this.#notBefore && !resting)) return false;
    this.value = this.#compute();
    this.#revision = revision;
    const end = performance.now();
    this.#notBefore = end + (end - start) * PAUSE_RATIO;
    return true;
  }
}
