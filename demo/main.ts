// Shows the view that the address names. A view's code loads at its first visit.
import { find, messageOf } from './shared/dom.js';
import type { View } from './shared/view.js';

type ViewModule = { createView(root: HTMLElement): View };

const MODULES = new Map<string, () => Promise<ViewModule>>([
  ['editor', () => import('./editor/index.js')],
  ['tanks', () => import('./tanks/index.js')],
  ['battle', () => import('./battle/index.js')],
  ['swarm', () => import('./swarm/index.js')],
  ['benchmark', () => import('./benchmark/index.js')],
]);

const views = new Map<string, View>();
let shown: View | undefined;

function requestedName(): string {
  const name = location.hash.slice(1);
  return MODULES.has(name) ? name : 'editor';
}

async function showRequestedView(): Promise<void> {
  const name = requestedName();
  const module = await MODULES.get(name)?.();
  if (module === undefined || name !== requestedName()) return;

  shown?.hide();
  for (const other of MODULES.keys()) {
    find(document, `#${other}-view`, HTMLElement).hidden = other !== name;
    find(document, `nav a[href="#${other}"]`, HTMLElement).ariaCurrent = other === name ? 'page' : null;
  }
  const root = find(document, `#${name}-view`, HTMLElement);
  document.title = `${root.ariaLabel} · sectorpath playground`;
  shown = views.get(name) ?? module.createView(root);
  views.set(name, shown);
  shown.show();
}

function showFailure(text: string): void {
  find(document, '#failure', HTMLElement).textContent = text;
}

function navigate(): void {
  showFailure('');
  showRequestedView().catch((error) => showFailure(messageOf(error)));
}

addEventListener('error', ({ error, message }) => showFailure(messageOf(error ?? message)));
addEventListener('hashchange', navigate);
navigate();
