// What js/ calls in this layer.
export { areaAt, createAreas, destroyAreas, layOutAreas, outdateAreas } from './areas';
export { createClearance, destroyClearance, isOpenPosition, priceMoves, setLink } from './clearance';
export { BLOCK_BYTES, changedMax, changedMin, fillBlock, inflate, placeBlock } from './inflate';
export { positionCost } from './moves';
export { addExtraCosts, forgetPrices, priceTiles, setPrice } from './obstacles';
export { blankClearance, layOutBarred, layOutClearance, layOutCosts, layOutEdges } from './planes';
export { summariseClearance } from './summary';
export { avoidCells, resetTerrain, surchargeCells } from './terrain';
