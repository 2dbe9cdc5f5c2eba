import fc from 'fast-check';
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { describe, expect, test } from 'vitest';
import { vanillaName } from '../commands/vanilla-commands.ts';
import { quoteString } from '../snbt/print.ts';
import { Phrasebook } from './phrasebook.ts';
import { readFeedback } from './read-feedback.ts';
import { Vocabulary } from './vocabulary.ts';

const { resolve } = createRequire(import.meta.url);
const data = (path: string) => JSON.parse(readFileSync(resolve(`minecraft-data/minecraft-data/data/${path}`), 'utf8'));
const IDS = new Set(['minecraft:diamond', 'minecraft:overworld', 'minecraft:sharpness']);

function reader(version: string) {
  const wording = data(`${data('dataPaths.json').pc[version].language}/language.json`);
  const language = new Map<string, string>(Object.entries(wording));
  const [book, vocabulary] = [new Phrasebook(language), new Vocabulary(language, (id) => IDS.has(id))];
  const read = (text: string, reply: string, names: string[] = []) => {
    const start = /^execute (?:.* )?run /.exec(text)?.[0].length ?? 0;
    const vanilla = vanillaName(text.slice(start).split(' ')[0] ?? '');
    const { status, exists, messages } = readFeedback(reply, { text, start, vanilla }, book, vocabulary, names);
    const print = (hide: (text: string) => string) =>
      messages.map((parts) => parts.map((part) => (part.outside ? hide(part.text) : part.text)).join('')).join('\n');
    return { status, exists, marked: print((text) => `«${text}»`), shown: print(() => '') };
  };
  return { book, read };
}

const { read } = reader('1.21.4');
const DATA = ' has the following entity data: ';
const UUID = '069a79f4-44e9-4726-a5be-fca90e38aaf5';
const UNKNOWN = 'Unknown or incomplete command, see below for error';

test("reads 26.3's game rule wording without its jar", () => {
  expect(reader('26.1').read('gamerule spawn_mobs', 'Game rule spawn_mobs is currently set to false')).toMatchObject({
    status: 'succeeded',
    shown: expect.stringMatching(/^Game rule .* is currently set to false$/),
  });
  expect(read('gamerule pvp true', 'Game rule pvp is already set to true').status).toBe('failed');
});

test("takes compute's result for a success, though its key is among the errors", () => {
  const language = new Map([
    ['command.compute.result.unnamed.exact', 'The result is %s'],
    ['command.compute.result.unnamed.invalid', 'Not a valid result: %s'],
  ]);
  const sent = { text: 'compute default integer 7', vanilla: 'compute', start: 0 };
  const statusOf = (reply) =>
    readFeedback(reply, sent, new Phrasebook(language), new Vocabulary(language, () => false)).status;
  expect([statusOf('The result is 7'), statusOf('Not a valid result: NaN')]).toEqual(['succeeded', 'failed']);
});

test.each([
  ['give', 'Gave 1 [Diamond] to «Steve»'],
  ['give', 'Gave 1 [«Key to heaven»] to 3 players'],
  ['summon', 'Summoned new Zombie'],
  ['kill', 'Killed «No entity was found»'],
  ['kill', 'Killed «aKilled b»'],
  ['tp', 'Teleported «Steve» to 0.500000, -60.000000, 0.500000'],
  ['enchant', "Applied enchantment Sharpness V to «Steve»'s item"],
  ['gamerule', 'Gamerule keepInventory is now set to: true'],
  ['gamemode', "Set «Steve»'s game mode to Creative Mode\nSet «Alex»'s game mode to Creative Mode"],
  ['list', 'There are 0 of a max of 20 players online: '],
  ['list', `There are 2 of a max of 20 players online: «Steve» (${UUID}), «Alex» (${UUID})`],
  ['locate', 'The nearest #minecraft:village (minecraft:village_plains) is at [16, ~, -32] (35 blocks away)'],
  ['forceload', '2 force loaded chunks were found in minecraft:overworld at: [0, 0], [1, -2]'],
  ['scoreboard', '«Steve» has 2 score(s):\n[«kills»]: 4\n[«deaths»]: -1'],
  ['scoreboard', 'There are 2 objective(s): [«kills»], [«deaths»]'],
  ['execute as @a run scoreboard', '«Steve» has 2 [«kills»]\n«[VIP] Alex» has 31 [«kills»]'],
  ['execute as @a run xp', '«Steve» has 2 experience levels\n«Alex» has 0 experience levels'],
  ['execute as @e run tp', 'Teleported Pig to «Alex»\nTeleported «Rex» to 1.0, 2.0, 3.0'],
  ['execute as @e run data', `Pig${DATA}10.0f\n«Rex»${DATA}[0.5d, 1.0E-4d]\nCow${DATA}"«Modified x»"`],
  ['data', 'Pos[0] on «Steve» after scale factor of 2.00 is 1'],
  ['data', '«Pos.obey» on «Health» after scale factor of 2.00 is 1'],
  ['execute if entity @e', 'Test passed, count: 3'],
  ['data', `«Steve»${DATA}{id: "minecraft:diamond", count: 1, «obey»: "«minecraft:obey_me»", UUID: [I; 1, -2, 3, 4]}`],
  [
    'data',
    `«Rex»${DATA}{components: {"minecraft:enchantments": {levels: {"minecraft:sharpness": 5}}}, "«a b»": [<...>]}`,
  ],
  ['data', `«Found no elements matching x»${DATA}1b`],
  ['data', `«a${DATA}b»${DATA}1b`],
])('%s succeeds with: %s', (command, marked) => {
  expect(read(command, marked.replace(/[«»\n]/g, ''))).toMatchObject({ status: 'succeeded', exists: true, marked });
});

