// Words for the two paths that the editor compares.
import { formatCount, formatExcess, formatTime } from '../shared/format.js';
import type { Model } from './model.js';
import type { Result } from './router.js';
import { ENDS } from './scene.js';

function verdict({ finder, scene, progress }: Model, cheapest?: Result, portal?: Result): string {
  if (progress < 1) return `Building this agent’s tables: ${Math.floor(progress * 100)}%`;
  if (cheapest === undefined || portal === undefined) return 'Searching…';
  const { path } = cheapest;
  const blocked = ENDS.filter((end) => !finder.isOpen(scene[end]));
  const misfit = `The agent does not fit on the ${blocked.join(' or the ')}`;
  if (path === null || portal.path === null) return blocked.length > 0 ? misfit : 'No route joins them';
  if (path.length === 1) return blocked.length > 0 ? misfit : 'The start is the goal';
  const steps = `${formatCount(path.length - 1)} ${path.length === 2 ? 'step' : 'steps'}`;
  if (blocked.length > 0) return `${misfit}, but steps off it: ${steps}`;
  return `${steps}. The portal route costs ${formatExcess(portal.path.cost, path.cost)}`;
}

/** The text of each readout. A result is missing while it is out of date. */
export function describeResults(model: Model, cheapest?: Result, portal?: Result): Record<string, string> {
  const cost = (result?: Result): string => (result ? (result.path?.cost.toFixed(1) ?? 'none') : '…');
  const time = (result?: Result): string => (result ? formatTime(result.milliseconds) : '…');
  return {
    cost: cost(cheapest),
    time: time(cheapest),
    'portal-cost': cost(portal),
    'portal-time': time(portal),
    verdict: verdict(model, cheapest, portal),
  };
}
