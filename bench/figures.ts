// Figures and tables that several suites make alike.
import type { Timing } from './harness/race.js';
import { geometricMean, mean, percentile, speedUp } from './harness/statistics.js';
import type { Figure, Table } from './harness/suite.js';

export const RELEASE = 'the release';

/** A row of the README's table, with what the work takes us. */
export function headline(figure: Figure, microseconds?: number): Figure {
  return { ...figure, microseconds, place: 'headline', headline: true };
}

/** A row of the table of JS against WASM, from the microseconds that each takes. */
export function kernelFigure(work: string, js: number, wasm: number, against: string = 'the same algorithm'): Figure {
  return { work, against, value: js / wasm, unit: '×', microseconds: wasm, place: 'kernels' };
}

/** How many times as fast we are: the geometric mean of the ratios on each map. */
export function ratioFigure(work: string, against: string, byMap: readonly number[], atLeast?: number): Figure {
  return { work, against, value: geometricMean(byMap), unit: '×', atLeast, byMap: byMap.length > 1 ? byMap : [] };
}

/** How many times as long one piece of our work takes as another: the worst of the `multiples`. */
export function multipleFigure(work: string, multiples: readonly number[], atMost?: number): Figure {
  return { work, value: Math.max(...multiples), unit: '×', atMost };
}

/** Something that should never happen. */
export function faultFigure(work: string, faults: number, of: number): Figure {
  return { work: `${work}, of ${of.toLocaleString('en')}`, value: faults, unit: '', atMost: 0 };
}

/** A race on one map. */
export type MapResult<Name extends string> = { readonly name: string } & Readonly<Record<Name, Timing>>;

export function ratiosOf<Name extends string>(results: readonly MapResult<Name>[], ours: Name, theirs: Name): number[] {
  return results.map((result) => speedUp(result[ours].times, result[theirs].times));
}

/** The excesses of the default path on one map, in percent. */
interface Excesses {
  readonly excesses: readonly number[];
}

export function excessFigures(what: string, results: readonly Excesses[], overall: number, worst?: number): Figure[] {
  const means = results.map(({ excesses }) => mean(excesses));
  const worstTrip = Math.max(...results.flatMap(({ excesses }) => excesses));
  return [
    { work: `${what}: mean excess`, value: mean(means), unit: '%', atMost: overall },
    { work: `${what}: mean excess on the worst map`, value: Math.max(...means), unit: '%', atMost: worst },
    { work: `${what}: excess of the worst trip`, value: worstTrip, unit: '%', atMost: 10 },
  ];
}

export interface TableOptions<Name extends string> {
  readonly ours: Name;
  /** The other sides, by the names that the columns give them. */
  readonly others: Readonly<Record<string, Name>>;
  /** For each result, if the table is to show them. */
  readonly excesses?: readonly Excesses[];
}

/** Our times on each map, and for each other side the ratio and the number of trips that it rests on. */
export function raceTable<Name extends string>(
  title: string,
  results: readonly MapResult<Name>[],
  { ours, others, excesses }: TableOptions<Name>,
): Table {
  const excessColumns = excesses ? ['mean excess %', 'worst %'] : [];
  const otherColumns = Object.keys(others).flatMap((other) => [`ratio to ${other}`, 'on trips']);
  return {
    title,
    columns: ['map', 'mean µs', '99th µs', ...excessColumns, ...otherColumns],
    rows: results.map((result, i) => {
      const { times } = result[ours];
      return [
        result.name,
        mean(times),
        percentile(times, 99),
        ...(excesses ? [mean(excesses[i].excesses), Math.max(...excesses[i].excesses)] : []),
        ...Object.values(others).flatMap((other) => [
          speedUp(times, result[other].times),
          Math.min(times.length, result[other].times.length),
        ]),
      ];
    }),
  };
}
