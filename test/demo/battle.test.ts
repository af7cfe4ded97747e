// The rules of the playground's battle, without the page.
import { expect, test } from 'vitest';
import { Commander } from '../../demo/battle/commander.js';
import { Timeline } from '../../demo/battle/timeline.js';
import { ARCHER, GIANT, SOLDIER } from '../../demo/battle/troops.js';
import { BLUE, RED, War } from '../../demo/battle/war.js';
import { brushStroke, distance, square } from '../../demo/shared/cells.js';
import { BATTLE_SWAMP } from '../../scenes/battle.js';

function run(war, ticks, timeline?) {
  for (let tick = 0; tick < ticks && !war.isOver; tick++) {
    war.tick();
    timeline?.record();
  }
}

const buriedIn = (war) =>
  [...war.crowd].filter((unit) => [...square(unit, unit.size.width)].some((cell) => war.ground.isWall(cell)));
const stateOf = (war) => [war.crowd.positions(), structuredClone(war.tally), war.ground.grid.toBytes()];

test('erasing a wall lays bare the swamp that it stood on', () => {
  const war = new War(200);
  const { grid } = war.ground;
  const swamp = [...square({ x: 0, y: 0 }, grid.width)].find(({ x, y }) => grid.get(x, y) === BATTLE_SWAMP);
  for (const raised of [true, false]) expect(war.setWalls([swamp], raised)).toEqual([swamp]);
  expect(grid.get(swamp.x, swamp.y)).toBe(BATTLE_SWAMP);
  war.dispose();
});

test('each army has soldiers, archers and giants, and archers shoot from afar', () => {
  const war = new War(200);
  for (const army of war.armies) {
    expect(new Set([...army].map((unit) => war.troopOf(unit)))).toEqual(new Set([SOLDIER, ARCHER, GIANT]));
  }
  for (let tick = 0; tick < 1000 && war.arrows.length === 0; tick++) war.tick();
  expect(distance(war.arrows[0].from, war.arrows[0].to)).toBeGreaterThan(2);
  war.dispose();
});

test.each(['move', 'attack'])('troops obey an order to %s, and fight back once they are there', (order) => {
  const war = new War(200);
  const corner = { x: 4, y: 4 };
  const setSpeed = (speed) => {
    for (const unit of war.armies[RED]) unit.speed = speed;
  };
  setSpeed(0);
  war.send([...war.armies[BLUE]], order, corner);
  run(war, 2000);
  expect(Math.max(...[...war.armies[BLUE]].map((unit) => distance(unit, corner)))).toBeLessThan(24);
  expect(war.armies[RED].size).toBe(100);
  setSpeed(0.1);
  run(war, 3000);
  expect(war.armies[RED].size).toBeLessThan(90);
  war.dispose();
});

/** A war on bare ground, in which Red stands still, and a company of Blue with every kind of troop. */
function parade() {
  const war = new War(200);
  war.setWalls(square({ x: 0, y: 0 }, war.ground.grid.width), false);
  for (const unit of war.armies[RED]) unit.speed = 0;
  for (const unit of war.armies[BLUE]) unit.stop();
  return { war, company: [...war.armies[BLUE]].filter(({ y }) => y >= 8 && y < 26) };
}

test.each(['move', 'attack'])('troops that %s end in ranks that face their way, with the archers behind', (order) => {
  const { war, company } = parade();
  war.send(company, order, { x: 28, y: 18 });
  run(war, 2000);
  const columnsOf = (units) => [...new Set(units.map(({ x }) => x))].sort((a, b) => a - b);
  expect(columnsOf(company)).toEqual([26, 28, 30, 32].slice(0, Math.ceil(Math.sqrt(company.length / 3))));
  const [archers, others] = [true, false].map((is) => company.filter((unit) => (war.troopOf(unit) === ARCHER) === is));
  expect(columnsOf(archers).at(-1)).toBeLessThanOrEqual(columnsOf(others)[0]);
  expect(war.tally.marching.size).toBe(0);
  war.dispose();
});

test('troops that are to stay as they are keep their arrangement', () => {
  const { war, company } = parade();
  const wedge = company.filter((unit) => war.troopOf(unit) !== GIANT).slice(0, 5);
  for (const [index, unit] of wedge.entries()) unit.teleport({ x: 22 - Math.abs(index - 2), y: 10 + index });
  const shape = () => wedge.map(({ x, y }) => [x - wedge[0].x, y - wedge[0].y]);
  const before = shape();
  war.send(wedge, 'move', { x: 28, y: 40 }, 'kept');
  run(war, 2000);
  expect(distance(wedge[2], { x: 28, y: 40 })).toBeLessThan(3);
  expect(shape()).toEqual(before);
  war.dispose();
});

