import type { Point } from '../shared/cells.js';
import { Controls, find } from '../shared/dom.js';
import { formatBytes, formatCount, formatTime } from '../shared/format.js';
import { attachGestures, attachZoomButtons, type Drag, SLOP } from '../shared/gestures.js';
import { Notice } from '../shared/notice.js';
import { READOUT_SECONDS, Stopwatch } from '../shared/timing.js';
import { animatedView, type View } from '../shared/view.js';
import { Viewport } from '../shared/viewport.js';
import { Commander, HOW_TO_COMMAND } from './commander.js';
import { Painter } from './draw.js';
import type { Formation } from './formation.js';
import { Timeline } from './timeline.js';
import { BLUE, type Order, RED, TICKS_PER_SECOND, War } from './war.js';

const TICK_SECONDS = 1 / TICKS_PER_SECOND;

/** A war, and all that lasts as long as it does. */
interface Round {
  readonly war: War;
  readonly timeline: Timeline;
  readonly commander: Commander;
  readonly painter: Painter;
  readonly drawingTime: Stopwatch;
}

class Battle {
  readonly #controls: Controls;
  readonly #viewport: Viewport;
  readonly #notice: Notice;
  readonly #cancelDrag: () => void;
  #round: Round;
  #paused = false;
  #untilTick = 0;
  #untilReadout = 0;

  constructor(root: HTMLElement) {
    const controls = new Controls(root);
    this.#controls = controls;
    this.#viewport = new Viewport(find(root, 'canvas', HTMLCanvasElement));
    this.#notice = new Notice(controls.readout('notice'));
    this.#round = this.#newRound();

    this.#cancelDrag = attachGestures(this.#viewport, (point) => this.#beginDrag(point));
    attachZoomButtons(this.#viewport, controls);
    controls.on('units', 'change', () => this.#restart());
    controls.on('restart', 'click', () => {
      this.#restart();
      this.#pause(false);
    });
    controls.on('pause', 'click', () => this.#pause(!this.#paused));
    controls.on('rewind', 'click', () => this.#rewind());
    controls.on('select-all', 'click', () => this.#round.commander.select());
    controls.on('charge', 'click', () => this.#round.commander.charge());
    // Any of these may have changed what is shown, even in a pause.
    for (const event of ['click', 'change', 'lostpointercapture']) root.addEventListener(event, () => this.#refresh());
    root.addEventListener('pointermove', ({ buttons }) => buttons !== 0 && this.#viewport.invalidate());
  }

  onFrame(seconds: number): void {
    const { war, painter, commander, drawingTime } = this.#round;
    const viewport = this.#viewport;
    // At most one tick a frame: a slow machine gets a slower battle, not a backlog.
    this.#untilTick = Math.max(this.#untilTick - seconds, -TICK_SECONDS);
    if (this.#untilTick <= 0 && !this.#paused && !war.isOver) this.#tick();
    if (viewport.changed) drawingTime.time(() => painter.draw(viewport.beginFrame(), commander, viewport.scale));
    this.#controls.show({ units: formatCount(Number(this.#controls.get('units'))) });
    this.#untilReadout -= seconds;
    if (this.#untilReadout <= 0) this.#refresh();
  }

  #tick(): void {
    const { war, timeline } = this.#round;
    const { breaches } = war.tally;
    this.#untilTick += TICK_SECONDS;
    war.tick();
    timeline.record();
    if (war.tally.breaches > breaches) this.#notice.show('Red could not get round, and has broken through a wall');
    this.#viewport.invalidate();
  }

  #newRound(): Round {
    const war = new War(Number(this.#controls.get('units')));
    const commander = new Commander(war, (news) => this.#notice.show(news));
    this.#viewport.fit(war.ground.grid);
    this.#notice.show(HOW_TO_COMMAND);
    return { war, timeline: new Timeline(war), commander, painter: new Painter(war), drawingTime: new Stopwatch() };
  }

  #restart(): void {
    this.#cancelDrag();
    this.#round.war.dispose();
    this.#round = this.#newRound();
  }

  #pause(paused: boolean): void {
    this.#paused = paused;
    this.#controls.button('pause').textContent = paused ? 'Resume' : 'Pause';
  }

  #rewind(): void {
    const { timeline, commander } = this.#round;
    this.#cancelDrag();
    this.#notice.show(timeline.rewind());
    commander.flag = undefined;
  }

  #beginDrag(point: Point): Drag | undefined {
    const { commander } = this.#round;
    const tool = this.#controls.get('tool');
    if (tool === 'pan') return undefined;
    if (tool === 'wall' || tool === 'erase') return commander.build(tool === 'wall');
    const formation = this.#controls.get('formation') as Formation;
    return commander.command(tool as Order, formation, point, SLOP / this.#viewport.scale);
  }

  #refresh(): void {
    const { war, timeline, commander, drawingTime } = this.#round;
    this.#untilReadout = READOUT_SECONDS;
    this.#viewport.invalidate();
    this.#controls.readout('curtain').hidden = !war.isOver;
    this.#controls.show({
      headline: war.armies[BLUE].size > 0 ? 'Blue holds the field' : 'Red holds the field',
      blue: formatCount(war.armies[BLUE].size),
      red: formatCount(war.armies[RED].size),
      selected: formatCount(commander.selection.length),
      walls: formatCount(war.tally.wallsDrawn),
      tick: formatCount(war.tally.ticks),
      saved: formatBytes(timeline.latest.crowd.length),
      engine: formatTime(war.engineTime.mean),
      drawing: formatTime(drawingTime.mean),
    });
  }
}

export function createView(root: HTMLElement): View {
  const battle = new Battle(root);
  return animatedView((seconds) => battle.onFrame(seconds));
}
