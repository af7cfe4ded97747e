// One agent or a few: each order, and the map's rules.
import { describe, expect, it } from 'vitest';
import { Grid, Pathfinder } from '../../js/index.js';
import { cityMap, mazeMap, noiseMap, roomsMap } from '../../scenes/generated.js';
import { Random } from '../../scenes/random.js';
import { rocksMap } from '../../scenes/swarms.js';
import { randomTrips } from '../../scenes/tile-map.js';
import { clearanceAt } from './layouts.js';
import { distance, placeOf, swarmOn, trailOf } from './load.js';
import { runToRest } from './referee.js';

const middleOf = ({ x, y }) => ({ x: x + 0.5, y: y + 0.5 });
const lengthOf = (points) => points.slice(1).reduce((sum, point, i) => sum + distance(point, points[i]), 0);

describe('a lone agent', () => {
  it.each([
    ['rocks', rocksMap(80, 1)],
    ['rooms', roomsMap(80, 80, 1)],
    ['a city', cityMap(80, 80, 1)],
    ['noise', noiseMap(50, 50, 1)],
    ['a maze', mazeMap(40, 40, 1, 2)],
  ])('walks no farther than a smoothed path through %s, and touches no wall', (_, map) => {
    const { swarm, finder } = swarmOn(Grid.fromArray(map.width, map.height, map.tiles), { moves: 8 });
    for (const { from, to } of randomTrips(map, 12, new Random(1))) {
      const agent = swarm.add(middleOf(from));
      agent.moveTo(middleOf(to));
      const trail = trailOf(swarm, agent, 0.2);
      expect(trail.at(-1)).toEqual({ ...middleOf(to), state: 'arrived' });
      expect(lengthOf(trail)).toBeLessThanOrEqual(1.03 * lengthOf(finder.smooth(finder.findPath(from, to))));
      expect(Math.min(...trail.map((point) => clearanceAt(map, point)))).toBeGreaterThan(0.41);
      // It never slows down, but for the last step.
      expect(0.2 * (trail.length - 2)).toBeLessThanOrEqual(1.005 * lengthOf(trail));
      swarm.remove(agent);
    }
  });

  it('passes a rock on the other side than its path does, where that is shorter', () => {
    const { width, height, tiles } = rocksMap(128, 5);
    const { swarm, finder } = swarmOn(Grid.fromArray(width, height, tiles), { moves: 8 });
    const [from, to] = [
      { x: 99, y: 93 },
      { x: 123, y: 15 },
    ];
    const agent = swarm.add(middleOf(from));
    agent.moveTo(middleOf(to));
    expect(lengthOf(trailOf(swarm, agent))).toBeLessThan(1.03 * lengthOf(finder.smooth(finder.findPath(from, to))));
  });

  it("keeps the game's own numbers", () => {
    const { swarm } = swarmOn(new Grid(20, 20), {}, { cellSize: 24.7 });
    const agent = swarm.add({ x: 100.1, y: 33.3 });
    expect([agent.x, agent.y, agent.radius, agent.speed]).toEqual([100.1, 33.3, 0.4 * 24.7, 24.7]);
    agent.moveTo({ x: 301.7, y: 200.9 });
    swarm.tick(0.1);
    expect(Math.hypot(agent.velocity.x, agent.velocity.y)).toBeCloseTo(24.7, 9);
    swarm.tick(1000);
    expect(placeOf(agent)).toEqual({ x: 301.7, y: 200.9, state: 'arrived' });
  });

  it('is slower on dear ground, and goes round it where that pays', () => {
    const { swarm, grid } = swarmOn(new Grid(30, 9), { costs: { 0: 1, 2: 4 } });
    grid.fill(10, 0, 10, 9, 2);
    const agent = swarm.add({ x: 5, y: 4.5 });
    agent.moveTo({ x: 25, y: 4.5 });
    expect(runToRest(swarm, 0.05, 100)).toBeCloseTo(10 + 4 * 10, 0);
    grid.fill(10, 0, 10, 1, 0);
    agent.moveTo({ x: 5, y: 4.5 });
    expect(runToRest(swarm, 0.05, 100)).toBeLessThan(24);
  });

  it('takes a link, in the time that it costs', () => {
    const { swarm, grid } = swarmOn('....#....');
    grid.link({ x: 2, y: 0 }, { x: 6, y: 0 }, { cost: 5 });
    const agent = swarm.add({ x: 0.5, y: 0.5 });
    agent.moveTo({ x: 8.5, y: 0.5 });
    const time = runToRest(swarm, 0.05, 20);
    expect(agent.arrived).toBe(true);
    expect(Math.abs(time - 9)).toBeLessThan(0.6);
  });

  it('goes down a ledge and through a one-way cell, but not back', () => {
    for (const makeOneWay of [
      (grid) => grid.setEntries(4, 0, ['right']),
      (grid) => grid.setEdge({ x: 5, y: 0 }, { x: 4, y: 0 }, 1, { oneWay: true }),
    ]) {
      const { swarm, grid } = swarmOn('.........');
      makeOneWay(grid);
      const agent = swarm.add({ x: 0.5, y: 0.5 });
      agent.moveTo({ x: 8.5, y: 0.5 });
      expect(trailOf(swarm, agent).at(-1).state).toBe('arrived');
      agent.moveTo({ x: 0.5, y: 0.5 });
      expect(trailOf(swarm, agent).at(-1).state).toBe('no-route');
      agent.steer({ x: -1, y: 0 });
      swarm.tick(20);
      expect(agent.x).toBeCloseTo(5, 3);
    }
  });

  it('takes the door that fits its radius', () => {
    const { swarm, grid } = swarmOn(new Grid(21, 30));
    grid.fill(10, 0, 1, 30, 1);
    const doors = [
      [0.5, 3, 1],
      [0.9, 10, 2],
      [2, 20, 4],
    ];
    for (const [, top, width] of doors) grid.fill(10, top, 1, width, 0);
    for (const [radius, top, width] of [...doors, [2.1]]) {
      const agent = swarm.add({ x: 4, y: 3.5 }, { radius });
      agent.moveTo({ x: 17, y: 3.5 });
      const crossing = trailOf(swarm, agent).find(({ x }) => x > 10.5);
      expect(agent.state).toBe(top === undefined ? 'no-route' : 'arrived');
      if (top !== undefined) expect(Math.abs(crossing.y - top - width / 2)).toBeLessThan(0.2);
      swarm.remove(agent);
    }
  });
});

