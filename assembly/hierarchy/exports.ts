// What js/ calls in this layer.
export { assembleLeaf, assembleRegion, eliminate } from './build';
export { createHierarchy, destroyHierarchy, forgetMemo, layOutHierarchy, placeRegion } from './hierarchy';
export { copySector, countPortals, isMerged } from './snapshot';
