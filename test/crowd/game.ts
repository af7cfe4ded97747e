// A game of random orders, arrivals, removals and edits, with every option, on a trial's world.
import type { Crowd, Field, Pathfinder } from '../../js/index.js';
import type { Random } from '../../scenes/random.js';
import { cellPicker } from '../support/arbitraries.js';
import type { Agent } from '../support/rules.js';
import { type Feature, randomAgent, randomAgentEdits, randomEdits, type Trial } from '../support/trials.js';
import { Referee } from './referee.js';

export const FEATURES: Feature[] = [
  'hexes',
  'diagonalCost',
  'edges',
  'oneWayEdges',
  'lastingCosts',
  'setCosts',
  'ties',
];

/** What a unit was last told, with other units by id and agents and fields by their places. */
export interface Told {
  name: string;
  goals?: { x: number; y: number }[];
  quarry?: number;
  field?: number;
  options?: {
    range?: number;
    minRange?: number;
    sight?: true | number;
    nearest?: boolean;
    within?: number;
    toward?: { x: number; y: number };
  };
}

export class Game {
  readonly referee: Referee;
  readonly random: Random;
  readonly agents: Agent[];
  readonly finders: Pathfinder[];
  readonly fields: Field[];
  /** The cells that the last of the fields avoids. */
  readonly avoided: { x: number; y: number }[];
  readonly told = new Map<number, Told>();
  /** Loaded copies of the crowd, to which everything is done too. */
  copies: Crowd[] = [];
  readonly #trial: Trial;
  readonly #pick: () => { x: number; y: number };
  readonly #rally: { x: number; y: number };
  readonly #teams: number;

