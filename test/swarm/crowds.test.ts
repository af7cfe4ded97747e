// Many agents at once: doors, crossings, piles and hordes.
import { describe, expect, it } from 'vitest';
import { Grid } from '../../js/index.js';
import { Random } from '../../scenes/random.js';
import { circleScene, doorScene, hallScene, pileScene, RADIUS, rocksMap, swapScene } from '../../scenes/swarms.js';
import { countStates, distance, load, swarmOn } from './load.js';
import { runToRest } from './referee.js';

/** The radius of `count` discs, packed as tightly as they can be. */
const packedRadius = (count) => RADIUS * Math.sqrt(count / 0.9069);

function spawn(swarm, count, point, options = {}) {
  return Array.from({ length: count }, () => swarm.add(point, options));
}

describe('all get through', () => {
  const withOwnGoals = ({ map, walkers }) => ({
    map,
    walkers: new Random(1)
      .shuffle([...walkers])
      .map((walker, i) => ({ ...walker, goal: { x: 52.5 + (i % 17), y: 0.5 + Math.floor(i / 17) } })),
  });
  const fewer = ({ map, walkers }) => ({ map, walkers: walkers.filter((_, i) => i % 3 === 0) });
  const isPast = (agent, { x, goal }) => (goal.x > x ? agent.x > 45 : agent.x < 25);
  const isAtEnd = (agent, { goal }) => Math.abs(agent.x - goal.x) < 6;

  it.each([
    ['a door of 1', fewer(doorScene(1, false)), isPast, 2000],
    ['a door of 1, each with a goal of its own', withOwnGoals(fewer(doorScene(1, false))), isPast, 2500],
    ['a door of 4', doorScene(4, false), isPast, 1420],
    ['a door of 1, both ways', fewer(doorScene(1, true)), isPast, 2500],
    ['a door of 2, both ways', fewer(doorScene(2, true)), isPast, 1500],
    ['a full hall, both ways', hallScene(), isAtEnd, 1716],
    ['the middle of a circle', circleScene(), (agent, { goal }) => distance(agent, goal) < 0.5, 1381],
  ])('%s', (_, scene, isThrough, ticks) => {
    const { swarm } = load(scene);
    for (let tick = 0; tick < ticks && swarm.size > 0; tick++) {
      swarm.tick();
      if (tick % 4 === 0) for (const agent of swarm) if (isThrough(agent, scene.walkers[agent.id])) swarm.remove(agent);
    }
    expect(swarm.size).toBe(0);
  });

  it('two blocks that swap sides', () => {
    const { swarm, agents } = load(swapScene(400));
    expect(runToRest(swarm, 2, 1500)).toBeLessThan(Infinity);
    expect(countStates(agents)).toEqual({ arrived: 400 });
  });

  it('two tight formations that swap places, each through the other', () => {
    const { swarm } = swarmOn(new Grid(50, 30));
    for (let i = 0; i < 300; i++) {
      const [x, y] = [0.85 * Math.floor(i / 30), 8 + 0.85 * ((i >> 1) % 15)];
      const [west, east] = [5 + x, 45 - x].map((column) => ({ x: column, y }));
      swarm.add(i % 2 ? west : east).moveTo(i % 2 ? east : west);
    }
    expect(runToRest(swarm, 0.2, 400)).toBeLessThan(Infinity);
    expect(countStates(swarm)).toEqual({ arrived: 300 });
  });

  it('a door that an enemy has stood in for a while', () => {
    const { swarm, agents } = load(fewer(doorScene(1, false)));
    const guard = swarm.add({ x: 35, y: 14.5 }, { team: 1 });
    expect(runToRest(swarm, 2, 3000)).toBeLessThan(Infinity);
    expect(countStates(agents)).toEqual({ settled: agents.length });
    swarm.remove(guard);
    expect(runToRest(swarm, 2, 6000)).toBeLessThan(Infinity);
    expect(agents.filter(({ x }) => x < 50)).toEqual([]);
  });
});

