// Holds a swarm to its guarantees, tick by tick, by plain geometry that shares no code with it. Lengths are in cells.
import { COSTS, FENCE } from './game.js';

const ROUNDING = 1e-9;
const DIRECTIONS = [
  ['up-left', 'up', 'up-right'],
  ['left', null, 'right'],
  ['down-left', 'down', 'down-right'],
];

function check(holds, fault, ...details) {
  if (!holds) throw new Error(`${fault}: ${JSON.stringify(details)}`);
}

const between = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
const cellOf = ({ x, y }) => ({ x: Math.floor(x), y: Math.floor(y) });

function toBox({ x, y }, left, top, width, height) {
  return Math.hypot(Math.max(left - x, x - left - width, 0), Math.max(top - y, y - top - height, 0));
}

function* cellsNear({ x, y }, reach) {
  for (let row = Math.floor(y - reach); row <= y + reach; row++) {
    for (let column = Math.floor(x - reach); column <= x + reach; column++) yield { x: column, y: row };
  }
}

export class Referee {
  constructor(game) {
    this.game = game;
  }

  costAt({ x, y }) {
    const { grid, finder } = this.game;
    if (x < 0 || y < 0 || x >= grid.width || y >= grid.height) return Infinity;
    return (COSTS[grid.get(x, y)] ?? Infinity) + finder.getExtraCost(x, y);
  }

  isFenced(a, b) {
    return this.costAt(a) < Infinity && this.costAt(b) < Infinity && this.game.grid.getEdge(a, b) === FENCE;
  }

  discs() {
    const { swarm, cellSize } = this.game;
    return Array.from(swarm, (agent) => {
      const [x, y, radius] = [agent.x, agent.y, agent.radius].map((length) => length / cellSize);
      return { agent, x, y, radius };
    });
  }

  /** The distance from a point to the nearest blocked cell or thin wall, if that is within `reach`. */
  clearance(point, reach) {
    let least = reach;
    for (const cell of cellsNear(point, reach)) {
      const { x, y } = cell;
      if (this.costAt(cell) === Infinity) least = Math.min(least, toBox(point, x, y, 1, 1));
      for (const [next, width, height] of [
        [{ x: x + 1, y }, 0, 1],
        [{ x, y: y + 1 }, 1, 0],
      ]) {
        const isWall = this.isFenced(cell, next) && this.isFenced(next, cell);
        if (isWall) least = Math.min(least, toBox(point, next.x, next.y, width, height));
      }
    }
    return least;
  }

  /** Whether the middle of a cell, with some margin, has room for a disc. */
  hasRoomFor(disc, discs) {
    const { width, height } = this.game.grid;
    return Array.from({ length: width * height }, (_, i) => ({
      x: (i % width) + 0.5,
      y: Math.floor(i / width) + 0.5,
    })).some(
      (spot) =>
        this.clearance(spot, disc.radius + 0.3) >= disc.radius + 0.3 &&
        discs.every((other) => between(other, spot) > disc.radius + other.radius + 0.3),
    );
  }

  checkPlaces(discs = this.discs()) {
    for (const [i, disc] of discs.entries()) {
      const isClear = this.clearance(disc, disc.radius) >= disc.radius - ROUNDING;
      check(isClear || this.buried?.has(disc.agent) || !this.hasRoomFor(disc, discs), 'in a wall', disc);
      if (!isClear) this.buried = new Set([...(this.buried ?? []), disc.agent]);
      for (const other of discs.slice(0, i)) {
        check(between(disc, other) >= 0.9 * (disc.radius + other.radius), 'too near', disc, other);
      }
    }
  }

  /** Whether a centre may go from a cell to a neighbour: by that move, or round by a side. */
  mayEnter(from, to) {
    const [dx, dy] = [to.x - from.x, to.y - from.y];
    const admits = this.game.entries.get(`${to.x},${to.y}`)?.includes(DIRECTIONS[dy + 1][dx + 1]) ?? true;
    if (dx === 0 || dy === 0) return admits && this.costAt(to) < Infinity && !this.isFenced(from, to);
    const sides = [
      { x: to.x, y: from.y },
      { x: from.x, y: to.y },
    ];
    const isOpen = (side) => !this.isFenced(from, side) && !this.isFenced(side, to);
    return (
      (admits && sides.every(isOpen)) || sides.some((side) => this.mayEnter(from, side) && this.mayEnter(side, to))
    );
  }

