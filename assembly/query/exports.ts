// What js/ calls in this layer.
export { estimateCost, isReachable } from './estimate';
export { findPath, goalIndexOf } from './find-path';
export { nextStep } from './next-step';
export {
  beginQuery,
  createQuery,
  destroyQuery,
  legCountOf,
  legsOf,
  setLimits,
  setSight,
  setTargets,
  solverOf,
  stagesOf,
  terrainOf,
  wavesOf,
} from './query';
export { copySector, countPortals, isMerged, listRoute, pieceEnd } from './snapshot';
export { fieldPath, movementRange } from './walks';
