// What js/ calls in this layer.
export { fieldCost, fieldStep } from './descent';
export { directionAt, leaveWall } from './direction';
export { aimField, copyFieldRows, createField, destroyField, fieldTerrain, isOpenInField } from './field';
export { fillFleeField } from './flee';
export { respread, strikeOut } from './repair';
export { beginTerritory, copyTerritoryRows, territoryAt } from './territory';
export { fillField } from './wave';
