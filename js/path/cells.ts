// Goes through a path's cells. It is no generator, so that the compiler can inline it into the caller's loop, where
// neither a result nor a cell then needs an object.
import { toCell } from '../engine/points.js';
import type { Cell } from '../geometry.js';
import type { Legs } from './legs.js';

export class CellIterator implements IterableIterator<Cell> {
  readonly #legs: Legs;
  #leg = -1;
  #stepsLeft = 0;
  /** The last cell given, and the step of its leg. Both are `Point`s, which add up like vectors. */
  #point = 0;
  #step = 0;

  constructor(legs: Legs) {
    this.#legs = legs;
  }

  next(): IteratorResult<Cell> {
    const done = this.#stepsLeft === 0 && !this.#startLeg();
    if (!done) this.#stepsLeft--;
    this.#point += this.#step;
    return { done, value: done ? undefined : toCell(this.#point) } as IteratorResult<Cell>;
  }

  [Symbol.iterator](): this {
    return this;
  }

  /** Moves on to the next leg, if there is one. The first is one step, from nowhere to the start. */
  #startLeg(): boolean {
    const legs = this.#legs;
    const leg = ++this.#leg;
    if (leg >= legs.count) return false;
    this.#point = leg === 0 ? 0 : legs.end(leg - 1) | 0;
    this.#stepsLeft = leg === 0 ? 1 : (legs.index(leg) - legs.index(leg - 1)) | 0;
    this.#step = ((legs.end(leg) - this.#point) / this.#stepsLeft) | 0;
    return this.#stepsLeft > 0 || this.#startLeg();
  }
}
