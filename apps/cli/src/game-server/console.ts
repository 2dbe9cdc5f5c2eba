import { once } from 'node:events';
import { connect } from 'node:net';
import { LOOPBACK } from '../ports.ts';

const [COMMAND, LOGIN] = [2, 3];
const LIMIT_MS = 30_000;

/** Runs one command with a short reply over RCON. The launcher has no other way to the console of its server. */
export async function runOnConsole(port: number, password: string, command: string): Promise<string> {
  const socket = connect({ port, host: LOOPBACK, noDelay: true });
  const signal = AbortSignal.timeout(LIMIT_MS);
  const exchange = async (type: number, text: string): Promise<Buffer> => {
    const packet = Buffer.concat([Buffer.alloc(12), Buffer.from(text), Buffer.alloc(2)]);
    packet.writeInt32LE(packet.length - 4, 0);
    packet.writeInt32LE(type, 8);
    socket.write(packet);
    return ((await once(socket, 'data', { signal })) as [Buffer])[0];
  };
  try {
    if ((await exchange(LOGIN, password)).readInt32LE(4) === -1)
      throw new Error('The server refused the RCON password.');
    return (await exchange(COMMAND, command)).subarray(12, -2).toString();
  } finally {
    socket.destroy();
  }
}
