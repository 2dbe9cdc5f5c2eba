import type { Version } from '../game/version.ts';
import { normalizedItems } from '../items/item-stack.ts';
import { byte, compound, type Compound, int, list, mergeInto, string, type Tag } from '../nbt/tag.ts';
import { storedText } from '../text/text-writer.ts';
import type { Position } from './position.ts';

const TYPES_BY_PATTERN: [RegExp, string][] = [
  [/_hanging_sign$/, 'hanging_sign'],
  [/_sign$/, 'sign'],
  [/_bed$/, 'bed'],
  [/_banner$/, 'banner'],
  [/shulker_box$/, 'shulker_box'],
  [/copper_chest$/, 'chest'],
  [/command_block$/, 'command_block'],
  [/campfire$/, 'campfire'],
  [/^(?!piston).*_(skull|head)$/, 'skull'],
  [/^spawner$/, 'mob_spawner'],
  [/^bee_nest$/, 'beehive'],
  [/^suspicious_/, 'brushable_block'],
];
// prettier-ignore
const CONTAINERS = [
  'chest', 'trapped_chest', 'barrel', 'shulker_box', 'dispenser', 'dropper', 'hopper', 'furnace', 'blast_furnace',
  'smoker', 'brewing_stand', 'campfire', 'chiseled_bookshelf', 'crafter',
];
// prettier-ignore
const OTHERS = [
  'ender_chest', 'jukebox', 'enchanting_table', 'beacon', 'daylight_detector', 'comparator', 'structure_block',
  'conduit', 'lectern', 'bell', 'jigsaw', 'beehive', 'sculk_sensor', 'calibrated_sculk_sensor', 'sculk_catalyst',
  'sculk_shrieker', 'decorated_pot', 'trial_spawner', 'vault', 'end_portal', 'end_gateway', 'creaking_heart',
];
/** The start of the game's registry, which minecraft-data lacks. These ids are the same in every supported version. */
const NETWORK_ORDER = [
  'furnace',
  'chest',
  'trapped_chest',
  'ender_chest',
  'jukebox',
  'dispenser',
  'dropper',
  'sign',
  'hanging_sign',
];

const typeByBlock = new Map<string, string | undefined>();

export function blockEntityType(block: string): string | undefined {
  if (!typeByBlock.has(block)) {
    const ownName = CONTAINERS.includes(block) || OTHERS.includes(block);
    typeByBlock.set(block, ownName ? block : TYPES_BY_PATTERN.find(([pattern]) => pattern.test(block))?.[1]);
  }
  return typeByBlock.get(block);
}

export function createBlockEntity(
  type: string,
  { x, y, z }: Position,
  given: Compound | undefined,
  version: Version,
): Compound {
  const side = (): Tag =>
    compound({
      has_glowing_text: byte(0),
      color: string('black'),
      messages: list(Array.from({ length: 4 }, () => storedText({ text: '' }, version))),
    });
  const data = compound(type.endsWith('sign') ? { is_waxed: byte(0), front_text: side(), back_text: side() } : {});
  if (version.atLeast('1.21.5')) data.value.set('components', compound());
  if (given) mergeInto(data, given);
  if (CONTAINERS.includes(type)) data.value.set('Items', normalizedItems(data.value.get('Items'), version));
  return mergeInto(data, compound({ id: string(`minecraft:${type}`), x: int(x), y: int(y), z: int(z) }));
}

/** What clients are told: a sign's text, and never a container's contents. */
export function clientView(id: string, data: Compound): { type: number; data: Compound } | undefined {
  const type = NETWORK_ORDER.indexOf(id);
  if (type < 0) return undefined;
  const shown = id.endsWith('sign') ? ['front_text', 'back_text', 'is_waxed'] : [];
  return { type, data: compound(Object.fromEntries(shown.map((key) => [key, data.value.get(key)]))) };
}
