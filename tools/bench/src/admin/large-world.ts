import { copyFileSync, existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { deflateSync, inflateSync } from 'node:zlib';

const SECTOR = 4096;

export function* chunksOf(file: Buffer): Generator<{ slot: number; packed: Buffer }> {
  for (let slot = 0; slot < 1024; slot++) {
    const start = file.readUIntBE(4 * slot, 3) * SECTOR;
    if (start > 0) yield { slot, packed: file.subarray(start + 5, start + 4 + file.readUInt32BE(start)) };
  }
}

/** Copies of some real worlds' region files, far from any player. */
export class LargeWorld {
  private readonly paths: string[] = [];

  constructor(worlds: string[], regionFolder: string, bytes: number) {
    const sources = worlds
      .flatMap((world) => (existsSync(join(world, 'region')) ? join(world, 'region') : []))
      .flatMap((folder) => readdirSync(folder).map((name) => join(folder, name)))
      .filter((path) => path.endsWith('.mca') && statSync(path).size > 2 * SECTOR);
    mkdirSync(regionFolder, { recursive: true });
    for (let size = 0, count = 0; size < bytes; count++) {
      const path = join(regionFolder, `r.${100 + (count % 32)}.${100 + (count >> 5)}.mca`);
      copyFileSync(sources[count % sources.length] ?? '', path);
      size += statSync(path).size;
      this.paths.push(path);
    }
  }

  /** The least that a search must do. Returns the number of chunks. */
  inflateAll(): number {
    let count = 0;
    for (const path of this.paths)
      for (const { packed } of chunksOf(readFileSync(path))) count += Math.sign(inflateSync(packed).length);
    return count;
  }

  /** Saves every hundredth chunk anew, as the game would. So nearly every file changes, which is the worst case. */
  changeOnePercent(): void {
    let count = 0;
    for (const path of this.paths) {
      const file = readFileSync(path);
      const parts = [file, Buffer.alloc(-file.length & (SECTOR - 1))];
      let sector = Math.ceil(file.length / SECTOR);
      for (const { slot, packed } of chunksOf(file)) {
        if (count++ % 100 !== 0) continue;
        const nbt = inflateSync(packed);
        nbt.writeBigInt64BE(BigInt(count), nbt.indexOf('LastUpdate') + 'LastUpdate'.length);
        const changed = deflateSync(nbt);
        const record = Buffer.alloc(Math.ceil((changed.length + 5) / SECTOR) * SECTOR);
        changed.copy(record, record.writeUInt8(2, record.writeUInt32BE(changed.length + 1)));
        file.writeUInt32BE(sector * 256 + record.length / SECTOR, 4 * slot);
        file.writeUInt32BE(Math.floor(Date.now() / 1000), SECTOR + 4 * slot);
        sector += record.length / SECTOR;
        parts.push(record);
      }
      if (parts.length > 2) writeFileSync(path, Buffer.concat(parts), { flush: true });
    }
  }
}
