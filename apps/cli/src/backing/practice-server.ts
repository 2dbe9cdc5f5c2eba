import { botsOf, type Settings } from '@lodewright/config';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { bundleOf } from '../service/bundles.ts';
import { acceptsConnections } from '../ports.ts';
import { systemEnvironment } from '../supervisor/base-environment.ts';
import type { ChildSpec } from '../supervisor/supervised-child.ts';

/** The first start on a saved world copies it. */
const COPY_LIMIT_SECONDS = 1800;

export interface Practice {
  port: number;
  rconPort: number;
  directory: string;
}

export const practiceDirectory = (dataDir: string): string => join(dataDir, 'practice-server');

/** The version that it runs, which a saved world may have decided. */
export function runningVersion({ directory }: Practice): string {
  const log = readFileSync(join(directory, 'logs', 'latest.log'), 'utf8');
  return /Starting minecraft server version (\S+)/.exec(log)?.[1] ?? '';
}

/** It stands in for the server `default` as long as nothing says where that one is. */
export function wantsPractice({ servers }: Settings): boolean {
  const server = servers.default;
  return !!server?.rcon.enabled && !server.directory && !server.host && !server.rcon.password;
}

/** What the practice server reads only at the start. */
export function practiceSettings({ practice, servers }: Settings): object {
  return { ...practice, port: servers.default?.port, rconPort: servers.default?.rcon.port };
}

export function practiceServerSpec(practice: Practice, settings: Settings, env: NodeJS.ProcessEnv): ChildSpec {
  const { version, world, 'world-folder': folder, seed, operators } = settings.practice;
  const flags = {
    directory: practice.directory,
    port: practice.port,
    'rcon-port': practice.rconPort,
    ...(version && { version }),
    world: folder ?? world,
    seed,
    operators: [operators].flat().join(','),
    'never-op': (settings.servers.default ? botsOf(settings.servers.default) : [])
      .map(({ username }) => username)
      .join(),
  };
  const args = [bundleOf('practice-server'), ...Object.entries(flags).map(([flag, value]) => `--${flag}=${value}`)];
  return {
    name: 'practice-server',
    launch: () => ({ command: process.execPath, args, env: systemEnvironment(env), ipc: true }),
    isReady: () => acceptsConnections(practice.rconPort),
    readyLimitSeconds: folder ? COPY_LIMIT_SECONDS : undefined,
  };
}
