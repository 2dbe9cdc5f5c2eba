import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { offlineUuid } from './operators.ts';
import { replaceFile } from './replace-file.ts';
import { fileDate } from './user-cache.ts';

interface Ban {
  uuid: string;
  name: string;
  created: string;
  source: string;
  expires: string;
  reason: string;
}

/** `banned-players.json`. */
export class Bans {
  entries: Ban[];
  private readonly path: string;

  constructor(directory: string) {
    this.path = join(directory, 'banned-players.json');
    try {
      this.entries = existsSync(this.path) ? [...(JSON.parse(readFileSync(this.path, 'utf8').trim()) as Ban[])] : [];
    } catch {
      throw new Error(`${this.path} is not a JSON list. Repair or delete it.`);
    }
    this.write();
  }

  of(name: string): Ban | undefined {
    return this.entries.find(({ uuid }) => uuid === offlineUuid(name));
  }

  add(name: string, source: string, reason: string): boolean {
    if (this.of(name)) return false;
    this.entries.push({ uuid: offlineUuid(name), name, created: fileDate(0), source, expires: 'forever', reason });
    this.write();
    return true;
  }

  remove(name: string): boolean {
    const ban = this.of(name);
    this.entries = this.entries.filter((other) => other !== ban);
    this.write();
    return ban !== undefined;
  }

  private write(): void {
    replaceFile(this.path, JSON.stringify(this.entries, undefined, 2));
  }
}
