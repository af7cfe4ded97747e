// Where the cells of a Tiled map lie on the screen, in each orientation.
import * as v from 'valibot';
import { show } from '../../checks.js';
import type { Cell, Layout, Size } from '../../geometry.js';
import { MapFormatError } from '../error.js';
import { Count } from '../json.js';
import { locatorOf, Pixels, validatePart } from './parse.js';
import type { Lattice, Point } from './raster.js';

/** A rectangle of cells, in the map's own coordinates. */
export type Bounds = Cell & Size;

const Name = v.object({ orientation: v.optional(v.string(), 'orthogonal') });
const Skew = v.object({ skewx: v.optional(Pixels, 0), skewy: v.optional(Pixels, 0) });
const Stagger = v.object({
  staggeraxis: v.optional(v.picklist(['x', 'y']), 'y'),
  staggerindex: v.optional(v.picklist(['odd', 'even']), 'odd'),
  hexsidelength: v.optional(Count, 0),
});

export type Orientation =
  | { readonly name: 'orthogonal' | 'isometric' }
  | ({ readonly name: 'oblique' } & v.InferOutput<typeof Skew>)
  | ({ readonly name: 'hexagonal' } & v.InferOutput<typeof Stagger>);

export function readOrientation(map: unknown): Orientation {
  const { orientation: name } = validatePart('the map', Name, map);
  if (name === 'orthogonal' || name === 'isometric') return { name };
  if (name === 'oblique') return { name, ...validatePart('the oblique map', Skew, map) };
  if (name === 'hexagonal') return { name, ...validatePart('the hexagonal map', Stagger, map) };
  const reason = `the map is ${show(name)}, and only orthogonal, isometric, oblique and hexagonal maps are read`;
  throw new MapFormatError(reason, locatorOf(map)());
}

/** The layout of a grid that starts at `origin`. One that starts on an odd row or column shifts the other ones. */
export function layoutOf(orientation: Orientation, origin: Cell): Layout | undefined {
  if (orientation.name !== 'hexagonal') return undefined;
  const [lines, first] = orientation.staggeraxis === 'y' ? (['r', origin.y] as const) : (['q', origin.x] as const);
  return `${(orientation.staggerindex === 'odd') === (first % 2 === 0) ? 'odd' : 'even'}-${lines}`;
}

/** Tiled places objects on the ground, then turns them and shifts their layers on the screen. Both count in pixels. */
export interface Projection {
  readonly lattice: Lattice;
  readonly view: Orientation['name'];
  /** Linear, so it serves for places and for differences between them. */
  toScreen(ground: Point): Point;
  toLattice(screen: Point): Point;
  /** Where on the screen a tile in this cell of the map has the bottom left corner of its picture. */
  footOf(cell: Cell): Point;
}

type View = Pick<Projection, 'toScreen' | 'toLattice' | 'footOf'>;

/** The ground is sheared by `skewx` pixels a row and `skewy` a column. An orthogonal map has neither. */
function skewed({ skewx, skewy }: v.InferOutput<typeof Skew>, tile: Size): View {
  const area = tile.width * tile.height - skewx * skewy;
  if (area === 0) throw new MapFormatError('the skew of the map flattens its cells, so shapes have no place on it');
  return {
    toScreen: ({ x, y }) => ({ x: x + (y * skewx) / tile.height, y: y + (x * skewy) / tile.width }),
    toLattice: ({ x, y }) => ({ x: (x * tile.height - y * skewx) / area, y: (y * tile.width - x * skewy) / area }),
    footOf: ({ x, y }) => ({ x: x * tile.width + (y + 1) * skewx, y: (y + 1) * tile.height + x * skewy }),
  };
}

/** On the ground a cell is a square, as long each way as the tile is high. */
export function isometric({ width, height }: Size): View {
  return {
    toScreen: ({ x, y }) => ({ x: ((x - y) * width) / (2 * height), y: (x + y) / 2 }),
    toLattice: ({ x, y }) => ({ x: y / height + x / width, y: y / height - x / width }),
    footOf: ({ x, y }) => ({ x: ((x - y - 1) * width) / 2, y: ((x + y + 2) * height) / 2 }),
  };
}

/** The ground is the screen. Tiled rounds halves of a tile down to whole pixels, which adds up along a row. */
function hexagonal(stagger: v.InferOutput<typeof Stagger>, tile: Size, bounds: Bounds): Projection {
  const transposed = stagger.staggeraxis === 'x';
  const turn = ({ x, y }: Point): Point => (transposed ? { x: y, y: x } : { x, y });
  const [size, count, origin] = [{ x: tile.width, y: tile.height }, { x: bounds.width, y: bounds.height }, bounds].map(
    turn,
  );
  const columnWidth = Math.max(size.x - (size.x % 2), 1);
  const tipHeight = Math.max(Math.floor((size.y - stagger.hexsidelength) / 2), 0);
  const rowHeight = Math.max(tipHeight + stagger.hexsidelength, 1);
  const shifted = layoutOf({ name: 'hexagonal', ...stagger }, bounds)?.startsWith('odd') ? 1 : 0;
  return {
    lattice: { columns: count.x, rows: count.y, shifted, tip: 0.5 + tipHeight / 2 / rowHeight, transposed },
    view: 'hexagonal',
    toScreen: (ground) => ground,
    toLattice: (screen) => {
      const { x, y } = turn(screen);
      return { x: x / columnWidth - origin.x, y: (y - tipHeight / 2) / rowHeight - origin.y };
    },
    footOf: (cell) => {
      const { x, y } = turn(cell);
      const shift = ((y - origin.y) & 1) === shifted ? 0.5 : 0;
      const corner = turn({ x: (x + shift) * columnWidth, y: y * rowHeight });
      return { x: corner.x, y: corner.y + tile.height };
    },
  };
}

export function projectionOf(orientation: Orientation, tile: Size, bounds: Bounds): Projection {
  if (orientation.name === 'hexagonal') return hexagonal(orientation, tile, bounds);
  const view = orientation.name;
  const { toScreen, toLattice, footOf } =
    view === 'isometric' ? isometric(tile) : skewed({ skewx: 0, skewy: 0, ...orientation }, tile);
  return {
    lattice: { columns: bounds.width, rows: bounds.height, tip: 0.5, transposed: false },
    view,
    toScreen,
    footOf,
    toLattice: (screen) => {
      const { x, y } = toLattice(screen);
      return { x: x - bounds.x, y: y - bounds.y };
    },
  };
}
