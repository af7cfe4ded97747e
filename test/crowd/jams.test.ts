// Ways in which allies have jammed, trailed, or never come to rest.
import { describe, expect, it } from 'vitest';
import { Crowd, Grid, Pathfinder } from '../../js/index.js';
import { Random } from '../../scenes/random.js';
import { blankWorld, cellsOf, drawWorld } from '../support/world.js';
import { runToRest } from './layouts.js';
import { at, placeOf, Referee } from './referee.js';

const range = (count: number) => Array.from({ length: count }, (_, i) => i);
const allArrived = (crowd: Crowd) => [...crowd].every((unit) => unit.arrived);

/** A map of walls from rectangles, in each of its four rotations. `turn` takes a position there. */
function* rotations(width: number, height: number, walls: number[][] = []) {
  for (let quarter = 0; quarter < 4; quarter++) {
    const turn = (x: number, y: number, size = 1) =>
      [at(x, y), at(height - size - y, x), at(width - size - x, height - size - y), at(y, width - size - x)][quarter];
    const world = quarter & 1 ? blankWorld(height, width) : blankWorld(width, height);
    for (const [left, top, across, down] of walls) {
      for (const cell of cellsOf({ width: across, height: down })) {
        const { x, y } = turn(left + cell.x, top + cell.y);
        world.tiles[y * world.width + x] = 1;
      }
    }
    yield { world, turn };
  }
}

describe('wide allies in a dead end', () => {
  it('reach every pair of goals', () => {
    const grid = Grid.fromText(`${'......#...\n'.repeat(9)}${'..........\n'.repeat(2)}......#...`);
    const finder = new Pathfinder(grid, { size: 2, moves: 8 });
    const inner = cellsOf(grid).filter((cell) => cell.x > 6 && finder.isOpen(cell));
    const pairs = inner.flatMap((a) => inner.filter((b) => Math.abs(a.y - b.y) > 1).map((b) => [a, b]));
    expect(pairs).toHaveLength(360);
    for (const [first, second] of pairs) {
      const crowd = new Crowd(finder);
      crowd.add(at(3, 9)).moveTo(first);
      crowd.add(at(0, 9)).moveTo(second);
      runToRest(crowd, 1, 200);
      expect(crowd.positions([])).toEqual([first.x, first.y, second.x, second.y]);
      crowd.dispose();
    }
  });

  it('do not shuffle for ever when the wrong one goes in first', () => {
    const walls = [
      [8, 0, 1, 2],
      [8, 4, 1, 13],
      [0, 15, 12, 1],
    ];
    for (const { world, turn } of rotations(12, 17, walls)) {
      const game = new Referee(world, { size: 2, moves: 8 });
      game.add(turn(0, 12, 2)).moveTo(turn(10, 10, 2));
      game.add(turn(5, 2, 2)).moveTo(turn(10, 6, 2));
      game.runToRest(100);
      expect(allArrived(game.crowd)).toBe(true);
    }
  });

  it('settle, and stay so, where they can never pass', () => {
    const game = new Referee(blankWorld(20, 3), { size: 2 });
    game.add(at(0, 0)).moveTo(at(18, 0));
    game.add(at(18, 1)).moveTo(at(0, 1));
    game.runToRest(1000);
    expect([...game.crowd].map((unit) => unit.state)).toContain('settled');
  });
});

