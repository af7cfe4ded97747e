// All the positions that see a cell, by shadow casting, in time that follows what is lit. A line for each would take the
// cube of the range.
//
// The wedge between two axes is swept outward, rank by rank. Cell `step` of rank `rank` lies `step` steps along the second
// axis and the rest along the first, so the line to it has the slope `step / rank`. A beam is a range of slopes that
// nothing has shaded yet. A line on the very rim of a beam grazes a corner, and is left to `canSee`.
import { Compass, Point, Points, RIGHT } from '../base/geometry';
import { create, exists, free, List } from '../base/memory';
import { Axes, Axis } from '../map/axes';
import { Clearance } from '../map/clearance';
import { Positions } from '../map/positions';
import { Board, Boards } from '../map/sector';
import { Terrain } from '../map/terrain';
import { isStoppedByEdge, Passage } from './hex-line';
import { canSee } from './sight';

/** Less than any two slopes differ by. It keeps a wedge's own axes off the rim of its first beam. */
const MARGIN: f64 = 1e-12;

/** Equal fractions give equal doubles, so slopes compare exactly. */
@unmanaged
class Beam {
  low: f64;
  high: f64;
}

@unmanaged
export class View {
  /** Whose tiles and edges stop sight: a clearance of size 1. None if sight is not asked for. */
  tiles: Clearance;
  /** The agent's, and where its positions are collected. */
  terrain: Terrain;
  found: Positions;
  target: Point;
  range: i32;
  minRange: i32;
  /** The wedge and the rank in hand. */
  axis: Axis;
  rank: i32;
  /** Positions of one sector that are yet to be added to `found`. */
  origin: Point;
  board: Board;
  /** The beams that reach the rank in hand, and what that leaves of them. */
  beams: List<Beam>;
  passed: List<Beam>;
}

function addBeam(beams: List<Beam>, low: f64, high: f64): void {
  const beam = beams.push();
  beam.low = low;
  beam.high = high;
}

/** Takes the slopes strictly between `low` and `high` out of the beams from `first` on. */
function shade(beams: List<Beam>, first: i32, low: f64, high: f64): void {
  for (let i = beams.length - 1; i >= first; i--) {
    const from = beams[i].low;
    const to = beams[i].high;
    if (high <= from || to <= low) continue;
    beams[i].low = beams.last().low;
    beams[i].high = beams.last().high;
    beams.length--;
    if (from <= low) addBeam(beams, from, low);
    if (high <= to) addBeam(beams, high, to);
  }
}

/** The cell of the footprint at `position` from which the agent looks at `target`: the nearest. */
export function eyeOf(clearance: Clearance, position: Point, target: Point): Point {
  const last = position + Points.at(clearance.agentWidth - 1, clearance.agentHeight - 1);
  return Points.nearestIn(position, last, target);
}

function flush(view: View): void {
  if (view.board != 0) view.found.addBoard(view.origin, view.board & view.terrain.boardAt(view.origin));
  view.board = 0;
}

function addPosition(view: View, position: Point): void {
  if (Boards.origin(position) != view.origin) flush(view);
  view.origin = Boards.origin(position);
  view.board |= Boards.only(position);
}

/** Adds the open positions that look from `eye`. */
function addLookers(view: View, eye: Point): void {
  const clearance = view.terrain.clearance;
  const dx = Points.x(eye) - Points.x(view.target);
  const dy = Points.y(eye) - Points.y(view.target);
  const left = Points.x(eye) - (dx > 0 ? 0 : clearance.agentWidth - 1);
  const top = Points.y(eye) - (dy > 0 ? 0 : clearance.agentHeight - 1);
  for (let y = max(top, 0); y <= (dy == 0 ? Points.y(eye) : top); y++) {
    for (let x = max(left, 0); x <= (dx == 0 ? Points.x(eye) : left); x++) {
      addPosition(view, Points.at(x, y));
    }
  }
}

function hasWall(tiles: Clearance, cell: Point, axis: Axis): bool {
  return isStoppedByEdge(tiles, tiles.indexOf(cell), Axes.direction(tiles, cell, axis), Passage.Sight);
}

/**
 * Casts the shadows of a cell on the beams from `first` on: its own if it is `opaque`, else those of the edges on its far
 * sides, which run between its corners. Those lie at halves of a step on squares, and at thirds on hexes.
 */
