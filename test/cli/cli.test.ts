import { spawnSync } from 'node:child_process';
import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { stripVTControlCharacters } from 'node:util';
import { afterAll, describe, expect, it } from 'vitest';
import { SEARCH_FLAGS } from '../../js/cli/flags.js';
import { run } from '../../js/cli/run.js';
import { Grid } from '../../js/index.js';
import { noiseMap } from '../../scenes/generated.js';
import { largestArea, pointAt } from '../../scenes/tile-map.js';
import { tmj } from '../maps/tiled-writer.js';

const ROOT = fileURLToPath(new URL('../..', import.meta.url));
const folder = mkdtempSync(join(tmpdir(), 'sectorpath-cli-'));
cpSync(join(ROOT, 'test/fixtures/maps'), folder, { recursive: true });
afterAll(() => rmSync(folder, { recursive: true }));

function write(name: string, contents: string | Uint8Array) {
  writeFileSync(join(folder, name), contents);
}

function textOf(name: string): string {
  return readFileSync(join(folder, name), 'utf8');
}

/** Runs a command line, in which `@name` is a file in the test's folder. */
function sectorpath(line: string, colour = false) {
  const result = { out: '', err: '', progress: [] };
  const args = line.split(' ').flatMap((arg) => (arg.startsWith('@') ? join(folder, arg.slice(1)) : arg || []));
  const status = run(args, {
    columns: 80,
    colour,
    print: (text) => (result.out += `${text}\n`),
    warn: (text) => (result.err += `${text}\n`),
    progress: (text) => result.progress.push(text),
  });
  return { status, ...result };
}

write('open.txt', '....\n....\n....\n');
write('corner.txt', '.#\n#.\n');
write('saved.grid', Grid.fromText('.#.\n...').toBytes());
write('export.csv', '-1,0,-1\n-1,-1,-1\n');
write(
  'hexes.tmj',
  tmj([{ data: [0, 1, 0, 0, 0, 0] }], {
    width: 3,
    height: 2,
    orientation: 'hexagonal',
    staggeraxis: 'x',
    staggerindex: 'even',
  }),
);
const fenced = new Grid(3, 2);
fenced.setEdge({ x: 0, y: 0 }, { x: 1, y: 0 }, 1);
fenced.setEdge({ x: 1, y: 0 }, { x: 1, y: 1 }, 1);
fenced.setEdge({ x: 1, y: 1 }, { x: 2, y: 1 }, 2);
fenced.setEdge({ x: 0, y: 1 }, { x: 1, y: 0 }, 1);
write('fenced.grid', fenced.toBytes());
write('flat.js', 'const walls = [0, 7, 0, 0, 0, 0];\n');
const ledge = new Grid(2, 1);
ledge.setEdge({ x: 0, y: 0 }, { x: 1, y: 0 }, 1, { oneWay: true });
ledge.setEdge({ x: 1, y: 0 }, { x: 0, y: 0 }, 2, { oneWay: true });
write('ledge.grid', ledge.toBytes());
write('wide.txt', '.'.repeat(81));

