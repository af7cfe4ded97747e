// The Moving AI benchmarks, from the folder that SECTORPATH_MAPS names. They are not in the repository.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { heapBytes } from '../../js/engine/residents.js';
import { Pathfinder } from '../../js/index.js';
import { readMovingAi, readScenario } from '../../js/maps/index.js';
import { SOAK } from '../support/arbitraries.js';
import { Rules } from '../support/rules.js';
import { assertClose, walk } from '../support/validate.js';
import { mean } from './helpers.js';

const FOLDER = process.env.SECTORPATH_MAPS && join(process.env.SECTORPATH_MAPS, 'movingai');
// The lengths published for battleground were computed on another version of the map.
const NAMES = FOLDER ? readdirSync(FOLDER).filter((name) => name.endsWith('.map') && name !== 'battleground.map') : [];
const ARTIFICIAL = /^(maze|random|\d+room)/;

const read = (name: string) => readFileSync(join(FOLDER, name), 'utf8');

function sample(rows, count: number) {
  const stride = Math.ceil(rows.length / (count * SOAK));
  return rows.filter((row, i) => i % stride === 0 && row.optimal > 0);
}

describe.skipIf(!FOLDER)('the public maps (set SECTORPATH_MAPS)', () => {
  const excesses = [];

  it.each(NAMES)('%s: lengths are as published, and those of portal paths within 1.5 in 100 on average', (name) => {
    const grid = readMovingAi(read(name));
    const rows = readScenario(read(`${name}.scen`));
    const finder = new Pathfinder(grid, { moves: 8 });
    for (const { from, to, optimal } of sample(rows, 25)) {
      const { cost } = finder.findPath(from, to);
      expect(Math.abs(cost - optimal), JSON.stringify({ from, to })).toBeLessThanOrEqual(0.0051 + optimal * 1e-5);
    }

    const excess = mean(
      sample(rows, 300).map(({ from, to, optimal }) => finder.findPath(from, to, { exact: false }).cost / optimal - 1),
    );
    excesses.push(excess);
    expect(excess).toBeLessThanOrEqual(0.015);

    const { width, height } = grid;
    const tiles = Array.from({ length: width * height }, (_, i) => grid.get(i % width, Math.floor(i / width)));
    const rules = new Rules({ width, height, tiles, links: [], entries: [] }, { moves: 8 });
    for (const { from, to } of sample(rows, 8)) {
      const path = finder.findPath(from, to, { exact: false });
      assertClose(path.cost, walk(rules, [...path]));
      expect([path.at(0), path.at(path.length - 1)]).toEqual([from, to]);
    }

    const held = heapBytes();
    finder.dispose();
    if (!ARTIFICIAL.test(name)) expect((held - heapBytes()) / tiles.length, 'bytes a cell').toBeLessThanOrEqual(32);
  });

  it('default lengths are within 0.5% over all the maps', () => {
    expect(excesses).toHaveLength(NAMES.length);
    expect(mean(excesses)).toBeLessThanOrEqual(0.005);
  });
});
