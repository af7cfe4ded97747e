// From the command line to the library's options. This file checks how a value is written; the library, its range.
import { type ParseArgsConfig, parseArgs } from 'node:util';
import { show } from '../checks.js';
import type { Cell, Corners, Direction, FindPathOptions, Layout, PathfinderOptions, Size } from '../index.js';
import type { MapOptions } from '../maps/index.js';
import { InputError } from './command.js';

type FlagSet = NonNullable<ParseArgsConfig['options']>;
type Parsed<T extends FlagSet> = ReturnType<typeof parseArgs<{ options: T; allowPositionals: true }>>;

/** The flags that `path` and `stages` share. */
export const SEARCH_FLAGS = {
  layer: { type: 'string', multiple: true },
  shapes: { type: 'boolean' },
  level: { type: 'string' },
  legend: { type: 'string' },
  width: { type: 'string' },
  costs: { type: 'string' },
  size: { type: 'string' },
  moves: { type: 'string' },
  layout: { type: 'string' },
  corners: { type: 'string' },
  'diagonal-cost': { type: 'string' },
  'edge-costs': { type: 'string' },
  ties: { type: 'string' },
  'turn-cost': { type: 'string' },
  from: { type: 'string' },
  to: { type: 'string', multiple: true },
  exact: { type: 'boolean' },
  heading: { type: 'string' },
  'max-cost': { type: 'string' },
  range: { type: 'string' },
  sight: { type: 'boolean' },
  nearest: { type: 'boolean' },
  avoid: { type: 'string', multiple: true },
  'extra-cost': { type: 'string', multiple: true },
} as const;

export type SearchFlags = Parsed<typeof SEARCH_FLAGS>['values'];

export interface AgentOptions extends PathfinderOptions {
  costs: Record<number, number>;
  edgeCosts?: Record<number, number>;
  size: Size;
}

export interface Query {
  readonly from: Cell;
  readonly to: Cell | Cell[];
  readonly options: FindPathOptions;
}

/** `parseArgs` takes a value that starts with a minus for a flag, and tile numbers are often negative. */
function joinNegativeValues(args: string[]): string[] {
  const joined: string[] = [];
  for (const arg of args) {
    if (/^-[\d.]/.test(arg) && /^--[\w-]+$/.test(joined.at(-1) ?? '')) joined.push(`${joined.pop()}=${arg}`);
    else joined.push(arg);
  }
  return joined;
}

export function parseFlags<T extends FlagSet>(args: string[], options: T): Parsed<T> {
  const config = { args: joinNegativeValues(args), options, allowPositionals: true, allowNegative: true } as const;
  const seen = new Map<string, string>();
  for (const token of parseArgs({ ...config, strict: false, tokens: true }).tokens) {
    if (token.kind !== 'option') continue;
    if (!Object.hasOwn(options, token.name))
      throw new InputError(`this command has no flag ${token.rawName}: see --help`);
    const earlier = seen.get(token.name);
    if (earlier && !options[token.name].multiple) {
      throw new InputError(
        `${token.rawName} ${earlier === token.rawName ? 'is given twice' : `contradicts ${earlier}`}`,
      );
    }
    seen.set(token.name, token.rawName);
  }
  try {
    return parseArgs(config);
  } catch (error) {
    throw new InputError((error as Error).message.replaceAll('\n', ' '));
  }
}

