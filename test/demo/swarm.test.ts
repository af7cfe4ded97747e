// The rules of the playground's survivors game, without the page.
import { expect, onTestFinished, test } from 'vitest';
import { brushStroke, cellOf, distance, square } from '../../demo/shared/cells.js';
import { Game, HERO } from '../../demo/swarm/game.js';
import { MONSTERS } from '../../demo/swarm/monsters.js';

const STILL = { x: 0, y: 0 };

function newGame(enemies: number) {
  const game = new Game(enemies);
  onTestFinished(() => game.dispose());
  return game;
}

function play(game, seconds: number, wayOf = () => STILL, isMortal = true) {
  for (let tick = 0; tick < 30 * seconds && game.health > 0; tick++) game.advance(1 / 30, wayOf(), isMortal);
}

const buriedIn = (game) => [...game.swarm].filter((agent) => game.ground.isWall(cellOf(agent)));

/** Walls the hero in, and returns the cells. */
function enclose(game, reach: number) {
  const middle = cellOf(game.hero);
  const cells = [...square({ x: middle.x - reach, y: middle.y - reach }, 2 * reach + 1)];
  return game.setWalls(
    cells.filter(({ x, y }) => Math.max(Math.abs(x - middle.x), Math.abs(y - middle.y)) === reach),
    true,
  );
}

test('the horde is of every size, starts well away from the hero, and is kept up as it falls', () => {
  const game = newGame(1000);
  const horde = [...game.enemies.keys()];
  expect(new Set(horde.map(({ radius }) => radius))).toEqual(new Set(MONSTERS.map(({ radius }) => radius)));
  expect(Math.min(...horde.map((enemy) => distance(enemy, game.hero)))).toBeGreaterThan(20);
  play(game, 12, undefined, false);
  expect(game.kills).toBeGreaterThan(200);
  expect(game.enemies.size).toBeGreaterThan(900);
  expect(game.swarm.size).toBe(game.enemies.size + 1);
  expect(game.health).toBe(HERO.health);
});

test('a hero who stands still is overrun', () => {
  const game = newGame(1000);
  play(game, 120);
  expect(game.health).toBe(0);
});

test('the hero runs no faster on a slant, and gains a level from gems but not from afar', () => {
  const game = newGame(200);
  const start = game.hero.toJSON();
  play(game, 0.5, () => ({ x: 1, y: 1 }));
  expect(distance(start, game.hero)).toBeCloseTo(HERO.speed / 2, 1);
  game.gems = Array(30).fill(start);
  play(game, 0.5);
  expect([game.gems.length, game.level]).toEqual([30, 1]);
  play(game, 0.5, () => ({ x: -1, y: -1 }));
  expect([game.gems.length, game.level]).toEqual([0, 2]);
});

test('a wall stops bites and shots alike, and the horde comes in once it has a gap', () => {
  const game = newGame(400);
  const wall = enclose(game, 2);
  play(game, 15);
  expect([game.kills, game.health]).toEqual([0, HERO.health]);
  game.setWalls(wall.slice(1, 4), false);
  play(game, 15);
  expect(game.kills).toBeGreaterThan(50);
});

test('walling all over runs out of stone, and buries no one', () => {
  const game = newGame(1000);
  const { grid } = game.ground;
  const raised = [];
  for (let y = 0; y < grid.height; y += 2) {
    raised.push(...game.setWalls(brushStroke(grid, { x: 0, y }, { x: grid.width, y }, 2), true));
    game.advance(1 / 30, STILL);
    expect(buriedIn(game)).toEqual([]);
  }
  expect(game.stone).toBe(0);
  game.setWalls(raised.slice(0, 10), false);
  expect(game.stone).toBe(10);
});

test('where no spot is wide enough for the largest, the others still come', () => {
  const game = newGame(1000);
  const cells = [...square(STILL, game.ground.grid.width)].filter(({ y }) => y < game.ground.grid.height);
  game.setWalls(
    cells.filter(({ x, y }) => x % 3 === 0 && y % 3 === 0),
    true,
  );
  for (const enemy of game.enemies.keys()) game.swarm.remove(enemy);
  game.enemies.clear();
  play(game, 4);
  expect(game.enemies.size).toBeGreaterThan(200);
  expect(Math.max(...[...game.swarm].map(({ radius }) => radius))).toBeLessThan(1);
});
