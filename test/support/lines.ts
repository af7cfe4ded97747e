// What lies on a straight line: for sight, and for an agent that slides along it.
import { centreOf, directionsOf, type Lattice, sidesOf, stepFrom } from './lattice.js';
import type { Rules } from './rules.js';
import { type Cell, cellsOf, type Direction, STEPS, sameCell } from './world.js';

/** Far less than any corner can miss a line by on the tests' maps, and far more than rounding. */
const NUDGE = 1e-7;

const minus = (a: Cell, b: Cell) => ({ x: a.x - b.x, y: a.y - b.y });
const dot = (a: Cell, b: Cell) => a.x * b.x + a.y * b.y;

/** The cells on the line between two centres, once it is nudged to one side so that it meets no corner. */
function cellsAlong(lattice: Lattice, from: Cell, to: Cell, side: 1 | -1): Cell[] {
  const start = centreOf(lattice, from);
  const line = minus(centreOf(lattice, to), start);
  const nudge = (side * NUDGE) / Math.hypot(line.x, line.y);
  const origin = { x: start.x - line.y * nudge, y: start.y + line.x * nudge };
  const cells = [from];
  while (!sameCell(cells.at(-1), to)) {
    // The line leaves a cell by the side that it meets first, and a side lies halfway to the neighbour's centre.
    const centre = centreOf(lattice, cells.at(-1));
    const exits = sidesOf(lattice, cells.at(-1)).map((cell) => {
      const outward = minus(centreOf(lattice, cell), centre);
      const speed = dot(line, outward);
      return { cell, time: speed > NUDGE ? (dot(minus(centre, origin), outward) + 0.5) / speed : Infinity };
    });
    cells.push(exits.reduce((first, exit) => (exit.time < first.time ? exit : first)).cell);
  }
  return cells;
}

/**
 * The line between two centres, cut at each cell that it really passes through. A piece is its two ways, left and right,
 * from one such cell to the next. They differ only where the line meets a corner, or runs along the side of a hex.
 */
function piecesOf(lattice: Lattice, from: Cell, to: Cell): Cell[][][] {
  const [left, right] = [cellsAlong(lattice, from, to, 1), cellsAlong(lattice, from, to, -1)];
  const pieces: Cell[][][] = [];
  for (let l = 0, r = 0, next = 1; next < left.length; next++) {
    const meeting = right.findIndex((cell) => sameCell(cell, left[next]));
    if (meeting < 0) continue;
    pieces.push([left.slice(l, next + 1), right.slice(r, meeting + 1)]);
    [l, r] = [next, meeting];
  }
  return pieces;
}

function everyStep(way: Cell[], passes: (from: Cell, to: Cell) => boolean) {
  return way.slice(1).every((cell, i) => passes(way[i], cell));
}

/** Beyond the map's border counts as a wall, so that a line along a border of hexes cannot see round one. */
export function canSee(rules: Rules, from: Cell, to: Cell) {
  const passes = (a: Cell, b: Cell) => rules.edgeCost(a, b) < Infinity && (sameCell(b, to) || !rules.isWall(b));
  return piecesOf(rules.agent, from, to).every((ways) => ways.some((way) => everyStep(way, passes)));
}

/** Whether blocking edges stop every way along the line between two cells. Tiles do not count. */
export function isParted(rules: Rules, from: Cell, to: Cell) {
  const passes = (a: Cell, b: Cell) => rules.edgeCost(a, b) < Infinity;
  return !piecesOf(rules.agent, from, to).every((ways) => ways.some((way) => everyStep(way, passes)));
}

/** Whether a square that slides from one cell to another ever overlaps `cell`, in the box that they span. */
function sweeps(from: Cell, to: Cell, cell: Cell) {
  const [line, offset] = [minus(to, from), minus(cell, from)];
  return Math.abs(line.x * offset.y - line.y * offset.x) < Math.abs(line.x) + Math.abs(line.y);
}

