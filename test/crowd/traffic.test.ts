// Busy places: doors, docks, passes and links.
import { describe, expect, it } from 'vitest';
import { ERRANDS, runErrands } from '../../bench/crowd/errands.js';
import * as library from '../../js/index.js';
import { Crowd, Grid, Pathfinder } from '../../js/index.js';
import { Random } from '../../scenes/random.js';
import { blankWorld } from '../support/world.js';
import { runToRest } from './layouts.js';
import { at, placeOf, Referee } from './referee.js';

const range = (count: number) => Array.from({ length: count }, (_, i) => i);

function ticksUntil(crowd: Crowd, done: () => boolean) {
  let ticks = 0;
  for (; !done() && ticks < 5000; ticks++) crowd.tick();
  return ticks;
}

describe('a door', () => {
  it('takes at most twice as long when half go the other way', () => {
    const [oneWay, twoWays] = [1, 2].map((ways) => {
      const grid = new Grid(81, 40);
      for (const top of [0, 22]) grid.fill(40, top, 1, top ? 18 : 19, 1);
      const crowd = new Crowd(new Pathfinder(grid, { moves: 8 }));
      const units = range(400).map((i) => crowd.add(at(i % ways ? 58 : 22, 20), { nearest: true }));
      for (const unit of units) unit.moveTo(at(unit.id % ways ? 3 : 77, 20));
      return ticksUntil(crowd, () => units.every(({ id, x }) => (id % ways ? x < 40 : x > 40)));
    });
    expect(twoWays).toBeLessThan(2 * oneWay);
  });

  it.each(['one goal', 'a goal each'])(
    'is left for a farther one by more units with %s as congestion rises',
    (goals) => {
      const [none, some] = [0, 30].map((congestion) => {
        const grid = new Grid(41, 21);
        grid.fill(20, 0, 1, 21, 1);
        for (const y of [10, 15]) grid.set(20, y, 0);
        const crowd = new Crowd(new Pathfinder(grid), { congestion });
        const units = range(50).map((i) => crowd.add(at(6 + Math.floor(i / 5), 8 + (i % 5))));
        for (const unit of units) unit.moveTo(goals === 'one goal' ? at(33, 10) : at(unit.x + 22, unit.y));
        const passed = new Set();
        ticksUntil(crowd, () => passed.add(crowd.unitAt(at(20, 15))) && units.every(({ x }) => x > 20));
        return passed.size - 1;
      });
      expect(none).toBeLessThan(3);
      expect(some).toBeGreaterThan(9);
    },
  );

  it('that an enemy holds against a hundred does not slow a pair elsewhere', () => {
    const [alone, besieged] = [0, 100].map((count) => {
      const grid = new Grid(200, 200);
      for (const [x, y, width, height] of [
        [100, 0, 1, 200],
        [0, 179, 100, 1],
        [20, 180, 30, 20],
      ])
        grid.fill(x, y, width, height, 1);
      grid.set(100, 50, 0);
      grid.fill(20, 190, 30, 2, 0);
      const crowd = new Crowd(new Pathfinder(grid, { moves: 8 }));
      const finder = new Pathfinder(grid, { size: 2 });
      crowd.add(at(100, 50), { team: 1 }).hold();
      for (const i of range(count)) crowd.add(at(90, 50 + i)).moveTo(at(110, 50 + i));
      const pair = [15, 55].map((x) => crowd.add(at(x, 190), { finder }));
      for (const unit of pair) unit.moveTo(at(70 - unit.x, 190));
      return ticksUntil(crowd, () => pair.every((unit) => unit.arrived));
    });
    expect(besieged).toBeLessThan(2 * alone);
  });
});

it('every harvester gets its turns at a dock in a notch', () => {
  const game = new Referee(blankWorld(30, 15, [0, 5, 5, 5]), { moves: 8 });
  game.edit({ kind: 'fill', x: 2, y: 7, width: 3, height: 1, tile: 0 });
  const ore = range(5).map((i) => at(27, 5 + i));
  const fleet = range(10).map((y) => ({ unit: game.add(at(15, 2 + y)), trips: 0, busyUntil: 0 }));
  for (let tick = 0; tick < 1500; tick++) {
    for (const { unit, trips, busyUntil } of fleet) if (tick >= busyUntil) unit.moveTo(trips % 2 ? ore : at(2, 7));
    game.crowd.tick();
    for (const harvester of fleet.filter(({ unit }) => unit.arrived)) {
      Object.assign(harvester, { trips: harvester.trips + 1, busyUntil: tick + 5 }).unit.hold();
    }
  }
  const trips = fleet.map(({ trips }) => trips);
  expect(Math.min(...trips)).toBeGreaterThan(Math.max(...trips) / 3);
});

it.each([3, 12])('%i allies that are sent to the far end of a link come to rest', (count) => {
  const game = new Referee(blankWorld(40, 20));
  game.edit({ kind: 'link', from: at(8, 10), to: at(30, 10), cost: 1, oneWay: false });
  for (const _ of range(count)) game.add(at(2, 10), { nearest: true }).moveTo(at(30, 10));
  game.runToRest(150);
  expect(game.crowd.unitAt(at(30, 10)).arrived).toBe(true);
});

