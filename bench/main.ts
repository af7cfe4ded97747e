// `npm run bench`. docs/performance.md describes the method.
import { parseArgs } from 'node:util';
import { entryOf } from './harness/library.js';
import { PUBLIC_MAPS } from './harness/maps.js';
import { showResults } from './harness/markdown.js';
import { callProcess } from './harness/processes.js';
import { describeSetting, keepResults, publish } from './harness/publish.js';
import type { Choices, Report } from './harness/suite.js';
import { SUITES } from './suites.js';

const USAGE = `Usage: npm run bench -- [SUITE…] [--release FOLDER] [--write] [OPTION…]

  SUITE       ${Object.keys(SUITES).join(', ')}; all of them by default
  --release   a built checkout of an earlier release, to time beside the working tree; shown in the terminal only
  --write     put the results into the README and docs/; needs the public maps, and none of the options below
  --maps      only the maps, or mixed kinds, whose names contain one of these
  --each-map  a row for each map, instead of one for each family
  --quick     fewer queries and smaller scenes
  --no-peers  leave out the rivals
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
      options: {
        release: text,
        maps: text,
        'each-map': flag,
        quick: flag,
        'no-peers': flag,
        cpu: flag,
        write: flag,
        help: flag,
      },
    });
    const choices = {
      quick: values.quick,
      peers: !values['no-peers'],
      maps: values.maps?.split(',') ?? [],
      eachMap: values['each-map'],
      cpu: values.cpu,
      releaseEntry: values.release === undefined ? undefined : entryOf(values.release),
    };
    const names = positionals.length > 0 ? positionals : Object.keys(SUITES);
    return { names, choices, write: values.write, help: values.help };
  } catch (error) {
    return refuse((error as Error).message);
  }
}

/** A suite that fails has printed its error, and has no report. The others still run. */
function reportOf(name: string, choices: Choices): Report | undefined {
  // All WASM is optimised from the start, as it would be in a while: a rare branch may not be reached in a warm-up.
  const flags = ['--no-liftoff', '--no-wasm-lazy-compilation'];
  try {
    return callProcess(new URL('run-suite.ts', import.meta.url), [name, choices], flags) as Report;
  } catch {
    return undefined;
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
if (write && (choices.quick || choices.cpu || !choices.peers || choices.eachMap || choices.maps.length > 0)) {
  refuse('--write cannot go with --maps, --each-map, --quick, --no-peers or --cpu.');
}
if (write && !PUBLIC_MAPS) refuse('The docs describe the public maps, so --write needs SECTORPATH_MAPS.');

console.log(`${describeSetting()}\n`);
const failed: string[] = [];
for (const name of names) {
  const start = performance.now();
  console.log(`## ${name}\n`);
  const report = reportOf(name, choices);
  if (write) keepResults(name, report);
  if (!report) {
    failed.push(name);
    continue;
  }
  console.log(showResults(report));
  if (choices.releaseEntry && report.release) console.log(showResults(report.release));
  console.log(`(${name} took ${secondsSince(start)} s)\n`);
}
console.log(`(${secondsSince(0)} s in all)`);
if (failed.length > 0) {
  console.error(`These suites failed${write ? ', so the docs are unchanged' : ''}: ${failed.join(' ')}`);
  process.exitCode = 1;
} else if (write) console.log(publish(Object.keys(SUITES)));