describe('path', () => {
  it('draws a small map with its path', () => {
    const { status, out } = sectorpath('path @drawing.txt --from 0,0 --to 3,0');
    expect(status).toBe(0);
    expect(out.split('\n')).toEqual([
      'drawing.txt: 5 × 3 cells',
      'S.#G.',
      '*%#*.',
      '****.',
      'cost 7, 8 cells',
      'waypoints 0,0 0,2 3,2 3,0',
      '',
    ]);
  });

  it.each([
    ['@open.txt --layout odd-r --to 0,2', ['S . . .', ' * . . .', 'G . . .']],
    ['@open.txt --layout even-r --to 3,0', [' S * * G', '. . . .', ' . . . .']],
    ['@hexes.tmj --to 2,0', ['  #', 'S   G', '  *', '.   .']],
    ['@fenced.grid --edge-costs 2=1 --to 1,0', ['S|G *', '  -', '* *:*']],
    ['@fenced.grid --edge-costs 2=0 --to 0,1', ['S|. .', '  -', 'G . .']],
    ['@ledge.grid --edge-costs 1=3 --to 1,0', ['S|G']],
    ['@ledge.grid --edge-costs 2=3 --to 0,0', ['S|.']],
    ['@fenced.grid --layout odd-r --to 0,1', ['S | .   .', '   \\ /', '  G   . | .']],
    ['@fenced.grid --layout odd-q --to 0,1', ['S       .', '  /', '    .', '  \\', 'G   -   .', '      \\', '    .']],
  ])('draws %s with its hexes and edges, in colour too', (line, lines) => {
    const drawn = (colour: boolean) => sectorpath(`path ${line} --from 0,0`, colour).out.split('\n').slice(1, -3);
    expect(drawn(false)).toEqual(lines);
    expect(drawn(true)).not.toEqual(lines);
    expect(drawn(true).map(stripVTControlCharacters)).toEqual(lines);
  });

  it('finds the cheapest path, unless --no-exact asks for HPA*', () => {
    const map = noiseMap(256, 256, 1);
    const area = largestArea(map).sort();
    const [from, to] = [area[0], area.at(-1)].map((index) => Object.values(pointAt(map, index)));
    write('noise.grid', Grid.fromArray(256, 256, map.tiles).toBytes());
    const line = `path @noise.grid --from ${from} --to ${to} --moves 8 --json`;
    const [usual, exact, hpa] = ['', '--exact', '--no-exact'].map(
      (flag) => JSON.parse(sectorpath(`${line} ${flag}`).out).cost,
    );
    expect(usual).toBe(exact);
    expect(hpa).toBeGreaterThan(exact);
  });

  it('passes on --ties', () => {
    write('plain.txt', `${'.'.repeat(30)}\n`.repeat(20));
    const cellsOf = (flags: string) =>
      JSON.parse(sectorpath(`path @plain.txt --from 0,0 --to 29,19 --json ${flags}`).out).waypoints;
    expect(cellsOf('--ties turns')).toHaveLength(3);
    expect(cellsOf('--ties line').length).toBeGreaterThan(3);
  });

  it('draws two rows a line in colour, and no map wider than the terminal', () => {
    expect(sectorpath('path @drawing.txt --from 0,0 --to 3,0', true).out.match(/▀/g)).toHaveLength(10);
    expect(sectorpath('path @wide.txt --from 0,0 --to 80,0').out).not.toContain('*');
  });

  it.each([
    ['@yard.map --from 0,0 --to 3,0', 9],
    ['@yard.map --from 0,0 --to 3,0 --legend=@=0', 3],
    ['@keep.tmx --from 0,0 --to 2,0', 4],
    ['@keep.tmj --from 0,0 --to 2,0 --layer Walls', 2],
    ['@keep.tmj --from 0,1 --to 2,1 --layer Walls --layer Props', 4],
    ['@camp.tmx --from 0,4 --to 7,4', 9],
    ['@camp.tmx --from 0,4 --to 7,4 --no-shapes', 7],
    ['@camp.tmx --from 0,4 --to 7,4 --layer Walls --shapes', 9],
    ['@flat.js --from 0,0 --to 2,0 --width 3', 4],
    ['@export.csv --from 0,0 --to 2,0 --costs -1=1', 4],
    ['@caves.ldtk --from 0,0 --to 1,1 --level Entrance', 2],
    ['@caves.ldtk --from 0,0 --to 1,1 --level Depths --layer Water --costs 0=1,1=5', 6],
    ['@saved.grid --from 0,0 --to 2,0', 4],
    ['@traps.csv --from 0,0 --to 1,1 --costs -2=5,0=1', 6],
    ['@traps.csv --from 0,0 --to 1,1 --costs {"0":2,"-2":0.5}', 2.5],
    ['@open.txt --from 0,0 --to 2,2 --moves 8 --exact', 2 * Math.SQRT2],
    ['@corner.txt --from 0,0 --to 1,1 --moves 8 --corners squeeze', Math.SQRT2],
    ['@open.txt --from 0,0 --to 3,2 --turn-cost 10', 15],
    ['@open.txt --from 0,0 --to 3,0 --turn-cost 1 --heading left', 5],
    ['@open.txt --from 0,0 --to 3,0 --size 1x3', 3],
    ['@open.txt --from 0,0 --to 3,0 --max-cost 3', 3],
    ['@open.txt --from 0,0 --to 3,2 --range 2', 3],
    ['@open.txt --from 0,0 --to 3,2 --to 0,1', 1],
    ['@open.txt --from 0,0 --to 2,0 --avoid 1,0 --avoid 1,1', 6],
    ['@drawing.txt --from 0,0 --to 2,0 --nearest', 1],
    ['@open.txt --from 0,0 --to 3,2 --moves 8 --diagonal-cost 1', 3],
    ['@open.txt --from 0,0 --to 3,2 --moves 6 --layout odd-r', 4],
    ['@open.txt --from 0,1 --to 3,0 --layout even-r', 4],
    ['@open.txt --from 0,1 --to 3,0 --layout odd-r', 3],
    ['@hexes.tmj --from 0,0 --to 2,0', 2],
    ['@fenced.grid --from 0,0 --to 1,0 --edge-costs 1=2.5', 3.5],
    ['@fenced.grid --from 0,0 --to 1,0 --edge-costs 2=0', 5],
    ['@open.txt --from 0,0 --to 2,0 --extra-cost 1,0=0.5 --extra-cost 1,0=1', 3.5],
    ['@saved.grid --from 0,0 --to 2,0 --range 2', 0],
    ['@saved.grid --from 0,0 --to 2,0 --range 2 --sight', 2],
  ])('%s costs %d', (line, cost) => {
    const { status, out } = sectorpath(`path ${line} --json`);
    const path = JSON.parse(out);
    expect(status).toBe(0);
    expect(path.cost).toBeCloseTo(cost, 4);
    expect(path.cells).toHaveLength(path.length);
  });

  it.each([
    ['@corner.txt --from 0,0 --to 1,1', 'no route from 0,0 to 1,1\n'],
    ['@open.txt --from 0,0 --to 3,0 --max-cost 2', 'within a cost of 2'],
    ['@open.txt --from 0,0 --to 3,0 --size 2', 'a 2 × 2 agent does not fit at the goal'],
    ['@traps.csv --from 0,0 --to 1,1', 'the goal is on tile -2'],
  ])('%s has no route', (line, message) => {
    expect(sectorpath(`path ${line}`)).toMatchObject({ status: 1, out: expect.stringContaining(message) });
    expect(sectorpath(`path ${line} --json`)).toMatchObject({ status: 1, out: 'null\n' });
  });

  it("hints at Tiled's export when a query fails on a matrix whose -1 blocks, and only then", () => {
    const hint = /Tiled's CSV export.*--costs -1=1\n$/;
    for (const line of [
      'path --to 2,0',
      'path --to 1,0 --json',
      'path --to 2,0 --nearest',
      'stages --to 2,0 --out @csv',
    ]) {
      expect(sectorpath(`${line} @export.csv --from 0,0`).err).toMatch(hint);
    }
    expect(sectorpath('path @export.csv --from 0,0 --to 1,0 --costs -1=1').err).toBe('');
    expect(sectorpath('path @traps.csv --from 0,0 --to 1,0').err).toBe('');
  });

  it("names an LDtk layer's values", () => {
    const layers = [{ identifier: 'Rock', intGridValues: [{ value: 3, identifier: 'ladder' }] }];
    write('named.ldtk', JSON.stringify({ ...JSON.parse(textOf('caves.ldtk')), defs: { layers } }));
    expect(sectorpath('path @named.ldtk --level Entrance --from 0,0 --to 0,1').out).toContain('; tile 3 is ladder\n');
  });

  it('keeps the name of a map as text, in the terminal and in SVG', () => {
    write('<b>&\u001b[2J.txt', '..');
    const { out } = sectorpath('path @<b>&\u001b[2J.txt --from 0,0 --to 1,0 --svg @new/path.svg');
    expect(out).toContain('<b>&\\u{1b}[2J.txt');
    expect(textOf('new/path.svg')).toContain('&#60;b&#62;&#38;\uFFFD[2J.txt');
  });
});

