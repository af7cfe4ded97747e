// Where a search starts: at one position, at a board of them, or with the moves out of a start that may be blocked.
import { Compass, Direction, Point } from '../base/geometry';
import { Span } from '../base/memory';
import { NO_DIRECTION, SECTOR_SIDE } from '../base/terms';
import { Moves, NO_MOVE } from '../map/moves';
import { Positions } from '../map/positions';
import { Board, Boards, SECTOR_CELLS } from '../map/sector';
import { fillPage, lowerValue, openPage } from './pages';
import { Search } from './search';
import { pick } from './values';

/** Starts the search at an open position too, for `cost`. `heading` is the agent's, or `NO_DIRECTION` for any. */
export function seed(search: Search, point: Point, heading: Direction, cost: f64): void {
  const page = openPage(search, point);
  const own = search.weigher.forward ? heading : Compass.opposite(heading);
  if (!lowerValue(search, page, point, heading == NO_DIRECTION ? -1 : search.planeOf(own), search.valueOf(cost)))
    return;
  search.enqueue(page, <f32>(search.aimed ? cost + search.bound.at(point) : cost));
}

function zeroPlanes<T>(search: Search, values: Span<T>, board: Board): void {
  const plan = search.plan;
  for (let plane = 0; plane < plan.planes; plane++) {
    const own = values.from(plane * SECTOR_CELLS);
    pick<T>(own, own, SECTOR_SIDE, ~(plan.isTransposed(plane) ? Boards.transpose(board) : board), <T>0);
  }
}

/** Starts the search, for nothing, at open positions of the sector at `origin`. Returns its page, unqueued. Not for a field. */
export function seedBoard(search: Search, origin: Point, board: Board): i32 {
  const page = openPage(search, origin);
  if (!search.pages[page].filled) fillPage(search, search.pages[page]);
  const values = search.pages[page].values;
  if (popcnt(board) == 1) lowerValue(search, page, Boards.pointOf(origin, <i32>ctz(board)), -1, 0);
  else if (search.wide) zeroPlanes<f64>(search, values.as<f64>(), board);
  else zeroPlanes<u32>(search, values.as<u32>(), board);
  return page;
}

/** Starts a forward search with each move out of `start`. A blocked start has moves too, but could hold no value. */
export function seedMoves(search: Search, start: Point, heading: Direction): void {
  const terrain = search.terrain;
  const clearance = search.clearance;
  for (let move = terrain.nextMove(start, NO_MOVE); move != NO_MOVE; move = terrain.nextMove(start, move)) {
    const facing = Moves.heading(clearance, start, move);
    const turn = search.plan.turning ? Moves.turn(clearance, heading, facing) : 0;
    seed(search, Moves.target(clearance, start, move), facing, turn + terrain.cost(start, move));
  }
}

/** Starts an aimed search at those of `goals` that are open in the sector at `origin`, and queues it. */
export function seedSector(search: Search, goals: Positions, origin: Point): void {
  const board = goals.boardAt(origin) & search.terrain.boardAt(origin);
  if (board == 0) return;
  const key = search.bound.over(Boards.firstCorner(origin, board), Boards.lastCorner(origin, board));
  search.enqueue(seedBoard(search, origin, board), <f32>key);
}
