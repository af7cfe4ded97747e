// A random crowd whose orders are all fixed, among enemies that stand.
import { Crowd, Grid, Pathfinder, type Unit } from '../../js/index.js';
import { Random } from '../../scenes/random.js';

export function makeStandstill(seed: number) {
  const random = new Random(seed);
  const [width, height] = [random.between(8, 36), random.between(8, 28)];
  const grid = new Grid(width, height);
  const cell = () => ({ x: random.below(width), y: random.below(height) });
  for (let left = random.below((width * height) / 20); left > 0; left--) {
    const { x, y } = cell();
    const [across, down] = random.shuffle([random.between(1, 10), random.between(1, 2)]);
    grid.fill(x, y, Math.min(across, width - x), Math.min(down, height - y), random.pick([1, 1, 1, 2]));
  }
  for (let left = random.pick([0, 0, 1, 3]); left > 0; left--) {
    const [from, to] = [cell(), cell()];
    if (from.x !== to.x) grid.link(from, to, { cost: random.pick([1, 1, 6]), oneWay: random.chance(0.3) });
  }
  const finders = [1, 1, random.between(1, 3)].map(
    (size) =>
      new Pathfinder(grid, {
        size,
        moves: random.pick([4, 8]),
        turnCost: random.pick([0, 0, 0, 1]),
        costs: { 0: 1, 2: 3 },
      }),
  );
  const crowd = new Crowd(finders[0], { congestion: random.pick([0, 3, 3, 20]) });
  const add = (options) => {
    const at = cell();
    const { length } = crowd.near(at, 4);
    return length < 12 && options.finder.isOpen(at) ? tryAdding(crowd, at, options) : [];
  };
  const enemies = Array.from({ length: random.pick([0, 1, 4]) }).flatMap(() =>
    add({ finder: random.pick(finders), team: 1 }),
  );
  const rallies = [cell(), cell()];
  const field = finders[0].field(rallies[0]);
  const reach = () => random.pick([{}, {}, { range: 3 }, { range: 5, sight: true }, { range: 4, minRange: 3 }]);
  const [gathering, pursuit] = [{ ...reach(), nearest: random.chance(0.5) }, reach()];
  const orders: ((unit: Unit) => void)[] = [
    (unit) => unit.moveTo(cell(), { nearest: random.chance(0.5) }),
    (unit) => unit.moveTo(rallies[0]),
    (unit) => unit.moveTo(rallies[1], gathering),
    (unit) => unit.moveTo(rallies),
    (unit) => unit.follow(field),
    (unit) => unit.engage(pursuit),
    (unit) => unit.engage({ ...pursuit, within: 6, toward: rallies[1] }),
    (unit) => (enemies.length > 0 ? unit.chase(enemies[0], pursuit) : unit.stop()),
    (unit) => (random.chance(0.5) ? unit.hold() : unit.stop()),
  ];
  const inUse = random.shuffle(orders).slice(0, random.pick([1, 2, 4, 9]));
  const speeds = random.pick([[1], [1], [0.5, 1, 2]]);
  for (let left = random.pick([3, 10, 25, 50]); left > 0; left--) {
    for (const unit of add({ finder: random.pick([finders[0], ...finders]), speed: random.pick(speeds) }))
      random.pick(inUse)(unit);
  }
  const dispose = () => {
    for (const resource of [crowd, field, ...finders, grid]) resource.dispose();
  };
  return {
    grid,
    crowd,
    finder: finders[0],
    others: [finders[1], finders[2], field],
    dt: random.pick([1, 1, 0.3]),
    dispose,
  };
}

function tryAdding(crowd: Crowd, at, options): Unit[] {
  try {
    return [crowd.add(at, options)];
  } catch (error) {
    if (/occupied/.test(error.message)) return [];
    throw error;
  }
}
