import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { offlineUuid } from './operators.ts';
import { replaceFile } from './replace-file.ts';

/** `whitelist.json`. */
export class Whitelist {
  names: string[] = [];
  private readonly path: string;

  constructor(directory: string) {
    this.path = join(directory, 'whitelist.json');
    if (existsSync(this.path)) this.reload();
    else this.write();
  }

  reload(): void {
    try {
      const entries = JSON.parse(readFileSync(this.path, 'utf8').trim()) as { name: string }[];
      this.names = entries.map(({ name }) => name.trim());
    } catch {
      throw new Error(`${this.path} is not a JSON list of players with names. Repair or delete it.`);
    }
  }

  has(name: string): boolean {
    return this.names.some((listed) => listed.toLowerCase() === name.toLowerCase());
  }

  add(name: string): boolean {
    if (this.has(name)) return false;
    this.names.push(name);
    this.write();
    return true;
  }

  remove(name: string): boolean {
    if (!this.has(name)) return false;
    this.names = this.names.filter((listed) => listed.toLowerCase() !== name.toLowerCase());
    this.write();
    return true;
  }

  private write(): void {
    const entries = this.names.map((name) => ({ uuid: offlineUuid(name), name }));
    replaceFile(this.path, JSON.stringify(entries, undefined, 2));
  }
}
