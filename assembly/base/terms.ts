// The numbers that the kernels and js/ must agree on. Both compilers read this file, so it uses no type of either.

export const SECTOR_SHIFT = 3;
export const SECTOR_SIDE = 8;

/** A query counts its work in about the time of one node of a jump point search. A sector takes this many. */
export const SECTOR_WORK = 8;
/** After this much work, a search asks the hierarchy whether it will ever arrive. */
export const PATIENCE = 512;

/** A `Point` has x in this many low bits, and y above. */
export const POINT_SHIFT = 16;

/** No heading; also the "direction" of a link, which leaves the agent with none. */
export const NO_DIRECTION = 8;
export const NO_POINT = -1;
/** In `Query.range`: the position itself must be a target. */
export const NO_RANGE = -1;

/** Which cells are neighbours. The hex layouts are named for the rows or columns that are shifted by half a hex. */
export enum Lattice {
  FourMoves,
  EightMoves,
  EvenRows,
  OddRows,
  EvenColumns,
  OddColumns,
}

/** How many of the two ways round a diagonal step must be clear: both, one or none. */
export enum Corners {
  Avoid,
  Cut,
  Squeeze,
}

export enum PortalKind {
  /** A step across the sector's border, in either direction. */
  Crossing,
  /** A link from another sector into this one. */
  Landing,
  /** A link from this sector to another. */
  Departure,
  /** A link within the sector, from `outer` to `inner`. */
  Loop,
}

/** How far the rebuild of a region has got, and whether what its parent reads of it has changed. */
export enum Rebuild {
  Unchanged,
  Changed,
  Unfinished,
}

/** How `findPath` ended. */
export enum Outcome {
  NoPath,
  Complete,
  /** `nearest` stopped short of the goal. */
  Partial,
  /** It was given no hierarchy, and cannot do without. */
  NeedsHierarchy,
  /** It has used up its budget. */
  Unfinished,
}

/** The bits that say which stages a query used. */
export enum Stage {
  Beeline = 1,
  Route = 2,
  Stitching = 4,
  ExactSearch = 8,
}

/** What a unit of a crowd has been told. */
export enum Order {
  Stop,
  Hold,
  MoveTo,
  Follow,
  Chase,
  Engage,
}

/** How a unit stands with its order. js/ names them in this order. */
export enum State {
  Idle,
  Moving,
  Arrived,
  Settled,
  NoRoute,
}

/** Units collide only within one of this many layers. */
export const LAYERS = 8;

/** What a walk over a crowd's records does with its bytes. */
export enum Transfer {
  Measure,
  Save,
  Load,
}
