import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { deflateSync, gzipSync } from 'node:zlib';
import nbt, { type NBT } from 'prismarine-nbt';
import { Version } from '../game/version.ts';
import { readTag } from '../nbt/snbt-parser.ts';
import { toWire } from '../nbt/wire-nbt.ts';
import { Reader } from '../syntax/reader.ts';

export interface ChunkPlan {
  x: number;
  z: number;
  /** The block at each place of the section from y 64 to 79, as `name` or `name[key=value]`. Below it is stone. */
  block: (x: number, y: number, z: number) => string;
  /** More of the chunk's SNBT, such as `block_entities:[...]`. */
  more?: string;
  status?: string;
}

const SYNTAX = new Version('1.21.4');
const binary = (snbt: string): Buffer => nbt.writeUncompressed(toWire(readTag(new Reader(snbt), SYNTAX)) as NBT);

/** Writes a world in the game's formats, as a game of one data version would. */
export class WorldWriter {
  constructor(
    readonly folder: string,
    private readonly dataVersion: number,
  ) {}

  levelDat(fields: string): void {
    this.file('level.dat', gzipSync(binary(`{Data:{DataVersion:${this.dataVersion},${fields}}}`)));
  }

  /** All of one region. `pack` gives a chunk's compression type and its bytes. */
  chunks(plans: ChunkPlan[], folder = 'region', pack = deflated): void {
    const records = plans.map(({ x, z, block, more, status = 'full' }) => {
      const stone = [-4, -3, -2, -1, 0, 1, 2, 3].map(
        (y) => `{Y:${y}b,block_states:{palette:[{Name:"minecraft:stone"}]}}`,
      );
      const biomes = 'biomes:{palette:["minecraft:desert","minecraft:taiga"],data:[L;2L]}';
      const sections = [...stone, `{Y:4b,${biomes},block_states:${blockStates(block)}}`];
      return { x, z, fields: `xPos:${x},zPos:${z},Status:"${status}",sections:[${sections.join()}],${more ?? ''}` };
    });
    this.region(folder, records, pack);
  }

  entities(x: number, z: number, ...entities: string[]): void {
    this.region('entities', [{ x, z, fields: `Entities:[${entities.join()}]` }], deflated);
  }

  file(path: string, content: string | Buffer): void {
    mkdirSync(dirname(join(this.folder, path)), { recursive: true });
    writeFileSync(join(this.folder, path), content);
  }

  private region(folder: string, records: { x: number; z: number; fields: string }[], pack: typeof deflated): void {
    const header = Buffer.alloc(8192);
    let sector = 2;
    const bodies = records.map(({ x, z, fields }) => {
      const [kind, packed] = pack(binary(`{DataVersion:${this.dataVersion},${fields}}`));
      const sectors = Math.ceil((packed.length + 5) / 4096);
      const body = Buffer.alloc(sectors * 4096);
      body.writeUInt32BE(packed.length + 1);
      body.writeUInt8(kind, 4);
      packed.copy(body, 5);
      header.writeUInt32BE(sector * 256 + sectors, 4 * ((x & 31) + 32 * (z & 31)));
      sector += sectors;
      return body;
    });
    const { x = 0, z = 0 } = records[0] ?? {};
    this.file(`${folder}/r.${x >> 5}.${z >> 5}.mca`, Buffer.concat([header, ...bodies]));
  }
}

function deflated(plain: Buffer): [kind: number, packed: Buffer] {
  return [2, deflateSync(plain)];
}

function blockStates(block: ChunkPlan['block']): string {
  const cells = Array.from({ length: 4096 }, (_, i) => block(i & 15, 64 + (i >> 8), (i >> 4) & 15));
  const palette = [...new Set(cells)];
  const entries = palette.map((state) => {
    const [name = '', properties] = state.split(/[[\]]/);
    const pairs = properties?.replace(/=(\w+)/g, ':"$1"');
    return `{Name:"${name.includes(':') ? name : `minecraft:${name}`}"${pairs ? `,Properties:{${pairs}}` : ''}}`;
  });
  const bits = Math.max(4, Math.ceil(Math.log2(palette.length)));
  const perLong = Math.floor(64 / bits);
  const longs = Array.from({ length: Math.ceil(4096 / perLong) }, (_, i) =>
    cells
      .slice(i * perLong, (i + 1) * perLong)
      .reduceRight((sum, state) => (sum << BigInt(bits)) | BigInt(palette.indexOf(state)), 0n),
  );
  return `{palette:[${entries.join()}],data:[L;${longs.map((long) => `${BigInt.asIntN(64, long)}L`).join()}]}`;
}
