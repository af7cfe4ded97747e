import type { Point } from '../shared/cells.js';
import { Controls, create, find, swatch } from '../shared/dom.js';
import { attachGestures, attachZoomButtons, type Drag, IS_TOUCH } from '../shared/gestures.js';
import { Notice } from '../shared/notice.js';
import { animatedView, type View } from '../shared/view.js';
import { Viewport } from '../shared/viewport.js';
import { attachAgentPanel, showAgent } from './agent-panel.js';
import { BRUSHES, dragEnd, TILE_SWITCH } from './brushes.js';
import { Derived } from './derived.js';
import { Draft } from './files/storage.js';
import type { Illustration } from './layer.js';
import { MapPanel } from './map-panel.js';
import { Markers } from './markers.js';
import { Model } from './model.js';
import { describeResults } from './results.js';
import { Router } from './router.js';
import { SAMPLES } from './samples.js';
import type { Scene } from './scene.js';
import { PATH_STAGE, type Stage } from './stages.js';
import { attachStepper } from './stepper.js';

/** After this long without a change, the visitor is taken to rest, and slow work is done. */
const REST_SECONDS = 0.3;
/** On a touch screen a swipe is most often meant to scroll, so nothing paints until a brush is chosen. */
const FIRST_BRUSH = IS_TOUCH ? 'Pan' : BRUSHES[0].name;
const WELCOME = IS_TOUCH ? 'Drag S or G, or choose a brush and draw' : 'Drag S or G, or draw a wall across the path';

function firstScene(notice: Notice): Scene {
  try {
    const kept = Draft.read();
    notice.show(kept ? 'Your map is as you left it' : WELCOME);
    if (kept) return kept;
  } catch (error) {
    notice.fail(error, 'Could not bring back your map');
  }
  return SAMPLES.Ruins();
}

function brushChoices(): HTMLElement[] {
  const choice = (value: string, ...label: (Node | string)[]): HTMLElement =>
    create('label', {}, create('input', { type: 'radio', name: 'brush', value }), ...label);
  const brushes = BRUSHES.map(({ name, price, colour, thin }) =>
    choice(name, colour ? swatch(colour, thin) : '', name, price ? create('small', {}, price) : ''),
  );
  return [choice('Pan', 'Pan'), ...brushes];
}

class Editor {
  readonly #controls: Controls;
  readonly #viewport: Viewport;
  readonly #notice: Notice;
  readonly #model: Model;
  readonly #markers: Markers;
  readonly #mapPanel: MapPanel;
  readonly #draft: Draft;
  readonly #illustration: Derived<Illustration>;
  readonly #portal: Router;
  readonly #cheapest: Router;
  #stage: Stage = PATH_STAGE;
  #stageSeconds = 0;
  #stillSeconds = 0;
  #shownScene?: Scene;
  #shownRevision?: number;

