// A row of the table of questions: our way, and what one would do otherwise, on the same items.
import { courseOf, race, type Side } from '../harness/race.js';
import { mean } from '../harness/statistics.js';
import { checkCosts } from '../sides.js';

export interface Row {
  readonly question: string;
  readonly other: string;
  /** In microseconds. */
  readonly ours: number;
  readonly theirs: number;
}

/** Where both sides give an `answer`, they must agree. */
export function raceRow<Item>(
  [question, ours]: readonly [string, Side<Item>],
  [other, theirs]: readonly [string, Side<Item>],
  items: readonly Item[],
): Row {
  const timings = race(courseOf(items), { ours, theirs });
  checkCosts(`${question}, against ${other}`, timings.ours, timings.theirs);
  return { question, other, ours: mean(timings.ours.times), theirs: mean(timings.theirs.times) };
}

/** The side, with what it returns for its answer. */
export function answering<Item>(side: Side<Item>): Side<Item> {
  return { ...side, answer: Number };
}
