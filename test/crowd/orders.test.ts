import { describe, expect, it } from 'vitest';
import { Crowd, Grid, Pathfinder } from '../../js/index.js';
import { HEX_LAYOUTS } from '../support/lattice.js';
import { blankWorld, drawWorld } from '../support/world.js';
import { at, placeOf, Referee } from './referee.js';

const range = (count: number) => Array.from({ length: count }, (_, i) => i);
const WATER = 2;

describe('moveTo', () => {
  it.each([1, 12])('says that there is no route for %i tanks, and with nearest settles them close by', (count) => {
    const game = new Referee(blankWorld(50, 40, [41, 21, 1, 1]), { size: 3 });
    const tanks = range(count).map((i) => game.add(at(0, 3 * i)));
    for (const tank of tanks) tank.moveTo(at(40, 20));
    expect(tanks[0].state).toBe('moving');
    game.runToRest(2);
    expect(tanks.map(({ x, state }) => [x, state])).toEqual(tanks.map(() => [0, 'no-route']));
    for (const tank of tanks) tank.moveTo(at(40, 20), { nearest: true });
    game.runToRest(200);
    expect(tanks.every(({ state, x, y }) => state === 'settled' && Math.hypot(x - 39, y - 19) < 11)).toBe(true);
    game.edit({ kind: 'set', x: 41, y: 21, tile: 0 });
    game.runUntil(() => tanks.some((tank) => tank.arrived), 40);
  });

  it.each([3, 12])('gives each of %i units one of as many cells', (count) => {
    const game = new Referee(blankWorld(40, 40));
    const cells = range(count).map((i) => at(20 + i, 3 * i));
    const units = range(count).map((y) => game.add(at(0, y)));
    for (const unit of units) unit.moveTo(cells);
    game.runToRest(300);
    expect(units.map(placeOf)).toEqual(expect.arrayContaining(cells));
  });

  it.each([4, 20])('brings %i workers within range of a building, the later ones past the first', (count) => {
    const game = new Referee(blankWorld(30, 21, [20, 10, 1, 1]));
    const units = range(count).map((y) => game.add(at(0, y)));
    for (const unit of units) unit.moveTo(at(20, 10), { range: 3 });
    game.runToRest(200);
    expect(units.filter((unit) => unit.arrived)).toHaveLength(count);
  });

  it('walks on until it sees its goal, by the tiles of the pathfinder that it is given', () => {
    const game = new Referee('..2... ..2... ......');
    const [walker, archer] = [game.add(at(0, 0)), game.add(at(0, 1))];
    walker.moveTo(at(5, 0), { range: 9, sight: true });
    archer.moveTo(at(5, 0), { range: 9, sight: game.finderOf({ costs: { 0: 1, [WATER]: 1 } }) });
    game.runToRest(20);
    expect([walker.state, walker.y]).toEqual(['arrived', 2]);
    expect([archer.state, placeOf(archer)]).toEqual(['arrived', at(0, 1)]);
  });

  it('changes nothing when it is given again, options and all', () => {
    const game = new Referee(blankWorld(9, 1));
    const unit = game.add(at(0, 0));
    game.runUntil(() => {
      unit.moveTo([at(8, 0)], { range: 2 });
      return unit.arrived;
    }, 7);
  });
});

