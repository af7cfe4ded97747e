// The controls that describe the agent.
import type { Layout } from 'sectorpath';
import type { Controls } from '../shared/dom.js';
import type { Model } from './model.js';
import type { Agent } from './scene.js';

function readAgent(controls: Controls): Agent {
  const moves = Number(controls.get('moves')) as Agent['moves'];
  return {
    moves,
    layout: moves === 6 ? (controls.get('layout') as Layout) : undefined,
    size: Number(controls.get('size')),
    turnCost: Number(controls.get('turn-cost')),
    ties: controls.get('ties') as Agent['ties'],
  };
}

export function showAgent(controls: Controls, { moves, layout, size, turnCost, ties }: Agent): void {
  controls.set('moves', moves);
  controls.set('size', size);
  controls.set('turn-cost', turnCost);
  controls.set('ties', ties);
  if (layout) controls.set('layout', layout);
  controls.show({ size: String(size), 'turn-cost': String(turnCost) });
  controls.readout('for-squares').hidden = moves === 6;
  controls.readout('for-hexes').hidden = moves !== 6;
}

export function attachAgentPanel(controls: Controls, model: Model): void {
  for (const name of ['moves', 'layout', 'size', 'turn-cost', 'ties']) {
    controls.on(name, 'input', () => model.setAgent(readAgent(controls)));
    // The whole drag of a slider is one step. One that ends where it began sends no `change`.
    for (const event of ['change', 'pointerup'] as const) controls.on(name, event, () => model.history.commit());
  }
}
