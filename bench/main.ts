// `npm run bench`. docs/performance.md describes the method.
import { parseArgs } from 'node:util';
import { entryOf } from './harness/library.js';
import { showTable, summaryOf } from './harness/markdown.js';
import { runSuite } from './harness/processes.js';
import { describeSetting, keepReport, publish } from './harness/publish.js';
import type { Choices, Figure, Report } from './harness/suite.js';
import { SUITES } from './suites.js';

const USAGE = `Usage: npm run bench -- [SUITE…] [--release FOLDER] [--write] [--maps NAME,NAME] [--quick] [--no-peers] [--cpu]

  SUITE       ${Object.keys(SUITES).join(', ')}; all of them by default
  --release   a built checkout of an earlier release, to time beside the working tree
  --write     put the results into docs/; needs --release, and none of the options below
  --maps      only the maps, or mixed kinds, whose names contain one of these
  --quick     fewer queries and smaller scenes
  --no-peers  leave out the other libraries
  --cpu       count processor time instead of the clock's, for a busy machine

SECTORPATH_MAPS names a folder with the public maps in movingai/, mapf/ and dynamic/. Without it they are generated.`;

function refuse(reason: string): never {
  console.error(`${reason}\n\n${USAGE}`);
  process.exit(2);
}

function readArguments(): { names: string[]; choices: Choices; write: boolean; help: boolean } {
  const flag = { type: 'boolean', default: false } as const;
  const text = { type: 'string' } as const;
  try {
    const { values, positionals } = parseArgs({
      allowPositionals: true,
      options: { release: text, maps: text, quick: flag, 'no-peers': flag, cpu: flag, write: flag, help: flag },
    });
    const choices = {
      quick: values.quick,
      peers: !values['no-peers'],
      maps: values.maps?.split(',') ?? [],
      cpu: values.cpu,
      releaseEntry: values.release === undefined ? undefined : entryOf(values.release),
    };
    const names = positionals.length > 0 ? positionals : Object.keys(SUITES);
    return { names, choices, write: values.write, help: values.help };
  } catch (error) {
    return refuse((error as Error).message);
  }
}

/** A suite that fails has printed its error. The others still run, and the summary says that it failed. */
function reportOf(name: string, choices: Choices): Report {
  try {
    return runSuite(name, choices);
  } catch (error) {
    process.exitCode = 1;
    console.error((error as Error).message);
    return { tables: [], figures: [{ work: `**the ${name} suite failed**`, value: NaN, unit: '', headline: true }] };
  }
}

function secondsSince(start: number): number {
  return Math.round((performance.now() - start) / 1000);
}

const { names, choices, write, help } = readArguments();
if (help) {
  console.log(USAGE);
  process.exit(0);
}
for (const name of names) if (!Object.hasOwn(SUITES, name)) refuse(`There is no suite ${JSON.stringify(name)}.`);
if (write && (choices.quick || choices.cpu || !choices.peers || choices.maps.length > 0 || !choices.releaseEntry)) {
  refuse('--write needs --release, and cannot go with --maps, --quick, --no-peers or --cpu.');
}

console.log(`${describeSetting()}\n`);
const figures: Figure[] = [];
for (const name of names) {
  const start = performance.now();
  const report = reportOf(name, choices);
  const compared = choices.releaseEntry ? report.release : undefined;
  for (const table of [...report.tables, ...(compared?.tables ?? [])]) console.log(showTable(table));
  console.log(`(${name} took ${secondsSince(start)} s)\n`);
  figures.push(...report.figures, ...(compared?.figures ?? []));
  if (write) keepReport(name, report);
}
console.log(showTable(summaryOf(figures)));
console.log(`(${secondsSince(0)} s in all)`);
if (write) console.log(publish(Object.keys(SUITES)));
