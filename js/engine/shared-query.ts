// The kernels' one `Query`, whose scratch memory all pathfinders share. It is a cache like any other.
import { setSurchargeLister } from './host.js';
import { Resident } from './residents.js';
import { kernels, staging, views } from './runtime.js';

const owner = {};
let resident: Resident | undefined;

/** The address of the record. Call it within `attempt`. */
export function sharedQuery(): number {
  resident ??= new Resident(owner, (address) => kernels().destroyQuery(address));
  return resident.use() || resident.hold(kernels().createQuery());
}

/** Begins a query on the bare map, and returns the record's address. Call it within `attempt`. */
export function beginQuery(clearance: number, start: number, heading: number): number {
  const query = sharedQuery();
  kernels().beginQuery(query, clearance, start, heading);
  return query;
}

/** Gives back the scratch memory, which is as large as the largest search so far has needed. */
export function releaseScratch(): void {
  resident?.drop();
  setSurchargeLister(undefined);
}

/** Copies the first `count` of `points` to the staging area, and returns its address. */
export function stagePoints(points: ArrayLike<number>, count: number): number {
  const address = staging(4 * count);
  const { ints } = views();
  for (let i = 0; i < count; i++) ints[(address >>> 2) + i] = points[i];
  return address;
}

/** Copies records that are all doubles to the staging area, and returns its address. */
export function stageDoubles(numbers: ArrayLike<number>): number {
  const address = staging(8 * numbers.length);
  views().doubles.set(numbers, address >>> 3);
  return address;
}
