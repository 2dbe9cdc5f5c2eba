import {
  parseSettings,
  readSettingsFile,
  type Settings,
  SettingsError,
  type SettingsFile,
  settingsPath,
} from '@lodewright/config';
import { existsSync, readFileSync, watchFile } from 'node:fs';
import { join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { log } from './log.ts';

type Listener = (settings: Settings, previous: Settings) => void;

/** The settings in force. Read `current` at each use, or follow `onChange`, so that a reload takes effect. */
export class SettingsStore {
  current: Settings;
  private readonly listeners: Listener[] = [];

  /** The launcher keeps the last valid file in the data folder, for a service that restarts during a bad edit. */
  private readonly lastValidPath: string | null;

  constructor(private readonly env: NodeJS.ProcessEnv) {
    const dataDir = env.LODEWRIGHT_DATA_DIR;
    this.lastValidPath = dataDir ? join(dataDir, 'settings-in-force.json') : null;
    this.current = parseSettings(this.fileInForce() ?? readSettingsFile(env), env);
    log.level = this.current['log-level'];
  }

  onChange(listener: Listener): void {
    this.listeners.push(listener);
  }

  /** It polls, since Kubernetes replaces a link above the file, of which a watcher hears nothing. */
  watch(onEdit: () => unknown): void {
    watchFile(settingsPath(this.env), { interval: 1_000, persistent: false }, onEdit);
  }

  /** Reads the file as it is now, and applies nothing. Throws a `SettingsError`. */
  check(): Settings {
    return parseSettings(readSettingsFile(this.env), this.env);
  }

  /** Throws a `SettingsError`, and keeps the old settings, if the file is not valid. */
  reload(): void {
    const file = readSettingsFile(this.env);
    const previous = this.current;
    this.current = parseSettings(file, this.env);
    log.level = this.current['log-level'];
    if (this.lastValidPath && existsSync(this.lastValidPath))
      writeFileAtomic.sync(this.lastValidPath, JSON.stringify(file), { mode: 0o600 });
    for (const listener of this.listeners) listener(this.current, previous);
  }

  private fileInForce(): SettingsFile | null {
    if (!this.lastValidPath || !existsSync(this.lastValidPath)) return null;
    try {
      return JSON.parse(readFileSync(this.lastValidPath, 'utf8')) as SettingsFile;
    } catch {
      throw new SettingsError([`${this.lastValidPath} is damaged. Delete it.`]);
    }
  }
}
