// From an object's shape to the figure that Tiled draws for it.
import type { Shape } from './objects.js';
import type { Projection } from './projection.js';
import type { Figure, Oval, Point } from './raster.js';
import type { Tile } from './tilesets.js';

/** In pixels. The picture of a slanted cell may have its neighbours' centres on its outline, and must not block them. */
export const SLANTED_INSET = 0.01;

function box(left: number, top: number, right: number, bottom: number): Figure {
  const corners = [
    { x: left, y: top },
    { x: right, y: top },
    { x: right, y: bottom },
    { x: left, y: bottom },
  ];
  return { isLine: left === right || top === bottom, corners, ovals: [] };
}

function oval(x: number, y: number, radiusX: number, radiusY: number): Oval {
  return { centre: { x, y }, u: { x: radiusX, y: 0 }, v: { x: 0, y: radiusY } };
}

/** A box between two circles, as wide as its shorter side. */
function capsule(width: number, height: number): Figure {
  const radius = Math.min(Math.abs(width), Math.abs(height)) / 2;
  const [x, y] = [Math.sign(width) * radius, Math.sign(height) * radius];
  const body = Math.abs(width) > Math.abs(height) ? box(x, 0, width - x, height) : box(0, y, width, height - y);
  const ovals = [oval(x, y, radius, radius), oval(width - x, height - y, radius, radius)];
  return { isLine: false, corners: body.corners, ovals };
}

function areInLine(corners: readonly Point[]): boolean {
  const [a] = corners;
  const b = corners.find(({ x, y }) => x !== a.x || y !== a.y);
  return !b || corners.every(({ x, y }) => (x - a.x) * (b.y - a.y) === (y - a.y) * (b.x - a.x));
}

/** On the ground, from the object's place. A shape of no area is a line, and one of no size at all is only a marker. */
function groundFigure({ kind, width, height, corners }: Shape): Figure | undefined {
  if (kind === 'polygon' || kind === 'polyline') {
    return { isLine: kind === 'polyline' || areInLine(corners), corners, ovals: [] };
  }
  if (kind === 'point' || kind === 'text' || (width === 0 && height === 0)) return undefined;
  if (kind === 'rectangle' || width === 0 || height === 0) return box(0, 0, width, height);
  if (kind === 'capsule') return capsule(width, height);
  return { isLine: false, corners: [], ovals: [oval(width / 2, height / 2, width / 2, height / 2)] };
}

/** A tile's picture stands upright on the screen, with the point that its tileset aligns at the object's place. */
function pictureFigure(shape: Shape, { tileset, size }: Tile, view: Projection['view']): Figure {
  const width = shape.width || size.width;
  const height = shape.height || size.height;
  const usual = view === 'isometric' ? 'bottom' : 'bottomleft';
  const alignment = tileset.alignment === 'unspecified' ? usual : tileset.alignment;
  const share = (start: string, end: string): number =>
    alignment.includes(start) ? 0 : alignment.includes(end) ? 1 : 0.5;
  const left = width * (tileset.offset.x / (size.width || width || 1) - share('left', 'right'));
  const top = height * (tileset.offset.y / (size.height || height || 1) - share('top', 'bottom'));
  const inset = view === 'isometric' || view === 'oblique' ? SLANTED_INSET : 0;
  return box(left + inset, top + inset, left + width - inset, top + height - inset);
}

export function transform({ isLine, corners, ovals }: Figure, move: (point: Point) => Point): Figure {
  const origin = move({ x: 0, y: 0 });
  const moveAxis = (axis: Point): Point => {
    const { x, y } = move(axis);
    return { x: x - origin.x, y: y - origin.y };
  };
  return {
    isLine,
    corners: corners.map(move),
    ovals: ovals.map(({ centre, u, v }) => ({ centre: move(centre), u: moveAxis(u), v: moveAxis(v) })),
  };
}

export function rotated({ x, y }: Point, degrees: number): Point {
  const angle = (degrees * Math.PI) / 180;
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  return { x: x * cos - y * sin, y: x * sin + y * cos };
}

/** On the screen, before any layer shifts it. Points and text have no figure. */
export function figureOf(shape: Shape, projection: Pick<Projection, 'view' | 'toScreen'>): Figure | undefined {
  const { tile, rotation } = shape;
  const figure = tile ? pictureFigure(shape, tile, projection.view) : groundFigure(shape);
  if (!figure) return undefined;
  const place = projection.toScreen(shape);
  return transform(figure, (point) => {
    const { x, y } = rotated(tile ? point : projection.toScreen(point), rotation);
    return { x: place.x + x, y: place.y + y };
  });
}
