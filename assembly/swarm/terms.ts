// The numbers of a swarm that the kernels and js/ must agree on. Both compilers read this file.

/** What an agent has been told. From `MoveTo` on, it finds a way. */
export enum Task {
  Stop,
  Hold,
  Steer,
  MoveTo,
  Chase,
  Follow,
}

/** In cells. */
export const MIN_RADIUS = 0.1;
export const MAX_RADIUS = 4;