  constructor(root: HTMLElement) {
    const controls = new Controls(root);
    this.#controls = controls;
    this.#viewport = new Viewport(find(root, 'canvas', HTMLCanvasElement));
    this.#notice = new Notice(controls.readout('notice'));
    const model = new Model(firstScene(this.#notice));
    this.#model = model;
    this.#markers = new Markers(controls, model, this.#viewport);
    this.#mapPanel = new MapPanel(root, model, this.#notice);
    this.#draft = new Draft(model, this.#notice);
    this.#illustration = new Derived(() => this.#stage.illustrate(model, this.#portal.result?.path ?? null));
    this.#portal = new Router(model, false);
    this.#cheapest = new Router(model, true);

    controls.readout('brushes').append(...brushChoices());
    controls.set('brush', FIRST_BRUSH);
    controls.on('undo', 'click', () => model.history.undo());
    controls.on('redo', 'click', () => model.history.redo());
    attachGestures(this.#viewport, (point) => this.#beginDrag(point));
    attachZoomButtons(this.#viewport, controls);
    attachAgentPanel(controls, model);
    attachStepper(controls, PATH_STAGE, (stage) => {
      this.#stage = stage;
      this.#stageSeconds = 0;
      this.#illustration.discard();
    });
  }

  onKey(event: KeyboardEvent): void {
    const key = event.key.toLowerCase();
    const isShortcut = key === 'z' ? event.ctrlKey || event.metaKey : key === 'y' && event.ctrlKey;
    if (!isShortcut) return;
    event.preventDefault();
    this.#model.history[key === 'y' || event.shiftKey ? 'redo' : 'undo']();
  }

  onFrame(seconds: number): void {
    const { scene, revision, progress, history } = this.#model;
    this.#stageSeconds += seconds;
    this.#stillSeconds = revision === this.#shownRevision ? this.#stillSeconds + seconds : 0;
    if (revision !== this.#shownRevision) this.#viewport.invalidate();
    this.#shownRevision = revision;
    if (scene !== this.#shownScene) this.#showScene();
    const resting = this.#stillSeconds >= REST_SECONDS;
    if (resting && !history.isOpen) this.#draft.keep();
    if (progress === 1) this.#search(resting);
    this.#showReadouts();
    if (this.#viewport.changed || this.#stage.animated) this.#draw();
  }

  #beginDrag(point: Point): Drag | undefined {
    const end = this.#markers.endAt(point);
    const brush = [...BRUSHES, TILE_SWITCH].find(({ name }) => name === this.#controls.get('brush'));
    this.#notice.clear();
    if (end) return dragEnd(this.#model, end, point);
    const size = Number(this.#controls.get('brush-size'));
    return brush?.begin(this.#model, { point, size, tell: (news) => this.#notice.show(news) });
  }

  #showScene(): void {
    const { scene, picture } = this.#model;
    const before = this.#shownScene;
    this.#shownScene = scene;
    if (scene.grid !== before?.grid || scene.agent.layout !== before.agent.layout) {
      this.#viewport.fit(picture.tiling.extent);
      this.#illustration.discard();
      for (const router of [this.#portal, this.#cheapest]) router.result = undefined;
    }
    if (scene.source !== before?.source) {
      if (scene.source?.choice.walls === 'picked') this.#controls.set('brush', TILE_SWITCH.name);
      else if (this.#controls.get('brush') === TILE_SWITCH.name) this.#controls.set('brush', FIRST_BRUSH);
    }
    showAgent(this.#controls, scene.agent);
    this.#mapPanel.show(scene);
  }

  /** Brings the paths and the stage up to date, as far as that leaves a drag smooth. */
  #search(resting: boolean): void {
    for (const router of [this.#portal, this.#cheapest]) if (router.update(resting)) this.#viewport.invalidate();
    // A stage is told in terms of the portal route, so it follows that.
    const { result } = this.#portal;
    if (result && this.#illustration.update(result.revision, resting)) this.#viewport.invalidate();
  }

  #showReadouts(): void {
    const controls = this.#controls;
    const { history, revision } = this.#model;
    const [cheapest, portal] = [this.#cheapest.current, this.#portal.current];
    controls.show({
      ...describeResults(this.#model, cheapest, portal),
      'brush-size': controls.get('brush-size'),
      'stage-name': `${this.#stage.name}.`,
      caption: this.#illustration.value?.caption ?? '…',
    });
    controls.readout('results').ariaBusy = String(!cheapest || !portal || !this.#illustration.at(revision));
    controls.button('undo').disabled = !history.canUndo;
    controls.button('redo').disabled = !history.canRedo;
  }

  #draw(): void {
    const { picture } = this.#model;
    const { scale, visible } = this.#viewport;
    const frame = {
      scale,
      visible,
      seconds: this.#stageSeconds,
      cheapest: this.#cheapest.result?.path,
      isCheapestStale: this.#cheapest.current === undefined,
      portalPath: this.#portal.result?.path,
    };
    const context = this.#viewport.beginFrame();
    picture.drawGround(context, frame);
    for (const layer of this.#illustration.value?.layers ?? []) layer(context, frame);
    picture.drawEdges(context, frame);
    this.#markers.draw(context);
  }
}

export function createView(root: HTMLElement): View {
  const editor = new Editor(root);
  return animatedView(
    (seconds) => editor.onFrame(seconds),
    (signal) => addEventListener('keydown', (event) => editor.onKey(event), { signal }),
  );
}
