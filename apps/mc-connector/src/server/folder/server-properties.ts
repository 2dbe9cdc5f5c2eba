import { parseProperties, PropertiesError } from '@lodewright/minecraft';
import { join } from 'node:path';
import { FolderError, readTextFile } from './text-file.ts';

const KEYS = ['server-ip', 'server-port', 'enable-rcon', 'rcon.port', 'rcon.password', 'online-mode', 'level-name'];

export interface ServerProperties {
  /** Set when the server listens on one address only. */
  host?: string;
  port: number;
  rcon: { enabled: boolean; host?: string; port: number; password: string; broadcasts: boolean };
  onlineMode: boolean;
  whiteList: boolean;
  levelName: string;
  /** A radius in blocks. */
  spawnProtection: number;
}

export async function readServerProperties(directory: string): Promise<ServerProperties> {
  const text = await readTextFile(join(directory, 'server.properties'));
  if (text === undefined) {
    throw new FolderError(
      "There is no server.properties in the server's folder. Point --server-dir or the setting directory at the folder that holds it; a new server writes it at its first start.",
    );
  }
  try {
    return interpret(parseProperties(text));
  } catch (error) {
    throw error instanceof PropertiesError ? new FolderError(`In server.properties, ${error.message}`) : error;
  }
}

/** The server ignores a key in another letter case, and so would run with other values than its admin believes. */
function requireLowerCase(properties: Map<string, string>): void {
  const stray = [...properties.keys()].find(
    (key) => KEYS.includes(key.toLowerCase()) && !properties.has(key.toLowerCase()),
  );
  if (stray)
    throw new FolderError(
      `In server.properties, the server ignores ${stray}. Write it as ${stray.toLowerCase()}, and restart the server.`,
    );
}

function interpret(properties: Map<string, string>): ServerProperties {
  requireLowerCase(properties);
  // To the server, anything but exactly "true" is false, even "true" and a space.
  const flag = (key: string, usual: boolean): boolean => (properties.get(key) ?? `${usual}`).toLowerCase() === 'true';
  const port = (key: string, usual: number): number => {
    const value = properties.get(key)?.trim() || `${usual}`;
    if (/^\d{1,5}$/.test(value) && Number(value) >= 1 && Number(value) <= 65535) return Number(value);
    throw new FolderError(
      `In server.properties, ${key} is not a port. Write a number from 1 to 65535, and nothing else.`,
    );
  };
  const address = (key: string): string | undefined => {
    const value = properties.get(key)?.trim();
    return value && value !== '0.0.0.0' && value !== '::' ? value : undefined;
  };
  return {
    host: address('server-ip'),
    port: port('server-port', 25565),
    rcon: {
      enabled: flag('enable-rcon', false),
      host: address('rcon.ip') ?? address('server-ip'),
      port: port('rcon.port', 25575),
      password: properties.get('rcon.password') ?? '',
      broadcasts: flag('broadcast-rcon-to-ops', true),
    },
    onlineMode: flag('online-mode', true),
    whiteList: flag('white-list', false),
    levelName: properties.get('level-name') || 'world',
    spawnProtection: Number(/^\d{1,8}$/.exec(properties.get('spawn-protection')?.trim() ?? '')?.[0] ?? 16),
  };
}
