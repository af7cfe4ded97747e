import { MAX_RADIUS, MIN_RADIUS } from '../../assembly/swarm/terms.js';
import { checkNumber, checkOptions, reject } from '../checks.js';
import { attempt } from '../engine/residents.js';
import { kernels, staging, views } from '../engine/runtime.js';
import type { Point } from '../geometry.js';
import { internal, isBuiltIn, Resource } from '../internal.js';
import { MAX_CELL_SIZE, MAX_DT, MIN_CELL_SIZE } from '../limits.js';
import { checkTeam } from '../movers.js';
import { Pathfinder } from '../pathfinder.js';
import { checkMember, checkSpeed, layout, rejectNoRoom, SwarmAgent } from './agent.js';
import { SwarmStore } from './store.js';

/** Options of a {@link Swarm}. */
export interface SwarmOptions {
  /** The side of a cell in the game's units, such as pixels. All of the swarm's points and lengths are in those. Default 1. */
  cellSize?: number;
}

/** Options of {@link Swarm.add}. */
export interface SwarmAgentOptions {
  /** From 0.1 to 4 cells. Default 0.4 of a cell. */
  radius?: number;
  /** Distance in a unit of time on ground of cost 1. Dearer ground is slower in proportion. Default one cell. */
  speed?: number;
  /** A 32-bit integer. Agents of one team are allies, and all others are enemies. Default 0. */
  team?: number;
}

/** Options of {@link Swarm.near}. */
export interface SwarmNearOptions {
  /** A team. Only agents of the others are listed. */
  enemyOf?: number;
}

const DEFAULT_RADIUS = 0.4;
/** Radii this near a whole number of tenths of a cell are taken to be that, so that a door fits alike in any units. */
const ROUNDING = 1e-11;

/** Returns it in cells. */
function checkRadius(radius: number, cellSize: number): number {
  const tenths = typeof radius === 'number' ? (10 * radius) / cellSize : Number.NaN;
  const cells = (Math.abs(tenths - Math.round(tenths)) < ROUNDING ? Math.round(tenths) : tenths) / 10;
  if (cells >= MIN_RADIUS && cells <= MAX_RADIUS) return cells;
  return reject(
    'radius',
    radius,
    `a number from ${MIN_RADIUS * cellSize} to ${MAX_RADIUS * cellSize}`,
    typeof radius === 'number',
  );
}

/**
 * Round agents that move freely on one grid, in the game's own units. They overlap no wall, and each other by a tenth at
 * most. The same sequence of calls gives the same positions, on any machine.
 */
export class Swarm extends Resource implements Iterable<SwarmAgent> {
  readonly #store: SwarmStore;
  /** By id, in the order of adding. */
  readonly #agents = new Map<number, SwarmAgent>();
  #nextId = 0;

  /** `finder` gives the grid, the costs and the edges. Its size must be 1, and its cells square. */
  constructor(finder: Pathfinder, options: SwarmOptions = {}) {
    super();
    if (!(finder instanceof Pathfinder)) reject('finder', finder, 'a Pathfinder');
    const { clearance } = finder[internal];
    const { width, height, layout: hexes } = clearance.agent;
    if (width * height > 1) reject('finder.size', Math.max(width, height), '1, as each agent has a radius', true);
    if (hexes !== undefined) throw new RangeError('finder must have square cells, but is on hexes');
    checkOptions(options, ['cellSize']);
    const { cellSize = 1 } = options;
    this.#store = new SwarmStore(clearance, checkNumber('cellSize', cellSize, MIN_CELL_SIZE, MAX_CELL_SIZE));
  }

  /** The number of agents. */
  get size(): number {
    this.#store.checkUsable();
    return this.#agents.size;
  }

