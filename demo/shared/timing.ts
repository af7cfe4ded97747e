// Browsers round their clock to 0.1 ms or more, which is longer than most queries take. So we time many at once.

/** Between two updates of a readout. Times that changed at every frame could not be read. */
export const READOUT_SECONDS = 0.25;

/** The mean milliseconds that `work` takes, over as many runs as fill `budget` milliseconds, and at least one. */
export function meanTime(work: () => unknown, budget: number): number {
  const start = performance.now();
  for (let runs = 1, done = 0; ; runs *= 2) {
    for (; done < runs; done++) work();
    const elapsed = performance.now() - start;
    if (elapsed >= budget) return elapsed / runs;
  }
}

/** Times work that cannot be repeated, such as a frame, and averages the latest runs. */
export class Stopwatch {
  static readonly #KEPT = 60;
  readonly #samples: number[] = [];

  time<T>(work: () => T): T {
    const start = performance.now();
    const result = work();
    if (this.#samples.push(performance.now() - start) > Stopwatch.#KEPT) this.#samples.shift();
    return result;
  }

  /** Milliseconds. */
  get mean(): number {
    return this.#samples.reduce((sum, sample) => sum + sample, 0) / Math.max(this.#samples.length, 1);
  }
}
