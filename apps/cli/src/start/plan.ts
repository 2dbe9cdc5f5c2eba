import { parseSettings, readSettingsFile, type Settings, type SettingsFile } from '@lodewright/config';
import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { type Practice, practiceDirectory, wantsPractice } from '../backing/practice-server.ts';
import { resolveDataDir } from '../data-folder/connection.ts';
import { claimPort, freePort, LOOPBACK } from './ports.ts';

const GAME_PORT = 25_565;

export interface StartFlags {
  serverDir?: string;
  world?: string;
  config?: string;
  dataDir?: string;
  port?: number;
}

/** What the user asked for, checked before anything is touched. */
export interface Wishes {
  dataDir: string;
  port: number | undefined;
  /** The user's environment, with the flags laid over it as settings. */
  env: NodeJS.ProcessEnv;
  file: SettingsFile;
  settings: Settings;
}

/** The wishes with their ports settled, which then stay the same across restarts. */
export interface Plan extends Wishes {
  practice: Practice | null;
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

export function readWishes(flags: StartFlags, userEnv: NodeJS.ProcessEnv): Wishes {
  const env = { ...userEnv };
  const config = flags.config ?? env.LODEWRIGHT_CONFIG;
  if (config) env.LODEWRIGHT_CONFIG = resolve(config);
  if (flags.serverDir !== undefined) env.LODEWRIGHT_SERVERS__DEFAULT__DIRECTORY = serverFolder(flags.serverDir);
  if (flags.world === '') throw new Error("Give --world a world's folder, the one that holds region/.");
  if (flags.world) env.LODEWRIGHT_PRACTICE__WORLD_FOLDER = resolve(flags.world);
  const file = readSettingsFile(env);
  // The check of `directories` needs it.
  env.LODEWRIGHT_DATA_DIR = resolveDataDir(flags.dataDir);
  const settings = parseSettings(file, env);
  if (flags.world && !wantsPractice(settings))
    throw new Error(
      '--world is for the practice server, but --server-dir or servers.default names another server. Leave one of them out.',
    );
  return { dataDir: env.LODEWRIGHT_DATA_DIR, port: flags.port, env, file, settings };
}

async function planPractice({ dataDir, port: portFlag, settings }: Wishes): Promise<Practice> {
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

export async function makePlan(wishes: Wishes): Promise<Plan> {
  const env = { ...wishes.env };
  const { host, port: configured } = wishes.settings.gateway;
  const fix = 'Choose another with --port N, or pass --port 0 to take free ports.';
  const port = await (wishes.port === 0
    ? freePort(host)
    : claimPort(host, wishes.port ?? configured, 'the gateway', fix));
  const practice = wantsPractice(wishes.settings) ? await planPractice(wishes) : null;
  if (practice) {
    env.LODEWRIGHT_SERVERS__DEFAULT__DIRECTORY = practice.directory;
    // It checks no accounts, and only this machine can reach it.
    env.LODEWRIGHT_SERVERS__DEFAULT__TRUST_OFFLINE_NAMES ||= 'true';
  }
  const settings = parseSettings(wishes.file, env);
  return { ...wishes, env, practice, settings: { ...settings, gateway: { ...settings.gateway, port } } };
}
