import { parseJsonTag } from '../commands/json-tag.ts';
import type { Destination } from '../commands/use.ts';
import { readSnbt, SnbtError } from '../snbt/parse.ts';
import { type CompoundTag, numberOf, stringOf, type Tag } from '../snbt/tag.ts';
import { checkGenerator, checkNamespace, checkObjective, checkThing, withoutGameNamespace } from './ids.ts';
import { firstRefusal, type Refusal } from './refusal.ts';

/** JSON or SNBT inside a string, inside JSON or SNBT inside a string, and so on. */
const MAX_STRING_NESTING = 8;

const NAME_KEYS = new Set('CustomName custom_name item_name Name name title SkullOwner profile'.split(' '));
const PROSE_KEYS = new Set('pages Lore lore messages text description custom_data Text1 Text2 Text3 Text4'.split(' '));
/** An id under one of these is only a word or a look. */
const LABEL_KEYS = new Set([...PROSE_KEYS, 'CustomName', 'custom_name', 'item_name', 'item_model', 'Tags', 'title']);
/** They name a loot table, or a trial spawner's configuration, which lists its own tables and entities. */
const LOOT_KEYS = new Set([
  ...['LootTable', 'DeathLootTable', 'loot_table', 'loot_tables_to_eject', 'items_to_drop_when_ominous'],
  ...['normal_config', 'ominous_config'],
]);
/** Other translations can hold a line break, and then text of the writer's choice. */
const NAME_TRANSLATION = /^(?:block|item|entity|effect|enchantment|biome|color|container|filled_map)\.[\w.]+$/;

export const CLICK_EVENT: Refusal = {
  rule: 'carrier',
  reason: 'A click event could make a player run a command. Leave it out, and tell players what to type.',
};
const COMMAND_FIELD: Refusal = { rule: 'carrier', reason: "That data sets a command block's command or starts it." };
const NBT_TEXT: Refusal = {
  rule: 'unchecked-source',
  reason: 'Text taken from NBT cannot be checked. Only tellraw and title may show it, and without "interpret".',
};
const LINE_BREAK: Refusal = {
  rule: 'forgery',
  reason: "A line break, or a translation that may hold one, in a name or id could forge a line of the server's log.",
};
const UNREADABLE: Refusal = { rule: 'syntax', reason: 'A string holds JSON or SNBT that cannot be checked.' };

interface Place {
  destination: Destination;
  /** The nearest key above. */
  key: string;
  /** Set by the first key on the way that says so. Only prose stays out of the log. */
  text: 'name' | 'prose' | undefined;
  nesting: number;
}

/** Looks through NBT, item components or a text component, to any depth, for what could run or forge a command. */
export function checkData(tag: Tag, destination: Destination = 'world'): Refusal | undefined {
  const text = destination === 'world' ? undefined : destination === 'name' ? 'name' : 'prose';
  return checkTag(tag, { destination, key: '', text, nesting: 0 });
}

function checkTag(tag: Tag, place: Place): Refusal | undefined {
  if (tag.type === 'string') return checkString(tag.value, place);
  if (tag.type === 'list') return firstRefusal(tag.items, (item) => checkTag(item, place));
  if (tag.type !== 'compound') return undefined;
  return (
    checkNbtText(tag, place) ??
    firstRefusal(tag.entries, ([fullKey, value]) => {
      const key = withoutGameNamespace(fullKey);
      if (/^click_?event$/i.test(key)) return CLICK_EVENT;
      if (key === 'Command' || (key === 'auto' && place.text === undefined)) return COMMAND_FIELD;
      if (/[\n\r]/.test(key)) return LINE_BREAK;
      const text = place.text ?? (NAME_KEYS.has(key) ? 'name' : PROSE_KEYS.has(key) ? 'prose' : undefined);
      // A weighted list keeps each of its values under `data`.
      const isWeighted = key === 'data' && place.key === 'loot_tables_to_eject';
      return checkTag(value, { ...place, key: isWeighted ? place.key : key, text });
    })
  );
}

function checkNbtText({ entries }: CompoundTag, { destination }: Place): Refusal | undefined {
  const interpret = entries.get('interpret');
  if (interpret && numberOf(interpret) !== 0) return NBT_TEXT;
  if (!entries.has('nbt') || !['block', 'entity', 'storage'].some((source) => entries.has(source))) return undefined;
  // Gson reads a list of one string as that string.
  const storage = entries.has('storage') ? stringOf(entries.get('storage')) : '';
  return destination === 'chat' && storage !== undefined ? checkNamespace(storage) : NBT_TEXT;
}

function checkString(value: string, place: Place): Refusal | undefined {
  const { key, text, destination } = place;
  if (text !== 'prose' && (/[\n\r]/.test(value) || (key === 'translate' && !NAME_TRANSLATION.test(value)))) {
    return LINE_BREAK;
  }
  const canBeId = (destination === 'world' || destination === 'storage') && !LABEL_KEYS.has(key);
  return (
    (canBeId ? checkThing(value) : undefined) ??
    (LOOT_KEYS.has(key) ? checkGenerator(value) : undefined) ??
    // A number provider names its objective in `score`.
    (key === 'objective' || key === 'score' ? checkObjective(value) : undefined) ??
    (key === 'storage' ? checkNamespace(value) : undefined) ??
    // A command's own text component is read once, so its strings are only shown.
    (destination === 'chat' || destination === 'name' ? undefined : checkEmbedded(value, place))
  );
}

/** Until 1.21.4 text in NBT is JSON in a string, and some item components take SNBT in a string. */
function checkEmbedded(value: string, place: Place): Refusal | undefined {
  if (!/[{\\]/.test(value)) return undefined;
  if (place.nesting >= MAX_STRING_NESTING) return UNREADABLE;
  const inner = { ...place, nesting: place.nesting + 1 };
  const json = parseJsonTag(value);
  if (json) return checkTag(json, inner);
  const snbt = /^\s*\{/.test(value) ? snbtAtStart(value) : undefined;
  return (snbt && checkTag(snbt, inner)) ?? checkLoosely(value, place);
}

function snbtAtStart(text: string): Tag | undefined {
  try {
    return readSnbt(text).tag;
  } catch (error) {
    if (error instanceof SnbtError) return undefined;
    throw error;
  }
}

/** Old versions read books and signs with lenient Gson, which takes comments and more. Its keys still need spelling. */
function checkLoosely(value: string, { text }: Place): Refusal | undefined {
  const decoded = withoutEscapes(value);
  const isMarkup = /^\s*[^\p{L}\d\s]/u.test(value);
  if (isMarkup && text !== 'prose' && /[\n\r]|translate/.test(decoded)) return LINE_BREAK;
  if (!isMarkup || !value.includes('{')) return undefined;
  if (/click_?event/i.test(decoded)) return CLICK_EVENT;
  const isSuspect = (word: string): boolean => /^(?:interpret|nbt|Command)$/.test(word) || Boolean(checkThing(word));
  return value.includes('\\N{') || decoded.split(/\W+/).some(isSuspect) ? UNREADABLE : undefined;
}

/** Every escape that JSON or SNBT knows, decoded wherever it stands. */
export function withoutEscapes(text: string): string {
  return text.replace(/\\+(?:(?:u|U0000)([\da-fA-F]{4})|x([\da-fA-F]{2})|([nr]))?/g, (_, ...groups: unknown[]) => {
    const [long, short, line] = groups as (string | undefined)[];
    const digits = long ?? short;
    return digits ? String.fromCharCode(parseInt(digits, 16)) : line ? '\n' : '';
  });
}
