// How well a crowd gets through busy places, beside the published rule that it is built on.
import { RELEASE, ratioFigure } from '../figures.js';
import { CURRENT } from '../harness/library.js';
import { geometricMean, mean } from '../harness/statistics.js';
import type { Report, Results, Settings, Table } from '../harness/suite.js';
import { ERRANDS, type Errands, LIFETIME, type Outcome, runErrands } from './errands.js';

const QUICK_UNITS = 512;

type Run = Errands & Outcome;

/** The first tick plans every route. */
const longestOf = ({ ticks }: Outcome): number => Math.max(...ticks.slice(1));
const totalOf = ({ ticks }: Outcome): number => mean(ticks) * ticks.length;

function tableOf(title: string, note: string, score: string, short: string, runs: readonly Run[]): Table {
  return {
    title,
    note,
    columns: ['map', 'units', score, `PIBT's ${score}`, short, 'mean tick µs', 'longest tick µs'],
    rows: runs.map((run) => [run.map, run.units, run.score, run.pibt, run.short, mean(run.ticks), longestOf(run)]),
  };
}

function against(runs: readonly Run[], earlier: readonly Outcome[]): Partial<Results> {
  const [ours, theirs] = [runs, earlier].map((side) => ({
    total: mean(side.map(totalOf)),
    longest: Math.max(...side.map(longestOf)),
  }));
  return {
    figures: [
      ratioFigure('all the ticks with fixed goals', RELEASE, [theirs.total / ours.total]),
      ratioFigure('the longest of them', RELEASE, [theirs.longest / ours.longest]),
    ],
  };
}

export function traffic({ quick, release }: Settings): Report {
  const runs = ERRANDS.filter(({ units }) => !quick || units <= QUICK_UNITS).map((errands) => ({
    ...errands,
    ...runErrands(CURRENT, errands),
  }));
  const [fixed, lifelong] = [false, true].map((kind) => runs.filter((run) => run.lifelong === kind));
  const leads = runs.map(({ score, pibt, lifelong }) => (lifelong ? score / pibt : pibt / score));
  return {
    tables: [
      tableOf(
        'Allies with fixed goals of their own',
        'The multi-agent benchmark, with 4 moves and a step in each tick. The delay is the sum of arrival times over that of ' +
          "the distances: less is better. PIBT is Okumura's lacam0 on the same starts and goals, as recorded. " +
          'The longest tick leaves out the first, which plans every route.',
        'delay',
        'off their goals',
        fixed,
      ),
      tableOf(
        'Allies that get a new goal on each arrival',
        `The same for ${LIFETIME.toLocaleString('en')} ticks: more is better. A unit starves if it reaches no goal in the second half.`,
        'goals a tick',
        'starved',
        lifelong,
      ),
    ],
    figures: [{ work: "traffic's score over PIBT's, geometric mean", value: geometricMean(leads), unit: '×' }],
    release:
      release &&
      against(
        fixed,
        fixed.map((errands) => runErrands(release, errands)),
      ),
  };
}
