// The connector has a reader of its own, on purpose: a shared one would hide a shared mistake.
const MAGIC = 'LZ4Block';
const HEADER = 21;
const STORED = 0x10;

/** Unpacks lz4-java's block stream: blocks with a header each, of which the last is empty. */
export function unpackLz4(stream: Buffer, limit: number): Buffer {
  const blocks: Buffer[] = [];
  for (let at = 0, total = 0; ;) {
    if (stream.toString('latin1', at, at + MAGIC.length) !== MAGIC) throw new Error('it is not an LZ4 stream');
    const [packed, size] = [stream.readUInt32LE(at + 9), stream.readUInt32LE(at + 13)];
    if (size === 0) return Buffer.concat(blocks);
    if ((total += size) > limit) throw new Error(`it unpacks to more than ${limit} bytes`);
    const body = stream.subarray(at + HEADER, at + HEADER + packed);
    blocks.push((stream.readUInt8(at + 8) & 0xf0) === STORED ? body : unpackBlock(body, size));
    at += HEADER + packed;
  }
}

function unpackBlock(block: Buffer, size: number): Buffer {
  const output = Buffer.alloc(size);
  let [from, to] = [0, 0];
  const length = (start: number): number => {
    let sum = start;
    for (let more = start === 15 ? 255 : 0; more === 255; sum += more) more = block.readUInt8(from++);
    return sum;
  };
  while (from < block.length) {
    const token = block.readUInt8(from++);
    const literals = length(token >> 4);
    to += block.copy(output, to, from, (from += literals));
    if (from >= block.length) break;
    const offset = block.readUInt16LE((from += 2) - 2);
    for (let left = length(token & 15) + 4; left > 0; left--, to++)
      output.writeUInt8(output.readUInt8(to - offset), to);
  }
  if (to !== size) throw new Error('an LZ4 block is cut short');
  return output;
}
