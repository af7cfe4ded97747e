// What each stage adds to a picture. A layer returns the sentence that describes it.

import { SECTOR_SIDE } from '../../assembly/base/terms.js';
import type { Hierarchy } from '../engine/hierarchy.js';
import { toCell } from '../engine/points.js';
import { positionCosts } from '../engine/snapshot.js';
import { cellBeyond } from '../grid/edges.js';
import type { Path } from '../path/path.js';
import { COLOURS, FIELD_RAMP, TERRAIN_RAMP } from './colours.js';
import { portalsOf, precedes, type QueryStage, regionsOf, routeOf, routesOf, stagesOf, tileCosts } from './inspect.js';
import type { Picture, Segment } from './picture.js';

/** A region of fewer pixels across than this is not drawn halved. */
const SMALLEST_REGION = 48;

const STAGE_NAMES: Readonly<Record<QueryStage, string>> = {
  beeline: 'a beeline',
  route: 'the route over portals',
  stitching: 'stitching',
  'exact-search': 'an exact search',
};

/** The stages that gave `path`, in their order, or `''` for a path that no query made. */
export function describeStages(path: Path): string {
  return stagesOf(path)
    .map((stage) => STAGE_NAMES[stage])
    .join(', then ');
}

function spell(value: number): string {
  return value.toLocaleString('en', { maximumFractionDigits: 2 });
}

/** A width that is `share` of a cell, but within `least` and `most` pixels. */
function widthOf(picture: Picture, share: number, least: number, most: number): number {
  return Math.min(Math.max(picture.scale * share, least), most);
}

function finiteRange(values: Float32Array): { least: number; most: number } {
  let least = Infinity;
  let most = -Infinity;
  for (const value of values) {
    if (value < least) least = value;
    if (value > most && value < Infinity) most = value;
  }
  return { least, most };
}

function fillByCost(picture: Picture, costs: Float32Array): void {
  const { least, most } = finiteRange(costs);
  const stepsPerLog = most > least ? (TERRAIN_RAMP.length - 1) / Math.log(most / least) : 0;
  picture.fill((i) =>
    costs[i] < Infinity ? TERRAIN_RAMP[Math.round(Math.log(costs[i] / least) * stepsPerLog)] : undefined,
  );
  if (most > least) picture.addToKey(TERRAIN_RAMP[TERRAIN_RAMP.length - 1], 'dearer ground');
}

export function drawObstacles(picture: Picture, hierarchy: Hierarchy): string {
  const costs = tileCosts(hierarchy);
  picture.fill((i) => (costs[i] === Infinity ? COLOURS.obstacle : undefined));
  picture.addToKey(COLOURS.obstacle, 'obstacle');
  fillByCost(picture, costs);
  return `The ${picture.size.width} × ${picture.size.height} tiles, as this agent's costs see them.`;
}

export function drawClearance(picture: Picture, hierarchy: Hierarchy): string {
  const { agent } = hierarchy.clearance;
  const tiles = tileCosts(hierarchy);
  const costs = positionCosts(hierarchy);
  fillByCost(picture, costs);
  if (picture.fill((i) => (costs[i] === Infinity && tiles[i] < Infinity ? COLOURS.margin : undefined))) {
    picture.addToKey(COLOURS.margin, 'does not fit');
  }
  return `Where the top left cell of a ${agent.width} × ${agent.height} agent can stand. From here on it is a point.`;
}

/** An edge that costs this agent nothing is not there for it. */
export function drawEdges(picture: Picture, { clearance: { grid, agent } }: Hierarchy): void {
  const edges = grid.edges
    .values()
    .map((edge) => ({ from: edge, to: cellBeyond(edge), cost: agent.edgeCosts.costOf(edge.kind) }));
  const width = widthOf(picture, 0.15, 1, 4);
  const priced = edges.filter(({ cost }) => cost > 0 && cost < Infinity);
  const blocking = edges.filter(({ cost }) => cost === Infinity);
  if (picture.sides(priced, { colour: COLOURS.pricedEdge, width })) picture.addToKey(COLOURS.pricedEdge, 'priced edge');
  if (picture.sides(blocking, { colour: COLOURS.edge, width })) picture.addToKey(COLOURS.edge, 'blocking edge');
}

export function drawLinksAndEntries(picture: Picture, { clearance: { grid, agent } }: Hierarchy): void {
  const { barred } = grid;
  if (barred && picture.fill((i) => (barred[i] ? COLOURS.oneWay : undefined)))
    picture.addToKey(COLOURS.oneWay, 'one-way');
  const links = [...grid.links.values()]
    .filter(({ kind }) => kind === undefined || agent.edgeCosts.costOf(kind) < Infinity)
    .map(({ from, to }) => ({ from: toCell(from), to: toCell(to) }));
  if (picture.segments(links, { colour: COLOURS.link, width: 2, dashed: true }) > 0)
    picture.addToKey(COLOURS.link, 'link');
}

export function drawSectors(picture: Picture, { root }: Hierarchy): string {
  picture.blocks(SECTOR_SIDE, { colour: COLOURS.border, width: widthOf(picture, 0.15, 0.1, 1.5) });
  return `${root.columns} × ${root.rows} sectors of ${SECTOR_SIDE} × ${SECTOR_SIDE} positions, each packed into 64 bits.`;
}

