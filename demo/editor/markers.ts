// The start and the goal. They are buttons over the canvas, so that the keyboard can reach and move them.
import type { Cell } from 'sectorpath';
import type { Point } from '../shared/cells.js';
import type { Controls } from '../shared/dom.js';
import { COLOURS } from '../shared/drawing.js';
import type { Viewport } from '../shared/viewport.js';
import { placeEnd } from './brushes.js';
import type { Model } from './model.js';
import { ENDS, type End, sideOf } from './scene.js';
import { middleOf } from './tiling.js';

const LOOKS = { start: { colour: COLOURS.mint, name: 'Start' }, goal: { colour: COLOURS.coral, name: 'Goal' } };
/** How near a press must come to grab one, in CSS pixels, whatever the zoom. */
const REACH = 22;
const ARROWS = new Map<string, Cell>([
  ['ArrowLeft', { x: -1, y: 0 }],
  ['ArrowRight', { x: 1, y: 0 }],
  ['ArrowUp', { x: 0, y: -1 }],
  ['ArrowDown', { x: 0, y: 1 }],
]);
/** Cells that an arrow key moves with Shift. */
const LEAP = 10;

export class Markers {
  readonly #controls: Controls;
  readonly #model: Model;
  readonly #viewport: Viewport;

  constructor(controls: Controls, model: Model, viewport: Viewport) {
    this.#controls = controls;
    this.#model = model;
    this.#viewport = viewport;
    for (const end of ENDS) {
      const button = controls.button(end);
      button.addEventListener('keydown', (event) => this.#onKey(end, event));
      button.addEventListener('focus', () => viewport.reveal(this.#middle(end)));
      for (const event of ['keyup', 'blur']) button.addEventListener(event, () => model.history.commit());
    }
  }

  /** The end under a point of the map, if any. */
  endAt(point: Point): End | undefined {
    const distance = (end: End): number => {
      const { x, y } = this.#middle(end);
      return Math.max(Math.abs(point.x - x), Math.abs(point.y - y));
    };
    const nearer = distance('start') < distance('goal') ? 'start' : 'goal';
    const reach = Math.max(sideOf(this.#model.scene.agent) / 2, REACH / this.#viewport.scale);
    return distance(nearer) <= reach ? nearer : undefined;
  }

  /** Draws the footprints, and moves the buttons over them. */
  draw(context: CanvasRenderingContext2D): void {
    const { scene } = this.#model;
    const { scale, visible } = this.#viewport;
    for (const end of ENDS) {
      const { x, y } = scene[end];
      context.fillStyle = `${LOOKS[end].colour}55`;
      if (!scene.agent.layout) context.fillRect(x, y, scene.agent.size, scene.agent.size);
      const middle = this.#middle(end);
      const button = this.#controls.button(end);
      button.style.translate = `${(middle.x - visible[0].x) * scale}px ${(middle.y - visible[0].y) * scale}px`;
      button.ariaLabel = `${LOOKS[end].name}, at ${x}, ${y}`;
    }
  }

  #middle(end: End): Point {
    const { scene, picture } = this.#model;
    return middleOf(picture.tiling, scene[end], sideOf(scene.agent));
  }

  #onKey(end: End, event: KeyboardEvent): void {
    const arrow = ARROWS.get(event.key);
    if (arrow === undefined || event.altKey || event.metaKey) return;
    event.preventDefault();
    const { x, y } = this.#model.scene[end];
    const cells = event.shiftKey ? LEAP : 1;
    placeEnd(this.#model, end, { x: x + arrow.x * cells, y: y + arrow.y * cells });
    this.#viewport.reveal(this.#middle(end));
  }
}
