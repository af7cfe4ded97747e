import { describe, expect, it } from 'vitest';
import { at, placeOf, Referee } from './referee.js';

/** An open map with a wall down column `wallX`, but for the rows in `doors`. */
function walled(width: number, height: number, wallX = -1, doors: number[] = []) {
  const row = (y) => Array.from({ length: width }, (_, x) => (x === wallX && !doors.includes(y) ? '#' : '.')).join('');
  return Array.from({ length: height }, (_, y) => row(y)).join(' ');
}

const range = (count: number, first = 0) => Array.from({ length: count }, (_, i) => first + i);
const fieldTo = (game: Referee, goal, agent = game.agent) => game.finderOf(agent).field(goal);

function expectRest(game: Referee) {
  const before = game.crowd.positions([]);
  for (let tick = 0; tick < 20; tick++) {
    game.tick();
    expect(game.crowd.positions([])).toEqual(before);
  }
}

describe.each([4, 8] as const)('with %i moves', (moves) => {
  describe.each(['moveTo', 'follow', 'engage'])('wide allies told to %s', (order) => {
    it.each([2, 3].flatMap((size) => [3, 6, 12].map((count) => [size, count])))(
      'file through a door of their own width, at size %i and %i strong',
      (size, count) => {
        const game = new Referee(walled(60, 24, 20, range(size, 10)), { size, moves });
        const goal = at(52, 10);
        const units = range(count).map((i) => game.add(at(2 + 4 * (i % 3), 4 + 4 * Math.floor(i / 3))));
        if (order === 'engage') game.add(goal, { team: 1 }).hold();
        const field = fieldTo(game, goal);
        for (const unit of units) unit[order](order === 'follow' ? field : goal);
        game.runUntil(() => units.every((unit) => unit.x > 20), 400);
      },
    );
  });

  it('a unit that shares a field goes round allies who hold', () => {
    const game = new Referee(walled(12, 15), { moves });
    for (const y of [6, 7, 8]) game.add(at(5, y)).hold();
    game.add(at(10, 7), { team: 1 }).hold();
    const unit = game.add(at(4, 7));
    unit.engage();
    game.runUntil(() => unit.arrived, 40);
  });

  it('a whole squad takes the far door when an enemy guards the near one', () => {
    const game = new Referee(walled(30, 20, 12, [3, 16]), { moves });
    game.add(at(12, 3), { team: 1 }).hold();
    const units = range(8).map((y) => game.add(at(2, y)));
    for (const unit of units) unit.moveTo(at(26, 3));
    game.runUntil(() => units.every((unit) => unit.x > 12), 200);
  });

  it('squads of enemies that meet in a door find the other one', () => {
    const game = new Referee(walled(31, 20, 15, [3, 16]), { moves });
    const [west, east] = [2, 28].map((x, team) => range(8).map((y) => game.add(at(x, y), { team })));
    for (const unit of west) unit.moveTo(at(26, 3));
    for (const unit of east) unit.moveTo(at(4, 3));
    game.runUntil(() => west.every((unit) => unit.x > 15) && east.every((unit) => unit.x < 15), 600);
  });

  it('a queue finds the other door when the unit at its head loses its speed', () => {
    const game = new Referee(walled(30, 20, 12, [3, 16]), { moves });
    const units = range(10).map((y) => game.add(at(2, y)));
    for (const unit of units) unit.moveTo(at(26, 3));
    game.runUntil(() => game.crowd.unitAt(at(12, 3)) !== null, 40);
    const head = game.crowd.unitAt(at(12, 3));
    head.speed = 0;
    game.runUntil(() => units.every((unit) => unit === head || unit.x > 12), 200);
  });

  it.each(['another finder', 'a field'])('units come to rest round a cell that others seek by %s', (means) => {
    const game = new Referee(walled(24, 16), { moves });
    const other = { moves };
    const goal = at(12, 8);
    const field = fieldTo(game, goal);
    for (const y of range(8, 4)) {
      game.add(at(0, y)).moveTo(goal);
      if (means === 'a field') game.add(at(23, y)).follow(field);
      else game.add(at(23, y), { agent: other }).moveTo(goal);
    }
    game.run(200);
    expect(game.crowd.unitAt(goal)?.arrived).toBe(true);
    expectRest(game);
  });

  it('allies behind an enemy in the only door wait still, and pass when it goes', () => {
    const game = new Referee(walled(20, 9, 10, [4]), { moves });
    const guard = game.add(at(10, 4), { team: 1 });
    const units = range(5).map((y) => game.add(at(1, y)));
    for (const [y, unit] of units.entries()) unit.moveTo(at(18, y));
    game.run(150);
    expectRest(game);
    game.crowd.remove(guard);
    game.runUntil(() => units.every((unit) => unit.arrived), 80);
  });

  it('a unit that waits near its cell takes it once the occupant is stopped', () => {
    const game = new Referee(walled(12, 5), { moves });
    const [occupant, unit] = [game.add(at(8, 2)), game.add(at(0, 2))];
    occupant.hold();
    unit.moveTo(at(8, 2));
    game.run(30);
    occupant.stop();
    game.runUntil(() => unit.arrived, 10);
  });

  it('a unit turns back from a long way round when the door is freed', () => {
    const game = new Referee(walled(12, 60, 6, [1, 58]), { moves });
    const guard = game.add(at(6, 1), { team: 1 });
    const unit = game.add(at(0, 1));
    unit.moveTo(at(11, 1));
    game.runUntil(() => unit.y >= 6, 300);
    game.crowd.remove(guard);
    game.runUntil(() => unit.arrived, 20);
  });

  it('a unit turns back from a long way round when its field gets new goals', () => {
    const game = new Referee(walled(12, 60, 6, [1, 58]), { moves });
    game.add(at(6, 1), { team: 1 });
    const field = fieldTo(game, at(11, 1));
    const unit = game.add(at(0, 1));
    unit.follow(field);
    game.runUntil(() => unit.y >= 6, 300);
    field.setGoals(at(0, 0));
    game.runUntil(() => unit.arrived, 20);
    expect(placeOf(unit)).toEqual(at(0, 0));
  });
});

