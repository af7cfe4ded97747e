// Reports as Markdown, padded so that they read well in a terminal too.
import type { Figure, Table } from './suite.js';

const THREE_DIGITS = new Intl.NumberFormat('en', { maximumSignificantDigits: 3 });

export function showNumber(value: number, unit: string = ''): string {
  return value > -Infinity ? THREE_DIGITS.format(Math.round(value * 1000) / 1000 + 0) + unit : '–';
}

/** The table without its title. */
export function showRows({ columns, rows }: Table): string {
  const lines = [
    columns,
    ...rows.map((row) => row.map((cell) => (typeof cell === 'string' ? cell : showNumber(cell)))),
  ];
  const widths = columns.map((_, i) => Math.max(3, ...lines.map((line) => line[i].length)));
  const numeric = columns.map((_, i) => rows.every((row) => typeof row[i] !== 'string'));
  const rule = widths.map((width, i) => '-'.repeat(width - 1) + (numeric[i] ? ':' : '-'));
  lines.splice(1, 0, rule);
  const pad = (cell: string, i: number): string => (numeric[i] ? cell.padStart(widths[i]) : cell.padEnd(widths[i]));
  return lines.map((line) => `| ${line.map(pad).join(' | ')} |\n`).join('');
}

export function showTable(table: Table): string {
  return `### ${table.title}\n\n${table.note ? `${table.note}\n\n` : ''}${showRows(table)}`;
}

function showGoal({ value, unit, atLeast, atMost }: Figure): string {
  const bound = atLeast ?? atMost;
  if (bound === undefined) return '';
  const goal = `${atLeast === undefined ? '≤' : '≥'} ${showNumber(bound, unit)}`;
  if (!(value > -Infinity)) return `${goal}, not measured`;
  return `${goal}, ${value >= (atLeast ?? -Infinity) && value <= (atMost ?? Infinity) ? 'met' : '**missed**'}`;
}

export function summaryOf(figures: readonly Figure[]): Table {
  return {
    title: 'Summary',
    columns: ['work', 'against', 'measured', 'goal'],
    rows: figures.map((figure) => [
      figure.work,
      figure.against ?? '',
      showNumber(figure.value, figure.unit),
      showGoal(figure),
    ]),
  };
}
