import { stripFormatting } from '../text/plain-text.ts';

export interface Account {
  name: string;
  uuid: string;
}

export interface PlayerList {
  max: number;
  players: Account[];
}

const HEAD = /^There are (\d+) of a max(?: of)? (\d+) players online: ?/;
const ENTRY = /(.{1,64}?) \(([\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12})\)(?:, |$)/gy;

/** Reads the reply to `list uuids`. Undefined unless all of it parses: another RCON client can mix into a reply. */
export function parsePlayerList(reply: string): PlayerList | undefined {
  const text = stripFormatting(reply).trim();
  const head = HEAD.exec(text);
  if (!head) return undefined;
  const entries = [...text.slice(head[0].length).matchAll(ENTRY)];
  const parsedLength = entries.reduce((sum, [entry]) => sum + entry.length, head[0].length);
  if (parsedLength !== text.length || entries.length !== Number(head[1])) return undefined;
  return { max: Number(head[2]), players: entries.map(([, name = '', uuid = '']) => ({ name, uuid })) };
}
