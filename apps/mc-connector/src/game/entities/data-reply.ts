import {
  type CompoundTag,
  itemsOf,
  numberOf,
  parseSnbt,
  SnbtError,
  type Tag,
  tagAt,
  uuidFromInts,
} from '@lodewright/minecraft';

// A reply is a display name, these words, and SNBT. Players write names, so the words may also stand in the name, or
// in a string of the data.
const WORDS = ' has the following entity data: ';
const UUID_DATA = String.raw`${WORDS}\[I; ?(-?\d{1,10}), ?(-?\d{1,10}), ?(-?\d{1,10}), ?(-?\d{1,10})\]`;

export interface EntityRecord {
  uuid: string;
  /** With its team's prefix. Outside text. */
  displayName: string;
  data: CompoundTag;
}

/** The display name in a reply, if the words stand in it only once. */
export function evidentName(reply: string): string | undefined {
  const at = reply.indexOf(WORDS);
  return at >= 0 && at === reply.lastIndexOf(WORDS) ? reply.slice(0, at) : undefined;
}

/** The display name in the reply to `data get entity X UUID`. That data is only numbers, so the last words are real. */
export function nameBeforeUuid(reply: string): string | undefined {
  const at = reply.lastIndexOf(WORDS);
  return at >= 0 ? reply.slice(0, at) : undefined;
}

/** Undefined unless the reply is this entity's data and nothing else. */
export function parseEntityReply(reply: string, displayName: string, uuid: string): EntityRecord | undefined {
  if (!reply.startsWith(displayName + WORDS)) return undefined;
  try {
    const data = parseSnbt(reply.slice(displayName.length + WORDS.length));
    return data.type === 'compound' && uuidOf(tagAt(data, 'UUID')) === uuid ? { uuid, displayName, data } : undefined;
  } catch (error) {
    if (error instanceof SnbtError) return undefined;
    throw error;
  }
}

/** The UUIDs in several joined replies to `data get entity @s UUID`. A name can add false ones, but hide none. */
export function uuidsInReplies(replies: string): string[] {
  const found = [...replies.matchAll(new RegExp(UUID_DATA, 'g'))];
  return [...new Set(found.flatMap((match) => uuidFromInts(match.slice(1).map(Number)) ?? []))];
}

function uuidOf(tag: Tag | undefined): string | undefined {
  return uuidFromInts(itemsOf(tag).map(numberOf));
}
