// Random games with every option: agents up to 16 a side, hexes, edges, layers, and fields made for other agents.
import assert from 'node:assert/strict';
import { describe, expect, it } from 'vitest';
import { heapBytes } from '../../js/engine/residents.js';
import { Crowd, type Unit } from '../../js/index.js';
import { runs } from '../support/arbitraries.js';
import { canSee } from '../support/lines.js';
import { arrives, sightOf } from '../support/oracle.js';
import { forTrials, makeTrial } from '../support/trials.js';
import { sameCell } from '../support/world.js';
import { FEATURES, Game, type Told, view } from './game.js';

function qualifies(
  game: Game,
  unit: Unit,
  other: Unit,
  { range, minRange = 0, sight, within = Infinity }: Told['options'],
) {
  const { referee } = game;
  if (referee.range(unit, other) > Math.min(range ?? 1, within)) return false;
  if (referee.range(unit, other) < minRange) return false;
  if (range === undefined) return referee.touch(unit, other);
  if (sight === undefined) return true;
  const [eye, seen] = referee.facing(unit, other);
  return canSee(referee.rulesOf(sight === true ? referee.agentOf(unit) : game.agents[sight]), eye, seen);
}

function checkArrival(game: Game, unit: Unit, before: Unit | null) {
  const { referee } = game;
  const { name, goals, quarry, options } = game.told.get(unit.id);
  const agent = referee.agentOf(unit);
  if (name === 'moveTo') {
    const sight = typeof options.sight === 'number' ? game.agents[options.sight] : options.sight;
    const reaches = (goal, range, seen?) => arrives(agent, unit, [goal], range, seen);
    const isTooNear = (goal) => options.minRange > 0 && reaches(goal, options.minRange - 1);
    const seen = sightOf(referee.world, agent, { sight });
    assert.equal(
      unit.arrived,
      goals.some((goal) => reaches(goal, options.range, seen) && !isTooNear(goal)),
    );
  }
  if (name === 'stop' || name === 'hold') assert.equal(unit.state, 'idle');
  const isQuarry = (other: Unit) => (name === 'engage' ? other.team !== unit.team : other.id === quarry);
  const targets = [...referee.crowd].filter((other) => isQuarry(other) && qualifies(game, unit, other, options));
  assert(unit.target === null ? targets.length === 0 : targets.includes(unit.target), 'the target is wrong');
  if (name === 'engage' || name === 'chase') assert.equal(unit.arrived, targets.length > 0);
  if (before !== null && targets.includes(before)) assert.equal(unit.target, before, 'the target has changed');
}

describe('a random game', () => {
  it('keeps every rule, and its units arrive exactly where their orders are fulfilled', () => {
    forTrials('small', FEATURES, runs(24), (trial) => {
      const game = new Game(trial);
      for (let tick = 0; tick < 30; tick++) {
        game.meddle();
        const units = [...game.referee.crowd];
        const targets = units.map((unit) => unit.target);
        const wary = units.filter(({ id }) => game.told.get(id).field === game.fields.length - 1);
        const countTrespassers = () => wary.filter((unit) => game.avoided.some((cell) => sameCell(cell, unit))).length;
        const trespassers = countTrespassers();
        game.tick();
        assert(countTrespassers() <= trespassers, 'a unit has entered a cell that its field avoids');
        for (const [i, unit] of units.entries()) checkArrival(game, unit, targets[i]);
      }
      game.referee.crowd.dispose();
    });
  });

  it('goes on exactly as it did, from wherever it is saved, and neither saving nor reading routes changes anything', () => {
    const play = (trial, saving: boolean) => {
      const game = new Game(trial);
      const { crowd } = game.referee;
      const history = [];
      for (let tick = 0; tick < 50; tick++) {
        for (const stage of [() => game.meddle(), () => game.tick()]) {
          stage();
          if (saving && (tick * 7 + history.length) % 9 === 0) {
            game.copies.push(Crowd.fromBytes(crowd.toBytes(game.others), game.finders[0], game.others));
          }
          if (saving && tick % 3 === 0) for (const unit of crowd) unit.route();
          history.push(view(crowd));
          for (const copy of game.copies) expect(view(copy)).toEqual(history.at(-1));
        }
      }
      const bytes = crowd.toBytes(game.others);
      for (const copy of game.copies) assert.deepEqual(copy.toBytes(game.others), bytes, 'the bytes differ');
      for (const each of [crowd, ...game.copies]) each.dispose();
      return history;
    };
    for (const scale of ['small', 'large'] as const) {
      forTrials(scale, FEATURES, runs(scale === 'small' ? 8 : 2), ({ random }) => {
        const seed = random.below(2 ** 31);
        expect(play(makeTrial(scale, FEATURES, seed), true)).toEqual(play(makeTrial(scale, FEATURES, seed), false));
      });
    }
  });

  it('gives back all its memory', () => {
    const live = () => {
      const game = new Game(makeTrial('small', FEATURES, 3));
      for (let tick = 0; tick < 30; tick++) {
        game.meddle();
        game.tick();
      }
      game.copies.push(Crowd.fromBytes(game.referee.crowd.toBytes(game.others), game.finders[0], game.others));
      for (const each of [game.referee.crowd, ...game.copies, ...game.fields, ...game.finders]) each.dispose();
      return heapBytes();
    };
    const settled = Math.max(live(), live());
    for (let i = 0; i < 5; i++) live();
    expect(live()).toBeLessThan(settled + 256);
  });
});
