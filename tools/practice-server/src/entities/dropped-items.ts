import type { Game } from '../game/game.ts';
import { type ItemStack, withCount } from '../items/item-stack.ts';
import { child, compound, numberOf, short } from '../nbt/tag.ts';
import type { Player } from '../players/player.ts';
import type { Dimension } from '../world/dimension.ts';
import { blockAt, chunkOf, type Position } from '../world/position.ts';
import { Entity } from './entity.ts';

const LIFETIME_TICKS = 6000;
const NEVER_PICKED_UP = 32767;
const FALL_PER_TICK = 0.5;

export function dropItem(
  game: Game,
  dimension: Dimension,
  position: Position,
  stack: ItemStack,
  pickupDelay = 10,
): void {
  const entity = new Entity(game, 'item', dimension, position);
  entity.item = stack;
  entity.otherData = compound({ Health: short(5), Age: short(0), PickupDelay: short(pickupDelay) });
  game.entities.add(entity);
}

/** Breaks a block and leaves its plain drop, whatever broke it. */
export function breakBlock(game: Game, dimension: Dimension, position: Position): boolean {
  const block = dimension.block(position);
  if (!dimension.setBlock(position, 0)) return false;
  const centre = { x: position.x + 0.5, y: position.y, z: position.z + 0.5 };
  for (const drop of game.rule('doTileDrops') ? block.drops : []) {
    const item = typeof drop === 'number' ? game.version.data.items[drop] : undefined;
    if (item) dropItem(game, dimension, centre, { name: item.name, count: 1, data: compound() });
  }
  return true;
}

/** Dropped items fall straight down, grow old, and are picked up. */
export function tickDroppedItems(game: Game): void {
  for (const entity of game.entities) {
    if (entity.type !== 'item' || !entity.dimension.isLoaded(chunkOf(entity.position))) continue;
    const data = entity.otherData;
    const [age, delay] = [numberOf(child(data, 'Age')) ?? 0, numberOf(child(data, 'PickupDelay')) ?? 0];
    data.value.set('Age', short(age + 1));
    if (delay > 0 && delay !== NEVER_PICKED_UP) data.value.set('PickupDelay', short(delay - 1));
    if (!numberOf(child(data, 'NoGravity'))) fall(entity);
    if (delay === 0) for (const player of game.players) pickUp(player, entity);
    if (!entity.item || age >= LIFETIME_TICKS || entity.position.y < entity.dimension.terrain.minY - 64)
      game.entities.delete(entity);
  }
}

function fall(entity: Entity): void {
  const below = { ...entity.position, y: entity.position.y - FALL_PER_TICK };
  entity.onGround = entity.dimension.block(blockAt(below)).boundingBox === 'block';
  const y = entity.onGround ? Math.min(entity.position.y, Math.floor(below.y) + 1) : below.y;
  if (y !== entity.position.y) entity.position = { ...below, y };
}

function pickUp(player: Player, entity: Entity): void {
  const { item, position } = entity;
  if (!item || player.dimension !== entity.dimension || player.health <= 0 || player.gameMode === 'spectator') return;
  // The player's box, grown by 1 sideways and 0.5 up and down, must touch the item's.
  const height = position.y - player.position.y;
  const aside = Math.max(Math.abs(position.x - player.position.x), Math.abs(position.z - player.position.z));
  if (aside >= 1.425 || height <= -0.75 || height >= 2.3) return;
  const left = player.inventory.add(item);
  if (left === item.count) return;
  entity.item = withCount(item, left);
  player.sendInventory();
  for (const { view, connection } of player.game.players) {
    if (view.entities.has(entity))
      connection.send('collect', {
        collectedEntityId: entity.id,
        collectorEntityId: player.id,
        pickupItemCount: item.count - left,
      });
  }
}
