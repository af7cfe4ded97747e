// Each kind of question, put to a pathfinder on a trial's world and judged by the oracle.
import assert from 'node:assert/strict';
import type { Field, Grid, Pathfinder } from '../../js/index.js';
import { about, plain, withRegionSize } from '../engine/helpers.js';
import { cellNear, cellPicker, randomAim, randomAvoid, randomHeading, runs } from './arbitraries.js';
import { editFinder, editGrid, finderOf, gridOf } from './grids.js';
import { straightMove } from './lines.js';
import { arrives, costsFrom, costsTo, type FieldQuery } from './oracle.js';
import { type Query, Rules, rulesFor, TOLERANCE } from './rules.js';
import {
  editAgent,
  type Feature,
  forTrials,
  randomAgent,
  randomAgentEdits,
  randomEdits,
  randomExtraCost,
  type Scale,
  type Trial,
} from './trials.js';
import { assertClose, checkAnswer, checkPath, checkSmoothed, walk } from './validate.js';
import { type Cell, cellsOf, editWorld } from './world.js';

/** A trial, with the library's grid and pathfinder for it. */
export interface Subject extends Trial {
  grid: Grid;
  finder: Pathfinder;
  pick: () => Cell;
}

/** Up to this many cells a side, even `exact: false` gives the cheapest path. */
const EXACT_SIDE = 64;

/** Runs `check` on as many trials of each scale as `counts` says. Some stop merging regions early, as large maps do. */
export function forSubjects(
  features: Feature[],
  counts: Partial<Record<Scale, number>>,
  check: (subject: Subject) => void,
) {
  for (const [scale, count] of Object.entries(counts)) {
    forTrials(scale as Scale, features, runs(count), (trial) => {
      const { world, agent, random } = trial;
      withRegionSize(random.pick([undefined, undefined, 0, 12, 40]), () => {
        const grid = gridOf(world);
        const finder = finderOf(grid, agent);
        check({ ...trial, grid, finder, pick: cellPicker(world, agent, random) });
        finder.dispose();
      });
    });
  }
}

/** Leaves out what is undefined, and puts a pathfinder in place of the options of one. */
export function optionsFor(grid: Grid, query: Query & FieldQuery) {
  const options = Object.fromEntries(Object.entries(query).filter(([, value]) => value !== undefined));
  if (typeof query.sight === 'object') options.sight = finderOf(grid, query.sight);
  return options;
}

/** A query as an error message can show it. */
export function brief({ avoid, extraCost, ...rest }: Query & FieldQuery) {
  return {
    ...rest,
    avoid: avoid?.length,
    extraCost: extraCost && `${extraCost.constructor.name}(${extraCost.length})`,
  };
}

/** The options that change what a move costs. */
export function randomConditions(subject: Subject, from: Cell): Query {
  const { world, agent, random } = subject;
  const avoid = random.chance(0.35) ? randomAvoid(world, from, random) : undefined;
  return { heading: randomHeading(agent, random), avoid, extraCost: randomExtraCost(subject) };
}

/** The goals, and the options that say when a path has arrived. */
export function randomGoals({ world, agent, features, random, pick }: Subject, from: Cell): [Cell | Cell[], Query] {
  const [to, aim] = random.chance(0.35) ? [pick(), {}] : randomAim(world, from, pick, random);
  const ringed = (query: Query) =>
    query.range && random.chance(0.4) ? { ...query, minRange: random.between(0, query.range) } : query;
  if (!features.includes('sight') || random.chance(0.2)) return [to, ringed(aim)];
  const { costs, edgeCosts } = randomAgent(1, ['edges'], random);
  const sight = random.chance(0.6) || { ...agent, costs, edgeCosts };
  return [to, ringed({ ...aim, range: random.pick([0, 1, 2, 5, 9, 20]), sight })];
}

export function checkPaths(subject: Subject) {
  const { world, agent, random, grid, finder, pick } = subject;
  const from = pick();
  const conditions = randomConditions(subject, from);
  const costs = costsFrom(world, agent, from, conditions);
  const alwaysExact = Math.max(world.width, world.height) <= EXACT_SIDE;
  for (let i = 0; i < 6; i++) {
    const [to, aim] = randomGoals(subject, from);
    const cheapest = Array.isArray(to) ? Infinity : costs[to.y * world.width + to.x];
    if (i === 0 && cheapest < Infinity) aim.maxCost = cheapest * random.pick([0.9999, 1, 1.02]);
    for (const exact of [false, true]) {
      const query = { ...aim, ...conditions, exact };
      about({ from, to, ...brief(query) }, () => {
        const path = finder.findPath(from, to, optionsFor(grid, query));
        checkAnswer(world, agent, path, from, to, { ...query, exact: exact || alwaysExact }, costs);
      });
    }
  }
}

