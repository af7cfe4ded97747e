// Starts browsers and servers, for the tests and for the script that takes the playground's pictures.
import { existsSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { type Browser, chromium } from 'playwright-core';
import { type PreviewServer, preview } from 'vite';

const OFFLINE_FLAGS = [
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--disable-quic',
  '--disable-gpu',
  '--no-first-run',
];

/** The executable that the environment's `variable` names, or else the first of `names` on PATH. */
export function findBrowser(variable: string, names: string[]): string {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const onPath = names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
  const path = process.env[variable] || onPath;
  if (!path) throw new Error(`No ${names[0]} on PATH: install it, or set ${variable} to its executable`);
  return path;
}

export function launchChromium(...flags: string[]): Promise<Browser> {
  const executablePath = findBrowser('SECTORPATH_CHROMIUM', ['chromium', 'chromium-browser', 'google-chrome']);
  return chromium.launch({ executablePath, args: [...OFFLINE_FLAGS, ...flags] });
}

export const FREE_PORT = { host: '127.0.0.1', port: 0 };

/** Serves a folder's files as they are. */
export function serve(folder: string): Promise<PreviewServer> {
  return preview({
    configFile: false,
    appType: 'mpa',
    root: dirname(folder),
    build: { outDir: folder },
    preview: FREE_PORT,
  });
}
