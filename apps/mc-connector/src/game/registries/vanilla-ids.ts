import { readGameData } from '@lodewright/game-data';
import { IdLists } from './id-lists.ts';

const FILES = {
  item: 'items',
  block: 'blocks',
  entity_type: 'entities',
  enchantment: 'enchantments',
  'worldgen/biome': 'biomes',
  sound_event: 'sounds',
  particle_type: 'particles',
  attribute: 'attributes',
};

/** Registries that minecraft-data lacks or misspells, but whose every entry has a translation. */
const TRANSLATED = {
  mob_effect: /^effect\.minecraft\.(\w+)$/,
  painting_variant: /^painting\.minecraft\.(\w+)\.title$/,
  trim_material: /^trim_material\.minecraft\.(\w+)$/,
  trim_pattern: /^trim_pattern\.minecraft\.(\w+)$/,
  jukebox_song: /^jukebox_song\.minecraft\.(\w+)$/,
  instrument: /^instrument\.minecraft\.(\w+)$/,
  custom_stat: /^stat\.minecraft\.(\w+)$/,
};

export function translationKeys(dataVersion: string): string[] {
  return Object.keys(readGameData<object>(dataVersion, 'language') ?? {});
}

/** The ids of an unmodified game, from minecraft-data. */
export function vanillaIds(dataVersion: string): IdLists {
  const ids = new IdLists();
  for (const [registry, file] of Object.entries(FILES)) {
    const entries = readGameData<{ name: string; resource?: string }[]>(dataVersion, file) ?? [];
    ids.add(
      registry,
      entries.map(({ name, resource }) => resource ?? name),
    );
  }
  const keys = translationKeys(dataVersion);
  for (const [registry, pattern] of Object.entries(TRANSLATED)) {
    ids.add(
      registry,
      keys.flatMap((key) => pattern.exec(key)?.[1] ?? []),
    );
  }
  ids.add('dimension', ['overworld', 'the_nether', 'the_end']);
  return ids;
}
