// The game writes lz4-java's block stream. It is not LZ4's frame format, which is what the packages on npm read.

const MAGIC = Buffer.from('LZ4Block');
/** The magic, a byte for the method, then the packed size, the plain size and a checksum. */
const HEADER_BYTES = 21;
const RAW = 0x10;
const LEAST_MATCH = 4;

/** Throws a RangeError if the stream is damaged, or holds more than `maxBytes`. */
export function decompressLz4(stream: Buffer, maxBytes: number): Buffer {
  const blocks: Buffer[] = [];
  let room = maxBytes;
  for (let rest = stream; rest.subarray(0, MAGIC.length).equals(MAGIC);) {
    const [end, plainSize] = [HEADER_BYTES + rest.readUInt32LE(9), rest.readUInt32LE(13)];
    if (plainSize === 0) return Buffer.concat(blocks);
    if ((room -= plainSize) < 0) throw new RangeError(`An LZ4 stream holds over ${maxBytes} bytes`);
    const body = rest.subarray(HEADER_BYTES, end);
    const block = (rest.readUInt8(8) & 0xf0) === RAW ? body : decompressBlock(body, plainSize);
    if (block.length !== plainSize) break;
    blocks.push(block);
    rest = rest.subarray(end);
  }
  throw new RangeError('An LZ4 stream is damaged');
}

/** A block is a row of sequences: bytes to take as they are, then bytes to repeat from what came before. */
function decompressBlock(block: Buffer, plainSize: number): Buffer {
  const plain = Buffer.alloc(plainSize);
  let [read, written] = [0, 0];
  const lengthFrom = (nibble: number): number => {
    let length = nibble;
    for (let goesOn = nibble === 15; goesOn; goesOn = block[read++] === 255) length += block.readUInt8(read);
    return length;
  };
  for (;;) {
    const token = block.readUInt8(read++);
    const literals = lengthFrom(token >> 4);
    if (block.copy(plain, written, read, read + literals) !== literals) throw new RangeError('An LZ4 block overflows');
    read += literals;
    written += literals;
    if (read === block.length) return plain.subarray(0, written);
    const offset = block.readUInt16LE(read);
    read += 2;
    const end = written + lengthFrom(token & 15) + LEAST_MATCH;
    if (offset === 0 || offset > written || end > plainSize) throw new RangeError('An LZ4 match is out of range');
    // A match may overlap its own output, and `fill` repeats its pattern in the same way.
    plain.fill(Buffer.from(plain.subarray(written - offset, Math.min(written, end - offset))), written, end);
    written = end;
  }
}
