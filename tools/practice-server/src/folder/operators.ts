import { createHash } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { dashedUuid } from '../nbt/tag.ts';
import type { Options } from '../options.ts';
import { replaceFile } from './replace-file.ts';

interface Operator {
  uuid: string;
  name: string;
  level: number;
  bypassesPlayerLimit: boolean;
}

export function offlineUuid(name: string): string {
  const hash = createHash('md5').update(`OfflinePlayer:${name}`).digest();
  hash.writeUInt8((hash.readUInt8(6) & 0x0f) | 0x30, 6);
  hash.writeUInt8((hash.readUInt8(8) & 0x3f) | 0x80, 8);
  return dashedUuid(hash.toString('hex'));
}

/** `ops.json`. */
export class Operators {
  private readonly path: string;
  private readonly options: Options;
  private entries: Operator[];

  constructor(options: Options) {
    this.path = join(options.directory, 'ops.json');
    this.options = options;
    // A list of names is the whole list: otherwise those whom `everyone` once let in would stay operators.
    this.entries = options.operators === 'everyone' ? this.read().filter(({ name }) => !this.isExcepted(name)) : [];
    if (options.operators !== 'everyone') for (const name of options.operators) this.add(name);
    this.write();
  }

  get isEmpty(): boolean {
    return this.entries.length === 0;
  }

  level(name: string): number {
    return this.entries.find((entry) => entry.name === name)?.level ?? 0;
  }

  welcome(name: string): void {
    if (this.options.operators === 'everyone' && !this.isExcepted(name)) this.add(name);
  }

  add(name: string): boolean {
    if (this.level(name) > 0) return false;
    this.entries.push({ uuid: offlineUuid(name), name, level: 4, bypassesPlayerLimit: false });
    this.write();
    return true;
  }

  remove(name: string): boolean {
    if (this.level(name) === 0) return false;
    this.entries = this.entries.filter((entry) => entry.name !== name);
    this.write();
    return true;
  }

  private isExcepted(name: string): boolean {
    return this.options.neverOp.includes(name);
  }

  private read(): Operator[] {
    try {
      return existsSync(this.path) ? [...(JSON.parse(readFileSync(this.path, 'utf8')) as Operator[])] : [];
    } catch {
      throw new Error(`${this.path} is not a JSON list. Repair or delete it.`);
    }
  }

  private write(): void {
    replaceFile(this.path, JSON.stringify(this.entries, undefined, 2));
  }
}
