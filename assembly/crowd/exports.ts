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
  hasStrays,
  layOutCrowd,
  listNear,
  qualifyAim,
  shareAim,
  UNIT_AT,
  UNIT_CREDIT,
  UNIT_GLIDE_COST,
  UNIT_GLIDE_END,
  UNIT_HEADING,
  UNIT_ID,
  UNIT_PREVIOUS,
  UNIT_SPEED,
  UNIT_STATE,
  UNIT_TARGET,
  unitAt,
  updateKind,
} from './crowd';
export { addUnit, isFree, nearestFree, noteEdit, orderUnit, removeUnit, setSpeed, teleportUnit } from './members';
export { tickCrowd } from './tick';
