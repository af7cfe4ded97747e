// What a unit can be told, checked and complete.
import { NO_POINT, NO_RANGE, Order } from '../../assembly/base/terms.js';
import { checkBoolean, checkCell, checkOptions, reject } from '../checks.js';
import type { FieldStore } from '../field/store.js';
import type { Cell, Layout } from '../geometry.js';
import type { GridStore } from '../grid/store.js';
import { internal } from '../internal.js';
import { Pathfinder } from '../pathfinder.js';
import { checkCells, checkDistance, checkMinRange } from '../question.js';

/** Options of {@link Unit.chase}. */
export interface ChaseOptions {
  /** It arrives when the two footprints are this near, counted as for `findPath`. Without it, they must touch. */
  range?: number;
  /** With `range`: they must be at least this far apart. It backs off if the other comes nearer. */
  minRange?: number;
  /** With `range`: their nearest cells must see each other too. Pass a pathfinder where other tiles stop the shot. */
  sight?: boolean | Pathfinder;
}

/** Options of {@link Unit.engage}. */
export interface EngageOptions extends ChaseOptions {
  /** It heeds only enemies this near, counted as `range` is. Default: all. */
  within?: number;
  /** Where it walks, or as near as it can, while it heeds no enemy. Without it, it stands. */
  toward?: Cell;
}

/** Options of {@link Unit.moveTo}. Each is as for `findPath`. */
export interface MoveOptions {
  /** Any position will do whose footprint comes within this many cells of a goal. */
  range?: number;
  /** With `range`: it must be at least this far from that goal. */
  minRange?: number;
  /** With `range`: it must see that goal too. Pass a pathfinder where other tiles stop the shot. */
  sight?: boolean | Pathfinder;
  /** If no goal can be reached, it walks to the position nearest one, and settles there. */
  nearest?: boolean;
}

/** A unit, as a command refers to it. */
export interface Quarry {
  readonly id: number;
  /** 0 once it has been removed. */
  address: number;
}

export interface Command {
  readonly order: Order;
  /** As `Point`s, like `toward`. */
  readonly goals: readonly number[];
  readonly range: number;
  readonly minRange: number;
  readonly sight: Pathfinder | null;
  readonly nearest: boolean;
  /** The unit that is chased, or the field that is followed. */
  readonly subject: Quarry | FieldStore | null;
  readonly within: number;
  readonly toward: number;
  /** A hash of the call of `moveGroup` that gave it, else 0. */
  readonly group: number;
  readonly together: boolean;
}

/** What all the pathfinders of a crowd have in common. */
export interface Ground {
  readonly grid: GridStore;
  readonly layout: Layout | undefined;
}

export const STOP: Command = {
  order: Order.Stop,
  goals: [],
  range: NO_RANGE,
  minRange: 0,
  sight: null,
  nearest: false,
  subject: null,
  within: NO_RANGE,
  toward: NO_POINT,
  group: 0,
  together: false,
};
export const HOLD: Command = { ...STOP, order: Order.Hold };

export function isSameCommand(a: Command, b: Command): boolean {
  if (a.order !== b.order || a.subject !== b.subject || a.range !== b.range || a.sight !== b.sight) return false;
  if (a.nearest !== b.nearest || a.within !== b.within || a.toward !== b.toward) return false;
  if (a.minRange !== b.minRange || a.group !== b.group) return false;
  return a.goals.length === b.goals.length && a.goals.every((goal, i) => goal === b.goals[i]);
}

/** What a unit that engages does while it heeds no enemy, or `null` if it has nothing else to do. */
export function marchOf({ within, toward }: Command): Command | null {
  if (toward !== NO_POINT) return { ...STOP, order: Order.MoveTo, goals: [toward], nearest: true };
  return within === NO_RANGE ? null : STOP;
}

/** Refuses a pathfinder that does not go with a crowd's. */
export function checkFinder(name: string, finder: Pathfinder, { grid, layout }: Ground): void {
  if (!(finder instanceof Pathfinder)) reject(name, finder, 'a Pathfinder');
  const { clearance } = finder[internal];
  if (clearance.grid !== grid) throw new RangeError(`${name} must be on the crowd's grid, but belongs to another grid`);
  if (clearance.agent.layout !== layout) {
    throw new RangeError(
      `${name} must have the crowd's layout, ${layout ?? 'squares'}, but has ${clearance.agent.layout ?? 'squares'}`,
    );
  }
}

function checkReach(
  { range, minRange, sight = false }: ChaseOptions,
  finder: Pathfinder,
  ground: Ground,
): Pick<Command, 'range' | 'minRange' | 'sight'> {
  if (typeof sight !== 'boolean') {
    if (!(sight instanceof Pathfinder)) reject('sight', sight, 'true, false or a Pathfinder');
    checkFinder('sight', sight, ground);
  }
  if (sight && range === undefined) reject('range', range, 'given when sight is');
  const most = range === undefined ? NO_RANGE : checkDistance('range', range);
  return { range: most, minRange: checkMinRange(minRange, most), sight: sight === true ? finder : sight || null };
}

export function moveCommand(
  to: Cell | readonly Cell[],
  options: MoveOptions,
  finder: Pathfinder,
  ground: Ground,
): Command {
  const goals: number[] = [];
  if (Array.isArray(to)) checkCells('cells', to, ground.grid, goals);
  else goals.push(checkCell('cell', to as Cell, ground.grid));
  checkOptions(options, ['range', 'minRange', 'sight', 'nearest']);
  const { range, minRange, sight } = checkReach(options, finder, ground);
  const nearest = checkBoolean('nearest', options.nearest === undefined ? false : options.nearest);
  if (nearest && goals.length === 0) reject('cells', to, 'at least one cell when nearest is true', true);
  return { ...STOP, order: Order.MoveTo, goals, range, minRange, sight, nearest };
}

export function chaseCommand(quarry: Quarry, options: ChaseOptions, finder: Pathfinder, ground: Ground): Command {
  checkOptions(options, ['range', 'minRange', 'sight']);
  const { range, minRange, sight } = checkReach(options, finder, ground);
  return { ...STOP, order: Order.Chase, subject: quarry, range, minRange, sight };
}

export function engageCommand(given: EngageOptions, finder: Pathfinder, ground: Ground): Command {
  // Games that give every order its target, as in `unit[order](target)`, pass a cell or a unit here. It means nothing.
  const options = typeof (given as Cell)?.x === 'number' ? {} : given;
  checkOptions(options, ['range', 'minRange', 'sight', 'within', 'toward']);
  const { range, minRange, sight } = checkReach(options, finder, ground);
  const within = options.within === undefined ? NO_RANGE : checkDistance('within', options.within);
  const toward = options.toward === undefined ? NO_POINT : checkCell('toward', options.toward, ground.grid);
  return { ...STOP, order: Order.Engage, range, minRange, sight, within, toward };
}