function* where<T>(items: Iterable<T>, keep: (item: T) => boolean): Generator<T> {
  for (const item of items) if (keep(item)) yield item;
}

export function drawPortals(picture: Picture, hierarchy: Hierarchy): string {
  const crossings = where(portalsOf(hierarchy), ({ link }) => !link);
  const count = picture.segments(crossings, { colour: COLOURS.portal, width: widthOf(picture, 0.45, 1.2, 8) });
  picture.addToKey(COLOURS.portal, 'portal');
  return `${spell(count)} portals: one for each run of open crossings on a sector's border.`;
}

export function drawRoutes(picture: Picture, hierarchy: Hierarchy): string {
  // The way back would only draw the same line again.
  const pairs: Iterable<Segment> = where(routesOf(hierarchy), ({ from, to }) => precedes(from, to));
  const count = picture.segments(pairs, { colour: COLOURS.route, width: widthOf(picture, 0.1, 0.5, 2), opacity: 0.85 });
  picture.addToKey(COLOURS.route, 'route');
  return `${spell(count)} routes between the portals of a sector, drawn straight. Each has a known cost.`;
}

export function drawRegions(picture: Picture, hierarchy: Hierarchy): string {
  const regions = regionsOf(hierarchy);
  const levels = regions.reduce((most, { depth }) => Math.max(most, depth + 1), 0);
  const visible = regions.filter(({ width, height }) => Math.max(width, height) * picture.scale >= SMALLEST_REGION);
  for (let level = levels - 1; level >= 0; level--) {
    const outlines = visible.filter(({ depth }) => depth === level).map((region) => picture.outline(region));
    const pen = { colour: COLOURS.region, width: Math.max(6 * 0.7 ** level, 0.6), opacity: 0.8 };
    if (outlines.length > 0) picture.stroke(outlines.join(''), pen);
  }
  picture.addToKey(COLOURS.region, 'region border');
  // A merged region's parent is the latest region one level up, since parents come first.
  const mergedAt: boolean[] = [];
  const tops = regions.filter(({ depth, merged }) => {
    mergedAt[depth] = merged;
    return merged && !mergedAt[depth - 1];
  });
  const top = tops.length === 1 ? 'One region covers the map' : `A search joins the ${spell(tops.length)} largest`;
  return `The map, halved again and again: ${levels} levels of regions that keep their costs. ${top}.`;
}

function drawEnds(picture: Picture, path: Path): void {
  const radius = widthOf(picture, 0.55, 5, 11);
  picture.dot(path.at(0), COLOURS.start, radius);
  picture.dot(path.at(-1), COLOURS.goal, radius);
  picture.addToKey(COLOURS.start, 'start');
  picture.addToKey(COLOURS.goal, path.complete ? 'goal' : 'nearest to the goal');
}

export function drawStitchedRoute(picture: Picture, hierarchy: Hierarchy, path: Path): string {
  const route = routeOf(hierarchy, path.at(0), path.at(-1));
  if (!route) return 'There is no route between the ends of this path.';
  picture.line(route, { colour: COLOURS.stitched, width: widthOf(picture, 0.25, 2, 5) });
  picture.addToKey(COLOURS.stitched, 'route');
  drawEnds(picture, path);
  if (stagesOf(path).includes('stitching'))
    return 'The route from portal to portal, whose pieces were stitched into the path.';
  return 'The route from portal to portal. This path was not made from it.';
}

export function drawPath(picture: Picture, { clearance: { agent } }: Hierarchy, path: Path): string {
  const waypoints = path.waypoints();
  if (agent.width * agent.height > 1) {
    const footprints = [...path].map((cell) => picture.outline({ ...cell, width: agent.width, height: agent.height }));
    picture.tint(footprints.join(''), COLOURS.path, 0.2);
  }
  const width = widthOf(picture, 0.3, 2.5, 6);
  picture.line(waypoints, { colour: COLOURS.paper, width: width + 2, opacity: 0.8 });
  picture.line(waypoints, { colour: COLOURS.path, width });
  picture.addToKey(COLOURS.path, 'path');
  drawEnds(picture, path);
  const stages = describeStages(path);
  const summary = `Cost ${spell(path.cost)}, with ${spell(path.length)} cells and ${spell(waypoints.length)} waypoints.`;
  return stages ? `${summary} By ${stages}.` : summary;
}

export function drawField(picture: Picture, costs: Float32Array): string {
  const { least, most } = finiteRange(costs);
  if (least === Infinity) return 'The field reaches no cell.';
  const last = FIELD_RAMP.length - 1;
  const stepsPerCost = most > least ? last / (most - least) : 0;
  picture.fill((i) => (costs[i] < Infinity ? FIELD_RAMP[Math.round((costs[i] - least) * stepsPerCost)] : undefined));
  picture.addToKey(FIELD_RAMP[0], `cost ${spell(least)}`);
  picture.addToKey(FIELD_RAMP[last], `cost ${spell(most)}`);
  return 'The cost from every cell to the goals. An agent walks toward the yellow.';
}
