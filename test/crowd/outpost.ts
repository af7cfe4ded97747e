// The scenes that test/fixtures/version-*.crowd were saved from: one unit for each kind of order. They must never change.
import { Crowd, Grid, Pathfinder } from '../../js/index.js';
import { at } from './referee.js';

export function outpostGround() {
  const grid = new Grid(24, 14);
  grid.fill(14, 3, 1, 4, 1);
  grid.set(15, 13, 2);
  grid.link(at(23, 0), at(23, 13), { cost: 40, kind: 3 });
  grid.setEdge(at(20, 6), at(21, 6), 5);
  grid.setEntries(22, 6, ['up']);
  const finder = new Pathfinder(grid, { costs: { 0: 1, 2: 3 }, edgeCosts: { 3: 1 } });
  const [tank, air] = [new Pathfinder(grid, { size: 2 }), new Pathfinder(grid, { costs: () => 1 })];
  const field = finder.field([at(12, 8)], { goalCosts: [2], extraCost: [{ x: 0, y: 13, cost: 4 }] });
  return { grid, finder, others: [tank, air, field] as const };
}

export function createOutpost() {
  const ground = outpostGround();
  const [tank, air, field] = ground.others;
  const crowd = new Crowd(ground.finder, { congestion: 5 });
  crowd.add(at(0, 0)).moveTo([at(20, 0), at(23, 12)], { range: 2 });
  crowd.remove(crowd.add(at(1, 1)));
  crowd.add(at(0, 4), { finder: tank, speed: 0.25 }).moveTo(at(10, 4), { nearest: true });
  crowd.add(at(0, 8)).follow(field);
  const flyer = crowd.add(at(0, 2), { finder: air, layer: 3 });
  crowd.add(at(0, 10)).engage({ range: 4, sight: air });
  crowd.add(at(0, 12)).engage({ within: 3, toward: at(8, 12) });
  crowd.add(at(22, 10), { team: -7 }).hold();
  flyer.chase(crowd.add(at(22, 2)));
  for (let tick = 0; tick < 3; tick++) crowd.tick();
  return { ...ground, crowd };
}

/** For version 2: the outpost, with a gun that keeps its distance and a pair that marches together. */
export function createReinforcedOutpost() {
  const outpost = createOutpost();
  const { crowd } = outpost;
  crowd.add(at(22, 12)).chase(crowd.unit(7), { range: 6, minRange: 5 });
  const pair = [0.5, 1].map((speed, i) => crowd.add(at(0, 6 + i), { speed }));
  crowd.moveGroup(pair, at(12, 6), { together: true });
  return outpost;
}
