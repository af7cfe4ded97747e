import { brushStroke, cellOf, type Point } from '../shared/cells.js';
import { Curtain } from '../shared/curtain.js';
import { Controls, find } from '../shared/dom.js';
import { formatCount, formatTime } from '../shared/format.js';
import { attachGestures, attachZoomButtons, type Drag, IS_TOUCH } from '../shared/gestures.js';
import { type Action, Held } from '../shared/held.js';
import { Notice } from '../shared/notice.js';
import { READOUT_SECONDS, Stopwatch } from '../shared/timing.js';
import { animatedView, type View } from '../shared/view.js';
import { Viewport } from '../shared/viewport.js';
import { drawGame } from './draw.js';
import { Game } from './game.js';
import { Stick } from './stick.js';

/** A machine that takes longer over a frame gets a slower game. */
const LONGEST_TICK_SECONDS = 1 / 30;
/** Cells across the shorter side of the canvas, until the visitor zooms. */
const CELLS_IN_SIGHT = 60;
const BRUSH_SIDE = 2;
const HINTS: Readonly<Record<string, string>> = {
  run: 'Drag anywhere on the map to run',
  wall: 'Draw walls, and the horde finds its way round',
  erase: 'Drag over walls to take them away',
};

class Survivors {
  readonly #controls: Controls;
  readonly #viewport: Viewport;
  readonly #notice: Notice;
  readonly #curtain: Curtain;
  readonly #held = new Held();
  readonly #stick = new Stick();
  readonly #drawingTime = new Stopwatch();
  readonly #cancelDrag: () => void;
  #game: Game;
  #paused = false;
  #untilReadout = 0;

  constructor(root: HTMLElement) {
    const controls = new Controls(root);
    this.#controls = controls;
    this.#viewport = new Viewport(find(root, 'canvas', HTMLCanvasElement));
    this.#notice = new Notice(controls.readout('notice'));
    this.#game = this.#newGame();
    this.#curtain = new Curtain(root, () => {
      // A game that has not begun keeps the walls that were drawn for it.
      if (this.#game.seconds > 0) this.#restart();
      this.#pause(false);
    });
    this.#cancelDrag = attachGestures(this.#viewport, (point) => this.#beginDrag(point));
    attachZoomButtons(this.#viewport, controls);
    const showHint = (): void => this.#notice.show(HINTS[controls.get('swarm-tool')]);
    controls.set('swarm-tool', IS_TOUCH ? 'run' : 'wall');
    showHint();
    controls.on('swarm-tool', 'change', showHint);
    controls.on('enemies', 'change', () => this.#restart());
    controls.on('pause', 'click', () => this.#pause(!this.#paused));
  }

  get #isRunning(): boolean {
    return this.#curtain.phase === 'playing' && !this.#paused;
  }

  /** Where the keys and the stick send the hero. */
  get #way(): Point {
    const along = (less: Action, more: Action): number =>
      Number(this.#held.holds(more)) - Number(this.#held.holds(less));
    const { x, y } = this.#stick.tilt;
    return { x: x + along('left', 'right'), y: y + along('up', 'down') };
  }

  listen(signal: AbortSignal): void {
    this.#curtain.listen(signal);
    this.#held.listen(signal, ({ code }) => this.#isRunning && code !== 'Space');
  }

  onFrame(seconds: number): void {
    const viewport = this.#viewport;
    if (this.#isRunning && seconds > 0) this.#advance(Math.min(seconds, LONGEST_TICK_SECONDS));
    if (viewport.changed) this.#drawingTime.time(() => this.#draw());
    this.#controls.show({ enemies: formatCount(Number(this.#controls.get('enemies'))) });
    this.#untilReadout -= seconds;
    if (this.#untilReadout <= 0) this.#showReadouts();
  }

  #advance(seconds: number): void {
    const game = this.#game;
    game.advance(seconds, this.#way, this.#controls.get('swarm-mode') === 'survive');
    this.#viewport.follow(game.hero);
    if (game.health > 0) return;
    this.#showReadouts();
    this.#curtain.fall('Overrun', `You lasted ${formatCount(game.seconds)} s, and felled ${formatCount(game.kills)}.`);
  }

  #draw(): void {
    const { scale, visible } = this.#viewport;
    const context = this.#viewport.beginFrame();
    drawGame(context, this.#game, { scale, visible });
    this.#stick.draw(context, { scale, visible });
  }

  #newGame(): Game {
    const game = new Game(Number(this.#controls.get('enemies')));
    const viewport = this.#viewport;
    viewport.fit(game.ground.grid);
    viewport.zoom(
      Math.min(viewport.canvas.clientWidth, viewport.canvas.clientHeight) / CELLS_IN_SIGHT / viewport.scale,
    );
    return game;
  }

  #restart(): void {
    this.#cancelDrag();
    this.#game.dispose();
    this.#game = this.#newGame();
    this.#showReadouts();
  }

  #pause(paused: boolean): void {
    this.#paused = paused;
    this.#controls.button('pause').textContent = paused ? 'Resume' : 'Pause';
  }

  #beginDrag(pressed: Point): Drag {
    const tool = this.#controls.get('swarm-tool');
    if (tool === 'run') return this.#stick.grab(pressed, this.#viewport);
    const game = this.#game;
    const notice = this.#notice;
    const changed: Point[] = [];
    const setWalls = (cells: Iterable<Point>, raised: boolean): Point[] => {
      this.#viewport.invalidate();
      return game.setWalls(cells, raised);
    };
    // The map moves under a pointer that stands still, so a stroke goes on from its own last cell.
    let last = cellOf(pressed);
    return {
      move(_from, to): void {
        changed.push(...setWalls(brushStroke(game.ground.grid, last, cellOf(to), BRUSH_SIDE), tool === 'wall'));
        last = cellOf(to);
        if (game.stone === 0) notice.show('You are out of stone. Erase some walls to build others');
      },
      finish: () => undefined,
      cancel: () => setWalls(changed, tool !== 'wall'),
    };
  }

  #showReadouts(): void {
    const game = this.#game;
    const { x, y } = cellOf(game.hero);
    this.#untilReadout = READOUT_SECONDS;
    this.#viewport.canvas.ariaLabel = `The ruins. You are at ${x}, ${y}.`;
    this.#controls.show({
      health: formatCount(Math.ceil(game.health)),
      kills: formatCount(game.kills),
      horde: formatCount(game.enemies.size),
      engine: formatTime(game.engineTime.mean),
      level: formatCount(game.level),
      drawing: formatTime(this.#drawingTime.mean),
    });
  }
}

export function createView(root: HTMLElement): View {
  const survivors = new Survivors(root);
  return animatedView(
    (seconds) => survivors.onFrame(seconds),
    (hidden) => survivors.listen(hidden),
  );
}