describe('moveTo', () => {
  const YARD = `
    .....#....
    .....#....
    .....#....
    .....#....
    .....#....
  `;

  it('arrives as near as its radius lets it', () => {
    const { swarm } = swarmOn(YARD);
    const agent = swarm.add({ x: 2, y: 3 }, { radius: 1.2 });
    agent.moveTo({ x: 4.9, y: 0 });
    const end = trailOf(swarm, agent).at(-1);
    expect(end.state).toBe('arrived');
    expect(distance(end, { x: 3.8, y: 1.2 })).toBeLessThan(1e-6);
  });

  it('has no route into a wall or across one, unless it is in range or may go near', () => {
    for (const x of [5.5, 7]) {
      const { swarm } = swarmOn(YARD);
      const agent = swarm.add({ x: 0.5, y: 2.5 });
      agent.moveTo({ x, y: 2.5 });
      expect(trailOf(swarm, agent).at(-1)).toEqual({ x: 0.5, y: 2.5, state: 'no-route' });
      agent.moveTo({ x, y: 2.5 }, { range: 3 });
      expect(trailOf(swarm, agent).at(-1).state).toBe('arrived');
      expect(distance(agent, { x, y: 2.5 })).toBeGreaterThan(2.85);
      agent.moveTo({ x, y: 2.5 }, { nearest: true });
      expect(trailOf(swarm, agent).at(-1)).toEqual({ x: 4.6, y: 2.5, state: 'settled' });
    }
  });

  it('sets off when an edit opens a way, and turns back when one closes it', () => {
    const { swarm, grid } = swarmOn(YARD);
    const agent = swarm.add({ x: 0.5, y: 2.5 });
    agent.moveTo({ x: 9, y: 2.5 });
    swarm.tick();
    grid.set(5, 0, 0);
    swarm.tick(3);
    expect(agent.y).toBeLessThan(2);
    grid.set(5, 0, 1);
    grid.set(5, 4, 0);
    expect(trailOf(swarm, agent).at(-1)).toEqual({ x: 9, y: 2.5, state: 'arrived' });
  });

  it.each([0.4, 0.9])('a group of radius %f that is sent into a wall gathers where one alone would stop', (radius) => {
    const send = (count) => {
      const { swarm, grid } = swarmOn(new Grid(80, 60));
      grid.fill(30, 10, 20, 40, 1);
      const agents = Array.from({ length: count }, () => swarm.add({ x: 8, y: 30 }, { radius }));
      const strict = swarm.add({ x: 2, y: 2 }, { radius });
      for (const agent of agents) agent.moveTo({ x: 44.5, y: 30.5 }, { nearest: true });
      strict.moveTo({ x: 44.5, y: 30.5 });
      expect(runToRest(swarm, 0.2, 1000)).toBeLessThan(Infinity);
      expect([strict.state, ...new Set(agents.map(({ state }) => state))]).toEqual(['no-route', 'settled']);
      return agents;
    };
    const [alone] = send(1);
    const group = send(40);
    expect(Math.min(...group.map((agent) => distance(agent, alone)))).toBeLessThan(2 * radius);
    expect(group.filter(({ x, y }) => x < 50 && y > 10 && y < 50)).toEqual([]);
  });

  it('spreads long searches over a few ticks', () => {
    const { swarm, grid } = swarmOn(new Grid(600, 200));
    grid.fill(300, 0, 1, 199, 1);
    const agents = Array.from({ length: 40 }, (_, i) => swarm.add({ x: 5, y: 2 + 4 * i }));
    for (const agent of agents) agent.moveTo({ x: 595, y: agent.y });
    const waiting = Array.from({ length: 4 }, () => {
      swarm.tick(0.1);
      return agents.filter(({ x }) => x === 5).length;
    });
    expect([waiting[0] > 0, waiting[0] < 40, waiting[3]]).toEqual([true, true, 0]);
  });

  it('turns at once for a new point just across a wall', () => {
    const { swarm, grid } = swarmOn(new Grid(100, 5));
    grid.fill(8, 2, 92, 1, 1);
    const agent = swarm.add({ x: 12, y: 1 });
    agent.moveTo({ x: 98, y: 1 });
    swarm.tick(0.1);
    agent.moveTo({ x: 98, y: 4 });
    swarm.tick(0.1);
    expect(agent.velocity.x).toBeLessThan(0);
  });
});

