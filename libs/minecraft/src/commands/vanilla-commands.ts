const words = (text: string): string[] => text.trim().split(/\s+/);

/** They play and build, and leave the server itself alone. */
export const GAMEPLAY_COMMANDS: readonly string[] = words(`
  advancement attribute bossbar clear clone compute damage data difficulty effect enchant execute experience
  fetchprofile fill fillbiome forceload gamemode gamerule give help item kill list locate loot me msg particle place
  playsound posteffect random recipe return ride rotate say scoreboard seed setblock setworldspawn spawnpoint spectate
  spreadplayers stopsound stopwatch summon swing tag team teleport tellraw time title version waypoint weather
  worldborder`);

/** They manage the server, its files or who may join. */
const ADMINISTRATION_COMMANDS = words(`
  ban ban-ip banlist datapack debug defaultgamemode deop jfr kick op pardon pardon-ip perf publish reload save-all
  save-off save-on setidletimeout stop test tick transfer whitelist`);

/** They run or offer commands that are not in their own text. */
const INDIRECT_COMMANDS = words('dialog function schedule');

/** They work only in a player's name. */
const PLAYERS_COMMANDS = words('teammsg trigger');

export type CommandClass = 'gameplay' | 'administration' | 'indirect' | 'players';

const CLASSES = new Map<string, CommandClass>([
  ...GAMEPLAY_COMMANDS.map((name) => [name, 'gameplay'] as const),
  ...ADMINISTRATION_COMMANDS.map((name) => [name, 'administration'] as const),
  ...INDIRECT_COMMANDS.map((name) => [name, 'indirect'] as const),
  ...PLAYERS_COMMANDS.map((name) => [name, 'players'] as const),
]);

const ALIASES = new Map(Object.entries({ tell: 'msg', w: 'msg', tm: 'teammsg', tp: 'teleport', xp: 'experience' }));

/** The main name of one of the game's commands: `teleport` for `tp`. Undefined for any other word. */
export function vanillaName(label: string): string | undefined {
  return ALIASES.get(label) ?? (CLASSES.has(label) ? label : undefined);
}

/** Every name of the command that has this main name. */
export function vanillaLabels(name: string): string[] {
  return [name, ...[...ALIASES].flatMap(([alias, target]) => (target === name ? [alias] : []))];
}

export function classOfCommand(label: string): CommandClass | undefined {
  return CLASSES.get(vanillaName(label) ?? '');
}
