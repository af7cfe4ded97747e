// Seeded worlds and agents that mix any of the optional rules with terrain, links, one-way cells, sizes and turns.
import fc from 'fast-check';
import { Random } from '../../scenes/random.js';
import { cellNear, makeWorld, randomCell, randomEdit, seeds } from './arbitraries.js';
import { HEX_LAYOUTS } from './lattice.js';
import { type Agent, type ExtraCost, footprintOf, LASTING } from './rules.js';
import { type Cell, cellsOf, type Edit, edgesOf, editWorld, sameCell, type World } from './world.js';

export type Feature =
  | 'hexes'
  | 'diagonalCost'
  | 'edges'
  | 'oneWayEdges'
  | 'extraCost'
  | 'lastingCosts'
  | 'setCosts'
  | 'sight'
  | 'ties'
  | 'goalCosts'
  | 'fieldOptions';

/** The rules that say what a move is and what it costs. */
export const MAP_RULES: Feature[] = [
  'hexes',
  'diagonalCost',
  'edges',
  'oneWayEdges',
  'extraCost',
  'lastingCosts',
  'setCosts',
];

const hasEdges = (features: Feature[]) => features.includes('edges') || features.includes('oneWayEdges');

/** The ranges of a map's two sides. Only a map with a side over 64 is searched through the hierarchy. */
const SCALES = {
  tiny: [1, 12, 1, 12],
  small: [9, 40, 9, 40],
  thin: [65, 220, 1, 14],
  large: [65, 100, 40, 90],
};

export type Scale = keyof typeof SCALES;

export interface Trial {
  world: World;
  agent: Agent;
  features: Feature[];
  random: Random;
}

const COSTS = [
  { 0: 1, 2: 1, 3: 1, 4: 1 },
  { 0: 1, 2: 1, 3: 1, 4: 1 },
  { 0: 1.5, 2: 1, 3: 2, 4: 4 },
  { 0: 10, 2: 1, 3: 3 },
  { 0: 1, 2: 1.01, 3: 0.99, 4: 1.1 },
  { 0: 1000, 2: 0.1, 3: 999.9, 4: 7 },
  { 0: 0.1, 1: 1000, 2: 0.1, 3: 1000, 4: 0.3 },
];

/** Kind 1 is a wall to nearly every agent. */
const EDGE_KINDS = [1, 1, 1, 0, 2, 3, -7];
const EDGE_COSTS = [
  undefined,
  { 0: 0, 2: 2, 3: 0.5, [-7]: 10 },
  { 0: 1, 1: 1000, 2: 0.001, 3: Infinity },
  { 0: 0, 1: 0, 2: 0, 3: 0, [-7]: 0 },
  (kind: number) => (kind === 1 ? undefined : Math.abs(kind)),
];

function randomSize(room: number, random: Random): Agent['size'] {
  const side = () => random.between(1, Math.max(1, Math.min(random.pick([3, 3, 16]), Math.floor(room / 2))));
  if (random.chance(0.55)) return 1;
  return random.chance(0.5) ? side() : { width: side(), height: side() };
}

/** A lone feature is in every trial. Of several, each is in some. */
function uses(features: Feature[], feature: Feature, random: Random, share = 0.6) {
  return features.includes(feature) && (features.length === 1 || random.chance(share));
}

export function randomAgent(room: number, features: Feature[], random: Random): Agent {
  const agent: Agent = { costs: random.pick(COSTS), turnCost: random.pick([0, 0, 0, 0, 0.3, 2, 20, 1000]) };
  if (hasEdges(features)) agent.edgeCosts = random.pick(EDGE_COSTS);
  if (uses(features, 'ties', random)) agent.ties = 'line';
  if (uses(features, 'hexes', random, 0.35)) return { ...agent, moves: 6, layout: random.pick(HEX_LAYOUTS) };
  agent.size = randomSize(room, random);
  agent.corners = random.pick(['avoid', 'cut', 'squeeze']);
  if (!uses(features, 'diagonalCost', random, 0.3)) return { ...agent, moves: random.pick([4, 8]) };
  return { ...agent, moves: 8, diagonalCost: random.pick([1, 1, 1.001, 1.5, 1.99, 2]) };
}

/** Mostly between cells that share a side as squares, and else between any that may have an edge. */
function randomEdge(world: World, random: Random): Edit[] {
  const a = randomCell(world, random);
  const b = cellNear(world, a, 1, random);
  if (a.x !== b.x && a.y !== b.y && random.chance(0.4)) b.y = a.y;
  return sameCell(a, b) ? [] : [{ kind: 'edge', a, b, edgeKind: random.pick(EDGE_KINDS) }];
}

