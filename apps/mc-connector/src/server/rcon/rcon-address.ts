import type { ServerSettings } from '@lodewright/config';
import type { ServerProperties } from '../folder/server-properties.ts';
import type { RconAddress } from './rcon-connection.ts';
import { RconError } from './rcon-error.ts';

const LOOPBACK = '127.0.0.1';
const SWITCH_ON = 'set enable-rcon=true and an rcon.password in server.properties, then restart the server.';

// Throughout, what the settings say wins over what the folder says: a container may map the ports.

export function gameAddress(settings: ServerSettings, folder?: ServerProperties): { host: string; port: number } {
  return { host: settings.host ?? folder?.host ?? LOOPBACK, port: settings.port ?? folder?.port ?? 25565 };
}

export function rconAddress(settings: ServerSettings, folder?: ServerProperties): RconAddress {
  const password = settings.rcon.password ?? folder?.rcon.password;
  if (!password) {
    throw (
      (folder && switchedOff(folder)) ??
      new RconError(
        'not_configured',
        "No Minecraft server is set. Give the server's folder with --server-dir or the setting directory, or set host and rcon.password.",
      )
    );
  }
  return {
    host: settings.host ?? folder?.rcon.host ?? LOOPBACK,
    port: settings.rcon.port ?? folder?.rcon.port ?? 25575,
    password,
  };
}

/** What the folder shows to be wrong with RCON, if anything. */
export function switchedOff({ rcon }: ServerProperties): RconError | undefined {
  if (rcon.enabled && rcon.password !== '') return undefined;
  const cause = rcon.enabled ? 'RCON is switched off, because its password is empty' : 'RCON is switched off';
  return new RconError('rcon_disabled', `${cause}: ${SWITCH_ON}`);
}

export function closedWhileRunning(port: number): RconError {
  return new RconError(
    'rcon_disabled',
    `The server is running, but RCON is switched off or not on port ${port}. Unless the server is still starting, check rcon.port, or ${SWITCH_ON}`,
  );
}
