export const PacketType = { response: 0, command: 2, login: 3, unknown: 100 } as const;

export interface Packet {
  id: number;
  type: number;
  body: string;
}

/** The server cuts a reply every 4,096 UTF-16 units, each of which takes up to three bytes. */
export const FRAGMENT_LENGTH = 4096;
const FRAME_BYTES = 10;
// Far above vanilla's largest fragment, for servers that send a reply whole.
const MAX_PACKET_BYTES = 4 * 1024 * 1024;

export function encodePacket({ id, type, body }: Packet): Buffer {
  const length = Buffer.byteLength(body) + FRAME_BYTES;
  const packet = Buffer.alloc(4 + length);
  packet.writeInt32LE(length, 0);
  packet.writeInt32LE(id, 4);
  packet.writeInt32LE(type, 8);
  packet.write(body, 12);
  return packet;
}

/** Takes the whole packets off the front of a buffer. Undefined if the bytes are not RCON. */
export function decodePackets(buffer: Buffer): { packets: Packet[]; rest: Buffer } | undefined {
  const packets: Packet[] = [];
  let rest = buffer;
  while (rest.length >= 4) {
    const length = rest.readInt32LE(0);
    if (length < FRAME_BYTES || length > MAX_PACKET_BYTES) return undefined;
    if (rest.length < 4 + length) break;
    packets.push({ id: rest.readInt32LE(4), type: rest.readInt32LE(8), body: rest.toString('utf8', 12, 2 + length) });
    rest = rest.subarray(4 + length);
  }
  return { packets, rest };
}
