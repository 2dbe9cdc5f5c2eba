import { itemsOf, numberOf, stringOf, type Tag, tagAt } from '@lodewright/minecraft';
import type { getPlayer, ToolOutput } from '@lodewright/tools';
import { carriedItemOf, positionOf, rounded } from '../entities/entity-fields.ts';

type PlayerState = Omit<ToolOutput<typeof getPlayer>, 'name' | 'uuid' | 'online' | 'ageSeconds'>;

const GAME_MODES = ['survival', 'creative', 'adventure', 'spectator'] as const;
const FACINGS = ['south', 'west', 'north', 'east'] as const;
const HOTBAR_SLOTS = 9;
const INVENTORY_SLOTS = 36;

/** Until 1.21.4 these are numbered slots of `Inventory`, and after it keys of `equipment`. */
const WORN = [
  { slot: 'armor.feet', number: 100, key: 'feet' },
  { slot: 'armor.legs', number: 101, key: 'legs' },
  { slot: 'armor.chest', number: 102, key: 'chest' },
  { slot: 'armor.head', number: 103, key: 'head' },
  { slot: 'weapon.offhand', number: -106, key: 'offhand' },
];

/** Undefined if the data is not a player's. Its ids are still unchecked. */
export function playerState(data: Tag, version: string | undefined): PlayerState | undefined {
  const position = positionOf(data);
  const gameMode = GAME_MODES[numberOf(tagAt(data, 'playerGameType')) ?? -1];
  if (!position || !gameMode) return undefined;

  // The server lets yaw grow with every turn.
  const turned = (((numberOf(tagAt(data, 'Rotation', 0)) ?? 0) % 360) + 360) % 360;
  const numbered = new Map(itemsOf(tagAt(data, 'Inventory')).map((tag) => [numberOf(tagAt(tag, 'Slot')), tag]));
  // A player's file has only the held slot's number.
  const selected = numberOf(tagAt(data, 'SelectedItemSlot')) ?? 0;
  const slots = [
    ...Array.from({ length: INVENTORY_SLOTS }, (_, number) => ({
      slot: number < HOTBAR_SLOTS ? `hotbar.${number}` : `inventory.${number - HOTBAR_SLOTS}`,
      tag: numbered.get(number),
    })),
    ...WORN.map(({ slot, number, key }) => ({ slot, tag: tagAt(data, 'equipment', key) ?? numbered.get(number) })),
  ];

  return {
    ...position,
    dimension: stringOf(tagAt(data, 'Dimension')) ?? 'minecraft:overworld',
    yaw: Math.round((turned > 180 ? turned - 360 : turned) * 100) / 100,
    pitch: rounded(tagAt(data, 'Rotation', 1)) ?? 0,
    facing: FACINGS[Math.round(turned / 90) % 4] ?? 'south',
    gameMode,
    health: rounded(tagAt(data, 'Health')) ?? 0,
    food: numberOf(tagAt(data, 'foodLevel')) ?? 0,
    xpLevel: numberOf(tagAt(data, 'XpLevel')) ?? 0,
    heldItem: carriedItemOf(tagAt(data, 'SelectedItem') ?? numbered.get(selected), version) ?? null,
    inventory: slots.flatMap(({ slot, tag }) => {
      const item = carriedItemOf(tag, version);
      return item ? [{ ...item, slot }] : [];
    }),
    enderChest: itemsOf(tagAt(data, 'EnderItems')).flatMap((tag) => {
      const item = carriedItemOf(tag, version);
      return item ? [{ ...item, slot: `enderchest.${numberOf(tagAt(tag, 'Slot')) ?? 0}` }] : [];
    }),
  };
}
