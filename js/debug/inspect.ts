// The stages of the search as plain data. They follow the engine, so their shapes may change in any release.

import { PortalKind, SECTOR_SHIFT, SECTOR_SIDE, Stage } from '../../assembly/base/terms.js';
import { checkCell, checkOptions, reject } from '../checks.js';
import type { Hierarchy } from '../engine/hierarchy.js';
import { type PortalSnapshot, positionCosts, regions, sectorPortals, stitchedRoute } from '../engine/snapshot.js';
import type { Cell, Size } from '../geometry.js';
import { internal } from '../internal.js';
import { Path } from '../path/path.js';
import { Pathfinder } from '../pathfinder.js';

/** A way from one sector into another: a crossing of their border, or a link. */
export interface Portal {
  /** The position on one side. */
  readonly from: Cell;
  /** The position on the other side. */
  readonly to: Cell;
  /** Whether it is a link, which leads from `from` to `to`. */
  readonly link: boolean;
}

/** The cheapest way through a sector, from one of its portals to another. */
export interface SectorRoute {
  /** The position just inside the first portal. */
  readonly from: Cell;
  /** The position just inside the second portal. */
  readonly to: Cell;
  /** Its cost, without turns, and with the step in through the first portal. */
  readonly cost: number;
}

/** A rectangle of sectors in the tree that halves the map. Its place and size are in cells. */
export interface Region extends Cell, Size {
  /** 0 for the whole map, 1 for its halves, and so on. */
  readonly depth: number;
  /** Whether it keeps the costs between all its portals. If it has too many for that, a search crosses it instead. */
  readonly merged: boolean;
}

/** Options of {@link inspect}: both ends of a query, or neither. */
export interface InspectOptions {
  /** The start. */
  from?: Cell;
  /** The goal. */
  to?: Cell;
}

/** A stage that a query can use. docs/how-it-works.md describes each. */
export type QueryStage = 'beeline' | 'route' | 'stitching' | 'exact-search';

const STAGE_BITS: ReadonlyArray<readonly [QueryStage, Stage]> = [
  ['beeline', Stage.Beeline],
  ['route', Stage.Route],
  ['stitching', Stage.Stitching],
  ['exact-search', Stage.ExactSearch],
];

/** What {@link inspect} gives. Unstable: it follows the engine, and may change in any release. */
export interface Inspection extends Size {
  /** Cells along one side of a sector. */
  readonly sectorSide: number;
  /** Row-major: 1 where the tile blocks this agent, else 0. */
  readonly obstacles: Uint8Array;
  /** Row-major: the cost of each position, and `Infinity` where the agent does not fit. */
  readonly clearance: Float32Array;
  /** Eight bytes for each sector, row-major. A byte is a row, with a bit set for each open position, leftmost lowest. */
  readonly sectors: Uint8Array;
  /** Every portal, once. */
  readonly portals: Portal[];
  /** The routes between the portals of each sector, in both directions. */
  readonly routes: SectorRoute[];
  /** The region tree, parents first. */
  readonly regions: Region[];
  /** The route from portal to portal: the start, the portals' cells and the goal. `null` with no query or route. */
  readonly route: Cell[] | null;
  /** Every cell of the path. `null` with no query or route. */
  readonly path: Cell[] | null;
  /** The stages that the query really used; the last one gave the path. The others above are shown all the same. */
  readonly used: QueryStage[];
}

export function hierarchyOf(finder: Pathfinder): Hierarchy {
  return finder instanceof Pathfinder ? finder[internal].hierarchy : reject('finder', finder, 'a Pathfinder');
}

/** Row-major, lasting costs counted, with Infinity for a cell that blocks. */
export function tileCosts({ clearance: { agent, grid } }: Hierarchy): Float32Array {
  return Float32Array.from(grid.tiles, (_, index) =>
    agent.tariff.costAt(index % grid.width, Math.floor(index / grid.width)),
  );
}

function* portalsBySector(hierarchy: Hierarchy): Generator<PortalSnapshot[]> {
  const { columns, rows } = hierarchy.root;
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) yield sectorPortals(hierarchy, column, row);
  }
}

