// The map as one query sees it: a clearance, under an overlay of the positions that the query avoids and of the costs
// that it raises. The overlay is a patch for each sector that it touches, so the clearance is never written to, and no
// other sector pays for more than a look in a table. With a matrix of costs, a patch is made when it is first looked for.
import { Compass, Direction, DOWN, LEFT, Point, Points, RIGHT } from '../base/geometry';
import { LANES } from '../base/lanes';
import { create, exists, free, List, none, Records, Span } from '../base/memory';
import { Corners, NO_DIRECTION, SECTOR_SIDE } from '../base/terms';
import { Clearance } from './clearance';
import { passesCorner } from './exits';
import { listSurcharges } from './matrix';
import { Move, Moves, NO_MOVE, nextMove, widenCost } from './moves';
import { Board, Boards, FIRST_COLUMN, FULL_BOARD, LAST_COLUMN, SECTOR_CELLS } from './sector';
import { destroyScratchTable, ScratchTable } from './table';

@unmanaged
class Patch {
  /** The positions that are walls for this query. */
  closed: Board;
  sector: i32;
  /** Where its 64 costs begin in the terrain's `raised`, or -1 if they are the clearance's. */
  costs: i32;
  /** Whether the matrix has been asked about it. */
  asked: bool;
}

@unmanaged
class Cost {
  value: f32;
}

/** A cell with an extra cost, as js/ lists them. */
@unmanaged
export class Surcharge {
  cell: f64;
  /** The extra cost, or with `onTiles` the tile's cost and that together. */
  cost: f64;
}

@unmanaged
export class Terrain {
  clearance: Clearance;
  patches: List<Patch>;
  /** By sector: its place in `patches`, counted from 1. */
  places: ScratchTable;
  raised: List<Cost>;
  hasWalls: bool;
  /** Whether any cost is raised, or may turn out to be. */
  raises: bool;
  /** Whether js/ has a matrix of extra costs for it, what that lists for a sector, and how: see `surchargeCells`. */
  hasMatrix: bool;
  listed: List<Surcharge>;
  onTiles: bool;
  /** No open position that has been looked at costs more. */
  dearest: f32;
  /** For a field that a crowd keeps: what entering each position costs besides, indexed as the planes are. Or none. */
  tolls: Span<f32>;

  /** Takes the overlay away. */
  reset(clearance: Clearance): void {
    for (let i = 0; i < this.patches.length; i++) this.places.entries[this.patches[i].sector] = 0;
    this.patches.length = 0;
    this.raised.length = 0;
    this.hasWalls = false;
    this.raises = false;
    this.hasMatrix = false;
    this.clearance = clearance;
    this.dearest = clearance.dearest;
  }

  @inline
  get isBare(): bool {
    return !this.hasWalls && !this.raises;
  }

  /** The patch over `point`, or none. The terrain must not be bare. */
  private patchAt(point: Point): Patch {
    const place = this.clearance.inSectors(point) ? this.places.entries[this.clearance.sectorIndexOf(point)] : 0;
    return place == 0 ? none<Patch>() : this.patches[place - 1];
  }

  private makePatch(point: Point): Patch {
    const sector = this.clearance.sectorIndexOf(point);
    if (this.patches.length == 0) this.places.reserve(this.clearance.sectorCount);
    if (this.places.entries[sector] == 0) {
      const patch = this.patches.push();
      patch.closed = 0;
      patch.sector = sector;
      patch.costs = -1;
      patch.asked = false;
      this.places.entries[sector] = this.patches.length;
    }
    return this.patches[this.places.entries[sector] - 1];
  }

  /** The avoided positions of the sector that holds `point`. */
  @inline
  closedIn(point: Point): Board {
    return this.hasWalls ? this.findClosed(point) : 0;
  }

  private findClosed(point: Point): Board {
    const patch = this.patchAt(point);
    return exists(patch) ? patch.closed : 0;
  }

  /** Whether the sector at `origin`, or one that shares a side with it, has an avoided position. */
  isNearWalls(origin: Point): bool {
    let closed = this.closedIn(origin);
    for (let side = 0; side < 8; side += 2) closed |= this.closedIn(origin + Compass.delta(side) * SECTOR_SIDE);
    return closed != 0;
  }

