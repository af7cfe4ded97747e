import { cellOf } from '../shared/cells.js';
import { Curtain } from '../shared/curtain.js';
import { Controls, find } from '../shared/dom.js';
import { formatCount } from '../shared/format.js';
import { animatedView, type View } from '../shared/view.js';
import { Viewport } from '../shared/viewport.js';
import { drawGame } from './draw.js';
import { Game } from './game.js';
import { Pad } from './pad.js';

export function createView(root: HTMLElement): View {
  const controls = new Controls(root);
  const viewport = new Viewport(find(root, 'canvas', HTMLCanvasElement));
  const pad = new Pad(controls, (action) => game.tap(action));
  const curtain = new Curtain(root, () => {
    game = new Game();
  });
  let game = new Game();

  viewport.fit(game.grid);
  viewport.canvas.addEventListener('pointerdown', ({ clientX, clientY }) => {
    game.driveTo(cellOf(viewport.pointAt({ x: clientX, y: clientY })));
  });

  function onFrame(seconds: number): void {
    if (curtain.phase === 'playing') {
      game.advance(seconds, pad.read());
      viewport.invalidate();
      if (game.lives <= 0) curtain.fall('They got you', `Your score is ${game.score}.`);
    }
    if (viewport.changed) drawGame(viewport.beginFrame(), game);
    pad.show();
    const { cell, heading } = game.player;
    viewport.canvas.ariaLabel = `The arena. Your tank is at ${cell.x}, ${cell.y}, facing ${heading}.`;
    controls.show({
      score: formatCount(game.score),
      lives: formatCount(game.lives),
      bricks: formatCount(game.bricksDown),
      routes: formatCount(game.routesPlanned),
    });
  }

  return animatedView(onFrame, (hidden) => {
    curtain.listen(hidden);
    // A loser is often still firing. Space must then neither scroll the page nor press Play before the score is read.
    pad.listen(hidden, () => curtain.phase !== 'ready');
  });
}
