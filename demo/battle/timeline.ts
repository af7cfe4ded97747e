// Saves a war as it goes, so that it can be wound back.
import { least } from '../shared/cells.js';
import { formatCount } from '../shared/format.js';
import { type SavedWar, TICKS_PER_SECOND, type War } from './war.js';

const SAVE_TICKS = 2 * TICKS_PER_SECOND;
/** A save that is younger than this is skipped, so that each press goes back by a stretch that can be seen. */
const LEAST_REWIND_TICKS = TICKS_PER_SECOND;
const MOST_BYTES = 128e6;

interface Entry {
  readonly save: SavedWar;
  /** Whether the save that came next has been given up. */
  isBeforeGap: boolean;
}

function ticksOf({ save }: Entry): number {
  return save.tally.ticks;
}

export class Timeline {
  readonly #war: War;
  readonly #mostBytes: number;
  /** Oldest first. */
  readonly #entries: Entry[];

  constructor(war: War, mostBytes: number = MOST_BYTES) {
    this.#war = war;
    this.#mostBytes = mostBytes;
    this.#entries = [{ save: war.save(), isBeforeGap: false }];
  }

  get latest(): SavedWar {
    return this.#entries[this.#entries.length - 1].save;
  }

  get #bytes(): number {
    return this.#entries.reduce((sum, { save }) => sum + save.crowd.length + save.tiles.length, 0);
  }

  /** Call it after each tick. A save that falls due in mid-stroke waits, since it would keep half a wall. */
  record(): void {
    const war = this.#war;
    if (war.isBuilding || war.tally.ticks - this.latest.tally.ticks < SAVE_TICKS) return;
    this.#entries.push({ save: war.save(), isBeforeGap: false });
    while (this.#entries.length > 2 && this.#bytes > this.#mostBytes) this.#thin();
  }

  /** Returns the news. */
  rewind(): string {
    const entries = this.#entries;
    const { ticks } = this.#war.tally;
    if (ticks === 0) return 'This is the start';
    if (ticks - this.latest.tally.ticks < LEAST_REWIND_TICKS && entries.length > 1) entries.pop();
    const entry = entries[entries.length - 1];
    this.#war.restore(entry.save);
    const seconds = formatCount(Math.max((ticks - ticksOf(entry)) / TICKS_PER_SECOND, 1));
    const news = `Went back ${seconds} s, to ${entries.length > 1 ? `tick ${formatCount(ticksOf(entry))}` : 'the start'}`;
    const why = entry.isBeforeGap ? '. The saves in between were given up, to spare memory' : '';
    entry.isBeforeGap = false;
    return news + why;
  }

  /** Gives up the save that leaves the shortest gap for its age, so that saves grow sparser toward the start. */
  #thin(): void {
    const entries = this.#entries;
    const now = this.#war.tally.ticks;
    const index = least(
      [...entries.keys()].slice(1, -1),
      (i) => (ticksOf(entries[i + 1]) - ticksOf(entries[i - 1])) / (now - ticksOf(entries[i])),
    );
    entries[index - 1].isBeforeGap = true;
    entries.splice(index, 1);
  }
}