/** The positions that an agent surely passes over as it slides, the start left out. */
export function crossedBy({ agent }: Rules, from: Cell, to: Cell): Cell[] {
  if (agent.moves === 6) return piecesOf(agent, from, to).map(([way]) => way.at(-1));
  const [left, top] = [Math.min(from.x, to.x), Math.min(from.y, to.y)];
  return cellsOf({ width: Math.abs(to.x - from.x) + 1, height: Math.abs(to.y - from.y) + 1 })
    .map(({ x, y }) => ({ x: left + x, y: top + y }))
    .filter((cell) => !sameCell(cell, from) && sweeps(from, to, cell));
}

/** Whether legal steps in one direction lead from `from` to `to`. */
export function isRunOfSteps(rules: Rules, from: Cell, to: Cell) {
  return directionsOf(rules.agent).some((direction) => {
    let cell = from;
    while (cell && !sameCell(cell, to)) cell = rules.movesFrom(cell).find((move) => move.direction === direction);
    return cell !== undefined;
  });
}

/** `'either'` is where the documented rules leave the answer open. */
export type Verdict = 'clear' | 'blocked' | 'either';
type Stops = (edgeCost: number) => boolean;

function slideOnSquares(rules: Rules, from: Cell, to: Cell, stops: Stops): Verdict {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const headway = directionsOf(rules.agent).filter((direction) =>
    STEPS[direction].every((step, axis) => step === 0 || step === Math.sign(axis ? dy : dx)),
  );
  const admits = (cell: Cell) => headway.every((direction) => rules.entriesOf(cell)?.includes(direction) ?? true);
  const crossed = crossedBy(rules, from, to);
  if (!crossed.every((cell) => rules.isOpen(cell) && admits(cell))) return 'blocked';

  // The footprint crosses what the straight steps between those positions would cross.
  const isStep = (a: Cell, b: Cell) =>
    (b.x - a.x === Math.sign(dx) && b.y === a.y && dx !== 0) ||
    (b.y - a.y === Math.sign(dy) && b.x === a.x && dy !== 0);
  const steps = [from, ...crossed].flatMap((a) => crossed.filter((b) => isStep(a, b)).map((b) => [a, b]));
  if (steps.some(([a, b]) => stops(rules.crossingCost(a, b)))) return 'blocked';
  // An exact diagonal follows the corners rule, which a priced edge can fail although it does not block.
  const isDiagonal = rules.agent.moves === 8 && Math.abs(dx) === Math.abs(dy);
  return isDiagonal && steps.some(([a, b]) => !rules.crossesFreely(a, b)) ? 'either' : 'clear';
}

function slideOnHexes(rules: Rules, from: Cell, to: Cell, stops: Stops): Verdict {
  const { agent } = rules;
  const line = minus(centreOf(agent, to), centreOf(agent, from));
  const leadsOn = (direction: Direction) =>
    dot(line, minus(centreOf(agent, stepFrom(agent, from, direction)), centreOf(agent, from))) > NUDGE;
  const headway = directionsOf(agent).filter(leadsOn);
  const passes = (some: boolean) => (a: Cell, b: Cell) => {
    const admitted = headway.filter((direction) => rules.entriesOf(b)?.includes(direction) ?? true).length;
    return rules.isOpen(b) && !stops(rules.edgeCostTo(a, b)) && admitted >= (some ? 1 : headway.length);
  };
  const pieces = piecesOf(agent, from, to);
  if (pieces.flat().every((way) => everyStep(way, passes(false)))) return 'clear';
  return pieces.every((ways) => ways.some((way) => everyStep(way, passes(true)))) ? 'either' : 'blocked';
}

/** Whether the agent has room to slide from `from` to `to`. `stops` says which prices of an edge are in its way. */
export function slide(rules: Rules, from: Cell, to: Cell, stops: Stops): Verdict {
  return (rules.agent.moves === 6 ? slideOnHexes : slideOnSquares)(rules, from, to, stops);
}

/** What `canMoveStraight` must say. */
export function straightMove(rules: Rules, from: Cell, to: Cell): Verdict {
  return isRunOfSteps(rules, from, to) ? 'clear' : slide(rules, from, to, (edgeCost) => edgeCost === Infinity);
}
