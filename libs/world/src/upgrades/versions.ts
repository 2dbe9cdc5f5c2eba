import { type LegacyIds, readLegacyIds } from '@lodewright/game-data';
import { numberOf, stringOf, type Tag } from '@lodewright/minecraft';

/** The data versions of the releases that changed how something is saved. A snapshot counts as the release before it. */
export const SAVED_BY = {
  '1.12': 1343,
  '1.13': 1519,
  '1.14': 1952,
  '1.18': 2860,
  '1.20.2': 3578,
  '1.20.5': 3837,
  '1.21.2': 4080,
  '1.21.4': 4189,
  '1.21.5': 4325,
} as const;

export type Release = keyof typeof SAVED_BY;

/** What a server's version has, by ids with their namespace. */
export interface Registry {
  has(id: string): boolean;
}

/** The way of one block or entity from the version that saved it to the server's. */
export class Upgrade {
  constructor(
    private readonly from: number,
    private readonly to: number,
    readonly items: Registry,
    readonly enchantments: Registry,
    /** Told of what does not arrive. With no `id`, it is about the block or entity itself. */
    readonly lose: (why: string, more?: { id?: string; detail?: string; count?: number }) => void,
  ) {}

  isFromBefore(release: Release): boolean {
    return this.from < SAVED_BY[release];
  }

  reaches(release: Release): boolean {
    return this.to >= SAVED_BY[release];
  }

  crosses(release: Release): boolean {
    return this.isFromBefore(release) && this.reaches(release);
  }
}

export const withNamespace = (id: string): string => (id.includes(':') ? id : `minecraft:${id}`);

/** Until 1.10 an entity's id was spelled `ItemFrame`. */
export const entityName = (id: string): string => withNamespace(id.replace(/(?<=[a-z])(?=[A-Z])/g, '_').toLowerCase());

/** By the number that the game gives each. */
export const DYES = [
  ...['white', 'orange', 'magenta', 'light_blue', 'yellow', 'lime', 'pink', 'gray'],
  ...['light_gray', 'cyan', 'purple', 'blue', 'brown', 'green', 'red', 'black'],
];

/** Names that changed with no change of meaning. Each holds both ways. */
const RENAMES = [
  ['grass', 'short_grass'],
  ['grass_path', 'dirt_path'],
  ['chain', 'iron_chain'],
  ['sign', 'oak_sign'],
  ['wall_sign', 'oak_wall_sign'],
  ['scute', 'turtle_scute'],
  ['rose_red', 'red_dye'],
  ['cactus_green', 'green_dye'],
  ['dandelion_yellow', 'yellow_dye'],
  ['zombie_pigman_spawn_egg', 'zombified_piglin_spawn_egg'],
  ['sweeping', 'sweeping_edge'],
].map((pair) => pair.map((name) => `minecraft:${name}`));

/** The name that a registry has for a block, item or enchantment. The same one if it has none. */
export function currentName(id: string, registry: Registry, upgrade: Upgrade): string {
  // 1.14 gave the name to a new slab.
  if (id === 'minecraft:stone_slab' && upgrade.isFromBefore('1.14')) return 'minecraft:smooth_stone_slab';
  return registry.has(id) ? id : (RENAMES.find((pair) => pair.includes(id))?.find((name) => registry.has(name)) ?? id);
}

let legacy: LegacyIds | undefined;

export const legacyIds = (): LegacyIds => (legacy ??= readLegacyIds());

/** 1.13's name for an item of before, where `Damage` told its kind or else its wear. */
export function legacyItemName(id: Tag | undefined, damage: number): { id: string; isWorn: boolean } | undefined {
  const { items, itemNumbers } = legacyIds();
  const number = numberOf(id) ?? itemNumbers.get(stringOf(id)?.replace('minecraft:', '') ?? '');
  const [exact, plain] = [items[`${number}:${damage}`], items[`${number}:0`]];
  const name = exact ?? plain;
  return name === undefined ? undefined : { id: name, isWorn: exact === undefined };
}
