// The oracle's optional rules, against small examples worked out from the documented wording, and against each other.
import { describe, expect, it } from 'vitest';
import { Grid } from '../../js/index.js';
import { cellPicker, randomCell, runs } from './arbitraries.js';
import { editGrid, gridOf } from './grids.js';
import { centreOf, directionsOf, HEX_LAYOUTS, hexSteps, squaredDistance, stepFrom } from './lattice.js';
import { canSee, straightMove } from './lines.js';
import { areasOf, costsFrom, costsTo, solve } from './oracle.js';
import { type Agent, Rules } from './rules.js';
import { forTrials, MAP_RULES, randomEdits, randomExtraCost } from './trials.js';
import { assertClose, checkGoalIndex, checkSmoothed } from './validate.js';
import { at, blankWorld, cellsIn, cellsOf, drawWorld, editWorld, withEdges } from './world.js';

const ODD_R: Agent = { moves: 6, layout: 'odd-r' };

/** The price of the one step between two cells, written as in `cellsIn`. */
function stepCost(world, agent: Agent, step: string) {
  const [from, to] = cellsIn(step);
  return new Rules(world, agent).movesFrom(from).find(({ x, y }) => x === to.x && y === to.y)?.cost ?? Infinity;
}

describe('hexes', () => {
  it.each([
    ['odd-r', 'up-right 21 right 32 down-right 23 down-left 13 left 12 up-left 11'],
    ['even-r', 'up-right 31 right 32 down-right 33 down-left 23 left 12 up-left 21'],
    ['odd-q', 'up 21 up-right 31 down-right 32 down 23 down-left 12 up-left 11'],
    ['even-q', 'up 21 up-right 32 down-right 33 down 23 down-left 13 up-left 12'],
  ] as const)('%s gives (2, 2) the neighbours %s', (layout, expected) => {
    const moves = new Rules(blankWorld(5, 5), { moves: 6, layout }).movesFrom(at(2, 2));
    expect(moves.map(({ direction, x, y }) => `${direction} ${x}${y}`).join(' ')).toBe(expected);
    expect(moves.map(({ cost }) => cost)).toEqual([1, 1, 1, 1, 1, 1]);
  });

  it.each(HEX_LAYOUTS)('%s measures by steps and by centres', (layout) => {
    const agent: Agent = { moves: 6, layout };
    const world = blankWorld(9, 9);
    for (const from of [at(4, 4), at(3, 5)]) {
      expect(cellsOf(world).map((cell) => hexSteps(agent, from, cell))).toEqual([...costsFrom(world, agent, from)]);
      for (const cell of cellsOf(world)) {
        const [a, b] = [centreOf(agent, from), centreOf(agent, cell)];
        expect(squaredDistance(agent, from, cell)).toBeCloseTo((a.x - b.x) ** 2 + (a.y - b.y) ** 2);
      }
      for (const direction of directionsOf(agent)) {
        expect(squaredDistance(agent, from, stepFrom(agent, from, direction))).toBe(1);
      }
    }
  });

  it('charge two thirds of turnCost for each 60°', () => {
    const headings = ['right', 'down-right', 'up-left', 'left'] as const;
    const costs = headings.map((heading) =>
      solve(blankWorld(2, 1), { ...ODD_R, turnCost: 3 }, at(0, 0), at(1, 0), { heading }),
    );
    expect(costs.map(({ cost }) => cost)).toEqual([1, 3, 5, 7]);
  });

  it('count range in steps, and find the nearest by true centres', () => {
    expect(solve(blankWorld(5, 5), ODD_R, at(0, 0), at(2, 4), { range: 3 }).cost).toBe(1);
    // The goal's row is shifted right, so (1, 2) touches it and (0, 2) does not.
    expect(solve(drawWorld('### ### ..#'), ODD_R, at(0, 2), at(1, 1), { nearest: true })).toMatchObject({
      cost: 1,
      gap: 1,
    });
  });

  it('heed only the edges between hexes that touch', () => {
    const world = withEdges(blankWorld(3, 3), { 1: '11-22 11-02', 2: '11-20' });
    const agent = { ...ODD_R, edgeCosts: { 2: 5 } };
    expect(['11 22', '11 20', '11 12'].map((step) => stepCost(world, agent, step))).toEqual([Infinity, 6, 1]);
    expect(new Rules(world, agent).edges).toHaveLength(2);
    expect(new Rules(world, { moves: 8 }).edges).toEqual([]);
  });
});

