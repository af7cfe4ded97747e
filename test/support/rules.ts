// The rules of movement, written out as plainly as possible. The oracle and the validator stand on them.
import { degreesBetween, directionsOf, type Lattice, sidesOf, stepFrom } from './lattice.js';
import { type Cell, type Direction, type Edge, edgesOf, sameCell, type World } from './world.js';

type Prices = Record<number, number> | ((key: number) => number | undefined);

/** A list of cells, or a row-major typed array. */
export type ExtraCost = (Cell & { cost: number })[] | Float32Array | Float64Array | Uint8Array | Int16Array;

/** The key of an agent's lasting extra costs, which are row-major. They are no option, and a Pathfinder passes over a symbol. */
export const LASTING = Symbol('lasting');

/** The options of a Pathfinder. */
export interface Agent extends Lattice {
  [LASTING]?: number[];
  costs?: Prices;
  edgeCosts?: Prices;
  size?: number | { width: number; height: number };
  diagonalCost?: number;
  corners?: 'avoid' | 'cut' | 'squeeze';
  turnCost?: number;
  ties?: 'turns' | 'line';
}

/** The options of findPath. */
export interface Query {
  exact?: boolean;
  maxCost?: number;
  heading?: Direction;
  range?: number;
  minRange?: number;
  nearest?: boolean;
  avoid?: Cell[];
  extraCost?: ExtraCost;
  /** Where findPath takes another Pathfinder, this takes its options. */
  sight?: boolean | Agent;
}

/** A step or a link. A link has no direction. `cost` leaves out the turn. */
export interface Move extends Cell {
  direction: Direction | undefined;
  cost: number;
}

/** "Exact" means to this part of the whole. */
export const TOLERANCE = 1e-5;

export function isClose(actual: number, expected: number) {
  return actual === expected || (expected < Infinity && Math.abs(actual - expected) <= TOLERANCE * expected);
}

export function footprintOf({ size = 1 }: Agent) {
  return typeof size === 'number' ? { width: size, height: size } : size;
}

/** The columns and rows from the nearest cell of the footprint at `position` to `cell`. */
export function gapTo(agent: Agent, position: Cell, cell: Cell): [number, number] {
  const { width, height } = footprintOf(agent);
  return [
    Math.max(position.x - cell.x, cell.x - (position.x + width - 1), 0),
    Math.max(position.y - cell.y, cell.y - (position.y + height - 1), 0),
  ];
}

/** What a record or a function, as `costs` and `edgeCosts` are, gives for `key`. */
function priceOf(prices: Prices, key: number) {
  return (typeof prices === 'function' ? prices(key) : prices[key]) ?? Infinity;
}

/**
 * One agent on a snapshot of one world. Cells in `avoid` are walls, but for those under the footprint at `start`.
 * `extraCost` and the agent's lasting costs are added to the tiles.
 */
export class Rules {
  /** The edges that are there for this agent, with their prices: Infinity where they block. */
  readonly edges: { a: Cell; b: Cell; cost: number }[] = [];
  readonly #tileCosts: number[];
  readonly #positionCosts: number[] = [];
  readonly #edgeCosts = new Map<number, number>();
  readonly #entries = new Map<number, Direction[]>();
  readonly #links = new Map<number, Move[]>();
  readonly #moves: Move[][] = [];

  constructor(
    readonly world: World,
    readonly agent: Agent = {},
    avoid: Cell[] = [],
    start?: Cell,
    extraCost: ExtraCost = [],
  ) {
    const { costs = { 0: 1 }, edgeCosts = {} } = agent;
    const tileCosts = world.tiles.map((tile, i) => priceOf(costs, tile) + (agent[LASTING]?.[i] ?? 0));
    if (Array.isArray(extraCost)) for (const extra of extraCost) tileCosts[this.indexOf(extra)] += extra.cost;
    else for (let i = 0; i < tileCosts.length; i++) tileCosts[i] += extraCost[i];
    for (const cell of avoid) {
      if (!start || gapTo(agent, start, cell).some((gap) => gap > 0)) tileCosts[this.indexOf(cell)] = Infinity;
    }
    this.#tileCosts = tileCosts;
    const { width, height } = footprintOf(agent);
    for (let y = 0; y < world.height; y++) {
      for (let x = 0; x < world.width; x++) {
        let highest = x + width <= world.width && y + height <= world.height ? 0 : Infinity;
        for (let i = 0; i < width * height && highest < Infinity; i++) {
          highest = Math.max(highest, tileCosts[(y + Math.floor(i / width)) * world.width + x + (i % width)]);
        }
        this.#positionCosts.push(highest);
        this.#moves.push(undefined);
      }
    }
    for (const edge of edgesOf(world)) this.#addEdge(edge, priceOf(edgeCosts, edge.edgeKind));
    for (const entry of world.entries) this.#entries.set(this.indexOf(entry), entry.directions);
    for (const { from, to, cost, oneWay, edgeKind } of world.links) {
      const price = cost + (edgeKind === undefined ? 0 : priceOf(edgeCosts, edgeKind));
      this.#addLink(from, to, price);
      if (!oneWay) this.#addLink(to, from, price);
    }
  }

