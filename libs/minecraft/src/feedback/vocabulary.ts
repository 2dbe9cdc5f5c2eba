import { isUuid } from '../uuid.ts';
import { MAX_ID_LENGTH } from '../server/resource-id.ts';
import { FIXED_VALUES, NBT_KEYS, UNLISTED_IDS } from './game-words.ts';

/** Keys whose wording is the name of a thing. Longer keys under the same heads are sentences. */
const NAME_KEY =
  /^(?:(?:block|item|entity|effect|enchantment|biome)\.minecraft\.\w+|entity\.minecraft\.villager\.\w+|item\.minecraft\.\w+\.effect\.\w+|attribute\.name\.[\w.]+|gameMode\.\w+|options\.difficulty\.(?:peaceful|easy|normal|hard)|advancements\.[\w.]+\.title|team\.(?:visibility|collision)\.\w+)$/;
const ID_KEY = /^(?:entity\.minecraft\.villager|item\.minecraft\.potion\.effect|gamerule(?:\.minecraft)?)\.(\w+)$/;
const INDEX = /\[-?\d{0,10}\]$/;
const LEVEL = / (?:I{1,3}|IV|VI{0,3}|IX|X)$/;

/** The closed set of words that may be shown. Nothing is accepted for how it looks, but a UUID. */
export class Vocabulary {
  private readonly names = new Set<string>();
  private readonly paths = new Set(UNLISTED_IDS);

  /** `isListedId` is asked with a namespace: `minecraft:stone`. */
  constructor(
    language: ReadonlyMap<string, string>,
    private readonly isListedId: (id: string) => boolean,
  ) {
    for (const [key, wording] of language) {
      if (NAME_KEY.test(key) && !wording.includes('%')) this.names.add(wording);
      const path = ID_KEY.exec(key)?.[1];
      if (path === undefined) continue;
      this.paths.add(path);
      // From 1.21.11 most game rules are in snake case, and keep their old translation keys.
      this.paths.add(path.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`));
    }
  }

  /** The game's name for an item, mob, effect and so on. An enchantment's may have its level. */
  isName(text: string): boolean {
    return text.length <= MAX_ID_LENGTH && (this.names.has(text) || this.names.has(text.replace(LEVEL, '')));
  }

  /** An id, a UUID or a fixed value. */
  isValue(text: string): boolean {
    return FIXED_VALUES.has(text) || isUuid(text) || this.isId(text);
  }

  isNbtKey(text: string): boolean {
    return NBT_KEYS.has(text) || FIXED_VALUES.has(text) || this.isId(text.replace(/^!/, ''));
  }

  /** Such as `Inventory[0].count`. */
  isNbtPath(text: string): boolean {
    return text.length <= MAX_ID_LENGTH && text.split('.').every((step) => NBT_KEYS.has(step.replace(INDEX, '')));
  }

  private isId(text: string): boolean {
    if (text.length > MAX_ID_LENGTH) return false;
    const id = text.includes(':') ? text : `minecraft:${text}`;
    return (id.startsWith('minecraft:') && this.paths.has(id.slice('minecraft:'.length))) || this.isListedId(id);
  }
}