/** Edges between two whole columns or rows, often at a sector's border, that stop squares and hexes but at the gaps. */
function randomFence(world: World, random: Random): Edit[] {
  const [across, along] = random.shuffle(['x', 'y']);
  const line = randomCell(world, random)[across] | random.pick([0, 7]);
  const [edgeKind, gaps] = [random.pick(EDGE_KINDS), random.pick([0, 0.03, 0.15])];
  const posts = cellsOf(world).filter((cell) => cell[across] === line && !random.chance(gaps));
  return posts
    .flatMap((a) => [-1, 0, 1].map((offset) => ({ a, b: { ...a, [across]: line + 1, [along]: a[along] + offset } })))
    .filter(({ b }) => b.x >= 0 && b.y >= 0 && b.x < world.width && b.y < world.height)
    .map((ends) => ({ kind: 'edge', ...ends, edgeKind }));
}

/** Makes none, some or all of the edges among `edits` one-way. Most of those lead the same way, as along a ledge. */
function someOneWay(edits: Edit[], random: Random): Edit[] {
  const [share, turned] = [random.pick([0, 0.1, 0.7, 1]), random.pick([0, 0.5, 1])];
  return edits.map((edit) => {
    if (edit.kind !== 'edge' || !random.chance(share)) return edit;
    return random.chance(turned) ? { ...edit, a: edit.b, b: edit.a, oneWay: true } : { ...edit, oneWay: true };
  });
}

function addEdges(world: World, share: number, oneWay: boolean, random: Random) {
  const scattered = Array.from({ length: world.tiles.length * share }, () => randomEdge(world, random));
  const fences = Array.from({ length: random.below(3) }, () => randomFence(world, random));
  for (const edits of [scattered.flat(), ...fences]) {
    for (const edit of oneWay ? someOneWay(edits, random) : edits) editWorld(world, edit);
  }
  for (const link of world.links) link.edgeKind = random.pick([undefined, ...EDGE_KINDS]);
}

export function makeTrial(scale: Scale, features: Feature[], seed: number): Trial {
  const random = new Random(seed);
  const [a, b, c, d] = SCALES[scale];
  const [width, height] = random.shuffle([random.between(a, b), random.between(c, d)]);
  const agent = randomAgent(Math.min(width, height), features, random);
  // A wide agent needs open ground to get anywhere.
  const area = footprintOf(agent).width * footprintOf(agent).height;
  const layouts = ['open', 'blocks', 'fences', 'city', 'sparse', 'rooms', 'maze', 'noise'];
  const world = makeWorld({
    width,
    height,
    layout: random.pick(layouts.slice(0, area > 12 ? 3 : area > 1 ? 6 : 8)),
    terrain: random.pick(['none', 'patches', 'speckles']),
    links: random.pick([0, 0, 1, 4, 20]),
    oneWay: random.pick([0, 0, 0, 0.002, 0.02, 0.3]),
    seed,
  });
  const oneWay = features.includes('oneWayEdges');
  if (uses(features, oneWay ? 'oneWayEdges' : 'edges', random, 0.75))
    addEdges(world, random.pick([0.005, 0.05, 0.2, 0.8]) / area, oneWay, random);
  if (uses(features, 'lastingCosts', random, 0.4)) {
    for (let count = random.below(6); count > 0; count--) editAgent(world, agent, randomLasting(world, random));
  }
  return { world, agent, features, random };
}

/** Runs `check` on seeded trials. A failure names the call of `makeTrial` that makes its trial. */
export function forTrials(scale: Scale, features: Feature[], parameters: object, check: (trial: Trial) => void) {
  const property = fc.property(seeds, (seed) => {
    const trial = makeTrial(scale, features, seed);
    try {
      check(trial);
    } catch (error) {
      const call = `makeTrial('${scale}', ${JSON.stringify(features)}, ${seed})`;
      const map = `${trial.world.width}×${trial.world.height}`;
      throw new Error(`${error.message}\nin ${call}: ${map}, ${JSON.stringify(trial.agent)}`, { cause: error });
    }
  });
  // A smaller seed is no simpler a trial, so there is nothing to shrink.
  fc.assert(property, { ...parameters, endOnFailure: true });
}

function randomRectangle(world: World, reach: number, random: Random) {
  const { x, y } = randomCell(world, random);
  const [width, height] = [world.width - x, world.height - y].map((room) => random.between(1, Math.min(reach, room)));
  return { x, y, width, height };
}

