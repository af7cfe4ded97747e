// What js/ calls in this layer.
export { transferCrowd } from './archive';
export {
  cancelAim,
  createAim,
  createCrowd,
  createKind,
  destroyCrowd,
  directAim,
  guideAim,
  layOutCrowd,
  qualifyAim,
  shareAim,
  UNIT_AT,
  UNIT_CREDIT,
  UNIT_GLIDE_COST,
  UNIT_GLIDE_END,
  UNIT_HEADING,
  UNIT_ID,
  UNIT_PREVIOUS,
  UNIT_QUARRY,
  UNIT_STATE,
  updateKind,
} from './crowd';
export { isFree, nearestFree, surveyGround } from './digging';
export { placeGroup } from './formation';
export { addUnit, noteEdit, orderUnit, removeUnit, setSpeed, teleportUnit } from './members';
export { listNear, listWay, unitAt, wayOf } from './questions';
export { needsHierarchy } from './route';
export { tickCrowd } from './tick';
