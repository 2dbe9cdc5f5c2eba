import type { ServerSettings } from '@lodewright/config';
import type { Player, Principal } from '@lodewright/contracts';
import { normaliseUuid } from '@lodewright/minecraft';
import { createHash } from 'node:crypto';

export type Standing =
  | 'operator'
  | 'player'
  /** In ops.json, below `min-op-level`. */
  | 'level_too_low'
  /** Has an operator's name on a server where anybody can take any name. */
  | 'unverified';

export interface StandingFacts {
  settings: Pick<ServerSettings, 'operators' | 'min-op-level' | 'trust-offline-names'>;
  /** From ops.json, by UUID. */
  levels: ReadonlyMap<string, number>;
  /** Undefined with no folder. */
  onlineMode: boolean | undefined;
}

export const isOperator = ({ role }: Principal): boolean => role === 'admin' || role === 'operator';

/** Whether a list of names and UUIDs has a player. Accounts ignore case. Offline, "steve" is another player than "Steve". */
export function isListed({ name, uuid }: Player, entries: readonly string[]): boolean {
  const isNamed = (entry: string): boolean =>
    uuid === offlineUuid(name) ? entry === name : entry.toLowerCase() === name.toLowerCase();
  return entries.some((entry) => normaliseUuid(entry) === uuid || isNamed(entry));
}

export function standingOf(player: Player, { settings, levels, onlineMode }: StandingFacts): Standing {
  // The file may have been edited since the server read it, but such a UUID shows the mode that is in force.
  const offline = onlineMode === false || player.uuid === offlineUuid(player.name);
  const listed = isListed(player, settings.operators);
  const level = levels.get(player.uuid);

  if (!listed && level === undefined) return 'player';
  if (!listed && (level ?? 0) < settings['min-op-level']) return 'level_too_low';
  return offline && !settings['trust-offline-names'] ? 'unverified' : 'operator';
}

/** The UUID that a server in offline mode gives a name. */
export function offlineUuid(name: string): string {
  const hash = createHash('md5').update(`OfflinePlayer:${name}`).digest();
  hash.writeUInt8((hash.readUInt8(6) & 0x0f) | 0x30, 6);
  hash.writeUInt8((hash.readUInt8(8) & 0x3f) | 0x80, 8);
  return normaliseUuid(hash.toString('hex')) ?? '';
}
