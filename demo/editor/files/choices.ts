// The lists of an opened file: its levels, its layers, and what each of its values is taken for.
import { type Controls, create, swatch } from '../../shared/dom.js';
import type { Choice, Source } from '../scene.js';
import { type Meaning, TERRAINS, terrainOf } from '../terrain.js';

const PICKED = { picked: 'The tiles that I choose' };
/** What may block in a Tiled map as a whole, and in one layer of it. */
const RULES = { '': 'As the map says', marks: 'Marks alone', shapes: 'Marks and shapes', ...PICKED };
const LAYER_RULES = { '': 'All of the layer', ...PICKED };

function row(
  name: string,
  options: HTMLOptionElement[],
  value: string,
  onChoose: (value: string) => void,
): HTMLElement {
  const list = create('select', { ariaLabel: name }, ...options);
  list.value = value;
  list.addEventListener('change', () => onChoose(list.value));
  return create('label', { className: 'named' }, create('span', { title: name }, name), list);
}

/** Replaces the rows of a panel, and keeps the keyboard on the list that it was on. */
function replaceRows(panel: HTMLElement, rows: HTMLElement[]): void {
  const focused = [...panel.children].findIndex((child) => child.contains(document.activeElement));
  panel.replaceChildren(...rows);
  rows[focused]?.querySelector('select')?.focus();
}

function sourceRows({ levels, layers, choice }: Source, onChoose: (choice: Choice) => void): HTMLElement[] {
  const { level, layer, walls } = choice;
  const named = (names: string[]): HTMLOptionElement[] => names.map((name) => new Option(name, name));
  if (level !== undefined) {
    return [
      row('Level', named(levels), level, (name) => onChoose({ layer, level: name })),
      row('Layer', named(layers), layer ?? '', (name) => onChoose({ level, layer: name })),
    ];
  }
  if (layers.length === 0) return [];
  const rules = Object.entries(layer === undefined ? RULES : LAYER_RULES).map(
    ([value, text]) => new Option(text, value),
  );
  return [
    row('Layer', [new Option('All layers', ''), ...named(layers)], layer ?? '', (name) =>
      onChoose({ layer: name || undefined }),
    ),
    row('Walls', rules, walls ?? '', (rule) => onChoose({ layer, walls: (rule || undefined) as Choice['walls'] })),
  ];
}

export function showSource(controls: Controls, source: Source | undefined, onChoose: (source: Source) => void): void {
  replaceRows(
    controls.readout('source'),
    source ? sourceRows(source, (choice) => onChoose({ ...source, choice })) : [],
  );
}

export function showLegend(controls: Controls, legend: readonly Meaning[], onChoose: (meaning: Meaning) => void): void {
  const rows = legend.map((meaning) => {
    const options = TERRAINS.map(({ name, tile }) => new Option(name, String(tile)));
    const label = row(meaning.name, options, String(meaning.terrain), (terrain) =>
      onChoose({ ...meaning, terrain: Number(terrain) }),
    );
    label.firstElementChild?.prepend(swatch(terrainOf(meaning).colour));
    return label;
  });
  replaceRows(controls.readout('legend'), rows);
  controls.readout('switch').hidden = legend.length === 0;
}
