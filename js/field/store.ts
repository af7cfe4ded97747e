import { checkCell, checkNumber, reject, rejectDisposed } from '../checks.js';
import type { Clearance } from '../engine/clearance.js';
import { type Surcharges, surcharge } from '../engine/overlay.js';
import { attempt, Resident } from '../engine/residents.js';
import { kernels } from '../engine/runtime.js';
import { sharedQuery, stageDoubles } from '../engine/shared-query.js';
import type { Cell } from '../geometry.js';
import { MAX_GOAL_COST } from '../limits.js';
import { checkCells } from '../question.js';

const STALE = -1;

let fieldsMade = 0;

function destroy(address: number): void {
  kernels().destroyField(address);
}

/** What a field is made with, besides its goals. */
export interface FieldSettings {
  readonly fleeing: boolean;
  /** For a flee field, its `distance`. */
  readonly maxCost: number;
  readonly surcharges: Surcharges | null;
}

/** A `Point` and a cost for each goal, as the kernels' `Goal`s lie. */
function checkGoals(
  name: string,
  goals: Cell | readonly Cell[],
  costs: ArrayLike<number> | undefined,
  { grid }: Clearance,
): number[] {
  const points: number[] = [];
  if (Array.isArray(goals)) checkCells(name, goals, grid, points);
  else points.push(checkCell(name, goals as Cell, grid));
  if (costs === undefined) return points.flatMap((point) => [point, 0]);
  if (!Array.isArray(costs) && !ArrayBuffer.isView(costs)) reject('goalCosts', costs, 'an array of numbers');
  if (costs.length !== points.length)
    reject('goalCosts.length', costs.length, `${points.length}, one for each goal`, true);
  return points.flatMap((point, i) => [point, checkNumber(`goalCosts[${i}]`, costs[i], 0, MAX_GOAL_COST)]);
}

/** A field's goals, and its costs in WASM memory. The costs are a cache, mended after an edit and filled after an eviction. */
export class FieldStore {
  readonly id: number = fieldsMade++;
  readonly clearance: Clearance;
  readonly settings: FieldSettings;
  disposed = false;
  /** The clearance's address, as of the last `sync`. */
  map = 0;
  readonly #resident: Resident = new Resident(this, destroy);
  #goals: readonly number[] = [];
  #version = STALE;
  /** The clearance's revision. Extra costs are added to tiles, so they can show an edit that its version does not. */
  #revision = STALE;

  constructor(clearance: Clearance, settings: FieldSettings) {
    this.clearance = clearance;
    this.settings = settings;
  }

  /** Brings the costs up to date, and returns their address. Call it within `attempt`. */
  sync(): number {
    if (this.disposed) rejectDisposed('Field');
    const { clearance } = this;
    this.map = clearance.sync();
    const cached = this.#resident.use();
    const revision = this.settings.surcharges === null ? 0 : clearance.revision;
    if (cached !== 0 && this.#version === clearance.version && this.#revision === revision) return cached;
    const changes = cached !== 0 && !this.settings.fleeing ? clearance.changesSince(this.#version) : null;
    this.#version = STALE;
    const address = cached || this.#resident.hold(kernels().createField());
    if (changes === null || !this.#mend(address, changes)) this.#fill(address);
    this.#version = clearance.version;
    this.#revision = revision;
    return address;
  }

  /** Numbers that are equal for two fields of one agent that were asked for alike. Saved crowds keep their hash. */
  describe(): number[] {
    const { fleeing, maxCost, surcharges } = this.settings;
    return [+fleeing, maxCost, this.#goals.length, ...this.#goals, ...(surcharges ?? [])];
  }

  /** The index of the cheapest goal at `point`, the first of equals; -1 if there is none. */
  goalAt(point: number): number {
    const goals = this.#goals;
    let best = -1;
    for (let goal = 0; 2 * goal < goals.length && !this.settings.fleeing; goal++) {
      if (goals[2 * goal] === point && (best < 0 || goals[2 * goal + 1] < goals[2 * best + 1])) best = goal;
    }
    return best;
  }

  setGoals(goals: Cell | readonly Cell[], goalCosts: ArrayLike<number> | undefined): void {
    const { fleeing } = this.settings;
    this.clearance.checkIdle();
    if (fleeing && goalCosts !== undefined) reject('goalCosts', goalCosts, 'left out for a flee field');
    const previous = this.#goals;
    this.#goals = checkGoals(fleeing ? 'threats' : 'goals', goals, goalCosts, this.clearance);
    this.#version = STALE;
    try {
      attempt((store) => store.sync(), this);
    } catch (error) {
      this.#goals = previous;
      throw error;
    }
  }

  dispose(): void {
    this.disposed = true;
    this.#resident.drop();
  }

  #mend(field: number, changes: readonly number[]): boolean {
    const waves = kernels().wavesOf(sharedQuery());
    if (!kernels().strikeOut(field, waves, stageDoubles(changes), changes.length / 2)) return false;
    kernels().respread(field, waves, stageDoubles(this.#goals), this.#goals.length / 2);
    return true;
  }

  #fill(field: number): void {
    const { fleeing, maxCost, surcharges } = this.settings;
    const terrain = kernels().fieldTerrain(field);
    kernels().resetTerrain(terrain, this.map);
    surcharge(terrain, this.clearance, surcharges);
    const wave = [field, kernels().wavesOf(sharedQuery()), stageDoubles(this.#goals), this.#goals.length / 2] as const;
    if (fleeing) kernels().fillFleeField(...wave, maxCost);
    else kernels().fillField(...wave, maxCost);
  }
}
