import { NO_POINT, NO_RANGE } from '../../assembly/base/terms.js';
import { checkCell, checkNumber, reject, rejectDisposed } from '../checks.js';
import type { Clearance } from '../engine/clearance.js';
import { CostMatrix } from '../engine/matrix.js';
import { type Surcharges, surcharge, surchargesAsList } from '../engine/overlay.js';
import { attempt, Resident } from '../engine/residents.js';
import { kernels } from '../engine/runtime.js';
import { sharedQuery, stageDoubles, stagePoints } from '../engine/shared-query.js';
import type { Cell } from '../geometry.js';
import { MAX_GOAL_COST } from '../limits.js';
import { checkCells } from '../question.js';
import { type Ends, endsOf } from './ends.js';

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
  readonly range: number;
  /** `Point`s. */
  readonly avoided: readonly number[];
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
  /** How often its goals have been set. */
  goalChanges = 0;
  /** The clearance's address, as of the last `sync`. */
  map = 0;
  ends: Ends = { pairs: [], owners: null };
  /** Grows whenever its goals change, or its costs are worked out again. */
  round = 0;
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
    const mendable = cached !== 0 && !this.settings.fleeing && this.settings.surcharges === null;
    const changes = mendable ? clearance.changesSince(this.#version) : null;
    this.#version = STALE;
    this.round++;
    const address = cached || this.#resident.hold(kernels().createField());
    if (changes === null || !this.#mend(address, changes)) this.#fill(address);
    this.#version = clearance.version;
    this.#revision = revision;
    return address;
  }

  /** Numbers that are equal for two fields of one agent that were asked for alike. Saved crowds keep their hash. */
  describe(): number[] {
    const { fleeing, maxCost, surcharges, range, avoided } = this.settings;
    const extras = surchargesAsList(surcharges) ?? [];
    const reach = range !== NO_RANGE || avoided.length > 0 ? [-1, range, ...avoided] : [];
    return [+fleeing, maxCost, this.#goals.length, ...this.#goals, ...extras, ...reach];
  }

  /** The index of the cheapest goal that `point` is at, or has in range, the first of equals; -1 if there is none. */
  goalOf(point: number): number {
    const { pairs, owners } = this.ends;
    let best = -1;
    for (let end = 0; 2 * end < pairs.length && !this.settings.fleeing; end++) {
      if (pairs[2 * end] === point && (best < 0 || pairs[2 * end + 1] < pairs[2 * best + 1])) best = end;
    }
    return best < 0 || owners === null ? best : owners[best];
  }

  setGoals(goals: Cell | readonly Cell[], goalCosts: ArrayLike<number> | undefined): void {
    const { fleeing } = this.settings;
    this.clearance.checkIdle();
    if (fleeing && goalCosts !== undefined) reject('goalCosts', goalCosts, 'left out for a flee field');
    const checked = checkGoals(fleeing ? 'threats' : 'goals', goals, goalCosts, this.clearance);
    const previous = [this.#goals, this.ends] as const;
    this.ends = attempt(() => endsOf(this.clearance, checked, this.settings.range), null);
    this.#goals = checked;
    this.round++;
    this.#version = STALE;
    try {
      attempt((store) => store.sync(), this);
    } catch (error) {
      [this.#goals, this.ends] = previous;
      throw error;
    }
    this.goalChanges++;
  }

  dispose(): void {
    this.disposed = true;
    this.#resident.drop();
  }

  #mend(field: number, changes: readonly number[]): boolean {
    const waves = kernels().wavesOf(sharedQuery());
    const { pairs } = this.ends;
    if (!kernels().strikeOut(field, waves, stageDoubles(changes), changes.length / 2)) return false;
    kernels().respread(field, waves, stageDoubles(pairs), pairs.length / 2);
    return true;
  }

  #fill(field: number): void {
    const { fleeing, maxCost, surcharges, avoided } = this.settings;
    const { pairs } = this.ends;
    const terrain = kernels().fieldTerrain(field);
    kernels().resetTerrain(terrain, this.map);
    if (avoided.length > 0)
      kernels().avoidCells(terrain, stagePoints(avoided, avoided.length), avoided.length, NO_POINT);
    surcharge(terrain, this.clearance, surcharges);
    const wave = [field, kernels().wavesOf(sharedQuery()), stageDoubles(pairs), pairs.length / 2] as const;
    if (fleeing) kernels().fillFleeField(...wave, maxCost);
    else kernels().fillField(...wave, maxCost);
    if (!fleeing && this.#goals.length === 2) kernels().aimField(field, this.#goals[0]);
    // The wave has read the matrix wherever a way down leads.
    if (surcharges instanceof CostMatrix) kernels().setMatrix(terrain, false, false);
  }
}
