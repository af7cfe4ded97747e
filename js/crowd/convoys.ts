// The speeds of units that move `together`. The kernels know only the speed that each really has.
import { kernels } from '../engine/runtime.js';

/** A unit, as its convoy sees it. */
export interface Traveller {
  readonly address: number;
  /** Its own speed. */
  readonly speed: number;
}

export class Convoys {
  readonly #crowd: number;
  /** The name of each unit's group. */
  readonly #groups = new Map<Traveller, number>();
  #changed = false;

  constructor(crowd: number) {
    this.#crowd = crowd;
  }

  /** Call it whenever a unit's order or speed has changed, or it has been removed. `group` is 0 for none. */
  note(unit: Traveller, group: number): void {
    const wasIn = this.#groups.delete(unit);
    if (group !== 0) this.#groups.set(unit, group);
    this.#changed ||= wasIn || group !== 0;
    if (wasIn && unit.address !== 0) kernels().setSpeed(this.#crowd, unit.address, unit.speed);
  }

  /** Gives each the speed of the slowest in its group. One that cannot move at all is left behind. */
  pace(): void {
    if (!this.#changed) return;
    const paces = new Map<number, number>();
    for (const [{ speed }, group] of this.#groups)
      paces.set(group, Math.min(paces.get(group) ?? Infinity, speed || Infinity));
    for (const [{ address, speed }, group] of this.#groups) {
      kernels().setSpeed(this.#crowd, address, Math.min(speed, paces.get(group) as number));
    }
    this.#changed = false;
  }
}