it('diagonalCost is the length of a diagonal step', () => {
  const cost = (diagonalCost) =>
    solve(blankWorld(4, 3), { moves: 8, diagonalCost, costs: { 0: 2 } }, at(0, 0), at(3, 2)).cost;
  expect([1, 1.5, 2].map(cost)).toEqual([6, 8, 10]);
});

describe('edges', () => {
  it('block unless their kind has a price, which a straight step adds in either direction', () => {
    const world = withEdges(drawWorld('.2'), { 7: '00-10' });
    const costs = { 0: 1, 2: 3 };
    const prices = [undefined, { 7: 0 }, { 7: 2.5 }, (kind) => kind];
    expect(prices.map((edgeCosts) => stepCost(world, { costs, edgeCosts }, '00 10'))).toEqual([Infinity, 3, 5.5, 10]);
    expect(stepCost(world, { costs, edgeCosts: { 7: 2.5 } }, '10 00')).toBe(3.5);
  });

  it('close a position only from inside its footprint, and only if they block', () => {
    const world = withEdges(blankWorld(4, 3), { 1: '10-20', 2: '01-02' });
    const rules = new Rules(world, { size: 2, edgeCosts: { 2: 9 } });
    expect(cellsOf(world).filter((cell) => rules.isOpen(cell))).toEqual(cellsIn('00 20 01 11 21'));
  });

  it('charge a wide agent once, for the dearest that its leading side crosses', () => {
    const world = withEdges(blankWorld(4, 2), { 2: '10-20', 3: '11-21' });
    const agent = { size: 2, edgeCosts: { 2: 4, 3: 7 } };
    expect(['00 10', '10 20', '20 10', '10 00'].map((step) => stepCost(world, agent, step))).toEqual([8, 1, 8, 1]);
    const column = { size: { width: 1, height: 2 } };
    expect(stepCost(withEdges(blankWorld(2, 2), { 1: '01-11' }), column, '00 10')).toBe(Infinity);
  });

  it.each([
    ['.. ..', {}, 'avoid cut squeeze'],
    ['.. ..', { 0: '00-10 00-01' }, 'avoid cut squeeze'],
    ['.. ..', { 1: '00-11 10-01' }, 'avoid cut squeeze'],
    ['.. ..', { 1: '00-10' }, 'cut squeeze'],
    ['.. ..', { 2: '10-11' }, 'cut squeeze'],
    ['.# ..', { 1: '00-10' }, 'cut squeeze'],
    ['.. #.', { 2: '00-10' }, 'squeeze'],
    ['.# #.', { 1: '00-10' }, 'squeeze'],
    ['.. ..', { 1: '00-10', 2: '01-11' }, ''],
  ])('on %s with %o leave the diagonal to: %s', (drawing, edges, expected) => {
    const world = withEdges(drawWorld(drawing), edges);
    const passing = (['avoid', 'cut', 'squeeze'] as const).filter(
      (corners) => stepCost(world, { moves: 8, corners, edgeCosts: { 0: 0, 2: 5 } }, '00 11') === Math.SQRT2,
    );
    expect(passing.join(' ')).toBe(expected);
  });

  it("price or block a link of their kind, and no other link's way", () => {
    const world = withEdges(drawWorld('.#.'), { 1: '00-10' });
    editWorld(world, { kind: 'link', from: at(0, 0), to: at(2, 0), cost: 2, oneWay: false, edgeKind: 5 });
    const prices = [{}, { 5: 0 }, { 5: 3 }];
    expect(prices.map((edgeCosts) => stepCost(world, { edgeCosts }, '20 00'))).toEqual([Infinity, 2, 5]);
  });
});

