import { COLOURS, fillCircle, strokeRoutes } from '../shared/drawing.js';
import type { Sight } from '../shared/viewport.js';
import { type Flash, type Game, HERO } from './game.js';
import { MONSTERS } from './monsters.js';

/** In CSS pixels. Below this radius a square passes for a disc, and is drawn several times as fast. */
const ROUND_RADIUS = 2;
/** In cells. */
const GEM_SIDE = 0.3;

function drawHorde(
  context: CanvasRenderingContext2D,
  { enemies }: Game,
  { scale, visible: [first, last] }: Sight,
): void {
  // Changing the colour costs more than another pass.
  for (const kind of MONSTERS) {
    const radius = 0.9 * kind.radius;
    context.fillStyle = kind.colour;
    for (const [enemy, { monster }] of enemies) {
      if (monster !== kind) continue;
      const { x, y } = enemy;
      if (x + radius < first.x || x - radius > last.x || y + radius < first.y || y - radius > last.y) continue;
      if (radius * scale < ROUND_RADIUS) {
        context.fillRect(x - radius, y - radius, 2 * radius, 2 * radius);
      } else {
        context.beginPath();
        context.arc(x, y, radius, 0, 2 * Math.PI);
        context.fill();
      }
    }
  }
}

function drawGems(context: CanvasRenderingContext2D, { gems }: Game): void {
  context.fillStyle = COLOURS.blue;
  for (const { x, y } of gems) context.fillRect(x - GEM_SIDE / 2, y - GEM_SIDE / 2, GEM_SIDE, GEM_SIDE);
}

function drawFlash(context: CanvasRenderingContext2D, { from, end, radius, age }: Flash, scale: number): void {
  context.globalAlpha = 1 - age;
  if (end) {
    strokeRoutes(context, [[from, end]], 0, { colour: COLOURS.mint, width: 1.5 / scale });
    fillCircle(context, end, radius * (1 + age), '#ffffff');
  } else {
    fillCircle(context, from, radius * (0.6 + 0.4 * Math.sqrt(age)), `${COLOURS.mint}50`);
    Object.assign(context, { strokeStyle: COLOURS.mint, lineWidth: 2.5 / scale });
    context.stroke();
  }
  context.globalAlpha = 1;
}

/** The ring round the hero is as whole as its health, and marks it out at any zoom. */
function drawHero(context: CanvasRenderingContext2D, { hero, health }: Game, scale: number): void {
  fillCircle(context, hero, Math.max(hero.radius, 3 / scale), '#ffffff');
  context.beginPath();
  context.arc(hero.x, hero.y, hero.radius + 5 / scale, -Math.PI / 2, Math.PI * ((2 * health) / HERO.health - 0.5));
  Object.assign(context, { strokeStyle: COLOURS.mint, lineWidth: 3 / scale });
  context.stroke();
}

export function drawGame(context: CanvasRenderingContext2D, game: Game, sight: Sight): void {
  game.ground.draw(context);
  drawGems(context, game);
  drawHorde(context, game, sight);
  for (const flash of game.flashes) drawFlash(context, flash, sight.scale);
  drawHero(context, game, sight.scale);
}
