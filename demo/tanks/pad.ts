import { distance, least, type Point } from '../shared/cells.js';
import type { Controls } from '../shared/dom.js';
import { type Action, Held } from '../shared/held.js';
import type { Input } from './game.js';
import { HEADINGS, type Heading } from './tank.js';

const ACTIONS = [...HEADINGS, 'fire'] as const;

/** The keyboard and the buttons on the page, as one pad. */
export class Pad {
  readonly #held = new Held();
  readonly #controls: Controls;
  readonly #onPress: (action: Action) => void;

  constructor(controls: Controls, onPress: (action: Action) => void) {
    this.#controls = controls;
    this.#onPress = onPress;
    const held = this.#held;
    for (const action of ACTIONS) {
      const button = controls.button(action);
      button.addEventListener('pointerdown', ({ pointerId }) => {
        button.setPointerCapture(pointerId);
        held.set(pointerId, action);
        onPress(action);
      });
      // A thumb is not lifted between directions, and does not keep to the buttons.
      button.addEventListener('pointermove', ({ pointerId, clientX: x, clientY: y }) => {
        if (action !== 'fire' && held.has(pointerId)) held.set(pointerId, this.#headingNearest({ x, y }));
      });
      button.addEventListener('lostpointercapture', ({ pointerId }) => held.delete(pointerId));
      button.addEventListener('contextmenu', (event) => event.preventDefault());
    }
  }

  /** Listens until `signal` aborts. Keys are taken from the page only while `takesKeys()`. */
  listen(signal: AbortSignal, takesKeys: () => boolean): void {
    this.#held.listen(signal, takesKeys, this.#onPress);
  }

  read(): Input {
    const drive = [...this.#held.values()].filter((action) => action !== 'fire').pop();
    return { drive, fire: this.#held.holds('fire') };
  }

  /** Lights the buttons that are held. */
  show(): void {
    for (const action of ACTIONS) this.#controls.button(action).classList.toggle('held', this.#held.holds(action));
  }

  #headingNearest(place: Point): Heading {
    return least(HEADINGS, (heading) => {
      const { x, y, width, height } = this.#controls.button(heading).getBoundingClientRect();
      return distance(place, { x: x + width / 2, y: y + height / 2 });
    });
  }
}
