// Jump point search (Harabor and Grastien), for one goal on uniform ground without turn costs or an overlay.
// It is A* over the graph in map/jump-graph.ts, which it fills as it goes. A scan gives the same jumps whenever it is
// made, so what is kept changes no path. The goal and the links are not in the graph: a jump point whose scans have
// passed one is joined to it by a beeline.
import { Point, Points } from '../base/geometry';
import { exists, Records } from '../base/memory';
import { NO_DIRECTION } from '../base/terms';
import { Clearance } from '../map/clearance';
import { Cover } from '../map/cover';
import { Extent, Extents, Jump, JumpGraph, NO_TARGET, Target, Targets } from '../map/jump-graph';
import { FEW_LINKS } from '../map/summary';
import { Terrain } from '../map/terrain';
import { bendOf, drawLine, isFreeBeeline } from '../path/beeline';
import { Draft } from '../path/draft';
import { BAND_SHIFT, Jumps, NO_NODE, NO_WAY, ONE_STEP, Steps } from './jump-nodes';
import { jumpPointAt, scanJumps } from './jump-scan';

/** Each island of wall forks the ways, so with more than two to a sector, on average, jumping gains nothing. */
const MOST_CORNERS: i32 = 8;
/** The jumps that are kept for each sector, on average, which is 4 bytes a cell; and those that any map may keep. */
const JUMPS_A_SECTOR: i32 = 32;
const SPARE_JUMPS: i32 = 2048;
/** A scan takes about as long as this many nodes. */
const SCAN_WORK: i32 = 16;
/** Pruning needs a diagonal to be longer than one step and shorter than two, if only by this much. */
const HAIR: Steps = ONE_STEP >> 20;
/** The first jump point stands for the start, and no sector lists it. */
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
  static distance(from: Point, to: Point, extra: Steps): Steps {
    const dx = abs(Points.x(from) - Points.x(to));
    const dy = abs(Points.y(from) - Points.y(to));
    return <Steps>(<u32>max(dx, dy)) * ONE_STEP + <Steps>(<u32>min(dx, dy)) * extra;
  }
}

export function stepsOf(jumps: Jumps, cost: f64): Steps {
  return <Steps>min((cost / jumps.ground) * <f64>ONE_STEP, <f64>(NO_WAY >> 1));
}