  checkMove(before, after, dt) {
    const { agent } = after;
    const { cellSize, links } = this.game;
    const walk = { x: (agent.velocity.x * dt) / cellSize, y: (agent.velocity.y * dt) / cellSize };
    const walked = Math.hypot(walk.x, walk.y);
    const credit = (agent.speed / cellSize) * dt;
    const isOneStep = credit / Math.min(...Object.values(COSTS)) <= 0.075 && this.isOneRound;
    const reach = isOneStep ? 0 : 2 * credit;
    if (between({ x: before.x + walk.x, y: before.y + walk.y }, after) > ROUNDING) {
      const atLink = links.some((end) => between(before, end) <= 2 * credit + 1.5 * Math.ceil(2 * before.radius));
      check(atLink, 'moved by other than its velocity', before, after);
      return;
    }
    const cheapest = Math.min(...Array.from(cellsNear(before, reach + ROUNDING), (cell) => this.costAt(cell)));
    check(
      walked <= (credit / cheapest) * (1 + ROUNDING) || (links.length > 0 && !isOneStep),
      'too fast',
      before,
      after,
      dt,
    );
    check(walked === 0 || this.game.orders.get(agent)?.kind !== 'hold', 'a holder moved', before, after);
    const [from, to] = [before, after].map(cellOf);
    const isOnBorder = [before.x, before.y, after.x, after.y].some((v) => Math.abs(v - Math.round(v)) < ROUNDING);
    check(
      !isOneStep || isOnBorder || between(from, to) === 0 || this.mayEnter(from, to),
      'the wrong way',
      before,
      after,
    );
  }

  checkState({ agent }) {
    const { kind, range, quarry, point } = this.game.orders.get(agent) ?? {};
    const slack = ROUNDING * this.game.cellSize;
    if (kind === 'chase' && agent.state !== 'idle') {
      const gap = between(agent, quarry) - agent.radius - quarry.radius;
      check(!agent.arrived || gap <= range + slack, 'arrived out of range', agent, quarry);
      check(
        agent.arrived || range > 0 || gap > -slack || this.game.has.oneWay || this.buried,
        'touches, but has not arrived',
        agent,
        quarry,
      );
    }
    if ((kind === 'moveTo' || kind === 'meet') && agent.arrived) {
      const spot = { x: point.x / this.game.cellSize, y: point.y / this.game.cellSize };
      const radius = agent.radius / this.game.cellSize;
      const fits = this.clearance(spot, 1.5 * Math.ceil(2 * radius)) >= 1.5 * Math.ceil(2 * radius);
      check(!fits || between(agent, point) <= range + slack, 'arrived elsewhere', agent, point);
    }
  }

  /** Call it after an edit. Only those that a wall has risen on may have moved. */
  noteEdit() {
    const before = this.discs();
    const isClear = before.map((disc) => this.clearance(disc, disc.radius) >= disc.radius - 1e-12);
    this.game.swarm.tick(0);
    this.buried = undefined;
    for (const [i, disc] of this.discs().entries()) {
      check(!isClear[i] || between(before[i], disc) === 0, 'moved by an edit elsewhere', before[i], disc);
    }
  }

  tick(dt) {
    const before = this.discs();
    this.isOneRound = before.every(({ agent }) => (agent.speed / this.game.cellSize) * dt <= 0.075);
    this.game.swarm.tick(dt);
    const after = this.discs();
    this.checkPlaces(after);
    for (const [i, disc] of after.entries()) {
      this.checkMove(before[i], disc, dt);
      this.checkState(disc);
    }
  }
}

/** Plays a game with all kinds of meddling. */
export function playRefereed(game, ticks, dts) {
  const referee = new Referee(game);
  referee.checkPlaces();
  for (let tick = 0; tick < ticks; tick++) {
    if (game.random.chance(0.25) && game.meddle()) referee.noteEdit();
    referee.checkPlaces();
    referee.tick(game.random.pick(dts));
  }
}

/** Ticks until no agent is moving. Returns how long that took, or Infinity past the limit. */
export function runToRest(swarm, dt, limit) {
  for (let time = 0; time < limit; time += dt) {
    swarm.tick(dt);
    if (![...swarm].some(({ state }) => state === 'moving')) return time + dt;
  }
  return Infinity;
}
