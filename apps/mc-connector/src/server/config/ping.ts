import { connect } from 'node:net';
import { z } from 'zod';

const TIMEOUT_MS = 3000;
const MAX_STATUS_BYTES = 1024 * 1024;
// Asks for the server's own protocol: ViaVersion would echo any real one.
const ANY_PROTOCOL = -1;

const statusSchema = z.looseObject({ version: z.object({ name: z.string(), protocol: z.number() }) });

export interface ServerStatus {
  /** Such as `Paper 1.21.4`. Plugins can set it to anything. */
  versionName: string;
  protocol: number;
  /** Forge and NeoForge say so. */
  modded: boolean;
}

export interface PingResult {
  /** Whether the port is open. With `enable-status=false` it is, and yet there is no status. */
  reachable: boolean;
  status?: ServerStatus;
}

/** The server list ping. minecraft-protocol has one too, but loads a whole version's data to send these 30 bytes. */
export function ping(host: string, port: number): Promise<PingResult> {
  return new Promise((resolve) => {
    const result: PingResult = { reachable: false };
    const socket = connect({ host, port, noDelay: true });
    const timer = setTimeout(() => socket.destroy(), TIMEOUT_MS);
    let received = Buffer.alloc(0);

    socket.on('connect', () => {
      result.reachable = true;
      const name = Buffer.from(host);
      const handshake = [0, ...varInt(ANY_PROTOCOL), ...varInt(name.length), ...name, port >> 8, port & 255, 1];
      socket.write(Buffer.from([...varInt(handshake.length), ...handshake, 1, 0]));
    });
    socket.on('data', (chunk: Buffer) => {
      received = Buffer.concat([received, chunk]);
      const frame = readVarInt(received, 0);
      if (received.length <= MAX_STATUS_BYTES && (!frame || received.length < frame.end + frame.value)) return;
      const json = frame && readVarInt(received, frame.end + 1);
      if (json) result.status = parseStatus(received.toString('utf8', json.end, json.end + json.value));
      socket.destroy();
    });
    socket.on('error', () => socket.destroy());
    socket.on('close', () => {
      clearTimeout(timer);
      resolve(result);
    });
  });
}

function parseStatus(json: string): ServerStatus | undefined {
  try {
    const { version, forgeData, modinfo, isModded } = statusSchema.parse(JSON.parse(json));
    return { versionName: version.name, protocol: version.protocol, modded: Boolean(forgeData ?? modinfo ?? isModded) };
  } catch {
    return undefined;
  }
}

function varInt(value: number): number[] {
  const rest = value >>> 7;
  return rest === 0 ? [value] : [(value & 127) | 128, ...varInt(rest)];
}

function readVarInt(bytes: Buffer, start: number): { value: number; end: number } | undefined {
  let value = 0;
  for (const [index, byte] of bytes.subarray(start, start + 4).entries()) {
    value |= (byte & 127) << (7 * index);
    if (byte < 128) return { value, end: start + index + 1 };
  }
  return undefined;
}
