// Jump point search (Harabor and Grastien), for one goal on uniform ground without turn costs or an overlay.
// It is A* over the graph in map/jump-graph.ts, which it fills as it goes. A scan gives the same jumps whenever it is
// made, so what is kept changes no path. The goal and the links are not in the graph: a jump point whose scans have
// passed one is joined to it by a beeline.
import { Point, Points } from '../base/geometry';
import { exists } from '../base/memory';
import { NO_DIRECTION, NO_POINT } from '../base/terms';
import { Clearance } from '../map/clearance';
import { Cover } from '../map/cover';
import { Extent, Extents, JumpGraph, NO_TARGET, Target, Targets } from '../map/jump-graph';
import { FEW_LINKS } from '../map/summary';
import { Terrain } from '../map/terrain';
import { bendOf, drawLine, isFreeBeeline } from '../path/beeline';
import { Draft } from '../path/draft';
import { Jumps, NO_NODE } from './jump-nodes';
import { jumpPointAt, scanJumps } from './jump-scan';

/** Each corner of a wall makes nodes, so with more than this to a sector, on average, jumping gains nothing. */
const MOST_CORNERS: i32 = 8;
/** The jumps that are kept for each sector, on average, which is 4 bytes a cell; and those that any map may keep. */
const JUMPS_A_SECTOR: i32 = 32;
const SPARE_JUMPS: i32 = 2048;
/** A scan takes about as long as this many nodes. */
const SCAN_WORK: i32 = 16;
/** Stretches the estimate just enough that, among equal routes, the one further along is tried first. */
const TIE_BREAK: f64 = 1 + 1e-7;
/** Pruning needs a diagonal to be longer than one step and shorter than two, if only by this much. */
const HAIR: f64 = 1e-6;
/** The cost of a jump point that the search is done with. */
const CLOSED: f64 = -1;
/** The first jump point stands for the start of the search in hand, and no sector lists it. */
const START: Target = NO_DIRECTION;

/** Whether jumps can serve this terrain, and are likely to beat the sector search on it. */
export function canJump(terrain: Terrain): bool {
  const clearance = terrain.clearance;
  const sparse = clearance.wallCorners <= MOST_CORNERS * clearance.sectorCount;
  return sparse && clearance.plain && terrain.isBare && clearance.departures.length <= FEW_LINKS;
}

class Octile {
  /** `extra` is what a diagonal step costs more than a straight one. */
  @inline
  static distance(from: Point, to: Point, extra: f64): f64 {
    const dx = abs(Points.x(from) - Points.x(to));
    const dy = abs(Points.y(from) - Points.y(to));
    return <f64>max(dx, dy) + <f64>min(dx, dy) * extra;
  }
}

/** What it would cost to get to the goal if there were no walls. */
function leastFrom(jumps: Jumps, point: Point): f64 {
  let least = Octile.distance(point, jumps.goal, jumps.extra);
  for (let i = 0; i < jumps.hops.length; i++) {
    least = min(least, Octile.distance(point, jumps.hops[i].from, jumps.extra) + jumps.hops[i].onward);
  }
  return least;
}

function listHops(jumps: Jumps, clearance: Clearance): void {
  const hops = jumps.hops;
  hops.length = 0;
  for (let i = 0; i < clearance.departures.length; i++) {
    const hop = hops.push();
    hop.from = clearance.departures[i].here;
    hop.to = clearance.departures[i].there;
    hop.cost = clearance.departures[i].cost / clearance.cheapest;
    hop.onward = Infinity;
  }
  jumps.hasShortcuts = false;
  for (let fell = true; fell; ) {
    fell = false;
    for (let i = 0; i < hops.length; i++) {
      const onward = hops[i].cost + leastFrom(jumps, hops[i].to);
      if (onward < hops[i].onward) fell = true;
      if (onward < Octile.distance(hops[i].from, jumps.goal, jumps.extra)) jumps.hasShortcuts = true;
      hops[i].onward = onward;
    }
  }
}

/** A jump may bend once: it goes diagonally first or, with 4 moves, vertically. */
function bendOfJump(clearance: Clearance, from: Point, to: Point): Point {
  return bendOf(clearance, from, to, i32(!clearance.diagonals));
}

