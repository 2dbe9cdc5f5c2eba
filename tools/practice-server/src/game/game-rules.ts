/** Each rule by its name until 1.21.10, with its default and its name from 1.21.11. */
export const GAME_RULES = {
  announceAdvancements: [true, 'show_advancement_messages'],
  commandBlockOutput: [true, 'command_block_output'],
  commandModificationBlockLimit: [32768, 'max_block_modifications'],
  doDaylightCycle: [true, 'advance_time'],
  doImmediateRespawn: [false, 'immediate_respawn'],
  doInsomnia: [true, 'spawn_phantoms'],
  doMobLoot: [true, 'mob_drops'],
  doMobSpawning: [true, 'spawn_mobs'],
  doTileDrops: [true, 'block_drops'],
  doWeatherCycle: [true, 'advance_weather'],
  drowningDamage: [true, 'drowning_damage'],
  fallDamage: [true, 'fall_damage'],
  fireDamage: [true, 'fire_damage'],
  keepInventory: [false, 'keep_inventory'],
  logAdminCommands: [true, 'log_admin_commands'],
  maxCommandChainLength: [65536, 'max_command_sequence_length'],
  mobGriefing: [true, 'mob_griefing'],
  naturalRegeneration: [true, 'natural_health_regeneration'],
  playersSleepingPercentage: [100, 'players_sleeping_percentage'],
  randomTickSpeed: [3, 'random_tick_speed'],
  sendCommandFeedback: [true, 'send_command_feedback'],
  showDeathMessages: [true, 'show_death_messages'],
  spawnRadius: [10, 'respawn_radius'],
} satisfies Record<string, [boolean | number, string]>;

export type GameRule = keyof typeof GAME_RULES;
