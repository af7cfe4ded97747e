// The saved form of a crowd. docs/crowd-format.md lays it out: a list of numbers that every later release can read, and
// then the kernels' own records, which only the same kernels do.
import { LAYERS, NO_DIRECTION, NO_POINT, NO_RANGE, Order, Transfer } from '../../assembly/base/terms.js';
import { reject } from '../checks.js';
import { toCell, toPoint } from '../engine/points.js';
import { attempt } from '../engine/residents.js';
import { kernels, staging, views } from '../engine/runtime.js';
import { Field } from '../field/field.js';
import { FieldStore } from '../field/store.js';
import { WASM } from '../generated/release.js';
import { internal, isBuiltIn } from '../internal.js';
import { MAX_SIDE, MAX_SPEED, MAX_TILE, MAX_TILE_COST, MIN_TILE } from '../limits.js';
import { Pathfinder } from '../pathfinder.js';
import type { Aim, Membership } from './aims.js';
import { type Command, STOP } from './commands.js';
import { fingerprintOfAgent, fingerprintOfField, fingerprintOfGrid, hashWords } from './fingerprints.js';
import { layout } from './layout.js';
import type { CrowdStore } from './store.js';
import { enlist, type Unit } from './unit.js';

/** 0x89, then "SPC". */
const MAGIC = 0x43505389;
const VERSION = 2;
/** The header's 32-bit words. The checksum covers all that follows it. */
enum Header {
  Magic,
  Version,
  Length,
  Checksum,
  NumberCount,
  RecordBytes,
  Words,
}
const WORD_BYTES = 4;
const NUMBER_BYTES = 8;
const HEADER_BYTES = Header.Words * WORD_BYTES;
const NOTHING = -1;

/** What a crowd refers to by its place in a list: its own pathfinder, and then `others`. */
type Companion = Pathfinder | FieldStore;

function listCompanions(finder: Pathfinder, others: readonly (Pathfinder | Field)[]): (Pathfinder | Field)[] {
  if (!Array.isArray(others)) reject('others', others, 'an array of pathfinders and fields');
  for (const [i, other] of others.entries()) {
    if (!(other instanceof Pathfinder || other instanceof Field))
      reject(`others[${i}]`, other, 'a Pathfinder or a Field');
  }
  return [finder, ...others];
}

/** A disposed field may stay in the list, to keep the places of the rest. */
function storeOf(field: Field): FieldStore | null {
  try {
    return field[internal];
  } catch {
    return null;
  }
}

function fingerprintOf(companion: Companion): number {
  return companion instanceof FieldStore
    ? fingerprintOfField(companion)
    : fingerprintOfAgent(companion[internal].clearance);
}

function describeAim({ kind, team, command, shared, march }: Aim, refer: (companion: Companion) => number[]): number[] {
  const { order, goals, range, minRange, sight, nearest, subject, within, toward, group, together } = command;
  return [
    ...refer(kind.finder),
    ...[kind.layer, team, order, range, +nearest, within, toward, +shared, +(march?.shared ?? false)],
    ...[minRange, group, +together],
    ...(sight ? refer(sight) : [NOTHING]),
    ...(subject instanceof FieldStore ? refer(subject) : [subject?.id ?? NOTHING]),
    goals.length,
  ].concat(goals);
}

function describeCrowd(crowd: CrowdStore<Unit>, others: readonly (Pathfinder | Field)[]): number[] {
  const companions = listCompanions(crowd.finder, others);
  const references = new Map<Companion, number[]>();
  const refer = (companion: Companion): number[] => {
    if (!references.has(companion)) {
      const place = companions.findIndex((other) => (other instanceof Field ? storeOf(other) : other) === companion);
      if (place < 0) {
        const what = companion instanceof FieldStore ? 'a field that a unit follows' : 'a pathfinder that a unit uses';
        throw new RangeError(`others must list every other pathfinder and followed field, but lacks ${what}`);
      }
      references.set(companion, [place, fingerprintOf(companion)]);
    }
    return references.get(companion) as number[];
  };
  const { grid } = crowd;
  const numbers = [grid.width, grid.height, fingerprintOfGrid(grid), ...refer(crowd.finder), crowd.congestion];
  const places = new Map<Aim, number>();
  for (const unit of crowd.units.values())
    if (!places.has(unit[internal].aim)) places.set(unit[internal].aim, places.size);
  numbers.push(WASM.hash, crowd.nextId, places.size);
  for (const aim of places.keys()) for (const number of describeAim(aim, refer)) numbers.push(number);

  const { ints, doubles } = views();
  const { at, previous, heading, credit } = layout();
  numbers.push(crowd.units.size);
  for (const unit of crowd.units.values()) {
    const { id, address, aim, speed } = unit[internal];
    numbers.push(id, places.get(aim) as number, ints[(address + at) >>> 2], ints[(address + heading) >>> 2]);
    numbers.push(speed, doubles[(address + credit) >>> 3], ints[(address + previous) >>> 2]);
  }
  return numbers;
}

