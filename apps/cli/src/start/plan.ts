import { parseSettings, readSettingsFile, type Settings, type SettingsFile } from '@lodewright/config';
import { existsSync } from 'node:fs';
import { join, resolve, sep } from 'node:path';
import { type Practice, practiceDirectory, wantsPractice } from '../backing/practice-server.ts';
import { resolveDataDir } from '../data-folder/connection.ts';
import { checkGameServerFlags, type GameServerFlags } from '../game-server/flags.ts';
import { type GameServer, prepareGameServer } from '../game-server/game-server.ts';
import { claimPort, freePort, LOOPBACK } from '../ports.ts';
import { joinSettings } from './join-flag.ts';

const GAME_PORT = 25_565;

export interface StartFlags extends GameServerFlags {
  serverDir?: string;
  join?: string;
  world?: string;
  config?: string;
  dataDir?: string;
  port?: number;
}

/** What the user asked for, checked before anything is touched. */
export interface StartOptions {
  dataDir: string;
  port: number | undefined;
  gameServerFlags: GameServerFlags;
  /** The user's environment, with the flags laid over it as settings. */
  env: NodeJS.ProcessEnv;
  file: SettingsFile;
  settings: Settings;
}

/** The options with their ports settled, which then stay the same across restarts. */
export interface Plan extends StartOptions {
  practice: Practice | null;
  /** With `--server`. */
  gameServer: GameServer | null;
}

/** What fetching a server needs of the launcher. */
export interface Launcher {
  ownVersion: string;
  say: (line: string) => void;
  signal: AbortSignal;
}

function serverFolder(given: string): string {
  const folder = resolve(given);
  if (existsSync(join(folder, 'server.properties'))) return folder;
  if (!existsSync(folder))
    throw new Error(`${folder} does not exist. Give --server-dir the Minecraft server's folder.`);
  throw new Error(
    `${folder} has no server.properties. Give --server-dir the folder that has it. A new server writes it at its first start.`,
  );
}

export function readStartOptions(flags: StartFlags, userEnv: NodeJS.ProcessEnv): StartOptions {
  checkGameServerFlags(flags);
  if (flags.join !== undefined && (flags.serverDir ?? flags.world ?? flags.server) !== undefined)
    throw new Error('--join names the game to join, as --server-dir, --world and --server do. Leave one of them out.');
  const env = { ...userEnv, ...(flags.join !== undefined && joinSettings(flags.join)) };
  const config = flags.config ?? env.LODEWRIGHT_CONFIG;
  if (config) env.LODEWRIGHT_CONFIG = resolve(config);
  if (flags.serverDir !== undefined) env.LODEWRIGHT_SERVERS__DEFAULT__DIRECTORY = serverFolder(flags.serverDir);
  if (flags.world === '') throw new Error("Give --world a world's folder, the one that holds region/.");
  if (flags.world) env.LODEWRIGHT_PRACTICE__WORLD_FOLDER = resolve(flags.world);
  const file = readSettingsFile(env);
  // The check of `directories` needs it.
  env.LODEWRIGHT_DATA_DIR = resolveDataDir(flags.dataDir);
  const settings = parseSettings(file, env);
  const world = settings.practice['world-folder'];
  if (world && (env.LODEWRIGHT_DATA_DIR + sep).startsWith(join(world, sep)))
    throw new Error(
      `The data folder would be inside ${world}, which must not be written. Give --data-dir a folder outside it.`,
    );
  if (flags.world && flags.server)
    throw new Error('--world is for the practice server, and --server runs another. Leave one of them out.');
  if ((flags.world ?? flags.server) && !wantsPractice(settings))
    throw new Error(
      `${flags.world ? '--world' : '--server'} runs the server "default", but --server-dir or "servers" names another in its place. Leave one of them out.`,
    );
  return { dataDir: env.LODEWRIGHT_DATA_DIR, port: flags.port, gameServerFlags: flags, env, file, settings };
}

async function planPractice({ dataDir, port: portFlag, settings }: StartOptions): Promise<Practice> {
  const server = settings.servers.default;
  const claim = (port: number | undefined, fix: string): Promise<number> =>
    port ? claimPort(LOOPBACK, port, 'the practice server', fix) : freePort();
  const gameFix =
    'If that is your Minecraft server, attach to it with --server-dir. Otherwise stop that program, change servers.default.port, or pass --port 0 to take free ports.';
  return {
    port: await claim(server?.port ?? (portFlag === 0 ? undefined : GAME_PORT), gameFix),
    rconPort: await claim(
      server?.rcon.port,
      'If that is your Minecraft server, set servers.default.rcon.password. Otherwise remove servers.default.rcon.port.',
    ),
    directory: practiceDirectory(dataDir),
  };
}

async function planGameServer(
  options: StartOptions,
  { ownVersion, say, signal }: Launcher,
): Promise<GameServer | null> {
  const { dataDir, env, settings, gameServerFlags: flags } = options;
  if (!flags.server) return null;
  const takesFreePorts = options.port === 0;
  const claim = async (port: number | undefined, key: string): Promise<number> => {
    const fix = `Stop that program, change ${key} in its server.properties, or pass --port 0 to take free ports.`;
    if (!port) return freePort();
    const claiming = claimPort(LOOPBACK, port, `the ${flags.server} server`, fix);
    return takesFreePorts ? claiming.catch(() => freePort()) : claiming;
  };
  const server = settings.servers.default;
  // Paper asks each program that downloads from it for a way to reach whoever runs it.
  const contact = env.LODEWRIGHT_DOWNLOAD_CONTACT ? ` (${env.LODEWRIGHT_DOWNLOAD_CONTACT})` : '';
  return prepareGameServer(flags.server, flags, {
    dataDir,
    env,
    say,
    signal,
    userAgent: `lodewright/${ownVersion}${contact}`,
    claimPorts: async (port, rconPort) => [
      await claim(server?.port ?? port ?? (takesFreePorts ? undefined : GAME_PORT), 'server-port'),
      await claim(server?.rcon.port ?? rconPort, 'rcon.port'),
    ],
  });
}

export async function makePlan(options: StartOptions, launcher: Launcher): Promise<Plan> {
  const env = { ...options.env };
  const { host, port: configured } = options.settings.gateway;
  const fix = 'Choose another with --port N, or pass --port 0 to take free ports.';
  const port = await (options.port === 0
    ? freePort(host)
    : claimPort(host, options.port ?? configured, 'the gateway', fix));
  const gameServer = await planGameServer(options, launcher);
  const practice = !gameServer && wantsPractice(options.settings) ? await planPractice(options) : null;
  const directory = (gameServer ?? practice)?.directory;
  if (directory) {
    env.LODEWRIGHT_SERVERS__DEFAULT__DIRECTORY = directory;
    // It may check no accounts, but only this machine can reach it.
    env.LODEWRIGHT_SERVERS__DEFAULT__TRUST_OFFLINE_NAMES ||= 'true';
  }
  const settings = parseSettings(options.file, env);
  return { ...options, env, practice, gameServer, settings: { ...settings, gateway: { ...settings.gateway, port } } };
}