describe('extraCost', () => {
  it('adds up, in either form, and opens no wall', () => {
    const list = cellsIn('10 10 20 00').map((cell) => ({ ...cell, cost: 2 }));
    for (const extraCost of [list, Uint8Array.of(2, 4, 2, 0)]) {
      expect([...costsFrom(drawWorld('...#'), {}, at(0, 0), { extraCost })]).toEqual([0, 5, 8, Infinity]);
      expect([...costsTo(drawWorld('...#'), {}, [at(0, 0)], { extraCost })]).toEqual([0, 3, 8, Infinity]);
    }
  });

  it('makes a position cost the dearest sum, not the dearest tile and the dearest extra', () => {
    const agent = { size: 2, costs: { 0: 1, 5: 5 } };
    const cost = (extra) =>
      solve(drawWorld('..5 ...'), agent, at(0, 0), at(1, 0), { extraCost: [{ x: 2, y: 1, cost: extra }] });
    expect([cost(3).cost, cost(6).cost]).toEqual([5, 7]);
  });
});

describe('sight', () => {
  it.each([
    ['#.#', {}, {}, '00 20', true],
    ['.#.', {}, {}, '00 20', false],
    ['.# ..', {}, {}, '00 11', true],
    ['.# #.', {}, {}, '00 11', false],
    ['.#. ... .#.', {}, {}, '00 22', true],
    ['.#. ...', {}, {}, '00 21', false],
    ['..#. .#..', {}, {}, '00 31', false],
    ['..#. ....', {}, { size: 2 }, '00 31', true],
    ['..', { 1: '00-10' }, {}, '00 10', false],
    ['..', { 1: '00-10' }, { edgeCosts: { 1: 9 } }, '00 10', true],
    ['.. ..', { 1: '00-10 10-11' }, {}, '00 11', true],
    ['.. #.', { 1: '10-11' }, {}, '00 11', false],
    ['.. #. ..', {}, ODD_R, '10 12', true],
    ['.. ## ..', {}, ODD_R, '10 12', false],
    ['.. .. ..', { 1: '01-11' }, ODD_R, '10 12', true],
    ['.. #. ..', { 1: '11-12' }, ODD_R, '10 12', false],
    ['.. #. ..', {}, ODD_R, '00 02', false],
    ['.# .# #.', {}, ODD_R, '00 12', true],
    ['.. #. ..', {}, ODD_R, '00 12', false],
  ])('on %s with edges %o, for %o, from and to %s, is %s', (drawing, edges, agent, ends, expected) => {
    const rules = new Rules(withEdges(drawWorld(drawing), edges), agent);
    const [from, to] = cellsIn(ends);
    expect([canSee(rules, from, to), canSee(rules, to, from)]).toEqual([expected, expected]);
  });

  it("narrows range to where the goal is seen, by the agent's own eyes or another's", () => {
    const cost = (sight) => solve(drawWorld('..2. ....'), {}, at(0, 0), at(3, 0), { range: 4, sight }).cost;
    expect([false, true, { costs: { 0: 1, 2: 1 } }].map(cost)).toEqual([0, 3, 0]);
  });

  it("looks from the footprint's nearest cell", () => {
    expect(solve(drawWorld('..## ....'), { size: 2 }, at(0, 0), at(3, 1), { range: 2, sight: true }).cost).toBe(0);
  });
});

it.each([
  ['... ...', { 1: '10-20' }, {}, '00 20', 'blocked'],
  ['... ...', { 1: '10-11' }, {}, '00 20', 'clear'],
  ['... ...', { 1: '00-01' }, {}, '00 21', 'blocked'],
  ['... ...', { 2: '10-20' }, {}, '00 21', 'clear'],
  ['... ...', { 1: '11-21' }, { size: 2 }, '00 10', 'blocked'],
  ['.. ..', { 1: '00-10' }, { moves: 8 }, '00 11', 'blocked'],
  ['.. ..', { 1: '00-10' }, { moves: 8, corners: 'cut' }, '00 11', 'clear'],
  ['.. ..', { 2: '00-10' }, { moves: 8 }, '00 11', 'either'],
  ['.# .# #.', {}, ODD_R, '00 12', 'clear'],
  ['.. .. ..', {}, ODD_R, '10 12', 'clear'],
  ['.. #. ..', {}, ODD_R, '10 12', 'either'],
  ['.. ## ..', {}, ODD_R, '10 12', 'blocked'],
])('a straight move on %s with edges %o, for %o, from and to %s, is %s', (drawing, edges, agent, ends, expected) => {
  const rules = new Rules(withEdges(drawWorld(drawing), edges), { ...agent, edgeCosts: { 2: 5 } });
  const [from, to] = cellsIn(ends);
  expect(straightMove(rules, from, to)).toBe(expected);
});