/** What it would cost to get to the goal if there were no walls. */
function leastFrom(jumps: Jumps, point: Point): Steps {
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
    hop.cost = stepsOf(jumps, clearance.departures[i].cost);
    hop.onward = NO_WAY;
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

/** Takes the links that the scans from a node have passed. Every way from a landing is followed. */
function takeLinks(jumps: Jumps, terrain: Terrain, node: i32, extent: Extent, cover: Cover): void {
  const point = jumps.nodes[node].point;
  for (let i = 0; i < jumps.hops.length; i++) {
    const hop = jumps.hops[i];
    if (!Extents.holds(extent, hop.from) || !isFreeJump(terrain, point, hop.from)) continue;
    if (exists(cover)) cover.add(hop.to, hop.to, 0);
    if (!terrain.isOpen(hop.to)) continue;
    const cost = jumps.nodes[node].cost + Octile.distance(point, hop.from, jumps.extra) + hop.cost;
    const landing = jumpPointAt(terrain.clearance, hop.to);
    jumps.cover(landing + 1);
    if (cost >= jumps.costs[landing].value) continue;
    jumps.record(NO_TARGET, hop.from, node);
    jumps.add(Targets.of(landing, NO_DIRECTION), hop.to, cost, cost + leastFrom(jumps, hop.to), jumps.nodes.length - 1);
    jumps.costs[landing].value = cost;
  }
}

function mostJumps(clearance: Clearance): i32 {
  return clearance.sectorCount * JUMPS_A_SECTOR + SPARE_JUMPS;
}

/** Scans the run of jumps from `target`, and returns where it begins. One that is not kept lasts until the next scan. */
function scanRun(jumps: Jumps, clearance: Clearance, target: Target, point: Point): i32 {
  const graph = clearance.jumpGraph;
  const arrival = Targets.arrival(target);
  const run = graph.jumps.length;
  scanJumps(clearance, point, arrival);
  jumps.cover(graph.points.length);
  // Starts seldom recur.
  if (arrival != NO_DIRECTION && run < mostJumps(clearance)) graph.runOf(target).start = graph.base + run;
  else graph.jumps.length = run;
  return run;
}

/** Readies the graph for one search among others, and forgets its runs if the map has changed. */
function enterGraph(jumps: Jumps, graph: JumpGraph): void {
  if (graph.points.length == 0) graph.addPoint(0, 0);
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
  graph.runs.length = 0;
  graph.jumps.length = 0;
  graph.base = 1;
  graph.generation++;
}

/** Begins a search for the cheapest walk from `start` to `goal` that costs `bound` or less. */
export function beginJumps(jumps: Jumps, clearance: Clearance, start: Point, goal: Point, bound: f64): void {
  tidyGraph(clearance);
  jumps.goal = goal;
  jumps.ground = clearance.cheapest;
  jumps.slack = 0;
  jumps.extra = ONE_STEP;
  if (clearance.diagonals)
    jumps.extra = min(max(<Steps>((clearance.diagonalLength - 1) * <f64>ONE_STEP), HAIR), ONE_STEP - HAIR);
  jumps.bound = stepsOf(jumps, bound * (1 + <f64>HAIR / <f64>ONE_STEP));
  jumps.generation = clearance.jumpGraph.generation;
  listHops(jumps, clearance);
  const least = leastFrom(jumps, start);
  jumps.begin(least);
  enterGraph(jumps, clearance.jumpGraph);
  jumps.add(START, start, 0, least, NO_NODE);
  jumps.costs[0].value = 0;
}

function tryGoal(jumps: Jumps, terrain: Terrain, index: i32): void {
  const node = jumps.nodes[index];
  const total = node.cost + Octile.distance(node.point, jumps.goal, jumps.extra) + jumps.slack;
  if (total > jumps.bound || !isFreeJump(terrain, node.point, jumps.goal)) return;
  jumps.last = index;
  jumps.bound = total - 1;
}

/** Adds a node for each jump of a run that is the best way so far to its end. */
function followRun(jumps: Jumps, run: Records<Jump>, node: i32, point: Point, cost: Steps): void {
  const costs = jumps.costs.items;
  const extra = jumps.extra;
  for (let jump = 1; run[jump].target != NO_TARGET; jump++) {
    const target = run[jump].target;
    const there = run[jump].point;
    const total = cost + Octile.distance(point, there, extra);
    const known = costs[Targets.jumpPoint(target)];
    if (total >= known.value) continue;
    known.value = total;
    const rest = jumps.hasShortcuts ? leastFrom(jumps, there) : Octile.distance(there, jumps.goal, extra);
    jumps.add(target, there, total, total + rest, node);
  }
}

/**
 * Goes on for about `budget` nodes, and returns what is left of it, which is above 0 only if the search has ended.
 * It adds to `cover`, if there is one, all the cells that it has relied on.
 */
export function advanceJumps(jumps: Jumps, terrain: Terrain, budget: i32, cover: Cover): i32 {
  const graph = terrain.clearance.jumpGraph;
  const watchful = exists(cover) || jumps.hops.length > 0;
  enterGraph(jumps, graph);
  for (; budget > 0; budget--) {
    const index = jumps.next();
    if (index == NO_NODE) break;
    const node = jumps.nodes[index];
    const cost = node.cost;
    const here = node.target;
    const point = node.point;
    if (jumps.costs[Targets.jumpPoint(here)].value != cost) continue;
    if ((node.estimate - jumps.floor) >> BAND_SHIFT != 0) {
      jumps.enqueue(index, node, node.estimate);
      continue;
    }
    if (node.estimate > jumps.bound) continue;
    let run = Targets.arrival(here) == NO_DIRECTION ? -1 : graph.runOf(here).start - graph.base;
    if (run < 0) {
      run = scanRun(jumps, terrain.clearance, here, point);
      budget -= min(SCAN_WORK, budget - 1);
    }
    const extent = i64x2.splat(graph.extentAt(run)[0]);
    if (watchful) {
      if (exists(cover)) cover.add(Extents.first(extent), Extents.last(extent), 1);
      takeLinks(jumps, terrain, index, extent, cover);
    }
    if (Extents.holds(extent, jumps.goal)) tryGoal(jumps, terrain, index);
    followRun(jumps, graph.runAt(run), index, point, cost);
  }
  return budget;
}

function drawJump(clearance: Clearance, draft: Draft, to: Point): void {
  drawLine(draft, bendOfJump(clearance, draft.end, to));
  drawLine(draft, to);
}

/** Adds to `draft`, which ends at the search's start, the path that it has found. It uses up the nodes' parents. */
export function traceJumps(jumps: Jumps, clearance: Clearance, draft: Draft): void {
  const nodes = jumps.nodes;
  // The nodes point back toward the start. Turn the chain round.
  let next = NO_NODE;
  for (let node = jumps.last; node != NO_NODE; ) {
    const parent = nodes[node].parent;
    nodes[node].parent = next;
    next = node;
    node = parent;
  }
  for (let landing = false; next != NO_NODE; next = nodes[next].parent) {
    if (landing) draft.move(NO_DIRECTION, nodes[next].point);
    else drawJump(clearance, draft, nodes[next].point);
    landing = nodes[next].target == NO_TARGET;
  }
  drawJump(clearance, draft, jumps.goal);
}
