import { fallingBlockOf } from '../blocks/falling-blocks.ts';
import type { Entity } from '../entities/entity.ts';
import type { Player } from '../players/player.ts';
import { wireText } from '../text/text-writer.ts';
import { chunkKey, chunkOf } from '../world/position.ts';
import { wireItem } from './item-packets.ts';

/** What a client was last told of an entity. These values are replaced and never changed, so references are compared. */
export type Sighting = Pick<Entity, 'position' | 'rotation' | 'customName' | 'item'>;

const angle = (degrees: number): number => (Math.floor((degrees * 256) / 360) << 24) >> 24;

/** Brings one client up to date with the entities in its chunks. */
export function trackEntities(player: Player): void {
  const { view, game } = player;
  const isVisible = (entity: Entity): boolean =>
    entity !== player &&
    entity.health > 0 &&
    entity.dimension === player.dimension &&
    view.chunks.has(chunkKey(...chunkOf(entity.position)));

  const gone = [...view.entities.keys()].filter((entity) => !game.entities.has(entity) || !isVisible(entity));
  for (const entity of gone) view.entities.delete(entity);
  if (gone.length > 0) player.connection.send('entity_destroy', { entityIds: gone.map(({ id }) => id) });

  for (const entity of game.entities) {
    if (!isVisible(entity)) continue;
    const { position, rotation, customName, item } = entity;
    const seen = view.entities.get(entity);
    if (!seen) sendSpawn(player, entity);
    else if (seen.position !== position || seen.rotation !== rotation) sendMove(player, entity);
    if (seen?.customName !== customName || seen?.item !== item) sendMetadata(player, entity);
    view.entities.set(entity, { position, rotation, customName, item });
  }
}

function sendSpawn({ connection, game: { version } }: Player, entity: Entity): void {
  const { yaw, pitch } = entity.rotation;
  const place = { entityId: entity.id, ...entity.position, yaw: angle(yaw), pitch: angle(pitch) };
  if (entity.type === 'player' && !version.atLeast('1.20.2')) {
    connection.send('named_entity_spawn', { ...place, playerUUID: entity.uuid });
    return;
  }
  const type = version.data.entitiesByName[entity.type]?.id;
  connection.send('spawn_entity', {
    ...place,
    objectUUID: entity.uuid,
    type,
    headPitch: angle(yaw),
    objectData: entity.type === 'falling_block' ? (fallingBlockOf(entity)?.defaultState ?? 0) : 0,
    velocity: { x: 0, y: 0, z: 0 },
  });
}

function sendMove({ connection, game: { version } }: Player, entity: Entity): void {
  const { yaw, pitch } = entity.rotation;
  const place = { entityId: entity.id, ...entity.position, onGround: entity.onGround };
  if (version.atLeast('1.21.2')) connection.send('sync_entity_position', { ...place, dx: 0, dy: 0, dz: 0, yaw, pitch });
  else connection.send('entity_teleport', { ...place, yaw: angle(yaw), pitch: angle(pitch) });
  connection.send('entity_head_rotation', { entityId: entity.id, headYaw: angle(yaw) });
}

function sendMetadata({ connection, game: { version } }: Player, entity: Entity): void {
  const metadata: object[] = [
    { key: 2, type: 'optional_component', value: entity.customName && wireText(entity.customName, version) },
  ];
  if (entity.item) metadata.push({ key: 8, type: 'item_stack', value: wireItem(entity.item, version) });
  connection.send('entity_metadata', { entityId: entity.id, metadata });
}