export function saveCrowd(crowd: CrowdStore<Unit>, others: readonly (Pathfinder | Field)[]): Uint8Array<ArrayBuffer> {
  crowd.change(() => {
    crowd.aims.stopFollowingDisposed();
    crowd.aims.convoys.pace();
    crowd.noteEdits();
  });
  const numbers = describeCrowd(crowd, others);
  const recordsAt = HEADER_BYTES + NUMBER_BYTES * numbers.length;
  const bytes = attempt(() => {
    const count = kernels().transferCrowd(crowd.address, Transfer.Measure, 0, 2 ** 31 - 1);
    const first = staging(count);
    kernels().transferCrowd(crowd.address, Transfer.Save, first, count);
    const saved = new Uint8Array(recordsAt + WORD_BYTES * Math.ceil(count / WORD_BYTES));
    saved.set(views().bytes.subarray(first, first + count), recordsAt);
    new Int32Array(saved.buffer).set([MAGIC, VERSION, saved.length, 0, numbers.length, count]);
    return saved;
  }, null);
  new Float64Array(bytes.buffer, HEADER_BYTES, numbers.length).set(numbers);
  const words = new Int32Array(bytes.buffer);
  words[Header.Checksum] = hashWords(words.subarray(Header.Checksum + 1));
  return bytes;
}

function rejectSaved(fault: string): never {
  throw new RangeError(`the saved crowd ${fault}`);
}

/** Checks everything around the contents, in the order that gives the most telling error. */
function openEnvelope(saved: Uint8Array | ArrayBuffer): {
  version: number;
  numbers: Float64Array;
  records: Uint8Array;
} {
  if (!ArrayBuffer.isView(saved) && !isBuiltIn(saved, 'ArrayBuffer'))
    reject('bytes', saved, 'a Uint8Array or an ArrayBuffer');
  const given = ArrayBuffer.isView(saved)
    ? new Uint8Array(saved.buffer, saved.byteOffset, saved.byteLength)
    : new Uint8Array(saved);
  const { buffer, byteOffset, length } = given.byteOffset % NUMBER_BYTES === 0 ? given : given.slice();
  const words = new Int32Array(buffer, byteOffset, Math.floor(length / WORD_BYTES));
  if (words[Header.Magic] !== MAGIC) throw new RangeError('bytes is not a saved crowd: it lacks the magic number');
  if (length < HEADER_BYTES) rejectSaved(`is truncated: ${length} bytes are less than its header`);
  const [, version, stated, checksum, numberCount, recordBytes] = words.subarray(0, Header.Words);
  if (version > VERSION)
    rejectSaved(`has format version ${version}, newer than the ${VERSION} that this release reads: update sectorpath`);
  if (length !== stated)
    rejectSaved(
      `is ${length < stated ? 'truncated' : 'damaged'}: it has ${length} bytes, and its header says ${stated}`,
    );
  if (checksum >>> 0 !== hashWords(words.subarray(Header.Checksum + 1)))
    rejectSaved('is damaged: its checksum does not match');
  const recordsAt = HEADER_BYTES + NUMBER_BYTES * numberCount;
  if (version < 1 || numberCount < 0 || recordBytes < 0 || recordsAt + recordBytes > length)
    rejectSaved('is damaged: its header is wrong');
  return {
    version,
    numbers: new Float64Array(buffer, byteOffset + HEADER_BYTES, numberCount),
    records: new Uint8Array(buffer, byteOffset + recordsAt, recordBytes),
  };
}

/** Reads the numbers of a saved crowd, and checks each. */
class Reader {
  readonly #numbers: Float64Array;
  readonly #finder: Pathfinder;
  readonly #companions: readonly (Pathfinder | Field)[];
  readonly #matched = new Set<number>();
  #position = 0;

