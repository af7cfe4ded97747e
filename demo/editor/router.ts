// Keeps one of the editor's paths up to date, a slice in each frame, so that no search holds up a stroke.
import { Path, type Pathfinder, type Search } from 'sectorpath';
import { meanTime } from '../shared/timing.js';
import type { Model } from './model.js';
import { dangerOption } from './scene.js';

/** In each frame. */
const SLICE_MILLISECONDS = 4;
/** Of repeats in one timing of a search that is too quick for the clock. */
const TIMING_MILLISECONDS = 1;
/** The first run is cold, and pays for the edits before it. Later ones improve on its time until they have used this. */
const RETIMING_MILLISECONDS = 40;

export interface Result {
  readonly path: Path | null;
  /** Of the model, when the search began. */
  readonly revision: number;
  /** The best of the timings so far. */
  milliseconds: number;
}

interface Run {
  readonly search: Search;
  readonly finder: Pathfinder;
  readonly revision: number;
  /** The same search, all at once. */
  readonly repeat: () => unknown;
  milliseconds: number;
}

export class Router {
  /** The latest, which may be stale. */
  result?: Result;
  readonly #model: Model;
  readonly #exact: boolean;
  #run?: Run;
  #retimingLeft = 0;

  constructor(model: Model, exact: boolean) {
    this.#model = model;
    this.#exact = exact;
  }

  /** The result, unless it is stale. */
  get current(): Result | undefined {
    return this.result?.revision === this.#model.revision ? this.result : undefined;
  }

  /**
   * Works for one slice, and returns whether there is a new path. A search is seen to its end however the scene changes,
   * since one that began anew at each change would never end during a drag. Only a `resting` visitor waits for timings.
   */
  update(resting: boolean): boolean {
    const { current } = this;
    if (current && (!resting || this.#retimingLeft <= 0)) return false;
    this.#dropUselessRun();
    this.#run ??= this.#begin();
    const run = this.#run;
    const began = performance.now();
    const hasEnded = run.search.advance(SLICE_MILLISECONDS);
    run.milliseconds += performance.now() - began;
    if (!hasEnded) return false;

    this.#run = undefined;
    const isQuick = run.milliseconds < SLICE_MILLISECONDS;
    const milliseconds = isQuick ? meanTime(run.repeat, TIMING_MILLISECONDS) : run.milliseconds;
    if (current) {
      current.milliseconds = Math.min(current.milliseconds, milliseconds);
      this.#retimingLeft -= Math.max(milliseconds, TIMING_MILLISECONDS);
      return false;
    }
    this.result = { path: run.search.path ?? null, revision: run.revision, milliseconds };
    this.#retimingLeft = RETIMING_MILLISECONDS;
    return true;
  }

  /** One whose pathfinder is gone, or that only times a path that is now stale. */
  #dropUselessRun(): void {
    const run = this.#run;
    if (run?.finder === this.#model.finder && (this.current || run.revision !== this.result?.revision)) return;
    run?.search.dispose();
    this.#run = undefined;
  }

  #begin(): Run {
    const { finder, scene, revision } = this.#model;
    const options = { ...dangerOption(scene), exact: this.#exact };
    const reusing = { ...options, into: new Path() };
    return {
      search: finder.startSearch(scene.start, scene.goal, options),
      finder,
      revision,
      repeat: () => finder.findPath(scene.start, scene.goal, reusing),
      milliseconds: 0,
    };
  }
}
