// A field's `goalAt`. The kernels answer for one cell at a time, until so many have been asked about that it pays to copy
// out the answers for all.
import { xOf, yOf } from '../engine/points.js';
import { attempt } from '../engine/residents.js';
import { kernels } from '../engine/runtime.js';
import { stageDoubles } from '../engine/shared-query.js';
import { copyRows } from './rows.js';
import type { FieldStore } from './store.js';

/** That is when one cell in this many has. */
const CELLS_PER_QUESTION = 16;
const NEVER = -1;

export class Territory {
  readonly #store: FieldStore;
  /** The store's round that the kernels' labels are for, and how many cells have been asked about in it. */
  #round = NEVER;
  #questions = 0;
  /** Row-major, and the round and the clearance's revision at which it holds. */
  #goals = new Int32Array(0);
  #copiedRound = NEVER;
  #copiedAt = NEVER;
  #point = 0;

  constructor(store: FieldStore) {
    this.#store = store;
  }

  goalAt(point: number): number {
    const { clearance, round } = this.#store;
    if (this.#copiedRound === round && this.#copiedAt === clearance.revision && !clearance.disposed)
      return this.#goals[yOf(point) * clearance.grid.width + xOf(point)];
    this.#point = point;
    return attempt(Territory.#ask, this);
  }

  static #ask(territory: Territory): number {
    const store = territory.#store;
    const point = territory.#point;
    const field = store.sync();
    if (store.settings.fleeing) return -1;
    const { pairs, owners } = store.ends;
    if (territory.#round !== store.round) {
      kernels().beginTerritory(field, stageDoubles(pairs), pairs.length / 2);
      territory.#round = store.round;
      territory.#questions = 0;
    }
    if (++territory.#questions * CELLS_PER_QUESTION > store.clearance.grid.tiles.length) territory.#copy(field);
    const end = kernels().territoryAt(field, point);
    return end < 0 || owners === null ? end : owners[end];
  }

  #copy(field: number): void {
    const { clearance, round, ends } = this.#store;
    if (this.#copiedRound !== round) {
      if (this.#goals.length === 0) this.#goals = new Int32Array(clearance.grid.tiles.length);
      const goals = this.#goals;
      copyRows(goals, clearance.grid, (top, rows, address) => kernels().copyTerritoryRows(field, top, rows, address));
      for (let i = 0; ends.owners !== null && i < goals.length; i++)
        if (goals[i] >= 0) goals[i] = ends.owners[goals[i]];
    }
    this.#copiedRound = round;
    this.#copiedAt = clearance.revision;
  }
}