describe('stages', () => {
  it('writes every stage, and without a query those before the route', () => {
    expect(sectorpath('stages @yard.map --out @all --from 0,0 --to 5,0').status).toBe(0);
    expect(sectorpath('stages @yard.map --out @some').status).toBe(0);
    expect(readdirSync(join(folder, 'all'))).toHaveLength(8);
    expect(readdirSync(join(folder, 'some')).at(-1)).toBe('6-regions.svg');
    expect(textOf('all/8-path.svg')).toContain('Cost 11');
  });

  it('says which stages the query used', () => {
    expect(sectorpath('stages @open.txt --out @bee --from 0,0 --to 3,0').err).toBe('the path was found by a beeline\n');
    expect(textOf('bee/7-stitched.svg')).toContain('This path was not made from it');
    expect(textOf('bee/8-path.svg')).toContain('By a beeline.');
    expect(sectorpath('stages @yard.map --out @exact --from 0,0 --to 5,0 --exact').err).toMatch(/an exact search\n$/);
  });

  it('tells of a query with no route', () => {
    const result = sectorpath('stages @corner.txt --out @none --from 0,0 --to 1,1');
    expect(result).toMatchObject({ status: 1, err: 'no route from 0,0 to 1,1\n' });
  });
});

describe('scen', () => {
  const scenario = textOf('yard.map.scen');

  it('finds the map beside the file, shows progress and passes', () => {
    const { status, out, progress } = sectorpath('scen @yard.map.scen');
    expect(status).toBe(0);
    expect(out).toMatch(/3 of 3 rows agree.*µs.*\n.*HPA\* +mean excess 0.00%.*µs/);
    expect(progress[0]).toMatch(/^0 of 3 rows/);
    expect(progress.at(-1)).toBe('');
  });

  it('fails on the rows past the tolerance, and only those', () => {
    write('off.scen', scenario.replace('8.41421', '8.419').replace('\t4\n', '\t4.006\n'));
    const { status, out } = sectorpath('scen @yard.map.scen @off.scen');
    expect(status).toBe(1);
    expect(out).toMatch(/passed.*FAILED.*2 of 3 rows.*line 4: 3,2 to 5,0: published 4.006, found 4\n$/s);
    expect(JSON.parse(sectorpath('scen @off.scen --json').out).failures).toMatchObject([{ line: 4, exact: 4 }]);
  });

  it('runs version 0, and names a row that leaves the map', () => {
    write('old.scen', '0 yard.map 3 2 5 0 4\n');
    write('far.scen', '0 yard.map 3 2 5 0 4\n0 yard.map 3 2 6 0 5\n');
    expect(sectorpath('scen @old.scen').status).toBe(0);
    expect(sectorpath('scen @far.scen').err).toMatch(/line 2: the row has an end at 6,0, but .* has 6 × 4 cells/);
  });

  it('takes the map from --map when it is elsewhere', () => {
    write('lost.scen', scenario.replaceAll('yard', 'lost'));
    expect(sectorpath('scen @lost.scen')).toMatchObject({
      status: 2,
      err: expect.stringContaining('lost.map is missing'),
    });
    expect(sectorpath('scen @lost.scen --map @yard.map').status).toBe(0);
  });

  it.skipIf(!process.env.SECTORPATH_MAPS)('judges the public scenarios (set SECTORPATH_MAPS)', () => {
    const check = (name: string) => sectorpath(`scen ${join(process.env.SECTORPATH_MAPS, name)} --json`);
    expect(check('movingai/den520d.map.scen').status).toBe(0);
    expect(check('mapf/room-64-64-8-even-1.scen').status).toBe(0);
    // Its lengths were published for another version of the map.
    expect(check('movingai/battleground.map.scen').status).toBe(1);
  });
});