describe('archers', () => {
  it.each(['chase', 'engage'])('told to %s shoot across water, and not through a wall', (order) => {
    const game = new Referee(`...2.... ...2#... ...2#... ${'...2.... '.repeat(4)}`);
    const [archer, enemy] = [game.add(at(0, 1)), game.add(at(6, 1), { team: 1 })];
    const options = { range: 8, sight: game.finderOf({ costs: { 0: 1, [WATER]: 1 } }) };
    if (order === 'chase') archer.chase(enemy, options);
    else archer.engage(options);
    game.runToRest(20);
    expect([archer.target, archer.state]).toEqual([enemy, 'arrived']);
    expect(options.sight.canSee(archer, enemy)).toBe(true);
    expect(archer.y).toBeGreaterThan(2);
  });

  it('keep a target for as long as it qualifies, and then take the nearest', () => {
    const game = new Referee(blankWorld(20, 5));
    const [archer, first] = [game.add(at(0, 0)), game.add(at(5, 0), { team: 1 })];
    archer.engage({ range: 6 });
    game.tick();
    const [, nearest] = [game.add(at(3, 0), { team: 1 }), game.add(at(1, 1), { team: 2 })];
    game.tick();
    expect(archer.target).toBe(first);
    first.teleport(at(19, 0));
    game.tick();
    expect(archer.target).toBe(nearest);
    game.crowd.remove(nearest);
    expect(archer.target).toBeNull();
  });

  it('leave an enemy that is in range behind a long wall, for one that they can get at', () => {
    const game = new Referee(blankWorld(64, 64, [30, 0, 3, 64]));
    const [archer, , far] = [game.add(at(34, 28)), game.add(at(29, 30), { team: 1 }), game.add(at(36, 2), { team: 1 })];
    archer.engage({ range: 6, sight: true });
    game.runUntil(() => archer.target === far, 40);
  });

  it('pass over an enemy that nothing can see, for one that something can', () => {
    const game = new Referee(`###${'.'.repeat(27)} #.#${'.'.repeat(27)} ###${'.'.repeat(27)}`);
    const [archer, , seen] = [game.add(at(8, 1)), game.add(at(1, 1), { team: 1 }), game.add(at(29, 1), { team: 1 })];
    archer.engage({ range: 4, sight: true });
    game.runUntil(() => archer.target === seen, 60);
  });
});

describe('engage within a distance', () => {
  it('guards: it stands until an enemy comes near, and stands again when that is gone', () => {
    const game = new Referee(blankWorld(30, 3));
    const [guard, enemy] = [game.add(at(0, 1)), game.add(at(20, 1), { team: 1 })];
    guard.engage({ within: 5 });
    game.runToRest(1);
    expect([guard.x, guard.state]).toEqual([0, 'settled']);
    enemy.teleport(at(5, 1));
    game.run(2);
    enemy.teleport(at(20, 1));
    game.runToRest(2);
    expect([guard.x, guard.target]).toEqual([2, null]);
  });

  it.each([1, 12])('attack-moves: %i units fight what is near their way, and then go on', (count) => {
    const game = new Referee(blankWorld(60, 40));
    const units = range(count).map((y) => game.add(at(0, y)));
    const [near, far] = [game.add(at(25, 3), { team: 1 }), game.add(at(25, 39), { team: 1 })];
    for (const unit of units) unit.engage({ within: 6, toward: at(55, 0) });
    game.runUntil(() => units.some((unit) => unit.target === near), 60);
    game.crowd.remove(near);
    game.runToRest(150);
    expect(units.every((unit) => unit.state === 'settled' && Math.hypot(unit.x - 55, unit.y) < 5)).toBe(true);
    far.teleport(at(55, 6));
    game.runUntil(() => units.some((unit) => unit.target === far), 12);
  });

  it('walks on past an enemy that it cannot get at', () => {
    const game = new Referee('............ ....###..... ....#.#.....');
    const unit = game.add(at(0, 0));
    game.add(at(5, 2), { team: 1 });
    unit.engage({ within: 4, toward: at(11, 0) });
    game.runToRest(20);
    expect(placeOf(unit)).toEqual(at(11, 0));
  });

  it('walks to `toward` without `within` once there is no enemy left', () => {
    const game = new Referee(blankWorld(20, 3));
    const [unit, enemy] = [game.add(at(5, 1)), game.add(at(19, 1), { team: 1 })];
    unit.engage({ toward: at(0, 0) });
    game.runUntil(() => unit.target === enemy, 20);
    game.crowd.remove(enemy);
    game.runToRest(30);
    expect(placeOf(unit)).toEqual(at(0, 0));
  });
});

describe('contact', () => {
  it('is stopped by a blocking edge, so the attacker goes round', () => {
    const game = new Referee('... ...');
    game.edit({ kind: 'edge', a: at(0, 0), b: at(1, 0), edgeKind: 1 });
    const [unit, enemy] = [game.add(at(0, 0)), game.add(at(1, 0), { team: 1 })];
    unit.engage();
    game.runUntil(() => unit.target === enemy, 4);
    expect(placeOf(unit)).toEqual(at(1, 1));
  });

  it.each(HEX_LAYOUTS)('has six sides on %s hexes', (layout) => {
    const game = new Referee(blankWorld(15, 15), { moves: 6, layout });
    const quarry = game.add(at(7, 7), { team: 1 });
    const pack = range(9).map((x) => game.add(at(x, 0)));
    for (const unit of pack) unit.chase(quarry);
    game.runToRest(80);
    expect(pack.filter((unit) => unit.arrived)).toHaveLength(6);
  });
});

