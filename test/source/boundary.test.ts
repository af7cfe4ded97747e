// assembly/index.ts gathers the layers' exports with `export *`, under which one silently hides another of its name.
import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';

const read = (file) => readFileSync(new URL(`../../assembly/${file}.ts`, import.meta.url), 'utf8');

function exportsOf(source) {
  const statements = source.matchAll(/^export (?:\{([^}]*)\}|\w+ (\w+))/gm);
  return [...statements].flatMap(([, list, declared]) => declared ?? list.match(/\w+(?=\s*(,|$))/g));
}

it('finds the names that a file exports', () => {
  const source = "export { a, b as c } from './x';\nexport {\n  d,\n} from './y';\nexport const E = 1;";
  expect(exportsOf(source)).toEqual(['a', 'c', 'd', 'E']);
});

it('no two layers export the same name', () => {
  const files = Array.from(read('index').matchAll(/^export \* from '(.*)'/gm), ([, file]) => file);
  const names = ['index', ...files].flatMap((file) => exportsOf(read(file)));
  expect(names).toContain('allocate');
  expect(names.filter((name, i) => names.indexOf(name) < i)).toEqual([]);
});