describe('bad input', () => {
  const query = '--from 0,0 --to 1,0';
  write('cut.map', textOf('yard.map').slice(0, 42));
  write('empty.scen', 'version 1\n');

  it.each([
    ['walk', /no command "walk"/],
    [`path ${query}`, /map file is missing/],
    [`path @nowhere.map ${query}`, /nowhere.map: no such file/],
    [`path @caves ${query}`, /is a folder/],
    [`path @cut.map ${query}`, /cut.map: line 6/],
    [`path @caves.ldtk ${query}`, /"Entrance", "Depths"/],
    [`path @open.txt ${query} --layer Walls`, /--layer does not apply/],
    [`path @open.txt ${query} --shapes`, /--shapes or --no-shapes does not apply/],
    [`path @flat.js ${query}`, /flat.js: .*6 numbers.*give --width/],
    [`path @flat.js ${query} --width 0`, /--width must be an integer from 1/],
    [`path @open.txt ${query} --exact --no-exact`, /--no-exact contradicts --exact/],
    [`path @open.txt ${query} --no-size`, /--no-size/],
    [`path @caves.ldtk ${query} --layer Rock --layer Water`, /--layer must be a string, got an array of 2/],
    ['path @open.txt --from 0,0', /add --to/],
    ['path @open.txt --from 0, 0 --to 1,0', /"0" follows/],
    ['path @open.txt --from 0 --to 1,0', /--from must be a cell/],
    ['path @open.txt --from -1,0 --to 1,0', /the x of --from must be an integer from 0 to 3, got -1/],
    ['path @open.txt --from 0 0 --to 1,0', /write a cell as X,Y/],
    [`path @open.txt ${query} --from 1,1`, /--from is given twice/],
    [`path @open.txt ${query} --turncost 1`, /no flag --turncost/],
    [`path @open.txt ${query} --turn-cost -1`, /--turn-cost must be a number from 0/],
    [`path @open.txt ${query} --moves six`, /--moves must be a number/],
    [`path @open.txt ${query} --moves`, /--moves.*missing/],
    [`path @open.txt ${query} --moves 6`, /--moves .*layout|--layout/],
    [`path @open.txt ${query} --layout hex`, /--layout must be/],
    [`path @open.txt ${query} --moves 8 --diagonal-cost 3`, /--diagonal-cost must be/],
    [`path @open.txt ${query} --edge-costs door`, /--edge-costs must be pairs/],
    [`path @open.txt ${query} --sight`, /--sight needs a range: add --range N/],
    [`path @open.txt ${query} --extra-cost 1,0`, /--extra-cost must be a cell and a cost/],
    [`path @open.txt ${query} --extra-cost 9,0=1`, /the x of --extra-cost must be/],
    [`path @hexes.tmj ${query} --moves 8`, /hexes, in the layout even-q: leave out --moves/],
    [`path @hexes.tmj ${query} --layout odd-r`, /leave out --layout/],
    ['scen @yard.map.scen --map @hexes.tmj', /map of hexes/],
    [`path @open.txt ${query} --size 2.5`, /--size must be/],
    [`path @open.txt ${query} --heading up-left`, /--heading must be/],
    [`path @open.txt ${query} --costs 0=1,5`, /--costs must be pairs/],
    [`path @open.txt ${query} --costs 0=0`, /--costs\[0\] must be/],
    [`path @open.txt ${query} --svg @open.txt`, /is the map/],
    ['stages @open.txt', /add --out/],
    ['stages @open.txt --out @yard.map', /--out must be a folder, but .*yard.map is a file/],
    ['scen @yard.map', /line 1: expected "version 1"/],
    ['scen @empty.scen', /no rows/],
    ['scen @yard.map.scen --map @open.txt', /line 2: the row is for a map of 6 × 4/],
  ])('%s', (line, message) => {
    const { status, out, err } = sectorpath(line);
    expect([status, out]).toEqual([2, '']);
    expect(err).toMatch(/^sectorpath: .*\n$/);
    expect(err).toMatch(message);
  });
});

