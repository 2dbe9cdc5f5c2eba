import type { SettingsStore } from '@lodewright/service';

export const DAY_MS = 86_400_000;

export const oldestKept = (settings: SettingsStore): Date =>
  new Date(Date.now() - settings.current.history.days * DAY_MS);