  constructor(numbers: Float64Array, finder: Pathfinder, others: readonly (Pathfinder | Field)[]) {
    this.#numbers = numbers;
    this.#finder = finder;
    this.#companions = listCompanions(finder, others);
  }

  number(name: string, min: number, max: number): number {
    const value = this.#numbers[this.#position++];
    return value >= min && value <= max ? value : rejectSaved(`is damaged: ${name} is ${value}`);
  }

  integer(name: string, min: number = 0, max: number = 2 ** 32): number {
    const value = this.number(name, min, max);
    return Number.isInteger(value) ? value : rejectSaved(`is damaged: ${name} is ${value}`);
  }

  /** A cell of the grid, or with a `min` of `NO_POINT` that. */
  point(name: string, min: number = 0): number {
    const { width, height } = this.#finder[internal].clearance.grid;
    const point = this.integer(name, min, toPoint(width - 1, height - 1));
    return point < 0 || toCell(point).x < width ? point : rejectSaved(`is damaged: ${name} is off the map`);
  }

  /** The pathfinder or field that the next numbers refer to, or `null` for none. */
  companion<Type extends typeof Pathfinder | typeof Field>(type: Type): InstanceType<Type> | null {
    const place = this.integer('a reference', NOTHING);
    if (place === NOTHING) return null;
    const fingerprint = this.integer('a fingerprint');
    const other = this.#companions[place];
    const name = place === 0 ? 'finder' : `others[${place - 1}]`;
    const what = type === Field ? 'field' : 'pathfinder';
    if (!(other instanceof type))
      throw new RangeError(
        `${name} must be a ${what}, as when the crowd was saved, but is ${other ? 'not' : 'missing'}`,
      );
    if (!this.#matched.has(place)) {
      const companion = other instanceof Field ? other[internal] : (other as Pathfinder);
      const { grid } = companion instanceof FieldStore ? companion.clearance : companion[internal].clearance;
      if (grid !== this.#finder[internal].clearance.grid)
        throw new RangeError(`${name} must be on the crowd's grid, but belongs to another grid`);
      if (fingerprintOf(companion) !== fingerprint) {
        throw new RangeError(
          `${name} does not match the ${what} that the crowd was saved with: its ${type === Field ? 'goals or ' : ''}options differ`,
        );
      }
      this.#matched.add(place);
    }
    return other as InstanceType<Type>;
  }
}

interface SavedAim {
  readonly finder: Pathfinder;
  readonly layer: number;
  readonly team: number;
  readonly command: Command;
  /** The id of the unit that it chases, or `NOTHING`. */
  readonly quarry: number;
  readonly shared: boolean;
  readonly marchShared: boolean;
}

function readAim(input: Reader, version: number): SavedAim {
  const finder = input.companion(Pathfinder) ?? rejectSaved('is damaged: an order has no pathfinder');
  const layer = input.integer('a layer', 0, LAYERS - 1);
  const team = input.integer('a team', MIN_TILE, MAX_TILE);
  const order: Order = input.integer('an order', Order.Stop, Order.Engage);
  const range = input.integer('a range', NO_RANGE, 2 * MAX_SIDE);
  const nearest = input.integer('a flag', 0, 1) === 1;
  const within = input.integer('a range', NO_RANGE, 2 * MAX_SIDE);
  const toward = input.point('a goal', NO_POINT);
  const shared = input.integer('a flag', 0, 1) === 1;
  const marchShared = input.integer('a flag', 0, 1) === 1;
  const minRange = version < 2 ? 0 : input.integer('a range', 0, Math.max(range, 0));
  const group = version < 2 ? 0 : input.integer('a group');
  const together = version >= 2 && input.integer('a flag', 0, Math.sign(group)) === 1;
  const sight = input.companion(Pathfinder);
  const field =
    order === Order.Follow ? (input.companion(Field) ?? rejectSaved('is damaged: an order has no field')) : null;
  const quarry = field ? NOTHING : input.integer('a quarry', order === Order.Chase ? 0 : NOTHING);
  const goals: number[] = [];
  for (let left = input.integer('a count'); left > 0; left--) goals.push(input.point('a goal'));
  const subject = field?.[internal] ?? null;
  const command = { order, goals, range, minRange, sight, nearest, subject, within, toward, group, together };
  return { finder, layer, team, command, quarry, shared, marchShared };
}

function restoreAim(crowd: CrowdStore<Unit>, saved: SavedAim, subject: Command['subject']): Aim {
  const aim = crowd.aims.find(saved.finder, saved.layer, saved.team, { ...saved.command, subject });
  if (saved.shared) crowd.aims.share(aim);
  if (saved.marchShared && aim.march !== null) crowd.aims.share(aim.march);
  return aim;
}

/** A unit that chases is stopped at first, since its quarry may come later. */
function readUnits(input: Reader, version: number, crowd: CrowdStore<Unit>): void {
  const savedAims: SavedAim[] = [];
  for (let left = input.integer('a count'); left > 0; left--) savedAims.push(readAim(input, version));
  const aims = savedAims.map((saved) =>
    attempt(() => {
      if (saved.command.order !== Order.Chase) return restoreAim(crowd, saved, saved.command.subject);
      return crowd.aims.find(saved.finder, saved.layer, saved.team, STOP);
    }, null),
  );
  const chasers: [Membership, SavedAim][] = [];
  const { credit, previous } = layout();
  for (let left = input.integer('a count'), id = -1; left > 0; left--) {
    id = input.integer('an id', id + 1, crowd.nextId - 1);
    const place = input.integer('an order', 0, aims.length - 1);
    const aim = aims[place];
    const point = input.point('a position');
    const heading = input.integer('a heading', 0, NO_DIRECTION);
    const speed = input.number('a speed', 0, MAX_SPEED);
    const { x, y } = toCell(point);
    const inside = x + aim.kind.size.width <= crowd.grid.width && y + aim.kind.size.height <= crowd.grid.height;
    if (!inside || !kernels().isFree(crowd.address, aim.kind.address, point, 0))
      rejectSaved('is damaged: a unit has no room');
    const ties = attempt(() => enlist(crowd, aim, id, point, heading, speed), null)[internal];
    views().doubles[(ties.address + credit) >>> 3] = input.number('a credit', 0, Infinity);
    views().ints[(ties.address + previous) >>> 2] = input.point('a position');
    if (savedAims[place].command.order === Order.Chase) chasers.push([ties, savedAims[place]]);
  }
  for (const [ties, saved] of chasers) {
    const quarry = crowd.units.get(saved.quarry) ?? rejectSaved('is damaged: a quarry is missing');
    attempt(() => crowd.aims.assign(ties, restoreAim(crowd, saved, quarry[internal])), null);
  }
}

function loadRecords(crowd: CrowdStore<Unit>, records: Uint8Array): void {
  const count = attempt(() => {
    const first = staging(records.length);
    views().bytes.set(records, first);
    return kernels().transferCrowd(crowd.address, Transfer.Load, first, records.length);
  }, null);
  if (count !== records.length) rejectSaved('is damaged: its records do not fit its units');
}

/** A saved crowd that is whole, and goes with its grid and pathfinder. */
export interface SavedCrowd {
  readonly congestion: number;
  /** Puts its units into a new crowd. */
  fill(crowd: CrowdStore<Unit>): void;
}

export function openSavedCrowd(
  bytes: Uint8Array | ArrayBuffer,
  finder: Pathfinder,
  others: readonly (Pathfinder | Field)[],
): SavedCrowd {
  const { version, numbers, records } = openEnvelope(bytes);
  if (!(finder instanceof Pathfinder)) reject('finder', finder, 'a Pathfinder');
  const input = new Reader(numbers, finder, others);
  const { grid } = finder[internal].clearance;
  const [width, height] = [input.integer('the width'), input.integer('the height')];
  if (width !== grid.width || height !== grid.height) {
    rejectSaved(
      `does not match the grid: it was on one of ${width} × ${height}, and finder's is ${grid.width} × ${grid.height}`,
    );
  }
  if (input.integer('a fingerprint') !== fingerprintOfGrid(grid)) {
    rejectSaved('does not match the grid: its tiles, links, edges or one-way cells differ');
  }
  input.companion(Pathfinder);
  return {
    congestion: input.number('the congestion', 0, MAX_TILE_COST),
    fill(crowd: CrowdStore<Unit>): void {
      const sameKernels = input.integer('a fingerprint') === WASM.hash;
      crowd.nextId = input.integer('the next id', 0, 2 ** 31 - 1);
      readUnits(input, version, crowd);
      crowd.change(() => crowd.aims.convoys.pace());
      if (sameKernels) loadRecords(crowd, records);
    },
  };
}
