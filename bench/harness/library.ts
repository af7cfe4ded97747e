// The builds of sectorpath that can be timed: the working tree's, and an earlier release's.
import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import * as sectorpath from 'sectorpath';
import { useProcessorTime } from './race.js';
import type { Choices, Library, Settings } from './suite.js';

export type { Library };

export const CURRENT: Library = sectorpath;

/** The entry of the package in `folder`, which is a built checkout or an installed copy. */
export function entryOf(folder: string): string {
  const entry = resolve(folder, 'dist/index.js');
  if (!existsSync(entry)) throw new Error(`There is no built release in ${folder}: ${entry} is missing.`);
  return entry;
}

/** Sets this process up as the command line asks. */
export async function settingsOf(choices: Choices): Promise<Settings> {
  if (choices.cpu) useProcessorTime();
  return { ...choices, release: choices.releaseEntry && (await import(pathToFileURL(choices.releaseEntry).href)) };
}
