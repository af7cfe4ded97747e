// The controls that bring maps in and out: samples, files, and the browser's storage.
import { Controls, create, find } from '../shared/dom.js';
import type { Notice } from '../shared/notice.js';
import { showLegend, showSource } from './files/choices.js';
import { exportGrid } from './files/legend.js';
import type { NamedFile } from './files/named-file.js';
import { Opener } from './files/opener.js';
import { writeScene } from './files/scene-file.js';
import { savedScene, saveScene } from './files/storage.js';
import type { Model } from './model.js';
import { SAMPLES } from './samples.js';
import type { Scene } from './scene.js';

function onDroppedFiles(root: HTMLElement, open: (files: File[]) => void): void {
  root.addEventListener('dragover', (event) => {
    event.preventDefault();
    root.classList.add('dropping');
  });
  root.addEventListener('dragleave', () => root.classList.remove('dropping'));
  root.addEventListener('drop', (event) => {
    event.preventDefault();
    root.classList.remove('dropping');
    open([...(event.dataTransfer?.files ?? [])]);
  });
}

async function load(file: File): Promise<NamedFile> {
  return { name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) };
}

function download(content: BlobPart, name: string): void {
  const href = URL.createObjectURL(new Blob([content]));
  create('a', { href, download: name }).click();
  URL.revokeObjectURL(href);
}

export class MapPanel {
  readonly #controls: Controls;
  readonly #model: Model;
  readonly #notice: Notice;
  readonly #opener: Opener;
  #shown?: Scene;

  constructor(root: HTMLElement, model: Model, notice: Notice) {
    const controls = new Controls(root);
    this.#controls = controls;
    this.#model = model;
    this.#notice = notice;
    this.#opener = new Opener(model, (question) => prompt(question));

    const picker = find(root, '[name="files"]', HTMLInputElement);
    onDroppedFiles(root, (files) => this.#open(files));
    controls.on('open', 'click', () => picker.click());
    controls.on('files', 'change', () => {
      this.#open([...(picker.files ?? [])]);
      picker.value = '';
    });

    const samples = find(root, '[name="sample"]', HTMLSelectElement);
    samples.append(...Object.keys(SAMPLES).map((name) => new Option(name)));
    controls.on('sample', 'change', () => {
      notice.show(this.#opener.replace(SAMPLES[samples.value]()));
      samples.value = '';
    });

    controls.on('download', 'click', () => download(writeScene(model.scene), 'scene.json'));
    controls.on('export', 'click', () => notice.report(() => this.#export(), 'Could not export'));
    controls.on('save', 'click', () => notice.report(() => this.#save(), 'Could not save'));
    controls.on('reload', 'click', () => notice.report(() => this.#reload(), 'Could not reload'));
  }

  show(scene: Scene): void {
    if (scene.source !== this.#shown?.source) this.#showSource();
    if (scene.legend !== this.#shown?.legend) {
      showLegend(this.#controls, scene.legend, (meaning) => this.#model.setMeaning(meaning));
    }
    this.#controls.show({ 'map-size': `${scene.grid.width} × ${scene.grid.height}` });
    this.#shown = scene;
  }

  #showSource(): void {
    showSource(this.#controls, this.#model.scene.source, async (chosen) => {
      await this.#notice.report(() => this.#opener.choose(chosen));
      // After a failure, the lists go back to what is open.
      this.#showSource();
    });
  }

  async #open(files: File[]): Promise<void> {
    if (files.length === 0) return;
    await this.#notice.report(async () => this.#opener.open(await Promise.all(files.map(load))));
    // The lists of the file come into sight, on a phone as well.
    this.show(this.#model.scene);
    this.#controls.set('panel', 'map');
    this.#controls.readout('choices').scrollIntoView({ block: 'nearest' });
  }

  #export(): string {
    const { bytes, news } = exportGrid(this.#model.scene);
    download(bytes, 'map.grid');
    return news;
  }

  #save(): string {
    saveScene(this.#model.scene);
    return 'Saved in this browser. Reload brings this version back';
  }

  #reload(): string {
    const scene = savedScene();
    if (scene) this.#model.open(scene);
    return scene ? 'Reloaded the saved map' : 'Nothing is saved yet';
  }
}