  /** Adds a stopped agent. A spot that is taken or in a wall gives way to the nearest free one. */
  add(point: Point, options: SwarmAgentOptions = {}): SwarmAgent {
    const swarm = this.#store;
    const { cellSize } = swarm;
    swarm.checkUsable();
    const spot = swarm.checkPoint('point', point);
    checkOptions(options, ['radius', 'speed', 'team']);
    const { radius = DEFAULT_RADIUS * cellSize, speed = cellSize, team = 0 } = options;
    const cells = checkRadius(radius, cellSize);
    checkSpeed(speed, swarm);
    checkTeam('team', team);
    const id = this.#nextId;
    const address = attempt(() => {
      swarm.sync();
      return kernels().addAgent(swarm.address, id, spot.x, spot.y, cells, speed / cellSize, team);
    }, null);
    if (address === 0) rejectNoRoom(spot, radius);
    const width = Math.ceil(2 * cells);
    const agent = new SwarmAgent({ swarm, id, address, width, radius, speed, team, field: null, remains: null });
    swarm.countWidth(width, 1);
    this.#agents.set(this.#nextId++, agent);
    return agent;
  }

  /** Takes `agent` out. Those that chase it stop. Removing it twice is a `RangeError`. */
  remove(agent: SwarmAgent): void {
    const swarm = this.#store;
    const ties = checkMember('agent', agent, swarm);
    ties.remains = { x: agent.x, y: agent.y };
    kernels().removeAgent(swarm.address, ties.address);
    ties.address = 0;
    swarm.noteVacancy();
    swarm.unfollow(ties);
    swarm.countWidth(ties.width, -1);
    this.#agents.delete(ties.id);
  }

  /** The agents whose centres lie within `distance` of `point`, walls or not. The nearest come first, and among equals the oldest. */
  near(point: Point, distance: number, options: SwarmNearOptions = {}): SwarmAgent[] {
    const swarm = this.#store;
    swarm.checkUsable();
    const { x, y } = swarm.checkPoint('point', point);
    checkNumber('distance', distance, 0, Infinity);
    checkOptions(options, ['enemyOf']);
    const { enemyOf } = options;
    if (enemyOf !== undefined) checkTeam('enemyOf', enemyOf);
    const out = attempt(staging, Int32Array.BYTES_PER_ELEMENT * this.#agents.size);
    const count = kernels().listAgentsNear(swarm.address, x, y, distance, out);
    const { ints, doubles } = views();
    const found: { agent: SwarmAgent; id: number; away: number }[] = [];
    for (let i = 0; i < count; i++) {
      const agent = this.#agents.get(ints[(out >>> 2) + i]) as SwarmAgent;
      const { id, address, team } = agent[internal];
      const at = (address + layout().x) >>> 3;
      const [dx, dy] = [doubles[at] - x, doubles[at + 1] - y];
      const away = Math.sqrt(dx * dx + dy * dy);
      if (away <= distance && team !== enemyOf) found.push({ agent, id, away });
    }
    return found.sort((a, b) => a.away - b.away || a.id - b.id).map(({ agent }) => agent);
  }

  /** x and y of each agent in turn, in the order of iteration. */
  positions(): Float64Array;
  /** The same, written to the start of `out`, which is returned. */
  positions<Out extends Float32Array | Float64Array | number[]>(out: Out): Out;
  positions(out: Float32Array | Float64Array | number[] = new Float64Array(2 * this.size)): ArrayLike<number> {
    const length = 2 * this.size;
    if (!Array.isArray(out)) {
      if (!isBuiltIn(out, 'Float32Array') && !isBuiltIn(out, 'Float64Array')) {
        reject('out', out, 'an array, a Float32Array or a Float64Array');
      }
      if (out.length < length) reject('out.length', out.length, `at least ${length}, two for each agent`, true);
    }
    const { doubles } = views();
    const { x } = layout();
    let i = 0;
    for (const agent of this.#agents.values()) {
      const at = (agent[internal].address + x) >>> 3;
      out[i++] = doubles[at];
      out[i++] = doubles[at + 1];
    }
    return out;
  }

  /** Moves every agent by up to `speed × dt`, in as many steps as that needs. `dt` is from 0 to 1,000,000. */
  tick(dt: number = 1): void {
    this.#store.checkUsable();
    this.#store.tick(checkNumber('dt', dt, 0, MAX_DT));
  }

  /** The agents, in the order in which they were added. Agents may be added and removed meanwhile. */
  [Symbol.iterator](): IterableIterator<SwarmAgent> {
    this.#store.checkUsable();
    return this.#agents.values();
  }

  /** Frees the swarm's memory now instead of at garbage collection. Optional. */
  dispose(): void {
    this.#store.source.checkIdle();
    this.#store.dispose();
    this.#agents.clear();
  }
}
