// Mouse and touch on a viewport. One pointer uses the view's tool; two fingers, the wheel and the other buttons move the map.
import { distance, type Point } from './cells.js';
import type { Controls } from './dom.js';
import type { Viewport } from './viewport.js';

/** What a tool does from a press to its release. */
export interface Drag {
  /** Called for the press too, with the pressed point twice. The points may lie off the map. */
  move(from: Point, to: Point): void;
  finish(): void;
  /** Takes it all back: a second finger came down, so the first began a pinch, or the browser took the pointer away. */
  cancel(): void;
}

/** Starts a drag at a point of the map, or declines, and the pointer pans. */
export type Tool = (point: Point) => Drag | undefined;

/** Whether the visitor points mainly with a finger. */
export const IS_TOUCH = matchMedia('(pointer: coarse)').matches;
/** A pointer that has strayed fewer CSS pixels than this is still pressing, not yet dragging. */
export const SLOP = 8;
const BUTTON_ZOOM = 1.6;

function middleOf(places: Point[]): Point {
  return {
    x: places.reduce((sum, { x }) => sum + x, 0) / places.length,
    y: places.reduce((sum, { y }) => sum + y, 0) / places.length,
  };
}

function spreadOf([first, second]: Point[]): number {
  return second ? Math.max(distance(first, second), 1) : 1;
}

/** Holds a finger's drag back until it strays or lifts, so that the first finger of a pinch does nothing. */
function heldBack(drag: Drag, pressed: Point, slop: number): Drag {
  let begun = false;
  return {
    move(from, to): void {
      if (!begun && distance(pressed, to) < slop) return;
      drag.move(begun ? from : pressed, to);
      begun = true;
    },
    finish(): void {
      if (!begun) drag.move(pressed, pressed);
      drag.finish();
    },
    cancel: () => drag.cancel(),
  };
}

/** Returns a function that cancels the drag under way, if there is one. */
export function attachGestures(viewport: Viewport, tool: Tool): () => void {
  const { canvas } = viewport;
  const pointers = new Map<number, Point>();
  let drag: Drag | undefined;
  const endDrag = (how: 'finish' | 'cancel'): void => {
    drag?.[how]();
    drag = undefined;
  };

  canvas.addEventListener('pointerdown', (event) => {
    const place = { x: event.clientX, y: event.clientY };
    canvas.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, place);
    endDrag('cancel');
    if (pointers.size > 1 || event.button !== 0) return;
    const point = viewport.pointAt(place);
    drag = tool(point);
    if (drag && event.pointerType === 'touch') drag = heldBack(drag, point, SLOP / viewport.scale);
    drag?.move(point, point);
  });

  canvas.addEventListener('pointermove', (event) => {
    if (!pointers.has(event.pointerId)) return;
    const before = [...pointers.values()];
    const after = [...pointers.set(event.pointerId, { x: event.clientX, y: event.clientY }).values()];
    const [from, to] = [middleOf(before), middleOf(after)];
    if (drag) {
      drag.move(viewport.pointAt(from), viewport.pointAt(to));
    } else {
      viewport.pan(to.x - from.x, to.y - from.y);
      viewport.zoom(spreadOf(after) / spreadOf(before), to);
    }
  });

  canvas.addEventListener('pointercancel', () => endDrag('cancel'));
  canvas.addEventListener('lostpointercapture', (event) => {
    pointers.delete(event.pointerId);
    endDrag('finish');
  });

  const onWheel = (event: WheelEvent): void => {
    event.preventDefault();
    viewport.zoom(Math.exp(-event.deltaY / 400), { x: event.clientX, y: event.clientY });
  };
  canvas.addEventListener('wheel', onWheel, { passive: false });
  canvas.addEventListener('contextmenu', (event) => event.preventDefault());
  return () => endDrag('cancel');
}

export function attachZoomButtons(viewport: Viewport, controls: Controls): void {
  controls.on('zoom-in', 'click', () => viewport.zoom(BUTTON_ZOOM));
  controls.on('zoom-out', 'click', () => viewport.zoom(1 / BUTTON_ZOOM));
  controls.on('zoom-fit', 'click', () => viewport.fit());
}
