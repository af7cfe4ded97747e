import { Controls, find } from './dom.js';

/** The card over a game that is not being played. Its button starts one, and so does Enter. */
export class Curtain {
  phase: 'ready' | 'playing' | 'lost' = 'ready';
  readonly #controls: Controls;
  readonly #canvas: HTMLCanvasElement;
  readonly #onPlay: () => void;

  constructor(root: HTMLElement, onPlay: () => void) {
    this.#controls = new Controls(root);
    this.#canvas = find(root, 'canvas', HTMLCanvasElement);
    this.#onPlay = onPlay;
    this.#controls.on('play', 'click', () => this.#rise());
    // A button that the mouse has pressed would keep the focus, and Enter with it.
    for (const button of root.querySelectorAll<HTMLElement>('.toolbar button'))
      button.addEventListener('click', ({ detail }) => detail > 0 && button.blur());
  }

  /** Listens until `signal` aborts. Enter counts wherever the focus is, unless it has a job of its own there. */
  listen(signal: AbortSignal): void {
    const onKey = (event: KeyboardEvent): void => {
      const isTaken = document.activeElement?.matches('a:not([aria-current]), .toolbar button');
      if (event.key !== 'Enter' || this.phase === 'playing' || isTaken) return;
      event.preventDefault();
      this.#rise();
    };
    addEventListener('keydown', onKey, { signal });
  }

  /** Ends the game. */
  fall(headline: string, subline: string): void {
    this.phase = 'lost';
    this.#controls.show({ headline, subline });
    this.#controls.readout('curtain').hidden = false;
    this.#controls.button('play').focus();
  }

  #rise(): void {
    this.#onPlay();
    this.phase = 'playing';
    this.#controls.readout('curtain').hidden = true;
    this.#canvas.focus();
  }
}
