import type { SelfView } from '@lodewright/tools';
import type { Body } from '../body/body.ts';
import { WORN_SLOTS } from '../client/armor.ts';
import { customNameOf, entitiesNear, isHostile } from '../client/entities.ts';
import { fullId } from '../client/ids.ts';
import { listed, tally } from '../client/items.ts';
import { distance, rounded, tenths } from '../geometry/point.ts';
import { namesLike, nearestBlocks } from './finding.ts';

const RADIUS = 32;
const MAX_ENTITIES = 10;
const RESOURCE =
  /^(?!stripped_)\w+_(log|ore)$|^(water|lava|sand|gravel|clay|stone|crafting_table|furnace|chest|ancient_debris)$/;

/** The game's yaw: 0 is south, and 90 is west. */
export const yawOf = ({ bot }: Body): number => ((((360 - (bot.entity.yaw * 180) / Math.PI) % 360) + 360) % 360) - 180;

export function describeSelf(body: Body): Omit<SelfView, 'job' | 'lastDeath'> {
  const { bot, terrain } = body;
  const biome = terrain.biomeAt(body.feet);
  const worn = Object.values(WORN_SLOTS).flatMap((slot) => bot.inventory.slots[slot]?.name ?? []);
  return {
    health: tenths(bot.health),
    food: bot.food,
    air: Math.max(0, Math.round(body.air / 15)),
    onFire: body.onFire,
    position: body.shownPlace,
    yaw: Math.round(yawOf(body)),
    biome: biome && fullId(biome),
    gameMode: bot.game.gameMode,
    timeOfDay: bot.time.timeOfDay ?? 0,
    held: bot.heldItem ? fullId(bot.heldItem.name) : null,
    armor: worn.map(fullId),
    inventory: listed(tally(bot.inventory.items())),
    freeSlots: bot.inventory.emptySlotCount(),
    entities: entitiesNear(body, RADIUS, ({ name = '' }) => name in bot.registry.entitiesByName)
      .slice(0, MAX_ENTITIES)
      .map((entity) => ({
        type: fullId(entity.name ?? ''),
        uuid: entity.uuid ?? null,
        player: entity.username,
        customName: customNameOf(entity),
        hostile: isHostile(body, entity),
        ...rounded(entity.position),
        distance: tenths(distance(entity.position, body.position)),
      })),
    resources: namesLike(body, RESOURCE)
      .flatMap((name) => nearestBlocks(body, [name], RADIUS, 1, (found) => !terrain.isBuried(found)))
      .sort((a, b) => a.distance - b.distance)
      .map(({ name, x, y, z, distance }) => ({ block: fullId(name), x, y, z, distance: tenths(distance) })),
    reflex: body.reflex,
  };
}
