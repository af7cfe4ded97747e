// The kinds of unit, and how an order is put to each.
import type { Cell, Unit } from 'sectorpath';

export interface Troop {
  /** Cost that it pays in a tick. */
  readonly speed: number;
  readonly health: number;
  /** Of one blow. */
  readonly damage: number;
  /** How it must stand to its target. Without a range, it must touch it. */
  readonly reach: { readonly range?: number; readonly sight?: true };
}

export const SOLDIER: Troop = { speed: 0.1, health: 12, damage: 2, reach: {} };
export const ARCHER: Troop = { speed: 0.08, health: 6, damage: 1, reach: { range: 6, sight: true } };
export const GIANT: Troop = { speed: 0.08, health: 80, damage: 6, reach: {} };
/** In cells. */
export const GIANT_SIDE = 2;

/** A unit on guard, or on an attack-move, heeds enemies this many cells away. */
export const HEEDED = 10;

/** Seeks the nearest enemy, however far. */
export function charge(unit: Unit, { reach }: Troop): void {
  unit.engage(reach);
}

/** Fights the enemies that come near, and otherwise walks to `toward`. */
export function guard(unit: Unit, { reach }: Troop, toward: Cell): void {
  unit.engage({ ...reach, within: HEEDED, toward });
}
