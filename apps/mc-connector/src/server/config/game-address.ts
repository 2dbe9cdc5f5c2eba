import type { ServerSettings } from '@lodewright/config';
import type { ServerProperties } from '../folder/server-properties.ts';

export const LOOPBACK = '127.0.0.1';
// Throughout, what the settings say wins over what the folder says: a container may map the ports.

export function gameAddress(settings: ServerSettings, folder?: ServerProperties): { host: string; port: number } {
  return { host: settings.host ?? folder?.host ?? LOOPBACK, port: settings.port ?? folder?.port ?? 25565 };
}
