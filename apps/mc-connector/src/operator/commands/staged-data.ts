import { BlueprintError, type CompoundTag, dataInPieces, type PrintOptions, quoteString } from '@lodewright/minecraft';
import { randomUUID } from 'node:crypto';
import { STAGING } from '../../server/rcon/rcon-client.ts';

const MODIFIED = /^(?:Modified |Nothing changed)/;

export interface Command {
  text: string;
  /** The replies that mean that it worked, or had nothing to do. */
  expected: RegExp;
  blocks: number;
  /** It concerns no dimension, and is sent as it is. */
  isGlobal?: boolean;
}

export interface Dialect extends PrintOptions {
  maxBytes: number;
}

/** Puts data that is too long for one command together in a storage, and copies it to each holder, such as `block 1 2 3`. */
export function stagedData(data: CompoundTag, holders: string[], { maxBytes, escapeControls }: Dialect): Command[] {
  const key = `b${randomUUID().slice(0, 8)}`;
  const pieces = dataInPieces(STAGING, key, data, maxBytes, { escapeControls });
  if (!pieces) throw new BlueprintError('is too long for RCON: shorten its longest text');
  const command = (text: string, isGlobal: boolean): Command => ({ text, expected: MODIFIED, blocks: 0, isGlobal });
  const names = [...data.entries.keys()].map((name) => quoteString(name));
  return [
    ...pieces.map((text) => command(text, true)),
    ...holders.flatMap((holder) =>
      names.map((name) => command(`data modify ${holder} ${name} set from ${STAGING} ${key}.${name}`, false)),
    ),
    command(`data remove ${STAGING} ${key}`, true),
  ];
}
