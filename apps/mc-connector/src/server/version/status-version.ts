import { releasesOfProtocol } from '@lodewright/game-data';
import { findVersion } from '@lodewright/minecraft';
import type { ServerStatus } from '../config/ping.ts';

/** Plugins rewrite the name, so the protocol decides; the name picks among its releases, or knows a newer one. */
export function versionOfStatus({ versionName, protocol }: ServerStatus): string | undefined {
  const named = findVersion(versionName);
  const releases = releasesOfProtocol(protocol);
  return named !== undefined && releases.includes(named) ? named : (releases[0] ?? named);
}
