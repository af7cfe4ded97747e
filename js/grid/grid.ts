import {
  checkBoolean,
  checkCell,
  checkDirection,
  checkInteger,
  checkList,
  checkNumber,
  checkOptions,
  checkRectangle,
  reject,
  rejectDisposed,
} from '../checks.js';
import type { Cell, Direction } from '../geometry.js';
import { internal, isBuiltIn, Resource } from '../internal.js';
import { MAX_LINK_COST, MAX_SIDE, MAX_TILE, MIN_COST, MIN_TILE } from '../limits.js';
import { loadContents, openSavedGrid, saveGrid } from './bytes.js';
import { type EdgePlace, placeBetween, Way, wayBetween } from './edges.js';
import { describeLink, type LinkInfo } from './links.js';
import { checkGridSize, GridStore } from './store.js';
import { type Legend, parseDrawing } from './text.js';

/** Options of {@link Grid.link}. */
export interface LinkOptions {
  /** The price of taking the link, from 0.1 to 1,000,000. Default 1. */
  cost?: number;
  /** Whether the link leads only from `from` to `to`. Default false. */
  oneWay?: boolean;
  /**
   * A 32-bit integer that each pathfinder looks up in its `edgeCosts`. That price is added to `cost`, and a pathfinder
   * that has none cannot take the link. By default a link has no kind, and is open to all.
   */
  kind?: number;
}

/** Options of {@link Grid.setEdge}. */
export interface EdgeOptions {
  /**
   * Whether only steps from `a` to `b` meet the edge, while the way back keeps what it had: a ledge, slope or current.
   * For sight, contact, diagonal steps and the inside of a footprint, the dearer way counts. Default false.
   */
  oneWay?: boolean;
}

function checkTile(name: string, tile: number): number {
  return checkInteger(name, tile, MIN_TILE, MAX_TILE);
}

/** A kind has the range of a tile. The result is never -0. */
function checkKind(kind: number): number {
  return checkTile('kind', kind) | 0;
}

/** Checks that `tiles` is a list of `count` tile numbers. `why` says where that count comes from. */
function checkTiles(name: string, tiles: ArrayLike<number>, count: number, why: string): void {
  checkList(name, tiles, count, why);
  if (isBuiltIn(tiles, 'Int32Array') || isBuiltIn(tiles, 'Uint8Array')) return;
  for (let i = 0; i < count; i++) {
    const tile = tiles[i];
    if (typeof tile !== 'number' || (tile | 0) !== tile) checkTile(`${name}[${i}]`, tile);
  }
}

function checkEdgePlace(a: Cell, b: Cell, store: GridStore): EdgePlace {
  checkCell('a', a, store);
  checkCell('b', b, store);
  if (Math.max(Math.abs(a.x - b.x), Math.abs(a.y - b.y)) === 1) return placeBetween(a, b);
  throw new RangeError(
    `a and b must be different cells at most 1 apart in x and in y, got (${a.x}, ${a.y}) and (${b.x}, ${b.y})`,
  );
}

/**
 * A map of the game's own tile numbers, which are 32-bit signed integers. What a tile costs, and whether it blocks,
 * is up to each {@link Pathfinder}. A grid has at most 16,384 cells a side and 16,777,216 in all.
 */
export class Grid extends Resource {
  readonly #store: GridStore;

  /** Makes a grid of `width` × `height` cells, all holding `tile`. */
  constructor(width: number, height: number, tile: number = 0) {
    super();
    checkTile('tile', tile);
    this.#store = new GridStore(width, height);
    if (tile !== 0) this.#store.tiles.fill(tile);
  }

