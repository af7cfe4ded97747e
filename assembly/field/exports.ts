// What js/ calls in this layer.
export { fieldCost, fieldStep } from './descent';
export { directionAt, leaveWall } from './direction';
export { copyFieldRows, createField, destroyField, fieldTerrain } from './field';
export { fillFleeField } from './flee';
export { respread, strikeOut } from './repair';
export { fillField } from './wave';
