import { arena } from './arena.js';
import { changes, growth } from './changes.js';
import { cliffs } from './cliffs.js';
import { CROWD_SUITES } from './crowd-suites.js';
import { dynamic } from './dynamic.js';
import { fields } from './fields.js';
import { firstPath } from './first-path.js';
import { gameQueries } from './game-queries.js';
import type { Suite } from './harness/suite.js';
import { kernels } from './kernels.js';
import { mapFiles } from './map-files.js';
import { memory } from './memory.js';
import { mixed } from './mixed.js';
import { diagonal, paths } from './paths.js';
import { rules } from './rules.js';
import { walks } from './walks.js';
import { turns, weighted } from './weighted.js';

/** In the order in which they run. The page of tables has a pair of markers for each. */
export const SUITES: Readonly<Record<string, Suite>> = {
  paths,
  diagonal,
  weighted,
  turns,
  mixed,
  arena,
  queries: gameQueries,
  rules,
  cliffs,
  changes,
  dynamic,
  growth,
  fields,
  walks,
  kernels,
  ...CROWD_SUITES,
  import: firstPath,
  memory,
  files: mapFiles,
};