  constructor(trial: Trial) {
    const { world, agent, random } = trial;
    const room = Math.min(world.width, world.height);
    const another = (): Agent => ({
      ...randomAgent(
        room,
        trial.features.filter((feature) => feature !== 'hexes'),
        random,
      ),
      ...(agent.moves === 6 && {
        moves: 6,
        layout: agent.layout,
        size: 1,
        corners: undefined,
        diagonalCost: undefined,
      }),
    });
    this.referee = new Referee(world, agent, { congestion: random.pick([0, 3, 3, 20]) });
    this.random = random;
    this.agents = [agent, another(), { ...another(), size: 1 }];
    this.finders = this.agents.map((each) => this.referee.finderOf(each));
    this.#trial = { ...trial, world: this.referee.world };
    this.#pick = cellPicker(world, agent, random);
    this.#rally = this.#pick();
    this.#teams = random.pick([1, 2, 2, 40]);
    this.avoided = Array.from({ length: 12 }, this.#pick);
    this.fields = [
      this.finders[2].field(this.#pick()),
      this.finders[1].fleeField(this.#pick()),
      this.finders[0].field(this.#pick(), {
        range: random.pick([0, 3]),
        avoid: this.avoided,
      }),
    ];
    for (let left = random.pick([5, 30, 90]); left > 0; left--) this.#recruit();
  }

  get others() {
    return [...this.finders.slice(1), ...this.fields];
  }

  /** Does some of what a game does between two ticks. */
  meddle() {
    const { random, referee } = this;
    if (random.chance(0.15)) for (const edit of randomEdits(this.#trial)) referee.edit(edit);
    const agent = random.pick(this.agents);
    for (const edit of randomAgentEdits({ ...this.#trial, agent })) referee.reprice(agent, edit);
    if (random.chance(0.05)) this.fields[0].setGoals(this.#pick());
    if (random.chance(0.2)) this.#recruit();
    if (referee.crowd.size === 0) return;
    const { id } = random.pick([...referee.crowd]);
    const [cell, team, speed] = [this.#pick(), random.below(this.#teams), random.pick([0, 0.5, 2])];
    const lot = random.below(12);
    if (lot < 5) this.#command(id);
    if (lot === 5) this.#each((crowd) => crowd.remove(crowd.unit(id)));
    if (lot === 6) this.#each((crowd) => Object.assign(crowd.unit(id), { team }));
    if (lot === 7) this.#each((crowd) => Object.assign(crowd.unit(id), { speed }));
    const unit = referee.crowd.unit(id);
    if (lot === 9) this.#moveGroup(cell);
    if (lot === 8 && referee.rulesOf(referee.agentOf(unit)).isOpen(unit)) {
      this.#each((crowd) => crowd.unit(id).teleport(cell, { nearest: true }));
    }
  }

  tick() {
    const dt = this.random.pick([1, 1, 1, 0.4, 0]);
    this.referee.tick(dt);
    for (const copy of this.copies) copy.tick(dt);
  }

  #each(act: (crowd: Crowd) => unknown) {
    for (const crowd of [this.referee.crowd, ...this.copies]) act(crowd);
  }

  #recruit() {
    const { random, referee } = this;
    const [cell, kind, layer] = [this.#pick(), random.pick([0, 0, 1, 2, 2]), random.pick([0, 0, 0, 0, 5])];
    const options = { layer, team: random.below(this.#teams), speed: random.pick([0, 0.3, 1, 1, 1, 2.5, 1000]) };
    if (!referee.canAdd(cell, this.agents[kind], layer)) return;
    const { id } = referee.add(cell, { ...options, agent: this.agents[kind] });
    for (const copy of this.copies) copy.add(cell, { ...options, finder: this.finders[kind] });
    this.#command(id);
  }

  #drawOrder(id: number): Told {
    const { random } = this;
    const reach = random.chance(0.6)
      ? {}
      : {
          ...random.pick([{ range: 0 }, { range: 2 }, { range: 5 }, { range: 5, minRange: 3 }]),
          sight: random.pick([undefined, true, 1] as const),
        };
    const quarry = random.pick([...this.referee.crowd]).id;
    const name = random.pick(['moveTo', 'moveTo', 'moveTo', 'engage', 'engage', 'follow', 'stop', 'hold', 'chase']);
    if (name === 'chase' && quarry !== id) return { name, quarry, options: reach };
    if (name === 'follow') return { name, field: random.below(this.fields.length) };
    if (name === 'engage') {
      const [within, toward] = [
        random.pick([undefined, undefined, 6]),
        random.pick([undefined, undefined, this.#rally]),
      ];
      return { name, options: { ...reach, within, toward } };
    }
    if (name !== 'moveTo') return { name: name === 'hold' ? name : 'stop' };
    if (random.chance(0.6)) return { name, goals: [this.#rally], options: {} };
    return {
      name,
      goals: [this.#pick(), this.#pick()].slice(random.below(2)),
      options: { ...reach, nearest: random.chance(0.3) },
    };
  }

  #moveGroup(cell: { x: number; y: number }) {
    const ids = this.random.shuffle(Array.from(this.referee.crowd, ({ id }) => id)).slice(0, 6);
    const together = this.random.chance(0.5);
    for (const id of ids) this.told.set(id, { name: 'moveGroup', options: {} });
    this.#each((crowd) =>
      crowd.moveGroup(
        ids.map((id) => crowd.unit(id)),
        cell,
        { together },
      ),
    );
  }

  #command(id: number) {
    const told = this.#drawOrder(id);
    const { name, goals, quarry, field, options } = told;
    const sighted = {
      ...options,
      sight: typeof options?.sight === 'number' ? this.finders[options.sight] : options?.sight,
    };
    this.told.set(id, told);
    this.#each((crowd) => {
      const unit = crowd.unit(id);
      if (name === 'engage') unit.engage(sighted);
      else unit[name](goals ?? this.fields[field] ?? crowd.unit(quarry ?? id), sighted);
    });
  }
}

/** All that a game can see of a crowd. */
export function view(crowd: Crowd) {
  return [...crowd].map((unit) => {
    const { id, x, y, team, speed, layer, state, heading, previous, progress } = unit;
    return [id, x, y, team, speed, layer, state, heading, previous.x, previous.y, progress, unit.target?.id].join();
  });
}
