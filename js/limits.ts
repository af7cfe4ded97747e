/** Cells along one side of a grid. */
export const MAX_SIDE = 16_384;
/** Cells in a grid. */
export const MAX_CELLS = 16_777_216;
/** Cells along one side of an agent's footprint. */
export const MAX_AGENT_SIDE = 64;
export const MIN_COST = 0.1;
export const MAX_TILE_COST = 1000;
export const MAX_TURN_COST = 1000;
export const MAX_EDGE_COST = 1000;
/** The most that `extraCost` may add to one cell. */
export const MAX_EXTRA_COST = 1000;
export const MAX_LINK_COST = 1_000_000;
export const MIN_TILE = -(2 ** 31);
export const MAX_TILE = 2 ** 31 - 1;
/** Enough to pay for the dearest link in one tick. */
export const MAX_SPEED = 1_000_000;
export const MAX_DT = 1_000_000;
/** Beyond this, a double could not tell the cheapest step beside it. */
export const MAX_GOAL_COST = 1e10;
/** The side of a swarm's cell, in the game's units. */
export const MIN_CELL_SIZE = 1e-6;
export const MAX_CELL_SIZE = 1e6;