  /** The positions of the sector at `origin` whose straight neighbour toward `side` is avoided. */
  besideClosed(origin: Point, side: Direction): Board {
    const own = this.closedIn(origin);
    const beyond = this.closedIn(origin + Compass.delta(side) * SECTOR_SIDE);
    if (side == RIGHT) return ((own >> 1) & ~LAST_COLUMN) | ((beyond & FIRST_COLUMN) << 7);
    if (side == LEFT) return ((own << 1) & ~FIRST_COLUMN) | ((beyond & LAST_COLUMN) >> 7);
    return side == DOWN ? (own >> 8) | (beyond << 56) : (own << 8) | (beyond >> 56);
  }

  /** The open positions of the sector that holds `point`. */
  @inline
  boardAt(point: Point): Board {
    return this.clearance.sectorOf(point).board & ~this.closedIn(point);
  }

  isClosed(point: Point): bool {
    return (this.closedIn(point) & Boards.only(point)) != 0;
  }

  isOpen(point: Point): bool {
    return this.clearance.isOpen(point) && !this.isClosed(point);
  }

  /** Raises the costs of the sector that holds `point` as the matrix says, and returns its patch; none off the map. */
  private askMatrix(point: Point): Patch {
    if (!this.clearance.inSectors(point)) return none<Patch>();
    const origin = Boards.origin(point);
    const patch = this.makePatch(point);
    patch.asked = true;
    const count = listSurcharges(origin, this.listed.items.asBytes());
    surchargeBox(this, this.listed.items, count, this.onTiles, origin, Boards.lastCorner(origin, FULL_BOARD));
    return patch;
  }

  /** The 64 costs of the sector that holds `point` if any is raised, else none. Asking about another sector may move them. */
  @inline
  raisedIn(point: Point): Span<f32> {
    return this.raises ? this.findRaised(point) : none<Span<f32>>();
  }

  private findRaised(point: Point): Span<f32> {
    let patch = this.patchAt(point);
    if (this.hasMatrix && !(exists(patch) && patch.asked)) patch = this.askMatrix(point);
    return exists(patch) && patch.costs >= 0
      ? this.raised.items.asBytes().as<f32>().from(patch.costs)
      : none<Span<f32>>();
  }

  /** What the open position at `point`, whose index is `index`, costs. */
  @inline
  groundAt(point: Point, index: i32): f32 {
    const raised = this.raisedIn(point);
    return exists(raised) ? raised[Boards.bitOf(point)] : this.clearance.costAt(index);
  }

  /** Whether avoided positions can forbid a diagonal step past them. */
  @inline
  get guardsCorners(): bool {
    return this.hasWalls && this.clearance.diagonals && this.clearance.corners != Corners.Squeeze;
  }

  /** Whether a move that the clearance allows is legal under the overlay too. */
  allows(from: Point, move: Move): bool {
    if (this.isClosed(Moves.target(this.clearance, from, move))) return false;
    if (move >= NO_DIRECTION || (move & 1) == 0 || !this.guardsCorners) return true;
    let closed = 0;
    for (let side = move - 1; side <= move + 1; side += 2) {
      closed |= i32(this.isClosed(from + Compass.delta(side & 7))) << (side & 7);
    }
    return closed == 0 || passesCorner(this.clearance, this.clearance.indexOf(from), move, closed);
  }

  /** `nextMove` under the overlay. */
  nextMove(from: Point, after: Move): Move {
    let move = nextMove(this.clearance, from, after);
    while (this.hasWalls && move != NO_MOVE && !this.allows(from, move)) move = nextMove(this.clearance, from, move);
    return move;
  }

  /** `Moves.cost` under the overlay. Tolls are not counted. */
  cost(from: Point, move: Move): f64 {
    const clearance = this.clearance;
    if (move >= NO_DIRECTION) return Moves.cost(clearance, from, move);
    const index = clearance.indexOf(from);
    const ground = this.groundAt(from + Compass.delta(move), index + clearance.offsets[move]);
    return Moves.stepCost(clearance, index, move, ground);
  }

  /** Whether the overlay forbids or reprices none of `steps` legal steps in one direction. */
  spares(from: Point, direction: Direction, steps: i32): bool {
    const clearance = this.clearance;
    for (; steps > 0; steps--) {
      if (this.hasWalls && !this.allows(from, direction)) return false;
      from += Compass.delta(direction);
      const raised = this.raisedIn(from);
      if (exists(raised) && raised[Boards.bitOf(from)] != clearance.costAt(clearance.indexOf(from))) return false;
      if (steps == 1 || (!this.isBare && exists(this.patchAt(from)))) continue;
      const untouched = Boards.stepsWithin(from, direction);
      from += Compass.delta(direction) * untouched;
      steps -= untouched;
    }
    return true;
  }

  close(point: Point): void {
    this.makePatch(point).closed |= Boards.only(point);
    this.hasWalls = true;
  }