function castShadows(view: View, first: i32, cell: Point, axis: Axis, rank: i32, step: i32, opaque: bool): void {
  const tiles = view.tiles;
  const hex: f64 = i32(tiles.hexagonal);
  const along = (2 + hex) * rank;
  const aside = (2 + hex) * step;
  const low = (aside - 1) / (along + hex);
  const high = (aside + 1 + hex) / (along + hex);
  // A hex has two more corners that can stand out.
  const lowFlank = (aside - 1 - hex) / (along - hex);
  const highFlank = (aside + 1) / (along - hex);
  if (opaque) {
    shade(view.passed, first, min(low, lowFlank), max(high, highFlank));
    return;
  }
  const middle = (aside + 1) / (along + 2);
  const second = nextAxis(tiles, axis);
  if (hasWall(tiles, cell, axis)) shade(view.passed, first, low, middle);
  if (hasWall(tiles, cell, second)) shade(view.passed, first, middle, high);
  if (tiles.hexagonal && rank > 0 && hasWall(tiles, cell, nextAxis(tiles, second)))
    shade(view.passed, first, min(high, highFlank), max(high, highFlank));
}

/** Sight crosses the sides of cells, so on squares a wedge is a quarter, whatever the moves. */
function nextAxis(tiles: Clearance, axis: Axis): Axis {
  return tiles.hexagonal ? Axes.turned(tiles, axis, 1) : (axis + 2) & 7;
}

function isLit(view: View, beam: Beam, cell: Point, slope: f64): bool {
  if (slope < beam.low || slope > beam.high) return false;
  return (slope > beam.low && slope < beam.high) || canSee(view.tiles, view.target, cell);
}

/** Lights the cells of one rank that a beam meets, and passes on what they leave of it. */
function shine(view: View, beam: Beam, axis: Axis, rank: i32): void {
  const tiles = view.tiles;
  const second = nextAxis(tiles, axis);
  const first = view.passed.length;
  const low = beam.low;
  const high = beam.high;
  addBeam(view.passed, low, high);
  const agent = view.terrain.clearance;
  const firstStep = <i32>(low * rank);
  const lastStep = min(<i32>(high * rank) + 1, rank);
  const acrossEach = Compass.dx(second) - Compass.dx(axis);
  const downEach = Compass.dy(second) - Compass.dy(axis);
  const across = rank * Compass.dx(axis);
  const down = rank * Compass.dy(axis);
  for (let step = firstStep; step <= lastStep; step++) {
    const cell = Axes.moved(tiles, view.target, across + step * acrossEach, down + step * downEach);
    const range = agent.diagonals ? max(step, rank - step) : rank;
    // What lies out of range hides only what lies further out.
    const inside = range <= view.range && tiles.inSectors(cell);
    const amid = step > firstStep + 1 && step < lastStep - 2;
    if (inside && range >= view.minRange && step < rank && (amid || isLit(view, beam, cell, <f64>step / rank))) {
      if (agent.agentWidth * agent.agentHeight == 1) addPosition(view, cell);
      else addLookers(view, cell);
    }
    const opaque = rank > 0 && !(inside && tiles.isOpen(cell));
    if (opaque || (exists(tiles.fences) && tiles.fences[tiles.indexOf(cell)] != 0))
      castShadows(view, first, cell, axis, rank, step, opaque);
  }
}

function beginWedge(view: View, axis: Axis): void {
  view.axis = axis;
  view.rank = 0;
  view.passed.length = 0;
  addBeam(view.passed, -MARGIN, 1 + MARGIN);
}

/** Begins to add to `found` the open positions that have `target` in sight, from `minRange` up to `range`. */
export function beginView(view: View, target: Point, minRange: i32, range: i32): void {
  view.target = target;
  view.minRange = minRange;
  view.range = range;
  view.board = 0;
  if (minRange == 0) addLookers(view, target);
  beginWedge(view, RIGHT);
}

/** Sweeps one rank of one wedge. Returns whether any is left. */
export function widenView(view: View): bool {
  const beams = view.passed;
  view.passed = view.beams;
  view.beams = beams;
  view.passed.length = 0;
  for (let i = 0; i < beams.length; i++) shine(view, beams[i], view.axis, view.rank);
  view.rank++;
  if (view.passed.length > 0) return true;
  flush(view);
  beginWedge(view, nextAxis(view.tiles, view.axis));
  return view.axis != RIGHT;
}

/** Neither argument is its own. */
export function createView(terrain: Terrain, found: Positions): View {
  const view = create<View>();
  view.terrain = terrain;
  view.found = found;
  view.beams = create<List<Beam>>();
  view.passed = create<List<Beam>>();
  return view;
}

export function destroyView(view: View): void {
  view.beams.destroy();
  view.passed.destroy();
  free(view);
}
