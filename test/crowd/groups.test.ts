import { describe, expect, it } from 'vitest';
import { Crowd, Grid, Pathfinder } from '../../js/index.js';
import { HEX_LAYOUTS } from '../support/lattice.js';
import { blankWorld } from '../support/world.js';
import { view } from './game.js';
import { at, placeOf, Referee } from './referee.js';

const range = (count: number) => Array.from({ length: count }, (_, i) => i);
const allArrived = (units) => units.every((unit) => unit.arrived);

describe('moveGroup', () => {
  it('keeps a tight arrangement as it is, however long', () => {
    const game = new Referee(blankWorld(60, 40));
    const units = range(21).map((i) => game.add(at(3 + (i % 2), 2 + i)));
    const starts = units.map(placeOf);
    game.crowd.moveGroup(units, at(50, 25));
    game.runToRest(120);
    expect(units.map(placeOf)).toEqual(starts.map(({ x, y }) => at(x + 47, y + 13)));
  });

  it('draws a loose one together, each unit on its own side', () => {
    const game = new Referee(blankWorld(80, 80), { moves: 8 });
    const units = range(16).map((i) => game.add(at(20 * (i % 4), 20 * (i >> 2))));
    game.crowd.moveGroup(units, at(70, 70));
    game.runToRest(200);
    expect(allArrived(units)).toBe(true);
    expect(units.every(({ x, y }) => Math.hypot(x - 70, y - 70) < 4)).toBe(true);
    expect(units.map(({ x, y }) => [x > 70, y > 70])).toEqual(range(16).map((i) => [i % 4 > 1, i > 7]));
  });

  it('takes up a formation, and gives way where a place is blocked, taken, shared or off the map', () => {
    const game = new Referee(blankWorld(30, 9, [21, 4, 1, 1]));
    game.add(at(20, 2)).hold();
    const units = range(6).map((y) => game.add(at(0, y)));
    const offsets = [at(0, 0), at(-2, 0), at(1, 0), at(0, -2), at(0, 0), at(0, 7)];
    game.crowd.moveGroup(units, at(20, 4), { offsets });
    game.runToRest(80);
    expect(allArrived(units)).toBe(true);
    const gaps = units.map(({ x, y }, i) => Math.hypot(x - 20 - offsets[i].x, y - 4 - offsets[i].y));
    expect(gaps).toEqual([0, 0, 1, 1, 1, 3]);
  });

  it.each(['tiles', 'edges'])("keeps to the cell's side of a wall of %s", (kind) => {
    const game = new Referee(blankWorld(40, 30));
    for (const y of range(28)) {
      game.edit(
        kind === 'tiles'
          ? { kind: 'set', x: 20, y, tile: 1 }
          : { kind: 'edge', a: at(19, y), b: at(20, y), edgeKind: 1 },
      );
    }
    const units = range(25).map((i) => game.add(at(i % 5, Math.floor(i / 5))));
    game.crowd.moveGroup(units, at(19, 8));
    game.runToRest(150);
    expect(allArrived(units)).toBe(true);
    expect(units.every(({ x, y }) => x < 20 && Math.hypot(x - 19, y - 8) < 6)).toBe(true);
  });

  it('finds room for mixed sizes round a blocked cell, and lets layers share it', () => {
    const game = new Referee(blankWorld(50, 30, [39, 14, 3, 3]), { moves: 8 });
    const agents = [{ size: 3 }, { size: 2 }, game.agent];
    const units = range(12).map((i) => game.add(at(4 * (i % 4), 9 * (i >> 2)), { agent: agents[i % 3] }));
    const flyers = [1, 2].map((layer) => game.add(at(0, 0), { layer }));
    game.crowd.moveGroup(units, at(40, 15));
    game.crowd.moveGroup(flyers, at(45, 15));
    game.runToRest(300);
    expect(allArrived(units)).toBe(true);
    expect(units.every(({ x, y }) => Math.hypot(x - 40, y - 15) < 10)).toBe(true);
    expect(flyers.map(placeOf)).toEqual([at(45, 15), at(45, 15)]);
  });

  it('fills a winding passage, for want of anything better', () => {
    const game = new Referee('.......... .#######.# .#.....#.# .#.#####.# .#.......# .#########');
    const units = range(9).map((x) => game.add(at(x, 0)));
    game.crowd.moveGroup(units, at(5, 2));
    game.runToRest(2000);
    expect(allArrived(units)).toBe(true);
  });

  it.each(HEX_LAYOUTS)('gives each unit a place on %s hexes', (layout) => {
    const game = new Referee(blankWorld(30, 30), { moves: 6, layout });
    const units = range(9).map((i) => game.add(at(i % 3, Math.floor(i / 3))));
    game.crowd.moveGroup(units, at(20, 20));
    game.runToRest(100);
    expect(allArrived(units)).toBe(true);
  });

  it('changes nothing when it is given again, in a loaded crowd too', () => {
    const finder = new Pathfinder(new Grid(40, 20));
    const [once, always] = [0, 1].map(() => new Crowd(finder));
    let nagged = always;
    for (const crowd of [once, always])
      crowd.moveGroup(
        range(9).map((i) => crowd.add(at(i, 2 * i))),
        at(30, 10),
      );
    for (let tick = 0; tick < 50; tick++) {
      if (tick === 9) nagged = Crowd.fromBytes(nagged.toBytes(), finder);
      nagged.moveGroup(nagged, at(30, 10));
      for (const crowd of [once, nagged]) crowd.tick();
      expect(view(nagged)).toEqual(view(once));
    }
  });

  describe('together', () => {
    function march() {
      const game = new Referee(blankWorld(200, 9));
      const units = [0.25, 0.5, 1].map((speed, i) => game.add(at(0, 2 * i), { speed }));
      game.crowd.moveGroup(units, at(190, 2), { together: true });
      game.run(20);
      return { game, units, columns: () => units.map(({ x }) => x) };
    }

    it('keeps the pace of the slowest, and each its own `speed`', () => {
      const { units, columns } = march();
      expect(columns()).toEqual([5, 5, 5]);
      expect(units.map(({ speed }) => speed)).toEqual([0.25, 0.5, 1]);
    });

    it.each([
      ['the fastest gets another order', ([, , fast]) => fast.moveTo(at(199, 4)), [10, 10, 25]],
      ['the slowest stops', ([slow]) => slow.stop(), [5, 15, 15]],
      ['the slowest is removed', ([slow], crowd) => crowd.remove(slow), [5, 15, 15]],
      ['the slowest loses its speed', ([slow]) => Object.assign(slow, { speed: 0 }), [5, 15, 15]],
      ['another is slowed', ([, , fast]) => Object.assign(fast, { speed: 0.1 }), [7, 7, 7]],
    ])('changes pace when %s', (_, change, expected) => {
      const { game, units, columns } = march();
      change(units, game.crowd);
      game.run(20);
      expect(columns()).toEqual(expected);
    });
  });

  it('refuses wrong arguments by name, and gives no order', () => {
    const crowd = new Crowd(new Pathfinder(new Grid(9, 9)));
    const [unit, gone] = [crowd.add(at(0, 0)), crowd.add(at(1, 0))];
    crowd.remove(gone);
    const before = crowd.toBytes();
    const refusals: [() => unknown, ErrorConstructor, string][] = [
      [() => crowd.moveGroup(unit as never, at(5, 5)), TypeError, 'units'],
      [() => crowd.moveGroup([unit, at(1, 1) as never], at(5, 5)), TypeError, 'units[1]'],
      [() => crowd.moveGroup([unit, gone], at(5, 5)), RangeError, 'removed'],
      [() => crowd.moveGroup([unit, unit], at(5, 5)), RangeError, 'once'],
      [() => crowd.moveGroup([unit], at(9, 5)), RangeError, 'cell.x'],
      [() => crowd.moveGroup([unit], at(5, 5), { offsets: [] }), RangeError, 'one for each unit'],
      [() => crowd.moveGroup([unit], at(5, 5), { offsets: [at(0, Number.NaN)] }), RangeError, 'offsets[0].y'],
      [() => crowd.moveGroup([unit], at(5, 5), { together: 1 as never }), TypeError, 'together'],
      [() => crowd.moveGroup([unit], at(5, 5), { range: 1 } as never), TypeError, '"range"'],
      [() => unit.moveTo(at(5, 5), { minRange: 1 }), TypeError, 'range'],
      [() => unit.engage({ range: 2, minRange: 3 }), RangeError, 'minRange'],
    ];
    for (const [call, kind, words] of refusals) {
      expect(call).toThrow(kind);
      expect(call).toThrow(words);
    }
    crowd.moveGroup([], at(5, 5));
    expect(crowd.toBytes()).toEqual(before);
  });
});

