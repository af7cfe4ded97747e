// Collects the licences of the packages whose code is bundled into dist/.
import { readdirSync, readFileSync } from 'node:fs';

export const NOTICES_FILE = 'THIRD-PARTY-NOTICES.txt';

/** Its allocator and standard library are compiled into the kernels, where the bundler does not see them. */
const COMPILER = 'assemblyscript';

/** Packages that are published without a licence file, and the package of the same project that holds it. */
const LICENSED_WITH: Readonly<Record<string, string>> = { '@assemblyscript/loader': COMPILER };

function licenceText(name: string): string {
  if (name in LICENSED_WITH) return `Under the licence and the notice of ${LICENSED_WITH[name]}, given in this file.`;
  const files = readdirSync(`node_modules/${name}`).filter((file) => /^(licen[cs]e|notice)\b/i.test(file));
  if (files.length === 0) throw new Error(`${name} is bundled, but has no licence file to ship`);
  return files.map((file) => readFileSync(`node_modules/${name}/${file}`, 'utf8').trim()).join('\n\n');
}

function notice(name: string): string {
  const { version, license } = JSON.parse(readFileSync(`node_modules/${name}/package.json`, 'utf8'));
  return `${'='.repeat(80)}\n${name} ${version} (${license})\n\n${licenceText(name)}\n`;
}

/** The text of the notices file, given the paths of all bundled source files. */
export function thirdPartyNotices(files: string[]): string {
  const bundled = files.flatMap((file) => file.match(/.*node_modules\/((?:@[^/]+\/)?[^/]+)/)?.[1] ?? []);
  const names = [...new Set([COMPILER, ...bundled])].sort();
  return ['The files of sectorpath include code from these packages.\n', ...names.map(notice)].join('\n');
}
