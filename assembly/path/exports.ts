// What js/ calls in this layer.
export { LEG_COST, LEG_DIRECTION, LEG_END, LEG_FIELDS, LEG_INDEX, LEG_STEP_COST } from './legs';
export { canSee } from './sight';
export { canMoveStraight } from './slide';
export { smooth } from './smooth';
