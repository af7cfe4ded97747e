// Finds and times the two paths that the editor compares.
import { Path } from 'sectorpath';
import { formatCount, formatExcess, formatTime } from '../shared/format.js';
import { meanTime } from '../shared/timing.js';
import type { Model } from './model.js';
import { dangerOption, ENDS } from './scene.js';

/** Milliseconds of repeats in one timing. */
const TIMING_BUDGET = 2;
/** The first timings run cold, so more are taken in later frames, until they have used this many milliseconds. */
const TOTAL_BUDGET = 60;

export class Result {
  readonly path: Path | null;
  /** The best of the timings so far. */
  milliseconds: number;
  readonly #repeat: () => unknown;
  #spent = 0;

  constructor({ finder, scene }: Model, exact: boolean) {
    const options = { ...dangerOption(scene), exact };
    const began = performance.now();
    this.path = finder.findPath(scene.start, scene.goal, options);
    this.#spent = performance.now() - began;
    // A quick search is below the clock's resolution, and a slow one is not worth repeating.
    this.milliseconds = this.#spent < TOTAL_BUDGET ? Infinity : this.#spent;
    const reusing = { ...options, into: new Path() };
    this.#repeat = () => finder.findPath(scene.start, scene.goal, reusing);
    this.retime();
  }

  retime(): void {
    if (this.#spent >= TOTAL_BUDGET) return;
    const milliseconds = meanTime(this.#repeat, TIMING_BUDGET);
    this.milliseconds = Math.min(this.milliseconds, milliseconds);
    this.#spent += Math.max(milliseconds, TIMING_BUDGET);
  }
}

function verdict({ finder, scene, progress }: Model, cheapest?: Result, portal?: Result): string {
  if (progress < 1) return `Building this agent’s tables: ${Math.floor(progress * 100)}%`;
  if (cheapest === undefined || portal === undefined) return 'Searching…';
  const { path } = cheapest;
  const blocked = ENDS.filter((end) => !finder.isOpen(scene[end]));
  const misfit = `The agent does not fit on the ${blocked.join(' or the ')}`;
  if (path === null || portal.path === null) return blocked.length > 0 ? misfit : 'No route joins them';
  if (path.length === 1) return blocked.length > 0 ? misfit : 'The start is the goal';
  const steps = `${formatCount(path.length - 1)} ${path.length === 2 ? 'step' : 'steps'}`;
  if (blocked.length > 0) return `${misfit}, but steps off it: ${steps}`;
  return `${steps}. The portal route costs ${formatExcess(portal.path.cost, path.cost)}`;
}

/** The text of each readout. A result is missing while it is out of date. */
export function describeResults(model: Model, cheapest?: Result, portal?: Result): Record<string, string> {
  const cost = (result?: Result): string => (result ? (result.path?.cost.toFixed(1) ?? 'none') : '…');
  const time = (result?: Result): string => (result ? formatTime(result.milliseconds) : '…');
  return {
    cost: cost(cheapest),
    time: time(cheapest),
    'portal-cost': cost(portal),
    'portal-time': time(portal),
    verdict: verdict(model, cheapest, portal),
  };
}
