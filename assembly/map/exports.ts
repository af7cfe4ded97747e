// What js/ calls in this layer.
export { areaAt, areaSize, createAreas, destroyAreas, layOutAreas, outdateAreas } from './areas';
export { createClearance, destroyClearance, isOpenPosition, makeRound, priceMoves, setLink } from './clearance';
export { BLOCK_BYTES, changedMax, changedMin, fillBlock, inflate, placeBlock } from './inflate';
export { areInRange } from './matrix';
export { positionCost } from './moves';
export { addExtraCosts, forgetPrices, priceTiles, setPrice } from './obstacles';
export { blankClearance, layOutBarred, layOutClearance, layOutCosts, layOutEdges } from './planes';
export { summariseClearance } from './summary';
export { avoidCells, resetTerrain, setMatrix, surchargeCells } from './terrain';
