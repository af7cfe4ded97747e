// No wall that a visitor draws may freeze the playground's battle.
import { expect, test } from 'vitest';
import { BLUE, RED, TICKS_PER_SECOND, War } from '../../demo/battle/war.js';
import { brushStroke, square } from '../../demo/shared/cells.js';
import { Random } from '../../scenes/random.js';

const FIRST_SEED = Number(process.env.SECTORPATH_SEED ?? 1);
const SEEDS = Array.from({ length: Number(process.env.SECTORPATH_SOAK ?? 1) }, (_, index) => FIRST_SEED + index);
/** Time for Red to lose patience, and then to cross the field. */
const LONGEST_LULL = 45 * TICKS_PER_SECOND;

function stroke(war, corners, side = 3, raised = true) {
  for (const [index, to] of corners.slice(1).entries())
    war.setWalls(brushStroke(war.ground.grid, corners[index], to, side), raised);
}

const down = (x, top = 0, bottom = 63) => [top, bottom].map((y) => ({ x, y }));

/** On a field of 64 × 64. */
const WALLS = {
  'from edge to edge': (war, random) =>
    stroke(
      war,
      [0, 21, 42, 63].map((y) => ({ x: random.between(24, 40), y })),
    ),
  'with a way round': (war, random) => stroke(war, down(random.between(24, 40), 0, random.between(48, 60))),
  'with a gap too narrow for giants'(war, random) {
    const [x, y] = [random.between(26, 38), random.between(2, 61)];
    stroke(war, down(x), random.between(3, 9));
    stroke(
      war,
      [
        { x: x - 8, y },
        { x: x + 8, y },
      ],
      1,
      false,
    );
  },
  'three deep'(war, random) {
    for (const x of [22, 32, 42]) stroke(war, down(x + random.between(-3, 3)));
  },
  'round an army'(war, random) {
    const [edge, x] = random.pick([
      [0, 22],
      [63, 41],
    ]);
    stroke(war, [{ x: edge, y: 14 }, ...down(x, 14, 50), { x: edge, y: 50 }]);
  },
  'scribbled all over': (war, random) =>
    stroke(
      war,
      Array.from({ length: 9 }, () => ({ x: random.below(64), y: random.below(64) })),
    ),
};

const cases = Object.keys(WALLS).flatMap((name) => SEEDS.map((seed) => [name, seed]));

test.each(cases)('a wall %s buries no one, and the fight goes on until a side wins (seed %i)', (name, seed) => {
  const random = new Random(seed);
  const war = new War(200, seed);
  for (let ticks = random.below(500); ticks > 0; ticks--) war.tick();
  WALLS[name](war, random);
  const order = [undefined, 'move', 'attack'][(seed + Object.keys(WALLS).indexOf(name)) % 3];
  if (order) war.send([...war.armies[BLUE]], order, { x: random.below(64), y: random.below(64) });
  expect(
    [...war.crowd].flatMap((unit) => [...square(unit, unit.size.width)]).filter((cell) => war.ground.isWall(cell)),
  ).toEqual([]);
  while (!war.isOver && war.tally.ticks - war.tally.lastBlow < LONGEST_LULL) war.tick();
  expect(war.isOver, `no blow since tick ${war.tally.lastBlow}`).toBe(true);
  war.dispose();
});

test('Red breaks through a wall whose only gap is jammed by its own troops, but not at once', () => {
  const war = new War(200);
  stroke(war, down(32));
  stroke(
    war,
    [
      { x: 24, y: 30 },
      { x: 40, y: 30 },
    ],
    1,
    false,
  );
  for (const unit of war.armies[BLUE]) unit.stop();
  const [plug] = war.armies[RED];
  plug.teleport({ x: 32, y: 30 });
  plug.hold();
  while (war.tally.ticks < 10 * TICKS_PER_SECOND) war.tick();
  expect([war.tally.breaches, war.armies[BLUE].size]).toEqual([0, 100]);
  while (war.tally.ticks < LONGEST_LULL && war.armies[BLUE].size > 90) war.tick();
  expect(war.tally.breaches).toBeGreaterThan(0);
  expect(war.armies[BLUE].size).toBeLessThanOrEqual(90);
  war.dispose();
});
