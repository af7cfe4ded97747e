// One pathfinder's questions, each put to the kernels through their one shared `Query`. The work is in static methods,
// so that a warm query allocates nothing, not even a closure.

import { Outcome } from '../assembly/base/terms.js';
import { checkCell } from './checks.js';
import { releaseClosestScratch } from './closest.js';
import { Areas } from './engine/areas.js';
import type { Clearance } from './engine/clearance.js';
import { Hierarchy } from './engine/hierarchy.js';
import { attempt } from './engine/residents.js';
import { kernels } from './engine/runtime.js';
import { releaseScratch, sharedQuery } from './engine/shared-query.js';
import type { Cell } from './geometry.js';
import type { Path } from './path/path.js';
import { type PathArguments, Question, type ReachOptions } from './question.js';

/** Counts the states of all maps on which a next step has been asked for. */
let stamps = 0;

export class Queries {
  readonly clearance: Clearance;
  readonly hierarchy: Hierarchy;
  readonly #question: Question;
  #areas: Areas | undefined;
  /** The number that stands for the clearance at version `#stampedAt`. */
  #stamp = 0;
  #stampedAt = -1;

  constructor(clearance: Clearance) {
    this.clearance = clearance;
    this.hierarchy = new Hierarchy(clearance);
    this.#question = new Question(clearance);
  }

  findPath(from: Cell, to: Cell | readonly Cell[], options?: PathArguments): Path | null {
    this.#question.checkPath(from, to, options, false);
    return attempt(Queries.#findPath, this);
  }

  isReachable(from: Cell, to: Cell, options?: ReachOptions): boolean {
    this.#question.checkReach(from, to, options);
    return attempt(Queries.#isReachable, this);
  }

  estimateCost(from: Cell, to: Cell): number {
    this.#question.checkEnds(from, to);
    return attempt(Queries.#estimateCost, this);
  }

  /** A `Point`, or a negative number if there is none. */
  nextStep(from: Cell, to: Cell): number {
    this.#question.checkEnds(from, to);
    return attempt(Queries.#nextStep, this);
  }

  canSee(from: Cell, to: Cell): boolean {
    this.#question.checkEnds(from, to);
    return attempt(Queries.#canSee, this);
  }

  areaAt(cell: Cell): number {
    this.clearance.checkIdle();
    this.#question.start = checkCell('cell', cell, this.clearance.grid);
    return attempt(Queries.#areaAt, this);
  }

  areaSize(cell: Cell): number {
    this.clearance.checkIdle();
    this.#question.start = checkCell('cell', cell, this.clearance.grid);
    return attempt(Queries.#areaSize, this);
  }

  dispose(): void {
    this.clearance.checkIdle();
    this.hierarchy.reset();
    this.#areas?.reset();
    this.clearance.dispose();
    releaseScratch();
    releaseClosestScratch();
  }

  /** Puts the question to the kernels' `Query`, and returns its address. Nothing may be staged until it is answered. */
  #begin(): number {
    const clearance = this.clearance.sync();
    const query = sharedQuery();
    this.#question.begin(query, clearance);
    return query;
  }

  /** Runs the search to its end, with the hierarchy if that is at hand, is needed, or has become worth its price. */
  #search(query: number): Outcome {
    const { hierarchy } = this;
    let address = hierarchy.ifCurrent();
    if (address === 0) {
      const outcome = kernels().advancePath(query, 0, hierarchy.patience) as Outcome;
      hierarchy.wasted += kernels().wastedBy(query);
      if (outcome < Outcome.NeedsHierarchy) return outcome;
      address = hierarchy.sync();
    }
    return kernels().advancePath(query, address, Infinity) as number;
  }

  static #findPath(queries: Queries): Path | null {
    const question = queries.#question;
    const sight = question.sight?.sync() ?? 0;
    const contact = question.contact?.sync() ?? 0;
    const query = queries.#begin();
    question.putOptions(query, sight, contact);
    return question.readPath(query, queries.#search(query));
  }

  static #nextStep(queries: Queries): number {
    const query = queries.#begin();
    if (queries.#stampedAt !== queries.clearance.version) queries.#stamp = ++stamps;
    queries.#stampedAt = queries.clearance.version;
    kernels().askForStep(query, queries.#stamp);
    queries.#search(query);
    return kernels().stepOf(query);
  }

  static #isReachable(queries: Queries): boolean {
    const hierarchy = queries.hierarchy.sync();
    return Boolean(kernels().isReachable(queries.#begin(), hierarchy));
  }

  static #estimateCost(queries: Queries): number {
    const hierarchy = queries.hierarchy.sync();
    return kernels().estimateCost(queries.#begin(), hierarchy);
  }

  static #canSee(queries: Queries): boolean {
    const { start, targets } = queries.#question;
    return Boolean(kernels().canSee(queries.clearance.tiles.sync(), start, targets[0]));
  }

  static #areaAt(queries: Queries): number {
    return kernels().areaAt(queries.#syncAreas(), queries.#question.start);
  }

  static #areaSize(queries: Queries): number {
    return kernels().areaSize(queries.#syncAreas(), queries.#question.start);
  }

  #syncAreas(): number {
    this.#areas ??= new Areas(this.clearance);
    return this.#areas.sync();
  }
}
