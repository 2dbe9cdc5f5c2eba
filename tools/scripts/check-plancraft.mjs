// Usage: node tools/scripts/check-plancraft.mjs FOLDER [--json]
// FOLDER holds Plancraft's cases as val.jsonl, and their recipes as datapack.zip. Fails unless every case gets a plan that
// replays, or is rightly called not craftable, and 95% of the plans take no more crafts than the case's own.
// The replay reads the recipe files itself, so that a mistake in the product's parser cannot pass.
import { build } from 'esbuild';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { root } from './workspace.mjs';

const folder = process.argv[2];
if (!folder || !['val.jsonl', 'datapack.zip'].every((name) => existsSync(join(folder, name)))) {
  console.error('Give a folder that holds val.jsonl and datapack.zip: node tools/scripts/check-plancraft.mjs FOLDER');
  process.exit(2);
}

const outfile = join(root, 'node_modules/.cache/check-plancraft.mjs');
await build({
  stdin: { contents: "export * from '@lodewright/crafting'; export * from '@lodewright/game-data';", resolveDir: root },
  outfile,
  bundle: true,
  platform: 'node',
  format: 'esm',
  banner: {
    js: "import { createRequire as makeRequire } from 'node:module'; const require = makeRequire(import.meta.url);",
  },
});
const { plan, readArchive, readBook, RecipeBook } = await import(pathToFileURL(outfile));

const path = join(folder, 'datapack.zip');
const book = new RecipeBook((await readBook({ path })).data);
const { files } = await readArchive(path, { read: () => true });
const short = (id) => id.replace('minecraft:', '');
const read = (kind, id) => JSON.parse(files.get(`data/minecraft/${kind}/${short(id)}.json`));
const tagged = (tag) =>
  read('tags/items', tag).values.flatMap((id) => (id.startsWith('#') ? tagged(id.slice(1)) : short(id)));
const accepted = (ingredient) => [ingredient].flat().flatMap(({ item, tag }) => (tag ? tagged(tag) : short(item)));

/** Whether the items can be dealt out, one to each cell. */
function fit([cell, ...others], items) {
  if (!cell) return Object.values(items).every((count) => count === 0);
  return cell.some((item) => items[item] > 0 && fit(others, { ...items, [item]: items[item] - 1 }));
}

function replays({ item, have }, steps) {
  const stock = { ...have };
  for (const { recipe, times, inputs, output } of steps) {
    const { pattern, key, ingredients, ingredient, result } = read('recipes', recipe);
    const cells = (
      pattern ? [...pattern.join('').replaceAll(' ', '')].map((symbol) => key[symbol]) : (ingredients ?? [ingredient])
    ).map(accepted);
    if (!fit(Array(times).fill(cells).flat(), inputs)) return false;
    if (output.item !== short(result.item ?? result) || output.count !== times * (result.count ?? 1)) return false;
    for (const [input, count] of Object.entries(inputs)) if (!((stock[input] -= count) >= 0)) return false;
    stock[output.item] = (stock[output.item] ?? 0) + output.count;
  }
  return stock[item] >= 1;
}

const cases = readFileSync(join(folder, 'val.jsonl'), 'utf8')
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line));
const times = [];
let [right, brief] = [0, 0];
for (const problem of cases) {
  const start = performance.now();
  const { craftable, steps } = plan(book, problem);
  times.push(performance.now() - start);
  if (problem.impossible ? !craftable : craftable && replays(problem, steps)) right++;
  else console.error(`${problem.id}: the answer for ${problem.item} is wrong`);
  if (!problem.impossible && craftable && steps.reduce((sum, step) => sum + step.times, 0) <= problem.steps) brief++;
}
const possible = cases.filter(({ impossible }) => !impossible).length;
const p99 = times.sort((a, b) => a - b)[Math.ceil(times.length * 0.99) - 1];
console.log(
  process.argv.includes('--json')
    ? JSON.stringify({ cases: cases.length, right, possible, brief, p99 })
    : `${right} of ${cases.length} cases right; ${brief} of ${possible} plans take no more crafts than the case's; p99 ${p99.toFixed(1)} ms`,
);
process.exit(right === cases.length && brief >= possible * 0.95 ? 0 : 1);
