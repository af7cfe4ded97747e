import type { Point } from '../shared/cells.js';
import { COLOURS, fillCircle } from '../shared/drawing.js';
import type { Drag } from '../shared/gestures.js';
import type { Sight } from '../shared/viewport.js';

/** How far the stick tilts, in CSS pixels. */
const THROW = 36;
const LEVEL = { x: 0, y: 0 };

/** A joystick that appears wherever the map is pressed, and stays there while the map moves under it. */
export class Stick {
  /** At most 1 long. */
  tilt: Point = LEVEL;
  /** In CSS pixels, from the top left of the canvas. */
  #base?: Point;

  grab(pressed: Point, { scale, visible: [corner] }: Sight): Drag {
    this.#base = { x: (pressed.x - corner.x) * scale, y: (pressed.y - corner.y) * scale };
    const pull = { x: 0, y: 0 };
    const release = (): void => {
      this.#base = undefined;
      this.tilt = LEVEL;
    };
    const move = (from: Point, to: Point): void => {
      pull.x += (to.x - from.x) * scale;
      pull.y += (to.y - from.y) * scale;
      const length = Math.max(Math.hypot(pull.x, pull.y), THROW);
      this.tilt = { x: pull.x / length, y: pull.y / length };
    };
    return { move, finish: release, cancel: release };
  }

  draw(context: CanvasRenderingContext2D, { scale, visible: [corner] }: Sight): void {
    if (this.#base === undefined) return;
    const reach = THROW / scale;
    const [x, y] = [corner.x + this.#base.x / scale, corner.y + this.#base.y / scale];
    fillCircle(context, { x, y }, 1.4 * reach, '#ffffff20');
    fillCircle(context, { x: x + this.tilt.x * reach, y: y + this.tilt.y * reach }, reach / 2, `${COLOURS.mint}b0`);
  }
}