/** Puts the flag in place of the option that a message of the library starts with. */
export function withFlagNames(message: string): string {
  return message.replace(/^([a-zA-Z]+)(?:(?:\[\d+\])?\.(\w+))?/, (whole, option: string, part?: string) => {
    const flag = option.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`);
    if (!Object.hasOwn(SEARCH_FLAGS, flag)) return whole;
    return part ? `the ${part} of --${flag}` : `--${flag}`;
  });
}

function misspelt(flag: string, text: string, form: string): never {
  throw new InputError(`--${flag} must be ${form}, got ${show(text)}`);
}

function toNumber(flag: string, text: string): number {
  if (/^\s*inf(inity)?\s*$/i.test(text)) return Infinity;
  return text.trim() === '' || Number.isNaN(Number(text)) ? misspelt(flag, text, 'a number') : Number(text);
}

function toCell(flag: string, text: string): Cell {
  const [, x, y] = /^\s*\(?(-?\d+)\s*,\s*(-?\d+)\)?\s*$/.exec(text) ?? misspelt(flag, text, 'a cell such as 3,4');
  return { x: Number(x), y: Number(y) };
}

function toExtraCost(text: string): Cell & { cost: number } {
  const [, cell, cost] =
    /^(.*)[=:](.*)$/.exec(text) ?? misspelt('extra-cost', text, 'a cell and a cost, such as 3,4=10');
  return { ...toCell('extra-cost', cell), cost: toNumber('extra-cost', cost) };
}

function toSize(text: string): Size {
  const [, width, height = width] = /^(\d+)(?:[x×,](\d+))?$/i.exec(text) ?? misspelt('size', text, 'like 3 or 3x2');
  return { width: Number(width), height: Number(height) };
}

/** Reads `key=number` pairs between commas. A record pasted from code, such as `{ 0: 1, "-2": 5 }`, reads the same. */
function toRecord(flag: string, text: string, key: string, example: string): Record<string, number> {
  const pair = new RegExp(`^\\s*["']?(${key})["']?\\s*[=:](.+)$`, 'u');
  const record: Record<string, number> = {};
  for (const item of text.replace(/^\s*\{(.*)\}\s*$/s, '$1').split(',')) {
    const [, name, value] = pair.exec(item.trimEnd()) ?? misspelt(flag, text, `pairs such as ${example}`);
    if (name in record) throw new InputError(`--${flag} gives ${show(name)} twice`);
    record[name] = toNumber(flag, value);
  }
  return record;
}

function optionalNumber(
  flags: SearchFlags,
  flag: 'width' | 'moves' | 'diagonal-cost' | 'turn-cost' | 'max-cost' | 'range',
): number | undefined {
  return flags[flag] === undefined ? undefined : toNumber(flag, flags[flag]);
}

export function mapOptionsOf(flags: SearchFlags): MapOptions {
  const { layer, shapes, level, legend } = flags;
  return {
    layer: layer?.length === 1 ? layer[0] : layer,
    shapes,
    level,
    width: optionalNumber(flags, 'width'),
    legend: legend === undefined ? undefined : toRecord('legend', legend, '.', 'S=2,W=3'),
  };
}

/** A file that says it is hexagonal is routed so: other moves would join cells that do not touch. */
function movesOf(flags: SearchFlags, fileLayout: Layout | undefined): Pick<AgentOptions, 'moves' | 'layout'> {
  const layout = (flags.layout as Layout | undefined) ?? fileLayout;
  const moves = optionalNumber(flags, 'moves') ?? (layout === undefined ? undefined : 6);
  if (fileLayout && (moves !== 6 || layout !== fileLayout)) {
    throw new InputError(
      `the map is of hexes, in the layout ${fileLayout}: leave out --${moves === 6 ? 'layout' : 'moves'}`,
    );
  }
  return { moves: moves as AgentOptions['moves'], layout };
}

export function agentOptionsOf(flags: SearchFlags, fileLayout: Layout | undefined): AgentOptions {
  const edgeCosts = flags['edge-costs'];
  return {
    costs: toRecord('costs', flags.costs ?? '0=1', '-?\\d+', '0=1,-2=5'),
    size: toSize(flags.size ?? '1'),
    ...movesOf(flags, fileLayout),
    corners: flags.corners as Corners | undefined,
    diagonalCost: optionalNumber(flags, 'diagonal-cost'),
    turnCost: optionalNumber(flags, 'turn-cost'),
    edgeCosts: edgeCosts === undefined ? undefined : toRecord('edge-costs', edgeCosts, '-?\\d+', '1=0,2=5'),
    ties: flags.ties as AgentOptions['ties'],
  };
}

export function queryOf(flags: SearchFlags): Query {
  if (flags.from === undefined) throw new InputError('the start is missing: add --from X,Y');
  if (flags.to === undefined) throw new InputError('the goal is missing: add --to X,Y');
  if (flags.sight && flags.range === undefined) throw new InputError('--sight needs a range: add --range N');
  const goals = flags.to.map((text) => toCell('to', text));
  const options = {
    exact: flags.exact ?? true,
    heading: flags.heading as Direction | undefined,
    maxCost: optionalNumber(flags, 'max-cost'),
    range: optionalNumber(flags, 'range'),
    sight: flags.sight,
    nearest: flags.nearest,
    avoid: flags.avoid?.map((text) => toCell('avoid', text)),
    extraCost: flags['extra-cost']?.map(toExtraCost),
  };
  return { from: toCell('from', flags.from), to: goals.length === 1 ? goals[0] : goals, options };
}

export function onlyMap(positionals: string[]): string {
  if (positionals.length === 0) throw new InputError('the map file is missing: see --help');
  if (positionals.length === 1) return positionals[0];
  const hint = positionals.some((text) => /^[\d,]+$/.test(text)) ? ': write a cell as X,Y, with no space' : '';
  throw new InputError(`expected one map file, but ${show(positionals[1])} follows it${hint}`);
}
