import type { SettingsFile } from '@lodewright/config';
import { readFileSync, rmSync, unwatchFile, watchFile } from 'node:fs';
import { join } from 'node:path';
import { writePrivateFile } from './private-file.ts';

/** The last valid settings file. Services start from it, and rewrite it when a reload succeeds. */
export class SettingsInForce {
  private readonly path: string;

  constructor(dataDir: string) {
    this.path = join(dataDir, 'settings-in-force.json');
  }

  write(file: SettingsFile): void {
    writePrivateFile(this.path, JSON.stringify(file));
  }

  read(): SettingsFile {
    return JSON.parse(readFileSync(this.path, 'utf8')) as SettingsFile;
  }

  /** By polling, which also works on network and container mounts, and follows a file that is replaced. */
  watch(onChange: () => void): void {
    watchFile(this.path, { interval: 250 }, onChange);
  }

  remove(): void {
    unwatchFile(this.path);
    rmSync(this.path, { force: true });
  }
}
