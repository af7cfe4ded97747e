// From a route to a path: join its pieces as they are. `tighten` then does the rest.
import { Compass } from '../base/geometry';
import { exists } from '../base/memory';
import { NO_DIRECTION, NO_POINT } from '../base/terms';
import { drawBeeline, drawLine } from '../path/beeline';
import { Draft } from '../path/draft';
import { Piece, Route } from './route';
import { walkSector } from './sector-costs';

/** A trail is a walk within a sector, first run lowest: three bits of steps under three of direction for each. */
const RUN_BITS: i32 = 6;
const RUNS_PER_TRAIL: i32 = 64 / RUN_BITS;

/** 0 if the walk does not fit. */
function packTrail(walk: Draft): u64 {
  let trail: u64 = 0;
  if (walk.runs.length - 1 > RUNS_PER_TRAIL) return trail;
  for (let i = walk.runs.length - 1; i > 0; i--) {
    trail = (trail << RUN_BITS) | <u64>((walk.runs[i].direction << 3) | walk.runs[i].steps);
  }
  return trail;
}

function drawWalk(route: Route, draft: Draft, piece: Piece): void {
  const terrain = route.solver.terrain;
  if (exists(piece.trail) && piece.trail[0] != 0) {
    for (let trail = piece.trail[0]; trail != 0; trail >>= RUN_BITS) draft.step((<i32>trail >> 3) & 7, <i32>trail & 7);
    return;
  }
  // On its own, so that the walk does not depend on the heading that this path happens to come with.
  const walk = route.walk;
  walk.begin(piece.from, NO_DIRECTION);
  if (!terrain.clearance.sectorOf(piece.to).plain || !drawBeeline(walk, terrain, piece.to, NO_DIRECTION)) {
    walkSector(route.solver, walk, piece.to);
  }
  if (exists(piece.trail)) piece.trail[0] = packTrail(walk);
  for (let i = 1; i < walk.runs.length; i++) draft.step(walk.runs[i].direction, walk.runs[i].steps);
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
