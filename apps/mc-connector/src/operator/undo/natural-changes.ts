import { fallsFreely } from '@lodewright/minecraft';

const named = (...names: string[]): string[] => names.map((name) => `minecraft:${name}`);

const SOILS = named('dirt', 'grass_block', 'mycelium');
const AGES = ['', 'exposed_', 'weathered_', 'oxidized_'];

/** What turns up in empty cells with nobody's help. */
export const ARRIVALS = named('water', 'lava', 'snow', 'fire');

/** The blocks that are most often found changed, beside an edit's own. */
export const COMMON = [...SOILS, ...ARRIVALS, ...named('air', 'farmland', 'dirt_path', 'ice', 'oak_leaves')];

/** Whether the block can go by itself: it runs off, melts, burns out, decays or falls. */
export function canVanish(id: string): boolean {
  return ARRIVALS.includes(id) || id.endsWith('_leaves') || fallsFreely({ id, properties: {} });
}

/** What a block can become by itself. Some of the ids may not exist. */
export function successorsOf(id: string): string[] {
  const name = id.replace('minecraft:', '');
  if (SOILS.includes(id) || name === 'farmland' || name === 'dirt_path') return SOILS;
  if (name === 'air') return named('snow', 'fire');
  if (name === 'water') return named('ice', 'bubble_column');
  if (name === 'ice') return named('water');
  if (name === 'lava') return named('obsidian', 'cobblestone', 'stone');
  if (name === 'sponge') return named('wet_sponge');
  if (name === 'cauldron') return named('water_cauldron', 'powder_snow_cauldron');
  if (name.endsWith('_concrete_powder')) return named(name.replace('_powder', ''));
  if (/^(?!dead_).*coral/.test(name)) return named(`dead_${name}`);
  if (/^(kelp|cave_vines|weeping_vines|twisting_vines)$/.test(name)) return named(`${name}_plant`);
  if (/^(melon|pumpkin)_stem$/.test(name)) return named(`attached_${name}`);
  const copper = /^(?:exposed_|weathered_)?((?:cut_|chiseled_)?copper\w*)$/.exec(name)?.[1];
  return copper && !copper.endsWith('_ore') ? named(...AGES.map((age) => age + copper.replace('_block', ''))) : [];
}

/** Fields of a block entity that say where it is, or that count time. */
export const PASSING_FIELDS = new Set([
  ...['x', 'y', 'z', 'BurnTime', 'CookTime', 'CookTimeTotal', 'lit_time_remaining', 'lit_total_time', 'RecipesUsed'],
  ...['cooking_time_spent', 'cooking_total_time', 'CookingTimes', 'CookingTotalTimes', 'BrewTime', 'TransferCooldown'],
  ...['Delay', 'SpawnData', 'SpawnPotentials', 'Age', 'Levels', 'OutputSignal', 'listener', 'last_vibration_frequency'],
  ...['Page', 'TickCount', 'IsPlaying', 'RecordStartTick', 'ticks_since_song_started', 'last_interacted_slot'],
]);
