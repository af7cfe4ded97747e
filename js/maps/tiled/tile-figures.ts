// Where Tiled draws the collision shapes of a tile on a tile layer.
import type { Size } from '../../geometry.js';
import { figureOf, rotated, SLANTED_INSET, transform } from './figures.js';
import { collisionShapesOf } from './objects.js';
import { isometric, type Projection } from './projection.js';
import type { Figure, Point } from './raster.js';
import type { Tile } from './tilesets.js';

/** The top bits of a tile's ID on a layer. On hexes, the last two turn the picture by 60° and by 120°. */
const FLIP_X = 0x80000000;
const FLIP_Y = 0x40000000;
const FLIP_DIAGONALLY = 0x20000000;
const TURN_TWICE = 0x10000000;

/** From the top left of the picture. An isometric tileset's shapes lie on a cell of ground at its bottom left. */
function figuresOnPicture(tile: Tile): Figure[] {
  const cell = tile.tileset.isometricCell;
  const toScreen = cell ? isometric(cell).toScreen : (point: Point): Point => point;
  const origin = cell ? { x: cell.width / 2, y: tile.size.height - cell.height } : { x: 0, y: 0 };
  return collisionShapesOf(tile)
    .flatMap((shape) => figureOf(shape, { view: 'orthogonal', toScreen }) ?? [])
    .filter(({ corners, ovals }) => corners.length + ovals.length > 0)
    .map((figure) => transform(figure, ({ x, y }) => ({ x: origin.x + x, y: origin.y + y })));
}

/** Takes a point from the middle of the picture to its place from the bottom left, once the picture is flipped. */
function flipped({ x, y }: Point, { width, height }: Size, flips: number, onHexes: boolean): Point {
  const [signX, signY] = [flips & FLIP_X ? -1 : 1, flips & FLIP_Y ? -1 : 1];
  if (!onHexes && flips & FLIP_DIAGONALLY) return { x: signX * y + height / 2, y: signY * x - width / 2 };
  const degrees = onHexes ? (flips & FLIP_DIAGONALLY ? 60 : 0) + (flips & TURN_TWICE ? 120 : 0) : 0;
  const turned = rotated({ x: signX * x, y: signY * y }, degrees);
  return { x: turned.x + width / 2, y: turned.y - height / 2 };
}

/** On the screen, from the foot of the tile's cell. */
export function figuresOfTile(tile: Tile, flips: number, view: Projection['view']): Figure[] {
  const { size, tileset } = tile;
  const scale = view === 'orthogonal' ? 1 : 1 - SLANTED_INSET / Math.max(size.width, size.height);
  const place = (point: Point): Point => {
    const fromMiddle = { x: scale * (point.x - size.width / 2), y: scale * (point.y - size.height / 2) };
    const { x, y } = flipped(fromMiddle, size, flips, view === 'hexagonal');
    return { x: tileset.offset.x + x, y: tileset.offset.y + y };
  };
  return figuresOnPicture(tile).map((figure) => transform(figure, place));
}
