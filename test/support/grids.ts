// From the tests' worlds to the library's grids and pathfinders.
import { Grid, Pathfinder } from '../../js/index.js';
import { type Agent, LASTING } from './rules.js';
import type { AgentEdit } from './trials.js';
import { type Edit, edgesOf, type World } from './world.js';

export function gridOf(world: World): Grid {
  const grid = Grid.fromArray(world.width, world.height, world.tiles);
  for (const link of world.links) editGrid(grid, { kind: 'link', ...link });
  for (const entry of world.entries) editGrid(grid, { kind: 'entries', ...entry });
  for (const edge of edgesOf(world)) editGrid(grid, { kind: 'edge', ...edge });
  return grid;
}

export function finderOf(grid: Grid, agent: Agent): Pathfinder {
  const finder = new Pathfinder(grid, agent);
  if (agent[LASTING]) finder.setExtraCosts(0, 0, grid.width, grid.height, agent[LASTING]);
  return finder;
}

export function editFinder(finder: Pathfinder, edit: AgentEdit) {
  if (edit.kind === 'prices') finder.setCosts(edit.costs, edit.edgeCosts);
  else if (edit.costs.length === 1) finder.setExtraCost(edit.x, edit.y, edit.costs[0]);
  else finder.setExtraCosts(edit.x, edit.y, edit.width, edit.height, edit.costs);
}

export function editGrid(grid: Grid, edit: Edit) {
  switch (edit.kind) {
    case 'set':
      return grid.set(edit.x, edit.y, edit.tile);
    case 'fill':
      return grid.fill(edit.x, edit.y, edit.width, edit.height, edit.tile);
    case 'tiles':
      return grid.setTiles(edit.x, edit.y, edit.width, edit.height, edit.tiles);
    case 'edge':
      return grid.setEdge(edit.a, edit.b, edit.edgeKind, { oneWay: edit.oneWay });
    case 'link':
      return grid.link(edit.from, edit.to, { cost: edit.cost, oneWay: edit.oneWay, kind: edit.edgeKind });
    case 'unlink':
      return grid.unlink(edit.from, edit.to);
    case 'entries':
      return grid.setEntries(edit.x, edit.y, edit.directions);
  }
}