/** Zones that may overlap, as a list or as a typed array; or a value for every cell. Undefined if the trial has none. */
export function randomExtraCost({ world, features, random }: Trial): ExtraCost | undefined {
  if (!uses(features, 'extraCost', random)) return undefined;
  if (random.chance(0.2)) {
    const values = random.pick([[0, 0, 0, 1000], [0, 0.1, 0.7], [5]]);
    return Float32Array.from(world.tiles, () => random.pick(values));
  }
  const list = Array.from({ length: random.between(1, 4) }).flatMap(() => {
    const zone = randomRectangle(world, random.pick([1, 11, 40]), random);
    const cost = random.pick([0, 0.25, 3, 20, 250]);
    return cellsOf(zone).map(({ x, y }) => ({ x: zone.x + x, y: zone.y + y, cost }));
  });
  if (random.chance(0.6)) return list;
  const array = new (random.pick([Float64Array, Uint8Array, Int16Array]))(world.tiles.length);
  for (const { x, y, cost } of list) array[y * world.width + x] += cost;
  return array;
}

/** A few edits of one sort: any that `randomEdit` makes, a block of tiles, or those that the trial's features add. */
export function randomEdits(trial: Trial): Edit[] {
  const edits = twoWayEdits(trial);
  return trial.features.includes('oneWayEdges') ? someOneWay(edits, trial.random) : edits;
}

function twoWayEdits({ world, features, random }: Trial): Edit[] {
  const sort = random.below(hasEdges(features) ? 8 : 4);
  if (sort === 0) {
    const block = randomRectangle(world, random.pick([4, 30]), random);
    const share = random.pick([0, 0.02, 0.4]);
    const old = ({ x, y }) => world.tiles[(block.y + y) * world.width + block.x + x];
    const tiles = cellsOf(block).map((cell) => (random.chance(share) ? random.below(5) : old(cell)));
    return [{ kind: 'tiles', ...block, tiles }];
  }
  if (sort < 4) return [randomEdit(world, random)];
  if (sort === 4) return randomFence(world, random);
  if (sort === 5 && world.links.length > 0) {
    return [{ kind: 'link', ...random.pick(world.links), edgeKind: random.pick([undefined, ...EDGE_KINDS]) }];
  }
  if (sort === 6) {
    const [share, edgeKind] = [random.pick([0.1, 1]), random.pick([null, null, 1, 2])];
    const changed = edgesOf(world).filter(() => random.chance(share));
    return changed.map(({ a, b }) => ({ kind: 'edge', a: b, b: a, edgeKind }));
  }
  return randomEdge(world, random);
}

/** What one pathfinder can be told after it is made. */
export type AgentEdit =
  | ({ kind: 'lasting'; width: number; height: number; costs: number[] } & Cell)
  | ({ kind: 'prices' } & Pick<Agent, 'costs' | 'edgeCosts'>);

function randomLasting(world: World, random: Random): AgentEdit {
  const block = randomRectangle(world, random.pick([1, 1, 11, 60]), random);
  const values = random.pick([[0], [4], [0.3], [Infinity], [0, 0, 0, 0, Infinity], [0, 0.1, 2.5, 1000]]);
  return { kind: 'lasting', ...block, costs: cellsOf(block).map(() => random.pick(values)) };
}

function randomPrices({ agent, features, random }: Trial): AgentEdit {
  const tile = random.between(1, 4);
  const [before, price] = [agent.costs, random.pick([undefined, 1, 6])];
  const oneChanged = (key: number) => (key === tile ? price : typeof before === 'function' ? before(key) : before[key]);
  const costs = random.pick([...COSTS, { 0: 2 }, oneChanged, oneChanged, oneChanged]);
  return { kind: 'prices', costs, edgeCosts: hasEdges(features) ? random.pick(EDGE_COSTS) : undefined };
}

/** The changes of the agent's costs that the trial's features call for, if any. */
export function randomAgentEdits(trial: Trial): AgentEdit[] {
  const { world, features, random } = trial;
  return [
    ...(uses(features, 'lastingCosts', random, 0.2) ? [randomLasting(world, random)] : []),
    ...(uses(features, 'setCosts', random, 0.15) ? [randomPrices(trial)] : []),
  ];
}

export function editAgent(world: World, agent: Agent, edit: AgentEdit) {
  if (edit.kind === 'prices') {
    agent.costs = edit.costs;
    if (edit.edgeCosts) agent.edgeCosts = edit.edgeCosts;
    return;
  }
  const lasting = [...(agent[LASTING] ?? world.tiles.map(() => 0))];
  for (const [i, { x, y }] of cellsOf(edit).entries()) lasting[(edit.y + y) * world.width + edit.x + x] = edit.costs[i];
  agent[LASTING] = lasting;
}
