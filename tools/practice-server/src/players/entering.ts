import type { Entity } from '../entities/entity.ts';
import { streamChunks } from '../network/chunk-stream.ts';
import { sendPermissions } from '../network/command-packets.ts';
import { sendDifficulty, sendRespawn, sendSpawnPoint, sendTime, sendWeather } from '../network/level-packets.ts';
import { sendEffect } from '../entities/effects.ts';
import { closeWindow } from '../windows/opening.ts';
import type { Dimension } from '../world/dimension.ts';
import type { Position } from '../world/position.ts';
import { Player, View } from './player.ts';

/** All that a client needs after a login or respawn packet, either of which empties its world. */
export function enterWorld(player: Player): void {
  const { connection, game } = player;
  player.view = new View();
  sendDifficulty(player);
  player.sendAbilities();
  connection.send('held_item_slot', { slot: player.inventory.selected });
  sendPermissions(player);
  player.sendPosition();
  sendTime(player);
  sendSpawnPoint(player);
  if (game.level.weather !== 'clear') sendWeather(player);
  // From 1.20.3 a client stays on its loading screen until it gets this event.
  if (game.version.atLeast('1.20.3'))
    connection.send('game_state_change', { reason: 'level_chunks_load_start', gameMode: 0 });
  streamChunks(player);
  player.ownWindow.sendAll();
  for (const [name, effect] of player.effects) sendEffect(player, name, effect);
  player.sendVitals();
}

export function reenterWorld(player: Player): void {
  closeWindow(player, true);
  player.connection.send('entity_destroy', { entityIds: [...player.view.entities.keys()].map(({ id }) => id) });
  sendRespawn(player);
  enterWorld(player);
}

/** Teleports, to another dimension too. */
export function travel(entity: Entity, dimension: Dimension, position: Position, rotation = entity.rotation): void {
  if (dimension === entity.dimension) return entity.teleport(position, rotation);
  Object.assign(entity, { dimension, position, rotation, fallDistance: 0 });
  if (entity instanceof Player) reenterWorld(entity);
}
