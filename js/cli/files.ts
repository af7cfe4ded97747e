// The command's reading and writing. A failure names its file.
import { mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { getSystemErrorMap } from 'node:util';
import { type LoadedMap, MapFormatError, type MapOptions, readMap } from '../maps/index.js';
import { readScenarioRows, type ScenarioRow } from '../maps/scenario.js';
import { checkFileLength } from '../maps/source.js';
import { InputError } from './command.js';

/** Puts the flags in place of the options that a reader's message names. */
function withFlags(message: string): string {
  return message
    .replace(/the (layer|level|legend|width) option/g, '--$1')
    .replace(/the shapes option/g, '--shapes or --no-shapes')
    .replace('the tile option', 'the tile option of readTiled');
}

function withFile<T>(file: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    const { errno = 0, message } = error as NodeJS.ErrnoException;
    if (error instanceof MapFormatError) {
      throw new InputError(`${file}: ${withFlags(message)}`);
    }
    const system = getSystemErrorMap().get(errno);
    throw system ? new InputError(`${file}: ${system[1]}`) : error;
  }
}

function readBytes(file: string): Buffer {
  const stats = statSync(file);
  if (stats.isDirectory()) throw new InputError(`${file} is a folder`);
  checkFileLength(stats.size);
  return readFileSync(file);
}

export function isFile(file: string): boolean {
  return withFile(file, () => statSync(file, { throwIfNoEntry: false })?.isFile() ?? false);
}

export function openMap(file: string, options: MapOptions = {}): LoadedMap {
  // A map may name any path, so only regular files are followed: a device would never end.
  const beside = (name: string): string | undefined => {
    const other = resolve(dirname(file), name);
    return isFile(other) ? readBytes(other).toString() : undefined;
  };
  return withFile(file, () => readMap(readBytes(file), { ...options, resolve: beside }));
}

export function openScenario(file: string): ScenarioRow[] {
  return withFile(file, () => readScenarioRows(readBytes(file).toString()));
}

/** Writes `text` to `file`, making its folder if need be, unless that would overwrite `map`. */
export function savePicture(file: string, text: string, map: string): void {
  if (resolve(file) === resolve(map)) throw new InputError(`${file} is the map: give the picture another name`);
  withFile(file, () => {
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, text);
  });
}
