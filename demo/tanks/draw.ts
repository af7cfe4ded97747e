import type { Grid } from 'sectorpath';
import { BRICK, STEEL, TANK } from '../../scenes/arena.js';
import { COLOURS, fillCircle, strokeLattice, strokeRoutes } from '../shared/drawing.js';
import type { Game } from './game.js';
import type { Tank } from './tank.js';

/** x, y, width and height. */
type Rectangle = readonly [number, number, number, number];

/** The layers of each kind of wall: the rectangles that a colour fills in every cell. */
const WALL_LAYERS: readonly { tile: number; colour: string; parts: Rectangle[] }[] = [
  { tile: STEEL, colour: '#3c4860', parts: [[0, 0, 1, 1]] },
  { tile: STEEL, colour: '#64748f', parts: [[0.08, 0.08, 0.8, 0.8]] },
  { tile: BRICK, colour: '#4a2820', parts: [[0, 0, 1, 1]] },
  {
    tile: BRICK,
    colour: '#c06a45',
    parts: [
      [0.05, 0.05, 0.9, 0.4],
      [0, 0.55, 0.45, 0.4],
      [0.55, 0.55, 0.45, 0.4],
    ],
  },
];

function drawArena(context: CanvasRenderingContext2D, grid: Grid): void {
  context.fillStyle = COLOURS.ground;
  context.fillRect(0, 0, grid.width, grid.height);
  strokeLattice(context, grid, 4, { colour: '#ffffff0a', width: 0.08 });
  for (const { tile, colour, parts } of WALL_LAYERS) {
    context.fillStyle = colour;
    for (let y = 0; y < grid.height; y++) {
      for (let x = 0; x < grid.width; x++) {
        if (grid.get(x, y) !== tile) continue;
        for (const [left, top, width, height] of parts) context.fillRect(x + left, y + top, width, height);
      }
    }
  }
}

function drawTank(context: CanvasRenderingContext2D, { middle, angle }: Tank, colour: string): void {
  context.save();
  context.translate(middle.x, middle.y);
  context.rotate(angle);
  context.fillStyle = `${colour}90`;
  for (const top of [-1.4, 0.8]) {
    for (let link = 0; link < 5; link++) context.fillRect(-1.4 + link * 0.57, top, 0.46, 0.6);
  }
  context.fillStyle = colour;
  context.fillRect(-1.15, -0.85, 2.2, 1.7);
  fillCircle(context, { x: -0.1, y: 0 }, 0.62, `${COLOURS.ink}b0`);
  context.fillStyle = '#ffffff';
  context.fillRect(0, -0.16, 1.7, 0.32);
  fillCircle(context, { x: -0.1, y: 0 }, 0.36, '#ffffff');
  context.restore();
}

export function drawGame(context: CanvasRenderingContext2D, game: Game): void {
  drawArena(context, game.grid);
  if (game.shield > 0) fillCircle(context, game.player.middle, 2.4, `${COLOURS.mint}30`);
  for (const tank of [...game.bots, game.player]) {
    const colour = tank === game.player ? COLOURS.mint : COLOURS.coral;
    const route = [tank.cell, ...tank.route];
    strokeRoutes(context, [route.reverse()], TANK.size, { colour: `${colour}a0`, width: 0.2, dashed: true });
    drawTank(context, tank, colour);
  }
  for (const shell of game.shells) fillCircle(context, shell, 0.36, shell.friendly ? '#ffffff' : COLOURS.amber);
  for (const blast of game.blasts) {
    context.globalAlpha = 1 - blast.age;
    fillCircle(context, blast, blast.radius * (0.4 + 0.6 * blast.age), COLOURS.amber);
  }
  context.globalAlpha = 1;
}