it('has help on every flag, and knows its version', () => {
  const { status, out } = sectorpath('path --help');
  expect(status).toBe(0);
  for (const flag of Object.keys(SEARCH_FLAGS)) expect(out).toContain(`  --${flag} `);
  expect(sectorpath('')).toMatchObject({ status: 2, err: out });
  expect(sectorpath('--version').out).toBe(`${JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8')).version}\n`);
});

describe('as a process', () => {
  const node = (...args: string[]) => spawnSync(process.execPath, args, { cwd: ROOT, encoding: 'utf8' });

  it('the built command sets the exit status', () => {
    const result = node('dist/cli.js', 'path', join(folder, 'corner.txt'), '--from', '0,0', '--to', '1,1');
    expect([result.status, result.stderr]).toEqual([1, '']);
    expect(result.stdout).toContain('S#\n#G\nno route');
  });

  it('npm start draws the cheapest path beside that of HPA*, and compares their costs', () => {
    const { stdout } = node('--import', 'tsx', 'scripts/start.ts');
    const rows = stdout.match(/^[.~#o*+SG]{80}$/gm);
    expect(rows).toHaveLength(80);
    expect(new Set(rows.join(''))).toEqual(new Set('.~#o*+SG'));
    const [cheapest, quick, farCheapest, farQuick] = stdout.match(/(?<=cost )[\d.]+/g).map(Number);
    expect(quick).toBeGreaterThan(cheapest);
    expect(farQuick).toBeGreaterThan(farCheapest);
  });
});