/** `isOpen`, `isReachable`, `estimateCost` and `nextStep`. */
export function checkReach({ world, agent, random, finder, pick }: Subject) {
  const rules = new Rules(world, agent);
  const misjudged = cellsOf(world).find((cell) => finder.isOpen(cell) !== rules.isOpen(cell));
  assert.equal(misjudged, undefined, `isOpen is wrong at ${JSON.stringify(misjudged)}`);
  const from = pick();
  const avoid = randomAvoid(world, from, random);
  const [costs, costsAround] = [[], avoid].map((cells) =>
    costsFrom(world, { ...agent, turnCost: 0 }, from, { avoid: cells }),
  );
  for (let i = 0; i < 16; i++) {
    const to = i % 4 === 1 ? cellNear(world, from, 6, random) : pick();
    const reachable = costs[rules.indexOf(to)] < Infinity;
    about({ from, to }, () => {
      assert.equal(finder.isReachable(from, to), reachable, 'isReachable');
      assert.equal(finder.estimateCost(from, to) < Infinity, reachable, 'estimateCost');
      assert.equal(finder.isReachable(from, to, { avoid }), costsAround[rules.indexOf(to)] < Infinity, 'with avoid');
      if (i >= 2) return;
      const trail = trailOf(from, (cell) => finder.nextStep(cell, to));
      const cost = walk(new Rules(world, { ...agent, turnCost: 0 }), trail);
      assert.deepEqual(trail.at(-1), reachable ? to : from, 'the end of the nextStep walk');
      if (reachable) assertClose(cost, costs[rules.indexOf(to)], 'the cost of the nextStep walk');
    });
  }
}

/** The cells that `next` leads through until it gives null. A loop fails. */
export function trailOf(from: Cell, next: (cell: Cell) => Cell | null): Cell[] {
  const trail = new Map<string, Cell>();
  for (let cell = from; cell; cell = next(cell)) {
    const key = `(${cell.x}, ${cell.y})`;
    assert.ok(!trail.has(key), `the walk from (${from.x}, ${from.y}) comes back to ${key}`);
    trail.set(key, cell);
  }
  return [...trail.values()];
}

const within = (cost: number, maxCost: number) => (cost <= maxCost * (1 + TOLERANCE) ? cost : Infinity);

/** Checks all of a field's costs, and some of its paths. A path's cost is that of its moves, without its goal's own. */
export function checkField({ world, agent, pick }: Subject, field: Field, goals: Cell[], query: Query & FieldQuery) {
  const { maxCost = Infinity, goalCosts, extraCost, range, avoid } = query;
  const expected = costsTo(world, agent, goals, query);
  const array = field.toArray();
  for (const [i, cell] of cellsOf(world).entries()) {
    const cost = within(expected[i], maxCost);
    assertClose(array[i], cost, `toArray() at (${cell.x}, ${cell.y})`);
    if (i % 7 === 0) assertClose(field.costAt(cell), cost, `costAt(${cell.x}, ${cell.y})`);
  }
  const rules = new Rules(world, { ...agent, turnCost: 0 }, avoid, undefined, extraCost);
  const endingCosts = (end: Cell) =>
    goals.map((goal, i) => (arrives(agent, end, [goal], range) ? (goalCosts?.[i] ?? 0) : Infinity));
  const endingCost = (end: Cell) => Math.min(...endingCosts(end));
  for (const from of [pick(), pick(), pick(), ...goals.slice(0, 2)]) {
    const path = field.pathFrom(from);
    const goal = path ? endingCosts(path.at(-1)).indexOf(endingCost(path.at(-1))) : -1;
    assert.deepEqual([path?.goalIndex ?? -1, field.goalAt(from)], [goal, goal], `the goal from (${from.x}, ${from.y})`);
    if (!rules.isOpen(from)) continue;
    const cells = path ? [...path] : [from];
    if (path) {
      assert.deepEqual(cells[0], from);
      assertClose(
        path.cost,
        walk(rules, cells, undefined, (index) => path.costTo(index)),
      );
    }
    const cost = path ? path.cost + endingCost(path.at(-1)) : Infinity;
    assertClose(cost, within(expected[rules.indexOf(from)], maxCost), `the path from (${from.x}, ${from.y})`);
    const trail = trailOf(from, (cell) => field.nextStep(cell));
    // With `ties: 'line'`, a path knows where it began and a single step does not.
    if (agent.ties !== 'line') assert.deepEqual(trail, cells);
    else if (path) assertClose(walk(rules, trail) + endingCost(trail.at(-1)), cost);
  }
}

