// From tile numbers to one agent's costs. js/ knows the costs; the kernels keep a small cache of them.
import { LANES } from '../base/lanes';
import { Span } from '../base/memory';
import { Clearance, PRICE_SLOTS } from './clearance';
import { widenCost } from './moves';

/** Tiles that are priced at a time. */
const RUN: i32 = 2 * LANES;

/** `cost` is Infinity for a tile that blocks. */
export function setPrice(clearance: Clearance, tile: i32, cost: f32): void {
  const price = clearance.prices[tile & (PRICE_SLOTS - 1)];
  price.tile = tile;
  price.cost = cost;
}

export function forgetPrices(clearance: Clearance): void {
  for (let slot = 0; slot < PRICE_SLOTS; slot++) clearance.prices[slot].cost = 0;
}

/** Adds a pathfinder's lasting costs to those of `count` tiles. Off the map, `extras` may hold anything. */
export function addExtraCosts(costs: Span<f32>, extras: Span<f64>, count: i32): void {
  for (let i = 0; i < count; i++) costs[i] = <f32>(widenCost(costs[i]) + select(extras[i], 0, extras[i] > 0));
}

/**
 * Replaces tiles by their costs, from index `from` up to `to`. Returns `to`, or the index of a tile whose cost is not in
 * the cache: call `setPrice`, and go on from there.
 */
export function priceTiles(clearance: Clearance, tiles: Span<i32>, from: i32, to: i32): i32 {
  const costs = tiles.as<f32>();
  const prices = clearance.prices;
  while (from < to) {
    // The last two kinds of tile that were met.
    let lastTile = tiles[from];
    let otherTile = lastTile;
    for (const end = min(from + RUN, to); from < end; from++) {
      const tile = tiles[from];
      const price = prices[tile & (PRICE_SLOTS - 1)];
      if (price.tile != tile || price.cost == 0) return from;
      costs[from] = price.cost;
      otherTile = select(otherTile, lastTile, tile == lastTile);
      lastTile = tile;
    }
    // Tiles come in long runs of one or two kinds.
    const last = i32x4.splat(lastTile);
    const other = i32x4.splat(otherTile);
    const lastCost = f32x4.splat(prices[lastTile & (PRICE_SLOTS - 1)].cost);
    const otherCost = f32x4.splat(prices[otherTile & (PRICE_SLOTS - 1)].cost);
    for (; from + RUN <= to; from += RUN) {
      const left = tiles.vector(from);
      const right = tiles.vector(from + LANES);
      const leftLast = i32x4.eq(left, last);
      const rightLast = i32x4.eq(right, last);
      const known = v128.and(v128.or(leftLast, i32x4.eq(left, other)), v128.or(rightLast, i32x4.eq(right, other)));
      if (!i32x4.all_true(known)) break;
      costs.setVector(from, v128.bitselect(lastCost, otherCost, leftLast));
      costs.setVector(from + LANES, v128.bitselect(lastCost, otherCost, rightLast));
    }
  }
  return from;
}