  /** Copies `rows[y][x]`. All rows must have one length. */
  static fromRows(rows: ArrayLike<ArrayLike<number>>): Grid {
    if (!Array.isArray(rows) || rows.length === 0) reject('rows', rows, 'an array of rows', Array.isArray(rows));
    checkList('rows[0]', rows[0]);
    const width = checkInteger('rows[0].length', rows[0].length, 1, MAX_SIDE);
    const grid = new Grid(width, rows.length);
    for (let y = 0; y < rows.length; y++) {
      checkTiles(`rows[${y}]`, rows[y], width, `${width}, as rows[0]`);
      grid.#store.tiles.set(rows[y], y * width);
    }
    return grid;
  }

  /** Copies a row-major array or typed array of `width` × `height` tiles. */
  static fromArray(width: number, height: number, tiles: ArrayLike<number>): Grid {
    checkGridSize(width, height);
    checkTiles('tiles', tiles, width * height, `width × height, ${width * height}`);
    const grid = new Grid(width, height);
    grid.#store.tiles.set(tiles);
    return grid;
  }

  /**
   * Reads a drawing in which `.` is 0, `#` is 1 and a digit is itself; `legend` maps more characters.
   * Indentation and surrounding blank lines are ignored.
   */
  static fromText(text: string, legend: Legend = {}): Grid {
    return Grid.fromRows(parseDrawing(text, legend));
  }

