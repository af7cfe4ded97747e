// Strokes that several views share. The context's unit is the cell.
import type { Cell, Size } from 'sectorpath';
import type { Point } from './cells.js';

/** Colours of the canvases. styles/page.css repeats those that its legends show. */
export const COLOURS = {
  ground: '#151d2b',
  wall: '#66779a',
  ink: '#0b1019',
  mint: '#4ce0b3',
  amber: '#ffc257',
  coral: '#ff6f7d',
  blue: '#5cb2ff',
  violet: '#b69cff',
} as const;

export interface Stroke {
  readonly colour: string;
  /** In cells. */
  readonly width: number;
  readonly dashed?: boolean;
}

/** Strokes lines through the middles of a square agent of `side` cells, as it stands on each position of each line. */
export function strokeRoutes(
  context: CanvasRenderingContext2D,
  routes: Iterable<Iterable<Cell>>,
  side: number,
  { colour, width, dashed }: Stroke,
): void {
  context.beginPath();
  for (const route of routes) {
    let started = false;
    for (const { x, y } of route) {
      context[started ? 'lineTo' : 'moveTo'](x + side / 2, y + side / 2);
      started = true;
    }
  }
  context.strokeStyle = colour;
  context.lineWidth = width;
  context.lineCap = 'round';
  context.setLineDash(dashed ? [width * 1.5, width * 3] : []);
  context.stroke();
  context.setLineDash([]);
}

export function fillCircle(context: CanvasRenderingContext2D, { x, y }: Point, radius: number, colour: string): void {
  context.beginPath();
  context.arc(x, y, radius, 0, 2 * Math.PI);
  context.fillStyle = colour;
  context.fill();
}

/** Rules the map every `spacing` cells. */
export function strokeLattice(context: CanvasRenderingContext2D, map: Size, spacing: number, stroke: Stroke): void {
  const lines: Cell[][] = [];
  for (let x = 0; x <= map.width; x += spacing) lines.push([0, map.height].map((y) => ({ x, y })));
  for (let y = 0; y <= map.height; y += spacing) lines.push([0, map.width].map((x) => ({ x, y })));
  strokeRoutes(context, lines, 0, stroke);
}
