// What js/ calls in this layer.
export { estimateCost, isReachable, listRoute, pieceEnd } from './estimate';
export { advancePath, goalIndexOf } from './find-path';
export { mendPath, resumePath } from './mending';
export { askForStep, stepOf } from './next-step';
export {
  beginQuery,
  createQuery,
  destroyQuery,
  legCountOf,
  legsOf,
  lostBy,
  setContact,
  setLimits,
  setMinRange,
  setSight,
  setTargets,
  solverOf,
  stagesOf,
  terrainOf,
  wastedBy,
  watchEdits,
  wavesOf,
} from './query';
export { endsOf, fieldPath, findEnds, movementRange } from './walks';
