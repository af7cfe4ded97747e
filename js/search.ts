// A path in slices. It has a `Query` of its own, which the kernels advance a little at a time between looks at the clock.

import { Outcome } from '../assembly/base/terms.js';
import { checkNumber, rejectDisposed } from './checks.js';
import { Changes } from './engine/changes.js';
import { type Clearance, isPast } from './engine/clearance.js';
import type { Hierarchy } from './engine/hierarchy.js';
import { attempt, Resident, rejectOutOfMemory, shortages } from './engine/residents.js';
import { kernels } from './engine/runtime.js';
import { Resource } from './internal.js';
import type { Path } from './path/path.js';
import { Question } from './question.js';

/** The work between two looks at the clock: some 10 to 100 µs. Tests lower it, to pause wherever that is possible. */
export const slicing = { stepWork: 256 };
/** A slice after an edit first makes up this share of all the work that edits have undone, so that it ends under any edits. */
const CATCH_UP = 1 / 32;
/** Whenever edits come as fast as a slice reads them, the time for reading grows by this many milliseconds. */
const OVERTIME = 0.25;

/** A closure that does not hold the `Search`. */
function destroyer(changes: Changes): (query: number) => void {
  return (query) => {
    changes.stop();
    kernels().destroyQuery(query);
  };
}

/**
 * A search for a path that is under way. With no edit meanwhile, it gives what `findPath` would. With edits, it gives a
 * cheapest path on the map as it is at the last slice.
 */
export class Search extends Resource {
  readonly #question: Question;
  readonly #hierarchy: Hierarchy;
  readonly #changes = new Changes();
  readonly #resident: Resident = new Resident(this, destroyer(this.#changes));
  #path: Path | null | undefined;
  #disposed = false;
  /** The work after which it has the hierarchy brought up to date. */
  #patience = 0;
  /** The agent's clearance, then those for sight and for contact. The query keeps one that it has been given. */
  readonly #clearances: (Clearance | null)[];
  /** The clearance that the last slice left unread, as it stood then. */
  #behind: { clearance: Clearance; revision: number; progress: number } | null = null;
  #overtime = 0;
  #shortages = 0;

  /** @internal */
  constructor(question: Question, hierarchy: Hierarchy) {
    super();
    if (!(question instanceof Question)) throw new TypeError('a Search is made by finder.startSearch()');
    this.#question = question;
    this.#hierarchy = hierarchy;
    this.#clearances = [question.clearance, question.sight, null];
  }

  /** The path, or `null` if there is none; `undefined` until the search has ended. */
  get path(): Path | null | undefined {
    return this.#path;
  }

  /** Works for about `milliseconds`, and always gets a little further. Returns whether the search has ended. */
  advance(milliseconds: number): boolean {
    if (this.#disposed) rejectDisposed('Search');
    const deadline = performance.now() + checkNumber('milliseconds', milliseconds, 0, Infinity);
    const shortagesBefore = shortages;
    if (this.#path === undefined) attempt(() => this.#work(deadline), null);
    if (this.#path !== undefined) return true;
    // Running out of memory starts the search afresh, and a slice of that always fits. As for a query, twice is final.
    if (shortages > shortagesBefore && ++this.#shortages % 2 === 0) rejectOutOfMemory();
    return false;
  }

  /** Cancels the search, and frees its memory now instead of at garbage collection. One that has ended needs neither. */
  dispose(): void {
    this.#question.clearance.checkIdle();
    this.#disposed = true;
    this.#resident.drop();
  }

  #work(deadline: number): void {
    const hierarchy = this.#hierarchy;
    let budget = this.#resume(deadline);
    const query = this.#resident.address;
    for (; budget > 0; budget = isPast(deadline) ? 0 : slicing.stepWork) {
      const routes = this.#patience > 0 ? hierarchy.ifCurrent() : hierarchy.sync(deadline);
      if (routes === 0 && this.#patience <= 0) return;
      const outcome = kernels().advancePath(query, routes, budget) as Outcome;
      this.#patience = outcome === Outcome.NeedsHierarchy ? 0 : this.#patience - budget;
      if (outcome >= Outcome.NeedsHierarchy) continue;
      this.#path = this.#question.readPath(query, outcome);
      hierarchy.wasted += kernels().wastedBy(query);
      this.#resident.drop();
      return;
    }
  }

  /** Catches up with the map. Returns the work to do before the next look at the clock: 0 if the deadline has passed. */
  #resume(deadline: number): number {
    const question = this.#question;
    const changes = this.#changes;
    const clearances = this.#clearances;
    const addresses: number[] = [];
    question.clearance.checkUsable();
    this.#resident.use();
    clearances[2] ??= question.contact;
    for (const clearance of clearances) {
      const address = clearance?.sync(deadline + this.#overtime) ?? 0;
      if (clearance !== null && address === 0) return this.#fallBehind(clearance);
      addresses.push(address);
    }
    this.#behind = null;

    const query = this.#resident.address || this.#resident.hold(kernels().createQuery());
    for (const clearance of clearances) changes.watch(clearance);
    let budget = slicing.stepWork;
    if (changes.total) {
      question.begin(query, addresses[0]);
      question.putOptions(query, addresses[1], addresses[2]);
      kernels().watchEdits(query);
      this.#patience = this.#hierarchy.patience;
    } else if (changes.corners.length > 0) {
      const { corners } = changes;
      kernels().resetTerrain(kernels().terrainOf(query), addresses[0]);
      question.putOverlay(query);
      question.putTargets(query);
      for (let i = 0; i < corners.length; i += 2) kernels().mendPath(query, corners[i], corners[i + 1]);
      kernels().resumePath(query);
      // The hierarchy might never catch up with edits that keep coming.
      this.#patience = Infinity;
      budget += kernels().lostBy(query) * CATCH_UP;
    } else {
      question.resumeOverlay(query);
      question.putTargets(query);
    }
    changes.clear();
    return budget;
  }

  /** Notes that the slice was spent on reading the map. Returns the work that is left for it: none. */
  #fallBehind(clearance: Clearance): number {
    const { revision, progress } = clearance;
    const last = this.#behind;
    if (last?.clearance === clearance && revision !== last.revision && progress <= last.progress) {
      this.#overtime += OVERTIME;
    }
    this.#behind = { clearance, revision, progress };
    return 0;
  }
}
