// Watches a crowd from outside, and fails at the first tick that breaks a rule. It shares no code with the crowd.
import assert from 'node:assert/strict';
import { Crowd, type Pathfinder, type Unit, type UnitOptions } from '../../js/index.js';
import { editFinder, editGrid, finderOf, gridOf } from '../support/grids.js';
import { hexSteps } from '../support/lattice.js';
import { type Agent, footprintOf, Rules } from '../support/rules.js';
import { type AgentEdit, editAgent } from '../support/trials.js';
import { type Cell, drawWorld, type Edit, editWorld, sameCell, type World } from '../support/world.js';

export const at = (x: number, y: number) => ({ x, y });
export const placeOf = ({ x, y }: Cell) => ({ x, y });
const clamp = (value: number, least: number, most: number) => Math.min(Math.max(value, least), most);

export class Referee {
  readonly world: World;
  readonly grid;
  readonly crowd: Crowd;
  readonly #finders = new Map<Agent, Pathfinder>();
  readonly #rules = new Map<Agent, Rules>();
  readonly #books = new Map<Unit, { agent: Agent; earned: number; spent: number }>();

  constructor(
    world: World | string,
    readonly agent: Agent = {},
    options = {},
  ) {
    this.world = typeof world === 'string' ? drawWorld(world) : JSON.parse(JSON.stringify(world));
    this.grid = gridOf(this.world);
    this.crowd = new Crowd(this.finderOf(agent), options);
  }

