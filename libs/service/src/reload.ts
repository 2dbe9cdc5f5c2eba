import { type Settings, SettingsError } from '@lodewright/config';
import type { ReloadReport } from '@lodewright/contracts';
import { isDeepStrictEqual } from 'node:util';
import type { Identity } from './identity.ts';
import { log } from './log.ts';
import type { SettingsStore } from './settings-store.ts';

/** The section of the settings that says where a service listens. */
export const listeningSection = (identity: Identity): 'gateway' | 'health' =>
  identity.service === 'gateway' ? 'gateway' : 'health';

export function reloadAndReport(store: SettingsStore, identity: Identity, atStart: Settings): ReloadReport {
  const report = { service: identity.service, server: identity.serverId };
  try {
    store.reload();
  } catch (error) {
    if (!(error instanceof SettingsError)) throw error;
    log.warn(`Kept the old settings: ${error.message}`);
    return { ...report, applied: false, message: error.message };
  }
  log.info('Reloaded the settings');
  const section = listeningSection(identity);
  const [before, now] = [atStart[section], store.current[section]];
  const moved = before.host !== now.host || before.port !== now.port;
  const stale = [
    ...(moved ? [`${section}.host and ${section}.port`] : []),
    ...(section === 'gateway' && !isDeepStrictEqual(atStart.practice, store.current.practice)
      ? ['The practice settings']
      : []),
  ];
  return { ...report, applied: true, message: stale.map((keys) => `${keys} need a restart.`).join(' ') || null };
}
