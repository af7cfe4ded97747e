import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { readMap, readMatrix } from '../../js/maps/index.js';
import { runs } from '../support/arbitraries.js';
import { faultOf, RESAVED, rowsOf } from './helpers.js';

const ROWS = [
  [0, -1, 0],
  [-2, 0, 12],
];

const FORMS = {
  spaces: '0 -1 0\n-2 0 12\n',
  'aligned columns': '   0  -1   0\n  -2   0  12\n',
  'tabs and spaces': '0\t-1 0\n-2\u00a00\t 12\n',
  'trailing commas': '0, -1, 0,\n-2, 0, 12\n',
  semicolons: 'sep=;\n;;;;\n0;-1;0;;\n-2;0;12;;\n;;;;\n',
  'empty rows around tabs': '\t\t\n0\t-1\t0\n\n-2\t0\t12\n\t\t\n',
  'indentation by tabs': '\t0 -1 0\n\t\n\t-2 0 12\n',
  'an empty first column': ',0,-1,0\n,-2,0,12\n',
  quotes: `"0","-1","0",""\n'-2', '0', " 12 "\n`,
  'other spellings': '0.0 −1 +0\n-2.000000e+00 00 1.2e1\n',
  'a title': 'Level 1\n=======\n\n0 -1 0\n\n-2 0 12\n',
  'a title and column names': 'Map 3 x 2,,\nA,B,C\n0,-1,0\n-2,0,12\n',
  comments: '# walls are -1\n0 -1 0 // top\n-2 0 12 # bottom\n',
  JSON: JSON.stringify(ROWS),
  'indented JSON': JSON.stringify(ROWS, null, '\t'),
  'JSON lines': '[0,-1,0]\n[-2,0,12]\n',
  'a JSON member': JSON.stringify({ name: 'cave', rows: ROWS }, null, 2),
  JavaScript: 'const map = [\n  [0, -1, 0], // top\n  [-2, 0, 12],\n];\n',
  C: 'int map[2][3] = {{0, -1, 0}, {-2, 0, 12}};\n',
  NumPy: '[[ 0 -1  0]\n [-2  0 12]]\n',
  'NumPy with a type': 'array([[ 0, -1,  0],\n       [-2,  0, 12]], dtype=int32)\n',
  'JSON with its size': JSON.stringify({ width: 3, height: 2, tiles: ROWS }),
  MATLAB: 'map = [0 -1 0;\n-2 0 12];\n',
  Markdown: '| a | b | c |\n|---|---|---|\n| 0 | -1 | 0 |\n| -2 | 0 | 12 |\n',
};

it.each(Object.entries(FORMS))('reads %s, however it is saved', (_, text) => {
  for (const [, resave] of RESAVED) {
    expect(rowsOf(readMatrix(resave(text)))).toEqual(ROWS);
    expect(rowsOf(readMap(resave(text)).grid)).toEqual(ROWS);
  }
});

it.each([
  ['0 0 0\n0 0\n', /^line 2: the row has 2 cells, but the first row has 3/],
  [',0,0\n0,0,0\n', /^line 2: the row has 3 cells.*write 0 in empty cells/],
  ['0,0,0\n0,,0\n', /^line 2, column 3: a cell is empty/],
  ['0\t\t0\n0\t\t1\n', /^line 1.*a cell is empty/],
  ['1,1,1\n,,\n,,\n1,1,1\n', /^line 2: the row has only empty cells/],
  ['1\t1\r\n\t\r\n1\t1\r\n', /^line 2: the row has only empty cells/],
  ['"1";"1"\n\n"";""\n"1";"1"\n', /^line 3: the row has only empty cells/],
  ['| 1 | 1 |\n|   |   |\n| 1 | 1 |\n', /^line 2: the row has only empty cells/],
  ['1,1,\n,1,1\n', /^line 2.*another column/],
  ['0 O 0\n0 0 0\n', /^line 1, column 3: a tile must be a whole number, got "O"/],
  ['x 0\n0 0\n', /^line 1, column 1/],
  ['#REF!,0\n0,0\n', /^line 1, column 1/],
  ['0,#DIV/0!\n0,0\n', /^line 1, column 3/],
  ['[[null,0],[0,0]]', /^line 1, column 3.*"null"/],
  ['NaN,0\n0,0\n', /^line 1, column 1/],
  ['# # #\n0 0 0\n', /^line 1, column 1/],
  ['0 0\n0 0\nTotal 0\n', /^line 3, column 1/],
  ['0 1.5\n0 0\n', /^line 1, column 3.*"1.5"/],
  ['1,5;2,5\n', /^line 1.*mixes "," and ";"/],
  ['1,5 2,5\n', /^line 1.*mixes "," and white space/],
  ['1;1.000\n', /could be 1 or 1000/],
  ['0 2147483648\n', /from -2147483648 to 2147483647/],
  ['0110\n0010\n', /^line 1.*row of digits/],
  [',A,B\n1,0,0\n2,0,0\n', /^line 1.*row numbers/],
  ['[[0,0],\n[0,0]', /^line 2.*before its brackets close/],
  ['[[0,0],\n0,[0,0]]', /^line 2.*outside any row/],
  ['[[0,0],\n[]]', /^line 2.*row is empty/],
  ['{"spawn":[1,1],"tiles":[[0,1],[0,0]]}', /^line 1, column 24: a second array/],
  ['{"width":3,"height":2,"data":[0,1,0,0,0,0]}', /width of 3, but this row has 6/],
  [JSON.stringify({ cols: 2, data: [0, 1, 0, 0] }, null, 2), /^line 4.*width of 2, but this row has 1/],
  ['width = 2\nheight = 3\n0 0 0\n0 1 0\n', /^line 3.*width of 2/],
  ['[[[0],[0]]]', /three deep/],
  ['0,0\n[0,0]\n', /^line 2/],
  ['0,0\r[0,0]\r', /^line 2/],
  ['Level one\n\n', /no row of numbers/],
  ['0\0 \x000\0', /UTF-16/],
])('refuses %j', (text, message) => {
  expect(faultOf(() => readMatrix(text)).message).toMatch(message);
});

