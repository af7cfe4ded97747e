// What js/ calls in this layer.
export { allocate, heapBytes, ranOutOfMemory, release } from './memory';
