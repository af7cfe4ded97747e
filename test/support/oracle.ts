// The right answers, by Dijkstra's algorithm over every position and heading. It shares no code with the engine.
import { directionsOf, hexSteps, squaredDistance } from './lattice.js';
import { canSee, isParted } from './lines.js';
import { type Agent, type ExtraCost, footprintOf, gapTo, type Query, Rules, rulesFor } from './rules.js';
import { type Cell, cellsOf, sameCell, type World } from './world.js';

/** A leftist heap. */
interface Heap {
  cost: number;
  state: number;
  rank: number;
  left: Heap | null;
  right: Heap | null;
}

function merge(a: Heap | null, b: Heap | null): Heap | null {
  if (!a || !b) return a ?? b;
  if (b.cost < a.cost) return merge(b, a);
  const merged = merge(a.right, b);
  a.right = merged;
  if (!a.left || a.left.rank < merged.rank) {
    a.right = a.left;
    a.left = merged;
  }
  a.rank = (a.right?.rank ?? 0) + 1;
  return a;
}

type Expand = (state: number, reach: (next: number, price: number) => void) => void;

/** Each source is a state and its starting cost. */
function dijkstra(count: number, sources: number[][], expand: Expand): Float64Array {
  const costs = new Float64Array(count).fill(Infinity);
  let heap: Heap | null = null;
  let spent = 0;
  const reach = (state: number, price: number) => {
    if (spent + price >= costs[state]) return;
    costs[state] = spent + price;
    heap = merge(heap, { cost: spent + price, state, rank: 1, left: null, right: null });
  };
  for (const [source, cost] of sources) reach(source, cost);
  while (heap) {
    const { cost, state, left, right } = heap;
    heap = merge(left, right);
    spent = cost;
    if (cost === costs[state]) expand(state, reach);
  }
  return costs;
}

/** Row-major: the cheapest cost from `from` to every position, turns counted. The start is 0, blocked or not. */
export function costsFrom(world: World, agent: Agent, from: Cell, query: Query = {}): Float64Array {
  const rules = rulesFor(world, agent, from, query);
  const headings = agent.turnCost ? [undefined, ...directionsOf(agent)] : [undefined];
  const stateOf = (cell: Cell, facing) => rules.indexOf(cell) * headings.length + Math.max(headings.indexOf(facing), 0);
  const states = dijkstra(world.tiles.length * headings.length, [[stateOf(from, query.heading), 0]], (state, reach) => {
    const facing = headings[state % headings.length];
    for (const move of rules.movesFrom(rules.cellAt(Math.floor(state / headings.length)))) {
      reach(stateOf(move, move.direction), move.cost + rules.turnCost(facing, move.direction));
    }
  });
  const costs = new Float64Array(world.tiles.length).fill(Infinity);
  states.forEach((cost, state) => {
    const index = Math.floor(state / headings.length);
    costs[index] = Math.min(costs[index], cost);
  });
  return costs;
}

/** The options of a field that change its costs. */
export interface FieldQuery {
  extraCost?: ExtraCost;
  goalCosts?: number[];
  range?: number;
  avoid?: Cell[];
}

/** Row-major: the cheapest cost from every position to any open goal, turns not counted. Infinity where blocked. */
export function costsTo(world: World, agent: Agent, goals: Cell[], query: FieldQuery = {}): Float64Array {
  const rules = new Rules(world, agent, query.avoid, undefined, query.extraCost);
  const arrivals = world.tiles.map((): { source: number; cost: number }[] => []);
  for (let source = 0; source < arrivals.length; source++) {
    const cell = rules.cellAt(source);
    if (!rules.isOpen(cell)) continue;
    for (const move of rules.movesFrom(cell)) arrivals[rules.indexOf(move)].push({ source, cost: move.cost });
  }
  const sources = goals.flatMap((goal, i) =>
    (query.range === undefined ? [goal] : cellsOf(world))
      .filter((cell) => rules.isOpen(cell) && arrives(agent, cell, [goal], query.range))
      .map((cell) => [rules.indexOf(cell), query.goalCosts?.[i] ?? 0]),
  );
  return dijkstra(arrivals.length, sources, (index, reach) => {
    for (const { source, cost } of arrivals[index]) reach(source, cost);
  });
}

