import { own, shortId, type Version } from '../game/version.ts';
import { propertyValues, stateWith } from '../world/block-states.ts';

/** Blocks and items that the game has renamed since 1.18. */
const RENAMED: Record<string, string> = {
  grass: 'short_grass',
  chain: 'iron_chain',
  scute: 'turtle_scute',
  pottery_shard_archer: 'archer_pottery_sherd',
  pottery_shard_arms_up: 'arms_up_pottery_sherd',
  pottery_shard_prize: 'prize_pottery_sherd',
  pottery_shard_skull: 'skull_pottery_sherd',
};

/** The name that one of the version's registries has for an id of this or an earlier version. */
export function currentName(id: string, registry: Record<string, unknown>): string | undefined {
  const name = shortId(id);
  return [name, own(RENAMED, name)].find((each) => each !== undefined && own(registry, each));
}

/** Undefined for a block that the version lacks. As in the game, a property that does not fit gets its default. */
export function upgradedState(id: string, saved: Record<string, string>, version: Version): number | undefined {
  const { blocksByName } = version.data;
  const name = id === 'minecraft:torchflower_crop' && saved.age === '2' ? 'torchflower' : currentName(id, blocksByName);
  const block = name === undefined ? undefined : blocksByName[name];
  if (!block) return undefined;
  const properties = name === 'creaking_heart' ? { ...creakingHeart(saved), ...saved } : saved;
  const values = propertyValues(block);
  return stateWith(
    block,
    new Map(Object.entries(properties).filter(([key, value]) => values.get(key)?.includes(value))),
  );
}

/** Its state was `creaking` in 1.21.2 and `active` in 1.21.4. */
function creakingHeart({ creaking, active }: Record<string, string | undefined>): Record<string, string> {
  const isActive = active === 'true' || (creaking !== undefined && creaking !== 'disabled');
  return { active: String(isActive), creaking_heart_state: isActive ? 'awake' : 'uprooted' };
}
