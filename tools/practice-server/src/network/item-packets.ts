import { shortId, type Version } from '../game/version.ts';
import { type ItemStack, rawOf } from '../items/item-stack.ts';
import { child, compound, elementsOf, entriesOf, numberOf, stringOf, type Tag } from '../nbt/tag.ts';
import { fromWire, toWire, type WireTag } from '../nbt/wire-nbt.ts';
import { textFromTag } from '../text/text-parser.ts';
import { wireText } from '../text/text-writer.ts';
import { registryId } from './registries.ts';

export interface WireItem {
  present?: boolean;
  itemId?: number;
  itemCount?: number;
  nbtData?: WireTag;
}

export function wireItem(stack: ItemStack | undefined, version: Version): object {
  if (!stack) return { present: false, itemCount: 0 };
  const item = { present: true, itemId: version.data.itemsByName[stack.name]?.id, itemCount: stack.count };
  if (!version.atLeast('1.20.5'))
    return { ...item, nbtData: stack.data.value.size > 0 ? toWire(stack.data) : undefined };
  const components = entriesOf(stack.data)
    .map(([id, value]) => ({ type: shortId(id), data: wireComponent(shortId(id), value, version) }))
    .filter(({ data }) => data !== undefined);
  return {
    ...item,
    addedComponentCount: components.length,
    removedComponentCount: 0,
    components,
    removeComponents: [],
  };
}

/** An item that a creative player took. Its components are not read. */
export function itemFromWire(
  { itemId = 0, itemCount = 0, nbtData }: WireItem,
  version: Version,
): ItemStack | undefined {
  const name = version.data.items[itemId]?.name;
  const data = nbtData && fromWire(nbtData);
  if (!name || name === 'air' || itemCount <= 0) return undefined;
  return { name, count: itemCount, data: data?.type === 'compound' ? data : compound() };
}

/** Each component has a packet format of its own. Those not listed here stay on the server. */
function wireComponent(name: string, value: Tag, version: Version): unknown {
  const text = (tag: Tag | undefined): unknown => wireText(textFromTag(tag, version) ?? { text: '' }, version);
  const pages = elementsOf(child(value, 'pages')).map(rawOf);
  switch (name) {
    case 'custom_data':
      return value.type === 'compound' ? toWire(value) : undefined;
    case 'damage':
    case 'max_damage':
    case 'max_stack_size':
    case 'repair_cost':
      return numberOf(value);
    case 'unbreakable':
      return true;
    case 'custom_name':
    case 'item_name':
      return text(value);
    case 'lore':
      return elementsOf(value).map(text);
    case 'enchantments':
    case 'stored_enchantments': {
      const enchantments = entriesOf(child(value, 'levels') ?? value).map(([id, level]) => ({
        id: registryId(version, 'enchantment', id) ?? version.data.enchantmentsByName[shortId(id)]?.id ?? 0,
        level: numberOf(level) ?? 1,
      }));
      return { enchantments, showTooltip: true, showInTooltip: true };
    }
    case 'writable_book_content':
      return { pages: pages.map((page) => ({ content: stringOf(page) ?? '' })) };
    case 'written_book_content':
      return {
        rawTitle: stringOf(rawOf(child(value, 'title'))) ?? '',
        author: stringOf(child(value, 'author')) ?? '',
        generation: numberOf(child(value, 'generation')) ?? 0,
        pages: pages.map((page) => ({ content: text(page) })),
        resolved: true,
      };
    default:
      return undefined;
  }
}
