// Each rule of the map against the oracle: alone among terrain, links, one-way cells, sizes and turns, and then all mixed.
import { describe, it } from 'vitest';
import { forSubjects, QUESTIONS, spread } from '../support/questions.js';
import { MAP_RULES } from '../support/trials.js';

describe.each([
  ...MAP_RULES.map((feature) => ({ name: feature, features: [feature], count: 20 })),
  { name: 'all rules mixed', features: MAP_RULES, count: 60 },
])('with $name', ({ features, count }) => {
  it.each(QUESTIONS)('$name equal the oracle', ({ check, share }) =>
    forSubjects(features, spread(count * share), check),
  );
});