describe.each(['moveTo', 'moveTo in a group', 'follow'])('a unit told to %s', (order) => {
  const send = (game: Referee, goal) => {
    // The rest of a group are there only to make it share a field.
    const units = range(order.endsWith('group') ? 9 : 1).map((i) =>
      game.add(at(0, 30 * Math.sign(i) + i), { speed: Number(i === 0) }),
    );
    for (const unit of units) {
      if (order === 'follow') unit.follow(game.finderOf(game.agent).field(goal));
      else unit.moveTo(goal);
    }
    return units[0];
  };

  it.each([4, 8] as const)("keeps near the straight line with ties: 'line' and %i moves", (moves) => {
    const game = new Referee(blankWorld(64, 40), { moves, ties: 'line' });
    const unit = send(game, at(60, 25));
    game.runUntil(() => {
      expect(Math.abs(25 * unit.x - 60 * unit.y) / 65).toBeLessThanOrEqual(2);
      return unit.arrived;
    }, 90);
  });

  it('does not zigzag where diagonals cost 1', () => {
    const game = new Referee(blankWorld(64, 40), { moves: 8, diagonalCost: 1 });
    const unit = send(game, at(60, 0));
    game.runUntil(() => unit.y !== 0 || unit.arrived, 60);
    expect(unit.arrived).toBe(true);
  });
});

it("a unit that follows a field keeps off the field's extra costs", () => {
  const game = new Referee(blankWorld(5, 2));
  const unit = game.add(at(0, 0));
  unit.follow(game.finderOf(game.agent).field(at(4, 0), { extraCost: [{ x: 2, y: 0, cost: 50 }] }));
  game.runUntil(() => unit.arrived, 6);
});

describe('layers', () => {
  it('keep flyers out of the way of walkers, and within their reach', () => {
    const game = new Referee('..#.. ..#..');
    const flying = { costs: () => 1 };
    const [walker, flyer] = [game.add(at(0, 0)), game.add(at(0, 0), { agent: flying, layer: 7 })];
    const enemy = game.add(at(4, 0), { team: 1 });
    expect([game.crowd.unitAt(at(0, 0)), game.crowd.unitAt(at(0, 0), 7), game.crowd.unitAt(at(0, 0), 3)]).toEqual([
      walker,
      flyer,
      null,
    ]);
    game.add(at(1, 0)).hold();
    flyer.engage({ range: 0 });
    game.runUntil(() => flyer.target === enemy, 4);
    expect(placeOf(flyer)).toEqual(placeOf(enemy));
  });
});

describe('teleport', () => {
  it('keeps the order and the chasers', () => {
    const game = new Referee(blankWorld(20, 3));
    const [runner, chaser] = [game.add(at(0, 0)), game.add(at(0, 2), { team: 1 })];
    runner.moveTo(at(14, 0));
    chaser.chase(runner);
    game.run(2);
    runner.teleport(at(19, 2));
    expect([runner.previous, runner.progress]).toEqual([at(19, 2), 1]);
    game.runToRest(40);
    expect([placeOf(runner), chaser.target]).toEqual([at(14, 0), runner]);
  });

  it('with nearest digs out units that a thick wall has buried', () => {
    const game = new Referee(blankWorld(20, 9));
    const units = [game.add(at(9, 4)), game.add(at(9, 3))];
    const enemy = game.add(at(0, 4), { team: 1 });
    for (const unit of units) unit.engage();
    game.edit({ kind: 'fill', x: 8, y: 0, width: 5, height: 9, tile: 1 });
    game.runToRest(2);
    expect(units.map((unit) => unit.state)).toEqual(['no-route', 'no-route']);
    for (const unit of units) unit.teleport(unit, { nearest: true });
    expect(units.map(placeOf)).toEqual([at(7, 4), at(7, 3)]);
    game.runUntil(() => units.every((unit) => unit.target === enemy), 20);
  });
});

