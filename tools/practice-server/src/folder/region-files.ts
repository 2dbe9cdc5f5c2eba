import {
  closeSync,
  constants,
  existsSync,
  fstatSync,
  mkdirSync,
  openSync,
  readFileSync,
  readSync,
  rmSync,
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
  'minecraft:overworld': 'region',
  'minecraft:the_nether': 'DIM-1/region',
  'minecraft:the_end': 'DIM1/region',
};

/** Anvil files, for other programs to read. The server itself loads its own format. */
export class RegionFiles {
  /** `save` names the save that the files show. Those of another are removed. */
  constructor(
    private readonly world: string,
    save: string,
  ) {
    const label = join(world, 'practice', 'in-region-files.txt');
    if (existsSync(label) && readFileSync(label, 'utf8') !== save)
      for (const folder of Object.values(FOLDERS)) rmSync(join(world, folder), { recursive: true, force: true });
    replaceFile(label, save);
  }

  write(dimension: string, x: number, z: number, chunk: Buffer): void {
    const path = join(this.world, FOLDERS[dimension] ?? '', `r.${x >> 5}.${z >> 5}.mca`);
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
