// Checks of a path against the rules and the oracle. Each throws an error that says what is wrong.
import assert from 'node:assert/strict';
import { directionsOf, stepFrom } from './lattice.js';
import { crossedBy, isRunOfSteps, slide } from './lines.js';
import { arrives, bestAnswer, costsFrom, gapsOf, sightOf } from './oracle.js';
import { type Agent, isClose, type Query, type Rules, rulesFor, TOLERANCE } from './rules.js';
import { type Cell, type Direction, sameCell, type World } from './world.js';

export interface PathLike extends Iterable<Cell> {
  cost: number;
  length: number;
  complete: boolean;
  goalIndex?: number;
  costTo(index: number): number;
}

const show = ({ x, y }: Cell) => `(${x}, ${y})`;

export function assertClose(actual: number, expected: number, what = 'cost') {
  if (!isClose(actual, expected)) assert.fail(`${what} is ${actual}, and should be ${expected}`);
}

/**
 * Checks that each move is legal, and returns the cost of them all. A link may join neighbours, so a list of cells can
 * be read in several ways: this takes the cheapest, or with `claimed`, one that has the claimed cost at every cell.
 */
export function walk(rules: Rules, cells: Cell[], heading?: Direction, claimed?: (index: number) => number): number {
  let readings = new Map<Direction | undefined, number>([[heading, 0]]);
  for (let i = 1; i < cells.length; i++) {
    const moves = rules.movesFrom(cells[i - 1]).filter((move) => sameCell(move, cells[i]));
    if (moves.length === 0) assert.fail(`move ${i}, from ${show(cells[i - 1])} to ${show(cells[i])}, is illegal`);
    const target = claimed?.(i) ?? 0;
    const next = new Map<Direction | undefined, number>();
    for (const move of moves) {
      const costs = [...readings].map(([facing, cost]) => cost + move.cost + rules.turnCost(facing, move.direction));
      const [closest] = costs.sort((a, b) => Math.abs(a - target) - Math.abs(b - target));
      if (!claimed || isClose(target, closest)) next.set(move.direction, closest);
    }
    if (next.size === 0)
      assert.fail(`the cost to cell ${i}, ${show(cells[i])}, is given as ${target}, which is untrue`);
    readings = next;
  }
  return Math.min(...readings.values());
}

/** Checks that a path begins at `from`, that its moves are legal and that its costs are true. Returns its cells. */
export function checkPath(world: World, agent: Agent, path: PathLike, from: Cell, query: Query = {}): Cell[] {
  const cells = [...path];
  assert.equal(path.length, cells.length);
  assert.deepEqual(cells[0], { x: from.x, y: from.y });
  assert.equal(path.costTo(0), 0);
  const rules = rulesFor(world, agent, from, query);
  const cost = walk(rules, cells, query.heading, (index) => path.costTo(index));
  assertClose(path.cost, cost);
  return cells;
}

/**
 * Checks all that findPath promises of `path`, and returns the cheapest cost (Infinity when there is no path).
 * Pass `costs` to reuse one `costsFrom` for several queries with the same start, heading and avoided cells.
 */
export function checkAnswer(
  world: World,
  agent: Agent,
  path: PathLike | null,
  from: Cell,
  to: Cell | Cell[],
  query: Query = {},
  costs = costsFrom(world, agent, from, query),
): number {
  const goals = [to].flat();
  const budget = query.maxCost ?? Infinity;
  // Positions that cost more than the budget, but by less than the tolerance, may count or not.
  const owed = bestAnswer(world, agent, costs, goals, { ...query, maxCost: budget * (1 + TOLERANCE / 2) });
  if (path === null) {
    if (owed) assert.fail(`no path was found, but there is one of cost ${owed.cost}`);
    return Infinity;
  }
  const end = checkPath(world, agent, path, from, query).at(-1);
  assert.ok(path.cost <= budget * (1 + TOLERANCE * 1.5), `cost ${path.cost} is over the budget of ${budget}`);
  const arrived = arrives(agent, end, goals, query.range, sightOf(world, agent, query));
  assert.equal(path.complete, arrived, `complete is wrong for the end ${show(end)}`);
  if (!path.complete) {
    assert.ok(query.nearest, `the path stops short, at ${show(end)}`);
    assert.ok(!owed.complete, `the path stops at ${show(end)}, but the goal can be reached`);
    const gap = gapsOf(world, agent, query)(end, goals);
    assert.ok(gap <= owed.gap, `the path ends √${gap} from the goal, but √${owed.gap} can be reached`);
    if (gap < owed.gap) return path.cost;
  } else if (!owed?.complete) return path.cost;
  if (query.exact !== false || owed.cost === 0) assertClose(path.cost, owed.cost, 'the cheapest cost');
  return owed.cost;
}

/** Checks that `goalIndex` names a goal that the path reached or, if it stops short, one of those nearest its end. */
export function checkGoalIndex(world: World, agent: Agent, path: PathLike, to: Cell | Cell[], query: Query = {}) {
  const goals = [to].flat();
  const named = goals[path.goalIndex];
  const end = [...path].at(-1);
  assert.ok(named, `goalIndex is ${path.goalIndex}, with ${goals.length} goals`);
  const gapOf = gapsOf(world, agent, query);
  const right = path.complete
    ? arrives(agent, end, [named], query.range, sightOf(world, agent, query))
    : gapOf(end, [named]) === gapOf(end, goals);
  assert.ok(right, `goalIndex names ${show(named)}, but the path ends at ${show(end)}`);
}

/** Checks that each leg of `waypoints` is a move or a run of the path's own, or a clear shortcut over ground no dearer. */
export function checkSmoothed(rules: Rules, cells: Cell[], waypoints: Cell[]) {
  assert.deepEqual([waypoints[0], waypoints.at(-1)], [cells[0], cells.at(-1)]);
  const directionInto = (i: number) =>
    directionsOf(rules.agent).find((direction) => sameCell(stepFrom(rules.agent, cells[i - 1], direction), cells[i]));
  let last = 0;
  for (const end of waypoints.slice(1)) {
    const first = last;
    last = cells.findIndex((cell, i) => i > first && sameCell(cell, end));
    assert.ok(last > 0, `${show(end)} is not on the rest of the path`);
    const [start, ...replaced] = cells.slice(first, last + 1);
    if (replaced.length === 1) continue;
    const leg = `the leg from ${show(start)} to ${show(end)}`;
    const directions = new Set(replaced.map((_, i) => directionInto(first + i + 1)));
    assert.ok(!directions.has(undefined), `${leg} loses a link`);
    if (directions.size === 1 && isRunOfSteps(rules, start, end)) continue;
    assert.ok(slide(rules, start, end, (edgeCost) => edgeCost > 0) !== 'blocked', `${leg} is not clear`);
    const costs = (positions: Cell[]) => positions.map((cell) => rules.positionCost(cell));
    const dearest = Math.max(...costs(crossedBy(rules, start, end)));
    assert.ok(dearest <= Math.min(...costs(replaced)) * (1 + TOLERANCE), `${leg} crosses dearer ground`);
  }
}