  #addEdge({ a, b, oneWay }: Edge, cost: number) {
    if (cost === 0 || !sidesOf(this.agent, a).some((side) => sameCell(side, b))) return;
    this.edges.push({ a, b, cost });
    this.#edgeCosts.set(this.#keyOf(a, b), cost);
    if (!oneWay) this.#edgeCosts.set(this.#keyOf(b, a), cost);
    if (cost < Infinity) return;
    // Every position whose footprint holds both cells is closed.
    const { width, height } = footprintOf(this.agent);
    for (let y = Math.max(a.y, b.y, height - 1) - height + 1; y <= Math.min(a.y, b.y); y++) {
      for (let x = Math.max(a.x, b.x, width - 1) - width + 1; x <= Math.min(a.x, b.x); x++) {
        this.#positionCosts[this.indexOf({ x, y })] = Infinity;
      }
    }
  }

  #keyOf(a: Cell, b: Cell) {
    return this.indexOf(a) * 9 + (b.y - a.y + 1) * 3 + (b.x - a.x + 1);
  }

  #addLink(from: Cell, { x, y }: Cell, cost: number) {
    if (!this.isOpen({ x, y }) || cost === Infinity) return;
    const index = this.indexOf(from);
    this.#links.set(index, [...(this.#links.get(index) ?? []), { x, y, direction: undefined, cost }]);
  }

  indexOf({ x, y }: Cell) {
    return y * this.world.width + x;
  }

  cellAt(index: number): Cell {
    return { x: index % this.world.width, y: Math.floor(index / this.world.width) };
  }

  isOnMap({ x, y }: Cell) {
    return x >= 0 && y >= 0 && x < this.world.width && y < this.world.height;
  }

  /** Whether this one cell, whatever the agent's size, is a wall or off the map. */
  isWall(cell: Cell) {
    return !this.isOnMap(cell) || this.#tileCosts[this.indexOf(cell)] === Infinity;
  }

  /** The highest tile cost under the footprint. Infinity when it is blocked or off the map. */
  positionCost(cell: Cell) {
    return this.isOnMap(cell) ? this.#positionCosts[this.indexOf(cell)] : Infinity;
  }

  isOpen(cell: Cell) {
    return this.positionCost(cell) < Infinity;
  }

  /** The price of the edge that a step from `a` to its neighbour `b` meets: 0 if there is none, Infinity if it blocks. */
  edgeCostTo(a: Cell, b: Cell) {
    return this.isOnMap(a) ? (this.#edgeCosts.get(this.#keyOf(a, b)) ?? 0) : 0;
  }

  /** The dearer of the two ways, which is what sight, contact and diagonals go by. */
  edgeCost(a: Cell, b: Cell) {
    return Math.max(this.edgeCostTo(a, b), this.edgeCostTo(b, a));
  }

  /** The dearest edge that the leading side of the footprint crosses, in a straight step or a hex step. */
  crossingCost(from: Cell, to: Cell) {
    return this.#dearestCrossed(from, to, (a, b) => this.edgeCostTo(a, b));
  }

  /** Whether the leading side crosses no edge, not even one that leads the other way. */
  crossesFreely(from: Cell, to: Cell) {
    return this.#dearestCrossed(from, to, (a, b) => this.edgeCost(a, b)) === 0;
  }

  #dearestCrossed(from: Cell, to: Cell, costOf: (a: Cell, b: Cell) => number) {
    if (this.edges.length === 0) return 0;
    if (this.agent.moves === 6) return costOf(from, to);
    const { width, height } = footprintOf(this.agent);
    const [dx, dy] = [to.x - from.x, to.y - from.y];
    let dearest = 0;
    for (let i = 0; i < (dx === 0 ? width : height); i++) {
      const x = from.x + (dx === 0 ? i : dx > 0 ? width - 1 : 0);
      const y = from.y + (dy === 0 ? i : dy > 0 ? height - 1 : 0);
      dearest = Math.max(dearest, costOf({ x, y }, { x: x + dx, y: y + dy }));
    }
    return dearest;
  }

  /** The directions in which a one-way position may be entered; undefined for any other. */
  entriesOf(cell: Cell) {
    return this.#entries.get(this.indexOf(cell));
  }

  /** Every legal step and link out of `from`, which need not be open itself. */
  movesFrom(from: Cell): Move[] {
    const index = this.indexOf(from);
    this.#moves[index] ??= [...this.#stepsFrom(from), ...(this.#links.get(index) ?? [])];
    return this.#moves[index];
  }

  #stepsFrom(from: Cell): Move[] {
    const { moves, diagonalCost = Math.SQRT2 } = this.agent;
    const steps: Move[] = [];
    for (const direction of directionsOf(this.agent)) {
      const to = stepFrom(this.agent, from, direction);
      if (!this.isOpen(to) || this.entriesOf(to)?.includes(direction) === false) continue;
      const diagonal = moves === 8 && to.x !== from.x && to.y !== from.y;
      if (diagonal && !this.#passesCorner(from, to)) continue;
      const cost = diagonal
        ? diagonalCost * this.positionCost(to)
        : this.positionCost(to) + this.crossingCost(from, to);
      if (cost < Infinity) steps.push({ x: to.x, y: to.y, direction, cost });
    }
    return steps;
  }

  #passesCorner(from: Cell, to: Cell) {
    const sides = [
      { x: to.x, y: from.y },
      { x: from.x, y: to.y },
    ];
    const free = sides.filter((side) => this.crossesFreely(from, side) && this.crossesFreely(side, to));
    const clear = free.filter((side) => this.isOpen(side));
    const { corners = 'avoid' } = this.agent;
    return corners === 'avoid' ? clear.length === 2 : (corners === 'cut' ? clear : free).length > 0;
  }

  /** Nothing when either side has no direction. */
  turnCost(heading: Direction | undefined, direction: Direction | undefined) {
    if (!this.agent.turnCost || !heading || !direction) return 0;
    return (degreesBetween(this.agent, heading, direction) / 90) * this.agent.turnCost;
  }
}

/** The rules that hold for one query from `from`. */
export function rulesFor(world: World, agent: Agent, from: Cell, { avoid, extraCost }: Query) {
  return new Rules(world, agent, avoid, from, extraCost);
}
