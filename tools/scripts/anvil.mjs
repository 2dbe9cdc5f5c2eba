// A plain reading of the game's region files for the checks. It shares no code with the product or the practice server.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { unzipSync } from 'node:zlib';
import nbt from 'prismarine-nbt';

/** The NBT of each chunk in a folder of gzip or deflate regions. */
export function* chunksIn(folder) {
  for (const name of existsSync(folder) ? readdirSync(folder).filter((file) => file.endsWith('.mca')) : []) {
    const file = readFileSync(join(folder, name));
    for (let slot = 0; slot < Math.min(4096, file.length); slot += 4) {
      const start = file.readUIntBE(slot, 3) * 4096;
      if (start > 0)
        yield nbt.parseUncompressed(unzipSync(file.subarray(start + 5, start + 4 + file.readUInt32BE(start))));
    }
  }
}

/** A section's palette, and an index into it for each of its `count` cells. There are none if the palette has one entry. */
export function unpack({ palette, data }, count, leastBits) {
  if (palette.length === 1) return { palette };
  const bits = Math.max(leastBits, (palette.length - 1).toString(2).length);
  const cells = data.flatMap(([high, low]) => {
    const digits = [high, low].map((half) => (half >>> 0).toString(2).padStart(32, '0')).join('');
    return Array.from({ length: Math.floor(64 / bits) }, (_, i) =>
      parseInt(digits.slice(64 - (i + 1) * bits, 64 - i * bits), 2),
    );
  });
  return { palette, cells: Uint16Array.from(cells.slice(0, count)) };
}

export function snbtOf({ type, value }) {
  const all = (kind, values) => values.map((element) => snbtOf({ type: kind, value: element })).join();
  if (type === 'compound')
    return `{${Object.entries(value).map(([key, tag]) => `${JSON.stringify(key)}:${snbtOf(tag)}`)}}`;
  if (type === 'list') return `[${all(value.type, value.value)}]`;
  if (type.endsWith('Array')) return `[${type[0].toUpperCase()};${all(type.slice(0, -5), value)}]`;
  if (type === 'string') return `"${value.replace(/["\\]/g, '\\$&')}"`;
  if (type === 'long') return `${(BigInt(value[0]) << 32n) | BigInt(value[1] >>> 0)}L`;
  return `${value}${type === 'int' ? '' : type[0]}`;
}
