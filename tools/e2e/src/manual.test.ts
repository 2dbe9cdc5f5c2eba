import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, it } from 'vitest';
import { ROOT } from './rig/stack.ts';

const read = (path) => readFileSync(join(ROOT, path), 'utf8');
const proseOf = (page) => read(page).replace(/^ *```[^]*?^ *```/gm, '');
const inDocs = readdirSync(join(ROOT, 'docs'), { recursive: true }).map((name) => join('docs', name));
const PAGES = ['README.md', 'CHANGELOG.md', ...inDocs.filter((path) => path.endsWith('.md'))];

const anchorsOf = (page) =>
  [...proseOf(page).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );

const linksOf = (page) =>
  [...proseOf(page).matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g)].map(([, path, anchor]) => ({
    path: path ? join(dirname(page), path) : page,
    anchor,
  }));

it('has no broken link', () => {
  const isBroken = ({ path, anchor }) => !existsSync(join(ROOT, path)) || (anchor && !anchorsOf(path).includes(anchor));
  expect(
    PAGES.flatMap((page) =>
      linksOf(page)
        .filter(isBroken)
        .map(({ path, anchor }) => `${page}: ${path}#${anchor}`),
    ),
  ).toEqual([]);
});

it("lists every page in the README or the reference's index, and shows every picture", () => {
  const linkedFrom = (pages) => pages.flatMap(linksOf).map(({ path }) => path);
  const listed = linkedFrom(['README.md', 'docs/reference/README.md']);
  expect(PAGES.filter((page) => !listed.includes(page))).toEqual([]);
  expect(inDocs.filter((path) => path.endsWith('.png') && !linkedFrom(PAGES).includes(path))).toEqual([]);
});

it('begins every page with a paragraph', () => {
  expect(PAGES.filter((page) => !/^# .+\n\n[A-Z]/.test(read(page)))).toEqual([]);
});

it('names the dependencies that declare a newer Node than Lodewright does', () => {
  const { packages } = JSON.parse(read('package-lock.json'));
  const newer = Object.entries(packages)
    .filter(
      ([, { engines }]) =>
        engines?.node && engines.node.split('||').every((range) => Number(/\d+/.exec(range)?.[0]) > 20),
    )
    .map(([path]) => path.split('node_modules/').at(-1));
  const named = read('docs/limits.md')
    .split('## Node 20')[1]
    .match(/^\| `[^|]*/gm)
    .join()
    .match(/(?<=`)[@\w/-]+(?=`)/g);
  expect(named.sort()).toEqual([...new Set(newer)].sort());
});
