// What js/ calls in this layer.
export { areaAt, createAreas, destroyAreas, layOutAreas, outdateAreas } from './areas';
export {
  blankClearance,
  createClearance,
  destroyClearance,
  isOpenPosition,
  layOutClearance,
  priceMoves,
  setLink,
} from './clearance';
export { BLOCK_BYTES, changedMax, changedMin, fillBlock, inflate, placeBlock } from './inflate';
export { positionCost } from './moves';
export { priceTiles, setPrice } from './obstacles';
export { summariseClearance } from './summary';
export { avoidCells, resetTerrain, surchargeCells } from './terrain';
