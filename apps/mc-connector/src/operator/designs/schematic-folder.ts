import {
  Failure,
  type InputOf,
  MAX_SCHEMATIC_BYTES,
  outside,
  type SchematicFile,
  sendSchematicPart,
} from '@lodewright/contracts';
import { Handles, Identity, log } from '@lodewright/service';
import { Injectable, type OnModuleInit } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { randomUUID } from 'node:crypto';
import { mkdir, readdir, readFile, rename, rm, stat, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { sum } from '../commands/sum.ts';

const MAX_FILES = 2_000;
const MAX_FOLDER_BYTES = 1024 ** 3;
const MAX_NAME_BYTES = 200;
const NAMES_LISTED = 10;
const EXTENSION = /\.(?:schem|schematic|litematic|nbt)$/i;
/** What some file system refuses, or reads as a path or a device. */
const UNSAFE_NAME = /[\p{C}/\\<>:"|?*]|^[. ]|[. ]$|^(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|$)/iu;

const folded = (name: string): string => name.normalize('NFC').toLowerCase();

/** `Viking-House1.schem` and `vikingHouse 1` have the same. */
function wordsOf(name: string): string[] {
  const spaced = name.replace(EXTENSION, '').replace(/(?<=\p{Ll})(?=\p{Lu})/gu, ' ');
  return (
    spaced
      .normalize('NFD')
      .replace(/\p{M}/gu, '')
      .toLowerCase()
      .match(/\p{L}+|\p{N}+/gu) ?? []
  );
}

/** Those whose names hold every word. */
export function matching<File extends { name: string }>(files: File[], search = ''): File[] {
  const words = wordsOf(search).filter((word) => !['the', 'a', 'an', 'my', 'schematic'].includes(word));
  return files.filter(({ name }) => words.every((word) => wordsOf(name).join('').includes(word)));
}

export function namesOf(files: SchematicFile[]): string {
  const more = files.length > NAMES_LISTED ? [`and ${files.length - NAMES_LISTED} more`] : [];
  return [...files.slice(0, NAMES_LISTED).map(({ name }) => outside(name)), ...more].join(', ');
}

/** The folder `schematics` in the data folder, and the files that other services send ahead of a request. */
@Injectable()
export class SchematicFolder implements OnModuleInit {
  private readonly sent = new LRUCache<string, Buffer[]>({ max: 8, ttl: 60_000, ttlAutopurge: true });
  private writing: Promise<unknown> = Promise.resolve();

  constructor(private readonly identity: Identity) {}

  /** So that an owner finds it there. */
  async onModuleInit(): Promise<void> {
    if (this.identity.dataDir)
      await this.onDisk((folder) => mkdir(folder, { recursive: true })).catch((error: Error) =>
        log.info(error.message),
      );
  }

  @Handles(sendSchematicPart)
  receive({ id, index, base64 }: InputOf<typeof sendSchematicPart>): Record<string, never> {
    const parts = this.sent.get(id) ?? [];
    if (index !== parts.length) throw lostFile();
    parts.push(Buffer.from(base64, 'base64'));
    if (sum(parts.map(({ length }) => length)) > MAX_SCHEMATIC_BYTES) throw tooLarge();
    this.sent.set(id, parts);
    return {};
  }

  takeSent(id: string): Buffer {
    const parts = this.sent.get(id);
    if (!parts) throw lostFile();
    this.sent.delete(id);
    return Buffer.concat(parts);
  }

  /** By name. Links and folders are passed over. */
  async list(): Promise<SchematicFile[]> {
    if (!this.identity.dataDir) return [];
    return this.onDisk(async (folder) => {
      const entries = await readdir(folder, { withFileTypes: true }).catch(ifMissing([]));
      const names = entries.flatMap((entry) => (entry.isFile() && !entry.name.startsWith('.') ? [entry.name] : []));
      const found = await Promise.all(
        names.map(async (name) => ({ name, stats: await stat(join(folder, name)).catch(ifMissing(undefined)) })),
      );
      return found
        .flatMap(({ name, stats }) =>
          stats ? [{ name, bytes: stats.size, modifiedAt: stats.mtime.toISOString() }] : [],
        )
        .sort((a, b) => a.name.localeCompare(b.name, 'en', { numeric: true }));
    });
  }

  async named(name: string): Promise<SchematicFile> {
    const file = withName(await this.list(), name);
    if (file) return file;
    throw new Failure('not_found', 'The schematics folder has no file of that name.');
  }

  /** By its name, or by words that only one name has. */
  async find(given: string): Promise<SchematicFile> {
    const [files, wanted] = [await this.list(), given.replace(/^schematics[/\\]/, '')];
    const similar = wordsOf(wanted).length > 0 && !/[/\\]/.test(wanted) ? matching(files, wanted) : [];
    const alike = similar.filter(({ name }) => wordsOf(name).join('') === wordsOf(wanted).join(''));
    // A name with its ending was meant as it is, so a file that is missing is not taken for another.
    const [only, second] = EXTENSION.test(wanted) ? [] : alike.length > 0 ? alike : similar;
    const file = withName(files, wanted) ?? (second ? undefined : only);
    if (file) return file;
    if (second)
      throw new Failure('invalid_input', `Several schematics fit: ${namesOf(similar)}. Give one of them as file.`);
    const hint = files.length > 0 ? `It has ${namesOf(similar.length > 0 ? similar : files)}.` : 'It is empty.';
    throw new Failure(
      'not_found',
      `The schematics folder has no such file. ${hint} An operator can upload one on the dashboard.`,
    );
  }

  async read({ name, bytes }: SchematicFile): Promise<Buffer> {
    if (bytes > MAX_SCHEMATIC_BYTES) throw tooLarge();
    return this.onDisk((folder) => readFile(join(folder, name)));
  }

  /** Throws unless a file may be written under this name. It returns the one that this would replace. */
  async admit(name: string, overwrite: boolean, bytes = 0): Promise<SchematicFile | undefined> {
    if (name === '' || UNSAFE_NAME.test(name) || Buffer.byteLength(name) > MAX_NAME_BYTES)
      throw new Failure(
        'invalid_input',
        `A schematic's name has up to ${MAX_NAME_BYTES} bytes, none of / \\ < > : " | ? *, and no dot or space at either end.`,
      );
    if (bytes > MAX_SCHEMATIC_BYTES) throw tooLarge();
    const files = await this.list();
    const old = withName(files, name);
    if (old && !overwrite)
      throw new Failure('conflict', 'There is a schematic of that name. Choose another, or pass overwrite.');
    const others = files.filter((file) => file !== old);
    if (others.length >= MAX_FILES || sum(others.map((file) => file.bytes)) + bytes > MAX_FOLDER_BYTES)
      throw new Failure('too_large', 'The schematics folder takes 2,000 files and 1 GB. Delete some first.');
    return old;
  }

  write(name: string, bytes: Buffer, overwrite: boolean): Promise<SchematicFile> {
    const written = this.writing.then(async () => {
      const target = (await this.admit(name, overwrite, bytes.length))?.name ?? name;
      await this.onDisk(async (folder) => {
        const partial = join(folder, `.${randomUUID()}`);
        await mkdir(folder, { recursive: true });
        try {
          await writeFile(partial, bytes, { flush: true });
          await rename(partial, join(folder, target));
        } finally {
          await rm(partial, { force: true });
        }
      });
      return this.named(target);
    });
    this.writing = written.catch(() => undefined);
    return written;
  }

  remove({ name }: SchematicFile): Promise<void> {
    return this.onDisk((folder) => rm(join(folder, name), { force: true }));
  }

  private async onDisk<Result>(work: (folder: string) => Promise<Result>): Promise<Result> {
    const { dataDir } = this.identity;
    if (!dataDir)
      throw new Failure('file_error', 'mc-connector has no data folder for schematics. Set LODEWRIGHT_DATA_DIR.');
    try {
      return await work(join(dataDir, 'schematics'));
    } catch (error) {
      const { code, syscall } = error as NodeJS.ErrnoException;
      if (!syscall) throw error;
      throw new Failure(
        'file_error',
        `The schematics folder cannot be used (${code}). mc-connector needs a data folder that it may write to, with room on its disk.`,
      );
    }
  }
}

const withName = (files: SchematicFile[], name: string): SchematicFile | undefined =>
  files.find((file) => file.name === name) ?? files.find((file) => folded(file.name) === folded(name));

const ifMissing =
  <Value>(value: Value) =>
  (error: NodeJS.ErrnoException): Value => {
    if (error.code === 'ENOENT') return value;
    throw error;
  };

const lostFile = (): Failure => new Failure('busy', 'The file did not reach mc-connector whole. Try again.');
const tooLarge = (): Failure => new Failure('too_large', 'The file is over 16 MB. Save it in parts.');