describe('minRange', () => {
  const ORDERS = {
    moveTo: (unit, enemy, options) => unit.moveTo(enemy, options),
    chase: (unit, enemy, options) => unit.chase(enemy, options),
    engage: (unit, _, options) => unit.engage(options),
    'engage within': (unit, _, options) => unit.engage({ ...options, within: 20 }),
  };

  describe.each(Object.entries(ORDERS))('with %s', (name, order) => {
    it.each([
      [1, { moves: 8 }],
      [10, { moves: 4 }],
      [3, { size: 2 }],
      [10, { moves: 6, layout: 'odd-r' }],
    ] as const)('keeps %i units of %j in a ring, from within and from without', (count, agent) => {
      const game = new Referee(blankWorld(41, 41), agent);
      const enemy = game.add(at(20, 20), { team: 1, agent: { ...agent, size: 1 } });
      const guns = range(count).map((i) => game.add(at(22 + 3 * (i % 3), 20 + 2 * Math.floor(i / 3))));
      for (const gun of guns) order(gun, enemy, { range: 6, minRange: 5 });
      game.runToRest(100);
      expect(guns.map((gun) => gun.arrived && [5, 6].includes(game.range(gun, enemy)))).toEqual(guns.map(() => true));
    });

    it.skipIf(name === 'moveTo')('backs off before a slower enemy', () => {
      const game = new Referee(blankWorld(90, 90), { moves: 8 });
      const [archer, orc] = [game.add(at(45, 45)), game.add(at(52, 45), { team: 1, speed: 0.3 })];
      order(archer, orc, { range: 6, minRange: 4 });
      orc.chase(archer);
      let shots = 0;
      for (let tick = 0; tick < 100; tick++) {
        game.tick();
        shots += Number(archer.target === orc);
        expect(game.range(archer, orc)).toBeGreaterThan(2);
      }
      expect(shots).toBeGreaterThan(33);
    });
  });
});

