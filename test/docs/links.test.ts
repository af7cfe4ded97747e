// Every link of the manual that stays in the repository leads to a file, and to a heading in it.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { expect, it } from 'vitest';

const ROOT = new URL('../../', import.meta.url);
const PAGES = ['', 'docs/']
  .flatMap((folder) => readdirSync(new URL(`./${folder}`, ROOT)).map((name) => folder + name))
  .filter((name) => name.endsWith('.md'));

const proseOf = (url) => readFileSync(url, 'utf8').replace(/^```.*?^```/gms, '');

/** As GitHub makes them. */
function anchorsOf(markdown) {
  return Array.from(markdown.matchAll(/^#+ (.+)/gm), ([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, '')
      .replaceAll(' ', '-'),
  );
}

function brokenLinks(markdown, page) {
  const links = Array.from(markdown.matchAll(/\]\((?!https?:)([^)\s]+)\)/g), ([, link]) => link);
  return links.filter((link) => {
    const target = new URL(link, page);
    return !existsSync(target) || (target.hash !== '' && !anchorsOf(proseOf(target)).includes(target.hash.slice(1)));
  });
}

it.each(PAGES)('the links of %s lead somewhere', (name) => {
  const page = new URL(name, ROOT);
  expect(brokenLinks(proseOf(page), page)).toEqual([]);
});

it('a link to no file, or to no heading, is found', () => {
  const links = '[a](docs/none.md) [b](#none) [c](#limits) [d](docs/hosts.md#none) [e](LICENSE)';
  expect(brokenLinks(links, new URL('README.md', ROOT))).toEqual(['docs/none.md', '#none', 'docs/hosts.md#none']);
});
