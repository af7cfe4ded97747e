// The visitor's hand on a war: which units are selected, and what a drag on the field does.
import type { Cell, Unit } from 'sectorpath';
import { type Box, boxHolds, brushStroke, cellOf, distance, type Point } from '../shared/cells.js';
import { formatCount } from '../shared/format.js';
import type { Drag } from '../shared/gestures.js';
import type { Formation } from './formation.js';
import { BLUE, type March, type Order, type War } from './war.js';

const BRUSH_SIDE = 3;
export const HOW_TO_COMMAND = 'Drag a box round blue troops, then press a place';

function boxBetween(a: Point, b: Point): Box {
  return [
    { x: Math.min(a.x, b.x), y: Math.min(a.y, b.y) },
    { x: Math.max(a.x, b.x), y: Math.max(a.y, b.y) },
  ];
}

function countUnits({ length }: readonly Unit[]): string {
  return length === 1 ? '1 unit' : `${formatCount(length)} units`;
}

export class Commander {
  /** The box that is being dragged. */
  box?: Box;
  /** Where the selected units were last sent. */
  flag?: March;
  readonly #war: War;
  readonly #tell: (news: string) => void;
  /** Ids, since they outlast a rewind and `Unit` objects do not. */
  #selected: number[] = [];

  constructor(war: War, tell: (news: string) => void) {
    this.#war = war;
    this.#tell = tell;
  }

  /** Those of the selected units that are alive. */
  get selection(): Unit[] {
    return this.#selected.flatMap((id) => this.#war.crowd.unit(id) ?? []);
  }

  /** Selects the blue units in a box, or all of them. */
  select(box?: Box): void {
    const middle = ({ x, y, size }: Unit): Point => ({ x: x + size.width / 2, y: y + size.height / 2 });
    const units = [...this.#war.armies[BLUE]].filter((unit) => !box || boxHolds(box, middle(unit)));
    this.#selected = units.map(({ id }) => id);
    this.flag = undefined;
    this.#tell(units.length > 0 ? `${countUnits(units)} selected. Press where they should go` : HOW_TO_COMMAND);
  }

  /** Sets the selected units on the nearest enemy, or the whole army if none is selected. */
  charge(): void {
    const units = this.selection.length > 0 ? this.selection : [...this.#war.armies[BLUE]];
    this.#war.charge(units);
    this.flag = undefined;
    this.#tell(`Charge: ${countUnits(units)}`);
  }

  /** A drag selects. A press, which strays by less than `slop` cells, gives the order. */
  command(order: Order, formation: Formation, pressed: Point, slop: number): Drag {
    const cancel = (): void => {
      this.box = undefined;
    };
    return {
      move: (_from, to): void => {
        if (this.box || distance(pressed, to) >= slop) this.box = boxBetween(pressed, to);
      },
      finish: (): void => {
        if (this.box) this.select(this.box);
        else this.#send(order, formation, cellOf(pressed));
        cancel();
      },
      cancel,
    };
  }

  /** Draws one wall, or erases walls. */
  build(raised: boolean): Drag {
    const war = this.#war;
    const strokes: Cell[][] = [];
    war.isBuilding = true;
    return {
      move: (from, to): void => {
        const cells = [...brushStroke(war.ground.grid, cellOf(from), cellOf(to), BRUSH_SIDE)];
        strokes.push(war.setWalls(cells, raised));
        if (raised && !cells.every((cell) => war.ground.isWall(cell)))
          this.#tell('Those troops have nowhere left to stand, so no wall rises on them');
      },
      finish(): void {
        if (raised && strokes.flat().length > 0) war.tally.wallsDrawn++;
        war.isBuilding = false;
      },
      cancel(): void {
        war.setWalls(strokes.flat(), !raised);
        war.isBuilding = false;
      },
    };
  }

  #send(order: Order, formation: Formation, cell: Cell): void {
    const units = this.selection;
    this.#war.send(units, order, cell, formation);
    this.flag = units.length > 0 ? { cell, order } : undefined;
    this.#tell(this.flag ? `${order === 'move' ? 'Move' : 'Attack-move'}: ${countUnits(units)}` : HOW_TO_COMMAND);
  }
}