describe('a pile', () => {
  it.each([3, 20, 400])('of %i is round, and does not tremble as it forms', (count) => {
    const scene = pileScene(count);
    const { swarm, agents } = load(scene);
    const last = agents.map(() => ({ x: 0, y: 0, turnedAt: -Infinity }));
    let shakes = 0;
    for (let tick = 0; tick < 2000 && agents.some(({ state }) => state === 'moving'); tick++) {
      swarm.tick();
      for (const [i, { velocity }] of agents.entries()) {
        const turnsBack = velocity.x * last[i].x + velocity.y * last[i].y < -1e-4;
        if (turnsBack && tick - last[i].turnedAt <= 2) shakes++;
        last[i] = { ...velocity, turnedAt: turnsBack ? tick : last[i].turnedAt };
      }
    }
    expect(countStates(agents)).toEqual({ arrived: 1, settled: count - 1 });
    expect(Math.max(...agents.map((agent) => distance(agent, scene.walkers[0].goal)))).toBeLessThan(
      2 * packedRadius(count),
    );
    expect(shakes).toBeLessThan(2 * count);
  });

  it('forms round goals that are nearly the same, and of mixed radii', () => {
    const random = new Random(3);
    const { swarm } = swarmOn(new Grid(60, 60));
    const agents = Array.from({ length: 150 }, () =>
      swarm.add({ x: 8, y: 30 }, { radius: random.pick([0.2, 0.4, 0.6]) }),
    );
    for (const agent of agents) agent.moveTo({ x: 40 + random.next(), y: 30 + random.next() });
    expect(runToRest(swarm, 0.2, 300)).toBeLessThan(Infinity);
    expect(Math.max(...agents.map((agent) => distance(agent, { x: 40.5, y: 30.5 })))).toBeLessThan(
      2.5 * packedRadius(150),
    );
  });

  it('fills a range that has room for all', () => {
    const { swarm } = swarmOn(new Grid(60, 40));
    const agents = spawn(swarm, 60, { x: 6, y: 20 });
    for (const agent of agents) agent.moveTo({ x: 40, y: 20 }, { range: 8 });
    runToRest(swarm, 0.2, 300);
    expect(countStates(agents).arrived).toBeGreaterThanOrEqual(57);
  });

  it('closes up when its middle is taken away', () => {
    const scene = pileScene(100);
    const { swarm } = load(scene);
    runToRest(swarm, 1, 2000);
    for (const agent of swarm.near(scene.walkers[0].goal, 2)) swarm.remove(agent);
    expect(runToRest(swarm, 1, 2000)).toBeLessThan(Infinity);
    expect(countStates(swarm).arrived).toBe(1);
    expect(swarm.near(scene.walkers[0].goal, 2).length).toBeGreaterThan(12);
  });

  it('lets an ally through, and forms again', () => {
    const { swarm } = swarmOn(new Grid(60, 5));
    const agents = spawn(swarm, 60, { x: 25, y: 2.5 });
    for (const agent of agents) agent.moveTo({ x: 30, y: 2.5 });
    runToRest(swarm, 0.2, 200);
    const runner = swarm.add({ x: 1, y: 2.5 });
    runner.moveTo({ x: 58, y: 2.5 });
    expect(runToRest(swarm, 0.2, 600)).toBeLessThan(Infinity);
    expect(runner.state).toBe('arrived');
    // Packed in the corridor, they would take up seven cells of its length.
    expect(Math.max(...agents.map(({ x }) => Math.abs(x - 30)))).toBeLessThan(2 * 7);
  });
});

