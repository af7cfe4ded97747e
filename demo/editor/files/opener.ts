// Opens the files that the visitor brings, together or one after another.
import { messageOf } from '../../shared/dom.js';
import type { Model } from '../model.js';
import type { Choice, Scene, Source } from '../scene.js';
import { baseName, type NamedFile, textOf } from './named-file.js';
import { isSceneFile, readScene } from './scene-file.js';
import { MissingFile, readSource, sourceOf } from './source.js';
import { isScenario, tripsOf, withTrip } from './trips.js';

/** By their names: files that are surely maps, then those that may well be, then any. */
const MAPS = [/\.(tmx|tmj|ldtk|map|grid)$/i, /\.(json|csv|tsv|txt|xml|ldtkl)$/i, /./];
const IMAGE = /\.(png|jpe?g|gif|webp)$/i;
const TILED_PART = /\.(tsx|tsj|tx|tj)$/i;

/** Puts a question to the visitor, who may decline it. */
type Ask = (question: string) => string | null;

function isPart(file: NamedFile): boolean {
  if (!/\.(json|xml)$/i.test(file.name)) return TILED_PART.test(file.name) || isScenario(file);
  const text = textOf(file);
  return /"tilecount"|"template"|<tileset|<template/.test(text) && !/"layers"|<map\b/.test(text);
}

/** The map among files that were chosen together. */
function mapAmong(files: readonly NamedFile[]): NamedFile | undefined {
  // Beside a tileset, an image is that tileset's.
  const hasParts = files.some(isPart);
  const candidates = files.filter((file) => !isPart(file) && !(hasParts && IMAGE.test(file.name)));
  candidates.sort((a, b) => b.bytes.length - a.bytes.length);
  return MAPS.flatMap((pattern) => candidates.filter(({ name }) => pattern.test(name)))[0];
}

function nameOf({ level, layer }: Choice): string[] {
  return [level, layer].filter((name) => name !== undefined);
}

/** Reads the first level that can be read: a project's other levels may lie in files that did not come with it. */
function readAnyLevel(source: Source, before: Scene): ReturnType<typeof readSource> {
  let firstError: unknown;
  for (const level of source.levels.length > 0 ? source.levels : [undefined]) {
    try {
      return readSource({ ...source, choice: { ...source.choice, level } }, before);
    } catch (error) {
      firstError ??= error;
    }
  }
  throw firstError;
}

/** Reads a map for the first time. One that does not say how wide it is makes it `ask` the visitor. */
function readFirst(source: Source, before: Scene, ask: Ask): ReturnType<typeof readSource> {
  try {
    return readAnyLevel(source, before);
  } catch (error) {
    if (!/give the width option/.test(messageOf(error))) throw error;
    const answer = ask(`${source.map.name} does not say where its rows end. How many cells wide is the map?`);
    if (!answer) throw error;
    return readSource({ ...source, choice: { width: Number(answer) } }, before);
  }
}

/** Puts the name of the file before an error of `read`. */
function explained<T>({ name }: NamedFile, read: () => T): T {
  try {
    return read();
  } catch (cause) {
    // An image or an archive has no lines to speak of.
    throw new Error(`Could not open ${name}: ${messageOf(cause).replace(/^line .*a zero byte: /, '')}`, { cause });
  }
}

/** Each method returns the news, or throws what to tell the visitor and leaves the open scene as it was. */
export class Opener {
  readonly #model: Model;
  readonly #ask: Ask;
  /** Parts that came before their map. */
  #early: NamedFile[] = [];
  /** The file that the last map asked for, and how to go on once it has come. */
  #awaited?: { readonly name: string; resume(files: NamedFile[]): string };

  constructor(model: Model, ask: Ask) {
    this.#model = model;
    this.#ask = ask;
  }

  open(files: NamedFile[]): string {
    const map = mapAmong(files);
    const awaited = this.#awaited;
    if (files.every(isScenario)) return this.#openScenarios(files);
    // An LDtk level is a map by itself, unless its project has asked for it.
    const isAwaited = files.some(({ name }) => name === awaited?.name) && map?.name.endsWith('.ldtkl');
    if (awaited && (map === undefined || isAwaited)) return awaited.resume(files);
    if (map) return this.#openMap(map, [...files, ...this.#early]);
    this.#early = [...files, ...this.#early];
    return `${files[0].name} belongs to a map. Open that too`;
  }

  /** Goes to another level or layer of the open file. */
  choose(source: Source): string {
    const { scene: before, isPainted } = this.#model;
    const resume = (files: NamedFile[]): string => this.choose({ ...source, parts: [...files, ...source.parts] });
    const { scene, remark } = this.#attempt(source.map, resume, () => readSource(source, before));
    const left = nameOf(before.source?.choice ?? {}).join(', ') || 'the last choice';
    const kept = isPainted && scene.grid !== before.grid && `Your edits stay with ${left}, until you leave this page`;
    this.#model.open(scene);
    return this.#news(source.map, [remark, kept]);
  }

  /** Shows a scene in place of the open one. The news is empty unless that one was painted. */
  replace(scene: Scene): string {
    const { isPainted } = this.#model;
    this.#early = [];
    this.#awaited = undefined;
    this.#model.open(scene);
    return isPainted ? 'Undo brings back the map that you painted' : '';
  }

  #openMap(map: NamedFile, parts: NamedFile[]): string {
    const resume = (files: NamedFile[]): string => this.#openMap(map, [...files, ...parts]);
    const { scene, remark } = this.#attempt(map, resume, () =>
      isSceneFile(map.bytes)
        ? { scene: readScene(textOf(map)), remark: undefined }
        : readFirst(sourceOf(map, parts), this.#model.scene, this.#ask),
    );
    const trip = withTrip(scene, parts.filter(isScenario));
    return this.#news(map, [remark, ...trip.news, this.replace(trip.scene ?? scene)]);
  }

  #openScenarios(files: NamedFile[]): string {
    const { scene, news } = withTrip(this.#model.scene, files);
    if (scene) {
      this.#model.open(scene);
      return news[0];
    }
    const [file] = files;
    const wanted = baseName(explained(file, () => tripsOf(file))[0].map);
    this.#early = [...files, ...this.#early];
    return wanted === this.#model.scene.source?.map.name ? news[0] : `${file.name} is for ${wanted}. Open that too`;
  }

  #news(map: NamedFile, remarks: (string | false | undefined)[]): string {
    const what = [map.name, ...nameOf(this.#model.scene.source?.choice ?? {})].join(', ');
    return [`Opened ${what}`, ...remarks].filter(Boolean).join('. ');
  }

  #attempt<T>(map: NamedFile, resume: (files: NamedFile[]) => string, read: () => T): T {
    this.#awaited = undefined;
    try {
      return explained(map, read);
    } catch (error) {
      const { cause } = error as Error;
      if (cause instanceof MissingFile) this.#awaited = { name: cause.fileName, resume };
      throw error;
    }
  }
}
