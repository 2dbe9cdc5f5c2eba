import type { Movement } from '../network/connection.ts';
import { translate } from '../text/text.ts';
import { isSpawnable, wrapDegrees } from '../world/position.ts';
import { reenterWorld } from './entering.ts';
import { type Player, spawnPosition } from './player.ts';
import { wake } from './sleeping.ts';

/** Follows where the client says that it is, and brings it back after a death. */
export function handleMovement(player: Player): void {
  const { connection, game } = player;
  const move = (packet: Movement): void => {
    if (player.awaitedTeleport !== undefined || player.sleep) return;
    const { x, y, z, yaw, pitch } = { ...player.position, ...player.rotation, ...packet };
    if (!isSpawnable({ x, y, z }) || !Number.isFinite(yaw + pitch))
      return connection.kick(translate('multiplayer.disconnect.invalid_player_movement'));
    if (packet.x !== undefined) player.position = { x, y, z };
    if (packet.yaw !== undefined) player.rotation = { yaw: wrapDegrees(yaw), pitch };
    player.onGround = packet.flags?.onGround ?? packet.onGround ?? false;
    if (y < player.dimension.terrain.minY - 64) player.kill();
  };
  for (const packet of ['position', 'position_look', 'look', 'flying'] as const) connection.on(packet, move);

  connection.on('entity_action', ({ actionId }) => {
    if (actionId === 'stop_sleeping') wake(player);
    if (actionId.endsWith('_sneaking')) player.sneaking = actionId === 'start_sneaking';
    if (actionId.endsWith('_sprinting')) player.sprinting = actionId === 'start_sprinting';
  });
  connection.on('player_input', ({ inputs }) => {
    if (game.version.atLeast('1.21.6')) player.sneaking = Boolean(inputs.shift);
  });

  connection.on('teleport_confirm', ({ teleportId }) => {
    if (teleportId === player.awaitedTeleport) player.awaitedTeleport = undefined;
  });

  connection.on('client_command', ({ actionId }) => {
    if (player.health > 0 || (actionId !== 0 && actionId !== 'perform_respawn')) return;
    player.health = 20;
    player.food = 20;
    player.effects.clear();
    player.dimension = game.overworld;
    player.position = spawnPosition(game);
    reenterWorld(player);
  });
}
