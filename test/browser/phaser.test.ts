import { cpSync } from 'node:fs';
import { basename, join } from 'node:path';
import { expect, inject, test } from 'vitest';
import { install, REPOSITORY, run } from '../package/project.js';
import { useSite } from './chromium.js';
import { serve } from './launch.js';

const TILE = 32;

const open = useSite(() => {
  const folder = join(inject('scratch'), 'phaser');
  const filter = (path: string) => !['node_modules', 'package-lock.json'].includes(basename(path));
  cpSync(join(REPOSITORY, 'examples/phaser'), folder, { recursive: true, filter });
  install(folder, `sectorpath@file:${inject('tarball')}`);
  run(folder, 'npm', 'run', 'build');
  return serve(join(folder, 'dist'));
});

test('the hero walks to a click with the horde behind, and to the bank when the click is on water', async () => {
  const page = await open('');
  const status = () => page.getByRole('status').textContent();
  const click = (x: number, y: number) =>
    page.locator('canvas').click({ position: { x: (x + 0.5) * TILE, y: (y + 0.5) * TILE } });

  await expect.poll(status).toMatch(/^Click/);
  await click(17, 3);
  await expect.poll(status).toMatch(/^Standing at 17, 3, with [4-8]\d of the horde near/);
  await click(11, 3);
  await expect.poll(status).toMatch(/^Standing at 10, 3,/);
});