  /**
   * Opens what {@link Grid.toBytes} saved, in this release or an earlier one.
   * Truncated, damaged or newer data is a `RangeError`.
   */
  static fromBytes(bytes: Uint8Array | ArrayBuffer): Grid {
    const saved = openSavedGrid(bytes);
    const grid = new Grid(saved.width, saved.height);
    loadContents(saved, grid.#store);
    return grid;
  }

  /** Cells across. */
  get width(): number {
    return this.#store.width;
  }

  /** Cells down. */
  get height(): number {
    return this.#store.height;
  }

  /** @internal */
  get [internal](): GridStore {
    return this.#store.disposed ? rejectDisposed('Grid') : this.#store;
  }

  /** The tile at (x, y). */
  get(x: number, y: number): number {
    return this[internal].tiles[this.#indexOf(x, y)];
  }

  /** Changes one tile. Every pathfinder, field, crowd and swarm on the grid sees the edit at its next call. */
  set(x: number, y: number, tile: number): void {
    const { tiles, edits } = this[internal];
    const index = this.#indexOf(x, y);
    if (tiles[index] === checkTile('tile', tile)) return;
    tiles[index] = tile;
    edits.record(x, y, 1, 1);
  }

  /** Changes every tile of a rectangle, which must lie on the map. An empty rectangle changes nothing. */
  fill(x: number, y: number, width: number, height: number, tile: number): void {
    const store = this[internal];
    const first = checkRectangle(x, y, width, height, store);
    checkTile('tile', tile);
    if (width === 0 || height === 0) return;
    for (let row = 0, start = first; row < height; row++, start += store.width) {
      store.tiles.fill(tile, start, start + width);
    }
    store.edits.record(x, y, width, height);
  }

  /**
   * Copies a row-major array or typed array of `width` × `height` tiles into a rectangle, which must lie on the map.
   * Pathfinders repair only the sectors in which a tile really changed.
   */
  setTiles(x: number, y: number, width: number, height: number, tiles: ArrayLike<number>): void {
    const store = this[internal];
    checkRectangle(x, y, width, height, store);
    checkTiles('tiles', tiles, width * height, `width × height, ${width * height}`);
    store.copyIn({ x, y, width, height }, tiles);
  }

  /** The kind of the edge that a step from `a` to its neighbour `b` meets, or `null` if there is none. */
  getEdge(a: Cell, b: Cell): number | null {
    const store = this[internal];
    return store.edges.get(checkEdgePlace(a, b, store), wayBetween(a, b));
  }

  /**
   * Puts a thin wall, fence, door or river between two cells that are at most 1 apart in x and in y.
   * `kind` is a 32-bit integer that each pathfinder looks up in its `edgeCosts`, and `null` removes the edge.
   * An edge means nothing to a pathfinder in whose layout the two cells share no side.
   */
  setEdge(a: Cell, b: Cell, kind: number | null, options: EdgeOptions = {}): void {
    const store = this[internal];
    const place = checkEdgePlace(a, b, store);
    if (kind !== null && typeof kind !== 'number') reject('kind', kind, 'an integer, or null to remove the edge');
    const checked = kind === null ? null : checkKind(kind);
    checkOptions(options, ['oneWay']);
    const { oneWay = false } = options;
    const way = checkBoolean('oneWay', oneWay) ? wayBetween(a, b) : Way.Both;
    if (store.edges.set(place, way, checked)) store.edits.record(place.x, place.y, 1, 1);
  }

  /** The link that leads from `from` to `to`, or `null` if there is none. */
  getLink(from: Cell, to: Cell): LinkInfo | null {
    const store = this[internal];
    return describeLink(store.links.get(checkCell('from', from, store), checkCell('to', to, store)));
  }

  /**
   * Joins two positions by a teleport, stair or jump. Taking it costs `cost` and the price of its `kind`, and no more:
   * it pays no turn, ignores entries and edges, and leaves the agent with no heading. It must land on an open position.
   * It replaces any link that led the same way.
   */
  link(from: Cell, to: Cell, options: LinkOptions = {}): void {
    const store = this[internal];
    const start = checkCell('from', from, store);
    const end = checkCell('to', to, store);
    if (start === end) throw new RangeError(`to must differ from from, got (${to.x}, ${to.y}) for both`);
    checkOptions(options, ['cost', 'oneWay', 'kind']);
    const { cost = 1, oneWay = false, kind } = options;
    checkNumber('cost', cost, MIN_COST, MAX_LINK_COST);
    checkBoolean('oneWay', oneWay);
    store.links.add({ from: start, to: end, cost, oneWay, kind: kind === undefined ? kind : checkKind(kind) });
    this.#recordEnds(from, to);
  }

  /** Removes the link that leads from `from` to `to`, both ways if it is two-way. Returns whether there was one. */
  unlink(from: Cell, to: Cell): boolean {
    const store = this[internal];
    const removed = store.links.remove(checkCell('from', from, store), checkCell('to', to, store));
    if (removed) this.#recordEnds(from, to);
    return removed;
  }

  /**
   * Makes a position one-way: only a step that travels in one of `directions` may enter it (`'right'` does not admit
   * `'up-right'`). `null` lifts the rule. A one-way position is no wall for the `corners` rule.
   */
  setEntries(x: number, y: number, directions: readonly Direction[] | null): void {
    const store = this[internal];
    const index = this.#indexOf(x, y);
    let barred = 0;
    if (directions !== null) {
      if (!Array.isArray(directions)) reject('directions', directions, 'an array of directions, or null');
      barred = 0xff;
      for (let i = 0; i < directions.length; i++) barred &= ~(1 << checkDirection(`directions[${i}]`, directions[i]));
    }
    if (barred === (store.barred?.[index] ?? 0)) return;
    store.barred ??= new Uint8Array(store.tiles.length);
    store.barred[index] = barred;
    store.edits.record(x, y, 1, 1);
  }

  /**
   * Saves the tiles, edges, links and entries, compactly and with a checksum, for a file or a worker. Equal grids give
   * equal bytes. The result owns its buffer, so it can be transferred.
   */
  toBytes(): Uint8Array<ArrayBuffer> {
    return saveGrid(this[internal]);
  }

  /** Frees the tiles now instead of at garbage collection. Optional. Nothing built on the grid works afterwards. */
  dispose(): void {
    this.#store.dispose();
  }

  #recordEnds(from: Cell, to: Cell): void {
    for (const { x, y } of [from, to]) this.#store.edits.record(x, y, 1, 1);
  }

  #indexOf(x: number, y: number): number {
    const { width, height } = this.#store;
    return checkInteger('x', x, 0, width - 1) + checkInteger('y', y, 0, height - 1) * width;
  }
}
