// The shared battle scene, with archers and giants, blows, orders and walls. It knows nothing of the page.
// No rule draws on chance, so a war that is restored goes on as it did before, until it is given other orders.
import { type Cell, Crowd, Pathfinder, type Unit } from 'sectorpath';
import { BATTLE_COSTS, createBattle } from '../../scenes/battle.js';
import { clampToMap, square } from '../shared/cells.js';
import { Ground } from '../shared/ground.js';
import { Stopwatch } from '../shared/timing.js';
import { breachBetween, isWalledOff } from './breach.js';
import { type Formation, ranks } from './formation.js';
import { ARCHER, charge, GIANT, GIANT_SIDE, guard, HEEDED, SOLDIER, type Troop } from './troops.js';

export const BLUE = 0;
export const RED = 1;

export const TICKS_PER_SECOND = 60;

export type Order = 'move' | 'attack';

export interface March {
  /** Under `'move'`, troops go after no enemy until they are there. */
  readonly order: Order;
  readonly cell: Cell;
}

/** All of a war that is neither in its crowd nor on its ground. */
interface Tally {
  ticks: number;
  wallsDrawn: number;
  breaches: number;
  /** The tick of the last blow. */
  lastBlow: number;
  /** By unit id. */
  readonly health: Int16Array;
  /** The units that are on their way in formation, by id. */
  readonly marching: Map<number, March>;
}

export interface SavedWar {
  readonly crowd: Uint8Array;
  readonly tiles: Uint8Array;
  readonly tally: Readonly<Tally>;
}

export interface Arrow {
  readonly from: Cell;
  readonly to: Cell;
  /** When it was shot. */
  readonly tick: number;
}

/** Each unit strikes once in this many ticks. They take turns, so that a tick looks at few of them. */
const BLOW_TICKS = 30;
export const ARROW_TICKS = 10;
/** After each stretch of this many ticks without a blow, Red asks whether it is walled off. */
const STALEMATE_TICKS = 120;
/** Red goes without a blow for as long as it takes a soldier to cross the field this many times. */
const PATIENCE = 2;
const UNITS_PER_GIANT = 50;
/** Of the soldiers and archers, one in this many is an archer. */
const UNITS_PER_ARCHER = 4;
/** An army starts in a quarter of the map, with about this many cells for each unit. */
const CELLS_PER_UNIT = 6;

export class War {
  readonly ground: Ground;
  readonly engineTime = new Stopwatch();
  crowd: Crowd;
  tally: Tally;
  /** The living units of each team. */
  armies: readonly Set<Unit>[] = [];
  arrows: Arrow[] = [];
  /** Whether a wall is being drawn or erased. */
  isBuilding = false;
  readonly #finder: Pathfinder;
  readonly #giantFinder: Pathfinder;
  /** By unit id. */
  readonly #troops: Troop[] = [];

