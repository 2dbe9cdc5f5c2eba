import { randomBytes } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { HOST, type Options } from '../options.ts';
import { replaceFile } from './replace-file.ts';

/** The properties that an admin may edit, and that are kept from one start to the next. */
export interface Properties {
  rconPassword: string;
  broadcastRconToOps: boolean;
  maxPlayers: number;
  pauseWhenEmptySeconds: number;
  viewDistance: number;
  motd: string;
  spawnProtection: number;
  whiteList: boolean;
  allowFlight: boolean;
  resourcePack: string;
  resourcePackId: string;
  requireResourcePack: boolean;
  /** Our own. It turns on the kick of 26.3, which a stock mineflayer client would not outlast. */
  requireTickEnd: boolean;
}

export function readProperties(directory: string): Properties {
  const path = join(directory, 'server.properties');
  const lines = existsSync(path) ? readFileSync(path, 'utf8').matchAll(/^([\w.-]+)[ \t]*=[ \t]*(.*)$/gm) : [];
  const values = new Map([...lines].map(([, key, value = '']) => [key, value.replace(/\\(.)/g, '$1')]));
  return {
    rconPassword: values.get('rcon.password') || randomBytes(24).toString('hex'),
    // A new folder starts as the manual tells admins to set theirs. Vanilla's own default is true.
    broadcastRconToOps: values.get('broadcast-rcon-to-ops') === 'true',
    maxPlayers: Number.parseInt(values.get('max-players') ?? '') || 20,
    pauseWhenEmptySeconds: Number.parseInt(values.get('pause-when-empty-seconds') || '60') || 0,
    viewDistance: Math.min(32, Math.max(2, Number.parseInt(values.get('view-distance') ?? '') || 8)),
    allowFlight: values.get('allow-flight') === 'true',
    resourcePack: values.get('resource-pack') ?? '',
    resourcePackId: values.get('resource-pack-id') ?? '',
    requireResourcePack: values.get('require-resource-pack') === 'true',
    requireTickEnd: values.get('require-tick-end') === 'true',
    motd: values.get('motd') ?? 'A practice server',
    spawnProtection: Number.parseInt(values.get('spawn-protection') ?? '') || 0,
    whiteList: values.get('white-list')?.trim().toLowerCase() === 'true',
  };
}

export function writeProperties(options: Options, properties: Properties): void {
  const values = {
    'allow-flight': properties.allowFlight,
    'broadcast-rcon-to-ops': properties.broadcastRconToOps,
    difficulty: 'easy',
    'enable-command-block': false,
    'enable-rcon': true,
    'enforce-secure-profile': false,
    gamemode: 'survival',
    'level-name': 'world',
    'level-seed': options.seed,
    'level-type': options.world === 'flat' ? 'minecraft:flat' : 'minecraft:normal',
    'max-players': properties.maxPlayers,
    motd: properties.motd,
    'online-mode': false,
    'op-permission-level': 4,
    'pause-when-empty-seconds': properties.pauseWhenEmptySeconds,
    'rcon.password': properties.rconPassword,
    'rcon.port': options.rconPort,
    'require-resource-pack': properties.requireResourcePack,
    'require-tick-end': properties.requireTickEnd,
    'resource-pack': properties.resourcePack,
    'resource-pack-id': properties.resourcePackId,
    'server-ip': HOST,
    'server-port': options.port,
    'spawn-protection': properties.spawnProtection,
    'view-distance': properties.viewDistance,
    'white-list': properties.whiteList,
  };
  const lines = Object.entries(values).map(([key, value]) => `${key}=${String(value).replace(/[\\:=#!]/g, '\\$&')}\n`);
  const header = `#Minecraft server properties\n#${new Date().toUTCString()}\n`;
  replaceFile(join(options.directory, 'server.properties'), header + lines.join(''), 0o600);
}
