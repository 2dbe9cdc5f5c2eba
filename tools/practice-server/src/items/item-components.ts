import { fullId, type Version } from '../game/version.ts';
import {
  child,
  compound,
  type Compound,
  elementsOf,
  entriesOf,
  isSequence,
  list,
  numberOf,
  stringOf,
  type Tag,
} from '../nbt/tag.ts';
import { textFromTag } from '../text/text-parser.ts';
import { storedText } from '../text/text-writer.ts';
import { rawOf } from './item-stack.ts';

export function componentNames(version: Version): string[] {
  const { types } = version.data.protocol as {
    types: { SlotComponentType?: [string, { mappings: Record<string, string> }] };
  };
  return Object.values(types.SlotComponentType?.[1].mappings ?? {});
}

/** Checks a component's value and returns it as the game would save it. Throws the reason if it is malformed. */
export function normalizedComponent(name: string, value: Tag, version: Version): Tag {
  const text = (tag: Tag | undefined): Tag =>
    storedText(textFromTag(tag, version) ?? malformed('Not a text component'), version);
  const plain = (tag: Tag | undefined): Tag => (tag?.type === 'string' ? tag : malformed('Not a string'));
  const pages = (page: (tag: Tag | undefined) => Tag): Tag | undefined => {
    const given = elementsOf(child(value, 'pages'));
    return given.length > 0 ? list(given.map((tag) => compound({ raw: page(rawOf(tag)) }))) : undefined;
  };

  switch (name) {
    case 'custom_name':
    case 'item_name':
      return text(value);
    case 'lore':
      return isSequence(value) ? list(value.value.map(text)) : malformed('Not a list');
    case 'damage':
    case 'max_damage':
    case 'max_stack_size':
    case 'repair_cost': {
      const number = numberOf(value) ?? malformed('Not a number');
      const [min, max] = name === 'max_stack_size' ? [1, 99] : [0, 2 ** 31 - 1];
      return number >= min && number <= max
        ? { type: 'int', value: Math.trunc(number) }
        : malformed(`Value must be within range [${min};${max}]: ${number}`);
    }
    case 'enchantments':
    case 'stored_enchantments': {
      const levels = enchantmentLevels(value, version);
      return version.atLeast('1.21.5') ? levels : compound({ levels });
    }
    case 'writable_book_content':
      return compound({ pages: pages(plain) });
    case 'written_book_content': {
      const title = plain(rawOf(child(value, 'title')) ?? malformed('No key title in MapLike'));
      if ((stringOf(title) ?? '').length > 32) malformed('String is too long, expected range [0-32]');
      const author = plain(child(value, 'author') ?? malformed('No key author in MapLike'));
      return compound({
        ...Object.fromEntries(entriesOf(value)),
        title: compound({ raw: title }),
        author,
        pages: pages(text),
      });
    }
    default:
      return value;
  }
}

function enchantmentLevels(value: Tag, version: Version): Compound {
  if (value.type !== 'compound') malformed('Not a map');
  const given = entriesOf((version.atLeast('1.21.5') ? undefined : child(value, 'levels')) ?? value);
  const known = new Set(version.data.enchantmentsArray.map(({ name }) => fullId(name)));
  for (const [id] of given) if (!known.has(fullId(id))) malformed(`Failed to get element ${fullId(id)}`);
  return compound(Object.fromEntries(given.map(([id, level]) => [fullId(id), level])));
}

function malformed(reason: string): never {
  throw new Error(reason);
}
