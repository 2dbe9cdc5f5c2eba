import { type BlockState, type CompoundTag, numberOf, type Tag } from '@lodewright/minecraft';
import type { Blocks } from '../blocks/block-states.ts';
import { compound, fieldsOf } from '../nbt/tags.ts';
import { upgradeBlockEntity } from './stored-data.ts';
import { currentName, type Upgrade } from './versions.ts';

const WALL_SIDES = new Map([
  ['true', 'low'],
  ['false', 'none'],
]);
/** What servers note in a block entity, and what the game works out anew. */
const PASSING =
  /^(?:(?:Paper|Bukkit|Spigot|Purpur)\..*|CookingT\w+|RecipesUsed|TransferCooldown|Levels|last_interacted_slot)$/;
/** A spawner reads its other fields only if these are there, and its defaults are not 0. */
const ZERO_MATTERS = /Delay$|^Spawn|Range$|^MaxNearbyEntities$|^Weight$/;

/** Under the server's name, with its states and its data in the server's form. It may still be one that the server lacks. */
export function upgradeBlock(saved: BlockState, blocks: Blocks, upgrade: Upgrade): BlockState {
  const { id, properties } = withNewStates({ ...saved, id: currentName(saved.id, blocks, upgrade) }, upgrade);
  if (!saved.data) return { id, properties };
  const data = structuredClone(saved.data);
  // A mod's fields may mean anything.
  if (!id.startsWith('minecraft:')) return { id, properties, data };
  upgradeBlockEntity(data, upgrade);
  return { id, properties, data: withoutDefaults(data) };
}

function withNewStates({ id, properties }: BlockState, upgrade: Upgrade): BlockState {
  const { level = '0', ...rest } = properties;
  if (id === 'minecraft:cauldron')
    return level === '0' ? { id, properties: rest } : { id: 'minecraft:water_cauldron', properties };
  if (id === 'minecraft:torchflower_crop' && properties.age === '2')
    return { id: 'minecraft:torchflower', properties: {} };
  if (id === 'minecraft:creaking_heart' && upgrade.crosses('1.21.5')) {
    const { active, ...others } = properties;
    return { id, properties: { ...others, creaking_heart_state: active === 'true' ? 'awake' : 'uprooted' } };
  }
  if (!/^minecraft:\w+_wall$/.test(id)) return { id, properties };
  const sides = Object.entries(properties).map(
    ([name, value]) =>
      [name, /^(?:north|east|south|west)$/.test(name) ? (WALL_SIDES.get(value) ?? value) : value] as const,
  );
  return { id, properties: Object.fromEntries(sides) };
}

/** An empty chest is then a plain block, and a row of them one command. */
function withoutDefaults(data: CompoundTag): CompoundTag | undefined {
  const isEmpty = (key: string, tag: Tag): boolean =>
    'value' in tag
      ? numberOf(tag) === 0 && !ZERO_MATTERS.test(key)
      : !tag.cut && ('items' in tag ? tag.items.length : tag.entries.size) === 0;
  const kept = fieldsOf(data).filter(([key, value]) => !PASSING.test(key) && !isEmpty(key, value));
  return kept.length > 0 ? compound(Object.fromEntries(kept)) : undefined;
}