it.each([',,1\n,,2\n', ';1\n;2\n', '"1"\n"2"\n', '| 1 |\n| 2 |\n'])('readMap takes %j for one column', (text) => {
  const { format, grid } = readMap(text);
  expect([format, rowsOf(grid)]).toEqual(['matrix', [[1], [2]]]);
});

it('readMap leaves those signs to a drawing that has them in its legend', () => {
  expect(rowsOf(readMap(',,1', { legend: { ',': 7 } }).grid)).toEqual([[7, 7, 1]]);
});

describe('a flat list', () => {
  const LISTS = {
    JavaScript: 'const collisions = [0, -1, 0, -2, 0, 12]\n',
    'a module': 'export default [\n  0, -1, 0, -2, 0, 12,\n];\n',
    'wrapped by a formatter': 'const map = new Int8Array([\n  0, -1, 0, -2,\n  0, 12,\n]);\n',
    'indented JSON': JSON.stringify({ data: ROWS.flat() }, null, 2),
    'JSON with its width': JSON.stringify({ width: 3, data: ROWS.flat() }),
    C: 'int map[6] = {0, -1, 0, -2, 0, 12};\n',
  };

  it.each(Object.entries(LISTS))('as %s, asks for a width, and is cut by it', (_, text) => {
    for (const [, resave] of RESAVED) {
      expect(faultOf(() => readMap(resave(text))).message).toMatch(/give the width option/);
      expect(rowsOf(readMap(resave(text), { width: 3 }).grid)).toEqual(ROWS);
    }
  });

  it.each([0, 2])('may be longer than any row or column, with an indent of %d', (indent) => {
    const text = JSON.stringify(Array(20_000).fill(0), null, indent);
    expect(faultOf(() => readMatrix(text)).message).toMatch(/give the width option/);
    expect(readMatrix(text, { width: 200 }).height).toBe(100);
  });

  it('is not what one bare line, or one row in brackets of its own, is taken for', () => {
    for (const text of ['0,-1,0,-2,0,12', '[[0,-1,0,-2,0,12]]']) {
      expect(rowsOf(readMatrix(text))).toEqual([ROWS.flat()]);
      expect(rowsOf(readMatrix(text, { width: 3 }))).toEqual(ROWS);
    }
  });

  it("may lie among a spreadsheet's rows of empty cells", () => {
    expect(rowsOf(readMatrix(',,,,,\n0,-1,0,-2,0,12\n,,,,,\n', { width: 3 }))).toEqual(ROWS);
  });

  it('takes no width that does not fit, or that the rows of a table contradict', () => {
    const messageOf = (text: string, width: number) => faultOf(() => readMap(text, { width })).message;
    expect(messageOf(LISTS.C, 4)).toMatch(/6 numbers, which do not fill rows of 4/);
    expect(messageOf('[0, 0,\n, 0, 0]', 2)).toMatch(/^line 2.*a cell is empty/);
    expect(messageOf(FORMS.JSON, 2)).toMatch(/rows of 3 cells, not of 2/);
    expect(messageOf('..#', 3)).toMatch(/width option does not apply/);
    expect(rowsOf(readMatrix(FORMS.spaces, { width: 3 }))).toEqual(ROWS);
    expect(() => readMatrix(LISTS.C, { width: 0 })).toThrow(/width must be an integer from 1/);
  });
});

it('reads any matrix back', () => {
  const matrices = fc
    .integer({ min: 2, max: 6 })
    .chain((width) => fc.array(fc.array(fc.integer(), { minLength: width, maxLength: width }), { minLength: 1 }));
  const separators = fc.constantFrom(' ', '\t', ',', ';', ', ', ' ; ');
  const property = fc.property(matrices, separators, fc.boolean(), (rows, separator, trailing) => {
    const text = rows.map((row) => row.join(separator) + (trailing ? separator : '')).join('\n');
    expect(rowsOf(readMatrix(text))).toEqual(rows);
  });
  fc.assert(property, runs(200));
});
