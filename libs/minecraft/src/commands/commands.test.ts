import fc from 'fast-check';
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { expect, test } from 'vitest';
import { CommandSyntaxError } from './command-reader.ts';
import { parseCommand } from './parse-command.ts';
import { spellCommand } from './spell-command.ts';
import { classOfCommand } from './vanilla-commands.ts';

const { resolve } = createRequire(import.meta.url);
const json = (path) => JSON.parse(readFileSync(resolve(path), 'utf8'));
const tree = (version) => json(`minecraft-data/minecraft-data/data/pc/${version}/commands.json`).root;
const VERSIONS = ['1.20.2', '1.20.3', '1.20.5', '1.21.5', '1.21.6', '26.1'];

test('every command in the captured vanilla command tree, and in later versions, is classified', () => {
  const { nodes, rootIndex } = json(
    'minecraft-packets/minecraft-packets/data/pc/1.20.1/from-server/declare_commands/2.json',
  );
  const captured = nodes[rootIndex].children.map((index) => nodes[index].extraNodeData.name);
  expect(captured.length).toBeGreaterThan(70);
  const later = VERSIONS.flatMap((version) => tree(version).children.map(({ name }) => name));
  expect([...captured, ...later].filter((name) => classOfCommand(name) === undefined)).toEqual([]);
});

const SAMPLES = {
  block_pos: '~ 1 ~-2',
  vec3: '^ ^ ^.5',
  vec2: '1 2',
  column_pos: '1 2',
  rotation: '~ 0',
  entity: '@e[name="run op",limit=1]',
  component: '{"text":"a b"}',
  nbt_compound_tag: '{a: 1}',
  nbt_path: 'a[{b: "c d"}]."e f"',
  block_predicate: '#logs[axis=y]{a: 1}',
  item_predicate: '*[count = 1]',
};

function* forms(node, before) {
  const word = node.type === 'literal' ? node.name : (SAMPLES[node.parser.parser.split(':')[1]] ?? 'run');
  const text = before ? `${before} ${word}` : word;
  if (node.executable || node.redirects.length > 0) yield text;
  for (const child of node.children) yield* forms(child, text);
}

test.each(VERSIONS)("every form of every command in %s parses, and execute ends at the game's run", (version) => {
  for (const node of tree(version).children) {
    for (const form of forms(node, '')) {
      if (/^(?:execute|return) run$/.test(form)) continue;
      const [command, names] = node.name === 'execute' ? [`${form} run op x`, ['execute', 'op']] : [form, [node.name]];
      expect(
        parseCommand(command).map(({ label }) => label),
        command,
      ).toEqual(names);
    }
  }
});

test("the game's commands are sent under its namespace, and others as typed", () => {
  const spell = (command, namespacing) => spellCommand(parseCommand(command), namespacing);
  const command = '/Execute at Steve run Minecraft:TP Steve ~ ~ ~';
  expect(spell(command, 'none')).toEqual({
    text: 'execute at Steve run tp Steve ~ ~ ~',
    vanilla: 'teleport',
    start: 21,
  });
  expect(spell(command, 'outermost').text).toBe('minecraft:execute at Steve run tp Steve ~ ~ ~');
  expect(spell(command, 'all').text).toBe('minecraft:execute at Steve run minecraft:tp Steve ~ ~ ~');
  expect(spell('/Essentials:tp a', 'all').text).toBe('Essentials:tp a');
  expect(spell('//wand', 'all').text).toBe('//wand');
});

test('any text parses or is a syntax error, and what is sent parses as the same commands', () => {
  const piece = fc.constantFrom(
    ...['execute ', 'run ', 'as ', 'return ', 'if ', 'score ', 'data ', 'entity ', 'give ', 'tellraw ', 'op ', '/'],
    ...['minecraft:', '@a', '@a ', '[', ']', '{', '}', '"', "'", '\\', '=', ':', ',', '.', 'a', 'a ', '~ ', ' '],
  );
  const outline = (links) => links.map((link) => [link.label, link.arguments, link.asEntity]);
  const property = fc.property(fc.array(piece, { maxLength: 14 }), (pieces) => {
    let links;
    try {
      links = parseCommand(pieces.join(''));
    } catch (error) {
      return void expect(error).toBeInstanceOf(CommandSyntaxError);
    }
    expect(outline(parseCommand(spellCommand(links, 'all').text))).toEqual(outline(links));
  });
  fc.assert(property, { seed: 1, numRuns: 5_000 });
});

test('depth and length are limited', () => {
  const tooMuch = [`${'return run '.repeat(40)}seed`, `tellraw @a ${'['.repeat(9_000)}${']'.repeat(9_000)}`];
  for (const command of [...tooMuch, `say ${'a'.repeat(40_000)}`]) {
    expect(() => parseCommand(command)).toThrow(CommandSyntaxError);
  }
});