export function precedes(a: Cell, b: Cell): boolean {
  return (a.y - b.y || a.x - b.x) < 0;
}

export function* portalsOf(hierarchy: Hierarchy): Generator<Portal> {
  for (const portals of portalsBySector(hierarchy)) {
    // Both of its sectors list a portal.
    for (const { inner, outer, kind } of portals) {
      if (kind === PortalKind.Crossing && precedes(inner, outer)) yield { from: inner, to: outer, link: false };
      if (kind === PortalKind.Landing || kind === PortalKind.Loop) yield { from: outer, to: inner, link: true };
    }
  }
}

export function* routesOf(hierarchy: Hierarchy): Generator<SectorRoute> {
  for (const portals of portalsBySector(hierarchy)) {
    for (const entrance of portals) {
      for (const [index, exit] of portals.entries()) {
        const cost = entrance.costs[index];
        const to = exit.kind === PortalKind.Loop ? exit.outer : exit.inner;
        if (exit !== entrance && cost < Infinity) yield { from: entrance.inner, to, cost };
      }
    }
  }
}

export function regionsOf(hierarchy: Hierarchy): Region[] {
  const { grid } = hierarchy.clearance;
  return regions(hierarchy).map(({ column, row, columns, rows, depth, merged }) => {
    const x = column * SECTOR_SIDE;
    const y = row * SECTOR_SIDE;
    const width = Math.min(columns * SECTOR_SIDE, grid.width - x);
    return { x, y, width, height: Math.min(rows * SECTOR_SIDE, grid.height - y), depth, merged };
  });
}

export function routeOf(hierarchy: Hierarchy, from: Cell, to: Cell): Cell[] | null {
  const { grid } = hierarchy.clearance;
  return stitchedRoute(hierarchy, checkCell('from', from, grid), checkCell('to', to, grid))?.cells ?? null;
}

/**
 * The stages that `findPath` used for this path, whatever its options; the last one gave it. It is empty for `null`, and
 * for a path from a field or a range. The stages follow the engine, and may change in any release.
 */
export function stagesOf(path: Path | null): QueryStage[] {
  if (path !== null && !(path instanceof Path)) reject('path', path, 'a Path, or null');
  return STAGE_BITS.filter(([, bit]) => (path?.[internal].stages ?? 0) & bit).map(([name]) => name);
}

function packSectors({ root, clearance: { grid } }: Hierarchy, costs: Float32Array): Uint8Array {
  const sectors = new Uint8Array(root.columns * root.rows * SECTOR_SIDE);
  for (let y = 0; y < grid.height; y++) {
    for (let x = 0; x < grid.width; x++) {
      const sector = (y >> SECTOR_SHIFT) * root.columns + (x >> SECTOR_SHIFT);
      if (costs[y * grid.width + x] < Infinity)
        sectors[sector * SECTOR_SIDE + (y % SECTOR_SIDE)] |= 1 << (x % SECTOR_SIDE);
    }
  }
  return sectors;
}

/**
 * Copies out every stage of a pathfinder's search, and with `from` and `to` the route and path of that query.
 * It is for learning and debugging: it visits the whole map, and what it gives may change in any release.
 */
export function inspect(finder: Pathfinder, options: InspectOptions = {}): Inspection {
  const hierarchy = hierarchyOf(finder);
  checkOptions(options, ['from', 'to']);
  const { from, to } = options as Required<InspectOptions>;
  const asked = from !== undefined || to !== undefined;
  const route = asked ? routeOf(hierarchy, from, to) : null;
  const path = asked ? finder.findPath(from, to) : null;
  const { width, height } = hierarchy.clearance.grid;
  const tiles = tileCosts(hierarchy);
  const clearance = positionCosts(hierarchy);
  return {
    width,
    height,
    sectorSide: SECTOR_SIDE,
    obstacles: new Uint8Array(tiles.length).map((_, i) => Number(tiles[i] === Infinity)),
    clearance,
    sectors: packSectors(hierarchy, clearance),
    portals: [...portalsOf(hierarchy)],
    routes: [...routesOf(hierarchy)],
    regions: regionsOf(hierarchy),
    route,
    path: path && [...path],
    used: stagesOf(path),
  };
}
