import {
  BlueprintError,
  commandBytes,
  dataInPieces,
  type Fill,
  printBlockState,
  printBox,
  printPoint,
  quoteString,
  splitBox,
  volumeOf,
} from '@lodewright/minecraft';
import { randomUUID } from 'node:crypto';
import { FILLED } from '../commands/block-commands.ts';

const STORAGE = 'storage lodewright:build';
const MODIFIED = /^(?:Modified |Nothing changed)/;

export interface Command {
  text: string;
  /** The replies that mean that it worked, or had nothing to do. */
  expected: RegExp;
  blocks: number;
}

export interface Dialect {
  maxBytes: number;
  filter?: string;
}

/** Never with `strict`: water must flow, fences join and redstone settle, as after a player's hand. */
export function commandsFor({ box, block }: Fill, { maxBytes, filter }: Dialect): Command[] {
  const ending = filter ? ` replace ${filter}` : '';
  const fill = (text: string, blocks: number): Command => ({
    text: `fill ${printBox(box)} ${text}${ending}`,
    expected: FILLED,
    blocks,
  });
  const whole = fill(printBlockState(block), volumeOf(box));
  if (!block.data) return [whole];

  // Where the same block stands already, the game would keep its old data, or not load the new.
  const clearing = filter ? [] : [fill('air', 0)];
  if (/[\0\r\n]/.test(whole.text))
    throw new BlueprintError(
      `the data of the block at ${printPoint(box.min)} has a line break, which RCON cannot carry`,
    );
  if (commandBytes(whole.text) <= maxBytes) return [...clearing, whole];

  const key = `b${randomUUID().slice(0, 8)}`;
  const pieces = filter || volumeOf(box) > 1_000 ? undefined : dataInPieces(STORAGE, key, block.data, maxBytes);
  if (!pieces)
    throw new BlueprintError(
      `the data of the block at ${printPoint(box.min)} is too long for RCON: shorten its longest text, or use it on fewer blocks and without replace`,
    );
  const copies = splitBox(box, 1).flatMap(({ min }) =>
    [...(block.data?.entries.keys() ?? [])].map(
      (name) =>
        `data modify block ${printPoint(min)} ${quoteString(name)} set from ${STORAGE} ${key}.${quoteString(name)}`,
    ),
  );
  const data = [...pieces, ...copies, `data remove ${STORAGE} ${key}`].map((text) => ({
    text,
    expected: MODIFIED,
    blocks: 0,
  }));
  return [...clearing, fill(printBlockState({ ...block, data: undefined }), volumeOf(box)), ...data];
}
