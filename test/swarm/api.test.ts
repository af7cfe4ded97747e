// The calls themselves: their errors, and what they leave behind.
import { describe, expect, it } from 'vitest';
import { Grid, Pathfinder, Swarm, SwarmAgent } from '../../js/index.js';
import { expectError } from '../support/refusals.js';
import { swarmOn } from './load.js';

function walking() {
  const world = swarmOn(new Grid(10, 10), {}, { cellSize: 10 });
  const agent = world.swarm.add({ x: 15, y: 15 });
  const other = world.swarm.add({ x: 85, y: 15 }, { team: 1 });
  agent.moveTo({ x: 85, y: 85 });
  world.swarm.tick();
  return { ...world, agent, other };
}

function future({ swarm }) {
  swarm.add({ x: 50, y: 50 });
  swarm.tick(3);
  return Array.from(swarm, (agent) => [agent.id, agent.state, agent.speed, agent.toJSON()]);
}

describe('a bad argument is an error that names it, and changes nothing:', () => {
  const here = { x: 50, y: 50 };
  const hexes = { moves: 6, layout: 'odd-r' };
  const stranger = () => walking().agent;

  it.each([
    ['finder', TypeError, ({ grid }) => new Swarm(grid)],
    ['finder.size', RangeError, ({ grid }) => new Swarm(new Pathfinder(grid, { size: 2 }))],
    ['square cells', RangeError, ({ grid }) => new Swarm(new Pathfinder(grid, hexes))],
    ['cellSize', RangeError, ({ finder }) => new Swarm(finder, { cellSize: 0 })],
    ['"tileSize"', TypeError, ({ finder }) => new Swarm(finder, { tileSize: 8 })],
    ['point', TypeError, ({ swarm }) => swarm.add([1, 2])],
    ['point.x', RangeError, ({ swarm }) => swarm.add({ x: 100.5, y: 0 })],
    ['point.y', RangeError, ({ swarm }) => swarm.add({ x: 1, y: Number.NaN })],
    ['radius must be a number from 1 to 40', RangeError, ({ swarm }) => swarm.add(here, { radius: 0.4 })],
    ['radius', RangeError, ({ swarm }) => swarm.add(here, { radius: 41 })],
    ['radius', TypeError, ({ swarm }) => swarm.add(here, { radius: '4' })],
    ['speed', RangeError, ({ swarm }) => swarm.add(here, { speed: -1 })],
    ['team', RangeError, ({ swarm }) => swarm.add(here, { team: 0.5 })],
    ['room', RangeError, () => swarmOn(new Grid(3, 3)).swarm.add({ x: 1, y: 1 }, { radius: 2 })],
    ['dt', RangeError, ({ swarm }) => swarm.tick(-1)],
    ['dt', TypeError, ({ swarm }) => swarm.tick(null)],
    ['distance', RangeError, ({ swarm }) => swarm.near(here, -1)],
    ['enemyOf', TypeError, ({ swarm }) => swarm.near(here, 1, { enemyOf: 'red' })],
    ['out', TypeError, ({ swarm }) => swarm.positions(new Int32Array(4))],
    ['out.length', RangeError, ({ swarm }) => swarm.positions(new Float32Array(3))],
    ['agent', TypeError, ({ swarm }) => swarm.remove(here)],
    ['another', RangeError, ({ swarm }) => swarm.remove(stranger())],
    ['point.x', RangeError, ({ agent }) => agent.moveTo({ x: -1, y: 0 })],
    ['range', RangeError, ({ agent }) => agent.moveTo(here, { range: -1 })],
    ['nearest', TypeError, ({ agent }) => agent.moveTo(here, { nearest: 1 })],
    ['itself', RangeError, ({ agent }) => agent.chase(agent)],
    ['other', RangeError, ({ agent }) => agent.chase(stranger())],
    ['range', TypeError, ({ agent, other }) => agent.chase(other, { range: '1' })],
    ['field', TypeError, ({ agent }) => agent.follow(here)],
    ['another grid', RangeError, ({ agent }) => agent.follow(walking().finder.field({ x: 0, y: 0 }))],
    ['hexes', RangeError, ({ agent, grid }) => agent.follow(new Pathfinder(grid, hexes).field({ x: 0, y: 0 }))],
    ['velocity', TypeError, ({ agent }) => agent.steer(1)],
    ['velocity.y', RangeError, ({ agent }) => agent.steer({ x: 1, y: Infinity })],
    ['point.y', TypeError, ({ agent }) => agent.teleport({ x: 1 })],
    ['speed', RangeError, ({ agent }) => Object.assign(agent, { speed: Number.NaN })],
    ['team', TypeError, ({ agent }) => Object.assign(agent, { team: '1' })],
    ['swarm.add()', TypeError, () => new SwarmAgent()],
  ])('%s', (word, type, call) => {
    const world = walking();
    expectError(() => call(world), type, word);
    expect(future(world)).toEqual(future(walking()));
  });
});

it('the same order again changes nothing', () => {
  const [once, often] = [walking(), walking()];
  for (let tick = 0; tick < 12; tick++) {
    often.agent.moveTo({ x: 85, y: 85 });
    expect(often.agent.state).toBe(once.agent.state);
    for (const { swarm } of [once, often]) swarm.tick();
    expect(often.swarm.positions()).toEqual(once.swarm.positions());
  }
  expect(often.agent.arrived).toBe(true);
});

it('positions and iteration go in the order of adding, and a removed agent can still be read', () => {
  const { swarm, agent, other } = walking();
  const third = swarm.add({ x: 50, y: 50.5 });
  const place = agent.toJSON();
  swarm.remove(agent);
  expect([...swarm].map(({ id }) => id)).toEqual([other.id, third.id]);
  expect([swarm.size, swarm.positions([]), swarm.add(third).id]).toEqual([2, [85, 15, 50, 50.5], 3]);
  expect(agent.toJSON()).toEqual(place);
  expectError(() => agent.stop(), RangeError, 'removed');
  expectError(() => swarm.remove(agent), RangeError, 'removed');
});

it('at a speed of 0 an agent stands and keeps its order, and a change of team takes effect', () => {
  const { swarm } = swarmOn('..........');
  const [walker, other] = [0.5, 3.5].map((x, team) => swarm.add({ x, y: 0.5 }, { team }));
  walker.moveTo({ x: 6.5, y: 0.5 });
  walker.speed = 0;
  swarm.tick(10);
  expect(walker.x).toBe(0.5);
  walker.speed = 1;
  swarm.tick(100);
  expect(walker.state).toBe('settled');
  other.team = 0;
  swarm.tick(100);
  expect(walker.arrived).toBe(true);
});

it("it sees its pathfinder's new costs", () => {
  const { swarm, grid, finder } = swarmOn('....#....');
  const agent = swarm.add({ x: 0.5, y: 0.5 });
  agent.moveTo({ x: 8.5, y: 0.5 });
  swarm.tick(20);
  finder.setCosts({ 0: 1, [grid.get(4, 0)]: 1 });
  swarm.tick(20);
  expect(agent.arrived).toBe(true);
});

it.each([
  ['Swarm', ({ swarm }) => swarm],
  ['Grid', ({ grid }) => grid],
  ['Pathfinder', ({ finder }) => finder],
])('says so when its %s has been disposed', (name, partOf) => {
  const world = walking();
  partOf(world).dispose();
  expectError(() => world.swarm.tick(), TypeError, name, 'dispose');
  world.swarm.dispose();
  expectError(() => world.agent.x, TypeError, 'Swarm');
});