test.each([
  ['attack', true],
  ['move', false],
])('whether troops that %s past an enemy turn aside to fight: %s', (order, fights) => {
  const { war, company } = parade();
  const [foe] = war.armies[RED];
  foe.teleport({ x: 33, y: 32 });
  foe.hold();
  const soldiers = company.filter((unit) => war.troopOf(unit) === SOLDIER).slice(0, 3);
  for (const [index, unit] of soldiers.entries()) unit.teleport({ x: 25 + index, y: 4 });
  war.send(soldiers, order, { x: 26, y: 58 });
  run(war, 3000);
  expect(war.armies[RED].has(foe)).toBe(!fights);
  expect(Math.max(...soldiers.map((unit) => distance(unit, { x: 26, y: 58 })))).toBeLessThan(4);
  war.dispose();
});

test('a war that is wound back loses its later walls and orders, and goes on as it would have', () => {
  const [war, twin] = [new War(200), new War(200)];
  const timeline = new Timeline(war);
  run(war, 360, timeline);
  war.setWalls(square({ x: 24, y: 24 }, 12), true);
  war.send([...war.armies[BLUE]], 'move', { x: 0, y: 0 });
  run(war, 100, timeline);
  timeline.rewind();
  expect(war.tally.ticks).toBe(360);
  run(war, 200);
  run(twin, 560);
  expect(stateOf(war)).toEqual(stateOf(twin));
  for (const each of [war, twin]) each.dispose();
});

test('where memory is short, saves thin out toward the start, and Rewind says how far it went and why', () => {
  const war = new War(200);
  for (const unit of war.crowd) unit.hold();
  const { crowd, tiles } = war.save();
  const timeline = new Timeline(war, 6.5 * (crowd.length + tiles.length));
  run(war, 16 * 120, timeline);
  const stops = [];
  while (war.tally.ticks > 0) {
    const from = war.tally.ticks;
    const news = timeline.rewind();
    const seconds = (from - war.tally.ticks) / 60;
    expect(news).toContain(`Went back ${seconds} s`);
    expect(news.includes('to spare memory')).toBe(seconds > 2);
    stops.push(seconds);
  }
  expect(stops).toHaveLength(5);
  expect(stops[0]).toBe(2);
  expect(Math.max(...stops)).toBeLessThanOrEqual(16);
  expect(timeline.rewind()).toBe('This is the start');
  war.dispose();
});

test('walling the whole field buries no one, and says why some of it stays open', () => {
  const war = new War(200);
  const news = [];
  const stroke = new Commander(war, (text) => news.push(text)).build(true);
  for (let y = 0; y <= war.ground.grid.height; y += 3) stroke.move({ x: 0, y }, { x: war.ground.grid.width, y });
  stroke.finish();
  expect(news.at(-1)).toMatch(/nowhere left to stand/);
  expect(war.crowd.size).toBe(200);
  expect(buriedIn(war)).toEqual([]);
  run(war, 300);
  expect(buriedIn(war)).toEqual([]);
  war.dispose();
});

test('a save waits for the end of a stroke, so that Rewind keeps all of a wall or none', () => {
  const war = new War(200);
  const timeline = new Timeline(war);
  const bare = war.ground.tiles.slice();
  const stroke = new Commander(war, () => {}).build(true);
  stroke.move({ x: 32, y: 0 }, { x: 32, y: 10 });
  run(war, 200, timeline);
  stroke.move({ x: 32, y: 10 }, { x: 32, y: 20 });
  stroke.finish();
  const walled = war.ground.tiles.slice();
  run(war, 70, timeline);
  for (const tiles of [walled, bare]) {
    timeline.rewind();
    expect(war.ground.tiles).toEqual(tiles);
  }
  war.dispose();
});

test('troops that are held up go on with their Move once the way opens', () => {
  const war = new War(200);
  for (const unit of war.armies[RED]) unit.speed = 0;
  const wall = war.setWalls(brushStroke(war.ground.grid, { x: 0, y: 32 }, { x: 63, y: 32 }, 1), true);
  const troops = [...war.armies[BLUE]].filter((unit) => unit.y < 30 && war.troopOf(unit) !== GIANT).slice(0, 12);
  for (const unit of war.armies[BLUE]) unit.stop();
  const goal = { x: 8, y: 54 };
  war.send(troops, 'move', goal);
  run(war, 1000);
  expect(troops.filter(({ y }) => y > 32)).toEqual([]);
  war.setWalls(wall, false);
  run(war, 1000);
  expect(Math.max(...troops.map((unit) => distance(unit, goal)))).toBeLessThan(10);
  war.dispose();
});
