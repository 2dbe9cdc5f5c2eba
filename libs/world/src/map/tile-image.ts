// An image is held as a PNG's unpacked rows: a zero for "no filter", then red, green, blue and alpha for each pixel.
// So packing one is a single call of Node's zlib, which is several times quicker than a PNG library in JavaScript.
import { crc32, deflateSync, inflateSync } from 'node:zlib';

export const SIDE = 512;
export const ROW_BYTES = 1 + SIDE * 4;
const HALF = SIDE / 2;

function pngChunk(type: string, data: Uint8Array): Buffer {
  const chunk = Buffer.concat([Buffer.alloc(4), Buffer.from(type), data, Buffer.alloc(4)]);
  chunk.writeUInt32BE(data.length);
  chunk.writeUInt32BE(crc32(chunk.subarray(4, -4)), chunk.length - 4);
  return chunk;
}

const SIZE = [0, 0, SIDE >> 8, 0];
const HEAD = Buffer.concat([
  Buffer.from('\x89PNG\r\n\x1a\n', 'latin1'),
  pngChunk('IHDR', Buffer.of(...SIZE, ...SIZE, 8, 6, 0, 0, 0)),
]);
const TAIL = pngChunk('IEND', Buffer.of());

export const blankImage = (): Buffer => Buffer.alloc(SIDE * ROW_BYTES);

export const toPng = (image: Buffer): Buffer =>
  Buffer.concat([HEAD, pngChunk('IDAT', deflateSync(image, { level: 3 })), TAIL]);

/** Only for what `toPng` wrote. */
const fromPng = (png: Uint8Array): Buffer =>
  inflateSync(png.subarray(HEAD.length + 8, -TAIL.length - 4), { chunkSize: SIDE * ROW_BYTES + 1 });

/** With six bits a channel, even a tile of pure noise fits in a message. */
const coarse = (value: number): number => Math.min(252, (value + 2) & ~3);

export function setPixel(image: Buffer, offset: number, red: number, green: number, blue: number): void {
  image[offset] = coarse(red);
  image[offset + 1] = coarse(green);
  image[offset + 2] = coarse(blue);
  image[offset + 3] = 255;
}

/** A pixel is the mean of those of its four that show land, so that a thin road stays. */
function shrinkInto(image: Buffer, quarter: number, source: Buffer): void {
  for (let z = 0; z < HALF; z++) {
    const row = (z + (quarter >> 1) * HALF) * ROW_BYTES + 1 + (quarter & 1) * HALF * 4;
    image.fill(0, row, row + HALF * 4);
    for (let x = 0; x < HALF; x++) {
      const at = 2 * z * ROW_BYTES + 1 + x * 8;
      const count = sumOfFour(source, at + 3) / 255;
      if (count === 0) continue;
      const red = sumOfFour(source, at) / count;
      setPixel(image, row + x * 4, red, sumOfFour(source, at + 1) / count, sumOfFour(source, at + 2) / count);
    }
  }
}

const sumOfFour = (image: Buffer, at: number): number =>
  (image[at] ?? 0) + (image[at + 4] ?? 0) + (image[at + ROW_BYTES] ?? 0) + (image[at + ROW_BYTES + 4] ?? 0);

/**
 * A tile of the next level out. `quarters` go row by row: a tile to shrink into that quarter, null to empty it, or
 * undefined to keep it as `base` has it.
 */
export function combineTiles(base: Uint8Array | undefined, quarters: (Uint8Array | null | undefined)[]): Buffer {
  const image = base ? fromPng(base) : blankImage();
  for (const [quarter, png] of quarters.entries())
    if (png === null ? base : png) shrinkInto(image, quarter, png ? fromPng(png) : blankImage());
  return toPng(image);
}