  /** `units` is for both armies together. `seed` lays out the field. */
  constructor(units: number, seed: number = 1) {
    const giants = Math.ceil(units / 2 / UNITS_PER_GIANT);
    const side = 16 * Math.ceil(Math.sqrt(2 * CELLS_PER_UNIT * units) / 16);
    const { map, grid, finder, crowd } = createBattle({ unitsPerSide: units / 2 - giants, side, seed });
    this.ground = new Ground(grid, map);
    this.crowd = crowd;
    this.#finder = finder;
    this.#giantFinder = new Pathfinder(grid, { costs: BATTLE_COSTS, size: GIANT_SIDE });
    for (const { id } of crowd) this.#troops[id] = (id >> 1) % UNITS_PER_ARCHER === 0 ? ARCHER : SOLDIER;
    for (let rank = 0; rank < giants; rank++) {
      const y = Math.floor(((rank + 0.5) * side) / giants);
      for (const [team, x] of [side / 4, (3 * side) / 4 - GIANT_SIDE].entries()) {
        this.#troops[crowd.add({ x, y }, { team, finder: this.#giantFinder, nearest: true }).id] = GIANT;
      }
    }
    const health = Int16Array.from(this.#troops, (troop) => troop.health);
    this.tally = { ticks: 0, wallsDrawn: 0, breaches: 0, lastBlow: 0, health, marching: new Map() };
    for (const unit of crowd) unit.speed = this.troopOf(unit).speed;
    this.charge(crowd);
    this.#muster();
  }

  get isOver(): boolean {
    return this.armies.some((army) => army.size === 0);
  }

  troopOf({ id }: Unit): Troop {
    return this.#troops[id];
  }

  tick(): void {
    const { crowd, tally } = this;
    this.engineTime.time(() => crowd.tick());
    tally.ticks++;
    this.arrows = this.arrows.filter(({ tick }) => tally.ticks - tick < ARROW_TICKS);
    for (let id = tally.ticks % BLOW_TICKS; id < this.#troops.length; id += BLOW_TICKS) {
      const unit = crowd.unit(id);
      if (unit) this.#act(unit);
    }
    const quiet = tally.ticks - tally.lastBlow;
    if (quiet > 0 && quiet % STALEMATE_TICKS === 0) this.#breakStalemate(quiet);
  }

  charge(units: Iterable<Unit>): void {
    for (const unit of units) {
      this.tally.marching.delete(unit.id);
      charge(unit, this.troopOf(unit));
    }
  }

  /** They go at the pace of the slowest. In ranks, the archers stand behind. */
  send(units: readonly Unit[], order: Order, goal: Cell, formation: Formation = 'ranks'): void {
    const march = { order, cell: clampToMap(this.ground.grid, goal) };
    const isRear = (unit: Unit): boolean => this.troopOf(unit) === ARCHER;
    const offsets = formation === 'ranks' ? ranks(units, march.cell, isRear) : undefined;
    this.crowd.moveGroup(units, march.cell, { offsets, together: true });
    for (const { id } of units) this.tally.marching.set(id, march);
  }

  /**
   * Raises or lowers walls, and returns the cells that changed.
   * A unit under a new wall is set down beside it. If the field has no room for it, the wall does not rise there.
   */
  setWalls(cells: Iterable<Cell>, raised: boolean): Cell[] {
    const { ground, crowd } = this;
    const changed = [...cells].filter((cell) => ground.setWall(cell, raised));
    for (const unit of new Set(raised ? changed.flatMap((cell) => crowd.unitAt(cell) ?? []) : [])) {
      try {
        unit.teleport(unit, { nearest: true });
      } catch (error) {
        if (!(error instanceof RangeError)) throw error;
        for (const cell of square(unit, unit.size.width)) ground.setWall(cell, false);
      }
    }
    return changed.filter((cell) => ground.isWall(cell) === raised);
  }

  save(): SavedWar {
    const crowd = this.crowd.toBytes([this.#giantFinder]);
    return { crowd, tiles: this.ground.tiles.slice(), tally: structuredClone(this.tally) };
  }

  restore({ crowd, tiles, tally }: SavedWar): void {
    this.crowd.dispose();
    this.ground.restore(tiles);
    this.crowd = Crowd.fromBytes(crowd, this.#finder, [this.#giantFinder]);
    this.tally = structuredClone(tally);
    this.arrows = [];
    this.#muster();
  }

  dispose(): void {
    this.crowd.dispose();
    this.ground.grid.dispose();
  }

  #muster(): void {
    this.armies = [BLUE, RED].map((team) => new Set([...this.crowd].filter((unit) => unit.team === team)));
  }

  #act(unit: Unit): void {
    const { tally } = this;
    const troop = this.troopOf(unit);
    this.#reviewMarch(unit);
    // One that is held up keeps its order, and meanwhile defends itself.
    const target = tally.marching.has(unit.id) && unit.state !== 'moving' ? this.#enemyInReach(unit) : unit.target;
    if (!target) return;
    tally.lastBlow = tally.ticks;
    tally.health[target.id] -= troop.damage;
    if (troop === ARCHER) this.arrows.push({ from: unit.toJSON(), to: target.toJSON(), tick: tally.ticks });
    if (tally.health[target.id] > 0) return;
    this.crowd.remove(target);
    this.armies[target.team].delete(target);
  }

  /** A march ends at the unit's place, which it then guards, or, on an attack-move, when an enemy comes near. */
  #reviewMarch(unit: Unit): void {
    const march = this.tally.marching.get(unit.id);
    if (march === undefined) return;
    const isDrawnOff = march.order === 'attack' && this.crowd.near(unit, HEEDED, { enemyOf: unit.team }).length > 0;
    if (!unit.arrived && !isDrawnOff) return;
    this.tally.marching.delete(unit.id);
    const toward = unit.arrived ? { x: unit.x, y: unit.y } : clampToMap(this.ground.grid, march.cell, unit.size.width);
    guard(unit, this.troopOf(unit), toward);
  }

  #enemyInReach(unit: Unit): Unit | undefined {
    const { range = 1 } = this.troopOf(unit).reach;
    for (const cell of square(unit, unit.size.width)) {
      const seen = this.crowd.near(cell, range, { enemyOf: unit.team }).find((foe) => this.#finder.canSee(cell, foe));
      if (seen) return seen;
    }
    return undefined;
  }

  /** Red always charges. It digs if the map has no way for it, or if its troops are too long about one, as when they jam it. */
  #breakStalemate(quietTicks: number): void {
    if (this.isOver) return;
    const [blue, red] = this.armies.map((army) => [...army]);
    const finderOf = (unit: Unit): Pathfinder => (this.troopOf(unit) === GIANT ? this.#giantFinder : this.#finder);
    const { grid } = this.ground;
    const isPatient = quietTicks < (PATIENCE * grid.width) / SOLDIER.speed;
    if (isPatient && !isWalledOff(red, blue, finderOf)) return;
    if (this.setWalls(breachBetween(grid, red, blue), false).length > 0) this.tally.breaches++;
  }
}
