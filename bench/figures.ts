// Figures and tables that several suites make alike.
import { FAMILIES, familyOf } from './harness/maps.js';
import type { Timing } from './harness/race.js';
import { geometricMean, mean, speedUp } from './harness/statistics.js';
import type { Choices, Figure, Table } from './harness/suite.js';

export const RELEASE = 'the release';

/** A row of the README's table, with what the work takes us. */
export function headline(figure: Figure, microseconds?: number): Figure {
  return { ...figure, microseconds, place: 'headline' };
}

/** A figure that its suite's table shows already. */
export function tabled(figure: Figure): Figure {
  return { ...figure, place: 'table' };
}

/** A row of the table of JS against WASM, from the microseconds that each takes. */
export function kernelFigure(work: string, js: number, wasm: number, against: string = 'the same algorithm'): Figure {
  return { work, against, value: js / wasm, unit: '×', microseconds: wasm, place: 'kernels' };
}

/** How many times as fast we are: the geometric mean of the `ratios`. */
export function ratioFigure(work: string, against: string, ratios: readonly number[]): Figure {
  return { work, against, value: geometricMean(ratios), unit: '×' };
}

/** How many times as long one piece of our work takes as another: the worst of the `multiples`. */
export function multipleFigure(work: string, multiples: readonly number[]): Figure {
  return { work, value: Math.max(...multiples), unit: '×' };
}

/** What was measured on one map. */
export interface Named {
  readonly name: string;
}

export type Measure<Result> = (result: Result) => number;

/** A side's mean microseconds. */
export function timeOf<Side extends string>(side: Side): Measure<Record<Side, Timing>> {
  return (timings) => mean(timings[side].times);
}

/** How many times as fast one side is as another. */
export function speedOf<Side extends string>(ours: Side, theirs: Side): Measure<Record<Side, Timing>> {
  return (timings) => speedUp(timings[ours].times, timings[theirs].times);
}

export function overMaps<Result>(results: readonly Result[], measure: Measure<Result>): number {
  return geometricMean(results.map(measure));
}

/** A `ratioFigure` that remembers each map's ratio. */
export function mapFigure<Result extends Named>(
  work: string,
  against: string,
  results: readonly Result[],
  ratio: Measure<Result>,
): Figure {
  const byMap = Object.fromEntries(results.map((result) => [result.name, ratio(result)]));
  return { ...ratioFigure(work, against, Object.values(byMap)), byMap };
}

/** `merge` makes one value of several maps'. Default: their geometric mean. */
export type Column<Result> = readonly [title: string, measure: Measure<Result>, merge?: (values: number[]) => number];

/** The columns and rows of a table with a row for each family of maps, or with `eachMap` for each map, and one for all. */
export function mapRows<Result extends Named>(
  { eachMap }: Pick<Choices, 'eachMap'>,
  results: readonly Result[],
  columns: readonly Column<Result>[],
): Pick<Table, 'columns' | 'rows'> {
  const groupOf = ({ name }: Named): string => (eachMap ? name : familyOf(name));
  const groups = eachMap ? results.map(groupOf) : FAMILIES.filter((family) => results.map(groupOf).includes(family));
  const rowOf = (label: string, members: readonly Result[]): (string | number)[] => [
    label,
    ...columns.map(([, measure, merge = geometricMean]) => merge(members.map(measure))),
  ];
  const membersOf = (group: string): Result[] => results.filter((result) => groupOf(result) === group);
  return {
    columns: ['maps', ...columns.map(([title]) => title)],
    rows: [...groups.map((group) => rowOf(group, membersOf(group))), rowOf('all', results)],
  };
}
