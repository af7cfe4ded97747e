import type { Unit } from 'sectorpath';
import type { Point } from '../shared/cells.js';
import { COLOURS, strokeRoutes } from '../shared/drawing.js';
import type { Commander } from './commander.js';
import { ARCHER, GIANT, GIANT_SIDE, SOLDIER, type Troop } from './troops.js';
import { ARROW_TICKS, type War } from './war.js';

/** Each troop's colour in the blue army, in the red, and when it is selected. */
const TROOP_COLOURS = new Map<Troop, readonly string[]>([
  [SOLDIER, ['#3f9bf5', '#f5566a', '#2fcf9e']],
  [ARCHER, ['#c3ecff', '#ffcf9e', '#d2ffee']],
  [GIANT, [COLOURS.blue, COLOURS.coral, COLOURS.mint]],
]);
const SELECTED = 2;
/** From this many CSS pixels a cell, there is room for a gap between neighbours. */
const GAPPED_SCALE = 4;
/** In CSS pixels. A unit that is drawn any smaller fades into the ground. */
const SMALLEST_SIDE = 1.6;

function between(from: Point, to: Point, share: number): Point {
  return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
}

export class Painter {
  readonly #war: War;

  constructor(war: War) {
    this.#war = war;
  }

  /** `scale` is CSS pixels a cell. */
  draw(context: CanvasRenderingContext2D, commander: Commander, scale: number): void {
    const { ground, armies } = this.#war;
    ground.draw(context);
    for (const [team, army] of armies.entries()) this.#drawUnits(context, army, team, scale);
    this.#drawUnits(context, commander.selection, SELECTED, scale);
    this.#drawArrows(context, scale);
    drawOrders(context, commander, scale);
  }

  #drawUnits(context: CanvasRenderingContext2D, units: Iterable<Unit>, look: number, scale: number): void {
    const inset = scale >= GAPPED_SCALE ? 0.1 : Math.min(0, (1 - SMALLEST_SIDE / scale) / 2);
    // Changing the colour costs more than another pass.
    for (const [troop, colours] of TROOP_COLOURS) {
      const side = (troop === GIANT ? GIANT_SIDE : 1) - 2 * inset;
      context.fillStyle = colours[look];
      for (const unit of units) {
        if (this.#war.troopOf(unit) !== troop) continue;
        const { x, y } = between(unit.previous, unit, unit.progress);
        context.fillRect(x + inset, y + inset, side, side);
      }
    }
  }

  #drawArrows(context: CanvasRenderingContext2D, scale: number): void {
    const { arrows, tally } = this.#war;
    const shafts = arrows.map(({ from, to, tick }) =>
      [0, 2].map((ahead) => between(from, to, Math.min((tally.ticks - tick + ahead) / ARROW_TICKS, 1))),
    );
    strokeRoutes(context, shafts, 1, { colour: '#ffffffd0', width: 1 / scale });
  }
}

function drawOrders(context: CanvasRenderingContext2D, { box, flag }: Commander, scale: number): void {
  context.lineWidth = 2 / scale;
  if (flag) {
    context.strokeStyle = flag.order === 'attack' ? COLOURS.amber : COLOURS.mint;
    context.beginPath();
    context.arc(flag.cell.x + 0.5, flag.cell.y + 0.5, 9 / scale, 0, 2 * Math.PI);
    context.stroke();
  }
  if (box) {
    const [first, last] = box;
    context.beginPath();
    context.rect(first.x, first.y, last.x - first.x, last.y - first.y);
    Object.assign(context, { strokeStyle: COLOURS.mint, fillStyle: `${COLOURS.mint}20` });
    context.fill();
    context.stroke();
  }
}
