import type { Link } from '../commands/parse-command.ts';
import type { Use } from '../commands/use.ts';
import { classOfCommand } from '../commands/vanilla-commands.ts';
import { itemsOf, stringOf, type Tag, tagAt } from '../snbt/tag.ts';
import { stripFormatting } from '../text/plain-text.ts';
import { checkData, CLICK_EVENT, withoutEscapes } from './carriers.ts';
import { checkGenerator, checkNamespace, checkObjective, checkThing, withoutGameNamespace } from './ids.ts';
import { firstRefusal, type Refusal } from './refusal.ts';

const CHAT_COMMANDS = new Set(['me', 'msg', 'say']);
/** Essentials' commands that type for a player. */
const PUPPET_COMMAND = /^e?(?:sudo|powertool|pt)$/;

/** Item modifiers whose whole effect is in their own text. */
const PLAIN_MODIFIERS = new Set([
  ...['enchant_randomly', 'enchant_with_levels', 'furnace_smelt', 'limit_count', 'set_attributes', 'set_components'],
  ...['set_count', 'set_custom_data', 'set_custom_model_data', 'set_damage', 'set_enchantments', 'set_item'],
  ...['set_lore', 'set_name', 'set_potion'],
]);

const INDIRECT: Refusal = {
  rule: 'unchecked-source',
  reason: 'Functions, schedule and dialog run commands that the gate cannot see. Run those commands one by one.',
};
const AS_PLAYER: Refusal = {
  rule: 'forgery',
  reason:
    "It would chat, trigger or give a command in another's name. To speak, use say or tellraw without execute as.",
};

/** The rules that no setting lifts. `names` are all that the command goes by, with no namespace. */
export function checkFixedRules(link: Link, names: readonly string[]): Refusal | undefined {
  const classes = names.map(classOfCommand);
  if (classes.includes('indirect')) return INDIRECT;
  if (classes.includes('players') || names.some((name) => PUPPET_COMMAND.test(name))) return AS_PLAYER;
  // A plugin's command or an alias under `execute as` runs as if that player had typed it.
  if (link.asEntity && (link.vanilla === undefined || CHAT_COMMANDS.has(link.vanilla))) return AS_PLAYER;
  if (link.vanilla !== undefined) return firstRefusal(link.uses, checkUse);
  if (names.includes('execute') || names.includes('return')) {
    return { rule: 'syntax', reason: "Only the game's own execute and return can be unwrapped." };
  }
  return checkForeignArguments(link.arguments);
}

function checkUse(use: Use): Refusal | undefined {
  switch (use.kind) {
    case 'objective':
      return checkObjective(use.id);
    case 'storage':
    case 'bossbar':
      return checkNamespace(use.id);
    case 'every_objective':
      // By convention these two begin the names of score holders that are no players.
      if (/^[#$]/.test(use.holder)) return undefined;
      return { rule: 'reserved', reason: "It would reset Lodewright's own lw_ scores too. Name the objective." };
    case 'thing':
    case 'summon':
      return checkThing(use.id);
    case 'data':
      return checkData(use.tag, use.destination);
    case 'affix':
      if (!/>\s*!|issued server/.test(stripFormatting(literalText(use.tag)))) return undefined;
      return { rule: 'forgery', reason: "That prefix or suffix would read as a player's command in the server's log." };
    case 'generator':
      return checkGenerator(use.id);
    case 'modifier':
      return checkData(use.tag) ?? checkModifier(use.tag);
    case 'copy':
      return {
        rule: 'unchecked-source',
        reason: `${use.form} brings in content that cannot be checked. Write the content out in the command.`,
      };
    case 'function':
      return INDIRECT;
  }
}

function checkModifier(tag: Tag): Refusal | undefined {
  const isPlain = (modifier: Tag): boolean => {
    // The game reads `function` until 26.2 and `type` from 26.3, and ignores the other. So both must pass.
    const kinds = ['function', 'type'].flatMap((key) => tagAt(modifier, key) ?? []);
    return kinds.length > 0 && kinds.every((kind) => PLAIN_MODIFIERS.has(withoutGameNamespace(stringOf(kind) ?? '')));
  };
  if ((tag.type === 'list' ? tag.items : [tag]).every(isPlain)) return undefined;
  return { rule: 'unchecked-source', reason: `An item modifier may use only ${[...PLAIN_MODIFIERS].join(', ')}.` };
}

/** The empty key is how NBT wraps a string in a list of compounds. */
function literalText(tag: Tag | undefined): string {
  if (tag?.type === 'compound') {
    return ['', 'text', 'fallback', 'with', 'extra'].map((key) => literalText(tagAt(tag, key))).join('');
  }
  return stringOf(tag) ?? itemsOf(tag).map(literalText).join('');
}

/** With no grammar to go by, any word that would be refused in one of the game's commands is refused here. */
function checkForeignArguments(text: string): Refusal | undefined {
  const decoded = withoutEscapes(text);
  if (/click_?event|<click:/i.test(decoded) || text.includes('\\N{')) return CLICK_EVENT;
  return firstRefusal(
    decoded.match(/[\w:]+/g) ?? [],
    (word) => checkThing(word.split(':').at(-1) ?? '') ?? checkObjective(word) ?? checkNamespace(word),
  );
}
