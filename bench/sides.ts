// The sides of a race over queries: a build of sectorpath, or a peer. And the checks that they agree.
import type { Cell, FindPathOptions, Grid, Path, Pathfinder, PathfinderOptions } from 'sectorpath';
import type { Link } from '../scenes/mixed.js';
import type { TileMap, Trip } from '../scenes/tile-map.js';
import type { Side, Timing } from './harness/race.js';
import type { Library } from './harness/suite.js';
import type { Peer } from './peers.js';
import type { Search } from './twins/contests.js';

/** What a pathfinder is made from. */
export interface Ground {
  readonly map: TileMap;
  readonly agent?: PathfinderOptions;
  readonly links?: readonly Link[];
  /** Any other change to the new grid. */
  edit?(grid: Grid): void;
}

export interface Query {
  readonly from: Cell;
  readonly to: Cell | readonly Cell[];
  readonly options?: FindPathOptions;
}

export interface Loaded {
  readonly grid: Grid;
  readonly finder: Pathfinder;
  dispose(): void;
}

/** A path is the cheapest to within this share of its cost. */
const TOLERANCE = 1e-5;

export function load(library: Library, { map, agent, links = [], edit }: Ground): Loaded {
  const grid = library.Grid.fromArray(map.width, map.height, map.tiles);
  for (const { from, to, cost } of links) grid.link(from, to, { cost });
  edit?.(grid);
  const finder = new library.Pathfinder(grid, agent);
  const dispose = (): void => {
    finder.dispose();
    grid.dispose();
  };
  return { grid, finder, dispose };
}

export interface PathSideOptions {
  /** Default: true, whatever the build's own default is. */
  readonly exact?: boolean;
  /** Whether to read every cell of the path too. */
  readonly cells?: boolean;
  readonly seconds?: number;
}

/** Returns the path's cost, and goes through its cells as a game would. */
export function readCells(path: Path | null): number {
  let sum = 0;
  for (const { x, y } of path ?? []) sum += x + y;
  return path && sum >= 0 ? path.cost : Infinity;
}

/** `findPath` with `into`, on a pathfinder of its own, so that no other side fills its memos. It answers the cost. */
export function pathSide(
  library: Library,
  ground: Ground,
  { exact = true, cells = false, seconds }: PathSideOptions = {},
): Side<Query> & Loaded {
  const loaded = load(library, ground);
  const { finder } = loaded;
  const plain: FindPathOptions = { into: new library.Path(), exact };
  let options = plain;
  return {
    ...loaded,
    seconds,
    before(query: Query): void {
      options = query.options ? { ...plain, ...query.options } : plain;
    },
    run({ from, to }: Query): number {
      const path = finder.findPath(from, to, options);
      return cells ? readCells(path) : (path?.cost ?? Infinity);
    },
    answer: Number,
  };
}

/** Any other question, on a pathfinder of its own. */
export function finderSide<Item>(
  library: Library,
  ground: Ground,
  ask: (finder: Pathfinder, item: Item) => unknown,
): Side<Item> & Loaded {
  const loaded = load(library, ground);
  return { ...loaded, run: (item) => ask(loaded.finder, item) };
}

export function peerSide(peer: Peer, seconds?: number): Side<Trip> {
  return { seconds, before: peer.reset, run: ({ from, to }) => peer.search(from, to), answer: () => peer.cost() };
}

/** One of the searches in twins/. */
export function searchSide(twin: Search, seconds?: number): Side<Trip> {
  return { seconds, run: ({ from, to }) => twin.search(from, to), answer: Number };
}

/** The side, with an edit before each call and timed with it. */
export function withEdit<Item>(side: Side<Item>, edit: (item: Item) => void): Side<Item> {
  const run = (item: Item): unknown => {
    edit(item);
    return side.run(item);
  };
  return { ...side, run };
}

export function isSameCost(a: number, b: number): boolean {
  return a === b || Math.abs(a / b - 1) <= 2 * TOLERANCE;
}

/** Throws unless two exact sides found the same cost on every trip that both made. */
export function checkCosts(what: string, ours: Timing, theirs: Timing): void {
  const shared = Math.min(ours.answers.length, theirs.answers.length);
  for (let i = 0; i < shared; i++) {
    if (isSameCost(ours.answers[i], theirs.answers[i])) continue;
    throw new Error(`${what}: trip ${i} costs ${theirs.answers[i]} there, and ${ours.answers[i]} by our search`);
  }
}

/** By how many percent each cost is above the cheapest, as far as both lists go. A cost below it is an error. */
export function excessesOf(costs: readonly number[], cheapest: readonly number[]): number[] {
  return costs.slice(0, cheapest.length).map((cost, i) => {
    if (isSameCost(cost, cheapest[i])) return 0;
    if (cost < cheapest[i]) throw new Error(`trip ${i} costs ${cost}, but the cheapest costs ${cheapest[i]}`);
    return (cost / cheapest[i] - 1) * 100;
  });
}
