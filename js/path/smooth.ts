import { NO_DIRECTION, NO_POINT } from '../../assembly/base/terms.js';
import { checkCell, reject } from '../checks.js';
import type { Clearance } from '../engine/clearance.js';
import { avoid, surcharge } from '../engine/overlay.js';
import { toCell } from '../engine/points.js';
import { attempt } from '../engine/residents.js';
import { kernels, staging, views } from '../engine/runtime.js';
import { beginQuery } from '../engine/shared-query.js';
import type { Cell, Size } from '../geometry.js';
import { internal } from '../internal.js';
import type { Legs } from './legs.js';
import { Path } from './path.js';

/** Every `Point` of a path. It may have been found on another grid, so each is checked against this one. */
function pointsOf(legs: Legs, map: Size): number[] {
  const points: number[] = [];
  for (let leg = 0, index = 0; leg < legs.count; leg++) {
    if (legs.isLink(leg)) points.push(NO_POINT);
    for (; index <= legs.index(leg); index++) points.push(checkCell('path', legs.cellAt(leg, index), map, index));
  }
  return points;
}

export function smooth(clearance: Clearance, path: Path): Cell[] {
  if (!(path instanceof Path)) reject('path', path, 'a Path');
  clearance.checkUsable();
  const legs = path[internal];
  const points = pointsOf(legs, clearance.grid);
  const avoided = legs.avoided
    .slice(0, legs.avoidedCount)
    .map((point, i) => checkCell("the path's avoid", toCell(point), clearance.grid, i));
  for (let i = 0; legs.surcharges instanceof Float64Array && i < legs.surcharges.length; i += 2) {
    checkCell("the path's extraCost", toCell(legs.surcharges[i]), clearance.grid, i / 2);
  }
  if (points.length === 0) return [];
  return attempt(() => {
    const query = beginQuery(clearance.sync(), points[0], NO_DIRECTION);
    const terrain = kernels().terrainOf(query);
    avoid(query, avoided, avoided.length, points[0]);
    surcharge(terrain, clearance, legs.surcharges);
    const cells = staging(2 * Int32Array.BYTES_PER_ELEMENT * points.length);
    const kept = cells + Int32Array.BYTES_PER_ELEMENT * points.length;
    views().ints.set(points, cells >>> 2);
    const count = kernels().smooth(terrain, cells, points.length, kept);
    return Array.from(views().ints.subarray(kept >>> 2, (kept >>> 2) + count), (index) => toCell(points[index]));
  }, null);
}
