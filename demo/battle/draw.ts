import type { Unit } from 'sectorpath';
import { between, type Point } from '../shared/cells.js';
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
/** More routes than this are a smear, so those of a large selection are thinned out. */
const MOST_ROUTES = 64;

function glidingAt(unit: Unit): Point {
  return between(unit.previous, unit, unit.progress);
}

export class Painter {
  readonly #war: War;

  constructor(war: War) {
    this.#war = war;
  }

  /** `scale` is CSS pixels a cell. */
  draw(context: CanvasRenderingContext2D, commander: Commander, scale: number): void {
    const { ground, armies } = this.#war;
    const { selection } = commander;
    ground.draw(context);
    drawRoutes(context, selection, scale);
    for (const [team, army] of armies.entries()) this.#drawUnits(context, army, team, scale);
    this.#drawUnits(context, selection, SELECTED, scale);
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
        const { x, y } = glidingAt(unit);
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

function drawRoutes(context: CanvasRenderingContext2D, units: readonly Unit[], scale: number): void {
  const walking = units.filter(({ state }) => state === 'moving');
  const stride = Math.ceil(walking.length / MOST_ROUTES);
  const stroke = { colour: `${COLOURS.mint}60`, width: 1 / scale };
  for (const unit of walking.filter((_, index) => index % stride === 0))
    strokeRoutes(context, [[glidingAt(unit), unit, ...unit.route()]], unit.size.width, stroke);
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
