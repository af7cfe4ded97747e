// sectorpath against each other library, at the job that the other does best. All of them find the cheapest path.
import { Grid, Path, Pathfinder, type PathfinderOptions } from 'sectorpath';
import { easystarPeer, jumpPointPeer, l1Peer, ngraphPeer, type Peer } from '../../bench/peers.js';
import { isSameCost, readCells } from '../../bench/sides.js';
import { ARENA_SPAWNS, arenaMap, BRICK, TANK } from '../../scenes/arena.js';
import { Random } from '../../scenes/random.js';
import { GROUND, randomTrips, type TileMap, type Trip, WALL } from '../../scenes/tile-map.js';
import { meanTime } from '../shared/timing.js';
import type { Outcome, Venue } from './messages.js';
import { type Race, warmTime } from './race.js';

const TRIPS = 24;
const OURS = 'sectorpath';

interface Course {
  readonly map: TileMap;
  readonly trips: readonly Trip[];
  readonly agent: PathfinderOptions;
  /** The peer gives only the corners of a path. Otherwise it gives every cell, and our side reads every cell too. */
  readonly cornersOnly?: boolean;
}

/** Milliseconds a trip. */
function timeTrips(trips: readonly Trip[], travel: (trip: Trip) => unknown): number {
  const travelAll = (): void => {
    for (const trip of trips) travel(trip);
  };
  return warmTime(travelAll) / trips.length;
}

function timePeer(peer: Peer, trips: readonly Trip[]): number {
  if (peer.reset === undefined) return timeTrips(trips, ({ from, to }) => peer.search(from, to));
  // Its reset must stay out of the time, so each search is timed alone, and each trip counts with its latest.
  const times = new Map<Trip, number>();
  timeTrips(trips, (trip) => {
    peer.reset?.();
    times.set(
      trip,
      meanTime(() => peer.search(trip.from, trip.to), 0),
    );
  });
  return [...times.values()].reduce((sum, time) => sum + time, 0) / trips.length;
}

function finderOn({ width, height, tiles }: TileMap, agent: PathfinderOptions): [Pathfinder, Grid] {
  const grid = Grid.fromArray(width, height, tiles);
  return [new Pathfinder(grid, agent), grid];
}

/** On a pathfinder of its own, so that no other search has warmed it. */
function runOurs(
  { map, trips, agent, cornersOnly }: Course,
  exact: boolean,
): { milliseconds: number; costs: number[] } {
  const [finder] = finderOn(map, agent);
  const options = { into: new Path(), exact };
  const milliseconds = timeTrips(trips, ({ from, to }) => {
    const path = finder.findPath(from, to, options);
    return cornersOnly ? path : readCells(path);
  });
  const costs = trips.map(({ from, to }) => finder.findPath(from, to, options)?.cost ?? Infinity);
  finder.dispose();
  return { milliseconds, costs };
}

function checkPeer(name: string, peer: Peer, trips: readonly Trip[], cheapest: readonly number[]): void {
  for (const [index, { from, to }] of trips.entries()) {
    peer.reset?.();
    peer.search(from, to);
    if (isSameCost(peer.cost(), cheapest[index])) continue;
    throw new Error(`A trip costs ${peer.cost()} by ${name}, and ${cheapest[index]} by our exact search`);
  }
}

function racePaths(course: Course, name: string, peer: Peer): Outcome {
  const [exact, inexact] = [runOurs(course, true), runOurs(course, false)];
  checkPeer(name, peer, course.trips, exact.costs);
  const total = (costs: number[]): number => costs.filter(Number.isFinite).reduce((sum, cost) => sum + cost, 0);
  return {
    ours: { name: OURS, milliseconds: exact.milliseconds },
    theirs: { name, milliseconds: timePeer(peer, course.trips) },
    inexact: {
      name: 'our portal route',
      milliseconds: inexact.milliseconds,
      costRatio: total(inexact.costs) / total(exact.costs),
    },
  };
}

/** l1-path-finder cannot take an edit, so it builds its planner again. */
function raceEdits(map: TileMap, trips: readonly Trip[]): Outcome {
  const [finder, grid] = finderOn(map, {});
  const options = { into: new Path(), exact: true };
  const edits = randomTrips(map, TRIPS, new Random(2)).map(({ from }) => from);
  let turn = 0;
  const ours = timeTrips(trips, ({ from, to }) => {
    const { x, y } = edits[turn++ % edits.length];
    grid.set(x, y, grid.get(x, y) === WALL ? GROUND : WALL);
    finder.findPath(from, to, options);
  });
  finder.dispose();
  const theirs = timeTrips(trips.slice(0, 1), ({ from, to }) => l1Peer(map).search(from, to));
  return { ours: { name: OURS, milliseconds: ours }, theirs: { name: 'l1-path-finder', milliseconds: theirs } };
}

function raceTanks(): Outcome {
  const arena = arenaMap();
  const random = new Random(1);
  const map = { ...arena, tiles: arena.tiles.map((tile) => (tile === BRICK && random.chance(0.9) ? GROUND : tile)) };
  const trips = ARENA_SPAWNS.flatMap((from) => ARENA_SPAWNS.filter((to) => to !== from).map((to) => ({ from, to })));
  return racePaths({ map, trips, agent: TANK }, 'ngraph.path', ngraphPeer(map, TANK.size, TANK.turnCost));
}

export function peerRaces({ plain: map, mixed, costs }: Venue): Race[] {
  const trips = randomTrips(map, TRIPS, new Random(1));
  const diagonal: Course = { map, trips, agent: { moves: 8 } };
  const weighted: Course = { map: mixed, trips: trips.slice(0, 8), agent: { costs } };
  const races: Record<string, () => Outcome> = {
    'Mixed ground, 4 moves': () => racePaths(weighted, 'easystarjs', easystarPeer(mixed, costs)),
    'Walls only, 4 moves': () => racePaths({ map, trips, agent: {}, cornersOnly: true }, 'l1-path-finder', l1Peer(map)),
    'Walls only, 8 moves': () => racePaths(diagonal, 'PathFinding.js', jumpPointPeer(map)),
    'One edit, then a path': () => raceEdits(map, trips),
    'A turning tank, in the arena': raceTanks,
  };
  return Object.entries(races).map(([title, run]) => ({ chart: 'peers', title, run }));
}
