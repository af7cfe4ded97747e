// Judges the costs found for a scenario, and words the result.
import type { Cell } from '../index.js';
import { printable } from '../maps/error.js';
import type { ScenarioRow } from '../maps/scenario.js';

/** Some files round their lengths to two decimals, and others to six digits. */
const ABSOLUTE_TOLERANCE = 0.0051;
const RELATIVE_TOLERANCE = 1e-5;
const MOST_FAILURES_LISTED = 10;

export const MODE_NAMES = { exact: 'exact', hpa: 'HPA*' } as const;

/** A figure for each mode of search: the default, and `exact: false`. */
interface ByMode {
  readonly exact: number;
  readonly hpa: number;
}

/** A row's costs, `Infinity` for no route. */
export interface Outcome extends ByMode {
  readonly row: ScenarioRow;
  readonly onWall: boolean;
}

interface Failure extends ByMode {
  readonly line: number;
  readonly from: Cell;
  readonly to: Cell;
  readonly published: number;
  readonly reason: string;
}

export interface Report {
  readonly file: string;
  readonly rows: number;
  readonly failures: readonly Failure[];
  /** Of HPA*'s cost over the exact one, as a fraction. */
  readonly excess: { readonly mean: number; readonly worst: number };
  /** For a query, on average. */
  readonly microseconds: ByMode;
}

function spellCost(cost: number): string {
  return cost === Infinity ? 'no route' : String(Number(cost.toFixed(5)));
}

function faultOf({ row, exact, hpa, onWall }: Outcome): string | null {
  if (Math.abs(exact - row.optimal) > ABSOLUTE_TOLERANCE + RELATIVE_TOLERANCE * row.optimal) {
    return `published ${row.optimal}, found ${spellCost(exact)}${onWall ? ' (an end is on a wall)' : ''}`;
  }
  const sound = hpa < Infinity && hpa >= exact * (1 - RELATIVE_TOLERANCE);
  return sound ? null : `the exact search found ${spellCost(exact)}, but HPA* ${spellCost(hpa)}`;
}

export function reportOf(file: string, outcomes: readonly Outcome[], milliseconds: ByMode): Report {
  const failures = outcomes.flatMap((outcome) => {
    const reason = faultOf(outcome);
    const { line, from, to, optimal: published } = outcome.row;
    return reason ? [{ line, from, to, published, exact: outcome.exact, hpa: outcome.hpa, reason }] : [];
  });
  const excesses = outcomes.map((outcome) => Math.max(outcome.hpa / outcome.exact - 1, 0)).filter(Number.isFinite);
  const perQuery = 1000 / outcomes.length;
  return {
    file,
    rows: outcomes.length,
    failures,
    excess: {
      mean: excesses.reduce((sum, excess) => sum + excess / excesses.length, 0),
      worst: excesses.reduce((worst, excess) => Math.max(worst, excess), 0),
    },
    microseconds: { exact: milliseconds.exact * perQuery, hpa: milliseconds.hpa * perQuery },
  };
}

export function describeReport({ file, rows, failures, excess, microseconds }: Report): string {
  const percent = (fraction: number): string => `${(fraction * 100).toFixed(2)}%`;
  const time = (mode: keyof ByMode): string => `${microseconds[mode].toFixed(1)} µs a query`;
  const listed = failures
    .slice(0, MOST_FAILURES_LISTED)
    .map(({ line, from, to, reason }) => `  line ${line}: ${from.x},${from.y} to ${to.x},${to.y}: ${reason}`);
  if (failures.length > listed.length) listed.push(`  and ${failures.length - listed.length} more: see --json`);
  return [
    `${printable(file)}: ${failures.length > 0 ? 'FAILED' : 'passed'}`,
    `  exact  ${rows - failures.length} of ${rows} rows agree with the published lengths; ${time('exact')}`,
    `  HPA*   mean excess ${percent(excess.mean)}, worst ${percent(excess.worst)}; ${time('hpa')}`,
    ...listed,
  ].join('\n');
}
