// Many archers among yards and long walls, where most places in range have no sight of the enemy.
import { Crowd, Grid, Pathfinder, type Unit } from '../../js/index.js';
import { Random } from '../../scenes/random.js';

export function makeSiege(seed: number) {
  const random = new Random(seed);
  const [width, height] = [random.between(12, 30), random.between(10, 24)];
  const grid = new Grid(width, height);
  const cell = () => ({ x: random.below(width), y: random.below(height) });
  for (let left = random.between(3, 9); left > 0; left--) {
    const { x, y } = cell();
    const [across, down] = [Math.min(random.between(1, 10), width - x), Math.min(random.between(1, 10), height - y)];
    grid.fill(x, y, across, down, 1);
    if (across > 2 && down > 2) grid.fill(x + 1, y + 1, across - 2, down - 2, 0);
    if (random.chance(0.3)) grid.fill(x, 0, 1, height, 1);
  }
  const finder = new Pathfinder(grid, { moves: random.pick([4, 8]) });
  const crowd = new Crowd(finder, { congestion: random.pick([0, 3, 3, 20]) });
  const add = (count: number, team: number) =>
    Array.from({ length: count }, cell).flatMap((at) =>
      finder.isOpen(at) && !crowd.unitAt(at) ? [crowd.add(at, { team })] : [],
    );
  const [enemy] = add(random.pick([2, 4]), 1);
  const rally = cell();
  const reach = { range: 6, minRange: random.pick([0, 3]), sight: true };
  const orders: ((unit: Unit) => void)[] = [
    (unit) => unit.engage(reach),
    (unit) => unit.engage({ ...reach, toward: rally }),
    (unit) => unit.engage({ ...reach, within: 7, toward: rally }),
    (unit) => unit.moveTo(rally, { ...reach, nearest: true }),
    (unit) => enemy && unit.chase(enemy, reach),
  ];
  const inUse = random.shuffle(orders).slice(0, random.between(1, 2));
  for (const unit of add(60, 0)) random.pick(inUse)(unit);
  const dispose = () => {
    for (const resource of [crowd, finder, grid]) resource.dispose();
  };
  return { crowd, dispose };
}
