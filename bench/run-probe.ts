// The process in which `runProbe` runs one probe.
import { serve } from './harness/processes.js';
import { PROBES } from './probes.js';

await serve((name: keyof typeof PROBES, ...values: unknown[]) => Reflect.apply(PROBES[name], null, values));