describe.each([4, 8] as const)('with %i moves', (moves) => {
  it.each([
    [1, 1],
    [1, 2],
    [2, 2],
    [2, 3],
  ])('allies of size %i change banks over a bridge %i wide', (size, wide) => {
    const river = [
      [15, 0, 6, 7],
      [15, 7 + wide, 6, 9 - wide],
    ];
    for (const { world, turn } of rotations(36, 16, river)) {
      const game = new Referee(world, { moves, size });
      for (const y of [2, 5, 8, 11]) {
        game.add(turn(4, y, size)).moveTo(turn(32, y, size));
        game.add(turn(29, y, size)).moveTo(turn(1, y, size));
      }
      game.runUntil(() => allArrived(game.crowd), 200);
    }
  });

  it.each([1, 2, 3])('a fast unit of size %i overtakes a slow one', (size) => {
    for (const { world, turn } of rotations(50, 11)) {
      const game = new Referee(world, { moves, size });
      game.add(turn(6, 5, size), { speed: 0.25 }).moveTo(turn(47, 5, size));
      const fast = game.add(turn(1, 5, size));
      fast.moveTo(turn(44, 5, size));
      game.runUntil(() => fast.arrived, 60);
    }
  });

  it('allies that chase a friend let it out, and close round it again', () => {
    for (const { world, turn } of rotations(40, 17)) {
      const game = new Referee(world, { moves });
      const leader = game.add(turn(8, 8));
      const ring = range(9).filter((i) => i !== 4);
      const escort = ring.map((i) => game.add(turn(4 + 4 * (i % 3), 4 + 4 * Math.floor(i / 3))));
      for (const unit of escort) unit.chase(leader);
      game.run(20);
      leader.moveTo(turn(35, 8));
      game.runUntil(() => leader.arrived, 60);
      game.runToRest(100);
      expect(escort.filter((unit) => unit.target === leader).length).toBeGreaterThanOrEqual(4);
    }
  });

  it.each(['moveTo', 'follow'])('200 of mixed sizes told to %s end as a compact blob', (order) => {
    for (const seed of [1, 2]) {
      const random = new Random(seed);
      const grid = new Grid(110, 80);
      const goal = at(80, 40);
      const finders = [1, 2, 3].map((size) => new Pathfinder(grid, { size, moves }));
      const targets = finders.map((finder) => (order === 'follow' ? finder.field(goal) : goal));
      const crowd = new Crowd(finders[0]);
      const units = range(200).map(() => {
        const kind = random.pick([0, 0, 0, 1, 2]);
        const unit = crowd.add(at(random.below(40), random.below(78)), { finder: finders[kind], nearest: true });
        unit[order](targets[kind]);
        return unit;
      });
      expect(runToRest(crowd, 1, 600)).toBeLessThan(Infinity);
      const resting = crowd.positions();
      for (let tick = 0; tick < 100; tick++) crowd.tick();
      expect(crowd.positions()).toEqual(resting);
      const radius = Math.sqrt(units.reduce((area, { size }) => area + size.width * size.height, 0) / Math.PI);
      expect(Math.max(...units.map(({ x, y }) => Math.hypot(x - goal.x, y - goal.y)))).toBeLessThan(1.6 * radius);
      expect(units.filter(({ state }) => state === 'settled')).toHaveLength(199);
      crowd.dispose();
    }
  });
});

it('mixed armies take about as long over a narrow bridge at any dt', () => {
  const times = [1, 1 / 15].map((dt) => {
    const random = new Random(4);
    const grid = new Grid(70, 31);
    grid.fill(30, 0, 10, 31, 1);
    grid.fill(30, 14, 10, 3, 0);
    const [small, large] = [1, 3].map((size) => new Pathfinder(grid, { size, moves: 8 }));
    const crowd = new Crowd(small);
    for (const i of range(40)) {
      const cell = at((i % 2 ? 50 : 2) + random.below(14), 1 + random.below(26));
      const unit = crowd.add(cell, { finder: i < 6 ? large : small, nearest: true });
      unit.moveTo(at(unit.x + (i % 2 ? -48 : 48), unit.y));
    }
    const time = runToRest(crowd, dt, 400);
    expect(allArrived(crowd)).toBe(true);
    return time;
  });
  expect(Math.max(...times) / Math.min(...times)).toBeLessThan(1.5);
});

it('a wide unit gets across a stream that never ends', () => {
  const game = new Referee(blankWorld(30, 15));
  const tank = game.add(at(14, 0), { agent: { size: 3 } });
  tank.moveTo(at(14, 12));
  game.runUntil(() => {
    for (const y of [6, 7, 8]) if (!game.crowd.unitAt(at(0, y))) game.add(at(0, y)).moveTo(at(29, y));
    for (const unit of game.crowd) if (unit.x === 29) game.crowd.remove(unit);
    if (game.crowd.size < 80) tank.teleport(at(14, 0));
    return tank.arrived;
  }, 150);
});