/** Row-major: for each open position, the first one that moves in either direction join it to; -1 for the rest. */
export function areasOf(world: World, agent: Agent): number[] {
  const rules = new Rules(world, agent);
  const open = [...world.tiles.keys()].filter((index) => rules.isOpen(rules.cellAt(index)));
  const joined = world.tiles.map((): number[] => []);
  for (const index of open) {
    for (const move of rules.movesFrom(rules.cellAt(index))) {
      joined[index].push(rules.indexOf(move));
      joined[rules.indexOf(move)].push(index);
    }
  }
  const areas = world.tiles.map(() => -1);
  for (const first of open) {
    for (const waiting = [first]; waiting.length > 0; ) {
      const index = waiting.pop();
      if (areas[index] >= 0) continue;
      areas[index] = first;
      waiting.push(...joined[index]);
    }
  }
  return areas;
}

type Sees = (position: Cell, goal: Cell) => boolean;

/** The cell of the footprint at a position that is nearest `goal`. */
function eyeOf(agent: Agent, { x, y }: Cell, goal: Cell) {
  const { width, height } = footprintOf(agent);
  const clamp = (value: number, first: number, count: number) => Math.min(Math.max(value, first), first + count - 1);
  return { x: clamp(goal.x, x, width), y: clamp(goal.y, y, height) };
}

/** What `minRange` and `sight` ask of a position that is in range. `avoid` hides nothing. */
export function sightOf(world: World, agent: Agent, { sight, minRange = 0 }: Query): Sees {
  const rules = sight && new Rules(world, { ...(sight === true ? agent : sight), size: 1 });
  return (position, goal) =>
    stepsApart(agent, position, goal) >= minRange && (!rules || canSee(rules, eyeOf(agent, position, goal), goal));
}

function stepsApart(agent: Agent, position: Cell, goal: Cell) {
  if (agent.moves === 6) return hexSteps(agent, position, goal);
  const [across, down] = gapTo(agent, position, goal);
  return agent.moves === 8 ? Math.max(across, down) : across + down;
}

/** Whether a path that ends at `position` is complete. */
export function arrives(agent: Agent, position: Cell, goals: Cell[], range?: number, sees: Sees = () => true) {
  return goals.some((goal) => {
    if (range === undefined) return sameCell(position, goal);
    return stepsApart(agent, position, goal) <= range && sees(position, goal);
  });
}

/**
 * How `nearest` ranks a position: the square of the straight line from its footprint to the nearest goal that is not within
 * `minRange`, and a little more if an edge parts them.
 */
export function gapsOf(world: World, agent: Agent, { minRange = 0 }: Query) {
  const rules = new Rules(world, { ...agent, size: 1 });
  const square = (position: Cell, goal: Cell) =>
    agent.moves === 6
      ? squaredDistance(agent, position, goal)
      : gapTo(agent, position, goal).reduce((sum, gap) => sum + gap * gap, 0);
  return (position: Cell, goals: Cell[], most = Infinity) =>
    goals.reduce((least, goal) => {
      const gap = square(position, goal);
      if (gap > Math.min(least, most) || stepsApart(agent, position, goal) < minRange) return least;
      return Math.min(least, gap + (isParted(rules, eyeOf(agent, position, goal), goal) ? PARTED : 0));
    }, Infinity);
}

/** Less than any two squares differ by. */
const PARTED = 0.01;

export interface Answer {
  cost: number;
  complete: boolean;
  /** As `gapsOf`, for a path that `nearest` cut short; otherwise 0. */
  gap: number;
}

/** The best answer that `costs`, from `costsFrom`, holds for a query. Here `maxCost` has no tolerance. */
export function bestAnswer(
  world: World,
  agent: Agent,
  costs: Float64Array,
  goals: Cell[],
  query: Query,
): Answer | null {
  const sees = sightOf(world, agent, query);
  const gapOf = gapsOf(world, agent, query);
  let best: Answer | null = null;
  costs.forEach((cost, index) => {
    if (cost === Infinity || cost > (query.maxCost ?? Infinity) || (best?.complete && cost >= best.cost)) return;
    const position = { x: index % world.width, y: Math.floor(index / world.width) };
    if (arrives(agent, position, goals, query.range, sees)) {
      best = { cost, complete: true, gap: 0 };
    } else if (query.nearest && !best?.complete) {
      const gap = gapOf(position, goals, best?.gap);
      if (!best || gap < best.gap || (gap === best.gap && cost < best.cost)) best = { cost, complete: false, gap };
    }
  });
  return best;
}

/** What an exact `findPath` must find. */
export function solve(world: World, agent: Agent, from: Cell, to: Cell | Cell[], query: Query = {}): Answer | null {
  return bestAnswer(world, agent, costsFrom(world, agent, from, query), [to].flat(), query);
}