describe('route', () => {
  it.each(['moveTo', 'follow', 'chase', 'engage'])('is what a lone unit told to %s then walks', (order) => {
    const game = new Referee(blankWorld(20, 9, [8, 0, 1, 7]), { moves: 8 });
    game.edit({ kind: 'link', from: at(10, 8), to: at(17, 2), cost: 1, oneWay: false });
    const [unit, enemy] = [game.add(at(0, 0)), game.add(at(19, 0), { team: 1 })];
    expect(unit.route()).toEqual([]);
    unit[order]({ moveTo: at(18, 0), follow: game.finderOf(game.agent).field(at(18, 0)), chase: enemy }[order]);
    const { length } = unit.route();
    game.tick();
    const meant = unit.route();
    const walked = [];
    game.runUntil(() => {
      if (
        walked.length === 0
          ? unit.x === meant[0].x && unit.y === meant[0].y
          : unit.x !== walked.at(-1).x || unit.y !== walked.at(-1).y
      )
        walked.push(placeOf(unit));
      return unit.arrived;
    }, 40);
    expect(walked).toEqual(meant);
    expect(length - meant.length).toBeOneOf([0, 1]);
    expect(unit.route()).toEqual([]);
  });

  it('is empty with no route, and for a unit that has been removed', () => {
    const game = new Referee('..#.');
    const [walled, gone] = [game.add(at(0, 0)), game.add(at(1, 0))];
    walled.moveTo(at(3, 0));
    gone.moveTo(at(0, 0));
    game.crowd.remove(gone);
    expect([walled.route(), gone.route()]).toEqual([[], []]);
  });
});

describe('a unit that is dug out', () => {
  it.each([1, 2])('lands on its own side at size %i, of a wall that was built earlier, and after loading', (size) => {
    const grid = new Grid(30, 20);
    const finder = new Pathfinder(grid, { size });
    const crowd = new Crowd(finder);
    crowd.add(at(12 - size, 8));
    grid.fill(12, 0, 1, 20, 1);
    crowd.tick();
    for (const y of range(7)) grid.fill(5, 5 + y, 7, 1, 1);
    crowd.tick();
    for (const each of [crowd, Crowd.fromBytes(crowd.toBytes(), finder)]) {
      each.unit(0).teleport(each.unit(0), { nearest: true });
      expect([each.unit(0).x, each.add(at(11, 8), { nearest: true }).x].every((x) => x < 12)).toBe(true);
    }
  });

  it('does not cross a blocking edge, unless its own side is full', () => {
    const grid = new Grid(6, 1);
    grid.setEdge(at(3, 0), at(4, 0), 1);
    const crowd = new Crowd(new Pathfinder(grid));
    grid.fill(1, 0, 3, 1, 1);
    expect(range(2).map(() => crowd.add(at(3, 0), { nearest: true }).x)).toEqual([0, 4]);
  });
});
