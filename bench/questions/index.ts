// What colony sims and bots ask, each against code by hand or the plainer thing that it replaces.
import type { Report, Settings } from '../harness/suite.js';
import { jumpRow, keyRow, matrixRows, slopeRow } from './costs.js';
import { areaRows, closestRows, fieldRows, manyGoalsRows, SIDE } from './searches.js';

/** The items of the slowest rows. Quicker rows have some multiple of it. */
const ITEMS = 120;

export function questions({ quick }: Settings): Report {
  const count = quick ? ITEMS / 2 : ITEMS;
  const rows = [closestRows, manyGoalsRows, matrixRows, keyRow, fieldRows, areaRows, slopeRow, jumpRow].flatMap(
    (rowsOf) => rowsOf(count),
  );
  const byHand = rows.filter(({ other }) => other === 'Dijkstra in JS' || other === 'a flood in JS');
  return {
    tables: [
      {
        title: 'Questions of colony sims and bots',
        note:
          `Generated maps, of ${SIDE}² unless a row says otherwise. The closest items are sought with 8 moves among about ` +
          '187,000 cells, and both sides trace the paths. The JS uses typed arrays, and clears nothing between calls.',
        columns: ['question', 'mean µs', 'compared with', 'mean µs', 'our time, as a multiple'],
        rows: rows.map(({ question, other, ours, theirs }) => [question, ours, other, theirs, ours / theirs]),
      },
    ],
    figures: byHand.map(({ question, other, ours, theirs }) => ({
      work: question,
      against: other,
      value: theirs / ours,
      unit: '×',
      place: 'table',
    })),
  };
}