describe('a group whose goal one of it has taken', () => {
  it('waits behind an enemy in the only door, and all go on when that has gone', () => {
    const game = new Referee(walled(60, 21, 20, [2]));
    const guard = game.add(at(20, 2), { team: 1 });
    const goal = at(50, 18);
    const units = [goal, ...range(20).map((y) => at(1, y))].map((cell) => game.add(cell));
    for (const unit of units) unit.moveTo(goal);
    game.runToRest(2000);
    game.crowd.remove(guard);
    game.runToRest(400);
    expect(units.every(({ x }) => x > 44)).toBe(true);
  });
});

it.each([4, 8] as const)(
  'with %i moves, followers go round one who holds, but never through what their field avoids',
  (moves) => {
    for (const farDoor of [5, 38]) {
      const game = new Referee(walled(14, 40), { moves });
      const avoid = range(40).flatMap((y) => (y === 2 || y === farDoor ? [] : [at(6, y)]));
      const field = game.finderOf(game.agent).field(at(12, 2), { avoid, range: 2 });
      game.add(at(6, 2)).hold();
      const units = range(4).map((y) => game.add(at(0, y)));
      for (const unit of units) unit.follow(field);
      for (let tick = 0; tick < 200; tick++) {
        game.tick();
        for (const unit of units) expect(avoid).not.toContainEqual(placeOf(unit));
      }
      expect(units.map(({ state }) => state)).toEqual(Array(4).fill('arrived'));
    }
  },
);

it.each(['chase', 'engage'])(
  'one told to %s settles behind a full corridor, though its quarry has moved since it set out',
  (order) => {
    const game = new Referee(`${'.'.repeat(20)} ${'#'.repeat(19)}.`);
    const quarry = game.add(at(19, 0), { layer: 1, team: 1 });
    const hunter = game.add(at(0, 0));
    for (const cell of [...range(18, 2).map((x) => at(x, 0)), at(19, 1)]) game.add(cell);
    if (order === 'chase') hunter.chase(quarry);
    else hunter.engage({ within: 30 });
    game.tick();
    quarry.teleport(at(19, 1));
    game.runToRest(300);
    expect(hunter.state).toBe('settled');
  },
);

it('soldiers of different ranks settle in a pocket that a wide ally plugs', () => {
  const game = new Referee(`............. ${Array(6).fill('##########..#').join(' ')}`, { moves: 8 });
  game.add(at(0, 0), { team: 1 });
  game.add(at(10, 0), { agent: { size: 2, moves: 8 } });
  const soldiers = [at(10, 3), at(10, 2), at(11, 3), at(11, 2)].map((cell) => {
    const soldier = game.add(cell);
    soldier.engage();
    game.tick(0);
    return soldier;
  });
  game.runToRest(700);
  expect(soldiers.map(({ state }) => state)).toEqual(Array(4).fill('settled'));
});
