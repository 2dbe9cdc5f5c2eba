import {
  closeSync,
  constants,
  existsSync,
  fstatSync,
  linkSync,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
  readSync,
  renameSync,
  rmSync,
  statSync,
  writeSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { deflateSync } from 'node:zlib';
import { replaceFile } from './replace-file.ts';

const SECTOR = 4096;
const MAX_SECTORS = 255;
const ZLIB = 2;
const EXTERNAL = 128;

const FOLDERS: Record<string, string> = {
  'minecraft:overworld': '',
  'minecraft:the_nether': 'DIM-1',
  'minecraft:the_end': 'DIM1',
};
/** All that shows one save to other programs. */
const SHOWN = [
  ...Object.values(FOLDERS).flatMap((folder) => [join(folder, 'region'), join(folder, 'entities')]),
  ...['playerdata', 'stats'],
];

/** Anvil files, for other programs to read. The server itself loads its own format. */
export class RegionFiles {
  /** `save` names the save that the files show. Those of another are put away with it. `copy` is a saved world. */
  constructor(
    private readonly world: string,
    save: string,
    copy?: string,
  ) {
    const label = join(world, 'practice', 'in-region-files.txt');
    const shown = existsSync(label) ? readFileSync(label, 'utf8') : undefined;
    if (copy && shown === undefined && existsSync(join(world, 'region')))
      throw new Error(`${world} holds a world that is not the practice server's. Give --directory another folder.`);
    const [ours, theirs] = [join(world, 'practice', save), join(world, 'practice', shown ?? save)];
    // A saved world's save is missing when the world has just been copied, perhaps not for the first time.
    const isNew = copy !== undefined && !existsSync(ours);
    for (const folder of isNew || ours !== theirs ? SHOWN : []) {
      if (existsSync(theirs)) move(join(world, folder), join(theirs, folder));
      rmSync(join(world, folder), { recursive: true, force: true });
      move(join(ours, folder), join(world, folder));
      if (copy && !existsSync(join(world, folder))) linkFiles(join(copy, folder), join(world, folder));
    }
    mkdirSync(ours, { recursive: true });
    replaceFile(label, save);
  }

  write(dimension: string, x: number, z: number, chunk: Buffer, kind: 'region' | 'entities' = 'region'): void {
    const path = join(this.world, FOLDERS[dimension] ?? '', kind, `r.${x >> 5}.${z >> 5}.mca`);
    mkdirSync(dirname(path), { recursive: true });
    const compressed = deflateSync(chunk, { level: 1 });
    const isExternal = compressed.length + 5 > MAX_SECTORS * SECTOR;
    if (isExternal) replaceFile(join(dirname(path), `c.${x}.${z}.mcc`), compressed);
    const body = isExternal ? Buffer.alloc(0) : compressed;
    const sectors = Math.ceil((body.length + 5) / SECTOR);
    const record = Buffer.alloc(sectors * SECTOR);
    record.writeUInt32BE(body.length + 1);
    record.writeUInt8(ZLIB + (isExternal ? EXTERNAL : 0), 4);
    body.copy(record, 5);

    if ((statSync(path, { throwIfNoEntry: false })?.nlink ?? 1) > 1) replaceFile(path, readFileSync(path));
    const file = openSync(path, constants.O_RDWR | constants.O_CREAT);
    try {
      const slot = 4 * ((x & 31) + 32 * (z & 31));
      const entry = Buffer.alloc(4);
      readSync(file, entry, 0, 4, slot);
      const fits = entry.readUInt8(3) >= sectors;
      const start = fits ? entry.readUIntBE(0, 3) : Math.max(2, Math.ceil(fstatSync(file).size / SECTOR));
      writeSync(file, record, 0, record.length, start * SECTOR);
      entry.writeUInt32BE(start * 256 + sectors);
      writeSync(file, entry, 0, 4, slot);
      entry.writeUInt32BE(Math.floor(Date.now() / 1000));
      writeSync(file, entry, 0, 4, SECTOR + slot);
    } finally {
      closeSync(file);
    }
  }
}

function move(from: string, to: string): void {
  if (!existsSync(from)) return;
  rmSync(to, { recursive: true, force: true });
  mkdirSync(dirname(to), { recursive: true });
  renameSync(from, to);
}

/** A file shares its bytes with the copy until it is first written, so that a large world is not on disk twice. */
function linkFiles(from: string, to: string): void {
  for (const name of existsSync(from) ? readdirSync(from) : []) {
    mkdirSync(to, { recursive: true });
    try {
      linkSync(join(from, name), join(to, name));
    } catch {
      // Not every file system has links.
      replaceFile(join(to, name), readFileSync(join(from, name)));
    }
  }
}
