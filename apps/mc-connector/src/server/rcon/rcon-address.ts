import type { ServerSettings } from '@lodewright/config';
import { LOOPBACK } from '../config/game-address.ts';
import type { ServerProperties } from '../folder/server-properties.ts';
import type { RconAddress } from './rcon-connection.ts';
import { RconError } from './rcon-error.ts';

const SWITCH_ON = 'set enable-rcon=true and an rcon.password in server.properties, then restart the server.';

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
