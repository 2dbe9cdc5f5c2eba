import { fullId, shortId, type Version } from '../game/version.ts';
import {
  byte,
  child,
  compound,
  type Compound,
  elementsOf,
  entriesOf,
  int,
  list,
  numberOf,
  string,
  stringOf,
  type Tag,
} from '../nbt/tag.ts';
import { textFromTag } from '../text/text-parser.ts';
import { storedText } from '../text/text-writer.ts';
import { currentName } from './block-upgrades.ts';

/** The data version of the snapshot that stored text as NBT and no longer as JSON, on the way to 1.21.5. */
const TEXT_AS_NBT = 4290;
/** The game's own limit. */
const MAX_DEPTH = 512;

/** Brings the items, names and signs in a block entity or an entity up to the server's version. The rest stays. */
export class DataUpgrade {
  constructor(
    private readonly from: number,
    private readonly version: Version,
    /** A version that stores text as JSON, to read it with. */
    private readonly jsonVersion: () => Version,
  ) {}

  apply(data: Compound): Compound {
    return this.tag(data, 0) as Compound;
  }

  private tag(tag: Tag, depth: number): Tag {
    if (depth > MAX_DEPTH) throw new Error(`its data is nested more than ${MAX_DEPTH} deep`);
    if (tag.type === 'list') return list(tag.value.map((element) => this.tag(unwrapped(element), depth + 1)));
    if (tag.type !== 'compound') return tag;
    const data: Compound = {
      ...tag,
      value: new Map(entriesOf(tag).map(([key, part]) => [key, this.tag(part, depth + 1)])),
    };
    if (child(data, 'id') && (child(data, 'Count') ?? child(data, 'count'))) return this.item(data);
    if (child(data, 'Text1')) twoSided(data);
    this.change(data, 'CustomName', (name) => this.text(name));
    for (const side of ['front_text', 'back_text']) this.texts(child(data, side), 'messages');
    return data;
  }

  private item(item: Compound): Compound {
    this.change(item, 'id', (id) => {
      const name = currentName(stringOf(id) ?? '', this.version.data.itemsByName);
      return name ? string(fullId(name)) : id;
    });
    if (child(item, 'Count') && this.version.atLeast('1.20.5')) {
      item.value.set('count', int(numberOf(take(item, 'Count')) ?? 1));
      const tag = take(item, 'tag');
      if (tag?.type === 'compound') item.value.set('components', componentsOf(tag, stringOf(child(item, 'id')) ?? ''));
    }
    const components = child(item, 'components');
    for (const key of ['custom_name', 'item_name']) this.change(components, fullId(key), (name) => this.text(name));
    this.texts(components, 'minecraft:lore');
    for (const page of elementsOf(child(child(components, 'minecraft:written_book_content'), 'pages')))
      this.change(page, 'raw', (text) => this.text(text));
    if (this.version.atLeast('1.21.5'))
      for (const key of ['enchantments', 'stored_enchantments'])
        this.change(components, fullId(key), (old) => child(old, 'levels') ?? old);
    return item;
  }

  private text(stored: Tag): Tag {
    if (this.from >= TEXT_AS_NBT || !this.version.atLeast('1.21.5')) return stored;
    return storedText(textFromTag(stored, this.jsonVersion()) ?? { text: stringOf(stored) ?? '' }, this.version);
  }

  private texts(holder: Tag | undefined, key: string): void {
    this.change(holder, key, (texts) => list(elementsOf(texts).map((text) => this.text(text))));
  }

  private change(holder: Tag | undefined, key: string, change: (old: Tag) => Tag): void {
    const old = child(holder, key);
    if (old && holder?.type === 'compound') holder.value.set(key, change(old));
  }
}

/** From 1.21.5 a list of mixed types is stored with each odd element under an empty key. */
function unwrapped(element: Tag): Tag {
  return (entriesOf(element).length === 1 ? child(element, '') : undefined) ?? element;
}

function take(data: Tag | undefined, key: string): Tag | undefined {
  const value = child(data, key);
  if (data?.type === 'compound') data.value.delete(key);
  return value;
}

/** A sign had one side until 1.20. */
function twoSided(sign: Compound): void {
  const front = compound({
    messages: list([1, 2, 3, 4].map((line) => take(sign, `Text${line}`) ?? string('""'))),
    color: take(sign, 'Color') ?? string('black'),
    has_glowing_text: take(sign, 'GlowingText') ?? byte(0),
  });
  sign.value.set('front_text', front);
}

/** An item's `tag` as 1.20.5's components. What has none here becomes custom data, so that nothing is lost. */
function componentsOf(tag: Compound, id: string): Compound {
  const levels = (key: string): Tag | undefined => {
    const entries = elementsOf(take(tag, key)).map((entry): [string, Tag] => [
      fullId(stringOf(child(entry, 'id')) ?? '').replace(/:sweeping$/, ':sweeping_edge'),
      int(numberOf(child(entry, 'lvl')) ?? 1),
    ]);
    return entries.length > 0 ? compound({ levels: compound(Object.fromEntries(entries)) }) : undefined;
  };
  const positive = (key: string): Tag | undefined => {
    const value = take(tag, key);
    return numberOf(value) ? value : undefined;
  };
  const pages = (): Tag => list(elementsOf(take(tag, 'pages')).map((raw) => compound({ raw })));
  const held = elementsOf(take(child(tag, 'BlockEntityTag'), 'Items')).map((item) =>
    compound({ slot: int(numberOf(take(item, 'Slot')) ?? 0), item }),
  );
  const components: Record<string, Tag | undefined> = {
    damage: positive('Damage'),
    repair_cost: positive('RepairCost'),
    unbreakable: positive('Unbreakable') && compound(),
    enchantments: levels('Enchantments'),
    stored_enchantments: levels('StoredEnchantments'),
    custom_name: take(child(tag, 'display'), 'Name'),
    lore: take(child(tag, 'display'), 'Lore'),
    container: held.length > 0 ? list(held) : undefined,
    writable_book_content: shortId(id) === 'writable_book' ? compound({ pages: pages() }) : undefined,
    written_book_content:
      shortId(id) === 'written_book'
        ? compound({ title: compound({ raw: take(tag, 'title') }), author: take(tag, 'author'), pages: pages() })
        : undefined,
  };
  for (const key of ['display', 'BlockEntityTag']) if (entriesOf(child(tag, key)).length === 0) take(tag, key);
  if (tag.value.size > 0) components.custom_data = tag;
  return compound(Object.fromEntries(Object.entries(components).map(([key, value]) => [fullId(key), value])));
}