describe('the glide', () => {
  const drawnAt = ({ x, y, previous, progress }) =>
    at(previous.x + (x - previous.x) * progress, previous.y + (y - previous.y) * progress);

  it.each([
    ['a group on open ground', 0],
    ['a group on dear patches that is given new orders', 0.3],
  ])('never jumps, for %s', (_, share) => {
    const random = new Random(1);
    const grid = new Grid(40, 40);
    for (const { x, y } of cellsOf(grid)) if (random.chance(share)) grid.set(x, y, 2);
    const crowd = new Crowd(new Pathfinder(grid, { moves: 8, costs: { 0: 1, 2: 3 } }));
    const units = range(9).map((i) => crowd.add(at(i % 3, Math.floor(i / 3)), { speed: 4 }));
    for (const unit of units) unit.moveTo(at(35, 20));
    let longest = 0;
    for (let frame = 0; frame < 900; frame++) {
      if (random.chance(share / 3)) random.pick(units).moveTo(at(random.below(12), random.below(12)));
      const before = units.map(drawnAt);
      crowd.tick(1 / 60);
      for (const [i, { x, y }] of units.map(drawnAt).entries()) {
        longest = Math.max(longest, Math.hypot(x - before[i].x, y - before[i].y));
      }
    }
    // A diagonal step is drawn in the time of a straight one. A frame in which a step is taken may show a part of each.
    expect(longest).toBeGreaterThan(4 / 60);
    expect(longest).toBeLessThan((2 * Math.SQRT2 * 4) / 60);
  });
});

describe('a unit that follows the field of another agent', () => {
  it.each([at(8, 47), at(47, 12), at(47, 47)])('stops at the rim of the map on its way to %o', (goal) => {
    const game = new Referee(blankWorld(48, 48), { size: 16 });
    const narrow = {};
    const giant = game.add(at(8, 10));
    giant.follow(game.finderOf(narrow).field(goal));
    game.add(at(12, 26), { agent: narrow });
    game.add(at(24, 12), { agent: narrow });
    game.runToRest(80);
    expect(placeOf(giant)).toEqual(at(Math.min(goal.x, 32), Math.min(goal.y, 32)));
    expect(giant.state).toBe('settled');
  });
});

describe('a stray unit', () => {
  /** A saved crowd holds all that its fields cover, so its size shows how far their waves have spread. */
  function skirmish(stray: (grid: Grid, crowd: Crowd) => void) {
    const grid = new Grid(512, 512);
    const crowd = new Crowd(new Pathfinder(grid, { moves: 8 }));
    for (const i of range(200)) {
      crowd.add(at((i % 10) + (i < 100 ? 0 : 50), 3 * Math.floor((i % 100) / 10)), { team: Number(i < 100) }).engage();
    }
    stray(grid, crowd);
    for (let tick = 0; tick < 12; tick++) crowd.tick();
    return { bytes: crowd.toBytes().length, last: crowd.unit(200), crowd };
  }

  it('that is far off finds its own way, and the fields stay with the battle', () => {
    const { bytes, last, crowd } = skirmish((_, crowd) => crowd.add(at(511, 511)).engage());
    expect(bytes).toBeLessThan(2 * skirmish(() => {}).bytes);
    expect(last.x).toBeLessThan(505);
    for (let tick = 0; tick < 800; tick++) crowd.tick();
    expect(last.target?.team).toBe(1);
  });

  it('that is walled in says so, and sets off when it is let out', () => {
    const pen = drawWorld('### #.# ###').tiles;
    let walled: Grid;
    const { bytes, last, crowd } = skirmish((grid, crowd) => {
      walled = grid;
      grid.setTiles(69, 69, 3, 3, pen);
      crowd.add(at(70, 70)).engage();
    });
    expect(bytes).toBeLessThan(2 * skirmish(() => {}).bytes);
    expect(last.state).toBe('no-route');
    walled.set(69, 70, 0);
    for (let tick = 0; tick < 8; tick++) crowd.tick();
    expect(last.x).toBeLessThan(70);
  });
});
