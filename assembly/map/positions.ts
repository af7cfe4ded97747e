// A set of positions, as a board for each sector that has any: the goals of a search, for one.
import { Point, Points } from '../base/geometry';
import { create, free, List } from '../base/memory';
import { NO_POINT } from '../base/terms';
import { Clearance } from './clearance';
import { Board, Boards } from './sector';
import { destroyScratchTable, ScratchTable } from './table';

@unmanaged
export class PositionBoard {
  board: Board;
  origin: Point;
  sector: i32;
}

@unmanaged
export class Positions {
  clearance: Clearance;
  boards: List<PositionBoard>;
  /** By sector: its place in `boards`, counted from 1. */
  places: ScratchTable;
  /** The corners of the box around them all. */
  first: Point;
  last: Point;

  @inline
  get isEmpty(): bool {
    return this.boards.length == 0;
  }

  /** The position if there is just one, else `NO_POINT`. */
  @inline
  get only(): Point {
    return this.first == this.last ? this.first : NO_POINT;
  }

  clear(clearance: Clearance): void {
    for (let i = 0; i < this.boards.length; i++) this.places.entries[this.boards[i].sector] = 0;
    this.boards.length = 0;
    this.places.reserve(clearance.sectorCount);
    this.clearance = clearance;
    this.first = Points.at(i16.MAX_VALUE, i16.MAX_VALUE);
    this.last = 0;
  }

  /** Adds positions of the sector at `origin`. */
  addBoard(origin: Point, board: Board): void {
    if (board == 0) return;
    const sector = this.clearance.sectorIndexOf(origin);
    if (this.places.entries[sector] == 0) {
      const added = this.boards.push();
      added.board = 0;
      added.origin = origin;
      added.sector = sector;
      this.places.entries[sector] = this.boards.length;
    }
    this.boards[this.places.entries[sector] - 1].board |= board;
    this.first = Points.least(this.first, Boards.firstCorner(origin, board));
    this.last = Points.greatest(this.last, Boards.lastCorner(origin, board));
  }

  add(point: Point): void {
    this.addBoard(Boards.origin(point), Boards.only(point));
  }

  /** Those in the sector that holds `point`. */
  @inline
  boardAt(point: Point): Board {
    const place = this.places.entries[this.clearance.sectorIndexOf(point)];
    return place == 0 ? 0 : this.boards[place - 1].board;
  }

  has(point: Point): bool {
    return (this.boardAt(point) & Boards.only(point)) != 0;
  }
}

export function createPositions(): Positions {
  const positions = create<Positions>();
  positions.boards = create<List<PositionBoard>>();
  positions.places = create<ScratchTable>();
  return positions;
}

export function destroyPositions(positions: Positions): void {
  positions.boards.destroy();
  destroyScratchTable(positions.places);
  free(positions);
}
