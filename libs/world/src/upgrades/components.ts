import { type CompoundTag, itemsOf, numberOf, stringOf, type Tag, tagAt } from '@lodewright/minecraft';
import { blockEntityOf } from '../blocks/block-entities.ts';
import { asCompound, compound, fieldsOf, int, list, omit, put, rename, string, take, update } from '../nbt/tags.ts';
import { DYES, type Upgrade } from './versions.ts';

// 1.20.5 replaced an item's `tag` with `components`. These change the layout alone: what is inside is upgraded already.

/** Fields that became a component as they were. */
const MOVED = {
  Damage: 'damage',
  RepairCost: 'repair_cost',
  CustomModelData: 'custom_model_data',
  SkullOwner: 'profile',
  Trim: 'trim',
  map: 'map_id',
  instrument: 'instrument',
  Recipes: 'recipes',
  BlockStateTag: 'block_state',
  EntityTag: 'entity_data',
  ChargedProjectiles: 'charged_projectiles',
  Items: 'bundle_contents',
  effects: 'suspicious_stew_effects',
};
const ENCHANTMENTS = { Enchantments: 'enchantments', StoredEnchantments: 'stored_enchantments' };
const DISPLAYED = { Name: 'custom_name', Lore: 'lore', MapColor: 'map_color' };
const OF_BLOCKS = {
  patterns: 'banner_patterns',
  sherds: 'pot_decorations',
  bees: 'bees',
  note_block_sound: 'note_block_sound',
};
/** These did something, and do nothing as custom data. */
const UNCONVERTED = [
  'AttributeModifiers',
  'CanDestroy',
  'CanPlaceOn',
  'CustomPotionEffects',
  'Effects',
  'LodestonePos',
];
const BURSTS = ['small_ball', 'large_ball', 'star', 'creeper', 'burst'];

function explosionOf(old: Tag): Tag {
  const explosion = omit(old, ['Type']);
  rename(explosion, { Colors: 'colors', FadeColors: 'fade_colors', Trail: 'has_trail', Flicker: 'has_twinkle' });
  put(explosion, 'shape', string(BURSTS[numberOf(tagAt(old, 'Type')) ?? 0] ?? 'small_ball'));
  return explosion;
}

/** It empties `tag`. As in the game, what has no component becomes custom data. */
export function toComponents(id: string, tag: CompoundTag, upgrade: Upgrade): CompoundTag {
  const found: Record<string, Tag | undefined> = {};
  const [display, block] = [tagAt(tag, 'display'), tagAt(tag, 'BlockEntityTag')];
  for (const [holder, names] of [
    [tag, MOVED],
    [display, DISPLAYED],
    [block, OF_BLOCKS],
  ] as const)
    for (const [key, name] of Object.entries(names)) found[name] = take(holder, key);
  // A default that is spelled out would keep the item from stacking with its like.
  for (const name of ['damage', 'repair_cost']) if (numberOf(found[name]) === 0) delete found[name];
  for (const [key, name] of Object.entries(ENCHANTMENTS)) {
    const levels = itemsOf(take(tag, key)).map((entry): [string, Tag] => [
      stringOf(tagAt(entry, 'id')) ?? '',
      int(Math.max(1, Math.min(255, numberOf(tagAt(entry, 'lvl')) ?? 1))),
    ]);
    if (levels.length > 0) found[name] = compound({ levels: compound(Object.fromEntries(levels)) });
  }
  if (numberOf(take(tag, 'Unbreakable'))) found.unbreakable = compound();
  const rgb = take(display, 'color');
  found.dyed_color = rgb && compound({ rgb });

  const potion = compound({
    potion: take(tag, 'Potion'),
    custom_color: take(tag, 'CustomPotionColor'),
    custom_effects: take(tag, 'custom_potion_effects'),
  });
  update(potion, 'potion', (name) => (stringOf(name)?.endsWith('empty') ? undefined : name));
  if (potion.entries.size > 0) found.potion_contents = potion;

  if (/:writ(?:able|ten)_book$/.test(id) && (tagAt(tag, 'pages') ?? tagAt(tag, 'title'))) {
    const pages = list(itemsOf(take(tag, 'pages')).map((raw) => compound({ raw })));
    const title = string((stringOf(take(tag, 'title')) ?? '').slice(0, 32));
    const [author = string(''), generation, resolved] = ['author', 'generation', 'resolved'].map((key) =>
      take(tag, key),
    );
    if (id.endsWith('writable_book')) found.writable_book_content = compound({ pages });
    else
      found.written_book_content = compound({ title: compound({ raw: title }), author, generation, resolved, pages });
  }
  for (const key of ['filtered_pages', 'filtered_title', 'Charged', 'HideFlags']) take(tag, key);

  const [rocket, star] = [take(tag, 'Fireworks'), take(tag, 'Explosion')];
  found.firework_explosion = star && explosionOf(star);
  found.fireworks =
    rocket &&
    compound({
      flight_duration: tagAt(rocket, 'Flight'),
      explosions: list(itemsOf(tagAt(rocket, 'Explosions')).map(explosionOf)),
    });

  const held = itemsOf(take(block, 'Items'));
  if (held.length > 0)
    found.container = list(held.map((item) => compound({ slot: int(numberOf(take(item, 'Slot')) ?? 0), item })));
  const base = numberOf(take(block, 'Base'));
  if (base !== undefined && id.endsWith(':shield')) found.base_color = string(DYES[base & 15] ?? '');
  const table = take(block, 'LootTable');
  found.container_loot = table && compound({ loot_table: table, seed: take(block, 'LootTableSeed') });
  const name = take(block, 'CustomName');
  found.custom_name ??= name;
  const rest = omit(take(tag, 'BlockEntityTag'), ['id', 'x', 'y', 'z']);
  if (rest.entries.size > 0) put((found.block_entity_data = rest), 'id', string(blockEntityOf(id) ?? id));

  if (fieldsOf(display).length === 0) take(tag, 'display');
  for (const detail of UNCONVERTED.filter((key) => tag.entries.has(key)))
    upgrade.lose('This field of the item is kept only as custom data, where it has no effect.', { id, detail });
  if (tag.entries.size > 0) found.custom_data = tag;
  return compound(Object.fromEntries(Object.entries(found).map(([key, value]) => [`minecraft:${key}`, value])));
}