describe('chase', () => {
  it('arrives while the rims are in range, and follows when they no longer are', () => {
    const { swarm } = swarmOn(new Grid(30, 5));
    const quarry = swarm.add({ x: 10, y: 2.5 }, { radius: 1 });
    const hunter = swarm.add({ x: 1, y: 2.5 }, { speed: 2 });
    hunter.chase(quarry, { range: 2 });
    trailOf(swarm, hunter);
    expect(quarry.x - hunter.x).toBeCloseTo(3.4, 1);
    quarry.teleport({ x: 25, y: 2.5 });
    swarm.tick(0.1);
    expect(hunter.state).toBe('moving');
    hunter.chase(quarry);
    trailOf(swarm, hunter);
    expect([hunter.state, quarry.x]).toEqual(['arrived', 25]);
    expect(quarry.x - hunter.x).toBeCloseTo(1.4, 1);
    swarm.remove(quarry);
    expect(hunter.state).toBe('idle');
  });

  it('does not arrive across a thin wall', () => {
    const { swarm, grid } = swarmOn(new Grid(8, 6));
    for (let y = 0; y < 5; y++) grid.setEdge({ x: 3, y }, { x: 4, y }, 1);
    const quarry = swarm.add({ x: 4.4, y: 0.5 }, { team: 1 });
    const hunter = swarm.add({ x: 3.6, y: 0.5 });
    hunter.chase(quarry, { range: 1 });
    expect(trailOf(swarm, hunter).at(-1).x).toBeGreaterThan(4);
    expect(hunter.arrived).toBe(true);
  });
});

