import type { Path } from 'sectorpath';
import type { Sight } from '../shared/viewport.js';

/** What a layer needs to know of the frame being drawn. */
export interface Frame extends Sight {
  /** Since the stage was chosen. */
  readonly seconds: number;
  readonly cheapest?: Path | null;
  /** The scene has changed since `cheapest` was found. */
  readonly isCheapestStale: boolean;
  /** What `exact: false` gives. */
  readonly portalPath?: Path | null;
}

/** Draws over the map. The context's unit is the cell. */
export type Layer = (context: CanvasRenderingContext2D, frame: Frame) => void;

/** A stage of one scene: what is drawn, bottom first, and the words for just that. */
export interface Illustration {
  readonly layers: readonly Layer[];
  readonly caption: string;
}