it('areas are joined by one-way steps and links, and by no closed position', () => {
  const world = withEdges(drawWorld('..#..#.'), { 1: '30-40' });
  editWorld(world, { kind: 'entries', x: 1, y: 0, directions: [] });
  editWorld(world, { kind: 'link', from: at(6, 0), to: at(0, 0), cost: 1, oneWay: true });
  editWorld(world, { kind: 'link', from: at(5, 0), to: at(4, 0), cost: 1, oneWay: true });
  expect(areasOf(world, {})).toEqual([0, 0, -1, 3, 4, -1, 0]);
});

it('goalCosts start each goal at its own cost, which a cheaper goal may undercut', () => {
  expect([...costsTo(blankWorld(5, 1), {}, cellsIn('00 40 10'), { goalCosts: [0, 2.5, 9] })]).toEqual([
    0, 1, 2, 3, 2.5,
  ]);
});

describe('the validator refuses', () => {
  it('a goalIndex that names the wrong goal', () => {
    const check = (goalIndex, complete) => () =>
      checkGoalIndex(blankWorld(5, 1), {}, Object.assign(cellsIn('00 10'), { goalIndex, complete }), cellsIn('40 20'), {
        range: 1,
      });
    for (const complete of [true, false]) {
      expect(check(1, complete)).not.toThrow();
      for (const wrong of [0, 2, -1, undefined]) expect(check(wrong, complete)).toThrow(/goalIndex/);
    }
  });

  it('a shortcut across a wall, an edge or dearer ground', () => {
    const agent = { costs: { 0: 1, 2: 2 }, edgeCosts: { 2: 1 } };
    const check = (drawing, edges) => () =>
      checkSmoothed(new Rules(withEdges(drawWorld(drawing), edges), agent), cellsIn('00 10 20 21'), cellsIn('00 21'));
    expect(check('... ...', {})).not.toThrow();
    expect(check('... .#.', {})).toThrow(/not clear/);
    expect(check('... ...', { 2: '11-21' })).toThrow(/not clear/);
    expect(check('... .2.', {})).toThrow(/dearer/);
  });
});

describe('with all the rules mixed', () => {
  it('costs are the same forward and backward, sight is symmetric, and most trips have a route', () => {
    let [trips, routes] = [0, 0];
    forTrials('small', MAP_RULES, runs(60), (trial) => {
      const { world, random } = trial;
      const agent = { ...trial.agent, turnCost: 0 };
      const rules = new Rules(world, agent);
      const pick = cellPicker(world, agent, random);
      const [from, to, extraCost] = [pick(), pick(), randomExtraCost(trial)];
      const forward = rules.isOpen(from) ? costsFrom(world, agent, from, { extraCost })[rules.indexOf(to)] : Infinity;
      assertClose(costsTo(world, agent, [to], { extraCost })[rules.indexOf(from)], forward);
      trips++;
      if (forward < Infinity) routes++;
      for (let i = 0; i < 10; i++) {
        const other = randomCell(world, random);
        expect(canSee(rules, from, other)).toBe(canSee(rules, other, from));
      }
    });
    expect(routes / trips).toBeGreaterThan(0.5);
  });

  it('an edited Grid, one made afresh from the edited world, and a reopened one save the same bytes', () => {
    forTrials('small', ['edges', 'oneWayEdges'], runs(30), (trial) => {
      const grid = gridOf(trial.world);
      for (const edit of Array.from({ length: 8 }, () => randomEdits(trial)).flat()) {
        editWorld(trial.world, edit);
        editGrid(grid, edit);
      }
      expect(grid.toBytes()).toEqual(gridOf(trial.world).toBytes());
      expect(Grid.fromBytes(grid.toBytes()).toBytes()).toEqual(grid.toBytes());
    });
  });
});
