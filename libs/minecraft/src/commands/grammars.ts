import {
  readBlock,
  readBossBar,
  readCoordinates,
  readData,
  readId,
  readItem,
  readObjective,
  readRemaining,
  readText,
  skipPredicate,
} from './arguments.ts';
import type { CommandReader } from './command-reader.ts';
import { readDataCommand, readItemCommand, readLootCommand, readPlaceCommand } from './data-commands.ts';
import { readEntity, readScoreHolder } from './selector.ts';

/** Their arguments end in free text, where brackets and quotes mean nothing. */
const FREE_TEXT = new Set(['ban', 'ban-ip', 'help', 'kick', 'me', 'msg', 'say', 'teammsg']);

/** Each reads as far as an argument can create or reach something. A command that stops early is the game's to reject. */
const GRAMMARS: Record<string, (reader: CommandReader) => void> = {
  bossbar(reader) {
    const action = reader.word();
    readBossBar(reader);
    if (action === 'add' || reader.acceptWord('name')) readText(reader, 'name');
  },
  data: readDataCommand,
  debug(reader) {
    if (reader.acceptWord('function')) reader.uses.push({ kind: 'function' });
  },
  fill(reader) {
    readCoordinates(reader, 6);
    readBlock(reader);
    if (reader.acceptWord('replace')) skipPredicate(reader);
  },
  give(reader) {
    readEntity(reader);
    readItem(reader);
  },
  item: readItemCommand,
  loot: readLootCommand,
  msg: readEntity,
  place: readPlaceCommand,
  scoreboard(reader) {
    if (reader.acceptWord('objectives')) readObjectives(reader);
    else if (reader.acceptWord('players')) readScores(reader);
  },
  setblock(reader) {
    readCoordinates(reader);
    readBlock(reader);
  },
  summon(reader) {
    reader.uses.push({ kind: 'thing', id: readId(reader) });
    readCoordinates(reader);
    readData(reader, 'world');
  },
  team(reader) {
    const action = reader.word();
    if (action !== 'add' && action !== 'modify') return;
    reader.word();
    if (action === 'add' || reader.acceptWord('displayName')) readText(reader, 'name');
    const affix = reader.acceptWord('prefix') || reader.acceptWord('suffix') ? readText(reader, 'name') : undefined;
    if (affix) reader.uses.push({ kind: 'affix', tag: affix });
  },
  tellraw(reader) {
    readEntity(reader);
    readText(reader, 'chat');
  },
  title(reader) {
    readEntity(reader);
    if (['actionbar', 'subtitle', 'title'].includes(reader.word())) readText(reader, 'chat');
  },
};

function readObjectives(reader: CommandReader): void {
  const action = reader.word();
  if (action === 'setdisplay') reader.word();
  readObjective(reader);
  const detail = reader.word();
  if (action === 'add' || detail === 'displayname' || reader.acceptWord('fixed')) readText(reader, 'name');
}

function readScores(reader: CommandReader): void {
  const action = reader.word();
  const displayed = action === 'display' ? reader.word() : undefined;
  const holder = readScoreHolder(reader);
  if (action === 'reset' && holder !== '' && reader.atEnd) reader.uses.push({ kind: 'every_objective', holder });
  readObjective(reader);
  if (displayed === 'name' || reader.acceptWord('fixed')) readText(reader, 'name');
  if (action !== 'operation') return;
  reader.word();
  readScoreHolder(reader);
  readObjective(reader);
}

/** Reads the arguments of one of the game's commands, other than `execute`, to the end. */
export function readArguments(name: string, reader: CommandReader): void {
  GRAMMARS[name]?.(reader);
  if (!FREE_TEXT.has(name)) readRemaining(reader);
}
