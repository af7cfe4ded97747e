// What js/ calls in this layer.
export {
  AGENT_MOVED_X,
  AGENT_STATE,
  AGENT_X,
  addAgent,
  createLure,
  listAgentsNear,
  noteMapEdit,
  orderToChase,
  orderToFollow,
  orderToMove,
  orderToStand,
  orderToSteer,
  readWalls,
  removeAgent,
  setLure,
  setTraits,
  teleportAgent,
} from './members';
export { createSwarm, destroySwarm, layOutSwarm, setChart } from './swarm';
export { beginTick, finishTick } from './tick';
