// Where an agent is put when its spot is taken, or a wall rises on it.
import { describe, expect, it } from 'vitest';
import { Grid } from '../../js/index.js';
import { Random } from '../../scenes/random.js';
import { distance, placeOf, swarmOn, trailOf } from './load.js';

describe('room', () => {
  it('a taken spot, or one in a wall, gives way to the nearest that is free', () => {
    const { swarm, grid } = swarmOn(new Grid(20, 20));
    grid.fill(10, 0, 3, 20, 1);
    expect(distance(swarm.add({ x: 10.7, y: 5.3 }), { x: 9.6, y: 5.3 })).toBeLessThan(1e-6);
    expect(distance(swarm.add({ x: 12.2, y: 5.3 }), { x: 13.4, y: 5.3 })).toBeLessThan(1e-6);
    const spawned = Array.from({ length: 100 }, () => swarm.add({ x: 9, y: 14 }));
    expect(distance(spawned[0], spawned[1])).toBeCloseTo(0.8, 1);
    expect(spawned.filter((agent) => agent.x > 10 || distance(agent, spawned[0]) > 7)).toEqual([]);
  });

  it('a spawner of mixed radii gets the spots that it would if each were its first', () => {
    const spawn = (forgets) => {
      const { swarm, grid } = swarmOn(new Grid(40, 40));
      grid.fill(22, 12, 1, 14, 1);
      const random = new Random(1);
      for (let i = 0; i < 200; i++) {
        swarm.add({ x: 20, y: 20 }, { radius: random.pick([0.2, 0.45, 0.9]) }).moveTo({ x: 1, y: 1 });
        if (forgets) swarm.remove(swarm.add({ x: 39, y: 39 }));
      }
      return swarm.positions();
    };
    expect(spawn(false)).toEqual(spawn(true));
  });

  it.each([
    ['is removed', ({ swarm, agent }) => swarm.remove(agent)],
    ['is teleported', ({ agent }) => agent.teleport({ x: 9.5, y: 0.5 })],
    [
      'walks off',
      ({ swarm, agent }) => {
        agent.moveTo({ x: 9.5, y: 0.5 });
        swarm.tick(20);
      },
    ],
  ])('a spawner fills the spot of one that %s', (_, vacate) => {
    const { swarm } = swarmOn('..........');
    const spawn = () => swarm.add({ x: 0.5, y: 0.5 }, { radius: 0.5 });
    const row = Array.from({ length: 5 }, spawn);
    const { x } = row[2];
    for (const agent of row.slice(2).reverse()) vacate({ swarm, agent });
    expect(spawn().x).toBeCloseTo(x, 1);
  });

  it('one that had no room leaves its wall when another is removed', () => {
    const { swarm, grid } = swarmOn('..');
    const [buried, other] = [0.5, 1.5].map((x) => swarm.add({ x, y: 0.5 }));
    grid.set(0, 0, 1);
    swarm.tick();
    expect(buried.x).toBe(0.5);
    swarm.remove(other);
    swarm.tick();
    expect(buried.x).toBeCloseTo(1.4, 6);
  });

  it('one that a wall rises on is put out on its own side', () => {
    const { swarm, grid } = swarmOn(new Grid(12, 3));
    grid.fill(6, 0, 1, 3, 1);
    const agent = swarm.add({ x: 5.5, y: 1.5 });
    grid.fill(2, 0, 4, 3, 1);
    swarm.tick();
    expect([agent.x, agent.y, agent.velocity.x]).toEqual([1.6, 1.5, 0]);
  });

  it('with no room anywhere, it stays in the wall until there is some', () => {
    const { swarm, grid } = swarmOn(new Grid(4, 4));
    const agent = swarm.add({ x: 2, y: 2 });
    agent.moveTo({ x: 0.5, y: 0.5 });
    grid.fill(0, 0, 4, 4, 1);
    swarm.tick();
    expect(placeOf(agent)).toEqual({ x: 2, y: 2, state: 'no-route' });
    grid.fill(0, 0, 4, 1, 0);
    expect(trailOf(swarm, agent).at(-1)).toEqual({ x: 0.5, y: 0.5, state: 'arrived' });
  });
});
