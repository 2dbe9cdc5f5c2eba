import { schematicOf } from '@lodewright/e2e/schematic';
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import nbt, { type NBT } from 'prismarine-nbt';
import { atMost, type Figure, noneOf } from '../figure.ts';

const MEGABYTE = 2 ** 20;

/** A root with one list, whose elements are `element` over and over. */
function listOf(type: number, count: number, element: Buffer): Buffer {
  const head = Buffer.of(10, 0, 0, 9, 0, 1, 97, type, 0, 0, 0, 0);
  head.writeInt32BE(count, 8);
  return gzipSync(Buffer.concat([head, Buffer.alloc(count * element.length, element), Buffer.of(0)]), { level: 1 });
}

function sponge(side: number, palette: number, data: number[]): Buffer {
  const states = Array.from({ length: palette }, (_, index) => [`minecraft:block_${index}`, nbt.int(index)] as const);
  const size = nbt.short(side);
  const root = nbt.comp({
    Width: size,
    Height: size,
    Length: size,
    Palette: nbt.comp(Object.fromEntries(states)),
    BlockData: nbt.byteArray(data),
  });
  return gzipSync(nbt.writeUncompressed(root as NBT), { level: 1 });
}

const FILES: Record<string, () => Buffer> = {
  'cut off': () => schematicOf(['stone', 'dirt']).subarray(0, 60),
  '1 GB of zeros': () => Buffer.concat(Array<Buffer>(64).fill(gzipSync(Buffer.alloc(16 * MEGABYTE)))),
  'nested a million deep': () => listOf(9, 1_000_000, Buffer.of(9, 0, 0, 0, 1)),
  '60 million compounds': () => listOf(10, 60_000_000, Buffer.of(0)),
  'as many compounds as are read': () => listOf(10, 499_000, Buffer.of(0)),
  'a box of 30,000 a side': () => sponge(30_000, 1, [0]),
  '100,000 different blocks': () => sponge(1, 100_000, [0]),
  'millions of blocks, none in its palette, and one too many': () =>
    sponge(150, 0, Array<number>(150 ** 3 + 1).fill(5)),
};

/** How long a refusal takes, and how far the process grows. */
export function benchBadFiles(): Promise<Figure[]> {
  const folder = mkdtempSync(join(tmpdir(), 'lodewright-'));
  try {
    const results = Object.entries(FILES).map(([name, make]) => {
      writeFileSync(join(folder, 'file'), make());
      const output = execFileSync(
        process.execPath,
        [join(import.meta.dirname, 'read-schematic.js'), join(folder, 'file')],
        { env: {}, encoding: 'utf8' },
      );
      return { name, ...(JSON.parse(output) as { isRefused: boolean; ms: number; megabytes: number }) };
    });
    return Promise.resolve([
      ...noneOf(
        'Bad files that were not refused',
        results.flatMap(({ name, isRefused }) => (isRefused ? [] : [name])),
      ),
      atMost('The slowest refusal', Math.max(...results.map(({ ms }) => ms)), 'ms', 1_000),
      atMost('The most memory for one', Math.max(...results.map(({ megabytes }) => megabytes)), 'MB', 256),
      ...results.map(({ name, ms }) => ({ name: `  ${name}`, value: ms, unit: 'ms' })),
    ]);
  } finally {
    rmSync(folder, { recursive: true });
  }
}