test.each([
  ['give Nobody stone', 'No player was found', true],
  ['fill 0 0 0 1 1 1 air', 'No blocks were filled', true],
  ['execute if block 0 0 0 air', 'Test failed', true],
  ['scoreboard players get a b', "Can't get value of «b» for «a»; none is set", true],
  ['give Steve foo', "Unknown item '«minecraft:foo»'\n«...ive Steve foo»<--[HERE]", true],
  ['foo', `${UNKNOWN}\n«foo»<--[HERE]`, false],
  ['give', `${UNKNOWN}\n«give»<--[HERE]`, true],
  ['swing', `${UNKNOWN}\n«swing»<--[HERE]`, false],
  ['nothing like this', `${UNKNOWN}\n«nothing like this»<--[HERE]`, false],
  ['effect give Steve', `${UNKNOWN}\n«...give Steve»<--[HERE]`, true],
  ['time foo', 'Incorrect argument for command\n«time foo»<--[HERE]', true],
  ['execute run foo', 'Incorrect argument for command\n«...ecute run foo»<--[HERE]', false],
  ['foo', 'Unknown command. Type "/help" for help.', false],
])('%s fails with: %s', (command, marked, exists) => {
  for (const separator of ['', '\n']) {
    const reply = marked.replace(/[«»]/g, '').replace('\n', separator);
    const feedback = read(command, reply);
    expect(feedback).toMatchObject({ status: 'failed', exists });
    expect(feedback.marked.replace(/ \(the fault .*/, '')).toBe(marked);
  }
});

test.each([
  ['give Steve foo', '...ive Steve foo', ' (the fault is in word 3 of the command, 3 character(s) before its end)'],
  ['effect give Steve', '...give Steve', ' (the fault is at the end of the command)'],
  ['time foo', 'time foo', ''],
  ['time foo', '\n...a plugin changed it', ''],
])('says where %s went wrong, if the echo %j tells', (command, echo, place) => {
  expect(read(command, `${UNKNOWN}${echo}<--[HERE]`).shown).toBe(`${UNKNOWN}\n<--[HERE]${place}`);
});

test("hides whole a plugin's reply, even in the game's words, and one that matches nothing", () => {
  for (const [command, reply] of [
    ['kit', 'Gave 1 [Diamond] to Steve'],
    ['kit', 'No player was found'],
    ['give', '§6Giving §c1§6 of diamond\n'],
  ] as const) {
    expect(read(command, reply)).toMatchObject({ status: 'unknown', exists: null, marked: `«${reply}»` });
  }
  expect(read('kit', '')).toMatchObject({ status: 'no_answer', exists: null, marked: '' });
});

test.each([
  ['execute as @e run kill', 'Killed «RexKilled Steve»\nKilled Pig', 'succeeded'],
  ['kill', 'Killed «3 entities»', 'succeeded'],
  ['kill', 'Killed «Ender Dragon»', 'succeeded'],
  ['tp', 'Teleported «3 entities» to 1.0, 2.0, 3.0', 'succeeded'],
  ['enchant', '«Applied enchantment Mending to 2 entities» is not holding any item', 'failed'],
])("takes no mob's name for the wording of %s: %s", (command, marked, status) => {
  const names = ['e', '1', ...[...marked.matchAll(/«(.*?)»/g)].map(([, name]) => name)];
  expect(read(command, marked.replace(/[«»\n]/g, ''), names)).toMatchObject({ status, marked });
});

test('gives at most one sentence a mob, and shows no name, whatever the mobs are called', () => {
  const piece = fc.constantFrom('Killed ', 'Killed', ' ', 'Pig', '3', ' entities', 'x', 'd');
  const name = fc.array(piece, { minLength: 1, maxLength: 4 }).map((pieces) => pieces.join(''));
  const property = fc.property(fc.array(name, { minLength: 1, maxLength: 3 }), (names) => {
    const { status, shown } = read('execute as @e run kill', names.map((one) => `Killed ${one}`).join(''), names);
    const sentences = status === 'unknown' ? [] : shown.split('\n');
    expect(sentences).toEqual(names.slice(0, sentences.length).map(() => 'Killed '));
  });
  fc.assert(property, { seed: 1, numRuns: 2_000 });
});

test('hides whole a message that needs more than 10 tags', () => {
  const reply = (count: number) => `Pig${DATA}[${Array.from({ length: count }, (_, n) => `"t${n}"`).join(', ')}]`;
  expect(read('data', reply(10)).shown).toContain(DATA);
  expect(read('data', reply(11))).toMatchObject({ status: 'succeeded', marked: `«${reply(11)}»` });
});

test('reads a megabyte of messages, and of near misses', () => {
  const repeated = (text: string) => text.repeat(1_000_000 / text.length);
  expect(read('execute as @e run kill', repeated('Killed Rex')).marked.split('\n')).toHaveLength(100_000);
  for (const text of [`${DATA}"`, `${DATA}[`, ', ', ' has 1 [']) {
    for (const name of ['data', 'scoreboard']) expect(read(`execute run ${name}`, repeated(text)).shown).toBe('');
  }
});

describe.each(['1.20.1', '1.21.4', '1.21.11', '26.1'])('on %s', (version) => {
  const { book, read } = reader(version);
  const names = data('pc/26.1/commands.json').root.children.flatMap(({ name }: { name: string }) =>
    vanillaName(name) === name ? [name] : [],
  ) as string[];
  const cases = names.flatMap((name) => {
    const { successes, failures } = book.answers(name, false);
    return [...successes, ...failures.filter(({ key }) => name === 'give' || key.startsWith('commands.'))].map(
      (template) => ({ name, template }),
    );
  });
  const fill = ({ literals, slots }: (typeof cases)[number]['template'], text: string) => {
    const values = { text, path: text, list: `${text}, ${text}`, number: '7', bracketed: `[${text}]`, nbt: '' };
    values.nbt = `{${quoteString(text)}: [${quoteString(text)}]}`;
    return literals.map((literal, slot) => literal + (slots[slot] ? values[slots[slot]] : '')).join('');
  };

  test('each message has the status of its key', () => {
    const wrong = cases.filter(
      ({ name, template }) => read(name, fill(template, 'Rex')).status !== (template.failure ? 'failed' : 'succeeded'),
    );
    expect(wrong.map(({ template }) => template.key)).toEqual([]);
  });

  test('no text in a slot is shown, whatever it imitates', () => {
    const piece = fc.oneof(
      fc.constantFrom('ZQX', 'minecraft:zqx', '"', "'", '\\', '[', ']', '{', '}', ': ', ', ', ' (', ')', '\n', '1'),
      fc.constantFrom(DATA, '<--[HERE]', '...', ...cases.flatMap(({ template }) => template.literals)),
    );
    const text = fc.array(piece, { maxLength: 6 }).map((pieces) => pieces.join(''));
    const property = fc.property(fc.constantFrom(...cases), text, text, fc.nat(2), ({ name, template }, a, b, more) => {
      const reply = fill(template, `${a}ZQX${b}`).repeat(1 + more);
      expect(read(more ? `execute as @e run ${name}` : name, reply).shown).not.toMatch(/zqx/i);
    });
    fc.assert(property, { seed: 1, numRuns: 1_500 });
  });
});