  /** Makes the position cost at least `cost`. */
  raise(point: Point, cost: f32): void {
    const patch = this.makePatch(point);
    const first = this.raised.length;
    if (patch.costs < 0) {
      this.raised.reserve(first + SECTOR_CELLS);
      this.raised.length += SECTOR_CELLS;
      patch.costs = first;
      this.raises = true;
      copyCosts(this.clearance, Boards.origin(point), this.raised.items.asBytes().as<f32>().from(first));
    }
    const stored = this.raised[patch.costs + Boards.bitOf(point)];
    if (cost > stored.value) stored.value = cost;
    if (cost > this.dearest) this.dearest = cost;
  }
}

function copyCosts(clearance: Clearance, origin: Point, out: Span<f32>): void {
  for (let cell = 0; cell < SECTOR_CELLS; cell += LANES) {
    out.setVector(cell, clearance.costs.vector(clearance.indexOf(Boards.pointOf(origin, cell)) & clearance.costMask));
  }
}

/** Closes every position whose footprint covers one of `cells`, but for the cells under the footprint at `start`, if any. */
export function avoidCells(terrain: Terrain, cells: Span<Point>, count: i32, start: Point): void {
  const width = terrain.clearance.agentWidth;
  const height = terrain.clearance.agentHeight;
  for (let i = 0; i < count; i++) {
    const right = Points.x(cells[i]);
    const bottom = Points.y(cells[i]);
    if (<u32>(right - Points.x(start)) < <u32>width && <u32>(bottom - Points.y(start)) < <u32>height) continue;
    for (let y = max(bottom - height + 1, 0); y <= bottom; y++) {
      for (let x = max(right - width + 1, 0); x <= right; x++) terrain.close(Points.at(x, y));
    }
  }
}

/** `surchargeCells`, for the positions of the box from `first` to `last` alone. */
function surchargeBox(
  terrain: Terrain,
  surcharges: Records<Surcharge>,
  count: i32,
  onTiles: bool,
  first: Point,
  last: Point,
): void {
  const clearance = terrain.clearance;
  for (let i = 0; i < count; i++) {
    const cell = <Point>surcharges[i].cell;
    const ground = onTiles ? 0 : widenCost(clearance.costAt(clearance.indexOf(cell)));
    const total = <f32>(ground + surcharges[i].cost);
    // What covers a wall is blocked already.
    if (total == Infinity) continue;
    const left = max(Points.x(cell) - clearance.agentWidth + 1, Points.x(first));
    const top = max(Points.y(cell) - clearance.agentHeight + 1, Points.y(first));
    const right = min(Points.x(cell), Points.x(last));
    for (let y = min(Points.y(cell), Points.y(last)); y >= top; y--) {
      for (let x = left; x <= right; x++) terrain.raise(Points.at(x, y), total);
    }
  }
}

/**
 * Raises the cost of every position whose footprint covers the cell of one of `surcharges`. `onTiles` is for a wide agent
 * with several costs, whose clearance does not say what a tile costs.
 */
export function surchargeCells(terrain: Terrain, surcharges: Records<Surcharge>, count: i32, onTiles: bool): void {
  surchargeBox(terrain, surcharges, count, onTiles, 0, Points.at(i16.MAX_VALUE, i16.MAX_VALUE));
}

/** Says whether js/ stands ready to `listSurcharges`. When it no longer does, sectors that were not looked at stay bare. */
export function setMatrix(terrain: Terrain, ready: bool, onTiles: bool): void {
  const clearance = terrain.clearance;
  terrain.places.reserve(clearance.sectorCount);
  terrain.listed.reserve((SECTOR_SIDE + clearance.agentWidth - 1) * (SECTOR_SIDE + clearance.agentHeight - 1));
  terrain.raises = true;
  terrain.hasMatrix = ready;
  terrain.onTiles = onTiles;
}

export function resetTerrain(terrain: Terrain, clearance: Clearance): void {
  terrain.reset(clearance);
}

export function createTerrain(): Terrain {
  const terrain = create<Terrain>();
  terrain.patches = create<List<Patch>>();
  terrain.places = create<ScratchTable>();
  terrain.raised = create<List<Cost>>();
  terrain.listed = create<List<Surcharge>>();
  return terrain;
}

/** `none` is allowed. The tolls are not its own. */
export function destroyTerrain(terrain: Terrain): void {
  if (!exists(terrain)) return;
  terrain.patches.destroy();
  destroyScratchTable(terrain.places);
  terrain.raised.destroy();
  terrain.listed.destroy();
  free(terrain);
}