function isFreeJump(terrain: Terrain, from: Point, to: Point): bool {
  return isFreeBeeline(terrain, from, bendOfJump(terrain.clearance, from, to), to);
}

/** Adds a node at the goal, or at the landing of a link. Every way from it is followed. */
function addStop(jumps: Jumps, clearance: Clearance, point: Point, cost: f64, parent: i32, departure: Point): void {
  const jumpPoint = jumpPointAt(clearance, point);
  const rest = leastFrom(jumps, point);
  jumps.cover(jumpPoint + 1);
  if (cost >= jumps.costs[jumpPoint].value || cost + rest > jumps.bound) return;
  jumps.add(Targets.of(jumpPoint, NO_DIRECTION), cost, cost + rest * TIE_BREAK, parent, departure);
}

function takeLinks(jumps: Jumps, terrain: Terrain, node: i32, point: Point, extent: Extent, cover: Cover): void {
  for (let i = 0; i < jumps.hops.length; i++) {
    const hop = jumps.hops[i];
    if (!Extents.holds(extent, hop.from) || !isFreeJump(terrain, point, hop.from)) continue;
    const cost = jumps.nodes[node].cost + Octile.distance(point, hop.from, jumps.extra) + hop.cost;
    if (exists(cover)) cover.add(hop.to, hop.to, 0);
    if (terrain.isOpen(hop.to)) addStop(jumps, terrain.clearance, hop.to, cost, node, hop.from);
  }
}

function mostJumps(clearance: Clearance): i32 {
  return clearance.sectorCount * JUMPS_A_SECTOR + SPARE_JUMPS;
}

/** Scans the run of jumps from `target`, and returns where it begins. One that is not kept lasts until the next scan. */
function scanRun(clearance: Clearance, target: Target): i32 {
  const graph = clearance.jumpGraph;
  const arrival = Targets.arrival(target);
  const run = graph.jumps.length;
  scanJumps(clearance, graph.pointOf(target).point, arrival);
  // Starts seldom recur.
  if (arrival != NO_DIRECTION && run < mostJumps(clearance)) graph.pointOf(target).runs[arrival] = graph.base + run;
  else graph.jumps.length = run;
  return run;
}

/** Readies the graph for one search among others, and forgets its runs if the map has changed. */
function enterGraph(jumps: Jumps, graph: JumpGraph): void {
  if (graph.points.length == 0) graph.points.push();
  graph.pointOf(START).point = jumps.start;
  jumps.cover(graph.points.length);
  if (!graph.outdated) return;
  graph.outdated = false;
  graph.base += graph.jumps.length;
  graph.jumps.length = 0;
}

/** The jump points that edits have done away with pile up. */
function tidyGraph(clearance: Clearance): void {
  const graph = clearance.jumpGraph;
  const points = graph.points;
  if (points.length < mostJumps(clearance) >> 1 && graph.base < i32.MAX_VALUE >> 1) return;
  for (let i = 0; i < points.length; i++) clearance.sectorOf(points[i].point).lastJumpPoint = 0;
  points.length = 0;
  graph.jumps.length = 0;
  graph.base = 1;
  graph.generation++;
}

/** Begins a search for the cheapest walk from `start` to `goal` that costs `bound` or less. */
export function beginJumps(jumps: Jumps, clearance: Clearance, start: Point, goal: Point, bound: f64): void {
  tidyGraph(clearance);
  jumps.start = start;
  jumps.goal = goal;
  jumps.extra = clearance.diagonals ? min(max(clearance.diagonalLength - 1, HAIR), 1 - HAIR) : 1;
  jumps.bound = (bound / clearance.cheapest) * (1 + HAIR);
  jumps.generation = clearance.jumpGraph.generation;
  jumps.last = NO_NODE;
  listHops(jumps, clearance);
  jumps.begin(!clearance.diagonals && jumps.hops.length == 0);
  enterGraph(jumps, clearance.jumpGraph);
  const least = leastFrom(jumps, start);
  if (least <= jumps.bound) jumps.add(START, 0, least, NO_NODE, NO_POINT);
}