describe('a unit', () => {
  it('has an id that is never used again, a size, a heading and a layer', () => {
    const grid = new Grid(9, 9);
    const crowd = new Crowd(new Pathfinder(grid));
    const first = crowd.add(at(0, 0));
    crowd.remove(crowd.add(at(1, 0)));
    const finder = new Pathfinder(grid, { size: { width: 2, height: 3 } });
    const third = crowd.add(at(0, 0), { finder, heading: 'up', nearest: true });
    expect([0, 1, 2, 3].map((id) => crowd.unit(id))).toEqual([first, null, third, null]);
    expect(third).toMatchObject({
      id: 2,
      x: 1,
      y: 0,
      heading: 'up',
      size: { width: 2, height: 3 },
      state: 'idle',
      layer: 0,
    });
  });

  it('keeps its order when it changes sides', () => {
    const game = new Referee(blankWorld(12, 1));
    const [west, turncoat, east] = [game.add(at(0, 0)), game.add(at(5, 0)), game.add(at(11, 0), { team: 1 })];
    turncoat.engage();
    game.runUntil(() => turncoat.target === east, 6);
    turncoat.team = 1;
    game.runUntil(() => turncoat.target === west, 11);
  });
});

describe('near', () => {
  it('lists units by their footprints, nearest and then oldest first', () => {
    const game = new Referee(blankWorld(40, 40));
    const [far, twin, flyer, wide] = [
      game.add(at(20, 25)),
      game.add(at(18, 20), { team: 1 }),
      game.add(at(21, 21), { team: 2, layer: 1 }),
      game.add(at(10, 10), { agent: { size: { width: 11, height: 10 } } }),
    ];
    expect(game.crowd.near(at(20, 20), 5).map(({ id }) => id)).toEqual([wide, twin, flyer, far].map(({ id }) => id));
    expect(game.crowd.near(at(20, 20), 4.9).map(({ id }) => id)).toEqual([3, 1, 2]);
    expect(game.crowd.near(at(20, 20), Infinity, { enemyOf: 0 }).map(({ id }) => id)).toEqual([1, 2]);
    expect(game.crowd.near(at(20, 20), 0)).toEqual([]);
  });
});

describe('wrong arguments', () => {
  it('are refused by name, and leave the crowd as it was', () => {
    const grid = Grid.fromArray(3, 1, drawWorld('..#').tiles);
    const crowd = new Crowd(new Pathfinder(grid));
    const [unit, other] = [crowd.add(at(0, 0)), crowd.add(at(1, 0))];
    const hexes = new Pathfinder(grid, { moves: 6, layout: 'odd-r' });
    const before = crowd.toBytes();
    const refusals: [() => unknown, ErrorConstructor, string][] = [
      [() => crowd.add(at(0, 0), { nearest: true }), RangeError, 'no room'],
      [() => crowd.add(at(0, 0), { layer: 8 }), RangeError, 'layer'],
      [() => crowd.add(at(0, 0), { layer: 1, heading: 'up-left' }), RangeError, 'heading'],
      [() => crowd.add(at(0, 0), { layer: 1, finder: hexes }), RangeError, 'layout'],
      [() => crowd.unitAt(at(0, 0), -1), RangeError, 'layer'],
      [() => crowd.unit('0' as never), TypeError, 'id'],
      [() => crowd.near(at(0, 0), -1), RangeError, 'range'],
      [() => crowd.near(at(0, 0), 1, { enemyOf: unit as never }), TypeError, 'enemyOf'],
      [() => unit.teleport(other), RangeError, 'occupied'],
      [() => unit.teleport(at(2, 0)), RangeError, 'blocked'],
      [() => unit.moveTo([other, at(3, 0)]), RangeError, 'cells[1].x'],
      [() => unit.moveTo([], { nearest: true }), RangeError, 'at least one'],
      [() => unit.moveTo(other, { sight: true }), TypeError, 'range'],
      [() => unit.moveTo(other, { exact: true } as never), TypeError, '"exact"'],
      [() => unit.chase(other, { range: 1, sight: new Pathfinder(new Grid(3, 1)) }), RangeError, 'another grid'],
      [() => unit.engage({ range: 1, sight: 1 as never }), TypeError, 'sight'],
      [() => unit.engage({ within: Number.NaN }), RangeError, 'within'],
      [() => unit.engage({ toward: at(0, 1) }), RangeError, 'toward.y'],
      [() => Object.assign(unit, { team: 0.5 }), RangeError, 'team'],
    ];
    for (const [call, kind, words] of refusals) {
      expect(call).toThrow(kind);
      expect(call).toThrow(words);
    }
    expect(crowd.toBytes()).toEqual(before);
  });
});