/** A field, then the same after edits, and then with new goals. */
export function checkFields(subject: Subject) {
  const { features, random, grid, finder, pick } = subject;
  const pickGoals = () => Array.from({ length: random.pick([1, 1, 2, 9]) }, pick);
  const priced = (goals: Cell[]) =>
    features.includes('goalCosts') ? goals.map(() => random.pick([0, 0.3, 2, 7, 40, 5000])) : undefined;
  const goals = pickGoals();
  const maxCost = random.pick([Infinity, Infinity, Infinity, 12.5, 2500]);
  const query: Query & FieldQuery = { maxCost, extraCost: randomExtraCost(subject), goalCosts: priced(goals) };
  if (features.includes('fieldOptions')) {
    query.range = random.pick([undefined, 0, 0, 1, 3, 12, 200]);
    if (random.chance(0.5)) query.avoid = randomAvoid(subject.world, goals[0], random);
  }
  const field = finder.field(goals, optionsFor(grid, query));
  about({ goals, ...brief(query) }, () => {
    checkField(subject, field, goals, query);
    edit(subject);
    about({ after: 'edits' }, () => checkField(subject, field, goals, query));
    const moved = pickGoals();
    const goalCosts = random.chance(0.7) ? priced(moved) : undefined;
    field.setGoals(moved, goalCosts);
    about({ moved, goalCosts }, () => checkField(subject, field, moved, { ...query, goalCosts }));
  });
  field.dispose();
}

export function checkRanges(subject: Subject) {
  const { world, agent, random, grid, finder, pick } = subject;
  const from = pick();
  const query = randomConditions(subject, from);
  const maxCost = random.pick([0, 4, 9.5, 30, 2500, Infinity]);
  about({ from, maxCost, ...brief(query) }, () => {
    const range = finder.movementRange(from, maxCost, optionsFor(grid, query));
    const costs = costsFrom(world, agent, from, query).map((cost) => within(cost, maxCost));
    for (const [i, cell] of cellsOf(world).entries())
      assertClose(range.costAt(cell), costs[i], `costAt(${cell.x}, ${cell.y})`);
    const reached = cellsOf(world).filter((_, i) => costs[i] < Infinity);
    assert.deepEqual(range.cells(), reached);
    for (const to of [pick(), random.pick(reached), random.pick(reached)]) {
      const path = range.pathTo(to);
      assertClose(path?.cost ?? Infinity, range.costAt(to));
      if (path) assert.deepEqual(checkPath(world, agent, path, from, query).at(-1), to);
    }
  });
}

/** `findClosest`: which positions it asks about, in which order, and the paths that it returns. */
export function checkClosest(subject: Subject) {
  const { world, agent, random, grid, finder, pick } = subject;
  const from = pick();
  const conditions = randomConditions(subject, from);
  const allCosts = costsFrom(world, agent, from, conditions);
  for (let round = 0; round < 3; round++) {
    const maxCost = random.pick([0, 4, 30, 2500, Infinity, Infinity, Infinity]);
    const [count, share] = [random.pick([1, 2, 5]), random.pick([0, 0.002, 0.05, 1])];
    const costs = allCosts.map((cost) => within(cost, maxCost));
    const wanted = world.tiles.map(() => random.chance(share));
    const asked: number[] = [];
    const accept = (x: number, y: number) => wanted[asked[asked.push(y * world.width + x) - 1]];
    about({ from, maxCost, count, share, ...brief(conditions) }, () => {
      const paths = finder.findClosest(from, accept, { ...optionsFor(grid, conditions), maxCost, count });
      const cheapest = [...costs].filter((cost) => cost < Infinity).sort((a, b) => a - b);
      assert.equal(new Set(asked).size, asked.length, 'a position was asked about twice');
      for (const [i, index] of asked.entries()) assertClose(costs[index], cheapest[i], `the cost of question ${i}`);
      const accepted = asked.filter((index) => wanted[index]);
      if (paths.length < count) assert.equal(asked.length, cheapest.length, 'the number of questions');
      else assert.equal(asked.at(-1), accepted[count - 1], 'the last question');
      const ends = paths.map((path, i) => {
        const { x, y } = checkPath(world, agent, path, from, conditions).at(-1);
        assertClose(path.cost, costs[y * world.width + x]);
        assert.ok(path.complete && (i === 0 || path.cost >= paths[i - 1].cost), 'the paths are out of order');
        return y * world.width + x;
      });
      assert.deepEqual(ends.sort(), accepted.sort());
    });
  }
}