/** For a server from before 1.20.5. It empties `components`. */
export function toItemTag(id: string, components: CompoundTag, upgrade: Upgrade): CompoundTag {
  const own = (name: string): Tag | undefined => take(components, `minecraft:${name}`);
  const gather = (names: Record<string, string>): CompoundTag =>
    compound(Object.fromEntries(Object.entries(names).map(([key, name]) => [key, own(name)])));
  const raw = (tag: Tag): Tag => tagAt(tag, 'raw') ?? tag;
  const tag = asCompound(own('custom_data')) ?? compound();
  for (const [key, value] of gather(MOVED).entries) put(tag, key, value);
  for (const [key, name] of Object.entries(ENCHANTMENTS)) {
    const given = own(name);
    const levels = fieldsOf(tagAt(given, 'levels') ?? given).map(([each, lvl]) => compound({ id: string(each), lvl }));
    if (levels.length > 0) put(tag, key, list(levels));
  }
  const [display, dye] = [gather(DISPLAYED), own('dyed_color')];
  put(display, 'color', tagAt(dye, 'rgb') ?? dye);
  if (own('unbreakable')) put(tag, 'Unbreakable', { type: 'byte', value: 1 });
  const potion = own('potion_contents');
  put(tag, 'Potion', potion?.type === 'string' ? potion : tagAt(potion, 'potion'));
  for (const [key, value] of fieldsOf(own('written_book_content') ?? own('writable_book_content')))
    put(tag, key, key === 'pages' ? list(itemsOf(value).map(raw)) : raw(value));
  const block = asCompound(own('block_entity_data')) ?? compound();
  put(block, 'Patterns', own('banner_patterns'));
  const held = itemsOf(own('container')).map((entry) =>
    compound({
      ...Object.fromEntries(fieldsOf(tagAt(entry, 'item'))),
      Slot: { type: 'byte', value: numberOf(tagAt(entry, 'slot')) ?? 0 },
    }),
  );
  if (held.length > 0) put(block, 'Items', list(held));
  for (const [key, value] of Object.entries({ display, BlockEntityTag: block }))
    if (value.entries.size > 0) put(tag, key, value);
  for (const detail of components.entries.keys())
    upgrade.lose('The item lost a component, which this older version does not have.', { id, detail });
  return tag;
}

/** The changes to single components since 1.20.5. */
export function reshapeComponents(components: CompoundTag, upgrade: Upgrade): void {
  const change = (name: string, to: (old: Tag) => Tag | undefined): void => update(components, `minecraft:${name}`, to);
  if (upgrade.crosses('1.21.2')) {
    change(
      'fire_resistant',
      () => void put(components, 'minecraft:damage_resistant', compound({ types: string('#minecraft:is_fire') })),
    );
    change('attribute_modifiers', (old) => {
      for (const modifier of itemsOf(tagAt(old, 'modifiers') ?? old))
        update(modifier, 'type', (type) => string((stringOf(type) ?? '').replace(/\b(?:generic|player|zombie)\./, '')));
      return old;
    });
  }
  if (upgrade.reaches('1.21.4'))
    change('custom_model_data', (old) =>
      old.type === 'compound' ? old : compound({ floats: list([{ type: 'float', value: numberOf(old) ?? 0 }]) }),
    );
  if (!upgrade.reaches('1.21.5')) return;
  const unwrapped = {
    enchantments: 'levels',
    stored_enchantments: 'levels',
    dyed_color: 'rgb',
    attribute_modifiers: 'modifiers',
    jukebox_playable: 'song',
  };
  for (const [name, inner] of Object.entries(unwrapped)) change(name, (old) => tagAt(old, inner) ?? old);
  for (const name of ['trim', 'unbreakable']) change(name, (old) => omit(old, ['show_in_tooltip']));
  change('hide_additional_tooltip', () => undefined);
  change(
    'hide_tooltip',
    () => void put(components, 'minecraft:tooltip_display', compound({ hide_tooltip: { type: 'byte', value: 1 } })),
  );
}
