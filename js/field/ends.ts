// The positions at which a field's ways end. They follow from its goals and its `range`, whatever is on the map.
import { NO_DIRECTION, NO_RANGE } from '../../assembly/base/terms.js';
import type { Clearance } from '../engine/clearance.js';
import { kernels, views } from '../engine/runtime.js';
import { beginQuery, stagePoints } from '../engine/shared-query.js';

export interface Ends {
  /** A `Point` and a cost for each, as the kernels' `Goal`s lie. */
  readonly pairs: ArrayLike<number>;
  /** The index of the goal that each stands for; `null` if they are the goals themselves. */
  readonly owners: Int32Array | null;
}

/** `goals` are such pairs. A position in range of several stands for the cheapest, the first of equals. Call it within `attempt`. */
export function endsOf(clearance: Clearance, goals: readonly number[], range: number): Ends {
  if (range === NO_RANGE) return { pairs: goals, owners: null };
  const order = Array.from({ length: goals.length / 2 }, (_, goal) => goal);
  order.sort((a, b) => goals[2 * a + 1] - goals[2 * b + 1]);
  const targets = order.map((goal) => goals[2 * goal]);
  const query = beginQuery(clearance.sync(), 0, NO_DIRECTION);
  kernels().setTargets(query, stagePoints(targets, targets.length), targets.length, range);
  const owners = new Int32Array(kernels().findEnds(query));
  const pairs = new Float64Array(2 * owners.length);
  const first = kernels().endsOf(query) >>> 2;
  const { ints } = views();
  for (let end = 0; end < owners.length; end++) {
    owners[end] = order[ints[first + 2 * end + 1]];
    pairs[2 * end] = ints[first + 2 * end];
    pairs[2 * end + 1] = goals[2 * owners[end] + 1];
  }
  return { pairs, owners };
}