  finderOf(agent: Agent) {
    if (!this.#finders.has(agent)) this.#finders.set(agent, finderOf(this.grid, agent));
    return this.#finders.get(agent);
  }

  rulesOf(agent: Agent) {
    if (!this.#rules.has(agent)) this.#rules.set(agent, new Rules(this.world, agent));
    return this.#rules.get(agent);
  }

  add(cell: Cell, { agent = this.agent, ...options }: UnitOptions & { agent?: Agent } = {}) {
    const unit = this.crowd.add(cell, { ...options, finder: this.finderOf(agent) });
    this.#books.set(unit, { agent, earned: 0, spent: 0 });
    return unit;
  }

  agentOf(unit: Unit) {
    return this.#books.get(unit).agent;
  }

  canAdd(cell: Cell, agent: Agent, layer = 0) {
    return (
      this.rulesOf(agent).isOpen(cell) && cellsUnder(agent, cell).every((under) => !this.crowd.unitAt(under, layer))
    );
  }

  edit(edit: Edit) {
    editWorld(this.world, edit);
    editGrid(this.grid, edit);
    this.#rules.clear();
  }

  reprice(agent: Agent, edit: AgentEdit) {
    editFinder(this.finderOf(agent), edit);
    editAgent(this.world, agent, edit);
    this.#rules.clear();
  }

  /** The nearest two cells of two units. */
  facing(unit: Unit, other: Unit) {
    const nearest = (owner: Unit, cell: Cell) => {
      const { width, height } = footprintOf(this.agentOf(owner));
      return at(clamp(cell.x, owner.x, owner.x + width - 1), clamp(cell.y, owner.y, owner.y + height - 1));
    };
    const mine = nearest(unit, other);
    return [mine, nearest(other, mine)];
  }

  /** The gap between two units, as the first counts a range. */
  range(unit: Unit, other: Unit) {
    const agent = this.agentOf(unit);
    const [mine, theirs] = this.facing(unit, other);
    const [across, down] = [Math.abs(mine.x - theirs.x), Math.abs(mine.y - theirs.y)];
    if (agent.moves === 6) return hexSteps(agent, mine, theirs);
    return agent.moves === 8 ? Math.max(across, down) : across + down;
  }

  /** Whether two units overlap, or share a side that no edge blocks, or a diagonal that is legal for the first. */
  touch(unit: Unit, other: Unit) {
    const range = this.range(unit, other);
    if (range !== 1) return range === 0;
    const agent = this.agentOf(unit);
    const rules = this.rulesOf(agent);
    const [mine, theirs] = this.facing(unit, other);
    const [dx, dy] = [theirs.x - mine.x, theirs.y - mine.y];
    if (agent.moves === 6 || dx === 0 || dy === 0) {
      const isTheirs = (cell: Cell) => cellsUnder(this.agentOf(other), other).some((under) => sameCell(under, cell));
      return cellsUnder(agent, unit).some(
        (cell) =>
          isTheirs(at(cell.x + dx, cell.y + dy)) && rules.edgeCost(cell, at(cell.x + dx, cell.y + dy)) < Infinity,
      );
    }
    const corner = at(unit.x + dx, unit.y + dy);
    const sides = [at(corner.x, unit.y), at(unit.x, corner.y)];
    const free = sides.filter((side) => rules.crossesFreely(unit, side) && rules.crossesFreely(side, corner));
    const corners = agent.corners ?? 'avoid';
    return free.filter((side) => corners === 'squeeze' || rules.isOpen(side)).length >= (corners === 'avoid' ? 2 : 1);
  }

  tick(dt = 1) {
    const units = [...this.crowd];
    const before = units.map((unit) => ({ ...placeOf(unit), heading: unit.heading }));
    this.crowd.tick(dt);
    const covered = new Set<string>();
    const passages = new Set<string>();
    for (const [i, unit] of units.entries()) {
      const book = this.#books.get(unit);
      const rules = this.rulesOf(book.agent);
      const from = before[i];
      book.earned += unit.speed * dt;
      for (const cell of cellsUnder(book.agent, unit)) {
        assert(!covered.has(`${unit.layer} ${rules.indexOf(cell)}`), 'footprints overlap');
        assert.equal(this.crowd.unitAt(cell, unit.layer), unit);
        covered.add(`${unit.layer} ${rules.indexOf(cell)}`);
      }
      assert(unit.progress >= 0 && unit.progress <= 1);
      if (sameCell(from, unit)) continue;
      const move = rules.movesFrom(from).find((move) => sameCell(move, unit) && move.direction === unit.heading);
      assert(move, `the move from (${from.x}, ${from.y}) to (${unit.x}, ${unit.y}) is illegal`);
      assert.deepEqual(unit.previous, placeOf(from));
      book.spent += move.cost + rules.turnCost(from.heading, move.direction);
      assert(book.spent <= book.earned * (1 + 1e-5), 'a step was not paid for');
      // Two cells that swap or cross have the same midpoint.
      for (const { x, y } of move.direction ? cellsUnder(book.agent, unit) : []) {
        const midpoint = `${unit.layer} ${2 * x + from.x - unit.x} ${2 * y + from.y - unit.y}`;
        assert(!passages.has(midpoint), 'units swapped or crossed');
        passages.add(midpoint);
      }
    }
  }

  /** Ticks until `done`, and returns how many ticks that took. Fails after `limit`. */
  runUntil(done: () => boolean, limit: number) {
    for (let ticks = 1; ticks <= limit; ticks++) {
      this.tick();
      if (done()) return ticks;
    }
    assert.fail(`not done after ${limit} ticks: the units are at ${this.crowd.positions()}`);
  }

  /** Ticks until no unit is moving, and checks that they then stay as they are. */
  runToRest(limit: number) {
    const ticks = this.runUntil(() => [...this.crowd].every((unit) => unit.state !== 'moving'), limit);
    const look = () => [...this.crowd].map(({ x, y, state }) => `${x} ${y} ${state}`);
    const before = look();
    for (let tick = 0; tick < 40; tick++) {
      this.crowd.tick();
      assert.deepEqual(look(), before, 'a crowd in which nobody was moving has stirred');
    }
    return ticks;
  }

  run(ticks: number) {
    for (let i = 0; i < ticks; i++) this.tick();
  }
}

function cellsUnder(agent: Agent, { x, y }: Cell) {
  const { width, height } = footprintOf(agent);
  return Array.from({ length: width * height }, (_, i) => at(x + (i % width), y + Math.floor(i / width)));
}