export function checkStraightMoves({ world, agent, random, finder, pick }: Subject) {
  const rules = new Rules(world, agent);
  for (let i = 0; i < 30; i++) {
    const from = pick();
    const to = cellNear(world, from, random.pick([1, 3, 3, 8, 30]), random);
    const verdict = straightMove(rules, from, to);
    if (verdict !== 'either')
      about({ from, to }, () => assert.equal(finder.canMoveStraight(from, to), verdict === 'clear'));
  }
}

export function checkSmoothing(subject: Subject) {
  const { world, agent, grid, finder, pick } = subject;
  const from = pick();
  const query = { ...randomConditions(subject, from), nearest: true };
  const rules = rulesFor(world, agent, from, query);
  for (const to of [pick(), pick(), pick()]) {
    const path = finder.findPath(from, to, optionsFor(grid, query));
    const waypoints = finder.smooth(path);
    about({ from, to, ...brief(query), waypoints }, () => {
      checkSmoothed(rules, [...path], waypoints);
      assert.ok(waypoints.length <= path.waypoints().length, 'smoothing added waypoints');
    });
  }
}

/** Makes a few edits to the world and to its grid alike, and to the agent and its pathfinder. */
export function edit(subject: Subject) {
  for (let count = subject.random.between(1, 4); count > 0; count--) {
    for (const one of randomEdits(subject)) {
      editWorld(subject.world, one);
      editGrid(subject.grid, one);
    }
    for (const one of randomAgentEdits(subject)) {
      editAgent(subject.world, subject.agent, one);
      editFinder(subject.finder, one);
    }
  }
}

/** After each round of edits, the pathfinder and one on a fresh grid, asked in opposite orders, agree cell for cell. */
export function checkUnderEdits(subject: Subject) {
  const { world, agent, random, pick } = subject;
  const ask = ({ grid, finder }, { from, to, query }) => ({
    path: plain(finder.findPath(from, to, optionsFor(grid, query))),
    estimate: finder.estimateCost(from, [to].flat()[0]),
    step: finder.nextStep(from, [to].flat()[0]),
    closest: finder.findClosest(from, (x, y) => (x * 7 + y * 3) % 97 === 0, { count: 2 }).map(plain),
  });
  for (let round = 0; round < 4; round++) {
    if (round > 0) edit(subject);
    const questions = Array.from({ length: 4 }, (_, i) => {
      const from = pick();
      const [to, aim] = randomGoals(subject, from);
      return { from, to, query: { ...aim, ...(i % 2 && randomConditions(subject, from)), exact: random.chance(0.6) } };
    });
    const grid = gridOf(world);
    const fresh = { grid, finder: finderOf(grid, agent) };
    const expected = [...questions].reverse().map((question) => ask(fresh, question));
    for (const question of questions) {
      const context = { round, ...question, query: brief(question.query) };
      about(context, () => assert.deepEqual(ask(subject, question), expected.pop()));
    }
    fresh.finder.dispose();
  }
  checkPaths(subject);
}

/** The checks that every rule of the map must pass, each with the share of the trials that it is given. */
export const QUESTIONS = [
  { name: 'paths', check: checkPaths, share: 1 },
  { name: 'reachability and nextStep', check: checkReach, share: 0.5 },
  { name: 'fields', check: checkFields, share: 0.3 },
  { name: 'movement ranges', check: checkRanges, share: 0.3 },
  { name: 'the closest matches', check: checkClosest, share: 0.3 },
  { name: 'answers after edits', check: checkUnderEdits, share: 0.3 },
];

/** Counts for `forSubjects`: `count` trials in all, of which two in five are on maps that need the hierarchy. */
export function spread(count: number): Record<Scale, number> {
  return { tiny: count * 0.3, small: count * 0.3, thin: count * 0.25, large: count * 0.15 };
}
