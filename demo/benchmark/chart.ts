import { create } from '../shared/dom.js';
import { formatExcess, formatRatio, formatTime } from '../shared/format.js';
import type { Outcome, Timing } from './messages.js';

function bar({ name, milliseconds }: Timing, longest: number, className: string): HTMLElement {
  const length = create('i', {});
  length.style.width = `${(milliseconds / longest) * 100}%`;
  return create('div', { className }, create('span', {}, name), length, create('span', {}, formatTime(milliseconds)));
}

/** Bars on one linear scale, under the ratio between ours and theirs. */
export function outcomeFigure(title: string, { ours, theirs, inexact }: Outcome): HTMLElement {
  const longest = Math.max(ours.milliseconds, theirs.milliseconds, inexact?.milliseconds ?? 0);
  const ratio = theirs.milliseconds / ours.milliseconds;
  const verdict =
    ratio >= 1
      ? create('span', { className: 'mint' }, `${formatRatio(ratio)} faster`)
      : create('span', { className: 'amber' }, `${formatRatio(1 / ratio)} slower`);
  const caption = create('figcaption', {}, title, verdict);
  const figure = create('figure', {}, caption, bar(ours, longest, 'bar ours'), bar(theirs, longest, 'bar'));
  if (inexact) {
    const quality = create('p', {}, `Paths by the portal route cost ${formatExcess(inexact.costRatio, 1)}.`);
    figure.append(bar(inexact, longest, 'bar portals'), quality);
  }
  return figure;
}
