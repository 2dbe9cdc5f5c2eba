import type { SlotKind } from './template.ts';

// What the language file does not say about its own keys.

/** Errors that any command can give. */
const GENERAL_ERROR =
  /^(?:arguments?\.|parsing\.|snbt\.parser\.|permissions\.requires\.|command\.(?!context)|clear\.failed\.|slot\.|particle\.(?:notFound|invalidOptions)|(?:item_modifier|predicate|attribute|enchantment)\.unknown|(?:advancement|effect|entity|recipe|team)\.(?:\w*[nN]otFound|not_summonable)$)/;

/** Tooltips, and pieces that only stand inside other messages. */
const NO_MESSAGE =
  /\.description$|^argument\.entity\.selector\.(?:all|nearest|random|self)|\.nameAndId$|\.entry\.unknown$|\.test\.coordinates|\.copy_\w+$|\.give_item$|\.summon_mannequin$/;

const COMMAND_ERROR =
  /fail|error|invalid|unknown|unchanged|already|duplicate|toobig|not_?found|notRunning|\.(?:overlap|invulnerable|null|macro|same_tick|does_not_exist)$|\.(?:no|not|cannot|wrong|expected)_|^commands\.(?:data\.get\.multiple|spectate\.self|debug\.function\.no)/i;

/** Where a command's keys are not under its own name, or not only there. */
const FAMILIES: Record<string, string[]> = {
  'ban-ip': ['banip'],
  'pardon-ip': ['pardonip'],
  'save-all': ['save'],
  'save-off': ['save'],
  'save-on': ['save'],
  fetchprofile: ['fetchprofile', 'profile_fetch'],
  loot: ['drop', 'item'],
  msg: ['message'],
};

/** `execute` borrows these commands' errors for `store`, `if` and `summon`. */
export const EXECUTE_ERROR_FAMILIES = ['execute', 'bossbar', 'data', 'function', 'item', 'stopwatch', 'summon'];

/** Commands that can answer with several messages even when nothing forks. */
export const TALKATIVE_COMMANDS = new Set(
  'ban ban-ip banlist datapack deop execute gamemode kick op pardon save-all scoreboard test tick version whitelist'.split(
    ' ',
  ),
);

/** Slots not named here are text. A kind matters where it tells two slots, or two joined messages, apart. */
const SLOT_KINDS: [RegExp, SlotKind[]][] = [
  [/^commands\.data\.(?:entity|storage)\.query$/, ['text', 'nbt']],
  [/^commands\.data\.block\.query$/, ['number', 'number', 'number', 'nbt']],
  [/^commands\.data\.(?:entity|storage)\.get$/, ['path', 'text', 'number', 'number']],
  [/^commands\.data\.block\.get$/, ['path', 'number', 'number', 'number', 'number', 'number']],
  [/^commands\.data\.get\.|^arguments\.nbtpath\.nothing_found$/, ['path']],
  [/^commands\.(?:give|drop)\.success\.single|^commands\.give\.success/, ['number', 'bracketed']],
  [/^commands\.teleport\.success\.location\./, ['text', 'number', 'number', 'number']],
  [/^commands\.scoreboard\.players\.get\.success$/, ['text', 'number', 'bracketed']],
  [/^commands\.scoreboard\.players\.list\.entity\.entry$/, ['bracketed', 'number']],
  [/^commands\.(?:experience\.query\.|scoreboard\.players\.list\.entity\.success)/, ['text', 'number']],
  [/^commands\.tag\.list\.\w+\.success$|^commands\.team\.list\.members\.success$/, ['text', 'number', 'list']],
  [/^commands\.(?:list\.players|forceload\.list\.multiple|waypoint\.list\.success)$/, ['number', 'text', 'list']],
  [/^commands\.bossbar\.(?:get\.players|set\.players\.success)\.some$/, ['text', 'number', 'list']],
  [/\.(?:list\.success|list\.teams\.success|list\.bars\.some|whitelist\.list)$/, ['number', 'list']],
];

/** `compute` keeps its messages among the general errors. */
const isCommandsOwn = (key: string): boolean => /^(?:commands|command(?=\.compute\.))\./.test(key);

/** The group that a key's message belongs to: a command's family, or `general`. Undefined for all other keys. */
export function familyOfKey(key: string): string | undefined {
  const family = isCommandsOwn(key) ? key.split('.')[1] : GENERAL_ERROR.test(key) ? 'general' : undefined;
  return family === undefined || NO_MESSAGE.test(key) ? undefined : family;
}

export function familiesOfCommand(name: string): string[] {
  return Object.hasOwn(FAMILIES, name) ? (FAMILIES[name] ?? []) : [name];
}

export function isFailureKey(key: string): boolean {
  return !isCommandsOwn(key) || COMMAND_ERROR.test(key);
}

export function slotKinds(key: string, count: number): SlotKind[] {
  const kinds = SLOT_KINDS.find(([pattern]) => pattern.test(key))?.[1] ?? [];
  return Array.from({ length: count }, (_, slot) => kinds[slot] ?? 'text');
}
