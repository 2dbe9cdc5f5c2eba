import { applySaved, entityData, type SavedEntity, savedEntity } from '../entities/entity-data.ts';
import type { Entity } from '../entities/entity.ts';
import { BACKPACK, EQUIPMENT, HOTBAR } from '../items/inventory.ts';
import { type ItemStack, itemToTag } from '../items/item-stack.ts';
import { byte, compound, type Compound, float, int, list, mergeInto, short, string } from '../nbt/tag.ts';
import type { Position } from '../world/position.ts';
import { pointsForNextLevel } from './experience.ts';
import type { Hunger } from './hunger.ts';
import { GAME_MODES, type GameMode, Player } from './player.ts';

interface SavedPlayer extends SavedEntity {
  slots: (ItemStack | undefined)[];
  selected: number;
  gameMode: GameMode;
  hunger?: Hunger;
  xpLevel: number;
  bed?: Position;
  xpPoints?: number;
  enderItems?: Player['enderItems'];
  lastDeath?: Player['lastDeath'];
}

/** Pairs of a window slot and the number that it has in saved data. */
const CARRIED_SLOTS = [...HOTBAR, ...BACKPACK].map((slot, saved) => [slot, saved] as const);
const WORN_SLOTS = [
  [EQUIPMENT.feet, 100],
  [EQUIPMENT.legs, 101],
  [EQUIPMENT.chest, 102],
  [EQUIPMENT.head, 103],
  [EQUIPMENT.offhand, -106],
] as const;

/** The NBT of any entity, with what a player has besides. */
export function dataOf(entity: Entity): Compound {
  return entity instanceof Player ? mergeInto(entityData(entity), playerData(entity)) : entityData(entity);
}

function playerData(player: Player): Compound {
  const {
    inventory,
    gameMode,
    lastDeath,
    game: { version },
  } = player;
  const item = (slot: number, saved?: number): Compound | undefined => {
    const stack = inventory.slots[slot];
    return stack && itemToTag(stack, version, saved);
  };
  const separateEquipment = version.atLeast('1.21.5');
  const listed = separateEquipment ? CARRIED_SLOTS : [...CARRIED_SLOTS, ...WORN_SLOTS];
  const equipment = compound(Object.fromEntries(Object.entries(EQUIPMENT).map(([name, slot]) => [name, item(slot)])));
  const flies = gameMode === 'creative' || gameMode === 'spectator';
  return compound({
    DataVersion: int(version.data.version.dataVersion ?? 0),
    Dimension: string(player.dimension.id),
    playerGameType: int(GAME_MODES.indexOf(gameMode)),
    Inventory: list(listed.flatMap(([slot, saved]) => item(slot, saved) ?? [])),
    equipment: separateEquipment && equipment.value.size > 0 ? equipment : undefined,
    EnderItems: list(player.enderItems.flatMap((stack, slot) => (stack ? [itemToTag(stack, version, slot)] : []))),
    LastDeathLocation:
      lastDeath &&
      compound({
        dimension: string(lastDeath.dimension),
        pos: { type: 'intArray', value: [lastDeath.block.x, lastDeath.block.y, lastDeath.block.z].map(int) },
      }),
    SelectedItem: item(inventory.heldSlot),
    SelectedItemSlot: int(inventory.selected),
    foodLevel: int(player.hunger.food),
    foodSaturationLevel: float(player.hunger.saturation),
    foodExhaustionLevel: float(player.hunger.exhaustion),
    foodTickTimer: int(player.hunger.timer),
    XpLevel: int(player.xpLevel),
    XpP: float(player.xpPoints / pointsForNextLevel(player.xpLevel)),
    XpTotal: int(0),
    XpSeed: int(0),
    Score: int(0),
    SleepTimer: short(player.sleep ? Math.min(100, player.sleep.ticks) : 0),
    seenCredits: byte(0),
    abilities: compound({
      invulnerable: byte(flies),
      mayfly: byte(flies),
      flying: byte(gameMode === 'spectator'),
      instabuild: byte(gameMode === 'creative'),
      mayBuild: byte(gameMode === 'survival' || gameMode === 'creative'),
      walkSpeed: float(0.1),
      flySpeed: float(0.05),
    }),
  });
}

export function savePlayer(player: Player): void {
  const {
    inventory: { slots, selected },
    gameMode,
    hunger,
    xpLevel,
    xpPoints,
    enderItems,
    lastDeath,
  } = player;
  const saved: SavedPlayer = {
    ...savedEntity(player),
    slots,
    selected,
    gameMode,
    hunger,
    xpLevel,
    bed: player.bed,
    xpPoints,
    enderItems,
    lastDeath,
  };
  player.game.folder.write(`players/${player.uuid}`, saved);
  // Only a command's view of a player has this key.
  const data = dataOf(player);
  data.value.delete('SelectedItem');
  player.game.folder.writePlayer(player.uuid, data, player.statistics.groups);
}

export function loadPlayer(player: Player): void {
  const saved = player.game.folder.read<SavedPlayer>(`players/${player.uuid}`);
  player.statistics.groups = player.game.folder.readStatistics(player.uuid);
  if (!saved) return;
  applySaved(player, saved);
  player.otherData = compound();
  player.inventory.slots.splice(0, saved.slots.length, ...saved.slots);
  player.inventory.selected = saved.selected;
  player.gameMode = saved.gameMode;
  player.hunger = saved.hunger ?? player.hunger;
  player.xpLevel = saved.xpLevel;
  player.bed = saved.bed;
  player.xpPoints = saved.xpPoints ?? 0;
  player.enderItems = saved.enderItems ?? [];
  player.lastDeath = saved.lastDeath;
}
