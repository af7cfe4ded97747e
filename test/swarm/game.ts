// A seeded game that uses all of a swarm at once: mixed radii and speeds, two teams, every order, terrain, thin walls,
// ledges, links and one-way cells, in odd units, under edits, with a `dt` from 1/120 to 1.
import { Grid, Pathfinder, Swarm } from '../../js/index.js';
import { Random } from '../../scenes/random.js';

export const [WALL, MUD, ROAD] = [1, 2, 3];
export const COSTS = { 0: 1, [MUD]: 3, [ROAD]: 0.5 };
/** Kinds of edge: one blocks, and one is priced. */
export const [FENCE, GATE] = [1, 2];
export const DTS = [1 / 120, 1 / 60, 1 / 60, 1 / 30, 0.1, 1];
const RADII = [0.1, 0.2, 0.3, 0.4, 0.4, 0.4, 0.5, 0.5, 0.75, 1, 1.6];
const ONE_WAYS = [['right'], ['down'], ['up', 'up-left', 'up-right', 'left', 'right'], ['down-left']];

export class Game {
  random: Random;
  grid: Grid;
  finder: Pathfinder;
  swarm: Swarm;
  cellSize: number;
  /** Which of the map's rules it uses. */
  has: Record<string, boolean>;
  fields = [];
  /** The one-way cells, by `x,y`. */
  entries = new Map();
  links = [];
  /** By agent: its last order. */
  orders = new Map();

  constructor(seed: number, teams = 2) {
    const random = new Random(seed);
    this.random = random;
    this.teams = teams;
    this.has = Object.fromEntries(['terrain', 'edges', 'links', 'oneWay'].map((rule) => [rule, random.chance(0.5)]));
    this.grid = new Grid(random.between(8, 30), random.between(8, 24));
    this.cellSize = random.pick([1, 1, 16, 0.3, 48]);
    this.finder = new Pathfinder(this.grid, { costs: COSTS, edgeCosts: { [GATE]: 2 }, moves: random.pick([4, 8]) });
    this.swarm = new Swarm(this.finder, { cellSize: this.cellSize });
    const cells = this.grid.width * this.grid.height;
    for (let i = random.below(cells / 12); i > 0; i--) this.edit();
    this.fields = [this.finder.field(this.cell()), this.finder.fleeField(this.cell(), { distance: 6 })];
    this.meetingPoint = this.point();
    for (let i = random.between(2, Math.min(cells / 10, 50)); i > 0; i--) this.add();
  }

  cell() {
    return { x: this.random.below(this.grid.width), y: this.random.below(this.grid.height) };
  }

  /** Many lie on a border or in the middle of a cell. */
  point() {
    const { random, cellSize } = this;
    const { x, y } = this.cell();
    const part = () => random.pick([0, 0.5, 1, random.next(), random.next(), random.next()]);
    return { x: (x + part()) * cellSize, y: (y + part()) * cellSize };
  }

  add() {
    const { random, cellSize } = this;
    const radius = random.pick(RADII) * cellSize;
    const speed = random.pick([0.5, 1, 2, 3, 3, 8]) * cellSize;
    this.ifRoom(() => this.order(this.swarm.add(this.point(), { radius, speed, team: random.below(this.teams) })));
  }

  ifRoom(place) {
    try {
      place();
    } catch (error) {
      if (!/must have room/.test(error.message)) throw error;
    }
  }

  order(agent, kinds = ['moveTo', 'moveTo', 'meet', 'chase', 'follow', 'steer', 'stop', 'hold']) {
    const { random, cellSize } = this;
    const kind = random.pick(kinds);
    const range = random.pick([0, 0, 0, 1, 3.5]) * cellSize;
    const quarry = random.pick([...this.swarm]);
    const point = kind === 'meet' ? this.meetingPoint : this.point();
    if (kind === 'chase' && quarry === agent) return;
    this.orders.set(agent, { kind, range, quarry, point });
    if (kind === 'moveTo' || kind === 'meet') agent.moveTo(point, { range, nearest: random.chance(0.3) });
    else if (kind === 'chase') agent.chase(quarry, { range });
    else if (kind === 'follow') agent.follow(random.pick(this.fields));
    else if (kind === 'steer')
      agent.steer({ x: random.between(-4, 4) * cellSize, y: random.between(-4, 4) * cellSize });
    else agent[kind]();
  }

  edit() {
    const { random, grid, has } = this;
    const cell = this.cell();
    const { x, y } = cell;
    const roll = random.below(10);
    const [width, height] = [grid.width - x, grid.height - y].map((most) => Math.min(random.between(1, 4), most));
    if (roll < 2 && has.terrain) grid.fill(x, y, width, height, random.pick([MUD, ROAD]));
    else if (roll === 2 && has.terrain) this.finder.setExtraCost(x, y, random.pick([0, 1.5, Infinity]));
    else if ((roll === 3 || roll === 4) && has.edges) this.fence(cell, random.chance(0.5) ? [width, 0] : [0, height]);
    else if (roll === 5 && has.links) this.link(cell, this.cell());
    else if (roll === 6 && has.oneWay) {
      this.entries.set(`${x},${y}`, random.pick(ONE_WAYS));
      grid.setEntries(x, y, this.entries.get(`${x},${y}`));
    } else if (roll === 7) grid.fill(x, y, width, height, 0);
    else grid.fill(x, y, random.chance(0.5) ? width : 1, random.chance(0.5) ? height : 1, WALL);
  }

  /** Along the top of a row of cells, or the left of a column. */
  fence({ x, y }, [columns, rows]) {
    const kind = this.random.pick([FENCE, FENCE, GATE, null]);
    const oneWay = this.has.oneWay && this.random.chance(0.3);
    for (let i = 0; i < columns && y > 0; i++)
      this.grid.setEdge({ x: x + i, y }, { x: x + i, y: y - 1 }, kind, { oneWay });
    for (let i = 0; i < rows && x > 0; i++)
      this.grid.setEdge({ x, y: y + i }, { x: x - 1, y: y + i }, kind, { oneWay });
  }

  link(from, to) {
    if (Math.max(Math.abs(from.x - to.x), Math.abs(from.y - to.y)) < 2) return;
    this.grid.link(from, to, { cost: this.random.pick([0.5, 2, 6]), oneWay: this.random.chance(0.5) });
    this.links.push(from, to);
  }

  /** Something that a game does between ticks. Returns whether it was an edit. */
  meddle() {
    const { random, swarm } = this;
    const agent = random.pick([...swarm]);
    const roll = random.below(12);
    if (roll < 3) this.edit();
    else if (roll === 3 || agent === undefined) this.add();
    else if (roll === 4) swarm.remove(agent);
    else if (roll === 5) this.ifRoom(() => agent.teleport(this.point()));
    else if (roll === 6) agent.speed = random.pick([0, 1, 5]) * this.cellSize;
    else if (roll === 7) agent.team = random.below(this.teams);
    else if (roll === 8) random.pick(this.fields).setGoals(this.cell());
    else this.order(agent);
    return roll < 3;
  }

  dispose() {
    this.swarm.dispose();
    for (const field of this.fields) field.dispose();
    this.finder.dispose();
    this.grid.dispose();
  }
}
