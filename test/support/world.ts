// A map as the tests see it: plain data with the editing calls of a Grid, and none of its code.

export interface Cell {
  x: number;
  y: number;
}

export const STEPS = {
  up: [0, -1],
  'up-right': [1, -1],
  right: [1, 0],
  'down-right': [1, 1],
  down: [0, 1],
  'down-left': [-1, 1],
  left: [-1, 0],
  'up-left': [-1, -1],
} as const;

export type Direction = keyof typeof STEPS;

/** Clockwise from up. */
export const COMPASS = Object.keys(STEPS) as Direction[];
export const STRAIGHT = COMPASS.filter((direction) => !direction.includes('-'));

export interface Link {
  from: Cell;
  to: Cell;
  cost: number;
  oneWay: boolean;
  /** The `kind` of Grid.link. */
  edgeKind?: number;
}

export interface Edge {
  a: Cell;
  b: Cell;
  edgeKind: number;
  /** Only a step from `a` to `b` meets it. */
  oneWay?: boolean;
}

export interface World {
  width: number;
  height: number;
  /** Row-major. */
  tiles: number[];
  /** At most one leads from any cell to any other. */
  links: Link[];
  /** At most one for a cell. */
  entries: (Cell & { directions: Direction[] })[];
  /** Two cells have a two-way edge, or up to two one-way ones. */
  edges?: Record<string, Edge>;
}

export type Edit =
  | { kind: 'set'; x: number; y: number; tile: number }
  | { kind: 'fill'; x: number; y: number; width: number; height: number; tile: number }
  | { kind: 'tiles'; x: number; y: number; width: number; height: number; tiles: number[] }
  | { kind: 'edge'; a: Cell; b: Cell; edgeKind: number | null; oneWay?: boolean }
  | ({ kind: 'link' } & Link)
  | { kind: 'unlink'; from: Cell; to: Cell }
  | { kind: 'entries'; x: number; y: number; directions: Direction[] | null };

export const at = (x: number, y: number): Cell => ({ x, y });

export const edgesOf = (world: World) => Object.values(world.edges ?? {});

export const sameCell = (a: Cell, b: Cell) => a.x === b.x && a.y === b.y;

/** A world without links, entries or edges, copied from a scene's map. */
export function worldOf({ width, height, tiles }: { width: number; height: number; tiles: ArrayLike<number> }): World {
  return { width, height, tiles: Array.from(tiles), links: [], entries: [] };
}

/** `.` is 0, `#` is 1 and a digit is itself. */
export function drawWorld(drawing: string): World {
  const rows = drawing.trim().split(/\s+/);
  const tiles = [...rows.join('')].map((character) => ({ '.': 0, '#': 1 })[character] ?? Number(character));
  return worldOf({ width: rows[0].length, height: rows.length, tiles });
}

export function cellsOf({ width, height }: { width: number; height: number }): Cell[] {
  return Array.from({ length: width * height }, (_, index) => ({ x: index % width, y: Math.floor(index / width) }));
}

function leads(link: Link, from: Cell, to: Cell) {
  if (sameCell(link.from, from) && sameCell(link.to, to)) return true;
  return !link.oneWay && sameCell(link.from, to) && sameCell(link.to, from);
}

function editEdge(edges: Record<string, Edge>, { a, b, edgeKind, oneWay }: Edge) {
  const names = [`${a.x},${a.y}`, `${b.x},${b.y}`];
  const [forth, back, both] = [names.join('>'), [...names].reverse().join('>'), [...names].sort().join(' ')];
  if (!oneWay) delete edges[back];
  else if (edges[both]) edges[back] = { a: b, b: a, edgeKind: edges[both].edgeKind, oneWay };
  delete edges[both];
  delete edges[forth];
  if (edgeKind !== null) edges[oneWay ? forth : both] = oneWay ? { a, b, edgeKind, oneWay } : { a, b, edgeKind };
}

export function editWorld(world: World, edit: Edit) {
  switch (edit.kind) {
    case 'set':
      world.tiles[edit.y * world.width + edit.x] = edit.tile;
      break;
    case 'fill':
      for (let y = edit.y; y < edit.y + edit.height; y++) {
        world.tiles.fill(edit.tile, y * world.width + edit.x, y * world.width + edit.x + edit.width);
      }
      break;
    case 'tiles':
      for (const [i, { x, y }] of cellsOf(edit).entries())
        world.tiles[(edit.y + y) * world.width + edit.x + x] = edit.tiles[i];
      break;
    case 'edge':
      world.edges ??= {};
      editEdge(world.edges, edit);
      break;
    case 'link': {
      const { from, to, cost, oneWay, edgeKind } = edit;
      world.links = world.links.filter((old) => !leads(old, from, to) && (oneWay || !leads(old, to, from)));
      world.links.push({ from, to, cost, oneWay, edgeKind });
      break;
    }
    case 'unlink':
      world.links = world.links.filter((old) => !leads(old, edit.from, edit.to));
      break;
    case 'entries':
      world.entries = world.entries.filter((old) => !sameCell(old, edit));
      if (edit.directions) world.entries.push({ x: edit.x, y: edit.y, directions: edit.directions });
  }
}

/** Cells written as two digits each, x and y: `'00 21'`. */
export function cellsIn(text: string): Cell[] {
  return text.split(/[ -]/).map(([x, y]) => at(Number(x), Number(y)));
}

/** Adds edges to `world`, listed under their kinds as pairs of cells: `{ 1: '00-10 01-11' }`. */
export function withEdges(world: World, edges: Record<number, string>): World {
  for (const [kind, pairs] of Object.entries(edges)) {
    for (const [a, b] of pairs.split(' ').map(cellsIn))
      editWorld(world, { kind: 'edge', a, b, edgeKind: Number(kind) });
  }
  return world;
}

/** Open ground, with rectangles filled in: each is x, y, width, height and a tile, by default a wall. */
export function blankWorld(width: number, height: number, ...rectangles: number[][]): World {
  const world = worldOf({ width, height, tiles: new Uint8Array(width * height) });
  for (const [x, y, across, down, tile = 1] of rectangles)
    editWorld(world, { kind: 'fill', x, y, width: across, height: down, tile });
  return world;
}
