// Writes results into the docs. The README and the account of performance take them between their markers, and the
// page of tables is made of all that has no marker.
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { cpus } from 'node:os';
import { deserialize, serialize } from 'node:v8';
import { drawChart } from './chart.js';
import { PUBLIC_MAPS } from './maps.js';
import { showParagraph, showRatio, showResults, showRows, showTime } from './markdown.js';
import type { Figure, Results } from './suite.js';

const README = 'README.md';
const ACCOUNT = 'docs/performance.md';
const TABLES = 'docs/performance-tables.md';
const CHART = 'docs/performance.svg';
/** Each suite's last results, so that one suite can be run again without the rest. */
const KEPT = 'build/bench';
/** The least ratio that is shown as 1×. */
const EVEN = 0.995;

const TABLES_OPENING = `# Performance tables

[Performance](performance.md) has the main figures, the hardware and the method. This page has the rest, and is written
by the benchmark. Each heading names a suite, which \`npm run bench -- NAME\` runs.
`;

type Suites = Readonly<Record<string, Results>>;

/** A suite that failed has no results, and loses its earlier ones, which would be those of other code. */
export function keepResults(name: string, results?: Results): void {
  mkdirSync(KEPT, { recursive: true });
  if (results) writeFileSync(`${KEPT}/${name}`, serialize({ tables: results.tables, figures: results.figures }));
  else rmSync(`${KEPT}/${name}`, { force: true });
}

export function describeSetting(): string {
  const maps = PUBLIC_MAPS ? 'the Moving AI maps' : 'generated maps';
  const machine = `${cpus()[0]?.model.trim()}, ${cpus().length} cores, ${process.platform} ${process.arch}`;
  return `Measured on ${maps}, with Node ${process.versions.node} on ${machine}.`;
}

function sectionOf(name: string): RegExp {
  return new RegExp(`(?<=<!-- ${name} -->\n).*(?=<!-- /${name} -->)`, 's');
}

function fillSections(page: string, contents: Readonly<Record<string, string>>): string {
  return Object.entries(contents).reduce((text, [name, content]) => {
    if (!sectionOf(name).test(text))
      throw new Error(`the docs lack the markers <!-- ${name} --> and <!-- /${name} -->`);
    return text.replace(sectionOf(name), () => content);
  }, page);
}

function showRatios(figures: readonly Figure[], columns: readonly string[]): string {
  const rows = figures.map(({ work, microseconds = Number.NaN, against = '', value }) => [
    work,
    showTime(microseconds),
    against,
    showRatio(value),
  ]);
  return showRows({ columns, rows });
}

/** Every rival that is faster, on the whole or on one map. */
function showLosses(figures: readonly Figure[]): string {
  const rows = figures.flatMap(({ work, against, value, byMap = {} }) => {
    const maps = Object.entries(byMap).filter(([, ratio]) => ratio < EVEN);
    const losses = maps.map(([map, ratio]) => `${showRatio(ratio)} on ${map}`);
    if (against && value < EVEN) return [[work, against, showRatio(value)]];
    return against && losses.length > 0 ? [[work, against, losses.join(', ')]] : [];
  });
  return rows.length > 0 ? showRows({ columns: ['work', 'rival', 'speed-up'], rows }) : '';
}

/** The text of each page, by its path. `read` gives a page as it is now. */
export function pagesOf(suites: Suites, read: (path: string) => string): Record<string, string> {
  const figures = Object.values(suites).flatMap((results) => results.figures);
  const placed = (place: Figure['place']): Figure[] => figures.filter((figure) => figure.place === place);
  const libraries = placed('libraries').map(({ against, value }) => `${showRatio(value)} as fast as ${against}`);
  const account = read(ACCOUNT);
  const sections = Object.entries(suites)
    .map(([name, results]) => [
      name,
      showResults({ ...results, figures: results.figures.filter(({ place }) => !place) }),
    ])
    .filter(([, content]) => content !== '');
  const hasMarker = ([name]: string[]): boolean => sectionOf(name).test(account);
  const others = sections.filter((section) => !hasMarker(section));
  return {
    [README]: fillSections(read(README), {
      speed: [
        showRatios(placed('headline'), ['work', 'takes', 'strongest rival', 'speed-up']),
        showParagraph(
          `Beside well-known libraries, each at its own job, sectorpath is ${new Intl.ListFormat('en-GB').format(libraries)}.`,
        ),
      ].join('\n'),
    }),
    [ACCOUNT]: fillSections(account, {
      setting: `${describeSetting()}\n`,
      'js-against-wasm': showRatios(placed('kernels'), ['work', 'WASM takes', 'in JS', 'speed-up']),
      losses: showLosses(figures),
      ...Object.fromEntries(sections.filter(hasMarker)),
    }),
    [TABLES]: [TABLES_OPENING, ...others.map(([name, content]) => `## \`${name}\`\n\n${content}`)].join('\n'),
    [CHART]: drawChart(placed('headline')),
  };
}

/** Publishes the kept results of the suites `names`, if they all have some. Returns what to tell the user. */
export function publish(names: readonly string[]): string {
  const missing = names.filter((name) => !existsSync(`${KEPT}/${name}`));
  if (missing.length > 0) return `The docs are unchanged until these have run with --write too: ${missing.join(' ')}`;
  const suites = Object.fromEntries(names.map((name) => [name, deserialize(readFileSync(`${KEPT}/${name}`))]));
  const pages = pagesOf(suites, (path) => readFileSync(path, 'utf8'));
  for (const [path, text] of Object.entries(pages)) writeFileSync(path, text);
  return `Wrote ${Object.keys(pages).join(', ')}.`;
}
