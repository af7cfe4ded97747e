import { arena } from './arena.js';
import { changes, growth } from './changes.js';
import { cliffs } from './cliffs.js';
import { CROWD_SUITES } from './crowd/suites.js';
import { dynamic } from './dynamic.js';
import { features } from './features.js';
import { fields } from './fields.js';
import type { Suite } from './harness/suite.js';
import { kernels } from './kernels.js';
import { libraries } from './libraries.js';
import { memory } from './memory.js';
import { mixed } from './mixed.js';
import { oddities } from './oddities.js';
import { diagonal, paths, turns, weighted } from './paths.js';
import { questions } from './questions/index.js';
import { slices } from './slices.js';
import { startUp } from './start-up.js';
import { swarm } from './swarm/index.js';

/** In the order in which they run, and in which the docs show their figures. */
export const SUITES: Readonly<Record<string, Suite>> = {
  paths,
  diagonal,
  weighted,
  turns,
  libraries,
  arena,
  dynamic,
  changes,
  growth,
  mixed,
  features,
  questions,
  oddities,
  cliffs,
  slices,
  fields,
  kernels,
  ...CROWD_SUITES,
  swarm,
  memory,
  import: startUp,
};