describe('follow', () => {
  it('goes down a field, through its changes, and stops when it is disposed', () => {
    const { swarm, finder } = swarmOn(new Grid(80, 60));
    const field = finder.field({ x: 70, y: 40 });
    const agent = swarm.add({ x: 0.5, y: 0.5 });
    agent.follow(field);
    const trail = trailOf(swarm, agent);
    expect(trail.at(-1)).toEqual({ x: 70.5, y: 40.5, state: 'arrived' });
    expect(lengthOf(trail)).toBeLessThan(1.03 * Math.hypot(70, 40));
    field.setGoals({ x: 60, y: 50 });
    expect(trailOf(swarm, agent).at(-1)).toEqual({ x: 60.5, y: 50.5, state: 'arrived' });
    field.setGoals({ x: 0, y: 0 });
    swarm.tick();
    field.dispose();
    swarm.tick();
    expect(agent.state).toBe('idle');
  });

  it.each([
    ['avoids', (cells) => ({ avoid: cells })],
    ['finds dear', (cells) => ({ extraCost: cells.map((cell) => ({ ...cell, cost: 100 })) })],
  ])('keeps off what the field %s', (_, optionsFor) => {
    const { swarm, finder } = swarmOn(new Grid(21, 11));
    const cells = Array.from({ length: 9 }, (_, y) => ({ x: 10, y }));
    const agent = swarm.add({ x: 1.5, y: 1.5 });
    agent.follow(finder.field({ x: 19, y: 1 }, optionsFor(cells)));
    expect(trailOf(swarm, agent).filter(({ x, y }) => Math.floor(x) === 10 && y < 9)).toEqual([]);
    expect(agent.arrived).toBe(true);
  });

  it('takes a wide agent down a field of its size', () => {
    const { swarm, grid } = swarmOn(new Grid(20, 20));
    grid.fill(9, 0, 2, 16, 1);
    const boss = swarm.add({ x: 3, y: 3 }, { radius: 1.4 });
    boss.follow(new Pathfinder(grid, { size: 3, moves: 8 }).field({ x: 15, y: 2 }));
    expect(trailOf(swarm, boss).at(-1)).toEqual({ x: 16.5, y: 3.5, state: 'arrived' });
  });
});

describe('steer, stop and hold', () => {
  it('a player slides along a wall, at no more than its speed', () => {
    const { swarm } = swarmOn(new Grid(20, 4));
    const player = swarm.add({ x: 1, y: 0.4 }, { speed: 2 });
    player.steer({ x: 30, y: -40 });
    swarm.tick();
    expect(distance(player.velocity, { x: 1.2, y: 0 })).toBeLessThan(1e-3);
    player.steer({ x: 0.5, y: 0 });
    swarm.tick();
    expect(player.velocity.x).toBeCloseTo(0.5, 9);
    player.steer({ x: 0, y: 0 });
    expect(player.state).toBe('idle');
  });

  it('an ally that is stopped steps aside, and neither an enemy nor one that holds does', () => {
    for (const [team, order, isMoved] of [
      [0, 'stop', true],
      [0, 'hold', false],
      [1, 'stop', false],
    ]) {
      const { swarm } = swarmOn('#####.####\n..........');
      const other = swarm.add({ x: 3.5, y: 1.5 }, { team });
      other[order]();
      const walker = swarm.add({ x: 0.5, y: 1.5 });
      walker.moveTo({ x: 7.5, y: 1.5 });
      expect(runToRest(swarm, 0.1, 100)).toBeLessThan(Infinity);
      expect([walker.state, other.x !== 3.5]).toEqual([isMoved ? 'arrived' : 'settled', isMoved]);
    }
  });

  it('one that others bar tries again when a gap opens far along their line', () => {
    const { swarm } = swarmOn(new Grid(20, 20));
    const line = Array.from({ length: 25 }, (_, i) => swarm.add({ x: 10, y: 0.4 + 0.8 * i }, { team: 1 }));
    const walker = swarm.add({ x: 2, y: 2 });
    walker.moveTo({ x: 18, y: 2 });
    expect(trailOf(swarm, walker).at(-1).state).toBe('settled');
    for (const guard of line.slice(19, 23)) swarm.remove(guard);
    swarm.tick(100);
    expect(walker.arrived).toBe(true);
  });
});
