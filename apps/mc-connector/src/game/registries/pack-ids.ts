import { type Selection, parsePackJson, type Pack } from '@lodewright/game-data';
import { z } from 'zod';
import type { IdLists } from './id-lists.ts';

/** Registries in which each entry is one file under `data/<namespace>/<registry>/`. */
const FILE_REGISTRIES = [
  ...['advancement', 'banner_pattern', 'damage_type', 'dimension', 'dimension_type', 'enchantment', 'instrument'],
  ...['jukebox_song', 'loot_table', 'painting_variant', 'recipe', 'trim_material', 'trim_pattern'],
  ...['cat_variant', 'chicken_variant', 'cow_variant', 'frog_variant', 'pig_variant', 'wolf_variant'],
  ...['worldgen/biome', 'worldgen/configured_feature', 'worldgen/structure'],
];

// Folder names were plural until 1.21.
const ENTRY = new RegExp(`^data/([^/]+)/(${FILE_REGISTRIES.join('|')})s?/(.+)\\.json$`);
const TAG = /^data\/[^/]+\/tags\/(item|block|entity_type)s?\/.+\.json$/;
const BLOCK_LOOT = /^data\/minecraft\/loot_tables?\/blocks\/(\w+)\.json$/;
const ASSET = /^assets\/([^/]+)\/(blockstates|items|particles)\/(.+)\.json$/;
const ITEM_MODEL = /^assets\/([^/]+)\/models\/item\/(.+)\.json$/;
const LANGUAGE = /^assets\/[^/]+\/lang\/en_us\.json$/;
const SOUNDS = /^assets\/([^/]+)\/sounds\.json$/;
const NAME_KEY = /^(item|block|entity|effect)\.([\w-]+)\.(\w+)$/;

const REGISTRY_OF: Record<string, string> = {
  blockstates: 'block',
  items: 'item',
  particles: 'particle_type',
  entity: 'entity_type',
  effect: 'mob_effect',
};

const anyObject = z.record(z.string(), z.unknown());
const tagFile = z.object({ values: z.array(z.unknown()) });

export const ID_FILES: Selection = {
  list: (path) => [ENTRY, ASSET, ITEM_MODEL].some((pattern) => pattern.test(path)),
  read: (path) => [TAG, BLOCK_LOOT, LANGUAGE, SOUNDS].some((pattern) => pattern.test(path)),
};

/**
 * Adds the ids that a pack shows. Items, blocks, entities and effects are registered in code, so they are known
 * only by their traces: names, tags, loot and models. `isNewKey` is false for a translation key that we can already
 * account for, since some (`block.minecraft.set_spawn`) only look like names.
 */
export function addPackIds(ids: IdLists, pack: Pack, isNewKey: (key: string) => boolean): void {
  for (const path of pack.paths) {
    const [, namespace, folder = '', name] = ENTRY.exec(path) ?? (pack.kind === 'mod' ? ASSET.exec(path) : null) ?? [];
    if (name) ids.add(REGISTRY_OF[folder] ?? folder, [`${namespace}:${name}`]);
  }
  // A datapack cannot add anything that is registered in code.
  if (pack.kind === 'datapack') return;

  for (const [path, file] of pack.files) {
    const [tagged, block, sounds] = [TAG, BLOCK_LOOT, SOUNDS].map((pattern) => pattern.exec(path)?.[1]);
    // Optional entries are objects and other tags start with #, so only ids that must exist are left.
    if (tagged)
      ids.add(tagged, parsePackJson(file, tagFile)?.values.filter((value) => typeof value === 'string') ?? []);
    if (sounds)
      ids.add(
        'sound_event',
        keysOf(file).map((key) => `${sounds}:${key}`),
      );
    if (block && pack.kind === 'server') {
      ids.add('block', [block]);
      if (new RegExp(`"name":\\s*"minecraft:${block}"`).test(file.toString())) ids.add('item', [block]);
    }
    if (!LANGUAGE.test(path)) continue;
    for (const key of keysOf(file)) {
      const [, kind = '', namespace, name] = NAME_KEY.exec(key) ?? [];
      if (name && isNewKey(key)) ids.add(REGISTRY_OF[kind] ?? kind, [`${namespace}:${name}`]);
    }
  }

  // A mod's block goes by the block's name as an item too, and only a model shows that it is one.
  for (const path of pack.kind === 'mod' ? pack.paths : []) {
    const [, namespace, name] = ITEM_MODEL.exec(path) ?? [];
    if (name && ids.has('block', `${namespace}:${name}`)) ids.add('item', [`${namespace}:${name}`]);
  }
}

function keysOf(file: Buffer): string[] {
  return Object.keys(parsePackJson(file, anyObject) ?? {});
}
