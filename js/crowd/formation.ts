// `moveGroup`: where each unit of a group would like to stand. The kernels then find each a place.

import { Order } from '../../assembly/base/terms.js';
import { checkBoolean, checkNumber, checkOptions, reject } from '../checks.js';
import { toCell, toPoint } from '../engine/points.js';
import { kernels, staging, views } from '../engine/runtime.js';
import type { Cell, Size } from '../geometry.js';
import { MAX_SIDE } from '../limits.js';
import type { Kind, Membership } from './aims.js';
import { STOP } from './commands.js';
import { hashNumbers } from './fingerprints.js';
import type { CrowdStore } from './store.js';

/** Options of {@link Crowd.moveGroup}. */
export interface GroupOptions {
  /**
   * A formation: for each unit, where its top left cell stands relative to `cell`. Fractions are rounded. Default: their
   * present arrangement, drawn together if it is loose.
   */
  offsets?: readonly Cell[];
  /** None goes faster than the slowest of those that still have this order. Default false. */
  together?: boolean;
}

/** A unit of the group, with its present position. */
export interface Marcher extends Cell {
  readonly ties: Membership;
}

/** A group is loose if it falls apart where its units have more than this many cells between them. */
const WIDEST_GAP = 2;
/** A loose group is drawn together until it is this many times as large as its units are. */
const ROOM = 2;
/** The words of the kernels' `Place`. */
enum Place {
  Unit,
  Anchor,
  Wish,
  Point,
  Words,
}

const sizeOf = ({ ties }: Marcher): Size => ties.aim.kind.size;
const areaOf = ({ width, height }: Size): number => width * height;
const sum = (numbers: readonly number[]): number => numbers.reduce((a, b) => a + b, 0);

function checkOffsets(offsets: readonly Cell[], count: number): Cell[] {
  if (!Array.isArray(offsets)) reject('offsets', offsets, 'an array of { x, y }');
  if (offsets.length !== count) reject('offsets.length', offsets.length, `${count}, one for each unit`, true);
  return Array.from(offsets, (offset, i) => {
    if (typeof offset !== 'object' || offset === null) reject(`offsets[${i}]`, offset, 'an { x, y }');
    const [x, y] = (['x', 'y'] as const).map((axis) =>
      checkNumber(`offsets[${i}].${axis}`, offset[axis], -MAX_SIDE, MAX_SIDE),
    );
    return { x, y };
  });
}

function isLoose(group: readonly Marcher[]): boolean {
  const isNear = (a: Marcher, b: Marcher): boolean =>
    Math.max(
      b.x - a.x - sizeOf(a).width,
      a.x - b.x - sizeOf(b).width,
      b.y - a.y - sizeOf(a).height,
      a.y - b.y - sizeOf(b).height,
    ) <= WIDEST_GAP;
  const byColumn = [...group].sort((a, b) => a.x - b.x);
  const reach = WIDEST_GAP + group.reduce((widest, each) => Math.max(widest, sizeOf(each).width), 0);
  const joined = new Set([0]);
  for (const i of joined) {
    for (const way of [-1, 1]) {
      for (let j = i + way; Math.abs(byColumn[j]?.x - byColumn[i].x) <= reach; j += way) {
        if (isNear(byColumn[i], byColumn[j])) joined.add(j);
      }
    }
  }
  return joined.size < group.length;
}

/** The group's arrangement round its middle. */
function presentOffsets(group: readonly Marcher[]): Cell[] {
  const [x, y] = [sum(group.map(({ x }) => x)), sum(group.map(({ y }) => y))].map((total) => total / group.length);
  const offsets = group.map((each) => ({ x: each.x - x, y: each.y - y }));
  const spread = sum(offsets.map(({ x, y }) => x * x + y * y)) / group.length;
  // That is the mean square of a disc's radii, for its area.
  const discSpread = (ROOM * sum(group.map((each) => areaOf(sizeOf(each))))) / (2 * Math.PI);
  if (!isLoose(group) || spread <= discSpread) {
    return group.map((each) => ({ x: each.x - Math.round(x), y: each.y - Math.round(y) }));
  }
  const scale = Math.sqrt(discSpread / spread);
  return offsets.map(({ x, y }) => ({ x: x * scale, y: y * scale }));
}

/** `cell`, or where that is blocked for the unit, the nearest position that it can get to. */
function anchorFor(marcher: Marcher, cell: Cell): number {
  const { finder } = marcher.ties.aim.kind;
  const { x, y } = finder.isOpen(cell) ? cell : (finder.findPath(marcher, cell, { nearest: true })?.at(-1) ?? marcher);
  return toPoint(x, y);
}

/** The places, in the order of the group. */
function findPlaces(
  crowd: CrowdStore<unknown>,
  group: readonly Marcher[],
  cell: Cell,
  offsets: readonly Cell[],
): number[] {
  const byKind = new Map<Kind, number[]>();
  for (const [i, { ties }] of group.entries()) byKind.get(ties.aim.kind)?.push(i) ?? byKind.set(ties.aim.kind, [i]);
  // The largest have the least choice, so they choose first.
  const kinds = [...byKind].sort(([a], [b]) => areaOf(b.size) - areaOf(a.size));
  const clamp = (value: number, count: number): number => Math.min(Math.max(Math.round(value), 0), count - 1);
  const order = kinds.flatMap(([, members]) => members);
  const words = kinds.flatMap(([, members]) => {
    const anchor = anchorFor(group[members[0]], cell);
    return members.flatMap((i) => {
      const wish = toPoint(
        clamp(cell.x + offsets[i].x, crowd.grid.width),
        clamp(cell.y + offsets[i].y, crowd.grid.height),
      );
      return [group[i].ties.address, anchor, wish, 0];
    });
  });
  return crowd.change(() => {
    for (const [kind] of kinds) crowd.aims.syncKind(kind);
    const address = staging(Int32Array.BYTES_PER_ELEMENT * words.length);
    views().ints.set(words, address >>> 2);
    kernels().placeGroup(crowd.address, address, group.length);
    const places = group.map(() => 0);
    for (const [n, i] of order.entries()) places[i] = views().ints[(address >>> 2) + n * Place.Words + Place.Point];
    return places;
  });
}

export function moveGroup(
  crowd: CrowdStore<unknown>,
  group: readonly Marcher[],
  point: number,
  options: GroupOptions,
): void {
  checkOptions(options, ['offsets', 'together']);
  const offsets = options.offsets === undefined ? null : checkOffsets(options.offsets, group.length);
  const together = checkBoolean('together', options.together === undefined ? false : options.together);
  const asked = [
    point,
    +together,
    ...group.map(({ ties }) => ties.id),
    ...(offsets ?? []).flatMap(({ x, y }) => [x, y]),
  ];
  const name = hashNumbers(asked) || 1;
  if (group.every(({ ties }) => ties.aim.command.group === name)) return;
  const places = findPlaces(crowd, group, toCell(point), offsets ?? presentOffsets(group));
  for (const [i, { ties }] of group.entries()) {
    crowd.order(ties, { ...STOP, order: Order.MoveTo, goals: [places[i]], group: name, together }, ties.aim.team);
  }
}
