import { createHash } from 'node:crypto';
import type { BossBar } from '../game/level.ts';
import { GAME_MODES, type Player } from '../players/player.ts';
import { wireText } from '../text/text-writer.ts';
import { registryId } from './registries.ts';

export const BAR_COLORS = ['pink', 'blue', 'red', 'green', 'yellow', 'purple', 'white'];
export const BAR_STYLES = ['progress', 'notched_6', 'notched_10', 'notched_12', 'notched_20'];
const BAR_ACTIONS = ['add', 'remove', 'progress', 'name', 'style'] as const;
export type BarAction = (typeof BAR_ACTIONS)[number];

/** The fields that the login and respawn packets share. From 1.20.5 they sit in `worldState`. */
function worldFields({ game, dimension, gameMode }: Player): object {
  const seed = Buffer.alloc(8);
  seed.writeBigInt64LE(game.options.seed);
  const shared = {
    hashedSeed: createHash('sha256').update(seed).digest().readBigInt64LE(),
    previousGamemode: 255,
    isDebug: false,
    isFlat: game.options.world === 'flat',
    portalCooldown: 0,
  };
  const [id, mode] = [dimension.id, GAME_MODES.indexOf(gameMode)];
  if (!game.version.atLeast('1.20.5')) {
    return {
      ...shared,
      worldType: id,
      dimension: id,
      worldName: id,
      gameMode: mode,
      gamemode: mode,
      previousGameMode: -1,
    };
  }
  return {
    worldState: {
      ...shared,
      dimension: registryId(game.version, 'dimension_type', id),
      name: id,
      gamemode: gameMode,
      seaLevel: 63,
    },
  };
}

export function sendLogin(player: Player): void {
  const { version, properties, dimensions } = player.game;
  player.connection.send('login', {
    ...version.data.loginPacket,
    ...worldFields(player),
    entityId: player.id,
    worldNames: [...dimensions.keys()],
    maxPlayers: properties.maxPlayers,
    viewDistance: properties.viewDistance,
    simulationDistance: properties.viewDistance,
    enforcesSecureChat: false,
  });
}

export function sendRespawn(player: Player): void {
  player.connection.send('respawn', { ...worldFields(player), copyMetadata: 0 });
}

export function sendSpawnPoint({ connection, game }: Player): void {
  const globalPos = { dimensionName: game.overworld.id, location: game.spawn };
  connection.send('spawn_position', { location: game.spawn, angle: 0, globalPos, yaw: 0, pitch: 0 });
}

export function sendTime({ connection, game }: Player): void {
  const { gameTime, dayTime } = game.level;
  const tickDayTime = Boolean(game.rule('doDaylightCycle'));
  // Until 1.21.1 a negative time of day says that the clock stands still.
  const time = tickDayTime || game.version.atLeast('1.21.2') ? dayTime : -dayTime || -1;
  connection.send('update_time', { age: BigInt(gameTime), time: BigInt(time), tickDayTime });
}

export function sendWeather({ connection, game: { level } }: Player): void {
  const raining = level.weather !== 'clear';
  connection.send('game_state_change', { reason: raining ? 'start_raining' : 'stop_raining', gameMode: 0 });
  connection.send('game_state_change', { reason: 'rain_level_change', gameMode: Number(raining) });
  connection.send('game_state_change', {
    reason: 'thunder_level_change',
    gameMode: Number(level.weather === 'thunder'),
  });
}

export function sendDifficulty({ connection, game }: Player): void {
  connection.send('difficulty', { difficulty: game.level.difficulty, difficultyLocked: false });
}

export function sendBossBar({ connection, game }: Player, bar: BossBar, action: BarAction): void {
  connection.send('boss_bar', {
    entityUUID: bar.uuid,
    action: BAR_ACTIONS.indexOf(action),
    title: wireText(bar.name, game.version),
    health: Math.min(1, Math.max(0, bar.value / bar.max)),
    color: BAR_COLORS.indexOf(bar.color),
    dividers: BAR_STYLES.indexOf(bar.style),
    flags: 0,
  });
}
