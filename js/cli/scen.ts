// sectorpath scen: checks the cheapest paths of Moving AI scenarios against the published lengths, and HPA* against those.
import { dirname, join } from 'node:path';
import { Path, Pathfinder } from '../index.js';
import { printable } from '../maps/error.js';
import type { ScenarioRow } from '../maps/scenario.js';
import { InputError, NO_ROUTE_OR_FAILED_CHECK, SUCCESS } from './command.js';
import { isFile, openMap, openScenario } from './files.js';
import { parseFlags } from './flags.js';
import { describeReport, MODE_NAMES, type Outcome, type Report, reportOf } from './scen-report.js';
import type { Terminal } from './terminal.js';

const FLAGS = { map: { type: 'string' }, json: { type: 'boolean' } } as const;
/** Rows between two readings of the clock, which would otherwise take as long as a short query. */
const BATCH_ROWS = 50;

interface ModeRun {
  readonly costs: number[];
  readonly milliseconds: number;
}

/** A row names its map with the folders of its author's machine, so the bare name is tried first. */
function findMap(file: string, name: string): string {
  const bare = join(dirname(file), name.replace(/^.*[\\/]/, ''));
  const found = [bare, join(dirname(file), name), file.replace(/\.scen$/i, '')].find(
    (candidate) => candidate !== file && isFile(candidate),
  );
  if (!found) throw new InputError(`${file}: its map ${bare} is missing: put it there, or name it with --map`);
  return found;
}

function finderFor(file: string, mapFile: string, rows: ScenarioRow[]): Pathfinder {
  const { grid, layout } = openMap(mapFile);
  if (layout) throw new InputError(`${mapFile} is a map of hexes, and a scenario's lengths are for squares`);
  for (const { size, from, to, line } of rows) {
    const misfit = (cause: string): Error =>
      new InputError(`${file}: line ${line}: ${cause}, but ${mapFile} has ${grid.width} × ${grid.height} cells`);
    if (size && (size.width !== grid.width || size.height !== grid.height)) {
      throw misfit(`the row is for a map of ${size.width} × ${size.height}`);
    }
    const outside = [from, to].find(({ x, y }) => x >= grid.width || y >= grid.height);
    if (outside) throw misfit(`the row has an end at ${outside.x},${outside.y}`);
  }
  return new Pathfinder(grid, { moves: 8 });
}

/** Finds each row's cost in one mode. One query goes first, untimed, since it builds the mode's tables. */
function runMode(finder: Pathfinder, rows: ScenarioRow[], exact: boolean, onBatch: (done: number) => void): ModeRun {
  const options = { exact, into: new Path() };
  const costOf = ({ from, to }: ScenarioRow): number => finder.findPath(from, to, options)?.cost ?? Infinity;
  const costs: number[] = [];
  let milliseconds = 0;
  costOf(rows[rows.length - 1]);
  while (costs.length < rows.length) {
    onBatch(costs.length);
    const batch = rows.slice(costs.length, costs.length + BATCH_ROWS);
    const start = performance.now();
    for (const row of batch) costs.push(costOf(row));
    milliseconds += performance.now() - start;
  }
  return { costs, milliseconds };
}

function checkFile(file: string, givenMap: string | undefined, terminal: Terminal): Report {
  const rowsByMap = new Map<string, ScenarioRow[]>();
  for (const row of openScenario(file)) {
    if (!rowsByMap.has(row.map)) rowsByMap.set(row.map, []);
    rowsByMap.get(row.map)?.push(row);
  }
  if (rowsByMap.size === 0) throw new InputError(`${file}: the scenario has no rows`);

  const outcomes: Outcome[] = [];
  const milliseconds = { exact: 0, hpa: 0 };
  for (const [name, rows] of rowsByMap) {
    const finder = finderFor(file, givenMap ?? findMap(file, name), rows);
    const [exact, hpa] = (['exact', 'hpa'] as const).map((mode) => {
      const run = runMode(finder, rows, mode === 'exact', (done) => {
        terminal.progress(`${done} of ${rows.length} rows, ${MODE_NAMES[mode]}: ${printable(name)}`);
      });
      milliseconds[mode] += run.milliseconds;
      return run.costs;
    });
    for (const [i, row] of rows.entries()) {
      outcomes.push({
        row,
        exact: exact[i],
        hpa: hpa[i],
        onWall: !finder.isOpen(row.from) || !finder.isOpen(row.to),
      });
    }
    finder.dispose();
  }
  terminal.progress('');
  return reportOf(file, outcomes, milliseconds);
}

export function scenCommand(args: string[], terminal: Terminal): number {
  const { values: flags, positionals: files } = parseFlags(args, FLAGS);
  if (files.length === 0) throw new InputError('the scenario file is missing: see --help');
  let status = SUCCESS;
  for (const file of files) {
    const report = checkFile(file, flags.map, terminal);
    terminal.print(flags.json ? JSON.stringify(report) : describeReport(report));
    if (report.failures.length > 0) status = NO_ROUTE_OR_FAILED_CHECK;
  }
  return status;
}
