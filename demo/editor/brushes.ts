// What a drag on the map does, for each choice of brush.
import type { Cell } from 'sectorpath';
import { GROUND, WALL } from '../../scenes/tile-map.js';
import { clampToMap, contains, dab, type Point, sameCell } from '../shared/cells.js';
import type { Drag } from '../shared/gestures.js';
import { type Border, BorderWalk, bordersOf, cellsAlong, nearestBorder, passageThrough } from './borders.js';
import type { Model } from './model.js';
import { type End, sideOf } from './scene.js';
import { brushTile, DANGER, DOOR, TERRAINS, THIN_WALL, terrainOf } from './terrain.js';

/** In cells. A door is cut through no more than this, or a press beside a long wall would tunnel along it. */
const THICKEST_WALL = 12;

/** Where a brush is put down. */
export interface Press {
  readonly point: Point;
  /** In cells. */
  readonly size: number;
  /** Shows the visitor why the brush did what it did, or nothing. */
  tell(news: string): void;
}

export interface Brush {
  readonly name: string;
  /** What it does to the cost of a step. */
  readonly price?: string;
  readonly colour?: string;
  readonly thin?: boolean;
  begin(model: Model, press: Press): Drag;
}

/** A drag that is one step of the history. It goes dead if another map opens under it. */
function step(model: Model, move: Drag['move'], finish?: () => void): Drag {
  const { history, scene } = model;
  const isLive = (): boolean => model.scene.grid === scene.grid;
  history.commit();
  return {
    move(from, to): void {
      if (isLive()) move(from, to);
    },
    finish(): void {
      if (isLive()) finish?.();
      history.commit();
    },
    cancel: () => history.cancel(),
  };
}

/** `idle` is told if the whole stroke changes nothing. */
function cellBrush(paint: (model: Model, cell: Cell) => void, idle?: string): Brush['begin'] {
  return (model, { size, tell }) => {
    const move = (from: Point, to: Point): void => {
      for (const middle of cellsAlong(model.picture.tiling, from, to))
        for (const cell of dab(model.scene.grid, middle, size)) paint(model, cell);
    };
    return step(model, move, () => idle && !model.history.isOpen && tell(idle));
  };
}

type BorderPaint = (model: Model, border: Border, tell: Press['tell']) => void;

function isOnMap({ scene }: Model, { cells }: Border): boolean {
  return cells.every((cell) => contains(scene.grid, cell));
}

/** A drag draws a line along the sides of cells, and a press takes the nearest side alone. */
function edgeBrush(onDrag: BorderPaint, onPress: BorderPaint = onDrag): Brush['begin'] {
  return (model, { point, tell }) => {
    const { tiling } = model.picture;
    const walk = new BorderWalk(tiling, point);
    const nearest = nearestBorder(tiling, point);
    let walked = false;
    const move = (from: Point, to: Point): void => {
      for (const border of walk.follow(from, to)) {
        if (isOnMap(model, border)) onDrag(model, border, tell);
        walked = true;
      }
    };
    return step(model, move, () => !walked && isOnMap(model, nearest) && onPress(model, nearest, tell));
  };
}

function hangDoor(model: Model, { cells }: Border, tell: Press['tell']): void {
  if (cells.some((cell) => model.isWall(cell)))
    tell('A door needs open ground on both sides. Press a wall to cut a doorway');
  else model.setEdge(...cells, DOOR.kind);
}

/** Hangs a door, and first cuts a way for it if it is in a wall. */
function cutDoorway(model: Model, border: Border, tell: Press['tell']): void {
  const wall = border.cells.find((cell) => model.isWall(cell));
  const passage = wall
    ? passageThrough(model.picture.tiling, model.scene.grid, wall, (cell) => model.isWall(cell))
    : border.cells;
  if (passage === undefined || passage.length > THICKEST_WALL + 2) {
    tell('A door needs open ground on both sides, and this wall has none near enough. Clear a way first');
    return;
  }
  for (const cell of passage.slice(1, -1)) model.setTile(cell, GROUND);
  for (let i = 1; i < passage.length; i++)
    model.setEdge(passage[i - 1], passage[i], i === passage.length >> 1 ? DOOR.kind : null);
}

function clear(model: Model, cell: Cell): void {
  if (model.isWall(cell)) model.setTile(cell, GROUND);
  model.setDanger(cell, false);
  for (const border of bordersOf(model.picture.tiling, cell))
    if (isOnMap(model, border)) model.setEdge(...border.cells, null);
}

export const BRUSHES: readonly Brush[] = [
  ...TERRAINS.map((terrain) => ({
    name: terrain.name,
    price: terrain.cost === Infinity ? undefined : `×${terrain.cost}`,
    colour: terrain.colour,
    begin: cellBrush((model, cell) => model.setTile(cell, brushTile(terrain, model.scene.legend))),
  })),
  {
    name: 'Danger',
    price: `+${DANGER.cost}`,
    colour: DANGER.colour,
    begin: cellBrush((model, cell) => model.setDanger(cell, true)),
  },
  {
    name: 'Thin wall',
    colour: THIN_WALL.colour,
    thin: true,
    begin: edgeBrush((model, { cells }) => model.setEdge(...cells, THIN_WALL.kind)),
  },
  { name: 'Door', price: `+${DOOR.cost}`, colour: DOOR.colour, thin: true, begin: edgeBrush(hangDoor, cutDoorway) },
  {
    name: 'Clear',
    begin: cellBrush(clear, 'Clear takes away walls, doors and danger. Ground paints over roads, fields and swamps'),
  },
];

/** A press on a tile of the opened file makes every such tile a wall, or ground if it was one. */
export const TILE_SWITCH: Brush = {
  name: 'Switch',
  begin(model, { point, tell }) {
    const switchTile = (): void => {
      const { scene, picture } = model;
      const cell = picture.tiling.cellAt(point);
      const pressed =
        contains(scene.grid, cell) && scene.legend.find(({ tile }) => tile === scene.grid.get(cell.x, cell.y));
      if (!pressed) {
        tell('No tile of the file is there');
        return;
      }
      const switched = { ...pressed, terrain: pressed.terrain === WALL ? GROUND : WALL };
      model.setMeaning(switched);
      tell(`${switched.name} is now ${terrainOf(switched).name}`);
    };
    return step(model, () => undefined, switchTile);
  },
};

/** Puts an end on a cell, or as near it as keeps the agent on the map. */
export function placeEnd(model: Model, end: End, wanted: Cell): void {
  const { scene } = model;
  const cell = clampToMap(scene.grid, wanted, sideOf(scene.agent));
  if (!sameCell(cell, scene[end])) model.setEnd(end, cell);
}

/** Drags an end by the point, on it or near it, at which it was grabbed. */
export function dragEnd(model: Model, end: End, grabbed: Point): Drag {
  const { tiling } = model.picture;
  const [before, hold] = [tiling.centre(model.scene[end]), tiling.centre(tiling.cellAt(grabbed))];
  return step(model, (_from, to) =>
    placeEnd(model, end, tiling.cellAt({ x: before.x + to.x - hold.x, y: before.y + to.y - hold.y })),
  );
}