/**
 * Goes on for about `budget` nodes, and returns what is left of it, which is above 0 only if the search has ended.
 * It adds to `cover`, if there is one, all the cells that it has relied on.
 */
export function advanceJumps(jumps: Jumps, terrain: Terrain, budget: i32, cover: Cover): i32 {
  const clearance = terrain.clearance;
  const graph = clearance.jumpGraph;
  const goal = jumps.goal;
  const extra = jumps.extra;
  enterGraph(jumps, graph);
  for (; budget > 0; budget--) {
    const node = jumps.next();
    if (node == NO_NODE) break;
    const cost = jumps.nodes[node].cost;
    const here = jumps.nodes[node].target;
    const known = jumps.costs[Targets.jumpPoint(here)];
    if (known.value != cost) continue;
    known.value = CLOSED;
    const point = graph.pointOf(here).point;
    const arrival = Targets.arrival(here);
    let jump = arrival == NO_DIRECTION ? -1 : graph.pointOf(here).runs[arrival] - graph.base;
    if (jump < 0) {
      jump = scanRun(clearance, here);
      jumps.cover(graph.points.length);
      budget -= min(SCAN_WORK, budget - 1);
    }
    const extent = i64x2.splat(graph.extentAt(jump)[0]);
    if (exists(cover)) cover.add(Extents.first(extent), Extents.last(extent), 1);
    if (Extents.holds(extent, goal) && isFreeJump(terrain, point, goal)) {
      const rest = Octile.distance(point, goal, extra);
      if (rest <= leastFrom(jumps, point)) {
        jumps.last = node;
        break;
      }
      addStop(jumps, clearance, goal, cost + rest, node, NO_POINT);
    }
    if (jumps.hops.length > 0) takeLinks(jumps, terrain, node, point, extent, cover);

    const run = graph.jumps.items;
    const costs = jumps.costs.items;
    for (let target = run[++jump].target; target != NO_TARGET; target = run[++jump].target) {
      const there = run[jump].point;
      const total = cost + Octile.distance(point, there, extra);
      if (total >= costs[Targets.jumpPoint(target)].value) continue;
      const rest = jumps.hasShortcuts ? leastFrom(jumps, there) : Octile.distance(there, goal, extra);
      if (total + rest <= jumps.bound) jumps.add(target, total, total + rest * TIE_BREAK, node, NO_POINT);
    }
  }
  return budget;
}

/** Whether a search that was begun before some edits, none of them in its cover, still holds. */
export function outlastsEdits(jumps: Jumps, terrain: Terrain): bool {
  const links = terrain.clearance.departures;
  if (!canJump(terrain) || links.length != jumps.hops.length) return false;
  for (let i = 0; i < links.length; i++) {
    const hop = jumps.hops[i];
    const cost = links[i].cost / terrain.clearance.cheapest;
    if (hop.from != links[i].here || hop.to != links[i].there || hop.cost != cost) return false;
  }
  return true;
}

function drawJump(clearance: Clearance, draft: Draft, to: Point): void {
  drawLine(draft, bendOfJump(clearance, draft.end, to));
  drawLine(draft, to);
}

/** Adds to `draft`, which ends at the search's start, the path that it has found. It uses up the nodes' parents. */
export function traceJumps(jumps: Jumps, clearance: Clearance, draft: Draft): void {
  const nodes = jumps.nodes;
  enterGraph(jumps, clearance.jumpGraph);
  // The nodes point back toward the start. Turn the chain round.
  let next = NO_NODE;
  for (let node = jumps.last; node != NO_NODE; ) {
    const parent = nodes[node].parent;
    nodes[node].parent = next;
    next = node;
    node = parent;
  }
  for (; next != NO_NODE; next = nodes[next].parent) {
    const point = clearance.jumpGraph.pointOf(nodes[next].target).point;
    const departure = nodes[next].departure;
    drawJump(clearance, draft, departure == NO_POINT ? point : departure);
    if (departure != NO_POINT) draft.move(NO_DIRECTION, point);
  }
  drawJump(clearance, draft, jumps.goal);
}