describe('new goals on each arrival', () => {
  it('are reached at least half as often with speeds from 0.5 to 1, and short ticks', () => {
    const errands = { ...ERRANDS.find(({ map, lifelong }) => lifelong && map === 'empty-32-32'), units: 60 };
    const random = new Random(1);
    const mixed = runErrands(library, errands, 1 / 10, () => 0.5 + random.next() / 2);
    expect(mixed.score).toBeGreaterThan(runErrands(library, errands).score / 2);
  });

  it('are reached by all, when one unit in ten is wide', () => {
    const random = new Random(1);
    const grid = new Grid(32, 32);
    const finders = [1, 2].map((size) => new Pathfinder(grid, { size }));
    const crowd = new Crowd(finders[0]);
    const cell = () => at(random.below(31), random.below(31));
    const units = range(200).map((i) => crowd.add(cell(), { finder: finders[Number(i < 20)], nearest: true }));
    const fed = new Set();
    for (let tick = 0; tick < 1000; tick++) {
      for (const unit of units) if (tick === 0 || unit.arrived) unit.moveTo(cell());
      crowd.tick();
      for (const unit of units) if (tick >= 500 && unit.arrived) fed.add(unit);
    }
    expect(fed.size).toBe(units.length);
  });
});

describe('attackers', () => {
  it.each(['engage', 'chase'])('told to %s take the back door when the front one is taken', (order) => {
    const game = new Referee(blankWorld(32, 21, [12, 5, 11, 5], [12, 11, 11, 5]));
    const hero = game.add(at(13, 10), { team: 1 });
    const horde = range(10).map(() => game.add(at(3, 10), { nearest: true }));
    for (const unit of horde) unit[order](order === 'chase' ? hero : undefined);
    game.runToRest(300);
    expect(horde.filter(({ target }) => target === hero)).toHaveLength(2);
  });

  it.each(['engage', 'chase'])('told to %s make room in a pass, and keep their target meanwhile', (order) => {
    const game = new Referee(blankWorld(30, 15, [8, 0, 8, 7], [8, 8, 8, 7]), { moves: 8 });
    const enemy = game.add(at(21, 7), { team: 1 });
    const archers = range(7).map((y) => game.add(at(2, 4 + y)));
    for (const unit of archers) order === 'chase' ? unit.chase(enemy, { range: 7 }) : unit.engage({ range: 7 });
    let shooting = 0;
    game.runUntil(() => {
      const before = shooting;
      shooting = archers.filter(({ target }) => target === enemy).length;
      expect(shooting).toBeGreaterThanOrEqual(before);
      return shooting === archers.length;
    }, 60);
  });

  it('on an attack-move go back round a long wall to the enemy behind it', () => {
    const game = new Referee(blankWorld(50, 12, [20, 5, 30, 1]));
    const [soldier, enemy] = [game.add(at(15, 4)), game.add(at(30, 6), { team: 1 })];
    soldier.engage({ within: 5, toward: at(48, 4) });
    game.runToRest(100);
    expect(soldier.target).toBe(enemy);
  });

  it('that a wall parts from every enemy in sight come to rest, or go for one that they can see', () => {
    const game = new Referee(blankWorld(50, 20, [24, 0, 3, 20]));
    const archers = range(12).map((y) => game.add(at(18, y)));
    game.add(at(27, 5), { team: 1 });
    for (const unit of archers) unit.engage({ range: 6, sight: true });
    game.runToRest(100);
    expect(archers.some((unit) => unit.arrived)).toBe(false);
    const stray = game.add(at(0, 19), { team: 1 });
    game.runUntil(() => archers.every(({ target }) => target === stray), 200);
  });
});

it('a unit keeps its speed while its order changes every few frames', () => {
  const crowd = new Crowd(new Pathfinder(new Grid(80, 30), { moves: 8 }));
  const unit = crowd.add(at(4, 15), { speed: 4 });
  let walked = 0;
  for (let frame = 0; frame < 900; frame++) {
    const { x, y } = unit;
    unit.moveTo(at(79, 14 + (Math.floor(frame / 5) % 2)));
    crowd.tick(1 / 60);
    walked += Math.hypot(unit.x - x, unit.y - y);
  }
  expect(walked).toBeGreaterThan(0.97 * 60);
});

describe('a unit honours', () => {
  it('the corners of the cells that its field avoids', () => {
    const game = new Referee(blankWorld(3, 3), { moves: 8 });
    const unit = game.add(at(1, 0));
    unit.follow(game.finderOf(game.agent).field(at(2, 2), { avoid: [at(1, 1)] }));
    expect(game.runUntil(() => unit.arrived, 5)).toBe(3);
  });

  it.each([1, 12])('a lasting cost that is set while %i are on their way', (count) => {
    const finder = new Pathfinder(new Grid(40, 30));
    const crowd = new Crowd(finder);
    const units = range(count).map((y) => crowd.add(at(0, y)));
    for (const unit of units) unit.moveTo(at(35, 0));
    crowd.tick();
    for (const y of range(20)) finder.setExtraCost(20, y, 500);
    ticksUntil(crowd, () => {
      expect(units.some(({ x, y }) => x === 20 && y < 20)).toBe(false);
      return units.every(({ x }) => x > 20);
    });
    expect(runToRest(crowd, 1, 100)).toBeLessThan(Infinity);
  });

  it('a ledge, and is not pushed over it', () => {
    const grid = Grid.fromText('.....\n##.##');
    grid.setEdge(at(2, 1), at(2, 0), 1, { oneWay: true });
    const crowd = new Crowd(new Pathfinder(grid));
    const [walker, idler] = [crowd.add(at(0, 0)), crowd.add(at(2, 0))];
    walker.moveTo(at(3, 0));
    runToRest(crowd, 1, 100);
    expect([placeOf(walker), placeOf(idler)]).toEqual([at(3, 0), at(4, 0)]);
  });
});
