// `ties: 'line'` chooses among equally cheap ways, and changes no cost.
import { describe, expect, it } from 'vitest';
import { Crowd, Grid, Pathfinder } from '../../js/index.js';
import { Random } from '../../scenes/random.js';
import { randomCell, SEED, SOAK } from '../support/arbitraries.js';
import { finderOf } from '../support/grids.js';
import { centreOf } from '../support/lattice.js';
import { placements } from '../support/placements.js';
import { forSubjects, QUESTIONS, spread, trailOf } from '../support/questions.js';
import { expectError } from '../support/refusals.js';
import { type Agent, Rules } from '../support/rules.js';
import { MAP_RULES } from '../support/trials.js';
import { assertClose, walk } from '../support/validate.js';
import { at, blankWorld, type Cell } from '../support/world.js';
import { about, plain } from './helpers.js';

/** The farthest that `cells` stray from the line between their ends. */
function straying(agent: Agent, cells: Cell[]) {
  const centres = cells.map((cell) => centreOf(agent, cell));
  const [a, b] = [centres[0], centres.at(-1)];
  const areas = centres.map(({ x, y }) => Math.abs((x - a.x) * (b.y - a.y) - (y - a.y) * (b.x - a.x)));
  return Math.max(...areas) / (Math.hypot(b.x - a.x, b.y - a.y) || 1);
}

function unitTrail(finder: Pathfinder, from: Cell, to: Cell) {
  const crowd = new Crowd(finder);
  const unit = crowd.add(from);
  unit.moveTo(to);
  return trailOf(from, (cell) => {
    // Half a cell a tick skips none, and no step here takes ten.
    for (let tick = 0; tick < 10; tick++) {
      crowd.tick(0.5);
      if (unit.x !== cell.x || unit.y !== cell.y) return at(unit.x, unit.y);
    }
    return null;
  });
}

const WAYS = {
  findPath: (finder, from, to) => [...finder.findPath(from, to)],
  'a portal path': (finder, from, to) => [...finder.findPath(from, to, { exact: false })],
  nextStep: (finder, from, to) => trailOf(from, (cell) => finder.nextStep(cell, to)),
  "a movement range's path": (finder, from, to) => [
    ...finder.movementRange(from, finder.estimateCost(from, to) + 1).pathTo(to),
  ],
  "a field's path": (finder, from, to) => [...finder.field(to).pathFrom(from)],
  "a field's steps": (finder, from, to) => {
    const field = finder.field(to);
    return trailOf(from, (cell) => field.nextStep(cell));
  },
  'a unit': unitTrail,
};

describe.each([
  { moves: 4 },
  { moves: 8 },
  { moves: 8, diagonalCost: 1 },
  { moves: 8, size: 2, costs: { 0: 1.5, 2: 1 } },
  { moves: 6, layout: 'odd-r' },
  { moves: 6, layout: 'even-q' },
] as Agent[])('over open ground, for %j', (agent) => {
  const rules = new Rules(blankWorld(130, 100), agent);

  it.each(Object.entries(WAYS))('%s is shortest and keeps within two cells of the line', (_, wayOf) => {
    const random = new Random(SEED);
    const grid = new Grid(130, 100);
    const [finder, usual] = [finderOf(grid, { ...agent, ties: 'line' }), finderOf(grid, agent)];
    const pick = () => randomCell({ width: 129, height: 99 }, random);
    const trips = [[at(0, 0), at(90, 35)], ...Array.from({ length: 8 * SOAK }, () => [pick(), pick()])];
    for (const [from, to] of trips) {
      about({ from, to }, () => {
        const cells = wayOf(finder, from, to);
        expect(cells.at(-1)).toEqual(to);
        expect(straying(agent, cells)).toBeLessThanOrEqual(2);
        assertClose(walk(rules, cells), usual.findPath(from, to, { exact: true }).cost);
      });
    }
  });
});

it.each([4, 8])('an army on one field does not fall into single file (%i moves)', (moves) => {
  for (const { grid, place } of placements(blankWorld(50, 25), 8)) {
    const field = new Pathfinder(grid, { moves, ties: 'line' }).field(place(at(47, 12)));
    for (let y = 2; y <= 22; y += 2) {
      expect(straying({}, [...field.pathFrom(place(at(2, y)))])).toBeLessThanOrEqual(2);
    }
  }
});

it.each(QUESTIONS)('$name still equal the oracle', ({ check, share }) => {
  forSubjects(['ties'], spread(8 * share), check);
  forSubjects([...MAP_RULES, 'ties'], spread(8 * share), check);
});

it("the default is 'turns', and other values are refused", () => {
  const pathWith = (ties) => plain(new Pathfinder(new Grid(30, 30), { ties }).findPath(at(0, 0), at(29, 11)));
  expect(pathWith('turns')).toEqual(pathWith(undefined));
  expect(pathWith('line')).not.toEqual(pathWith(undefined));
  expectError(() => pathWith('straight'), RangeError, 'ties', '"straight"', '"line"');
  expectError(() => pathWith(true), TypeError, 'ties');
});
