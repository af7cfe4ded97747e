// From a route to a path: join its pieces as they are. `tighten` then does the rest.
import { Compass } from '../base/geometry';
import { exists, Span } from '../base/memory';
import { NO_DIRECTION, NO_POINT } from '../base/terms';
import { Boards } from '../map/sector';
import { drawBeeline, drawLine } from '../path/beeline';
import { Draft } from '../path/draft';
import { Piece, Route } from './route';
import { walkSector } from './sector-costs';

/**
 * A trail is a walk within a sector, packed: its two ends in the lowest bits, and then its runs, each three bits of steps
 * under three of direction. A leaf remembers some, each in the place that its ends hash to.
 */
const END_BITS: i32 = 12;
const RUN_BITS: i32 = 6;
const RUNS_PER_TRAIL: i32 = (64 - END_BITS) / RUN_BITS;
const PLACE_BITS: i32 = 4;

function drawWalk(route: Route, draft: Draft, piece: Piece): void {
  const terrain = route.solver.terrain;
  const leaf = route.hierarchy.leafOf(piece.to);
  const ends = (Boards.bitOf(piece.from) << 6) | Boards.bitOf(piece.to);
  if (piece.from == piece.to) return;
  if (!exists(leaf.trails)) leaf.trails = Span.zeroed<u64>(1 << PLACE_BITS);
  const place = leaf.trails.from((ends * 0x9e3779b1) >>> (32 - PLACE_BITS));
  let trail = place[0];
  if ((<i32>trail & ((1 << END_BITS) - 1)) == ends) {
    for (trail >>= END_BITS; trail != 0; trail >>= RUN_BITS) draft.step((<i32>trail >> 3) & 7, <i32>trail & 7);
    return;
  }
  // On its own, so that the walk does not depend on the heading that this path happens to come with.
  const walk = route.walk;
  walk.begin(piece.from, NO_DIRECTION);
  if (!terrain.clearance.sectorOf(piece.to).plain || !drawBeeline(walk, terrain, piece.to, NO_DIRECTION)) {
    walkSector(route.solver, walk, piece.to);
  }
  trail = 0;
  for (let i = 1; i < walk.runs.length; i++) {
    const run = walk.runs[i];
    draft.step(run.direction, run.steps);
    trail |= (<u64>((run.direction << 3) | run.steps)) << ((i - 1) * RUN_BITS);
  }
  if (walk.runs.length - 1 <= RUNS_PER_TRAIL) place[0] = (trail << END_BITS) | ends;
}

/** Adds the unpacked route to `draft`, which ends at its start. */
export function stitch(route: Route, draft: Draft): void {
  const pieces = route.pieces;
  for (let i = 0; i < pieces.length; i++) {
    const piece = pieces[i];
    if (piece.linked) draft.move(NO_DIRECTION, piece.from);
    else if (i > 0) draft.step(Compass.toward(draft.end, piece.from), 1);
    if (piece.bend == NO_POINT) {
      drawWalk(route, draft, piece);
    } else {
      drawLine(draft, piece.bend);
      drawLine(draft, piece.to);
    }
  }
}