describe('a horde', () => {
  function hordeAmongRocks() {
    const { width, height, tiles } = rocksMap(64, 1);
    const { swarm, grid } = swarmOn(Grid.fromArray(width, height, tiles));
    grid.fill(26, 26, 12, 12, 0);
    const random = new Random(2);
    const player = swarm.add({ x: 32, y: 32 }, { team: 1, speed: 2 });
    const enemies = Array.from({ length: 200 }, () => swarm.add({ x: random.next() * 64, y: random.next() * 64 }));
    return { swarm, player, enemies };
  }

  it.each([
    ['chase', (enemy, player) => enemy.chase(player)],
    ['a moveTo in every frame', (enemy, player) => enemy.moveTo(player)],
  ])('closes in on a player who moves, by %s', (_, order) => {
    const { swarm, player, enemies } = hordeAmongRocks();
    for (let tick = 0; tick < 700; tick++) {
      player.steer(tick < 100 ? { x: Math.cos(tick / 8), y: Math.sin(tick / 8) } : { x: 0, y: 0 });
      for (const enemy of enemies) order(enemy, player);
      swarm.tick(0.2);
    }
    const routed = enemies.filter(({ state }) => state !== 'no-route');
    expect(routed.length).toBeGreaterThan(195);
    expect(countStates(enemies).moving).toBeUndefined();
    expect(Math.max(...routed.map((enemy) => distance(enemy, player)))).toBeLessThan(2.2 * packedRadius(200));
  });

  it('waits outside a closed room, and goes in when it opens', () => {
    const { swarm, grid } = swarmOn(new Grid(40, 40));
    grid.fill(28, 0, 1, 40, 1);
    const player = swarm.add({ x: 35, y: 20 }, { team: 1 });
    const enemies = spawn(swarm, 50, { x: 8, y: 20 });
    for (const enemy of enemies) enemy.chase(player);
    player.steer({ x: 0, y: 0.5 });
    for (let tick = 0; tick < 10; tick++) swarm.tick();
    expect(countStates(enemies)).toEqual({ 'no-route': 50 });
    player.hold();
    grid.fill(28, 2, 1, 2, 0);
    runToRest(swarm, 0.25, 400);
    expect(enemies.filter(({ x }) => x < 29)).toEqual([]);
    expect(countStates(enemies).arrived).toBeGreaterThanOrEqual(4);
  });

  it.each([1 / 120, 1 / 60, 1 / 45, 1 / 30, 1 / 20, 1 / 15, 0.1, 1])(
    'lets the ally that it chases out of a house and over a bridge, with a dt of %f',
    (dt) => {
      const { swarm } = swarmOn(`
        ....##.########
        ....##.##....##
        ....##.##....##
        ....##.##..####
        ....##.##..####
        ...............
        ....##.........
        ....##.........
      `);
      const hero = swarm.add({ x: 11.5, y: 1.5 }, { speed: 8 });
      for (let i = 0; i < 80; i++) swarm.add({ x: 1, y: 6 }, { radius: 0.19, speed: 3.5 }).chase(hero);
      for (const goal of [
        { x: 1.5, y: 1.5 },
        { x: 11.5, y: 1.5 },
      ]) {
        for (let time = 0; time < 8; time += dt) swarm.tick(dt);
        hero.moveTo(goal);
        for (let time = 0; time < 10 && hero.state === 'moving'; time += dt) swarm.tick(dt);
        expect(distance(hero, goal)).toBeLessThan(0.5);
      }
    },
  );

  it('goes round a line of holders', () => {
    const { swarm } = swarmOn(new Grid(50, 40));
    for (let y = 4; y < 36; y += 0.8) swarm.add({ x: 25, y }).hold();
    const walkers = spawn(swarm, 40, { x: 8, y: 20 });
    for (const walker of walkers) walker.moveTo({ x: 42, y: 20 });
    expect(runToRest(swarm, 0.2, 500)).toBeLessThan(Infinity);
    expect(walkers.filter(({ x }) => x < 35)).toEqual([]);
  });

  it('flees, all of it, along a corridor', () => {
    const { swarm, finder } = swarmOn(new Grid(60, 3));
    const field = finder.fleeField({ x: 0, y: 1 }, { distance: 20 });
    const agents = spawn(swarm, 30, { x: 6, y: 1.5 });
    for (const agent of agents) agent.follow(field);
    expect(runToRest(swarm, 0.2, 300)).toBeLessThan(Infinity);
    expect(Math.min(...agents.map(({ x }) => x))).toBeGreaterThan(19);
  });
});
