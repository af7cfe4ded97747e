// What js/ calls in this layer.
export {
  bandOf,
  beginClosest,
  createClosest,
  destroyClosest,
  nextBand,
  queryOfClosest,
  reachClosest,
  traceClosest,
} from './closest';
