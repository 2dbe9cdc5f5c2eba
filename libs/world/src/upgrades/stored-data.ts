import { type CompoundTag, itemsOf, numberOf, stringOf, type Tag, tagAt } from '@lodewright/minecraft';
import {
  asCompound,
  byte,
  compound,
  fieldsOf,
  int,
  list,
  omit,
  put,
  rename,
  string,
  take,
  update,
  updateEach,
} from '../nbt/tags.ts';
import { reshapeComponents, toComponents, toItemTag } from './components.ts';
import { upgradeOwner, upgradePatterns } from './looks.ts';
import { upgradeText } from './text.ts';
import { currentName, entityName, legacyIds, legacyItemName, type Upgrade, withNamespace } from './versions.ts';

// Block entities hold items, and items hold block entities. Both are changed in place.

/** What a beacon can give, by the number that it had until 1.20.1. */
const BEACON_EFFECTS = new Map([
  [1, 'speed'],
  [3, 'haste'],
  [5, 'strength'],
  [8, 'jump_boost'],
  [10, 'regeneration'],
  [11, 'resistance'],
]);
const FURNACE_TIMES = {
  BurnTime: 'lit_time_remaining',
  CookTime: 'cooking_time_spent',
  CookTimeTotal: 'cooking_total_time',
};

/** Layouts are told by their fields where they can be, since programs that convert files often keep the old version's number. */
export function upgradeBlockEntity(data: CompoundTag, upgrade: Upgrade): void {
  updateEach(data, 'Items', (item) => upgradeItem(item, upgrade));
  for (const key of ['Book', 'RecordItem', 'item']) update(data, key, (item) => upgradeItem(item, upgrade));
  update(data, 'CustomName', (name) => upgradeText(name, upgrade, '1.13'));
  upgradeSign(data, upgrade);

  const isNew = upgrade.reaches('1.20.5');
  const patterns = take(data, 'Patterns') ?? take(data, 'patterns');
  put(data, isNew ? 'patterns' : 'Patterns', patterns && upgradePatterns(patterns, upgrade));
  const owner = ['SkullOwner', 'Owner', 'ExtraType', 'profile'].map((key) => take(data, key)).find(Boolean);
  put(data, isNew ? 'profile' : 'SkullOwner', owner && upgradeOwner(owner, upgrade));
  update(data, 'custom_name', (name) => upgradeText(name, upgrade));
  update(data, 'components', (components) => upgradeComponents(components, upgrade));

  for (const key of ['FlowerPos', 'flower_pos']) take(data, key);
  if (isNew) rename(data, { Bees: 'bees' });
  for (const bee of itemsOf(tagAt(data, 'bees')))
    rename(bee, { EntityData: 'entity_data', MinOccupationTicks: 'min_ticks_in_hive', TicksInHive: 'ticks_in_hive' });
  for (const key of upgrade.reaches('1.20.2') ? ['Primary', 'Secondary'] : []) {
    const effect = BEACON_EFFECTS.get(numberOf(take(data, key)) ?? 0);
    if (effect) put(data, `${key.toLowerCase()}_effect`, string(`minecraft:${effect}`));
  }
  if (upgrade.reaches('1.21.4')) rename(data, FURNACE_TIMES);
  const key = stringOf(upgrade.reaches('1.21.2') ? take(data, 'Lock') : undefined);
  if (key)
    put(
      data,
      'lock',
      compound({
        components: compound({
          'minecraft:custom_name': upgrade.reaches('1.21.5') ? string(key) : string(JSON.stringify(key)),
        }),
      }),
    );
  if (upgrade.isFromBefore('1.18')) upgradeSpawner(data);
}

/** A sign had one side until 1.19. */
function upgradeSign(data: CompoundTag, upgrade: Upgrade): void {
  const lines = [1, 2, 3, 4].map((line) => (take(data, `FilteredText${line}`), take(data, `Text${line}`)));
  if (lines.some(Boolean) && !data.entries.has('front_text')) {
    const side = (messages: (Tag | undefined)[], color = string('black'), has_glowing_text = byte(0)): Tag =>
      compound({ messages: list(messages.map((line) => line ?? string(''))), color, has_glowing_text });
    put(data, 'front_text', side(lines, take(data, 'Color'), take(data, 'GlowingText')));
  }
  for (const side of ['front_text', 'back_text'].map((key) => tagAt(data, key))) {
    take(side, 'filtered_messages');
    updateEach(side, 'messages', (line) => upgradeText(line, upgrade));
  }
}

function upgradeSpawner(data: CompoundTag): void {
  const named = (entity: Tag | undefined): Tag => {
    update(entity, 'id', (id) => string(entityName(stringOf(id) ?? '')));
    return compound({ entity });
  };
  const id = take(data, 'EntityId');
  if (id) put(data, 'SpawnData', compound({ id }));
  update(data, 'SpawnData', named);
  updateEach(
    data,
    'SpawnPotentials',
    (entry) =>
      tagAt(entry, 'Entity') &&
      compound({ weight: tagAt(entry, 'Weight') ?? int(1), data: named(tagAt(entry, 'Entity')) }),
  );
}

