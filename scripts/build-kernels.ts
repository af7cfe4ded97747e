// Compiles assembly/ and writes each target to js/generated/ as text, beside the declarations of its exports.
// Arguments name the targets, both by default. A target whose inputs have not changed is left as it is.
// With SECTORPATH_NAMES=1 the release kernels keep the names of their functions, for a profiler.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { encode } from '../js/engine/encoding.js';

const TARGETS = ['debug', 'release'];
const ASC = 'node_modules/assemblyscript/bin/asc.js';
const DECLARATIONS = 'js/generated/kernels.d.ts';
const FLAGS = process.env.SECTORPATH_NAMES ? ['--debug'] : [];

/** Beside the sources and the flags, all that decides the output. */
const TOOLS = [
  'asconfig.json',
  'node_modules/assemblyscript/package.json',
  'node_modules/binaryen/package.json',
  'js/engine/encoding.ts',
  'scripts/build-kernels.ts',
];

/** The first line of each generated file. */
function stampOfInputs(): string {
  const sources = readdirSync('assembly', { recursive: true, encoding: 'utf8' }).filter((file) => file.endsWith('.ts'));
  const files = [...TOOLS, ...sources.sort().map((file) => `assembly/${file}`)];
  const inputs = JSON.stringify([FLAGS, files.map((file) => [file, readFileSync(file, 'utf8')])]);
  return `// Generated from inputs with the SHA-256 ${createHash('sha256').update(inputs).digest('hex')}\n`;
}

/** asc declares records as objects for its own glue to copy. We skip the glue and pass their addresses. */
function withRawAddresses(declarations: string): string {
  const exported = declarations.match(/declare namespace __AdaptedExports \{.*?\n\}/s)?.[0];
  if (exported === undefined) throw new Error('asc no longer declares the exports in __AdaptedExports');
  return `${exported.replace(/__Record\d+<\w+>/g, 'number')}\nexport type Kernels = typeof __AdaptedExports;\n`;
}

function build(target: string, stamp: string): void {
  const module = `js/generated/${target}.ts`;
  const binary = `build/${target}.wasm`;
  const isCurrent = (file: string): boolean => existsSync(file) && readFileSync(file, 'utf8').startsWith(stamp);
  if (isCurrent(module) && isCurrent(DECLARATIONS) && existsSync(binary)) return;

  // In a process of its own: under tsx, the compiler would be transformed before it ran.
  const { status } = spawnSync(process.execPath, [ASC, '--target', target, ...FLAGS], { stdio: 'inherit' });
  if (status !== 0) process.exit(1);
  const bytes = readFileSync(binary);
  // A saved crowd knows its kernels by the hash.
  const wasm = { hash: createHash('sha256').update(bytes).digest().readUInt32LE(), ...encode(bytes) };
  writeFileSync(module, `${stamp}export const WASM = ${JSON.stringify(wasm)};\n`);
  writeFileSync(DECLARATIONS, stamp + withRawAddresses(readFileSync(`build/${target}.d.ts`, 'utf8')));
}

const wanted = process.argv.slice(2);
const unknown = wanted.find((target) => !TARGETS.includes(target));
if (unknown !== undefined) throw new Error(`there is no target ${unknown}: use ${TARGETS.join(' or ')}`);

mkdirSync('js/generated', { recursive: true });
const stamp = stampOfInputs();
for (const target of wanted.length > 0 ? wanted : TARGETS) build(target, stamp);
