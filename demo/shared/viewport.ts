// A canvas that shows a map. Drawing code works in cells; the viewport owns the pixels, the pan and the zoom.
import type { Size } from 'sectorpath';
import { type Box, boxHolds, type Point } from './cells.js';

/** How a map is being looked at. */
export interface Sight {
  /** CSS pixels a cell. */
  readonly scale: number;
  /** The part of the map, or of the space around it, that the canvas shows. */
  readonly visible: Box;
}

/** CSS pixels left around a fitted map. */
const MARGIN = 12;
/** CSS pixels a cell. */
const LARGEST_SCALE = 96;

export class Viewport implements Sight {
  readonly canvas: HTMLCanvasElement;
  readonly #context: CanvasRenderingContext2D;
  #map: Size = { width: 1, height: 1 };
  /** The point of the map, in cells, at the middle of the canvas. */
  #centre: Point = { x: 0, y: 0 };
  /** 1 when the whole map just fits. */
  #zoom = 1;
  #changed = true;

  constructor(canvas: HTMLCanvasElement) {
    const context = canvas.getContext('2d');
    if (context === null) throw new Error('This browser gave the playground no 2D canvas');
    this.canvas = canvas;
    this.#context = context;
    new ResizeObserver(() => this.invalidate()).observe(canvas);
  }

  get scale(): number {
    return this.#fittedScale * this.#zoom;
  }

  /** Whether the picture is out of date. */
  get changed(): boolean {
    return this.#changed;
  }

  get visible(): Box {
    const { left, top, right, bottom } = this.canvas.getBoundingClientRect();
    return [this.pointAt({ x: left, y: top }), this.pointAt({ x: right, y: bottom })];
  }

  get #fittedScale(): number {
    const across = (this.canvas.clientWidth - 2 * MARGIN) / this.#map.width;
    const down = (this.canvas.clientHeight - 2 * MARGIN) / this.#map.height;
    return Math.max(Math.min(across, down), 1e-3);
  }

  invalidate(): void {
    this.#changed = true;
  }

  /** Shows the whole of a map. */
  fit({ width, height }: Size = this.#map): void {
    this.#map = { width, height };
    this.#zoom = 1;
    this.#lookAt(width / 2, height / 2);
  }

  /** Moves the map by CSS pixels. */
  pan(x: number, y: number): void {
    this.#lookAt(this.#centre.x - x / this.scale, this.#centre.y - y / this.scale);
  }

  /** Zooms about a place on the page, or about the middle of the canvas. */
  zoom(factor: number, about?: Point): void {
    const fixed = about ? this.pointAt(about) : this.#centre;
    const zoom = Math.max(1, Math.min(this.#zoom * factor, LARGEST_SCALE / this.#fittedScale));
    const kept = this.#zoom / zoom;
    if (kept === 1) return;
    this.#zoom = zoom;
    if (zoom === 1) this.fit();
    else this.#lookAt(fixed.x + (this.#centre.x - fixed.x) * kept, fixed.y + (this.#centre.y - fixed.y) * kept);
  }

  /** The point of the map under a place on the page. It may lie off the map. */
  pointAt(place: Point): Point {
    const { left, top, width, height } = this.canvas.getBoundingClientRect();
    return {
      x: this.#centre.x + (place.x - left - width / 2) / this.scale,
      y: this.#centre.y + (place.y - top - height / 2) / this.scale,
    };
  }

  /** Brings a point of the map into sight, if it is not. */
  reveal(point: Point): void {
    if (!boxHolds(this.visible, point)) this.#lookAt(point.x, point.y);
  }

  /** Looks at a point, or as near it as leaves no more than the margin beside the map. */
  follow({ x, y }: Point): void {
    const along = (wanted: number, cells: number, pixels: number): number => {
      const half = Math.min((pixels / 2 - MARGIN) / this.scale, cells / 2);
      return Math.max(half, Math.min(wanted, cells - half));
    };
    const { clientWidth, clientHeight } = this.canvas;
    this.#lookAt(along(x, this.#map.width, clientWidth), along(y, this.#map.height, clientHeight));
  }

  /** Clears the canvas, and returns a context whose unit is the cell. */
  beginFrame(): CanvasRenderingContext2D {
    const { canvas } = this;
    const width = Math.round(canvas.clientWidth * devicePixelRatio);
    const height = Math.round(canvas.clientHeight * devicePixelRatio);
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    const scale = this.scale * devicePixelRatio;
    const context = this.#context;
    context.resetTransform();
    context.clearRect(0, 0, width, height);
    context.setTransform(scale, 0, 0, scale, width / 2 - this.#centre.x * scale, height / 2 - this.#centre.y * scale);
    // Cells stay crisp, unless several share a pixel and thin walls would drop out.
    context.imageSmoothingEnabled = scale < 1;
    context.lineJoin = 'round';
    this.#changed = false;
    return context;
  }

  #lookAt(x: number, y: number): void {
    this.#centre = { x: Math.max(0, Math.min(x, this.#map.width)), y: Math.max(0, Math.min(y, this.#map.height)) };
    this.invalidate();
  }
}