/** Undefined for an empty slot, and for an item that the server does not have. */
export function upgradeItem(item: Tag, upgrade: Upgrade): Tag | undefined {
  if (item.type !== 'compound' || !item.entries.has('id')) return undefined;
  const count = numberOf(take(item, 'Count') ?? take(item, 'count')) ?? 1;
  const id = currentName(
    upgrade.isFromBefore('1.13') ? flatten(item) : withNamespace(stringOf(tagAt(item, 'id')) ?? ''),
    upgrade.items,
    upgrade,
  );
  if (id === 'minecraft:air' || count <= 0) return undefined;
  if (!upgrade.items.has(id))
    return void upgrade.lose('This server has no such item, so it was left out.', { id, count });
  put(item, 'id', string(id));

  let [tag, components] = [asCompound(take(item, 'tag')), asCompound(take(item, 'components'))];
  if (tag) upgradeItemTag(id, tag, upgrade);
  components &&= upgradeComponents(components, upgrade);
  if (upgrade.reaches('1.20.5')) {
    if (tag) reshapeComponents((components = toComponents(id, tag, upgrade)), upgrade);
    put(item, 'count', int(count));
    if (components?.entries.size) put(item, 'components', components);
  } else {
    tag ??= components && toItemTag(id, components, upgrade);
    put(item, 'Count', byte(Math.min(count, 127)));
    if (tag?.entries.size) put(item, 'tag', tag);
  }
  return item;
}

/** Gives an item of before 1.13 the fields of 1.13, and returns its name there. */
function flatten(item: CompoundTag): string {
  const [given, damage] = [tagAt(item, 'id'), numberOf(take(item, 'Damage')) ?? 0];
  const name = legacyItemName(given, damage);
  const tag = asCompound(tagAt(item, 'tag')) ?? compound();
  put(item, 'tag', tag);
  rename(tag, { ench: 'Enchantments' });
  if (name?.isWorn) put(tag, name.id.endsWith('filled_map') ? 'map' : 'Damage', int(damage));
  const mob = name?.id.endsWith('_spawn_egg') ? stringOf(tagAt(take(tag, 'EntityTag'), 'id')) : undefined;
  return mob ? `${entityName(mob)}_spawn_egg` : (name?.id ?? stringOf(given) ?? `numbered:${numberOf(given)}`);
}

/** One that the server does not know would make it drop the whole item. */
function enchantmentName(given: Tag | undefined, upgrade: Upgrade): string | undefined {
  const old = stringOf(given) ?? legacyIds().enchantments.get(numberOf(given) ?? -1) ?? `numbered:${numberOf(given)}`;
  const name = currentName(withNamespace(old), upgrade.enchantments, upgrade);
  if (upgrade.enchantments.has(name)) return name;
  return void upgrade.lose('An item in it lost an enchantment that this server does not have.', { detail: name });
}

function upgradeItemTag(id: string, tag: CompoundTag, upgrade: Upgrade): void {
  update(tagAt(tag, 'display'), 'Name', (name) => upgradeText(name, upgrade, '1.13'));
  updateEach(tagAt(tag, 'display'), 'Lore', (line) => upgradeText(line, upgrade, '1.14'));
  if (id.endsWith(':written_book')) updateEach(tag, 'pages', (page) => upgradeText(page, upgrade));
  for (const key of ['Enchantments', 'StoredEnchantments'])
    updateEach(tag, key, (entry) => {
      const name = enchantmentName(tagAt(entry, 'id'), upgrade);
      return name === undefined ? undefined : compound({ id: string(name), lvl: tagAt(entry, 'lvl') });
    });
  update(tag, 'SkullOwner', (owner) => upgradeOwner(owner, upgrade));
  for (const key of ['Items', 'ChargedProjectiles']) updateEach(tag, key, (item) => upgradeItem(item, upgrade));
  const block = asCompound(tagAt(tag, 'BlockEntityTag'));
  if (block) upgradeBlockEntity(block, upgrade);
}

function upgradeComponents(given: Tag, upgrade: Upgrade): CompoundTag {
  const components = compound(
    Object.fromEntries(fieldsOf(given).map(([key, value]) => [key.startsWith('!') ? key : withNamespace(key), value])),
  );
  const named = (name: string): string => `minecraft:${name}`;
  const text = (tag: Tag): Tag => upgradeText(tag, upgrade);
  for (const name of ['custom_name', 'item_name']) update(components, named(name), text);
  updateEach(components, named('lore'), text);
  updateEach(tagAt(components, named('written_book_content')), 'pages', (page) =>
    compound({ raw: text(tagAt(page, 'raw') ?? page) }),
  );
  for (const name of ['enchantments', 'stored_enchantments'])
    update(components, named(name), (old) => {
      const levels = fieldsOf(tagAt(old, 'levels') ?? omit(old, ['show_in_tooltip'])).flatMap(([key, level]) => {
        const known = enchantmentName(string(key), upgrade);
        return known === undefined ? [] : [[known, level] as const];
      });
      return compound({ levels: compound(Object.fromEntries(levels)) });
    });
  update(components, named('profile'), (owner) => upgradeOwner(owner, upgrade));
  update(components, named('banner_patterns'), (patterns) => upgradePatterns(patterns, upgrade));
  for (const name of ['bundle_contents', 'charged_projectiles'])
    updateEach(components, named(name), (item) => upgradeItem(item, upgrade));
  updateEach(components, named('container'), (entry) => {
    update(entry, 'item', (item) => upgradeItem(item, upgrade));
    return tagAt(entry, 'item') && entry;
  });
  const block = asCompound(tagAt(components, named('block_entity_data')));
  if (block) upgradeBlockEntity(block, upgrade);
  reshapeComponents(components, upgrade);
  return components;
}
