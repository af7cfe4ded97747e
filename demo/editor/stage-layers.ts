// Draws what `inspect` tells of the engine's stages.
import type { Cell, Path } from 'sectorpath';
import type { Inspection } from 'sectorpath/debug';
import { CellImage, type Pixel, pixelOf } from '../shared/cell-image.js';
import { boxHolds, type Point } from '../shared/cells.js';
import { COLOURS, strokeLattice, strokeRoutes } from '../shared/drawing.js';
import type { Frame, Layer } from './layer.js';
import type { Model } from './model.js';
import { sideOf } from './scene.js';
import { middleOf, type Tiling } from './tiling.js';

/** More lines than this are a smear and slow to draw, so they are thinned out. Zooming in brings them all back. */
const MOST_LINES = 60_000;

type Line = readonly [Point, Point];

function linesOf(tiling: Tiling, steps: readonly { from: Cell; to: Cell }[]): Line[] {
  return steps.map(({ from, to }) => [tiling.centre(from), tiling.centre(to)]);
}

function visibleLines(lines: readonly Line[], { visible }: Frame): Line[] {
  const shown = lines.filter(([from, to]) => boxHolds(visible, from) || boxHolds(visible, to));
  const stride = Math.ceil(shown.length / MOST_LINES);
  return shown.filter((_, index) => index % stride === 0);
}

function imageLayer(inspection: Inspection, tiling: Tiling, pixelAt: (index: number) => Pixel): Layer {
  const image = new CellImage(inspection).paint((_x, _y, index) => pixelAt(index));
  return (context, frame) => tiling.fill(context, image, frame);
}

export function obstaclesLayer(inspection: Inspection, tiling: Tiling): Layer {
  const blocked = pixelOf('#b9c6dc');
  return imageLayer(inspection, tiling, (index) => (inspection.obstacles[index] ? blocked : 0));
}

/** Whether the tile at a row-major index is passable, and the agent still does not fit there. */
export function isTooTight({ obstacles, clearance }: Inspection, index: number): boolean {
  return clearance[index] === Infinity && !obstacles[index];
}

export function clearanceLayer(inspection: Inspection, tiling: Tiling, opacity: number): Layer {
  const tooTight = pixelOf(COLOURS.coral, opacity);
  return imageLayer(inspection, tiling, (index) => (isTooTight(inspection, index) ? tooTight : 0));
}

export function sectorsLayer(inspection: Inspection, { extent }: Tiling, opacity: number): Layer {
  const colour = `${COLOURS.blue}${Math.round(opacity * 255).toString(16)}`;
  return (context, { scale }) => {
    context.save();
    // Among hexes a border zigzags, and a straight line stands for it.
    context.scale(extent.width / inspection.width, extent.height / inspection.height);
    strokeLattice(context, inspection, inspection.sectorSide, { colour, width: Math.min(1.5 / scale, 0.4) });
    context.restore();
  };
}

export function portalsLayer({ portals }: Inspection, tiling: Tiling): Layer {
  const lines = linesOf(tiling, portals);
  return (context, frame) => {
    const width = Math.max(0.45, 1.2 / frame.scale);
    strokeRoutes(context, visibleLines(lines, frame), 0, { colour: COLOURS.amber, width });
  };
}

export function routesLayer({ routes }: Inspection, tiling: Tiling): Layer {
  // Most routes are listed both ways, and one line shows both.
  const lines = linesOf(
    tiling,
    routes.filter(({ from, to }) => (from.y - to.y || from.x - to.x) < 0),
  );
  return (context, frame) => {
    const width = Math.min(1 / frame.scale, 0.4);
    strokeRoutes(context, visibleLines(lines, frame), 0, { colour: `${COLOURS.violet}a0`, width });
  };
}

export function stitchedLayer(inspection: Inspection, { finder, picture: { tiling } }: Model): Layer {
  const { route, sectorSide, width } = inspection;
  const stops = route ?? [];
  const sectorOf = (x: number, y: number): number => Math.floor(y / sectorSide) * width + Math.floor(x / sectorSide);
  const crossed = new Set(stops.map(({ x, y }) => sectorOf(x, y)));
  const tint = pixelOf(COLOURS.blue, 0.15);
  const sectors = imageLayer(inspection, tiling, (i) =>
    crossed.has(sectorOf(i % width, Math.floor(i / width))) ? tint : 0,
  );
  const legs = stops.slice(1).map((stop, i) => finder.findPath(stops[i], stop)?.waypoints() ?? []);
  const lines = legs.map((leg) => leg.map((cell) => tiling.centre(cell)));
  const dots = stops
    .map((stop) => tiling.centre(stop))
    .map(({ x, y }) => [
      { x, y },
      { x: x + 0.01, y },
    ]);
  return (context, frame) => {
    sectors(context, frame);
    strokeRoutes(context, lines, 0, { colour: COLOURS.violet, width: 3 / frame.scale });
    strokeRoutes(context, dots, 0, { colour: COLOURS.amber, width: 0.7 });
  };
}

/** The line that the agent's middle follows along a path. */
export function trackOf({ scene, picture }: Model, path: Path | null | undefined): Point[][] {
  return [path?.waypoints().map((cell) => middleOf(picture.tiling, cell, sideOf(scene.agent))) ?? []];
}

export function pathsLayer(model: Model): Layer {
  return (context, { scale, cheapest, portalPath, isCheapestStale }) => {
    const track = trackOf(model, cheapest);
    context.globalAlpha = isCheapestStale ? 0.35 : 1;
    strokeRoutes(context, track, 0, {
      colour: `${COLOURS.mint}26`,
      width: Math.max(sideOf(model.scene.agent), 12 / scale),
    });
    strokeRoutes(context, track, 0, { colour: COLOURS.mint, width: 4 / scale });
    context.globalAlpha = 1;
    strokeRoutes(context, trackOf(model, portalPath), 0, { colour: COLOURS.amber, width: 2 / scale, dashed: true });
  };
}
