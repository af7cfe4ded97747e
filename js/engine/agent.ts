import { Corners as CornerRule, Lattice } from '../../assembly/base/terms.js';
import { checkChoice, checkInteger, checkNumber, checkOptions, reject } from '../checks.js';
import type { Layout, Size } from '../geometry.js';
import type { GridStore } from '../grid/store.js';
import { MAX_AGENT_SIDE, MAX_EDGE_COST, MAX_TILE_COST, MAX_TURN_COST, MIN_COST } from '../limits.js';
import { type Costs, type PriceRules, Prices } from './prices.js';
import { Tariff } from './tariff.js';

/** What a diagonal step needs of the two positions beside it: both open (`'avoid'`), one (`'cut'`) or neither. */
export type Corners = 'avoid' | 'cut' | 'squeeze';

/** Which of equally cheap ways to take: one with few bends, or one that keeps near the straight line. */
export type Ties = 'turns' | 'line';

const TIES: readonly Ties[] = ['turns', 'line'];

const CORNER_RULES: Readonly<Record<Corners, CornerRule>> = {
  avoid: CornerRule.Avoid,
  cut: CornerRule.Cut,
  squeeze: CornerRule.Squeeze,
};

const LAYOUTS: Readonly<Record<Layout, Lattice>> = {
  'odd-r': Lattice.OddRows,
  'even-r': Lattice.EvenRows,
  'odd-q': Lattice.OddColumns,
  'even-q': Lattice.EvenColumns,
};

const TILE_PRICES: PriceRules = { name: 'costs', key: 'tile number', least: MIN_COST, most: MAX_TILE_COST };
const EDGE_PRICES: PriceRules = { name: 'edgeCosts', key: 'kind', least: 0, most: MAX_EDGE_COST };
const OPTIONS = ['costs', 'size', 'moves', 'corners', 'turnCost', 'diagonalCost', 'layout', 'edgeCosts', 'ties'];

/** The kind of agent that a {@link Pathfinder} routes. */
export interface PathfinderOptions {
  /** What each tile costs. Default `{ 0: 1 }`: tile 0 is open and all others block. */
  costs?: Costs;
  /** The footprint in cells, 1 to 64 a side. It does not rotate, and its top left cell is the position. Default 1. */
  size?: number | Size;
  /** 4 for straight steps only, 8 for diagonals too, 6 for hexes. Default 4. */
  moves?: 4 | 6 | 8;
  /** How the hexes lie: required with 6 moves, and refused without. On hexes the size is 1. */
  layout?: Layout | undefined;
  /** With 8 moves: the length of a diagonal step, from 1 to 2. Default √2. */
  diagonalCost?: number;
  /**
   * What each kind of edge or link adds to the step that takes it, from 0 to 1000, given as `costs` is. A kind that is
   * absent blocks, as all do by default. At 0, the edge is not there for this agent.
   */
  edgeCosts?: Costs;
  /** The rule for diagonal steps. Default `'avoid'`. */
  corners?: Corners;
  /** Added for each 90° of turning, from 0 to 1000: half for 45°, two thirds for 60°, twice for 180°. Default 0. */
  turnCost?: number;
  /**
   * Which of equally cheap ways to take. `'turns'`, the default, has few bends. `'line'` keeps near the straight line over
   * open ground, in `findPath`, `nextStep`, units and fields of one goal. Bends that `turnCost` makes dearer are no ties.
   */
  ties?: Ties | undefined;
}

/** `PathfinderOptions`, checked and complete. A copy with another size shares its prices and its tariff. */
export interface Agent extends Size {
  readonly costs: Prices;
  readonly edgeCosts: Prices;
  readonly tariff: Tariff;
  readonly lattice: Lattice;
  readonly layout: Layout | undefined;
  /** Squares with 8 moves. */
  readonly diagonals: boolean;
  readonly corners: CornerRule;
  readonly diagonalCost: number;
  readonly turnCost: number;
  readonly ties: Ties;
  /** For a swarm: the footprint stands for a disc. */
  readonly round?: boolean;
}

function checkSize(size: number | Size): Size {
  if (typeof size === 'number') return { width: checkInteger('size', size, 1, MAX_AGENT_SIDE), height: size };
  if (typeof size !== 'object' || size === null) reject('size', size, 'a number or { width, height }');
  checkOptions(size, ['width', 'height'], 'size');
  return {
    width: checkInteger('size.width', size.width, 1, MAX_AGENT_SIDE),
    height: checkInteger('size.height', size.height, 1, MAX_AGENT_SIDE),
  };
}

/** Returns what `name` stands for in `table`. */
function checkName<Name extends string, Value>(
  argument: string,
  name: Name,
  table: Readonly<Record<Name, Value>>,
): Value {
  checkChoice(argument, name, Object.keys(table));
  return table[name];
}

function checkLattice({ moves = 4, layout, corners, diagonalCost }: PathfinderOptions, size: Size): Lattice {
  if (moves !== 4 && moves !== 8 && (moves !== 6 || layout === undefined)) {
    reject('moves', moves, 'one of 4, 8, or 6 with a layout', typeof moves === 'number');
  }
  if (diagonalCost !== undefined && moves !== 8)
    reject('diagonalCost', diagonalCost, `left out with ${moves} moves`, true);
  if (moves !== 6) {
    if (layout !== undefined) reject('layout', layout, `left out with ${moves} moves, as hexes have 6`, true);
    return moves === 8 ? Lattice.EightMoves : Lattice.FourMoves;
  }
  if (corners !== undefined) reject('corners', corners, 'left out with 6 moves', true);
  if (size.width * size.height > 1) reject('size', Math.max(size.width, size.height), '1 with 6 moves', true);
  return checkName('layout', layout as Layout, LAYOUTS);
}

export function checkAgent(options: PathfinderOptions, grid: GridStore): Agent {
  checkOptions(options, OPTIONS);
  const { costs = { 0: 1 }, edgeCosts = {}, corners = 'avoid', diagonalCost = Math.SQRT2, turnCost = 0 } = options;
  const size = checkSize(options.size === undefined ? 1 : options.size);
  const lattice = checkLattice(options, size);
  const tilePrices = new Prices(TILE_PRICES, costs);
  const edgePrices = new Prices(EDGE_PRICES, edgeCosts);
  return {
    ...size,
    costs: tilePrices,
    edgeCosts: edgePrices,
    tariff: new Tariff(grid, tilePrices, edgePrices),
    lattice,
    layout: options.layout,
    diagonals: lattice === Lattice.EightMoves,
    corners: checkName('corners', corners, CORNER_RULES),
    diagonalCost: checkNumber('diagonalCost', diagonalCost, 1, 2),
    turnCost: checkNumber('turnCost', turnCost, 0, MAX_TURN_COST),
    ties: TIES[checkChoice('ties', options.ties === undefined ? 'turns' : options.ties, TIES)],
  };
}
