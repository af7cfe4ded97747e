// Hashes by which a saved crowd knows its grid, pathfinders and fields again. docs/crowd-format.md defines them, and
// they can never change.
import type { Clearance } from '../engine/clearance.js';
import type { FieldStore } from '../field/store.js';
import { EDGES_PER_CELL } from '../grid/edges.js';
import type { GridStore } from '../grid/store.js';

const FIRST_FACTOR = 0x9e3779b1;
const SECOND_FACTOR = 0x85ebca6b;
const ROTATION = 15;

/** Each round can be undone, so a change to any one word always shows. A CRC would take most of the time of saving. */
export function hashWords(words: Int32Array): number {
  let hash = words.length;
  for (let i = 0; i < words.length; i += 2) {
    const second = i + 1 < words.length ? words[i + 1] : 0;
    hash = Math.imul(hash ^ words[i], FIRST_FACTOR) + Math.imul(second, SECOND_FACTOR);
    hash = (hash << ROTATION) | (hash >>> (32 - ROTATION));
  }
  return hash >>> 0;
}

export function hashNumbers(numbers: readonly number[]): number {
  return hashWords(new Int32Array(Float64Array.from(numbers).buffer));
}

interface Survey {
  readonly revision: number;
  readonly fingerprint: number;
  /** The distinct tiles, and kinds of links and edges, in the order in which they first occur. */
  readonly tiles: readonly number[];
  readonly kinds: readonly number[];
}

const surveys = new WeakMap<GridStore, Survey>();

function survey(grid: GridStore): Survey {
  const { revision } = grid.edits;
  let known = surveys.get(grid);
  if (known?.revision !== revision) {
    const { tiles } = grid;
    const distinct = new Set<number>();
    for (let i = 0; i < tiles.length; i++) if (i === 0 || tiles[i] !== tiles[i - 1]) distinct.add(tiles[i]);
    const barred = grid.barred?.some(Boolean) ? hashWords(Int32Array.from(grid.barred)) : 0;
    const links = [...grid.links.values()];
    const edges = grid.edges.values();
    const fingerprint = hashNumbers([
      hashWords(tiles),
      barred,
      hashNumbers(links.flatMap(({ from, to, cost, oneWay, kind }) => [from, to, cost, +oneWay, kind ?? Infinity])),
      hashNumbers(edges.flatMap(({ x, y, direction, way, kind }) => [x, y, direction + EDGES_PER_CELL * way, kind])),
    ]);
    const kinds = new Set([...links, ...edges].flatMap(({ kind }) => kind ?? []));
    known = { revision, fingerprint, tiles: [...distinct], kinds: [...kinds] };
    surveys.set(grid, known);
  }
  return known;
}

export function fingerprintOfGrid(grid: GridStore): number {
  return survey(grid).fingerprint;
}

/** Its options, with the costs of those tiles and kinds that the grid has, and its lasting costs. */
export function fingerprintOfAgent({ agent, grid }: Clearance): number {
  const { tiles, kinds } = survey(grid);
  const { width, height, lattice, corners, diagonalCost, turnCost, ties, costs, edgeCosts } = agent;
  const prices = [...tiles.map((tile) => costs.costOf(tile)), ...kinds.map((kind) => edgeCosts.costOf(kind))];
  const { extraCosts } = agent.tariff;
  if (extraCosts?.values.some(Boolean)) prices.push(hashWords(new Int32Array(extraCosts.values.buffer)));
  return hashNumbers([width, height, lattice, corners, diagonalCost, turnCost, +(ties === 'line'), ...prices]);
}

export function fingerprintOfField(field: FieldStore): number {
  return hashNumbers([fingerprintOfAgent(field.clearance), ...field.describe()]);
}
