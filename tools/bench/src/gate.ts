import {
  CommandLists,
  GAMEPLAY_COMMANDS,
  judgeCommand,
  NO_SERVER_COMMANDS,
  parseCommand,
  Phrasebook,
  readFeedback,
  spellCommand,
  Vocabulary,
} from '@lodewright/minecraft';
import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';

const LANGUAGE = 'minecraft-data/minecraft-data/data/pc/1.21.4/language.json';
const DATA = ' has the following entity data: ';
const MEGABYTE = 1_000_000;

const EVERYDAY: [command: string, reply: string][] = [
  ['give Steve diamond 1', 'Gave 1 [Diamond] to Steve'],
  ['execute at Steve run fill ~-5 ~ ~-5 ~5 ~4 ~5 oak_planks hollow', 'Successfully filled 362 block(s)'],
  [`summon wolf 0 64 0 {CustomName:'{"text":"Rex"}',Tags:["pet"]}`, 'Summoned new Rex'],
  ['data get entity Steve SelectedItem', `Steve${DATA}{count: 1, id: "minecraft:diamond"}`],
  ['execute as @a run scoreboard players get @s kills', 'Steve has 2 [kills]Alex has 5 [kills]'],
  ['give Steve ruby', "Unknown item 'minecraft:ruby'...ive Steve ruby<--[HERE]"],
  ['tp Nobody 0 64 0', 'No entity was found'],
];

/** Real replies, and near misses that would make a backtracking matcher slow. */
const LARGE: [command: string, reply: (length: number) => string][] = [
  ['execute as @e run kill @s', (length) => repeated('Killed Rex', length)],
  ['data get entity Steve', (length) => `Steve${DATA}[${repeated('{id: "minecraft:diamond", a: 1b}, ', length)}{}]`],
  ['execute as @e run data get entity @s', (length) => repeated(`${DATA}["`, length)],
  ['execute as @e run scoreboard players get @s a', (length) => repeated(' has 1 [', length)],
  ['tp Steve 0 0 0', (length) => `Teleported ${repeated('1 to 1, ', length)}`],
];

function repeated(text: string, length: number): string {
  return text.repeat(length / text.length);
}

/** In milliseconds, quickest first. */
function sortedTimes(runs: number, work: (run: number) => unknown): number[] {
  const times = Array.from({ length: runs }, (_, run) => {
    const start = performance.now();
    work(run);
    return performance.now() - start;
  });
  return times.sort((a, b) => a - b);
}

/** Times the gate and the feedback matcher in this process, with no server. */
export async function benchGate(): Promise<
  { name: string; value: number; unit: string; target?: string; met?: boolean }[]
> {
  const file = await readFile(createRequire(import.meta.url).resolve(LANGUAGE), 'utf8');
  const language = new Map(Object.entries(JSON.parse(file) as Record<string, string>));
  const book = new Phrasebook(language);
  const vocabulary = new Vocabulary(language, (id) => id === 'minecraft:diamond');
  const lists = new CommandLists({
    'allowed-commands': GAMEPLAY_COMMANDS,
    'blocked-commands': [],
    'blocked-permissions': [],
  });
  const pass = (command = '', reply = ''): unknown => {
    const links = parseCommand(command);
    if (judgeCommand(links, lists, NO_SERVER_COMMANDS)) throw new Error(`The gate refused ${command}`);
    return readFeedback(reply, spellCommand(links, 'none'), book, vocabulary);
  };

  const median = sortedTimes(7_000, (run) => pass(...(EVERYDAY[run % EVERYDAY.length] ?? [])))[3_500] ?? NaN;
  const timesAt = (length: number): number[] =>
    LARGE.map(([command, make]) => {
      const reply = make(length);
      // The quickest run has the least of other processes and of garbage collection in it.
      return sortedTimes(5, () => pass(command, reply))[0] ?? NaN;
    });
  const [full, tenth] = [timesAt(MEGABYTE), timesAt(MEGABYTE / 10)];
  const growth = Math.max(...full.map((time, index) => time / (tenth[index] ?? NaN)));
  return [
    { name: 'Gate and feedback, median', value: median, unit: 'ms', target: 'under 1 ms', met: median < 1 },
    { name: 'Feedback on the slowest 1 MB reply', value: Math.max(...full), unit: 'ms' },
    {
      name: 'Feedback time from 100 kB to 1 MB, worst growth',
      value: growth,
      unit: 'times',
      target: 'under 25 (linear is 10, quadratic 100)',
      met: growth < 25,
    },
  ];
}
