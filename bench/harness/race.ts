// Times several sides on the same work. Each item is timed once, so that no side is helped by having seen it before.

export interface Side<Item> {
  /** The work that is timed. */
  run(item: Item): unknown;
  /** Untimed work before each call. */
  before?(item: Item): void;
  /** What the last call found, given what it returned. Not timed. */
  answer?(result: unknown): number;
  /** A slow side stops when it has spent this long, and has timed `FEWEST_ITEMS`. Default: it times them all. */
  readonly seconds?: number;
  /** Called when the race is over. */
  dispose?(): void;
}

/** Item by item, as far as the side got. */
export interface Timing {
  /** In microseconds. */
  readonly times: number[];
  /** Empty for a side without `answer`. */
  readonly answers: number[];
}

export interface Course<Item> {
  /** Gone through untimed, round and round. None of them should be among `timed`. */
  readonly warmUp: readonly Item[];
  readonly timed: readonly Item[];
}

export const FEWEST_ITEMS = 50;
/** The sides take turns, so that a slow spell of the machine does not fall on one alone. */
const TURNS = 4;
const WARM_UP_SHARE = 1 / 6;
const WARM_UP_MICROSECONDS = 40_000;
/** In a new process, the compiler has yet to optimise any JS. */
const FIRST_WARM_UP_MICROSECONDS = 250_000;

let isFirstRace = true;
let now = (): number => performance.now() * 1000;

/** Counts the processor's time from now on, which other programs disturb less. It adds a little to each call. */
export function useProcessorTime(): void {
  now = (): number => {
    const { user, system } = process.cpuUsage();
    return user + system;
  };
}

/** The microseconds that one call of `work` takes. */
export function timeOnce(work: () => unknown): number {
  const start = now();
  work();
  return now() - start;
}

/** Sets the last sixth of the items aside for the warm-up. */
export function courseOf<Item>(items: readonly Item[]): Course<Item> {
  const timed = items.length - Math.ceil(items.length * WARM_UP_SHARE);
  return { timed: items.slice(0, timed), warmUp: items.slice(timed) };
}

class Runner<Item> implements Timing {
  readonly times: number[] = [];
  readonly answers: number[] = [];
  readonly #side: Side<Item>;
  #spent = 0;

  constructor(side: Side<Item>) {
    this.#side = side;
  }

  warmUp(items: readonly Item[], microseconds: number): void {
    // The first call may build tables, so the clock starts after it.
    for (let i = 0, end = Infinity; items.length > 0 && now() < end; i++) {
      this.#side.before?.(items[i % items.length]);
      this.#side.run(items[i % items.length]);
      if (i === 0) end = now() + microseconds;
    }
  }

  /** Goes on until it has timed `count` of the items, or its time is up. */
  advance(items: readonly Item[], count: number): void {
    const side = this.#side;
    const budget = (side.seconds ?? Infinity) * 1e6;
    for (let i = this.times.length; i < count && (i < FEWEST_ITEMS || this.#spent < budget); i++) {
      const item = items[i];
      side.before?.(item);
      const start = now();
      const result = side.run(item);
      const elapsed = now() - start;
      this.#spent += elapsed;
      this.times.push(elapsed);
      if (side.answer) this.answers.push(side.answer(result));
    }
  }
}

/** A side that is absent, such as a peer in a run without peers, gets an empty timing. */
export function race<Item, Name extends string>(
  { warmUp, timed }: Course<Item>,
  sides: Readonly<Record<Name, Side<Item> | false | undefined>>,
): Record<Name, Timing> {
  const names = Object.keys(sides) as Name[];
  const runners = new Map(names.flatMap((name) => (sides[name] ? [[name, new Runner<Item>(sides[name])]] : [])));
  // No side is to pay for the garbage of setting up, or for another side's.
  globalThis.gc?.();
  if (isFirstRace && warmUp.length > 0) {
    for (const runner of runners.values()) runner.warmUp(warmUp, FIRST_WARM_UP_MICROSECONDS);
    isFirstRace = false;
  }
  for (let turn = 1; turn <= TURNS; turn++) {
    for (const runner of runners.values()) {
      if (turn === 1) runner.warmUp(warmUp, WARM_UP_MICROSECONDS);
      globalThis.gc?.({ type: 'minor' });
      runner.advance(timed, Math.ceil((timed.length * turn) / TURNS));
    }
  }
  for (const name of names) if (sides[name]) sides[name].dispose?.();
  const timings = names.map((name) => [name, runners.get(name) ?? { times: [], answers: [] }]);
  return Object.fromEntries(timings);
}
