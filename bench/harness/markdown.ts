// Reports as Markdown, padded so that they read well in a terminal too.
import type { Figure, Results, Table } from './suite.js';

const THREE_DIGITS = new Intl.NumberFormat('en', { maximumSignificantDigits: 3 });
const TWO_DIGITS = new Intl.NumberFormat('en', { maximumSignificantDigits: 2 });
const LINE_LENGTH = 120;

export function showNumber(value: number, unit: string = ''): string {
  return value > -Infinity ? THREE_DIGITS.format(Math.round(value * 1000) / 1000 + 0) + unit : '–';
}

/** To the two digits that another run would roughly repeat. */
export function showRatio(value: number): string {
  return value > -Infinity ? `${TWO_DIGITS.format(value)}×` : '–';
}

export function showTime(microseconds: number): string {
  if (Number.isNaN(microseconds)) return '–';
  return microseconds < 995 ? `${TWO_DIGITS.format(microseconds)} µs` : `${TWO_DIGITS.format(microseconds / 1000)} ms`;
}

/** A paragraph, broken into lines as the docs are. */
export function showParagraph(text: string): string {
  return text.replace(new RegExp(`(.{1,${LINE_LENGTH}})(?: +|$)`, 'g'), '$1\n');
}

export function showRows({ columns, rows }: Pick<Table, 'columns' | 'rows'>): string {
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

function showTable(table: Table): string {
  return `### ${table.title}\n\n${table.note ? `${showParagraph(table.note)}\n` : ''}${showRows(table)}`;
}

function showFigure({ work, against, value, unit }: Figure): string {
  const shown = showNumber(value, unit);
  return `- ${work}: ${against ? `${shown} the speed of ${against}` : shown}\n`;
}

export function showResults({ tables = [], figures = [] }: Partial<Results>): string {
  return [...tables.map(showTable), figures.map(showFigure).join('')].filter(Boolean).join('\n');
}
